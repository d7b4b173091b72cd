"""A table with cells to fill in: dummy columns, contrast weights or cell means."""

from collections.abc import Mapping, Sequence
from typing import Any

from paribus.generator.algebra.quantity import Derived, Quantity
from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Table
from paribus.generator.draft import Draft
from paribus.generator.forms import GAP, TableForm
from paribus.generator.keying.gaps import gaps_key
from paribus.generator.keying.number_key import number_key, rounding_instruction, usual_decimals
from paribus.generator.keying.working import working
from paribus.generator.quantities.arithmetic import with_mistakes
from paribus.generator.template import show
from paribus.grader.errors import ParibusError

Rows = Sequence[Sequence[Any]]


def ask_table(
    draft: Draft,
    header: Sequence[Any],
    rows: Rows,
    *,
    decimals: int | None = None,
    mistakes: Mapping[str, Rows] | None = None,
) -> Asked:
    """Every number or quantity is a gap, and text is printed.

    A mistake gives the whole table as it would fill it.
    """
    if any(len(row) != len(header) for row in rows):
        raise ParibusError(f"every row needs {len(header)} cells, as the header has.")
    places = [
        (i, j)
        for i, row in enumerate(rows)
        for j, cell in enumerate(row)
        if isinstance(cell, Quantity | int | float)
    ]
    if not places:
        raise ParibusError("the table has no number in it, so there is nothing to fill in.")
    cells = [
        with_mistakes(rows[i][j], {name: wrong[i][j] for name, wrong in (mistakes or {}).items()})
        for i, j in places
    ]
    if decimals is None:
        whole = all(float(cell.exact()).is_integer() for cell in cells)
        decimals = 0 if whole else usual_decimals(max(abs(cell.exact()) for cell in cells)) + 1
    keyed = [number_key(draft, cell, decimals) for cell in cells]

    def table(entries: Sequence[str]) -> Table:
        filled = dict(zip(places, entries, strict=True))
        body = tuple(
            tuple(filled.get((i, j)) or show(cell) for j, cell in enumerate(row))
            for i, row in enumerate(rows)
        )
        return Table(tuple(map(show, header)), body)

    def by_row(entries: list[str]) -> str:
        lines: dict[int, list[str]] = {}
        for (i, _), entry in zip(places, entries, strict=True):
            lines.setdefault(i, []).append(entry)
        return " / ".join(", ".join(line) for line in lines.values())

    key, choice = gaps_key(draft, keyed, by_row)
    answers = [cell.key.answer for cell in keyed]
    worked: list[tuple[Derived, str]] = [pair for pair in zip(cells, answers, strict=True) if pair[0].symbol]
    steps = working(draft, worked) if worked else []
    hardest = next((cell for cell in keyed if not cell.whole), keyed[0])
    instruction = draft.say("fill-in") + ("" if hardest.whole else f" {rounding_instruction(draft, hardest)}")
    return Asked(TableForm(table([GAP] * len(places))), key, instruction, [*steps, table(answers)], choice)


fill_table = part(ask_table)
