"""Judges the latest answers by the current keys, and stores each verdict that is new."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from paribus.course.marking.rulings import Rulings
from paribus.course.marking.scripts import judge_scripts
from paribus.course.marking.verdicts import Verdicts, store_verdicts
from paribus.course.progress import track
from paribus.course.record.database import Record
from paribus.course.record.papers import (
    Entries,
    PackedKeys,
    Place,
    hands_of,
    held_keys,
    in_batches,
    latest_responses,
)
from paribus.generator.workers import Workers
from paribus.grader.grade import grade_variant
from paribus.grader.keys import CodeKey, Key
from paribus.grader.verdict import Verdict

_QUICK = ("number", "choice")  # judged in less time than it takes to send one to a worker
_SECONDS_FOR_ANOTHER = 0.0003


class _Batch(NamedTuple):
    """All that a worker needs to judge some students."""

    held: list[PackedKeys]
    said: dict[str, Entries]  # the answer, whether it is to the choice form, and any doubt


class _Judged(NamedTuple):
    verdicts: dict[str, Verdicts]  # by student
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
            held_keys(record, batch, slots),
            latest_responses(record, batch, "answer", "as_choice", "doubt"),
        )
        for batch in batches
    )
    local = Workers(workers.count if len(batches) > 1 else 1)  # only scripts are worth sending to a cluster
    work = partial(_judge_batch, rulings)
    with local.map(work, loaded, seconds=_seconds(record, students)) as results:
        for judged in track(results, "Grading", len(batches)):
            for (student, version, part), verdict in _run(record, judged, workers, trust_code).items():
                judged.verdicts[student][version][part] = rulings.verdict(part, version, verdict)
            store_verdicts(record, change, judged.verdicts)


def _seconds(record: Record, students: Sequence[str]) -> float:
    """How much of the work is worth sharing out, going by the first student's exam."""
    hands = hands_of(record, students[:1]).values()
    slow = sum(part.kind not in _QUICK for hand in hands for held in hand for part in held.outline.parts)
    return len(students) * slow * _SECONDS_FOR_ANOTHER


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
    judged, said = _Judged(defaultdict(dict), defaultdict(dict)), batch.said
    for student, held, packed in batch.held:
        keys: dict[str, Key] = {}
        typed: dict[str, str] = {}
        decided: dict[str, Verdict] = {}
        ids: dict[str, str] = {}
        for part, both in rulings.variant_keys(held, packed).items():
            id = f"{held.slot}.{part}"
            if (response := said[student].get((held.version, id))) is None:
                keys[part] = both.key  # a later part's follow-through may need it
                continue
            text, as_choice, doubt = response
            key = both.as_choice if as_choice and both.as_choice else both.key
            if doubt:
                decided[part] = Verdict("review", message=doubt)
            elif isinstance(key, CodeKey) and text.strip():
                judged.scripts[student, text][student, held.version, id] = key
                continue
            keys[part], typed[part], ids[part] = key, text, id
        verdicts = grade_variant(keys, typed, decided)
        own = judged.verdicts[student].setdefault(held.version, {})
        for part, id in ids.items():
            own[id] = rulings.verdict(id, held.version, verdicts[part])
    return judged
