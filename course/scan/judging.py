"""Turns the ink in a page's fields into answers.

An answer is taken as read only when every bubble is plainly full or plainly empty, and together they make
sense. All else is a doubt, which a person settles. The numbers here are shares of printed black.
"""

import re
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from paribus.course.scan.ink import SPECK, Ink, Mark
from paribus.publisher.answer_sheet import Design

HIDDEN = "Part of this answer is hidden, bent or blurred in the scan."

_TRACE = 0.055  # any less is an empty bubble, unless a stroke shows outside it
_FULL = 0.37
_FULL_OF_USUAL = 0.6  # of this student's usual fill, since pencils and scanners differ
_EVEN = 0.8
_ERASED = 0.3  # of the fill beside it
_STROKE = 0.08
_STROKE_OF_FILL = 0.16  # the edge of a dark fill is darker too
_CIRCLED = 0.11
_STRAY = 2.0  # millimetres of stroke


class Judged(NamedTuple):
    text: str  # with a doubt, the best guess
    doubt: str = ""


def judge_page(fields: Sequence[tuple[Design, Ink]], *, two_tone: bool) -> list[Judged]:
    marks = (mark for _, ink in fields for group in ink.marks for mark in group)
    fills = [mark.darkness for mark in marks if _is_full(mark, _FULL)]
    full = max(_FULL, _FULL_OF_USUAL * median(fills or [0]))
    return [_judge(design, ink, full, two_tone) for design, ink in fields]


def _is_full(mark: Mark, full: float) -> bool:
    return mark.darkness >= full and mark.evenness >= _EVEN


def _judge(design: Design, ink: Ink, full: float, two_tone: bool) -> Judged:
    if not ink.in_view:
        return Judged("", HIDDEN)
    if design.kind == "writing":
        return Judged("", "This answer is handwritten." if ink.stray >= _STRAY else "")
    single = design.kind != "multiple"
    groups = [_standing(marks, full, single) for marks in ink.marks]
    chosen = [
        [bubbles[place].value for place in _likeliest(marks, single)]
        for bubbles, marks in zip(design.groups, groups, strict=True)
    ]
    text = ("" if single else ", ").join(value for values in chosen for value in values)
    doubts = list(_mark_doubts(groups, full, single))
    if design.kind == "number":
        doubts += _number_doubts(chosen, ink.written)
    if ink.stray >= _STRAY:
        doubts.append("There is ink between the bubbles.")
    if two_tone and not text:
        doubts.append("This looks blank, but a black-and-white scan can lose faint pencil: see the paper.")
    return Judged(text, doubts[0] if doubts else "")


def _standing(marks: list[Mark], full: float, single: bool) -> dict[int, Mark]:
    """The bubbles with something in them. Where one is wanted, a smudge beside a fill is an erasure."""
    found = {place: mark for place, mark in enumerate(marks) if mark.darkness >= _TRACE or _is_drawn(mark)}
    fills = [mark for mark in found.values() if _is_full(mark, full) and not _is_struck(mark)]
    if single and len(fills) == 1:
        return {place: mark for place, mark in found.items() if not _is_erasure(mark, fills[0])}
    return found


def _is_erasure(mark: Mark, fill: Mark) -> bool:
    """An eraser leaves an even grey, where a light tick is uneven."""
    smudge = mark.evenness >= _EVEN or mark.darkness < 1.5 * _TRACE
    return smudge and mark.darkness < _ERASED * fill.darkness and not _is_drawn(mark)


def _is_struck(mark: Mark) -> bool:
    """A fill with a stroke through it is withdrawn, while a bare cross or tick is a way to choose."""
    return _is_full(mark, _FULL) and mark.struck >= max(_STROKE, _STROKE_OF_FILL * mark.darkness)


def _is_drawn(mark: Mark) -> bool:
    """Whether a pen went around it, or out of it. Dust and neighbours leave its inside clean."""
    return mark.circled >= _CIRCLED or (mark.tail >= _STROKE and mark.darkness >= _TRACE / 2)


def _likeliest(marks: dict[int, Mark], single: bool) -> list[int]:
    kept = [place for place, mark in marks.items() if not _is_struck(mark)]
    return sorted(kept, key=lambda place: marks[place].darkness)[-1:] if single else kept


def _mark_doubts(groups: list[dict[int, Mark]], full: float, single: bool) -> Iterator[str]:
    marks = [mark for group in groups for mark in group.values()]
    if any(map(_is_struck, marks)):
        yield "A mark looks crossed out."
    if single and any(len(group) > 1 for group in groups):
        yield "Two bubbles are marked where one is wanted."
    if not all(_is_full(mark, full) for mark in marks):
        yield "A bubble is faint, ticked, circled, erased or only partly filled."


def _number_doubts(columns: list[list[str]], written: list[float]) -> Iterator[str]:
    digits = "".join(column[0] if column else " " for column in columns[1:]).strip()
    unmarked = [0 if column else length for length, column in zip(written, columns, strict=True)]
    first = next((place for place, column in enumerate(columns[1:], 1) if column), 0)
    # A speck is no writing, except where it may be a short minus, or the point of .25.
    minus = unmarked[0] > 0 and max(written[1:]) >= SPECK
    point = first > 1 and "." not in digits and unmarked[first - 1] > 0
    if max(unmarked) >= SPECK or minus or point:
        yield "Something is written above a column that has no bubble filled."
    if " " in digits:
        yield "A column inside the number is empty."
    if any(columns) and not re.fullmatch(r"\d+\.?\d*|\.\d+", digits):
        yield "The bubbles do not make a number."
