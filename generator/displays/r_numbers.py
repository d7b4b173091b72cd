"""Numbers as R prints them: `format`, `format.pval`, `zapsmall` and the layout of a matrix.

R formats a column as a whole. It finds the fewest decimals that show every entry to `digits` significant
digits, and turns to scientific notation only if that is narrower. So with 3 digits, 1.5 and 0.01234 print as
1.5000 and 0.0123.
"""

import math
import sys
from collections.abc import Sequence

WIDTH = 80  # of R's console
EPSILON = sys.float_info.epsilon


def format_numbers(values: Sequence[float], digits: int = 7, nsmall: int = 0) -> list[str]:
    """R's `format`: texts of one width, with the same number of decimals."""
    if not values:
        return []
    decimals = left = figures = largest_power = 0
    for value in values:
        mantissa, _, exponent = f"{abs(value):.{digits - 1}e}".partition("e")
        power, needed = int(exponent), max(1, len(mantissa.replace(".", "").rstrip("0")))
        # 99999 to 3 digits is 1e+05, but in fixed notation it keeps its five figures.
        widened = power >= digits and abs(value) < 10**power - 0.5
        left = max(left, max(1, power + 1 - widened) + (value < 0))
        decimals = max(decimals, needed - power - 1)
        figures = max(figures, needed)
        largest_power = max(largest_power, abs(power))
    fixed_width = left + decimals + (decimals > 0)
    scientific_width = (min(values) < 0) + figures + (figures > 1) + 4 + (largest_power >= 100)
    if fixed_width > scientific_width:
        return [f"{value + 0.0:{scientific_width}.{figures - 1}e}" for value in values]
    decimals = max(decimals, nsmall)
    return [f"{value + 0.0:{left + decimals + (decimals > 0)}.{decimals}f}" for value in values]


def format_number(value: float, digits: int = 7, nsmall: int = 0) -> str:
    return format_numbers([value], digits, nsmall)[0]


def format_p_values(values: Sequence[float], digits: int, smallest: float = EPSILON) -> list[str]:
    """R's `format.pval`: small ones are formatted apart, and those below `smallest` as a bound."""
    small = 1e-4 if digits > 1 else 1e-3
    fixed = iter(format_numbers([p for p in values if p >= small], digits))
    tiny = iter(format_numbers([p for p in values if smallest <= p < small], digits))
    texts = [next(fixed) if p >= small else next(tiny) if p >= smallest else "" for p in values]
    if all(texts):
        return texts
    digits = max(1, digits - 2)
    width = max(map(len, texts))
    if width and digits > 1 and digits + 6 > width:
        digits = max(1, width - 7)
    gap = "" if digits == 1 and width <= 6 else " "
    return [text or f"<{gap}{format_number(smallest, digits)}" for text in texts]


def zap_small(values: Sequence[float], digits: int) -> list[float]:
    """R's `zapsmall`: round so that the largest value keeps about `digits` digits."""
    largest = max(map(abs, values))
    decimals = math.floor(max(0, digits - math.log10(largest)) + 0.5) if largest else digits
    return [round(value, decimals) for value in values]


def matrix_lines(names: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str]:
    """A matrix of text, each column with its heading first. Columns that don't fit go in a block below."""
    indent = max(map(len, names))
    stubs = [name.ljust(indent) for name in ("", *names)]
    lines: list[str] = []
    block = stubs
    for column in columns:
        width = max(map(len, column)) + 1
        if block is not stubs and len(block[0]) + width >= WIDTH + 1:
            lines += block
            block = stubs
        block = [line + cell.rjust(width) for line, cell in zip(block, column, strict=True)]
    return lines + block


def vector_lines(names: Sequence[str], texts: Sequence[str]) -> list[str]:
    """A named vector: names above values, wrapped at the console's width."""
    width = max(map(len, (*names, *texts)))
    step = WIDTH // (width + 1)
    return [
        "".join(cell.rjust(width) + " " for cell in cells[start : start + step])
        for start in range(0, len(names), step)
        for cells in (names, texts)
    ]
