"""An instructor's folder, written by a test, and variants from it."""

from functools import cache
from textwrap import dedent

from paribus.generator.bank import settings_of
from paribus.generator.content.library import Library
from paribus.generator.generate import generate_variant
from paribus.generator.settings import Settings


@cache
def built_in():
    return Library()


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def exercise_text(head, body):
    return f"---\n{dedent(head).strip()}\n---\n{dedent(body).strip()}\n"


def variant_of(folder, head, body, story="wages", seed="1", **settings):
    path = write(folder, "exercises/own.md", exercise_text(head, body))
    library = Library([folder])
    exercise = library.exercise(str(path))
    chosen = library.story(story) if exercise.needs_story else None
    return generate_variant(exercise, chosen, str(seed), settings_of(library, Settings(**settings)))


def wrong_values(part):
    return {mistake.name: band.value for band in part.key.wrong for mistake in band.mistakes}
