"""Every display lists just what it prints, and can hide any of it."""

import re

import msgspec
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from support.display_cases import DATA, PLAIN, fitted, simulate

from paribus.generator.displays.analysis_of_variance import anova, anova_nested, dispersion
from paribus.generator.displays.etable import etable
from paribus.generator.displays.summaries import summary
from paribus.generator.displays.tables import coefficient_table, model_table
from paribus.grader.errors import ParibusError

LAYOUTS = ("r", "fixest", "statsmodels", "stata")
PENGUINS = pd.read_csv(DATA / "reference" / "penguins.csv")
ADDITIVE = fitted(("flipper_length_mm ~ body_mass_g + sex", "gaussian", None), PENGUINS)
CROSSED = fitted(("flipper_length_mm ~ body_mass_g * sex", "gaussian", None), PENGUINS)


def text_of(shown):
    return msgspec.json.encode(shown.block).decode().replace("\\n", "\n")


def last_place(text):
    mantissa, _, exponent = text.partition("e")
    return 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))


def test_the_dispersion_test_is_a_table_for_programs_that_lack_it():
    fit = fitted(next(case for case in PLAIN if case[1] == "poisson"))
    in_r, shown = dispersion(fit).block.text, dispersion(fit, "stata")
    _, value, z, _ = shown.block.rows[0]
    assert float(value) == pytest.approx(float(in_r.split()[-1]), abs=last_place(value))
    assert float(z) == pytest.approx(float(re.search(r"z = (\S+),", in_r)[1]), abs=0.01)


def nested(fit, layout, **options):
    return anova_nested(fit.refit(f"{fit.model.outcome_label} ~ 1"), fit, layout, **options)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("display", [coefficient_table, summary, anova, nested])
@pytest.mark.parametrize("case", [PLAIN[1], PLAIN[5], PLAIN[7]], ids=lambda case: case[1])
def test_figures_are_printed_and_can_be_hidden(case, display, layout):
    fit = fitted(case)
    shown = display(fit, layout)
    assert len(shown.figures) > 5
    for name, figure in shown.figures.items():
        assert figure.text in text_of(shown).replace(",", ""), name
        # R pads some columns with zeros after rounding them.
        slack = last_place(figure.text if "." not in figure.text else re.sub(r"0+(e|$)", r"\1", figure.text))
        assert float(figure.text) == pytest.approx(figure.value, abs=0.5001 * slack, rel=1e-4), name
        hidden = display(fit, layout, hide={name: "[A]"})
        assert "[A]" in text_of(hidden), name
        assert hidden.figures.keys() == shown.figures.keys() - {name}


def test_the_penguins_table():
    table = coefficient_table(ADDITIVE, "r").block
    assert table.rows[2] == ("`sexmale`", "-3.957", "0.8012", "-4.94", "< 0.001")
    assert table.note == "Outcome: `flipper_length_mm`. n = 333, R² = 0.778."
    assert coefficient_table(ADDITIVE, "r", extra_digits=3).figures["coef:sexmale"].text == "-3.956996"


def test_a_hidden_p_takes_its_stars_and_a_marker_keeps_the_columns():
    plain, hidden = (
        summary(ADDITIVE, hide=hide).block.text.split("\n")
        for hide in ({}, {"p:sexmale": "[B]", "se:sexmale": "[A]"})
    )
    assert list(map(len, plain)) == list(map(len, hidden))
    assert next(line for line in hidden if "sexmale" in line).split()[2:] == ["[A]", "-4.939", "[B]"]
    assert "p:body_mass_g" not in summary(ADDITIVE).figures  # a bound
    assert "-3.957 (" in etable([ADDITIVE], ["m"], hide={"p:sexmale": ""}).block.text


def test_models_side_by_side():
    shown = model_table(
        [ADDITIVE, CROSSED], "statsmodels", ["A", "B"], ["n", "aic", "theta"], hide={"2/aic": "?"}
    )
    assert shown.block.rows[-1] == ("`body_mass_g:sex[T.male]`", "", "-0.0006177 (0.001013)")
    assert [row[0] for row in shown.block.footer] == ["Observations", "AIC"]
    assert shown.block.footer[1][2] == "?"
    assert shown.figures[0]["aic"].value == pytest.approx(ADDITIVE.aic - 2)  # only R counts sigma
    assert "aic" not in shown.figures[1]


def test_sums_of_squares_follow_each_programs_order():
    in_r, in_python = (anova(ADDITIVE, layout).figures["f:sex"].value for layout in ("r", "statsmodels"))
    assert (in_r, in_python) == pytest.approx((24.39, 96.99), abs=0.005)


def test_a_level_stays_text_in_markdown():
    level = "*a* `b` <i>$x$"
    table = coefficient_table(
        fitted(("y ~ h", "gaussian", None), simulate(1).replace("no", level).replace("yes", "!"))
    )
    (span,) = MarkdownIt().parseInline(table.block.rows[1][0])[0].children
    assert (span.type, span.content) == ("code_inline", f"h{level}")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: model_table([ADDITIVE], statistics=["r_2"]), "no statistic 'r_2'"),
        (lambda: model_table([ADDITIVE], labels=["A", "B"]), "1 models and 2 labels"),
        (lambda: anova_nested(CROSSED, ADDITIVE), "smaller one first"),
        (lambda: dispersion(ADDITIVE), "poisson"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ParibusError, match=message):
        call()
