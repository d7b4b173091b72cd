"""An exercise: a model over roles, some text and some parts, in one Markdown file."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from paribus.generator.content.source import Source, read_text
from paribus.grader.errors import ParibusError
from paribus.grader.plugins import by_short_name

Difficulty = Literal["easy", "medium", "hard"]
Family = Literal["gaussian", "logit", "probit", "poisson", "negbin"]
Data = Literal["simulated", "none", "whole", "resample"]
Credit = dict[str, Annotated[float, Meta(ge=0, lt=1)]]
Rows = Annotated[int, Meta(ge=8, le=100_000)]
# A number, a range to draw from, or an expression such as `pick([0, 1])`.
Pin = float | str | tuple[float | str, float | str]

_FRONT_MATTER = re.compile(r"\A(\s*---[ \t]*\n)(.*?)^---[ \t]*\n", re.DOTALL | re.MULTILINE)


class Truth(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the author pins. The story's plausible effects fill in the rest."""

    coefficients: dict[str, Pin] = {}
    means: tuple[Pin, ...] = ()  # of each group, or of each cell with the first variable changing fastest
    turning_point: Pin | None = None
    strength: dict[str, Pin] = {}  # a term's size as a multiple of the usual: 0 removes it
    t: dict[str, Pin] = {}  # a term's size in standard errors
    noise: Pin | None = None
    r2: Pin | None = None
    theta: Pin | None = None
    fault: str = ""  # an expression that names a fault to plant for the diagnostic plots


class Design(Struct, frozen=True, omit_defaults=True):
    """The settings that one of an exercise's cases may change."""

    model: str = ""
    family: Family = "gaussian"
    # By role: treatment, sum, helmert or poly; or each contrast's name with its weights.
    contrasts: dict[str, Literal["treatment", "sum", "helmert", "poly"] | dict[str, tuple[float, ...]]] = {}
    truth: Truth = Truth()
    # A range is not typed as a pair, since msgspec 0.23 crashes on a bounded int beside a fixed tuple.
    n: Rows | Annotated[list[Rows], Meta(min_length=2, max_length=2)] | None = None


class Exercise(Design, frozen=True, dict=True, forbid_unknown_fields=True, omit_defaults=True):
    skill: str = ""
    title: str = ""
    difficulty: Difficulty = "medium"
    roles: dict[str, str] = {}
    stories: tuple[str, ...] = ()
    data: Data = "simulated"
    balanced: bool = False  # equal numbers in every cell of the categorical predictors
    pins_optional: bool = False  # no key rests on the pins, so real data will do
    extrapolate: bool = False  # whether asked points may lie outside the data
    let: dict[str, Any] = {}
    cases: tuple[dict[str, Any], ...] = ()
    credit: Credit = {}
    misconceptions: dict[str, str] = {}  # the feedback for names of its own
    fixed: bool = False  # the answer to some part is the same in every version
    id: str = field(default="", name="_id")
    body: str = field(default="", name="_body")
    body_line: int = field(default=1, name="_body_line")
    source: Source = field(default=Source(), name="_source")

    @property
    def topic(self) -> str:
        return self.skill.partition(".")[0]

    def _changed(self, design: Design, case: int) -> Design:
        changes = {
            name: value for name, value in self.cases[case].items() if name in Design.__struct_fields__
        }
        changed = self.source.convert(changes, Design, ["cases", case])
        pins = {name: getattr(changed.truth, name) for name in changes.get("truth", ())}
        changed = replace(changed, truth=replace(design.truth, **pins))  # its other pins stand
        return replace(design, **{name: getattr(changed, name) for name in changes})

    @cached_property
    def designs(self) -> list[Design]:
        """One for each case, or else the exercise's own."""
        own = Design(*(getattr(self, name) for name in Design.__struct_fields__))
        return [self._changed(own, case) for case in range(len(self.cases))] or [own]

    @property
    def needs_story(self) -> bool:
        return bool(self.roles) or any(design.model for design in self.designs)

    @cached_property
    def needs_simulation(self) -> bool:
        """Whether the text may take for granted something that only a simulation can arrange."""
        pins = (replace(design.truth, noise=None, r2=None, theta=None) for design in self.designs)
        pinned = any(truth != Truth() for truth in pins) and not self.pins_optional
        return pinned or self.balanced or bool(re.search(r"\btruth\(", f"{self.let} {self.body}"))

    @property
    def kinds(self) -> list[str]:
        """The kind of each part that the text asks, read without running it."""
        names = "|".join(by_short_name("paribus.generator.parts"))
        asked = re.findall(rf"(?:\{{\{{|\{{%-?\s*call)-?\s*({names})\(", self.body)
        return [name.removeprefix("fill_") for name in asked]

    @property
    def points(self) -> float:
        """One for each part, unless it sets its own."""
        own = [float(points) for points in re.findall(r"[(,]\s*points\s*=\s*(\d+\.?\d*)", self.body)]
        return max(len(self.kinds) - len(own), 0) + sum(own) or 1


def read_exercise(path: Path, name: str) -> Exercise:
    text = read_text(path)
    head = _FRONT_MATTER.match(text + "\n")
    if not head:
        raise ParibusError(f"{path}, line 1: an exercise starts with its settings between two lines of ---.")
    source = Source(str(path), head[2], head[1].count("\n") + 1)
    exercise = source.convert(source.load(), Exercise)
    return replace(
        exercise,
        id=name,
        skill=exercise.skill or name,
        title=exercise.title or name.rpartition(".")[2].replace("-", " ").capitalize(),
        body=text[head.end() :],
        body_line=head[0].count("\n") + 1,
        source=source,
    )
