"""A page for each student: every mark, the mistake behind it, and the worked solution to what was missed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from paribus.course.marking.marks import read_marks
from paribus.course.pages import render_page
from paribus.course.progress import track
from paribus.course.record.database import Record
from paribus.course.results.shown import MarkedPaper, load_papers
from paribus.generator.workers import Workers
from paribus.publisher.files import file_stem

_SECONDS_A_PAGE = 0.005


def write_feedback(record: Record, folder: Path, students: Sequence[str], workers: Workers) -> None:
    folder.mkdir(exist_ok=True)
    papers = load_papers(record, read_marks(record, students))
    local = Workers(workers.count)  # a page is quicker to make than to send to a cluster
    seconds = len(students) * _SECONDS_A_PAGE
    with local.map(partial(_page, record.exam.title), papers, seconds=seconds, chunk=8) as pages:
        for student, page in track(pages, "Writing feedback", len(students)):
            path = folder / f"{file_stem(student)}.html"
            if page is None:
                path.unlink(missing_ok=True)
            else:
                path.write_bytes(page)


def _page(title: str, paper: MarkedPaper) -> tuple[str, bytes | None]:
    """An absent student gets none: it would show the keys to an exam that may yet be sat."""
    result = paper.result
    if result.absent:
        return result.student.id, None
    page = render_page("feedback.html", f"Feedback: {title}", result=result, questions=paper.questions())
    return result.student.id, page.encode()
