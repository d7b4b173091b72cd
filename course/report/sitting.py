"""One pass over the record, which keeps of each answer just what the report needs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from paribus.course.marking.marks import Mark, Result, read_marks
from paribus.course.marking.rulings import Rulings, current_keys
from paribus.course.record.database import Record
from paribus.course.record.papers import in_batches
from paribus.course.report.statistics import Numbers
from paribus.course.student import Student
from paribus.grader.keys import ChoiceKey, CustomKey, ExpressionKey, GapsKey, IntervalKey, Key, NumberKey
from paribus.grader.keys.mistake import Mistake
from paribus.grader.number.reading import read_number
from paribus.grader.verdict import Unreadable

_VAGUE = "no-claim"  # a sentence that says too little shows no belief, right or wrong


class Item(NamedTuple):
    """A slot may hold different exercises for different students, and each is an item of its own."""

    part: str
    exercise: str
    slot: str


class Marked(Struct, frozen=True, gc=False):
    student: int  # a place in `Sitting.students`
    version: str
    story: str
    score: float  # from 0 to 1
    possible: float
    blank: bool
    misconception: str | None
    diagnosable: frozenset[str]  # the misconceptions that this student's key can name
    option: str  # the text of a wrong choice, since its letter differs between versions
    number: float | None  # a wrong number
    key: NumberKey | None  # only its value, tolerance and model answer


class Band(NamedTuple):
    """Numbers that belong to a paper: its key's, or those of a misconception that its holder showed."""

    paper: int
    centre: float
    tolerance: float
    is_key: bool


@dataclass
class Sitting:
    students: list[Student] = field(default_factory=list)  # who sat the exam
    absent: int = 0
    pending: int = 0
    items: dict[Item, list[Marked]] = field(default_factory=lambda: defaultdict(list))
    ruled: set[str] = field(default_factory=set)  # parts dropped or given to everyone
    unanswered: set[str] = field(default_factory=set)  # parts to which no response was taken in
    feedback: dict[str, str] = field(default_factory=dict)  # by misconception
    # A paper is one set of variants: a printed version, or the mix that an LMS dealt.
    holders: list[list[Student]] = field(default_factory=list)  # by paper, absentees included
    paper_of: list[int] = field(default_factory=list)  # by student
    bands: dict[str, list[Band]] = field(default_factory=lambda: defaultdict(list))  # by part


class Points:
    """Points earned, and points marked, with a row for each student and a column for each question."""

    def __init__(self, sitting: Sitting) -> None:
        self.slots = list(dict.fromkeys(item.slot for item in sitting.items))
        self.earned, self.marked = np.zeros((2, len(sitting.students), len(self.slots)))
        for item, answers in sitting.items.items():
            rows, column = [answer.student for answer in answers], self.slots.index(item.slot)
            self.earned[rows, column] += [answer.score * answer.possible for answer in answers]
            self.marked[rows, column] += [answer.possible for answer in answers]
        self.shares = _share(self.earned, self.marked)
        all_earned, all_marked = self.earned.sum(axis=1), self.marked.sum(axis=1)
        self.totals = _share(all_earned, all_marked)
        self._rest = _share(all_earned[:, None] - self.earned, all_marked[:, None] - self.marked)

    def ability(self, slot: str) -> Numbers:
        """The share earned on the other questions. Its own parts hang together, so all are left out."""
        return self._rest[:, self.slots.index(slot)]


def _share(earned: Numbers, marked: Numbers) -> Numbers:
    return earned / np.where(marked > 1e-9, marked, np.nan)


def read_sitting(record: Record) -> Sitting:
    sitting, ruled = Sitting(), Rulings(record).weights()
    papers: dict[str, int] = {}
    asked, answered = set(), set()
    for result, keys in _with_keys(record):
        hand = repr(sorted({(mark.slot, mark.version) for mark in result.marks}))
        if (paper := papers.setdefault(hand, len(papers))) == len(sitting.holders):
            sitting.holders.append([])
        sitting.holders[paper].append(result.student)
        for mark, key in zip(result.marks, keys, strict=True):
            if isinstance(key, NumberKey):
                sitting.bands[mark.part].append(Band(paper, key.value, key.tolerance, True))
        if result.absent:
            sitting.absent += 1
            continue
        sitting.students.append(result.student)
        sitting.paper_of.append(paper)
        sitting.pending += result.pending
        for mark, key in zip(result.marks, keys, strict=True):
            if mark.part in ruled:
                sitting.ruled.add(mark.part)
                continue
            asked.add(mark.part)
            if mark.response or mark.reason:
                answered.add(mark.part)
            if mark.possible and not mark.pending:
                _note(sitting, mark, key)
    # Such as scripts that are still to be handed in: as zeros they would pass for the hardest item of all.
    sitting.unanswered = asked - answered
    sitting.items = {item: marked for item, marked in sitting.items.items() if item.part in answered}
    return sitting


def _with_keys(record: Record) -> Iterator[tuple[Result, list[Key]]]:
    """Each result, with the key by which each of its marks was given."""
    for results in in_batches(read_marks(record)):
        keys = {
            (held.student, held.version, f"{held.slot}.{part}"): both
            for held in current_keys(record, [result.student.id for result in results])
            for part, both in held.keys.items()
        }
        for result in results:
            pairs = ((mark, keys[result.student.id, mark.version, mark.part]) for mark in result.marks)
            yield result, [(mark.as_choice and both.as_choice) or both.key for mark, both in pairs]


def _note(sitting: Sitting, mark: Mark, key: Key) -> None:
    verdict, mistakes = mark.verdict, _diagnosable(key)
    for mistake in mistakes:
        sitting.feedback[mistake.name] = mistake.message
    option, number, numeric = "", None, None
    if verdict.score < 1 and isinstance(key, ChoiceKey):
        ticked = [one.text for place, one in enumerate(key.options) if chr(65 + place) in verdict.read_as]
        option = "; ".join(sorted(ticked))
    elif verdict.score < 1 and isinstance(key, NumberKey):
        number, numeric = _number(mark.answer, key), NumberKey(key.value, key.tolerance, key.answer)
    if verdict.misconception:
        sitting.feedback.setdefault(verdict.misconception, verdict.message)
        if numeric and number is not None:
            sitting.bands[mark.part].append(Band(sitting.paper_of[-1], number, numeric.tolerance, False))
    marked = Marked(
        student=len(sitting.students) - 1,
        version=mark.version,
        story=mark.story,
        score=verdict.score,
        possible=mark.possible,
        blank=not mark.answer.strip(),
        misconception=None if verdict.misconception == _VAGUE else verdict.misconception,
        diagnosable=_shared(frozenset(mistake.name for mistake in mistakes)),
        option=option,
        number=number,
        key=numeric,
    )
    sitting.items[Item(mark.part, mark.exercise, mark.slot)].append(marked)


@lru_cache(4096)
def _shared(names: frozenset[str]) -> frozenset[str]:
    """One copy for the whole class."""
    return names


def _number(typed: str, key: NumberKey) -> float | None:
    try:
        return float(read_number(typed, key.unit, key.arithmetic).values[0])
    except Unreadable:  # a blank, or one that a person has marked
        return None


def _diagnosable(key: Key) -> list[Mistake]:
    """Of misconceptions that coincide, a verdict names the first, so only that one can be counted."""
    match key:
        case ChoiceKey():
            groups = [option.mistakes for option in key.options]
        case NumberKey() | ExpressionKey() | IntervalKey() | GapsKey() | CustomKey():
            groups = [wrong.mistakes for wrong in key.wrong]
        case _:
            groups = []
    return [mistakes[0] for mistakes in groups if mistakes and mistakes[0].name]
