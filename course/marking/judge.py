"""Judges the latest answers by the current keys, and stores each verdict that is new."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import astuple

from paribus.course.marking.rulings import Rulings
from paribus.course.marking.scripts import judge_scripts
from paribus.course.progress import track
from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.papers import PackedKeys, Place, held_keys, in_batches, latest
from paribus.generator.workers import Workers
from paribus.grader.grade import grade_variant
from paribus.grader.keys import CodeKey, Key
from paribus.grader.verdict import Verdict

VERDICT_COLUMNS = Verdict.__struct_fields__

_SECONDS_A_STUDENT = 0.0002


class _Batch(NamedTuple):
    """All that a worker needs to judge some students."""

    students: list[str]
    held: list[PackedKeys]
    said: dict[Place, tuple[Any, ...]]  # the answer, whether it is to the choice form, and any doubt


class _Judged(NamedTuple):
    students: list[str]
    verdicts: dict[Place, Verdict]
    scripts: dict[tuple[str, str], dict[Place, CodeKey]]  # still to run, by student and source


def judge_answers(
    record: Record,
    change: int,
    students: Sequence[str],
    slots: Collection[str] | None,
    workers: Workers,
    trust_code: bool,
) -> None:
    """Judge these students' answers in these slots, or in all."""
    rulings, batches = Rulings(record), list(in_batches(students))
    loaded = (
        _Batch(
            batch,
            held_keys(record, batch, slots),
            latest(record, tables.responses, batch, "answer", "as_choice", "doubt"),
        )
        for batch in batches
    )
    local = Workers(workers.count if len(batches) > 1 else 1)  # only scripts are worth sending to a cluster
    work = partial(_judge_batch, rulings)
    with local.map(work, loaded, seconds=len(students) * _SECONDS_A_STUDENT) as results:
        for judged in track(results, "Grading", len(batches)):
            verdicts = judged.verdicts | _run(record, judged, workers, trust_code)
            standing = latest(record, tables.verdicts, judged.students, *VERDICT_COLUMNS)
            rows = [
                place + verdict
                for place, given in verdicts.items()
                if (verdict := astuple(rulings.verdict(place[2], place[1], given))) != standing.get(place)
            ]
            record.append(tables.verdicts, change, rows)


def _run(record: Record, judged: _Judged, workers: Workers, trust_code: bool) -> dict[Place, Verdict]:
    """A script that answers several parts runs once for all of them, with all their data files."""
    jobs = [
        (source, {part: key for (_, _, part), key in keys.items()})
        for (_, source), keys in judged.scripts.items()
    ]
    runs = zip(judged.scripts.values(), judge_scripts(record, jobs, workers, trust_code), strict=True)
    return {place: run[place[2]] for keys, run in runs for place in keys}


def _judge_batch(rulings: Rulings, batch: _Batch) -> _Judged:
    """One variant's answers are judged together, so that a slip is carried through and costs only once."""
    judged, said = _Judged(batch.students, {}, defaultdict(dict)), batch.said
    for student, held, packed in batch.held:
        keys: dict[str, Key] = {}
        typed: dict[str, str] = {}
        decided: dict[str, Verdict] = {}
        answered: dict[str, Place] = {}
        for part, both in rulings.variant_keys(held, packed).items():
            place = (student, held.version, f"{held.slot}.{part}")
            if place not in said:
                keys[part] = both.key  # a later part's follow-through may need it
                continue
            text, as_choice, doubt = said[place]
            key = both.as_choice if as_choice and both.as_choice else both.key
            if doubt:
                decided[part] = Verdict("review", message=doubt)
            elif isinstance(key, CodeKey) and text.strip():
                judged.scripts[student, text][place] = key
                continue
            keys[part], typed[part], answered[part] = key, text, place
        verdicts = grade_variant(keys, typed, decided)
        for part, place in answered.items():
            judged.verdicts[place] = verdicts[part]
    return judged
