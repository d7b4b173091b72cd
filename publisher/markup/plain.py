"""Markdown as plain text, with its math in Unicode: for terminals, and for platforms' plain-text fields."""

import re
import textwrap
import unicodedata
from typing import TYPE_CHECKING

from paribus.publisher.markup.formula import (
    COMBINING_MARKS,
    Accent,
    Atom,
    Fenced,
    Fraction,
    Grid,
    Node,
    Root,
    Row,
    Scripts,
    Space,
    role_of,
    stands_apart,
)
from paribus.publisher.markup.latex import read_latex
from paribus.publisher.markup.markdown import read_markdown, table_rows
from paribus.publisher.markup.shapes import once_per_shape

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_ONE_THING = re.compile(r"[∂Δ] ?\S+|[^\W\d]+\([^()]*\)")
_SMALL = {
    "_": dict(zip("0123456789+−ijkt", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₜ", strict=True)),
    "^": dict(zip("0123456789+−′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻′*", strict=True)),
}


def convert_to_plain(markdown: str) -> str:
    return _text(read_markdown(markdown)).strip("\n")


to_plain = once_per_shape(convert_to_plain)


def _text(node: "SyntaxTreeNode") -> str:
    match node.type:
        case "text" | "code_inline":
            return node.content
        case "fence" | "code_block":
            return node.content.rstrip("\n")
        case "math_inline" | "math_inline_double" | "math_block":
            return _row(read_latex(node.content))
        case "softbreak":
            return " "
        case "hardbreak":
            return "\n"
        case "table":
            return "\n".join(" | ".join(map(_text, cells)) for cells in table_rows(node))
        case "bullet_list" | "ordered_list":
            items = enumerate(node.children, int(node.attrs.get("start", 1)))
            return "\n".join(
                (f"{number}. " if node.type == "ordered_list" else "- ")
                + textwrap.indent(_text(item), "  ")[2:]
                for number, item in items
            )
        case kind:
            return ("\n\n" if kind in ("root", "blockquote", "list_item") else "").join(
                map(_text, node.children)
            )


def _row(row: Row) -> str:
    text = ""
    for place, node in enumerate(row):
        piece = _node(node)
        if isinstance(node, Fraction) and not stands_apart(row, place):
            piece = f"({piece})"
        elif place and role_of(row[place - 1]) == "function" and not piece.startswith(("(", "[")):
            piece = " " + piece
        elif (
            isinstance(node, Scripts) and re.search(r"[_^][^)]*$", piece) and not stands_apart(row[place:], 0)
        ):
            piece += " "  # or x_a and b would read as x_ab
        text += piece
    return re.sub(" +", " ", text).strip()


def _grouped(row: Row) -> str:
    """In brackets, unless it reads as one thing: a single node, a call such as SE(b), or a differential."""
    text = _row(row)
    single = len(row) <= 1 and not any(isinstance(node, Fraction) for node in row)
    return text if single or _ONE_THING.fullmatch(text) else f"({text})"


def _script(sign: str, row: Row) -> str:
    text = _row(row)
    if all(character in _SMALL[sign] for character in text.replace(" ", "")):
        return "".join(_SMALL[sign].get(character, "") for character in text)
    return sign + (text if len(row) == 1 and isinstance(row[0], Atom) else f"({text})")


def _node(node: Node) -> str:
    match node:
        case Atom("binary", "⋅"):
            return "·"
        case Atom("binary" | "relation", text):
            return f" {text} "
        case Atom(role, text):
            return text + " " if role == "comma" else unicodedata.normalize("NFKC", text)
        case Space(ems):
            return " " if ems else ""
        case Fraction(top, bottom, bar):
            return f"{_grouped(top)}{'/' if bar else ' choose '}{_grouped(bottom)}"
        case Root(body, index):
            return f"{_script('^', index)}√({_row(body)})"
        case Scripts(base, below, above):
            return _grouped(base) + _script("_", below) + _script("^", above)
        case Accent(body, mark):
            text = _row(body)
            if mark in ("overbrace", "underbrace", "boxed"):
                return f"({text})"
            on_a_letter = text[:1].isalpha() and (len(text) == 1 or isinstance(body[0], Scripts))
            return text[0] + COMBINING_MARKS[mark] + text[1:] if on_a_letter else f"{mark}({text})"
        case Fenced(opening, body, closing):
            return opening + _row(body) + closing
        case Grid(rows):
            between = " " if node.aligned else ", "
            return "; ".join(between.join(_row(cell) for cell in cells if cell) for cells in rows)
