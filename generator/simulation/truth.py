"""The true coefficients: the story's plausible ones, moved as little as the author's pins require."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from paribus.generator.algebra.rounding import round_to
from paribus.generator.content.casting import Cast
from paribus.generator.content.exercise import Pin, Truth
from paribus.generator.content.story import Story
from paribus.generator.model import Columns, Model
from paribus.generator.model.estimation import orthogonaliser
from paribus.generator.model.families import BINARY
from paribus.generator.model.families import weights as row_weights
from paribus.generator.simulation.effects import shape
from paribus.generator.simulation.outcome import Scale, room_for_noise, scale_for
from paribus.generator.simulation.predictors import Floats
from paribus.generator.soundness import require
from paribus.generator.terms import columns_named
from paribus.grader.errors import ParibusError

ALL_DEFINED = "every term has a value in every row (no log of 0 or less, and no value outside cut()'s breaks)"


@dataclass(frozen=True)
class Population:
    coefficients: Floats
    scale: Scale
    bounded: bool  # false once pins have taken the outcome out of the story's range


class _Coefficients:
    """The least-squares coefficients for a linear predictor, under pins that are added one at a time.

    Every pin is linear, `weights @ b = value`, and moves b as conditioning moves a normal's mean. That
    changes the fitted values least, and leaves the earlier pins standing.
    """

    def __init__(self, design: Floats, names: Sequence[str], index: Floats) -> None:
        self.sizes = np.abs(design).max(axis=0) + 1e-300
        back = orthogonaliser(design, names)
        self.variance: Floats = back @ back.T / len(design)
        self.values: Floats = back @ ((design @ back).T @ index) / len(design)
        self._free = self.variance.copy()
        self.fixed: dict[int, float] = {}

    def pin(self, weights: Floats, value: float) -> bool:
        direction = self._free @ weights
        freedom = float(weights @ direction)
        if freedom <= 1e-11 * float(weights @ self.variance @ weights):
            return False
        self.values = self.values + direction * ((value - float(weights @ self.values)) / freedom)
        self._free = self._free - direction[:, None] * (direction / freedom)
        return True

    def fix(self, column: int, value: float) -> None:
        weights = np.zeros(len(self.values))
        weights[column] = 1
        if column not in self.fixed and self.pin(weights, value):
            self.fixed[column] = value

    def rounded(self, digits: int) -> Floats:
        """From the last to the first, so that the lower terms make up for each rounding."""
        for column in reversed(range(len(self.values))):
            self.fix(column, round_to(self.values[column], digits + (column == 0)))
        return np.array([self.fixed.get(at, round_to(value, 10)) for at, value in enumerate(self.values)])


def _average_row(model: Model, columns: Columns, at: dict[str, float]) -> Floats:
    changed = {name: np.full_like(columns[name], value) for name, value in at.items()}
    row: Floats = model.design(columns | changed, model.constants(columns)).mean(axis=0)
    return row


def _pin_means(b: _Coefficients, model: Model, columns: Columns, story: Story, means: list[float]) -> None:
    groups = [name for name in reversed(model.predictors) if not story.variables[name].numeric]
    cells = list(itertools.product(*(range(len(story.variables[name].levels)) for name in groups)))
    if len(cells) != len(means):
        raise ParibusError(
            f"`means` has {len(means)} values, but the story '{story.id}' has {len(cells)} groups."
        )
    for cell, mean in zip(cells, means, strict=True):
        row = _average_row(model, columns, dict(zip(groups, cell, strict=True)))
        if model.family != "gaussian" and not 0 < mean < (1 if model.family in BINARY else math.inf):
            raise ParibusError(f"a {model.family} model can't have a mean of {mean:g}. Mend `means`.")
        value = float(model.link().index(mean))
        if not b.pin(row, value) and not math.isclose(row @ b.values, value, rel_tol=1e-6, abs_tol=1e-9):
            raise ParibusError("the model can't have these `means`. Add the interaction, or pin less.")


def _pin_turning_point(b: _Coefficients, model: Model, columns: Columns, at: float) -> None:
    alone = [term.variables[0] for term in model.terms if len(term.variables) == 1 for _ in term.columns]
    bent = next((name for name in alone if alone.count(name) > 1 and name in model.symbols), None)
    if bent is None:
        raise ParibusError("`turning_point` needs a model with a squared term.")
    step = 1e-4 * float(columns[bent].std())
    above, below = (_average_row(model, columns, {bent: at + side * step}) for side in (1, -1))
    slope = (above - below) / step
    if not b.pin(slope, 0) and abs(slope @ b.values) > 1e-6 * (np.abs(slope) @ np.abs(b.values)):
        raise ParibusError("the pinned coefficients already fix the `turning_point`, elsewhere. Pin less.")


def _index_noise(model: Model, index: Floats, scale: Scale) -> float:
    """The error standard deviation that a linear model would need for about the same standard errors."""
    return scale.noise or float(np.mean(row_weights(model.family, index, scale.theta)) ** -0.5)


def population(
    model: Model,
    columns: Columns,
    story: Story,
    cast: Cast,
    truth: Truth,
    value_of: Callable[[Pin], float],
    digits: int,
    rng: np.random.Generator,
) -> Population:
    design, outcome = model.design(columns), story.variables[model.outcome]
    require(np.isfinite(design).all(), ALL_DEFINED)
    labels = {tuple(term.columns): term.label for term in model.terms}
    strengths = {
        labels.get(columns_named(model, cast, term), ""): value_of(pin)
        for term, pin in truth.strength.items()
    }
    pattern = shape(model, design, columns, story, strengths, rng)
    pattern /= max(math.sqrt(pattern @ pattern / len(pattern)), 0.7)
    r2 = rng.uniform(0.35, 0.65) if truth.r2 is None else value_of(truth.r2)
    if not 0 < r2 < 1:
        raise ParibusError("`r2` must lie between 0 and 1.")
    scale = scale_for(model, outcome, pattern, r2, rng)
    if truth.noise is not None:
        if not scale.noise:
            raise ParibusError("only a linear model of a measured outcome has `noise`. Remove it.")
        scale = replace(scale, noise=value_of(truth.noise))
        if truth.r2 is not None:
            scale = replace(scale, spread=scale.noise * math.sqrt(r2 / (1 - r2)))
    if truth.theta is not None:
        scale = replace(scale, theta=value_of(truth.theta))
    index = scale.centre + scale.spread * pattern
    b = _Coefficients(design, model.names, index)

    for term, pin in truth.coefficients.items():
        for column in columns_named(model, cast, term):
            b.fix(column, round_to(value_of(pin), digits if isinstance(pin, tuple) else 12))
    if truth.means:
        _pin_means(b, model, columns, story, [value_of(pin) for pin in truth.means])
    if truth.turning_point is not None:
        _pin_turning_point(b, model, columns, value_of(truth.turning_point))
    for term, pin in truth.t.items():
        own = list(columns_named(model, cast, term))
        if b.fixed.keys() >= set(own):
            raise ParibusError(f"'{term}' is pinned under both `coefficients` and `t`. Keep one.")
        values = b.values[own]
        size = math.sqrt(values @ np.linalg.solve(b.variance[np.ix_(own, own)], values) / len(own))
        for column, value in zip(
            own, values * value_of(pin) * _index_noise(model, index, scale) / size, strict=True
        ):
            b.fix(column, round_to(value, digits))
    for column in np.flatnonzero(
        np.abs(b.values) * b.sizes < 1e-9 * (abs(scale.centre) + scale.spread)
    ).tolist():
        b.fix(column, 0)
    coefficients = b.rounded(digits)

    # With no intercept, the outcome may be taken out of its range just as by a pin.
    if model.intercept and not (truth.coefficients or truth.means or truth.noise is not None):
        return Population(coefficients, scale, bounded=True)
    if not scale.noise:
        return Population(coefficients, scale, bounded=False)
    index = design @ coefficients
    room = room_for_noise(model, outcome, index)
    if truth.noise is None:
        noise = float(index.std()) * math.sqrt((1 - r2) / r2) or scale.noise
        scale = replace(scale, noise=min(noise, room) if truth.r2 is None and room > noise / 3 else noise)
    return Population(coefficients, scale, bounded=scale.noise <= room)
