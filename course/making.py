"""Makes versions in bulk. Workers generate, render and pack them; the parent only writes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from paribus.course.folder import instructor_folder
from paribus.course.progress import track
from paribus.course.record.packing import PackedVersion, pack_version
from paribus.generator.bank import Bank
from paribus.generator.variant import Exam
from paribus.generator.workers import Workers
from paribus.publisher.format import load_format

if TYPE_CHECKING:
    from paribus.course.record.database import Record

Wanted = tuple[str, str, str]  # a version's id, a name to print and an email address
Made = tuple[PackedVersion, list[Any]]  # with a rendered piece for each format

_SECONDS_A_VERSION = 0.03
_SIDE_BY_SIDE = 32


def start_making(
    bank: Bank,
    seed: str,
    exam: Exam,
    formats: Sequence[str],
    wanted: Sequence[Wanted],
    workers: Workers,
) -> AbstractContextManager[Iterator[Made]]:
    """Set the workers going on these versions."""
    return workers.map_chunks(
        partial(_make, bank, seed, exam, formats),
        wanted,
        seconds=len(wanted) * _SECONDS_A_VERSION,
        chunk=_SIDE_BY_SIDE,
        warm_up=partial(_warm_up, bank),
    )


def write_made(
    record: "Record", made: Iterable[Made], total: int, formats: Sequence[str], folder: Path
) -> list[str]:
    """Put the versions in the record and their files in `folder`. Returns what the formats have to say."""
    from paribus.course.record.papers import in_batches, store_versions

    (folder / "students").mkdir(parents=True, exist_ok=True)
    instructor_folder(folder).mkdir(exist_ok=True)
    writers = [load_format(name).writer(record.exam, folder) for name in formats]

    def written() -> Iterator[PackedVersion]:
        for version, pieces in track(made, "Building", total):
            for writer, piece in zip(writers, pieces, strict=True):
                writer.add(piece)
            yield version

    for batch in in_batches(written(), 32):
        store_versions(record, batch)
    return [line for writer in writers for line in writer.close()]


def _warm_up(bank: Bank) -> None:
    from paribus.generator.version import warm_up

    warm_up(bank)


def _make(bank: Bank, seed: str, exam: Exam, formats: Sequence[str], batch: Sequence[Wanted]) -> list[Made]:
    from paribus.generator.version import generate_versions

    drawn = generate_versions(bank, seed, [id for id, _, _ in batch])
    versions = [
        replace(version, name=name, email=email)
        for version, (_, name, email) in zip(drawn, batch, strict=True)
    ]
    packed = [pack_version(version) for version in versions]
    pieces = [[load_format(name).render(exam, version) for version in versions] for name in formats]
    return [(version, rendered) for version, *rendered in zip(packed, *pieces, strict=True)]
