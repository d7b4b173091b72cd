"""Paribus: an exercise and grading engine for teaching regression.

Each public name loads its module on first use, so that `import paribus` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # for editors and type checkers
    from paribus.course.add import add as add
    from paribus.course.appeal import appeal as appeal
    from paribus.course.build import build as build
    from paribus.course.grade import grade as grade
    from paribus.course.override import override as override
    from paribus.course.regrade import regrade as regrade
    from paribus.course.report import report as report
    from paribus.course.review import review as review
    from paribus.course.scan.stack import scan as scan
    from paribus.generator.model import fit as fit
    from paribus.grader.code import run_code as run_code
    from paribus.grader.errors import ParibusError as ParibusError
    from paribus.grader.expression import check_expression as check_expression
    from paribus.grader.number import check_number as check_number
    from paribus.grader.output import read_output as read_output
    from paribus.grader.sentence import check_sentence as check_sentence
    from paribus.grader.verdict import Verdict as Verdict
    from paribus.notebook import generate as generate

_HOMES = {
    "ParibusError": "grader.errors",
    "Verdict": "grader.verdict",
    "add": "course.add",
    "appeal": "course.appeal",
    "build": "course.build",
    "check_expression": "grader.expression",
    "check_number": "grader.number",
    "check_sentence": "grader.sentence",
    "fit": "generator.model",
    "generate": "notebook",
    "grade": "course.grade",
    "override": "course.override",
    "read_output": "grader.output",
    "regrade": "course.regrade",
    "report": "course.report",
    "review": "course.review",
    "run_code": "grader.code",
    "scan": "course.scan.stack",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'paribus' has no attribute {name!r}")
    return getattr(import_module(f"paribus.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
