"""Reads a class list."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from paribus.course.lms.downloads import read_download
from paribus.course.student import ROUNDED_ID, Student
from paribus.generator.spreadsheet import Row, Sheet, read_table
from paribus.grader.errors import ParibusError

MOST_STUDENTS = 100_000
LONGEST_ID = 100

# Each in order of preference.
IDS = ("student id", "student number", "student no", "sid", "id", "id number", "net id", "username", "login")
EMAILS = ("email", "email address")
NAMES = ("name", "full name", "student name")
FIRST_NAMES = ("first name", "given name", "first")
LAST_NAMES = ("last name", "family name", "surname", "last")
HEADINGS = ("student", *IDS, *EMAILS, *NAMES, *FIRST_NAMES, *LAST_NAMES)

_BREAKS = re.compile(r"[\s\x00-\x1f]+")  # Word and XML files can't hold control characters


def read_roster(path: Path) -> list[Student]:
    sheet = read_table(path, HEADINGS)
    download = read_download(sheet)
    listed = ((row, person.student()) for row, person in download.people) if download else _listed(sheet)
    students: dict[str, Student] = {}
    for row, typed in listed:
        student = replace(typed, name=_BREAKS.sub(" ", typed.name).strip())
        check_id(student.id, sheet.place(row))
        # A row may come twice, but two people may share a name.
        if student.id in students and (students[student.id] != student or typed.id == typed.name):
            raise ParibusError(
                f"{sheet.place(row)}: '{student.id}' is listed twice. Each needs an id of their own."
            )
        students[student.id] = student
    if not 1 <= len(students) <= MOST_STUDENTS:
        raise ParibusError(f"{sheet.name} lists {len(students):,} students. It needs 1 to {MOST_STUDENTS:,}.")
    return list(students.values())


def _listed(sheet: Sheet) -> Iterator[tuple[Row, Student]]:
    id_columns, name_columns = _columns(sheet)
    for row in sheet.rows:
        id, name = (
            " ".join(row.cells[place] for place in places).strip() for places in (id_columns, name_columns)
        )
        details = {
            title: cell
            for place, (title, cell) in enumerate(zip(sheet.header, row.cells, strict=True))
            if cell and place not in (*id_columns, *name_columns)
        }
        yield row, Student(id, name, details)


def check_id(id: str, place: str) -> None:
    if not id:
        raise ParibusError(f"{place}: the student has no id. Fill it in, or delete the row.")
    if len(id) > LONGEST_ID or not id.isprintable():
        raise ParibusError(f"{place}: an id must be one line of at most {LONGEST_ID} characters.")
    if ROUNDED_ID.fullmatch(id):
        raise ParibusError(f"{place}: a spreadsheet has rounded the id to {id}. Format that column as text.")


def _columns(sheet: Sheet) -> tuple[list[int], list[int]]:
    """The columns that make up the id, and those that make up the name."""

    def found(*choices: tuple[str, ...]) -> list[int]:
        return [place for names in choices if (place := sheet.column(*names)) is not None]

    names = found(NAMES) or found(FIRST_NAMES, LAST_NAMES)
    student, ids = found(("student",)), found(IDS)
    if student and ids and not names:  # then `student` holds the name
        return ids, student
    if chosen := student or ids or found(EMAILS) or names:
        return chosen, names
    raise ParibusError(
        f"{sheet.name} has no column of students: its header reads {', '.join(sheet.header[:8])}. "
        "Head the ids `student`, and any names `name`."
    )
