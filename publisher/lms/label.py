"""The line printed under each question, by which a response file is traced back to its variant.

An LMS reports a drawn question only by its text, so the label also says what was done to the variant:

    Variant 7K2Q        all of it
    Variant 7K2Q/1+3    its first and third parts
    Variant 7K2Q/2T     its second part, typed into an essay box in place of the usual choice
    Variant 7K2Q/2E3    its second part, with the answer multiplied by 10 to the power 3
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

_MARK = r"(\d{1,3})(T?)(?:E(\d{1,3}))?"
_LABEL = re.compile(rf"Variant\s([A-Z0-9][A-Z0-9-]*)(?:/({_MARK}(?:\+{_MARK})*))?")


class Mark(NamedTuple):
    place: int  # of the part in its variant, from 0
    typed: bool = False
    power: int = 0


class Label(NamedTuple):
    code: str
    marks: tuple[Mark, ...] = ()  # none for a whole variant asked in the usual way

    def __str__(self) -> str:
        if not self.marks:
            return self.code
        marks = (
            f"{m.place + 1}{'T' if m.typed else ''}{f'E{m.power}' if m.power else ''}" for m in self.marks
        )
        return f"{self.code}/{'+'.join(marks)}"


def label_of(code: str, marks: Sequence[Mark], parts: int) -> Label:
    as_usual = len(marks) == parts and not any(mark.typed or mark.power for mark in marks)
    return Label(code, () if as_usual else tuple(marks))


def find_labels(text: str) -> list[Label]:
    """All that reads as a label. A story may speak of "Variant B" too, so the caller checks the code."""
    return [
        Label(
            found[1],
            tuple(Mark(int(n) - 1, bool(t), int(e or 0)) for n, t, e in re.findall(_MARK, found[2] or "")),
        )
        for found in _LABEL.finditer(text)
    ]
