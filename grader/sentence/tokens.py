"""Typed text as a list of lower-case words, marks and numbers."""

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Number:
    value: float
    place: float  # the size of its last digit, which says how far it may have been rounded
    signed: bool = False


Token = str | Number


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def plural(word: str) -> str:
    return re.sub("(?<![aeiou])y$", "ie", word) + ("es" if word.endswith(("sh", "ch", "ss")) else "s")


def inflected(verbs: str) -> frozenset[str]:
    """The regular forms of each verb."""
    forms = set()
    for verb in verbs.split():
        doubles = re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]|emit|occur|equip|enrol", verb)
        root = verb + verb[-1] if doubles else verb.removesuffix("e")
        forms |= {verb, plural(verb), re.sub("(?<![aeiou])y$", "i", root) + "ed", root + "ing"}
    return frozenset(forms)


_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen".split())}
NUMBER_WORDS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
MULTIPLIERS = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "grand": 1e3, "k": 1e3, "million": 1e6}
MULTIPLIERS |= {"mil": 1e6, "mn": 1e6, "billion": 1e9, "bn": 1e9, "hundreds": 1e2, "thousands": 1e3}
MULTIPLIERS |= {"millions": 1e6, "billions": 1e9}
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10, "hundredth": 100}
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
ORDINALS += ["eleventh", "twelfth", *(f"{word}th" for word in list(NUMBER_WORDS)[13:20]), "twentieth"]

_OPERAND = r"(?:exp|ln|log|e)?[(^]{0,3}-?\d*\.?\d+\){0,3}"
_WORKING = rf"(?:{_OPERAND}(?:(?: ?[-+*/×^] ?| x |(?=\()){_OPERAND}){{1,9}}|(?:exp|e)[(^]+-?\d*\.?\d+\)?)"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"[−–‐‑]", "-"),
        (r"[’`]", "'"),
        (r"\s*\n\s*", " ; "),
        (r"\s+", " "),
        (r"—| -+ (?!\d)", " , "),
        # Working shown beside its result, and remarks on significance, are no part of the claim.
        (rf"(?<![\w.]){_WORKING} ?[=≈] ?", " "),
        (rf"\({_WORKING}(?: ?[=≈] ?-?[\d.]+)?\)", " "),
        (r"\b(?:p|p-value|t|z|se|s\.e\.|n|r2) ?(?:[<=>]|of|is) ?-?\d*\.?\d+", " "),
        (r"\bat (?:the |a )?\d*\.?\d+ ?(?:%|percent)? (?:significance )?level\b", " "),
        (r"\bsignificant at \d*\.?\d+ ?%?", " "),
        (r"\(\d\d% (?:ci|confidence)[^)]*\)", " "),
        (r"\b(do|does|did|is|are|was|were|has|have|would|could|should)n'?t\b", r"\1 not"),
        (r"\b(?:ca|wo)n'?t\b", "not"),
        (r"\bone's\b", "their"),
        (r"'re\b", " are"),
        (r"\b(it|that|there)'s\b", r"\1 is"),
        (r"'(?:s|ll|d|ve|m)?(?!\w)", ""),
        (r"\ba (?:couple|pair)(?: of)?\b", "2"),
        (r"\b(?:i\.e|e\.g)\b\.?", " ie "),
        (r"\bp\.p\b\.?|% ?-?(?:age )?(?:points?|pts?)\b", " pp "),
        (r"\bs\.d\b\.?", " sd "),
        (r"\b(vs|avg|approx|sq|std|dev|ft|lbs?|hrs?|yrs?)\.(?! [A-Z])", r"\1 "),
        (r"\bw/o\b", "without"),
        (r"\bw/", "with "),
        (r"\+/-|±", " up or down "),
        (r"->|=>|→", " means "),
        (r"\b(?:an?|one) ([a-z]+) and a half\b", r"1.5 \1"),
        (r"\bsemi-? ?elasticity\b", "coefficient"),
        (r"\b(\w+)-free\b", r"non \1"),
        (r"\b(?:giving up|opting out of)\b", "forgoing"),
        (r"\b(?:in favou?r of|favou?ring)\b", "better for"),
        (r"\bin half\b", "by half"),
        (r"\bon[ -]time\b", "punctual"),
        (r"\bx(\d+\.\d+)", r"multiplied by \1"),
        (r"\blikelier\b", "more likely"),
        (r"\bmore (?:expensive|costly)\b", "pricier"),
        (r"\bless (?:expensive|costly)\b", "cheaper"),
        (r"\b(log|ln)\(([a-z_ ]+)\)", r"\1 \2"),
        (r"(?<=\d) (more |fewer )?(?:in|out of) (?:every )?100\b", r" pp \1"),
        (r"\bor ?(?:=|of) ?(?=\d)", "odds ratio = "),
        (r"↑", " up "),
        (r"↓", " down "),
        (r"([$€£] ?\d*\.?\d+) ?m\b", r"\1 million"),
        (r"([$€£] ?\d*\.?\d+)b\b", r"\1 billion"),
        (r"(?<![\w.])([-+])([$€£])", r"\2\1"),
        (r"(?<![\d.,])(\d{1,3}) (\d00)\b(?![.,]\d)", r"\1\2"),
        (r"(?<=\d)-(?=\d)", " to "),
        (r"\b(?<!by )one(?= (?:with|without|that|who|which|near|at|on|in a|in the|built|located)\b)", "ones"),
        (r"\b(?!(?:by|to|of|is|up|down|at|point)\b)([a-z]+) one\b(?![ -]?\w)", r"\1 it"),
        (r"(?<=\d) ?/ ?(?=\d)", "⁄"),
        (r"/", " per "),
        (r"_", " "),
    ]
]
_TOKEN = re.compile(
    r"(?P<sign>(?<![\w%)])[-+])?(?P<digits>[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?(?![0-9])"
    r"|[0-9]+(?:[.,][0-9]+)?|(?<![a-z])\.[0-9]+)(?:e(?P<exponent>[-+]?[0-9]{1,2})\b|⁄(?P<over>[1-9][0-9]*))?"
    r"|[^\W\d]+[0-9]*|[$€£¢%.,;:()=?!~≈×°<>]"
)
_ORDINAL = re.compile(r"\b(\d{1,4})(?:st|nd|rd|th)\b")  # the 11th year is the step from 10 to 11
_POWER_OF_E = re.compile(r"\b(?:exp\(|e\^\(?)(-?\d{0,2}\.?\d+)\)?")


def tokenise(text: str) -> list[Token]:
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _ORDINAL.sub(lambda found: f"from {int(found[1]) - 1} to {found[1]}", text)
    text = _POWER_OF_E.sub(lambda found: f"{math.exp(min(float(found[1]), 20)):.4f}", text)
    return [_number(found) if found["digits"] else found[0] for found in _TOKEN.finditer(text)]


def _number(found: re.Match[str]) -> Number:
    digits = found["digits"][:30]
    grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits)
    digits = digits.replace(",", "") if grouped or digits.count(",") > 1 or "." in digits else digits
    whole, _, decimals = digits.replace(",", ".").partition(".")
    # "$0.50" is as round as "$0.5", and "1800" as round as "1.8 thousand".
    decimals = decimals.rstrip("0")
    place = 10.0 ** (-len(decimals) if decimals else len(whole) - len(whole.rstrip("0") or "0"))
    scale = 10.0 ** int(found["exponent"] or 0) / float((found["over"] or "1")[:30])
    value = float(f"0{whole}.{decimals}") * scale
    return Number(-value if found["sign"] == "-" else value, place * scale, bool(found["sign"]))


def join_number_words(tokens: list[Token]) -> list[Token]:
    """Turn "two hundred and fifty", "one point five" and "two and a half" into single numbers."""
    joined: list[Token] = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        position += 1
        if isinstance(token, str) and token in NUMBER_WORDS:
            value, position = _spelled(tokens, position - 1)
            token = Number(value, 10 if value % 10 == 0 else 1 if value % 1 == 0 else 0.1)
        if isinstance(token, Number) and tokens[position : position + 3] == ["and", "a", "half"]:
            token, position = Number(token.value + 0.5, 0.1), position + 3
        if isinstance(token, Number) and joined[-1:] in (["minus"], ["negative"], ["plus"]):
            token = Number(token.value if joined.pop() == "plus" else -token.value, token.place, True)
        joined.append(token)
    return joined


def _spelled(tokens: list[Token], position: int) -> tuple[float, int]:
    spelled = [token if isinstance(token, str) else "" for token in tokens[position : position + 12]]
    spelled += [""] * 4
    total, value, room, used = 0.0, 0.0, 100, 0
    while True:
        word = spelled[used]
        if NUMBER_WORDS.get(word, room) < room:
            value += NUMBER_WORDS[word]
            room = 10 if NUMBER_WORDS[word] >= 20 else 0
        elif word == "hundred":
            value, room = value * 100, 100
        elif word == "thousand" and spelled[used + 1 + (spelled[used + 1] == "and")] in NUMBER_WORDS:
            total, value, room = total + value * 1000, 0, 100
        elif not (word == "and" and room == 100 and spelled[used + 1] in NUMBER_WORDS):
            break
        used += 1
    if spelled[used] == "point" and spelled[used + 1] in NUMBER_WORDS:
        decimals = ""
        while spelled[(used := used + 1)] in NUMBER_WORDS:
            decimals += str(NUMBER_WORDS[spelled[used]])
        value += float(f".{decimals}")
    return total + value, position + used


_ENDINGS = ["ational", "ation", "ance", "ence", "ment", "ship", "ness", "ing", "ern", "ion", "ity", "age"]
_ENDINGS += ["ate", "ant", "ent", "ial", "ed", "er", "ee", "al", "ly", "at", "e", "y", "i"]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """A rough root, so that "smokers", "smoking" and "smoke" meet. It need not be a word."""
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    for _ in range(2):
        for ending in _ENDINGS:
            shortest = 3 if ending in ("e", "ed", "er", "ing", "y", "i") else 4
            if word.endswith(ending) and len(word) - len(ending) >= shortest:
                word = word.removesuffix(ending)
                break
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    return word.replace("z", "s").replace("our", "or") if len(word) > 5 else word
