"""Reads a class's scripts from a folder or an LMS's zip, and works out which parts each one answers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from paribus.course.answers.intake import Answer
from paribus.course.answers.owners import Owners
from paribus.course.answers.reading import Reading
from paribus.course.answers.uploads import Upload, read_uploads
from paribus.course.marking.rulings import current_keys
from paribus.course.progress import some
from paribus.course.record.database import Record
from paribus.course.record.papers import in_batches, list_students
from paribus.course.student import Student
from paribus.grader.code.source import read_script
from paribus.grader.errors import ParibusError
from paribus.grader.keys import CodeKey

_KINDS = ".R, .py, .ipynb, .Rmd or .qmd"


class Submissions(NamedTuple):
    uploads: dict[str, list[Upload]]  # by student
    skipped: list[str]  # a line for each file that is nobody's, or could be several students'


def read_scripts(record: Record, path: Path) -> Reading:
    submissions = read_submissions(path, list_students(record))
    reading = Reading(notes=[f"Skipped {line}" for line in submissions.skipped])
    for batch in in_batches(submissions.uploads):
        keys: dict[str, dict[str, CodeKey]] = {student: {} for student in batch}
        for student, slot, _, held in current_keys(record, batch):
            keys[student] |= {
                f"{slot}.{id}": both.key for id, both in held.items() if isinstance(both.key, CodeKey)
            }
        for student in batch:
            uploads = submissions.uploads[student]
            answers = answer_parts(student, uploads, keys[student])
            used = {answer.text for answer in answers}
            reading.answers += answers
            reading.notes += sorted({f"{student}: {answer.doubt}" for answer in answers if answer.doubt})
            reading.notes += [
                f"Skipped {upload.name}: {upload.fault or 'It is not the answer to any code part.'}"
                for upload in uploads
                if upload.fault or (upload.source and upload.source not in used)
            ]
    return reading


def read_submissions(path: Path, students: Iterable[Student]) -> Submissions:
    owners, found = Owners(students), Submissions(defaultdict(list), [])
    scripts = 0
    for upload in read_uploads(path):
        is_script = upload.source is not None or bool(upload.fault)
        scripts += is_script
        whose = owners.of(upload.name)
        if re.search(r"(^|/)\.\./|^/", upload.name):
            found.skipped.append(f"{upload.name}: Its path leads out of {path.name}.")
        elif len(whose) == 1:
            found.uploads[min(whose)].append(upload)
        elif is_script:
            why = (
                f"It could be from any of {some(sorted(whose))}" if whose else "It names nobody in this exam"
            )
            found.skipped.append(f"{upload.name}: {why}. Rename it to start with the student's id.")
    if not scripts:
        raise ParibusError(f"{path} holds no {_KINDS} file.")
    if not found.uploads:
        raise ParibusError(f"No file in {path} could be placed.\n" + some(found.skipped, 10, "\n"))
    return found


def answer_parts(student: str, uploads: Sequence[Upload], keys: Mapping[str, CodeKey]) -> list[Answer]:
    """Each part goes to the script that does most for it. A tie, or a file that can't be read, is a doubt."""
    scripts = {upload.source: upload.name for upload in uploads if upload.source is not None}
    fits = {part: {source: _fit(source, key, keys) for source in scripts} for part, key in keys.items()}
    faults = " ".join(f"{upload.name}: {upload.fault}" for upload in uploads if upload.fault)
    if uploads and not scripts and not faults:
        faults = f"There is no {_KINDS} file among {some([upload.name for upload in uploads])}."
    # A lone script that fits nothing is still run, so that the student hears what it lacks.
    lone = (
        len(scripts) == 1
        and not faults
        and not any(any(fit) for each in fits.values() for fit in each.values())
    )
    answers = []
    for part, fit in fits.items():
        best = [
            source for source in scripts if fit[source] == max(fit.values()) and (lone or any(fit[source]))
        ]
        names = [scripts[source] for source in best]
        if len(best) == 1:
            answers.append(Answer(student, part, best[0], names[0]))
        elif best:
            doubt = f"{part} is answered in each of {some(names)}. Hand in only one of them."
            answers.append(Answer(student, part, best[0], names[0], doubt=doubt))
        elif faults:
            answers.append(Answer(student, part, "", uploads[0].name, doubt=faults))
    return answers


def _fit(source: str, key: CodeKey, keys: Mapping[str, CodeKey]) -> tuple[bool, int]:
    """Whether a script names the part's data file, and how many of its variables it sets."""
    code = re.sub(r"(?m)^[ \t]*#.*", "", read_script(source, key.language).code)

    def reads(key: CodeKey) -> bool:
        return bool(re.search(rf"(?<![\w-]){re.escape(Path(key.filename).stem)} ?(\(\d+\))?\.\w", code, re.I))

    if not reads(key) and any(map(reads, keys.values())):
        return False, 0  # its `fit` is another question's
    blank = r"\s*(?:NA|NULL|None|\.\.\.)\s*(?:#.*)?$"  # as a starter file leaves it
    assigns = r"(?m)(?<![\w.$]){0}(?:\s*,\s*\w+)*\s*(?:<-|=)(?!{1})|->\s*{0}\b"
    return reads(key), sum(
        bool(re.search(assigns.format(re.escape(name), blank), code)) for name in key.variables
    )
