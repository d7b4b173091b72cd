"""The model's mean at a point: a group's mean, a fitted value, a probability or an expected count."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import sympy

from paribus.generator.algebra.from_sympy import recipe
from paribus.generator.algebra.quantity import Derived, Quantity
from paribus.generator.model import differentiate
from paribus.generator.model.families import BINARY, LINKS
from paribus.generator.quantities.contrasts import has_dummies, levels_of
from paribus.generator.regression import Piece, Regression, summed
from paribus.generator.roles import Level, Point, Role, point, scenario
from paribus.generator.soundness import require
from paribus.generator.vocabulary import mistakes_of, on_regression
from paribus.grader.errors import ParibusError

Scale = Literal["response", "link"]

ETA = sympy.Symbol("eta")
_LINK_NOTES = {
    "logit": (
        r"The probability is the logistic function of the index $\eta$: "
        r"$\Lambda(\eta) = 1/(1 + e^{-\eta})$."
    ),
    "probit": (
        r"The probability is $\Phi(\eta)$, "
        r"the standard normal distribution function of the index $\eta$."
    ),
    "poisson": r"The index $\eta$ is the log of the expected count, so the count is $e^\eta$.",
}
_LINK_NOTES["negbin"] = _LINK_NOTES["poisson"]


def response(family: str, index: Quantity) -> Quantity:
    return recipe(LINKS[family].symbolic(ETA))({ETA: index})


def response_slope(family: str, index: Quantity) -> Quantity:
    """The derivative of the mean in the index."""
    return recipe(differentiate(LINKS[family].symbolic(ETA), ETA))({ETA: index})


def asked_point(regression: Regression, at: Any) -> Point:
    """The author's point, which must lie inside the data."""
    values = point(at)
    for role, value in values.items():
        if not isinstance(value, Level) and not regression.draft.exercise.extrapolate:
            require(role.min <= value <= role.max, "asked points lie inside the data")
    return {role: value for role, value in values.items() if role.name in regression.model.predictors}


def is_curved(regression: Regression, scale: str) -> bool:
    """Whether a link stands between the index and what is asked."""
    if scale not in ("response", "link"):
        raise ParibusError(f"there is no scale '{scale}'. Choose 'response' or 'link'.")
    return scale == "response" and not regression.linear


def opening(at: Point) -> str:
    return f"With {scenario(at)}:" if at else ""


@dataclass(frozen=True)
class Prediction:
    regression: Regression
    at: Point
    curved: bool
    without: frozenset[str] = frozenset()  # the variables whose terms an intercept leaves out

    @cached_property
    def pieces(self) -> list[Piece]:
        return [
            piece for piece in self.regression.pieces(self.at) if self.without.isdisjoint(piece.variables)
        ]

    def from_index(self, index: Quantity) -> Quantity:
        return response(self.regression.family, index) if self.curved else index

    def quantity(self, regression: Regression | None = None) -> Quantity:
        asked = Prediction(regression, self.at, self.curved) if regression else self
        return asked.from_index(summed(asked.pieces))

    def lines(self) -> list[Quantity]:
        """As a group's intercept plus its slope times x, which earlier parts may have asked for."""
        regression, at = self.regression, self.at
        routes = []
        for role, value in at.items():
            if isinstance(value, Level) or not value or role.name not in regression.model.symbols:
                continue
            slope = summed(regression.pieces(at, regression.derivatives(role)))
            rest = summed(piece for piece in self.pieces if role.name not in piece.variables)
            routes.append(self.from_index(rest + slope * value))
        return routes

    def derived(self, label: str = "") -> Derived:
        """`label` tells two scenarios apart."""
        regression, index = self.regression, summed(self.pieces)
        mark = f"_{{{label}}}" if label else ""
        where, binary = opening(self.at), regression.family in BINARY
        if not self.curved:
            symbol = rf"\widehat{{{regression.mean_symbol}}}{mark}" if regression.linear else rf"\eta{mark}"
            return Derived(
                index,
                symbol,
                notes=lambda: [regression.model_note()],
                where=where,
                wrong=mistakes_of(self),
                routes=self.lines,
                unit_label=regression.outcome_unit if regression.linear else "",
                about=self,
            )
        return Derived(
            self.from_index(Derived(index, rf"\eta{mark}", where=where)),
            f"p{mark}" if binary else rf"\mu{mark}",
            notes=lambda: [regression.model_note(), _LINK_NOTES[regression.family]],
            wrong=mistakes_of(self),
            unit="probability" if binary else "plain",
            unit_label=regression.outcome_unit,
            about=self,
        )


def check_plausible(regression: Regression, mean: Derived) -> None:
    draft, outcome = regression.draft, regression.outcome
    if draft.exercise.extrapolate or mean.unknowns():
        return
    if outcome.levels:
        require(0.02 < mean.exact() < 0.98, "predicted probabilities are not extreme")
    elif regression.model.untransformed and (draft.sample.story.rows or draft.sample.population.bounded):
        low, high = outcome.variable.range
        require(low <= mean.exact() <= high, "predictions are plausible for the story")


@on_regression
def prediction(regression: Regression, at: Any = None, scale: Scale = "response") -> Derived:
    """Of the left-hand side as written. Leave a variable out of `at` to get a group's line in it."""
    mean = Prediction(regression, asked_point(regression, at), is_curved(regression, scale)).derived()
    if scale == "response":
        check_plausible(regression, mean)
    return mean


def _baseline(regression: Regression, factor: Role) -> Level:
    if not has_dummies(regression, factor):
        raise ParibusError(f"as it is coded, '{factor.name}' has no baseline. Give it a level in `at`.")
    return levels_of(regression, factor)[0]


@on_regression
def intercept(regression: Regression, at: Any = None) -> Derived:
    """The constant in a group's equation: the index where the terms in x, log(x) or x - 10 are zero."""
    values = asked_point(regression, at)
    left_out = [role for role in regression.predictors if role not in values]
    baselines: Point = {role: _baseline(regression, role) for role in left_out if role.levels}
    numbers = frozenset(role.name for role in left_out if not role.levels)
    asked = Prediction(regression, baselines | values, curved=False, without=numbers)
    return asked.derived().but(symbol=r"\text{intercept}", where=opening(values))
