"""A story: subjects, and variables with labels, units and plausible values. It knows no question."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from paribus.generator.algebra.rounding import magnitude
from paribus.generator.collation import collate
from paribus.generator.content.source import Source, read_source
from paribus.grader.errors import suggest

Kind = Literal["continuous", "positive", "count", "binary", "nominal", "ordinal"]
Effect = Literal["up", "down", "hump", "valley", "either"]
Share = Annotated[float, Meta(gt=0, lt=1)]
NUMERIC = ("continuous", "positive", "count")
PERCENT = ("%", "percent", "per cent")


class Variable(Struct, frozen=True, dict=True, forbid_unknown_fields=True, omit_defaults=True):
    label: str
    kind: Kind = "continuous"
    unit: str = ""  # plural: "years"
    one: str = ""  # singular, where dropping an s won't give it
    aliases: tuple[str, ...] = ()  # other words that students use for it
    mean: float = 0
    sd: float = 0
    range: tuple[float, float] = (0, 0)
    decimals: int = 0
    step: float = 0  # a natural change to ask about, where the range does not suggest it
    # A list of two phrases is a 0/1 dummy. Pairs give each level's name in the data, and its phrase.
    levels: tuple[str, ...] | dict[str, str] = ()
    shares: tuple[Share, ...] = ()
    event: str = ""  # of a binary outcome: "voting", as in "the probability of voting"
    # Only an outcome has effects: each predictor's direction, or for a factor its levels' relative heights.
    effects: dict[str, Effect | tuple[float, ...]] = {}
    column: str = ""  # its heading in a real data file, where that can't serve as its name
    tags: tuple[str, ...] = ()

    @property
    def numeric(self) -> bool:
        return self.kind in NUMERIC

    @cached_property
    def phrases(self) -> dict[str, str]:
        """Each level's name in the data and its phrase, baseline first.

        Unordered levels are sorted as R sorts them, so that a student who reads the CSV gets our baseline.
        """
        if isinstance(self.levels, tuple):
            return {str(code): phrase for code, phrase in enumerate(self.levels)}
        names = list(self.levels)
        if self.kind != "ordinal":
            are_numbers = all(re.fullmatch(r"-?\d*\.?\d+", name) for name in names)
            names = sorted(names, key=float) if are_numbers else list(collate(names))
        return {name: self.levels[name] for name in names}

    @cached_property
    def is_dummy(self) -> bool:
        return list(self.phrases) == ["0", "1"]

    @cached_property
    def natural_step(self) -> float:
        """One unit, unless that is most of the range or next to none of it."""
        span = self.range[1] - self.range[0]
        if self.step or 4 <= span < 400 or not span:
            return self.step or 1
        return max(10.0 ** magnitude(span / 4), 10.0**-self.decimals)

    @cached_property
    def change_unit(self) -> str:
        """A rise of "2 percent" in a share would have two readings."""
        return "percentage points" if self.unit in PERCENT else self.unit

    def traits(self, effect: object) -> set[str]:
        """What a role can ask of it, given its effect on the outcome."""
        traits = {self.kind, *self.tags}
        if self.numeric:
            traits |= {"numeric"} if self.kind == "count" else {"numeric", "measured"}
        else:
            traits.add(f"{len(self.levels)} levels")
        if self.kind in ("nominal", "ordinal"):
            traits.add("factor")
        if self.is_dummy:
            traits.add("dummy")
        if self.effects:
            traits.add("outcome")
        if isinstance(effect, str):
            traits |= {effect, "curved" if effect in ("hump", "valley") else "straight"}
        return traits

    def in_level_order(self, values: tuple[float, ...]) -> list[float]:
        """Values that the file lists beside the levels, put in the order of `phrases`."""
        written = list(self.levels) if isinstance(self.levels, dict) else list(self.phrases)
        return [values[written.index(name)] for name in self.phrases]


class Story(Struct, frozen=True, dict=True, forbid_unknown_fields=True, omit_defaults=True):
    subjects: str
    variables: dict[str, Variable]
    subject: str = ""  # singular, where dropping an s won't give it
    setting: str = ""  # a sentence that opens a question
    discipline: str = ""
    correlations: tuple[tuple[str, str, Annotated[float, Meta(ge=-0.95, le=0.95)]], ...] = ()
    data: str = ""  # a file of real data, beside the story
    credit: str = ""  # whose the real data are
    id: str = field(default="", name="_id")
    rows: dict[str, tuple[float | str | None, ...]] = field(default={}, name="_rows")  # by variable

    @cached_property
    def traits(self) -> dict[str, dict[str, set[str]]]:
        """For each outcome, its predictors' traits. Under "" stand those of every variable."""
        effects: dict[str, Mapping[str, object]] = {"": dict.fromkeys(self.variables)}
        effects |= {name: variable.effects for name, variable in self.variables.items() if variable.effects}
        unknown = {"curved"} if self.rows else set()  # nobody says how real data bend
        return {
            outcome: {name: self.variables[name].traits(effect) | unknown for name, effect in listed.items()}
            for outcome, listed in effects.items()
        }


def _as_logical(variable: Variable) -> Variable:
    """R and pandas read True and true as the logical TRUE, which is then the level's name."""
    if isinstance(variable.levels, dict) and sorted(map(str.upper, variable.levels)) == ["FALSE", "TRUE"]:
        return replace(variable, levels={name.upper(): phrase for name, phrase in variable.levels.items()})
    return variable


def read_story(path: Path) -> Story:
    source = read_source(path)
    story = source.convert(source.load(), Story)
    variables = {name: _as_logical(variable) for name, variable in story.variables.items()}
    story = replace(story, id=path.stem, variables=variables)
    if story.data:
        from paribus.generator.content.real_data import with_real_data

        story = with_real_data(story, path.parent / story.data, source)
    for name, variable in story.variables.items():
        _check_variable(story, name, variable, source)
    for index, pair in enumerate(story.correlations):
        for name in pair[:2]:
            _check_known(story, name, source, ["correlations", index])
    return story


def _check_known(story: Story, name: str, source: Source, place: list[str | int]) -> None:
    if name not in story.variables:
        raise source.error(place, f"there is no variable '{name}'. {suggest(name, story.variables)}")


def _check_variable(story: Story, name: str, variable: Variable, source: Source) -> None:
    place: list[str | int] = ["variables", name]
    if problem := _problem(name, variable, real=bool(story.data)):
        raise source.error(place, problem)
    for predictor, effect in variable.effects.items():
        _check_known(story, predictor, source, [*place, "effects", predictor])
        if isinstance(effect, tuple) and len(effect) != len(story.variables[predictor].levels):
            raise source.error(
                [*place, "effects", predictor], f"give a number for each level of '{predictor}'."
            )


def _problem(name: str, variable: Variable, real: bool) -> str:
    low, high = variable.range
    count = len(variable.levels)
    if not re.fullmatch(r"[^\W\d_][\w.]*", name):
        return f"'{name}' can't stand in a formula. Use a letter, then letters, digits, _ or dots."
    if variable.kind == "binary" and count != 2:
        return f"'{name}' is binary, so give it two levels: `levels: [phrase for 0, phrase for 1]`."
    if variable.kind in ("nominal", "ordinal") and (count < 3 or isinstance(variable.levels, tuple)):
        return f"give '{name}' three or more levels as `name in the data: phrase`, or make it binary."
    if variable.shares and (len(variable.shares) != count or abs(sum(variable.shares) - 1) > 0.011):
        return f"give '{name}' a share for each level, adding up to 1."
    if variable.numeric and count:
        return f"'{name}' has levels, so set its kind to binary, nominal or ordinal."
    if not variable.numeric or real:
        return ""
    if not low < variable.mean < high:
        return f"give '{name}' a `range: [lowest, highest]` with its `mean` inside."
    if not 0 < variable.sd**2 < (variable.mean - low) * (high - variable.mean):
        return f"give '{name}' an `sd` above 0 and small enough for its range."
    if variable.kind != "count" and variable.sd < 10.0**-variable.decimals / 2:
        return f"give '{name}' more `decimals`: rounded to {variable.decimals}, it would hardly vary."
    if variable.kind == "positive" and round(low, variable.decimals) <= 0:
        return f"'{name}' is positive, so its range must start above 0."
    return ""
