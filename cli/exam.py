"""Commands that make exams. Each hands its options to the function of the same name."""

from itertools import count
from pathlib import Path
from typing import Any

from click import Choice, FloatRange, argument, command, option

from paribus.cli import options
from paribus.cli.completion import bank_names, format_lists


@command()
@argument(
    "folder",
    metavar="[DIR]",
    type=options.FOLDER,
    required=False,
    help="Where to put it. By default, a new folder such as paribus-demo.",
)
def demo(folder: Path | None) -> None:
    """Build, answer and grade a sample midterm."""
    from paribus.course.demo import demo

    usual = (Path(f"paribus-demo-{number}" if number > 1 else "paribus-demo") for number in count(1))
    print(demo(folder or next(path for path in usual if not path.exists())))


@command()
@argument("bank", shell_complete=bank_names, help="A bank's file, or a name from `paribus list --banks`.")
@option("--out", metavar="DIR", type=options.FOLDER, required=True, help="A new folder for the exam.")
@option("--roster", metavar="FILE", type=options.FILE, help="Make a version for each student in this file.")
@option("--versions", metavar="N", type=int, help="Or make this many numbered versions.")
@option(
    "--to",
    metavar="FORMATS",
    multiple=True,
    default=["html"],
    show_default=True,
    callback=options.split_at_commas,
    shell_complete=format_lists,
    help="Such as html,pdf,docx, or moodle, canvas, blackboard, brightspace or gradescope.",
)
@option("--seed", metavar="S", help="Repeat a build. Whoever knows the seed can make the keys.")
@option(
    "--answer-sheet/--no-answer-sheet",
    default=None,
    help="End each PDF with a sheet for `scan`. By default the bank decides.",
)
@option(
    "--sentences",
    type=Choice(["choice", "essay"]),
    help="How an LMS asks for a sentence: as a choice that it marks, or typed for `grade` to mark.",
)
@option(
    "--upload-limit",
    metavar="MB",
    type=FloatRange(0.01, 100_000),
    help="The size of each Moodle file. By default 2.",
)
@options.workers
@options.cluster
def build(**given: Any) -> None:
    """Make an exam, with its keys and solutions.

    \b
      paribus build midterm --roster roster.csv --to html,pdf --out exam
      paribus build homework-logs --versions 100 --to moodle --out homework
    """
    from paribus.course.build import build

    print(build(**{name: value for name, value in given.items() if value is not None}))


@command()
@options.exam_folder
@argument("student", required=False, help="The id of a late student.")
@option("--name", metavar="NAME", default="", help="That student's name.")
@option("--make-up", is_flag=True, help="Give a student of this exam a new version in place of the old.")
@option("--roster", metavar="FILE", type=options.FILE, help="Add all who are new in this roster.")
@option("--versions", metavar="N", type=int, help="Add numbered versions.")
@options.workers
@options.cluster
def add(**given: Any) -> None:
    """Add a late student or a make-up version.

    Nobody else's exam changes.
    """
    from paribus.course.add import add

    print(add(**given))
