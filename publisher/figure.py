"""Draws a figure. Groups differ in symbol and dash as well as in colour, so a grey photocopy still reads.

Every version has figures of its own, and a plotting library takes longer over one than a whole exam takes to
make. The five kinds of mark are plain SVG paths.
"""

import textwrap
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import chain

from msgspec import Struct

from paribus.generator.blocks import Figure, Layer
from paribus.publisher.axes import Axis, category_axis, number_axis
from paribus.publisher.markup.markdown import printable

SCREEN_FONT = "Helvetica, Arial, 'Noto Sans', 'DejaVu Sans', sans-serif"
_LETTER_WIDTH = 6.8  # pixels, on average
_LINE = 14
_LEGEND_ROW = 20
_LARGER, _FROM_THE_LEFT = ' font-size="13"', ' text-anchor="start"'
_BACK_TO_FRONT = ("band", "guide", "rug", "points", "line")


class _Style(Struct, frozen=True):
    colour: str  # from Okabe and Ito's palette for colour-blind readers
    dash: str
    symbol: str  # a path that starts from the point
    shade: float  # of the symbol's inside


_STYLES = (
    _Style("#0072b2", "none", "m-2.6 0a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0-5.2 0", 0.55),
    _Style("#d55e00", "8 4", "m0-3.5l3.2 5.6h-6.4z", 0),
    _Style("#009e73", "2 3", "m-2.4-2.4h4.8v4.8h-4.8z", 0.25),
    _Style("#cc79a7", "9 3 2 3", "m-2.6-2.6l5.2 5.2m0-5.2l-5.2 5.2", 0),
    _Style("#222222", "14 4", "m0-3.4l3.4 3.4l-3.4 3.4l-3.4-3.4z", 0.55),
    _Style("#e69f00", "4 4", "m-3.4 0h6.8m-3.4-3.4v6.8", 0),
    _Style("#56b4e9", "9 3 2 3 2 3", "m0 3.5l3.2-5.6h-6.4z", 0.55),
)


def _panel_size(figure: Figure) -> tuple[int, int]:
    return (520, 300) if len(figure.panels) == 1 else (320, 230)


def _width(figure: Figure) -> int:
    return _panel_size(figure)[0] * min(len(figure.panels), 2)


def _legend_rows(figure: Figure) -> list[list[tuple[int, float]]]:
    """Each entry's group and left edge, centred row by row."""
    rows: list[list[tuple[int, float]]] = []
    used: list[float] = []
    for group, label in enumerate(figure.legend):
        needed = 56 + _LETTER_WIDTH * len(label)
        if not rows or used[-1] + needed > _width(figure):
            rows.append([])
            used.append(0)
        rows[-1].append((group, used[-1]))
        used[-1] += needed
    margins = (max(0, _width(figure) - length) / 2 for length in used)
    return [[(group, margin + x) for group, x in row] for row, margin in zip(rows, margins, strict=True)]


def figure_size(figure: Figure) -> tuple[int, int]:
    """In pixels."""
    rows = (len(figure.panels) + 1) // 2
    return _width(figure), _panel_size(figure)[1] * rows + _LEGEND_ROW * len(_legend_rows(figure))


def _wrap(label: str, pixels: float) -> list[str]:
    room = max(int(pixels / _LETTER_WIDTH), 4)
    return [label] if len(label) <= room else textwrap.wrap(label, room, break_long_words=False)


def panel_axes(figure: Figure, index: int) -> tuple[Axis, Axis]:
    """A panel's axes, in the pixels of the whole figure."""
    panel, (width, height) = figure.panels[index], _panel_size(figure)
    left, top = index % 2 * width, index // 2 * height + _LEGEND_ROW * len(_legend_rows(figure))
    roomy = len(figure.panels) == 1
    labels = [_wrap(name, (width - 70) / len(panel.categories)) for name in panel.categories]
    extra_lines = max(map(len, labels), default=1) + len(_wrap(panel.x_label, width - 70)) - 2
    heights = list(chain.from_iterable((*layer.y, *layer.upper) for layer in panel.layers))
    floor, ceiling = top + height - 42 - _LINE * extra_lines, top + (24 if panel.title else 8)
    y = number_axis(heights, floor, ceiling, 8 if roomy else 7)
    gutter = _LINE * len(_wrap(panel.y_label, floor - ceiling + 30)) + 16
    start, end = left + gutter + _LETTER_WIDTH * max(len(label) for _, label in y.ticks), left + width - 16
    if panel.categories:
        return category_axis(panel.categories, start, end), y
    places = list(chain.from_iterable(layer.x for layer in panel.layers))
    return number_axis(places, start, end, 10 if roomy else 6), y


def _path(layer: Layer, x_axis: Axis, y_axis: Axis) -> str:
    xs = x_axis.pixels(layer.x)
    if layer.mark == "rug":
        return "".join([f"M{x:.1f} {y_axis.start}v-6" for x in xs])
    ys = y_axis.pixels(layer.y)
    if layer.mark == "band":
        xs, ys = xs + xs[::-1], ys + y_axis.pixels(layer.upper)[::-1]
    if layer.mark == "points":
        pattern = f"M%.1f %.1f{_style(layer.group).symbol}" * len(xs)
    else:
        pattern = "M%.1f %.1f" + "L%.1f %.1f" * (len(xs) - 1)
    return pattern % tuple(chain.from_iterable(zip(xs, ys, strict=True)))


def _style(group: int) -> _Style:
    return _STYLES[group % len(_STYLES)]


def _draw(mark: str, group: int, path: str) -> str:
    style = _style(group)
    match mark:
        case "band":
            return f'<path d="{path}z" fill="{style.colour}" fill-opacity=".16"/>'
        case "guide":
            return _outline(path, "#777")
        case "line":
            pen = f' stroke-width="2.2" stroke-linejoin="round" stroke-dasharray="{style.dash}"'
            return _outline(path, style.colour, pen)
    inside = f'fill="{style.colour}" fill-opacity="{style.shade}"'
    return f'<path d="{path}" {inside} stroke="{style.colour}" stroke-width=".9"/>'


def _outline(path: str, colour: str, pen: str = "") -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}"{pen}/>'


def _words(text: str, x: float, y: float, look: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{look}>{escape(text)}</text>'


def _legend(figure: Figure) -> Iterator[str]:
    drawn = {(layer.group, layer.mark) for panel in figure.panels for layer in panel.layers}
    for row, entries in enumerate(_legend_rows(figure)):
        for group, x in entries:
            samples = {"band": "M6-6h32v12h-32", "line": "M6 0h32", "points": f"M22 0{_style(group).symbol}"}
            yield f'<g transform="translate({x:.1f} {10 + _LEGEND_ROW * row})">'
            yield from (_draw(mark, group, path) for mark, path in samples.items() if (group, mark) in drawn)
            yield _words(figure.legend[group], 44, 4, _LARGER + _FROM_THE_LEFT) + "</g>"


def _panel(figure: Figure, index: int) -> Iterator[str]:
    """From back to front: the grid, the data, the axes and their words."""
    panel, (x, y) = figure.panels[index], panel_axes(figure, index)
    width = _panel_size(figure)[0]
    left, right, bottom, top = round(x.start, 1), x.end, y.start, y.end
    across, up = _tick_pixels(x), _tick_pixels(y)

    grid = [*(f"M{left} {at}H{right}" for at in up), *(f"M{at} {top}V{bottom}" for at in across)]
    yield _outline("".join(grid), "#e3e5e8")
    for layer in sorted(panel.layers, key=lambda layer: _BACK_TO_FRONT.index(layer.mark)):
        if layer.x:
            yield _draw(layer.mark, layer.group, _path(layer, x, y))
    ticks = [*(f"M{left} {at}h-4" for at in up), *(f"M{at} {bottom}v4" for at in across)]
    yield _outline(f"M{left} {top}V{bottom}H{right}{''.join(ticks)}", "#444")

    for at, (_, label) in zip(up, y.ticks, strict=True):
        yield _words(label, left, at, ' dx="-7" dy="4" text-anchor="end"')
    room = (width - 70) / len(panel.categories) if panel.categories else width
    labels = [_wrap(label, room) for _, label in x.ticks]
    for at, lines in zip(across, labels, strict=True):
        yield from (_words(line, at, bottom + 17 + _LINE * row) for row, line in enumerate(lines))
    for row, line in enumerate(_wrap(panel.x_label, width - 70), max(map(len, labels))):
        yield _words(line, (left + right) // 2, bottom + 21 + _LINE * row, _LARGER)
    for row, line in enumerate(_wrap(panel.y_label, bottom - top + 30), 1):
        turn = f' transform="translate({index % 2 * width + _LINE * row} {(top + bottom) // 2}) rotate(-90)"'
        yield _words(line, 0, 0, _LARGER + turn)
    if panel.title:
        yield _words(panel.title, left, top - 8, f'{_LARGER}{_FROM_THE_LEFT} font-weight="bold"')


def _tick_pixels(axis: Axis) -> list[float]:
    return [round(pixel, 1) for pixel in axis.pixels([value for value, _ in axis.ticks])]


@lru_cache(maxsize=16)  # solutions show the student's figures again
def figure_svg(figure: Figure, font: str = SCREEN_FONT) -> str:
    (width, height), alt = figure_size(figure), escape(figure.alt)
    size = f'width="{width}" height="{height}"'
    svg = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" role="img" '
        f'aria-label="{alt}" font-family="{font}" font-size="12" fill="#222" text-anchor="middle">',
        f'<title>{alt}</title><rect {size} fill="#fff"/>',
        *_legend(figure),
    ]
    for index in range(len(figure.panels)):
        svg += _panel(figure, index)
    return printable("\n".join([*svg, "</svg>"]))


@lru_cache(maxsize=16)
def figure_png(figure: Figure) -> bytes:
    """At twice `figure_size`, to stay sharp on paper and on dense screens."""
    from paribus.publisher.typesetter import svg_to_png

    return svg_to_png(figure_svg(figure))
