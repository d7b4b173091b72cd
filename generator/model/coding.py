"""How a categorical variable becomes columns: its levels and its contrasts, scaled and named as in R."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from paribus.grader.errors import ParibusError, suggest

Floats = NDArray[np.float64]
CONTRASTS = ("treatment", "sum", "helmert", "poly")
MAX_LEVELS = 1000
MISSING = -1  # the code of a missing level; it indexes the extra last entry of each look-up table


@dataclass(frozen=True)
class Coding:
    """`contrast` is one of CONTRASTS, or a matrix with a row for each level and `names` for its columns."""

    levels: tuple[str, ...]
    contrast: str | tuple[tuple[float, ...], ...] = "treatment"
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if len(self.levels) > MAX_LEVELS:
            raise ParibusError(f"A factor can have at most {MAX_LEVELS} levels, not {len(self.levels)}.")
        if len(set(self.levels)) < len(self.levels):
            raise ParibusError(f"The levels {', '.join(self.levels)} repeat. List each once.")
        if isinstance(self.contrast, str):
            if self.contrast not in CONTRASTS:
                raise ParibusError(f"Unknown contrast '{self.contrast}'. {suggest(self.contrast, CONTRASTS)}")
            return
        widths = {len(row) for row in self.contrast}
        if len(self.contrast) != len(self.levels) or len(widths) != 1 or widths == {0}:
            raise ParibusError(
                f"The contrast matrix needs rows of equal length, one for each of {', '.join(self.levels)}."
            )
        if self.names and {len(self.names), len(set(self.names))} != widths:
            raise ParibusError(f"Give one distinct name for each of the {widths.pop()} contrast columns.")

    @cached_property
    def matrix(self) -> Floats:
        """A row for each level and a column for each coefficient."""
        k = len(self.levels)
        match self.contrast:
            case "treatment":
                return np.eye(k)[:, 1:]
            case "sum":
                return np.vstack([np.eye(k - 1), -np.ones(k - 1)])
            case "helmert":
                return (np.diag(np.arange(k, dtype=float)) - np.triu(np.ones((k, k)), 1))[:, 1:]
            case "poly":
                q, r = np.linalg.qr(np.vander(np.arange(k) - (k - 1) / 2, increasing=True))
                trends = (q * np.sign(np.diag(r)))[:, 1:]
                return np.where(np.abs(trends) < 1e-14, 0.0, trends)
        return np.array(self.contrast, dtype=float)

    @cached_property
    def suffixes(self) -> tuple[str, ...]:
        """What R appends to the variable's name, for each column of `matrix`."""
        numbers = range(1, self.matrix.shape[1] + 1)
        if self.contrast == "treatment":
            return self.levels[1:]
        if self.contrast == "poly":
            return tuple("." + "LQC"[n - 1] if n <= 3 else f"^{n}" for n in numbers)
        return self.names or tuple(map(str, numbers))

    def codes_in(self, other: "Coding", renamed: Mapping[str, str] | None = None) -> NDArray[np.int64]:
        """A table from these codes to `other`'s. A level that it lacks, or `renamed` omits, goes missing."""
        place = {level: code for code, level in enumerate(other.levels)}
        if renamed is not None:
            place = {old: place[new] for old, new in renamed.items()}
        return np.array([*(place.get(level, MISSING) for level in self.levels), MISSING])


LOGICAL = Coding(("FALSE", "TRUE"))
