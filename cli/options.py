"""Arguments and options that several commands share."""

from pathlib import Path

from click import Choice, Context, IntRange, Parameter, argument, option
from click import Path as PathType

from paribus.cli.completion import exercise_names, story_names

FILE = PathType(dir_okay=False, path_type=Path)
FOLDER = PathType(file_okay=False, path_type=Path)
FILE_OR_FOLDER = PathType(path_type=Path)


def split_at_commas(_context: Context, _parameter: Parameter, given: tuple[str, ...]) -> list[str]:
    """So that `--to html,pdf` and `--to html --to pdf` mean the same."""
    return [item.strip() for text in given for item in text.split(",") if item.strip()]


exam_folder = argument("folder", metavar="DIR", type=FOLDER, help="The folder that `build` made.")
exercises = argument(
    "names",
    metavar="[EXERCISE]...",
    nargs=-1,
    shell_complete=exercise_names,
    help="Ids, files, skills, topics, banks or patterns such as 'logs.*'. Without any, all exercises.",
)
story = option("--story", metavar="STORY", default="", shell_complete=story_names, help="Keep to this story.")
layout = option(
    "--layout",
    type=Choice(["r", "fixest", "statsmodels", "stata"], case_sensitive=False),
    default="r",
    show_default=True,
    help="Whose output to show.",
)
as_json = option("--json", "as_json", is_flag=True, help="Print JSON.")
feedback = option("--feedback/--no-feedback", default=True, help="Write a feedback page for each student.")
trust_code = option(
    "--trust-code", is_flag=True, help="Run students' scripts even where there is no sandbox."
)
workers = option(
    "--workers", metavar="N", type=IntRange(1), help="Processes to use. By default the job's size decides."
)
cluster = option("--cluster", metavar="ADDRESS", help="Send the work to this Dask scheduler.")
database = option(
    "--database",
    metavar="FILE|URL",
    envvar="PARIBUS_DATABASE",
    show_envvar=True,
    help="An SQLite file or a PostgreSQL URL, in place of your own file.",
)
