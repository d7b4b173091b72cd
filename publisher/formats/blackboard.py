"""Blackboard's tab-delimited upload: a file for each pool, and a line for each question."""

from pathlib import Path

from paribus.generator.blocks import Figure
from paribus.generator.variant import Exam, Version
from paribus.grader.keys import ChoiceKey, NumberKey
from paribus.publisher.block_html import embedded
from paribus.publisher.lms.answers import numeral, right_bands
from paribus.publisher.lms.guide import write_guide
from paribus.publisher.lms.items import Item
from paribus.publisher.lms.page import Page, option_html, tidy
from paribus.publisher.lms.pools import Entry, Exported, export_version
from paribus.publisher.lms.sheets import Sheets, one_line
from paribus.publisher.lms.targets import BLACKBOARD

_STEPS = (
    "For each pool: Course Tools > Tests, Surveys, and Pools > Pools > Build Pool > Upload Questions.",
    "In a test, add a random block of one question from each pool, and set its points.",
    "Preview a question first: this export has never met a real Blackboard.",
)


def render(exam: Exam, version: Version) -> list[Exported]:
    return export_version(exam, version, BLACKBOARD, _line)


def _line(item: Item, _key: str) -> Entry:
    # Ultra runs no MathJax, and browsers draw MathML by themselves.
    text, ask = Page(embedded, "mathml", downloads=False).question(item), item.asks[0]
    key, changes = ask.part.key, []
    if any(isinstance(block, Figure) for lead, _ in item.steps() for block in lead):
        changes.append("figure written into the question's text; preview it, as a site may strip it")
    if ask.boxes and isinstance(key, NumberKey):
        right, *others = right_bands(key)
        fields = ["NUM", text, numeral(right.centre), numeral(right.margin)]
        if others:
            changes.append("one right number only, so another program's convention is marked wrong")
    elif isinstance(key, ChoiceKey):
        fields = ["MA" if key.multiple else "MC", text]
        for option in key.options:
            fields += [option_html(option.text, "mathml"), "correct" if option.correct else "incorrect"]
    else:
        fields = ["ESS", text]
    line = "\t".join(one_line(tidy(field)) for field in fields) + "\r\n"
    # The file can't declare its encoding, so all but ASCII goes as entities.
    return Entry(line.encode("ascii", "xmlcharrefreplace"), changes=tuple(changes))


class BlackboardWriter(Sheets):
    def __init__(self, exam: Exam, folder: Path) -> None:
        super().__init__(exam, folder, "blackboard")

    def close(self) -> list[str]:
        for path, lines in self.batches(".txt"):
            path.write_bytes(b"".join(lines).removesuffix(b"\r\n"))  # an empty last line is an error
        headline = f"Blackboard: {self.path} (the format holds no feedback, solutions or points)"
        return write_guide(self, "blackboard", headline, _STEPS)


writer = BlackboardWriter
