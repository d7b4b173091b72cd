"""A student, and finding one by an id as people type it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from paribus.grader.errors import suggest

ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")


class Student(Struct, frozen=True):
    id: str
    name: str = ""
    details: dict[str, str] = {}  # the roster's other columns, such as an email address or an LMS's ids
    anonymous: bool = False  # stands for whoever sat a numbered version

    @property
    def email(self) -> str:
        return next((value for value in (*self.details.values(), self.id) if "@" in value), "")


def fold(text: str) -> str:
    """An id or a name without its case and spacing, or the zeros that a spreadsheet drops and adds."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return number[1] if (number := re.fullmatch(r"0*(\d+)(?:\.0+)?", text)) else text


class Register:
    """Finds a student by id or else by email address or name, provided that only one fits."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.students = {student.id: student for student in students}
        self._by_id: dict[str, set[str]] = defaultdict(set)
        self._by_alias: dict[str, set[str]] = defaultdict(set)
        for student in self.students.values():
            self._by_id[fold(student.id)].add(student.id)
            for alias in (student.name, *(value for value in student.details.values() if "@" in value)):
                if alias:
                    self._by_alias[fold(alias)].add(student.id)

    def find(self, typed: str) -> str | None:
        fits = self._fits(typed)
        return next(iter(fits)) if len(fits) == 1 else None

    def complaint(self, typed: str) -> str:
        """Why `find` found nobody."""
        if fits := self._fits(typed):
            return f"'{typed}' could be any of {', '.join(sorted(fits))}. Give the id."
        if ROUNDED_ID.fullmatch(typed):
            return f"a spreadsheet has rounded the id to {typed}. Format that column as text."
        return f"there is no student '{typed}'. {suggest(typed, self.students)}"

    def _fits(self, typed: str) -> set[str]:
        if typed in self.students:
            return {typed}
        return self._by_id.get(fold(typed)) or self._by_alias.get(fold(typed), set())
