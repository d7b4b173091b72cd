"""Recognises each kind of file that `grade` takes, and hands it to its reader.

A reader returns None for a file that is not its kind. It runs inside the transaction, so it may enrol
students and deal them variants.
"""

from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name

from paribus.course import roster
from paribus.course.answers.intake import Answer
from paribus.course.lms.differences import Difference
from paribus.course.lms.reports import read_report
from paribus.course.record.database import Record
from paribus.generator.spreadsheet import read_table

# Each is `read(record, path)`, for what is not a table.
FILE_READERS: list[str] = ["paribus.course.answers.submissions:read"]

# Words by which a header is told from the titles above it.
HEADINGS = [*roster.HEADINGS, "version", "part", "question", "answer", "response"]


@dataclass
class Reading:
    answers: list[Answer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # what could not be placed, each with file and line
    differences: list[Difference] | None = None  # from an LMS's own marks, if the file has any


def read_source(record: Record, path: Path, attempt: str = "best") -> Reading:
    from paribus.course.answers.typed import read_responses

    for reader in FILE_READERS:
        reading: Reading | None = resolve_name(reader)(record, path)
        if reading:
            return reading
    sheet = read_table(path, HEADINGS)
    if report := read_report(sheet):
        from paribus.course.lms.responses import read_attempts

        return read_attempts(record, report, sheet.name, attempt)
    return read_responses(record, sheet)
