"""A slider that shows a slope changing, for after the answer. It is on the model's scale, as the slope is."""

import numpy as np

from paribus.generator.algebra.rounding import magnitude, round_to
from paribus.generator.blocks import Figure, Panel, Text
from paribus.generator.displays.curves import design_along, grid, held, typical
from paribus.generator.displays.marks import (
    Names,
    alt_text,
    axis_label,
    level_labels,
    line,
    modelled_label,
    points,
    round_step,
    thinned,
)
from paribus.generator.model import Fit
from paribus.generator.model.coding import Floats
from paribus.generator.variant import Explorer

STOPS = 21
TANGENT_SHARE = 0.15  # of the axis, to each side of the point


def explorer(fit: Fit, names: Names, variable: str, moving: str) -> Explorer:
    """A tangent moving along the curve of `variable`, or its line turning as another variable moves."""
    model, derivative = fit.model, fit.model.derivative(variable)
    model.check_predictor(moving)
    column, stops = fit.columns[variable], _stops(fit.columns[moving])

    def slopes_at(spots: Floats) -> Floats:
        values = model.values({**held(fit, {}), moving: spots}, fit.constants)
        values |= dict(zip(model.b, fit.params, strict=True))
        return model.matrix([derivative], values, len(spots))[:, 0]

    stops = stops[np.isfinite(slopes_at(stops))]  # sqrt(x) has no slope at 0
    point, slopes = {**held(fit, {}), moving: stops}, slopes_at(stops)
    design = model.matrix(model.columns, model.values(point, fit.constants), len(stops))
    heights = model.inverse_link(design @ fit.params)

    centres, low, high = point[variable] + np.zeros(len(stops)), column.min(), column.max()
    bends = model.symbol(variable) in derivative.free_symbols or any(
        variable in indicator.variables for indicator in model.indicators.values()
    )
    straight = moving != variable and not bends
    reach = (high - low) * (1 if straight else TANGENT_SHARE)
    starts, ends = np.maximum(centres - reach, low), np.minimum(centres + reach, high)
    lines = zip(
        starts, heights + slopes * (starts - centres), ends, heights + slopes * (ends - centres), strict=True
    )

    kept = thinned(fit.n)
    layers = [points(column[kept], fit.y[kept])]
    if moving == variable:
        across = grid(fit, variable)
        layers.append(line(across, model.inverse_link(design_along(fit, variable, across, {}) @ fit.params)))
    panel = Panel(axis_label(names, variable), modelled_label(fit, names), tuple(layers))
    figure, label = Figure((panel,), alt_text("Scatterplot", panel)), axis_label(names, moving)
    if moving == variable:
        caption = "The straight line touches the fitted curve at the chosen value."
    elif straight:
        caption = "The line shows the fitted values at the chosen value."
    else:
        middle = round_to(typical(fit, variable), 3)
        caption = f"The line is the tangent to the fitted curve at {middle:g}."
    if moving in model.codings:
        levels = zip(stops.tolist(), level_labels(fit, names, moving), strict=True)
        label += f" ({', '.join(f'{code} = {level}' for code, level in levels)})"
    return Explorer(
        figure,
        label,
        Text(f"{caption} Its slope is the marginal effect there."),
        tuple(map(float, stops)),
        tuple(round_to(slope, 6) for slope in slopes),
        tuple(
            (round_to(x0, 6), round_to(y0, 6), round_to(x1, 6), round_to(y1, 6)) for x0, y0, x1, y1 in lines
        ),
    )


def _stops(column: Floats) -> Floats:
    """The values that occur, if they are few, and otherwise round ones across the range."""
    values = np.unique(column)
    if len(values) <= STOPS:
        return values
    step = round_step(np.ptp(column) / (STOPS - 1))
    return (step * np.arange(np.ceil(values[0] / step), np.floor(values[-1] / step) + 1)).round(
        1 - magnitude(step)
    )
