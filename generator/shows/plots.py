"""Plots of a fit, labelled in the story's words. The drawing loads only for an exercise that has a plot."""

from collections.abc import Sequence

from paribus.generator.displays.marks import Naming
from paribus.generator.draft import Draft
from paribus.generator.markdown import capital
from paribus.generator.regression import Regression
from paribus.generator.roles import Role
from paribus.generator.variant import Explorer
from paribus.generator.vocabulary import on_draft, on_regression


def _names(regression: Regression) -> dict[str, Naming]:
    names = {}
    for name, role in regression.draft.variables.items():
        variable, coding = role.variable, regression.model.codings.get(name)
        levels = [role.level(level) for level in coding.levels] if coding and role.levels else role.levels
        unit = f" ({variable.unit})" if variable.unit and variable.unit not in variable.label else ""
        names[name] = Naming(capital(variable.label) + unit, tuple(capital(level.phrase) for level in levels))
    if event := regression.outcome.variable.event:  # "Probability: voting" needs no level beside it
        names[regression.outcome.name] = Naming(event)
    return names


def _name(role: Role | None) -> str | None:
    return role.name if role else None


@on_regression
def scatter(
    regression: Regression, x: Role, by: Role | None = None, lines: bool = True, points: bool = True
) -> str:
    from paribus.generator.displays import plots

    figure = plots.scatter(regression.fit, _names(regression), x.name, _name(by), lines, points)
    return regression.draft.place(figure)


@on_draft
def panels(
    draft: Draft,
    regressions: Sequence[Regression],
    x: Role,
    by: Role | None = None,
    titles: Sequence[str] = (),
) -> str:
    """The same data under each of several fits."""
    from paribus.generator.displays import plots

    fits = [regression.fit for regression in regressions]
    legend = next((one for one in regressions if by in one.predictors), regressions[0])
    return draft.place(plots.fits_panel(fits, _names(legend), x.name, _name(by), titles))


@on_regression
def means_plot(regression: Regression, group: Role, by: Role | None = None) -> str:
    from paribus.generator.displays import plots

    figure = plots.group_means(regression.fit, _names(regression), group.name, _name(by))
    return regression.draft.place(figure)


@on_regression
def term_plot(regression: Regression, x: Role, by: Role | None = None, readings: bool = False) -> str:
    """The fitted mean or probability with its band and a rug, the other variables at their mean or mode."""
    from paribus.generator.displays import plots

    figure = plots.term_plot(regression.fit, _names(regression), x.name, _name(by), readings)
    return regression.draft.place(figure)


@on_regression
def histogram(regression: Regression, x: Role) -> str:
    from paribus.generator.displays import plots

    return regression.draft.place(plots.histogram(regression.fit, _names(regression), x.name))


@on_regression
def diagnostics(regression: Regression) -> str:
    from paribus.generator.displays.diagnostics import diagnostics as four_plots

    return regression.draft.place(four_plots(regression.fit))


def explorer_of(regression: Regression, variable: Role) -> Explorer | None:
    """The slider moves a variable that the slope depends on. Through a link, that is also its own."""
    from paribus.generator.displays.explorer import explorer

    pieces = regression.pieces({}, regression.derivatives(variable))
    unknowns = (name for piece in pieces for name in piece.quantity.unknowns())
    own = None if regression.linear else variable.name
    moving = next((name for name in unknowns if name in regression.model.symbols), own)
    if moving is None or not regression.hat:
        return None
    return explorer(regression.fit, _names(regression), variable.name, moving)
