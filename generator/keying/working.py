"""Worked solutions. Each line starts from the numbers as shown, so its arithmetic adds up on a calculator."""

from collections.abc import Iterable

from paribus.generator.algebra.notation import in_numbers, in_symbols, latex
from paribus.generator.algebra.quantity import Derived
from paribus.generator.algebra.rounding import same
from paribus.generator.blocks import Block, Text
from paribus.generator.displays.commands import fit_command
from paribus.generator.draft import Draft


def _line(draft: Draft, step: Derived, result: str, said: Iterable[str]) -> str:
    symbols, numbers = latex(step.formula, in_symbols), latex(step.formula, in_numbers(draft.digits))
    if symbols == step.symbol or any(note.endswith(f"= {symbols}$$") for note in said):
        symbols = ""
    sides = list(dict.fromkeys(side for side in (step.symbol, symbols, numbers) if side))
    if sides[-1] != result:
        exact = same(step.formula.worked(draft.digits), float(result))
        sides[-1] += f" = {result}" if exact else rf" \approx {result}"
    return f"{step.where}\n\n$${' = '.join(sides)}$$".lstrip()


def working(draft: Draft, answers: list[tuple[Derived, str]]) -> list[Block]:
    """The reasoning, then each intermediate line, then one last step with every answer as rounded."""
    finals = [asked for asked, _ in answers]
    steps = [node for asked in finals for node in asked.walk() if isinstance(node, Derived)]
    notes = list(dict.fromkeys(note for step in steps for note in step.notes()))
    lines = [_line(draft, step, step.text(draft.digits), notes) for step in steps if step not in finals]
    # Answers in a row that share their opening words, as an interval's ends do, say them once.
    last = "\n\n".join(
        _line(
            draft, asked.but(where="") if at and asked.where == finals[at - 1].where else asked, result, notes
        )
        for at, (asked, result) in enumerate(answers)
    )
    return [Text(text) for text in dict.fromkeys([*notes, *lines, last])]


def own_fit_step(draft: Draft, asked: Derived) -> list[Block]:
    return [fit_command(draft.regression_of(asked).model, draft.settings.layout, draft.filename)]
