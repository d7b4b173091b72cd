"""R's `printCoefmat`, which lays out both a table of coefficients and an analysis of variance."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from paribus.generator.algebra.rounding import magnitude
from paribus.generator.displays.r_numbers import format_numbers, format_p_values, matrix_lines, zap_small
from paribus.generator.displays.shown import Ledger

SIGNIFICANCE_CODES = ["---", "Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"]


class Column(NamedTuple):
    """Estimates and their standard errors share one format; each other column has its own."""

    heading: str
    kind: Literal["estimate", "statistic", "count", "sum", "p"]
    figure: str  # the id of a row's figure is `figure:ROW`
    values: Sequence[float | None]  # None leaves a cell blank


def coefficient_matrix(
    names: Sequence[str], columns: Sequence[Column], digits: int, ledger: Ledger, ids: Sequence[str] = ()
) -> list[str]:
    """The last column holds the p-values. A row goes by its name in the ids of its figures, or by `ids`."""
    estimates = [value for column in columns if column.kind == "estimate" for value in _present(column)]
    estimate_texts = iter(_format_estimates(estimates, digits))
    cells = []
    for column in columns:
        texts = estimate_texts if column.kind == "estimate" else iter(_format_column(column, digits))
        shown = (
            "" if value is None else ledger.show(f"{column.figure}:{name}", value, next(texts))
            for name, value in zip(ids or names, column.values, strict=True)
        )
        cells.append([column.heading, *shown])
    tests = columns[-1]
    stars = [
        "" if p is None else ledger.stars(f"{tests.figure}:{name}", p)
        for name, p in zip(ids or names, tests.values, strict=True)
    ]
    if not any(stars):
        return matrix_lines(names, cells)
    width = max(map(len, stars))
    cells.append(["", *(code.ljust(width) for code in stars)])
    return matrix_lines(names, cells) + SIGNIFICANCE_CODES


def _present(column: Column) -> list[float]:
    return [value for value in column.values if value is not None]


def _format_estimates(values: list[float], digits: int) -> list[str]:
    if not values:
        return []
    sizes = [abs(value) for value in values if value]
    decimals = max(1, digits - 1 - magnitude(min(sizes)))
    return format_numbers([round(value, decimals) for value in values], digits)


def _format_column(column: Column, digits: int) -> list[str]:
    values = _present(column)
    test_digits = max(1, min(5, digits - 1))
    match column.kind:
        case "p":
            return format_p_values(values, test_digits)
        case "statistic":
            values = [round(value, test_digits) for value in values]
        case "sum":
            values = zap_small(values, digits)
    return format_numbers(values, digits)
