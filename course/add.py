"""Adds versions to a built exam, leaving the others as they are."""

import shutil
from itertools import count
from pathlib import Path

from paribus.course.build import Built, numbered, staging
from paribus.course.folder import instructor_folder
from paribus.course.making import start_making, write_made
from paribus.course.marking.rulings import Rulings
from paribus.course.progress import some
from paribus.course.record import papers
from paribus.course.record.database import Record, open_record
from paribus.course.record.packing import unpack
from paribus.course.results.sheets import rewrite_keys, write_results
from paribus.course.roster import check_id, read_roster
from paribus.course.student import Register, Student
from paribus.generator.bank import Bank
from paribus.generator.workers import Workers
from paribus.grader.errors import ParibusError


def add(
    folder: str | Path,
    student: str | None = None,
    *,
    name: str = "",
    make_up: bool = False,
    roster: str | Path | None = None,
    versions: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
) -> Built:
    """Add one student, all who are new on a roster, or more numbered versions.

    A late student gets the version that the first build would have given them. With `make_up`, a student
    who is already in the exam gets a new version, and is marked on that alone.
    """
    folder = Path(folder)
    if [student, roster, versions].count(None) != 2 or (make_up and student is None):
        raise ParibusError(
            "Give one of: a student's id (with --make-up or not), --roster FILE, --versions N."
        )
    with open_record(folder) as record:
        taken = papers.version_codes(record)
        if make_up:
            students = [papers.find_student(record, str(student))]
        elif versions is not None:
            students = numbered(1 + max((int(id) for id in taken if id.isdecimal()), default=0), versions)
        else:
            students = _newcomers(record, student, name, roster)
        dealt = {one.id: _free_id(one.id, taken) for one in students}
        packed, seed, formats = record.recipe()
        wanted = [(dealt[one.id], one.name, one.email) for one in students]
        making = start_making(
            unpack(packed, Bank), seed, record.exam, formats, wanted, Workers(workers, cluster)
        )
        with staging(folder) as draft, making as made:
            write_made(record, made, len(wanted), formats, draft)
            change = record.log("make-up" if make_up else "add", ", ".join(dealt.values()))
            papers.enrol(record, students)
            papers.deal_versions(record, dealt)
            # Files go in first: if we are killed before the commit, the same command makes the same ones.
            notes = _move_in(draft, folder, instructor_folder(folder) / f"added-{change}")
        notes += _uncorrected(record)
    rewrite_keys(folder)
    if (instructor_folder(folder) / "grades.csv").exists():
        write_results(folder)
    return Built(folder, record.exam.title, list(dealt.values()), notes)


def _newcomers(record: Record, student: str | None, name: str, roster: str | Path | None) -> list[Student]:
    register = Register(papers.list_students(record))
    if roster is not None:
        if new := [one for one in read_roster(Path(roster)) if not register.find(one.id)]:
            return new
        raise ParibusError(f"Everyone in {roster} is already in this exam.")
    check_id(id := str(student).strip(), "paribus add")
    if known := register.find(id):
        raise ParibusError(f"{known} is already in this exam. For a new version, add --make-up.")
    return [Student(id, name)]


def _uncorrected(record: Record) -> list[str]:
    """A key that was corrected by hand is one version's, so a new version may have the same fault."""
    parts = some(Rulings(record).corrected_by_hand())
    return [f"Check the new keys to {parts}: others' were corrected with --keys."] if parts else []


def _free_id(student: str, taken: dict[str, str]) -> str:
    ids = (student if sitting == 1 else f"{student}-{sitting}" for sitting in count(1))
    return next(id for id in ids if id not in taken)


def _move_in(draft: Path, folder: Path, aside: Path) -> list[str]:
    """Each version's own files join the others. Files for a whole class, such as a print run, go `aside`."""
    handouts, set_aside = [], []
    for path in sorted(path for path in draft.rglob("*") if path.is_file()):
        relative = path.relative_to(draft)
        target = folder / relative
        if relative.parts[0] == "students":
            handouts.append(target)
        elif len(relative.parts) == 2 or target.exists():
            set_aside.append(target := aside.joinpath(*relative.parts[1:]))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)
    notes = [f"Hand out: {path}" for path in handouts[:10]]
    return notes + ([f"For these versions alone: {aside}"] if set_aside else [])
