"""Shows exactly what a student saw, answered and was given, and every change since."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sql
from msgspec.structs import replace

from paribus.course.folder import instructor_folder
from paribus.course.marking.marks import Result, read_marks
from paribus.course.marking.rulings import NEW_KEY
from paribus.course.marking.verdicts import Verdicts
from paribus.course.pages import render_page
from paribus.course.part_names import parts_named
from paribus.course.progress import figure
from paribus.course.record import tables
from paribus.course.record.database import Record, open_record
from paribus.course.record.packing import PartKeys, unpack
from paribus.course.record.papers import find_student
from paribus.course.results.shown import load_papers
from paribus.grader.verdict import Verdict
from paribus.publisher.files import file_stem
from paribus.publisher.html import variant_html

_RULINGS = {
    "key": "The key was corrected to {}",
    "bank-key": "The key was corrected to {}, from the mended bank",
    "no-key": "The key was found wrong, and the answer sent to review",
    "tolerance": "The tolerance was widened to {}",
    "accept": "Answers that show '{}' were accepted",
    "drop": "The part was dropped for everyone",
    "full-marks": "Everyone was given full marks",
    "restore": "Earlier rulings were undone",
}


class Event(NamedTuple):
    change: int
    when: str
    part: str
    what: str
    picture: bytes | None

    @property
    def picture_url(self) -> str:
        return f"data:image/png;base64,{b64encode(self.picture or b'').decode()}"


@dataclass(frozen=True, repr=False)
class Appeal:
    result: Result
    events: list[Event]
    page: Path

    def __repr__(self) -> str:
        result = self.result
        lines = [
            f"{result.student.id} {result.student.name}".strip()
            + f": {figure(result.score)} of {figure(result.possible)}"
        ]
        for mark in result.marks:
            lines.append(f"{mark.part}  {mark.verdict.status}  {figure(mark.points)}/{figure(mark.possible)}")
            lines += [
                f"    {event.when}  {_one_line(event.what)}"
                for event in self.events
                if event.part == mark.part
            ]
        return "\n".join([*lines, f"In full, with the questions as the student saw them: {self.page}"])


def appeal(folder: str | Path, student: str, part: str | None = None) -> Appeal:
    """Write a page on one student's whole exam, or on one part or slot of it."""
    with open_record(Path(folder), write=False) as record:
        (result,) = read_marks(record, [find_student(record, student).id])
        if part is not None:
            chosen = parts_named(part, (mark.part for mark in result.marks))
            result = replace(result, marks=[mark for mark in result.marks if mark.part in chosen])
        events, (paper,) = history(record, result), load_papers(record, [result])
        title = f"Appeal: {record.exam.title}"
    questions = []
    for variant, marked in paper.questions():
        asked = {part.id: part for _, part in marked}
        seen = replace(variant, parts=tuple(asked.get(part.id, part) for part in variant.parts))
        questions.append((variant_html(seen, styled=False), marked))
    page = instructor_folder(Path(folder)) / "appeals" / f"{file_stem(result.student.id)}.html"
    page.parent.mkdir(exist_ok=True)
    page.write_text(
        render_page("appeal.html", title, result=result, questions=questions, events=events), encoding="utf-8"
    )
    return Appeal(result, events, page)


def history(record: Record, result: Result) -> list[Event]:
    """All that bears on a student's marks, oldest first."""
    versions = {mark.part: mark.version for mark in result.marks}

    def entries(table: sql.Table, about: sql.ColumnElement[bool]) -> Iterator[Any]:
        changes = tables.changes
        query = sql.select(table, changes.c.time, changes.c.note).join(
            changes, table.c.change == changes.c.id
        )
        return iter(record.db.execute(query.where(table.c.exam == record.id, about).order_by(table.c.id)))

    def event(row: Any, version: str | None, part: str, what: str, picture: bytes | None = None) -> Event:
        if version not in (None, versions.get(part)):
            what = f"On version {version}, since replaced: {what}"
        return Event(row.change, f"{row.time[:10]} {row.time[11:16]} UTC", part, what, picture)

    def own(table: sql.Table) -> Iterator[Any]:
        return entries(table, table.c.student == result.student.id)

    ruled = tables.rulings.c.version
    events = [
        event(row, row.version, row.part, _ruling(row))
        for row in entries(tables.rulings, ruled.is_(None) | ruled.in_(set(versions.values())))
        if row.version in (None, versions.get(row.part))
    ]
    events += [
        event(row, row.version, row.part, f"Answer ({row.source}): {row.answer or '(blank)'}", row.picture)
        for row in own(tables.responses)
    ]
    events += [
        event(row, version, part, _verdict(verdict))
        for row in own(tables.verdicts)
        for version, given in unpack(row.given, Verdicts).items()
        for part, verdict in given.items()
    ]
    events += [event(row, row.version, row.part, _override(row)) for row in own(tables.overrides)]
    return sorted(events, key=lambda event: event.change)


def _ruling(row: Any) -> str:
    value = msgspec.json.decode(row.value, type=PartKeys).key.answer if row.kind in NEW_KEY else row.value
    return _RULINGS[row.kind].format(value) + (f": {row.note}" if row.note else ".")


def _verdict(verdict: Verdict) -> str:
    named = f" ({verdict.misconception})" if verdict.misconception else ""
    return f"Graded {verdict.status}{named}, {verdict.score:.0%}. {verdict.message}".strip()


def _override(row: Any) -> str:
    if row.score is None:
        return f"Override withdrawn: {row.reason}"
    return f"{'Reviewed' if row.review else 'Overridden'}, {row.score:.0%}: {row.reason}"


def _one_line(text: str) -> str:
    """Students' text must not steer the terminal."""
    line = "".join(letter if letter.isprintable() else " " for letter in text)
    return line if len(line) <= 160 else f"{line[:157]}..."
