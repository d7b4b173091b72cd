"""How often the report finds what was planted, and how often it cries wolf."""

import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from paribus.course.answers.intake import Answer, take_in
from paribus.course.build import build
from paribus.course.marking.rulings import current_keys
from paribus.course.pretend import Answers, as_if_miskeyed, mistaken_answers, pretend_answers, with_copier
from paribus.course.record import papers
from paribus.course.record.database import Record, open_record
from paribus.course.report.findings import Findings, examine

PLANTED = "dropped-power-rule"


def findings_for(record: Record, answers: Answers) -> Findings:
    with record.db.begin_nested() as trial:
        take_in(record, (Answer(*answer, "simulated") for answer in answers))
        findings = examine(record)
        trial.rollback()
    return findings


def with_misconception(record: Record, answers: Answers, holders: list[str]) -> Answers:
    typed = {
        (student, f"{slot}.{part}"): text
        for student, slot, _, keys in current_keys(record, holders)
        for part, both in keys.items()
        for name, text in mistaken_answers(both.key)
        if name == PLANTED
    }
    return [(who, part, typed.get((who, part), text)) for who, part, text in answers]


def trial(record: Record, seed: str) -> dict[str, bool]:
    """A clean class, which still has its misconceptions, and the same class with three things planted."""
    chance, answers = Random(seed), list(pretend_answers(record, seed))
    clean = findings_for(record, answers)
    students = [student.id for student in papers.list_students(record)]
    copier, source = chance.sample(students, 2)
    held_in = {item.part for held in clean.misconceptions if held.name == PLANTED for item in held.items}
    part = chance.choice([one.item.part for one in clean.items if one.item.part not in held_in])
    answers = with_misconception(record, answers, chance.sample(students, 2 * len(students) // 5))
    planted = findings_for(record, with_copier(as_if_miskeyed(record, answers, part), copier, source))
    return {
        "found a misconception held by 40%": PLANTED in [held.name for held in planted.widespread],
        "found the miskeyed item": part in [suspect.item.part for suspect in planted.suspects],
        "found the copier": copier in [match.student.id for match in planted.copying.leads],
        "clean, but a key doubted": bool(clean.suspects),
        "clean, but a draw called unequal": bool(clean.fairness.unequal),
        "clean, but a lead on copying": bool(clean.copying.leads),
    }


def rates(scratch: Path, students: int, seeds: int) -> dict[str, float]:
    build("benchmark", scratch / str(students), versions=students, seed="report")
    with open_record(scratch / str(students)) as record:
        trials = [trial(record, str(seed)) for seed in range(seeds)]
    counts = Counter(label for outcome in trials for label in outcome if outcome[label])
    return {f"{students} students: {label}, %": 100 * counts[label] / seeds for label in trials[0]}


def measure(seeds: int = 200) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        return rates(scratch, 30, seeds) | rates(scratch, 100, seeds)
