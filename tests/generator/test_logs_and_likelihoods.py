"""Percent rises against algebra by hand; likelihoods, count variances and simulations against R."""

import math
import subprocess

import pytest
from support.authoring import variant_of, wrong_values

from paribus.generator.blocks import Download
from paribus.grader.errors import ParibusError

COUNTS = "model: y ~ x + d\nfamily: negbin\nn: 300\nroles: {x: educ, d: union}"
BOTH_MODELS = """
{% set poisson = refit(family="poisson") %}
{{ data() }}
{{ models(poisson, refit(), statistics=["n", "loglik", "theta"]) }}
"""
IN_R = """
m <- MASS::glm.nb(absences ~ educ + union, data = d)
poisson <- glm(absences ~ educ + union, family = "poisson", data = d)
at <- data.frame(educ = 12, union = 1)
"""


def rise_in(folder, term, asked):
    head = (
        f"model: y ~ {term}\ndata: none\nroles: {{x: firm_size}}\n"
        f"truth: {{coefficients: {{intercept: 3, '{term}': 6}}}}"
    )
    return variant_of(folder, head, f"{{{{ equation() }}}}\n\nHow much? {{{{ number({asked}) }}}}").parts[0]


def from_r(folder, variant, expressions):
    data = next(block for block in variant.parts[0].lead if isinstance(block, Download))
    (folder / "d.csv").write_text(data.text, encoding="utf-8")
    script = f'd <- read.csv("d.csv")\n{IN_R}\ncat(sprintf("%.12g", c({", ".join(expressions)})))'
    done = subprocess.run(["Rscript", "-"], input=script, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return [float(value) for value in done.stdout.split()]


def asking(quantities):
    return "\n\n".join(f"What? {{{{ number({asked}) }}}}" for asked in quantities)


@pytest.mark.parametrize(
    ("term", "asked", "key", "mistakes"),
    [
        ("log(x)", "rise(x, 100)", 6 * math.log(2), {"doubling-as-log-unit": 6, "factor-not-logged": 12}),
        ("log(x)", "rise(x, -50)", -6 * math.log(2), {"wrong-log-base": -6 * math.log10(2)}),
        ("log(x)", "rise(x, 40)", 6 * math.log(1.4), {"percent-as-log-change": 2.4, "off-by-100": 240}),
        (
            "log(x)",
            "rise(x, 3, exact=false)",
            0.18,
            {"change-not-scaled": 0.06, "exact-for-shortcut": 6 * math.log(1.03)},
        ),
        ("log2(x)", "rise(x, 100)", 6, {"wrong-log-base": 6 * math.log(2)}),
        ("log10(x)", "rise(x, 100)", 6 * math.log10(2), {"doubling-as-log-unit": 6}),
    ],
)
def test_a_percent_rise_in_a_logged_predictor(tmp_path, term, asked, key, mistakes):
    part = rise_in(tmp_path, term, asked)
    assert part.key.value == pytest.approx(key)
    assert {name: wrong_values(part)[name] for name in mistakes} == pytest.approx(mistakes)


@pytest.mark.parametrize(
    ("term", "asked", "message"),
    [("x", "rise(x, 10)", "only as its log"), ("log(x)", "rise(x, -100)", "stay above zero")],
)
def test_a_rise_that_has_no_one_answer_is_refused(tmp_path, term, asked, message):
    with pytest.raises(ParibusError, match=message):
        rise_in(tmp_path, term, asked)


@pytest.mark.needs("Rscript")
@pytest.mark.parametrize("layout", ["r", "stata"])
def test_likelihoods_and_variances_agree_with_r(tmp_path, layout):
    """Stata prints alpha where R prints theta."""
    checks = {
        "aic()": "AIC(m)",
        "bic()": "BIC(m)",
        "poisson.aic()": "AIC(poisson)",
        "parameters()": "attr(logLik(m), 'df')",
        "lr_test(poisson).statistic": "2 * (logLik(m) - logLik(poisson))",
        "lr_test(refit('y ~ 1')).df": "2",
        "count_variance(5)": "m$family$variance(5)",
        "chi_squared(3)": "round(qchisq(0.95, 3), 3)",
    }
    variant = variant_of(tmp_path, COUNTS, BOTH_MODELS + asking(checks), layout=layout)
    expected = from_r(tmp_path, variant, checks.values())
    assert [part.key.value for part in variant.parts] == pytest.approx(expected, rel=1e-5)


def test_mistakes_with_likelihoods_lie_where_algebra_puts_them(tmp_path):
    quantities = ["aic(), decimals=1", "lr_test(poisson).statistic"]
    aic, ratio = variant_of(tmp_path, COUNTS, BOTH_MODELS + asking(quantities)).parts
    gaps = {name: value - aic.key.value for name, value in wrong_values(aic).items()}
    assert gaps["theta-not-counted"] == pytest.approx(-2)
    assert gaps["penalty-subtracted"] == pytest.approx(-16)
    assert gaps["penalties-swapped"] == pytest.approx(4 * (math.log(300) - 2))
    assert wrong_values(ratio)["loglik-not-doubled"] == pytest.approx(ratio.key.value / 2)
    assert wrong_values(ratio)["sign-of-lr"] == pytest.approx(-ratio.key.value)


def test_models_that_are_not_nested_get_no_likelihood_ratio_test(tmp_path):
    with pytest.raises(ParibusError, match="not a smaller model nested"):
        variant_of(tmp_path, COUNTS, BOTH_MODELS + asking(["lr_test(refit('y ~ log(x)')).statistic"]))


@pytest.mark.needs("Rscript")
def test_simulations_agree_with_the_theory_in_r(tmp_path):
    mean, error = "predict(m, at, type = 'response')", "predict(m, at, se.fit = TRUE)$se.fit"
    checks = {
        "draws.index(at).sd": error,
        "draws.expected(at).percentile(97.5)": f"{mean} * exp(qnorm(0.975) * {error})",
        "(draws.index(at) - draws.index({x: 12, d: 0})).sd": "sqrt(vcov(m)['union', 'union'])",
        "draws.predicted(at).mean": mean,
        "draws.predicted(at).sd": f"sqrt(m$family$variance({mean}))",
    }
    opening = "{% set draws, at = simulate(100000), {x: 12, d: 1} %}{{ data() }}\n\n"
    variant = variant_of(tmp_path, COUNTS, opening + asking(checks))
    expected = from_r(tmp_path, variant, checks.values())
    assert [part.key.value for part in variant.parts] == pytest.approx(expected, rel=0.02)


def test_a_simulated_scenario_needs_every_predictor(tmp_path):
    with pytest.raises(ParibusError, match="Give union too"):
        variant_of(tmp_path, COUNTS, asking(["simulate().expected({x: 12}).mean"]))
