"""Settles the tags whose sense depends on their neighbours or on the model, and folds in negations."""

from paribus.grader.sentence.lexicon import lexicon_of, stems
from paribus.grader.sentence.question import Question, Variable
from paribus.grader.sentence.tags import DIRECTIONS, EDGE, MENTIONS, Tag, Tags
from paribus.grader.sentence.thesaurus import ADJECTIVES, COMPLEMENTS, UNWELCOME
from paribus.grader.sentence.tokens import FRACTIONS, Number, stem, tokenise, words
from paribus.grader.sentence.units import PERCENT, UNITS, Unit
from paribus.grader.sentence.vocabulary import APPRAISALS, COPULAS, GIVING_UP, GLUE, SHEDDING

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
        else:
            _settle_word(tags, position, question)
    tags = _without_codes(_without_held(tags), question)
    for position, tag in enumerate(tags):
        if tag.kind == "not":
            _settle_negation(tags, position, question)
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


def _settle_word(tags: Tags, position: int, question: Question) -> None:
    tag, before, after = tags[position], tags.at(position - 1), tags.at(position + 1)
    if tag.text == "then" and (
        Tags(tags[max(position - 2, 0) : position]).of("comparative") or after.kind == "level"
    ):
        tag.kind = "than"
    elif tag.text in ("costs", "cost") and tag.kind == "word" and question.outcome.unit.dimension != "money":
        tag.kind, tag.value = "verb", -1
    elif tag.text == "up to" and before.text in ("goes", "go", "went", "going"):
        tag.kind, tag.value = "verb", 1
    elif tag.text == "a" and after.kind in ("break", "than", "verb", "glue"):
        for variable in question.predictors:
            if "A" in variable.levels:
                tag.kind, tag.value, tag.owner = "level", variable.levels.index("A"), variable.name
    elif tag.kind == "level" and tag.text in FRACTIONS and after.text == "of" and before.text in ("a", "1"):
        tag.kind, tag.value, tag.owner = "fraction", FRACTIONS[tag.text], None
    elif tag.kind == "level" and before.text in ("a", "per") and after.kind != "variable":
        unit = UNITS.get((tag.text,))
        if after.kind != "level" and unit and unit.dimension == "time":  # "16 boxes a day" is no day shift
            tag.kind, tag.value, tag.owner, tag.unit = "unit", None, None, unit
    elif (
        tag.text in _AT_LARGE and tags.previous(position, _BARE, "word", "unknown", "variable").kind == "than"
    ):
        tag.kind, tag.value = "everyone", "others" if tag.text == "usual" else "average"
    elif (
        tag.text == "any" and before.text in _PLACES and after.kind not in ("number", "everyone", *DIRECTIONS)
    ) or (
        tag.text in ("constant", "fixed") and before.kind == "article" and after.kind in ("number", "unit")
    ):
        tag.kind = "always"
    elif tag.text == "out" and after.text == "of" and tags.next(position + 1, words("the a")).kind == "level":
        tag.kind = "not"
    elif tag.text == "as" and tag.kind == "when" and _opens_ratio(tags, position):
        tag.kind = "glue"
        for later in Tags(tags[position:]).of("when"):
            if later.text == "as":
                later.kind = "than"
                break
    elif tag.text == "x" and before.kind != "number":
        tag.kind = "word"
    elif (
        tag.text == "at all" and after.kind not in MENTIONS and not after.text.endswith(("ls", "ues", "ges"))
    ):
        tag.kind = "filler"
    elif tag.kind == "log":
        target = tags.next(position, GLUE, "expected", "period", "everyone", "word", words("("))
        if target.kind == "variable":
            target.marks.add("logged")
            tag.owner = target.owner


def _opens_ratio(tags: Tags, position: int) -> bool:
    """Whether this is the first "as" of "twice as many on holidays as on other days"."""
    before = tags.at(position - 1)
    return before.kind in ("times", "factor", "fraction") or (
        before.unit == PERCENT and tags.at(position + 1).text in ("many", "much")
    )


def _without_held(tags: Tags) -> Tags:
    """What is named between "holding" and "constant" plays no part, unless it is held at a value."""
    for start, tag in enumerate(tags):
        if tag.text in ("holding", "keeping"):
            end = next((n for n in range(start, len(tags)) if tags[n].text in ("constant", "fixed")), start)
            held = Tags(tags[start + 1 : end])
            if held and not held.of("number") and all(mark.value == 1 for mark in held.of("break")):
                return Tags([*tags[: start + 1], *tags[end:]])
    return tags


def _is_binary(tag: Tag, question: Question) -> bool:
    return tag.kind in MENTIONS and len(question.variables[str(tag.owner)].levels) == 2


def _without_codes(tags: Tags, question: Question) -> Tags:
    """Read "female = 1", "garage = no" and "when female goes from 0 to 1" as levels."""
    spare = set()
    for position, tag in enumerate(tags):
        if not _is_binary(tag, question):
            continue
        place = tags.seek(position, 1, _CODING, "change")
        if [code.text for code in tags[place : place + 3]] in (["0", "to", "1"], ["1", "to", "0"]):
            place += 2
        is_code = tags.at(place).text in _PRESENCE and place > position + 1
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


def _settle_negation(tags: Tags, position: int, question: Question) -> None:
    """Fold "not" into the level that it flips, and "no" into a zero. What is left of them denies a claim."""
    tag = tags[position]
    place = tags.seek(position, 1, GLUE - {"that"}, "article", "word", "unknown")
    while "weak" in tags.at(place).marks and tags.at(place + 1).kind in (*MENTIONS, "glue", "article"):
        place = tags.seek(place, 1, GLUE, "article")
    target = tags.at(place) if place - position <= 5 else EDGE
    earlier = [level for level in Tags(tags[:position]).of("level") if _is_binary(level, question)]
    if target.kind == "level":
        tag.kind = "filler"
        if _is_binary(target, question):
            target.value = 1 - target.value
        else:
            target.kind, target.value, target.owner = "everyone", "others", None
    elif target.kind == "variable" and (
        untreated := _level_called_none(question.variables[str(target.owner)])
    ):
        tag.kind, target.kind, target.value = "filler", "level", untreated[0]
        target.marks.discard("weak")
    elif target.owner == question.outcome.name and question.outcome.unit == Unit("share"):
        if tags.at(position - 1).text in ("of", "to") or tag.text == "non":
            tag.kind = "filler"
            target.marks.add("opposite")
    elif _means_zero(tag, target, question):
        tag.kind, tag.text, tag.value = "number", "0", Number(0, 1)
    elif earlier and target.kind in ("break", "control", "filler"):
        # "... than those who do not" and "without one" leave the level to be understood.
        lead = tags.previous(position, GLUE, "word", "unknown", "article", "control", "variable")
        if lead.kind == "than" or tag.text == "without":
            tag.kind, tag.value, tag.owner = "level", 1 - earlier[-1].value, earlier[-1].owner
    describes = tag.text in ("without", "non") or tags.previous(position, COPULAS - {"who"}).text in (
        "who",
        "with",
    )
    if tag.kind == "not" and describes:
        tag.kind = "unknown"  # a group that we do not know, and no denial
        tag.marks.add("unclear")


def _level_called_none(variable: Variable) -> list[int]:
    return [n for n, level in enumerate(variable.levels) if tokenise(level)[:1] in (["none"], ["no"])]


def _means_zero(negator: Tag, target: Tag, question: Question) -> bool:
    """ "No experience" and "does not study" set a predictor to zero."""
    if negator.text in ("no", "without"):
        counted = target.kind == "variable" and not question.variables[str(target.owner)].levels
        return (counted or target.kind == "unit") and target.owner != question.outcome.name
    is_condition = target.kind == "variable" and target.owner in question.conditions
    return is_condition and question.variables[str(target.owner)] not in question.movers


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
        elif adjacent and "weak" in last.marks and not last.unit and tag.kind == "variable":
            merged[-1] = tag
        elif tag.kind != "filler":
            merged.append(tag)
    return merged
