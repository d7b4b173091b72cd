"""One variant at a time, for a notebook or another platform."""

import io
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import msgspec
from markupsafe import Markup

from paribus.generator.bank import settings_of
from paribus.generator.blocks import Download
from paribus.generator.content.casting import describe_needs
from paribus.generator.content.catalogue import catalogue
from paribus.generator.content.library import Library
from paribus.generator.generate import generate_variant
from paribus.generator.seeds import seed_for
from paribus.generator.settings import Settings
from paribus.generator.variant import Part, Variant
from paribus.grader.errors import ParibusError, suggest
from paribus.grader.grade import BLANK, grade_variant
from paribus.grader.verdict import Verdict
from paribus.publisher.html import stylesheet, variant_html

if TYPE_CHECKING:
    from pandas import DataFrame

# Jupyter's own stylesheet sets every cell to the right.
_STYLE = Markup("div.paribus table.verdicts :is(th, td) { text-align: left; }")
_TABLE = Markup(
    '<style>{style}</style><div class="paribus"><table class="verdicts">'
    "<thead><tr><th>Part<th>Verdict<th>Read&nbsp;as<th>Feedback</thead>{rows}</table></div>"
)
_ROW = Markup(
    '<tr><th scope="row">{part}<td><span class="badge {status}">{label}</span>'
    "<td>{verdict.read_as}<td>{verdict.message}"
)


class Verdicts(dict[str, Verdict]):
    """The verdict on each part. Jupyter shows them as a table."""

    def _repr_html_(self) -> str:
        rows = []
        for part, verdict in self.items():
            status = "blank" if verdict == BLANK else verdict.status
            label = f"{verdict.score:.0%} credit" if status == "partial" else status
            rows.append(_ROW.format(part=part, status=status, label=label, verdict=verdict))
        return _TABLE.format(style=Markup(stylesheet()) + _STYLE, rows=Markup().join(rows))


@dataclass(frozen=True)
class Problem:
    """A variant that shows itself in Jupyter. Its keys stay out of sight until `solution` is asked for."""

    variant: Variant
    solved: bool = False

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.variant.parts

    @property
    def answers(self) -> dict[str, str]:
        """An answer to each part that earns full marks."""
        return {part.id: part.key.answer for part in self.parts}

    @property
    def solution(self) -> "Problem":
        return Problem(self.variant, solved=True)

    @property
    def data(self) -> "DataFrame":
        """The rows that the question hands out."""
        import pandas

        for block in (block for part in self.parts for block in part.lead):
            if isinstance(block, Download) and block.filename.endswith(".csv"):
                # As in R, a level called "None" is no missing value.
                return pandas.read_csv(io.StringIO(block.text), keep_default_na=False, na_values=["", "NA"])
        raise ParibusError("This question hands out no data. Ask with generate(..., attach_data=True).")

    def grade(self, /, *in_order: object, **by_part: object) -> Verdicts:
        """Give the answers in order, by part, or as a dict: `grade(0.55, "C")` or `grade(a=0.55, b="C")`."""
        keys = {part.id: part.key for part in self.parts}
        if len(in_order) == 1 and isinstance(in_order[0], Mapping):
            return self.grade(**in_order[0], **by_part)
        if len(in_order) > len(keys):
            raise ParibusError(f"That is {len(in_order)} answers, but the parts are {', '.join(keys)}.")
        given = dict(zip(keys, in_order, strict=False))
        for part in by_part:
            if part not in keys:
                raise ParibusError(f"There is no part '{part}'. {suggest(part, keys)}")
            if part in given:
                raise ParibusError(f"Part '{part}' is answered twice, in order and by name.")
        typed = {part: _as_typed(answer) for part, answer in (given | by_part).items()}
        return Verdicts(grade_variant(keys, typed))

    def _repr_html_(self) -> str:
        return variant_html(self.variant, solutions=self.solved)

    def __repr__(self) -> str:
        parts = ", ".join(f"{part.id} ({part.kind})" for part in self.parts)
        return f"<Problem {self.variant.exercise} {self.variant.code}: {parts}>"


def _as_typed(answer: object) -> str:
    """A list or tuple fills an interval, several blanks or tick boxes."""
    if isinstance(answer, list | tuple):
        return "; ".join(map(_as_typed, answer))
    return "" if answer is None else str(answer)


def generate(exercise: str | Path = "*", story: str = "", seed: object = None, **settings: object) -> Problem:
    """A fresh variant of an exercise, given by its id or file, or drawn from a skill, a topic or a pattern.

    The same `seed` gives the same variant. `settings` are a bank's, such as `layout="stata"`.
    """
    library, secret = Library([Path()]), secrets.token_hex(16) if seed is None else str(seed)
    found = catalogue(library, [str(exercise)], story)
    usable = [(chosen, stories) for chosen, stories in found if stories or not chosen.needs_story]
    if not usable:
        raise ParibusError(f"No story has variables for {found[0][0].id} ({describe_needs(found[0][0])}).")
    random = Random(secret)
    chosen, stories = random.choice(usable)
    course = settings_of(library, _checked(settings))
    return Problem(
        generate_variant(chosen, random.choice(stories) if stories else None, seed_for(secret), course)
    )


def _checked(settings: dict[str, object]) -> Settings:
    for name in settings:
        if name not in Settings.__struct_fields__:
            raise ParibusError(f"There is no setting '{name}'. {suggest(name, Settings.__struct_fields__)}")
    try:
        return msgspec.convert(settings, Settings)
    except msgspec.ValidationError as error:
        raise ParibusError(f"In the settings: {error}.") from None
