"""Takes in a stack of scanned answer sheets."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path

from paribus.course.answers.intake import take_in
from paribus.course.folder import instructor_folder
from paribus.course.progress import some, track
from paribus.course.record.database import open_record
from paribus.course.results.sheets import Graded, write_results
from paribus.generator.workers import Workers
from paribus.grader.errors import ParibusError

_SECONDS_A_PAGE = 0.15


def scan(folder: str | Path, *files: str | Path, feedback: bool = True, workers: int | None = None) -> Graded:
    """Read the answer sheets in these PDFs, pictures and folders, and grade them.

    Doubtful marks and handwriting go to review. Missing, duplicate and unreadable pages are listed.
    """
    if not all(map(find_spec, ("cv2", "pypdfium2"))):
        raise ParibusError("Scanning needs OpenCV and pypdfium2. Install them: pip install 'paribus[scan]'")
    from paribus.course.scan.account import Account
    from paribus.course.scan.pages import list_pages
    from paribus.course.scan.reading import read_page, stop_threads

    folder, paths, pool = Path(folder), [Path(file) for file in files], Workers(workers)
    with open_record(folder, write=False) as record:
        exam = record.exam
    if not exam.answer_sheet:
        raise ParibusError(
            f"The exam in {folder} has no answer sheet. Type its answers into a file for `paribus grade`, "
            "and build the next with --to pdf --answer-sheet."
        )
    pages, unopened = list_pages(paths)
    account = Account(unopened)
    reader = partial(read_page, folder, exam.code)
    with pool.map(
        reader, pages, seconds=len(pages) * _SECONDS_A_PAGE, chunk=2, warm_up=stop_threads
    ) as results:
        for found in track(results, "Reading", len(pages)):
            account.enter(found)
    if not account.sheets:
        raise ParibusError("\n".join([f"No answer sheet of {exam.title} could be read.", *account.notes()]))
    with open_record(folder) as record:
        take_in(record, account.answers(record), pool, note=some([path.name for path in paths]))
        account.find_missing(record)
    listing = instructor_folder(folder) / "scan.csv"
    account.write(listing)
    notes = [*account.notes(), f"Pages:     {listing}"]
    return write_results(folder, pool, feedback=feedback, notes=notes)
