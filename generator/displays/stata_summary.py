"""The output of Stata 17's regress, logit, probit, poisson and nbreg, as with the option `nolog`."""

import math
import re

from scipy import special

from paribus.generator.algebra.rounding import magnitude
from paribus.generator.displays.report import (
    Report,
    Row,
    against_null,
    alpha_row,
    critical_value,
    f_p_value,
    model_df,
    report,
)
from paribus.generator.displays.shown import Ledger
from paribus.generator.displays.stata_spelling import value_labels
from paribus.generator.model import Fit
from paribus.generator.model.families import loglik
from paribus.generator.model.r_scoring import score_as_r

_TITLES = {"logit": "Logistic", "probit": "Probit", "poisson": "Poisson", "negbin": "Negative binomial"}
_STUB = 12  # the least width of the column of names


def stata_summary(fit: Fit, ledger: Ledger) -> list[str]:
    numbers = report(fit, "stata")
    head = _regress_head(fit, ledger) if fit.gaussian else _likelihood_head(fit, ledger)
    return [*head, "", *_coefficients(fit, numbers, ledger)]


def general(value: float, width: int = 9) -> str:
    """Stata's %9.0g and its kin: the digits that fit beside a sign and a point, and no leading zero."""
    digits = width - 2
    if value and not 1e-5 <= abs(value) < 10**digits - 0.5:
        return f"{value:.{width - 7}e}"
    text = f"{value:z#.{digits - max(0, magnitude(value) + 1)}f}".rstrip("0").rstrip(".")
    return re.sub(r"^(-?)0\.", r"\1.", text) or "0"


def _regress_head(fit: Fit, ledger: Ledger) -> list[str]:
    def source(name: str, label: str, squares: float, df: int, df_name: str) -> str:
        mean = ledger.show(f"mean_sq:{label}", squares / df, general(squares / df, 11)) if df else "."
        total = ledger.show(f"sum_sq:{label}", squares, general(squares, 11))
        return f"{name:>12} |{total:>12}{ledger.count(df_name, df, ','):>10}{mean:>12}"

    df_model, rule = model_df(fit), f"{'-' * 13}+{'-' * 34}"
    left = [
        "      Source |       SS           df       MS   ",
        rule,
        source("Model", "Model", fit.null_deviance - fit.deviance if df_model else 0, df_model, "df_model"),
        source("Residual", "Residuals", fit.deviance, fit.df_resid, "df_resid"),
        rule,
        source("Total", "Total", fit.null_deviance, df_model + fit.df_resid, "df_null"),
    ]
    degrees = f"F({ledger.count('df_model', df_model)}, {ledger.count('df_resid', fit.df_resid)})"
    right = {
        "Number of obs": ledger.count("n", fit.n, ","),
        degrees: ledger.show("f", fit.f, f"{fit.f:.2f}") if df_model else "0.00",
        "Prob > F": ledger.show("f_p", f_p_value(fit), f"{f_p_value(fit):.4f}") if df_model else ".",
        "R-squared": ledger.show("r2", fit.r2, f"{fit.r2:.4f}"),
        "Adj R-squared": ledger.show("adj_r2", fit.adj_r2, f"{fit.adj_r2:.4f}"),
        "Root MSE": ledger.show("sigma", fit.sigma, general(fit.sigma, 7 if 1e-3 < fit.sigma < 99999 else 9)),
    }
    return [
        f"{line}   {label:<16}={text:>10}" for line, (label, text) in zip(left, right.items(), strict=True)
    ]


def _likelihood_head(fit: Fit, ledger: Ledger) -> list[str]:
    test = against_null(fit)
    right = {"Number of obs": ledger.count("n", fit.n, ",")}
    if fit.model.intercept and fit.model.terms:
        right |= {
            f"LR chi2({ledger.count('df_model', model_df(fit))})": ledger.show(
                "lr", test["lr"], f"{test['lr']:.2f}"
            ),
            "Prob > chi2": ledger.show("lr_p", test["lr_p"], f"{test['lr_p']:.4f}"),
            "Pseudo R2": ledger.show("pseudo_r2", test["pseudo_r2"], f"{test['pseudo_r2']:.4f}"),
        }
    width = max(6, *map(len, right.values()))
    lines = [f"{label:<13} = {text:>{width}}" for label, text in right.items()] + [""] * (4 - len(right))
    left = [
        f"{_TITLES[fit.model.family]} regression",
        "",
        "Dispersion: mean" * (fit.theta is not None),
        f"Log likelihood = {ledger.show('loglik', fit.loglik, general(fit.loglik, 10)):>10}",
    ]
    return [(start + end.rjust(78 - len(start))).rstrip() for start, end in zip(left, lines, strict=True)]


def _coefficients(fit: Fit, numbers: Report, ledger: Ledger) -> list[str]:
    """A factor or a product has its name on a line of its own, with blank lines around the whole."""
    levels, reach = value_labels(fit.model), critical_value(fit)
    test = numbers.test
    table = [
        (numbers.outcome, f" Coefficient  Std. err.      {test}    P>|{test}|     [95% conf. interval]"),
        None,
    ]
    above = ""
    for row in numbers.rows:
        atoms = row.label.split("#")
        dummies = [levels[atom] for atom in atoms if atom in levels]
        term = re.sub(r"\b\d+\.", "", row.label) if dummies or len(atoms) > 1 else ""
        if term != above:
            table += [("", "")] * (row is not numbers.rows[0]) + [(term, "")] * bool(dummies)
        above = term
        name = "#".join(dummies) + " " if dummies else row.label
        table.append((name, _cells(row, row.coef - reach * row.se, row.coef + reach * row.se, ledger)))
    if fit.theta is not None:
        table += _dispersion(alpha_row(fit), reach, ledger)
    stub = max(_STUB, *(len(entry[0]) for entry in table if entry))
    lines = [
        f"{entry[0]:>{stub}} |{entry[1]}" if entry else f"{'-' * (stub + 1)}+{'-' * 64}" for entry in table
    ]
    rule = "-" * (stub + 66)
    return [rule, *lines, rule, *([_poisson_test(fit, ledger)] if fit.theta is not None else [])]


def _cells(row: Row, lower: float, upper: float, ledger: Ledger, tested: bool = True) -> str:
    def number(figure: str, value: float) -> str:
        name = "alpha" if (figure, row.label) == ("coef", "alpha") and not tested else f"{figure}:{row.term}"
        return ledger.show(name, value, general(value))

    statistic = ledger.show(f"statistic:{row.term}", row.statistic, f"{row.statistic:.2f}") if tested else ""
    p = ledger.show(f"p:{row.term}", row.p, f"{row.p:.3f}") if tested else ""
    return (
        f"{number('coef', row.coef):>11}{number('se', row.se):>11}{statistic:>9}{p:>8}"
        f"{number('lower', lower):>13}{number('upper', upper):>12}"
    )


def _dispersion(alpha: Row, reach: float, ledger: Ledger) -> list[tuple[str, str] | None]:
    """Stata estimates the log of alpha, and transforms the ends of its interval back."""
    logged = alpha._replace(
        term="lnalpha", label="/lnalpha", coef=math.log(alpha.coef), se=alpha.se / alpha.coef
    )
    lower, upper = logged.coef - reach * logged.se, logged.coef + reach * logged.se
    return [
        None,
        (logged.label, _cells(logged, lower, upper, ledger, tested=False)),
        None,
        (alpha.label, _cells(alpha, math.exp(lower), math.exp(upper), ledger, tested=False)),
    ]


def _poisson_test(fit: Fit, ledger: Ledger) -> str:
    """alpha = 0 is on the edge of its range, which halves the p-value."""
    lr = max(0.0, 2 * (fit.loglik - loglik("poisson", fit.y, score_as_r("poisson", fit.X, fit.y).mean, None)))
    p = float(special.chdtrc(1, lr)) / 2
    start = f"LR test of alpha=0: chibar2(01) = {ledger.show('alpha_lr', lr, f'{lr:.2f}')}"
    return start + f"Prob >= chibar2 = {ledger.show('alpha_p', p, f'{p:.3f}')}".rjust(78 - len(start))
