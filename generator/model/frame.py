"""The rows that a model is fitted to, chosen as R's model.frame() chooses them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from paribus.generator.model.coding import LOGICAL, MISSING, Coding, Floats
from paribus.generator.model.diagnosis import FitError
from paribus.generator.model.families import BINARY, COUNTS
from paribus.generator.model.model import Columns, Model, model_for, row_count
from paribus.generator.model.scope import LevelsNeeded
from paribus.generator.model.symbolic import Values
from paribus.grader.errors import ParibusError, suggest

Rows = NDArray[np.bool_]


@dataclass(frozen=True)
class Frame:
    X: Floats
    y: Floats
    rows: Rows  # which of the source's rows these are
    values: Values  # of every row of the source


def check_columns(wanted: Iterable[str], present: Collection[str]) -> None:
    for name in wanted:
        if name not in present:
            raise ParibusError(f"The data have no column '{name}'. {suggest(name, present)}")


def select(model: Model, source: Columns, among: Rows | None = None) -> Frame:
    """Drop rows with a missing variable, or an undefined term: log(-1), or outside cut()'s breaks."""
    check_columns(model.scope.variables, source)
    values = model.values(source)
    both = model.matrix((*model.columns, model.outcome_expr), values, row_count(source))
    rows: Rows = np.logical_not(np.isnan(both).any(axis=1))
    for name in model.scope.variables:
        rows &= source[name] != MISSING if name in model.codings else ~np.isnan(source[name])
    if among is not None:
        rows &= among
    if not rows.all():
        both = both[rows]
    return Frame(both[:, :-1], both[:, -1], rows, values)


def check(model: Model, frame: Frame) -> None:
    X, y, outcome = frame.X, frame.y, model.outcome_label
    n, k = X.shape
    if n < k + (model.family == "gaussian"):
        raise FitError(
            f"{model.formula} has {k} coefficients but only {n} complete rows. It needs more rows."
        )
    if not np.isfinite(X.sum() + y.sum()):
        infinite = np.isinf(np.column_stack([X, y]))
        row, column = np.argwhere(infinite)[0] if infinite.any() else (0, k)
        name = (*model.names, outcome)[column]
        raise FitError(
            f"{name} is infinite in row {np.flatnonzero(frame.rows)[row] + 1}, as with the log of zero. "
            "Drop such rows or change the term.",
            terms=[name],
        )
    if model.family in BINARY and (wrong := (y != 0) & (y != 1)).any():
        raise FitError(
            f"A {model.family} outcome is 0 or 1, or has two levels, but {outcome} has {y[wrong][0]:g}."
        )
    if model.family in COUNTS and (wrong := (y < 0) | (y != np.floor(y))).any():
        raise FitError(
            f"A {model.family} outcome is a count (0, 1, 2, ...), but {outcome} has {y[wrong][0]:g}."
        )
    if model.family != "gaussian" and (not y.any() or (model.family in BINARY and y.all())):
        raise FitError(
            f"{outcome} is the same in every row, so an estimate is infinite.", "separation", [outcome]
        )


def model_with_levels(formula: str, family: str, codings: Mapping[str, Coding], source: Columns) -> Model:
    """The model, once the data have supplied the levels of inputs such as factor(race)."""
    codings = dict(codings)
    while True:
        try:
            return model_for(formula, family, tuple(codings.items()))
        except LevelsNeeded as needed:
            codings[needed.label] = Coding(needed.find(source))


def without_unused_levels(model: Model, source: Columns) -> tuple[Model, Columns]:
    """Drop the levels that no fitted row has, as lm() does. A logical keeps both of its own."""
    frame = select(model, source)
    if not frame.rows.any():
        check(model, frame)
    codings, source = dict(model.codings), dict(source)
    for factor in filter(None, [model.outcome_factor, *model.factors.values()]):
        label, coding = factor.label, factor.coding
        used = np.unique(np.broadcast_to(factor.codes(frame.values), frame.rows.shape)[frame.rows])
        if len(used) == len(coding.levels) or coding.levels == LOGICAL.levels:
            continue
        if not isinstance(coding.contrast, str):
            unused = ", ".join(np.delete(coding.levels, used))
            raise FitError(f"No complete row of {label} is {unused}. Take it out of the contrast matrix.")
        kept = replace(coding, levels=tuple(coding.levels[code] for code in used))
        name = factor.variables[0] if label.strip("`") in model.scope.variables else label
        codings[name] = kept
        if name in source:
            source[name] = factor.recoded(label, kept).codes(frame.values)
    return model_for(model.formula, model.family, tuple(codings.items())), source
