"""The report as HTML. It has no script and no inline style, so the server can show it as it is."""

import os
import shlex
import subprocess
from pathlib import Path

from markupsafe import Markup

from paribus.course.folder import instructor_folder
from paribus.course.pages import REPORT_STYLE, render_body
from paribus.course.progress import count, some
from paribus.course.report import charts
from paribus.course.report.drills import DRILLS
from paribus.course.report.fairness import SMALLEST_GROUP
from paribus.course.report.findings import Findings
from paribus.course.report.statistics import FEWEST
from paribus.course.student import Student
from paribus.publisher.html import page


def report_page(findings: Findings, folder: Path) -> str:
    style = Markup(f"<style>{REPORT_STYLE.read_text(encoding='utf-8')}</style>")
    return page(f"Report: {findings.exam.title}", report_body(findings, folder), style)


def report_body(findings: Findings, folder: Path | None = None) -> Markup:
    """Without a folder there is nothing to run a command on, so the page names the server's tabs."""
    exercises = findings.bank.exercises if findings.bank else {}
    return render_body(
        "report.html",
        **findings._asdict(),
        findings=findings,
        folder=folder,
        drills=folder and findings.bank and instructor_folder(folder) / DRILLS,
        titles={name: exercise.title for name, exercise in exercises.items()},
        charts=charts,
        command=_command,
        count=count,
        some=some,
        percent=_percent,
        signed=_signed,
        people=_people,
        how_often=how_often,
        FEWEST=FEWEST,
        SMALLEST_GROUP=SMALLEST_GROUP,
    )


def _command(*words: object) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["paribus", *map(str, words)])


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _signed(value: float, style: str = ".2f") -> str:
    return f"{value:z{style}}".replace("-", "−")


def _people(students: list[Student]) -> str:
    names = [
        f"version {one.id}" if one.anonymous else f"{one.name} ({one.id})" if one.name else one.id
        for one in students
    ]
    return some(names, 3)


def how_often(expected: float) -> str:
    """How often an honest class would show such a match, to one figure."""
    if expected >= 0.67:
        return f"about {count(round(float(f'{expected:.1g}')), 'time')} in every honest class"
    if expected < 1e-6:
        return "in fewer than 1 in a million honest classes"
    return f"in about 1 in {float(f'{1 / expected:.1g}'):,.0f} honest classes"
