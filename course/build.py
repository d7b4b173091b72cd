"""Builds an exam into a folder, whole or not at all."""

import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from paribus.course.folder import instructor_folder, record_path
from paribus.course.making import start_making, write_made
from paribus.course.progress import count
from paribus.course.roster import MOST_STUDENTS, read_roster
from paribus.course.student import Student
from paribus.generator.bank import exam_of, load_bank
from paribus.generator.workers import Workers, collecting_rarely
from paribus.grader.errors import ParibusError
from paribus.publisher.format import load_format

_FOLDERS = ("students", "instructor")


@dataclass(frozen=True, repr=False)
class Built:
    folder: Path
    title: str
    versions: list[str]
    notes: Sequence[str]

    def __repr__(self) -> str:
        return "\n".join(
            [
                f"Built {count(len(self.versions), 'version')} of {self.title} in {self.folder}",
                *self.notes,
                f"Keys: {instructor_folder(self.folder) / 'keys.csv'}. Keep instructor/ to yourself.",
            ]
        )


@collecting_rarely()
def build(
    bank: str | Path,
    out: str | Path,
    *,
    versions: int | None = None,
    roster: str | Path | None = None,
    seed: str | int | None = None,
    to: str | Iterable[str] = ("html",),
    workers: int | None = None,
    cluster: str | None = None,
    **settings: Any,
) -> Built:
    """Build numbered `versions` of a bank, or one for each student on a `roster`, into the folder `out`.

    The seed is a random secret unless it is given. `settings` replace the bank's own, such as `paper="a4"`.
    """
    out, pool, formats = Path(out), Workers(workers, cluster), _formats(to)
    if (versions is None) == (roster is None):
        raise ParibusError("Give either --versions N or --roster FILE.")
    students = numbered(1, versions or 0) if roster is None else read_roster(Path(roster))
    _refuse_to_overwrite(out)
    secret = secrets.token_hex(16) if seed is None else str(seed)
    blueprint = load_bank(bank)
    exam = replace(exam_of(blueprint, secret), **settings)
    wanted = [(student.id, student.name, student.email) for student in students]
    with staging(out) as draft, start_making(blueprint, secret, exam, formats, wanted, pool) as made:
        # These imports take as long as dozens of versions, so they wait until the workers are busy.
        from paribus.course.record import database, papers
        from paribus.course.results.keys import write_blank_sheet, write_keys

        instructor_folder(draft).mkdir()
        engine = database.connect(record_path(draft))
        try:
            with database.begin(engine) as db:
                record = database.create_exam(db, exam, blueprint, secret, formats)
                notes = write_made(record, made, len(wanted), formats, draft)
                papers.enrol(record, students)
                papers.deal_versions(record, {student.id: student.id for student in students})
                write_keys(record, draft)
                if any((draft / "students").iterdir()):  # so the exam may be sat on paper
                    notes.append(f"To type the answers in: {write_blank_sheet(record, draft)}")
        finally:
            engine.dispose()
        _refuse_to_overwrite(out)
        if out.exists():
            for name in _FOLDERS:
                (draft / name).rename(out / name)
        else:
            draft.rename(out)
    notes = [note.replace(str(draft), str(out)) for note in notes]
    return Built(out, exam.title, [student.id for student in students], notes)


def numbered(first: int, how_many: int) -> list[Student]:
    if not 1 <= how_many <= MOST_STUDENTS:
        raise ParibusError(f"The number of versions must be from 1 to {MOST_STUDENTS:,}, not {how_many:,}.")
    return [Student(str(number), anonymous=True) for number in range(first, first + how_many)]


@contextmanager
def staging(out: Path) -> Iterator[Path]:
    """A hidden folder in which to make what will be moved to `out`, and on the same disk."""
    parent = out if out.is_dir() else out.parent
    parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{out.resolve().name}.unfinished-"
    for abandoned in [path for path in parent.iterdir() if path.name.startswith(prefix)]:
        shutil.rmtree(abandoned, ignore_errors=True)  # left by a build that was killed
    with tempfile.TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True) as holder:
        draft = Path(holder, "exam")  # the holder itself is private to its owner
        draft.mkdir()
        yield draft


def _formats(to: str | Iterable[str]) -> list[str]:
    names = (to if isinstance(to, str) else ",".join(to)).replace(",", " ").casefold().split()
    for name in names:
        load_format(name)
    return list(dict.fromkeys(names))


def _refuse_to_overwrite(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise ParibusError(f"{out} is a file. Give --out a folder.")
    if record_path(out).exists():
        raise ParibusError(
            f"{out} already holds an exam, and its record is never overwritten. Choose another --out, "
            "or use `paribus add` for more students."
        )
    for name in _FOLDERS:
        if (out / name).exists():
            raise ParibusError(f"{out / name} is in the way. Move it, or choose another --out.")
