"""Judges the latest answers by the current keys, and stores each verdict that is new."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import astuple

from paribus.course.marking.rulings import HeldKeys, Rulings
from paribus.course.marking.scripts import judge_scripts
from paribus.course.progress import track
from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.papers import Place, held_columns, in_batches, latest
from paribus.generator.workers import Workers
from paribus.grader.grade import grade_variant
from paribus.grader.keys import CodeKey, Key
from paribus.grader.verdict import Verdict

VERDICT_COLUMNS = Verdict.__struct_fields__

_SECONDS_A_STUDENT = 0.001

Said = dict[Place, tuple[str, bool, str]]  # the answer, whether it is to the choice form, and any doubt


class _Judged(NamedTuple):
    students: list[str]
    rows: list[tuple[Any, ...]]  # for the table of verdicts
    scripts: dict[tuple[str, str], dict[Place, CodeKey]]  # still to run, by student and source


def mark(
    record: Record,
    change: int,
    students: Sequence[str],
    slots: Collection[str] | None,
    workers: Workers,
    trust_code: bool,
) -> None:
    """Mark these students' answers in these slots, or in all."""
    rulings, batches = Rulings(record), list(in_batches(students, 100))

    def loaded() -> Iterator[tuple[list[str], list[Any], Said]]:
        for batch in batches:
            responses = latest(record, tables.responses, batch, "answer", "as_choice", "doubt")
            held = list(map(tuple, held_columns(record, batch, "keys", slots)))
            yield batch, held, {place: row[3:] for place, row in responses.items()}

    local = Workers(workers.count if len(batches) > 1 else 1)  # only scripts are worth sending to a cluster
    with local.map(
        partial(_judge_batch, rulings), loaded(), seconds=len(students) * _SECONDS_A_STUDENT
    ) as judged:
        for batch, rows, scripts in track(judged, "Grading", len(batches)):
            # A script that answers several parts runs once for all of them, with all their data files.
            jobs = [
                (source, {place[2]: key for place, key in keys.items()})
                for (_, source), keys in scripts.items()
            ]
            for keys, run in zip(
                scripts.values(), judge_scripts(record, jobs, workers, trust_code), strict=True
            ):
                rows += [_row(rulings, place, run[place[2]]) for place in keys]
            before = {tuple(row) for row in latest(record, tables.verdicts, batch, *VERDICT_COLUMNS).values()}
            record.append(tables.verdicts, change, (row for row in rows if row not in before))


def _row(rulings: Rulings, place: Place, given: Verdict) -> tuple[Any, ...]:
    _, version, part = place
    return *place, *astuple(rulings.verdict(part, version, given))


def _judge_batch(rulings: Rulings, batch: tuple[list[str], list[Any], Said]) -> _Judged:
    students, held, said = batch
    judged = _Judged(students, [], defaultdict(dict))
    for row in held:
        _judge_variant(rulings, rulings.held_keys(*row), said, judged)
    return judged


def _judge_variant(rulings: Rulings, held: HeldKeys, said: Said, judged: _Judged) -> None:
    """One variant's answers are judged together, so that a slip is carried through and costs only once."""
    keys: dict[str, Key] = {}
    typed: dict[str, str] = {}
    decided: dict[str, Verdict] = {}
    answered: dict[str, Place] = {}
    for part, both in held.keys.items():
        keys[part] = key = both.key
        place = (held.student, held.version, f"{held.slot}.{part}")
        if place not in said:
            continue
        answered[part] = place
        typed[part], as_choice, doubt = said[place]
        if doubt:
            decided[part] = Verdict("review", message=doubt)
        if as_choice and both.as_choice:
            keys[part] = both.as_choice
        elif isinstance(key, CodeKey) and typed[part].strip() and not doubt:
            judged.scripts[held.student, typed[part]][place] = key
            del keys[part], typed[part], answered[part]
    if answered:
        verdicts = grade_variant(keys, typed, decided)
        judged.rows.extend(_row(rulings, place, verdicts[part]) for part, place in answered.items())
