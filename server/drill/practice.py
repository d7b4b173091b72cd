"""One student at a drill. The web pages and the terminal both go through this.

A request reads all that it needs in one statement, and holds no lock while it grades. A move is then stored
only if the question's step is still the one that was read. Progress changes only with a question's last
step, so that one test also shows that the progress which was read still holds.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import TYPE_CHECKING

import sqlalchemy as sql
from msgspec import msgpack

from paribus.course.marking.scripts import run_scripts
from paribus.grader.errors import ParibusError, suggest
from paribus.grader.grade import grade_response
from paribus.grader.keys import CodeKey
from paribus.grader.verdict import Verdict
from paribus.server.activities import ACTIVITY, Activity, activity_in, change_seat
from paribus.server.boxes import answer_in
from paribus.server.drill.choosing import Choice, choices
from paribus.server.drill.progress import Progress, progress_in, score_drill
from paribus.server.drill.stock import Stocked, shelf_of, stocked
from paribus.server.drill.task import Task, Work
from paribus.server.generating import drill_bank
from paribus.server.refusal import Refusal
from paribus.server.site import Site
from paribus.server.tables import activities, owned, seats, tasks, upsert, whose

if TYPE_CHECKING:
    from paribus.generator.content.exercise import Exercise


def _seat_with_task(number: sql.ColumnElement[int]) -> sql.Executable:
    task = tasks.c["number", "variant", "focus", "reason", "step", "work", "finished"]
    joined = seats.join(activities).outerjoin(tasks, owned(tasks) & (tasks.c.number == number))
    return (
        sql.select(*ACTIVITY, seats.c.link, seats.c.progress, *task).select_from(joined).where(owned(seats))
    )


_CHANCE = Random()
_WORK = msgpack.Decoder(tuple[Work, ...])
_LAST_NUMBER = sql.select(sql.func.max(tasks.c.number)).where(owned(tasks)).correlate(None)
_LATEST = _seat_with_task(_LAST_NUMBER.scalar_subquery())
_NUMBERED = _seat_with_task(sql.bindparam("of_number"))
_MOVE = tasks.update().where(owned(tasks, "number", "step"))


@dataclass
class Practice:
    """As it was last read or stored. The methods that make a move keep it up to date."""

    site: Site
    drill: Activity
    student: str
    link: str
    progress: Progress
    task: Task | None

    @classmethod
    def load(cls, site: Site, activity: int, student: str, number: int | None = None) -> "Practice":
        """With the question of this number, or else the latest."""
        with site.read() as db:
            query = _LATEST if number is None else _NUMBERED
            row = db.execute(query, whose(activity, student, number=number)).first()
        if row is None:
            raise Refusal(404, "There is no such student here.")
        *drill, link, progress, found, variant, focus, reason, step, work, finished = row
        task = found and Task(
            found, stocked(site, variant), focus, reason, step, _WORK.decode(work), finished
        )
        return cls(site, activity_in(drill), student, link, progress_in(progress), task)

    @property
    def in_hand(self) -> Task:
        if self.task is None:
            raise Refusal(404, "You have had no question of this number.")
        return self.task

    def move_on(self, focus: str = "", *, same: bool = False) -> Task:
        """Leave the latest question for a new one, which is stored first. `same` keeps the exercise."""
        skills, last = skills_of(self.drill, focus), self.task
        while last and not last.finished:
            last = self.keep(last.left())
        wanted = choices(skills, self.progress, last.variant.skill if last else "", self.site.now(), _CHANCE)
        if same and last and last.variant.exercise in drill_bank(str(self.drill.bank)).exercises:
            wanted = iter([Choice(last.variant.exercise, "again")])
        choice, found = self._first_that_serves(wanted)
        number, work = last.number + 1 if last else 1, (Work(),) * len(found.variant.parts)
        task = Task(number, found, focus, choice.reason, 0, work)
        row = {"activity": self.drill.id, "student": self.student, "number": number, "variant": found.id}
        row |= {"focus": focus, "reason": choice.reason, **_state(task)}
        with self.site.write_one() as db:
            stored = db.execute(upsert(db, tasks), row).rowcount
        return self._settle(task, self.progress, stored)

    def answer(self, boxes: Sequence[str]) -> Task:
        task = self.in_hand
        key, typed = task.part.key, answer_in(task.part.form, boxes)
        if not typed:
            verdict = Verdict("unreadable", message="Give an answer first.")
        elif isinstance(key, CodeKey):
            verdict = run_scripts(self.site.settings.trust_code, [(typed, {"": key})])[0][""]
        else:
            verdict = grade_response(key, typed)
        return self.keep(task.answered(tuple(boxes), verdict))

    def keep(self, after: Task) -> Task:
        """Store a move, unless another got there first. Returns what stands."""
        before, progress = self.in_hand, self.progress
        move = whose(self.drill.id, self.student, number=before.number, step=before.step) | _state(after)
        if not after.finished:
            with self.site.write_one() as db:
                stored = db.execute(_MOVE, move).rowcount
        else:
            progress = progress.after(after, self.site.now())
            with self.site.write() as db:
                if stored := db.execute(_MOVE, move).rowcount:
                    change_seat(db, self.drill.id, self.student, progress=msgpack.encode(progress))
                    if after.solved:
                        score_drill(self.site, db, self.drill, self.student, progress)
        return self._settle(after, progress, stored)

    def _settle(self, task: Task, progress: Progress, stored: int) -> Task:
        """If another request got there first, such as the first of a double click, its move stands."""
        if stored:
            self.task, self.progress = task, progress
        else:
            first = self.load(self.site, self.drill.id, self.student, task.number)
            self.task, self.progress = first.task, first.progress
        return self.in_hand

    def _first_that_serves(self, wanted: Iterator[Choice]) -> tuple[Choice, Stocked]:
        for choice in wanted:
            shelf = shelf_of(self.site, str(self.drill.bank), choice.exercise)
            try:
                found = shelf.take(self.progress.met.get(choice.exercise, ()))
            except ParibusError as error:  # one faulty exercise must not end the drill
                logging.getLogger("paribus").warning("Left out %s: %s", choice.exercise, error)
                continue
            if not choice.misconception or choice.misconception in found.misconceptions:
                return choice, found
        raise Refusal(409, "No question could be made for this. Pick another topic.")


def _state(task: Task) -> dict[str, object]:
    return {"step": task.step, "work": msgpack.encode(task.work), "finished": task.finished}


def skills_of(drill: Activity, focus: str = "") -> "dict[str, list[Exercise]]":
    """The exercises of each skill, in the order of the syllabus. `focus` keeps one topic or one skill."""
    skills = _skills(str(drill.bank), drill.rules.topics)
    if not focus:
        return skills
    if kept := {skill: found for skill, found in skills.items() if focus in (skill, found[0].topic)}:
        return kept
    known = {*skills, *(found[0].topic for found in skills.values())}
    raise Refusal(404, f"There is no topic or skill '{focus}'. {suggest(focus, known)}")


@cache
def _skills(source: str, topics: tuple[str, ...]) -> "dict[str, list[Exercise]]":
    bank = drill_bank(source)
    skills: dict[str, list[Exercise]] = {skill: [] for skill in bank.syllabus}
    for exercise in bank.exercises.values():
        if not topics or exercise.topic in topics:
            skills.setdefault(exercise.skill, []).append(exercise)
    return {skill: found for skill, found in skills.items() if found}
