"""Turns whatever an author's expression raises into an error with its file and line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from traceback import walk_tb

from jinja2 import TemplateSyntaxError, UndefinedError

from paribus.generator.content.exercise import Exercise
from paribus.generator.content.source import Place
from paribus.generator.model import FitError
from paribus.generator.soundness import Unsound
from paribus.generator.template import DRAFT, environment
from paribus.grader.errors import ParibusError, suggest


@contextmanager
def blaming(exercise: Exercise, place: Place | None, names: Iterable[str]) -> Iterator[None]:
    """`place` is a setting, or None for the text. `names` are those that the author may have meant."""
    try:
        yield
    except (FitError, Unsound) as error:
        broken = error if isinstance(error, Unsound) else Unsound(f"the model can be fitted ({error})")
        broken.where = broken.where or (tuple(place) if place else _line_of(error, exercise))
        raise broken from None
    except Exception as error:
        source = exercise.source
        if str(error).startswith(source.file):
            raise
        if place is not None:
            raise source.error(place, _explain(error, names)) from error
        line = _line_of(error, exercise)
        raise ParibusError(f"{source.file}, line {line}: {_explain(error, names)}") from error


def _line_of(error: Exception, exercise: Exercise) -> int:
    return exercise.body_line + _line_in_text(error, exercise.body) - 1


def _line_in_text(error: Exception, text: str) -> int:
    """What is found wrong only once the text has run is laid at its last line."""
    for frame, line in walk_tb(error.__traceback__):
        if frame.f_code.co_filename == "<template>":
            return line or 1
    return error.lineno if isinstance(error, TemplateSyntaxError) else text.strip().count("\n") + 1


def _explain(error: Exception, names: Iterable[str]) -> str:
    if isinstance(error, UndefinedError) and (name := re.match(r"'(\w+)' is undefined", str(error))):
        known = [known for known in (*names, *environment().globals) if known != DRAFT]
        if dotted := [known for known in names if known.startswith(f"{name[1]}.")]:
            return f"the text can't use a name with a dot. Give it a role, as in `roles: {{z: {dotted[0]}}}`."
        return f"there is nothing called '{name[1]}'. {suggest(name[1], known)}"
    message = str(error) or type(error).__name__
    return message if message.endswith((".", "?")) else f"{message}."
