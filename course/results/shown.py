"""Marked parts as the student met them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from paribus.course.marking.marks import Mark, Result
from paribus.course.marking.rulings import Rulings
from paribus.course.record.database import Record
from paribus.course.record.packing import PartKeys, unpack
from paribus.course.record.papers import in_batches, packed_variants
from paribus.generator.variant import Part, Variant
from paribus.grader.keys import ChoiceKey


class MarkedPaper(NamedTuple):
    """All that it takes to show a student's marked exam, still packed so that a worker can do the showing."""

    result: Result
    bodies: dict[tuple[str, str], bytes]  # by slot and version
    corrected: dict[str, PartKeys]

    def questions(self) -> Iterator[tuple[Variant, list[tuple[Mark, Part]]]]:
        for held, marks in groupby(self.result.marks, lambda mark: (mark.slot, mark.version)):
            variant = unpack(self.bodies[held], Variant)
            yield variant, [(mark, self._asked(variant, mark)) for mark in marks]

    def _asked(self, variant: Variant, mark: Mark) -> Part:
        part = next(part for part in variant.parts if f"{mark.slot}.{part.id}" == mark.part)
        if keys := self.corrected.get(mark.part):  # then the worked solution leads to the wrong answer
            part = replace(part, key=keys.key, as_choice=keys.as_choice, solution=())
        return part.to_choice() if mark.as_choice and part.as_choice else part


def load_papers(record: Record, results: Iterable[Result]) -> Iterator[MarkedPaper]:
    rulings = Rulings(record)
    for batch in in_batches(results, 50):
        bodies = packed_variants(record, "body", {mark.version for result in batch for mark in result.marks})
        for result in batch:
            held = {(mark.slot, mark.version): bodies[mark.slot, mark.version] for mark in result.marks}
            yield MarkedPaper(result, held, corrected_keys(rulings, result))


def corrected_keys(rulings: Rulings, result: Result) -> dict[str, PartKeys]:
    keys = ((mark.part, rulings.corrected_keys(mark.part, mark.version)) for mark in result.marks)
    return {part: corrected for part, corrected in keys if corrected}


def model_answer(part: Part) -> str:
    """For a choice, each right option with its letter, as Markdown."""
    if not isinstance(part.key, ChoiceKey):
        return part.key.answer
    options = enumerate(part.key.options)
    return " ".join(f"({chr(65 + place)}) {option.text}" for place, option in options if option.correct)
