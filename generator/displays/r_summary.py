"""R's `summary` of `lm`, `glm` and `glm.nb`, character for character as R 4.5 prints it."""

import re

import numpy as np

from paribus.generator.algebra.rounding import magnitude, round_to
from paribus.generator.displays.r_matrix import Column, coefficient_matrix
from paribus.generator.displays.r_numbers import (
    format_number,
    format_numbers,
    format_p_values,
    vector_lines,
    zap_small,
)
from paribus.generator.displays.r_spelling import r_call
from paribus.generator.displays.report import Row, f_p_value, model_df, report, scored_rows
from paribus.generator.displays.shown import Ledger
from paribus.generator.model import Fit
from paribus.generator.model.r_scoring import Scored, score_as_r

DIGITS = 4
_BREAKS = re.compile(r'"[^"]*"|`[^`]*`|(, | (?:[-+*~&|]|[<>]=?|[=!]=|%in%) )')


def r_summary(fit: Fit, extra_digits: int, ledger: Ledger) -> list[str]:
    digits = DIGITS + extra_digits
    return _lm(fit, digits, ledger) if fit.model.family == "gaussian" else _glm(fit, digits, ledger)


def deparsed(code: str, cutoff: int = 60) -> list[str]:
    """Code as R's `deparse` wraps it: after the first comma or spaced operator beyond the cutoff."""
    lines, start, indent = [], 0, ""
    for match in _BREAKS.finditer(code):
        if match[1] and len(indent) + match.end() - start > cutoff:
            lines.append(indent + code[start : match.end()])
            start, indent = match.end(), "    "
    return [*lines, indent + code[start:]]


def _lm(fit: Fit, digits: int, ledger: Ledger) -> list[str]:
    numbers = report(fit, "r")
    statistics = numbers.statistics
    sigma = ledger.show("sigma", statistics["sigma"], format_number(round_to(statistics["sigma"], digits)))
    df_resid = ledger.count("df_resid", fit.df_resid)
    lines = [
        *("", "Call:", *deparsed(r_call(fit.model, as_echoed=True)), ""),
        *("Residuals:", *_residuals(fit, digits), ""),
        *("Coefficients:", *_coefficients(numbers.rows, "t", digits, ledger), ""),
        f"Residual standard error: {sigma} on {df_resid} degrees of freedom",
        *_missingness(fit),
    ]
    if df_model := model_df(fit):
        # formatC pads a number that needs fewer digits than it may have.
        r2, adj_r2, f = (
            ledger.show(name, statistics[name], f"{statistics[name]:{digits + 1}.{digits}g}")
            for name in ("r2", "adj_r2", "f")
        )
        p = f_p_value(fit)
        lines += [
            f"Multiple R-squared:  {r2},\tAdjusted R-squared:  {adj_r2} ",
            f"F-statistic: {f} on {ledger.count('df_model', df_model)} and {df_resid} DF,  "
            f"p-value: {ledger.show('f_p', p, format_p_values([p], digits)[0])}",
        ]
    return [*lines, ""]


def _residuals(fit: Fit, digits: int) -> list[str]:
    if fit.df_resid <= 5:
        names = [str(row) for row in range(1, fit.n + 1)]
        return vector_lines(names, format_numbers(fit.residuals.tolist(), digits))
    quartiles = np.interp(np.arange(5) * (fit.n - 1) / 4, np.arange(fit.n), np.sort(fit.residuals))
    texts = format_numbers(zap_small(quartiles.tolist(), digits + 1), digits)
    return vector_lines(("Min", "1Q", "Median", "3Q", "Max"), texts)


def _coefficients(estimates: list[Row], test: str, digits: int, ledger: Ledger) -> list[str]:
    columns = [
        Column("Estimate", "estimate", "coef", [row.coef for row in estimates]),
        Column("Std. Error", "estimate", "se", [row.se for row in estimates]),
        Column(f"{test} value", "statistic", "statistic", [row.statistic for row in estimates]),
        Column(f"Pr(>|{test}|)", "p", "p", [row.p for row in estimates]),
    ]
    return coefficient_matrix([row.term for row in estimates], columns, digits, ledger)


def _missingness(fit: Fit) -> list[str]:
    if not fit.dropped:
        return []
    return [f"  ({fit.dropped} observation{'s' * (fit.dropped > 1)} deleted due to missingness)"]


def _glm(fit: Fit, digits: int, ledger: Ledger) -> list[str]:
    family = fit.model.family
    scored = score_as_r(family, fit.X, fit.y)
    estimates = scored_rows(fit, scored, "r")
    call, name = r_call(fit.model, as_echoed=True), "poisson" if family == "poisson" else "binomial"
    if family == "negbin":
        theta = ledger.hide.get("theta")
        call = f"{call[:-1]}, init.theta = {theta or format_number(scored.theta, 10)}, link = log)"
        name = f"Negative Binomial({theta or format_number(round(scored.theta, 4))})"
    null, residual = fit.null_deviance, fit.deviance
    deviances = format_numbers([null, residual], digits + 1)
    df_null = fit.df_resid + model_df(fit)
    df_spec = f"{len(str(df_null))}d"
    return [
        *("", "Call:", *deparsed(call), ""),
        *("Coefficients:", *_coefficients(estimates, "z", digits, ledger), ""),
        f"(Dispersion parameter for {name} family taken to be 1)",
        "",
        f"    Null deviance: {ledger.show('null_deviance', null, deviances[0])}"
        f"  on {ledger.count('df_null', df_null)}  degrees of freedom",
        f"Residual deviance: {ledger.show('deviance', residual, deviances[1])}"
        f"  on {ledger.count('df_resid', fit.df_resid, df_spec)}  degrees of freedom",
        *_missingness(fit),
        f"AIC: {ledger.show('aic', fit.aic, format_number(fit.aic, digits + 1))}",
        "",
        f"Number of Fisher Scoring iterations: {scored.iterations}",
        "",
        *(_theta(fit, scored, ledger) if family == "negbin" else ()),
    ]


def _theta(fit: Fit, scored: Scored, ledger: Ledger) -> list[str]:
    decimals = max(2 - magnitude(scored.theta_se), 0)
    theta, se = (
        ledger.show(name, value, format_number(round(value, decimals), nsmall=decimals))
        for name, value in (("theta", scored.theta), ("theta_se", scored.theta_se))
    )
    doubled = 2 * fit.loglik
    text = ledger.hide.get("loglik") or ledger.show(
        "twice_loglik", doubled, format_number(round(doubled, 3), nsmall=decimals)
    )
    return [
        "",
        f"              Theta:  {theta} ",
        f"          Std. Err.:  {se} ",
        "",
        f" 2 x log-likelihood:  {text} ",
    ]
