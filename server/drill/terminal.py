"""The drill in a terminal."""

import tempfile
from contextlib import closing, suppress
from pathlib import Path

from paribus.course.results.shown import model_answer
from paribus.generator.blocks import Printout, Text
from paribus.generator.spreadsheet import decode
from paribus.generator.variant import Part
from paribus.grader.errors import ParibusError
from paribus.server.drill.mastery import mastery_of
from paribus.server.drill.practice import Practice, skills_of
from paribus.server.drill.screen import Screen
from paribus.server.drill.task import Task
from paribus.server.opening import open_practice
from paribus.server.settings import Settings
from paribus.server.site import Site
from paribus.server.visitors import LOCAL_STUDENT
from paribus.server.wording import REASONS, words

HELP = ":hint shows a step, :solve the solution. :again gives fresh numbers, :next moves on, :quit stops."

_COMMANDS = ("hint", "solve", "again", "next", "quit")


def run_drill(settings: Settings, focus: str, only_progress: bool) -> None:
    with closing(Site(settings)) as site, tempfile.TemporaryDirectory(prefix="paribus-drill-") as folder:
        practice, screen = Practice.load(site, open_practice(site).id, LOCAL_STUDENT), Screen(Path(folder))
        skills_of(practice.drill, focus)  # a mistyped topic is reported before anything else
        sitting = _Sitting(practice, screen)
        if not only_progress:
            screen.say(HELP, "dim")
            with suppress(EOFError, KeyboardInterrupt):
                sitting.run(focus)
            screen.say("")
        screen.mastery(mastery_of(sitting.practice))


class _Sitting:
    def __init__(self, practice: Practice, screen: Screen) -> None:
        self.practice, self.screen = practice, screen

    def run(self, focus: str) -> None:
        task, command = self.practice.task, "next"
        if task and not task.finished and focus in ("", task.focus):
            command = self._work_through(task)
        while command != "quit":
            # The browser may have moved on meanwhile.
            self.practice = Practice.load(self.practice.site, self.practice.drill.id, LOCAL_STUDENT)
            task = self.practice.move_on(focus, same=command == "again")
            command = self._work_through(task)

    def _work_through(self, task: Task) -> str:
        """Returns the command that ended the question."""
        screen = self.screen
        screen.console.rule(f"{words(task.variant.skill.partition('.')[0])}: {REASONS[task.reason].lower()}")
        for earlier in task.variant.parts[: task.place]:
            screen.blocks((*earlier.lead, Text(earlier.prompt), *earlier.solution[-1:]))
        shown = None
        while not task.finished:
            if shown != task.place:
                screen.part(task.part)
                screen.blocks(task.part.hints[: task.current.hints])
                shown = task.place
            if task.current.comparing:
                task = self._compare(task)
                continue
            typed = input("> ")
            command = _command(typed)
            if command in ("again", "next", "quit"):
                return command
            try:
                task = self._move(task, command, typed)
            except (ParibusError, OSError) as error:
                screen.say(str(error), "yellow")
        if task.variant.explorer:
            screen.explorer(task.variant.explorer)
        wanted = input("Enter for the next question, a for fresh numbers, q to stop: ")
        return _command(f":{wanted.lstrip(':')}") or "next"

    def _move(self, task: Task, command: str, typed: str) -> Task:
        part, hints = task.part, task.current.hints
        if command == "hint":
            self.screen.blocks(
                part.hints[hints : hints + 1] or [Text("There are no more hints. Try `:solve`.")]
            )
            return self.practice.keep(task.hinted())
        if command == "solve":
            self._solution(part, hints)
            return self.practice.keep(task.given_up())
        if typed.startswith(":"):
            raise ParibusError(HELP)
        after = self.practice.answer([_whole_answer(part, typed)])
        if verdict := after.work[task.place].verdict:
            self.screen.verdict(verdict)
        return after

    def _compare(self, task: Task) -> Task:
        self._solution(task.part, 0)
        agreed = input("Does yours say the same? (y/n) ").strip().lower().startswith("y")
        return self.practice.keep(task.compared(agreed))

    def _solution(self, part: Part, start: int) -> None:
        answer = (
            Text(model_answer(part)) if part.kind in ("choice", "multiple") else Printout(part.key.answer)
        )
        steps = part.solution[start:]
        self.screen.blocks(steps if answer in steps else (*steps, answer))


def _command(typed: str) -> str:
    """The command that `:h` or `:hint` stands for, if any."""
    start = typed.strip().lower()[1:] if typed.startswith(":") else ""
    return next((name for name in _COMMANDS if start and name.startswith(start)), "")


def _whole_answer(part: Part, first: str) -> str:
    if part.kind not in ("code", "output") or not first.strip():
        return first
    if first.startswith("@"):
        path = Path(first[1:].strip()).expanduser()
        return decode(path.read_bytes(), path.name)
    return "\n".join([first, *iter(input, ".")])
