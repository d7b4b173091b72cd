"""Walks a folder or a zip of students' files. Nothing is unpacked to disk, so no name can lead outside."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from paribus.generator.spreadsheet import decode
from paribus.grader.code.source import LONGEST, without_outputs
from paribus.grader.errors import ParibusError
from paribus.grader.verdict import Unreadable

SCRIPTS = (".py", ".r", ".ipynb", ".rmd", ".qmd")
MOST_FILES = 100_000
MOST_SCRIPTS = 50  # in one student's own zip
LARGEST_FILE = 25_000_000  # a notebook's pictures count
MOST_BYTES = 2_000_000_000  # of scripts and inner zips in all

_CLUTTER = ("__MACOSX", "__pycache__", "site-packages", "renv")
_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)


class Upload(NamedTuple):
    name: str  # its path within the folder or zip
    source: str | None = None  # if it is a script
    fault: str = ""  # why it could not be read


class _Entry(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


def holds_scripts(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (".zip", *SCRIPTS)


def read_uploads(path: Path) -> Iterator[Upload]:
    """Every file in a folder or zip, and the scripts in any zip that a student handed in."""
    try:
        if path.is_dir():
            files = (file for file in sorted(path.rglob("*")) if file.is_file() and not file.is_symlink())
            entries = [_on_disk(file, file.relative_to(path).as_posix()) for file in files]
            yield from _read_all(path, entries)
        elif path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield from _read_all(path, _in_zip(archive))
        else:
            yield from _read_all(path, [_on_disk(path, path.name)])
    except OSError as error:
        raise ParibusError(f"Can't read {path}: {error.strerror}.") from None
    except _DAMAGE:
        raise ParibusError(f"{path} is not a whole zip file. Download it again.") from None


def _read_all(path: Path, entries: list[_Entry]) -> Iterator[Upload]:
    entries = [entry for entry in entries if not _is_clutter(entry.name)]
    wanted = [entry for entry in entries if entry.suffix in (".zip", *SCRIPTS) and entry.size <= LARGEST_FILE]
    if len(entries) > MOST_FILES or sum(entry.size for entry in wanted) > MOST_BYTES:
        raise ParibusError(
            f"{path} is too large: the limit is {MOST_FILES:,} files and {MOST_BYTES // 10**9} GB. Split it."
        )
    for entry in entries:
        if entry.suffix == ".zip":
            yield from _read_inner_zip(entry)
        else:
            yield _read_script(entry) if entry.suffix in SCRIPTS else Upload(entry.name)


def _read_inner_zip(outer: _Entry) -> list[Upload]:
    try:
        with zipfile.ZipFile(io.BytesIO(_contents(outer))) as archive:
            entries = [
                each for each in _in_zip(archive) if each.suffix in SCRIPTS and not _is_clutter(each.name)
            ]
            if len(entries) > MOST_SCRIPTS or sum(entry.size for entry in entries) > 2 * LARGEST_FILE:
                return [Upload(outer.name, fault="It holds too many scripts, or too large.")]
            inner = [_read_script(entry._replace(name=f"{outer.name}/{entry.name}")) for entry in entries]
            return inner or [Upload(outer.name)]
    except Unreadable as problem:
        return [Upload(outer.name, fault=str(problem))]
    except _DAMAGE:
        return [Upload(outer.name, fault="It is not a whole zip file.")]


def _read_script(entry: _Entry) -> Upload:
    try:
        source = without_outputs(decode(_contents(entry), entry.name))
    except Unreadable as problem:
        return Upload(entry.name, fault=str(problem))
    except ParibusError:
        return Upload(entry.name, fault="It is not text.")
    if len(source) > LONGEST:
        return Upload(entry.name, fault=f"It is longer than {LONGEST:,} characters.")
    return Upload(entry.name, source)


def _contents(entry: _Entry) -> bytes:
    if entry.size > LARGEST_FILE:
        raise Unreadable(f"It is larger than {LARGEST_FILE // 10**6} MB.")
    try:
        return entry.read()
    except _DAMAGE:
        raise Unreadable("It is damaged, locked by a password, or packed in an unusual way.") from None


def _on_disk(file: Path, name: str) -> _Entry:
    return _Entry(name.encode(errors="replace").decode(), file.stat().st_size, file.read_bytes)


def _in_zip(archive: zipfile.ZipFile) -> list[_Entry]:
    members = sorted(archive.infolist(), key=lambda member: member.filename)
    return [
        _Entry(member.filename.replace("\\", "/"), member.file_size, partial(_unzip, archive, member))
        for member in members
        if not member.filename.endswith(("/", "\\"))
    ]


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only for these two methods does zipfile stop inflating at the size asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def _is_clutter(name: str) -> bool:
    return any(part in _CLUTTER or (part[0] == "." and part != "..") for part in PurePosixPath(name).parts)
