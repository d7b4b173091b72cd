"""What a reader makes of one file."""

from dataclasses import dataclass, field

from paribus.course.answers.intake import Answer
from paribus.course.lms.differences import Difference


@dataclass
class Reading:
    answers: list[Answer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # what could not be placed, each with file and line
    deals: bool = False  # whether the file says who sat which version, and so bears on keys.csv
    differences: list[Difference] | None = None  # from an LMS's own marks, if the file has any
