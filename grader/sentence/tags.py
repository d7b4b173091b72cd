"""Gives each stretch of a sentence its part to play: a variable, a level, a number, a direction."""

from dataclasses import dataclass, field
from typing import Any

from paribus.grader.sentence.everyday import SUBJECTS
from paribus.grader.sentence.lexicon import HEAD, KNOWN, SYNONYM, Lexicon, Referent, lexicon_of, stems
from paribus.grader.sentence.question import Question
from paribus.grader.sentence.thesaurus import ADJECTIVES
from paribus.grader.sentence.tokens import (
    FRACTIONS,
    MULTIPLIERS,
    ORDINALS,
    Number,
    Token,
    join_number_words,
    stem,
    tokenise,
)
from paribus.grader.sentence.units import PERIODS, UNITS, Unit
from paribus.grader.sentence.vocabulary import GIVING_UP, GLUE, PHRASES

DIRECTIONS = ("verb", "comparative", "extra")
MENTIONS = ("variable", "level")
_LONGEST = 7  # words in a phrase


@dataclass(eq=False)
class Tag:
    kind: str  # one of the vocabulary's kinds, or variable, level, number, amount, unit, glue, word, unknown
    text: str = ""
    value: Any = None
    owner: str | None = None  # the variable that it names, or speaks of
    unit: Unit | None = None
    marks: set[str] = field(default_factory=set)

    def is_among(self, wanted: str | frozenset[str]) -> bool:
        """A kind, or some words. A variable that is called "time" is no longer that everyday word."""
        if isinstance(wanted, str):
            return self.kind == wanted
        return self.text in wanted and (self.kind != "variable" or "weak" in self.marks)

    def is_binary(self, question: Question) -> bool:
        return self.kind in MENTIONS and len(question.variables[str(self.owner)].levels) == 2


EDGE = Tag("break", value=3)


class Tags(list[Tag]):
    def at(self, position: int) -> Tag:
        return self[position] if 0 <= position < len(self) else EDGE

    def seek(self, start: int, step: int, *passable: str | frozenset[str]) -> int:
        """The position of the next tag, in a direction, that is of none of these kinds and words."""
        position = start + step
        while 0 <= position < len(self) and any(map(self[position].is_among, passable)):
            position += step
        return position

    def next(self, position: int, *passable: str | frozenset[str]) -> Tag:
        return self.at(self.seek(position, 1, *passable))

    def previous(self, position: int, *passable: str | frozenset[str]) -> Tag:
        return self.at(self.seek(position, -1, *passable))

    def of(self, *kinds: str) -> list[Tag]:
        return [tag for tag in self if tag.kind in kinds]

    def names_term(self, question: Question) -> bool:
        return any(tag.owner == variable.name for variable in question.movers for tag in self)

    def parts(self) -> list["Tags"]:
        """The stretches between commas and stronger breaks, each led by its break."""
        parts = [Tags()]
        for tag in self:
            if tag.kind == "break" and tag.text not in ("and", "or", "(", ")"):
                parts.append(Tags())
            parts[-1].append(tag)
        return parts


def tag_sentence(typed: str, question: Question) -> Tags:
    lexicon = lexicon_of(question)
    tokens: list[Token] = []
    for token in tokenise(typed):
        parts = lexicon.split_negation(token) if isinstance(token, str) else []
        tokens += [*parts[:-1], lexicon.respell(parts[-1])] if parts else [token]
    tokens = _spell_out_ordinals(join_number_words(_join_particles(tokens, lexicon)), question, lexicon)
    roots = stems(tokens)
    tags = Tags()
    position = 0
    while position < len(tokens):
        tag, length = _longest(
            tokens[position : position + _LONGEST], roots[position : position + _LONGEST], lexicon
        )
        tags.append(tag)
        position += length
    return tags


def _join_particles(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """If breakdowns are what is counted, the "down" of "breaks down" is no direction."""
    joined: list[Token] = []
    for token in tokens:
        if token in ("up", "down", "out", "off", "over") and joined:
            noun = f"{str(joined[-1]).removesuffix('s')}{token}"
            if lexicon.spells(noun):
                joined[-1] = noun
                continue
        joined.append(token)
    return joined


def _spell_out_ordinals(tokens: list[Token], question: Question, lexicon: Lexicon) -> list[Token]:
    """If cups are what changes, "the third cup" is the step from 2 to 3."""
    units = {variable.unit for variable in question.movers}
    for position, (lead, word, noun) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if lead in ("the", "your", "their") and word in ORDINALS and _unit_of(noun, lexicon) in units:
            start = ORDINALS.index(word)
            return [
                *tokens[:position],
                "from",
                Number(start, 1),
                "to",
                Number(start + 1, 1),
                *tokens[position + 2 :],
            ]
    return tokens


def _longest(tokens: list[Token], roots: tuple[Token, ...], lexicon: Lexicon) -> tuple[Tag, int]:
    for length in range(len(tokens), 0, -1):
        phrase: tuple[Any, ...] = tuple(tokens[:length])
        if length > 1 and phrase not in PHRASES and phrase not in UNITS and not lexicon.knows(roots[:length]):
            continue
        text = " ".join(token if isinstance(token, str) else f"{token.value:g}" for token in phrase)
        # The label "cement added" does not take the verb of "cement adds".
        is_verb = PHRASES.get(phrase[-1:], ("",))[0] == "verb" and phrase[-1] not in lexicon.spelled
        if not (is_verb and length > 1) and (referent := lexicon.phrases.get(roots[:length])):
            # A label may hold its unit: "visits per year", "hours of sleep".
            counted = phrase[phrase.index("per") - 1] if "per" in phrase else phrase[-1]
            return _mention(
                text, referent, _unit_of(counted, lexicon) or _unit_of(phrase[0], lexicon)
            ), length
        if roots[:length] in lexicon.rates and tokens[length : length + 1] != ["of"]:
            return Tag("filler", text), length
        if length > 1 and phrase in UNITS:
            return Tag("unit", text, unit=UNITS[phrase]), length
        if length > 1 and phrase in PHRASES:
            return Tag(PHRASES[phrase][0], text, PHRASES[phrase][1]), length
    first = tokens[0]
    return (Tag("number", text, first) if isinstance(first, Number) else _tag_word(first, lexicon)), 1


def _tag_word(word: str, lexicon: Lexicon) -> Tag:
    referent, rank = lexicon.lookup(word)
    unit = _unit_of(word, lexicon)
    grammar = PHRASES.get((word,))
    literal = rank >= HEAD and word in lexicon.spelled
    if referent and rank >= HEAD and (referent.level is not None or not grammar):
        literal = lexicon.spells(word)  # "leads" are a level, but "times" are not the variable "time"
    if word in MULTIPLIERS:
        return Tag("multiplier", word, MULTIPLIERS[word])
    if word in ADJECTIVES and not literal:
        return Tag("adjective", word)
    if word == "false" and word in lexicon.spelled:  # as in "false alarms"
        return Tag("word", word)
    if grammar and not literal:
        return Tag(grammar[0], word, grammar[1])
    if word.removesuffix("s") in FRACTIONS and not literal:
        return Tag("fraction", word, FRACTIONS[word.removesuffix("s")])
    if word in GLUE:
        return Tag("glue", word)
    # A student is no amount of study, though the two share a root.
    is_subject = word in SUBJECTS and not literal
    if referent and (literal or (word,) not in UNITS) and not is_subject:
        mention = _mention(word, referent, unit)
        if rank < SYNONYM:
            mention.marks.add("weak")
        return mention
    if unit:
        return Tag("unit", word, unit=unit)
    if word in PERIODS:
        return Tag("period", word, unit=PERIODS[word])
    # Adverbs that could change a claim are in the vocabulary.
    harmless = (
        (word in KNOWN and word not in GIVING_UP) or stem(word) in lexicon.ranks or word.endswith("lly")
    )
    return Tag("word" if harmless else "unknown", word)


def _unit_of(token: Token, lexicon: Lexicon) -> Unit | None:
    return (lexicon.units.get(stem(token)) or UNITS.get((token,))) if isinstance(token, str) else None


def _mention(text: str, referent: Referent, unit: Unit | None) -> Tag:
    if referent.level is None:
        return Tag("variable", text, owner=referent.variable, unit=unit)
    return Tag("level", text, referent.level, referent.variable)
