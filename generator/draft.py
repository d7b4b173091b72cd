"""One attempt at a variant: what its text has shown and asked so far."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from random import Random
from typing import Any

from paribus.generator.algebra.quantity import WORKING_DIGITS, Quantity
from paribus.generator.asked import Asked
from paribus.generator.blame import blaming
from paribus.generator.blocks import Block, Download, Text
from paribus.generator.content.exercise import Exercise
from paribus.generator.content.source import Place
from paribus.generator.markdown import escape
from paribus.generator.regression import Regression
from paribus.generator.roles import Role
from paribus.generator.settings import Settings
from paribus.generator.simulation.sample import Sample
from paribus.generator.stages import Staged
from paribus.generator.template import DRAFT, Case, asks_about_the_model, compiled, evaluate, fill
from paribus.generator.variant import Part
from paribus.generator.vocabulary import FEEDBACK
from paribus.grader.errors import ParibusError, suggest
from paribus.grader.keys.mistake import Mistake
from paribus.grader.plurals import singular

MOST_EXTRA_DIGITS = 3
_MARKER = re.compile("\ue001(\\d+)\ue002")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n(?![\s$])")  # a formula or an indented line stays with the one before


class Draft:
    def __init__(
        self,
        exercise: Exercise,
        sample: Sample | None,
        settings: Settings,
        code: str,
        seeds: tuple[str, str],  # one that lasts through redraws, and one for this attempt
        extra_digits: int,
    ) -> None:
        self.exercise, self._sample, self.settings, self.code = exercise, sample, settings, code
        self.extra_digits, self.digits = extra_digits, WORKING_DIGITS + extra_digits
        self._seeds, self._steady_draws = seeds, 0
        self._placed: list[Block | Asked] = []
        self.asked: list[Asked] = []
        self.answers: dict[str, Quantity] = {}  # of earlier number parts, for follow-through
        self.refits: list[Regression] = []
        self.has_data = False  # whether the student has been given the CSV
        self.slope: tuple[Regression, Role] | None = None  # the first one asked for, to explore afterwards
        self.names: dict[str, Any] = {DRAFT: self}
        self.variables: dict[str, Role] = {}
        if sample:
            story = sample.story
            sample.evaluate = lambda source: evaluate(source, self.names)
            self.variables = {
                name: Role(role, sample, named=name in (role, exercise.roles.get(role)))
                for role, name in sample.cast.items()
            }
            self.names |= {variable.role: variable for variable in self.variables.values()}
            self.names |= {
                "n": sample.n,
                "setting": escape(story.setting),
                "subjects": escape(story.subjects),
            }
            self.names["subject"] = escape(story.subject or singular(story.subjects))

    @cached_property
    def random(self) -> Random:
        """Drawn afresh when the draft is redrawn."""
        return Random(self._seeds[1])

    def steady(self) -> Random:
        """For a draw that survives redraws, so that the easier outcome does not come up more often."""
        self._steady_draws += 1
        return Random(f"{self._seeds[0]}/{self._steady_draws}")

    @property
    def sample(self) -> Sample:
        if self._sample is None:
            raise ParibusError("this needs a model. Add one, such as `model: y ~ x`.")
        return self._sample

    @cached_property
    def regression(self) -> Regression:
        sample = self.sample
        with self._blaming(["model"]):
            model = sample.model
        with self._blaming(["truth"]):
            truth = None if sample.story.rows else sample.population.coefficients
        if sample.data == "none" and truth is not None:
            return Regression(self, model, None, truth.tolist())
        return Regression(self, model, sample.fit, sample.fit.params.tolist())

    @property
    def regressions(self) -> list[Regression]:
        """The exercise's own, if it has a model, and those refitted so far."""
        return [self.regression, *self.refits] if self._sample and self._sample.design.model else []

    def regression_of(self, asked: Quantity) -> Regression:
        """The model whose coefficients a quantity is made of."""
        nodes = list(asked.walk())
        return next((other for other in self.refits if any(b in nodes for b in other.b)), self.regression)

    @property
    def is_fixed(self) -> bool:
        """Whether a redraw would bring the same data."""
        return self._sample is not None and self._sample.is_fixed

    @property
    def filename(self) -> str:
        return f"{re.sub('[^A-Za-z0-9]+', '_', self.sample.story.id)}_{self.code}.csv"

    def data_file(self) -> Download:
        self.has_data = True
        return Download(self.filename, self.sample.csv())

    def unseen(self, write: Callable[[], str]) -> str:
        """Text for a solution. The student lacks it while answering, so nothing in it counts as shown."""
        fitted = self.regressions if self._has_data_to_give() else []
        shown, has_data = [dict(regression.printed) for regression in fitted], self.has_data
        text = write()
        for regression, printed in zip(fitted, shown, strict=True):
            regression.printed.clear()
            regression.printed.update(printed)
        self.has_data = has_data
        return text

    def require_data(self) -> None:
        """For a part in which students fit a model themselves."""
        if self.sample.data == "none":
            raise ParibusError(
                "students need data for this, but the exercise has `data: none`. Remove that line."
            )
        if not self.has_data:
            raise ParibusError("students need the data for this. Put {{ data() }} before it.")

    def say(self, phrase: str, **values: object) -> str:
        text = self.settings.wording[phrase]
        for name, value in values.items():
            text = text.replace(f"{{{name}}}", str(value))
        return text

    def mistake(self, name: str) -> Mistake:
        own, course = self.exercise.misconceptions, self.settings.misconceptions
        feedback = own.get(name) or course.get(name) or FEEDBACK.get(name)
        if feedback is None:
            raise ParibusError(
                f"there is no misconception '{name}'. {suggest(name, [*own, *course, *FEEDBACK])} "
                "For a new one, give its feedback under `misconceptions:`."
            )
        return Mistake(name, feedback, self.settings.credit.get(name, self.exercise.credit.get(name, 0.0)))

    def place(self, item: Block | Asked) -> str:
        """The marker that stands for a block or a part in the rendered text."""
        self._placed.append(item)
        return f"\ue001{len(self._placed) - 1}\ue002"

    def _items(self, text: str) -> Iterator[Block | Asked | str]:
        for place, piece in enumerate(_MARKER.split(text)):
            if place % 2:
                yield self._placed[int(piece)]
            elif piece.strip():
                yield piece.strip()

    def blocks(self, text: str) -> list[Block]:
        """An author's explanation: a step for each paragraph, with any display that it holds."""
        found: list[Block] = []
        for item in self._items(text):
            if isinstance(item, str):
                found += [Text(paragraph) for paragraph in _PARAGRAPH_BREAK.split(item)]
            elif not isinstance(item, Asked):
                found.append(item)
        return found

    def render(self, case: int | None) -> Staged[list[Part]]:
        exercise = self.exercise
        if case is not None:
            self.names["case"] = Case(exercise.cases[case], self.names)
        for name, value in exercise.let.items():
            with self._blaming(["let", name]):
                self.names[name] = (
                    evaluate(value, self.names) if isinstance(value, str) else fill(value, self.names)
                )
        if self._sample and self._sample.design.model and asks_about_the_model(exercise.body):
            yield from self._work_ahead(self._sample)
        yield
        with self._blaming(None):
            return self._parts(compiled(exercise.body).render(self.names))

    def _work_ahead(self, sample: Sample) -> Staged[None]:
        """What the text would ask for in one go, in stages, each with the setting to blame."""
        stages = [("model", "model"), ("predictors", "model")]
        stages += [] if sample.story.rows else [("population", "truth")]
        stages += [] if sample.data == "none" else [("columns", "truth"), ("fit", "model")]
        for piece, setting in stages:
            yield
            with self._blaming([setting]):
                getattr(sample, piece)

    def _parts(self, text: str) -> list[Part]:
        """A part's prompt is the paragraph before it. What comes earlier leads up to it."""
        parts: list[Part] = []
        before: list[Block | str] = []
        for item in self._items(text):
            if not isinstance(item, Asked):
                before.append(item)
                continue
            prompt = ""
            if before and isinstance(last := before[-1], str):
                *earlier, prompt = _PARAGRAPH_BREAK.split(last)
                before[-1] = "\n\n".join(earlier)
            lead = [Text(block) if isinstance(block, str) else block for block in before if block]
            if self.settings.attach_data and not self.has_data and self._has_data_to_give():
                lead.append(self.data_file())
            fields = (
                item.instruction,
                item.form,
                item.key,
                item.points,
                tuple(item.solution),
                item.as_choice,
            )
            parts.append(Part(item.id, tuple(lead), prompt, *fields))
            before = []
        if not parts:
            raise ParibusError(
                "the exercise asks nothing. End it with a part, such as {{ number(slope(x)) }}."
            )
        if before:
            raise ParibusError(
                "there is text after the last part, where no student would see it. Move it up."
            )
        return parts

    def _has_data_to_give(self) -> bool:
        return self._sample is not None and self._sample.data != "none" and bool(self._sample.design.model)

    def _blaming(self, place: Place | None) -> AbstractContextManager[None]:
        return blaming(self.exercise, place, self.names)
