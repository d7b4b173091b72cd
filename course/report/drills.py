"""A bank of drills aimed at the class's misconceptions.

It asks the exercises on which they showed, which are sure to bring them out. The instructor's own exercises
and stories are written beside it from the record, so that it builds wherever the folder goes.
"""

from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace
from ruamel.yaml import YAML

from paribus.course.report.findings import Findings
from paribus.course.report.misconceptions import Tally
from paribus.generator.bank import Bank
from paribus.generator.content.exercise import Exercise
from paribus.generator.content.library import Library
from paribus.generator.content.story import Story
from paribus.generator.spreadsheet import write_table

DRILLS = "drills.yaml"


def write_drills(findings: Findings, folder: Path) -> Path | None:
    if not (bank := findings.bank) or not findings.targets:
        return None
    built_in, path = Library(), folder / DRILLS
    names = list(dict.fromkeys(item.exercise for held in findings.targets for item in held.items))
    questions = [_question(bank, name, number) for number, name in enumerate(names, 1)]
    stories = {story for question in questions for story in question.get("story", ())}
    for exercise in (bank.exercises[name] for name in names):
        stories |= set(exercise.stories) & bank.stories.keys()
        if exercise.id not in built_in.exercise_files or _text(built_in.exercise(exercise.id)) != _text(
            exercise
        ):
            file = folder / "exercises" / f"{exercise.id.replace('.', '/')}.md"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(_text(exercise), encoding="utf-8")
    for story in (bank.stories[name] for name in stories):
        if story.id not in built_in.story_files or built_in.story(story.id) != story:
            _write_story(story, folder / "stories")
    skills = {bank.exercises[name].skill for name in names} - built_in.syllabus.keys()
    if own := {skill: text for skill, text in bank.syllabus.items() if skill in skills}:
        _write_yaml(folder / "syllabus.yaml", own)
    settings = replace(
        bank.settings,
        wording=dict(sorted(bank.settings.wording.items() - built_in.wording.items())),
        misconceptions=dict(sorted(bank.settings.misconceptions.items() - built_in.misconceptions.items())),
    )
    own_settings = {name: value for name, value in to_builtins(settings).items() if value != {}}
    content = {"title": f"Drills after {findings.exam.title}", **own_settings, "questions": questions}
    _write_yaml(path, content, _preface(findings.targets))
    return path


def _question(bank: Bank, exercise: str, number: int) -> dict[str, Any]:
    """On the stories and the data that the exam allowed it."""
    pick = next(pick for pick in bank.picks if exercise in pick.exercises)
    asked = {"id": f"d{number}", "exercise": exercise, "story": pick.exercises[exercise], "data": pick.data}
    return {name: value for name, value in asked.items() if value}


def _preface(targets: list[Tally]) -> str:
    lines = [
        "`paribus report` writes this file anew each time. To change it, save a copy in this folder.",
        "It aims at:",
        *(f"  {' '.join(held.name.split())} ({held.showed} of {held.could} students)" for held in targets),
    ]
    return "".join(f"# {line}\n" for line in lines)


def _text(exercise: Exercise) -> str:
    return f"---\n{exercise.source.yaml}---\n{exercise.body}"


def _write_story(story: Story, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    if story.rows:
        story = replace(
            story,
            data=f"{story.id}.csv",
            variables={name: replace(variable, column="") for name, variable in story.variables.items()},
        )
        write_table(folder / story.data, list(story.rows), zip(*story.rows.values(), strict=True))
    fields = to_builtins(story)
    _write_yaml(folder / f"{story.id}.yaml", {name: fields[name] for name in fields if name[0] != "_"})


def _write_yaml(path: Path, content: dict[str, Any], preface: str = "") -> None:
    yaml = YAML(typ="safe", pure=True)
    yaml.width = 110
    yaml.representer.sort_base_mapping_type_on_output = False
    with path.open("w", encoding="utf-8") as file:
        file.write(preface)
        yaml.dump(content, file)
