"""Blocks as HTML, for our own pages and for learning platforms."""

import base64
import re
from collections.abc import Callable, Iterable
from functools import cache
from html import escape

from paribus.generator.blocks import Block, Download, Figure, Printout, Table, Text
from paribus.publisher.figure import figure_png, figure_size, figure_svg
from paribus.publisher.markup.html import Math, html_converter
from paribus.publisher.markup.markdown import printable
from paribus.publisher.markup.plain import to_plain
from paribus.publisher.tables import column_sides

Place = Callable[[Figure | Download], str]

_TABLE_STYLE = 'style="border-collapse:collapse;margin:.8em 0;border-top:2px solid;border-bottom:2px solid"'
_PRE_STYLE = ' style="font-family:monospace;white-space:pre;overflow-x:auto"'
_RULES = {"head": ";border-bottom:1px solid", "body": "", "foot": ";border-top:1px solid"}
_LONE_FORMULA = re.compile(r"<math>(?:(?!<math>).)*</math>")


def embedded(block: Figure | Download) -> str:
    """An address that holds the whole file."""
    if isinstance(block, Download):
        return f"data:text/plain;base64,{base64.b64encode(block.text.encode()).decode()}"
    return f"data:image/png;base64,{base64.b64encode(figure_png(block)).decode()}"


class BlockWriter:
    """`place` stores a figure or a download and gives its address. Without it they go in the page.

    A learning platform drops stylesheets, so with `styled` each element carries its own style.
    """

    def __init__(self, math: Math = "mathml", place: Place | None = None, styled: bool = False) -> None:
        self.text, self.inline = html_converter(math), html_converter(math, True)
        self.place, self.styled = place, styled

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self.block, blocks))

    def block(self, block: Block) -> str:
        if isinstance(block, Text):
            return self.text(block.markdown)
        if isinstance(block, Table):
            return self.table(block)
        if isinstance(block, Printout):
            code = escape(printable(block.text), quote=False)
            return f"<pre{_PRE_STYLE if self.styled else ''}><code>{code}</code></pre>"
        if isinstance(block, Download):
            address, name = escape((self.place or embedded)(block)), escape(block.filename)
            return f'<p><a class="download" href="{address}" download="{name}">{name}</a></p>'
        if not self.place:
            return f"<figure>{figure_svg(block)}</figure>"
        return (
            f'<p><img src="{escape(self.place(block))}" alt="{escape(block.alt)}" '
            f'width="{figure_size(block)[0]}" style="max-width:100%"></p>'
        )

    def table(self, table: Table) -> str:
        sides = column_sides(table)
        head, body, foot = (_cell_looks(sides, section, self.styled) for section in _RULES)
        look = _TABLE_STYLE if self.styled else 'class="data"'
        html = [f'<div class="table"><table {look}>']
        if table.caption:
            html.append(f"<caption>{self.inline(table.caption)}</caption>")
        if any(table.header):
            headings = (
                self._heading(cell, "col", look) for cell, look in zip(table.header, head, strict=False)
            )
            html += ["<thead><tr>", *headings, "</tr></thead>"]
        html += ["<tbody>", *[self._row(cells, body) for cells in table.rows], "</tbody>"]
        if table.footer:
            first, *rest = table.footer
            html += [
                "<tfoot>",
                self._row(first, foot),
                *[self._row(cells, body) for cells in rest],
                "</tfoot>",
            ]
        html.append("</table>")
        if table.note:
            html.append(f'<p class="note"><small>{self.inline(table.note)}</small></p>')
        return "".join(html) + "</div>"

    def _row(self, cells: tuple[str, ...], looks: list[str]) -> str:
        html = "<tr>"
        for column, cell in enumerate(cells):
            if column == 0:
                html += self._heading(cell, "row", looks[0])
            else:  # most cells are bare numbers, in which Markdown has nothing to do
                inside = self.inline(cell) if cell.strip("-.0123456789") else cell
                html += f"<td {looks[column]}>{inside}</td>"
        return html + "</tr>"

    def _heading(self, cell: str, scope: str, look: str) -> str:
        if not cell:  # an empty corner heads nothing
            return f"<td {look}></td>"
        html = self.inline(cell)
        if "<math>" in html and _LONE_FORMULA.fullmatch(html):
            # Not every screen reader can name a row or a column after a formula.
            html = html.replace("<math>", f'<math aria-label="{escape(to_plain(cell))}">')
        return f'<th scope="{scope}" {look}>{html}</th>'


@cache
def _cell_looks(sides: tuple[str, ...], section: str, styled: bool) -> list[str]:
    """Each column's attribute."""
    if not styled:
        return [f'class="{side}"' for side in sides]
    styles = [f"text-align:{side};padding:.2em .7em{_RULES[section]}" for side in sides]
    if section != "head":
        styles[0] += ";font-weight:normal"
    return [f'style="{style}"' for style in styles]
