"""R runs the command that a solution shows, and must print just what the question showed."""

import re

import numpy as np
import pytest
from support.display_cases import DATA, EXOTIC, PLAIN, WITH_FIXEST, fitted, run_r, simulate, write_csv

from paribus.generator.displays.analysis_of_variance import anova, anova_nested
from paribus.generator.displays.commands import fit_command
from paribus.generator.displays.r_numbers import format_numbers, format_p_values
from paribus.generator.displays.summaries import summary


def as_in_newer_r(text):
    """R dropped the deviance residuals from the summary in 4.3."""
    return re.sub(r"Deviance Residuals: \n.*?\n\n", "", text, flags=re.DOTALL)


def compare(pairs, folder):
    for (code, ours), theirs in zip(pairs, run_r([code for code, _ in pairs], folder), strict=True):
        assert ours == as_in_newer_r(theirs), code


@pytest.mark.needs("Rscript")
def test_numbers_are_formatted_as_r_does(tmp_path):
    rng, pairs = np.random.default_rng(1), []
    for digits in rng.integers(1, 8, 300).tolist():
        values = (rng.normal(size=3) * 10.0 ** rng.integers(-7, 9)).round(rng.integers(0, 10)).tolist()
        p = (rng.random(3) ** rng.choice([1, 9, 90])).tolist()
        for function, ours, numbers in (
            ("format", format_numbers, values),
            ("format.pval", format_p_values, p),
        ):
            code = f'cat({function}(c({str(numbers)[1:-1]}), digits = {digits}), sep = "|")'
            pairs.append((code, "|".join(ours(numbers, digits))))
    compare(pairs, tmp_path)


@pytest.mark.needs("Rscript")
def test_summaries_and_anovas_match_r(tmp_path):
    pairs = []
    for seed in range(12):
        data = simulate(seed, n=60 + 37 * seed, unit=10.0 ** (seed % 7 - 2))
        data.loc[: seed % 3 - 1, "x"] = np.nan
        write_csv(data, tmp_path / f"{seed}.csv")
        for case in PLAIN:
            fit, extra = fitted(case, data), seed % 4 // 2 * 2
            command = fit_command(fit.model, "r", f"{seed}.csv").text
            ours = summary(fit, extra_digits=extra).block.text
            pairs.append((f"{command}\nprint(summary(m), digits = {4 + extra})", ours))
            if fit.gaussian:
                pairs.append(
                    (f"print(anova(m), digits = {5 + extra})", anova(fit, extra_digits=extra).block.text)
                )
    compare(pairs, tmp_path)


@pytest.mark.needs("Rscript")
def test_every_kind_of_formula_runs_in_r(tmp_path):
    pairs = []
    for case in EXOTIC:
        fit = fitted(case)
        command = fit_command(fit.model, "r", str(DATA / "displays" / "sample.csv")).text
        pairs.append((f"{command}\nsummary(m)", summary(fit).block.text))
    compare(pairs, tmp_path)


@pytest.mark.needs("Rscript")
def test_comparisons_and_tiny_samples_match_r(tmp_path):
    data = simulate(3)
    write_csv(data, tmp_path / "d.csv")
    pairs = [('d <- read.csv("d.csv")', "")]
    for outcome, family, call in (
        ("y", "gaussian", "lm({}, d)"),
        ("b", "logit", "glm({}, binomial, d)"),
        ("k", "poisson", "glm({}, poisson, d)"),
    ):
        formulas = f"{outcome} ~ x", f"{outcome} ~ x * h + z"
        small, large = (fitted((formula, family, None), data) for formula in formulas)
        calls, test = (
            [call.format(formula) for formula in formulas],
            ', test = "Chisq"' * (family != "gaussian"),
        )
        pairs.append((f"anova({', '.join(calls)}{test})", anova_nested(small, large).block.text))
        pairs.append((f"anova({calls[1]}{test})", anova(large).block.text))
    negbin = fitted(("k ~ x + h", "negbin", None), data)
    pairs.append(("anova(MASS::glm.nb(k ~ x + h, d))", anova(negbin).block.text))
    pairs.append(("d <- d[1:7, ]; summary(lm(y ~ x, d))", summary(fitted(PLAIN[0], data[:7])).block.text))
    compare(pairs, tmp_path)


def test_a_formula_with_i_is_left_to_fixest():
    fit = fitted(WITH_FIXEST[0])
    assert "feols(" in fit_command(fit.model, "r", "d.csv").text
    assert summary(fit, "r") == summary(fit, "fixest")
