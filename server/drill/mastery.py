"""The map of a student's progress through the syllabus."""

from typing import NamedTuple

from paribus.server.drill.memory import Level, Memory
from paribus.server.drill.practice import Practice, skills_of
from paribus.server.generating import drill_bank

LEVELS: dict[Level, str] = {
    "new": "Not tried",
    "shaky": "Needs work",
    "learning": "Learning",
    "solid": "Solid",
}


class Skill(NamedTuple):
    id: str
    description: str
    level: Level
    due: bool


class Mastery(NamedTuple):
    topics: dict[str, list[Skill]]
    slips: list[Memory]  # misconceptions that are not yet overcome, the most frequent first
    solved: int

    @property
    def skills(self) -> list[Skill]:
        return [skill for skills in self.topics.values() for skill in skills]


def mastery_of(practice: Practice) -> Mastery:
    drill, progress, task, now = practice.drill, practice.progress, practice.task, practice.site.now()
    if task and not task.finished:
        progress = progress.after(task, now)  # a slip in the question in hand shows at once
    memories, syllabus = progress.memories, drill_bank(str(drill.bank)).syllabus
    topics: dict[str, list[Skill]] = {}
    for id, exercises in skills_of(drill).items():
        memory = memories.get(("skill", id))
        description = syllabus.get(id) or exercises[0].title or id or exercises[0].id
        skill = Skill(id, description, memory.level if memory else "new", bool(memory and memory.due <= now))
        topics.setdefault(exercises[0].topic, []).append(skill)
    slips = [one for one in memories.values() if one.kind == "misconception" and one.level != "solid"]
    return Mastery(topics, sorted(slips, key=lambda memory: -memory.missed), progress.solved)
