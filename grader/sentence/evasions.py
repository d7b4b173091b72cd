"""Finds the ways in which an answer can avoid making a claim: a hedge, a denial, a list of keywords."""

from itertools import pairwise

from paribus.grader.sentence.tags import DIRECTIONS, MENTIONS, Tag, Tags
from paribus.grader.sentence.tokens import words
from paribus.grader.sentence.units import RATIO
from paribus.grader.sentence.vocabulary import GLUE

NO_SIZE = "It gives no size for the effect."
_MILD_HEDGES = words("either maybe perhaps possibly") | {"either way"}


def find_evasion(tags: Tags, effects: list[Tag]) -> str:
    """Why the answer makes no definite claim, if it does not."""
    linked = bool(tags.of("glue", "when", "article")) or any("implied" in tag.marks for tag in tags)
    if any(_goes_both_ways(tags, position, linked) for position in range(len(tags))):
        return "It gives both directions. Say which one holds."
    if any(tag.text not in _MILD_HEDGES for tag in find_hedges(tags)):
        return "It does not commit to a claim."
    if not effects:
        return "It only says what is not so." if tags.of("not") else NO_SIZE
    if any(_are_alternatives(tags, *pair) for pair in pairwise(effects)):
        return "It offers more than one answer."
    if len(tags.of("amount")) == 1:
        if not tags.of(*MENTIONS, "unknown", "scale", "each"):
            return "It gives a number without saying what changes."
        if tags.of("coefficient") and not (effects[0].unit or tags.of(*DIRECTIONS, "scale")):
            return "It only quotes the coefficient."
    if not linked and _is_word_list(tags):
        return "It lists words without making a claim."
    return ""


def find_hedges(tags: Tags) -> list[Tag]:
    """Doubt about a cause, as in "though we can't say that it causes this", is no doubt about the claim."""
    parts = [part for part in tags.parts() if part.of("amount") or not part.of("cause")]
    return [tag for part in parts for tag in part.of("hedge")]


def _goes_both_ways(tags: Tags, position: int, linked: bool) -> bool:
    """As in "up or down", "increase decrease" and "it could rise by 3%, or it could fall"."""
    tag = tags[position]
    if tag.text == "or" and not Tags(tags[position:]).of("amount", "level"):
        other = tags.next(position, GLUE, "word")
        rivals = [verb for verb in tags.of("verb") if verb.owner == other.owner]
        return other.kind == "verb" and any(verb.value != other.value for verb in rivals)
    other, joint = tags.next(position, words("or , go goes it maybe")), tags.at(position + 1)
    opposed = tag.kind in DIRECTIONS and other.kind in DIRECTIONS and other.value != tag.value
    piled = joint is other and other.kind == tag.kind and other.owner == tag.owner
    piled = piled and not (linked and tags.at(position - 1).kind == "amount")  # "a $1 increase lowers it"
    return opposed and (joint.text == "or" or (piled and (other.text not in ("up", "down") or not linked)))


def _are_alternatives(tags: Tags, first: Tag, second: Tag) -> bool:
    """Two guesses, unlike "0.06, or 6 points" and "8% or 8.3%", which say one thing twice."""
    between = Tags(tags[tags.index(first) + 1 : tags.index(second)])
    if len(between) == 1 and (between[0].text == "to" or tags.previous(tags.index(first)).text == "between"):
        return first.unit in (None, second.unit)
    if not any(tag.text == "or" for tag in between) or between.of("amount", "scale", "log", "level"):
        return False
    wavers = tags.of("hedge") or any(tag.text in ("might", "may", "could") for tag in tags)
    alike = abs(first.value.value - second.value.value) < abs(first.value.value) / 4
    return bool(wavers) or (first.unit == second.unit and not alike)


def _is_word_list(tags: Tags) -> bool:
    """With no linking words, only a clipped sentence passes: "price up 1%, sales down 0.7%"."""
    if any(tag.text.endswith("s") for tag in tags.of("verb", "multiply", "word") if "weak" not in tag.marks):
        return False
    jargon = tags.of("scale", "log", "unit", "coefficient", "slope", "multiply", "control")
    idle = [
        tag for tag in tags.of("amount") if not tag.marks & {"moves", "each", "rate"} and tag.unit != RATIO
    ]
    unmatched = len(tags.of("amount", "level")) < 2
    torn = len({(tag.owner, tag.value) for tag in tags.of(*DIRECTIONS)}) > len(
        {tag.owner for tag in tags.of(*DIRECTIONS)}
    )
    return (
        len(jargon) > 2
        or (len(jargon) + len(idle) + torn > 1)
        or unmatched
        or (bool(idle) and not tags.of("than"))
    )
