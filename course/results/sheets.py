"""The files that show the record's marks. All can be written again from the record at any time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import StringIO
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from paribus.course.folder import REVIEW_SHEET, feedback_folder, instructor_folder, record_path
from paribus.course.marking.marks import Result, read_marks, spare_versions
from paribus.course.marking.scripts import NOT_RUN
from paribus.course.progress import count, figure, some, track
from paribus.course.record.database import open_record
from paribus.course.record.papers import in_batches, list_students
from paribus.course.results.keys import write_keys
from paribus.course.results.review_sheet import write_review_sheet
from paribus.generator.spreadsheet import replacing, write_rows, write_table
from paribus.generator.workers import Workers
from paribus.grader.errors import ParibusError

_SECONDS_A_STUDENT = 0.0003
_SECONDS_A_PAGE = 0.003

MARK_COLUMNS = (
    *("student", "name", "part", "exercise", "kind", "answer"),
    *("status", "points", "possible", "misconception", "reason"),
)


class Grade(NamedTuple):
    student: str
    score: float
    possible: float
    pending: int
    absent: bool

    @classmethod
    def of(cls, result: Result) -> "Grade":
        score, possible = round(result.score, 4), round(result.possible, 4)
        return cls(result.student.id, score, possible, result.pending, result.absent)


@dataclass(frozen=True, repr=False)
class Graded:
    folder: Path
    grades: list[Grade]
    notes: Sequence[str]
    feedback: bool

    def __repr__(self) -> str:
        lines, place = [*self.notes], instructor_folder(self.folder)
        if present := [grade for grade in self.grades if not grade.absent]:
            score, possible = (
                fmean(grade.score for grade in present),
                fmean(grade.possible for grade in present),
            )
            lines.append(
                f"{count(len(present), 'student')} graded: mean {score:.1f} of {figure(round(possible, 1))}."
            )
        if not present:
            lines.append(f"No responses yet. Give a file of them: paribus grade {self.folder} FILE")
        elif absent := [grade.student for grade in self.grades if grade.absent]:
            lines.append(f"Absent, with no responses and a score of 0: {some(absent)}.")
        lines += [f"Grades:    {place / 'grades.csv'}", f"By part:   {place / 'marks.csv'}"]
        if (pages := feedback_folder(self.folder)).exists() and not self.feedback:
            lines.append(f"Feedback:  not brought up to date. For that, run: paribus grade {self.folder}")
        elif present and self.feedback:
            lines.append(f"Feedback:  {pages} (shows the keys; hand it out when all have sat)")
        if pending := sum(grade.pending for grade in self.grades):
            lines.append(
                f"To review: {count(pending, 'answer')}. Fill in {place / REVIEW_SHEET}, "
                f"then run: paribus review {self.folder}"
            )
        return "\n".join(lines)


class _Share(NamedTuple):
    """What some students add to the class's files."""

    grades: list[Grade]
    marks: str  # lines of marks.csv
    waiting: list[Result]  # each with just its pending marks


def write_results(
    folder: Path, workers: Workers = Workers(), *, feedback: bool = True, notes: Sequence[str] = ()
) -> Graded:
    """Write the class's grades, marks, review sheet and feedback pages.

    Every page is checked, whoever's marks have changed: the last command may have been cut short.
    """
    with _after_storing(folder):
        return _write_results(folder, workers, feedback, [*notes, *_stale_uploads(folder)])


def rewrite_keys(folder: Path) -> None:
    with _after_storing(folder), open_record(folder, write=False) as record:
        write_keys(record, folder)


@contextmanager
def _after_storing(folder: Path) -> Iterator[None]:
    """A file that can't be written must not look like a failed command: run twice, some do harm."""
    try:
        yield
    except (ParibusError, OSError) as error:
        raise ParibusError(
            f"{error}\nThe record holds every change, but the files are out of date. "
            f"Once that is mended, run: paribus grade {folder}"
        ) from None


def _stale_uploads(folder: Path) -> list[str]:
    changed = record_path(folder).stat().st_mtime_ns
    return [
        f"{path.name} is older than these marks. Make it again with --gradebook before you upload it."
        for path in sorted(instructor_folder(folder).glob("gradebook-*.csv"))
        if path.stat().st_mtime_ns < changed
    ]


def _write_results(folder: Path, workers: Workers, feedback: bool, notes: Sequence[str]) -> Graded:
    with open_record(folder, write=False) as record:
        everyone = list_students(record)
    ids, spare = [student.id for student in everyone], spare_versions(everyone)
    size = min(max(len(ids) // 8, 25), 500)
    jobs = [(batch, spare.intersection(batch)) for batch in in_batches(ids, size)]
    seconds = len(ids) * (_SECONDS_A_STUDENT + feedback * _SECONDS_A_PAGE)
    place = instructor_folder(folder)
    grades: list[Grade] = []
    waiting: list[Result] = []
    local = Workers(workers.count if len(jobs) > 1 else 1)  # each opens the record, which a cluster can't
    with (
        local.map(partial(_write_share, folder.resolve(), feedback), jobs, seconds=seconds) as shares,
        replacing(place / "marks.csv") as marks,
    ):
        write_rows(marks, [MARK_COLUMNS])
        for share in track(shares, "Writing results", len(jobs)):
            marks.write(share.marks)
            grades += share.grades
            waiting += share.waiting
    totals = ((grade.student, figure(grade.score), figure(grade.possible), grade.pending) for grade in grades)
    write_table(place / "grades.csv", ("student", "score", "possible", "pending"), totals)
    with open_record(folder, write=False) as record:
        write_review_sheet(record, place, waiting)
    if any(mark.verdict == NOT_RUN for result in waiting for mark in result.marks):
        from paribus.grader.code.sandbox import WAYS_FORWARD

        refusal = "Students' code was not run, because there is no sandbox here."
        notes = [*notes, refusal, WAYS_FORWARD, f"Then run: paribus regrade {folder}"]
    return Graded(folder, grades, notes, feedback)


def _write_share(folder: Path, feedback: bool, job: tuple[list[str], set[str]]) -> _Share:
    """Read some students' marks, and with `feedback` write their pages."""
    students, spare = job
    grades, marks, waiting = [], StringIO(newline=""), []
    with open_record(folder, write=False) as record:
        if feedback:
            from paribus.course.results.feedback import FeedbackPages

            pages = FeedbackPages(record, folder)
        for results in in_batches(read_marks(record, students), 25):
            if feedback:
                pages.bring_up_to_date(results)
            listed = [result for result in results if not (result.absent and result.student.id in spare)]
            write_rows(marks, chain.from_iterable(map(_mark_rows, listed)))
            for result in listed:
                grades.append(grade := Grade.of(result))
                if grade.pending:
                    waiting.append(replace(result, marks=[mark for mark in result.marks if mark.pending]))
    return _Share(grades, marks.getvalue(), waiting)


def _mark_rows(result: Result) -> list[Sequence[object]]:
    id, name = result.student.id, result.student.name
    return [
        (
            id,
            name,
            mark.part,
            mark.exercise,
            mark.kind,
            mark.answer,
            "absent" if result.absent else mark.verdict.status,
            figure(mark.points),
            figure(mark.possible),
            mark.verdict.misconception or "",
            mark.reason,
        )
        for mark in result.marks
    ]
