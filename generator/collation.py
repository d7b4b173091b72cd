"""The order in which R puts a factor's levels."""

import unicodedata
from collections.abc import Iterable

_PUNCTUATION = "\t\n _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"


def collate(levels: Iterable[str]) -> tuple[str, ...]:
    """Sort as R does in an English locale (a, A, b, B), which is what decides the default baseline."""
    return tuple(sorted(levels, key=_collation_key))


def _collation_key(text: str) -> tuple[list[int], str, list[bool], str]:
    # Unicode's order: letters decide (after punctuation, then digits), then accents, then case.
    accented = unicodedata.normalize("NFKD", text.casefold())
    letters = [
        _PUNCTUATION.index(c) - len(_PUNCTUATION) if c in _PUNCTUATION else ord(c)
        for c in accented
        if not unicodedata.combining(c)
    ]
    return letters, accented, [c.isupper() for c in text], text
