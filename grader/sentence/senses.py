"""Settles the tags whose sense depends on their neighbours or on the model."""

from paribus.grader.sentence.lexicon import lexicon_of, stems
from paribus.grader.sentence.negations import fold_negations
from paribus.grader.sentence.question import Question, Variable
from paribus.grader.sentence.tags import DIRECTIONS, EDGE, MENTIONS, Tag, Tags
from paribus.grader.sentence.thesaurus import ADJECTIVES, COMPLEMENTS, UNWELCOME
from paribus.grader.sentence.tokens import FRACTIONS, stem, tokenise, words
from paribus.grader.sentence.units import PERCENT, UNITS
from paribus.grader.sentence.vocabulary import APPRAISALS, COPULAS, GIVING, GIVING_UP, GLUE, SHEDDING

_BARE = GLUE - {"who", "that", "with"}  # words that do not narrow a group down
_AT_LARGE = ("on average", "in general", "in the sample", "in this sample", "usual")
_PLACES = words("on in for with")
_PRESENCE = {"0": 0, "no": 0, "absent": 0, "1": 1, "yes": 1, "present": 1}
_CODING = words("= is are equals equal to goes from variable dummy switches")


def settle(tags: Tags, question: Question) -> Tags:
    for position, tag in enumerate(tags):
        if _is_complement(tags, position, question):
            tag.kind, tag.owner, tag.marks = "variable", question.outcome.name, {"opposite"}
        elif tag.kind == "adjective":
            _settle_adjective(tag, question)
        elif tag.kind == "word" and any(_is_opposite(tag, mover) for mover in question.movers):
            tag.kind = "unknown"  # "attending a day more" is a day of absence less
        if tag.kind in DIRECTIONS or (tag.text in GIVING_UP and tag.kind not in MENTIONS):
            _settle_direction(tags, position, question)
        elif tag.kind == "level":
            _settle_level(tags, position)
        elif tag.text in ("then", "as", *_AT_LARGE):
            _settle_comparison(tags, position)
        else:
            _settle_word(tags, position, question)
    tags = _without_codes(_without_held(tags), question)
    fold_negations(tags, question)
    _settle_subjects(tags)
    return _merge_mentions(tags)


def _called(variable: Variable, roots: frozenset[str]) -> bool:
    return not roots.isdisjoint(stems(tokenise(f"{variable.name} {variable.label}")))


def _is_complement(tags: Tags, position: int, question: Question) -> bool:
    """Whether a word is the event in "the chance of failing", when the model is of passing."""
    if tags.previous(position, words("of to being be")).kind != "scale" or tags[position].kind in MENTIONS:
        return False
    return _is_opposite(tags[position], question.outcome)


def _is_opposite(tag: Tag, variable: Variable) -> bool:
    root = stem(tag.text)
    others = frozenset(other for pair in COMPLEMENTS if root in pair for other in pair if other != root)
    return bool(others) and _called(variable, others)


def _settle_adjective(tag: Tag, question: Question) -> None:
    """ "Older" is a rise in age, if the model has an age."""
    sign, nouns = ADJECTIVES[tag.text]
    named = [v.name for v in question.variables.values() if _called(v, nouns) and not v.levels]
    tag.kind, tag.value, tag.owner = "comparative", sign, named[0] if len(named) == 1 else None
    if not named and not tag.text.endswith("er"):
        tag.kind = "unknown"
    elif not named and tag.text in ("older", "younger", "newer", "closer", "nearer"):
        tag.marks.add("unclear")


def _settle_direction(tags: Tags, position: int, question: Question) -> None:
    tag, before, outcome = tags[position], tags.at(position - 1), question.outcome
    target = tags.next(position, GLUE - {"for", "in", "than"}, "article")
    sized = before.kind in ("number", "unit", "times", "multiplier", "variable") or before.text in COPULAS
    referent = lexicon_of(question).lookup(tag.text)[0]
    if tag.kind == "comparative" and referent and referent.level is not None and not sized:
        # "Smaller colleges" are the level "small".
        tag.kind, tag.value, tag.owner, tag.marks = "level", referent.level, referent.variable, set()
    elif target.kind == "level" and (
        tag.text in GIVING_UP or (tag.text == "away from" and _is_near(target, question))
    ):
        tag.kind = "not"
    elif tag.text in SHEDDING and target.kind in ("number", "unit", "variable", "verb"):
        tag.kind, tag.value = "verb", -1
    elif tag.kind not in DIRECTIONS and target.kind in ("number", "unit", "variable", "verb", "not"):
        tag.marks.add("unclear")  # "missing a class" is one class fewer, or one absence more
    elif tag.text in APPRAISALS and (outcome.unit.dimension == "time" or _called(outcome, UNWELCOME)):
        tag.marks.add("unclear")
    elif _is_preposition(tags, position, question):
        tag.kind = "glue"


def _is_near(level: Tag, question: Question) -> bool:
    return any(
        word in ("near", "close") for word in question.variables[str(level.owner)].levels[level.value].split()
    )


def _is_preposition(tags: Tags, position: int, question: Question) -> bool:
    """As in "takes 3 points off", "away from the centre" and "under a promotion"."""
    tag, target = tags[position], tags.next(position, GLUE, "article")
    if tag.text == "off":
        lead = tags.previous(position, "number", "unit", "multiplier", "about", "article")
        return lead.value == -1 or tags.at(position - 1).text in COPULAS
    if tag.text == "behind":
        return target.kind == "unknown" and tags.at(position + 1).text in ("a", "the")
    if tag.text == "away from":
        return target.owner != question.outcome.name
    return tag.text == "under" and tags.at(position - 1).kind not in ("unit", "number")


def _settle_level(tags: Tags, position: int) -> None:
    """A level's name may be an everyday word: "16 boxes a day" is no day shift, nor "a third of" a class."""
    tag, before, after = tags[position], tags.at(position - 1), tags.at(position + 1)
    unit = UNITS.get((tag.text,))
    if tag.text in FRACTIONS and after.text == "of" and before.text in ("a", "1"):
        tag.kind, tag.value, tag.owner = "fraction", FRACTIONS[tag.text], None
    elif unit and unit.dimension == "time" and before.text in ("a", "per") and after.kind not in MENTIONS:
        tag.kind, tag.value, tag.owner, tag.unit = "unit", None, None, unit


def _settle_comparison(tags: Tags, position: int) -> None:
    """Find the words that stand for "than", and those after it that stand for everyone."""
    tag, before, after = tags[position], tags.at(position - 1), tags.at(position + 1)
    if tag.text == "then":
        if Tags(tags[max(position - 2, 0) : position]).of("comparative") or after.kind == "level":
            tag.kind = "than"
    elif tag.text == "as":  # "twice as many on holidays as on other days"
        is_share = before.unit == PERCENT and after.text in ("many", "much")
        if tag.kind == "when" and (is_share or before.kind in ("times", "factor", "fraction")):
            tag.kind = "glue"
            for second in [later for later in tags[position + 1 :] if later.text == "as"][:1]:
                second.kind = "than"
    elif tags.previous(position, _BARE, "word", "unknown", "variable").kind == "than":
        tag.kind, tag.value = "everyone", "others" if tag.text == "usual" else "average"


def _settle_word(tags: Tags, position: int, question: Question) -> None:
    tag, before, after = tags[position], tags.at(position - 1), tags.at(position + 1)
    match tag.text:
        case "cost" | "costs" if tag.kind == "word" and question.outcome.unit.dimension != "money":
            tag.kind, tag.value = "verb", -1
        case "up to" if before.text in ("goes", "go", "went", "going"):
            tag.kind, tag.value = "verb", 1
        case "a" if after.kind in ("break", "than", "verb", "glue"):
            for variable in question.predictors:
                if "A" in variable.levels:
                    tag.kind, tag.value, tag.owner = "level", variable.levels.index("A"), variable.name
        case "any" if before.text in _PLACES and after.kind not in ("number", "everyone", *DIRECTIONS):
            tag.kind = "always"
        case "constant" | "fixed" if before.kind == "article" and after.kind in ("number", "unit"):
            tag.kind = "always"
        case "out" if after.text == "of" and tags.next(position + 1, words("the a")).kind == "level":
            tag.kind = "not"
        case "who knows" if before.kind != "break":
            tag.kind = "word"
        case "x" if tag.kind == "times" and before.kind != "number":
            tag.kind = "word"
        case "at all" if after.kind not in MENTIONS and after.text not in ("levels", "values", "ages"):
            tag.kind = "filler"
        case _ if tag.kind == "log":
            target = tags.next(position, GLUE, "expected", "period", "everyone", "word", words("("))
            if target.kind == "variable":
                target.marks.add("logged")
                tag.owner = target.owner


def _settle_subjects(tags: Tags) -> None:
    """A plural that ends a group's name, as in "than untrained reps.", names the subjects throughout."""
    nouns = {
        tag.text
        for before, tag, after in zip(tags, tags[1:], [*tags[2:], EDGE], strict=False)
        if before.kind == "level"
        and tag.kind == "unknown"
        and tag.text.endswith("s")
        and after.kind == "break"
    }
    for tag in tags.of("unknown"):
        if tag.text in nouns:
            tag.kind = "word"


def _without_held(tags: Tags) -> Tags:
    """What is named between "holding" and "constant" plays no part, unless it is held at a value."""
    for start, tag in enumerate(tags):
        if tag.text in ("holding", "keeping"):
            end = next((n for n in range(start, len(tags)) if tags[n].text in ("constant", "fixed")), start)
            held = Tags(tags[start + 1 : end])
            if held and not held.of("number") and all(mark.value == 1 for mark in held.of("break")):
                return Tags([*tags[: start + 1], *tags[end:]])
    return tags


def _without_codes(tags: Tags, question: Question) -> Tags:
    """Read "female = 1", "garage = no" and "when female goes from 0 to 1" as levels."""
    spare = set()
    for position, tag in enumerate(tags):
        if not tag.is_binary(question):
            continue
        place = tags.seek(position, 1, _CODING, "change")
        if [code.text for code in tags[place : place + 3]] in (["0", "to", "1"], ["1", "to", "0"]):
            place += 2
        is_code = (
            tags.at(place).text in _PRESENCE
            and place > position + 1
            and tags[place].owner in (None, tag.owner)
        )
        if is_code and tags.at(place + 1).kind not in (
            "unit",
            "times",
            "multiplier",
            "fraction",
            "comparative",
        ):
            tag.kind, tag.value = "level", _PRESENCE[tags[place].text]
            spare.update(tags[position + 1 : place + 1])
    return Tags(tag for tag in tags if tag not in spare)


def _merge_mentions(tags: Tags) -> Tags:
    """Make one mention of "union members", and drop the "house" of "house age"."""
    merged = Tags()
    for tag in tags:
        last = merged.at(len(merged) - 1)
        adjacent = tag.kind in MENTIONS and last.kind in MENTIONS
        if adjacent and tag.owner == last.owner and (tag.kind == "variable" or tag.text != last.text):
            if tag.kind == "level" and (last.kind == "variable" or "weak" in last.marks - tag.marks):
                last.kind, last.value = tag.kind, tag.value
            last.unit = last.unit or tag.unit
            last.marks = (last.marks | tag.marks) - ({"weak"} - (last.marks & tag.marks))
        elif (
            adjacent
            and "weak" in last.marks
            and not last.unit
            and tag.kind == "variable"
            and tag.text not in GIVING
        ):
            merged[-1] = tag
        elif tag.kind != "filler":
            merged.append(tag)
    return merged
