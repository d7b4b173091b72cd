"""Tests one claim against the model, piece by piece, and names the first piece that is wrong."""

from dataclasses import replace

from paribus.grader.sentence import findings
from paribus.grader.sentence.claims import Claim, Comparison, Step
from paribus.grader.sentence.findings import CORRECT, Finding, aside, ignores_condition, unsure, wrong
from paribus.grader.sentence.question import Question
from paribus.grader.sentence.size import EXACT, check_size, fit
from paribus.grader.sentence.truth import Truth, WrongUnit, effect_truths, index_changes, level_truth
from paribus.grader.sentence.units import MEASURED, PERCENT, RATIO, Unit


def judge(claim: Claim, question: Question, reading: str) -> Finding:
    if claim.doubt:
        return unsure(claim.doubt)
    try:
        finding = _judge_change(claim, question, reading) if question.term else _judge_level(claim, question)
    except WrongUnit as error:
        finding = findings.wrong_unit(error.variable)
    except (OverflowError, ValueError, ZeroDivisionError):
        return unsure("the model gives no value for the change that it describes")
    reservation = claim.caveat if finding == CORRECT else claim.misgiving
    return unsure(reservation) if reservation else finding


def _judge_change(claim: Claim, question: Question, reading: str) -> Finding:
    if "swapped" in claim.marks:
        return findings.swapped(question)
    claim = _completed(claim, question)
    for check in (_check_subject, _check_groups, _check_conditions):
        if finding := check(claim, question):
            return finding
    at = question.at | claim.conditions | ({} if "range" in claim.marks else question.conditions)
    at = question.conditions | at
    finding = check_size(claim, question, _truths(claim, question, at), reading)
    if unsaid := _unsaid(claim, question):
        if "universal" in claim.marks and finding == CORRECT:  # "every student gains 1.5 points"
            return ignores_condition(question, unsaid)
        # With no condition given, the bare coefficient is being taken for the effect everywhere.
        origin = at | {name: question.variables[name].origin for name in unsaid}
        if check_size(claim, question, _truths(claim, question, origin), "any") == CORRECT:
            vague = claim.marks & {"baseline", *(f"mean {name}" for name in unsaid)}
            grouped = claim.marks & {"unknown words", "some group"} and any(
                question.variables[n].levels for n in unsaid
            )
            if finding == CORRECT and (vague or grouped):
                return unsure("it is unclear where the effect is said to hold")
            return ignores_condition(question, unsaid)
    return (finding == CORRECT and _check_completeness(claim, question, reading)) or finding


def _completed(claim: Claim, question: Question) -> Claim:
    """Fill in what a term of art leaves unsaid: an elasticity's two percents, and the groups of a gap."""
    changes = dict(claim.changes)
    is_elasticity = claim.scale == "elasticity" and claim.effect.unit is None
    for variable in question.movers:
        change = changes.get(variable.name)
        if variable.levels and "gap" in claim.marks:
            changes.setdefault(variable.name, Comparison(question.level(variable), 0))
        elif is_elasticity and not variable.levels:
            changes[variable.name] = Step(1, PERCENT)
        elif variable.base and isinstance(change, Step) and not change.stated:
            changes[variable.name] = replace(change, unit=PERCENT)
    return replace(
        claim, changes=changes, effect=replace(claim.effect, unit=PERCENT) if is_elasticity else claim.effect
    )


def _truths(claim: Claim, question: Question, at: dict[str, float]) -> list[Truth]:
    changes = index_changes(question, claim.changes, at)
    if "opposite" in claim.marks:  # the chance of the event not happening
        changes = [replace(change, value=-change.value) for change in changes]
    return effect_truths(question, claim, changes, at)


def _unsaid(claim: Claim, question: Question) -> list[str]:
    """The conditions that the claim leaves out. "At the mean" gives that of a centred variable."""
    said = {name for name in question.conditions if f"mean {name}" in claim.marks}
    said = {name for name in said if question.variables[name].is_centred} | set(claim.conditions)
    return [name for name in question.conditions if name not in said]


def _check_subject(claim: Claim, question: Question) -> Finding | None:
    """Whether the claim is about the term's variables at all."""
    missing = [variable.label for variable in question.movers if variable.name not in claim.changes]
    others = [v.label for v in question.predictors if v.name in claim.changes and v not in question.movers]
    if others and (missing or claim.unsized):
        return aside("swapped-variables", f"This is about {others[0]}, which is not the term in question.")
    if others:
        return unsure("it changes more than one variable")
    understood = "unknown words" not in claim.marks
    as_effect = "everywhere" in claim.marks or (understood and "contrast" not in claim.marks)
    if question.is_second_order and (as_effect or (understood and (missing or claim.unsized))):
        return wrong(
            "ignores-condition", "This term is not an effect by itself. It says how an effect changes."
        )
    if question.is_second_order and "contrast" not in claim.marks:
        return unsure("it is unclear whether it compares two effects")
    if missing and understood and not claim.conditions and not claim.sign and claim.effect.unit != RATIO:
        return wrong("no-claim", f"Say what changes, or which groups are compared, in {missing[0]}.")
    return unsure(f"no change in {missing[0]} was found") if missing else None


def _check_groups(claim: Claim, question: Question) -> Finding | None:
    for variable in question.movers:
        change = claim.changes[variable.name]
        if not isinstance(change, Comparison):
            continue
        pair, against, binary = {0, question.level(variable)}, change.against, len(variable.levels) == 2
        if binary and against == "others":
            against = None
        if against == "unknown" or (against is None and change.level == 0 and not binary):
            return unsure("the comparison group was not recognised")
        if change.level not in pair and against in (0, None):
            level = variable.levels[change.level]
            return aside("reference-group", f"This is about {level}, which is not the group in question.")
        if change.level not in pair or against not in (None, *pair):
            return wrong(
                "reference-group", "The comparison group is wrong. Which one does the model leave out?"
            )
    return None


def _check_conditions(claim: Claim, question: Question) -> Finding | None:
    if question.conditions and "everywhere" in claim.marks:
        return ignores_condition(question, list(question.conditions))
    for name, asked in question.conditions.items():
        distance = abs(claim.conditions.get(name, asked) - asked)
        if distance <= EXACT * abs(asked):
            continue
        if "range" in claim.marks and distance <= 1:
            return unsure("its step does not start where the question does")
        label = question.variables[name].label
        return aside("ignores-condition", f"The question asks about another value of {label}.")
    return None


def _check_completeness(claim: Claim, question: Question, reading: str) -> Finding | None:
    """Teachers differ on a right number that comes without its step or its unit."""
    unit, link = claim.effect.unit, question.equation.link
    if claim.unsized:
        return unsure(f"it does not say by how much {question.variables[claim.unsized[0]].label} changes")
    measured = question.outcome.unit.dimension in MEASURED and question.outcome.unit != Unit("share")
    if unit is None and link == "level" and measured:
        return unsure("the size has no unit")
    if reading == "exact" and unit not in (PERCENT, RATIO) and claim.scale.startswith("log"):
        return unsure("it stays on the log scale, and the question asks for the exact percent change")
    return None


def _judge_level(claim: Claim, question: Question) -> Finding:
    """The intercept is a prediction: for the reference groups, with every other term at zero."""
    if claim.sign and "unsigned" not in claim.marks and not claim.effect.value.signed:
        return wrong("unit", "The intercept is a predicted level, and not a change or a difference.")
    if question.conditions and "everywhere" in claim.marks:
        return ignores_condition(question, list(question.conditions))
    for name, asked in question.conditions.items():
        variable = question.variables[name]
        if claim.conditions.get(name, asked) != asked:
            fault = "reference-group" if variable.levels else "ignores-condition"
            return wrong(fault, f"The intercept belongs to another value of {variable.label}.")
    truth = level_truth(question, claim, question.conditions)
    closeness = fit(claim.effect.value.value, claim.effect, truth)
    if closeness == "no":
        return wrong("magnitude", "The size is wrong for the intercept, on the scale that you use.")
    if unsaid := _unsaid(claim, question):
        vague = claim.marks & {"unknown words", "baseline"}
        return (
            unsure("it is unclear whom the prediction is for")
            if vague
            else ignores_condition(question, unsaid)
        )
    return CORRECT if closeness == "yes" else unsure("its number is near the right one")
