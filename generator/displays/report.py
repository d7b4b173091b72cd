"""The numbers that each program reports for one fit. The estimates are the same everywhere, but:

- for a probit or a negative binomial, R takes its standard errors from the expected information, and
  statsmodels and Stata from the observed;
- fixest scales the variances of a GLM by (n - 1)/(n - k);
- in AIC and BIC, only R counts sigma as a parameter, and only fixest does not count theta;
- statsmodels and Stata report alpha, which is 1/theta.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy import special

from paribus.generator.displays.commands import program_for, spelling
from paribus.generator.displays.shown import Layout
from paribus.generator.model import Fit
from paribus.generator.model.coding import Floats
from paribus.generator.model.families import loglik, theta_information
from paribus.generator.model.r_scoring import Scored, estimate_theta
from paribus.generator.model.results import f_test, two_sided_p


class Row(NamedTuple):
    term: str  # R's name
    label: str  # the program's
    coef: float
    se: float
    statistic: float
    p: float


class Report(NamedTuple):
    outcome: str
    test: str  # "t" or "z"
    rows: list[Row]  # in the program's order
    statistics: dict[str, float]


def report(fit: Fit, layout: Layout) -> Report:
    layout = program_for(fit.model, layout)
    words = spelling(fit.model, layout)
    if fit.gaussian or layout == "r":
        coef, se, statistic, p = fit.coef, fit.se, fit.statistic, fit.p
        rows = [
            Row(name, label, coef[name], se[name], statistic[name], p[name])
            for name, label in words.labels.items()
        ]
    else:
        conventions = fit.se_conventions  # R's, then the observed information's if it differs, then fixest's
        observed = conventions[1] if fit.model.family in ("probit", "negbin") else fit.se
        rows = z_tests(words.labels, fit.coef, conventions[-1] if layout == "fixest" else observed)
    return Report(words.outcome, "t" if fit.gaussian else "z", rows, _statistics(fit, layout))


def z_tests(labels: Mapping[str, str], coef: Mapping[str, float], se: Mapping[str, float]) -> list[Row]:
    z = {name: coef[name] / se[name] for name in labels}
    return [
        Row(name, label, coef[name], se[name], z[name], float(two_sided_p(z[name], None)))
        for name, label in labels.items()
    ]


def scored_rows(fit: Fit, scored: Scored, layout: Layout) -> list[Row]:
    """The rows as R or fixest prints them, from where its iterations stop."""
    correction = math.sqrt((fit.n - 1) / fit.df_resid) if layout == "fixest" else 1
    coef, se = (
        dict(zip(fit.model.names, values, strict=True))
        for values in (scored.coef.tolist(), (scored.se * correction).tolist())
    )
    return z_tests(spelling(fit.model, layout).labels, coef, se)


def has_constant(fit: Fit) -> bool:
    """statsmodels finds the constant that a full set of dummies adds up to."""
    return fit.model.intercept or bool(np.allclose(fit.X @ np.linalg.lstsq(fit.X, np.ones(fit.n))[0], 1))


def model_df(fit: Fit) -> int:
    return len(fit.params) - fit.model.intercept


def f_p_value(fit: Fit) -> float:
    return float(special.fdtrc(model_df(fit), fit.df_resid, fit.f))


def critical_value(fit: Fit) -> float:
    """The standard errors that a 95% interval reaches to each side."""
    return float(special.stdtrit(fit.df_resid, 0.975) if fit.gaussian else special.ndtri(0.975))


def against_null(fit: Fit) -> dict[str, float]:
    """A GLM against the model with only a constant, which for a negative binomial has a theta of its own."""
    mean = np.full(fit.n, fit.y.mean())
    null = loglik(fit.model.family, fit.y, mean, fit.theta and estimate_theta(fit.y, mean)[0])
    lr = max(0.0, 2 * (fit.loglik - null))
    p = float(special.chdtrc(len(fit.params) - 1, lr))
    return {"null_loglik": null, "lr": lr, "lr_p": p, "pseudo_r2": 1 - fit.loglik / null}


def alpha_row(fit: Fit) -> Row:
    """1/theta, with its standard error from the observed information of all the parameters together."""
    assert fit.theta is not None
    theta, mean, y = fit.theta, fit.fitted, fit.y
    share: Floats = mean / (mean + theta) ** 2
    within = (fit.X.T * (theta * (y + theta) * share)) @ fit.X
    across = fit.X.T @ ((y - mean) * share)
    information = theta_information(y, mean, theta) - across @ np.linalg.solve(within, across)
    se = float(information**-0.5) / theta**2
    return z_tests({"alpha": "alpha"}, {"alpha": 1 / theta}, {"alpha": se})[0]


def _statistics(fit: Fit, layout: Layout) -> dict[str, float]:
    count = fit.parameter_count - (layout != "r" if fit.gaussian else layout == "fixest" and bool(fit.theta))
    statistics = {
        "n": fit.n,
        "df_resid": fit.df_resid,
        "loglik": fit.loglik,
        "aic": -2 * fit.loglik + 2 * count,
        "bic": -2 * fit.loglik + math.log(fit.n) * count,
    }
    if not fit.gaussian:
        statistics |= {"deviance": fit.deviance, "null_deviance": fit.null_deviance}
        if fit.theta is not None:
            statistics |= {"theta": fit.theta} if layout in ("r", "fixest") else {"alpha": 1 / fit.theta}
        return statistics
    statistics |= {"sigma": fit.sigma, "r2": fit.r2, "adj_r2": fit.adj_r2}
    if fit.model.terms:
        statistics |= {"f": fit.f, "f_p": f_p_value(fit)}
    return statistics if fit.model.intercept else statistics | _without_intercept(fit, layout)


def _without_intercept(fit: Fit, layout: Layout) -> dict[str, float]:
    """R and Stata then measure R² about zero. fixest keeps to the mean, and statsmodels sometimes does."""
    n, df = fit.n, len(fit.params) - 1
    unexplained = fit.deviance / (n * float(fit.y.var()))
    if layout == "fixest":
        return {"r2": 1 - unexplained * n / (n - 1), "adj_r2": 1 - unexplained * n / fit.df_resid}
    if layout != "statsmodels" or not has_constant(fit):
        return {}
    test = f_test((1 / unexplained - 1) * fit.df_resid / df, df, fit.df_resid, fit.deviance)
    adj_r2 = 1 - unexplained * (n - 1) / fit.df_resid
    return {"r2": 1 - unexplained, "adj_r2": adj_r2, "f": test.value, "f_p": test.p}
