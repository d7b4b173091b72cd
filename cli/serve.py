"""Commands for practice and online quizzes: the web server, and the same drill in a terminal."""

import os
import sys
from pathlib import Path

from click import IntRange, argument, command, option

from paribus.cli import options
from paribus.cli.completion import bank_names, skill_names


@command(context_settings={"show_default": True})
@argument(
    "exam", metavar="[DIR]", type=options.FOLDER, required=False, help="A built exam, to open as a quiz."
)
@option("--port", metavar="N", type=IntRange(1, 65535), default=8000, help="The port to listen on.")
@option("--host", metavar="ADDRESS", default="127.0.0.1", help="0.0.0.0 lets other machines in.")
@option("--url", metavar="URL", help="The address that students use, behind a proxy.")
@options.database
@option(
    "--bank",
    "banks",
    metavar="BANK",
    multiple=True,
    shell_complete=bank_names,
    help="A bank of yours that may be opened as a quiz or a drill. Repeat it for more.",
)
@option(
    "--practice",
    metavar="BANK",
    default="drills",
    shell_complete=bank_names,
    help="The bank of the front page's drill.",
)
@option("--guests", is_flag=True, help="Let anyone who can reach the server practise.")
@option("--processes", metavar="N", type=IntRange(1, 64), default=1, help="Web processes to run.")
@option(
    "--proxy",
    metavar="ADDRESSES",
    default="127.0.0.1,::1",
    help="Proxies whose X-Forwarded headers to believe.",
)
@option(
    "--new-password", is_flag=True, help="Replace the instructor's password. PARIBUS_PASSWORD sets your own."
)
@option("--browser/--no-browser", default=True, help="Open the first page, when run from a terminal.")
@options.trust_code
def serve(
    exam: Path | None,
    port: int,
    host: str,
    url: str | None,
    database: str | None,
    banks: tuple[str, ...],
    practice: str,
    guests: bool,
    processes: int,
    proxy: str,
    new_password: bool,
    browser: bool,
    trust_code: bool,
) -> None:
    """Practise in a browser, or give a class quizzes and drills."""
    from paribus.server.serve import serve
    from paribus.server.settings import Settings, bank_source

    settings = Settings(
        database or usual_database(exam),
        host=host,
        url=url or "",
        practice=bank_source(practice),
        banks=tuple(map(bank_source, banks)),
        guests=guests,
        trust_code=trust_code,
    )
    on_a_desktop = sys.platform != "linux" or bool(os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"})
    serve(
        settings,
        port,
        exam=exam,
        processes=processes,
        password=os.environ.pop("PARIBUS_PASSWORD", ""),
        new_password=new_password,
        proxy=proxy,
        browse=browser and settings.personal and on_a_desktop and sys.stdout.isatty(),
    )


@command()
@argument(
    "focus",
    metavar="[TOPIC]",
    default="",
    shell_complete=skill_names,
    help="A topic or a skill, as in `paribus list`. Without one, it chooses.",
)
@option(
    "--bank",
    metavar="BANK",
    default="drills",
    show_default=True,
    shell_complete=bank_names,
    help="The bank to draw from.",
)
@option("--progress", is_flag=True, help="Show the mastery map, and stop.")
@options.database
@options.trust_code
def drill(focus: str, bank: str, progress: bool, database: str | None, trust_code: bool) -> None:
    """Practise in the terminal, on the same progress as `serve`."""
    from paribus.server.drill.terminal import run_drill
    from paribus.server.settings import Settings, bank_source, own_database

    settings = Settings(database or own_database(), practice=bank_source(bank), trust_code=trust_code)
    run_drill(settings, focus, progress)


def usual_database(exam: Path | None) -> str:
    """A built exam's own record, or else the user's file."""
    from paribus.course.folder import record_path
    from paribus.course.record.database import open_record
    from paribus.server.settings import own_database

    if exam is None:
        return own_database()
    with open_record(exam, write=False):  # says so if the folder holds no exam
        return str(record_path(exam))
