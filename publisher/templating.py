"""Finds templates: the instructor's first, then the built-in ones."""

from collections.abc import MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import (
    BaseLoader,
    Environment,
    FunctionLoader,
    StrictUndefined,
    TemplateError,
    TemplateSyntaxError,
    select_autoescape,
)
from jinja2.loaders import split_template_path
from jinja2.sandbox import SandboxedEnvironment

from paribus.grader.errors import ParibusError

BUILT_IN = Path(__file__).parent / "templates"


def template_path(name: str, folder: str = "") -> Path:
    if not folder:
        return BUILT_IN / name
    if not Path(folder).is_dir():
        raise ParibusError(f"The templates folder {folder} does not exist. Create it, or correct its name.")
    own = Path(folder, name)
    return own if own.is_file() else BUILT_IN / name


@cache
def read_template(name: str, folder: str = "") -> str:
    """The text of a file that Jinja does not fill in."""
    path = template_path(name, folder)
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ParibusError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    if not text.strip():
        raise ParibusError(f"{path} is empty. Fill it in, or delete it to use the built-in one.")
    return text


class _QuickEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, since every render would flatten Jinja's own ChainMap. So set globals before any load."""
        return {**self.globals, **(d or {})}


def new_environment(loader: BaseLoader, kind: type[Environment] = _QuickEnvironment) -> Environment:
    """How all of Paribus' pages and files are filled in."""
    return kind(
        loader=loader,
        autoescape=select_autoescape(("html", "svg", "xml")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


@cache
def _environment(folder: str) -> Environment:
    loader = FunctionLoader(lambda name: read_template("/".join(split_template_path(name)), folder))
    # A colleague's templates can run no code.
    return new_environment(loader, SandboxedEnvironment if folder else _QuickEnvironment)


def fill(template: str, folder: str = "", /, **values: Any) -> str:
    try:
        return _environment(folder).get_template(template).render(values)
    except (TemplateError, OSError, ArithmeticError, TypeError, ValueError) as error:
        line = f", line {error.lineno}" if isinstance(error, TemplateSyntaxError) else ""
        raise ParibusError(f"{template_path(template, folder)}{line}: {error}") from None
