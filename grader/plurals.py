"""The singular of a unit or of a story's subjects, where the author has not given it."""

import re

_IRREGULAR = {
    "buses": "bus",
    "calories": "calorie",
    "children": "child",
    "feet": "foot",
    "inches": "inch",
    "people": "person",
}
_PLURAL = rf"\b({'|'.join(_IRREGULAR)}|[^\W\d]+[^su\W]s)\b"


def singular(plural: str) -> str:
    """The first plural word changes: "hours a week" gives "hour a week". "1 thousand dollars" stays."""
    if plural.startswith(("hundred", "thousand", "million", "billion")):
        return plural
    return re.sub(
        _PLURAL, lambda found: _IRREGULAR.get(found[0], re.sub("ie$", "y", found[0][:-1])), plural, count=1
    )
