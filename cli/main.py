"""The `paribus` command.

A command is a function in a module of this folder, listed in SECTIONS. It imports the library inside the
function, so that `--help` and shell completion stay quick.
"""

import gc
import io
import os
import sys

import click

from paribus.cli import authoring, catalogue, completion, exam, lti, marks, serve
from paribus.grader.errors import ParibusError

SECTIONS = {
    "Start": [exam.demo, catalogue.list_, completion.completion],
    "Write questions": [authoring.new, authoring.preview, authoring.check],
    "Give an exam": [exam.build, exam.add],
    "Mark it": [marks.grade, marks.scan, marks.review, marks.report],
    "Change marks": [marks.regrade, marks.override, marks.appeal],
    "Practise, and teach online": [serve.serve, serve.drill, lti.lti],
}

BAD_INPUT = 2  # 1 is for a command that ran and found defects


class _InSections(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{one.name:10}", one.get_short_help_str(80)) for one in commands])


@click.group(
    cls=_InSections,
    commands=[command for commands in SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="Start with `paribus demo`. `paribus COMMAND --help` explains a command.",
)
@click.version_option(package_name="paribus", message="%(package)s %(version)s")
def app() -> None:
    """Build a personal regression exam for each student, and grade it."""
    from paribus.generator.workers import ONE_THREAD

    os.environ.update(ONE_THREAD)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack the letters of a name
    try:
        app(prog_name="paribus")
    except (ParibusError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    finally:
        gc.freeze()  # or Python would spend a fifth of a second collecting the libraries on its way out
