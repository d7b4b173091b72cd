"""Lets a Python script that worked on a student's laptop, or in a notebook, work here."""

import builtins
import io
import os
import re
import site
import sys
import types
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from typing import Any

_PATH_OPTIONS = {"file", "filepath_or_buffer", "path_or_buf", "fname"}

data_files: dict[str, Path] = {}  # by name, in lower case


@cache
def install() -> None:
    import numpy as np
    import pandas as pd

    readers = [(builtins, "open"), (io, "open"), (pd, "read_csv"), (np, "loadtxt"), (np, "genfromtxt")]
    for owner, name in readers:
        _redirect(owner, name, 0, _data_file)
    _redirect(pd.DataFrame, "to_csv", 1, _writable)
    os.chdir = _harmless(os.chdir)
    site.setquit()
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
    _stand_in_for_notebooks()
    sys.meta_path.insert(0, _Plots())


def _stand_in_for_notebooks() -> None:
    def nothing(*arguments: object, **options: object) -> None:
        pass

    shell = types.SimpleNamespace(
        run_line_magic=nothing, run_cell_magic=nothing, magic=nothing, system=nothing
    )
    vars(builtins).update(display=print, get_ipython=lambda: shell)
    modules: dict[str, dict[str, object]] = {
        "google.colab": {
            "drive": types.SimpleNamespace(mount=nothing),
            "files": types.SimpleNamespace(
                upload=lambda: {path.name: path.read_bytes() for path in data_files.values()},
                download=nothing,
            ),
        },
        "IPython.display": {"display": print, "Markdown": str, "HTML": str, "Latex": str, "Math": str},
    }
    for name, members in modules.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(members)


class _Plots:
    """Pyplot is slow to load, so its saving is redirected only once a script asks for it."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "matplotlib.pyplot":
            sys.meta_path.remove(self)
            _redirect(import_module("matplotlib.figure").Figure, "savefig", 1, _writable)


def _redirect(owner: object, name: str, place: int, find: Callable[[str], object]) -> None:
    """Have a function replace the path at `place` among its arguments, if there is no such file."""
    function = getattr(owner, name)

    def mended(path: object) -> object:
        is_missing = isinstance(path, str | Path) and not os.path.exists(path)
        return (is_missing and find(str(path))) or path

    @wraps(function)
    def redirected(*arguments: Any, **options: Any) -> Any:
        if len(arguments) > place:
            arguments = (*arguments[:place], mended(arguments[place]), *arguments[place + 1 :])
        for option in _PATH_OPTIONS & options.keys():
            options[option] = mended(options[option])
        return function(*arguments, **options)

    setattr(owner, name, redirected)


def _base_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def _data_file(path: str) -> Path | None:
    # A browser saves a second download as "wages (1).csv".
    name = re.sub(r" ?\(\d+\)(?=\.\w+$)", "", _base_name(path))
    return data_files.get(name.casefold())


def _writable(path: str) -> str:
    return path if os.access(os.path.dirname(path) or ".", os.W_OK) else _base_name(path)


def _harmless(function: Callable[..., None]) -> Any:
    def attempt(path: object) -> None:
        with suppress(OSError):
            function(path)

    return attempt
