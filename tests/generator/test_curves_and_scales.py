"""Standard errors of effects, standardised slopes and nested F-tests against R, and coverage as delivered."""

import re
import subprocess

import pytest
from support.authoring import built_in, variant_of, wrong_values

from paribus.generator.bank import settings_of
from paribus.generator.blocks import Download
from paribus.generator.content.casting import stories_for
from paribus.generator.generate import generate_variant
from paribus.grader.errors import ParibusError

ROLES = {"x": "educ", "z": "exper", "d": "union"}


def asked_with_data(folder, model, shown, quantity):
    body = f"{{{{ data() }}}}\n{shown}\n\nWhat? {{{{ number({quantity}) }}}}"
    roles = {role: name for role, name in ROLES.items() if role in model}
    return variant_of(folder, f"model: {model}\nroles: {roles}", body).parts[0]


def from_r(folder, part, script):
    data = next(block for block in part.lead if isinstance(block, Download))
    (folder / "d.csv").write_text(data.text, encoding="utf-8")
    script = f'd <- read.csv("d.csv")\ncat(sprintf("%.12g", {{{script}}}))'
    done = subprocess.run(["Rscript", "-"], input=script, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return [float(value) for value in done.stdout.split()]


@pytest.mark.needs("Rscript")
@pytest.mark.parametrize(
    ("model", "terms", "effect", "centred", "row"),
    [
        ("y ~ x * z", 'x, "x:z"', "slope(x, at={z: 20})", "educ * I(exper - 20)", "educ"),
        ("y ~ x * d", 'x, "x:d"', "slope(x, at={d: 1})", "educ * I(1 - union)", "educ"),
        ("y ~ x * d", 'd, "x:d"', "change(d, at={x: 12})", "I(educ - 12) * union", "union"),
        (
            "y ~ z + I(z^2) + I(z^3)",
            "1, 2, 3",
            "slope(z, at={z: 10})",
            "I(exper - 10) + I((exper - 10)^2) + I((exper - 10)^3)",
            "I(exper - 10)",
        ),
    ],
)
def test_an_effects_standard_error_is_that_of_the_recentred_model(
    tmp_path, model, terms, effect, centred, row
):
    part = asked_with_data(tmp_path, model, f"{{{{ covariances({terms}) }}}}", f"standard_error({effect})")
    expected = from_r(tmp_path, part, f'coef(summary(lm(wage ~ {centred}, d)))["{row}", 2]')
    assert [part.key.value] == pytest.approx(expected, rel=1e-7)


@pytest.mark.needs("Rscript")
def test_mistaken_standard_errors(tmp_path):
    shown = '{{ covariances(x, "x:z") }}'
    part = asked_with_data(tmp_path, "y ~ x * z", shown, "standard_error(slope(x, at={z: 20}))")
    main, product = from_r(tmp_path, part, "sqrt(diag(vcov(lm(wage ~ educ * exper, d))))[c(2, 4)]")
    wrong = wrong_values(part)
    assert wrong["standard-errors-added"] == pytest.approx(main + 20 * product)
    assert wrong["covariance-ignored"] == pytest.approx((main**2 + 400 * product**2) ** 0.5)


@pytest.mark.needs("Rscript")
def test_a_standardised_slope_is_that_of_z_scores(tmp_path):
    part = asked_with_data(tmp_path, "y ~ x + z", "{{ table() }}", "standardised(x)")
    expected = from_r(tmp_path, part, "coef(lm(scale(wage) ~ scale(educ) + scale(exper), d))[2]")
    assert [part.key.value] == pytest.approx(expected, rel=1e-3)  # the standard deviations are rounded


@pytest.mark.needs("Rscript")
def test_a_nested_f_is_that_of_anova(tmp_path):
    shown = '{% set small = refit("y ~ x") %}{{ anova(small) }}'
    part = asked_with_data(tmp_path, "y ~ x + z + d", shown, "f_test(small).statistic")
    expected = from_r(tmp_path, part, "anova(lm(wage ~ educ, d), lm(wage ~ educ + exper + union, d))$F[2]")
    assert [part.key.value] == pytest.approx(expected)
    assert wrong_values(part)["drop-not-divided"] == pytest.approx(2 * expected[0])


@pytest.mark.parametrize(
    ("model", "quantity", "message"),
    [
        ("y ~ x * z", "standard_error(slope(x))", "a value in `at`"),
        ("y ~ x * z", "standard_error(coef(x) / coef(z))", "a weighted sum"),
        ("y ~ x * z", "standardised(x)", "one slope"),
        ("log(y) ~ x", "standardised(x)", "own units"),
        ("y ~ x + z", 'f_test(refit("y ~ I(x^2)")).statistic', "not a smaller model nested"),
    ],
)
def test_a_quantity_that_the_model_lacks_is_refused(tmp_path, model, quantity, message):
    with pytest.raises(ParibusError, match=message):
        asked_with_data(tmp_path, model, "", quantity)


def test_delivered_intervals_cover_the_truth_95_times_in_100():
    library = built_in()
    exercise, settings = library.exercise("models.truth-vs-estimate"), settings_of(library)
    stories, variants, covered = stories_for(exercise, library.stories()), 1000, 0
    for seed in range(variants):
        interval, verdict = generate_variant(
            exercise, stories[seed % len(stories)], str(seed), settings
        ).parts
        truth = float(re.search(r"true coefficient on \S+ is (\S+)\.", interval.lead[0].markdown)[1])
        covers = interval.key.lower.value < truth < interval.key.upper.value
        assert covers == any(option.correct and "covers" in option.text for option in verdict.key.options)
        covered += covers
    assert covered / variants == pytest.approx(0.95, abs=0.021)  # three standard errors


def test_any_variable_keeps_the_instruction_from_naming_the_partner_alone(tmp_path):
    head = "skill: interactions.derivative\nmodel: y ~ x * z\nroles: {y: wage, x: educ, z: exper}"
    body = "{{ table() }}\n\nWrite the slope.\n{{ expression(slope(x), any_variable=true) }}"
    assert "`educ` and `exper` in it" in variant_of(tmp_path, head, body).parts[0].instruction


def test_statas_intercept_stays_below_the_terms_of_a_later_model(tmp_path):
    head = "skill: polynomials.compare\nmodel: y ~ x + z\nroles: {y: wage, x: educ, z: exper}"
    body = '{{ models(refit("y ~ x"), refit()) }}\n\nGive the slope.\n{{ number(coef(x)) }}'
    table = variant_of(tmp_path, head, body, layout="stata").parts[0].lead[0]
    assert [row[0] for row in table.rows] == ["`educ`", "`exper`", "`_cons`"]
