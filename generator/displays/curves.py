"""What a model predicts along one variable, with the others held still.

Curves are drawn on the scale of the raw outcome. For `log(y)` that is the exponential of the fitted value:
the geometric mean, which runs through the middle of the points.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import sympy
from numpy.typing import NDArray

from paribus.generator.algebra.rounding import magnitude
from paribus.generator.displays.marks import Names, axis_label, level_labels
from paribus.generator.displays.report import critical_value
from paribus.generator.model import Fit, Model, evaluate
from paribus.generator.model.coding import Floats

FEW_VALUES = 4  # a number with no more values than this splits the data as a factor does
MOST_LEVELS = 20  # of a number that the model treats as categories
_STEPS = np.linspace(0, 1, 41)
_LEFT_SIDE = sympy.Symbol("left_side", real=True)
_UNDO: dict[Any, Callable[[Any], Any]] = {sympy.log: sympy.exp, sympy.exp: sympy.log, sympy.asinh: sympy.sinh}


class Group(NamedTuple):
    label: str
    at: dict[str, Any]  # where its curve is drawn
    rows: NDArray[np.bool_]  # its points
    reach: NDArray[np.bool_]  # the rows whose range its curve spans


class Curve(NamedTuple):
    x: Floats
    y: Floats
    lower: Floats
    upper: Floats


def groups(fit: Fit, names: Names, by: str | None, every_value: bool = False) -> list[Group]:
    """A group for each level of `by`. A number is shown at a round low, middle and high value."""
    everyone = np.ones(fit.n, dtype=bool)
    if by is None:
        return [Group("", {}, everyone, everyone)]
    if by not in fit.columns:
        fit.model.check_predictor(by)
    column, prefix = fit.columns[by], f"{axis_label(names, by)}: "
    values = np.unique(column)
    in_steps = by in fit.model.predictors and by not in continuous(fit.model) and len(values) <= MOST_LEVELS
    if every_value or in_steps or by in fit.model.codings or len(values) <= FEW_VALUES:
        named = by in fit.model.codings or (by in names and bool(names[by].levels))
        return [
            Group(label if named else prefix + label, {by: value}, column == value, column == value)
            for value, label in zip(values, level_labels(fit, names, by), strict=True)
        ]
    stops = np.sort(column)[[fit.n // 10, fit.n // 2, fit.n * 9 // 10]]
    stops = np.unique(stops.round(-magnitude(float(stops[2] - stops[0]) / 4)).clip(values[0], values[-1]))
    nearest = np.abs(column - stops[:, None]).argmin(axis=0)
    return [Group(f"{prefix}{stop:.10g}", {by: stop}, nearest == j, everyone) for j, stop in enumerate(stops)]


def typical(fit: Fit, variable: str) -> Any:
    """The mean, or the commonest value of a factor, a dummy, or a number that enters only as categories."""
    column, model = fit.columns[variable], fit.model
    if variable in continuous(model) and not ((column == 0) | (column == 1)).all():
        return column.mean()
    values, counts = np.unique(column, return_counts=True)
    return values[counts.argmax()]


def grid(fit: Fit, variable: str, rows: NDArray[np.bool_] | slice = slice(None)) -> Floats:
    """Where to evaluate a curve. Under factor(x) there is none between the observed values."""
    values = fit.columns[variable][rows]
    if variable not in continuous(fit.model) and len(levels := np.unique(values)) <= MOST_LEVELS:
        return levels
    low, high = values.min(), values.max()
    return np.asarray(low + (high - low) * _STEPS)


def held(fit: Fit, at: Mapping[str, Any]) -> dict[str, Any]:
    """Every predictor, at its typical value unless `at` gives another."""
    return {name: at[name] if name in at else typical(fit, name) for name in fit.model.predictors}


def design_along(fit: Fit, variable: str, values: Floats, at: Mapping[str, Any]) -> Floats:
    model, point = fit.model, held(fit, {**at, variable: values})
    return model.matrix(model.columns, model.values(point, fit.constants), len(values))


def curve(fit: Fit, variable: str, values: Floats, at: Mapping[str, Any], band: bool = False) -> Curve:
    """The band is a 95% interval for the index, carried through the link so that it stays within bounds."""
    design = design_along(fit, variable, values, at)
    index = design @ fit.params
    mean = _unlinked(fit, index)
    if not band:
        return Curve(values, mean, mean, mean)
    reach = critical_value(fit) * np.sqrt((design @ fit.cov * design).sum(axis=1))
    ends = _unlinked(fit, index - reach), _unlinked(fit, index + reach)
    return Curve(values, mean, np.minimum(*ends), np.maximum(*ends))


def outcome_values(fit: Fit) -> Floats:
    return fit.columns[fit.model.outcome] if raw_scale(fit.model) is not None else fit.y


@lru_cache(maxsize=1024)
def raw_scale(model: Model) -> Any:
    """The raw outcome in terms of the left side, by undoing each step. None if one can't be undone."""
    outcome, side, inverse = model.symbols.get(model.outcome), model.outcome_expr, _LEFT_SIDE
    if side.free_symbols - set(model.scope.constants) != {outcome} or side.count(outcome) > 1:
        return None
    while side != outcome:
        if side.is_Add or side.is_Mul:
            rest, inner = side.as_independent(outcome, as_Add=side.is_Add)
            side, inverse = inner, inverse - rest if side.is_Add else inverse / rest
        elif side.is_Pow and side.exp.is_number and abs(side.exp) <= 1:
            side, inverse = side.base, inverse ** (1 / side.exp)
        elif side.func in _UNDO:
            side, inverse = side.args[0], _UNDO[side.func](inverse)
        else:
            return None
    return inverse


@lru_cache(maxsize=1024)
def continuous(model: Model) -> frozenset[str]:
    in_steps = {name for factor in model.factors.values() for name in factor.variables}
    smooth = {symbol for column in model.columns for symbol in column.free_symbols}
    return frozenset(
        name for name, symbol in model.symbols.items() if symbol in smooth or name not in in_steps
    )


def raw_outcome(fit: Fit, left_side: Floats) -> Floats:
    if (inverse := raw_scale(fit.model)) is None:
        return left_side
    return np.asarray(evaluate(inverse, {**fit.constants, _LEFT_SIDE: left_side}))


def _unlinked(fit: Fit, index: Floats) -> Floats:
    return raw_outcome(fit, fit.model.inverse_link(index))
