"""Splits plain, Unicode or LaTeX algebra into tokens.

Names may run together (`2b2exper`), so the split needs to know which names there are.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from paribus.grader.typography import plain
from paribus.grader.verdict import Unreadable


class Vocabulary(Struct, frozen=True):
    """The names that an expression may use."""

    variables: tuple[tuple[str, str], ...] = ()  # each spelling, with the name that it stands for
    size: int = 0  # the coefficients are b0 to b(size - 1)
    pi: bool = True


class Token(NamedTuple):
    kind: Literal["number", "coefficient", "variable", "constant", "function", "mark", "end"]
    text: str
    spaced: bool = False  # whether white space comes before it


OPEN_SIGN = "This leaves a sign open. Choose + or -."
COEFFICIENT = re.compile(
    r"(?:beta|[bβß])(?:_?hat)?(?:_ ?\{ ?(\d+) ?\}|_\((\d+)\)|[_ ]?(\d+))(?:_?hat)?", re.IGNORECASE
)
_NUMBER = re.compile(r"(?:\d+(?:[.,]\d+|\.)?|\.\d+)(?:[eE][+-]?\d+)?")
_MARK = re.compile(r"\*\*|[-+*/^()\[\]{}|]|\\frac")
_FUNCTION = re.compile(
    r"(?P<log10>log(?:_\{10\}|_10|10(?= ?\()))|(?P<log2>log(?:_\{2\}|_2|2(?= ?\()))"
    r"|(?P<plogis>plogis|logistic|expit|invlogit|(?-i:Λ|Lambda))|(?P<log>log(?:_\{e\}|_e)?|ln)"
    r"|(?P<exp>exp)|(?P<sqrt>sqrt|√)|(?P<abs>abs)|(?P<pnorm>pnorm|(?-i:Φ|Phi))|(?P<dnorm>dnorm|(?-i:φ|phi))",
    re.IGNORECASE,
)
# A bare e stands apart from other letters, so that a misspelt name is not taken for a product.
_CONSTANT = re.compile(r"(?P<e>e(?= ?(?:\^|\*\*))|(?<![a-z])e(?![a-z\d]))|(?P<pi>pi|π)", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[\d)]) ?x ?(?=\.?\d)")
_LONE_X = re.compile(r"(?<=[\w)]) x (?=[\w(])")

_LATEX = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])|\\[()\[\]!]|[$`]", ""),
        (r"\\(?:[,;: ]|q?quad)|~", " "),
        (r"\\(?:cdot|times|ast)", "*"),
        (r"\\div", "/"),
        (r"\\approx", "="),
        (r"\\[lr]?vert", "|"),
        (r"\\([{}_%])", r"\1"),
        (r"\{,\}", ","),
        (r"\\(?:hat|widehat|text\w{0,2}|math\w{2,3}|operatorname|boldsymbol) ?\{([^{}]*)\}", r"\1"),
        (r"\\(?:hat|widehat) ?", ""),
        (r"\{([^{}]*)\\over\b([^{}]*)\}", r"\\frac{\1}{\2}"),
        (r"\\[dtc]frac", r"\\frac"),
        (r"\\frac ?(\d) ?(\d)", r"\\frac{\1}{\2}"),
        (r"\\(?=[Bb]eta|ln|log|exp|sqrt|[Pp]hi|pi|Lambda)", ""),
    ]
]


def tidy(typed: str) -> str:
    """`typed` on one line, with Unicode and LaTeX spellings made plain."""
    # Subscripts and ½ carry their own brackets: β₂2X is not β22X, and ½X is not ambiguous as 1/2X is.
    text = re.sub("[₀-₉]+", r"_{\g<0>}", re.sub("(?<![0-9])[¼-¾⅐-⅞]", r"(\g<0>)", typed))
    text = re.sub(r"(?<=[\w)}])\s*\n\s*(?=[\w(\\])", "; ", plain(text).strip())
    for pattern, replacement in _LATEX:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def own_names(formula: str) -> list[str]:
    """The variables of a key: its words that are no function, constant or product such as `b2X`."""
    names = re.findall(r"(?<![\w\\])[^\W\d][\w.]*+(?! ?\()", tidy(formula))
    taken = (COEFFICIENT.match, _FUNCTION.fullmatch, _CONSTANT.fullmatch, re.compile("[XZYD]+").fullmatch)
    return [name for name in names if not any(is_taken(name) for is_taken in taken)]


def tokenize(text: str, vocabulary: Vocabulary) -> list[Token]:
    text = _settle_x(_TIMES.sub("*", text), vocabulary)
    tokens: list[Token] = []
    place = 0
    while place < len(text):
        spaced = text[place] == " "
        place += spaced
        # The longest name wins: `exper` over `exp`, and `exp` over `e`.
        end, token = max(_candidates(text, place, vocabulary), key=lambda found: found[0], default=(0, None))
        if token is None or (token.kind == "variable" and re.match(r"\d|_", text[end : end + 1])):
            raise Unreadable(_unknown(text, place, vocabulary))
        tokens.append(token._replace(spaced=spaced))
        place = end
    return [*tokens, Token("end", "")]


def _settle_x(text: str, vocabulary: Vocabulary) -> str:
    """Where x is only another name for `length`, the x of `10.1 x length` is a times sign."""
    name = dict(vocabulary.variables).get("x", "x")
    if name == "x" or not _LONE_X.search(text):
        return text
    if any(own == name and spelling != "x" and spelling in text for spelling, own in vocabulary.variables):
        return _LONE_X.sub("*", text)
    raise Unreadable(f"The x could be a times sign or stand for {name}. Write * between the factors.")


def _candidates(text: str, place: int, vocabulary: Vocabulary) -> Iterator[tuple[int, Token]]:
    """Each token that could start here, with where it ends. Among equals the first wins."""
    if found := _MARK.match(text, place):
        yield found.end(), Token("mark", found[0].replace("**", "^"))
        return
    if found := _NUMBER.match(text, place):
        if len(found[0].lower().partition("e")[2]) > 4:
            raise Unreadable("This power of ten is too large to be an answer.")
        yield found.end(), Token("number", str(Decimal(found[0].replace(",", "."))))
        return
    function = _FUNCTION.match(text, place)
    if function and text.startswith("(", function.end()):  # `exp` may also be a variable
        yield function.end(), Token("function", str(function.lastgroup))
    for pattern, name in _spellings(vocabulary):
        if found := pattern.match(text, place):
            yield found.end(), Token("variable", name)
    if function:
        yield function.end(), Token("function", str(function.lastgroup))
    if (found := COEFFICIENT.match(text, place)) and (
        index := int(found[found.lastindex or 0])
    ) < vocabulary.size:
        yield found.end(), Token("coefficient", f"b{index}")
    if (found := _CONSTANT.match(text, place)) and (vocabulary.pi or found.lastgroup == "e"):
        yield found.end(), Token("constant", str(found.lastgroup))
    if re.match(r"[xX][ (\d]", text[place : place + 2]) and re.match(r"[ )\d]", text[place - 1 : place]):
        yield place + 1, Token("mark", "*")  # only when no variable is called x


@lru_cache(maxsize=512)
def _spellings(vocabulary: Vocabulary) -> list[tuple[re.Pattern[str], str]]:
    """Exact spellings first, in case two names differ only in case. Then any case, and `x_1` for `x1`."""
    spellings = [(tidy(spelling), name) for spelling, name in vocabulary.variables if spelling.strip()]
    patterns = [(re.compile(re.escape(spelling)), name) for spelling, name in spellings]
    for spelling, name in spellings:
        loose = re.sub(r"_?(\d+)$", r"(?:_?\1|_\\{\1\\})", re.escape(spelling))
        patterns.append((re.compile(rf"{loose}(?:_i\b|_\{{i\}})?", re.IGNORECASE), name))
    return patterns


def _unknown(text: str, place: int, vocabulary: Vocabulary) -> str:
    rest = text[place:]
    if re.match(r"[±∓]|\\(?:pm|mp)", rest):
        return OPEN_SIGN
    if re.match(r"[,;]|(?:or|and)\b", rest):
        return "This holds more than one answer. Give only your final one."
    if not re.match(r"\\?\w", rest):
        return f"'{rest[0]}' has no meaning here."
    word = re.findall(r"[^\W\d]*$", text[:place])[0] + re.findall(r"^\\?\w+(?:\{\d+\})?", rest)[0]
    names = list(dict.fromkeys(name for _, name in vocabulary.variables))
    if vocabulary.size:
        names.insert(0, f"b0 to b{vocabulary.size - 1}")
    return f"'{word[:30]}' is not known here. Write only {', '.join(['numbers', *names])} and operators."
