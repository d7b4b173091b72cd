"""Reads the outcome's side of a claim: its scale, its direction, and whether it is the outcome at all."""

from itertools import pairwise

from paribus.grader.sentence.claims import Claim
from paribus.grader.sentence.everyday import SUBJECTS
from paribus.grader.sentence.question import Question, Variable
from paribus.grader.sentence.tags import DIRECTIONS, MENTIONS, Tag, Tags
from paribus.grader.sentence.tokens import words
from paribus.grader.sentence.units import PERCENT, RATIO, Unit
from paribus.grader.sentence.vocabulary import COPULAS, DETERMINERS, GIVING, GLUE, PHRASES

_BRINGS_ABOUT = words("cause causes results leads brings makes gets gives turns puts become becomes") | {
    "makes you",
    "makes people",
}
_MOVING = words("increase increases decrease decreases raise raises reduce reduces lowers cuts boosts")
_LINKING = ("go", "went", "com", "associat", "link", "correlat", "correspond")  # before "with"


def read_outcome(claim: Claim, tags: Tags, question: Question) -> None:
    outcome, position = question.outcome, tags.index(claim.effect)
    # In "the wage is logged, so a year adds 8%", the first part is about the model and not the claim.
    part = next(part for part in tags.parts() if claim.effect in part)
    scales = sorted(part.of("scale") or tags.of("scale"), key=lambda tag: abs(tags.index(tag) - position))
    if claim.effect.unit in (PERCENT, RATIO):
        logged = any(tag.owner == outcome.name for tag in part.of("log"))
    else:
        logged = any(tag.owner in (None, outcome.name) for tag in tags.of("log"))
    claim.scale = scales[0].value if scales else "log" if logged else ""
    if len({tag.value for tag in scales}) > 1:
        claim.doubt = "it speaks of the outcome on two scales at once"
    claim.period = _period(tags, outcome.name)
    directions = Tags(tag for tag in tags.of(*DIRECTIONS) if tag.owner == outcome.name)
    _read_sign(claim, tags, directions, question)
    clues = {
        "swapped": _is_swapped(claim, tags, question) or _effect_is_subject(claim, tags, question),
        "contrast": tags.of("slope", "gap", "than")
        or directions.of("comparative", "extra")
        or any(
            tags.next(tags.index(tag)).kind == "unknown" for tag in tags.of("comparative")
        ),  # "less useful"
        "gap": question.is_second_order and {tag.text for tag in tags} & words("gap penalty disadvantage"),
        "opposite": any("opposite" in tag.marks for tag in tags),
        "unknown words": tags.of("unknown", "unit", "qualifier"),
        "level": _states_level(claim, tags, question),
        "difference": tags.of("gap"),
    }
    claim.marks.update(mark for mark, holds in clues.items() if holds)
    if claim.effect.unit is None and any(tag.unit == PERCENT for tag in tags.of("unit")):
        claim.misgiving = "its unit stands apart from its number"  # as in "%Δy = 0.9"
    for tag in tags:
        if "unclear" in tag.marks:
            claim.doubt = f"'{tag.text}' could be read in more than one way here"


def _states_level(claim: Claim, tags: Tags, question: Question) -> bool:
    """As in "seniors have a GPA of 0.35". But "the value of a pool is $900" may well mean a difference."""
    if tags.of("than", "slope", "gap", "change", "coefficient", "cause", "baseline", "unknown"):
        return False
    priced = any(tags.previous(tags.index(tag), "article").text == "of" for tag in tags.of("level"))
    equated = tags.previous(tags.index(claim.effect), "about", "article").text in ("is", "are", "of", "have")
    return equated and not priced and all(variable.levels for variable in question.movers)


def _effect_is_subject(claim: Claim, tags: Tags, question: Question) -> bool:
    """As in "earning 40% more leads to a degree"."""
    movers, position = {variable.name for variable in question.movers}, tags.index(claim.effect)
    first = next((place for place, tag in enumerate(tags) if tag.owner in movers), 0)
    between = Tags(tags[position:first])
    return not between.of("break", "when") and any(tag.text in _BRINGS_ABOUT for tag in between)


def _period(tags: Tags, outcome: str) -> Unit | None:
    """The stretch of time that the effect is counted over: "$1,800 a year", "the annual rent"."""
    for position, tag in enumerate(tags):
        is_rate = "rate" in tag.marks and "step" not in tag.marks
        counted = tags.previous(position, "comparative") if is_rate else tags.at(position + 1)
        timed = tag.unit and tag.unit.dimension == "time" and (is_rate or tag.kind == "period")
        if timed and counted.owner == outcome:
            return tag.unit
    return None


def _read_sign(claim: Claim, tags: Tags, directions: Tags, question: Question) -> None:
    effect = claim.effect
    particles = {tag.value for tag in directions if tag.text in ("up", "down")}
    verbs = particles or {tag.value for tag in directions.of("verb")}
    comparatives = {tag.value for tag in directions.of("comparative")}
    if len(verbs) > 1 or len(comparatives) > 1:
        claim.doubt = f"it is unclear which way {question.outcome.label} changes"
    elif verbs == {-1} and _may_name_outcome(tags, question.outcome):
        claim.doubt = f"to lose more could be a rise in {question.outcome.label}"
    elif verbs and comparatives and question.is_second_order:
        claim.sign = max(verbs) * max(comparatives)  # between two slopes, "falls less" is up
    elif directions:
        claim.sign = min(verbs | comparatives, default=1)  # "gains less" and "falls more" are both down
    if effect.unit == RATIO:
        return
    lead = tags.seek(tags.index(effect), -1, "about", words("only just"))
    verb = tags.previous(lead, "variable", "scale", "article", "period", words("the of their"))
    if tags.at(lead).text == "to" and verb in directions and "moves" not in effect.marks:
        claim.doubt = "it gives the level that is reached, and not the change"
    if effect.value.signed:
        falls = any(tag.value < 0 and tag.text != "negative" for tag in directions)
        if effect.value.value < 0 and falls and "range" not in effect.marks:
            claim.caveat = "a fall of a negative amount could be a rise"
        compares = tags.of("than", "slope", "change", "gap", "coefficient", "scale")
        if question.term and not (directions or compares or any("step" in tag.marks for tag in tags)):
            claim.caveat = "it gives a level, and not a difference"
        claim.sign = -1 if effect.value.value < 0 else claim.sign or 1
    # "The slope is 0.5" carries its sign in the number.
    equated = tags.previous(tags.index(effect), "about", "article").text in COPULAS | {"worth", ":", "but"}
    abstract = tags.of("slope", "change", "coefficient") or claim.scale == "elasticity"
    given = (
        tags.previous(tags.index(effect), "about", "article", "level", SUBJECTS, words("you in us them")).text
        in GIVING
    )
    # "A year brings $3" is a gain, but "people with one year earn $3" is a level.
    steps = [tag for tag in tags if "step" in tag.marks]
    stepped = any("moves" in step.marks or tags.previous(tags.index(step)).text != "with" for step in steps)
    if not claim.sign and ((abstract and equated) or (given and stepped)) and not tags.of("gap"):
        claim.sign = 1
        claim.marks.add("unsigned")


def _may_name_outcome(tags: Tags, outcome: Variable) -> bool:
    """Whether a verb of falling may stand for the outcome, as "lose" does for weight loss."""
    named = any(tag.owner == outcome.name and "weak" not in tag.marks for tag in tags.of("variable"))
    return not named and any(
        PHRASES.get((word,)) == ("verb", -1) for word in outcome.label.casefold().split()
    )


def outcome_moves_predictor(tags: Tags, question: Question) -> bool:
    """As in "higher wages increase union membership by 1.6", whatever the number is taken to measure."""
    movers = {variable.name for variable in question.movers}
    for position, tag in enumerate(tags):
        if tag.kind == "verb" and tag.text in _MOVING:
            subject, place = (
                tags.previous(position, "word"),
                tags.seek(position, 1, DETERMINERS, words("number amount of")),
            )
            is_outcome = subject.kind == "variable" and subject.owner == question.outcome.name
            if is_outcome and tags.at(place).kind in MENTIONS and tags[place].owner in movers:
                return tags.at(place + 1).text == "by" and "weak" not in subject.marks
    return False


def _is_swapped(claim: Claim, tags: Tags, question: Question) -> bool:
    """Whether the outcome is what is changed, and the predictor what responds."""
    outcome, movers = question.outcome.name, {variable.name for variable in question.movers}
    events = {
        tags.next(position, COPULAS, "article", "word", "unknown", words("the on in from at")).owner
        for position, tag in enumerate(tags)
        if tag.kind == "scale" and tag.value != "elasticity" and tags.at(position + 1).text in ("of", "to")
    }
    named_early = any(
        tag.owner == outcome for tag in Tags(tags[: tags.index(claim.effect) + 3]).of("variable")
    )
    if any(a.kind == "variable" and a.owner == outcome and b.kind == "scale" for a, b in pairwise(tags)):
        events.add(outcome)  # "the survival odds of women"
    if events & movers and outcome not in events and named_early:
        return True
    if claim.scale == "elasticity":
        bases = [tags.next(tags.index(tag), words("the")).owner for tag in tags.of("respect")]
        return bases == [outcome]
    steps = [tag for tag in tags.of("amount") if "step" in tag.marks and tag.owner in movers]
    return len(steps) == 1 and _leads(tags, claim.effect, steps[0]) > _leads(tags, steps[0], claim.effect) + 1


def _leads(tags: Tags, amount: Tag, other: Tag) -> int:
    """How much an amount looks like the change that is supposed, and not the one that follows from it."""
    position = tags.index(amount)
    opener = tags.previous(position, GLUE, "variable", "word", "article", "about", "change", *DIRECTIONS)
    first = position < tags.index(other)
    plain = (
        amount.value.value in (1, 10, 100, 1e3, 1e4, 1e6) or amount.unit == RATIO or "range" in amount.marks
    )
    lead = tags.seek(position, -1, "article")
    follows = tags.at(lead - 1).text.startswith(_LINKING)
    given = opener.kind == "when" or (not first and not follows and tags.at(lead).text in ("for", "with"))
    supposed = 2 if given else -(tags.at(position - 1).text == "by" and not first)
    return 4 * ("each" in amount.marks) + supposed + 2 * plain + first
