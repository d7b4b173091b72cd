"""A page for each student: every mark, the mistake behind it, and the worked solution to what was missed."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from msgspec import msgpack
from msgspec.structs import astuple, replace

from paribus.course.folder import feedback_folder
from paribus.course.marking.marks import Result
from paribus.course.marking.rulings import Rulings
from paribus.course.pages import TEMPLATES, page_frame, render_page
from paribus.course.record.database import Record
from paribus.course.results.shown import corrected_keys, load_papers
from paribus.grader.errors import ParibusError
from paribus.grader.grade import BLANK
from paribus.publisher.files import file_stem


class FeedbackPages:
    """A page ends with a digest of all that it is made from, so one that would not change is left alone."""

    def __init__(self, record: Record, folder: Path) -> None:
        self._record, self._folder, self._rulings = record, folder, Rulings(record)
        self._title = f"Feedback: {record.exam.title}"
        # The recipe stands for the questions, which never change once they are built.
        self._common = sha256(msgpack.encode((self._title, record.recipe(), _looks()))).digest()

    def bring_up_to_date(self, results: Iterable[Result]) -> None:
        try:
            self._write_stale(results)
        except OSError as error:
            raise ParibusError(
                f"Can't write {error.filename or 'a feedback page'}: {error.strerror}."
            ) from None

    def _write_stale(self, results: Iterable[Result]) -> None:
        stale: list[tuple[Result, Path, bytes]] = []
        for result in results:
            path = feedback_page(self._folder, result.student.id)
            if result.absent:  # a page would show the keys to an exam that may yet be sat
                path.unlink(missing_ok=True)
            elif not _ends_with(path, stamp := self._stamp(result)):
                stale.append((result, path, stamp))
        papers = load_papers(self._record, (result for result, _, _ in stale))
        for (result, path, stamp), paper in zip(stale, papers, strict=True):
            page = render_page("feedback.html", self._title, result=result, questions=paper.questions())
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(page.encode() + stamp)

    def _stamp(self, result: Result) -> bytes:
        # A packed verdict may or may not spell out its defaults, so each goes in as a plain tuple.
        marks = [(replace(mark, verdict=BLANK), astuple(mark.verdict)) for mark in result.marks]
        shown = msgpack.encode((self._common, result.student, marks, corrected_keys(self._rulings, result)))
        return f"\n<!-- {sha256(shown).hexdigest()} -->\n".encode()


def feedback_page(folder: Path, student: str) -> Path:
    return feedback_folder(folder) / f"{file_stem(student)}.html"


@cache
def _looks() -> list[str]:
    """What shapes every page: the release of Paribus, the frame with its styles, and the templates."""
    sources = (TEMPLATES / name for name in ("feedback.html", "marked.html"))
    return [version("paribus"), page_frame("", ""), *(path.read_text(encoding="utf-8") for path in sources)]


def _ends_with(path: Path, stamp: bytes) -> bool:
    return path.exists() and path.read_bytes().endswith(stamp)
