"""The server's calls on the generator, whose libraries load only where a question is first made."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from functools import cache, lru_cache
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from paribus.course.record.packing import unpack
from paribus.generator.variant import Variant, Version
from paribus.generator.workers import ONE_THREAD, start_worker

if TYPE_CHECKING:
    from paribus.generator.bank import Bank

Arguments = ParamSpec("Arguments")
Made = TypeVar("Made")


class Maker:
    """Makes questions, one at a time, in this process."""

    def __init__(self) -> None:
        self._turn = threading.Lock()

    def make(
        self, job: Callable[Arguments, Made], *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> Made:
        with self._turn:
            return job(*arguments, **named)

    def close(self) -> None:
        pass


class MakerApart(Maker):
    """In a process of its own. Making a question holds the interpreter, and no answer could be saved."""

    def __init__(self) -> None:
        super().__init__()
        self._process = _new_process()

    def make(
        self, job: Callable[Arguments, Made], *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> Made:
        with self._turn:
            try:
                return self._process.submit(job, *arguments, **named).result()
            except BrokenExecutor:  # it was killed, perhaps for want of memory
                self._process = _new_process()
                return self._process.submit(job, *arguments, **named).result()

    def close(self) -> None:
        self._process.shutdown()


def _new_process() -> Executor:
    from loky import ProcessPoolExecutor

    process: Executor = ProcessPoolExecutor(
        1, initializer=start_worker, initargs=(os.getpid(),), env=ONE_THREAD
    )
    return process


@cache
def drill_bank(source: str) -> "Bank":
    """Read once in each process, so an edited bank takes a restart."""
    from paribus.generator.bank import load_bank

    return load_bank(source)


def make_variant(packed_bank: bytes, exercise: str, seed: str) -> Variant:
    from paribus.generator.version import drill_variant

    return drill_variant(_unpacked(packed_bank), exercise, seed)


def make_version(packed_bank: bytes, seed: str, id: str) -> Version:
    from paribus.generator.version import generate_version

    return generate_version(_unpacked(packed_bank), seed, id)


@lru_cache(16)
def _unpacked(packed_bank: bytes) -> "Bank":
    from paribus.generator.bank import Bank

    return unpack(packed_bank, Bank)
