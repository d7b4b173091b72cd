"""The sheets that come with the exam itself: its model answers, and one in which to type the class's."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from paribus.course.folder import instructor_folder
from paribus.course.marking.rulings import Rulings
from paribus.course.record.database import Record
from paribus.course.record.papers import hands_of, held_keys, in_batches, list_students
from paribus.generator.spreadsheet import as_text, write_table


def write_keys(record: Record, folder: Path) -> None:
    """A model answer to each part of each student's exam, in the form that `grade` reads."""
    header = ("student", "part", "exercise", "kind", "answer")
    write_table(instructor_folder(folder) / "keys.csv", header, _key_rows(record))


def _key_rows(record: Record) -> Iterator[Sequence[str]]:
    rulings = Rulings(record)
    for batch in in_batches(student.id for student in list_students(record)):
        for student, held, packed in held_keys(record, batch, None):
            outline = held.outline
            for part, both in zip(outline.parts, rulings.variant_keys(held, packed).values(), strict=True):
                answer = both.key.answer
                # A space keeps `-b1/(2*b2)` as text in a spreadsheet too, and unlike the
                # usual apostrophe leaves it a right answer wherever a script sends it.
                safe = answer if as_text(answer) == answer else f" {answer}"
                yield student, part.id, outline.exercise, part.kind, safe


def write_blank_sheet(record: Record, folder: Path) -> Path:
    """A row for each student and a column for each typed part, in the order of the first paper."""
    students = list_students(record)
    slots: dict[str, dict[str, None]] = {}
    for batch in in_batches(student.id for student in students):
        for hand in hands_of(record, batch).values():
            for held in hand:
                typed = (part.id for part in held.outline.parts if part.kind != "code")
                slots.setdefault(held.slot, {}).update(dict.fromkeys(typed))
    parts = [part for own in slots.values() for part in own]
    path = instructor_folder(folder) / "responses-blank.csv"
    rows = ([student.id, student.name, *[""] * len(parts)] for student in students)
    write_table(path, ["student", "name", *parts], rows, bom=True)
    return path
