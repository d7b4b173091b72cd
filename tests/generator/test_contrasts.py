"""Keys that rest on a factor's coding, against R's own fit and against algebra by hand."""

import subprocess

import numpy as np
import pandas as pd
import pytest

from paribus.generator.bank import settings_of
from paribus.generator.blocks import Download, Printout, Table, Text
from paribus.generator.content.exercise import read_exercise
from paribus.generator.content.library import Library
from paribus.generator.generate import generate_variant
from paribus.generator.settings import Settings
from paribus.grader.errors import ParibusError

LIBRARY = Library()
CUSTOM = "{A: [3, -1, -1, -1], B: [0, 1, -0.5, -0.5], C: [0, 0, 1, -1]}"


@pytest.fixture
def parts_of(tmp_path):
    def generate(body, coding="treatment", model="y ~ g", layout="r"):
        path = tmp_path / "own.md"
        head = f"model: {model}\nroles: {{y: wage, g: sector, x: educ}}\ncontrasts: {{g: {coding}}}"
        path.write_text(f"---\n{head}\n---\n{body}\n", encoding="utf-8")
        settings = settings_of(LIBRARY, Settings(layout=layout))
        return generate_variant(read_exercise(path, "own"), LIBRARY.story("wages"), "1", settings).parts

    return generate


def block(part, kind):
    return next(found for found in part.lead if isinstance(found, kind))


def wrong_answers(part):
    return {mistake.name: wrong.value for wrong in part.key.wrong for mistake in wrong.mistakes}


def in_r(part, code):
    script = f"d <- read.csv('stdin', stringsAsFactors = TRUE); cat(format({{{code}}}, digits = 12))"
    data = block(part, Download).text
    done = subprocess.run(["Rscript", "-e", script], input=data, capture_output=True, text=True, check=True)
    return [float(number) for number in done.stdout.split()]


@pytest.mark.needs("Rscript")
@pytest.mark.parametrize(
    ("coding", "matrix"),
    [
        ("treatment", "contr.treatment(4)"),
        ("sum", "contr.sum(4)"),
        ("helmert", "contr.helmert(4)"),
        (CUSTOM, "cbind(c(3, -1, -1, -1), c(0, 1, -0.5, -0.5), c(0, 0, 1, -1))"),
    ],
)
def test_coefficients_from_means_are_those_that_r_fits(parts_of, coding, matrix):
    asked = "".join(f"Q {{{{ number(coef_from_means(g, {column}), decimals=2) }}}}" for column in range(4))
    parts = parts_of("{{ data() }}" + asked, coding)
    fitted = in_r(parts[0], f"contrasts(d$sector) <- {matrix}; coef(lm(wage ~ sector, d))")
    # Each of two means is rounded to 0.01.
    assert [part.key.value for part in parts] == pytest.approx(fitted, abs=0.01)


@pytest.mark.needs("Rscript")
@pytest.mark.parametrize(
    ("coding", "gaps"),
    [
        ("helmert", "c(m[2] - m[1], m[3] - mean(m[1:2]), m[4] - mean(m[1:3]))"),
        (CUSTOM, "c(m[1] - mean(m[2:4]), m[2] - mean(m[3:4]), m[3] - m[4])"),
    ],
)
def test_a_contrast_gap_is_a_difference_between_raw_means(parts_of, coding, gaps):
    asked = "".join(f"Q {{{{ number(contrast_gap(g, {column})) }}}}" for column in (1, 2, 3))
    parts = parts_of("{{ data() }}{{ table() }}" + asked, coding)
    expected = in_r(parts[0], f"m <- tapply(d$wage, d$sector, mean); {gaps}")
    assert [part.key.value for part in parts] == pytest.approx(expected)


@pytest.mark.needs("Rscript")
def test_the_critical_f_is_rs(parts_of):
    (part,) = parts_of("{{ data() }} Q {{ number(critical_f(3)) }}")
    assert [part.key.value] == in_r(part, "round(qf(0.95, 3, nrow(d) - 4), 2)")


def test_mistakes_with_helmert_coding(parts_of):
    (part,) = parts_of("{{ means_table(g) }} Q {{ number(coef_from_means(g, 2), decimals=2) }}", "helmert")
    a, b, c, _ = (float(row[-1]) for row in block(part, Table).rows)
    assert part.key.value == pytest.approx((c - (a + b) / 2) / 3)
    assert wrong_answers(part) == pytest.approx(
        {
            "scale-factor-dropped": c - (a + b) / 2,
            "weights-as-comparison": 2 * c - a - b,
            "read-as-treatment": c - a,
            "order-reversed": ((a + b) / 2 - c) / 3,
            "mean-as-coefficient": c,
        }
    )


def test_the_sum_coded_intercept_ignores_group_sizes(parts_of):
    (part,) = parts_of("{{ means_table(g) }} Q {{ number(coef_from_means(g, 0), decimals=2) }}", "sum")
    groups = [(int(row[-2]), float(row[-1])) for row in block(part, Table).rows]
    pooled = sum(size * mean for size, mean in groups) / sum(size for size, _ in groups)
    assert part.key.value == pytest.approx(sum(mean for _, mean in groups) / 4)
    assert wrong_answers(part)["weighted-mean"] == pytest.approx(pooled)


@pytest.mark.parametrize(
    ("coding", "model", "message"),
    [
        ("sum", "y ~ g + x", "only predictor"),
        ("poly", "y ~ g", "simple fractions"),
        ("{A: [3, -1, -1, -1]}", "y ~ g", "one contrast fewer"),
    ],
)
def test_means_that_cannot_give_the_coefficient_are_refused(parts_of, coding, model, message):
    with pytest.raises(ParibusError, match=message):
        parts_of("Q {{ number(coef_from_means(g, 1)) }}", coding, model)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        # Multiplying across whole rows gets both of these wrong.
        ("orthogonal([[-1, 1, 0, 0], [0, -1, 1, 0], [0, 0, -1, 1]])", "False"),
        ("orthogonal([[-3, -1, 1, 3], [1, -1, -1, 1], [-1, 3, -3, 1]])", "True"),
        ("cross_product([3, -1, -1, -1], [1, 1, -1, -1])", "4"),
        ("matching_bins([['<', 12, 'a'], ['<=', 12, 'b'], ['<', 16, 'c']], 'd', 12) | join", "bcd"),
        ("matching_bins([['>', 12, 'a']], 'd', 12) | join", "d"),
        ("dummy_rows(g.levels[:2], g.levels[1:])", "[[`finance`, 0, 0, 0], [`health`, 1, 0, 0]]"),
    ],
)
def test_by_hand(parts_of, written, expected):
    (part,) = parts_of(f"{{{{ {written} }}}} {{{{ number(1) }}}}")
    assert part.prompt == expected


def test_a_contrast_table_shows_fractions_where_it_can(parts_of):
    (part,) = parts_of("{{ contrast_table(g) }} Q {{ number(1) }}", "poly")
    assert block(part, Table).rows[0] == ("`finance`", "$-0.671$", "$1/2$", "$-0.224$")


def test_the_python_binning_code_takes_the_first_match(parts_of):
    code = "{{ binning_code(x, 'band', [['<', 12, 'a'], ['<=', 16, 'b'], ['<', 14, 'c']], 'd') }}"
    (part,) = parts_of(code + "Q {{ number(1) }}", layout="statsmodels")
    frame = pd.DataFrame({"educ": [11, 12, 13, 16, 17]})
    exec(block(part, Printout).text, {"np": np, "d": frame})
    assert "".join(frame["band"]) == "abbbd"


@pytest.mark.parametrize(("layout", "keys"), [("stata", 1), ("r", 0)])
def test_only_statas_numbered_levels_get_a_key(parts_of, layout, keys):
    (part,) = parts_of("{{ refit(baseline=g.levels[2]).table() }} Q {{ number(1) }}", layout=layout)
    codes = "1 for `industry`, 2 for `finance`, 3 for `health` and 4 for `retail`"
    assert part.lead.count(Text(f"In the output, `sector` is coded {codes}.")) == keys
