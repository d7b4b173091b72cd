"""A story's variables and levels, as an exercise's text sees them. Words come out as Markdown."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from paribus.generator.algebra.notation import text_latex
from paribus.generator.algebra.quantity import Quantity
from paribus.generator.algebra.rounding import significant
from paribus.generator.markdown import code, escape, listed
from paribus.generator.simulation.predictors import Floats
from paribus.generator.simulation.sample import Sample
from paribus.grader.errors import ParibusError, suggest
from paribus.grader.plurals import singular


def _figures(value: Quantity | float) -> str:
    return str(value) if isinstance(value, Quantity) else significant(value)


class Level:
    """Prints as its phrase, such as "union members"."""

    exposed = ("code", "index", "label", "name", "variable")

    def __init__(self, variable: "Role", index: int, name: str, phrase: str) -> None:
        self.variable, self.index, self.name, self.phrase = variable, index, name, phrase
        self.label, self.code = escape(phrase), code(name)

    def __str__(self) -> str:
        return self.label


class Role:
    """Prints as its name in the data."""

    exposed = (
        *("amount", "event", "kind", "label", "levels", "name", "one", "step", "tex", "unit", "units"),
        *("change", "change_unit", "change_units", "decimals", "dummy", "max", "mean", "min", "sd", "values"),
    )

    def __init__(self, role: str, sample: Sample, named: bool = False) -> None:
        """`named` says that the exercise asked for this very variable, and so knows how it is coded."""
        self._named = named
        self.role, self.name, self._sample = role, sample.cast[role], sample
        self.variable = variable = sample.story.variables[self.name]
        self.kind, self.step, self.decimals = variable.kind, variable.natural_step, variable.decimals

    def __str__(self) -> str:
        return code(self.name)

    @property
    def label(self) -> str:
        return escape(self.variable.label)

    @property
    def unit(self) -> str:
        return escape(self.variable.unit)

    @property
    def units(self) -> str:
        """For after "in": "thousands of dollars" where the unit is "thousand dollars"."""
        return re.sub(r"^(hundred|thousand|million|billion) ", r"\1s of ", self.unit) or "its own units"

    @property
    def change_unit(self) -> str:
        return escape(self.variable.change_unit)

    @property
    def change_units(self) -> str:
        """For after "how many"."""
        return self.units if self.unit and self.unit == self.change_unit else self.change_unit or "units"

    @property
    def dummy(self) -> str:
        """A binary variable's 0/1 column. For levels with other names, it is called as R calls it."""
        return code(self.name if self.variable.is_dummy else self.name + self.levels[1].name)

    @property
    def one_plain(self) -> str:
        return self.variable.one or singular(self.variable.change_unit) or "unit"

    @property
    def one(self) -> str:
        return escape(self.one_plain)

    @property
    def event(self) -> str:
        """The model is of the second level. Among named levels, nobody should have to guess which that is."""
        words = escape(self.variable.event or self.variable.label)
        if self.variable.is_dummy or not self.levels:
            return words
        return f"{words} ({self} = {self.levels[1].code})"

    @cached_property
    def tex(self) -> str:
        return text_latex(self.name)

    @cached_property
    def levels(self) -> tuple[Level, ...]:
        return tuple(Level(self, index, *level) for index, level in enumerate(self.variable.phrases.items()))

    def level(self, value: Any) -> Level:
        """From a level, its name in the data, or its place.

        A number is first taken as a name. But `d: 1` is the second level of whichever variable plays d,
        even of one coded 1 and 2.
        """
        text = f"{value:g}" if isinstance(value, int | float) else value
        by_name = [level for level in self.levels if value is level or text == level.name]
        by_place = [level for level in self.levels if value == level.index]
        if found := by_name + by_place if self._named or len(self.levels) > 2 else by_place + by_name:
            return found[0]
        names = [level.name for level in self.levels]
        raise ParibusError(f"'{self.name}' has no level '{value}'. {suggest(str(value), names)}")

    def amount(self, value: Quantity | float) -> str:
        """With its unit: "1 year", "12 years"."""
        if self.unit == self.change_unit:
            return self.change(value)
        return f"{_figures(value)}{'' if self.unit == '%' else ' '}{self.unit}"

    def change(self, value: Quantity | float) -> str:
        """The same for a rise or a gap, which in a percent is "2 percentage points"."""
        text = _figures(value)
        return f"{text} {self.one if text == '1' else self.change_unit or 'units'}"

    @property
    def column(self) -> Floats:
        columns = self._sample.predictors
        return (columns if self.name in columns else self._sample.columns)[self.name]

    @property
    def values(self) -> list[Any]:
        values = self.column.tolist()
        return [self.levels[int(place)] for place in values] if self.levels else list(values)

    @property
    def mean(self) -> float:
        return float(self.column.mean())

    @property
    def sd(self) -> float:
        return float(self.column.std(ddof=1))

    @cached_property
    def min(self) -> float:
        return float(self.column.min())

    @cached_property
    def max(self) -> float:
        return float(self.column.max())


Point = dict[Role, float | Level]


def point(at: Any) -> Point:
    """From `{x: 10, d: 1}`, a level, or a list of either."""
    if at is None:
        return {}
    if isinstance(at, Level):
        return {at.variable: at}
    if isinstance(at, Mapping) and all(isinstance(role, Role) for role in at):
        if crossed := [role for role, value in at.items() if isinstance(value, Level) and not role.levels]:
            raise ParibusError(f"'{crossed[0].name}' is a number, so it can't be set to a level.")
        return {role: role.level(value) if role.levels else float(value) for role, value in at.items()}
    if isinstance(at, Iterable) and not isinstance(at, str | Mapping):
        return {role: value for piece in at for role, value in point(piece).items()}
    raise ParibusError(f"'{at}' is not a set of values. Write it like {{x: 10, d: 1}}, with no quotes.")


def _setting(value: float | Level) -> str:
    if isinstance(value, Level):
        return value.name if value.name.isdigit() else value.code
    return significant(value)


def scenario(at: Point) -> str:
    """Such as "`exper` = 10 and `union` = 1"."""
    return listed([f"{role} = {_setting(value)}" for role, value in at.items()])
