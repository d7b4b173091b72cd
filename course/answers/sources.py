"""Recognises each kind of file that `grade` takes, and hands it to its reader.

A reader runs inside the transaction, so it may enrol students and deal them variants.
"""

from pathlib import Path

from paribus.course.answers.reading import Reading
from paribus.course.answers.submissions import read_scripts
from paribus.course.answers.typed import HEADINGS, read_responses
from paribus.course.answers.uploads import holds_scripts
from paribus.course.lms.reports import read_report
from paribus.course.record.database import Record
from paribus.generator.spreadsheet import read_table
from paribus.grader.errors import ParibusError

_SCANS = (".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff")


def read_source(record: Record, path: Path, attempt: str) -> Reading:
    if holds_scripts(path):
        return read_scripts(record, path)
    if path.suffix.lower() in _SCANS:
        raise ParibusError(f"{path.name} is no table. For scanned answer sheets, use `paribus scan`.")
    sheet = read_table(path, HEADINGS)
    if report := read_report(sheet):
        from paribus.course.lms.attempts import read_attempts  # which brings in the LMS formats

        return read_attempts(record, report, sheet.name, attempt)
    return read_responses(record, sheet)
