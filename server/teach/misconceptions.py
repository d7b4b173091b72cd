"""What the class gets wrong: for a quiz the whole class report, and for a drill a tally."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

import sqlalchemy as sql
from starlette.responses import Response

from paribus.server.access import Instructor
from paribus.server.activities import Activity
from paribus.server.drill.memory import Memory
from paribus.server.drill.progress import class_progress
from paribus.server.generating import drill_bank
from paribus.server.routing import router_at

router = router_at("/teach/{activity:serial}")


class Tally(NamedTuple):
    name: str
    message: str
    students: int
    where: list[str]


class Findings(NamedTuple):
    students: int
    tallies: list[Tally]
    success: list[tuple[str, float]]  # by skill, the weakest first


@router.get("/misconceptions")
def misconceptions(call: Instructor) -> Response:
    with call.site.snapshot() as db:
        activity = call.activity(db)
        if activity.kind == "quiz":
            from paribus.course.report.findings import examine
            from paribus.course.report.page import report_body

            report = report_body(examine(activity.record(db)))
            return call.page("teach/report.html", activity=activity, report=report)
        findings = _in_drill(db, activity)
    syllabus = drill_bank(str(activity.bank)).syllabus
    return call.page("teach/misconceptions.html", activity=activity, findings=findings, syllabus=syllabus)


def _in_drill(db: sql.Connection, drill: Activity) -> Findings:
    students, slips, scores = 0, defaultdict(list), defaultdict(list)
    for _, progress in class_progress(db, drill):
        students += bool(progress.memories)
        for memory in progress.memories.values():
            if memory.kind == "skill":
                scores[memory.name].append(1 - memory.missed / memory.seen)
            else:
                slips[memory.name].append(memory)
    tallies = sorted(map(_tally, slips.values()), key=lambda tally: -tally.students)
    success = sorted(((name, fmean(given)) for name, given in scores.items()), key=lambda pair: pair[1])
    return Findings(students, tallies, success)


def _tally(slips: list[Memory]) -> Tally:
    """Of one misconception, from each student who has shown it."""
    ((usual, _),) = Counter(slip.message for slip in slips).most_common(1)
    return Tally(slips[0].name, usual, len(slips), sorted({slip.exercise for slip in slips}))
