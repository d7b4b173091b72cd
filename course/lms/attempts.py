"""Takes in an LMS's file of responses: who each student is, which attempt counts, and what they drew."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from paribus.course.answers.intake import Answer, note_new_hands
from paribus.course.answers.make_ups import former_answers, making_up
from paribus.course.answers.reading import Reading
from paribus.course.lms.differences import Difference
from paribus.course.lms.people import Class, Person
from paribus.course.lms.reports import Attempt, Report
from paribus.course.lms.tracing import Drawn, Tracer
from paribus.course.progress import count, some
from paribus.course.record import papers, tables
from paribus.course.record.database import Record
from paribus.grader.errors import ParibusError, suggest
from paribus.grader.verdict import Verdict
from paribus.publisher.lms.label import find_labels

ATTEMPTS = ("best", "last", "first")

_HANDOUTS = {"html", "pdf", "docx"}  # the formats in which a student meets a code part


class Sitting(NamedTuple):
    attempt: Attempt
    drawn: list[Drawn]
    verdicts: list[Verdict]

    @property
    def score(self) -> float:
        marks = zip(self.drawn, self.verdicts, strict=True)
        return round(sum(one.points * verdict.score for one, verdict in marks if not verdict.pending), 6)


def read_attempts(record: Record, report: Report, name: str, rule: str) -> Reading:
    if rule not in ATTEMPTS:
        raise ParibusError(f"--attempt can't be '{rule}'. {suggest(rule, ATTEMPTS)}")
    reading, tracer = Reading(deals=True), Tracer(record, report.lms)
    finished = [attempt for attempt in report.attempts if attempt.finished]
    if finished and not any(tracer.label(seen) for attempt in finished for seen in attempt.questions):
        raise ParibusError(
            f"No question in {name} bears a variant code of this exam. Is it from another quiz?"
        )
    students = _students(record, finished, reading)
    sittings = defaultdict(list)
    for attempt in finished:
        if attempt.person in students and (drawn := _trace(tracer, attempt, reading)):
            sittings[students[attempt.person]].append(Sitting(attempt, drawn, tracer.judge(drawn)))
    chosen = {student: _choose(own, rule) for student, own in sittings.items()}
    notes = [f"read as {report.lms}'s responses."]
    if repeats := [student for student, own in sittings.items() if len(own) > 1]:
        notes.append(f"the {rule} finished attempt counts (see --attempt) for {some(repeats)}.")
    if unfinished := [str(attempt.person) for attempt in report.attempts if not attempt.finished]:
        notes.append(f"left out {count(len(unfinished), 'unfinished attempt')}, by {some(unfinished)}.")
    if any(not find_labels(seen.text) for attempt in finished for seen in attempt.questions):
        notes.append("passed over questions that bear no variant code.")
    if made_up := _since_made_up(record, chosen):
        notes.append(f"left out {some(made_up)}, since given a make-up.")
        chosen = {student: sitting for student, sitting in chosen.items() if student not in made_up}
    notes += _deal(record, chosen, name)
    for student, sitting in chosen.items():
        reading.answers += [_answer(student, sitting.attempt, one) for one in sitting.drawn]
    reading.differences = [one for pair in chosen.items() for one in _differences(*pair, report)]
    if report.lms == "Moodle" and (
        waiting := [s for s, sitting in chosen.items() if not _comparable(sitting)]
    ):
        notes.append(f"Moodle gives totals only, and these are not ready to compare: {some(waiting)}.")
    reading.notes[:0] = [f"{name}: {note}" for note in notes]
    reading.problems = list(dict.fromkeys(reading.problems))
    return reading


def _students(record: Record, attempts: list[Attempt], reading: Reading) -> dict[Person, str]:
    """An exam that was built without a roster takes whoever sat it."""
    everyone = papers.list_students(record)
    places = {attempt.person: attempt.place for attempt in attempts}
    found, by_name = Class(everyone).match(places)
    if by_name:
        reading.notes.append(f"Known by name, not by id: {some([f'{p} as {found[p]}' for p in by_name])}.")
    taken, new = {student.id for student in everyone}, []
    numbered = any(student.anonymous for student in everyone)
    for person, place in places.items():
        if person in found:
            continue
        if numbered and person.id:
            student = person.student()
            while student.id in taken:  # a Canvas id can be a version's number too
                student = replace(student, id=f"lms-{student.id}")
            taken.add(student.id)
            found[person] = student.id
            new.append(student)
        else:
            reading.problems.append(
                f"{place}: '{person}' is not on the roster. `paribus add` adds a student."
            )
    papers.enrol(record, new)
    return found


def _trace(tracer: Tracer, attempt: Attempt, reading: Reading) -> list[Drawn]:
    drawn: list[Drawn] = []
    for seen in attempt.questions:
        if label := tracer.label(seen):
            if parts := tracer.trace(seen, label, {one.id for one in drawn}):
                drawn += parts
            else:
                reading.problems.append(
                    f"{attempt.place}: variant {label} is a second question from one pool, or was edited."
                )
        elif strange := find_labels(seen.text):
            reading.problems.append(f"{attempt.place}: variant {strange[-1]} is not of this exam.")
    return drawn


def _choose(sittings: list[Sitting], rule: str) -> Sitting:
    if rule == "best":  # by our marks so far; of equals, the latest
        return max(reversed(sittings), key=lambda sitting: sitting.score)
    return sittings[0 if rule == "first" else -1]


def _since_made_up(record: Record, chosen: dict[str, Sitting]) -> list[str]:
    """Those whose attempt was taken in before they were given a make-up."""
    former = former_answers(record, {student: {version} for student, version in making_up(record).items()})
    return [
        student
        for student, sitting in chosen.items()
        if student in former and all((one.id, one.reply.text) in former[student] for one in sitting.drawn)
    ]


def _deal(record: Record, chosen: dict[str, Sitting], name: str) -> list[str]:
    """Each student now holds what they drew, and the code parts of any copy that was handed out to them."""
    held = papers.hands_of(record, chosen)
    handed_out = bool(_HANDOUTS.intersection(record.recipe()[2]))
    answered = set(record.db.scalars(record.select(tables.responses, "student").distinct()))
    hands, moved, code = {}, [], set()
    for student, sitting in chosen.items():
        before = {part.id: (one, part) for one in held[student] for part in one.outline.parts}
        now = {one.id: (one.slot, one.version, one.points) for one in sitting.drawn}
        for id, (one, part) in before.items():
            if part.kind == "code" and handed_out and id not in now:
                now[id] = (one.slot, one.version, part.points)
                code.add(id)
        if now != {id: (one.slot, one.version, part.points) for id, (one, part) in before.items()}:
            parts: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
            for id, (slot, version, points) in now.items():
                parts[slot, version][id] = points
            hands[student] = [papers.Deal(*variant, points) for variant, points in parts.items()]
            moved += [student] if student in answered else []
    if hands:
        papers.deal(record, hands)
        note_new_hands(record, moved, f"as drawn in {name}")
    notes = [f"this attempt takes the place of earlier answers by {some(moved)}."] if moved else []
    if code:
        notes.append(f"the code parts that were handed out still count: {some(sorted(code))}.")
    return notes


def _answer(student: str, attempt: Attempt, one: Drawn) -> Answer:
    text, as_choice, doubt = one.reply
    raw = one.seen.response
    source = f"{attempt.place}, as {raw!r}" if raw != text else attempt.place
    return Answer(student, one.id, text, source, as_choice, doubt, erases=True)


def _comparable(sitting: Sitting) -> bool:
    whole = len({id(one.seen) for one in sitting.drawn}) == len(sitting.attempt.questions)
    return whole and sitting.attempt.grade is not None and not any(v.pending for v in sitting.verdicts)


def _differences(student: str, sitting: Sitting, report: Report) -> Iterator[Difference]:
    """Both systems round their marks to two decimals."""
    possible = sum(one.points for one in sitting.drawn)
    if sitting.attempt.grade is not None and _comparable(sitting) and possible:
        ours = sitting.score / possible * report.out_of
        if abs(ours - sitting.attempt.grade) > 0.0051:
            yield Difference(student, "total", ours, sitting.attempt.grade, report.out_of)
    for one, verdict in zip(sitting.drawn, sitting.verdicts, strict=True):
        share = one.seen.share
        if share is not None and not verdict.pending and abs(verdict.score - share) * one.points > 0.0051:
            marks = (verdict.score * one.points, share * one.points, one.points)
            yield Difference(student, one.id, *marks, one.seen.response, verdict.message)
