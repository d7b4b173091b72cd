"""Finds content: the built-in files, then plug-ins' folders, then the instructor's. The later one wins."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path

import paribus.banks
import paribus.exercises
from paribus.generator.content.exercise import Exercise, read_exercise
from paribus.generator.content.source import read_source
from paribus.generator.content.story import Story, read_story
from paribus.grader.errors import ParibusError, suggest
from paribus.grader.plugins import folders_of, plugin_names

BUILT_IN = Path(paribus.exercises.__file__).parent
BUILT_IN_BANKS = Path(paribus.banks.__file__).parent


@cache
def _built_in_story(path: Path, _modified: float) -> Story:
    """Libraries share these. An instructor's own stories, and their data, are read afresh by each."""
    return read_story(path)


class Library:
    """An instructor's folder may hold `exercises/`, `stories/`, `banks/`, `misconceptions/`, `wording.yaml`
    and `syllabus.yaml`. Files are read when first needed.
    """

    def __init__(self, folders: Iterable[Path] = ()) -> None:
        self._folders = [*(folder for plugin in plugin_names() for folder in folders_of(plugin)), *folders]
        self._exercises: dict[str, Exercise] = {}
        self._stories: dict[str, Story] = {}

    def _yaml_files(self, built_in: Path, subfolder: str) -> dict[str, Path]:
        folders = [built_in, *(folder / subfolder for folder in self._folders)]
        return {path.stem: path for folder in folders for path in sorted(folder.glob("*.y*ml"))}

    @cached_property
    def exercise_files(self) -> dict[str, Path]:
        """`exercises/logs/base.md` is the exercise `logs.base`."""
        return {
            ".".join(path.relative_to(root).with_suffix("").parts): path
            for root in [BUILT_IN, *(folder / "exercises" for folder in self._folders)]
            for path in sorted(root.rglob("*.md"))
            if path.stem.upper() != "README"
        }

    @cached_property
    def story_files(self) -> dict[str, Path]:
        return self._yaml_files(BUILT_IN / "stories", "stories")

    @cached_property
    def bank_files(self) -> dict[str, Path]:
        return self._yaml_files(BUILT_IN_BANKS, "banks")

    def exercise(self, name: str) -> Exercise:
        """By its id, or by the path of its file."""
        if name not in self._exercises:
            identity, path = self._find("exercise", name, self.exercise_files, ".md")
            self._exercises[name] = self._checked(read_exercise(path, identity))
        return self._exercises[name]

    def story(self, name: str) -> Story:
        if name not in self._stories:
            path = self._find("story", name, self.story_files, ".yaml")[1]
            built_in = path.parent == BUILT_IN / "stories"
            self._stories[name] = (
                _built_in_story(path, path.stat().st_mtime) if built_in else read_story(path)
            )
        return self._stories[name]

    def _find(self, what: str, name: str, files: dict[str, Path], suffix: str) -> tuple[str, Path]:
        if name in files:
            return name, files[name]
        for folder in reversed([Path(), *self._folders]):
            path = folder / name
            if path.suffix == suffix and path.is_file():
                return next((known for known, file in files.items() if file.samefile(path)), path.stem), path
        raise ParibusError(f"There is no {what} '{name}'. {suggest(name, files)}")

    def _checked(self, exercise: Exercise) -> Exercise:
        """A skill of the instructor's own is welcome, but a near miss of a known one is a typo."""
        skill = exercise.skill
        unknown = skill != exercise.id and skill not in self.syllabus
        if unknown and (close := get_close_matches(skill, self.syllabus, n=1, cutoff=0.9)):
            mend = f"Did you mean '{close[0]}'? If not, add it to your syllabus.yaml."
            raise exercise.source.error(["skill"], f"there is no skill '{skill}'. {mend}")
        for index, story in enumerate(exercise.stories):
            if story not in self.story_files:
                message = f"there is no story '{story}'. {suggest(story, self.story_files)}"
                raise exercise.source.error(["stories", index], message)
        return exercise

    def exercises(self) -> list[Exercise]:
        """In the order of the syllabus."""
        order = {skill: place for place, skill in enumerate(self.syllabus)}
        found = map(self.exercise, self.exercise_files)
        return sorted(found, key=lambda exercise: (order.get(exercise.skill, len(order)), exercise.id))

    def stories(self) -> list[Story]:
        return [self.story(name) for name in self.story_files]

    def _phrase_files(self, pattern: str) -> Iterator[Path]:
        for folder in [BUILT_IN, *self._folders]:
            yield from sorted(folder.glob(pattern))

    def _phrases(self, pattern: str) -> dict[str, str]:
        phrases: dict[str, str] = {}
        for source in map(read_source, self._phrase_files(pattern)):
            phrases |= source.convert(source.load(), dict[str, str])
        return phrases

    @cached_property
    def syllabus(self) -> dict[str, str]:
        """What a student who has each skill can do."""
        return self._phrases("syllabus.yaml")

    @cached_property
    def misconceptions(self) -> dict[str, str]:
        """The feedback for each named misconception."""
        return self._phrases("misconceptions/*.yaml")

    @cached_property
    def wording(self) -> dict[str, str]:
        built_in, *own = map(read_source, self._phrase_files("wording.yaml"))
        phrases = built_in.convert(built_in.load(), dict[str, str])
        for source in own:
            for name, phrase in source.convert(source.load(), dict[str, str]).items():
                if name not in phrases:
                    raise source.error([name], f"there is no phrase '{name}'. {suggest(name, phrases)}")
                phrases[name] = phrase
        return phrases
