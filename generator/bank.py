"""A bank: the blueprint of an exam, with every exercise and story that it needs inside it."""

import re
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from paribus.generator.content.casting import describe_needs, stories_for
from paribus.generator.content.exercise import Credit, Difficulty, Exercise
from paribus.generator.content.library import Library
from paribus.generator.content.source import Place, Source, read_source
from paribus.generator.content.story import Story
from paribus.generator.seeds import code_for, seed_for
from paribus.generator.settings import Settings
from paribus.generator.variant import Exam
from paribus.grader.errors import ParibusError, suggest

Names = str | tuple[str, ...]


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """One line of a bank's `questions`."""

    id: str | int = ""
    exercise: Names = ()
    skill: Names = ()
    topic: Names = ()
    difficulty: Difficulty | tuple[Difficulty, ...] = ()
    kinds: Names = ()  # only exercises all of whose parts are of these kinds
    draw: Annotated[int, Meta(ge=1, le=500)] = 1
    points: Annotated[float, Meta(gt=0, le=10_000)] | None = None
    story: Names = ()
    data: Literal["whole", "resample"] | None = None
    form: Literal["typed", "choice"] | None = None
    credit: Credit = {}


class Pick(Struct, frozen=True, omit_defaults=True):
    """An entry with its exercises found. It fills `draw` slots, each with a skill of its own if it can."""

    id: str
    exercises: dict[str, tuple[str, ...]]  # the stories for each
    draw: int
    points: float
    data: Literal["whole", "resample"] | None = None
    form: Literal["typed", "choice"] | None = None
    credit: Credit = {}


class Bank(Struct, frozen=True, omit_defaults=True):
    exam: Exam
    settings: Settings
    picks: tuple[Pick, ...]
    exercises: dict[str, Exercise]
    stories: dict[str, Story]
    syllabus: dict[str, str]
    shuffle: bool = False  # whether each version has its own order of questions


class Slot(Struct, frozen=True):
    id: str
    pick: Pick
    exercises: tuple[str, ...]  # all of one skill


def exam_of(bank: Bank, seed: str) -> Exam:
    return replace(bank.exam, code=code_for(seed_for(seed, "exam"), 6))


def slots_of(bank: Bank, seed: str) -> list[Slot]:
    """The exam's seed draws the skills, so all versions test the same ones.

    No exercise fills two slots of a pick.
    """
    slots = []
    for pick in bank.picks:
        if len(pick.exercises) == 1:
            slots.append(Slot(pick.id, pick, tuple(pick.exercises)))
            continue
        random = Random(seed_for(seed, "pick", pick.id))
        by_skill: dict[str, list[str]] = {}
        for name in random.sample(sorted(pick.exercises), len(pick.exercises)):
            by_skill.setdefault(bank.exercises[name].skill, []).append(name)
        groups = random.sample(list(by_skill.values()), min(pick.draw, len(by_skill)))
        while len(groups) < pick.draw:
            groups.append([max(groups, key=len).pop()])
        order = list(pick.exercises)
        for number, group in enumerate(sorted(groups, key=lambda group: min(map(order.index, group))), 1):
            slots.append(
                Slot(f"{pick.id}-{number}" if pick.draw > 1 else pick.id, pick, tuple(sorted(group)))
            )
    return slots


def _listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names


class _Reader:
    def __init__(self, library: Library, source: Source, settings: Settings) -> None:
        self.library, self.source, self.settings = library, source, settings
        self.exercises: dict[str, Exercise] = {}
        self.stories: dict[str, Story] = {}

    def _find(self, entry: Entry, place: Place) -> list[Exercise]:
        found = [self.library.exercise(name) for name in _listed(entry.exercise)] or self.library.exercises()
        for field in ("skill", "topic", "difficulty"):
            wanted, known = _listed(getattr(entry, field)), {getattr(exercise, field) for exercise in found}
            for name in wanted:
                if name not in known and field != "difficulty":
                    raise self.source.error(
                        [*place, field], f"no exercise has the {field} '{name}'. {suggest(name, known)}"
                    )
            found = [exercise for exercise in found if not wanted or getattr(exercise, field) in wanted]
        return [
            exercise
            for exercise in found
            if not entry.kinds or set(exercise.kinds) <= set(_listed(entry.kinds))
        ]

    def _stories(self, exercise: Exercise, entry: Entry) -> tuple[str, ...]:
        names = _listed(entry.story) or exercise.stories
        offered = [self.library.story(name) for name in names] or (
            self.library.stories() if exercise.needs_story else []
        )
        fitting = stories_for(
            replace(exercise, stories=tuple(story.id for story in offered) if names else ()), offered
        )
        if entry.story and not entry.exercise:  # the author chose the story, and left the exercise to us
            from paribus.generator.generate import suits

            tried = replace(exercise, data=entry.data) if entry.data else exercise
            fitting = [
                story for story in fitting if suits(tried if story.rows else exercise, story, self.settings)
            ]
        self.stories |= {story.id: story for story in fitting}
        return tuple(story.id for story in fitting)

    def pick(self, entry: Entry, place: Place) -> Pick:
        try:
            found = self._find(entry, place)
            stories = {exercise.id: self._stories(exercise, entry) for exercise in found}
        except ParibusError as error:
            if re.match(r".*, line \d+:", str(error)):
                raise
            raise self.source.error(place, str(error)) from None
        usable = [exercise for exercise in found if stories[exercise.id] or not exercise.needs_story]
        if unusable := [exercise for exercise in found if exercise not in usable and entry.exercise]:
            needs = describe_needs(unusable[0])
            raise self.source.error(
                place, f"no story here has variables for the roles of {unusable[0].id} ({needs})."
            )
        if len(usable) < entry.draw:
            raise self.source.error(
                place, f"this draws {entry.draw}, but {len(usable)} exercises match. Ask for less."
            )
        self.exercises |= {exercise.id: exercise for exercise in usable}
        points = entry.points or max(exercise.points for exercise in usable)
        chosen = {exercise.id: stories[exercise.id] for exercise in usable}
        return Pick(_slot_id(entry), chosen, entry.draw, points, entry.data, entry.form, entry.credit)


def _slot_id(entry: Entry) -> str:
    """Without an id, it comes from what the entry asks for and never from its place, which may change."""
    asked = (
        *_listed(entry.exercise),
        *_listed(entry.skill),
        *_listed(entry.topic),
        *_listed(entry.difficulty),
        "any",
    )
    return str(entry.id) or re.sub(r"[^\w-]+", "-", Path(asked[0]).name.removesuffix(".md"))


def _picks(reader: _Reader, questions: Any) -> tuple[Pick, ...]:
    source = reader.source
    if not isinstance(questions, list) or not questions:
        raise source.error(
            ["questions"], "list the `questions`, such as `- exercise: polynomials.effect-at`."
        )
    picks: list[Pick] = []
    taken: set[str] = set()
    for index, question in enumerate(questions):
        place = ("questions", index)
        entry = source.convert(
            {"exercise": question} if isinstance(question, str) else question, Entry, place
        )
        pick = reader.pick(entry, place)
        ids = {
            pick.id.casefold(),
            *(f"{pick.id}-{number + 1}".casefold() for number in range(pick.draw) if pick.draw > 1),
        }
        if not re.fullmatch(r"\w[\w-]*", pick.id) or ids & taken:
            raise source.error(
                place,
                f"give this question an `id` of its own in place of '{pick.id}': letters, digits, - and _.",
            )
        taken |= ids
        picks.append(pick)
    return tuple(picks)


def settings_of(library: Library, settings: Settings | None = None) -> Settings:
    settings = settings or Settings()
    return replace(
        settings,
        wording=library.wording | settings.wording,
        misconceptions=library.misconceptions | settings.misconceptions,
    )


def _find_bank(name: str | Path) -> tuple[Path, Library]:
    """The instructor's folder is the bank's own, or the one above `banks/`."""
    path = Path(name)
    if path.is_file():
        folder = path.resolve().parent
        return path, Library([folder.parent if folder.name == "banks" else folder])
    library = Library([Path()])
    if str(name) not in library.bank_files:
        raise ParibusError(
            f"There is no file or built-in bank '{name}'. {suggest(str(name), library.bank_files)}"
        )
    return library.bank_files[str(name)], library


def load_bank(name: str | Path) -> Bank:
    path, library = _find_bank(name)
    source = read_source(path)
    data = source.convert(source.load(), dict[str, Any])
    for_exam, for_settings = ({field.name for field in fields(kind)} - {"code"} for kind in (Exam, Settings))
    known = {*for_exam, *for_settings, "questions", "shuffle"}
    for key in data.keys() - known:
        raise source.error([key], f"there is no setting '{key}'. {suggest(key, known)}")
    exam = source.convert(
        {"title": path.stem, "code": ""} | {key: data[key] for key in for_exam & data.keys()}, Exam
    )
    if exam.templates:
        exam = replace(exam, templates=str((path.parent / exam.templates).resolve()))
    settings = source.convert({key: data[key] for key in for_settings & data.keys()}, Settings)
    settings = settings_of(library, settings)
    reader = _Reader(library, source, settings)
    picks = _picks(reader, data.get("questions"))
    skills = {exercise.skill for exercise in reader.exercises.values()}
    syllabus = {skill: text for skill, text in library.syllabus.items() if skill in skills}
    shuffle = source.convert(data.get("shuffle", False), bool, ["shuffle"])
    return Bank(exam, settings, picks, reader.exercises, reader.stories, syllabus, shuffle)
