"""Verdicts on students' scripts. A script runs once: the record remembers the verdict for that key."""

from functools import partial
from hashlib import sha256
from itertools import chain

from msgspec import msgpack

from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.packing import pack, unpack
from paribus.course.record.papers import in_batches
from paribus.generator.workers import Workers
from paribus.grader.keys import CodeKey
from paribus.grader.verdict import Verdict

Job = tuple[str, dict[str, CodeKey]]  # a script, and the parts that it answers
Run = dict[str, Verdict]

NOT_RUN = Verdict("review", message="This machine has no sandbox, so the script was not run.")


def judge_scripts(record: Record, jobs: list[Job], workers: Workers, trust_code: bool) -> list[Run]:
    digests = list(map(_digest, jobs))
    known = _remembered(record, digests)
    if new := {digest: job for digest, job in zip(digests, jobs, strict=True) if digest not in known}:
        fresh = _spread(list(new.values()), workers, trust_code)
        remember_runs(record, list(new.values()), fresh)
        known |= zip(new, fresh, strict=True)
    return [known[digest] for digest in digests]


def remember_runs(record: Record, jobs: list[Job], verdicts: list[Run]) -> None:
    # A verdict that waits for a person may be this machine's fault, such as a missing package.
    settled = {
        _digest(job): given
        for job, given in zip(jobs, verdicts, strict=True)
        if not any(one.pending for one in given.values())
    }
    new = settled.keys() - _remembered(record, list(settled))
    record.insert(tables.runs, [{"digest": digest, "verdict": pack(settled[digest])} for digest in new])


def _digest(job: Job) -> str:
    return sha256(msgpack.encode(job, order="deterministic")).hexdigest()


def _remembered(record: Record, digests: list[str]) -> dict[str, Run]:
    query = record.select(tables.runs, "digest", "verdict")
    return {
        digest: unpack(packed, Run)
        for batch in in_batches(digests)
        for digest, packed in record.db.execute(query.where(tables.runs.c.digest.in_(batch)))
    }


def _spread(jobs: list[Job], workers: Workers, trust_code: bool) -> list[Run]:
    if not workers.cluster:  # on one machine the code grader fills the cores itself
        return run_scripts(trust_code, jobs)
    with workers.map(partial(run_scripts, trust_code), in_batches(jobs, 4), seconds=len(jobs)) as results:
        return list(chain.from_iterable(results))


def run_scripts(trust_code: bool, jobs: list[Job]) -> list[Run]:
    """With no sandbox the scripts wait, so that the exam's other answers are still marked."""
    from paribus.grader.code import NoSandboxError, grade_scripts

    try:
        return grade_scripts(jobs, trusted=trust_code)
    except NoSandboxError:
        return [dict.fromkeys(keys, NOT_RUN) for _, keys in jobs]
