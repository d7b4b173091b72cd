"""Versions, students, and which variant each student holds in each slot."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeVar

import sqlalchemy as sql
from msgspec import Struct, msgpack, structs

from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.packing import Outline, PackedVersion, pack, unpack
from paribus.course.student import Register, Student
from paribus.generator.variant import Question, Variant, Version
from paribus.grader.errors import ParibusError

Item = TypeVar("Item")

Place = tuple[str, str, str]  # student, version, part
Entries = dict[tuple[str, str], tuple[Any, ...]]  # one student's, by version and part

_outline = lru_cache(4096)(msgpack.Decoder(Outline).decode)  # a class shares a few


class Deal(NamedTuple):
    slot: str
    version: str
    parts: dict[str, float] | None = None  # points by `slot.part`, if not all were asked as built


class Held(Struct, frozen=True, gc=False, array_like=True):
    """A variant that a student holds. Its outline has the parts that this student was asked."""

    slot: str
    version: str
    packed_outline: bytes

    @property
    def outline(self) -> Outline:
        return _outline(self.packed_outline)


PackedKeys = tuple[str, Held, bytes]  # a student, a variant that they hold, and its keys


def in_batches(items: Iterable[Item], size: int = 200) -> Iterator[list[Item]]:
    """A class is worked through a few hundred students at a time, so that memory stays flat."""
    source = iter(items)
    return iter(lambda: list(islice(source, size)), [])


def store_versions(record: Record, versions: Sequence[PackedVersion]) -> None:
    start = _next_place(record, tables.versions)
    rows = [
        {"id": version.id, "place": place, "code": version.code, "name": version.name}
        for place, version in enumerate(versions, start)
    ]
    record.insert(tables.versions, rows)
    record.insert(tables.variants, [row for version in versions for row in version.variants])


def enrol(record: Record, students: Sequence[Student]) -> None:
    """Add the students who are new. Those already in the record stay as they are."""
    table = tables.students
    known = {student.id for student in list_students(record, [student.id for student in students])}
    new = {student.id: student for student in students if student.id not in known}
    places = enumerate(new.values(), _next_place(record, table))
    record.insert(table, [{**structs.asdict(student), "place": place} for place, student in places])


def deal(record: Record, hands: Mapping[str, Sequence[Deal]]) -> None:
    """Give each student these variants in place of any held before.

    Answers to a variant that a student no longer holds stay in the record, but do not count.
    """
    for batch in in_batches(hands):
        built = _built_hands(record, {dealt.version for student in batch for dealt in hands[student]})
        places = {
            (held.slot, held.version): (place, held)
            for hand in built.values()
            for place, held in enumerate(hand)
        }
        mixed = {}
        for student in batch:
            printed = sorted(hands[student], key=lambda dealt: (places[dealt[:2]][0], *dealt[:2]))
            mixed[student] = [_as_asked(places[dealt[:2]][1], dealt.parts) for dealt in printed]
        _store_hands(record, mixed)


def deal_versions(record: Record, versions: Mapping[str, str]) -> None:
    """Give each student one whole version: `{student: version}`."""
    for batch in in_batches(versions):
        built = _built_hands(record, {versions[student] for student in batch})
        _store_hands(record, {student: built[versions[student]] for student in batch})


def _built_hands(record: Record, versions: Collection[str]) -> dict[str, list[Held]]:
    """What someone holds who is dealt each of these versions whole."""
    table, hands = tables.variants, defaultdict(list)
    query = record.select(table, "version", "slot", "outline").order_by(table.c.version, table.c.place)
    for batch in in_batches(versions):
        for version, slot, outline in record.rows(query.where(table.c.version.in_(batch))):
            hands[version].append(Held(slot, version, outline))
    return hands


def _as_asked(held: Held, points: dict[str, float] | None) -> Held:
    if points is None:
        return held
    parts = (
        structs.replace(part, points=points[part.id]) for part in held.outline.parts if part.id in points
    )
    return Held(held.slot, held.version, msgpack.encode(structs.replace(held.outline, parts=tuple(parts))))


def _store_hands(record: Record, hands: dict[str, list[Held]]) -> None:
    table = tables.deals
    record.db.execute(table.delete().where(table.c.exam == record.id, table.c.student.in_(hands)))
    packed = {student: pack(hand, compress=False) for student, hand in hands.items() if hand}
    record.insert(table, [{"student": student, "hand": hand} for student, hand in packed.items()])


def list_students(record: Record, ids: Iterable[str] | None = None) -> list[Student]:
    """The whole class, in the roster's order, or those of these ids who are in it."""
    table = tables.students
    query = record.select(table, *Student.__struct_fields__).order_by(table.c.place)
    queries = [query] if ids is None else [query.where(table.c.id.in_(batch)) for batch in in_batches(ids)]
    return [Student(*row) for query in queries for row in record.db.execute(query)]


def find_student(record: Record, typed: str) -> Student:
    register = Register(list_students(record))
    if (found := register.find(typed)) is None:
        raise ParibusError(f"In this exam {register.complaint(typed)}")
    return register.students[found]


def version_codes(record: Record) -> dict[str, str]:
    """Each version's printed code, by the version's id, in the order of building."""
    query = record.select(tables.versions, "id", "code").order_by(tables.versions.c.place)
    return {row.id: row.code for row in record.db.execute(query)}


def variant_codes(record: Record) -> dict[str, list[tuple[str, str]]]:
    """Each printed variant code, with every (version, slot) that bears it."""
    found = defaultdict(list)
    for code, version, slot in record.db.execute(record.select(tables.variants, "code", "version", "slot")):
        found[code].append((version, slot))
    return dict(found)


def load_variant(record: Record, version: str, slot: str) -> Variant:
    table = tables.variants
    query = record.select(table, "body").where(table.c.version == version, table.c.slot == slot)
    return unpack(record.db.execute(query).scalar_one(), Variant)


def load_version(record: Record, version: str) -> Version:
    """A version as it was built. Later rulings on its keys are not in it."""
    versions, variants = tables.versions, tables.variants
    code, name = record.db.execute(
        record.select(versions, "code", "name").where(versions.c.id == version)
    ).one()
    query = record.select(variants, "slot", "body").where(variants.c.version == version)
    rows = record.db.execute(query.order_by(variants.c.place))
    return Version(version, code, tuple(Question(slot, unpack(body, Variant)) for slot, body in rows), name)


def packed_variants(
    record: Record, column: Literal["keys", "body"], versions: Collection[str]
) -> dict[tuple[str, str], bytes]:
    """The packed keys or bodies of these versions' variants, by slot and version."""
    table = tables.variants
    query = record.select(table, "slot", "version", column)
    return {
        (slot, version): packed
        for batch in in_batches(versions)
        for slot, version, packed in record.rows(query.where(table.c.version.in_(batch)))
    }


def hands_of(record: Record, students: Iterable[str]) -> dict[str, list[Held]]:
    """What each of these students holds, in printed order."""
    hands: dict[str, list[Held]] = {student: [] for student in students}
    query = record.select(tables.deals, "student", "hand")
    for batch in in_batches(hands):
        for student, packed in record.rows(query.where(tables.deals.c.student.in_(batch))):
            hands[student] = unpack(packed, list[Held])
    return hands


def held_keys(record: Record, students: Iterable[str], slots: Collection[str] | None) -> list[PackedKeys]:
    """Each variant that a batch of students hold in these slots, or in all, with its keys as built."""
    holdings = [
        (student, held)
        for student, hand in hands_of(record, students).items()
        for held in hand
        if slots is None or held.slot in slots
    ]
    packed = packed_variants(record, "keys", {held.version for _, held in holdings})
    return [(student, held, packed[held.slot, held.version]) for student, held in holdings]


def latest_responses(record: Record, students: Sequence[str], *columns: str) -> dict[str, Entries]:
    """These columns of the newest response to each part, by student."""
    table = tables.responses
    query = record.select(table, "student", "version", "part", *columns).where(table.c.student.in_(students))
    found: dict[str, Entries] = defaultdict(dict)
    for row in record.rows(query.order_by(table.c.student, table.c.id)):
        found[row[0]][row[1:3]] = row[3:]
    return found


def part_kinds(record: Record) -> dict[str, set[str]]:
    """Every part that any version has, in order of id, with the kinds that it comes in."""
    kinds = defaultdict(set)
    for packed in record.db.scalars(record.select(tables.variants, "outline").distinct()):
        for part in _outline(packed).parts:
            kinds[part.id].add(part.kind)
    return dict(sorted(kinds.items()))


def _next_place(record: Record, table: sql.Table) -> int:
    return record.db.scalar(sql.select(sql.func.count()).where(table.c.exam == record.id)) or 0
