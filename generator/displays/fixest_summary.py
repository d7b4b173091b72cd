"""A fit as fixest 0.14 prints it."""

import math
from collections.abc import Sequence

import numpy as np

from paribus.generator.algebra.rounding import magnitude
from paribus.generator.displays.r_numbers import format_numbers, matrix_lines
from paribus.generator.displays.report import Report, Row, against_null, model_df, report, scored_rows
from paribus.generator.displays.shown import Ledger
from paribus.generator.model import Fit
from paribus.generator.model.r_scoring import score_as_r

SIGNIFICANCE_CODES = "0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"
_METHODS = {
    "gaussian": "OLS estimation",
    "logit": "GLM estimation, family = binomial",
    "probit": 'GLM estimation, family = binomial(link = "probit")',
    "poisson": "Poisson estimation",
    "negbin": "ML estimation, family = Negative Binomial",
}
_LABELS = {
    "rmse": "RMSE",
    "adj_r2": "Adj. R2",
    "loglik": "Log-Likelihood",
    "adj_pseudo_r2": "Adj. Pseudo R2",
    "bic": "BIC",
    "squared_correlation": "Squared Cor.",
}


def fixest_summary(fit: Fit, ledger: Ledger) -> list[str]:
    numbers = fixest_report(fit)
    method = _METHODS[fit.model.family]
    gap = ", " if len(method) + len(numbers.outcome) <= 60 else "\n"
    lines = [
        f"{method}{gap}Dep. Var.: {numbers.outcome}",
        f"Observations: {ledger.count('n', fit.n, ',')}",
        "Standard-errors: IID ",
        *_coefficients(numbers.rows, numbers.test, ledger),
        "---",
        f"Signif. codes:  {SIGNIFICANCE_CODES}",
    ]
    if (theta := numbers.statistics.get("theta")) is not None:
        lines.append(f"Over-dispersion parameter: theta = {ledger.show('theta', theta, f'{theta:.7g}')}  ")
    names = (
        ("rmse", "adj_r2")
        if numbers.test == "t"
        else ("loglik", "adj_pseudo_r2", "bic", "squared_correlation")
    )
    present = [name for name in names if name in numbers.statistics]
    columns = [_statistics(present[side::2], numbers.statistics, ledger) for side in (0, 1)]
    columns[1] += [""] * (len(columns[0]) - len(columns[1]))
    return lines + [f"{left}   {right}" for left, right in zip(*columns, strict=True)]


def fixest_report(fit: Fit) -> Report:
    """With the measures of fit that only fixest prints."""
    numbers = report(fit, "fixest")
    if not fit.gaussian and fit.theta is None:
        numbers.rows[:] = scored_rows(fit, score_as_r(fit.model.family, fit.X, fit.y), "fixest")
    if fit.gaussian:
        numbers.statistics["rmse"] = math.sqrt(fit.deviance / fit.n)
        if not fit.model.terms:
            del numbers.statistics["r2"], numbers.statistics["adj_r2"]
    elif fit.model.terms:
        test = against_null(fit)
        numbers.statistics.update(
            pseudo_r2=test["pseudo_r2"],
            adj_pseudo_r2=1 - (fit.loglik - model_df(fit)) / test["null_loglik"],
            squared_correlation=float(np.corrcoef(fit.y, fit.fitted)[0, 1] ** 2),
        )
    return numbers


def scientific(value: float, decimals: int) -> str:
    """As in 4.1e-4: no trailing zeros, and no padding of the exponent."""
    power = magnitude(value)
    return f"{round(value * 10.0**-power, decimals):g}e{power:+d}"


def _coefficients(estimates: list[Row], test: str, ledger: Ledger) -> list[str]:
    columns = []
    for heading, figure in (("Estimate", "coef"), ("Std. Error", "se"), (f"{test} value", "statistic")):
        values = [getattr(row, figure) for row in estimates]
        texts = format_numbers(_rounded(values))
        cells = zip(estimates, values, texts, strict=True)
        columns.append(
            [heading, *(ledger.show(f"{figure}:{row.term}", value, text) for row, value, text in cells)]
        )
    exact = iter(format_numbers([row.p for row in estimates if row.p >= 2.2e-16], 5))
    p_values = [
        ledger.show(f"p:{row.term}", row.p, next(exact) if row.p >= 2.2e-16 else "< 2.2e-16")
        for row in estimates
    ]
    stars = [ledger.stars(f"p:{row.term}", row.p) for row in estimates]
    columns += [[f"Pr(>|{test}|)", *p_values], ["", *(code and code.ljust(3) for code in stars)]]
    return matrix_lines([row.label for row in estimates], columns)


def _rounded(values: Sequence[float]) -> list[float]:
    """Six decimals, but fewer if the numbers are all above one, and more if one is tiny."""
    powers = [math.log10(abs(value) or 1) for value in values]
    if min(powers) > 0:
        decimals = max(1, 6 - math.ceil(min(powers)))
    else:
        decimals = math.ceil(-min(powers)) + 2 if min(powers) < -5 else 6
    return [round(value, decimals) for value in values]


def _statistics(names: list[str], statistics: dict[str, float], ledger: Ledger) -> list[str]:
    """A column of labelled figures. Those above one line up on their points, and so do the others."""
    texts = {name: ledger.show(name, statistics[name], _statistic(statistics[name])) for name in names}
    for large in (True, False):
        wholes = {
            name: len(texts[name].partition(".")[0]) for name in names if (abs(statistics[name]) > 1) == large
        }
        for name, whole in wholes.items():
            texts[name] = " " * (max(wholes.values()) - whole) + texts[name]
    indent = max((len(_LABELS[name]) for name in names), default=0)
    width = max(map(len, texts.values()), default=0)
    return [f"{_LABELS[name]:>{indent}}: {text:<{width}}" for name, text in texts.items()]


def _statistic(value: float) -> str:
    power = magnitude(value)
    if not -4 < power < 9:
        return scientific(value, 3)
    return f"{value:,.1f}" if power > 0 else f"{_rounded([value])[0]:.15g}"
