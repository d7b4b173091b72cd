"""A story's real data: read from the instructor's file, and kept inside the story."""

import math
import re
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import replace

from paribus.generator.algebra.rounding import magnitude
from paribus.generator.content.source import Source
from paribus.generator.content.story import Story, Variable
from paribus.generator.spreadsheet import Row, Sheet, read_table
from paribus.grader.errors import ParibusError, suggest

MOST_ROWS = 100_000
MOST_LEVELS = 12
MISSING = ("", "NA", ".", "NaN", "#N/A")  # as in R, "None" and "N/A" are levels

Values = tuple[float | str | None, ...]

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_DECIMAL = re.compile(r"[+-]?\d*([.,])\d+")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_SAMPLED = 500  # rows


def read_data(path: Path, expect: tuple[str, ...] = ()) -> Sheet:
    sheet = _read_stata(path) if path.suffix.lower() == ".dta" else read_table(path, expect)
    if len(sheet.rows) > MOST_ROWS:
        raise ParibusError(f"{path} has more than {MOST_ROWS:,} rows. Save a sample of it.")
    return sheet


def _read_stata(path: Path) -> Sheet:
    import pandas

    try:
        frame = pandas.read_stata(path)
    except Exception as error:  # pandas raises many kinds on a damaged file
        raise ParibusError(f"{path} can't be read as Stata data ({error}). Save it as CSV.") from None
    cells = frame.astype(str).where(frame.notna(), "").to_numpy().tolist()
    return Sheet(path.name, list(frame.columns), [Row(line, row) for line, row in enumerate(cells, 1)], "")


def _decimal_mark(sheet: Sheet) -> str:
    """What the file's own numbers show. 1,250 and 1.250 show nothing, as either may group thousands."""
    cells = (cell for row in sheet.rows[:_SAMPLED] for cell in row.cells)
    marks = {mark[1] for cell in cells if (mark := _DECIMAL.fullmatch(cell)) and not _GROUPED.fullmatch(cell)}
    return marks.pop() if len(marks) == 1 else "." if not sheet.separator else ""


def _number(cell: str, mark: str) -> float | None:
    text = normalize("NFKC", cell).replace("−", "-")
    if grouping := _GROUPED.fullmatch(text):
        text = text.replace(grouping[1], "") if grouping[1] == " " or mark not in ("", grouping[1]) else text
    text = text.replace(",", ".") if mark == "," else text
    return float(text) if _NUMBER.fullmatch(text) else None


def read_numbers(sheet: Sheet, column: int) -> list[float | None]:
    """None for a cell that is not plainly a number."""
    mark = _decimal_mark(sheet)
    return [_number(row.cells[column], mark) for row in sheet.rows]


def _numbers(sheet: Sheet, column: int) -> Values:
    values = read_numbers(sheet, column)
    for row, value in zip(sheet.rows, values, strict=True):
        if value is None and (cell := row.cells[column]) not in MISSING:
            raise ParibusError(
                f"{sheet.place(row)}: '{cell}' in '{sheet.header[column]}' is not plainly a number. "
                "Write it with a decimal point and no unit or thousands separator, "
                "or leave it empty if it is missing."
            )
    *above, last = (value or 0 for value in values)
    if len(above) > 2 and last > max(above) and math.isclose(sum(above), last, rel_tol=1e-6):
        raise ParibusError(f"{sheet.place(sheet.rows[-1])}: this row holds totals, not a case. Delete it.")
    return tuple(values)


def _levels(sheet: Sheet, column: int, variable: Variable) -> Values:
    names = {name.casefold(): name for name in variable.phrases}
    values = []
    for row, number in zip(sheet.rows, read_numbers(sheet, column), strict=True):
        cell = row.cells[column]
        level = names.get(cell.casefold()) or (None if number is None else names.get(f"{number:g}"))
        if level is None and cell not in MISSING:
            raise ParibusError(
                f"{sheet.place(row)}: '{cell}' is not one of the story's levels for "
                f"'{sheet.header[column]}'. {suggest(cell, variable.phrases)}"
            )
        values.append(level)
    return tuple(values)


def decimals_of(values: list[float]) -> int:
    """The fewest decimals that keep every value, up to six, or six digits of a column of small numbers."""
    most = max(6, 5 - magnitude(max(map(abs, values))))
    return next(
        (places for places in range(most) if all(round(value, places) == value for value in values)), most
    )


def with_real_data(story: Story, path: Path, source: Source) -> Story:
    if not path.is_file():
        raise source.error(["data"], f"there is no file {path}. Put the data beside the story.")
    sheet = read_data(path, tuple(story.variables))
    rows, variables = {}, {}
    for name, variable in story.variables.items():
        column = sheet.column(variable.column or name)
        if column is None:
            message = f"{path.name} has no column '{name}'. {suggest(name, sheet.header)}"
            raise source.error(["variables", name], message)
        rows[name] = _numbers(sheet, column) if variable.numeric else _levels(sheet, column, variable)
        if seen := [value for value in rows[name] if isinstance(value, float)]:
            span = (min(seen), max(seen))
            variable = replace(variable, range=span, mean=sum(seen) / len(seen), decimals=decimals_of(seen))
            # The key is fitted to just what the student's file will hold.
            rows[name] = tuple(
                round(value, variable.decimals) if isinstance(value, float) else value for value in rows[name]
            )
        variables[name] = variable
    return replace(story, rows=rows, variables=variables)
