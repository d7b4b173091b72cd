"""Python runs the command that a solution shows, and statsmodels must print what the question showed."""

import re

import pytest
from statsmodels.stats.anova import anova_lm
from support.display_cases import EXOTIC, PLAIN, SAMPLE, WITH_FIXEST, fitted, simulate, write_csv

from paribus.generator.displays.analysis_of_variance import anova, anova_nested
from paribus.generator.displays.commands import fit_command, term_name
from paribus.generator.displays.summaries import summary


def run(fit, path=SAMPLE):
    variables = {}
    exec(fit_command(fit.model, "statsmodels", str(path)).text, variables)
    return variables


def without_clock(text):
    """The OLS summary's left column closes up, and the others keep the gap."""
    lines = text.split("\n")
    split = lines[2].index("R-squared" if "OLS" in lines[0] else "No. Obs") - 2
    end = next(row for row in range(2, len(lines)) if lines[row].startswith("="))
    left, right = [line[:split] for line in lines[2:end]], [line[split:] for line in lines[2:end]]
    if "OLS" in lines[0]:
        left, right = left[:3] + left[5:], right[:-2]
    else:
        left[3:5] = [" " * split] * 2
    return "\n".join([*lines[:2], *map(str.__add__, left, right), *lines[end:]])


@pytest.mark.parametrize("case", PLAIN + EXOTIC + WITH_FIXEST, ids=lambda case: case[0])
def test_the_command_gives_the_coefficients_and_the_summary(case):
    fit = fitted(case)
    variables = run(fit)
    for name, value in fit.coef.items():
        assert variables["m"].params[term_name(fit.model, name, "statsmodels")] == pytest.approx(
            value, rel=1e-5
        )
    ours, theirs = summary(fit, "statsmodels").block.text, without_clock(str(variables["m"].summary()))
    if not fit.model.terms:  # its R² is a rounding error of either sign
        ours, theirs = (re.sub("-0.000$", " 0.000", text, flags=re.MULTILINE) for text in (ours, theirs))
    assert ours == theirs


@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
def test_anova_has_patsys_order_and_pandas_layout(unit, tmp_path):
    data = simulate(5, unit=unit)
    write_csv(data, tmp_path / "d.csv")
    small, large = (fitted((formula, "gaussian", None), data) for formula in ("y ~ x", "y ~ x * g + z"))
    models = [run(fit, tmp_path / "d.csv")["m"] for fit in (small, large)]
    assert anova(large, "statsmodels").block.text == anova_lm(models[1]).to_string()
    assert anova_nested(small, large, "statsmodels").block.text == anova_lm(*models).to_string()


def test_a_level_called_none_is_not_taken_for_missing(tmp_path):
    data = simulate(2).replace("mid", "None")
    write_csv(data, tmp_path / "d.csv")
    fit = fitted(("y ~ scale(x) + I(k > 2) + g", "gaussian", None), data)
    model = run(fit, tmp_path / "d.csv")["m"]
    assert model.nobs == len(data)
    assert sorted(model.params) == pytest.approx(sorted(fit.params))
