"""Coefficients, their tests and intervals, and the figures below the table."""

import math
from dataclasses import dataclass

from scipy import special

from paribus.generator.algebra.notation import text_latex
from paribus.generator.algebra.quantity import Constant, Derived, Figure, Quantity
from paribus.generator.algebra.rounding import fixed, significant
from paribus.generator.displays.commands import term_name
from paribus.generator.draft import Draft
from paribus.generator.markdown import code
from paribus.generator.model.results import two_sided_p
from paribus.generator.regression import Regression
from paribus.generator.roles import Level, Role
from paribus.generator.soundness import require
from paribus.generator.vocabulary import mistakes_of, on_draft, on_regression
from paribus.grader.errors import ParibusError, suggest

Term = Role | Level | str | int

BORDERLINE = 1.5  # a p-value within this factor of the level decides nothing
_STATISTICS = {
    "adj_r2": r"\bar R^2",
    "aic": r"\text{AIC}",
    "bic": r"\text{BIC}",
    "deviance": "D",
    "df_resid": r"\text{df}",
    "f": "F",
    "loglik": r"\ell",
    "n": "n",
    "null_deviance": "D_0",
    "r2": "R^2",
    "sigma": r"\hat\sigma",
    "theta": r"\hat\theta",
}


@on_regression
def coef(regression: Regression, *term: Term) -> Figure:
    return regression.b[regression.column(*term)]


@on_regression
def se(regression: Regression, *term: Term) -> Figure:
    column, fit = regression.column(*term), regression.fit
    name, symbol = regression.names[column], rf"\text{{SE}}({regression.b[column].symbol})"
    return regression.figure(
        f"se:{name}", fit.se[name], symbol, lambda: [ses[name] for ses in fit.se_conventions[1:]]
    )


@on_regression
def p_value(regression: Regression, *term: Term) -> Figure:
    name = regression.names[regression.column(*term)]
    fit = regression.fit

    def others() -> list[float]:
        return [float(two_sided_p(fit.coef[name] / ses[name], fit.df_test)) for ses in fit.se_conventions[1:]]

    return regression.figure(f"p:{name}", fit.p[name], "p", others)


@dataclass(frozen=True)
class TestStatistic:
    estimate: Quantity
    se: Quantity


@on_regression
def statistic(regression: Regression, *term: Term) -> Derived:
    """The t or z statistic against zero, worked from the estimate and its standard error."""
    asked = TestStatistic(coef(regression, *term), se(regression, *term))
    note = "The test statistic counts how many standard errors the estimate lies from zero."
    return Derived(
        asked.estimate / asked.se,
        "t" if regression.linear else "z",
        notes=lambda: [note],
        wrong=mistakes_of(asked),
        about=asked,
    )


@on_regression
def figure(regression: Regression, name: str, symbol: str = "") -> Figure:
    """A statistic of the fit, or any other figure that a display has printed, by its name there."""
    if name not in _STATISTICS:
        if name not in regression.printed:
            raise ParibusError(
                f"no figure is called '{name}'. {suggest(name, [*_STATISTICS, *regression.printed])}"
            )
        shown = regression.printed[name]  # kept, as a later table may give its name to another number
        return Figure(shown.value, symbol or text_latex(name), name, {name: shown})
    fit = regression.fit
    value = getattr(fit, name)
    if value is None:
        raise ParibusError(f"a {regression.family} model has no '{name}'.")
    # R counts the error variance as a parameter. statsmodels, fixest and Stata do not.
    uncounted = {"aic": 2, "bic": math.log(fit.n)}.get(name) if regression.linear else None
    return regression.figure(
        name, value, symbol or _STATISTICS[name], lambda: [value - uncounted] if uncounted else []
    )


@on_regression
def truth(regression: Regression, *term: Term) -> Constant:
    """The coefficient that made the data. The text must state it, unless it is what is asked."""
    if regression is not regression.draft.regression:
        raise ParibusError("only the exercise's own model has a truth.")
    column = regression.column(*term)
    value = float(regression.draft.sample.population.coefficients[column])
    return Constant(value, regression.b[column].symbol.removeprefix(r"\hat"), significant(value, 6))


def checked_level(level: float, confidence: bool = True) -> float:
    """Critical values take 0.95, and a decision 0.05. The one in place of the other would give a number."""
    low, high, usual = (0.5, 1, 0.95) if confidence else (0, 0.5, 0.05)
    if not low <= level < high or not level:
        raise ParibusError(f"this level lies between {low} and {high}, such as {usual}, so {level} won't do.")
    return level


@on_regression
def critical(regression: Regression, level: float = 0.95) -> Constant:
    """The two-sided critical value, to three decimals. The text should state it."""
    tail = (1 + checked_level(level)) / 2
    value = special.stdtrit(regression.fit.df_resid, tail) if regression.linear else special.ndtri(tail)
    text = fixed(float(value), 3)
    return Constant(float(text), "t^*" if regression.linear else "z^*", text)


@on_regression
def critical_f(regression: Regression, restrictions: Quantity | float, level: float = 0.95) -> Constant:
    """For an F-test that drops this many of the model's coefficients, to two decimals."""
    value = special.fdtri(float(restrictions), regression.fit.df_resid, checked_level(level))
    text = fixed(float(value), 2)
    return Constant(float(text), "F^*", text)


@dataclass(frozen=True)
class Bound:
    estimate: Quantity
    se: Quantity
    critical: Quantity
    side: int
    level: float = 0.95

    def at(self, reach: Quantity) -> Quantity:
        return self.estimate + reach if self.side > 0 else self.estimate - reach


@on_regression
def confint(regression: Regression, *term: Term, level: float = 0.95) -> tuple[Derived, ...]:
    """The estimate plus and minus `critical(level)` standard errors."""
    column = regression.names[regression.column(*term)]
    name = code(term_name(regression.model, column, regression.draft.settings.layout))
    note = (
        f"The interval reaches a critical number of standard errors to each side of the estimate for {name}."
    )
    ends = []
    for side, symbol in ((-1, r"\text{lower}"), (1, r"\text{upper}")):
        bound = Bound(
            coef(regression, *term), se(regression, *term), critical(regression, level), side, level
        )
        ends.append(
            Derived(
                bound.at(bound.critical * bound.se),
                symbol,
                notes=lambda: [note],
                wrong=mistakes_of(bound),
                proviso="" if regression.linear else "wald",  # R's confint() profiles a GLM's likelihood
                about=bound,
            )
        )
    return tuple(ends)


@on_draft
def rejects(draft: Draft, p: Quantity | float, level: float = 0.05) -> bool:
    """Whether p is below the level. A borderline p is redrawn."""
    checked_level(level, confidence=False)
    if not 0 <= float(p) <= 1:
        raise ParibusError(f"rejects() takes a p-value, such as p_value(x), and {p} is not one.")
    require(
        not level / BORDERLINE < float(p) < level * BORDERLINE, "no decision hangs on a borderline p-value"
    )
    return float(p) < level
