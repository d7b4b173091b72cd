"""The sheet on which a person settles the answers that the grader would not."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from paribus.course.folder import REVIEW_SHEET
from paribus.course.marking.marks import Mark, Result
from paribus.course.progress import figure
from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.results.shown import load_papers, model_answer
from paribus.course.student import fold
from paribus.generator.spreadsheet import read_table, write_table
from paribus.generator.variant import Part
from paribus.grader.errors import ParibusError
from paribus.grader.keys import EssayKey
from paribus.publisher.markup import to_plain

TO_FILL = ("points", "read as", "comment")
COLUMNS = ("student", "part", "answer", "possible", *TO_FILL, "why", "key", "question", "picture", "entry")


class Entry(NamedTuple):
    """A row on which something has been filled in."""

    place: str
    response: str  # the answer's number in the record
    student: str
    part: str
    points: str
    read_as: str
    comment: str


def read_review_sheet(path: Path) -> list[Entry]:
    sheet = read_table(path, COLUMNS)
    columns = []
    for name in ("entry", "student", "part", *TO_FILL):
        if (column := sheet.only_column(name)) is None:
            raise ParibusError(f"{path} has lost its column `{name}`. Put it back, or delete the sheet.")
        columns.append(column)
    entries = (Entry(sheet.place(row), *(row.cells[column] for column in columns)) for row in sheet.rows)
    return [entry._replace(response=fold(entry.response)) for entry in entries if any(entry[4:])]


def write_review_sheet(record: Record, place: Path, waiting: Sequence[Result]) -> None:
    """One part's answers stand together. What was filled in on the last sheet, but not read back, is kept."""
    path = place / REVIEW_SHEET
    drafts = {entry.response: entry[4:] for entry in read_review_sheet(path)} if path.exists() else {}
    shutil.rmtree(place / "review", ignore_errors=True)
    if not waiting:
        try:
            path.unlink(missing_ok=True)
        except PermissionError:  # on Windows, while a spreadsheet has it open
            raise ParibusError(f"Nothing waits for review, but {path} is open. Close it.") from None
        return
    queue = [
        (paper.result.student.id, mark, part.prompt, _guide(mark, part))
        for paper in load_papers(record, waiting)
        for _, marked in paper.questions()
        for mark, part in marked
    ]
    rows, pictured = [], []
    for student, mark, prompt, guide in sorted(queue, key=lambda waits: waits[1].part):
        picture = _save_picture(record, place, mark) if mark.doubt else ""
        filled = drafts.get(str(mark.response), ("", "", ""))
        about = (mark.verdict.message, guide, to_plain(prompt), picture, mark.response)
        rows.append((student, mark.part, mark.answer, figure(mark.possible), *filled, *about))
        if picture:
            pictured.append((len(rows) + 1, student, mark))
    write_table(path, COLUMNS, rows, bom=True)
    if pictured:
        from paribus.course.pages import render_page

        page = render_page("pictures.html", "Answers to review", pictured=pictured)
        (place / "review" / "index.html").write_text(page, encoding="utf-8")


def _guide(mark: Mark, part: Part) -> str:
    """The model answer, after the rubric if there is one."""
    rubric = part.key.rubric if isinstance(part.key, EssayKey) else ()
    lines = [
        f"({figure(criterion.weight * mark.possible)}) {to_plain(criterion.text)}" for criterion in rubric
    ]
    answer = model_answer(part)
    return "\n".join([*lines, to_plain(answer) if part.kind in ("choice", "multiple") else answer])


def _save_picture(record: Record, place: Path, mark: Mark) -> str:
    table = tables.responses
    picture = record.db.scalar(record.select(table, "picture").where(table.c.id == mark.response))
    if picture is None:
        return ""
    name = f"review/{mark.response}.png"
    (place / "review").mkdir(exist_ok=True)
    (place / name).write_bytes(picture)
    return name
