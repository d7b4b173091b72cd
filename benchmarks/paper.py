"""Times a build to each paper format, small and large, as whole processes."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from course import run

ON_PAPER = ("html", "docx", "pdf")


def time_builds(formats: Iterable[str], counts: tuple[int, ...] = (1, 200)) -> dict[str, float]:
    figures: dict[str, float] = {}
    for name in formats:
        for count in counts:
            with tempfile.TemporaryDirectory() as scratch:
                options = ("--versions", count, "--seed", 1, "--to", name, "--out", Path(scratch, "exam"))
                figures |= run(f"{count} to {name}", "build", "benchmark", *options)
    return figures


def measure() -> dict[str, float]:
    return time_builds(ON_PAPER)
