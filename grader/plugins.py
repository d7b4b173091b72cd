"""Finds the modules that extend Paribus, built in or from a plug-in, without importing any of them."""

import pkgutil
from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def plugin_names() -> list[str]:
    from importlib.metadata import entry_points

    return sorted({plugin.module for plugin in entry_points(group="paribus.plugins")})


def folders_of(package: str) -> list[Path]:
    spec = find_spec(package)
    return [Path(folder) for folder in spec.submodule_search_locations or ()] if spec else []


@cache
def extensions(built_in: str) -> list[str]:
    """The modules in a package of ours, and then those in each plug-in's folder of the same name.

    So `paribus.generator.parts` gives `paribus.generator.parts.number` and `my_course.parts.ranking`.
    """
    ours, _, subfolder = built_in.rpartition(".")
    return [
        f"{package}.{subfolder}.{module.name}"
        for package in (ours, *plugin_names())
        for module in pkgutil.iter_modules([str(folder / subfolder) for folder in folders_of(package)])
    ]


def by_short_name(built_in: str) -> dict[str, str]:
    """Of two extensions with one name, the plug-in's wins."""
    return {name.rpartition(".")[2]: name for name in extensions(built_in)}
