"""The functions that an exercise may call, and the misconceptions that quantities look up.

Each registers itself by a decorator, in any module of the folders below, ours or a plug-in's. A kind of part
is instead found by name, as `number` in `parts/number.py`, and so loads only when an exercise asks it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from typing import Any, TypeVar

from paribus.generator.algebra.quantity import Quantity
from paribus.grader.plugins import by_short_name, extensions, plugin_names

F = TypeVar("F", bound=Callable[..., Any])

ON_DRAFT: dict[str, Callable[..., Any]] = {}
ON_REGRESSION: dict[str, Callable[..., Any]] = {}
FEEDBACK: dict[str, str] = {}


@dataclass(frozen=True)
class Misconception:
    name: str
    derive: Callable[[Any], Quantity | None]


_BY_QUESTION: dict[type, list[Misconception]] = {}


def on_draft(function: F) -> F:
    """An exercise calls it without its first argument, the draft."""
    ON_DRAFT[function.__name__.rstrip("_")] = function
    return function


def on_regression(function: F) -> F:
    """An exercise calls it as `f(...)` for its own model, or as `other.f(...)` for one from `refit`."""
    ON_REGRESSION[function.__name__.rstrip("_")] = function
    return function


def misconception(name: str, *questions: type, feedback: str = "") -> Callable[[F], F]:
    """Registers a wrong derivation, which returns None where it does not apply.

    A name's feedback is given once. It is plain text, and must not give any answer away.
    """

    def register(derive: F) -> F:
        for question in questions:
            _BY_QUESTION.setdefault(question, []).append(Misconception(name, derive))
        if feedback:
            FEEDBACK[name] = feedback
        return derive

    return register


def mistakes_of(question: object) -> Callable[[], dict[str, Quantity]]:
    def derive_all() -> dict[str, Quantity]:
        found = ((wrong.name, wrong.derive(question)) for wrong in _BY_QUESTION.get(type(question), ()))
        return {name: value for name, value in found if value is not None}

    return derive_all


@cache
def load_vocabulary() -> None:
    folders = ("quantities", "misconceptions", "shows")
    modules = [name for folder in folders for name in extensions(f"paribus.generator.{folder}")]
    for name in ("paribus.generator.draws", *modules, *plugin_names()):
        import_module(name)
    for kind, module in by_short_name("paribus.generator.parts").items():
        ON_DRAFT[kind] = partial(_ask, kind, module)


def _ask(kind: str, module: str, /, *args: Any, **kwargs: Any) -> Any:
    return getattr(import_module(module), kind)(*args, **kwargs)
