"""Accounts for every page that was scanned, and for every sheet that was not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from paribus.course.answers.intake import Answer
from paribus.course.marking.marks import read_marks
from paribus.course.progress import count, some
from paribus.course.record.database import Record
from paribus.course.record.papers import hands_of, list_students
from paribus.course.scan.answers import DIFFER, answers_from, scanned_students
from paribus.course.scan.reading import OtherPage, SheetPage, sheet_of
from paribus.generator.spreadsheet import write_table

MOST_COPIES = 4  # of one page: more are photocopies for several students, and can't be one student's

_PASSED_OVER = {"question": "question page", "blank": "blank page", "repeat": "identical repeat"}
_LISTED = {
    "foreign": "From another exam, and left out",
    "unreadable": "Unreadable, and left out",
    "unplaced": "Not one student's, and left out",
    "duplicate": "Duplicates",
    "empty": "Sheets with no answer on them",
    "missing": "Missing",
}


class Line(NamedTuple):
    status: str
    scan: str = ""
    student: str = ""
    page: int | None = None
    note: str = ""

    def __str__(self) -> str:
        who = f"{self.student} page {self.page}" if self.page else self.student
        return ": ".join(filter(None, (who or self.scan, self.note)))


class Account:
    def __init__(self, unopened: Iterable[tuple[str, str]]) -> None:
        self.sheets: dict[str, list[SheetPage]] = defaultdict(list)  # by version
        self._lines = [Line("unreadable", file, note=why) for file, why in unopened]
        self._numbered = False

    def enter(self, pages: Iterable[SheetPage | OtherPage]) -> None:
        for page in pages:
            if isinstance(page, SheetPage):
                self.sheets[page.version].append(page)
            else:
                self._lines.append(Line(page.kind, page.place, note=page.why))

    def answers(self, record: Record) -> Iterator[Answer]:
        anonymous = {student.id for student in list_students(record) if student.anonymous}
        holders = _holders(record)
        for version, pages in self.sheets.items():
            students = sorted(holders[version] - anonymous or holders[version])
            if why := _why_unplaced(version, students, pages):
                self._lines += (Line("unplaced", page.place, note=why) for page in pages)
            else:
                self._numbered |= students[0] in anonymous
                yield from self._answers_of(record, students[0], pages)

    def _answers_of(self, record: Record, student: str, pages: list[SheetPage]) -> list[Answer]:
        sheet = sheet_of(record, pages[0].version)
        answers, by_page = answers_from(record, student, sheet, pages)
        differing = {answer.part for answer in answers if answer.doubt.startswith(DIFFER)}
        for number, (fields, copies) in enumerate(zip(sheet.pages, by_page, strict=True), 1):
            line = partial(Line, student=student, page=number)
            self._lines += (line("read", page.place) for page in copies.new)
            self._lines += (line("repeat", page.place) for page in copies.repeated)
            if copies.missing:
                self._lines.append(line("missing", note="its parts wait in review until it is scanned."))
            places = [*filter(None, [copies.earlier]), *(page.place for page in copies.new)]
            if parts := sorted(differing & {field.part for field in fields}):
                places += ["an earlier answer"] * (len(places) == 1)
                note = f"{' and '.join(places)} differ on {some(parts)}, now in review."
                self._lines.append(line("duplicate", note=note))
            elif len(places) > 1:
                note = f"{' and '.join(places)} read alike. Handwriting is not compared."
                self._lines.append(line("duplicate", note=note))
        blank = not any(entry.text or entry.doubt for page in pages for entry in page.entries)
        if blank and all(copies.new for copies in by_page):
            self._lines.append(Line("empty", student=student))
        return answers

    def find_missing(self, record: Record) -> None:
        """A student who has answered every part in a file needs no sheet."""
        scanned = scanned_students(record)
        self._lines += (
            Line("missing", student=result.student.id)
            for result in read_marks(record)
            if any(
                not mark.response and (result.student.id, mark.version) not in scanned
                for mark in result.marks
            )
        )

    def write(self, path: Path) -> None:
        write_table(path, Line._fields, self._lines, bom=True)

    def notes(self) -> list[str]:
        lines = defaultdict(list)
        for line in self._lines:
            lines[line.status].append(line)
        notes = []
        if read := lines["read"]:
            students = count(len({line.student for line in read}), "student")
            notes.append(f"Read {count(len(read), 'answer-sheet page')} from {students}.")
        if passed := [
            count(len(lines[status]), noun) for status, noun in _PASSED_OVER.items() if lines[status]
        ]:
            notes.append(f"Passed over {', '.join(passed)}.")
        for status, title in _LISTED.items():
            if listed := list(map(str, lines[status])):
                between = "\n  " if any(line.note for line in lines[status]) else ", "
                notes.append(f"{title} ({len(listed):,}):\n  {some(listed, 20, between)}")
        if two_tone := sum(page.two_tone for pages in self.sheets.values() for page in pages):
            notes.append(
                f"Scanned in black and white, which can lose faint pencil: {count(two_tone, 'page')}. "
                "Grey is safer."
            )
        if self._numbered:
            notes.append("With no roster, marks go under the ID on each sheet. The name is on the paper.")
        return notes


def _holders(record: Record) -> dict[str, set[str]]:
    holders = defaultdict(set)
    for student, hand in hands_of(record, (one.id for one in list_students(record))).items():
        for held in hand:
            holders[held.version].add(student)
    return holders


def _why_unplaced(version: str, students: list[str], pages: list[SheetPage]) -> str:
    if not students:
        return f"nobody is marked on version {version} any longer."
    if len(students) > 1:
        return f"version {version} is shared by {some(students, 3)}. Type these answers in for `grade`."
    numbers = [number for number, _ in {(page.number, page.digest) for page in pages}]
    if max(map(numbers.count, numbers)) > MOST_COPIES:
        return (
            f"version {version} has over {MOST_COPIES} copies of a page. Type these answers in for `grade`."
        )
    return ""
