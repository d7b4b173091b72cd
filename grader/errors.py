"""The error that a user can mend."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_LISTED = 12


class ParibusError(Exception):
    """Bad input. The message names the file, the place and the mend, and is shown without a traceback."""

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows."""
        return [f"{type(self).__name__}: {self}"]


def suggest(name: str, known: Iterable[str]) -> str:
    """The sentence that follows "unknown name": the nearest known name, or else a few of them."""
    names = sorted(known, key=in_natural_order)
    folded = {option.casefold(): option for option in names}
    if close := get_close_matches(name.casefold(), folded, n=1):
        return f"Did you mean '{folded[close[0]]}'?"
    if not names:
        return "There are none to choose from."
    if len(names) > _LISTED:  # too many to list, so those that hold the typed text come first
        names.sort(key=lambda option: name.casefold() not in option.casefold())
    return f"Choose from: {', '.join(names[:_LISTED])}{', ...' if len(names) > _LISTED else '.'}"


def in_natural_order(name: str) -> str:
    """So that q2 comes before q10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name)
