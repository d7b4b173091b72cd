"""The outcome's scale, and its random part."""

import math
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from paribus.generator.content.story import Variable
from paribus.generator.formula.expansion import formula_variables
from paribus.generator.model import Model
from paribus.generator.model.families import BINARY
from paribus.generator.simulation.predictors import Floats, draw_numbers
from paribus.generator.soundness import Unsound, require
from paribus.grader.errors import ParibusError

_NOT_SIMULATED = (
    "a simulated left side must rise with one outcome over its whole range, and {} does not. "
    "Simulate from the outcome itself, then refit() this model."
)
_MARGIN = 2.3  # error standard deviations between every mean and the ends of the outcome's range


@dataclass(frozen=True)
class Scale:
    """Where the linear predictor lies, and how much the outcome varies about it."""

    centre: float
    spread: float
    noise: float = 0  # a linear model's error standard deviation
    theta: float | None = None


@dataclass(frozen=True)
class Response:
    """A linear model's left-hand side, such as log(y), tabulated over the outcome's range."""

    raw: Floats
    values: Floats
    mean: float
    sd: float


@lru_cache(maxsize=512)
def _tabulate(model: Model, kind: str, mean: float, sd: float, span: tuple[float, float]) -> Response:
    variable = Variable(
        "", kind="positive" if kind == "positive" else "continuous", mean=mean, sd=sd, range=span
    )
    raw = np.sort([*draw_numbers(variable, 2000, np.random.default_rng(0)), *span])
    if len(formula_variables(model.formula)[0]) > 1:
        raise ParibusError(_NOT_SIMULATED.format(model.outcome_label))
    typical = model.response({model.outcome: raw})
    fine = np.geomspace(*span, 4000) if span[0] > 0 else np.linspace(*span, 4000)
    values = model.response({model.outcome: fine})
    if not (np.isfinite(values).all() and (np.diff(values) > 0).all()):
        raise ParibusError(_NOT_SIMULATED.format(model.outcome_label))
    return Response(fine, values, float(typical.mean()), float(typical.std()))


def response_of(model: Model, outcome: Variable) -> Response:
    if outcome.kind == "count":
        raise ParibusError(
            "a linear model can't simulate a count. Simulate with `family: poisson`, then refit()."
        )
    return _tabulate(model, outcome.kind, outcome.mean, outcome.sd, outcome.range)


def _share(outcome: Variable) -> float:
    return outcome.in_level_order(outcome.shares)[1] if outcome.shares else 0.5


def scale_for(model: Model, outcome: Variable, pattern: Floats, r2: float, rng: np.random.Generator) -> Scale:
    """`pattern` has mean 0 and a standard deviation of at most 1."""
    low, high = min(float(pattern.min()), -1), max(float(pattern.max()), 1)
    if (model.family != "gaussian" or outcome.levels) and not model.untransformed:
        raise ParibusError(_NOT_SIMULATED.format(model.outcome_label))
    if model.family in BINARY and outcome.kind != "binary":
        raise ParibusError(f"a {model.family} needs a binary outcome, and '{model.outcome}' is not one.")
    if model.family in ("poisson", "negbin"):
        spread = min(rng.uniform(0.3, 0.5), math.log(0.75 * outcome.range[1] / outcome.mean) / high)
        theta = rng.uniform(1.8, 4) if model.family == "negbin" else None
        return Scale(math.log(outcome.mean) - spread**2 / 2, spread, theta=theta)
    if outcome.kind == "binary":
        share = _share(outcome)
        if model.family == "gaussian":
            return Scale(share, min((share - 0.03) / -low, (0.97 - share) / high))
        if model.family == "probit":
            return Scale(1.15 * NormalDist().inv_cdf(share), rng.uniform(0.5, 0.8))
        return Scale(1.15 * math.log(share / (1 - share)), rng.uniform(0.85, 1.35))
    response = response_of(model, outcome)
    signal, noise = math.sqrt(r2), math.sqrt(1 - r2)
    below = (response.mean - response.values[0]) / (-low * signal + _MARGIN * noise)
    above = (response.values[-1] - response.mean) / (high * signal + _MARGIN * noise)
    sd = min(response.sd, below, above)
    return Scale(response.mean, sd * signal, sd * noise)


def room_for_noise(model: Model, outcome: Variable, means: Floats) -> float:
    """The largest error standard deviation that keeps nearly every outcome in the story's range."""
    values = response_of(model, outcome).values
    return float(min(means.min() - values[0], values[-1] - means.max())) / _MARGIN


def draw_outcome(
    model: Model, outcome: Variable, index: Floats, scale: Scale, bounded: bool, rng: np.random.Generator
) -> Floats:
    """Unless the author has pinned the scale, the rare value outside the story's range is drawn again."""
    means: Floats = model.inverse_link(index)
    if outcome.kind == "binary":
        require(means.min() >= 0 and means.max() <= 1, "probabilities lie between 0 and 1")
        return (rng.random(len(means)) < means).astype(float)
    if model.family != "gaussian":
        require(means.max() < 1e9, "expected counts are plausible")
        rates = means if scale.theta is None else rng.gamma(scale.theta, means / scale.theta)
        counts = np.asarray(rng.poisson(rates), dtype=float)
        require(not bounded or counts.max() <= 2 * outcome.range[1], "counts are plausible for the story")
        return counts
    response = response_of(model, outcome)
    values = rng.normal(means, scale.noise)
    for _ in range(20):
        outside = (values < response.values[0]) | (values > response.values[-1])
        if not outside.any() or (model.untransformed and not bounded):
            raw = values if model.untransformed else np.interp(values, response.values, response.raw)
            return raw.round(outcome.decimals)
        if outside.mean() > 0.02 and outside.sum() > 2:
            break
        values[outside] = rng.normal(means[outside], scale.noise)
    raise Unsound(f"the outcome stays within the range of '{model.outcome}' in the story")
