"""Versions as the record stores them. Workers do the packing, so this imports no database library."""

import zlib
from collections.abc import Hashable
from functools import cache
from typing import Any, TypeVar, cast

from msgspec import Struct, msgpack

from paribus.generator.variant import Question, Version
from paribus.grader.keys import Key
from paribus.grader.keys.choice import ChoiceKey

Value = TypeVar("Value")

_WORTH_COMPRESSING = 1500  # bytes: below this, zlib takes longer to set up than the rest does to run


class PartOutline(Struct, frozen=True, array_like=True):
    id: str  # `slot.part`
    kind: str
    points: float


class Outline(Struct, frozen=True, array_like=True):
    """What a variant asks, without its text or its keys."""

    exercise: str
    story: str
    skill: str
    parts: tuple[PartOutline, ...]


class PartKeys(Struct, frozen=True, omit_defaults=True):
    key: Key
    as_choice: ChoiceKey | None = None


VariantKeys = dict[str, PartKeys]  # by the part's id within the variant


class PackedVersion(Struct, frozen=True):
    id: str
    code: str
    name: str
    variants: list[dict[str, Any]]  # rows of the table


def pack(value: object, *, compress: bool = True) -> bytes:
    """What every command reads for the whole class is better not compressed."""
    encoded = msgpack.encode(value)
    return zlib.compress(encoded, 1 if compress and len(encoded) > _WORTH_COMPRESSING else 0)


def unpack(packed: bytes, kind: type[Value]) -> Value:
    value: Value = _decoder(cast(Hashable, kind)).decode(zlib.decompress(packed))
    return value


@cache
def _decoder(kind: Any) -> "msgpack.Decoder[Any]":
    return msgpack.Decoder(kind)


def pack_version(version: Version) -> PackedVersion:
    rows = [_variant_row(version.id, place, question) for place, question in enumerate(version.questions)]
    return PackedVersion(version.id, version.code, version.name, rows)


def _variant_row(version: str, place: int, question: Question) -> dict[str, Any]:
    slot, variant = question.slot, question.variant
    parts = tuple(PartOutline(f"{slot}.{part.id}", part.kind, part.points) for part in variant.parts)
    return {
        "version": version,
        "slot": slot,
        "place": place,
        "code": variant.code,
        "outline": msgpack.encode(Outline(variant.exercise, variant.story, variant.skill, parts)),
        "keys": pack({part.id: PartKeys(part.key, part.as_choice) for part in variant.parts}),
        "body": pack(variant),
    }
