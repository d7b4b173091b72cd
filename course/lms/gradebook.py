"""Fills in an LMS's gradebook download, for upload.

An empty cell erases a grade, and a stale one undoes a change. So the upload holds one column of marks,
and only the students who have a settled mark in it.
"""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from paribus.course import roster
from paribus.course.folder import instructor_folder
from paribus.course.lms.downloads import Column, Download, cell_under, read_download
from paribus.course.lms.people import Class
from paribus.course.lms.reports import number_in
from paribus.course.marking.marks import read_marks
from paribus.course.progress import count, figure, some
from paribus.course.record.database import Record
from paribus.course.record.papers import list_students
from paribus.course.results.sheets import Grade
from paribus.generator.spreadsheet import Row, Sheet, heading, read_table, write_table
from paribus.grader.errors import ParibusError

_UPLOAD = {
    "Moodle": "Grades > Import > CSV file. Map the first column to the user and the second to the item.",
    "Canvas": "Grades > Import. Check the changes that Canvas lists, and save them.",
    "Blackboard": "Grade Center > Work Offline > Upload.",
    "Brightspace": "Grades > Enter Grades > Import.",
}
_CANVAS_LEAD = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")  # checked by position


class Gradebook(NamedTuple):
    download: Download
    title: str
    column: Column | None  # None for a new one
    out_of: float | None


def open_gradebook(path: Path, exam: str, column: str | None, out_of: float | None) -> Gradebook:
    """The download, with the column of that name or else the one named like the `exam`."""
    download = read_download(read_table(path, roster.HEADINGS))
    if download is None:
        raise ParibusError(
            f"{path.name} is not a gradebook from Moodle, Canvas, Blackboard or Brightspace. "
            "Download one in English, and give it as it comes."
        )
    title, header = column or exam, download.sheet.header
    found = [one for one in download.columns if heading(title) == heading(header[one.place])]
    found = found or [one for one in download.columns if heading(title) == heading(one.title)]
    # Blackboard would make a new column one of text, worth nothing.
    if len(found) > 1 or (not found and (column or download.lms == "Blackboard")):
        choices = some(
            [f"'{header[one.place] if found else one.title}'" for one in found or download.columns], 20
        )
        raise ParibusError(
            f"{path.name} has {'more than one' if found else 'no'} column '{title}'. "
            f"Name one with --column{f' ({choices})' if choices else ''}, "
            f"or add it in {download.lms} and download again."
        )
    if out_of is not None and not 0 < out_of < 1e6:
        raise ParibusError(f"--out-of must be a positive number of points, not {out_of:g}.")
    most = found[0].out_of if found else None
    if most and out_of and out_of > most:
        raise ParibusError(f"--out-of is {out_of:g}, but '{title}' in {path.name} is worth {most:g}.")
    return Gradebook(download, title, found[0] if found else None, out_of or most)


def fill_gradebook(record: Record, folder: Path, book: Gradebook) -> list[str]:
    download = book.download
    grades = {result.student.id: Grade.of(result) for result in read_marks(record)}
    students, by_name = Class(list_students(record)).match(person for _, person in download.people)
    listed: dict[str, list[str]] = defaultdict(list)
    marks: list[tuple[Row, str]] = []
    for row, person in download.people:
        grade = grades.get(students.get(person, ""))
        old = row.cells[book.column.place] if book.column else ""
        if grade is None or grade.absent or not grade.possible:
            listed["Left as they are, with no mark"].append(str(person))
        elif grade.pending:
            listed["Held back until their answers are reviewed"].append(str(person))
        elif old.casefold() in ("ex", "exempt", "n/a"):
            listed["Left as they are, being excused"].append(str(person))
        else:
            marks.append(
                (row, mark := f"{grade.score * (book.out_of or grade.possible) / grade.possible:.2f}")
            )
            if number_in(old) not in (None, float(mark)):
                listed["Grades that the upload will change"].append(f"{person} from {old} to {mark}")
    known = set(students.values())
    listed["Marked, but not in the download"] = [
        id for id, g in grades.items() if id not in known and not g.absent
    ]
    listed["Known by name, not by id"] = [f"{person} as {students[person]}" for person in by_name]
    out_of = book.out_of or max((grade.possible for grade in grades.values() if not grade.absent), default=0)
    path = instructor_folder(folder) / f"gradebook-{download.lms.lower()}.csv"
    blackboard = download.lms == "Blackboard"
    write_table(path, *_upload(book, marks, out_of), bom=blackboard, quoted=blackboard)
    where = f"'{book.column.title}'" if book.column else f"a new column, '{book.title}' (or see --column)"
    notes = [f"Gradebook: {path} has {count(len(marks), 'mark')} out of {figure(out_of)} for {where}."]
    notes.append(f"  In {download.lms}: {_UPLOAD[download.lms]}")
    if download.lms == "Moodle" and not book.out_of:
        notes.append("  The download does not say what the item is worth. If that differs, give --out-of.")
    return notes + [f"  {why}: {some(who, 30)}." for why, who in listed.items() if who]


def _upload(
    book: Gradebook, marks: list[tuple[Row, str]], out_of: float
) -> tuple[list[str], list[list[str]]]:
    """The header and rows that this LMS imports."""
    lms, sheet = book.download.lms, book.download.sheet
    title = sheet.header[book.column.place] if book.column else book.title
    if lms == "Canvas":
        # Canvas silently ignores a column whose title looks like one of its totals.
        title = re.sub(r"(Final|Current) (?=Score|Grade|Points)", r"\1-", title)
        names = {row.line: person.name for row, person in book.download.people}
        student, *others = (cell_under(sheet, name) for name in _CANVAS_LEAD)
        rows = [
            [student(row) or names[row.line], *(cell(row) for cell in others), mark] for row, mark in marks
        ]
        # This row would change the points of an assignment that exists.
        points = [] if book.column else [["Points Possible", "", "", "", "", f"{out_of:.2f}"]]
        return [*_CANVAS_LEAD, title], points + rows
    if lms == "Moodle":  # without "Last downloaded", which makes Moodle refuse a file that has aged
        wanted = [_moodle_id(sheet, [row for row, _ in marks])]
    elif lms == "Blackboard":
        wanted = ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"]
    else:
        wanted = ["OrgDefinedId", "Username"]
        title = f"{book.column.title if book.column else title} Points Grade"
    places = [place for name in wanted if (place := sheet.column(name)) is not None]
    header = [*(sheet.header[place] for place in places), title]
    rows = [[*(row.cells[place] for place in places), mark] for row, mark in marks]
    if lms == "Brightspace":
        return [*header, "End-of-Line Indicator"], [[*row, "#"] for row in rows]
    return header, rows


def _moodle_id(sheet: Sheet, rows: list[Row]) -> str:
    """One student whom Moodle can't find makes it refuse the whole file."""
    for title in ("Email address", "Username", "ID number"):
        if sheet.column(title) is not None and all(map(cell_under(sheet, title), rows)):
            return title
    raise ParibusError(
        f"{sheet.name} has no column of email addresses, usernames or ids that is filled for all."
    )
