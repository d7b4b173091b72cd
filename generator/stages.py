"""Makes many things side by side, a stage at a time.

A variant passes through far more code than a processor's caches hold, so making variants one after another
finds every stage cold. Drawing thirty datasets, then fitting thirty models, then writing thirty texts is a
third faster. Each job keeps to its own seed, so its result is the same alone as in company.
"""

from collections.abc import Generator, Iterable
from typing import TypeVar

Result = TypeVar("Result")
Staged = Generator[None, None, Result]  # yields at the end of each stage


def in_step(jobs: Iterable[Staged[Result]]) -> list[Result]:
    unfinished = dict(enumerate(jobs))
    results: dict[int, Result] = {}
    while unfinished:
        for place, job in list(unfinished.items()):
            try:
                next(job)
            except StopIteration as end:
                results[place] = end.value
                del unfinished[place]
    return [results[place] for place in range(len(results))]


def alone(job: Staged[Result]) -> Result:
    return in_step([job])[0]
