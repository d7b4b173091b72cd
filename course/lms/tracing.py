"""Traces the questions of an attempt back to the variants that were exported, and marks them."""

from collections import defaultdict
from functools import cache, partial
from typing import NamedTuple

import sqlalchemy as sql

from paribus.course.lms.replies import Reply, canvas_reply, moodle_replies
from paribus.course.lms.reports import Seen
from paribus.course.marking.rulings import Rulings
from paribus.course.record import papers, tables
from paribus.course.record.database import Record
from paribus.course.record.packing import PartKeys
from paribus.generator.variant import Part
from paribus.grader.grade import grade_variant
from paribus.grader.keys import Key
from paribus.grader.verdict import Verdict
from paribus.publisher.lms.items import Item, adapt, ask_part
from paribus.publisher.lms.label import Label, Mark, find_labels
from paribus.publisher.lms.pools import Shape, is_even, pool_points, shape_of
from paribus.publisher.lms.targets import CANVAS, MOODLE


class Drawn(NamedTuple):
    """One part that a student was asked."""

    slot: str
    version: str
    part: Part  # as built
    points: float
    reply: Reply
    seen: Seen

    @property
    def id(self) -> str:
        return f"{self.slot}.{self.part.id}"


class Tracer:
    def __init__(self, record: Record, lms: str) -> None:
        self._record, self._rulings = record, Rulings(record)
        self._target = MOODLE if lms == MOODLE.name else CANVAS
        self._codes = papers.variant_codes(record)
        self._variant = cache(partial(papers.load_variant, record))
        self._uneven = {
            slot: pool_points(shapes)[0] for slot, shapes in self._shapes().items() if not is_even(shapes)
        }

    def _shapes(self) -> dict[str, set[Shape]]:
        """Variants with the same outline split into the same questions, so one of each is enough."""
        table, shapes = tables.variants, defaultdict(set)
        query = self._record.select(table, "slot").add_columns(sql.func.min(table.c.version))
        for slot, version in self._record.db.execute(query.group_by(table.c.slot, table.c.outline)).all():
            shapes[slot].add(
                shape_of(adapt(self._variant(version, slot), self._target, self._record.exam)[0])
            )
        return shapes

    def label(self, seen: Seen) -> Label | None:
        """The label of one of this exam's variants, if the question bears one."""
        return next((label for label in reversed(find_labels(seen.text)) if label.code in self._codes), None)

    def trace(self, seen: Seen, label: Label, taken: set[str]) -> list[Drawn] | None:
        """The parts of one question. None if they are `taken` by another, or were never exported."""
        for version, slot in self._codes[label.code]:
            variant = self._variant(version, slot)
            marks = label.marks or [Mark(place) for place in range(len(variant.parts))]
            if not all(0 <= mark.place < len(variant.parts) for mark in marks):
                continue
            parts = [variant.parts[mark.place] for mark in marks]
            if not any(f"{slot}.{part.id}" in taken for part in parts):
                item = Item(variant, tuple(map(partial(ask_part, target=self._target), parts, marks)))
                if len(item.asks) > 1 and not (
                    self._target.whole_problems and all(a.boxes for a in item.asks)
                ):
                    continue
                scale = self._uneven[slot] / item.points if slot in self._uneven and item.points else 1.0
                return [
                    Drawn(slot, version, part, part.points * scale, reply, seen)
                    for part, reply in zip(parts, self._replies(item, seen), strict=True)
                ]
        return None

    def _replies(self, item: Item, seen: Seen) -> list[Reply]:
        if self._target is MOODLE:
            return moodle_replies(item, seen.response)
        return [canvas_reply(item.asks[0], seen.response, bool(seen.share))]

    def judge(self, drawn: list[Drawn]) -> list[Verdict]:
        """By the keys as they now stand. Follow-through works only among the parts of one variant."""
        together = defaultdict(list)
        for one in drawn:
            together[one.slot, one.version].append(one)
        verdicts: dict[str, Verdict] = {}
        for (slot, version), own in together.items():
            order = [part.id for part in self._variant(version, slot).parts]
            own.sort(key=lambda one: order.index(one.part.id))
            given = grade_variant(
                {one.part.id: self._key(one) for one in own},
                {one.part.id: one.reply.text for one in own},
                {one.part.id: Verdict("review") for one in own if one.reply.doubt},
            )
            verdicts |= {one.id: self._rulings.verdict(one.id, version, given[one.part.id]) for one in own}
        return [verdicts[one.id] for one in drawn]

    def _key(self, one: Drawn) -> Key:
        keys = self._rulings.keys(one.id, one.version, PartKeys(one.part.key, one.part.as_choice))
        return keys.as_choice if one.reply.as_choice and keys.as_choice else keys.key
