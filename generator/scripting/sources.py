"""Where each leaf of a quantity comes from, so that it can be found again in other data, or in code."""

import math
from typing import Literal, NamedTuple

from paribus.generator.algebra.quantity import Constant, Figure, Quantity
from paribus.generator.algebra.rounding import round_to
from paribus.generator.draft import Draft
from paribus.generator.regression import Regression
from paribus.generator.soundness import require
from paribus.grader.errors import ParibusError

STATISTICS = (
    *("adj_r2", "aic", "bic", "deviance", "df_resid", "f"),
    *("loglik", "n", "null_deviance", "r2", "sigma", "theta"),
)
_AVERAGE_SLOPE = "the average slope of "


class OfFit(NamedTuple):
    kind: str  # "coef", "se" or "p" of a term, "average slope" of a variable, or one of STATISTICS
    name: str
    regression: Regression


class OfColumn(NamedTuple):
    kind: Literal["mean", "sd"]
    name: str


def source_of(draft: Draft, leaf: Quantity) -> OfFit | OfColumn | float:
    """A float is a number that the question gives, and which is the same whatever the data."""
    if isinstance(leaf, Constant):
        return leaf.number if leaf.text else number_source(draft, leaf.number)
    if not isinstance(leaf, Figure):
        raise ParibusError(f"this depends on {', '.join(leaf.unknowns())}. Give it a value in `at`.")
    for regression in (draft.regression, *draft.refits):
        if leaf.printed is regression.printed:
            kind, _, name = leaf.id.partition(":")
            if leaf.id.startswith(_AVERAGE_SLOPE):
                return OfFit("average slope", leaf.id.removeprefix(_AVERAGE_SLOPE), regression)
            if leaf.id in STATISTICS or (kind in ("coef", "se", "p") and name in regression.names):
                return OfFit(kind, name, regression)
    if column := _column_summary(draft, leaf.number):  # inside scale()
        return column
    raise ParibusError(
        f"{leaf.id or leaf.symbol} can't be worked out again on the hidden data of a code part. "
        "Build the answer from coefficients, standard errors, means and standard deviations."
    )


def number_source(draft: Draft, number: float) -> OfColumn | float:
    """`x.mean` and `x.sd` are plain numbers, and are known by their values."""
    if column := _column_summary(draft, number):
        require(round_to(number, 3) != number, "no given number could be taken for a variable's mean")
        return column
    if not float(number).is_integer() and not math.isclose(number, round_to(number, 8), rel_tol=1e-13):
        raise ParibusError(
            f"a code part can't tell how {number:.6g}... was computed, to do the same on hidden data. "
            "Start the arithmetic from a quantity, as in coef(x) * x.sd / y.sd, "
            "or give the number with stated()."
        )
    return number


def _column_summary(draft: Draft, number: float) -> OfColumn | None:
    if not float(number).is_integer() or abs(number) > 2:  # 0, 1 and 2 belong to the formulas
        for role in draft.variables.values():
            if role.variable.numeric or not draft.sample.balanced:
                if math.isclose(number, role.mean, rel_tol=1e-12):
                    return OfColumn("mean", role.name)
                if not float(number).is_integer() and math.isclose(number, role.sd, rel_tol=1e-12):
                    return OfColumn("sd", role.name)
    return None
