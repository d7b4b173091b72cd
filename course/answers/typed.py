"""Reads typed responses: long (student, part, answer) or wide (a column for each part)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set
from difflib import get_close_matches
from itertools import chain

from paribus.course import roster
from paribus.course.answers.intake import Answer, note_new_hands
from paribus.course.answers.make_ups import FormerAnswers, former_answers, making_up
from paribus.course.answers.reading import Reading
from paribus.course.part_names import PartNames
from paribus.course.progress import some
from paribus.course.record import papers
from paribus.course.record.database import Record
from paribus.course.student import Register, Student, fold
from paribus.generator.spreadsheet import Row, Sheet, heading
from paribus.grader.errors import ParibusError, suggest

STUDENT_COLUMNS = ("student", *roster.IDS, *roster.EMAILS, *roster.NAMES, "version")
PART_COLUMNS = ("part", "part id", "question", "item")
ANSWER_COLUMNS = ("answer", "response")
# Words by which a header is told from the titles above it.
HEADINGS = (*roster.HEADINGS, "version", "part", "question", *ANSWER_COLUMNS)

_MISSING = "NA"  # R writes this for an empty cell
_MONTHS = "jan feb mar mär mrz apr may mai jun jul aug sep oct okt nov dec dez".replace(" ", "|")
# What a spreadsheet leaves of 1/2, or of 1.5 where decimals take a comma, and of -b1/(2*b2).
_MANGLED = re.compile(
    rf"(?P<date>(?:19|20)\d\d-\d\d-\d\d(?: [\d:]+)?|\d\d?/\d\d?/(?:19|20)\d\d|\d\d?(?:-|\. )(?:{_MONTHS}))"
    r"|#[A-Z/0]+[!?]|#N/A",
    re.IGNORECASE,
)
_EXPLAINED = 20  # suggestions are slow in a large class, and nobody reads more


def read_responses(record: Record, sheet: Sheet) -> Reading:
    reading = Reading()
    if sheet.passed_over:
        reading.notes.append(f"{sheet.name}: read one sheet, and left out {some(sheet.passed_over)}.")
    rows = _rows_by_student(record, sheet, reading)
    asked, versions = {}, {}
    for batch in papers.in_batches(rows):
        for student, hand in papers.hands_of(record, batch).items():
            asked[student] = {part.id: None for held in hand for part in held.outline.parts}.keys()
            versions[student] = {held.version for held in hand}
    parts = PartNames(dict.fromkeys(chain(*asked.values())) or papers.part_kinds(record))
    layout = _Layout(sheet, parts, reading)
    former = former_answers(record, versions)
    for student, own in rows.items():
        answers = layout.answers(student, own, asked[student])
        if student in former and _are_among(answers, former[student]):
            reading.notes.append(f"{sheet.name}: left out {student}'s answers to a version since replaced.")
        # A wide sheet often lists the whole class, so an empty row is no sign that someone was there.
        elif layout.long or any(answer.text for answer in answers):
            reading.answers += answers
    return reading


def _are_among(answers: Iterable[Answer], former: FormerAnswers) -> bool:
    filled = [answer for answer in answers if answer.text]
    if len(filled) == 1:  # which may agree by chance, unless it comes from the very same line
        return filled[0].source in former.get((filled[0].part, filled[0].text), ())
    return all((answer.part, answer.text) in former for answer in filled)


def _doubt(text: str) -> str:
    if found := _MANGLED.fullmatch(text):
        return f"A spreadsheet seems to have made {'a date' if found['date'] else 'an error'} of this answer."
    return ""


class _Layout:
    """Where in a row the answers are."""

    def __init__(self, sheet: Sheet, parts: PartNames, reading: Reading) -> None:
        self._sheet, self._parts, self._problems = sheet, parts, reading.problems
        part, answer = sheet.column(*PART_COLUMNS), sheet.only_column(*ANSWER_COLUMNS)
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

    def answers(self, student: str, rows: list[Row], asked: Set[str]) -> list[Answer]:
        answers: dict[str, Answer] = {}
        for row in rows:
            place = self._sheet.place(row)
            for typed, cell in self._cells(row):
                text, part = "" if cell == _MISSING else cell, self._parts.find(typed, asked)
                if part is None:
                    if text:
                        hint = suggest(typed, asked) if len(self._problems) < _EXPLAINED else ""
                        self._problems.append(f"{place}: {student} has no part '{typed}'. {hint}")
                elif part not in answers or not answers[part].text:
                    answers[part] = Answer(student, part, text, place, doubt=_doubt(text))
                elif text and text != answers[part].text:
                    raise ParibusError(
                        f"{place}: {student} has a second, different answer to {part}; the first is at "
                        f"{answers[part].source}. Delete one, or put the later in a file of its own."
                    )
        return list(answers.values())

    def _cells(self, row: Row) -> list[tuple[str, str]]:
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
        sheet = _without_made_up(record, sheet, register, who, version, reading)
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


def _without_made_up(
    record: Record, sheet: Sheet, register: Register, who: int, column: int, reading: Reading
) -> Sheet:
    """The class's file still states the version of the first sitting, which must not undo a make-up."""
    make_ups = making_up(record)
    if not make_ups or len({row.cells[who] for row in sheet.rows}) == 1:
        return sheet
    codes, kept, left_out = papers.version_codes(record), [], set[str]()
    for row in sheet.rows:
        student = register.find(row.cells[who]) or ""
        version = make_ups.get(student)
        if version and fold(row.cells[column]) not in ("", fold(version), fold(codes[version])):
            left_out.add(student)
        else:
            kept.append(row)
    if left_out:
        reading.notes.append(f"{sheet.name}: left out {some(sorted(left_out))}, since given a make-up.")
    return sheet._replace(rows=kept)


def _deal_as_stated(
    record: Record, sheet: Sheet, register: Register, who: int, column: int, reading: Reading
) -> None:
    """A `version` column says which paper each student sat, by its number or its printed code."""
    codes, reading.deals = papers.version_codes(record), True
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
        papers.enrol(record, new)
        papers.deal_versions(record, moved)
        note_new_hands(record, [who for who in moved if hands[who]], f"as stated in {sheet.name}")
