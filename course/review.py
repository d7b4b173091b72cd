"""Reads the review sheet back."""

from pathlib import Path

from paribus.course.answers.intake import REVIEW, Answer, take_in
from paribus.course.folder import REVIEW_SHEET, instructor_folder
from paribus.course.marking.marks import Mark, read_marks
from paribus.course.override import Decision, read_score, set_marks
from paribus.course.progress import count, some
from paribus.course.record.database import open_record
from paribus.course.results.review_sheet import read_review_sheet
from paribus.course.results.sheets import Graded, write_results
from paribus.course.student import fold
from paribus.generator.spreadsheet import WORKBOOKS
from paribus.grader.errors import ParibusError

BLANK = "blank"  # under `read as`: the student gave no answer


def review(folder: str | Path, sheet: str | Path | None = None) -> Graded:
    """Apply what is filled in on the review sheet, and write a new sheet of what still waits.

    `points` sets the mark. `read as` says what the student wrote, for the grader to mark.
    """
    folder = Path(folder)
    path = instructor_folder(folder) / REVIEW_SHEET if sheet is None else Path(sheet)
    notes, readings, decisions, doubtful = [], [], [], []
    with open_record(folder) as record:
        entries = read_review_sheet(path) if sheet is not None or path.exists() else []
        wanted = {entry.response for entry in entries}
        marks = {
            str(mark.response): (result.student.id, mark)
            for result in read_marks(record)
            for mark in result.marks
            if str(mark.response) in wanted
        }
        for entry in entries:
            if entry.response not in marks:
                notes.append(f"{entry.place}: left out, as {entry.student}'s {entry.part} has changed since.")
                continue
            student, mark = marks[entry.response]
            if (fold(entry.student), entry.part) != (fold(student), mark.part):
                raise ParibusError(
                    f"{entry.place}: entry {entry.response} is {student}'s {mark.part}, not this row's. "
                    "Was one column sorted without the rest, has a spreadsheet rounded the id, "
                    "or is this another exam's sheet?"
                )
            if entry.read_as:
                text = "" if entry.read_as.casefold() == BLANK else entry.read_as
                readings.append(Answer(student, mark.part, text, REVIEW, mark.as_choice, erases=True))
            if entry.points:
                score = read_score(entry.points, mark.possible, entry.place)
                decisions.append(Decision(student, mark.part, score, entry.comment or "Marked by hand."))
                if mark.overridden:
                    notes.append(f"{entry.place}: the override of {student}'s {mark.part} still stands.")
                elif path.suffix.lower() in WORKBOOKS and _may_be_a_percentage(entry.points, score, mark):
                    doubtful.append(f"{student} {mark.part}")
        take_in(record, readings, note=path.name)
        set_marks(record, decisions, review=True)
    settled = {(one.student, one.part) for one in readings} | {(one.student, one.part) for one in decisions}
    if entries:
        notes.insert(0, f"Read {count(len(settled), 'decision')} from {path.name}.")
    else:
        notes.append("Nothing is filled in." if path.exists() else "Nothing was waiting for review.")
    if doubtful:
        notes.append(
            f"A workbook stores 50% as 0.5. Read as points, not percentages: {some(doubtful)}. "
            "If that is wrong, save the sheet as CSV and give it again."
        )
    return write_results(folder, notes=notes)


def _may_be_a_percentage(typed: str, score: float, mark: Mark) -> bool:
    return "%" not in typed and mark.possible != 1 and 0 < score * mark.possible <= 1
