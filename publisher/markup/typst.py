"""Markdown as Typst markup. Words go in as string literals and signs as code points, so neither can run."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec

from paribus.publisher.markup.formula import (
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
    sides,
    terms,
    width,
)
from paribus.publisher.markup.latex import read_latex
from paribus.publisher.markup.markdown import column_alignments, printable, read_markdown, table_rows
from paribus.publisher.markup.shapes import once_per_shape

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_SPACES = re.compile("[ \\t]+")
_FITS_A_LINE = 34  # characters, even in large print
_MAY_OVERFLOW = 30  # characters; a piece that can't break and is wider than this is measured, and may shrink
_NO_SPACE = "/**/"  # parts two atoms; Typst would print a real space that stood beside a word


def string(text: str) -> str:
    return msgspec.json.encode(printable(text)).decode()


def array(items: Sequence[str]) -> str:
    return f"({','.join(items)},)" if items else "()"


def convert_to_typst(markdown: str) -> str:
    return _markup(read_markdown(markdown))


to_typst = once_per_shape(convert_to_typst)
inline_typst = once_per_shape(lambda markdown: _markup(read_markdown(markdown, inline=True)))


def _inside(node: "SyntaxTreeNode", between: str = "") -> str:
    return between.join(map(_markup, node.children))


def _markup(node: "SyntaxTreeNode") -> str:
    match node.type:
        case "text":
            return f"#{string(_SPACES.sub(' ', node.content))};" if node.content else ""
        case "softbreak":
            return " "
        case "hardbreak":
            return "#linebreak();"
        case "em" | "strong":
            return f"#{'emph' if node.type == 'em' else 'strong'}[{_inside(node)}];"
        case "code_inline":
            return f"#code({string(node.content)});"
        case "fence" | "code_block":
            return printout(node.content)
        case "math_inline":
            return f"${_breakable(read_latex(node.content))}$"
        case "math_inline_double" | "math_block":
            return f"#formula({','.join(map(_side, sides(read_latex(node.content))))});"
        case "heading":
            return f"#heading(level: 3)[{_inside(node)}];"
        case "hr":
            return "#line(length: 100%);"
        case "blockquote":
            return f"#quote(block: true)[{_inside(node, '#parbreak();')}];"
        case "bullet_list" | "ordered_list":
            start = f"enum(start: {node.attrs.get('start', 1)})" if node.type == "ordered_list" else "list()"
            return "#" + start + "".join(f"[{_inside(item, '#parbreak();')}]" for item in node.children) + ";"
        case "table":
            header, *rows = (array([f"[{_inside(cell)}]" for cell in cells]) for cells in table_rows(node))
            return f"#data-table({array(column_alignments(node))}, {header}, {array(rows)});"
        case kind:
            return _inside(node, "#parbreak();" if kind == "root" else "")


def printout(text: str) -> str:
    return f"#printout({string(text.rstrip().replace(chr(13), '').expandtabs())});"


def _side(row: Row) -> str:
    """Typst would break a line after any operator, so what should stay whole is put in a box.

    Only what surely fits a line is boxed. Were a box to wrap, the next one would stand beside its first line.
    """
    if width(row) <= _FITS_A_LINE:
        return f"box({_displayed(row)})"
    pieces = (
        f"#box({_displayed(term)})" if width(term) <= _FITS_A_LINE else _displayed(term)
        for term in terms(row)
    )
    return f"long-side({width(row):.0f})[{' '.join(pieces)}]"


def _displayed(row: Row) -> str:
    return f"$display({_breakable(row)})$"


def _breakable(row: Row) -> str:
    return (
        _NO_SPACE.join(
            f"#fit($display({_node(node)})$);" if width((node,)) > _MAY_OVERFLOW else _node(node)
            for node in row
        )
        or '""'
    )


def _row(row: Row) -> str:
    return _NO_SPACE.join(map(_node, row)) or '""'


def _sign(character: str) -> str:
    return f"\\u{{{ord(character):x}}}" if character else ""


def _node(node: Node) -> str:
    match node:
        case Atom("number", text):
            return text if text.isascii() and "," not in text else string(text)
        case Atom("variable", text):
            return _sign(text)
        case Atom("text", text):
            return f"upright({string(text)})"
        case Atom("function", text):
            return f"op({string(text)})"
        case Atom("binary", "+" | "−" | "±" as sign):  # else it is taken for a sign where it starts a term
            return f'class("binary",{_sign(sign)})'
        case Atom(role, text):
            return f'class("normal",{_sign(text)})' if role == "symbol" else _sign(text)
        case Space(ems):
            return f"#h({ems}em);"
        case Fraction(top, bottom, bar):
            return (
                f"frac({_row(top)},{_row(bottom)})" if bar else f"vec(delim:#none,{_row(top)},{_row(bottom)})"
            )
        case Root(body, index):
            return f"root({_row(index)},{_row(body)})" if index else f"sqrt({_row(body)})"
        case Scripts(base, below, above, stacked):
            scripts = "".join(f",{side}:{_row(row)}" for side, row in (("b", below), ("t", above)) if row)
            return f"attach({f'limits({_row(base)})' if stacked else _row(base)}{scripts})"
        case Accent((Atom("variable"),) as letter, "overline"):
            return f"macron({_row(letter)})"
        case Accent(body, "boxed"):
            return f"#box(stroke: 0.5pt, inset: (x: 0.3em), outset: (y: 0.3em), $display({_row(body)})$);"
        case Accent(body, mark):
            return f"{mark}({_row(body)})"
        case Fenced(opening, body, closing):
            return f"lr({_sign(opening)}{_row(body)}{_NO_SPACE}{_sign(closing)})"
        case Grid(rows, aligned=True):
            lines = " ; ".join(" & ".join(f"display({_row(cell)})" for cell in cells) for cells in rows)
            return f"mat(delim:#none,row-gap:#0.7em,{lines})"
        case Grid(rows):
            lines = " ; ".join(" , ".join(map(_cell, cells, node.sides)) for cells in rows)
            return f"mat(delim:#none,{lines})"


def _cell(row: Row, side: str) -> str:
    """The cells of a column line up at their `&`."""
    return {"left": f"&{_row(row)}", "center": _row(row), "right": f"{_row(row)}&"}[side]
