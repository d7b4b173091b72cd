"""Takes handed-in attempts into the record. These are chores, so a restart at any point loses nothing."""

import logging
from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sql
from msgspec.structs import replace
from sqlalchemy.exc import SQLAlchemyError

from paribus.course.answers.intake import Answer, take_in
from paribus.course.marking.marks import read_marks
from paribus.course.marking.rulings import Rulings
from paribus.course.marking.scripts import Job, remember_runs, run_scripts
from paribus.course.record import papers
from paribus.course.record.database import Record
from paribus.course.record.packing import PartKeys, pack
from paribus.generator.workers import Workers
from paribus.grader.keys import CodeKey
from paribus.server.activities import Activity, find_activity, find_seat, lock_activity
from paribus.server.boxes import answer_in
from paribus.server.quiz.attempts import Attempt, change_attempt, drafts_of, find_attempt, hand_in
from paribus.server.quiz.standing import catch_up
from paribus.server.rules import GRACE
from paribus.server.site import Site
from paribus.server.tables import UNMARKED, attempts, seats

_AT_ONCE = 10  # attempts in one transaction, during which SQLite saves no answer
_RUNNING = (
    sql.select(*attempts.c["activity", "student", "number", "started"], seats.c.extra_minutes)
    .join_from(attempts, seats)
    .where(UNMARKED, attempts.c.handed_in.is_(None))
)
_HANDED_IN = (
    sql.select(attempts)
    .where(UNMARKED, attempts.c.handed_in.is_not(None))
    .order_by(attempts.c.number, attempts.c.handed_in)
)

Scripts = dict[tuple[str, str], dict[str, CodeKey]]  # by student and source, the parts that it answers


def close_overdue(site: Site) -> None:
    """Hand in each attempt whose time is up, be the student there or not."""
    now = site.now()
    with site.read() as db:
        running = db.execute(_RUNNING).all()
        rules = {id: find_activity(db, id).rules for id in {row.activity for row in running}}
    ends = ((row, rules[row.activity].deadline(row.started, row.extra_minutes)) for row in running)
    overdue = (row for row, end in ends if end is not None and end + GRACE < now)
    for batch in papers.in_batches(overdue, 50):
        with site.write() as db:
            for id, student, number, *_ in batch:
                quiz, seat = find_seat(db, id, student)
                if not find_attempt(db, quiz, student, number).is_open(quiz, seat, now):
                    hand_in(db, quiz, seat, number, now)


def mark_handed_in(site: Site) -> None:
    waiting = defaultdict(list)
    with site.read() as db:
        for row in db.execute(_HANDED_IN).all():
            waiting[row.activity, row.number].append(Attempt(*row))
    for group in waiting.values():
        for batch in papers.in_batches(group, _AT_ONCE):
            _mark_or_split(site, batch)


def _mark_or_split(site: Site, batch: list[Attempt]) -> None:
    """An attempt on which the grader fails goes to a person, and keeps no other waiting."""
    try:
        _mark(site, batch)
    except SQLAlchemyError:
        raise  # no fault of the attempt's: the next round tries again
    except Exception:
        if len(batch) > 1:
            for attempt in batch:
                _mark_or_split(site, [attempt])
        else:
            logging.getLogger("paribus").exception("Could not mark the attempt of %r", batch[0].student)
            _mark(site, batch, doubt="The grader failed on this attempt, so it is to be marked by hand.")


def _mark(site: Site, batch: Sequence[Attempt], doubt: str = "") -> None:
    answers: list[Answer] = []
    scripts: Scripts = defaultdict(dict)
    with site.read() as db:
        quiz = find_activity(db, batch[0].activity)
        for attempt in batch:
            answers += _answers(quiz.record(db), attempt, scripts)
    if doubt:
        doubts = {(one.student, one.part): doubt for one in answers if one.text}
    else:
        doubts = _run_ahead(site, quiz, scripts)
    with site.write() as db:
        lock_activity(db, quiz)
        record = quiz.record(db)
        new = {
            one.student: one
            for one in batch
            if find_attempt(db, quiz, one.student, one.number).result is None
        }
        papers.deal_versions(record, {student: attempt.version for student, attempt in new.items()})
        taken = [
            replace(one, doubt=doubts.get((one.student, one.part), ""))
            for one in answers
            if one.student in new
        ]
        take_in(record, taken, Workers(1), trust_code=site.settings.trust_code, note="online")
        for result in read_marks(record, new):
            change_attempt(db, new[result.student.id], result=pack(result))
        catch_up(site, db, quiz, new)


def _answers(record: Record, attempt: Attempt, scripts: Scripts) -> list[Answer]:
    """One for every part, blank or not. Adds the scripts among them to `scripts`."""
    boxes, rulings, answers = drafts_of(record.db, attempt), Rulings(record), []
    for question in papers.load_version(record, attempt.version).questions:
        for part in question.variant.parts:
            id = f"{question.slot}.{part.id}"
            typed = answer_in(part.form, boxes.get(id, ()))
            answers.append(Answer(attempt.student, id, typed, f"online, attempt {attempt.number}"))
            key = rulings.keys(id, attempt.version, PartKeys(part.key)).key
            if typed and isinstance(key, CodeKey):
                scripts[attempt.student, typed][id] = key
    return answers


def _run_ahead(site: Site, quiz: Activity, scripts: Scripts) -> dict[tuple[str, str], str]:
    """Run scripts outside any transaction, and leave their verdicts where the record will look first.

    Returns, by student and part, why a person must look at those that got no verdict.
    """
    if not scripts:
        return {}
    jobs: list[Job] = [(source, keys) for (_, source), keys in scripts.items()]
    verdicts = run_scripts(site.settings.trust_code, jobs)
    with site.write() as db:
        lock_activity(db, quiz)
        remember_runs(quiz.record(db), jobs, verdicts)
    doubts = {}
    for (student, _), given in zip(scripts, verdicts, strict=True):
        if unsettled := [verdict for verdict in given.values() if verdict.pending]:
            # Such a run is not remembered, so its other parts wait too, or the record would run it again.
            for part, verdict in given.items():
                doubts[student, part] = verdict.message or unsettled[0].message or "A person must read this."
    return doubts
