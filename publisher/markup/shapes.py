r"""Converts a text once for all the numbers that may stand in it.

Versions of a question share their wording. "At 35 years, $0.12$" and "At 41 years, $0.09$" have one *shape*,
"At 987000789 years, $987001789.987002789$". The shape is converted, cut at its stand-ins and cached, and each
version only puts its own digits into the cuts.

A stand-in is itself a run of digits, so the parsers treat it like the run that it hides. Where the digits
themselves matter (the subscript in `b_1`, the power in `x^{2}`) they stay in the shape. A text is converted
as it is if it has a numbered list or a block of code, whose layout depends on the numbers, or if its
stand-ins do not all come through in order (`\frac 12`).
"""

import re
from collections.abc import Callable
from functools import lru_cache

from paribus.grader.errors import ParibusError

# The first digit comes before the look behind it, so that the search can skip from digit to digit.
_DIGITS = re.compile(r"([0-9](?<![\w^#].)(?<![_^]\{.)[0-9]*)")
_STAND_IN = re.compile(r"987([0-9]{3})789")
_LIST_OR_CODE = re.compile(r"(?:^|[\r\n])[ >*+-]*(?:[0-9]+[.)](?!\S)|```|~~~|\t| {4})")


def once_per_shape(convert: Callable[[str], str]) -> Callable[[str], str]:
    """`convert`, with the same results and far less work."""

    @lru_cache(maxsize=8192)
    def cut(*wording: str) -> list[str] | None:
        """The converted shape, with a cut at each odd place. `wording` is what lies around the digits."""
        places = [f"{place:03}" for place in range(len(wording) - 1)]
        shape = wording[0] + "".join(map("987{}789{}".format, places, wording[1:]))
        if _LIST_OR_CODE.search(shape) or any(map(_STAND_IN.search, wording)):
            return None
        try:
            pieces = _STAND_IN.split(convert(shape))
        except ParibusError:
            return None  # so that the message quotes the author's own numbers
        return pieces if pieces[1::2] == places else None

    @lru_cache(maxsize=1024)  # much text has no numbers, and solutions repeat their questions
    def converted(text: str) -> str:
        pieces = _DIGITS.split(text)
        if (template := cut(*pieces[::2])) is None:
            return convert(text)
        filled = template.copy()
        filled[1::2] = pieces[1::2]
        return "".join(filled)

    return converted
