"""Pools: the questions of all versions, sorted so that a quiz draws one from each.

A slot has a pool for each of its questions. A slot may also draw from exercises that split differently.
Then it has as many pools as the shortest has questions, all worth the same, and the other exercises'
further questions go round them again: every student gets the same number of questions and of points.
"""

import tempfile
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from msgspec import Struct

from paribus.generator.variant import Exam, Version
from paribus.grader.errors import ParibusError
from paribus.publisher.lms.items import LEFT_OUT, Change, Item, adapt
from paribus.publisher.lms.targets import Target

Shape = tuple[tuple[float, tuple[str, ...]], ...]  # the points and parts of each question made from a variant


class Entry(Struct):
    """One question in a target's own syntax."""

    text: bytes
    files: dict[str, bytes] = {}  # that the package holds beside it, by path
    changes: tuple[str, ...] = ()


class Exported(Struct):
    """What one version gives to one slot's pools."""

    slot: str
    shape: Shape
    entries: list[Entry]
    changes: list[Change]


def files_of(piece: list[Exported]) -> dict[str, bytes]:
    return {path: data for each in piece for entry in each.entries for path, data in entry.files.items()}


class Pool(Struct):
    name: str
    points: float
    spans: list["array[int]"]  # the start and length of each entry in the spool

    def __len__(self) -> int:
        return sum(map(len, self.spans)) // 2


def export_version(
    exam: Exam, version: Version, target: Target, write: Callable[[Item, str], Entry]
) -> list[Exported]:
    """`write` takes an item, and a key that no other item of any exam has."""
    exported = []
    for question in version.questions:
        exercise = question.variant.exercise
        items, changes = adapt(question.variant, target, exam)
        try:
            entries = [
                write(item, f"{exam.code} {version.id} {question.slot} {item.label}") for item in items
            ]
        except ParibusError as error:
            items, entries, changes = [], [], [Change(f"{LEFT_OUT}: {error}", exercise)]
        changes += [Change(what, exercise) for entry in entries for what in entry.changes]
        exported.append(Exported(question.slot, shape_of(items), entries, changes))
    return exported


def shape_of(items: list[Item]) -> Shape:
    return tuple((round(item.points, 7), tuple(ask.part.id for ask in item.asks)) for item in items)


def pool_points(shapes: Collection[Shape]) -> list[float]:
    """What each of a slot's pools is worth, given the shapes of its variants."""
    worth = {tuple(points for points, _ in shape) for shape in shapes if shape}
    if not worth:
        return []
    count = min(map(len, worth))
    homes = {(part, n % count) for shape in shapes for n, (_, parts) in enumerate(shape) for part in parts}
    if len(homes) > len({part for part, _ in homes}):
        count = 1  # or a student could draw two parts of one name
    elif len(worth) == 1:
        return list(*worth)
    return [max(map(sum, worth)) / count] * count


def is_even(shapes: Collection[Shape]) -> bool:
    """Whether each question of a slot is worth in its pool what it is worth on paper."""
    points = pool_points(shapes)
    return all([worth for worth, _ in shape] == points for shape in shapes if shape)


class Pools:
    """Takes the versions in order, and keeps their questions on disk until all are in."""

    def __init__(self, exam: Exam, folder: Path) -> None:
        self.exam = exam
        self.folder = folder / "instructor"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.changes: set[Change] = set()
        self._spool = tempfile.TemporaryFile(dir=self.folder)  # noqa: SIM115 (it lives until `drain` ends)
        self._size = 0
        self._shapes: dict[str, set[Shape]] = defaultdict(set)
        self._spans: dict[str, dict[int, array[int]]] = defaultdict(lambda: defaultdict(lambda: array("q")))
        self.drained: list[Pool] = []

    @property
    def points(self) -> float:
        return sum(pool.points for pool in self.drained)

    def add(self, piece: list[Exported]) -> None:
        for question in piece:
            self._shapes[question.slot].add(question.shape)
            self.changes.update(question.changes)
            for place, entry in enumerate(question.entries):
                self._spans[question.slot][place].extend((self._size, len(entry.text)))
                self._size += self._spool.write(entry.text)

    def drain(self) -> Iterator[tuple[Pool, Iterator[bytes]]]:
        """Each pool in the exam's order, with its questions."""
        with self._spool:
            for slot, shapes in self._shapes.items():
                points, spans = pool_points(shapes), list(self._spans[slot].values())
                if not is_even(shapes):
                    self.changes.add(Change("exercises of unlike parts share pools, at equal points", slot))
                for place, worth in enumerate(points):
                    name = f"{len(self.drained) + 1:02d} {slot}{f' ({place + 1})' if len(points) > 1 else ''}"
                    self.drained.append(pool := Pool(name, worth, spans[place :: len(points)]))
                    yield pool, self._read(pool)

    def _read(self, pool: Pool) -> Iterator[bytes]:
        for spans in pool.spans:
            for start, length in zip(spans[::2], spans[1::2], strict=True):
                self._spool.seek(start)
                yield self._spool.read(length)
