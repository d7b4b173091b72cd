"""One student at a drill. The web pages and the terminal both go through this."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import TYPE_CHECKING

import sqlalchemy as sql
from fsrs import Rating
from msgspec import msgpack
from msgspec.structs import asdict, replace

from paribus.course.marking.scripts import run_scripts
from paribus.generator.variant import misconceptions_in
from paribus.grader.errors import ParibusError, suggest
from paribus.grader.grade import grade_response
from paribus.grader.keys import CodeKey
from paribus.grader.verdict import Verdict
from paribus.server.activities import Activity, post_scores
from paribus.server.boxes import answer_in
from paribus.server.cores import on_every_core
from paribus.server.drill.choosing import Choice, choices
from paribus.server.drill.memory import Memories, Memory, recall, remember
from paribus.server.drill.stock import Stocked, stocked, stored_variant
from paribus.server.drill.task import Task, Work
from paribus.server.generating import drill_bank
from paribus.server.refusal import Refusal
from paribus.server.site import Score, Site
from paribus.server.tables import owned, stock, tasks, upsert, whose

if TYPE_CHECKING:
    from paribus.generator.content.exercise import Exercise

_CHANCE = Random()
_TASKS = sql.select(tasks, stock.c.body).join_from(tasks, stock).where(owned(tasks))
_LATEST = _TASKS.order_by(tasks.c.number.desc()).limit(1)
_NUMBERED = _TASKS.where(owned(tasks, "number"))
_MET = sql.select(tasks.c.exercise, sql.func.count()).where(owned(tasks)).group_by(tasks.c.exercise)
_SOLVED = sql.select(sql.func.count()).where(owned(tasks), tasks.c.solved)
_MOVE = tasks.update().where(owned(tasks, "number", "step"))


@dataclass(frozen=True)
class Practice:
    site: Site
    drill: Activity
    student: str

    def task(self, number: int | None = None) -> Task | None:
        """That of this number, or else the latest."""
        with self.site.read() as db:
            return self.task_in(db, number)

    def task_in(self, db: sql.Connection, number: int | None = None) -> Task | None:
        query = _LATEST if number is None else _NUMBERED
        row = db.execute(query, whose(self.drill.id, self.student, number=number)).first()
        if row is None:
            return None
        variant, work = stored_variant(row.body), msgpack.decode(row.work, type=tuple[Work, ...])
        return Task(row.number, row.exercise, variant, row.focus, row.reason, row.step, work, row.finished)

    def move_on(self, last: Task | None, focus: str = "", *, same: bool = False) -> Task:
        """Leave the latest question for a new one, which is stored first. `same` keeps the exercise."""
        skills = skills_of(self.drill, focus)
        if last and not last.finished:
            self.keep(last, last.left())
        with self.site.read() as db:
            memories = recall(db, self.drill.id, self.student)
            met = dict(db.execute(_MET, whose(self.drill.id, self.student)).all())
        wanted = choices(skills, memories, met, last.variant.skill if last else "", self.site.now(), _CHANCE)
        if same and last and last.exercise in drill_bank(str(self.drill.bank)).exercises:
            wanted = iter([Choice(last.exercise, "again")])
        choice, (id, variant) = self._first_that_serves(wanted, met)
        work = (Work(),) * len(variant.parts)
        task = Task(last.number + 1 if last else 1, choice.exercise, variant, focus, choice.reason, 0, work)
        row = asdict(task) | {"activity": self.drill.id, "student": self.student, "solved": False}
        with self.site.write() as db:
            new = db.execute(upsert(db, tasks), row | {"variant": id, "work": msgpack.encode(work)}).rowcount
            return task if new else self.task_in(db) or task  # a second click gets what the first one got

    def answer(self, task: Task, boxes: Sequence[str]) -> Task:
        key, typed = task.part.key, answer_in(task.part.form, boxes)
        if not typed:
            verdict = Verdict("unreadable", message="Give an answer first.")
        elif isinstance(key, CodeKey):
            verdict = self._run(key, typed)
        else:
            verdict = grade_response(key, typed)
        return self.keep(task, task.answered(tuple(boxes), verdict))

    def keep(self, before: Task, after: Task) -> Task:
        """Store a move with all that it teaches us, unless another got there first. Returns what stands."""
        moved = {"step": after.step, "work": msgpack.encode(after.work), "finished": after.finished}
        which = whose(self.drill.id, self.student, number=before.number, step=before.step)
        with self.site.write() as db:
            if db.execute(_MOVE, which | moved | {"solved": after.solved}).rowcount:
                if after.finished or _slips(after).keys() - _slips(before).keys():
                    memories = recall(db, self.drill.id, self.student)
                    remember(
                        db, self.drill.id, self.student, _lessons(before, after, memories, self.site.now())
                    )
                if after.solved:
                    score_drill(self.site, db, self.drill, self.student)
                return after
        return self.task(before.number) or before

    @on_every_core()
    def _run(self, key: CodeKey, source: str) -> Verdict:
        return run_scripts(self.site.settings.trust_code, [(source, {"": key})])[0][""]

    def _first_that_serves(self, wanted: Iterator[Choice], met: dict[str, int]) -> tuple[Choice, Stocked]:
        for choice in wanted:
            times = met.get(choice.exercise, 0)
            try:
                found = stocked(self.site, str(self.drill.bank), choice.exercise, self.student, times)
            except ParibusError as error:  # one faulty exercise must not end the drill
                logging.getLogger("paribus").warning("Left out %s: %s", choice.exercise, error)
                continue
            if not choice.misconception or choice.misconception in misconceptions_in(found.variant):
                return choice, found
        raise Refusal(409, "No question could be made for this. Pick another topic.")


def skills_of(drill: Activity, focus: str = "") -> "dict[str, list[Exercise]]":
    """The exercises of each skill, in the order of the syllabus. `focus` keeps one topic or one skill."""
    skills = _skills(str(drill.bank), drill.rules.topics)
    if not focus:
        return skills
    if kept := {skill: found for skill, found in skills.items() if focus in (skill, found[0].topic)}:
        return kept
    known = {*skills, *(found[0].topic for found in skills.values())}
    raise Refusal(404, f"There is no topic or skill '{focus}'. {suggest(focus, known)}")


def count_solved(db: sql.Connection, drill: Activity, student: str) -> int:
    return db.scalar(_SOLVED, whose(drill.id, student)) or 0


def score_drill(site: Site, db: sql.Connection, drill: Activity, student: str) -> None:
    if drill.points:
        solved = min(count_solved(db, drill, student), drill.points)
        post_scores(site, db, [Score(drill.id, student, solved, drill.points, 0)])


@cache
def _skills(source: str, topics: tuple[str, ...]) -> "dict[str, list[Exercise]]":
    bank = drill_bank(source)
    skills: dict[str, list[Exercise]] = {skill: [] for skill in bank.syllabus}
    for exercise in bank.exercises.values():
        if not topics or exercise.topic in topics:
            skills.setdefault(exercise.skill, []).append(exercise)
    return {skill: found for skill, found in skills.items() if found}


def _slips(task: Task) -> dict[str, str]:
    """Each misconception that was shown, with what the student was told."""
    return {
        slip.misconception: slip.message for work in task.work for slip in work.slips if slip.misconception
    }


def _lessons(before: Task, after: Task, memories: Memories, now: float) -> Iterator[Memory]:
    """A misconception is missed when it shows, and passed by solving a question that could reveal it."""
    for name, message in _slips(after).items():
        if name not in _slips(before):
            memory = memories.get(("misconception", name), Memory("misconception", name, ""))
            yield replace(memory, exercise=after.exercise, message=message).reviewed(Rating.Again, now)
    if after.finished and (rating := after.rating):
        skill = after.variant.skill
        yield memories.get(("skill", skill), Memory("skill", skill, after.exercise)).reviewed(rating, now)
        held = [memory for memory in memories.values() if memory.kind == "misconception"]
        if after.solved and held:
            avoided = misconceptions_in(after.variant)
            yield from (memory.reviewed(rating, now) for memory in held if memory.name in avoided)
