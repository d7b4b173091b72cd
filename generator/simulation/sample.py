"""One attempt's data. Each piece is drawn when first needed, so the truth may depend on the predictors."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from paribus.generator.content.casting import Cast
from paribus.generator.content.exercise import Data, Design, Pin
from paribus.generator.content.story import Story
from paribus.generator.formula.expansion import formula_variables, powers_outside_i
from paribus.generator.model import Coding, Columns, Fit, Model, rename_formula
from paribus.generator.model.families import BINARY
from paribus.generator.model.frame import model_with_levels
from paribus.generator.simulation.outcome import draw_outcome
from paribus.generator.simulation.predictors import draw_predictors
from paribus.generator.simulation.truth import ALL_DEFINED, Population, population
from paribus.generator.soundness import require
from paribus.grader.errors import ParibusError


class Sample:
    """In `columns` a numeric variable or 0/1 dummy holds its values, and any other its levels' places."""

    def __init__(
        self, story: Story, cast: Cast, design: Design, data: Data, balanced: bool, rng: np.random.Generator
    ) -> None:
        self.story, self.cast, self.design = story, cast, design
        self.data, self.balanced, self.rng = data, balanced, rng
        self.evaluate: Callable[[str], Any] = float  # works out an author's expression
        self._fits: dict[Model, Fit] = {}

    @property
    def is_fixed(self) -> bool:
        """Whether a redraw would bring the same data."""
        return self.data == "whole" and bool(self.story.rows)

    def model_of(
        self, formula: str, family: str, contrasts: Mapping[str, Any], baselines: Mapping[str, int]
    ) -> Model:
        """`formula` and `contrasts` speak of roles; `baselines` gives a variable's baseline by its place."""
        formula = rename_formula(formula, self.cast)
        self._check_variables(formula, family, baselines)
        codings = []
        for role, name in self.cast.items():
            variable = self.story.variables[name]
            levels = list(variable.phrases)
            if isinstance(variable.levels, dict) or (levels and (role in contrasts or name in baselines)):
                levels.insert(0, levels.pop(baselines.get(name, 0)))
                codings.append((name, _coding(tuple(levels), contrasts.get(role, "treatment"))))
            elif _only_as_factor(formula, name):
                codings.append(
                    (name, Coding(tuple(f"{value:g}" for value in np.unique(self.predictors[name]))))
                )
        coded = dict(codings)
        numbers = {name: column for name, column in self.predictors.items() if name not in coded}
        return model_with_levels(formula, family, coded, numbers)  # such as those of cut(x, 3)

    def _check_variables(self, formula: str, family: str, baselines: Mapping[str, int]) -> None:
        outcomes, predictors = formula_variables(formula)
        if absent := [name for name in (*outcomes, *predictors) if name not in self.cast.values()]:
            raise ParibusError(f"'{absent[0]}' is not in this exercise's data. Add it under `roles`.")
        name = formula.partition("~")[0].strip("` ")
        if name in baselines:
            raise ParibusError(f"'{name}' is the outcome, and only a predictor has a baseline.")
        # R would take every level but the first as a success, or fit the codes 1 and 2 as they stand.
        levels = list(self.story.variables[name].phrases) if name in outcomes else []
        as_coded = levels in ([], ["0", "1"], ["FALSE", "TRUE"]) or (len(levels) == 2 and family in BINARY)
        if not as_coded:
            event = f'I({name} == "{levels[-1]}")'
            raise ParibusError(f"'{name}' is not coded 0 and 1. Name the event on the left, as in {event}.")

    @cached_property
    def model(self) -> Model:
        if not self.design.model:
            raise ParibusError("this needs a model. Add one, such as `model: y ~ x`.")
        for power in powers_outside_i(self.design.model):  # a refit() may show this very slip
            raise ParibusError(f"in a formula {power} adds no power, as ^ crosses terms. Write I({power}).")
        return self.model_of(self.design.model, self.design.family, self.design.contrasts, {})

    def coded_for(self, model: Model, columns: Columns) -> Columns:
        """As the model takes them: its factors as places in its own order of levels, the rest as floats."""
        coded = {}
        for name, values in columns.items():
            if coding := model.codings.get(name):
                levels = list(self.story.variables[name].phrases)
                if levels:
                    coded[name] = np.array([coding.levels.index(level) for level in levels])[
                        values.astype(int)
                    ]
                else:
                    coded[name] = np.searchsorted([float(level) for level in coding.levels], values)
            else:
                coded[name] = values.astype(float, copy=False)
        return coded

    @cached_property
    def n(self) -> int:
        asked = self.design.n
        if self.story.rows and (self.is_fixed or asked is None):
            return len(self._complete_rows)
        if asked is None:
            asked = [120, 300] if self.design.family == "gaussian" else [400, 700]
        n = asked if isinstance(asked, int) else int(self.rng.integers(min(asked), max(asked) + 1))
        if self.balanced:
            n += -n % int(
                np.prod([len(self.story.variables[name].levels) or 1 for name in self._predictor_names])
            )
        return n

    @cached_property
    def _predictor_names(self) -> tuple[str, ...]:
        names = tuple(self.cast.values())
        return names[1:] if self.design.model else names

    @cached_property
    def _complete_rows(self) -> list[tuple[Any, ...]]:
        rows = zip(*(self.story.rows[name] for name in self.cast.values()), strict=True)
        return [row for row in rows if None not in row]

    def _real_columns(self) -> Columns:
        rows = self._complete_rows
        if len(rows) < 8:
            raise ParibusError(
                f"the story '{self.story.id}' has only {len(rows)} rows without a missing value."
            )
        if not self.is_fixed:
            rows = [rows[row] for row in self.rng.integers(len(rows), size=self.n)]
        columns: Columns = {}
        for name, values in zip(self.cast.values(), zip(*rows, strict=True), strict=True):
            places = {level: place for place, level in enumerate(self.story.variables[name].phrases)}
            columns[name] = np.array([places[value] for value in values] if places else values)
            require(len(set(values)) >= len(places), "every level occurs in the data")
        return columns

    @cached_property
    def predictors(self) -> Columns:
        if self.story.rows:
            return self._real_columns()
        return draw_predictors(self.story, self._predictor_names, self.n, self.balanced, self.rng)

    def _value_of(self, pin: Pin) -> float:
        if isinstance(pin, tuple):
            low, high = sorted(map(self._value_of, pin))
            return self.rng.uniform(low, high)
        return float(self.evaluate(pin)) if isinstance(pin, str) else pin

    @cached_property
    def population(self) -> Population:
        if self.story.rows:
            raise ParibusError(f"the story '{self.story.id}' has real data, whose truth nobody knows.")
        columns = self.coded_for(self.model, self.predictors)
        digits = 2 if self.data == "none" else 3
        truth = self.design.truth
        return population(self.model, columns, self.story, self.cast, truth, self._value_of, digits, self.rng)

    @cached_property
    def columns(self) -> Columns:
        if self.story.rows or not self.design.model:
            return self.predictors
        if self.data == "none":
            raise ParibusError("this needs data, but the exercise has `data: none`. Remove that line.")
        model, truth = self.model, self.population
        index = model.design(self.coded_for(model, self.predictors)) @ truth.coefficients
        outcome = self.story.variables[model.outcome]
        values = draw_outcome(model, outcome, index, truth.scale, truth.bounded, self.rng)
        columns = {model.outcome: values, **self.predictors}
        return self._with_fault(columns) if self.design.truth.fault else columns

    def _with_fault(self, columns: Columns) -> Columns:
        from paribus.generator.displays.faults import fault_is_clear, plant_fault

        fault = self.evaluate(self.design.truth.fault)
        planted = plant_fault(fault, self.coded_for(self.model, columns), self.model, self.rng)
        planted = {
            name: values.round(self.story.variables[name].decimals)
            if self.story.variables[name].numeric
            else values
            for name, values in planted.items()
        }
        require(
            fault_is_clear(fault, self.model.fit(planted)), "the planted fault, and no other, is plain to see"
        )
        return planted

    def fit_of(self, model: Model) -> Fit:
        if model not in self._fits:
            self._fits[model] = model.fit(self.coded_for(model, self.columns))
        return self._fits[model]

    @cached_property
    def fit(self) -> Fit:
        require(not (fit := self.fit_of(self.model)).dropped, ALL_DEFINED)
        return fit

    def csv(self) -> str:
        cells = []
        for name, values in self.columns.items():
            variable = self.story.variables[name]
            if levels := list(variable.phrases):
                cells.append([levels[place] for place in values.astype(int).tolist()])
            else:
                cells.append(list(map(f"{{:.{max(variable.decimals, 0)}f}}".format, (values + 0.0).tolist())))
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([list(self.columns), *zip(*cells, strict=True)])
        return text.getvalue()


@lru_cache(maxsize=4096)
def _only_as_factor(formula: str, name: str) -> bool:
    """In `cyl + factor(cyl):age` it is a number as well."""
    uses = re.findall(rf"(\b(?:factor|i)\()?(?<![\w.])`?{re.escape(name)}`?(?![\w.(])([,)])?", formula)
    return bool(uses) and all(opening and closing for opening, closing in uses)


def _coding(levels: tuple[str, ...], contrast: Any) -> Coding:
    if not isinstance(contrast, Mapping):
        return Coding(levels, contrast)
    if any(len(weights) != len(levels) for weights in contrast.values()):
        raise ParibusError(f"each contrast needs {len(levels)} weights: one for each of {', '.join(levels)}.")
    rows = tuple(tuple(map(float, row)) for row in zip(*contrast.values(), strict=True))
    return Coding(levels, rows, tuple(contrast))
