"""What a percent rise, or a doubling, of a logged predictor does to the index.

Multiplying x by 1.1 adds log(1.1) to log(x) wherever x starts, so the index moves by b log(1.1).
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import sympy

from paribus.generator.algebra.quantity import Constant, Derived, Quantity, apply
from paribus.generator.model.symbolic import Expr, Symbol
from paribus.generator.quantities.prediction import asked_point, opening
from paribus.generator.regression import Regression, summed
from paribus.generator.roles import Point, Role
from paribus.generator.vocabulary import mistakes_of, on_regression
from paribus.grader.errors import ParibusError

_BASES = {"log": math.e, "log2": 2.0, "log10": 10.0}


@dataclass(frozen=True)
class Rise:
    coefficient: Quantity
    base: float
    percent: float
    exact: bool

    @property
    def factor(self) -> Constant:
        return Constant(1 + self.percent / 100)

    def effect_of(self, natural_log_change: Quantity) -> Quantity:
        if self.base == math.e:
            return self.coefficient * natural_log_change
        return self.coefficient * (natural_log_change / apply("log", self.base))

    def quantity(self, exact: bool) -> Quantity:
        return self.effect_of(apply("log", self.factor) if exact else Constant(self.percent / 100))

    def note(self, variable: Role) -> str:
        if not self.exact:
            return (
                rf"The derivative of $\log x$ is $1/x$, so $\Delta \log x \approx \Delta x / x$. "
                f"A change of {self.percent:g}% in {variable} "
                f"adds about {self.percent / 100:g} to its natural log."
            )
        note = (
            rf"Multiplying {variable} by {self.factor} adds $\log({self.factor})$ to its natural log, "
            r"wherever it starts, since $\log(cx) = \log c + \log x$."
        )
        if self.base == math.e:
            return note
        return rf"{note} A log to base {self.base:g} is the natural log divided by $\log({self.base:g})$."


def _per_log(regression: Regression, variable: Role, at: Point) -> tuple[Quantity, float]:
    """What multiplies the variable's log at this point, and that log's base."""
    symbol = regression.model.symbol(variable.name)
    formula = regression.formula.replace("`", "")
    base = next((base for name, base in _BASES.items() if f"{name}({variable.name})" in formula), math.e)
    rates = _divided_by_log(regression.shape.terms, symbol, base)
    if regression.steps_with(variable) or rates is None:
        raise ParibusError(
            f"rise() needs '{variable.name}' to enter only as its log, alone or in interactions. "
            "For any other model, use first_difference()."
        )
    return summed(regression.pieces(at, rates)), base


@lru_cache(maxsize=1024)
def _divided_by_log(terms: tuple[Expr, ...], symbol: Symbol, base: float) -> list[Expr] | None:
    logged = sympy.log(symbol) / (1 if base == math.e else sympy.log(int(base)))
    rates = [term / logged if term.has(symbol) else sympy.S.Zero for term in terms]
    return None if any(rate.has(symbol) for rate in rates) else rates


@on_regression
def rise(
    regression: Regression, variable: Role, percent: float, exact: bool = True, at: Any = None
) -> Derived:
    """A doubling is a rise of 100, and a halving one of -50. The shortcut takes p% as p/100 in logs."""
    if percent <= -100:
        raise ParibusError("a logged variable must stay above zero, so it can't fall by 100% or more.")
    values = asked_point(regression, at)
    asked = Rise(*_per_log(regression, variable, values), percent, exact)
    return Derived(
        asked.quantity(exact),
        rf"\Delta\, {regression.mean_symbol}" if regression.linear else r"\Delta\eta",
        notes=lambda: [regression.model_note(), asked.note(variable)],
        where=opening(values),
        wrong=mistakes_of(asked),
        unit_label=regression.change_unit if regression.linear else "",
        about=asked,
    )
