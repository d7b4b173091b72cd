"""An item as HTML: its text with the boxes in place, and its worked solution."""

import hashlib
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape

from paribus.generator import forms
from paribus.generator.blocks import Block, Download, Figure, Printout, Text
from paribus.generator.markdown import code
from paribus.grader.keys import NumberKey
from paribus.publisher.block_html import BlockWriter, Place
from paribus.publisher.figure import figure_png, figure_svg
from paribus.publisher.lms.items import Ask, Item
from paribus.publisher.markup.html import Math, html_converter
from paribus.publisher.markup.markdown import printable
from paribus.publisher.paper import option_letter, part_label

_TYPING = "Type numbers alone, with a decimal point."  # an LMS reads 0,5 as 5, and 5/4 as 5


def tidy(text: str) -> str:
    """Fit for XML. A minus becomes a hyphen: students copy it, and an LMS reads no other."""
    return printable(text).replace("\u2212", "-")


def option_html(markdown: str, math: Math = "tex") -> str:
    return html_converter(math, True)(markdown)


@lru_cache(maxsize=16)  # the items of one variant share their files
def attachment(block: Figure | Download, png: bool = False) -> tuple[str, bytes]:
    """A file's name and contents. The name is plain ASCII, and two files share one only if they are equal."""
    if isinstance(block, Download):
        name, data = re.sub(r"[^A-Za-z0-9._-]+", "_", block.filename), block.text.encode()
    else:
        name, data = ("figure.png", figure_png(block)) if png else ("figure.svg", figure_svg(block).encode())
    return f"{hashlib.sha256(data).hexdigest()[:12]}-{name}", data


class Attachments:
    """The files that a question refers to, by their path in a package."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.files: dict[str, bytes] = {}

    def place(self, block: Figure | Download) -> str:
        name, data = attachment(block)
        self.files[path := f"{self.folder}/{name}"] = data
        return path


class Page(BlockWriter):
    """HTML for one target, in which a data file is printed unless the target takes `downloads`.

    Without a `place` for them, figures are left out.
    """

    def __init__(
        self, place: Place | None, math: Math = "tex", styled: bool = True, downloads: bool = True
    ) -> None:
        super().__init__(math, place, styled)
        self.downloads = downloads

    def question(self, item: Item, embed: Callable[[Ask], Sequence[str]] | None = None) -> str:
        """`embed` gives the markup of a part's boxes. Without it, the LMS adds its one box below."""
        html = []
        for lead, ask in item.steps():
            html += [self.blocks(lead), self._prompt(item, ask)]
            html.append(self._boxes(ask, embed(ask)) if embed and ask.boxes else self._before_box(ask))
        source = f"{escape(item.variant.source)} " if item.variant.source else ""
        return f"{''.join(html)}\n<p><small>{source}Variant {item.label}</small></p>\n"

    def solution(self, item: Item) -> str:
        html = []
        for ask in item.asks:
            html.append(_lettered(item, ask, self.blocks(ask.part.solution)))
            if ask.mark.power:
                html.append(f"<p>This is then multiplied by {10**ask.mark.power:,}.</p>")
        return "".join(html)

    def block(self, block: Block) -> str:
        if isinstance(block, Download) and not self.downloads:
            return self.blocks([Text(f"Save these lines as {code(block.filename)}:"), Printout(block.text)])
        return "" if isinstance(block, Figure) and not self.place else super().block(block)

    def _prompt(self, item: Item, ask: Ask) -> str:
        notes = [ask.part.instruction]
        if ask.mark.power:
            notes.append(f"Then **multiply it by {10**ask.mark.power:,}** and type the result.")
        if any(isinstance(box, NumberKey) for box in ask.boxes):
            notes.append(_TYPING)
        prompt = _lettered(item, ask, self.text(ask.part.prompt))
        return prompt + self.text(" ".join(notes).strip())

    def _boxes(self, ask: Ask, boxes: Sequence[str]) -> str:
        match form := ask.part.form:
            case forms.NumberForm():
                return f"<p>{boxes[0]} {escape(form.unit)}</p>"
            case forms.IntervalForm():
                return f"<p>From {boxes[0]} to {boxes[1]}</p>"
            case forms.TableForm():
                return _fill(self.table(form.table), boxes)
            case forms.BlanksForm():
                return _fill(self.text(form.sentence), boxes)
        return f"<div>{boxes[0]}</div>"

    def _before_box(self, ask: Ask) -> str:
        match form := ask.part.form:
            case forms.NumberForm() if form.unit:
                times = f", times {10**ask.mark.power:,}" if ask.mark.power else ""
                return f"<p>Unit: {escape(form.unit)}{times}</p>"
            case forms.ExpressionForm():
                return self.text(form.label)
            case forms.ChoiceForm() | forms.MultipleForm() if not ask.boxes:  # under a kind's own key
                lettered = (f"({option_letter(place)}) {text}" for place, text in enumerate(form.options))
                return "".join(map(self.text, [*lettered, "Answer by letter."]))
            case forms.TableForm():
                count = sum(
                    cell.count(forms.GAP) for row in (*form.table.rows, *form.table.footer) for cell in row
                )
                return self._listed(ask, [()] * count)
            case forms.BlanksForm():
                return self._listed(ask, form.options)
        return ""

    def _listed(self, ask: Ask, options: Sequence[Sequence[str]]) -> str:
        """A table or sentence whose gaps are answered in one essay box."""
        gaps = [f"[{n}: {escape(' / '.join(words)) or '...'}]" for n, words in enumerate(options, 1)]
        return f"{self._boxes(ask, gaps)}<p>List your answers in order, with a semicolon between them.</p>"


def _lettered(item: Item, ask: Ask, html: str) -> str:
    if len(item.asks) == 1:
        return html
    letter = f"<strong>{part_label(ask.mark.place)}</strong>"
    return f"<p>{letter} {html[3:]}" if html.startswith("<p>") else f"<p>{letter}</p>{html}"


def _fill(html: str, boxes: Sequence[str]) -> str:
    start, *rest = html.split(forms.GAP)
    return start + "".join(box + after for box, after in zip(boxes, rest, strict=True))
