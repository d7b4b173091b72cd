"""Makes a student's answers out of scanned pages, of which some may be missing and some may come twice.

A second copy never replaces a different answer: both go to review.
"""

import io
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from PIL import Image

from paribus.course.answers.intake import Answer
from paribus.course.marking.marks import read_marks
from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.scan.reading import Entry, SheetPage
from paribus.publisher.answer_sheet import AnswerSheet

_NOT_FOUND = "a page not found by scan"  # the source of an answer that only holds a place in review
_DIGEST = re.compile(r"\[scan (\w+)\]")
DIFFER = "Copies of this answer differ"


class Copies(NamedTuple):
    """All that is known of one page of a student's sheet."""

    new: list[SheetPage]
    repeated: list[SheetPage]  # the very pictures that were taken in before
    earlier: str  # where an earlier command found the page, if one did
    missing: bool


def answers_from(
    record: Record, student: str, sheet: AnswerSheet, scanned: Sequence[SheetPage]
) -> tuple[list[Answer], list[Copies]]:
    """The answers to store, and the copies of each page of the sheet."""
    history = _history(record, student, scanned[0].version)
    pages = [
        _copies([page for page in scanned if page.number == number], [history[one.part] for one in fields])
        for number, fields in enumerate(sheet.pages, 1)
    ]
    entries: dict[str, list[Entry]] = defaultdict(list)
    sources: dict[str, set[str]] = defaultdict(set)
    for number, (fields, copies) in enumerate(zip(sheet.pages, pages, strict=True), 1):
        for place, field in enumerate(fields):
            entries[field.part].append(_merged([page.entries[place] for page in copies.new], number))
            sources[field.part] |= {f"{page.place} [scan {page.digest}]" for page in copies.new}
    (result,) = read_marks(record, [student])
    waiting = {mark.part for mark in result.marks if mark.verdict.pending}
    answers = []
    for part, own in entries.items():
        new = _joined(student, part, own, "; ".join(sorted(sources[part])) or _NOT_FOUND)
        if answer := _after(history[part], new, part in waiting) if history[part] else new:
            answers.append(answer if answer.doubt else replace(answer, picture=None))
    return answers, pages


def scanned_students(record: Record) -> set[tuple[str, str]]:
    """The student and version of each sheet that has been taken in."""
    table = tables.responses
    query = record.select(table, "student", "version").where(table.c.source.like("%[scan %]")).distinct()
    return {(student, version) for student, version in record.db.execute(query)}


def _history(record: Record, student: str, version: str) -> dict[str, list[Any]]:
    """Each part's responses so far. One that only waits for its page is none."""
    table = tables.responses
    query = record.select(table, "part", "answer", "source", "doubt", "picture").where(
        table.c.student == student, table.c.version == version, table.c.source != _NOT_FOUND
    )
    history = defaultdict(list)
    for row in record.db.execute(query.order_by(table.c.id)):
        history[row.part].append(row)
    return history


def _copies(scanned: list[SheetPage], histories: list[list[Any]]) -> Copies:
    """`histories` are those of the parts on this page. A part may run on to the next."""
    sources = [[row.source for row in rows if _DIGEST.search(row.source)] for rows in histories]
    known = {digest for own in sources for source in own for digest in _DIGEST.findall(source)}
    new: list[SheetPage] = []
    repeated: list[SheetPage] = []
    for page in scanned:
        (repeated if page.digest in known else new).append(page)
        known.add(page.digest)
    earlier = sources[-1][0].partition(" [scan ")[0] if all(sources) else ""
    return Copies(new, repeated, earlier, missing=not scanned and not all(histories))


def _merged(copies: list[Entry], page: int) -> Entry:
    """One field, from all the copies of its page."""
    if not copies:
        return Entry("", f"Page {page} of the answer sheet was not among the scans.", b"")
    if len({(copy.text, bool(copy.doubt)) for copy in copies}) > 1:
        surest = min(copies, key=lambda copy: (not copy.text, bool(copy.doubt)))
        return Entry(surest.text, _difference([copy[:2] for copy in copies]), _stacked(copies))
    return copies[0]._replace(picture=_stacked(copies)) if copies[0].doubt else copies[0]


def _difference(readings: list[tuple[str, str]]) -> str:
    said = (f"'{text}'" if text else "something unclear" if doubt else "blank" for text, doubt in readings)
    return f"{DIFFER}: {', then '.join(said)}."


def _joined(student: str, part: str, entries: list[Entry], source: str) -> Answer:
    """An interval's ends and a table's gaps are listed with `;`, as if typed."""
    text = "; ".join(entry.text for entry in entries) if any(entry.text for entry in entries) else ""
    doubts = sorted(
        dict.fromkeys(entry.doubt for entry in entries if entry.doubt),
        key=lambda doubt: not doubt.startswith(DIFFER),
    )
    return Answer(
        student, part, text, source, doubt=" ".join(doubts), picture=_stacked(entries) or None, erases=True
    )


def _after(history: list[Any], new: Answer, waiting: bool) -> Answer | None:
    """What to store for a part that already has an answer, if anything."""
    last = history[-1]
    scans = [row for row in history if _DIGEST.search(row.source)]
    if new.source == _NOT_FOUND or not (scans or new.text or new.doubt):
        return None  # nothing here, and the answer came by file
    if not (scans or last.answer.strip()):
        return new
    if not new.doubt and not last.doubt and new.text == last.answer:
        return None
    like_before = any(_gist(row.answer, row.doubt) == _gist(new.text, new.doubt) for row in scans)
    if like_before and not (waiting and last.doubt):
        return None  # scanning the stack again must not undo a review or a correction
    if not like_before and not new.doubt.startswith(DIFFER):
        new = replace(new, doubt=_difference([(last.answer, last.doubt), (new.text, new.doubt)]))
    pictures = [Entry("", "", picture) for picture in (last.picture, new.picture) if picture]
    return replace(new, doubt=new.doubt or last.doubt, picture=_stacked(pictures) or None)


def _gist(text: str, doubt: str) -> tuple[str, str | bool]:
    """What two scans of one paper have in common. They may well doubt it for different reasons."""
    return text, doubt if doubt.startswith(DIFFER) else bool(doubt)


def _stacked(entries: Sequence[Entry]) -> bytes:
    """Their pictures, one under another."""
    pictures = [entry.picture for entry in entries if entry.picture]
    if len(pictures) < 2:
        return b"".join(pictures)
    images = [Image.open(io.BytesIO(picture)) for picture in pictures]
    whole = Image.new("L", (max(image.width for image in images), sum(image.height for image in images)), 255)
    top = 0
    for image in images:
        whole.paste(image, (0, top))
        top += image.height
    whole.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
