"""What Gradescope runs: `python -m paribus.course.autograder /autograder after_published`."""

import os
import re
import sys
import traceback
from collections import defaultdict
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from paribus.course.answers.intake import Answer
from paribus.course.answers.submissions import answer_parts
from paribus.course.answers.typed import ANSWER_COLUMNS, PART_COLUMNS
from paribus.course.answers.uploads import Upload, read_uploads
from paribus.course.part_names import PartNames
from paribus.course.student import Register, Student
from paribus.generator.spreadsheet import WORKBOOKS, Sheet, read_table
from paribus.grader.code import Limits
from paribus.grader.code.grading import grade_all
from paribus.grader.code.run import MEGABYTE
from paribus.grader.errors import ParibusError
from paribus.grader.grade import grade_variant
from paribus.grader.keys import CodeKey
from paribus.grader.verdict import Verdict
from paribus.publisher.formats.gradescope import INDEX, Listing, Paper

# By default a container has half a processor and 768 MB.
LIMITS = Limits(seconds=30, memory=400 * MEGABYTE)


class _User(Struct):
    email: str | None = None
    name: str | None = None


class _Metadata(Struct):
    users: list[_User] | None = None  # several for a group, and perhaps none for an instructor's test


def write_results(root: Path, visibility: str, limits: Limits = LIMITS) -> None:
    """Always leaves a valid results.json, since without one Gradescope shows the student nothing."""
    (root / "results").mkdir(exist_ok=True)
    try:
        results = _grade(root, visibility, limits)
    except ParibusError as error:
        results = {"score": 0, "output": str(error), "tests": []}
    except Exception:
        traceback.print_exc()  # only instructors see this
        results = {"score": 0, "output": "The autograder failed. Please tell your instructor.", "tests": []}
    # Unless told otherwise, Gradescope reads `output` as HTML.
    results |= {"output_format": "text", "stdout_visibility": "hidden"}
    (root / "results" / "results.json").write_bytes(msgspec.json.encode(results))


def _grade(root: Path, visibility: str, limits: Limits) -> dict[str, Any]:
    folder = root / "submission"
    uploads = list(read_uploads(folder)) if folder.is_dir() else []
    if not uploads:
        raise ParibusError("No file was submitted.")
    notes = [f"{upload.name}: {upload.fault}" for upload in uploads if upload.fault]
    sheets = _read_tables(folder, uploads, notes)
    listing = _find_version(root, uploads, sheets)
    paper = msgspec.json.decode((root / "source" / listing.file).read_bytes(), type=Paper)
    parts = {f"{slot}.{id}": marked for slot, own in paper.items() for id, marked in own.items()}
    code = {part: marked.key for part, marked in parts.items() if isinstance(marked.key, CodeKey)}
    typed = _typed_answers(sheets, list(parts), notes)
    answers = {part: Answer("", part, typed[part], "") for part in code if part in typed}
    scripts = [upload for upload in uploads if upload.source is not None or upload.fault]
    answers |= {answer.part: answer for answer in answer_parts("", scripts, code)}
    ran = _grade_code(root, list(answers.values()), code, limits)
    tests = []
    for slot, own in paper.items():
        keys = {id: marked.key for id, marked in own.items()}
        given = {id: typed.get(f"{slot}.{id}", "") for id in own}
        decided = {id: ran[f"{slot}.{id}"] for id in own if f"{slot}.{id}" in ran}
        for id, verdict in grade_variant(keys, given, decided).items():
            # With marks shown at once, resubmitting would try out a choice's options one by one.
            shown = f"{slot}.{id}" in code or verdict.status == "unreadable" or not given[id]
            tests.append(_test(f"{slot}.{id}", verdict, own[id].points, "visible" if shown else visibility))
    output = "\n".join([f"Graded as version {listing.code}.", *notes])
    return {"score": round(sum(test["score"] for test in tests), 4), "output": output, "tests": tests}


def _find_version(root: Path, uploads: list[Upload], sheets: list[Sheet]) -> Listing:
    """By the account's email address, or else its name. Only a student who is on no list can claim a code."""
    listings = msgspec.json.decode((root / "source" / INDEX).read_bytes(), type=list[Listing])
    metadata = root / "submission_metadata.json"
    users = (metadata.exists() and msgspec.json.decode(metadata.read_bytes(), type=_Metadata).users) or []
    register = Register(Student(each.id, each.name, {"email": each.email}) for each in listings)
    labels = [*(user.email for user in users), *(user.name for user in users)]
    known = [found for label in labels if label and (found := register.find(label))]
    texts = [upload.source or "" for upload in uploads]
    texts += [cell for sheet in sheets for row in sheet.rows for cell in row.cells]
    words = set(re.findall(r"[\w-]+", " ".join(texts).upper()))
    claimed = [each for each in listings if each.code.upper() in words]
    if known:  # a group works on the version of its first member, unless it names another member's
        own = [next(each for each in listings if each.id == id) for id in known]
        return next((each for each in own if each in claimed), own[0])
    if len(choices := claimed or listings) == 1:
        return choices[0]
    raise ParibusError(
        "Your Gradescope account is not on the class list, so your version is unknown. Submit again with the "
        "code printed on your paper, and no other, in your answer file or in a comment: # version ABC123"
    )


def _read_tables(folder: Path, uploads: list[Upload], notes: list[str]) -> list[Sheet]:
    sheets = []
    for upload in uploads:
        if upload.name.lower().endswith((".csv", ".tsv", *WORKBOOKS)):
            try:
                sheets.append(read_table(folder / upload.name, (*PART_COLUMNS, *ANSWER_COLUMNS)))
            except ParibusError as error:
                notes.append(str(error))
    return sheets


def _typed_answers(sheets: list[Sheet], parts: list[str], notes: list[str]) -> dict[str, str]:
    names, typed = PartNames(parts), dict[str, str]()
    for sheet in sheets:
        which, answer = sheet.column(*PART_COLUMNS), sheet.column(*ANSWER_COLUMNS)
        if which is None or answer is None:
            notes.append(f"{sheet.name} was not read as answers: it lacks the columns part and answer.")
            continue
        for row in (row for row in sheet.rows if row.cells[answer]):
            if (part := names.find(row.cells[which], set(parts))) is None:
                notes.append(f"{sheet.place(row)}: there is no part '{row.cells[which]}'.")
            elif typed.setdefault(part, row.cells[answer]) != row.cells[answer]:
                raise ParibusError(f"{sheet.place(row)}: {part} has a second answer. Submit again with one.")
    return typed


def _grade_code(
    root: Path, answers: list[Answer], keys: dict[str, CodeKey], limits: Limits
) -> dict[str, Verdict]:
    verdicts = {
        answer.part: Verdict("unreadable", message=answer.doubt) for answer in answers if answer.doubt
    }
    jobs: dict[str, dict[str, CodeKey]] = defaultdict(dict)
    for answer in answers:
        if not answer.doubt:
            jobs[answer.text][answer.part] = keys[answer.part]
    # Containers seldom allow namespaces. This one holds one submission and is then thrown away, so it
    # will do that the script runs as a user who can neither read the keys nor write the results.
    for private in "source", "results":
        (root / private).chmod(0o700)
    graded = grade_all(jobs.items(), limits, "nobody" if os.geteuid() == 0 else None, at_once=1)
    return verdicts | {part: verdict for each in graded for part, verdict in each.items()}


def _test(part: str, verdict: Verdict, points: float, visibility: str) -> dict[str, Any]:
    headline = {"review": "This waits for a person.", "unreadable": "This could not be read: submit again."}
    lines = (headline.get(verdict.status), verdict.read_as and f"Read as: {verdict.read_as}", verdict.message)
    return {
        "name": part,
        "score": round(verdict.score * points, 4),
        "max_score": points,
        "output": "\n".join(filter(None, lines)),
        "visibility": visibility,
        "extra_data": {"status": verdict.status, "misconception": verdict.misconception},
    }


if __name__ == "__main__":
    write_results(Path(sys.argv[1]), sys.argv[2])
