"""Reads tables with a row for each term: R's summaries, broom, statsmodels, pyfixest and Stata."""

import re
from collections.abc import Iterator
from itertools import takewhile

from paribus.grader.output.printout import FIGURE, MISSING, Printout, Row
from paribus.grader.verdict import Unreadable

_HEADER = re.compile(
    r"(?<![^\s|])(?:estimate|coef\.?|coefficient)(?=[\s|]+(?:\w+ )?(?:std|s\.?e\b|\.\.\.|[\d.]+ %))"
    r"|^[\s|]*+(?:term[\s|]+)?estimate[\s|]*$",  # a console too narrow for more
    re.IGNORECASE,
)
_BOUND_NEXT = re.compile(r"estimate\s+[\d.]+ %", re.IGNORECASE)  # from confint(), with no standard errors
_STATA_HEADER = re.compile(
    r"\| *(?:(Odds ratio|IRR)|Coef\.|Coefficient) +std\. err\. .*conf\. interval", re.IGNORECASE
)
_CELL = re.compile(rf"<?{FIGURE}|{MISSING}")
_STARS = re.compile(r"(?<=\S) (?:\*{1,3}|\.)$")
_RULE = re.compile(r"[-=_+|:\s─]*")
_SUBHEADING = re.compile(r"(?:\s*<\w+>)+|\s*Coefficient[\s.]*")  # a tibble's types; a DataFrame's index


def read_tables(lines: list[str]) -> Iterator[Printout]:
    for place, line in enumerate(lines):
        if stata := _STATA_HEADER.search(line):
            if stata[1]:
                raise Unreadable("This table shows ratios. Paste the one that shows the coefficients.")
            yield Printout.from_rows(_stata_rows(lines[place + 1 :]))
        elif _HEADER.search(line):
            yield Printout.from_rows(_rows(line, lines[place + 1 :]))


def read_series(lines: list[str]) -> Iterator[Printout]:
    """A pandas Series, such as `fit.params`: a name and one number on each line."""
    rows: list[Row] = []
    for line in [*lines, ""]:
        name, _, figure = " ".join(line.split()).rpartition(" ")
        if name and _CELL.fullmatch(figure) and not re.search(r"[:=]$|: |^[-\d.\s]+$", name):
            rows.append(Row(name, figure))
        elif rows:
            if "dtype:" in line or (len(rows) > 1 and rows[0].term.strip("()") in ("Intercept", "const")):
                yield Printout.from_rows(rows)
            rows = []


def _words(line: str) -> list[str]:
    line = re.sub(r"(?<=\de[-+]) +|(?<=<) (?=[\d.]+e-\d+)", "", " ".join(line.replace("|", " ").split()))
    return [word for word in _STARS.sub("", line).split() if word != "..."]  # pandas hides middle columns


def _count_cells(words: list[str]) -> int:
    return len(list(takewhile(_CELL.fullmatch, reversed(words))))


def _rows(header: str, lines: list[str]) -> list[Row]:
    table: list[list[str]] = []
    fewest = 1 if len(header.replace("|", " ").split()) < 3 else 2
    for line in lines:
        if _RULE.fullmatch(line) or _SUBHEADING.fullmatch(line):
            if table:
                break
            continue
        words = _words(line)
        cells = _count_cells(words)
        if cells == len(words) or (not table and not cells and re.search(r"97\.5|0\.975", line)):
            continue  # the end of a long line, wrapped
        if cells < fewest or words[-cells - 1].endswith((":", "=")):
            break
        table.append(words)
    if "term" in header.split() and all(words[0] == str(n) for n, words in enumerate(table, start=1)):
        table = [words[1:] for words in table]
    # A level may itself end in a number ("grade 12"), so the row with the fewest numbers sets the width.
    width = min(map(_count_cells, table), default=0)
    kept = 1 if _BOUND_NEXT.search(header) else 2
    return [Row(" ".join(words[:-width]), *words[-width:][:kept]) for words in table]


def _stata_rows(lines: list[str]) -> Iterator[Row]:
    """A factor's name stands alone on a line. Its levels follow, set two spaces from the bar."""
    table = list(takewhile(lambda line: "|" in line or "+" in line, lines))
    spaced = any(re.search(r"\S  \|", line) for line in table)  # unless the spaces were collapsed
    factor = ""
    for line in table:
        name, _, rest = (side.strip() for side in line.partition("|"))
        if name == "_cons" or (spaced and "  |" not in line):
            factor = ""
        cells = rest.split()
        if not cells:
            factor = name if not _RULE.fullmatch(name) else ""
        elif name in ("/lnalpha", "lnalpha"):
            return
        elif len(cells) > 1 and _CELL.fullmatch(cells[1]):  # not "0 (base)" or "0 (omitted)"
            yield Row(_stata_term(factor, name) if factor else name, *cells[:2])


def _stata_term(factor: str, label: str) -> str:
    """`sex#c.age` and `male` make `sex::male#c.age`."""
    pieces = factor.split("#")
    levels = label.split("#") if "#" in label or len(pieces) == 1 else label.split()
    if sum(not piece.startswith("c.") for piece in pieces) == 1:
        levels = [label]
    remaining = iter(levels)
    return "#".join(
        piece if piece.startswith("c.") else f"{piece}::{next(remaining, '')}" for piece in pieces
    )
