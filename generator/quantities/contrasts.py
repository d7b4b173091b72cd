"""Between a factor's coefficients and its level means, under any coding.

Each level's mean is the intercept plus that level's row of weights times the coefficients. So the
coefficients come from the inverse of the coding matrix, and not from its columns. Helmert's column
(-1, -1, 2) has the inverse row (-1, -1, 2)/6: its coefficient is a third of the gap between the last
mean and the average of the first two.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

import numpy as np

from paribus.generator.algebra.notation import text_latex
from paribus.generator.algebra.quantity import Constant, Derived, Quantity, total
from paribus.generator.algebra.rounding import magnitude
from paribus.generator.draft import Draft
from paribus.generator.model import Coding
from paribus.generator.quantities.arithmetic import stated
from paribus.generator.regression import Regression
from paribus.generator.roles import Level, Role
from paribus.generator.vocabulary import mistakes_of, on_draft, on_regression
from paribus.grader.errors import ParibusError

LARGEST_DENOMINATOR = 120


def coding_of(regression: Regression, factor: Role) -> Coding:
    """A 0/1 dummy is a number to the model, but it acts as treatment coding."""
    if not factor.levels:
        raise ParibusError(f"'{factor.name}' is a number, and this needs a variable with levels.")
    model, names = regression.model, tuple(level.name for level in factor.levels)
    for term in model.factors.values():  # relevel() and factor() recode it inside the formula
        if term.variables == (factor.name,) and set(term.coding.levels) == set(names):
            return term.coding
    return model.codings.get(factor.name) or Coding(names)


def levels_of(regression: Regression, factor: Role) -> list[Level]:
    """In the model's order, which starts at its baseline."""
    return [factor.level(name) for name in coding_of(regression, factor).levels]


def has_dummies(regression: Regression, variable: Role) -> bool:
    """Against a baseline. With no intercept, a factor has a column for every level, and so has none."""
    if not variable.levels or coding_of(regression, variable).contrast != "treatment":
        return False
    return regression.shape.variables.count((variable.name,)) in (0, len(variable.levels) - 1)


def as_fraction(weight: float) -> Fraction | None:
    fraction = Fraction(weight).limit_denominator(LARGEST_DENOMINATOR)
    return fraction if math.isclose(fraction, weight, abs_tol=1e-9) else None


@lru_cache(maxsize=1024)
def _comparisons(design: tuple[tuple[float, ...], ...]) -> list[list[Fraction]]:
    """For each coefficient, the weights that it gives to the level means. `design` has a row a level."""
    full = np.array(design)
    if full.shape[1] != len(full) or np.linalg.matrix_rank(full) < len(full):
        raise ParibusError("this needs one contrast fewer than there are levels, none of them redundant.")
    rows = [[as_fraction(weight) for weight in row] for row in np.linalg.inv(full).tolist()]
    if any(None in row for row in rows):
        raise ParibusError("this needs contrasts whose weights are whole numbers or simple fractions.")
    return [[weight for weight in row if weight is not None] for row in rows]


def _comparison(regression: Regression, factor: Role, column: int) -> list[Fraction]:
    if regression.model.predictors != (factor.name,) or not regression.linear:
        raise ParibusError(f"this needs a linear model with '{factor.name}' as its only predictor.")
    rows = regression.fit.X[[rows_of(level)[0] for level in levels_of(regression, factor)]]
    return _comparisons(tuple(map(tuple, rows.tolist())))[regression.column(column)]


def weighted_sum(weights: Sequence[Fraction], values: Sequence[Quantity]) -> Quantity:
    """Over a common denominator, with the added terms first: (2c - a - b)/6."""
    denominator = math.lcm(*(weight.denominator for weight in weights))
    terms = []
    for weight, value in sorted(zip(weights, values, strict=True), key=lambda pair: pair[0] < 0):
        if times := abs(int(weight * denominator)):
            term = value if times == 1 else times * value
            terms.append(term if weight > 0 else -term)
    return total(terms) if denominator == 1 else total(terms) / denominator


def rows_of(level: Level) -> np.ndarray:
    return np.flatnonzero(level.variable.column == level.index)


@on_regression
def mean_decimals(regression: Regression) -> int:
    """Two, or as many as show two digits of the outcome's standard deviation."""
    return max(2, 1 - magnitude(float(regression.fit.y.std())))


@on_regression
def sample_means(regression: Regression, factor: Role) -> list[Constant]:
    """Each level's mean outcome, rounded as `means_table` prints it."""
    return [
        stated(
            regression.draft,
            float(regression.fit.y[rows_of(level)].mean()),
            rf"\bar y_{{{text_latex(level.name)}}}",
            mean_decimals(regression),
        )
        for level in levels_of(regression, factor)
    ]


@dataclass(frozen=True)
class FromMeans:
    coding: Coding
    column: int
    weights: list[Fraction]
    means: list[Constant]
    sizes: list[int]

    def quantity(self) -> Quantity:
        return weighted_sum(self.weights, self.means)


@on_regression
def coef_from_means(regression: Regression, factor: Role, column: int) -> Derived:
    """A coefficient of `y ~ factor`, worked from `sample_means`. The intercept is column 0."""
    asked = FromMeans(
        coding_of(regression, factor),
        column,
        _comparison(regression, factor, column),
        sample_means(regression, factor),
        [len(rows_of(level)) for level in levels_of(regression, factor)],
    )
    return Derived(
        asked.quantity(),
        regression.b[column].symbol,
        wrong=mistakes_of(asked) if regression.model.intercept else None,
        unit_label=regression.outcome_unit if sum(asked.weights) else regression.change_unit,
    )


def scale_factor(weights: Sequence[Fraction]) -> Fraction:
    """Turns a coefficient into one average of means minus another."""
    return 1 / sum((weight for weight in weights if weight > 0), Fraction())


@dataclass(frozen=True)
class ContrastGap:
    coefficient: Quantity
    scale: Fraction

    def quantity(self) -> Quantity:
        return weighted_sum([self.scale], [self.coefficient])


@on_regression
def contrast_gap(regression: Regression, factor: Role, column: int) -> Derived:
    """The average of the means that a coefficient adds, minus the average of those that it subtracts."""
    if sum(weights := _comparison(regression, factor, column)):
        raise ParibusError(f"{regression.names[column]} is a mean, not a contrast. Ask for another column.")
    asked = ContrastGap(regression.b[column], scale_factor(weights))
    return Derived(asked.quantity(), r"\Delta", wrong=mistakes_of(asked), unit_label=regression.change_unit)


@dataclass(frozen=True)
class CrossProduct:
    one: list[Quantity]
    other: list[Quantity]


@on_draft
def cross_product(draft: Draft, one: Sequence[float], other: Sequence[float]) -> Derived:
    """Two columns of weights, multiplied level by level and added up."""
    asked = CrossProduct([Constant(weight) for weight in one], [Constant(weight) for weight in other])
    products = [left * right for left, right in zip(asked.one, asked.other, strict=True)]
    return Derived(total(products), "", wrong=mistakes_of(asked))


@on_draft
def orthogonal(draft: Draft, columns: Sequence[Sequence[float]]) -> bool:
    """Every pair is checked. Multiplying across whole rows is a test for two columns only."""
    return all(abs(cross_product(draft, *pair).exact()) < 1e-9 for pair in combinations(columns, 2))
