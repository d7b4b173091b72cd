"""Cuts a tagged answer into clauses, one for each effect that it states, and reads a claim from each."""

from dataclasses import dataclass
from itertools import pairwise

from paribus.grader.sentence.amounts import gather_amounts
from paribus.grader.sentence.claims import Claim
from paribus.grader.sentence.evasions import find_evasion, find_hedges
from paribus.grader.sentence.loose_ends import find_loose_end
from paribus.grader.sentence.outcome import read_outcome
from paribus.grader.sentence.owners import assign_owners
from paribus.grader.sentence.predictors import read_predictors
from paribus.grader.sentence.question import Question
from paribus.grader.sentence.senses import settle
from paribus.grader.sentence.tags import DIRECTIONS, MENTIONS, Tag, Tags, tag_sentence
from paribus.grader.sentence.tokens import Number, words
from paribus.grader.sentence.units import PERCENT, PERCENTAGE_POINT, RATIO, convert
from paribus.grader.sentence.vocabulary import GLUE

_BEFORE_COUNT = words("the other than for all between comparing without")


@dataclass(frozen=True)
class Reading:
    claims: list[Claim]
    tags: Tags
    evasion: str = ""  # why there is no claim
    loose_end: str = ""  # a word that was passed over, and could change the claims


def read(typed: str, question: Question) -> Reading:
    tags = gather_amounts(settle(tag_sentence(typed, question), question), question)
    assign_owners(tags, question)
    _fold_ranges(tags, question)
    written, tags = tags, _without_denials(tags, question)
    effects = _effects(tags, question)
    if evasion := find_evasion(tags, effects):
        return Reading([], tags, evasion)
    claims = [Claim(effect) for effect in effects]
    for claim, stretch in zip(claims, _clauses(tags, effects), strict=True):
        clause = _without_commentary(stretch, claim.effect, question)
        read_predictors(claim, clause, question)
        read_outcome(claim, clause, question)
        if clause.of("bound") or clause.previous(clause.index(claim.effect)).text == "than":
            claim.doubt = "it gives a bound and not a size"
        if stretch[0] is claim.effect and claim is not claims[0]:
            claims[0].doubt = claim.doubt = "it is unclear what each of its numbers measures"
        if find_hedges(tags) or stretch[-1].text == "?":
            claim.caveat = "it is hedged"
    for source, claim in [*pairwise(claims), *pairwise(claims[::-1])]:
        _inherit(source, claim)
    return Reading(claims, tags, loose_end=find_loose_end(written, question))


def _fold_ranges(tags: Tags, question: Question) -> None:
    """Make a starting point and a change out of "from 10 to 11 years"."""
    outcome = question.outcome.name
    for origin, goal in pairwise(tag for tag in tags.of("amount") if "implied" not in tag.marks):
        if origin not in tags or goal not in tags or (origin.unit and goal.unit and origin.unit != goal.unit):
            continue
        start = tags.index(origin)
        link = tags.next(start, "variable", "word", words("of"))
        opener = tags.previous(start, "variable", "about", "article", words("of"))
        if (opener.text, link.text) not in (("from", "to"), ("between", "and")):
            continue
        if tags.next(tags.index(link), "variable", "about", "article") is not goal:
            continue
        surer = max((origin, goal), key=lambda tag: len(tag.marks & {"named", "measured", "linked"}))
        rivals = [tag for tag in tags.of("amount") if tag.owner == outcome and tag not in (origin, goal)]
        if link.text == "and" and not rivals:  # "between 2 and 3 dollars more" is a hedge
            continue
        unit = origin.unit or goal.unit
        if rivals and surer.owner == outcome and ("named" not in surer.marks or link.text == "and"):
            movers = [mover for mover in question.movers if unit == PERCENT or convert(1, unit, mover.unit)]
            surer.owner = next((mover.name for mover in movers if not mover.levels), outcome)
        origin.owner, origin.unit, origin.marks = surer.owner, unit, {"state", "origin"}
        goal.owner, goal.unit = surer.owner, PERCENTAGE_POINT if unit == PERCENT else unit
        goal.value = Number(goal.value.value - origin.value.value, goal.value.place, signed=True)
        goal.marks, goal.text = {"moves", "named", "measured", "range"}, f"{goal.value.value:g}"
        if origin.owner == outcome:
            tags[:] = [tag for tag in tags if tag is not origin and not (tag is goal and rivals)]


def _without_denials(tags: Tags, question: Question) -> Tags:
    """Drop what is said not to happen to the outcome, up to the end of the denying clause."""
    kept, denying = Tags(), False
    for position, tag in enumerate(tags):
        follower = tags.next(position, words("by"))
        rejects = tag.text in ("rather than", "instead of") and follower.kind == "amount"
        if tag.kind == "not" or (rejects and follower.owner == question.outcome.name):
            denying = True
        elif tag.text in ("it", "they") and tags.at(position - 1).kind in (
            "amount",
            "verb",
            "variable",
        ):
            denying = False  # "it does not fall it rises", with no comma
        elif tag.kind == "break" and tag.text not in ("and", "or"):
            denying = False
        about_outcome = tag.kind == "scale" or (
            tag.owner == question.outcome.name and tag.kind not in MENTIONS
        )
        # "It rises not by 20% but by 20 points" denies only the size.
        end = next((n for n in range(position, len(tags)) if tags[n].text == "but"), len(tags))
        is_kept = tags.at(end + 1).text == "by" and tag.kind != "amount"
        if is_kept or not (denying and about_outcome):
            kept.append(tag)
    return kept


def _effects(tags: Tags, question: Question) -> list[Tag]:
    amounts = [tag for tag in tags.of("amount") if tag.owner == question.outcome.name]
    amounts = [tag for tag in amounts if "rate" not in tag.marks]
    stated = [tag for tag in amounts if not _is_working(tags, tag)] or amounts
    # The "a" of "the odds of a crash" is a size only for want of any other.
    return [tag for tag in stated if "implied" not in tag.marks or "moves" in tag.marks] or stated


def _is_working(tags: Tags, amount: Tag) -> bool:
    """Whether a bare number only quotes the table ("the slope is 0.08") or counts ("the two groups").

    Working that leads up to the claim is of the first kind: "exponentiating gives 1.03, so ...".
    """
    if (amount.unit and (amount.unit, amount.value.value) != (RATIO, 100)) or "moves" in amount.marks:
        return False
    lead = tags.previous(tags.index(amount), GLUE, "about", "word", *MENTIONS, "log")
    quotes = lead.kind in ("coefficient", "slope") or lead.text in ("(", "since", "because")
    before, after = tags.at(tags.index(amount) - 1), tags.at(tags.index(amount) + 1)
    for part, sequel in pairwise(tags.parts()):
        leads_up = sequel[0].value == 2 or [tag.text for tag in sequel] == [","]  # "so", or ", so"
        quotes |= amount in part and leads_up and not part.of(*MENTIONS, *DIRECTIONS, "scale")
    counts = before.text in _BEFORE_COUNT or after.kind in ("unknown", "word", "control")
    return quotes or amount.value.value == 0 or (counts and amount.value.value in range(10))


def _clauses(tags: Tags, effects: list[Tag]) -> list[Tags]:
    """One stretch for each effect, cut at the strongest break between two of them."""
    cuts = [0]
    for first, second in pairwise(effects):
        breaks = Tags(tags[tags.index(first) : tags.index(second)]).of("break")
        cut = max(breaks, key=lambda tag: (tag.value, tag.text in ("and", "or")), default=second)
        cuts.append(tags.index(cut))
    return [Tags(tags[start:end]) for start, end in pairwise([*cuts, len(tags)])]


def _without_commentary(tags: Tags, effect: Tag, question: Question) -> Tags:
    """In "Newer houses cost more: each year takes off $900", the first part must not lend its directions."""
    outcome, movers = question.outcome.name, {variable.name for variable in question.movers}
    parts = tags.parts()

    def moves_outcome(part: Tags) -> bool:
        return any(tag.owner == outcome for tag in part.of(*DIRECTIONS))

    main = next(part for part in parts if effect in part)
    directed = moves_outcome(main) or effect.unit == RATIO or effect.value.signed
    if not directed or not movers <= {tag.owner for tag in main}:
        return tags
    remarks = [part for part in parts if not part.of("amount") and (moves_outcome(part) or part.of("not"))]
    spare = {tag for part in remarks for tag in part if tag.kind != "level" or tag.owner in movers}
    return Tags(tag for tag in tags if tag not in spare)


def _inherit(source: Claim, claim: Claim) -> None:
    """A restatement such as "..., or about 8%" keeps the subject of its neighbour."""
    effect, complete = claim.effect, len(claim.changes) > len(claim.unsized)
    if not complete and effect.unit is None and source.effect.unit == RATIO and not claim.scale:
        effect.unit = RATIO
    if not claim.sign and effect.unit != RATIO and not (complete and source.changes):
        above = 1 if source.effect.value.value > 1 else -1
        claim.sign = source.sign or above * (source.effect.unit == RATIO)
    if complete:
        return
    claim.changes = dict(source.changes) or claim.changes
    claim.conditions = source.conditions | claim.conditions
    claim.caveat = source.caveat
    claim.marks |= source.marks & {"contrast"}
    if not claim.scale:
        unlogged = effect.unit in (PERCENT, RATIO)
        claim.scale = source.scale.removeprefix("log").strip() if unlogged else source.scale
