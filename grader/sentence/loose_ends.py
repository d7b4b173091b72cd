"""Finds a word that the reading passed over, though it could change the claim.

"Sacking a nurse lowers the odds by 10%" and "Hiring a nurse lowers the odds by 10%" read alike to a grader
that knows neither verb. An unknown word is harmless where it can only name the things observed ("private
colleges") or how they come by the outcome ("charge $900 more"). It is a loose end wherever it touches a
piece of the claim, and then a person decides.
"""

from paribus.grader.sentence.question import Question
from paribus.grader.sentence.tags import DIRECTIONS, MENTIONS, Tag, Tags
from paribus.grader.sentence.tokens import words
from paribus.grader.sentence.units import MEASURED
from paribus.grader.sentence.vocabulary import DETERMINERS, GLUE

_PLACES = words("for among in at on with within across")  # a noun follows these, and no verb
_BEFORE_VERB = words("you we they it he she that who to by is are was were be been being would will")
_PARTICLES = words("out of from off up down by the its their your his her")
_BOUNDS = words("above below over under before past")
_CONTRASTS = words("but however though although . !")
_VERDICTS = words("true right correct case")
_ON_TOPIC = ("amount", *MENTIONS, *DIRECTIONS, "slope", "gap", "cause", "control", "scale", "coefficient")


def find_loose_end(tags: Tags, question: Question) -> str:
    """The first such word, if there is one. Steps must have been marked already."""
    is_named = any(_names_outcome(tag, question) for tag in tags)
    for part in tags.parts():
        if part.of(*DIRECTIONS, "slope") and not part.of("amount", "level"):
            continue  # a comment on the relation, such as "so returns diminish"
        for position, tag in enumerate(part):
            if {"step", "qualified"} <= tag.marks or _replaces_event(part, position, question):
                return tag.text
            if tag.text == "out" and "step" in part.previous(position, "change", "word", "variable").marks:
                return tag.text  # "when one person moves out"
            touches = tag.kind == "unknown" and (
                _alters_change(part, position, question)
                or _replaces_outcome(part, position, question, is_named)
                or _frames_claim(part, position)
            )
            if touches or tag.kind == "qualifier" or _bounds_condition(part, position, question):
                return tag.text
        if retraction := _retraction(part):
            return retraction.text
    return ""


def _names_outcome(tag: Tag, question: Question) -> bool:
    """A count of visitors names its outcome. Dollars and points could measure anything."""
    is_counted = "measured" in tag.marks and question.outcome.unit.dimension not in {*MEASURED, "point"}
    return tag.owner == question.outcome.name and (tag.kind in MENTIONS or is_counted)


def _alters_change(tags: Tags, position: int, question: Question) -> bool:
    """As in "dimming it by 10 points", "a $10 rebate" and "opting out of autopay"."""
    word, before = tags[position].text, tags.at(position - 1)
    involved = {*question.conditions, *(variable.name for variable in question.movers)}
    is_noun = tags.previous(position, DETERMINERS, "article", "unknown", "everyone").text in _PLACES
    is_verb = word.endswith(("ing", "ed")) or before.text in _BEFORE_VERB
    target = tags.next(position, _PARTICLES, "article", "about", "extra", "variable")
    if not is_verb:
        target = tags.next(position, words("of the"), "article")
    if "step" in target.marks and not target.marks & {"each", "rate"}:
        return is_verb or not (is_noun or "moves" in target.marks)
    if target.kind == "level" and target.owner in involved:
        return is_verb or (target is tags.at(position + 1) and not word.endswith("s"))
    step = tags.previous(position, GLUE, "variable", "word", "extra", "article")
    if "step" not in step.marks or "rate" in step.marks:
        return False
    outcome = question.outcome.name
    if any(tag.owner == outcome for tag in tags[tags.index(step) : position]):
        return False
    if word.endswith("ed") or (step is before and not step.marks & {"each", "implied", "moves"}):
        return True
    # Past the step's own phrase, the word is a noun of place ("on the clock") or the verb of the effect.
    after = tags.next(position, "about", "article", DETERMINERS, words("for you"))
    return not (before.text in ("of", "the", "a") or is_noun or after.owner == outcome)


def _replaces_event(tags: Tags, position: int, question: Question) -> bool:
    """As in "likely to stay in school", when the model is of dropping out, and "the odds of dodging it"."""
    tag, lead = tags[position], tags.seek(position, -1, words("of to being be"))
    if tag.kind not in ("word", "unknown") or tags.at(lead).kind != "scale" or lead == position - 1:
        return False
    event = tags.next(position, GLUE - {"out", "from"}, "article", "word")
    if tag.kind == "word":
        return event.owner != question.outcome.name
    return tag.text.endswith("ing") or tags.at(position + 1).owner != question.outcome.name


def _replaces_outcome(tags: Tags, position: int, question: Question, is_named: bool) -> bool:
    """As in "raises morale", "3 points less relaxed" and "cuts the dispersion of wages"."""
    outcome, after = question.outcome.name, tags.at(position + 1)
    governor = tags.previous(position, DETERMINERS, "article", "expected")
    if governor.kind not in DIRECTIONS or governor.owner != outcome:
        return False
    return not is_named or (after.text == "of" and governor.kind == "verb")


def _frames_claim(tags: Tags, position: int) -> bool:
    """As in "we can reject that ..." and "it is a mistake to say ...", which disown the claim."""
    opens = not Tags(tags[:position]).of(*_ON_TOPIC)
    reported = tags.next(position, words("to say think conclude believe claim"))
    is_relative = tags.at(position - 1).kind in ("article", "break") and reported is tags.at(position + 1)
    introduces = reported is not tags.at(position + 1) and tags.at(position + 2).kind == "word"
    return opens and (introduces or (reported.text == "that" and not is_relative))


def _bounds_condition(tags: Tags, position: int, question: Question) -> bool:
    """ "Above 20 degrees" and "with more than 10 hours" give a range, where the effect holds at a point."""
    tag, value = tags[position], tags.next(position, "variable", words("the of"))
    if tag.text in ("or", "and") and tags.at(position + 1).kind in DIRECTIONS:  # "50 mph or more"
        value = tags.previous(position, "variable", words("of"))
        is_open = tags.at(position + 2).kind in ("break", "amount", "each")
        return is_open and value.kind == "amount" and value.owner in question.conditions
    if value.kind != "amount" or value.owner not in question.conditions or "step" in value.marks:
        return False
    lead = tags.at(position - 1)
    compares = tag.text == "than" and lead.kind == "comparative" and tags.at(position - 2).kind != "amount"
    return tag.text in _BOUNDS or (compares and lead.owner == value.owner)


def _retraction(part: Tags) -> Tag | None:
    """A remark that says nothing of the model may take the claim back: "but he is mistaken"."""
    if part.of(*_ON_TOPIC) or any(tag.text.startswith("significan") for tag in part):
        return None
    contrasts = part.at(0).text in _CONTRASTS
    for position, tag in enumerate(part):
        denies = tag.kind == "not" and part.next(position, DETERMINERS).text in ("", *_VERDICTS)
        if denies or (contrasts and tag.kind in ("not", "unknown")):
            return tag
    return None
