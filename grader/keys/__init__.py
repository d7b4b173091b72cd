"""Keys: plain data that holds all that grading needs. Each has an `answer` that earns full marks."""

from paribus.grader.keys.choice import ChoiceKey
from paribus.grader.keys.code import CodeKey
from paribus.grader.keys.custom import CustomKey
from paribus.grader.keys.essay import EssayKey
from paribus.grader.keys.expression import ExpressionKey
from paribus.grader.keys.gaps import GapsKey
from paribus.grader.keys.number import IntervalKey, NumberKey
from paribus.grader.keys.output import OutputKey
from paribus.grader.keys.sentence import SentenceKey

__all__ = [
    "ChoiceKey",
    "CodeKey",
    "CustomKey",
    "EssayKey",
    "ExpressionKey",
    "GapsKey",
    "IntervalKey",
    "Key",
    "NumberKey",
    "OutputKey",
    "SentenceKey",
]

Key = (
    NumberKey
    | IntervalKey
    | ChoiceKey
    | GapsKey
    | ExpressionKey
    | SentenceKey
    | OutputKey
    | EssayKey
    | CodeKey
    | CustomKey
)
