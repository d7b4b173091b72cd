"""Reads typed responses: long (student, part, answer) or wide (a column for each part)."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache

from paribus.course import roster
from paribus.course.answers.intake import REVIEW, Answer
from paribus.course.answers.sources import Reading
from paribus.course.progress import some
from paribus.course.record import papers, tables
from paribus.course.record.database import Record
from paribus.course.student import Register, Student, fold
from paribus.generator.spreadsheet import Row, Sheet, heading
from paribus.grader.errors import ParibusError, suggest

STUDENT_COLUMNS = ("student", *roster.IDS, *roster.EMAILS, *roster.NAMES, "version")
PART_COLUMNS = ("part", "part id", "question", "item")
ANSWER_COLUMNS = ("answer", "response")

_MISSING = "NA"  # R writes this for an empty cell
_EXPLAINED = 20  # suggestions are slow in a large class, and nobody reads more


def read_responses(record: Record, sheet: Sheet) -> Reading:
    reading = Reading()
    rows = _rows_by_student(record, sheet, reading)
    parts_held, versions_held = {}, {}
    for batch in papers.in_batches(rows):
        for student, hand in papers.hands_of(record, batch).items():
            parts_held[student] = {part.id for held in hand for part in held.outline.parts}
            versions_held[student] = {held.version for held in hand}
    parts = PartNames(sorted(set().union(*parts_held.values()) or papers.part_kinds(record)))
    layout = _Layout(sheet, parts, reading)
    former = _former_answers(record, versions_held)
    for student, own in rows.items():
        asked = parts_held[student]
        answers: dict[str, Answer] = {}
        for row in own:
            place = sheet.place(row)
            for typed, cell in layout.cells(row):
                text, part = "" if cell == _MISSING else cell, parts.find(typed, asked)
                if part is None:
                    if text:
                        hint = suggest(typed, asked) if len(reading.problems) < _EXPLAINED else ""
                        reading.problems.append(f"{place}: {student} has no part '{typed}'. {hint}")
                elif part not in answers or not answers[part].text:
                    answers[part] = Answer(student, part, text, place)
                elif text and text != answers[part].text:
                    raise ParibusError(
                        f"{place}: {student} has a second, different answer to {part}; the first is at "
                        f"{answers[part].source}. Delete one, or put the later in a file of its own."
                    )
        if student in former and _are_among(answers.values(), former[student]):
            reading.notes.append(f"{sheet.name}: left out {student}'s answers to a version since replaced.")
        else:
            reading.answers += answers.values()
    return reading


def _are_among(answers: Iterable[Answer], former: set[tuple[str, str]]) -> bool:
    filled = {(answer.part, answer.text) for answer in answers if answer.text}
    return len(filled) > 1 and filled <= former  # one alone may agree by chance


class PartNames:
    """Finds a part by its id in any case or punctuation, or by its slot if that has no other part."""

    def __init__(self, parts: list[str]) -> None:
        self.parts = parts
        self._named: dict[str, set[str]] = defaultdict(set)
        for part in parts:
            for name in (part, part.rpartition(".")[0]):
                self._named[heading(name)].add(part)
        self.fitting = cache(lambda typed: self._named.get(heading(typed), set()))

    def find(self, typed: str, asked: set[str]) -> str | None:
        if typed in asked:
            return typed
        fits = self.fitting(typed) & asked
        return next(iter(fits)) if len(fits) == 1 else None


class _Layout:
    """Where in a row the answers are."""

    def __init__(self, sheet: Sheet, parts: PartNames, reading: Reading) -> None:
        part, answer = sheet.column(*PART_COLUMNS), sheet.column(*ANSWER_COLUMNS)
        self.long = None if part is None or answer is None else (part, answer)
        self.wide = [(title, place) for place, title in enumerate(sheet.header) if parts.fitting(title)]
        if self.long:
            return
        if not self.wide:
            raise ParibusError(
                f"{sheet.name} has no answers that fit this exam: its header reads {some(sheet.header)}. It "
                "needs the columns student, part and answer, or student and one for each part "
                f"({some(parts.parts, 3)})."
            )
        expected = {heading(name) for name in (*roster.HEADINGS, *STUDENT_COLUMNS)}
        for place, title in enumerate(sheet.header):
            if (
                parts.fitting(title)
                or heading(title) in expected
                or not any(row.cells[place] for row in sheet.rows)
            ):
                continue
            if "." in title.strip(".") or get_close_matches(title.casefold(), parts.parts, 1, 0.7):
                reading.problems.append(
                    f"{sheet.name}: there is no part '{title}'. {suggest(title, parts.parts)}"
                )
            else:
                reading.notes.append(
                    f"{sheet.name}: left out column {place + 1}, '{title}', which is no part."
                )

    def cells(self, row: Row) -> list[tuple[str, str]]:
        """Each part as it is named, with its answer."""
        if self.long:
            return [(row.cells[self.long[0]], row.cells[self.long[1]])]
        return [(title, row.cells[place]) for title, place in self.wide]


def _rows_by_student(record: Record, sheet: Sheet, reading: Reading) -> dict[str, list[Row]]:
    register = Register(papers.list_students(record))
    columns = [place for name in STUDENT_COLUMNS if (place := sheet.column(name)) is not None]
    if not columns:
        raise ParibusError(f"{sheet.name} has no column `student`: its header reads {some(sheet.header)}.")
    version = sheet.column("version")
    if version is not None and columns[0] != version:
        who = columns[0]
        _deal_as_stated(record, sheet, register, who, version, reading)
        register = Register(papers.list_students(record))
    else:  # of several columns that could say who answered, the one that names most of the class
        top = sheet.rows[:200]
        who = max(columns, key=lambda place: sum(bool(register.find(row.cells[place])) for row in top))
    typed: dict[str, list[Row]] = defaultdict(list)
    for row in sheet.rows:
        typed[row.cells[who]].append(row)
    rows: dict[str, list[Row]] = defaultdict(list)
    for name, own in typed.items():
        if student := register.find(name) or _sitter_of(record, name):
            rows[student] += own
        else:
            why = register.complaint(name) if len(reading.problems) < _EXPLAINED else f"who is '{name}'?"
            reading.problems.append(f"{sheet.place(own[0])}: {why if name else 'the student is not given.'}")
    return rows


def _sitter_of(record: Record, version: str) -> str | None:
    """A make-up paper bears an id of its own, such as `s002-2`, which may be given for its student's."""
    student = version.rpartition("-")[0]
    return (
        student
        if any(held.version == version for held in papers.hands_of(record, [student])[student])
        else None
    )


def _deal_as_stated(
    record: Record, sheet: Sheet, register: Register, who: int, column: int, reading: Reading
) -> None:
    """A `version` column says which paper each student sat, by its number or its printed code."""
    codes = papers.version_codes(record)
    versions = {fold(name): version for version, code in codes.items() for name in (code, version)}
    numbered = any(student.anonymous for student in register.students.values())
    named = Register(student for student in register.students.values() if not student.anonymous)
    name = sheet.column(*roster.NAMES)
    sat: dict[str, str] = {}
    new = []
    for row in sheet.rows:
        typed, stated, place = row.cells[who], row.cells[column], sheet.place(row)
        student = named.find(typed)
        if not (stated and typed and (student or numbered)):
            continue
        if student is None:
            roster.check_id(student := typed, place)
            new.append(Student(typed, "" if name is None else row.cells[name]))
        version = stated if stated in codes else versions.get(fold(stated))
        if version is None:
            raise ParibusError(f"{place}: there is no version '{stated}'. {suggest(stated, codes)}")
        if sat.setdefault(student, version) != version:
            raise ParibusError(f"{place}: {student} has version {version} here, but {sat[student]} above.")
    hands = papers.hands_of(record, sat)
    moved = {who: to for who, to in sat.items() if {held.version for held in hands[who]} != {to}}
    for student, version in moved.items():
        if hands[student] and student in named.students:
            reading.notes.append(f"{sheet.name}: {student} is now marked on version {version}.")
    if moved:
        record.log("versions", f"as stated in {sheet.name}")
        papers.enrol(record, new)
        papers.deal_versions(record, moved)


def _former_answers(record: Record, held: dict[str, set[str]]) -> dict[str, set[tuple[str, str]]]:
    """Answers to versions no longer held: an old file, graded again, must not answer a make-up exam."""
    table = tables.responses
    found: dict[str, set[tuple[str, str]]] = defaultdict(set)
    query = record.select(table, "student", "version").distinct()
    for student, version in record.db.execute(query).all():
        if student in held and version not in held[student]:
            old = record.select(table, "part", "answer").where(
                table.c.student == student, table.c.version == version, table.c.source != REVIEW
            )
            found[student] |= {(part, answer) for part, answer in record.db.execute(old)}
    return found
