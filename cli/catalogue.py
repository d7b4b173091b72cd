"""`list`: what there is to ask."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from click import UsageError, command, option

from paribus.cli import options

if TYPE_CHECKING:
    from paribus.generator.bank import Bank
    from paribus.generator.content.exercise import Exercise
    from paribus.generator.content.library import Library
    from paribus.generator.content.story import Story


@command("list")
@options.exercises
@options.story
@option("--stories", is_flag=True, help="List the stories instead, with their variables.")
@option("--banks", is_flag=True, help="List the banks instead.")
@options.as_json
def list_(names: tuple[str, ...], story: str, stories: bool, banks: bool, as_json: bool) -> None:
    """List the exercises by skill, or the stories or banks.

    It shows those that are built in, and those in this folder.
    """
    import json

    from paribus.generator.content.catalogue import exercises_named
    from paribus.generator.content.library import Library

    library = Library([Path()])
    if stories or banks:
        if names or story or (stories and banks):
            raise UsageError("Give --stories or --banks alone: each lists them all.")
        rows = _story_rows(library) if stories else _bank_rows(library)
        print(json.dumps(rows, indent=1) if as_json else "\n".join(_aligned([row.values() for row in rows])))
    elif as_json:
        print(json.dumps([_described(*pair) for pair in chosen(library, names, story)], indent=1))
    elif story:
        _print_by_skill([exercise for exercise, fitting in chosen(library, names, story) if fitting], library)
    else:  # which spares reading the stories
        _print_by_skill(exercises_named(library, without_banks(library, names)), library)


def _bank_named(library: "Library", name: str) -> "Bank | None":
    if (
        not name.endswith((".yaml", ".yml"))
        and name not in library.bank_files.keys() - library.exercise_files
    ):
        return None
    from paribus.generator.bank import load_bank

    return load_bank(name)


def without_banks(library: "Library", names: Iterable[str]) -> list[str]:
    """A bank stands for the files of the exercises that it may draw."""
    found = []
    for name in names:
        bank = _bank_named(library, name)
        found += [exercise.source.file for exercise in bank.exercises.values()] if bank else [name]
    return found


def chosen(library: "Library", names: Sequence[str], story: str) -> "list[tuple[Exercise, list[Story]]]":
    """The exercises named, each with its stories. A bank's keep to the stories that it gives them."""
    from paribus.generator.content.catalogue import catalogue

    if story:  # a topic keeps to those of its exercises that can run on it
        found = catalogue(library, without_banks(library, names), story)
        return [
            (exercise, stories) for exercise, stories in found if stories or exercise.id in names
        ] or found
    banks = {name: bank for name in names if (bank := _bank_named(library, name))}
    others = [name for name in names if name not in banks]
    return [
        *(catalogue(library, others) if others or not banks else ()),
        *(pair for bank in banks.values() for pair in _drawn_by(bank)),
    ]


def _drawn_by(bank: "Bank") -> "Iterator[tuple[Exercise, list[Story]]]":
    for name, exercise in bank.exercises.items():
        stories = dict.fromkeys(story for pick in bank.picks for story in pick.exercises.get(name, ()))
        yield exercise, [bank.stories[story] for story in stories]


def _described(exercise: "Exercise", stories: "list[Story]") -> dict[str, object]:
    return {
        "id": exercise.id,
        "skill": exercise.skill,
        "kinds": list(dict.fromkeys(exercise.kinds)),
        "stories": [story.id for story in stories],
        "title": exercise.title,
        "difficulty": exercise.difficulty,
        "fixed": exercise.fixed,
    }


def _print_by_skill(exercises: "list[Exercise]", library: "Library") -> None:
    from paribus.course.progress import count

    by_skill: dict[str, list[Exercise]] = {}
    for exercise in exercises:
        by_skill.setdefault(exercise.skill, []).append(exercise)
    width = max((len(exercise.id) for exercise in exercises), default=0)
    for skill, members in by_skill.items():
        print(f"{skill}: {library.syllabus[skill]}" if skill in library.syllabus else skill)
        for exercise in members:
            parts = ", ".join(dict.fromkeys(exercise.kinds)) + (" (fixed answer)" if exercise.fixed else "")
            print(f"    {exercise.id:{width}}  {exercise.difficulty:6}  {parts}")
    print(f"\n{count(len(exercises), 'exercise')} on {count(len(by_skill), 'skill')}.", end=" ")
    print("`paribus preview ID` shows one. See also --banks and --stories.")


def _story_rows(library: "Library") -> list[dict[str, str]]:
    return [
        {
            "id": story.id,
            "data": "real" if story.rows else "simulated",
            "variables": ", ".join(story.variables),
        }
        for story in library.stories()
    ]


def _bank_rows(library: "Library") -> list[dict[str, str]]:
    from paribus.generator.content.source import read_source

    sources = {name: read_source(path) for name, path in sorted(library.bank_files.items())}
    return [
        {"id": name, "title": str(source.convert(source.load(), dict[str, object]).get("title", name))}
        for name, source in sources.items()
    ]


def _aligned(rows: Sequence[Iterable[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
