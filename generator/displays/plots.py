"""Plots of the data and of what a model makes of them."""

from collections.abc import Sequence

import numpy as np

from paribus.generator.blocks import Figure, Layer, Panel
from paribus.generator.displays.curves import Group, curve, grid, groups, outcome_values, raw_scale
from paribus.generator.displays.marks import (
    Names,
    alt_text,
    axis_label,
    level_labels,
    line,
    modelled_label,
    points,
    round_step,
    rounded,
    thinned,
)
from paribus.generator.model import LOGICAL, Fit
from paribus.generator.model.families import BINARY
from paribus.grader.errors import ParibusError

MEAN_HALF_WIDTH = 0.3  # of the bar that marks a category's mean, where categories are 1 apart
READINGS = 6  # points of a curve, where the alt text traces it


def scatter(
    fit: Fit, names: Names, x: str, by: str | None = None, lines: bool = True, points: bool = True
) -> Figure:
    """The raw outcome against `x`. The lines hold other variables at their means or commonest levels."""
    if x in fit.model.codings:
        return group_means(fit, names, x, by)
    split = groups(fit, names, by)
    panel = _scatter_panel(fit, names, x, split, lines, points)
    alt = alt_text(
        "Scatterplot" if points else "Plot", panel, "Fitted values are drawn." * lines, _split_by(names, by)
    )
    return Figure((panel,), alt, _legend(split))


def fits_panel(
    fits: Sequence[Fit], names: Names, x: str, by: str | None = None, titles: Sequence[str] = ()
) -> Figure:
    """The same data in every panel, each with another model's fit."""
    titles = titles or [chr(ord("A") + position) for position in range(len(fits))]
    if len(titles) != len(fits):
        raise ParibusError(f"The figure has {len(fits)} models and {len(titles)} titles. Give one for each.")
    split = groups(next((fit for fit in fits if by in fit.model.predictors), fits[0]), names, by)
    panels = tuple(
        _scatter_panel(fit, names, x, [_as_coded(group, fit, fits) for group in split], True, True, title)
        for fit, title in zip(fits, titles, strict=True)
    )
    subject = f"The same scatterplot in panels {', '.join(titles)}"
    alt = alt_text(subject, panels[0], "Each has the fitted values of another model.", _split_by(names, by))
    return Figure(panels, alt, _legend(split))


def _as_coded(group: Group, fit: Fit, fits: Sequence[Fit]) -> Group:
    """Fits with different baselines give the same level different codes."""
    levels = (name for name in group.at if any(name in other.model.codings for other in fits))
    return group._replace(at=group.at | {name: fit.columns[name][group.rows][0] for name in levels})


def group_means(fit: Fit, names: Names, group: str, by: str | None = None) -> Figure:
    """The outcome in each group, with a bar at the mean, on the model's scale."""
    categories, split = groups(fit, names, group, every_value=True), groups(fit, names, by, every_value=True)
    kept, width = thinned(fit.n), 2 * MEAN_HALF_WIDTH / len(split)
    # Steps of the golden ratio spread the points evenly, and need no seed.
    jitter = (np.arange(fit.n) * 0.6180339887 % 1 - 0.5) * 0.7 * width
    place = np.sum([position * category.rows for position, category in enumerate(categories)], axis=0)
    dots, bars = [], []
    for number, subgroup in enumerate(split):
        shift = (number - (len(split) - 1) / 2) * width * 1.15
        rows = subgroup.rows & kept
        dots.append(points((place + shift + jitter)[rows], fit.y[rows], number))
        for position, category in enumerate(categories):
            if (cell := category.rows & subgroup.rows).any():
                ends = position + shift + np.array([-width, width]) / 2
                bars.append(line(ends, np.full(2, fit.y[cell].mean()), number))
    x_label, y_label = axis_label(names, group), modelled_label(fit, names)
    panel = Panel(x_label, y_label, (*dots, *bars), categories=level_labels(fit, names, group))
    alt = alt_text("Dot plot", panel, "A bar marks each group's mean.", _split_by(names, by))
    return Figure((panel,), alt, _legend(split))


def term_plot(fit: Fit, names: Names, x: str, by: str | None = None, readings: bool = False) -> Figure:
    """Predicted probabilities, or counts or means, with 95% bands and a rug of the observed `x`.

    `readings` traces each curve in the alt text, for a question that is answered by reading one off.
    """
    fit.model.check_predictor(x)
    split = groups(fit, names, by)
    categorical = x in fit.model.codings or set(np.unique(fit.columns[x])) == {0, 1}
    bands, lines = [], []
    for number, group in enumerate(split):
        if categorical:
            width = 2 * MEAN_HALF_WIDTH / len(split)
            shift = (number - (len(split) - 1) / 2) * width * 1.15
            drawn = curve(fit, x, np.unique(fit.columns[x]), group.at, band=True)
            pieces = [
                (position + shift + np.array([-width, width]) / 2, *(np.full(2, side) for side in sides))
                for position, sides in enumerate(zip(drawn.y, drawn.lower, drawn.upper, strict=True))
            ]
        else:
            pieces = [curve(fit, x, grid(fit, x, group.reach), group.at, band=True)]
        for across, mean, lower, upper in pieces:
            bands.append(Layer("band", rounded(across), rounded(lower), rounded(upper), number))
            lines.append(line(across, mean, number))
    rug = [] if categorical else [Layer("rug", rounded(np.unique(fit.columns[x][thinned(fit.n)])))]
    x_label, y_label = axis_label(names, x), _outcome_label(fit, names)
    categories = level_labels(fit, names, x) if categorical else ()
    panel = Panel(x_label, y_label, (*bands, *lines, *rug), categories=categories)
    details = ["Shading marks 95% confidence intervals.", _split_by(names, by)]
    if readings and not categorical:
        details += map(_traced, split, lines)
    return Figure((panel,), alt_text("Plot of predictions", panel, *details), _legend(split))


def histogram(fit: Fit, names: Names, variable: str) -> Figure:
    """Bars of a round width. Whole numbers in a short range get a bar each."""
    values = fit.columns[variable]
    categories = level_labels(fit, names, variable) if variable in fit.model.codings else ()
    if np.ptp(values) <= 30 and (values == np.round(values)).all():
        edges = np.arange(values.min(), values.max() + 2) - 0.5
    else:
        width = round_step(np.ptp(values) / min(20, 2 * len(values) ** (1 / 3)))
        edges = width * np.arange(values.min() // width, values.max() // width + 2)
    counts = np.histogram(values, edges)[0].astype(float)
    across = np.repeat(edges, 3)[1:-1]  # up, along and down each bar, so that the outline parts them
    heights = np.append(np.column_stack([0 * counts, counts, counts]).ravel(), 0)
    layers = (Layer("band", rounded(across), rounded(0 * heights), rounded(heights)), line(across, heights))
    label = axis_label(names, variable)
    return Figure(
        (Panel(label, "Frequency", layers, categories=categories),), f"Histogram. Horizontal axis: {label}."
    )


def _scatter_panel(
    fit: Fit, names: Names, x: str, split: list[Group], lines: bool, dots: bool, title: str = ""
) -> Panel:
    if x not in fit.columns:
        fit.model.check_predictor(x)
    across, kept = fit.columns[x], thinned(fit.n)
    up = outcome_values(fit)
    layers = []
    if dots:
        layers += [
            points(across[group.rows & kept], up[group.rows & kept], j) for j, group in enumerate(split)
        ]
    if lines:
        for number, group in enumerate(split):
            drawn = curve(fit, x, grid(fit, x, group.reach), group.at)
            layers.append(line(drawn.x, drawn.y, number))
    return Panel(axis_label(names, x), _outcome_label(fit, names), tuple(layers), title)


def _traced(group: Group, drawn: Layer) -> str:
    """Evenly spaced points, between which a listener interpolates as a viewer does between grid lines."""
    stops = np.linspace(0, len(drawn.x) - 1, READINGS).round().astype(int)
    spots = ", ".join(f"({drawn.x[stop]:.4g}, {drawn.y[stop]:.3g})" for stop in stops)
    return f"{group.label or 'The curve'}: through {spots}."


def _legend(split: list[Group]) -> tuple[str, ...]:
    return tuple(group.label for group in split) if len(split) > 1 else ()


def _split_by(names: Names, by: str | None) -> str:
    return f"Groups: {axis_label(names, by)}." if by else ""


def _outcome_label(fit: Fit, names: Names) -> str:
    model = fit.model
    if model.family in BINARY:
        levels = level_labels(fit, names, model.outcome)
        named = model.outcome in model.codings or (model.outcome in names and names[model.outcome].levels)
        as_it_is = model.untransformed  # I(y == "no") names its own event
        event = levels[1] if as_it_is and named and len(levels) == 2 and levels != LOGICAL.levels else ""
        return f"Probability: {modelled_label(fit, names)}{f' = {event}' * bool(event)}"
    return axis_label(names, model.outcome) if raw_scale(model) is not None else modelled_label(fit, names)
