"""Work in bulk: in this process, in a pool of processes, or on a Dask cluster, with the same results."""

import gc
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import chain, islice
from operator import length_hint
from typing import TypeVar

from paribus.grader.errors import ParibusError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Our matrices are tiny, so BLAS threads would only fight the other workers for the cores.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_RARELY = 200_000  # new objects between two collections
_IN_A_WORKER = 30_000  # whose drafts are cycles, and whose memory is best used again while it is in the cache
MOST_WORKERS = 256
_CHUNKS_AHEAD = 4  # for each worker: enough to keep it busy while the parent imports or writes


@dataclass(frozen=True)
class Workers:
    """How to spread work. With no `count` and no `cluster`, the size of the job decides."""

    count: int | None = None
    cluster: str | None = None  # the address of a Dask scheduler

    def __post_init__(self) -> None:
        if self.count is not None and not 1 <= self.count <= MOST_WORKERS:
            raise ParibusError(f"The number of workers must be from 1 to {MOST_WORKERS}, not {self.count}.")

    def map(
        self,
        work: Callable[[Item], Result],
        items: Iterable[Item],
        *,
        seconds: float,
        chunk: int = 1,
        warm_up: Callable[[], object] | None = None,
    ) -> AbstractContextManager[Iterator[Result]]:
        """Give `work(item)` for each item, as `map_chunks` does."""
        return self.map_chunks(
            partial(_work_through, work), items, seconds=seconds, chunk=chunk, warm_up=warm_up
        )

    @contextmanager
    def map_chunks(
        self,
        work: Callable[[list[Item]], list[Result]],
        items: Iterable[Item],
        *,
        seconds: float,
        chunk: int = 1,
        warm_up: Callable[[], object] | None = None,
    ) -> Iterator[Iterator[Result]]:
        """Hand `work` a chunk of items at a time, and give its results in order. Only a few chunks are held.

        `seconds` is a rough guess at the whole job on one core. `warm_up` does imports that forked workers
        can then share. `work` must be pure, since a cluster repeats what a lost worker had in hand. Workers
        start at once, so the caller can do its own imports before it asks for the first result.
        """
        count = self.count or _worthwhile(seconds)
        if warm_up and not self.cluster and (count == 1 or _can_fork()):
            _without_collecting(warm_up)
        if count == 1 and not self.cluster:
            yield chain.from_iterable(map(work, _chunks(items, chunk, 1)))
            return
        with _cluster(self.cluster) if self.cluster else _pool(count) as (executor, size):
            futures = (executor.submit(work, batch) for batch in _chunks(items, chunk, size))
            ahead = deque(islice(futures, size * _CHUNKS_AHEAD))
            try:
                yield _in_order(ahead, futures)
            except BrokenExecutor:
                raise ParibusError(
                    "A worker process died, perhaps for want of memory. Try again with fewer --workers."
                ) from None
            finally:
                for future in ahead:
                    future.cancel()


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Bulk work makes millions of small values and few cycles, and looking for those takes a fifth of it."""
    usual = gc.get_threshold()
    gc.set_threshold(_RARELY)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _without_collecting(load: Callable[[], object]) -> None:
    """Libraries make half a million objects that never die. Those go straight to the oldest generation."""
    gc.disable()
    try:
        load()
    finally:
        gc.freeze()
        gc.unfreeze()
        gc.enable()


def _chunks(items: Iterable[Item], largest: int, workers: int) -> Iterator[list[Item]]:
    """They shrink towards the end of a list, so that the workers finish together."""
    source = iter(items)
    while True:
        left = length_hint(source) if workers > 1 else 0
        if not (chunk := list(islice(source, min(largest, 1 + left // (2 * workers)) if left else largest))):
            return
        yield chunk


def _work_through(work: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [work(item) for item in batch]


def _in_order(ahead: deque[Future[list[Result]]], rest: Iterator[Future[list[Result]]]) -> Iterator[Result]:
    while ahead:
        results = ahead.popleft().result()
        ahead.extend(islice(rest, 1))
        yield from results


def _can_fork() -> bool:
    # A fork copies the locks that other threads hold, as in a notebook or a web server.
    return sys.platform == "linux" and threading.active_count() == 1


def _worthwhile(seconds: float) -> int:
    """How many processes a job repays: a fork is nearly free, but a fresh process imports everything anew."""
    most = int(seconds / (0.15 if _can_fork() else 3.0))
    if most < 2:
        return 1
    from loky import cpu_count  # which knows of containers' quotas

    return min(most, int(cpu_count()))


@contextmanager
def _pool(count: int) -> Iterator[tuple[Executor, int]]:
    executor: Executor
    if _can_fork():
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        executor = ProcessPoolExecutor(count, get_context("fork"), start_worker, (os.getpid(),))
    else:
        # Unlike multiprocessing's spawn, loky does not run the user's script again in each worker.
        import loky

        executor = loky.ProcessPoolExecutor(
            count, initializer=start_worker, initargs=(os.getpid(),), env=ONE_THREAD
        )
    with executor:
        yield executor, count


def start_worker(parent: int) -> None:
    import signal

    from threadpoolctl import threadpool_limits

    os.environ.update(ONE_THREAD)
    threadpool_limits(1)
    gc.freeze()  # collecting what the parent made would copy its pages
    gc.set_threshold(_IN_A_WORKER)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all
    if os.getppid() == parent:
        threading.Thread(target=_leave_with, args=(parent,), daemon=True).start()


def _leave_with(parent: int) -> None:
    """A killed parent can't dismiss its workers, so each watches for that itself."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        dask = import_module("distributed")
    except ImportError:
        raise ParibusError("A cluster needs Dask: pip install 'paribus[cluster]'") from None
    try:
        client = dask.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ParibusError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise ParibusError(f"The cluster at {address} has no workers. Start some: dask worker") from None
        yield client.get_executor(pure=False), sum(client.nthreads().values())
