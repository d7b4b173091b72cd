"""The datasets of a code part, with what each variable must hold after a run on each.

A hidden dataset has the student's columns, levels and number of rows, and a truth of its own. Its answers
lie well outside the student's tolerance, so that no typed number can pass.
"""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from paribus.generator.algebra.quantity import Derived, Quantity
from paribus.generator.algebra.rounding import significant
from paribus.generator.content.exercise import Truth
from paribus.generator.draft import Draft
from paribus.generator.keying.rivals import Field
from paribus.generator.model import FitError
from paribus.generator.quantities.change import Change
from paribus.generator.quantities.prediction import Prediction
from paribus.generator.quantities.simulated_interval import SimulatedBound
from paribus.generator.quantities.slope import Slope
from paribus.generator.scripting.recompute import Analysis, Sources
from paribus.generator.simulation.sample import Sample
from paribus.generator.soundness import Unsound, require
from paribus.grader.errors import ParibusError
from paribus.grader.keys.code import Trial
from paribus.grader.keys.number import NumberKey, WrongNumber

Number = Derived | SimulatedBound

HIDDEN = 3
TRIES = 12
# Shares of the answer. Optimisers stop at different points, statsmodels' negative binomial the earliest.
PRECISION, NEGBIN_PRECISION = 0.001, 0.005
MONTE_CARLO_ERRORS = 5  # a right simulation strays further once in a million
CLEARLY = 3  # tolerances
_SUMMARY = re.compile(r"\b(mean|median|sd|min|max|scale)\(")


class _Answer(NamedTuple):
    values: list[float]  # under each convention
    size: float  # what the tolerance is a share of
    noise: float = 0.0  # the tolerance that a simulation needs besides


def _answer(analysis: Analysis, asked: Number) -> _Answer:
    if isinstance(asked, Derived):
        values = analysis.values(asked)
        answer = _Answer(values, max(abs(values[0]), analysis.largest_term(asked) / 5))
    else:
        # Only these two families have standard errors that differ by more than a simulation can tell.
        programs = range(2 if asked.regression.family in ("probit", "negbin") else 1)
        found = [
            Analysis(analysis.sample, analysis.sources, p).simulated(asked, asked.share()) for p in programs
        ]
        answer = _Answer([value for value, _ in found], abs(found[0][0]), MONTE_CARLO_ERRORS * found[0][1])
    require(all(map(math.isfinite, answer.values)), "the answer is a finite number")
    return answer


def _slips(analysis: Analysis, asked: Number) -> dict[str, tuple[float, float]]:
    """Where each misconception leads, and the Monte Carlo error there."""
    if isinstance(asked, Derived):
        return {
            name: (wrong.exact(), 0.0) for name, wrong in asked.mistakes().items() if not wrong.unknowns()
        }
    return {
        "draws-independent": analysis.simulated(asked, asked.share(), independent=True),
        "tails-not-halved": analysis.simulated(asked, asked.share(tails=2)),
    }


def _check_steps_stay(draft: Draft, asked: Quantity) -> None:
    """Which side of I(x > median(x)) a point lies on is settled once, and hidden data would move the step."""
    model = draft.regression_of(asked).model
    at_a_point = any(
        isinstance(getattr(node, "about", 0), Prediction | Slope | Change) for node in asked.walk()
    )
    for label in (indicator.factor.label for indicator in model.indicators.values()):
        if f"intervals of {label}" in model.codings or (at_a_point and _SUMMARY.search(label)):
            raise ParibusError(
                f"the steps of {label} would move on a code part's hidden data. Write them as numbers."
            )


class Trials:
    def __init__(self, draft: Draft, fields: Mapping[str, Field], numbers: Mapping[str, Number]) -> None:
        self.draft, self.fields, self.numbers, self.sources = draft, fields, numbers, Sources(draft)
        for asked in numbers.values():
            _check_steps_stay(draft, asked.of if isinstance(asked, SimulatedBound) else asked)
        self.own = Analysis(draft.sample, self.sources)
        self.answers = {name: _answer(self.own, asked) for name, asked in numbers.items()}

    def all(self) -> tuple[Trial, ...]:
        numbers = {name: self._diagnosing(name, self._key(name, own)) for name, own in self.answers.items()}
        models = {name: field.models() for name, field in self.fields.items()}
        trials = [Trial(self.draft.sample.csv(), numbers, models)]
        rng = np.random.default_rng(self.draft.random.getrandbits(128))
        for attempt in range(TRIES):
            # Some answers, such as a count of coefficients, are the same whatever the data.
            try:
                trials.append(self._hidden(rng, numbers, must_differ=attempt < TRIES - HIDDEN))
            except (FitError, Unsound):
                continue
            if len(trials) > HIDDEN:
                return tuple(trials)
        raise Unsound("hidden datasets can be fitted, and have clearly different answers")

    def _hidden(self, rng: np.random.Generator, own: Mapping[str, NumberKey], must_differ: bool) -> Trial:
        student = self.draft.sample
        design = replace(student.design, truth=Truth(), n=student.n)
        data = "resample" if student.story.rows else student.data
        sample = Sample(student.story, student.cast, design, data, student.balanced, rng)
        for name, values in student.predictors.items():
            if any(
                name in regression.model.codings for regression in (self.draft.regression, *self.draft.refits)
            ):
                require(set(sample.predictors[name]) == set(values), "every level occurs in the data")
        analysis = Analysis(sample, self.sources)
        numbers = {name: self._key(name, _answer(analysis, asked)) for name, asked in self.numbers.items()}
        for name, key in numbers.items():
            gap = abs(key.value - own[name].value)
            constant = not must_differ and gap < 1e-9
            require(constant or gap > CLEARLY * key.tolerance, "hidden answers differ clearly")
        return Trial(
            sample.csv(), numbers, {name: field.models_on(sample) for name, field in self.fields.items()}
        )

    def _key(self, name: str, answer: _Answer) -> NumberKey:
        asked, (value, *also) = self.numbers[name], answer.values
        used = self.sources.of_fits(asked if isinstance(asked, Derived) else asked.of)
        share = (
            NEGBIN_PRECISION if any(source.regression.family == "negbin" for source in used) else PRECISION
        )
        tolerance = share * max(answer.size, self.answers[name].size, 1e-6) + answer.noise
        unit = asked.unit if isinstance(asked, Derived) else "plain"
        return NumberKey(value, tolerance, significant(value, 6), unit, tuple(also))

    def _diagnosing(self, name: str, key: NumberKey) -> NumberKey:
        """A misconception that lands on the key is left to the hidden datasets, where it will not."""
        bands: list[WrongNumber] = []
        for mistake, (value, error) in _slips(self.own, self.numbers[name]).items():
            width = max(key.tolerance, abs(value) * PRECISION, MONTE_CARLO_ERRORS * error)
            clear = all(abs(value - right) > key.tolerance + width for right in (key.value, *key.also))
            if math.isfinite(value) and clear:
                made = (self.draft.mistake(mistake),)
                if twin := next((band for band in bands if abs(band.value - value) <= width), None):
                    bands[bands.index(twin)] = replace(twin, mistakes=twin.mistakes + made)
                else:
                    bands.append(WrongNumber(value, width, made))
        return replace(key, wrong=tuple(bands))
