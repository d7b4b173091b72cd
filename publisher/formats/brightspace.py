"""Brightspace's question CSV: a file for each pool. It has no tolerance, so numbers become choices."""

import csv
import io
from html import escape
from pathlib import Path

from paribus.generator.blocks import Figure
from paribus.generator.variant import Exam, Version
from paribus.grader.keys import ChoiceKey
from paribus.publisher.lms.answers import numeral, option_credit, option_feedback
from paribus.publisher.lms.guide import write_guide
from paribus.publisher.lms.items import Item
from paribus.publisher.lms.page import Page, attachment, option_html, tidy
from paribus.publisher.lms.pools import Entry, Exported, export_version
from paribus.publisher.lms.sheets import Sheets, one_line
from paribus.publisher.lms.targets import BRIGHTSPACE

_STEPS = (
    "If there is an images folder, upload it to the top of Course Admin > Manage Files.",
    "For each pool: Quizzes > Question Library > New > Section, then in it Import > Upload a File.",
    "In a quiz: Create New > Question Pool, one question from each section, and set its points.",
    "Preview a question first: this export has never met a real Brightspace.",
)


def render(exam: Exam, version: Version) -> list[Exported]:
    return export_version(exam, version, BRIGHTSPACE, _question)


def _question(item: Item, _key: str) -> Entry:
    page, (lead, ask) = Page(None, "mathml", downloads=False), next(item.steps())
    key = ask.part.key
    images = dict(attachment(block, png=True) for block in lead if isinstance(block, Figure))
    kind = ("MS" if key.multiple else "MC") if isinstance(key, ChoiceKey) else "WR"
    rows = [
        ["NewQuestion", kind],
        ["Title", f"Variant {item.label}"],
        ["QuestionText", _html(page.question(item)), "HTML"],
        ["Points", numeral(item.points)],
        *(["Image", f"images/{name}"] for name in images),
    ]
    if isinstance(key, ChoiceKey):
        rows += _options(key)
    else:
        rows.append(["AnswerKey", _html(f"<pre>{escape(key.answer)}</pre>"), "HTML"])
    rows += [["Feedback", _html(page.solution(item)), "HTML"], []]
    text = io.StringIO()
    csv.writer(text).writerows(row + [""] * (6 - len(row)) for row in rows)
    lost = any(isinstance(block, Figure) for block in ask.part.solution)
    files = {f"images/{name}": data for name, data in images.items()}
    return Entry(text.getvalue().encode(), files, ("solution shown without its figure",) if lost else ())


def _options(key: ChoiceKey) -> list[list[str]]:
    rows = [["Scoring", "RightMinusWrong"]] if key.multiple else []
    for option in key.options:
        weight = int(option.correct) if key.multiple else 100 * option_credit(key, option)
        message = option_feedback(option)
        feedback = [_html(escape(message)), "HTML"] if message else []
        rows.append(["Option", numeral(weight), _html(option_html(option.text, "mathml")), "HTML", *feedback])
    return rows


def _html(text: str) -> str:
    """Inside a tag, a cell is never a formula to a spreadsheet."""
    return f"<div>{one_line(tidy(text))}</div>"


class BrightspaceWriter(Sheets):
    def __init__(self, exam: Exam, folder: Path) -> None:
        super().__init__(exam, folder, "brightspace")

    def close(self) -> list[str]:
        for path, questions in self.batches(".csv"):
            path.write_bytes(b"".join(["\ufeff".encode(), *questions]))
        return write_guide(self, "brightspace", f"Brightspace: {self.path}", _STEPS)


writer = BrightspaceWriter
