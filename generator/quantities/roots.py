"""Where an effect is zero: a curve's turning point, or the place where two lines cross."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import sympy

from paribus.generator.algebra.notation import in_symbols, latex
from paribus.generator.algebra.quantity import Derived, Quantity, apply
from paribus.generator.model import differentiate
from paribus.generator.model.symbolic import Expr, Symbol
from paribus.generator.quantities.change import change, difference
from paribus.generator.quantities.prediction import asked_point
from paribus.generator.quantities.slope import slope
from paribus.generator.regression import Regression
from paribus.generator.roles import Level, Point, Role
from paribus.generator.vocabulary import mistakes_of, on_regression
from paribus.grader.errors import ParibusError


@dataclass(frozen=True)
class Root:
    """The x at which `constant + rate * x` is zero, or `constant + rate * log(x)` if it is `logged`."""

    constant: Quantity
    rate: Quantity
    logged: bool
    turning: bool

    def solved(self, ratio: Quantity) -> Quantity:
        return apply("exp", ratio) if self.logged else ratio


@lru_cache(maxsize=1024)
def _line(terms: tuple[Expr, ...], symbol: Symbol, turning: bool) -> tuple[Expr, Expr, bool]:
    """The effect's constant, its rate, and whether that rate is along log(x)."""
    effect, along = sympy.Add(*terms), symbol
    if logged := effect.has(sympy.log(symbol)):
        along = sympy.Dummy()
        # Every term of a slope in log(x) is divided by x, which moves no zero.
        effect = sympy.expand_mul(effect * symbol if turning else effect).subs(sympy.log(symbol), along)
    rate = differentiate(effect, along)
    if rate == 0 or rate.has(along) or (logged and effect.has(symbol)):
        raise ParibusError(
            "the zero is found only of an effect that is a straight line in that variable, or in its log. "
            "Write your own formula from coef()."
        )
    return effect.subs(along, 0), rate, logged


def _elsewhere(regression: Regression, at: Any, variable: Role) -> Point:
    """The variable to solve for takes no value, or it would settle which of its thresholds are passed."""
    return {role: value for role, value in asked_point(regression, at).items() if role is not variable}


def _root(
    regression: Regression, effect: Derived, variable: Role, at: Point, turning: bool, why: str
) -> Derived:
    terms = tuple(piece.expression for piece in effect.about.pieces)
    constant, rate, logged = _line(terms, regression.model.symbol(variable.name), turning)
    inputs = regression.inputs(at)
    asked = Root(inputs.build(constant), inputs.build(rate), logged, turning)
    root = asked.solved(-(asked.constant / asked.rate))
    if not root.unknowns():
        asked_point(regression, {variable: root.exact()})
    return Derived(
        root,
        f"{variable.tex}^*",
        notes=lambda: [*effect.notes(), f"{why}\n\n$${latex(effect.formula, in_symbols)} = 0$$"],
        where=f"Solve for {variable}:",
        wrong=mistakes_of(asked),
        unit_label=variable.variable.unit,
    )


@on_regression
def turning_point(regression: Regression, variable: Role, at: Any = None) -> Derived:
    at = _elsewhere(regression, at, variable)
    effect = slope(regression, variable, at, "link")
    return _root(regression, effect, variable, at, True, "The curve turns where its slope is zero:")


@on_regression
def crossing(regression: Regression, of: Role | Sequence[Level], along: Role, at: Any = None) -> Derived:
    """The value of `along` at which the effect of `of` changes sign.

    For a dummy, or a pair of levels, the two lines cross there.
    """
    at, why = _elsewhere(regression, at, along), "The lines cross where the gap is zero:"
    if not isinstance(of, Role):
        effect = difference(regression, of[0], of[1], at, "link")
    elif len(of.levels) > 2:
        raise ParibusError(f"'{of.name}' has several levels. Name two: crossing([one, other], x).")
    elif of.levels:
        effect = change(regression, of, at=at, scale="link")
    else:
        effect, why = slope(regression, of, at, "link"), "The effect changes sign where it is zero:"
    return _root(regression, effect, along, at, False, why)
