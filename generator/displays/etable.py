"""fixest's `etable`: models side by side, in the console."""

from collections.abc import Sequence

from paribus.generator.algebra.rounding import magnitude, round_to
from paribus.generator.blocks import Printout
from paribus.generator.displays.fixest_summary import SIGNIFICANCE_CODES, fixest_report, scientific
from paribus.generator.displays.r_numbers import matrix_lines
from paribus.generator.displays.report import Report
from paribus.generator.displays.shown import NOTHING, Hidden, Ledger, ShownModels, ledgers
from paribus.generator.model import Fit

_FAMILIES = {
    "gaussian": "OLS",
    "logit": "Logit",
    "probit": "Probit",
    "poisson": "Poisson",
    "negbin": "Neg. Bin.",
}
_LINEAR = {"r2": "R2", "adj_r2": "Adj. R2"}
_GENERALISED = {
    "squared_correlation": "Squared Cor.",
    "pseudo_r2": "Pseudo R2",
    "bic": "BIC",
    "theta": "Over-dispersion",
}


def etable(
    fits: Sequence[Fit], labels: Sequence[str], *, extra_digits: int = 0, hide: Hidden = NOTHING
) -> ShownModels:
    reports, books = [fixest_report(fit) for fit in fits], ledgers(len(fits), hide, aligned=False)
    families = [_FAMILIES[fit.model.family] for fit in fits]
    wanted = _LINEAR if set(families) == {"OLS"} else _GENERALISED
    statistics = {
        name: label for name, label in wanted.items() if any(name in one.statistics for one in reports)
    }
    terms = list(dict.fromkeys(row.label for numbers in reports for row in numbers.rows))
    mixed = len(set(families)) > 1

    above = ["Dependent Var.:", "", *map(_row_label, terms)]
    below = [*["Family"] * mixed, "S.E. type", "Observations", *statistics.values()]
    columns = []
    for fit, label, family, numbers, ledger in zip(fits, labels, families, reports, books, strict=True):
        cells = _estimates(numbers, 4 + extra_digits, ledger)
        top = [numbers.outcome, "", *(cells.get(term, "") for term in terms)]
        bottom = [*[family] * mixed, "IID", ledger.count("n", fit.n, ",")]
        for name in statistics:
            value = numbers.statistics.get(name)
            bottom.append("--" if value is None else ledger.show(name, value, _number(value, 5)))
        columns.append([label, *top, _rule(top + bottom), *bottom])
    lines = matrix_lines([*above, _rule(above + below), *below], columns)
    text = "\n".join([*lines, "---", f"Signif. codes: {SIGNIFICANCE_CODES}"])
    return ShownModels(Printout(text), [ledger.figures for ledger in books])


def _row_label(term: str) -> str:
    return "Constant" if term == "(Intercept)" else term.replace("::", " = ").replace(":", " x ")


def _rule(cells: list[str]) -> str:
    return "_" * max(map(len, cells))


def _estimates(numbers: Report, digits: int, ledger: Ledger) -> dict[str, str]:
    return {
        row.label: ledger.show(f"coef:{row.term}", row.coef, _number(row.coef, digits))
        + ledger.stars(f"p:{row.term}", row.p)
        + f" ({ledger.show(f'se:{row.term}', row.se, _number(row.se, digits))})"
        for row in numbers.rows
    }


def _number(value: float, digits: int) -> str:
    """fixest rounds twice, so that the last digit can be one off: 0.058354 prints as 0.0583."""
    value = round(value, 1) if abs(value) >= 10 ** (digits - 1) else round_to(value, digits)
    power = magnitude(value)
    if not -5 < power < 10:
        return scientific(value, 2)
    if power >= 0:
        return f"{value:,.{max(digits - power - 1, 1)}f}"
    return f"{value:.{digits if abs(value) > 10**-digits else -power}f}"
