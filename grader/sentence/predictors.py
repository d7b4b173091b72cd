"""Reads the predictors' side of a claim: what changes, by how much, and where the claim holds."""

from paribus.grader.sentence.claims import Claim, Step
from paribus.grader.sentence.everyday import SUBJECTS
from paribus.grader.sentence.groups import WITHIN_GROUP, read_groups
from paribus.grader.sentence.question import Question, Variable
from paribus.grader.sentence.tags import DIRECTIONS, MENTIONS, Tag, Tags
from paribus.grader.sentence.tokens import words
from paribus.grader.sentence.units import PERCENT, PERCENTAGE_POINT, RATIO, convert
from paribus.grader.sentence.vocabulary import DETERMINERS, GLUE


def read_predictors(claim: Claim, tags: Tags, question: Question) -> None:
    for variable in question.predictors:
        if variable.levels:
            read_groups(claim, tags, variable, question)
        else:
            _read_quantity(claim, tags, variable, question)
    _read_zeros(claim, tags, question)
    involved = {*question.conditions, *(variable.name for variable in question.movers)}
    for position, tag in enumerate(tags):
        target = tags.next(position, GLUE, "word", "article")
        if tag.kind == "always" and (
            target.kind not in MENTIONS or target.owner in involved or not question.term
        ):
            claim.marks.add("everywhere")
        neighbours = (tags.previous(position, GLUE, "word").value, tags.next(position, GLUE).value)
        if tag.kind == "variable" and "average" in neighbours:
            claim.marks.add(f"mean {tag.owner}")
        after = tags.at(position + 1)
        counts_all = tag.kind == "each" or tag.text in ("all", "both")
        if counts_all and (
            after.text in SUBJECTS or (after.kind == "variable" and after.owner in question.conditions)
        ):
            claim.marks.add("universal")
        if tag.text in ("for", "among") and after.kind == "word" and after.text not in SUBJECTS:
            claim.marks.add("some group")  # "for first-time buyers"
        if tag.kind == "baseline":
            claim.marks.add("baseline")


def _read_quantity(claim: Claim, tags: Tags, variable: Variable, question: Question) -> None:
    amounts = [tag for tag in tags.of("amount") if tag.owner == variable.name]
    if variable in question.movers and _read_two_values(claim, tags, amounts, variable):
        return
    states = [tag for tag in amounts if "rate" not in tag.marks and _is_state(tags, tag, variable, question)]
    for state in states:
        if (value := _value(state, variable)) is not None:
            claim.conditions[variable.name] = value
            claim.marks |= {"range"} if "origin" in state.marks else set()
    steps = [tag for tag in amounts if tag not in states and "rate" not in tag.marks]
    if not steps:
        # "Per year" is the step only when nothing else is, and "per hour" is not one for an hourly wage.
        rates = [tag for tag in amounts if "rate" in tag.marks and _could_measure(tag)]
        rates = [tag for tag in rates if variable in question.movers or "named" in tag.marks]
        steps = sorted(rates, key=lambda tag: tag.unit == question.outcome.period)[:1]
    directions = [tag for tag in tags.of(*DIRECTIONS) if tag.owner == variable.name]
    sign = -1 if any(tag.value < 0 for tag in directions) else 1
    if sign < 0 and any(tag.value > 0 and tag.kind != "extra" and tag.text != "more" for tag in directions):
        claim.doubt = f"it is unclear which way {variable.label} changes"
    elif sign < 0 and any(tag.value > 0 for tag in directions):
        claim.misgiving = f"it is unclear which way {variable.label} changes"
    named = any(tag.owner == variable.name for tag in tags.of("variable", "comparative"))
    if steps:
        step = _read_step(claim, steps, sign, variable)
        # In "a family with three children ... than a small one", three may be a value and no change.
        static = tags.of("than") and not step.marks & {"moves", "each", "implied"} and step.unit != RATIO
        if static or "guessed" in step.marks:
            claim.misgiving = f"it is unclear by how much {variable.label} changes"
        rivals = [other for other in question.predictors if other.unit.dimension == variable.unit.dimension]
        shared = len(rivals) > 1 and variable.name not in claim.conditions
        fits = "measured" in step.marks or (
            step.unit in (PERCENT, RATIO) and [v for v in question.predictors if v.base] == [variable]
        )
        if not named and ("stranger" in step.marks or shared or not fits):
            claim.caveat = f"it does not clearly name {variable.label}"
    elif variable in question.movers and (period := _period_as_step(tags, variable, question)):
        claim.changes[variable.name] = Step(sign, period.unit, period.text)
    elif variable in question.movers and (named or directions):
        # A slope or a coefficient is for one unit, so the step may go unsaid.
        claim.changes[variable.name] = Step(sign, None, stated=bool(tags.of("slope", "coefficient")))


def _period_as_step(tags: Tags, variable: Variable, question: Question) -> Tag | None:
    """ "It falls by 2 annually" is a step of a year, unless the outcome is what is counted by the year."""
    periods = [tag for tag in tags.of("period") if tag.unit == variable.unit != question.outcome.period]
    return next((tag for tag in periods if tags.next(tags.index(tag)).kind != "variable"), None)


def _read_two_values(claim: Claim, tags: Tags, amounts: list[Tag], variable: Variable) -> bool:
    """Read "a 50-year-old ... than a 40-year-old" as a step from the second value to the first."""
    values = [tag for tag in amounts if not tag.marks & {"implied", "moves", "each"} and tag.unit != RATIO]
    bases = [tag for tag in values if tags.previous(tags.index(tag), *WITHIN_GROUP).kind == "than"]
    if len(values) != 2 or len(bases) != 1:
        return False
    values.remove(bases[0])
    start, end = _value(bases[0], variable), _value(values[0], variable)
    if start is None or end is None:
        return False
    claim.changes[variable.name] = Step(end - start, None)
    claim.conditions[variable.name] = start
    claim.marks.add("range")
    return True


def _value(state: Tag, variable: Variable) -> float | None:
    unit = PERCENTAGE_POINT if state.unit == PERCENT else state.unit
    return convert(state.value.value, unit, variable.unit)


def _could_measure(rate: Tag) -> bool:
    return "measured" in rate.marks or not rate.unit or rate.unit.dimension in ("own", "percent", "deviation")


def _read_step(claim: Claim, steps: list[Tag], sign: int, variable: Variable) -> Tag:
    step = max(
        steps, key=lambda tag: ("range" in tag.marks, "implied" not in tag.marks, "moves" in tag.marks)
    )
    spelled = {(tag.value.value, tag.unit) for tag in steps if "implied" not in tag.marks}
    if len(spelled) > 1 and "range" not in step.marks:
        claim.doubt = f"it gives several changes in {variable.label}"
    step.marks.add("step")
    claim.marks |= step.marks & {"unread unit"}
    size = step.value.value
    if step.unit == RATIO:
        size = 1 / size if size > 1 and (sign < 0 or "inverse" in step.marks) else size
    elif not step.value.signed:
        size *= sign
    claim.changes[variable.name] = Step(size, step.unit, step.text, "logged" in step.marks)
    return step


def _is_state(tags: Tags, amount: Tag, variable: Variable, question: Question) -> bool:
    """Whether an amount says where a variable stands ("at 10 years") and not how far it moves."""
    if "state" in amount.marks or not question.term or amount.value.value == 0:
        return True
    if amount.marks & {"moves", "each", "guessed"} or amount.unit == RATIO:
        return False
    if tags.previous(tags.index(amount), "about", "variable").text in ("at", "="):
        return True
    lead = tags.seek(tags.index(amount), -1, "about")
    if tags.at(lead).text == "by" and tags.previous(lead, "variable", DETERMINERS).kind == "verb":
        return False
    if variable not in question.movers:
        return variable.name in question.conditions or tags.names_term(question)
    if "implied" in amount.marks:
        return False
    others = [tag for tag in tags.of("amount") if tag.owner == variable.name and tag is not amount]
    return variable.name in question.conditions or any("rate" not in tag.marks for tag in others)


def _read_zeros(claim: Claim, tags: Tags, question: Question) -> None:
    """One zero may serve several variables: "when age and tenure are zero", "with everything else at 0"."""
    if not any(tag.value.value == 0 for tag in tags.of("amount") if tag is not claim.effect):
        return
    for tag in tags.of("variable"):
        variable = question.variables[str(tag.owner)]
        if variable.name in question.conditions and variable not in question.movers:
            if "logged" in tag.marks and not claim.conditions.get(variable.name):
                claim.conditions[variable.name] = variable.origin
            claim.conditions.setdefault(variable.name, 0)
    if any(tag.text.split()[0] in words("all other everything both predictors variables") for tag in tags):
        for name in question.conditions:
            claim.conditions.setdefault(name, question.variables[name].origin)
