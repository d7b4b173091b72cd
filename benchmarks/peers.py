"""Whole commands beside R/exams and Otter, where those are installed.

R/exams needs its `exams` and `tth` packages, and pdflatex for PDFs. Otter needs `otter` on the PATH.
"""

import os
import shutil
import subprocess
import tempfile
import time
from itertools import count, islice
from pathlib import Path
from statistics import median

from timing import PARIBUS, seconds

from paribus.grader.code import run_code

PEER = Path(__file__).with_name("peer")
# Our bank, format and number of versions, with R/exams' exercises and fastest converter. It can't send the
# two-part exercise d to Canvas, so there it makes five questions to our six.
BUILDS = [
    ("benchmark-text", "moodle", 500, "a,b,c,d,e", "tth"),
    ("benchmark", "moodle", 500, "all", "tth"),
    ("benchmark", "canvas", 500, "all", "tth"),  # R/exams takes many minutes over this one
    ("benchmark", "pdf", 200, "all", ""),
    ("benchmark", "moodle", 1, "all", "tth"),
]
DATA = "wage,age\n" + "".join(f"{10 + row % 7 + row % 45 / 5},{20 + row % 45}\n" for row in range(200))
SUBMISSION = """
import pandas as pd
import statsmodels.formula.api as smf
fit = smf.ols("wage ~ age + I(age**2)", pd.read_csv("wages.csv")).fit()
effect = fit.params["age"] + 2 * 40 * fit.params["I(age ** 2)"]
"""
OTTER_TEST = """
from otter.test_files import test_case
OK_FORMAT = False
name = "q1"
@test_case(points=1)
def test_effect(effect):
    assert 0 < effect < 1
"""


def has_r_exams() -> bool:
    check = ["Rscript", "-e", "library(exams); library(tth)"]
    return bool(shutil.which("Rscript")) and subprocess.run(check, capture_output=True).returncode == 0


def builds(scratch: Path) -> dict[str, float]:
    """Ours runs twice before R/exams and twice after, so that a drift in the machine's speed touches both."""
    figures, compare, folders = {}, has_r_exams(), (scratch / str(number) for number in count())
    os.environ["PEER_OUT"] = str(scratch / "peer")
    for bank, target, versions, letters, converter in BUILDS:
        label = f"{bank}, {versions} to {target}"
        build = (PARIBUS, "build", bank, "--versions", versions, "--to", target, "--out")
        ours = [seconds(*build, folder) for folder in islice(folders, 2)]
        theirs = 0.0
        if compare and (target != "pdf" or shutil.which("pdflatex")):
            theirs = seconds("Rscript", PEER / "run.R", *filter(None, (target, versions, letters, converter)))
        ours += [seconds(*build, folder) for folder in islice(folders, 2)]
        figures[f"{label}, s"] = median(ours)
        if theirs:
            figures |= {f"{label}, R/exams, s": theirs, f"{label}, times faster": theirs / median(ours)}
    return figures


def submission(scratch: Path, runs: int = 100) -> dict[str, float]:
    files = {"wages.csv": DATA.encode()}
    assert 0 < run_code(SUBMISSION, "python", files).values["effect"] < 1
    start = time.perf_counter()
    for _ in range(runs):
        run_code(SUBMISSION, "python", files)
    ours = (time.perf_counter() - start) / runs
    figures = {"one submission, warm, ms": 1000 * ours}
    if shutil.which("otter"):
        (scratch / "tests").mkdir()
        for name, text in {"tests/q1.py": OTTER_TEST, "wages.csv": DATA, "submission.py": SUBMISSION}.items():
            (scratch / name).write_text(text, encoding="utf-8")
        seconds("otter", "generate", "-o", "autograder.zip", "wages.csv", folder=scratch)
        theirs = median(
            seconds("otter", "run", "-a", "autograder.zip", "submission.py", folder=scratch) for _ in range(3)
        )
        figures |= {"one submission, Otter, ms": 1000 * theirs, "one submission, times faster": theirs / ours}
    return figures


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        figures = {
            f"{name}, s": median(seconds(PARIBUS, name) for _ in range(5)) for name in ("--help", "list")
        }
        return figures | builds(Path(scratch)) | submission(Path(scratch))
