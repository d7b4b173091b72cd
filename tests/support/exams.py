"""An exam's folder made from the hand-made samples, and ways to answer it and read its files."""

import csv

from support.samples import sample_exam, sample_version

from paribus.course.folder import instructor_folder, record_path
from paribus.course.record import database, papers
from paribus.course.record.packing import pack_version
from paribus.course.results.keys import write_keys
from paribus.course.student import Student


def store_sample_exam(db, students=3, *, named=True, **changes):
    """Students s001, s002, ... (or versions 1, 2, ...), each with 18.5 points in slots q1 to q4."""
    versions = [sample_version(index, named=named) for index in range(students)]
    record = database.create_exam(db, sample_exam(**changes), None, "seed", ["html"])
    papers.store_versions(record, [pack_version(version) for version in versions])
    details = [{"Email": f"{version.id}@example.edu"} if named else {} for version in versions]
    people = zip(versions, details, strict=True)
    papers.enrol(record, [Student(version.id, version.name, more, not named) for version, more in people])
    papers.deal_versions(record, {version.id: version.id for version in versions})
    return record


def sample_folder(folder, students=3, *, named=True, **changes):
    instructor_folder(folder).mkdir(parents=True)
    engine = database.connect(record_path(folder))
    with database.begin(engine) as db:
        write_keys(store_sample_exam(db, students, named=named, **changes), folder)
    engine.dispose()
    return folder


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def answers_file(folder, *rows, name="answers.csv"):
    columns = ("student", "part", "answer")
    return write_csv(folder / name, [dict(zip(columns, row, strict=True)) for row in rows])


def scores(folder):
    return {row["student"]: float(row["score"]) for row in read_csv(folder / "instructor/grades.csv")}


def marks(folder):
    return {(row["student"], row["part"]): row for row in read_csv(folder / "instructor/marks.csv")}


def fill_review(folder, filled):
    """`filled` gives, by (student, part), the cells to type into the review sheet."""
    path = folder / "instructor/review.csv"
    write_csv(path, [row | filled.get((row["student"], row["part"]), {}) for row in read_csv(path)])
