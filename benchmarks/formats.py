"""A build to each format, small and large, as a whole process."""

import tempfile
from itertools import product
from pathlib import Path

from timing import run

from paribus.publisher.format import format_names


def measure() -> dict[str, float]:
    figures: dict[str, float] = {}
    for name, count in product(format_names(), (1, 200)):
        with tempfile.TemporaryDirectory() as scratch:
            options = ("--versions", count, "--seed", 1, "--to", name, "--out", Path(scratch, "exam"))
            figures |= run(f"{count} to {name}", "build", "benchmark", *options)
    return figures
