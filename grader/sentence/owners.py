"""Decides which variable each amount and each direction speaks of.

In "a 1% rise in price cuts sales by 0.7%", the first amount points forward to price ("in"), and
the second back to sales ("by"). Units settle most other cases. The key's value is never consulted.
"""

from collections import Counter

from paribus.grader.sentence.everyday import SUBJECTS
from paribus.grader.sentence.question import Question, Variable
from paribus.grader.sentence.tags import DIRECTIONS, EDGE, Tag, Tags
from paribus.grader.sentence.tokens import words
from paribus.grader.sentence.units import MEASURED, OWN, PERCENT, POINT, RATIO, Unit, convert
from paribus.grader.sentence.vocabulary import COPULAS, DETERMINERS, GLUE, INTRANSITIVE, TRANSITIVE

# What each clue counts for. With none, an amount is the outcome's.
PRESUMED, PER, BESIDE, SUBJECT, UNIT, LINKED = 1, 4, 6, 8, 10, 16

_BEFORE_NOUN = (DETERMINERS | SUBJECTS, "article", "expected", "period", "everyone", "log")
_BEFORE_AMOUNT = (COPULAS | SUBJECTS | {"at", "time"}, "about", "article", "expected", "change", "multiply")
_PACE = ("faster", "quicker", "slow", "speed", "accelerat")  # more of it is less time
_OF = words("of in on spent worth")
_AFTER_LINK = (_OF, "unknown", "word", "extra")


def assign_owners(tags: Tags, question: Question) -> None:
    for position, tag in enumerate(tags):
        if tag.kind == "amount":
            _assign_amount(tags, position, question)
            if _is_rate(tags, position, question):
                tag.marks.add("rate")
    _recover_effect(tags, question)
    _recover_step(tags, question)
    for position, tag in enumerate(tags):
        if tag.kind in DIRECTIONS:
            subject = _subject_of(tags, position, question)
            tag.owner = tag.owner or subject.owner or question.outcome.name
            if subject.kind == "amount" and subject.owner == tag.owner:
                subject.marks.add("moves")
            if tag.text.startswith(_PACE) and question.variables[tag.owner].unit.dimension == "time":
                tag.value = -tag.value
            if tag.text in ("earlier", "sooner", "later") and tag.owner != question.outcome.name:
                tag.marks.add("unclear")  # booking a day earlier is a day more in advance
            if _acts(tags, position):
                tag.marks.add("acts")


def _assign_amount(tags: Tags, position: int, question: Question) -> None:
    tag, follower = tags[position], tags.at(position + 1)
    quantities = [variable for variable in question.variables.values() if not variable.levels]
    movers = [variable.name for variable in question.movers]
    evidence = Counter(dict.fromkeys([*question.conditions, *movers], PRESUMED))
    evidence[question.outcome.name] = PRESUMED + 1
    fitting = [variable.name for variable in quantities if _measures(tag.unit, variable)]
    evidence.update(dict.fromkeys(fitting, UNIT))
    one_more = (
        tag.unit is None and tag.value.value == 1 and follower.text in ("more", "extra", "fewer", "less")
    )
    if tag.marks & {"each", "implied"} or one_more:
        evidence.update(dict.fromkeys(movers, PER))
    if "each" in tag.marks and len(fitting) == 1:  # "each kilogram" is a weight, whatever stands beside it
        evidence[fitting[0]] += PER
    supposed = tag.unit is None and tags.previous(position, GLUE).kind == "when"  # "once you are 70"
    if supposed or tags.previous(position, "about").text in ("at", "from", "after", "="):
        evidence.update(dict.fromkeys(question.conditions if question.term else (), PER))
    if tag.unit is None and (counterpart := _counterpart(tags, position)).owner:
        evidence[counterpart.owner] += SUBJECT
    ahead, linked = _named_ahead(tags, position)
    behind = _named_behind(tags, position)
    for mention, weight in ((ahead, LINKED if linked else BESIDE), (behind, SUBJECT)):
        if mention.owner and "weak" not in mention.marks:
            evidence[mention.owner] += weight
        elif mention.owner and (
            (mention is ahead and tag.unit == PERCENT)
            or _could_change(question.variables[mention.owner], tag, question)
        ):
            evidence[mention.owner] += weight - 3
    if follower.kind == "comparative" and follower.owner:
        evidence[follower.owner] += LINKED
    tag.owner = max((variable.name for variable in quantities), key=lambda name: evidence[name])
    for mention in (ahead, behind):
        if mention.owner == tag.owner:
            mention.marks.add("taken")
            tag.marks |= {"named"} | (mention.marks & {"logged"})
    unit = question.variables[tag.owner].unit
    counts = tags.next(position, "comparative", "extra") is ahead
    if counts and ahead.owner == tag.owner and not tag.unit and unit.dimension not in MEASURED:
        tag.unit = Unit("number") if unit.size >= 100 else None  # "2,000 visitors", counted in hundreds
    clues = {
        "state": "old" in (follower.text, follower.text.removesuffix("s")) or behind.text == "aged",
        "unread unit": tag.unit is None and tags.next(position, "comparative", "extra").kind == "unknown",
        "measured": tag.owner in fitting,
        "linked": linked and ahead.owner == tag.owner,
        "stranger": follower.text == "of" and not ahead.owner and tags.at(position + 2).kind == "unknown",
    }
    tag.marks.update(mark for mark, holds in clues.items() if holds)


def _counterpart(tags: Tags, position: int) -> Tag:
    """In "a house with 4 bedrooms ... than one with 3", the bare number is of the first one's kind."""
    compared = tags.previous(position, GLUE, "article", "word", "unknown").kind == "than"
    states = [tag for tag in Tags(tags[:position]).of("amount") if tag.marks & {"measured", "named"}]
    return states[0] if compared and states else EDGE


def _measures(unit: Unit | None, variable: Variable) -> bool:
    if unit is None or unit == OWN or unit.dimension == "number":
        return False
    if unit.dimension == "unit":
        return variable.unit.dimension == "unit"
    if unit == POINT:
        return variable.unit.dimension in ("point", "share")
    return convert(1, unit, variable.unit) is not None


def _could_change(variable: Variable, amount: Tag, question: Question) -> bool:
    """The "car" of "age of the car" is too faint a mention to claim the 11% in "cars lose 11%"."""
    if amount.unit in (PERCENT, RATIO):
        return bool(variable.base) or variable is question.outcome or variable.unit.dimension == "share"
    return not amount.unit or amount.unit.dimension not in MEASURED or _measures(amount.unit, variable)


def _named_ahead(tags: Tags, position: int) -> tuple[Tag, bool]:
    """The variable in "1% more income", and whether it is linked, as in "a 1% increase in income"."""
    after = tags.seek(position, 1, "extra", "comparative")
    if tags.at(after).kind in ("verb", "change") and tags.at(after + 1).text in ("in", "of"):
        after += 1
    added = tags.at(after).text == "to" and tags.previous(position, "about").text.startswith("add")
    linked = added or tags.at(after).text in _OF
    mention = tags.next(
        after - 1 + added, *_BEFORE_NOUN, words("of as many much"), *(_AFTER_LINK if linked else ())
    )
    if mention.kind != "variable" or "taken" in mention.marks:
        return EDGE, False
    counted = mention is tags.at(after) and mention.unit is not None and mention.unit == tags[position].unit
    place = tags.index(mention)
    own = tags.next(place, "about", words("for"))
    if (
        tags.at(place - 1).text.endswith("er")
        and own.kind == "amount"
        and not own.marks & {"implied", "each"}
    ):
        return EDGE, False  # a verb, in "a flat 10% bigger rents for 6% more"
    measured = tags.next(place + 1, *_BEFORE_NOUN)
    if counted and tags.at(place + 1).text in ("in", "of") and measured.kind == "variable":
        return measured, True  # "1 chick in brood size" is not about the chick's mass
    return mention, counted or (linked and tags.at(after).text != "on")


def _named_behind(tags: Tags, position: int) -> Tag:
    """The variable in "income rises by 1%" or "raise income 1%", unless an earlier amount has it."""
    mention = tags.previous(position, *_BEFORE_AMOUNT, *DIRECTIONS)
    if mention.kind != "variable" or "taken" in mention.marks or "each" in tags[position].marks:
        return EDGE
    between = tags[tags.index(mention) + 1 : position]
    active = any(tag.text in TRANSITIVE and not tag.text.endswith("ed") for tag in between)
    return EDGE if active and between[-1].text != "by" else mention


def _is_rate(tags: Tags, position: int, question: Question) -> bool:
    """The last words of "$3 an hour" may only say how the outcome is counted, and be no change at all."""
    tag, after = tags[position], tags.at(position + 1)
    before = tags.previous(position, "comparative", "extra")
    opener = tag.text.split()[0]
    if opener == "per" and tag.owner == question.outcome.name and tags.at(position - 1).owner == tag.owner:
        return True
    if (
        "implied" not in tag.marks
        or "linked" in tag.marks
        or opener not in ("a", "an", "per", "each", "every")
    ):
        return False
    if tags.previous(position, "about").kind == "verb" and opener in (
        "a",
        "an",
    ):  # "goes up a hundred dollars"
        return False
    if before.text in ("by", "of") or after.kind == "extra" or tag.unit == Unit("number"):
        return False
    follows = before.kind in ("amount", "variable", "unit")
    # "Working an hour less" is a step, and "earning $3 an hour less" is not.
    moves_predictor = after.owner not in (None, question.outcome.name) or (
        before.kind == "variable" and before.owner == tag.owner != question.outcome.name
    )
    if after.kind in ("verb", "comparative") and (not follows or moves_predictor):
        return False
    return follows or opener == "per" or not tag.marks & {"measured", "named"} or opener in ("a", "an")


def _recover_effect(tags: Tags, question: Question) -> None:
    """In "the elasticity with respect to price is -0.7", the number follows price but is not a price."""
    outcome = question.outcome.name
    amounts = [tag for tag in tags.of("amount") if "rate" not in tag.marks]
    loose = [tag for tag in amounts if not tag.marks & {"measured", "linked", "each", "implied", "state"}]
    if not loose or any(tag.owner == outcome for tag in amounts):
        return
    abstract = tags.of("slope", "scale", "coefficient", "multiply")
    if abstract or tags.at(tags.index(loose[-1]) - 1).text == "by" or len(amounts) > 1:
        loose[-1].owner = outcome
        loose[-1].marks.discard("logged")


def _recover_step(tags: Tags, question: Question) -> None:
    """In "10% more words, 3% faster", the predictor has no amount yet, so it takes the first."""
    outcome, movers = question.outcome.name, [mover.name for mover in question.movers if not mover.levels]
    amounts = [tag for tag in tags.of("amount") if "rate" not in tag.marks or tag.owner in movers]
    amounts = [tag for tag in amounts if tag.owner in (outcome, *movers)]
    if amounts and amounts[0].owner in question.conditions and not amounts[0].marks & {"each", "implied"}:
        del amounts[0]  # where the step starts, as in "at $10, a $1 rise cuts revenue by $600"
    if len(movers) != 1 or [tag.owner for tag in amounts] != [outcome, outcome]:
        return
    (first, second), mover = amounts, question.variables[movers[0]]
    between = tags[tags.index(first) : tags.index(second)]
    restated = any(tag.text in ("or", "(", "to", "and", "ie", "so") for tag in between)
    foreign = "measured" in first.marks and not _measures(first.unit, mover)
    claimed = "linked" in first.marks or ("named" in first.marks and "named" not in second.marks)
    if not (first.value.value % 1 or restated or foreign or claimed or tags.of("not")):
        first.owner = mover.name
        if not (_measures(first.unit, mover) or (mover.base and first.unit in (PERCENT, RATIO))):
            first.marks.add("guessed")


def _subject_of(tags: Tags, position: int, question: Question) -> Tag:
    """The amount or the mention that a direction belongs with. At the edge, it is the outcome's."""
    tag, previous = tags[position], tags.at(position - 1)
    before = tags.previous(position, COPULAS | SUBJECTS, "expected")
    after = tags.next(position, *_BEFORE_NOUN, words("in of"))
    linked = tags.at(position + 1).text in ("in", "of")
    if previous.kind == "amount":
        if "rate" in previous.marks and tag.kind == "comparative":
            return EDGE
        # "A 1% increase" is one change, but in "10 pounds increase the harvest" a second one starts.
        takes_object = after.kind in ("variable", "scale", "slope", "amount") and tag.text not in INTRANSITIVE
        starts = tag.kind == "verb" and not linked and (tag.text.endswith("s") or takes_object)
        if not starts or after.owner == previous.owner:
            return previous
    if before.kind == "amount" and tag.text.endswith("ed") and tags.at(position + 1).kind == "break":
        return before  # "for each worker who is removed"
    if after.kind == "scale" or (after.kind in ("slope", "gap") and question.is_second_order):
        return EDGE
    if after.kind == "variable" and (linked or not _ends_clause(tags, position, before, after, question)):
        return after
    sized = tags.next(position, "about", "article", words("by of off from it them you"))
    link = tags.seek(position, 1, DETERMINERS, "unknown")
    if tag.kind == "verb" and tags.at(link).text == "by":  # "lowering the whatnot by 10 mg"
        sized = tags.next(link, "about", "article")
    if (
        sized.kind == "amount"
        and not sized.marks & ({"state"} if sized.text.startswith(("another", "an ")) else {"each", "state"})
        and (tag.text in TRANSITIVE or "rate" not in sized.marks)
    ):
        return sized
    if before.kind != "variable" or question.variables[str(before.owner)].levels:
        return EDGE
    if "weak" in before.marks and tag.kind == "verb" and not before.unit:  # "cars depreciate"
        return EDGE
    if tag.kind != "verb" or not tag.text.endswith("s"):
        return before if tag.text not in TRANSITIVE or tag.text.endswith("ed") or previous is before else EDGE
    # "Each year of age increases ..." has spent its predictor already, unlike "when age increases, ...".
    spent = "taken" in before.marks and tags.at(position + 1).kind in ("unknown", "word", "glue")
    return EDGE if spent or tag.text in TRANSITIVE else before


def _ends_clause(tags: Tags, position: int, before: Tag, after: Tag, question: Question) -> bool:
    """In "when the price increases sales drop", sales is not the object: it has a verb of its own."""
    if before.kind != "variable" or before.owner == after.owner:
        return False
    if tags[position].text in INTRANSITIVE - {"up", "down"}:
        return True
    place = tags.index(after)
    own_verb = tags.next(place, COPULAS - {"to", "by", "of"}, "expected").kind in ("verb", "change")
    return (
        own_verb and before.owner != question.outcome.name and tags.at(place + 1).text not in ("up", "down")
    )


def _acts(tags: Tags, position: int) -> bool:
    """Whether a verb says that one thing moves another: "raises the wage", but not "the predicted wage"."""
    tag = tags[position]
    target = tags.next(position, DETERMINERS, "article", "period", "log", "about")
    if tag.kind != "verb" or tag.text in INTRANSITIVE or tags.at(position - 1).kind == "article":
        return False
    return target.kind in ("variable", "scale") or (target.kind == "amount" and tag.text in TRANSITIVE)
