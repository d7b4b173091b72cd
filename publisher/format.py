"""What a module in `formats/` provides, and how it is found."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from paribus.generator.variant import Exam, Version
from paribus.grader.errors import ParibusError, suggest
from paribus.grader.plugins import by_short_name

_FORMATS = "paribus.publisher.formats"


class Writer(Protocol):
    """Puts files in `students/` and `instructor/`. It keeps pieces on disk, so memory stays flat."""

    def add(self, piece: Any) -> None: ...

    def close(self) -> list[str]:
        """Finish the files, and return plain lines for the instructor: what to open, what was changed."""


class Format(Protocol):
    def render(self, exam: Exam, version: Version) -> Any:
        """The costly work for one version. It runs in a worker, touches no file and returns plain data."""

    def writer(self, exam: Exam, folder: Path) -> Writer:
        """Takes the rendered versions in order. `folder` is the exam's own."""


def format_names() -> list[str]:
    return list(by_short_name(_FORMATS))


@cache
def load_format(name: str) -> Format:
    if name not in format_names():
        raise ParibusError(f"There is no output format '{name}'. {suggest(name, format_names())}")
    return cast(Format, import_module(by_short_name(_FORMATS)[name]))
