"""Keys and misconceptions on given equations, against algebra by hand."""

import io
import math

import pandas as pd
import pytest
import statsmodels.formula.api as smf
from support.authoring import variant_of, wrong_values

from paribus.grader.grade import grade_response, grade_variant

QUADRATIC = "y ~ x + I(x^2)", {"intercept": 9, "x": 0.9, "I(x^2)": -0.02}
CUBIC = "y ~ x + I(x^2) + I(x^3)", {"intercept": 9, "x": 0.9, "I(x^2)": -0.02, "I(x^3)": 0.001}
LINES = "y ~ x * d", {"intercept": 8, "x": 0.5, "d": 6, "x:d": -0.3}
PRODUCT = "y ~ x * z", {"intercept": 8, "x": 0.5, "z": 0.7, "x:z": 0.04}
FACTOR = "y ~ g", {"intercept": 30, "sectorhealth": -4, "sectorindustry": -1.5, "sectorretail": -9}
LOGGED = "log(y) ~ d + x", {"intercept": 2.5, "d": 0.4, "x": 0.01}
LEVEL_LOG = "y ~ log(z)", {"intercept": 3, "log(z)": 6}
BINARY = "y ~ d + x", {"intercept": -1.5, "d": 0.8, "x": 0.05}


def logistic(z):
    return 1 / (1 + math.exp(-z))


def given(folder, equation, body, family="gaussian", **settings):
    model, coefficients = equation
    roles = {"x": "exper", "z": "firm_size" if "log(z)" in model else "educ", "d": "union", "g": "sector"}
    used = {role: name for role, name in roles.items() if role in model.partition("~")[2].replace("log", "")}
    head = (
        f"model: {model}\nfamily: {family}\ndata: none\nroles: {used}\ntruth: "
        f"{{coefficients: {coefficients}}}"
    )
    return variant_of(folder, head, "{{ equation() }}\n\n" + body, **settings)


@pytest.mark.parametrize(
    ("equation", "asked", "key", "mistakes"),
    [
        (
            QUADRATIC,
            "slope(x, at={x: 10})",
            0.5,
            {"dropped-power-rule": 0.7, "ignored-squared-term": 0.9, "step-for-derivative": 0.48},
        ),
        (QUADRATIC, "slope(x, at={x: 10})", 0.5, {"prediction-for-effect": 16, "power-not-lowered": -3.1}),
        (QUADRATIC, "change(x, at={x: 10})", 0.48, {"derivative-for-step": 0.5, "squared-the-change": 0.88}),
        (QUADRATIC, "turning_point(x)", 22.5, {"sign-dropped": -22.5, "dropped-power-rule": 45}),
        (QUADRATIC, "prediction({x: 10})", 16, {"forgot-to-square": 17.8, "dropped-intercept": 7}),
        (CUBIC, "slope(x, at={x: 10})", 0.8, {"ignored-cubic-term": 0.5, "ignored-squared-term": 0.9}),
        (
            LINES,
            "slope(x, at={d: 1})",
            0.2,
            {"ignored-interaction": 0.5, "interaction-alone": -0.3, "added-other-main-effect": 6.2},
        ),
        (LINES, "slope(x, at={d: 0})", 0.5, {"interaction-for-baseline": 0.2}),
        (LINES, "change(d, at={x: 12})", 2.4, {"ignored-interaction": 6, "interaction-not-multiplied": 5.7}),
        (LINES, "intercept({d: 1})", 14, {"groups-swapped": 8}),
        (LINES, "crossing(d, x)", 20, {"ratio-inverted": 0.05}),
        (PRODUCT, "slope(x, at={x: 20, z: 12})", 0.98, {"wrong-partner": 1.3}),
        (
            FACTOR,
            "prediction(g.levels[1])",
            26,
            {"coefficient-as-mean": -4, "baseline-for-group": 30, "all-dummies-summed": 15.5},
        ),
        (
            FACTOR,
            "difference(g.levels[2], g.levels[1])",
            2.5,
            {"coefficients-added": -5.5, "order-reversed": -2.5, "compared-with-baseline": -1.5},
        ),
        (LOGGED, "percent(coef(d))", 49.18247, {"shortcut-for-exact": 40, "one-not-subtracted": 149.18247}),
        (LOGGED, "percent(coef(d), exact=false)", 40, {"exact-for-shortcut": 49.18247, "off-by-100": 0.4}),
        (LEVEL_LOG, "slope(z, at={z: 120})", 0.05, {"forgot-the-log": 6}),
    ],
)
def test_linear_models(tmp_path, equation, asked, key, mistakes):
    (part,) = given(tmp_path, equation, "Find it. {{ number(" + asked + ") }}").parts
    assert part.key.value == pytest.approx(key)
    assert {name: wrong_values(part)[name] for name in mistakes} == pytest.approx(mistakes)
    for name, value in mistakes.items():
        assert grade_response(part.key, str(value)).misconception == name


@pytest.mark.parametrize(
    ("family", "asked", "key", "mistakes"),
    [
        (
            "logit",
            "prediction({d: 1, x: 20})",
            logistic(0.3),
            {"index-as-mean": 0.3, "wrong-link": 0.6179114},
        ),
        ("probit", "prediction({d: 1, x: 20})", 0.6179114, {"wrong-link": logistic(0.3)}),
        ("logit", "change(d, at={x: 20})", logistic(0.3) - logistic(-0.5), {"coefficient-as-effect": 0.8}),
        ("logit", "slope(x, at={d: 1, x: 20})", 0.05 * logistic(0.3) * logistic(-0.3), {}),
        ("probit", "slope(x, at={d: 1, x: 20})", 0.05 * 0.3813878, {"coefficient-as-effect": 0.05}),
        ("logit", "ratio(coef(d))", math.exp(0.8), {"not-exponentiated": 0.8}),
        ("poisson", "prediction({d: 1, x: 20})", math.exp(0.3), {"index-as-mean": 0.3}),
    ],
)
def test_models_with_a_link(tmp_path, family, asked, key, mistakes):
    (part,) = given(tmp_path, BINARY, "Find it. {{ number(" + asked + ") }}", family).parts
    assert part.key.value == pytest.approx(key)
    assert {name: wrong_values(part)[name] for name in mistakes} == pytest.approx(mistakes)


def test_a_student_who_fits_a_probit_for_a_logit_is_told_so(tmp_path):
    body = "{{ data() }}\n\nFind it. {{ number(change(d, at={x: 20})) }}"
    head = "model: y ~ d + x\nfamily: logit\nroles: {x: exper, d: union}"
    (part,) = variant_of(tmp_path, head, body).parts
    probit = smf.probit("trained ~ union + exper", pd.read_csv(io.StringIO(part.lead[0].text))).fit(disp=0)
    low, high = probit.predict(pd.DataFrame({"union": [0, 1], "exper": [20, 20]}))
    assert grade_response(part.key, f"{high - low:.6f}").misconception == "wrong-link"


def test_a_count_is_exact_but_a_fraction_that_misses_it_is_still_named(tmp_path):
    (part,) = variant_of(tmp_path, "title: t", '{{ number(6, mistakes={"ratio-inverted": 1 / 6}) }}').parts
    assert grade_response(part.key, "6.01").status == "incorrect"
    assert grade_response(part.key, "0.17").misconception == "ratio-inverted"


def test_a_step_that_equals_an_earlier_count_by_chance_is_not_followed_through(tmp_path):
    head = "let: {sum: stated(2) + 4, product: stated(2) * 3}"
    body = "A {{ number(sum) }} B {{ number(product + 1) }} C {{ number(sum * 5) }}"
    _, unrelated, related = variant_of(tmp_path, head, body).parts
    assert unrelated.key.follow == ()
    assert [rule.formula for rule in related.key.follow] == ["p0*5"]


def test_a_mistake_that_equals_the_key_by_algebra_does_not_apply(tmp_path):
    model, coefficients = QUADRATIC
    head = f"model: {model}\ndata: none\nextrapolate: true\ntruth: {{coefficients: {coefficients}}}"
    (part,) = variant_of(tmp_path, head, "{{ equation() }} {{ number(slope(x, at={x: 0})) }}").parts
    assert part.key.value == 0.9
    assert "ignored-squared-term" not in wrong_values(part)


@pytest.mark.parametrize(
    ("typed", "status", "misconception"),
    [
        ("b1 + 2*b2*exper", "correct", None),
        ("0.9 - 0.04x", "correct", None),
        ("0.9 - 0.04 experience", "correct", None),
        ("0.9 - 0.04 * work experience", "correct", None),
        ("b1 + b2*exper", "incorrect", "dropped-power-rule"),
        ("0.9", "incorrect", "ignored-squared-term"),
    ],
)
def test_an_expression_takes_symbols_or_the_printed_numbers(tmp_path, typed, status, misconception):
    (part,) = given(tmp_path, QUADRATIC, "Derive. {{ expression(slope(x)) }}").parts
    verdict = grade_response(part.key, typed)
    assert (verdict.status, verdict.misconception) == (status, misconception)


@pytest.mark.parametrize(
    ("answers", "settings", "scores"),
    [
        (("14", "0.2", "16"), {}, [1, 1, 1]),
        (("14", "0.5", "19"), {}, [1, 0, 1]),
        (("13", "0.45", "17.5"), {}, [0, 0, 1]),
        (("13", "0.45", "17.5"), {"follow_through": 0.5}, [0, 0, 0.5]),
        (("13", "0.45", "18.5"), {}, [0, 0, 0]),
        (("0", "0", "0"), {}, [0, 0, 0]),
        (("14", "0.5", "16"), {"credit": {"ignored-interaction": 0.25}}, [1, 0.25, 1]),
    ],
)
def test_a_prediction_follows_through_from_the_intercept_and_slope(tmp_path, answers, settings, scores):
    asked = ("intercept({d: 1})", "slope(x, at={d: 1})", "prediction({d: 1, x: 10})")
    variant = given(
        tmp_path, LINES, "\n".join(f"Find it. {{{{ number({what}) }}}}" for what in asked), **settings
    )
    verdicts = grade_variant(
        {part.id: part.key for part in variant.parts}, dict(zip("abc", answers, strict=True))
    )
    assert [verdict.score for verdict in verdicts.values()] == scores


def test_the_solution_takes_the_derivative_and_puts_the_numbers_in(tmp_path):
    (part,) = given(tmp_path, QUADRATIC, "Find it. {{ number(slope(x, at={x: 10})) }}").parts
    assert r"\beta_{1} + 2 \beta_{2} \cdot \text{exper}" in part.hints[-1].markdown
    assert r"0.9 + 2 \cdot (-0.02) \cdot 10 = 0.5" in part.solution[-1].markdown
