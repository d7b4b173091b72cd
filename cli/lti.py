"""The commands that connect an LMS from a script. A running server sees each change at once."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from click import Choice, argument, group, option

from paribus.cli import options
from paribus.cli.completion import bank_names
from paribus.cli.serve import usual_database

if TYPE_CHECKING:
    from paribus.server.site import Site

served_exam = option(
    "--exam", metavar="DIR", type=options.FOLDER, help="The built exam, if you run `paribus serve DIR`."
)
_UNUSUAL = "For another LMS, or a Canvas that you host."


@group()
def lti() -> None:
    """Connect the server to an LMS, by LTI 1.3."""


@lti.command()
@argument("url", help="The address of this server.")
@options.database
@served_exam
def urls(url: str, database: str | None, exam: Path | None) -> None:
    """Show what to paste into the LMS."""
    from paribus.server.lti.tool import addresses_at, public_key

    ours = addresses_at(url)
    with _site(database, exam) as site:
        print(f"Tool, redirect and content selection URL: {ours.launch}")
        print(f"Login URL: {ours.login}\nKey set: {ours.keys}\nCanvas JSON URL: {ours.canvas}")
        print(public_key(site), end="")


@lti.command()
@argument("kind", type=Choice(["moodle", "canvas", "other"]), help="Which LMS it is.")
@argument("addresses", metavar="URL...", nargs=-1, required=True, help="Each address of the LMS.")
@option("--client-id", metavar="ID", required=True, help="What the LMS calls us.")
@option(
    "--deployment", metavar="ID", multiple=True, required=True, help="A deployment ID. Repeat it for several."
)
@option("--issuer", metavar="URL", default="", help=_UNUSUAL)
@option("--auth-url", metavar="URL", default="", help=_UNUSUAL)
@option("--token-url", metavar="URL", default="", help=_UNUSUAL)
@option("--keys-url", metavar="URL", default="", help=_UNUSUAL)
@option("--locked-ids", is_flag=True, help="Students can't edit their ID number, so it may seat them.")
@options.database
@served_exam
def register(
    kind: str,
    addresses: tuple[str, ...],
    client_id: str,
    deployment: tuple[str, ...],
    locked_ids: bool,
    database: str | None,
    exam: Path | None,
    **unusual: str,
) -> None:
    """Let an LMS launch this server, or change its details."""
    from paribus.server.lti import platforms

    platform = platforms.describe_platform(
        kind, list(addresses), client_id, list(deployment), locked_ids=locked_ids, **unusual
    )
    with _site(database, exam) as site, site.write() as db:
        platforms.register(db, platform)
    print(f"Registered {platform.issuer}, with the client ID {platform.client_id}.")


@lti.command("open")
@argument("source", metavar="BANK|DIR", shell_complete=bank_names, help="A bank, or a built exam.")
@option("--drill", is_flag=True, help="Open the bank as a drill, not as a quiz.")
@options.database
@served_exam
def open_(source: str, drill: bool, database: str | None, exam: Path | None) -> None:
    """Open a quiz or a drill.

    It prints the custom parameter with which a link in the LMS opens it.
    """
    from paribus.server.lti.courses import PARAMETER, home_of
    from paribus.server.opening import open_built_exam, open_drill, open_quiz
    from paribus.server.settings import bank_source

    built = Path(source) if Path(source).is_dir() and not drill else None
    with _site(database, exam or built) as site:
        opener = open_drill if drill else open_quiz
        activity = open_built_exam(site, built) if built else opener(site, bank_source(source))
        with site.write() as db:
            print(f"{PARAMETER}={home_of(db, activity.id).code}")


@lti.command()
@options.database
@served_exam
def status(database: str | None, exam: Path | None) -> None:
    """List the LMSs, the courses, and the scores that wait."""
    from paribus.server.activities import list_activities
    from paribus.server.lti.courses import PARAMETER, home_of
    from paribus.server.lti.outbox import standing
    from paribus.server.lti.platforms import list_platforms

    with _site(database, exam) as site, site.write() as db:
        lines = [
            f"LMS {one.addresses[0]}: client ID {one.client_id}, deployment {', '.join(one.deployments)}"
            for one in list_platforms(db)
        ] or ["No LMS is registered."]
        for activity in list_activities(db):
            home, (sent, waiting) = home_of(db, activity.id), standing(db, activity, site.now())
            where = (
                f"in {home.title}, {sent} sent" if home.course else f"in no course, {PARAMETER}={home.code}"
            )
            lines.append(f"{activity.title} ({activity.kind} {activity.id}): {where}")
            lines += (f"  {len(rows)} waiting: {reason}" for reason, rows in waiting.items())
    print(*lines, sep="\n")


@contextmanager
def _site(database: str | None, exam: Path | None) -> Iterator["Site"]:
    """The command has imported LTI's tables by now, so any that are missing get made."""
    from paribus.server.opening import open_built_exam
    from paribus.server.settings import Settings
    from paribus.server.site import Site

    with closing(Site(Settings(database or usual_database(exam)))) as site:
        if exam:
            open_built_exam(site, exam)
        yield site
