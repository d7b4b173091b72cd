"""The Paribus that is running, as the files and libraries that another computer needs to grade with it."""

import re
from collections.abc import Iterator
from importlib import metadata, resources
from importlib.resources.abc import Traversable

# Named one by one, because an editable install keeps them apart. Grading needs no exercise or bank.
_PACKAGES = ("course", "generator", "grader", "publisher")


def own_files() -> Iterator[tuple[str, bytes]]:
    """Each with its path in `site-packages`."""
    yield from _files(resources.files("paribus") / "__init__.py", "paribus/__init__.py")
    for package in _PACKAGES:
        yield from _files(resources.files(f"paribus.{package}"), f"paribus/{package}")


def _files(entry: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    if entry.is_file():
        yield path, entry.read_bytes()
    elif entry.name != "__pycache__":
        for child in sorted(entry.iterdir(), key=str):
            yield from _files(child, f"{path}/{child.name}")


def pinned_requirements(*also: str) -> str:
    """What Paribus needs, and `also`, each at the version installed here if there is one."""
    lines = (line for line in metadata.requires("paribus") or () if "extra ==" not in line)
    needs = {re.split(r"[^\w.-]", line)[0] for line in lines}
    return "".join(f"{_pinned(name)}\n" for name in sorted({*needs, *also}))


def _pinned(name: str) -> str:
    try:
        return f"{name}=={metadata.version(name)}"
    except metadata.PackageNotFoundError:
        return name
