"""Users' tables in and out: CSV as any program saves it, Excel and OpenDocument."""

import csv
import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain, islice
from math import inf
from pathlib import Path
from typing import NamedTuple, TextIO

from paribus.grader.errors import ParibusError

MOST_BYTES = 200_000_000
MOST_ROWS = 2_000_000
SEPARATORS = ",;\t|"
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]

_TOP = 40  # rows in which to look for the header
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


class Row(NamedTuple):
    line: int  # where it starts in the file
    cells: list[str]


class Sheet(NamedTuple):
    """A table of text. Each row is as wide as the header, and none is empty."""

    name: str  # of the file
    header: list[str]  # as typed; names may repeat
    rows: list[Row]
    separator: str  # empty for a workbook, whose numbers always come with a decimal point
    passed_over: tuple[str, ...] = ()  # a workbook's other sheets that are not empty

    def column(self, *names: str) -> int | None:
        """Where the first of these names heads a column, whatever its case and spacing."""
        headings = [heading(cell) for cell in self.header]
        return next((headings.index(heading(name)) for name in names if heading(name) in headings), None)

    def only_column(self, *names: str) -> int | None:
        """The one column that has any of these names. An empty or equal second one does not count."""
        wanted = set(map(heading, names))
        places = [place for place, title in enumerate(self.header) if heading(title) in wanted]
        if len(places) < 2:
            return next(iter(places), None)
        distinct = {tuple(row.cells[place] for row in self.rows): place for place in places}
        filled = [place for cells, place in distinct.items() if any(cells)]
        if len(filled) > 1:
            titles = " and ".join(f"'{self.header[place]}' (column {place + 1})" for place in filled)
            raise ParibusError(f"{self.name} has both {titles}. Delete or rename the one that is not meant.")
        return (filled or places)[0]

    def place(self, row: Row) -> str:
        return f"{self.name}, line {row.line}"


def heading(text: str) -> str:
    """What is left of a column's name for comparing: `Student ID` and `student_id` are the same."""
    return re.sub(r"[\W_]+", "", text.casefold())


def read_table(path: Path, expect: Iterable[str] = ()) -> Sheet:
    """Read a table, passing over titles and empty rows.

    The header is the row near the top that holds most of the names in `expect`. Failing that, it is
    the first row that is filled in like those below it.
    """
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ParibusError(_too_large(path.name))
        data = path.read_bytes()
    except OSError as error:
        raise ParibusError(f"Can't read {path}: {error.strerror}.") from None
    names = {heading(name) for name in expect}
    if path.suffix.lower() in WORKBOOKS:
        rows, others = _workbook_rows(path.name, data, names)
        return _tabulate(path.name, rows, names, "")._replace(passed_over=others)
    text = decode(data, path.name)
    if hint := re.match(r"sep=(.)(?=[\r\n])", text):  # Excel's own note of the separator
        text, separator = text[hint.end() :], hint[1]
    else:
        separator = max(SEPARATORS, key=lambda option: _fit(text, option, names))
    return _tabulate(path.name, _text_rows(path.name, text, separator), names, separator)


def decode(data: bytes, name: str) -> str:
    """The text of a user's file."""
    from charset_normalizer import from_bytes

    # The first encoding that fits, not the likeliest: a lone − among numbers looks as odd in UTF-8 as in any.
    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(fits, key=lambda fit: ENCODINGS.index(fit.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise ParibusError(f"{name} is not text that can be read. Save it as CSV (UTF-8) or as .xlsx.")
    return text.lstrip("\ufeff")


def write_table(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    bom: bool = False,
    quoted: bool = False,
) -> None:
    """Write a CSV file, whole or not at all. Excel needs `bom` to show accents; scripts do better without."""
    with replacing(path, bom=bom) as file:
        write_rows(file, chain([header], rows), quoted=quoted)


def write_rows(file: TextIO, rows: Iterable[Sequence[object]], *, quoted: bool = False) -> None:
    guarded = lru_cache(4096, typed=True)(as_text)  # most cells repeat
    writer = csv.writer(file, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL)
    writer.writerows(map(guarded, row) for row in rows)


@contextmanager
def replacing(path: Path, *, bom: bool = False) -> Iterator[TextIO]:
    """A file for CSV text, which takes the place of `path` once it is whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8-sig" if bom else "utf-8", newline="") as file:
            yield file
        draft.replace(path)
    except OSError as error:
        raise ParibusError(f"Can't write {path}: {error.strerror}. If it is open, close it.") from None
    finally:
        draft.unlink(missing_ok=True)


def as_text(cell: object) -> object:
    """Put an apostrophe before what a spreadsheet would run as a formula. `read_table` takes it off."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def _clean(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def _too_large(name: str) -> str:
    return f"{name} is too large: the limit is {MOST_BYTES // 10**6} MB and {MOST_ROWS:,} rows. Split it."


def _text_rows(name: str, text: str, separator: str) -> Iterator[Row]:
    csv.field_size_limit(MOST_BYTES)  # a cell may hold a whole script
    # Strict, because a quote that never closes would otherwise swallow the rows after it.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for raw in reader:
            if any(cells := [_clean(cell) for cell in raw]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise ParibusError(
            f"{name}, line {line}: a cell opens with a quotation mark and does not end with one. "
            'Put the whole cell in quotes, and write "" for each quotation mark inside it.'
        ) from None


def _fit(text: str, separator: str, names: set[str]) -> tuple[int, int, int]:
    """How well a separator splits the top of a file: the names it finds, then how even the rows are."""
    top: list[Row] = []
    with suppress(ParibusError):
        top.extend(islice(_text_rows("", text, separator), _TOP))
    found = max((_matches(row, names) for row in top), default=0)
    widths = Counter(len(row.cells) for row in top if len(row.cells) > 1)
    return found, *max(((count, width) for width, count in widths.items()), default=(0, 0))


def _matches(row: Row, names: set[str]) -> int:
    return len(names.intersection(heading(cell) for cell in row.cells if len(cell) < 200))


def _workbook_rows(name: str, data: bytes, names: set[str]) -> tuple[list[Row], tuple[str, ...]]:
    """The rows of the sheet that fits best, and the names of the others."""
    from python_calamine import CalamineError, CalamineWorkbook

    sheets: dict[str, list[Row]] = {}
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
            if unpacked > MOST_BYTES:
                raise ParibusError(_too_large(name))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for title in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            # Errors are kept, or #NAME? would read as a blank.
            grid: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = (Row(line, [_shown(cell) for cell in cells]) for line, cells in enumerate(grid, 1))
            if filled := [row for row in rows if any(row.cells)]:
                sheets[title] = filled
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ParibusError(f"{name} can't be read as a workbook ({error}). Save it again.") from None
    found = {title: max(_matches(row, names) for row in rows[:_TOP]) for title, rows in sheets.items()}
    best = [title for title, count in found.items() if count == max(found.values())]
    if len(best) > 1 and found[best[0]]:
        raise ParibusError(
            f"{name} has more than one sheet that could be meant ({', '.join(best)}). "
            "Save the one you mean as a file of its own."
        )
    return (sheets.pop(best[0]) if best else []), tuple(sheets)


def _shown(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    cell = getattr(cell, "value", cell)  # of an error
    # A spreadsheet shows 15 digits, and so hides the binary dust of 0.1 + 0.2.
    return f"{cell:.15g}" if isinstance(cell, float) else _clean(str(cell))


def _header_place(top: list[Row], names: set[str]) -> int:
    found = [_matches(row, names) for row in top]
    filled = [sum(map(bool, row.cells)) for row in top]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    # A title fills a cell or two; a header fills at least about as many as the rows below it.
    wide = [count >= min(usual, 2) and 2 * count > usual for count in filled]
    return max(range(len(top)), key=lambda place: (found[place], wide[place]))


def _tabulate(name: str, source: Iterable[Row], names: set[str], separator: str) -> Sheet:
    rows = list(islice(source, MOST_ROWS + 1))
    if not rows:
        raise ParibusError(f"{name} is empty.")
    if len(rows) > MOST_ROWS:
        raise ParibusError(_too_large(name))
    start = _header_place(rows[:_TOP], names)
    header = rows[start].cells
    # Files joined end to end repeat their header, and a table copied from a chat ends with a fence.
    body = [row for row in rows[start + 1 :] if row.cells not in (header, ["```"])]
    while not header[-1]:
        header.pop()
    width = len(header)
    for line, cells in body:
        if any(cells[width:]):
            mend = f"If a cell holds {separator!r}, put it in quotes." if separator else "Name each column."
            raise ParibusError(
                f"{name}, line {line}: the row has more cells than the header's {width}. {mend}"
            )
        cells[width:] = [""] * (width - len(cells))
    # Margins: columns with neither a name nor a value.
    for place in reversed(range(width)):
        if not header[place] and not any(row.cells[place] for row in body):
            for cells in (header, *(row.cells for row in body)):
                del cells[place]
    return Sheet(name, header, body, separator)
