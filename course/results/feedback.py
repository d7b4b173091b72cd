"""A page for each student: every mark, the mistake behind it, and the worked solution to what was missed."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from msgspec import msgpack

from paribus.course.folder import feedback_folder
from paribus.course.marking.marks import Result
from paribus.course.pages import render_page
from paribus.course.record.database import Record
from paribus.course.results.shown import load_papers
from paribus.publisher.files import file_stem


def write_feedback(record: Record, folder: Path, results: Iterable[Result]) -> None:
    """A page ends with a digest of all that it shows, so one that would not change is not made again."""
    title = f"Feedback: {record.exam.title}"
    feedback_folder(folder).mkdir(exist_ok=True)
    for paper in load_papers(record, results):
        path = feedback_page(folder, paper.result.student.id)
        if paper.result.absent:  # a page would show the keys to an exam that may yet be sat
            path.unlink(missing_ok=True)
            continue
        stamp = f"\n<!-- {sha256(msgpack.encode((title, paper))).hexdigest()} -->\n".encode()
        if not (path.exists() and path.read_bytes().endswith(stamp)):
            page = render_page("feedback.html", title, result=paper.result, questions=paper.questions())
            path.write_bytes(page.encode() + stamp)


def feedback_page(folder: Path, student: str) -> Path:
    return feedback_folder(folder) / f"{file_stem(student)}.html"
