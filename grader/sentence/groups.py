"""Reads which level of a factor a claim is about, and what that level is compared with."""

from itertools import pairwise

from paribus.grader.sentence.claims import Claim, Comparison
from paribus.grader.sentence.question import Question, Variable
from paribus.grader.sentence.tags import DIRECTIONS, Tag, Tags
from paribus.grader.sentence.tokens import words
from paribus.grader.sentence.units import RATIO
from paribus.grader.sentence.vocabulary import DETERMINERS, GLUE

# What may stand between "than" and the level or the value that it introduces.
WITHIN_GROUP = (GLUE, "article", "word", "unknown", "control", "variable", "expected", "period", "scale")


def read_groups(claim: Claim, tags: Tags, variable: Variable, question: Question) -> None:
    mentions = [tag for tag in tags.of("level") if tag.owner == variable.name]
    mentions = [tag for tag in mentions if not tag.marks & {"weak"}] or mentions
    found: list[int] = list(dict.fromkeys(tag.value for tag in mentions))
    is_condition = variable.name in question.conditions
    if variable not in question.movers and (is_condition or not mentions or tags.names_term(question)):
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
            lead = tags.previous(tags.index(start), "article", DETERMINERS, words("of for"))
            beside = (lead, tags.next(tags.index(end)))
            # But "the A to B odds ratio" and "comparing A to B" are about A.
            compares = lead.text.startswith("compar") or Tags(beside).of("scale", "multiply")
            return int(start.value if compares else end.value)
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
    place = tags.seek(position, 1, *WITHIN_GROUP, words("when if as"))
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
