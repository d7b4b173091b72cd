"""The words by which a student may name one question's variables, levels and units."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from paribus.grader.sentence.everyday import EVERYDAY, SUBJECTS
from paribus.grader.sentence.question import Question, Variable
from paribus.grader.sentence.thesaurus import ADJECTIVES, SYNONYMS
from paribus.grader.sentence.tokens import (
    FRACTIONS,
    MULTIPLIERS,
    NUMBER_WORDS,
    Token,
    join_number_words,
    stem,
    tokenise,
    words,
)
from paribus.grader.sentence.units import PERIODS, UNITS, Unit
from paribus.grader.sentence.vocabulary import GIVING_UP, GLUE, PHRASES

# How surely a word names its variable: "price" in "price of coffee" is its head, "coffee" a modifier.
NAME, HEAD, SYNONYM, MODIFIER, REMOTE = 5, 4, 3, 2, 1

_NEGATORS = words("non no not without never")
_FUNCTION_WORDS = GLUE | words("a an and or per each ( ) , whether as if when than about")
KNOWN = frozenset(word for phrase in (*PHRASES, *UNITS) for word in phrase).union(
    GLUE, GIVING_UP, SUBJECTS, EVERYDAY, ADJECTIVES, NUMBER_WORDS, MULTIPLIERS, FRACTIONS, PERIODS
) | words("minus plus expensive costly failing dying late halves thirds fourths quarters fifths tenths")
# What a typo may be mended to. Short everyday words and qualifiers lie too near other real words.
_SPELLINGS = sorted(
    word
    for word in KNOWN
    if PHRASES.get((word,)) != ("qualifier", None) and (word not in EVERYDAY or len(word) > 7)
)


@dataclass(frozen=True)
class Referent:
    variable: str
    level: int | None = None


@dataclass
class Lexicon:
    phrases: dict[tuple[Token, ...], Referent] = field(default_factory=dict)  # by stems
    ranks: dict[str, dict[Referent, int]] = field(default_factory=dict)  # by stem
    units: dict[str, Unit] = field(default_factory=dict)  # those that only this question has, by stem
    rates: set[tuple[Token, ...]] = field(default_factory=set)  # "per 1000 births", which is part of a unit
    spelled: set[str] = field(default_factory=set)
    forms: set[tuple[str, Referent]] = field(default_factory=set)  # tells "employee" from "self-employed"

    def lookup(self, word: str) -> tuple[Referent | None, int]:
        """What a word names, and how surely. A word that fits two variables equally names neither."""
        root = stem(word)
        candidates = self.ranks.get(root)
        if not candidates and word not in KNOWN:
            # Names are often clipped, as `fert` for fertilizer, and students clip labels in turn.
            clipped = [
                own
                for own in map(stem, sorted(self.spelled))
                if own in self.ranks
                and min(len(own), len(root)) >= 4
                and (root.startswith(own) or own.startswith(root))
            ]
            candidates = self.ranks[clipped[0]] if clipped else None
        if not candidates:
            return None, 0
        best = max(candidates.values())
        winners = [referent for referent, rank in candidates.items() if rank == best]
        if len(winners) > 1:
            winners = [referent for referent in winners if (word.removesuffix("s"), referent) in self.forms]
        return (winners[0], best) if len(winners) == 1 else (None, 0)

    def spells(self, word: str) -> bool:
        """Whether the question itself uses the word, in the singular or the plural."""
        return not self.spelled.isdisjoint((word, word.removesuffix("s"), f"{word}s"))

    def knows(self, roots: tuple[Token, ...]) -> bool:
        return roots in self.phrases or roots in self.rates

    def respell(self, word: str) -> str:
        """Mend a typo, if just one known word is nearest and it starts with the same letter."""
        if len(word) < 4 or word in KNOWN or stem(word) in self.ranks or stem(word) in SYNONYMS:
            return word
        for choices in (sorted(self.spelled), _SPELLINGS):
            near = process.extract(word, choices, scorer=OSA.distance, score_cutoff=1 + (len(word) > 8))
            near = [match for match in near if _could_be_typo(word, match[0])]
            nearest = [match[0] for match in near if match[1] == near[0][1]]
            if len({PHRASES.get((choice,), stem(choice)) for choice in nearest}) == 1:
                return nearest[0]
        return word

    def split_negation(self, word: str) -> list[str]:
        """ "nonsmokers", "untrained" and "childless" are two words each, if the rest names something here."""
        for rest in (word.removeprefix("non"), word.removeprefix("un"), word.removesuffix("less")):
            if rest != word and len(rest) > 3 and stem(word) not in self.ranks:
                rest = self.respell(rest)
                if self.lookup(rest)[0]:
                    return ["non", rest]
        return [word]

    def add(self, names: Iterable[str], referent: Referent, rank: int) -> None:
        for word in names:
            self.spelled.add(word)
            self.forms.add((word.removesuffix("s"), referent))
            related = dict.fromkeys(SYNONYMS.get(stem(word), ()), SYNONYM if rank >= HEAD else REMOTE)
            for root, sureness in (related | {stem(word): rank}).items():
                ranks = self.ranks.setdefault(root, {})
                ranks[referent] = max(sureness, ranks.get(referent, 0))

    def add_phrase(self, tokens: list[Token], referent: Referent) -> None:
        if len(tokens) > 1 and tuple(tokens) not in UNITS:
            self.phrases[stems(tokens)] = referent


def _could_be_typo(word: str, known: str) -> bool:
    """One letter for another often makes a real word: "repealing" is no slip for "revealing"."""
    substitutes = len(known) == len(word) and sorted(known) != sorted(word)
    return known[0] == word[0] and not (substitutes and (len(word) <= 5 or known in EVERYDAY))


def stems(tokens: Iterable[Token]) -> tuple[Token, ...]:
    return tuple(stem(token) if isinstance(token, str) else token for token in tokens)


@lru_cache(maxsize=256)
def lexicon_of(question: Question) -> Lexicon:
    lexicon = Lexicon()
    for variable in question.variables.values():
        if variable.levels:
            _add_levels(lexicon, variable)
        else:
            _add_quantity(lexicon, variable)
    return lexicon


def _tokens(text: str) -> list[Token]:
    return join_number_words(tokenise(text))


def _content(tokens: Iterable[Token]) -> list[str]:
    return [t for t in tokens if isinstance(t, str) and t.isalnum() and t not in _FUNCTION_WORDS]


def _kind(word: str) -> str:
    return PHRASES.get((word,), ("",))[0]


def _add_quantity(lexicon: Lexicon, variable: Variable) -> None:
    referent = Referent(variable.name)
    for text in (variable.name, variable.label, *variable.aliases, variable.unit_name):
        tokens = _tokens(text)
        if "per" in tokens:
            if text is not variable.unit_name:
                lexicon.add_phrase(tokens, referent)
            tokens, rate = tokens[: tokens.index("per")], tokens[tokens.index("per") :]
            if not variable.period or len(rate) > 2:
                lexicon.rates.update(stems(rate[:length]) for length in range(2, len(rate) + 1))
                below = UNITS.get(tuple(map(str, rate[1:])))  # "mg/L" for milligrams per litre
                lexicon.rates.update(
                    stems(("per", *spelling)) for spelling in UNITS if UNITS[spelling] == below
                )
        if text is variable.unit_name:
            break
        content = [word for word in _content(tokens) if word not in PERIODS and (word,) not in UNITS]
        content = [word for word in content if _kind(word) != "scale"]
        content = [word for word in content if _kind(word) != "everyone"] or content  # as in "population"
        nouns = [word for word in content if word not in SUBJECTS] or content[-1:]
        lexicon.add(nouns, referent, MODIFIER)
        # The head of "age of the house" comes before the preposition; that of "house price" comes last.
        cut = next((n for n, t in enumerate(tokens) if t in ("of", "in", "with", "to", "from", "on")), None)
        head = [word for word in nouns if word in tokens[:cut]] or nouns
        lexicon.add(head[-1:], referent, NAME if len(tokens) == 1 else HEAD)
        if content:
            lexicon.add_phrase(tokens[tokens[0] in PERIODS :], referent)
            lexicon.add_phrase(tokens[tokens[0] in PERIODS : cut], referent)
    lookalike = UNITS.get((variable.name.casefold(),))
    if lookalike and lookalike.dimension != variable.unit.dimension and len(variable.name) == 2:
        lexicon.add([variable.name.casefold()], referent, NAME)  # `bp` is no basis point
    counted = variable.unit.dimension
    if all(counted != unit.dimension for unit in UNITS.values()):
        singular = [stem(word) for word in _content(tokenise(variable.one.partition(" per ")[0]))[-1:]]
        for root in (*singular, *SYNONYMS.get(counted, ())):
            lexicon.units.setdefault(root, Unit(counted))
        lexicon.units[counted] = Unit(counted)
        spellings = _content(tokenise(variable.unit_name))
        lexicon.spelled.update(spellings, (word.removesuffix("s") for word in spellings))


def _add_levels(lexicon: Lexicon, variable: Variable) -> None:
    levels = [_tokens(level) for level in variable.levels]
    everywhere = {root for level in levels for root in stems(level)}
    levels = [[part for token in level for part in _unprefixed(token, everywhere)] for level in levels]
    negative = [n for n, level in enumerate(levels) if _NEGATORS & set(level)]
    named = _content(tokenise(variable.name))
    described = [word for text in (variable.label, *variable.aliases) for word in _content(tokenise(text))]
    described = [word for word in described if word not in SUBJECTS]
    shared = set.intersection(*(set(level) for level in levels))
    for position, level in enumerate(levels):
        own = [word for word in _content(level) if word not in shared and word != "yes"]
        own = [word for word in own if word not in SUBJECTS] or own
        if len(levels) == 2 and negative == [position]:
            # "houses without a pool" is the other level, denied. The reader of the sentence flips it back.
            start = next(n for n, token in enumerate(level) if token in _NEGATORS)
            denied = _content(level[start + 1 :])
            denied = [word for word in denied if word not in SUBJECTS] or denied  # as in "non-residents"
            other = Referent(variable.name, 1 - position)
            lexicon.add(denied[:1] if level[start] == "non" else denied, other, HEAD)
            lexicon.add([word for word in described if word not in shared], other, MODIFIER)
            if "married" in denied:
                lexicon.phrases[stems(["single"])] = Referent(variable.name, position)
            continue
        referent = Referent(variable.name, position)
        own = [word for word in own if word not in _NEGATORS and len(word) > 1]
        if len(own) > 1 and own[-1].endswith("s"):
            lexicon.add([own.pop()], referent, MODIFIER)  # hybrids are cars as much as "petrol cars" are
        lexicon.add(own, referent, HEAD)
        lexicon.add_phrase(level, referent)
        lexicon.add_phrase(_tokens(variable.levels[position]), referent)
        if len(level) == 1 and len(str(level[0])) == 1:
            for noun in (*named, *described, "group", "type"):
                lexicon.add_phrase([noun, *level], referent)
            if level != ["a"]:
                lexicon.phrases[stems(level)] = referent
    # A dummy is usually named for the level that it marks, like `female`, unless it is named for both.
    marks = len(levels) == 2 and not set(named) & words("sex gender type status group sector location")
    denies = any(len(_unprefixed(word, everywhere)) > 1 for word in named)  # `nonwhite` reads as "non white"
    if marks and not denies and (negative or named != described):
        lexicon.add(named, Referent(variable.name, 0 if negative == [1] else 1), SYNONYM)
    if variable.levels[-1].casefold() == "yes":
        lexicon.add_phrase(_tokens(variable.label), Referent(variable.name, 1))
    if not negative:
        lexicon.add([*named, *described], Referent(variable.name), MODIFIER)


def _unprefixed(token: Token, roots: set[Token]) -> list[Token]:
    for prefix in ("non", "un"):
        if isinstance(token, str) and token.startswith(prefix) and stem(token[len(prefix) :]) in roots:
            return ["non", token[len(prefix) :]]
    return [token]
