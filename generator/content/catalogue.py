"""The exercises that a command is asked about, each with the stories that it runs on."""

from fnmatch import fnmatchcase

from msgspec.structs import replace

from paribus.generator.content.casting import stories_for
from paribus.generator.content.exercise import Exercise
from paribus.generator.content.library import Library
from paribus.generator.content.story import Story


def _matching(library: Library, name: str) -> list[Exercise]:
    """By id or file, or else by topic, skill or a pattern such as `logs.*`."""
    if name not in library.exercise_files and not name.endswith(".md"):
        if ids := [known for known in library.exercise_files if fnmatchcase(known, name)]:
            return [library.exercise(known) for known in ids]
        if found := [
            exercise for exercise in library.exercises() if name in (exercise.topic, exercise.skill)
        ]:
            return found
    return [library.exercise(name)]


def exercises_named(library: Library, names: list[str]) -> list[Exercise]:
    """Every exercise, if no name is given."""
    found = {exercise.id: exercise for name in names for exercise in _matching(library, name)}
    return list(found.values()) if names else library.exercises()


def catalogue(library: Library, names: list[str], story: str = "") -> list[tuple[Exercise, list[Story]]]:
    """`story` keeps to that one, be it real or simulated."""
    exercises = exercises_named(library, names)
    if not story:
        stories = library.stories()
        return [(exercise, stories_for(exercise, stories)) for exercise in exercises]
    chosen = library.story(story)
    # An exercise that lists its stories was written for those alone.
    return [
        (exercise, stories_for(replace(exercise, stories=exercise.stories or (chosen.id,)), [chosen]))
        for exercise in exercises
    ]
