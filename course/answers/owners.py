"""Tells from a file's path which student handed it in.

    Ann Lee_4711_assignsubmission_file/hw.R     Moodle, as folders or with the file's name joined on
    leeann_LATE_80321_9917402_hw.R              Canvas: sortable name, user id, file id
    s001/hw.R, hw1_s001.R, ann@uni.edu.py       by hand

Where an LMS has named the file, the rest of the name is the student's own choice, and is ignored.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from paribus.course.student import Student, fold
from paribus.generator.spreadsheet import heading

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?P<name>[^_]+)_(?:LATE_|late_)?(?P<number>\d+)_\d+_")
_ID_COLUMNS = {"id", "canvasid", "userid", "sisuserid", "sisloginid", "username", "idnumber", "identifier"}
_LONGEST_NAME = 8  # words


class Owners:
    def __init__(self, students: Iterable[Student]) -> None:
        self._ids: set[str] = set()
        self._known: dict[str, set[str]] = defaultdict(set)
        for student in students:
            self._ids.add(student.id)
            for alias in filter(None, _aliases(student)):
                self._known[alias].add(student.id)

    def of(self, path: str) -> set[str]:
        """Everyone whom the path could mean."""
        parts = PurePosixPath(path).parts
        for place, part in enumerate(parts):
            if moodle := _MOODLE.match(part):
                # Its number is the assignment's own, and means something only on a grading worksheet.
                named = self._named(f"Participant {moodle['number']}") or self._named(moodle["name"])
                return named or self._agreed(moodle["name"])
            if canvas := _CANVAS.match(part):
                by_name, by_id = self._named(canvas["name"]), self._named(canvas["number"])
                if by_name or by_id or len(canvas["number"]) > 4:  # not a date, as in hw_2027_01_
                    return by_name & by_id or by_name | by_id
            is_file = place == len(parts) - 1 or part.lower().endswith(".zip")
            label = PurePosixPath(part).stem if is_file else part
            if found := {label} & self._ids or self._named(label) or self._agreed(label):
                return found
        return set()

    def _named(self, label: str) -> set[str]:
        return self._known.get(_squash(label), set())

    def _agreed(self, label: str) -> set[str]:
        """Who is named somewhere in the label. An id beside a shared name settles which is meant."""
        words = _words(label[:255])
        spans = [
            (start, end)
            for start in range(len(words))
            for end in range(start + 1, min(len(words), start + _LONGEST_NAME) + 1)
            # The 2 of homework_2 is no student, though that of 2_homework may be.
            if self._named(run := " ".join(words[start:end]))
            and (start == 0 or not re.fullmatch(r"[\d ]{1,4}", run))
        ]
        # "Mary Ann Lee" does not also name Ann Lee.
        longest = [(a, b) for a, b in spans if not any(c <= a and b <= d and d - c > b - a for c, d in spans)]
        mentions = [self._named(" ".join(words[start:end])) for start, end in longest]
        return (set.intersection(*mentions) or set.union(*mentions)) if mentions else set()


def _aliases(student: Student) -> list[str]:
    ids = [value for title, value in student.details.items() if "@" in value or heading(title) in _ID_COLUMNS]
    # A name may be given first name first, or last name first.
    words = _words(student.name)
    names = [" ".join(words[turn:] + words[:turn]) for turn in range(len(words))]
    return [_squash(alias) for alias in (student.id, *ids, *names)]


def _words(text: str) -> list[str]:
    bare = "".join(
        letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
    )
    return re.findall(r"[^\W_]+", bare.casefold())


def _squash(text: str) -> str:
    """What survives any LMS's cleaning of a file name."""
    return fold("".join(_words(text)))
