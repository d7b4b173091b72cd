"""The report's textbook statistics. NaN stands for a mark that is missing, and None for "can't be told"."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, stdtr

Numbers = NDArray[np.float64]

FEWEST = 10  # students, below which a correlation is mostly noise
LEVEL = 0.05  # how often each kind of check may raise a false alarm on a whole exam
_Z = 1.959963984540054


class Correlation(NamedTuple):
    r: float
    n: int

    @property
    def interval(self) -> tuple[float, float]:
        """95%, by Fisher's z."""
        spread = float(np.tanh(_Z / sqrt(self.n - 3)))
        return (self.r - spread) / (1 - self.r * spread), (self.r + spread) / (1 + self.r * spread)

    @property
    def p_negative(self) -> float:
        """The one-sided p-value against no correlation."""
        return float(stdtr(self.n - 2, self.r * sqrt((self.n - 2) / max(1 - self.r**2, 1e-12))))


def correlation(x: Numbers, y: Numbers) -> Correlation | None:
    both = ~np.isnan(x + y)
    x, y = x[both], y[both]
    if len(x) < FEWEST or min(np.ptp(x), np.ptp(y)) < 1e-9:
        return None
    return Correlation(float(np.corrcoef(x, y)[0, 1]), len(x))


class Curves(NamedTuple):
    """A belief about an item's logistic curve: a normal mean and spread for each of its two coefficients."""

    intercept: tuple[float, float]  # the log odds that an average student earns the mark
    slope: tuple[float, float]  # for each standard deviation of ability


def bayes_factor(scores: Numbers, ability: Numbers, one: Curves, other: Curves) -> float:
    """How many times better `one` predicts these scores than `other` does, summed over a grid of curves."""
    standard = (ability - ability.mean()) / (ability.std() or 1)
    levels, level_of = np.unique(standard.round(1), return_inverse=True)  # so a large class costs no more
    intercepts, slopes = np.meshgrid(np.linspace(-5, 4, 91), np.linspace(-2, 2.5, 46))
    log_odds = intercepts[..., None] + slopes[..., None] * levels
    fit = log_odds @ np.bincount(level_of, scores) - np.logaddexp(0, log_odds) @ np.bincount(level_of)
    likelihood = np.exp(fit - fit.max())

    def evidence(curves: Curves) -> float:
        (a, spread_a), (b, spread_b) = curves
        belief = np.exp(-(((intercepts - a) / spread_a) ** 2 + ((slopes - b) / spread_b) ** 2) / 2)
        return float(np.average(likelihood, weights=belief))

    return evidence(one) / evidence(other)


def cronbach_alpha(scores: Numbers) -> float | None:
    """For a column to each question. Each covariance comes from the students who have both marks."""
    scores = scores[:, (~np.isnan(scores)).sum(axis=0) >= FEWEST]
    known, filled = (~np.isnan(scores)).astype(float), np.nan_to_num(scores)
    pairs, sums, questions = known.T @ known, filled.T @ known, scores.shape[1]
    if questions < 2 or pairs.min() < 2:
        return None
    covariance = (filled.T @ filled - sums * sums.T / pairs) / (pairs - 1)
    if covariance.sum() < 1e-9:
        return None
    return float(questions / (questions - 1) * (1 - covariance.trace() / covariance.sum()))


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    """95%, for a proportion. Unlike the usual interval, it stays sensible for a handful of students."""
    centre = hits + _Z**2 / 2
    reach = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return (centre - reach) / (trials + _Z**2), (centre + reach) / (trials + _Z**2)


def at_most(hits: float, trials: float, chance: float) -> float:
    """The binomial's lower tail, which the incomplete beta function extends to fractions of a hit."""
    return float(betainc(trials - hits, hits + 1, 1 - chance)) if hits < trials else 1.0
