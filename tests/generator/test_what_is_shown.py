"""Keys and solutions agree with what the student sees, in the course's own layout."""

import re
import subprocess
import sys

import pytest
from support.authoring import variant_of, write

from paribus.generator.content.library import Library
from paribus.grader.errors import ParibusError

SECTOR = "model: y ~ x + g\nroles: {x: exper, g: sector}"


def only_part(folder, head, body, **settings):
    (part,) = variant_of(folder, head, body, **settings).parts
    return part


def solution_of(part):
    return "\n".join(getattr(step, "markdown", None) or step.text for step in part.solution)


@pytest.mark.parametrize(
    ("layout", "name"), [("r", "sectorhealth"), ("statsmodels", "sector[T.health]"), ("stata", "2.sector")]
)
def test_a_solution_names_a_dummy_as_the_table_does(tmp_path, layout, name):
    body = "{{ table() }}\n{{ number(prediction({x: 9, g: 1})) }}\n{{ interval(confint(g.levels[1])) }}"
    predicted, interval = variant_of(tmp_path, SECTOR, body, layout=layout).parts
    assert f"`{name}`" in [row[0] for row in predicted.lead[0].rows]
    assert rf"\text{{{name}}}" in solution_of(predicted)
    assert f"`{name}`" in solution_of(interval)


def test_a_stata_printout_in_an_r_course_says_what_its_codes_mean(tmp_path):
    part = only_part(tmp_path, SECTOR, "{{ summary(layout='stata') }}\n{{ number(coef(x)) }}")
    assert "2 for `health`" in part.lead[1].markdown


def test_a_solution_fits_the_model_that_was_asked_about(tmp_path):
    part = only_part(tmp_path, SECTOR, "{{ data() }}\n{{ number(refit('y ~ x').coef(x)) }}")
    assert "lm(wage ~ exper, data = d)" in solution_of(part)


@pytest.mark.parametrize("displays", ["{{ table() }}{{ summary() }}", "{{ summary() }}{{ table() }}"])
def test_a_figure_printed_twice_is_worked_from_its_rougher_printing(tmp_path, displays):
    part = only_part(tmp_path, SECTOR, displays + "{{ number(change(x, 7)) }}", layout="stata")
    table = next(block for block in part.lead if hasattr(block, "rows"))
    estimate = next(row[1] for row in table.rows if row[0] == "`exper`")
    assert re.search(rf"= {re.escape(estimate)}\b", solution_of(part))


def test_a_table_in_a_solution_does_not_count_as_shown(tmp_path):
    head, ask = "model: y ~ x\nfamily: probit", "{% call number(se(x)) %}{{ summary() }}{% endcall %}"
    part = only_part(tmp_path, head, "{{ data() }}" + ask)
    assert "Std. Error" in solution_of(part)
    assert part.key.also  # the standard errors of the other programs, which the student may have used
    with pytest.raises(ParibusError, match="is not shown before it"):
        only_part(tmp_path, head, ask)


def test_the_intercept_under_a_new_baseline_is_that_models_own(tmp_path):
    head = SECTOR + "\nlet: {other: 'refit(baseline=g.levels[2])'}"
    part = only_part(tmp_path, head, "{{ other.table() }}\n{{ number(other.intercept()) }}")
    assert part.key.value == pytest.approx(float(part.lead[0].rows[0][1]), rel=1e-3)


def test_an_intervals_ends_are_put_in_order(tmp_path):
    body = "{{ table() }}{% set ends = confint(x) %}{{ interval([-ends[0], -ends[1]]) }}"
    key = only_part(tmp_path, SECTOR, body).key
    assert key.lower.value < key.upper.value


def test_one_true_statement_need_not_be_in_a_list(tmp_path):
    part = only_part(tmp_path, "title: t", "{{ multiple('It is so.', ['It is not.']) }}")
    assert sorted(part.form.options) == ["It is not.", "It is so."]


def test_the_means_of_a_logged_outcome_are_headed_as_such(tmp_path):
    body = "{{ means_table(g) }}\n{{ number(coef_from_means(g, 1)) }}"
    assert only_part(tmp_path, "model: log(wage) ~ g", body).lead[0].header[-1] == "Mean of `log(wage)`"


@pytest.mark.parametrize(
    ("head", "body", "words"),
    [
        (SECTOR, "{{ table(hide={'se:expr': '[A]'}) }}", "no figure 'se:expr' to hide"),
        (SECTOR, "{{ table(hide={slope(x): '[A]'}) }}", "only a figure of the display"),
        (SECTOR, "{{ change(g) }}", "several levels"),
        (SECTOR + "\ncontrasts: {g: sum}", "{{ intercept() }}", "has no baseline"),
        ("model: wage ~ exper + I(exper > 15)", "{{ change(exper) }}", "depends on where 'exper' starts"),
    ],
)
def test_a_question_with_no_single_answer_is_refused(tmp_path, head, body, words):
    with pytest.raises(ParibusError, match=words):
        variant_of(tmp_path, head, body + "{{ number(1) }}")


def test_every_plot_is_labelled_in_the_storys_words(tmp_path):
    plots = ["scatter(x, by=g)", "panels([refit()], x)", "term_plot(x)", "histogram(x)", "means_plot(g)"]
    body = "".join(f"{{{{ {plot} }}}}" for plot in plots) + "{{ number(1) }}"
    labels = [figure.panels[0].x_label for figure in only_part(tmp_path, SECTOR, body).lead]
    assert labels == [*["Work experience (years)"] * 4, "Sector"]


def test_a_storys_baseline_is_the_one_that_r_picks(tmp_path):
    levels = "{Zug: in Zug, Écublens: in Écublens, Fribourg: in Fribourg}"
    story = f"subjects: shops\nvariables:\n  town: {{label: town, kind: nominal, levels: {levels}}}"
    write(tmp_path, "stories/own.yaml", story)
    assert list(Library([tmp_path]).story("own").variables["town"].phrases) == ["Écublens", "Fribourg", "Zug"]


def test_a_plain_bank_loads_no_plot_script_or_other_programs_printout():
    script = (
        "import sys\n"
        "from paribus.generator.bank import load_bank\n"
        "from paribus.generator.version import generate_version\n"
        "generate_version(load_bank('benchmark-text'), 's', '1')\n"
        "print(*(name for name in sys.modules if name.startswith('paribus')))"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "parts.number" in loaded
    unused = r"scripting|displays\.(?:plots|curves|stata|patsy|statsmodels)|parts\.code|grader\.sentence"
    assert re.findall(unused, loaded) == []
