"""Instructors' own stories and templates: the question is true, by algebra or by R, or else is refused."""

import csv
import re
import subprocess

import pytest
from support.authoring import exercise_text, variant_of, write

from paribus.generator.bank import load_bank, settings_of
from paribus.generator.blocks import Download, Table, Text
from paribus.generator.content.library import Library
from paribus.generator.generate import generate_variant
from paribus.grader.errors import ParibusError
from paribus.grader.grade import grade_response

STORY = """
subjects: countries
variables:
  share:
    {label: vote share, unit: percent, kind: positive, mean: 30, sd: 9, range: [3, 90], decimals: 1,
     effects: {x: up, sex: up}}
  won:
    {label: victory, kind: binary, levels: {"True": winners, "False": losers}, effects: {x: up, free: up}}
  x: {label: x, mean: 0.3, sd: 0.1, range: [0.05, 0.9], decimals: 3}
  sex: {label: sex, kind: binary, levels: {"1": men, "2": women}}
  free: {label: freedom, kind: binary, levels: {"True": free states, "False": other states}}
  dose: {label: dose, kind: nominal, levels: {"10": high doses, "2": low doses, "5": middle doses}}
"""
SMALL = STORY.replace(
    "mean: 30, sd: 9, range: [3, 90], decimals: 1",
    "mean: 0.003, sd: 0.0009, range: [0.0003, 0.009], decimals: 5",
)
PINNED = "model: y ~ x + d\ndata: none\ntruth: {coefficients: {x: 0.5, d: 0}}"
TWO = "model: y ~ x + z + d\nlet: {small: 'refit(\"y ~ x\")'}"


def built_in_on(folder, name, story=STORY):
    write(folder, "stories/own.yaml", story)
    library = Library([folder])
    return generate_variant(library.exercise(name), library.story("own"), "1", settings_of(library))


def words(part):
    leads = [block.markdown for block in part.lead if isinstance(block, Text)]
    return " ".join(" ".join([*leads, part.prompt]).split())


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "[coef(x) == 0.5, coef(x) != 0.5, coef(x) in [0.5], 0 <= coef(x) <= 0.4]",
            "[True, False, True, False]",
        ),
        (
            "[d.levels[1] == 1, d.levels[1] == '1', d.levels[1].name == 1, d.levels[0] == 1]",
            "[True, True, True, False]",
        ),
        ("d.levels | select('eq', 1) | map(attribute='name') | list", "[1]"),
        ("['some' if coef(d) else 'none', not coef(x)]", "[none, False]"),
        ("[2.5 | round, 1.005 | round(2), round(coef(x)), 0.29 | round(2, 'floor')]", "[3, 1.01, 1, 0.29]"),
        ("[max(coef(x), coef(d)), min(coef(x), 2), '{:.2f}'.format(coef(x))]", "[0.5, 0.5, 0.50]"),
        ("'about ' ~ (0.1 + 0.2)", "about 0.3"),
    ],
)
def test_templates_work_as_written(tmp_path, source, text):
    assert variant_of(tmp_path, PINNED, "{{ " + source + " }} {{ number(1) }}").parts[0].prompt == text


@pytest.mark.parametrize(
    ("head", "body", "message"),
    [
        (TWO, "{{ number(exp(-coef(x)**2)) }}", r"line 5: Jinja reads -a\*\*b"),
        (TWO, "{{-coef(x)}}", "line 5: Jinja would drop the minus"),
        (TWO, "{{ d.levels[1] | int }}", "a level is no number"),
        (TWO, "{{ [prediction({})] | join }}", "this depends on"),
        (TWO, "{{ rejects(statistic(x)) }}", "takes a p-value"),
        (TWO, "{{ expression(slope(x) - small.slope(x)) }}", "two models"),
        (TWO, "{{ anova(refit('y ~ I(x^2)')) }}", "not a smaller model nested"),
        (TWO, "{{ choice(coef(x), [coef(z)]) }}", "is not shown"),
        (TWO, "{{ choice(coef(x) > 0, ['Yes', 'No']) }}", "the one right option"),
        (TWO, "{{ multiple({'A': true, 'B': false}, ['C']) }}", "can't be marked true or false"),
        (TWO, "{{ table() }}\n{{ choice(coef(x), [coef(x).value]) }}", "line 6: .* options differ"),
        (TWO, "{{ multiple(['A', 'B'], ['A', 'C'], options=2) }}", "line 5: .* both true and false"),
        ("model: y ~ x\nlet: {a: require(false)}", "{{ number(1) }}", "line 3: no sound version"),
        ("model: y ~ x\nfamily: logit\ntruth: {noise: 2}", "{{ table() }}", "line 4: only a linear model"),
        ("model: y ~ x\ntruth: {coefficients: {x: 1}, t: {x: 2}}", "{{ table() }}", "Keep one"),
        ("model: wage ~ height", "{{ table() }}", "no variables for the roles"),
    ],
)
def test_traps_are_refused(tmp_path, monkeypatch, head, body, message):
    monkeypatch.setattr("paribus.generator.generate.ROUNDS", 1)
    monkeypatch.setattr("paribus.generator.generate.REDRAWS", 2)
    with pytest.raises(ParibusError, match=message):
        variant_of(tmp_path, head, body)


def test_a_figure_keeps_its_own_table(tmp_path):
    body = """{{ anova(small) }}{% set f = figure("f:full") %}{{ anova(refit("y ~ x + z")) }}
    {{ number(f) }} {{ number(stated(f_test(small).statistic, decimals=6)) }}"""
    printed, worked = variant_of(tmp_path, TWO, body).parts
    assert printed.key.value == pytest.approx(worked.key.value)


def test_pins_hold_together(tmp_path):
    head = f"{PINNED}\ncases: [{{truth: {{noise: 3}}}}]"
    assert variant_of(tmp_path, head, "{{ equation() }} {{ number(coef(x)) }}").parts[0].key.value == 0.5
    head = "model: y ~ x\nn: 3000\ntruth: {r2: 0.9, noise: 8}"
    r2, sigma = variant_of(
        tmp_path, head, "{{ data() }}{{ number(figure('r2')) }}{{ number(figure('sigma')) }}"
    ).parts
    assert (r2.key.value, sigma.key.value) == pytest.approx((0.9, 8), rel=0.05)


@pytest.mark.parametrize(
    ("name", "story"),
    [("models.name-the-fault", "penguins"), ("polynomials.shape", "penguins"), ("dummies.penguins", "wages")],
)
def test_a_bank_refuses_a_story_of_which_the_text_would_be_false(tmp_path, name, story):
    with pytest.raises(ParibusError, match="line 1: no story here"):
        load_bank(write(tmp_path, "bank.yaml", f"questions: [{{exercise: {name}, story: {story}}}]"))


def test_a_draw_leaves_out_what_the_story_does_not_suit(tmp_path):
    write(tmp_path, "stories/own.yaml", STORY)
    for name, rule in (("fits", "x.max < 1"), ("misfits", "x.max > 1")):
        body = f"{{{{ require({rule}) }}}} {{{{ number(1) }}}}"
        write(
            tmp_path,
            f"exercises/{name}.md",
            exercise_text("skill: glm.link\nmodel: y ~ x\ndifficulty: hard", body),
        )
    bank = write(tmp_path, "bank.yaml", "questions: [{skill: glm.link, difficulty: hard, story: own}]")
    assert list(load_bank(bank).exercises) == ["fits"]


def test_panels_agree_whatever_the_baseline(tmp_path):
    body = "{{ panels([refit('y ~ x'), refit(baseline=g.levels[2]), refit()], x, by=g) }} {{ number(1) }}"
    (figure,) = variant_of(tmp_path, "model: y ~ x * g\nroles: {g: rank}", body).parts[0].lead
    assert figure.panels[1].layers == figure.panels[2].layers
    assert figure.legend == ("Senior staff", "Junior staff", "Mid-level staff")


def test_small_means_keep_their_digits(tmp_path):
    start, gap = built_in_on(tmp_path, "dummies.coefficients-from-means", SMALL).parts
    men, women = (float(row[-1]) for block in start.lead if isinstance(block, Table) for row in block.rows)
    assert 0.002 < men < women < 0.005
    assert (float(start.key.answer), float(gap.key.answer)) == pytest.approx((men, women - men))


def test_a_percent_changes_by_points(tmp_path):
    start, gap = built_in_on(tmp_path, "dummies.coefficients-from-means").parts
    assert (start.form.unit, gap.form.unit) == ("percent", "percentage points")
    assert grade_response(start.key, f"{start.key.answer}%").score == 1
    assert "the dummy `sex2`, which is 1 for women" in words(start)


def test_steps_labels_and_subjects_suit_the_story(tmp_path):
    assert re.search(
        r"\(`won` = `TRUE`\).* rises by 0\.[12] units",
        words(built_in_on(tmp_path, "glm.odds-ratio").parts[0]),
    )
    assert "Every country is" in words(built_in_on(tmp_path, "dummies.equivalent-equations").parts[0])
    assert "when x is 0" in built_in_on(tmp_path, "dummies.interpret-each").parts[2].key.answer
    # In R, levels(factor(c(10, 2, 5))) is "2" "5" "10".
    assert list(Library([tmp_path]).story("own").variables["dose"].phrases) == ["2", "5", "10"]


def test_a_variable_that_would_round_to_nothing_is_refused(tmp_path):
    with pytest.raises(ParibusError, match="line 8: give 'x' more `decimals`"):
        built_in_on(tmp_path, "glm.odds-ratio", STORY.replace(", decimals: 3", ""))


@pytest.mark.needs("Rscript")
def test_a_model_solution_runs_on_a_logical(tmp_path):
    part = built_in_on(tmp_path, "glm.code-logit-effects").parts[0]
    data = next(block for block in part.lead if isinstance(block, Download))
    assert {row["free"] for row in csv.DictReader(data.text.splitlines())} == {"FALSE", "TRUE"}
    write(tmp_path, data.filename, data.text)
    write(tmp_path, "solution.R", part.key.solutions["r"] + "cat(first_diff)")
    printed = subprocess.check_output(["Rscript", "solution.R"], cwd=tmp_path, encoding="utf-8")
    assert float(printed) == pytest.approx(part.key.trials[0].numbers["first_diff"].value, rel=1e-4)
