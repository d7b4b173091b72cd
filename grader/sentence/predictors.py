"""Reads the predictors' side of a claim: what changes, which groups are compared, and where it holds."""

from itertools import pairwise

from paribus.grader.sentence.claims import Claim, Comparison, Step
from paribus.grader.sentence.everyday import SUBJECTS
from paribus.grader.sentence.question import Question, Variable
from paribus.grader.sentence.tags import DIRECTIONS, MENTIONS, Tag, Tags
from paribus.grader.sentence.tokens import words
from paribus.grader.sentence.units import PERCENT, PERCENTAGE_POINT, RATIO, convert
from paribus.grader.sentence.vocabulary import DETERMINERS, GLUE

_WITHIN_GROUP = (GLUE, "article", "word", "unknown", "control", "variable", "expected", "period", "scale")


def read_predictors(claim: Claim, tags: Tags, question: Question) -> None:
    for variable in question.predictors:
        if variable.levels:
            _read_levels(claim, tags, variable, question)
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
        counts_all = tag.kind == "each" or tag.text == "all"
        if counts_all and (
            after.text in SUBJECTS or (after.kind == "variable" and after.owner in question.conditions)
        ):
            claim.marks.add("universal")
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
    bases = [tag for tag in values if tags.previous(tags.index(tag), *_WITHIN_GROUP).kind == "than"]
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
    if amount.marks & {"moves", "each"} or amount.unit == RATIO:
        return False
    if tags.previous(tags.index(amount), "about", "variable").text in ("at", "="):
        return True
    lead = tags.seek(tags.index(amount), -1, "about")
    if tags.at(lead).text == "by" and tags.previous(lead, "variable", DETERMINERS).kind == "verb":
        return False
    if variable not in question.movers:
        return variable.name in question.conditions or _names_term(tags, question)
    if "implied" in amount.marks:
        return False
    others = [tag for tag in tags.of("amount") if tag.owner == variable.name and tag is not amount]
    return variable.name in question.conditions or any("rate" not in tag.marks for tag in others)


def _names_term(tags: Tags, question: Question) -> bool:
    return any(tag.owner == variable.name for variable in question.movers for tag in tags)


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


def _read_levels(claim: Claim, tags: Tags, variable: Variable, question: Question) -> None:
    mentions = [tag for tag in tags.of("level") if tag.owner == variable.name]
    mentions = [tag for tag in mentions if not tag.marks & {"weak"}] or mentions
    found: list[int] = list(dict.fromkeys(tag.value for tag in mentions))
    is_condition = variable.name in question.conditions
    if variable not in question.movers and (is_condition or not mentions or _names_term(tags, question)):
        if len(found) == 1:
            claim.conditions[variable.name] = found[0]
        elif found and is_condition:
            claim.marks.add("everywhere")
            if tags.of("than"):
                claim.doubt = f"it compares the levels of {variable.label}"
            elif not any(tag.kind == "always" or tag.text in ("and", "or") for tag in tags):
                claim.misgiving = f"it names several levels of {variable.label}"
        elif found and tags.of("than"):
            claim.caveat = f"the groups that it compares also differ in {variable.label}"
        return
    bases = (_base_after(tags, position, mentions, question.is_second_order) for position in range(len(tags)))
    against = min((base for base in bases if base is not None), key=lambda b: b == "unknown", default=None)
    subjects = [level for level in found if level != against]
    later = Tags(tags[tags.index(claim.effect) :]).of("variable")
    compares = tags.of("than") or (
        claim.effect.unit == RATIO and variable.name in {tag.owner for tag in later}
    )
    if against is None and compares and len(variable.levels) > 2:
        against = "unknown"
    if len(subjects) > 1 and against in (None, "unknown"):
        subjects.sort(key=lambda level: level != _subject(tags, mentions, question))
        against = subjects.pop()
    if len(subjects) > 1:
        claim.doubt = "it names several groups"
    if not subjects and isinstance(against, int) and len(variable.levels) == 2:
        subjects = [1 - against]
        if len(mentions) > 1:
            claim.doubt = "it seems to compare a group with itself"
    if subjects:
        claim.changes[variable.name] = Comparison(subjects[0], against)


def _subject(tags: Tags, mentions: list[Tag], question: Question) -> int:
    """With no "than", the level that the direction is said of: "A and B differ by 3, with B higher"."""
    for start, end in pairwise(mentions):  # "converting A to B"
        link = tags.seek(tags.index(start), 1, "word", "variable")
        if tags.at(link).text in ("to", "into") and tags.next(link, "article", DETERMINERS) is end:
            is_ratio = tags.next(tags.index(end)).kind in ("scale", "multiply")  # "the A to B odds ratio"
            return int(start.value if is_ratio else end.value)
    for part in reversed(tags.parts()):
        for position, tag in enumerate(part):
            if tag.kind in DIRECTIONS and tag.owner == question.outcome.name:
                favoured = [part.next(position, words("for the"))] if tag.text == "better" else []
                if levels := [level for level in (*favoured, *part[:position]) if level in mentions]:
                    return int(levels[0].value)
    return int(mentions[0].value)


def _base_after(tags: Tags, position: int, mentions: list[Tag], is_product: bool) -> int | str | None:
    """The group that a comparison is made with, if this tag introduces it."""
    tag = tags[position]
    both_named = len({mention.value for mention in mentions}) > 1
    ratio = tag.unit == RATIO and not both_named
    if not (tag.kind == "than" or tag.text in ("from", "over", "above", "below", "behind") or ratio):
        return None
    place = tags.seek(position, 1, *_WITHIN_GROUP, words("when if as"))
    if tags.at(place).kind == "level" and tags.at(place) not in mentions and tags.at(place + 1) in mentions:
        place += 1  # "than urban men"
    target, passed = tags.at(place), Tags(tags[position:place])
    if target.kind in ("everyone", "baseline"):
        # "The average woman" and "the reference group (women)" are both just women.
        named = tags.next(place, "word", "variable", "baseline", "period", words("for of in the ( , among"))
        restates = named in mentions and (target.kind == "everyone" or named.value == 0 or both_named)
        target = named if restates else target
    if target in mentions:
        moves_on = tags.next(tags.index(target), "word", "variable", "unknown").text == "to"
        compares = tag.kind == "than" or (both_named and (tag.text != "from" or moves_on))
        return target.value if compares else None
    if target.kind in ("everyone", "baseline") and tag.text != "from":
        return target.value or 0
    if tag.kind == "than" and any(word.text == "all" for word in passed):
        return "average"
    # "Than people who do" and "than homes with one" leave the other level to be understood.
    understood = passed.of("control", "variable", "expected") or any(
        word.text in ("who", "that", "with") for word in passed
    )
    stranger = passed.of("unknown") or (passed.of("word") and not understood)
    stranger = stranger or (target.kind == "level" and not is_product)
    return "unknown" if tag.kind == "than" and stranger else None
