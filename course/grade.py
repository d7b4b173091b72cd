"""Takes in files of responses, and writes marks and feedback."""

from pathlib import Path

from paribus.course.answers.intake import take_in
from paribus.course.answers.sources import read_source
from paribus.course.lms.differences import write_differences
from paribus.course.lms.gradebook import fill_gradebook, open_gradebook
from paribus.course.progress import count, some
from paribus.course.record.database import open_record
from paribus.course.results.sheets import Graded, rewrite_keys, write_results
from paribus.generator.workers import Workers, collecting_rarely
from paribus.grader.errors import ParibusError


@collecting_rarely()
def grade(
    folder: str | Path,
    *files: str | Path,
    skip_unknown: bool = False,
    attempt: str = "best",
    gradebook: str | Path | None = None,
    column: str | None = None,
    out_of: float | None = None,
    feedback: bool = True,
    trust_code: bool = False,
    workers: int | None = None,
    cluster: str | None = None,
) -> Graded:
    """Grade the exam that was built into `folder`. Either all the files are taken in, or none.

    A later answer replaces an earlier one, in the order of the files, and a blank replaces nothing.
    With `skip_unknown`, rows for unknown students or parts are listed and passed over. With `trust_code`,
    scripts may run where there is no sandbox. Of repeat attempts in an LMS, `attempt` picks the best, last or
    first. An LMS's `gradebook` download is filled in under `column`, with marks `out_of` so many points.
    """
    folder, paths, pool = Path(folder), [Path(file) for file in files], Workers(workers, cluster)
    notes: list[str] = []
    with open_record(folder) as record:
        book = open_gradebook(Path(gradebook), record.exam.title, column, out_of) if gradebook else None
        readings = [read_source(record, path, attempt) for path in paths]
        problems = [problem for reading in readings for problem in reading.problems]
        if problems and not skip_unknown:
            raise ParibusError(
                some(problems, 20, "\n")
                + "\nNothing was graded. Mend these, or grade the rest with --skip-unknown."
            )
        answers = (answer for reading in readings for answer in reading.answers)
        intake = take_in(
            record, answers, pool, trust_code=trust_code, note=some([path.name for path in paths])
        )
    if not paths or any(reading.deals for reading in readings):
        rewrite_keys(folder)
    if paths:
        notes.append(
            f"Took in {count(intake.stored, 'new response')} from {count(len(intake.students), 'student')}."
        )
    if replaced := [f"{student} {part}" for student, part in intake.replaced]:
        notes.append(f"{count(len(replaced), 'earlier answer')} replaced: {some(replaced)}.")
    notes += [note for reading in readings for note in reading.notes]
    notes += [f"Skipped {problem}" for problem in problems]
    if compared := [reading.differences for reading in readings if reading.differences is not None]:
        notes.append(write_differences(folder, [one for differences in compared for one in differences]))
    if book:
        with open_record(folder, write=False) as record:
            notes += fill_gradebook(record, folder, book)
    del readings
    return write_results(folder, pool, feedback=feedback, notes=notes)
