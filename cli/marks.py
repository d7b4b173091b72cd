"""Commands that give, change and explain marks. Each hands its options to the function of the same name."""

from pathlib import Path
from typing import Any

from click import BadParameter, Choice, Context, Parameter, argument, command, option

from paribus.cli import options
from paribus.cli.completion import bank_names

student_id = argument("student", help="The student's id.")


@command()
@options.exam_folder
@argument(
    "files",
    metavar="[FILE]...",
    nargs=-1,
    type=options.FILE_OR_FOLDER,
    help="Tables of answers, downloads from an LMS, or zips of scripts. With none, write the results again.",
)
@option("--skip-unknown", is_flag=True, help="Grade the rest of a file that has unknown students or parts.")
@option(
    "--attempt",
    type=Choice(["best", "last", "first"]),
    default="best",
    show_default=True,
    help="Which of a student's attempts in an LMS counts.",
)
@option("--gradebook", metavar="FILE", type=options.FILE, help="An LMS's gradebook, to fill in for upload.")
@option("--column", metavar="NAME", help="Its column, if that is not named like the exam.")
@option("--out-of", metavar="POINTS", type=float, help="What that column is worth.")
@options.feedback
@options.trust_code
@options.workers
@options.cluster
def grade(folder: Path, files: tuple[Path, ...], **given: Any) -> None:
    """Take in responses; write marks and feedback.

    A table has the columns student, part and answer, or student and a column for each part, such as q1.a.
    """
    from paribus.course.grade import grade

    print(grade(folder, *files, **given))


@command()
@options.exam_folder
@argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=options.FILE_OR_FOLDER,
    help="PDFs, pictures (JPEG, PNG, TIFF) or folders of them.",
)
@options.feedback
@options.workers
def scan(folder: Path, files: tuple[Path, ...], **given: Any) -> None:
    """Read scanned or photographed answer sheets, and grade them."""
    from paribus.course.scan.stack import scan

    print(scan(folder, *files, **given))


@command()
@options.exam_folder
@argument(
    "sheet",
    type=options.FILE,
    required=False,
    help="The filled-in sheet, if it is not DIR/instructor/review.csv.",
)
def review(folder: Path, sheet: Path | None) -> None:
    """Settle the answers that wait for a person.

    Fill in instructor/review.csv, and run this to read it back.
    """
    from paribus.course.review import review

    print(review(folder, sheet))


@command()
@options.exam_folder
def report(folder: Path) -> None:
    """Report on the class: misconceptions, items and fairness.

    Writes instructor/report.html, and beside it a bank of drills aimed at what the class gets wrong.
    """
    from paribus.course.report import report

    print(report(folder))


def _pairs(_context: Context, parameter: Parameter, given: tuple[str, ...]) -> list[tuple[str, str]]:
    pairs = []
    for text in given:
        part, equals, value = text.partition("=")
        if not equals:
            raise BadParameter(f"'{text}' has no '='. Write it as {parameter.metavar}.")
        pairs.append((part.strip(), value.strip()))
    return pairs


_PARTS: dict[str, Any] = {"metavar": "PART", "multiple": True, "callback": options.split_at_commas}
_PAIRS: dict[str, Any] = {"multiple": True, "callback": _pairs}


@command()
@options.exam_folder
@option("--keys", metavar="FILE", type=options.FILE, help="A copy of keys.csv with answers corrected.")
@option("--bank", metavar="BANK", shell_complete=bank_names, help="Take the keys from this corrected bank.")
@option("--accept", metavar="PART=MISCONCEPTION", **_PAIRS, help="Count this wrong answer as right too.")
@option("--tolerance", metavar="PART=WIDTH", **_PAIRS, help="Widen a tolerance, to 0.05 or 2%, say.")
@option("--drop", **_PARTS, help="Take a part out of the total.")
@option("--full-marks", **_PARTS, help="Give a part's points to all who sat the exam.")
@option("--restore", **_PARTS, help="Undo all rulings on a part.")
@option("--reason", metavar="TEXT", default="", help="Why, for the history.")
@option("--dry-run", is_flag=True, help="Only list whose marks would change.")
@options.trust_code
@options.workers
@options.cluster
def regrade(**given: Any) -> None:
    """Correct a key, drop a question or widen a tolerance.

    PART is a part's id such as q2.a, or q2 for all of that question. Options that take one can be repeated.
    """
    from paribus.course.regrade import regrade

    print(regrade(**given))


@command()
@options.exam_folder
@student_id
@argument("part", help="The part's id, such as q2.a.")
@argument("points", help="The points to give, such as 1.5 or 50%. `none` withdraws an override.")
@option("--reason", metavar="TEXT", required=True, help="Why. The student's feedback page shows it.")
def override(folder: Path, student: str, part: str, points: str, reason: str) -> None:
    """Set one mark by hand.

    It stands through regrades and new answers.
    """
    from paribus.course.override import override

    print(override(folder, student, part, None if points.casefold() == "none" else points, reason))


@command()
@options.exam_folder
@student_id
@argument("part", required=False, help="Only this part or question.")
def appeal(folder: Path, student: str, part: str | None) -> None:
    """Show what a student saw, answered and was given."""
    from paribus.course.appeal import appeal

    print(appeal(folder, student, part))
