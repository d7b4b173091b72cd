"""statsmodels' `summary()` of OLS, Logit, Probit, Poisson and NegativeBinomial, less its date and time.

The real one has a fixed number of decimals, at which a slope of 0.00004 in grams is useless. `extra_digits`
widens the same table.
"""

import math
from itertools import zip_longest

import numpy as np
from statsmodels.stats import stattools

from paribus.generator.displays.report import (
    Report,
    against_null,
    alpha_row,
    critical_value,
    has_constant,
    report,
)
from paribus.generator.displays.shown import Ledger
from paribus.generator.model import Fit

Entry = tuple[str, str]
_MODELS = {
    "gaussian": "OLS",
    "logit": "Logit",
    "probit": "Probit",
    "poisson": "Poisson",
    "negbin": "NegativeBinomial",
}


def statsmodels_summary(fit: Fit, extra_digits: int, ledger: Ledger) -> list[str]:
    numbers, name = report(fit, "statsmodels"), _MODELS[fit.model.family]
    numbers.statistics.update({} if fit.gaussian else against_null(fit))
    left, right = (_ols_head if name == "OLS" else _discrete_head)(fit, numbers, extra_digits, ledger)
    head = _two_columns([("Dep. Variable:", numbers.outcome), ("Model:", name), *left], right)
    heading, *rows = _coefficients(fit, numbers, extra_digits, ledger)
    width = len(head[0])
    lines = [f"{name} Regression Results".center(width), "=" * width, *head]
    lines += ["=" * len(heading), heading, "-" * len(heading), *rows]
    return lines + (_ols_foot(fit) if name == "OLS" else ["=" * len(heading)])


def _two_columns(left: list[Entry], right: list[Entry]) -> list[str]:
    right = [(f"  {label:<19}", text) for label, text in right]
    right += [("", "")] * (len(left) - len(right))

    def lines(entries: list[Entry]) -> list[str]:
        label_width, text_width = (max(18, *map(len, cells)) for cells in zip(*entries, strict=True))
        return [f"{label:<{label_width}} {text:>{text_width}}" for label, text in entries]

    return [f"{first} {second}" for first, second in zip_longest(lines(left), lines(right), fillvalue="")]


def _sizes(fit: Fit, ledger: Ledger) -> list[Entry]:
    return [
        ("No. Observations:", ledger.count("n", fit.n)),
        ("Df Residuals:", ledger.count("df_resid", fit.df_resid)),
        ("Df Model:", ledger.count("df_model", len(fit.params) - (not fit.gaussian or has_constant(fit)))),
    ]


def _entries(
    numbers: Report, extra_digits: int, ledger: Ledger, *wanted: tuple[str, str, int, str]
) -> list[Entry]:
    """Each wanted figure is its label, its id, its precision, and `f` or `g`."""
    entries = []
    for label, name, precision, kind in wanted:
        value = numbers.statistics.get(name, math.nan)
        text = (
            "nan"
            if math.isnan(value)
            else ledger.show(name, value, f"{value:#.{precision + extra_digits}{kind}}")
        )
        entries.append((label, text))
    return entries


def _ols_head(
    fit: Fit, numbers: Report, extra_digits: int, ledger: Ledger
) -> tuple[list[Entry], list[Entry]]:
    about = " (uncentered)" * (not has_constant(fit))
    left = [("Method:", "Least Squares"), *_sizes(fit, ledger), ("Covariance Type:", "nonrobust")]
    return left, _entries(
        numbers,
        extra_digits,
        ledger,
        (f"R-squared{about}:", "r2", 3, "f"),
        (f"Adj. R-squared{about}:", "adj_r2", 3, "f"),
        ("F-statistic:", "f", 4, "g"),
        ("Prob (F-statistic):", "f_p", 3, "g"),
        ("Log-Likelihood:", "loglik", 5, "g"),
        ("AIC:", "aic", 4, "g"),
        ("BIC:", "bic", 4, "g"),
    )


def _discrete_head(
    fit: Fit, numbers: Report, extra_digits: int, ledger: Ledger
) -> tuple[list[Entry], list[Entry]]:
    left = [("Method:", "MLE"), ("", ""), ("", ""), ("converged:", "True"), ("Covariance Type:", "nonrobust")]
    return left, _sizes(fit, ledger) + _entries(
        numbers,
        extra_digits,
        ledger,
        ("Pseudo R-squ.:", "pseudo_r2", 4, "g"),
        ("Log-Likelihood:", "loglik", 5, "g"),
        ("LL-Null:", "null_loglik", 5, "g"),
        ("LLR p-value:", "lr_p", 4, "g"),
    )


def _coefficients(fit: Fit, numbers: Report, extra_digits: int, ledger: Ledger) -> list[str]:
    def number(name: str, value: float, decimals: int = 3) -> str:
        kind = "f" if 1e-4 <= abs(value) < 1e4 else "g"
        return ledger.show(name, value, f"{value:.{decimals + extra_digits}{kind}}")

    table = [["", "coef", "std err", numbers.test, f"P>|{numbers.test}|", "[0.025", "0.975]"]]
    alpha, reach = alpha_row(fit) if fit.theta else None, critical_value(fit)
    for row in [*numbers.rows, *filter(None, [alpha])]:
        lower, upper = row.coef - reach * row.se, row.coef + reach * row.se
        table.append(
            [
                row.label,
                number("alpha" if row is alpha else f"coef:{row.term}", row.coef, 4),
                number(f"se:{row.term}", row.se),
                number(f"statistic:{row.term}", row.statistic),
                ledger.show(f"p:{row.term}", row.p, f"{row.p:.{3 + extra_digits}f}"),
                number(f"lower:{row.term}", lower),
                number(f"upper:{row.term}", upper),
            ]
        )
    columns = zip((10, 10, 10, 10, 10, 11, 11), zip(*table, strict=True), strict=True)
    indent, *widths = (max(least, *map(len, cells)) for least, cells in columns)
    return [" ".join([label.ljust(indent), *map(str.rjust, cells, widths)]) for label, *cells in table]


def _ols_foot(fit: Fit) -> list[str]:
    omnibus, omnibus_p = stattools.omni_normtest(fit.residuals)
    jarque_bera, jarque_bera_p, skew, kurtosis = stattools.jarque_bera(fit.residuals)
    condition = np.linalg.cond(fit.X)
    left = {"Omnibus:": omnibus, "Prob(Omnibus):": omnibus_p, "Skew:": skew, "Kurtosis:": kurtosis}
    table = _two_columns(
        [(label, f"{value:.3f}") for label, value in left.items()],
        [
            ("Durbin-Watson:", f"{stattools.durbin_watson(fit.residuals):.3f}"),
            ("Jarque-Bera (JB):", f"{jarque_bera:.3f}"),
            ("Prob(JB):", f"{jarque_bera_p:#.3g}"),
            ("Cond. No.", f"{condition:#.3g}"),
        ],
    )
    notes = ["Standard Errors assume that the covariance matrix of the errors is correctly specified."]
    if not has_constant(fit):
        notes.insert(
            0, "R² is computed without centering (uncentered) since the model does not contain a constant."
        )
    if condition > 1000:
        notes.append(
            f"The condition number is large, {condition:6.3g}. This might indicate that there are\n"
            "strong multicollinearity or other numerical problems."
        )
    rule = "=" * len(table[0])
    return [rule, *table, rule, "", "Notes:", *(f"[{number}] {note}" for number, note in enumerate(notes, 1))]
