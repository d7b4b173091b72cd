"""Which exercise comes next."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple

from paribus.server.drill.progress import Progress

if TYPE_CHECKING:
    from paribus.generator.content.exercise import Exercise

Reason = Literal["misconception", "due", "new", "weakest", "again"]

_DIFFICULTIES = ("easy", "medium", "hard")
_LEVELS = ("shaky", "learning", "solid")


class Choice(NamedTuple):
    exercise: str
    reason: Reason
    misconception: str = ""  # which the variant must be able to bring out


def choices(
    skills: Mapping[str, Sequence["Exercise"]],
    progress: Progress,
    last_skill: str,
    now: float,
    chance: Random,
) -> Iterator[Choice]:
    """From the most wanted down: misconceptions that are due, skills that are due, new skills, the weakest.

    `skills` are in the order of the syllabus. The skill just practised comes last, since mixing helps.
    """
    memories = progress.memories

    def times_met(exercise: "Exercise") -> int:
        return len(progress.met.get(exercise.id, ()))

    def fresh(skill: str) -> list[str]:
        """A skill's exercises: the least met first, and among those the easiest."""
        ranked = sorted(
            skills[skill],
            key=lambda one: (times_met(one), _DIFFICULTIES.index(one.difficulty), chance.random()),
        )
        return [exercise.id for exercise in ranked]

    others = [skill for skill in skills if skill != last_skill]
    skill_of = {exercise.id: skill for skill in others for exercise in skills[skill]}
    by_due = sorted(memories.values(), key=lambda memory: memory.due)
    for memory in by_due:
        if memory.kind == "misconception" and memory.due <= now and memory.exercise in skill_of:
            # Another exercise is the better test. The one that revealed the slip is the surer.
            for exercise in dict.fromkeys((fresh(skill_of[memory.exercise])[0], memory.exercise)):
                yield Choice(exercise, "misconception", memory.name)
    known = [memory for memory in by_due if memory.kind == "skill" and memory.name in others]
    weakest = sorted(known, key=lambda memory: _LEVELS.index(memory.level))
    yield from (Choice(fresh(memory.name)[0], "due") for memory in weakest if memory.due <= now)
    new = [skill for skill in others if ("skill", skill) not in memories]
    new.sort(key=lambda skill: sum(map(times_met, skills[skill])))  # skipped ones wait
    yield from (Choice(fresh(skill)[0], "new") for skill in new)
    yield from (Choice(fresh(memory.name)[0], "weakest") for memory in weakest)
    if last_skill in skills:
        yield from (Choice(exercise, "again") for exercise in fresh(last_skill))
