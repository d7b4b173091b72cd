"""Runs the benchmarks, each in a process of its own, and prints their figures as a table.

    python benchmarks/run.py             all of them
    python benchmarks/run.py peers scan  only these

A benchmark is a module in this folder with a `measure()` that returns its figures by label.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

from paribus.generator.workers import ONE_THREAD

BENCHMARKS = [
    "peers",
    "server",
    "course",
    "formats",
    "notebook",
    "exercises",
    "grading",
    "sentences",
    "code_grading",
    "scan",
    "report",
]


def measured(name: str) -> dict[str, float]:
    return import_module(name).measure()


def main(names: list[str]) -> None:
    os.environ.update(ONE_THREAD)
    print("| benchmark | measure | figure |\n| --- | --- | --- |")
    for name in names or BENCHMARKS:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            for label, figure in pool.submit(measured, name).result().items():
                print(f"| {name} | {label} | {figure:,.{0 if figure >= 100 else 2}f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
