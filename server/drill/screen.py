"""Questions, verdicts and the mastery map as text in a terminal."""

from collections.abc import Iterable
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table as Grid

from paribus.generator import forms
from paribus.generator.blocks import Block, Download, Figure, Printout, Table, Text
from paribus.generator.variant import Explorer, Part
from paribus.grader.verdict import Verdict
from paribus.publisher.figure import figure_svg
from paribus.publisher.files import download_name
from paribus.publisher.markup import to_plain
from paribus.publisher.paper import blank_choices, option_letter
from paribus.server.drill.mastery import LEVELS, Mastery
from paribus.server.wording import VERDICTS, words

_COLOURS = {"correct": "green", "incorrect": "red", "solid": "green", "shaky": "red", "new": "dim"}
_DOTS = {"new": "·", "shaky": "!", "learning": "◐", "solid": "●"}


class Screen:
    """Data files and figures go into `folder`, where the student can open them."""

    def __init__(self, folder: Path) -> None:
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.folder, self._figures = folder, 0

    def say(self, text: str, style: str = "") -> None:
        self.console.print(text, style=style, width=min(self.console.width, 100), end="\n\n")

    def blocks(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            match block:
                case Text(markdown):
                    self.say(_plain(markdown))
                case Table():
                    self._table(block)
                case Printout(text):
                    self.console.print(text, soft_wrap=True, end="\n\n")
                case Download(filename, text):
                    self._file("File", download_name(filename), text)
                case Figure():
                    self._figures += 1
                    self._file(
                        f"{block.alt} Open it in a browser", f"figure-{self._figures}.svg", figure_svg(block)
                    )

    def part(self, part: Part) -> None:
        self.blocks(part.lead)
        self.say(_plain(part.prompt), "bold")
        how = ""
        match form := part.form:
            case forms.ChoiceForm(options) | forms.MultipleForm(options):
                self.say("\n".join(f"  {option_letter(n)}. {_plain(text)}" for n, text in enumerate(options)))
                how = "Type the letter." if isinstance(form, forms.ChoiceForm) else "Type the letters."
            case forms.BlanksForm() | forms.TableForm():
                self.blocks([form.table if isinstance(form, forms.TableForm) else Text(blank_choices(form))])
                how = "Fill the blanks in order, with ';' between them."
            case forms.NumberForm(_, unit) if unit:
                how = f"Unit: {unit}."
            case forms.IntervalForm():
                how = "Type both ends, as in 1.2 to 3.4."
            case forms.CodeForm() | forms.OutputForm():
                self.blocks(form.starters if isinstance(form, forms.CodeForm) else ())
                how = "Paste it and end with a line that holds only a full stop, or type @ and a file's name."
        if advice := f"{_plain(part.instruction)} {how}".strip():
            self.say(advice, "dim")

    def verdict(self, verdict: Verdict) -> None:
        mistake = f"{words(verdict.misconception)}: " if verdict.misconception else ""
        read_as = f"Read as {verdict.read_as}." if verdict.read_as and verdict.status != "correct" else ""
        said = filter(None, (f"{VERDICTS[verdict.status]}.", read_as, mistake + verdict.message))
        self.say(" ".join(said), _COLOURS.get(verdict.status, "yellow"))

    def explorer(self, explorer: Explorer) -> None:
        """A few of the slider's stops."""
        stops = list(zip(explorer.at, explorer.slopes, strict=True))[:: max(1, len(explorer.at) // 5)]
        grid = Grid(explorer.moving, *(f"{at:g}" for at, _ in stops), box=box.SIMPLE_HEAD)
        grid.add_row("Slope", *(f"{slope:.3g}" for _, slope in stops))
        self.console.print(grid)

    def mastery(self, mastery: Mastery) -> None:
        due = sum(skill.due for skill in mastery.skills)
        for topic, skills in mastery.topics.items():
            self.console.print(f"{words(topic):16}", end="")
            for skill in skills:
                self.console.print(_DOTS[skill.level], style=_COLOURS.get(skill.level, "yellow"), end=" ")
            self.console.print()
        self.say("   ".join(f"{_DOTS[level]} {label}" for level, label in LEVELS.items()), "dim")
        self.say(f"Solved at the first try: {mastery.solved}. Due for review: {due}.")
        for skill in mastery.skills:
            if skill.due or skill.level == "shaky":
                self.console.print(f"{_DOTS[skill.level]} {skill.id}: {skill.description}")
        self.say("Name a topic or a skill to practise it alone. `paribus list` has them all.", "dim")
        for slip in mastery.slips[:3]:
            self.say(f"Watch for: {words(slip.name)}. {slip.message}")

    def _table(self, table: Table) -> None:
        title, note = _plain(table.caption) or None, _plain(table.note)
        grid = Grid(
            *map(_plain, table.header), title=title, box=box.HORIZONTALS, show_header=any(table.header)
        )
        for column in grid.columns:
            column.overflow = "fold"  # never cut a number short
        for column in grid.columns[1:]:
            column.justify = "right"
        for place, row in enumerate((*table.rows, *table.footer), 1):
            grid.add_row(*map(_plain, row), end_section=place == len(table.rows))
        self.console.print(grid)
        self.say(note, "dim")

    def _file(self, label: str, name: str, text: str) -> None:
        (path := self.folder / name).write_text(text, encoding="utf-8")
        self.console.print(f"{label}: {path}", style="cyan", soft_wrap=True, end="\n\n")


def _plain(markdown: str) -> str:
    return to_plain(markdown).replace(forms.GAP, "____")
