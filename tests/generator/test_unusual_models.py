"""Models that no built-in exercise uses: each key is right, by algebra or by R, or else is refused."""

import math
import re
import subprocess

import pytest
from support.authoring import variant_of, write, wrong_values

from paribus.generator.blocks import Download, Text
from paribus.grader.errors import ParibusError
from paribus.grader.grade import grade_response

ROLES = {"x": "exper", "z": "educ", "w": "firm_size", "d": "union", "g": "rank"}
LOGGED = {"intercept": 2, "log(w)": 0.2, "d": 0.9, "log(w):d": -0.2}
PLAIN = {"intercept": 1, "x": 0.01, "d": 0.1}
SPLINE = "y ~ x + pmax(x - 20, 0)"


def exercise(folder, model, body, head="", **settings):
    roles = {role: name for role, name in ROLES.items() if re.search(rf"\b{role}\b", model)}
    return variant_of(folder, f"model: {model}\nroles: {roles}\n{head}", body, **settings)


def given(folder, model, part, coefficients=None, head=""):
    pins = f"truth: {{coefficients: {coefficients}}}\n" if coefficients else ""
    body = "{{ equation() }}\n\nFind it. {{ " + part + " }}"
    return exercise(folder, model, body, f"data: none\n{pins}{head}").parts[0]


@pytest.mark.parametrize(
    ("model", "coefficients", "family", "asked", "key"),
    [
        ("y ~ I(x^2) + x", {"x": 0.9, "I(x^2)": -0.02}, "gaussian", "coef(x)", 0.9),
        ("log10(y) ~ x + d", PLAIN, "gaussian", "percent(change(d))", 100 * (10**0.1 - 1)),
        ("log10(y) ~ x + d", PLAIN, "gaussian", "ratio(coef(d) * log(10))", 10**0.1),
        ("y ~ x + d", PLAIN, "poisson", "percent(change(d, at={x: 10}))", 100 * math.expm1(0.1)),
        ("y ~ x + d", PLAIN, "logit", "ratio(change(d, at={x: 10}))", math.exp(0.1)),
        ("log(y) ~ log(w) * d", LOGGED, "gaussian", "rise(w, 100, at={d: 0})", 0.2 * math.log(2)),
        ("log(y) ~ log(w) * d", LOGGED, "gaussian", "crossing(d, w)", math.exp(4.5)),
        ("log(y) ~ log(w) * d", LOGGED, "gaussian", "intercept({d: 1})", 2.9),
        ("y ~ I(x - 20) * d", {"intercept": 25, "d": 4}, "gaussian", "intercept({d: 1})", 29),
        (SPLINE, {"x": 0.8, "pmax(x - 20, 0)": -1}, "gaussian", "change(x, 10, at={x: 15})", 3),
        ("y ~ x + d", {"d": -4}, "gaussian", "coef(d) | abs if coef(d) <= 0", 4),
    ],
)
def test_keys_by_algebra(tmp_path, model, coefficients, family, asked, key):
    part = given(tmp_path, model, f"number({asked})", coefficients, f"family: {family}")
    assert part.key.value == pytest.approx(key)


@pytest.mark.parametrize("model", ["y ~ poly(x, 2)", "y ~ I(x - mean(x)) + I((x - mean(x))^2)"])
def test_a_pinned_turn_allows_for_constants_from_the_data(tmp_path, model):
    part = given(tmp_path, model, "number(turning_point(x))", head="truth: {turning_point: 25}")
    assert part.key.value == pytest.approx(25, abs=1e-3)


@pytest.mark.parametrize(
    ("model", "head", "part", "words"),
    [
        ("y ~ x + d", "", "number(percent(coef(d)))", "no change in a log"),
        ("y ~ x + d", "family: probit", "number(ratio(coef(d)))", "no change in a log"),
        ("y ~ x + d", "family: logit", "number(percent(change(d, at={x: 10})))", 'scale="link"'),
        ("y ~ x + d", "family: logit", "number(slope(d, at={x: 10, d: 1}))", "Use change()"),
        ("y ~ x + d", "", "number(change(d, by=-1))", "`by` is"),
        ("y ~ I(x - 20) + I((x - 20)^2)", "", "number(coef(x))", "must name one coefficient"),
        ("y ~ d", "contrasts: {d: sum}", "number(coef(d.levels[1]))", "must name one coefficient"),
        ("y ~ I(x > 20)", "", "number(slope(x, at={x: 10}))", "only in steps"),
        ("y ~ x + ifelse(x > 20, 1, 0)", "", "number(change(x, 7))", "where 'exper' starts"),
        (SPLINE, "", "number(slope(x, at={x: 20}))", "at a knot"),
        ("y ~ cut(x, c(-1, 10, 50))", "extrapolate: true", "number(prediction({x: 60}))", "its breaks"),
        ("y ~ x * d", "", "sentence(slope(x))", "depends on union"),
        ("y ~ x * z * d", "", "sentence(coef(x, d))", "a further term"),
        ("y ~ 0 + g", "", "sentence(coef(g.levels[1]))", "no gap from a baseline"),
        ("y ~ g", "contrasts: {g: sum}", "sentence(coef(1))", "the term rank1"),
        ("y ~ x * scale(z)", "", "sentence(slope(x, at={z: 12}))", "standard deviations"),
        ("y ~ asinh(x)", "", "expression(prediction())", "can't type"),
        ("y ~ x", "", "number(chi_squared(1, 0.05))", "such as 0.95"),
        ("I(1/y) ~ x", "", "number(coef(x))", "then refit()"),
        (
            "y ~ x + I(x^2)",
            "truth: {coefficients: {x: 2, I(x^2): -0.05}, turning_point: 9}",
            "number(coef(x))",
            "Pin less.",
        ),
    ],
)
def test_what_has_no_right_key_is_refused(tmp_path, monkeypatch, model, head, part, words):
    monkeypatch.setattr("paribus.generator.generate.ROUNDS", 1)
    with pytest.raises(ParibusError, match=re.escape(words)) as raised:
        given(tmp_path, model, part, head=head)
    assert "own.md" in str(raised.value)


@pytest.mark.parametrize(
    ("model", "coefficients", "asked", "right", "wrong"),
    [
        (
            'y ~ relevel(g, "senior")',
            {'relevel(g, "senior")junior': -8, 'relevel(g, "senior")mid': -5},
            "coef(g.levels[1])",
            "Mid-level staff earn 5 dollars less than senior staff.",
            "Mid-level staff earn 5 dollars less than junior staff.",
        ),
        (
            "I(y/10) ~ z",
            {"z": 0.15},
            "coef(z)",
            "One more year of education goes with a wage that is 1.5 dollars higher.",
            "One more year of education goes with a wage that is 0.15 dollars higher.",
        ),
        (
            "y ~ d + cut(x, c(-1, 10, 50))",
            {"d": 4},
            "change(d)",
            "Union members earn 4 dollars more than non-members.",
            "Union members earn 4 dollars less than non-members.",
        ),
    ],
)
def test_sentences(tmp_path, model, coefficients, asked, right, wrong):
    key = given(tmp_path, model, f"sentence({asked})", coefficients).key
    assert [grade_response(key, text).status for text in (right, wrong)] == ["correct", "incorrect"]


def test_feedback_speaks_of_a_baseline_or_a_square_only_where_there_is_one(tmp_path):
    gap = given(tmp_path, "y ~ 0 + g", "number(difference(g.levels[2], g.levels[1]))")
    assert "compared-with-baseline" not in wrong_values(gap)
    assert "forgot-to-square" not in wrong_values(
        given(tmp_path, "y ~ scale(x)", "number(prediction({x: 10}))")
    )


def test_each_solution_has_its_own_mean(tmp_path):
    body = "{{ equation() }}\n\nThe mean is {{ x.mean | significant(5) }}. {{ number(prediction({x: 10})) }}"
    for seed in (1, 2):
        (part,) = exercise(tmp_path, "y ~ I(x - mean(x))", body, seed=seed).parts
        assert isinstance(part.solution[0], Text)
        assert part.prompt.split()[-1].rstrip(".") in part.solution[0].markdown


def test_a_number_names_the_level_of_a_named_variable(tmp_path):
    rows = "".join(f"{1 + row % 2},{(10, 20)[row % 2] + (row // 2 % 2 or -1)}\n" for row in range(20))
    write(tmp_path, "stories/own.csv", f"sex,pay\n{rows}")
    write(
        tmp_path,
        "stories/own.yaml",
        """
        subjects: people
        data: own.csv
        variables:
          pay: {label: pay, effects: {sex: either}}
          sex: {label: sex, kind: binary, levels: {'1': men, '2': women}}
        """,
    )
    for role, mean in (("sex", 10), ("d", 20)):
        body = "{{ table() }}\n\nFind it. {{ number(prediction({" + role + ": 1})) }}"
        (part,) = variant_of(tmp_path, f"model: y ~ {role}\ndata: whole", body, story="own").parts
        assert part.key.value == pytest.approx(mean)


def test_the_students_file_keeps_small_numbers(tmp_path):
    rows = "".join(f"{row * 1e-8:.8f},{3 * row + (-1) ** (row // 2)}\n" for row in range(1, 21))
    write(tmp_path, "stories/own.csv", f"dose,growth\n{rows}")
    variables = "{growth: {label: growth, effects: {dose: up}}, dose: {label: dose}}"
    write(tmp_path, "stories/own.yaml", f"subjects: plants\ndata: own.csv\nvariables: {variables}")
    body = "{{ data() }}\n\nFind it. {{ number(coef(0)) }}"
    (part,) = variant_of(tmp_path, "model: y ~ x\ndata: whole", body, story="own").parts
    assert ",0.00000001\n" in part.lead[0].text


def test_the_slider_skips_a_point_with_no_slope(tmp_path):
    body = "{{ table() }}\n\nFind it. {{ number(slope(x, at={x: 9})) }}"
    slider = exercise(tmp_path, "y ~ sqrt(x)", body, "n: 2000", explorers=True).explorer
    assert slider.at[0] > 0
    assert all(map(math.isfinite, slider.slopes))


IN_R = [
    (
        "y ~ x + z + d",
        "{{ anova(refit('y ~ x')) }}{{ anova(refit('y ~ x + z')) }}",
        "f_test(refit('y ~ x')).statistic",
        "anova(lm(wage ~ exper, d), lm(wage ~ exper + educ + union, d))$F[2]",
    ),
    (
        "y ~ 0 + g",
        "{{ means_table(g) }}",
        "coef_from_means(g, 1)",
        "round(coef(lm(wage ~ 0 + rank, d))[2], 2)",
    ),
    ("y ~ x + d", "", "refit(baseline=d.levels[1]).average_slope(d)", "coef(lm(wage ~ exper + union, d))[3]"),
    (
        "y ~ x * d",
        "",
        "standard_error(prediction({x: 10, d: 1}))",
        "predict(lm(wage ~ exper * union, d), list(exper = 10, union = 1), se.fit = TRUE)$se.fit",
    ),
    (
        "y ~ poly(x, 2) * g",
        "",
        "average_slope(x)",
        "with(list(m = lm(wage ~ poly(exper, 2) * rank, d)), mean("
        "predict(m, transform(d, exper = exper + 0.5)) - predict(m, transform(d, exper = exper - 0.5))))",
    ),
    ("y ~ cut(x, 3)", "", "coef(2)", "coef(lm(wage ~ cut(exper, 3), d))[3]"),
    ("y ~ z + factor(z > 12)", "", "coef(1)", "coef(lm(wage ~ educ + factor(educ > 12), d))[2]"),
    (
        "y ~ x + d",
        "{% set full = refit('I(y > 25) ~ x + d', family='logit') %}"
        "{% set test = full.lr_test(refit('I(y > 25) ~ x', family='logit')) %}"
        "{{ full.anova(refit('I(y > 25) ~ x', family='logit')) }}",
        "test.statistic",
        "anova(glm(wage > 25 ~ exper + union, binomial, d))$Deviance[3]",
    ),
]


@pytest.mark.needs("Rscript")
def test_keys_by_r(tmp_path):
    keys, lines = [], []
    for place, (model, shown, asked, in_r) in enumerate(IN_R):
        body = "{{ data() }}" + shown + "\n\nFind it. {{ number(" + asked + ") }}"
        (part,) = exercise(tmp_path, model, body).parts
        write(
            tmp_path, f"{place}.csv", next(block.text for block in part.lead if isinstance(block, Download))
        )
        keys.append(part.key.value)
        lines.append(f"d <- read.csv('{place}.csv'); cat({in_r}, '')")
    script = write(tmp_path, "keys.R", "\n".join(lines))
    printed = subprocess.run(["Rscript", script], cwd=tmp_path, capture_output=True, check=True).stdout
    assert keys == pytest.approx([float(word) for word in printed.split()], rel=1e-5)


def test_a_model_solution_does_not_centre_a_single_row(tmp_path):
    body = "{{ data() }}\n\nWrite it. {{ code(p=prediction({x: 10})) }}"
    (part,) = exercise(tmp_path, "y ~ I(x - mean(x))", body).parts
    assert "predict(" not in part.key.solutions["r"]
    assert "mean(d$exper)" in part.key.solutions["r"]
