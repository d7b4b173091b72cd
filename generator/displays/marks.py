"""Numbers and names made ready for a figure."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from paribus.generator.blocks import Layer, Panel
from paribus.generator.model import Fit
from paribus.generator.model.coding import Floats

MOST_POINTS = 300


class Naming(Struct, frozen=True):
    label: str  # for an axis, with its unit
    levels: tuple[str, ...] = ()  # in the order of the factor's coding, or for 0 and 1


Names = Mapping[str, Naming]


def axis_label(names: Names, variable: str) -> str:
    return names[variable].label if variable in names else variable


def modelled_label(fit: Fit, names: Names) -> str:
    """The left side as written, such as the log of a wage."""
    model, label = fit.model, axis_label(names, fit.model.outcome)
    if model.untransformed:
        return label
    return f"Log of {label}" if model.outcome_label == f"log({model.outcome})" else model.outcome_label


def level_labels(fit: Fit, names: Names, variable: str) -> tuple[str, ...]:
    """For each value that the variable takes."""
    values = np.unique(fit.columns[variable]).tolist()
    given = names[variable].levels if variable in names else ()
    if coding := fit.model.codings.get(variable):
        return tuple((given or coding.levels)[code] for code in values)
    return given if len(given) == len(values) else tuple(f"{value:g}" for value in values)


def alt_text(subject: str, panel: Panel, *details: str) -> str:
    """What is drawn, and never what it shows."""
    axes = f"Horizontal axis: {panel.x_label}. Vertical axis: {panel.y_label}."
    return " ".join(filter(None, [f"{subject}.", axes, *details]))


def rounded(values: Floats) -> tuple[float, ...]:
    """To within a thousandth of their range, which is finer than the eye. Years keep all their digits."""
    if not len(values):
        return ()
    spread = float(values.max() - values.min())
    size = spread if spread > 1e-9 * abs(values[0]) else abs(values[0]) or 1.0
    return tuple(values.round(3 - math.floor(math.log10(size))).tolist())


def round_step(rough: float) -> float:
    """The nearest of 1, 2 and 5 times a power of ten."""
    unit = 10.0 ** math.floor(math.log10(rough))
    return unit * next(step for step in (1, 2, 5, 10) if step * unit * 1.5 >= rough)


def points(x: Floats, y: Floats, group: int = 0) -> Layer:
    return Layer("points", rounded(x), rounded(y), group=group)


def line(x: Floats, y: Floats, group: int = 0) -> Layer:
    return Layer("line", rounded(x), rounded(y), group=group)


@lru_cache(maxsize=256)
def thinned(count: int) -> NDArray[np.bool_]:
    """Which rows to draw. The choice is fixed but irregular, so it can't fall in step with their order."""
    kept = np.zeros(count, dtype=bool)
    kept[np.argsort(np.arange(count) * math.sqrt(2) % 1)[:MOST_POINTS]] = True
    kept.flags.writeable = False
    return kept
