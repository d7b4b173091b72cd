"""The instructor's rulings on a part, and the keys as they stand after them.

The keys of the build are never altered. Rulings are applied on top, in order, each time keys are loaded,
so that they reach a student who is added later and can be undone.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import reduce
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.packing import PartKeys, VariantKeys, unpack
from paribus.course.record.papers import Held, held_keys
from paribus.grader.grade import BLANK
from paribus.grader.keys import CodeKey, GapsKey, IntervalKey, Key, NumberKey
from paribus.grader.verdict import Verdict

Kind = Literal["key", "bank-key", "no-key", "tolerance", "accept", "drop", "full-marks", "restore"]
NEW_KEY = ("key", "bank-key")  # corrected by hand, or taken from a mended bank


class Ruling(NamedTuple):
    part: str
    kind: Kind
    value: str = ""  # the new keys as JSON, a width such as 0.05 or 2%, or a misconception's name
    version: str | None = None  # None for all


class HeldKeys(NamedTuple):
    student: str
    slot: str
    version: str
    keys: VariantKeys


class Rulings:
    """The rulings in force on an exam."""

    def __init__(self, record: Record) -> None:
        self._on: dict[str, dict[str | None, list[Ruling]]] = {}
        query = record.select(tables.rulings, *Ruling._fields).order_by(tables.rulings.c.id)
        for ruling in map(Ruling._make, record.db.execute(query)):
            if ruling.kind == "restore":
                self._on.pop(ruling.part, None)
            else:
                self._on.setdefault(ruling.part, defaultdict(list))[ruling.version].append(ruling)

    def corrected_keys(self, part: str, version: str) -> PartKeys | None:
        ruling = self._on_key(part, version)
        return msgspec.json.decode(ruling.value, type=PartKeys) if ruling and ruling.kind in NEW_KEY else None

    def is_corrected_by_hand(self, part: str, version: str | None) -> bool:
        ruling = self._on_key(part, version)
        return ruling is not None and ruling.kind == "key"

    def corrected_by_hand(self) -> list[str]:
        """The parts of which that is true in some version."""
        return [part for part, on in self._on.items() if any(self.is_corrected_by_hand(part, v) for v in on)]

    def has_no_key(self, part: str, version: str) -> bool:
        """Whether the key is known to be wrong, and no right one has been given."""
        ruling = self._on_key(part, version)
        return ruling is not None and ruling.kind == "no-key"

    def _on_key(self, part: str, version: str | None) -> Ruling | None:
        return self._on[part][version][-1] if version and version in self._on.get(part, ()) else None

    def variant_keys(self, held: Held, packed: bytes) -> VariantKeys:
        """The keys to the parts that were asked, as they now stand."""
        built = unpack(packed, VariantKeys)
        if len(built) == len(held.outline.parts) and not self._on:
            return built
        asked = {part.id for part in held.outline.parts}
        return {
            part: self.keys(id, held.version, keys)
            for part, keys in built.items()
            if (id := f"{held.slot}.{part}") in asked
        }

    def keys(self, part: str, version: str, built: PartKeys) -> PartKeys:
        if part not in self._on:
            return built
        keys = self.corrected_keys(part, version) or built
        return replace(keys, key=reduce(widen, self._values(part, "tolerance"), keys.key))

    def verdict(self, part: str, version: str, given: Verdict) -> Verdict:
        if part not in self._on or given == BLANK:
            return given
        if self.has_no_key(part, version):
            return Verdict("review", message="The key to this part was wrong, so it is to be marked by hand.")
        if given.misconception in self._values(part, "accept") and not given.pending:
            return Verdict("correct", 1.0, message="This answer is accepted too.", read_as=given.read_as)
        return given

    def weights(self) -> dict[str, Kind]:
        """The parts that are dropped or given to everyone, and which of the two."""
        return {
            part: ruling.kind
            for part, by_version in self._on.items()
            for ruling in by_version[None]
            if ruling.kind in ("drop", "full-marks")
        }

    def _values(self, part: str, kind: Kind) -> list[str]:
        return [ruling.value for ruling in self._on[part][None] if ruling.kind == kind]


def current_keys(
    record: Record, students: Sequence[str], slots: Collection[str] | None = None
) -> list[HeldKeys]:
    """The keys to what a batch of students were asked, in printed order."""
    rulings = Rulings(record)
    return [
        HeldKeys(student, held.slot, held.version, rulings.variant_keys(held, packed))
        for student, held, packed in held_keys(record, students, slots)
    ]


def widen(key: Key, width: str) -> Key:
    """Each number in the key gets at least this tolerance: absolute, or with `%` relative to its value."""

    def number(old: NumberKey) -> NumberKey:
        reach = abs(old.value) * float(width[:-1]) / 100 if width.endswith("%") else float(width)
        return replace(old, tolerance=max(old.tolerance, reach))

    match key:
        case NumberKey():
            return number(key)
        case IntervalKey():
            return replace(key, lower=number(key.lower), upper=number(key.upper))
        case GapsKey():
            return replace(key, gaps=tuple(widen(gap, width) for gap in key.gaps))
        case CodeKey():
            trials = (
                replace(trial, numbers={name: number(old) for name, old in trial.numbers.items()})
                for trial in key.trials
            )
            return replace(key, trials=tuple(trials))
    return key
