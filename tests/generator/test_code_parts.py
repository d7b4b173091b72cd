"""Keys made by the generator, tried on scripts that run in real R and Python."""

import pytest
from support.authoring import built_in, variant_of
from support.programming import RIGHT, part_of, script_for

from paribus.generator.blocks import Printout
from paribus.grader.code import grade, grade_scripts
from paribus.grader.errors import ParibusError

runs_code = pytest.mark.needs("bwrap", "Rscript")


def faults(jobs):
    """Each script that does not earn full marks, with its feedback."""
    graded = grade_scripts([(source, {"a": key}) for source, key in jobs])
    return [
        (job[0], marks["a"].message) for job, marks in zip(jobs, graded, strict=True) if marks["a"].score < 1
    ]


def test_every_topic_has_a_programming_exercise_that_is_tried_here():
    assert {name for name in built_in().exercise_files if ".code-" in name} == set(RIGHT)
    assert {name.split(".")[0] for name in RIGHT} == {skill.split(".")[0] for skill in built_in().syllabus}


@runs_code
@pytest.mark.parametrize("name", RIGHT)
def test_the_model_solutions_and_three_other_methods_earn_full_marks(name):
    part = part_of(name)
    jobs = [(source, part.key) for source in part.key.solutions.values()]
    assert faults(jobs + [(script_for(part, *script), part.key) for script in RIGHT[name]]) == []


@runs_code
@pytest.mark.parametrize("name", RIGHT)
def test_numbers_typed_in_are_caught(name):
    key = part_of(name).key
    typed = "".join(f"{variable} <- {number.answer}\n" for variable, number in key.trials[0].numbers.items())
    verdict = grade(key, key.solutions["r"] + typed)
    assert verdict.misconception == "hard-coded"
    assert verdict.score == pytest.approx(len(key.trials[0].models) / len(key.variables))


@pytest.mark.parametrize("name", RIGHT)
def test_hidden_datasets_look_like_the_students_and_have_other_answers(name):
    own, *hidden = part_of(name).key.trials
    assert len({trial.csv for trial in hidden}) == 3
    for trial in hidden:
        assert trial.csv.split("\n")[0] == own.csv.split("\n")[0]
        assert trial.csv.count("\n") == own.csv.count("\n")
        for variable, key in trial.numbers.items():
            assert (
                abs(key.value - own.numbers[variable].value) > key.tolerance + own.numbers[variable].tolerance
            )


@runs_code
def test_sum_coding_passes_whichever_level_goes_without_a_coefficient():
    part, script = (
        part_of("contrasts.code-sum-coding", story="wellbeing"),
        RIGHT["contrasts.code-sum-coding"][2][1],
    )
    script = script.replace("-fit.params.iloc[1:].sum()", "d.groupby('A').Y.mean()['LAST'] - grand_mean")
    scripts = [script.replace("omit='LAST'", f"omit='{level}'") for level in ("L0", "L1", "LAST")]
    assert faults([(script_for(part, "python", script), part.key) for script in scripts]) == []


SIMULATION = RIGHT["glm.code-simulated-interval"][0][1]


@runs_code
@pytest.mark.parametrize(
    ("name", "language", "body", "misconception"),
    [
        ("dummies.code-adjusted-gap", "r", "fit <- lm(Y ~ A * B, d)", "interaction-added"),
        ("dummies.code-adjusted-gap", "python", "fit = smf.ols('Y ~ A', d).fit()", "term-left-out"),
        (
            "factors.code-new-baseline",
            "r",
            "fit <- lm(Y ~ relevel(factor(A), 'L1') + B, d)",
            "other-baseline",
        ),
        ("factors.code-new-baseline", "r", "fit <- lm(Y ~ as.numeric(factor(A)) + B, d)", "factor-as-number"),
        ("contrasts.code-sum-coding", "python", "fit = smf.ols('Y ~ A', d).fit()", "other-contrasts"),
        ("scaling.code-standardised", "r", "fit <- lm(Y ~ scale(A) + scale(B), d)", "not-standardised"),
        ("polynomials.code-effect-and-turn", "r", "fit <- lm(Y ~ A + A^2, d)", "power-left-out"),
        (
            "logs.code-percent-effects",
            "python",
            "fit = smf.ols('np.log(Y) ~ A + B', d).fit()",
            "log-not-taken",
        ),
        ("logs.code-percent-effects", "r", "fit <- lm(log10(Y) ~ log10(A) + B, d)", "other-log-base"),
        ("interactions.code-two-slopes", "r", "fit <- lm(Y ~ A + B, d)", "interaction-left-out"),
        ("interactions.code-two-slopes", "r", "fit <- lm(Y ~ A + A:B, d)", "main-effect-left-out"),
        ("models.code-nested-test", "r", "full <- lm(Y ~ A + as.integer(factor(B)), d)", "factor-as-number"),
        ("glm.code-logit-effects", "python", "fit = smf.probit('Y ~ A + B', d).fit()", "wrong-link"),
        ("glm.code-logit-effects", "r", "fit <- glm(Y ~ A + B, data = d)", "linear-for-glm"),
        ("glm.code-counts", "r", "fit <- glm(Y ~ A + log(B), poisson, d)", "poisson-for-negbin"),
        (
            "glm.code-logit-effects",
            "r",
            "ame <- coef(glm(Y ~ A + B, binomial, d))[3]",
            "coefficient-as-effect",
        ),
        (
            "glm.code-simulated-interval",
            "r",
            SIMULATION.replace("0.025, 0.975", "0.05, 0.95"),
            "tails-not-halved",
        ),
    ],
)
def test_a_wrong_model_or_method_is_named(name, language, body, misconception):
    part = part_of(name)
    assert grade(part.key, script_for(part, language, body)).misconception == misconception


@runs_code
def test_a_fit_that_stalls_only_on_hidden_data_waits_for_a_person():
    part = part_of("glm.code-counts")
    first = part.key.trials[0].csv.count(",1,")
    steps = f"35 if open('{part.key.filename}').read().count(',1,') == {first} else 1"
    body = RIGHT["glm.code-counts"][1][1].replace(".fit()", f".fit(maxiter={steps})")
    assert grade(part.key, script_for(part, "python", body)).status == "review"


@runs_code
def test_the_starter_files_run_and_earn_nothing():
    part = part_of("polynomials.code-effect-and-turn")
    for starter in part.form.starters:
        verdict = grade(part.key, starter.text)
        assert (verdict.score, "stopped" in verdict.message) == (0, False)


def test_the_course_language_follows_the_layout_and_no_hint_holds_a_script():
    part = part_of("polynomials.code-effect-and-turn", layout="statsmodels")
    assert (part.key.language, part.form.starters[0].filename[-3:]) == ("python", ".py")
    assert part_of("polynomials.code-effect-and-turn", layout="stata").key.language == "r"
    assert part.hints
    assert not any(isinstance(hint, Printout) for hint in part.hints)


def asking(variables):
    return f"{{{{ data() }}}}\n\nGo.\n{{{{ code({variables}) }}}}"


@runs_code
@pytest.mark.parametrize(
    ("head", "story", "variables"),
    [
        (
            "model: y ~ x * g + log(z)\nfamily: probit",
            "wages",
            "a=average_slope(x), c=average_slope(z), e=se(x), p=p_value(x), low=confint(x)[0], "
            "aic=figure('aic'), at_means=slope(x, at={x: x.mean, z: z.mean, g: 1}), "
            "index=prediction({x: 12, z: 12, g: 2}, 'link')",
        ),
        (
            "model: y ~ d * x\nfamily: poisson",
            "wages",
            "a=average_slope(d), c=average_slope(x), lr=lr_test(refit('y ~ x')).statistic, t=statistic(d)",
        ),
        (
            "model: y ~ scale(x) + g\ncontrasts: {g: poly}\nroles: {g: ordinal}",
            "wages",
            "fit=refit(), p=prediction({x: 12, g: 1}), s=slope(x), "
            "high=confint(x, level=0.9)[1], bic=figure('bic')",
        ),
        (
            "model: flipper_length_mm ~ body_mass_g * sex\nstories: [penguins]\ndata: whole",
            "penguins",
            "fit=refit(), male=slope(body_mass_g, at={sex: 1}), "
            "gap=average_slope(sex), df=figure('df_resid')",
        ),
    ],
)
def test_whatever_an_author_asks_for_gets_a_key_and_solutions_that_agree(tmp_path, head, story, variables):
    key = variant_of(tmp_path, head, asking(variables), story).parts[0].key
    assert faults([(source, key) for source in key.solutions.values()]) == []


@runs_code
def test_an_author_may_give_a_solution(tmp_path):
    own = "solutions={'r': 'b <- with(read.csv(\"{file}\"), cov(wage, educ) / var(educ))'}"
    key = variant_of(tmp_path, "model: wage ~ educ", asking(f"b=coef(educ), {own}")).parts[0].key
    assert "cov(" in key.answer
    assert faults([(source, key) for source in key.solutions.values()]) == []


@pytest.mark.parametrize(
    ("head", "body", "message"),
    [
        ("data: none", "Go. {{ code(b=coef(x)) }}", "has `data: none`"),
        ("data: none", "Go. {{ output() }}", "has `data: none`"),
        ("", "Go. {{ code(b=coef(x)) }}", r"Put \{\{ data\(\) \}\} before it"),
        ("", asking(""), "say what the script must compute"),
        ("", asking("next=coef(x)"), "not free as a variable"),
        ("", asking("b=x.mean"), "plain number"),
        ("", asking("b=coef(x) * (x.sd / y.sd)"), "can't tell how"),
        ("", asking("b=prediction()"), "Give it a value"),
        ("", asking("b=simulated_interval(se(x))[0]"), "formula in the coefficients"),
        ("", asking("b=coef(x), solutions={'stata': ''}"), "not in 'stata'"),
    ],
)
def test_an_author_is_told_what_a_code_part_cannot_do(tmp_path, head, body, message):
    with pytest.raises(ParibusError, match=message):
        variant_of(tmp_path, f"model: y ~ x\n{head}", body)
