"""Coefficients set as a table, the way a paper prints them: for one model, or several side by side."""

from collections.abc import Sequence

from paribus.generator.algebra.rounding import magnitude
from paribus.generator.blocks import Table
from paribus.generator.displays.report import Report, Row, report
from paribus.generator.displays.shown import NOTHING, Hidden, Layout, Ledger, Shown, ShownModels, ledgers
from paribus.generator.markdown import code
from paribus.generator.model import Fit
from paribus.grader.errors import ParibusError

SIGNIFICANT_DIGITS = 4
STATISTICS = {  # each one's label and decimals
    "n": ("Observations", 0),
    "df_resid": ("Residual df", 0),
    "r2": ("R²", 3),
    "adj_r2": ("Adjusted R²", 3),
    "sigma": ("Residual SE", None),
    "f": ("F", 2),
    "loglik": ("Log-likelihood", 2),
    "aic": ("AIC", 2),
    "bic": ("BIC", 2),
    "deviance": ("Deviance", 2),
    "null_deviance": ("Null deviance", 2),
    "theta": ("θ", None),
    "alpha": ("α", None),
}


def coefficient_table(
    fit: Fit, layout: Layout = "r", *, extra_digits: int = 0, hide: Hidden = NOTHING
) -> Shown:
    numbers, ledger = report(fit, layout), Ledger(hide, aligned=False)
    rows = tuple(
        (
            code(row.label),
            *_estimate_and_se(row, extra_digits, ledger),
            ledger.show(f"statistic:{row.term}", row.statistic, f"{row.statistic:z.{2 + extra_digits}f}"),
            ledger.show(f"p:{row.term}", row.p, p_value(row.p, 3 + extra_digits)),
        )
        for row in numbers.rows
    )
    wanted = ("n", "r2") if numbers.test == "t" else ("n", "loglik", _named_by(layout, "theta"))
    facts = ", ".join(
        f"{'n' if name == 'n' else STATISTICS[name][0].replace('Log', 'log')} = {text}"
        for name in wanted
        if (text := _statistic(numbers, name, extra_digits, ledger))
    )
    header = ("Term", "Estimate", "Std. error", numbers.test, "p")
    note = f"Outcome: {code(numbers.outcome)}. {facts}."
    return Shown(Table(header, rows, note=note), ledger.figures)


def model_table(
    fits: Sequence[Fit],
    layout: Layout = "r",
    labels: Sequence[str] | None = None,
    statistics: Sequence[str] = ("n", "r2"),
    *,
    extra_digits: int = 0,
    hide: Hidden = NOTHING,
) -> ShownModels:
    """A column for each fit. A statistic that none of them has, such as the R² of a logit, is left out."""
    if unknown := [name for name in statistics if name not in STATISTICS]:
        raise ParibusError(f"A table has no statistic '{unknown[0]}'. Choose from {', '.join(STATISTICS)}.")
    labels = labels or [f"({number})" for number in range(1, len(fits) + 1)]
    if len(labels) != len(fits):
        raise ParibusError(f"The table has {len(fits)} models and {len(labels)} labels. Give one for each.")
    columns = list(
        zip([report(fit, layout) for fit in fits], ledgers(len(fits), hide, aligned=False), strict=True)
    )

    cells: dict[str, list[str]] = {}
    for position, (numbers, ledger) in enumerate(columns):
        for row in numbers.rows:
            estimate, se = _estimate_and_se(row, extra_digits, ledger)
            cells.setdefault(row.label, [""] * len(fits))[position] = f"{estimate} ({se})"
    order = sorted(cells, key=lambda label: label == "_cons")  # Stata's intercept stays last
    rows = tuple((code(label), *cells[label]) for label in order)

    footer = []
    outcomes = [code(numbers.outcome) for numbers, _ in columns]
    note = "Standard errors are in parentheses."
    if len(set(outcomes)) == 1:
        note = f"Outcome: {outcomes[0]}. {note}"
    else:
        footer.append(("Outcome", *outcomes))
    for name in dict.fromkeys(_named_by(layout, name) for name in statistics):
        texts = [_statistic(numbers, name, extra_digits, ledger) for numbers, ledger in columns]
        if any(texts):
            footer.append((STATISTICS[name][0], *texts))
    table = Table(("Term", *labels), rows, tuple(footer), note=note)
    return ShownModels(table, [ledger.figures for _, ledger in columns])


def significant(value: float, extra_digits: int) -> str:
    # Twelve decimals is the limit, as an estimate that is zero by design comes out as 1e-16.
    decimals = min(12, SIGNIFICANT_DIGITS + extra_digits - 1 - magnitude(value))
    return f"{value:z.{max(0, decimals)}f}"


def _estimate_and_se(row: Row, extra_digits: int, ledger: Ledger) -> tuple[str, str]:
    return (
        ledger.show(f"coef:{row.term}", row.coef, significant(row.coef, extra_digits)),
        ledger.show(f"se:{row.term}", row.se, significant(row.se, extra_digits)),
    )


def p_value(p: float, decimals: int) -> str:
    return f"{p:.{decimals}f}" if p >= 10**-decimals else f"< {10**-decimals:.{decimals}f}"


def _named_by(layout: Layout, statistic: str) -> str:
    """statsmodels and Stata report a negative binomial's alpha, which is 1/theta."""
    return "alpha" if statistic == "theta" and layout in ("statsmodels", "stata") else statistic


def _statistic(numbers: Report, name: str, extra_digits: int, ledger: Ledger) -> str:
    if (value := numbers.statistics.get(name)) is None:
        return ""
    decimals = STATISTICS[name][1]
    if decimals is None:
        return ledger.show(name, value, significant(value, extra_digits))
    return ledger.show(name, value, f"{value:z.{decimals and decimals + extra_digits}f}")
