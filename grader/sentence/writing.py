"""Writes a right sentence for a key, and tempting wrong ones of the same build."""

import math
import re
from dataclasses import dataclass, replace

from paribus.grader.keys.sentence import SentenceKey
from paribus.grader.plurals import singular
from paribus.grader.sentence.claims import Claim, Comparison, Step
from paribus.grader.sentence.grading import grade
from paribus.grader.sentence.question import Question, Variable, pose
from paribus.grader.sentence.size import OTHER_READING
from paribus.grader.sentence.tags import Tag
from paribus.grader.sentence.truth import Truth, effect_truths, index_changes, level_truth
from paribus.grader.sentence.units import PERCENT, PERCENTAGE_POINT, Unit

_SCALES = {"logit": "odds", "probit": "index", "probability": "probability"}
_OUTCOMES = {
    "odds": "the odds of {}",
    "index": "the probit index of {}",
    "probability": "the probability of {}",
}


@dataclass(frozen=True)
class Draft:
    """The pieces of a sentence, so that one can be spoilt at a time."""

    question: Question
    changes: dict[str, Step | Comparison]
    conditions: dict[str, float]
    scale: str
    unit: Unit | None  # the outcome's own when None
    value: float = 0.0
    fault: str = (
        ""  # one that changes the build: swapped-variables, ignores-condition, or an intercept's unit
    )


def model_answer(key: SentenceKey) -> str:
    return _sentence(_right(key))


def is_wrong(key: SentenceKey, text: str) -> bool:
    """A mistake can land on the right number, as the shortcut does for a small coefficient."""
    return grade(key, text).status == "incorrect"


def spoilt_answers(key: SentenceKey) -> list[tuple[str, str]]:
    """The model answer with each fault in turn. Grading is slow, so `is_wrong` is left to the caller."""
    right = _right(key)
    drafts = _wrong_changes(right, key.reading) if right.question.term else _wrong_intercepts(right)
    value = right.value or 1.0
    # The small multiples take more digits to write, so that the right sentence is not among the longest.
    multiples = (10, 0.1, 2, 0.5, 3, 0.01, 0.05, 0.02)
    drafts += [("magnitude", replace(right, value=value * times)) for times in multiples]
    sentences = {_sentence(draft): fault for fault, draft in reversed(drafts)}
    return [(fault, text) for text, fault in reversed(sentences.items())]


def _right(key: SentenceKey) -> Draft:
    question = pose(key)
    link, at = question.equation.link, question.at | question.conditions
    changes: dict[str, Step | Comparison] = {}
    for variable in question.movers:
        if variable.levels:
            changes[variable.name] = Comparison(question.level(variable), 0)
        elif variable.base and key.reading not in ("step", "derivative"):
            changes[variable.name] = Step(10 if key.reading == "exact" else 1, PERCENT)
        else:
            changes[variable.name] = Step(1, PERCENT if variable.base and variable.name not in at else None)
    scale = _SCALES.get(link, "")
    unit = PERCENT if link in ("log", "count", "logit") else None
    located = all(v.name in at or (v.levels and v in question.movers) for v in question.predictors)
    if scale and located and (question.at or not question.term):
        scale, unit = "probability", None
    if not question.term:
        unit = None
    elif scale == "probability" or (link == "level" and question.outcome.unit == PERCENTAGE_POINT):
        unit = PERCENTAGE_POINT
    return _valued(
        Draft(question, changes, at if scale == "probability" else question.conditions, scale, unit),
        key.reading,
    )


def _valued(draft: Draft, reading: str) -> Draft:
    question = draft.question
    claim = Claim(Tag("amount", unit=draft.unit), scale=draft.scale, changes=draft.changes)
    at = question.at | draft.conditions
    if not question.term:
        return replace(draft, value=level_truth(question, claim, at))
    truths = effect_truths(question, claim, index_changes(question, draft.changes, at), at)
    usual = "approximate" if any(variable.base for variable in question.movers) else "exact"
    other = OTHER_READING.get(reading, ("",))[0]

    def preference(truth: Truth) -> tuple[bool, ...]:
        return other not in truth.ways, usual in truth.ways, "derivative" in truth.ways

    # Of equals the last is the plainest: the shortcut on both sides of a log-log model.
    return replace(draft, value=max(reversed(truths), key=preference).value)


def _wrong_changes(right: Draft, reading: str) -> list[tuple[str, Draft]]:
    question, first = right.question, right.question.movers[0]
    drafts = []
    if reading in OTHER_READING:
        other, fault = OTHER_READING[reading]
        drafts.append((fault, _valued(right, other)))
    drafts.append(("direction", replace(right, value=-right.value)))
    if question.conditions:
        origin = right.conditions | {name: question.variables[name].origin for name in question.conditions}
        bare = _valued(replace(right, conditions=origin), "derivative")
        drafts.append(("ignores-condition", replace(bare, fault="ignores-condition")))
    if question.is_second_order:
        drafts.append(("ignores-condition", replace(right, fault="ignores-condition")))
    if right.scale == "odds":
        drafts.append(("unit", replace(right, scale="probability")))
    elif right.unit == PERCENT:
        drafts.append(("unit", replace(right, unit=None, value=right.value / 100)))
    else:
        drafts.append(("unit", replace(right, unit=PERCENT)))
    if first.levels:
        level = question.level(first)
        bases: list[int | str] = [n for n in range(1, len(first.levels)) if n != level]
        for against in [*bases[:1], "average"]:
            changes = right.changes | {first.name: Comparison(level, against)}
            drafts.append(("reference-group", replace(right, changes=changes)))
    else:
        changes = right.changes | {first.name: Step(1, None if first.base else PERCENT)}
        drafts.append(("unit", replace(right, changes=changes)))
        if not question.is_second_order:
            drafts.append(("swapped-variables", replace(right, fault="swapped-variables")))
    if first.base or right.unit in (PERCENT, PERCENTAGE_POINT):
        drafts.append(("magnitude", replace(right, value=right.value * (100 if first.base else 0.01))))
    return drafts


def _wrong_intercepts(right: Draft) -> list[tuple[str, Draft]]:
    question = right.question
    drafts = [(fault, replace(right, fault=fault)) for fault in ("ignores-condition", "unit")]
    for variable in question.predictors:
        if variable.levels:
            drafts.append(
                ("reference-group", replace(right, conditions=right.conditions | {variable.name: 1}))
            )
    return drafts


def _sentence(draft: Draft) -> str:
    question = draft.question
    held = [v.label for v in question.predictors if v.name not in draft.changes | draft.conditions]
    opening = [f"holding {_listed(held)} constant"] if held else []
    places = [(question.variables[name], value) for name, value in draft.conditions.items()]
    if draft.fault == "ignores-condition":
        others = [variable.label for variable, _ in places] or [question.movers[-1].label]
        opening.append(f"regardless of {_listed(others)}")
    else:
        if groups := [variable.level_name(int(value)) for variable, value in places if variable.levels]:
            opening.append(f"for {_listed(groups)}")
        if values := [f"{v.label} is {_state(v, value)}" for v, value in places if not v.levels]:
            opening.append(f"when {_listed(values)}")
    text = ", ".join([*opening, _main_clause(draft)])
    return f"{text[0].upper()}{text[1:]}."


def _main_clause(draft: Draft) -> str:
    question = draft.question
    outcome = _OUTCOMES.get(draft.scale, "{}").format(question.outcome.label)
    plural = re.match(r"(the )?((?!of )\w+ )*?\w*[^su\W]s($| of | per | in )", outcome)
    predicted = f"the predicted {outcome.removeprefix('the ')} {'are' if plural else 'is'}"
    higher = "higher" if draft.value >= 0 else "lower"
    if not question.term:
        level = _figure(draft.value) if draft.scale else _state(question.outcome, draft.value)
        return f"{predicted} {level} {higher}" if draft.fault == "unit" else f"{predicted} {level}"
    is_index = draft.scale == "index" and not draft.unit
    size = _figure(abs(draft.value)) if is_index else _amount(question.outcome, abs(draft.value), draft.unit)
    first, last = question.movers[0], question.movers[-1]
    change = draft.changes[first.name]
    if question.is_second_order and draft.fault != "ignores-condition":
        return f"{_effect(draft, outcome)} is {size} {higher} {_across(last, draft.changes[last.name])}"
    if isinstance(change, Comparison):
        return f"{predicted} {size} {higher} {_across(first, change)}"
    move = "an increase" if draft.value >= 0 else "a decrease"
    if draft.fault == "swapped-variables":
        step = _amount(question.outcome, change.size, draft.unit)
        size = _amount(first, abs(draft.value), change.unit)
        return f"each increase of {step} in {outcome} is associated with {move} of {size} in {first.label}"
    return f"each {_rise(first, change)} is associated with {move} of {size} in {outcome}"


def _effect(draft: Draft, outcome: str) -> str:
    """The effect that a product term or a power alters."""
    variable = draft.question.movers[0]
    change = draft.changes[variable.name]
    if draft.question.is_curvature:
        return f"the slope of {outcome}"
    if isinstance(change, Step):
        return f"the change in {outcome} associated with an {_rise(variable, change)}"
    groups = f"{variable.level_name(change.level)} and {_against(variable, change)}"
    return f"the difference in {outcome} between {groups}"


def _across(variable: Variable, change: Step | Comparison) -> str:
    if isinstance(change, Step):
        return f"for each {_rise(variable, change)}"
    return f"for {variable.level_name(change.level)} than for {_against(variable, change)}"


def _rise(variable: Variable, step: Step) -> str:
    if step.unit is None and variable.label == f"number of {variable.unit_name}":
        return f"additional {variable.one or singular(variable.unit_name)}"
    return f"increase of {_amount(variable, step.size, step.unit)} in {variable.label}"


def _against(variable: Variable, comparison: Comparison) -> str:
    against = comparison.against
    return variable.level_name(against) if isinstance(against, int) else "the sample as a whole"


def _amount(variable: Variable, size: float, unit: Unit | None) -> str:
    """A change. That of a percentage is in percentage points."""
    if unit == PERCENT:
        return f"{_figure(size)}%"
    if unit == PERCENTAGE_POINT or variable.unit == PERCENTAGE_POINT:
        return f"{_figure(size)} percentage point{'s' * (size != 1)}"
    return _state(variable, size)


def _state(variable: Variable, value: float) -> str:
    if variable.unit == PERCENTAGE_POINT:
        return f"{_figure(value)}%"
    if variable.unit == Unit("share"):
        return _figure(value)
    unit = re.sub(r"^(hundred|thousand|million|billion)s of", r"\1", variable.unit_name)
    if not unit[0].isalpha():
        unit = "units"
    return (
        f"{_figure(value)} {variable.one or singular(unit)}"
        if _figure(value) == "1"
        else f"{_figure(value)} {unit}"
    )


def _figure(value: float) -> str:
    """Three significant digits, and every digit before the point."""
    decimals = max(0, 2 - math.floor(math.log10(abs(value)))) if value else 0
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".") if decimals else f"{value:,.0f}"


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
