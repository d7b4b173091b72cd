"""From a variant to the questions that an LMS can ask. All targets share this, and so does the way back.

A part keeps its own form where the target has it. Otherwise it becomes its ready-made choice among
misconceptions, or failing that an essay box. Every change is noted for the instructor.
"""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from paribus.generator import forms
from paribus.generator.blocks import Block, Download, Figure
from paribus.generator.variant import Exam, Part, Variant
from paribus.grader.keys import NumberKey
from paribus.publisher.lms.answers import Box, boxes, is_finite, part_credits, power_to_fit
from paribus.publisher.lms.label import Mark, label_of
from paribus.publisher.lms.targets import Target

LEFT_OUT = "left out"


class Ask(Struct, frozen=True):
    """A part as the target asks it."""

    mark: Mark
    part: Part
    boxes: tuple[Box, ...]  # none for an essay box
    as_choice: bool = False


class Item(Struct, frozen=True, dict=True):
    """One question in the LMS. It stands alone, because each is drawn by itself."""

    variant: Variant
    asks: tuple[Ask, ...]

    @cached_property
    def label(self) -> str:
        return str(label_of(self.variant.code, [ask.mark for ask in self.asks], len(self.variant.parts)))

    @property
    def points(self) -> float:
        return sum(ask.part.points for ask in self.asks)

    def steps(self) -> Iterator[tuple[list[Block], Ask]]:
        """Each part, after the lead of every part up to it that has not been shown yet."""
        shown = 0
        for ask in self.asks:
            parts, shown = self.variant.parts[shown : ask.mark.place + 1], ask.mark.place + 1
            yield [block for part in parts for block in part.lead], ask


class Change(Struct, frozen=True, order=True):
    what: str
    exercise: str
    part: str = ""


def adapt(variant: Variant, target: Target, exam: Exam) -> tuple[list[Item], list[Change]]:
    asks, changes = [], []
    for place, part in enumerate(variant.parts):
        if reason := _obstacle(variant, place, target):
            changes.append(Change(f"{LEFT_OUT}: {reason}", variant.exercise, part.id))
            continue
        typed = part.kind == "sentence" and exam.sentences == "essay"
        asks.append(ask := ask_part(part, Mark(place, typed, _power(part, target)), target))
        changes += [Change(what, variant.exercise, part.id) for what in _changes(part, ask, target)]
    together = tuple(ask for ask in asks if ask.boxes and target.whole_problems)
    items = [Item(variant, together)] if together else []
    items += [Item(variant, (ask,)) for ask in asks if not (ask.boxes and target.whole_problems)]
    if len(items) > 1:
        changes.append(Change("split into self-contained questions, each drawn alone", variant.exercise))
    if not target.downloads and any(
        isinstance(b, Download) for i in items for lead, _ in i.steps() for b in lead
    ):
        changes.append(Change("data file printed in the question", variant.exercise))
    return items, changes


def ask_part(part: Part, mark: Mark, target: Target) -> Ask:
    if mark.typed:
        return Ask(mark, part, ())
    own = tuple(boxes(part.key))
    if own and _can_ask(part, own, target):
        return Ask(mark, part, own)
    if part.as_choice is not None:
        return Ask(mark, part.to_choice(), (part.as_choice,), as_choice=True)
    return Ask(mark, part, ())


def _can_ask(part: Part, own: tuple[Box, ...], target: Target) -> bool:
    numbers = [box for box in own if isinstance(box, NumberKey)]
    if not all(map(is_finite, numbers)):
        return False
    match part.form:
        case forms.NumberForm():
            return target.numbers
        case forms.ChoiceForm() | forms.MultipleForm():
            return True
    return target.number_gaps if numbers else target.dropdowns


def _power(part: Part, target: Target) -> int:
    form, key = part.form, part.key
    if (
        target.decimals
        and isinstance(form, forms.NumberForm)
        and isinstance(key, NumberKey)
        and is_finite(key)
    ):
        return power_to_fit(key, form.decimals, target.decimals)
    return 0


def _obstacle(variant: Variant, place: int, target: Target) -> str:
    if variant.parts[place].kind == "code":
        return "an LMS can't run code"
    if target.figures is not None:
        leads = (part.lead for part in variant.parts[: place + 1])
        if sum(isinstance(block, Figure) for lead in leads for block in lead) > target.figures:
            return "the format can't hold its figures"
    return ""


def _changes(part: Part, ask: Ask, target: Target) -> Iterator[str]:
    if ask.as_choice:
        yield f"{part.kind} asked as a choice among misconceptions"
    elif not ask.boxes and part.kind != "essay":
        yield f"{part.kind} asked in an essay box, which the LMS cannot mark"
    if ask.mark.power:
        yield f"number too small for the box, so asked times {10**ask.mark.power:,}"
    if ask.boxes and ask.part.kind == "multiple" and not target.ticks_as_ours:
        yield "tick boxes scored by the LMS's own rule"
    for box in ask.boxes:
        keeps_credit = target.number_credit if isinstance(box, NumberKey) else target.choice_credit
        if not keeps_credit and part_credits(box):
            yield "no part credit for misconceptions in the LMS"
        if isinstance(box, NumberKey) and box.follow:
            yield "no follow-through in the LMS"
