"""Markdown as WordprocessingML. Looks come from named styles, which an instructor can change in Word."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from html import escape
from itertools import zip_longest
from typing import TYPE_CHECKING

from paribus.publisher.markup.formula import Atom, Row, Scripts
from paribus.publisher.markup.latex import read_latex
from paribus.publisher.markup.markdown import column_alignments, printable, read_markdown, table_rows
from paribus.publisher.markup.omml import lines_of, to_omml
from paribus.publisher.markup.shapes import once_per_shape

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

TAB = "<w:r><w:tab/></w:r>"
TEXT_WIDTH = 9360  # twentieths of a point, on either paper, so that one set of styles serves both
_WORDS = re.compile(':t xml:space="preserve">([^<]*)')
_EQUATION_ROOM = 70  # characters on a line
_INLINE_ROOM = 24  # a longer inline formula is cut into equations, between which the line can break
_LIST_INDENT = 360  # twentieths of a point
_SNUG = '<w:tblW w:w="0" w:type="auto"/>'


def run(text: str, properties: str = "") -> str:
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(printable(text))}</w:t></w:r>'


def paragraph(runs: str, style: str, properties: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>'


def printout(text: str) -> str:
    """One paragraph, which stays whole, in type small enough for its longest line."""
    lines = text.rstrip().expandtabs().splitlines() or [""]
    half_points = max(int(1480 / max(*map(len, lines), 1)), 11)
    size = f'<w:sz w:val="{half_points}"/>' if half_points < 17 else ""
    return paragraph("<w:r><w:br/></w:r>".join(run(line, size) for line in lines), "Printout") + BLOCK_END


def _widths(columns: Iterable[Sequence[str]], by_shape: bool) -> list[int]:
    """Each column first gets room for its longest word. What is left goes to cells that would wrap."""
    least, most = [], []
    for column in columns:
        texts = ["".join(_WORDS.findall(runs)) for runs in column]
        if by_shape:
            texts = [re.sub("[0-9.]+", "0.00000", text) for text in texts]
        least.append(260 + 135 * max(len(word) for text in texts for word in text.split(" ")))
        most.append(max(least[-1], 400 + 125 * min(max(map(len, texts)), 45)))
    spare = min(sum(most), TEXT_WIDTH) - sum(least)
    if spare <= 0:
        return [width * min(sum(least), TEXT_WIDTH) // sum(least) for width in least]
    wanted = sum(most) - sum(least)
    return [low + (high - low) * spare // wanted for low, high in zip(least, most, strict=True)]


def table(
    sides: Sequence[str],
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    rule_before: int = -1,
    *,
    by_shape: bool = False,
) -> str:
    """Cells are runs. Word fits the columns to them; LibreOffice keeps the widths guessed here.

    A table that is written once for its shape must not depend on the lengths of its numbers.
    """

    def row(cells: Sequence[str], style: str, rule: str = "") -> str:
        border = (
            f'<w:tcPr><w:tcBorders><w:{rule} w:val="single" w:sz="4"/></w:tcBorders></w:tcPr>' if rule else ""
        )
        padded = zip([*cells, *[""] * (len(sides) - len(cells))], sides, strict=True)
        texts = (paragraph(cell, style, f'<w:keepNext/><w:jc w:val="{side}"/>') for cell, side in padded)
        flags = "<w:cantSplit/>" + ("<w:tblHeader/>" if style == "TableHead" else "")
        written = "".join(f"<w:tc>{border}{text}</w:tc>" for text in texts)
        return f"<w:tr><w:trPr>{flags}</w:trPr>{written}</w:tr>"

    widths = _widths(zip_longest(header, *rows, fillvalue=""), by_shape)
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="DataTable"/>{_SNUG}<w:jc w:val="center"/>'
        f"</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{row(header, 'TableHead', 'bottom') if header else ''}"
        + "".join(
            row(cells, "TableText", "top" if at == rule_before else "") for at, cells in enumerate(rows)
        )
        + "</w:tbl>"
    )


def with_wide_tables(body: str) -> str:
    """The guessed widths suit 11-point type. In larger type, a minus would part from its number."""
    return body.replace(_SNUG, '<w:tblW w:w="5000" w:type="pct"/>')


# Without a paragraph between them, Word joins two tables, or two boxes.
BLOCK_END = paragraph("", "AfterTable")


def convert_to_word(markdown: str, style: str = "Lead") -> str:
    return "".join(_block(node, style) for node in read_markdown(markdown).children)


@cache
def _converter(style: str) -> Callable[[str], str]:
    return once_per_shape(lambda markdown: convert_to_word(markdown, style))


def to_word(markdown: str, style: str) -> str:
    return _converter(style)(markdown)


inline_word = once_per_shape(lambda markdown: _runs(read_markdown(markdown, inline=True)))


def _block(node: "SyntaxTreeNode", style: str, depth: int = 0, marker: str = "") -> str:
    match node.type:
        case "paragraph":
            hanging = _LIST_INDENT if marker else 0
            indent = f'<w:ind w:left="{(depth + 1) * _LIST_INDENT}" w:hanging="{hanging}"/>' if depth else ""
            return _paragraphs(node.children[0].children, style, indent, run(marker) + TAB if marker else "")
        case "heading":
            return paragraph(_runs(node, bold=True), style)
        case "fence" | "code_block":
            return printout(node.content)
        case "math_block":
            return _display(node.content, style)
        case "table":
            header, *rows = ([_runs(cell) for cell in cells] for cells in table_rows(node))
            return table(column_alignments(node), header, rows, by_shape=True) + BLOCK_END
        case "bullet_list" | "ordered_list":
            return "".join(
                _block(
                    child,
                    style,
                    depth + 1,
                    "" if at else f"{number}." if node.type == "ordered_list" else "•",
                )
                for number, item in enumerate(node.children, int(node.attrs.get("start", 1)))
                for at, child in enumerate(item.children)
            )
        case _:
            return "".join(_block(child, style, depth + 1) for child in node.children)


def _paragraphs(nodes: list["SyntaxTreeNode"], style: str, indent: str, runs: str) -> str:
    """A displayed formula in the middle of a paragraph cuts it in two."""
    written = ""
    for node in nodes:
        if node.type == "math_inline_double":
            written += (paragraph(runs, style, indent) if runs else "") + _display(node.content, style)
            runs = ""
        elif runs or node.type != "softbreak":
            runs += _runs(node)
    return written + (paragraph(runs, style, indent) if runs else "")


def _display(latex: str, style: str) -> str:
    lines = lines_of(read_latex(latex), _EQUATION_ROOM)
    return "".join(paragraph(f"<m:oMathPara>{to_omml(line)}</m:oMathPara>", style) for line in lines)


def _inline_math(row: Row) -> str:
    match row:
        case (Scripts((), (), (Atom(_, power),)),):  # as in age$^2$; an equation would need a base
            return run(power, '<w:vertAlign w:val="superscript"/>')
        case _:
            return run("\u200b").join(map(to_omml, lines_of(row, _INLINE_ROOM)))


def _runs(node: "SyntaxTreeNode", bold: bool = False, italic: bool = False) -> str:
    emphasis = "<w:b/>" * bold + "<w:i/>" * italic
    match node.type:
        case "text":
            return run(node.content, emphasis) if node.content else ""
        case "code_inline":
            return run(node.content, '<w:rStyle w:val="InlineCode"/>' + emphasis)
        case "softbreak":
            return run(" ")
        case "hardbreak":
            return "<w:r><w:br/></w:r>"
        case "math_inline" | "math_inline_double":
            return _inline_math(read_latex(node.content))
        case kind:
            return "".join(
                _runs(child, bold or kind == "strong", italic or kind == "em") for child in node.children
            )
