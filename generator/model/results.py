"""What a question put to a fit gives back."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special


@dataclass(frozen=True)
class Estimate:
    """A value with its delta-method standard error, tested on both sides against zero."""

    value: float
    se: float
    statistic: float
    p: float

    def __repr__(self) -> str:
        test = f"statistic={self.statistic:.4g}, p={self.p:.3g}"
        return f"Estimate(value={self.value:.6g}, se={self.se:.6g}, {test})"


@dataclass(frozen=True)
class Comparison:
    """A test of `df` restrictions. `test` is "F", "Chisq" (Wald) or "LR"."""

    test: str
    value: float
    df: int
    p: float
    df_resid: int | None = None  # the denominator's, for F
    sum_sq: float | None = None  # what the restrictions add to the residual sum of squares
    p_boundary: float | None = None  # half of p, for Poisson against negative binomial


@dataclass(frozen=True)
class Dispersion:
    """The variance as a multiple of the mean, and the one-sided test that it exceeds 1."""

    value: float
    statistic: float
    p: float


def two_sided_p(statistic: Any, df: int | None) -> Any:
    """From t on `df` degrees of freedom, or from the normal if there are none."""
    return 2 * (special.ndtr(-np.abs(statistic)) if df is None else special.stdtr(df, -np.abs(statistic)))


def f_test(value: float, df: int, df_resid: int, sum_sq: float) -> Comparison:
    return Comparison("F", value, df, float(special.fdtrc(df, df_resid, value)), df_resid, sum_sq)


def chi_squared_test(test: str, value: float, df: int) -> Comparison:
    return Comparison(test, value, df, float(special.chdtrc(df, value)))
