"""A formula as a small tree, from which MathML, Typst, Word's equations and plain text are all written."""

import re
from collections.abc import Iterator
from itertools import accumulate, cycle
from typing import Literal

from msgspec import Struct

Role = Literal[
    "number", "variable", "text", "function", "symbol",
    "large", "binary", "relation", "open", "close", "comma",
]  # fmt: skip
Mark = Literal[
    "hat", "tilde", "dot", "dot.double", "caron", "arrow",
    "overline", "underline", "overbrace", "underbrace", "boxed",
]  # fmt: skip


class Atom(Struct, frozen=True):
    role: Role  # decides the type style and the space around it, as in TeX
    text: str


class Space(Struct, frozen=True):
    ems: float


class Fraction(Struct, frozen=True):
    top: "Row"
    bottom: "Row"
    bar: bool = True


class Root(Struct, frozen=True):
    body: "Row"
    index: "Row"


class Scripts(Struct, frozen=True):
    base: "Row"
    below: "Row"
    above: "Row"
    stacked: bool = False  # under and over the base, not beside it


class Accent(Struct, frozen=True):
    body: "Row"
    mark: Mark


class Fenced(Struct, frozen=True):
    """Brackets that grow with what they hold. Either may be empty."""

    open: str
    body: "Row"
    close: str


class Grid(Struct, frozen=True):
    rows: tuple[tuple["Row", ...], ...]  # all of one length
    pattern: str = "c"  # l, c or r for each column, repeated as needed
    aligned: bool = False  # lines of equations, with no gap between their columns

    @property
    def sides(self) -> list[str]:
        return [_SIDES[letter] for letter, _ in zip(cycle(self.pattern), self.rows[0])]


Node = Atom | Space | Fraction | Root | Scripts | Accent | Fenced | Grid
Row = tuple[Node, ...]

COMBINING_MARKS = {
    "hat": "\u0302",
    "tilde": "\u0303",
    "dot": "\u0307",
    "dot.double": "\u0308",
    "caron": "\u030c",
    "arrow": "\u20d7",
    "overline": "\u0305",
    "underline": "\u0332",
    "overbrace": "\u23de",
    "underbrace": "\u23df",
}
_SIDES = {"l": "left", "c": "center", "r": "right"}
_DIGITS = re.compile("[0-9]+")
_OPERATORS = ("binary", "relation", "open", "close", "comma")

# In characters, as `width` counts them.
_TOO_SHORT_FOR_A_LINE = 6
_LONG_PRODUCT = 20
_WIDEST_FRACTION = 72


def role_of(node: Node) -> Role | None:
    if isinstance(node, Scripts) and len(node.base) == 1:
        return role_of(node.base[0])
    return node.role if isinstance(node, Atom) else None


def width(row: Row) -> float:
    """Roughly how many characters wide. Every number counts the same, as shapes require."""
    return sum(map(_node_width, row))


def _node_width(node: Node) -> float:
    match node:
        case Atom("number", _):
            return 5
        case Atom(role, text):
            return len(_DIGITS.sub("00", text)) + (1.5 if role in ("binary", "relation") else 0)
        case Space(ems):
            return 2 * ems
        case Fraction(top, bottom):
            return max(width(top), width(bottom))
        case Scripts(base, below, above):
            return width(base) + 0.5 * max(width(below), width(above))
        case Grid(rows):
            return sum(max(map(width, column)) for column in zip(*rows, strict=True))
        case _:
            return width(node.body) + 1


def stands_apart(row: Row, place: int) -> bool:
    """Whether a fraction here can be written with a slash. Beside a 2, say, 1/3 would read as 21/3."""
    neighbours = (*row[max(place - 1, 0) : place], *row[place + 1 : place + 2])
    return all(isinstance(node, Atom) and node.role in _OPERATORS and node.text != "÷" for node in neighbours)


def unstacked(row: Row) -> Row:
    """With each fraction that is wider than a page written as (top)/(bottom), which can wrap."""
    nodes: list[Node] = []
    for place, node in enumerate(row):
        if isinstance(node, Fraction) and node.bar and width((node,)) > _WIDEST_FRACTION:
            slashed = (*_bracketed(node.top), Atom("symbol", "/"), *_bracketed(node.bottom))
            nodes += slashed if stands_apart(row, place) else _bracketed(slashed)
        else:
            nodes.append(node)
    return tuple(nodes)


def _bracketed(row: Row) -> Row:
    return (
        row if len(row) == 1 and isinstance(row[0], Atom) else (Atom("open", "("), *row, Atom("close", ")"))
    )


def _with_depths(row: Row) -> Iterator[tuple[Node, int]]:
    """Each node, with the number of brackets that are open there."""
    steps = ((role_of(node) == "open") - (role_of(node) == "close") for node in row)
    return zip(row, accumulate(steps), strict=True)


def sides(row: Row) -> list[Row]:
    """The best places to break a line: before each relation, unless it is bracketed, as in P(y = 1)."""
    pieces: list[Row] = [()]
    for node, depth in _with_depths(row):
        if role_of(node) == "relation" and depth <= 0 and width(pieces[-1]) > _TOO_SHORT_FOR_A_LINE:
            pieces.append(())
        pieces[-1] += (node,)
    return pieces


def terms(row: Row) -> list[Row]:
    """The next best: before each plus or minus, and inside a long product. A short (1 + x) stays whole."""
    pieces: list[Row] = [()]
    for node, depth in _with_depths(row):
        if isinstance(node, Atom) and node.role == "binary":
            last = pieces[-1]
            just_opened = depth > 0 and any(role_of(near) == "open" for near in last[-2:])
            if (node.text in "+−±" and not just_opened) or width(last) > _LONG_PRODUCT:
                pieces.append(())
        pieces[-1] += (node,)
    return [piece for piece in pieces if piece]
