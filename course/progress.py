"""What commands say while they work, and when they end."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import TypeVar

Item = TypeVar("Item")

_PATIENCE = 0.5  # seconds before a bar appears


def track(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
    """Pass the items on, with a progress bar if that takes a while and someone is watching."""
    source, done, start = iter(items), 0, time.monotonic()
    watched = sys.stderr.isatty() or ("ipykernel" in sys.modules and find_spec("ipywidgets") is not None)
    for item in source:
        yield item
        done += 1
        if watched and time.monotonic() - start > _PATIENCE:
            break
    else:
        return
    from rich.console import Console
    from rich.progress import Progress

    # Refreshed by hand: with a thread for it, workers could no longer be forked.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(label, total=total, completed=done)
        for item in source:
            yield item
            bar.advance(task)
            if time.monotonic() - start > 0.1:
                bar.refresh()
                start = time.monotonic()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 10, between: str = ", ") -> str:
    """A list for a message, cut short if it is long."""
    return between.join([*names[:most], *([f"and {len(names) - most:,} more"] if len(names) > most else [])])


@lru_cache(1024)
def figure(points: float) -> str:
    """Points as people write them: 2, 1.5, 0.3333."""
    return f"{round(points, 4):.10g}"
