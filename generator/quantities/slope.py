"""Marginal effects: the derivative of the mean, at a point or averaged over the data."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from paribus.generator.algebra.notation import in_symbols, latex
from paribus.generator.algebra.quantity import Derived, Figure, Quantity
from paribus.generator.model import Fit
from paribus.generator.quantities.prediction import Scale, asked_point, is_curved, opening, response_slope
from paribus.generator.regression import Inputs, Piece, Regression, summed
from paribus.generator.roles import Point, Role, scenario
from paribus.generator.soundness import require
from paribus.generator.vocabulary import mistakes_of, on_regression
from paribus.grader.errors import ParibusError

_CHAIN_RULE = {
    "logit": (
        r"Here $\Lambda(\eta) = 1/(1 + e^{-\eta})$ is the probability, "
        r"and its derivative is $\Lambda(1 - \Lambda)$."
    ),
    "probit": r"Here $\phi$, the standard normal density, is the derivative of $\Phi$.",
    "poisson": r"Here $e^\eta$, the expected count, is its own derivative.",
}
_CHAIN_RULE["negbin"] = _CHAIN_RULE["poisson"]


@dataclass(frozen=True)
class Slope:
    regression: Regression
    variable: Role
    at: Point
    curved: bool

    @cached_property
    def inputs(self) -> Inputs:
        return self.regression.inputs(self.at)

    @cached_property
    def pieces(self) -> list[Piece]:
        """The terms of the index's derivative."""
        return self.regression.pieces(self.inputs, self.regression.derivatives(self.variable))

    @cached_property
    def index(self) -> Quantity:
        return summed(self.regression.pieces(self.inputs))

    def from_index(self, slope: Quantity) -> Quantity:
        """The chain rule."""
        return slope * response_slope(self.regression.family, self.index) if self.curved else slope

    def quantity(self, regression: Regression | None = None) -> Quantity:
        asked = Slope(regression, self.variable, self.at, self.curved) if regression else self
        return asked.from_index(summed(asked.pieces))

    @property
    def symbol(self) -> str:
        of = self.regression.mean_symbol if self.curved or self.regression.linear else r"\eta"
        return rf"\frac{{\partial\, {of}}}{{\partial\, {self.variable.tex}}}"

    def general(self) -> str:
        regression = self.regression
        slope = summed(regression.pieces({}, regression.derivatives(self.variable)))
        if self.curved:
            slope = slope * response_slope(regression.family, Figure(0, r"\eta"))
        return f"{self.symbol} = {latex(slope, in_symbols)}"

    def notes(self) -> list[str]:
        regression = self.regression
        general = regression.written(("slope", self.variable.name, self.curved), self.general)
        rule = r", by the chain rule through the index $\eta$ on the right-hand side" if self.curved else ""
        note = (
            f"The marginal effect of {self.variable} is the derivative with respect "
            f"to it{rule}:\n\n$${general}$$"
        )
        return [
            regression.model_note(),
            f"{note}\n\n{_CHAIN_RULE[regression.family]}" if self.curved else note,
        ]


def per_unit(regression: Regression, variable: Role) -> str:
    """Left out where it would be clumsy, as "points per point" is."""
    unit, one = regression.change_unit, variable.one_plain
    clumsy = unit == variable.variable.change_unit or " per " in unit + one
    return f"{unit} per {one}" if unit and not clumsy else ""


def _beside(spot: Any) -> tuple[Any, Any]:
    """Just below and just above a value, or each of a column's."""
    step = 1e-9 * (1 + abs(spot))
    return spot - step, spot + step


def _check_differentiable(asked: Slope) -> None:
    regression, variable = asked.regression, asked.variable
    if variable.levels and asked.curved:
        raise ParibusError(
            f"'{variable.name}' jumps between levels, so on a curve it has no slope. Use change()."
        )
    steps = regression.steps_with(variable)
    if steps and not any(regression.derivatives(variable)):
        raise ParibusError(
            f"'{variable.name}' enters only in steps, so it has no slope. Compare two values with change()."
        )
    if isinstance(spot := asked.at.get(variable), float) and (steps or "abs(" in regression.formula):
        below, above = (replace(asked, at=asked.at | {variable: near}) for near in _beside(spot))
        smooth = math.isclose(below.quantity().exact(), above.quantity().exact(), rel_tol=1e-4)
        require(
            smooth and below.inputs.switches == above.inputs.switches,
            "no slope is asked at a knot or a threshold, where there is none",
        )


@on_regression
def slope(regression: Regression, variable: Role, at: Any = None, scale: Scale = "response") -> Derived:
    """Per unit of the raw variable. Leave a variable out of `at` to get an expression in it."""
    if not isinstance(variable, Role):
        raise ParibusError("slope() takes a variable, such as slope(x), with no quotes.")
    asked = Slope(regression, variable, asked_point(regression, at), is_curved(regression, scale))
    _check_differentiable(asked)
    regression.draft.slope = regression.draft.slope or (regression, variable)
    formula, where = summed(asked.pieces), opening(asked.at)
    if asked.curved:
        index = Derived(asked.index, r"\eta", where=where)
        formula, where = formula * response_slope(regression.family, index), ""
    return Derived(
        formula,
        asked.symbol,
        notes=asked.notes,
        where=where,
        wrong=mistakes_of(asked),
        unit_label=per_unit(regression, variable) if scale == "response" else "",
        about=asked,
    )


def averaged(fit: Fit, variable: Role) -> float:
    """Two levels are compared in the story's order, as change() does, whichever is the baseline."""
    ends = [level.name for level in variable.levels] if len(variable.levels) == 2 else [None, None]
    return fit.average_slope(variable.name, ends[0], ends[1]).value


@dataclass(frozen=True)
class AverageSlope:
    regression: Regression
    variable: Role

    def quantity(self, regression: Regression | None = None) -> Quantity:
        regression = regression or self.regression
        value = averaged(regression.fit, self.variable)
        return regression.figure(f"the average slope of {self.variable.name}", value, r"\text{AME}")


@on_regression
def average_slope(regression: Regression, variable: Role) -> Derived:
    """The slope in each row, averaged. For a dummy it is the change from 0 to 1. Students need the data."""
    asked = AverageSlope(regression, variable)
    if not variable.levels and regression.steps_with(variable) and any(regression.derivatives(variable)):
        # Programs differ on a row that sits on a knot: one takes a side, and another straddles it.
        fit = regression.fit
        below, above = (
            fit.model.values(fit.columns | {variable.name: spots}, fit.constants)
            for spots in _beside(fit.columns[variable.name])
        )
        require(
            all((below[symbol] == above[symbol]).all() for symbol in fit.model.indicators),
            "no row lies on a knot or a threshold, where there is no slope (put it between two values)",
        )

    def notes() -> list[str]:
        if variable.levels:
            first, second = (scenario({variable: level}) for level in variable.levels)
            return [f"Predict every row with {second}, subtract its prediction with {first}, and average."]
        steps = Slope(regression, variable, {}, not regression.linear).notes()
        return [*steps, "Work this out for every row of the data, and take the mean."]

    return Derived(asked.quantity(), r"\text{AME}", notes=notes, wrong=mistakes_of(asked), about=asked)
