import html
import json
import re
from pathlib import Path

import msgspec
import pytest

from paribus.grader.errors import ParibusError
from paribus.grader.grade import grade_response
from paribus.grader.keys.mistake import Mistake
from paribus.grader.keys.output import FittedModel, OutputKey
from paribus.grader.output import read_output
from paribus.grader.output.reader import read_printouts
from paribus.grader.output.terms import r_names

OUTPUTS = Path(__file__).parents[1] / "data" / "outputs"
INDEX = json.loads((OUTPUTS / "index.json").read_text(encoding="utf-8"))
FITS = msgspec.json.decode((OUTPUTS / "more" / "fits.json").read_bytes(), type=dict[str, FittedModel])
SINGLES = sorted(path.name for path in (OUTPUTS / "more").glob("*.txt") if "multi" not in path.name)

PASTES = {
    "as printed": lambda text: text,
    "trimmed": lambda text: text.strip().replace("\n", "\r\n"),
    "collapsed": lambda text: re.sub(r"(?m)^ ", "", re.sub(" +", " ", text)),
    "tabs": lambda text: re.sub("  +", "\t", text),
    "html": lambda text: "".join(
        f"<p>{html.escape(line).replace(' ', '&nbsp;')}</p>" for line in text.split("\n")
    ),
    "with words": lambda text: f"Here is my model:\n```\n{text}\n```\nThe slope is 0.04\n",
}

# Laid out as Stata 18 prints it, with invented figures.
STATA = """\
Negative binomial regression                            Number of obs =    300
------------------------------------------------------------------------------
      visits | Coefficient  Std. err.      z    P>|z|     [95% conf. interval]
-------------+----------------------------------------------------------------
         sex |
     female  |          0  (base)
       male  |   .1211071    .231034     0.52   0.600    -.3317112    .5739254
        rate |    .143321    .027257     5.26   0.000     .0898983    .1967437
             |
  sex#c.rate |
       male  |   -.064276    .041691    -1.54   0.123    -.1459889    .0174369
             |
 c.age#c.age |  -1.25e-06   2.00e-06    -0.63   0.532    -5.17e-06    2.67e-06
      1.pool |         .4         .1     4.00   0.000     .2040036    .5959964
       _cons |    .769473    .150157     5.12   0.000     .4751707    1.063775
-------------+----------------------------------------------------------------
    /lnalpha |  -.6649485   .1324772                      -.924599    -.405298
-------------+----------------------------------------------------------------
       alpha |      .5143    .068133                      .3966905    .6667781
------------------------------------------------------------------------------
"""


def printout(name):
    return (OUTPUTS / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("entry", INDEX, ids=lambda entry: entry["file"])
def test_printouts_are_read_exactly(entry, paste):
    found = read_output(PASTES[paste](printout(entry["file"])))
    assert (found.printed, found.coefficients) == (entry["printed"], entry["coefficients"])


@pytest.mark.parametrize("name", ["r_summary_lm_spaces.txt", "r_feols.txt", "py_summary_ols.txt"])
def test_a_table_that_lost_its_line_breaks(name):
    assert read_output(" ".join(printout(name).split())) == read_output(printout(name))


@pytest.mark.parametrize("name", SINGLES)
def test_every_program_agrees_with_rs_fit(name):
    fit = FITS[name.split("-")[0]]
    other_data = msgspec.structs.replace(
        fit, coefficients={term: 1.02 * b for term, b in fit.coefficients.items()}
    )
    for paste in PASTES.values():
        text = paste(printout(f"more/{name}"))
        assert grade_response(OutputKey((fit,), ""), text).status == "correct"
        assert grade_response(OutputKey((other_data,), ""), text).status == "incorrect"


@pytest.mark.parametrize("name", ["more/price-multi-etable.txt", "more/price-multi-etable80.txt"])
def test_a_table_of_several_models(name):
    full, by_size, by_pool = (found.coefficients for found in read_printouts(printout(name)))
    assert full.keys() == FITS["price"].coefficients.keys()
    assert by_size == {"(Intercept)": 63421.9, "size": 119.6}
    assert by_pool == {"(Intercept)": 282900.6, "age": -264.8, "poolTRUE": 17005.7}
    for paste in PASTES.values():
        assert grade_response(OutputKey((FITS["price"],), ""), paste(printout(name))).status == "unreadable"


@pytest.mark.parametrize("text", ["", "<p></p>", "Estimate Std. Error", "x" * 600 + "\n" + "y" * 600])
def test_text_with_no_model_is_refused(text):
    with pytest.raises(ParibusError, match="No table"):
        read_output(text)


def test_estimates_beside_their_confidence_bounds():
    found = read_output("             Estimate  2.5 % 97.5 %\n(Intercept) 3.12 2.90 3.34\nt 0.98 0.71 1.25")
    assert (found.coefficients, found.standard_errors) == ({"(Intercept)": 3.12, "t": 0.98}, {})


def test_stata():
    assert read_output(STATA).coefficients == {
        "sexmale": 0.1211071,
        "rate": 0.143321,
        "sexmale:rate": -0.064276,
        "I(age^2)": -1.25e-06,
        "factor(pool)1": 0.4,
        "(Intercept)": 0.769473,
    }
    with pytest.raises(ParibusError, match="ratios"):
        read_output(STATA.replace("Coefficient", "IRR"))


@pytest.mark.parametrize(
    ("terms", "names"),
    [
        (["const", "np.power(age, 2)", "age square"], ["(Intercept)", "I(age^2)", "I(age^2)"]),
        (["C(g, Sum)[S.a]", "C(g, Sum)[S.b]", "C(g, Sum)[S.a]:x"], ["g1", "g2", "g1:x"]),
        (["C(g, Poly).Linear", "C(g, Poly).Quadratic", "C(g, Poly)^4"], ["g.L", "g.Q", "g^4"]),
        (["C(g, Treatment(reference='b'))[T.a]", "C(g)[T.a: b]"], ['relevel(g, "b")a', "ga: b"]),
        (
            ["I(kids > 0)[T.True]", "np.arcsinh(x)", "race::2"],
            ["I(kids > 0)TRUE", "asinh(x)", "factor(race)2"],
        ),
        (['Q("gdp.pc")', 'Q("gdp pc")'], ["gdp.pc", "`gdp pc`"]),
        (["g.C", "g^4", "I(age2)", "(Int…"], ["g.C", "g^4", "I(age^2)", "(Intercept)"]),
        (["g[a]:x", "cut(x, 2)(1,5]", "log(x + 1)"], ["ga:x", "cut(x, 2)(1,5]", "log(x + 1)"]),
    ],
)
def test_terms_take_rs_names(terms, names):
    assert r_names(terms) == names


def model(coefficients, mistake=None, family="gaussian", errors=()):
    mistakes = (Mistake(mistake, mistake),) if mistake else ()
    return FittedModel("", family, coefficients, errors, mistakes)


KEY = OutputKey(
    (
        model({"(Intercept)": 1.23456, "x": 0.5, "gb": 2.0, "x:gb": -0.25}),
        model({"(Intercept)": 3.23456, "x": 0.25, "ga": -2.0, "x:ga": 0.25}),
        model({"(Intercept)": 1.5, "x": 0.375, "gb": 1.125}, "no-interaction"),
    ),
    "",
)


@pytest.mark.parametrize(
    ("names", "values", "outcome", "message"),
    [
        ("(Intercept) gb x gb:x", "1.235 2.000 0.500 -0.250", "correct", ""),
        ("(Intercept) x ga x:ga", "3.23 0.25 -2.00 0.25", "correct", ""),
        ("const x is_b product", "1.235 0.500 2.000 -0.250", "correct", ""),
        ("(Intercept) x gb x:gb copy", "1.235 0.500 2.000 -0.250 NA", "correct", ""),
        ("(Intercept) x gb", "1.500 0.375 1.125", "no-interaction", ""),
        ("(Intercept) x gb x:gb", "1.234 0.500 2.000 -0.250", "incorrect", "numbers differ"),
        ("(Intercept) x", "1.1 0.6", "incorrect", "lacks 2 terms"),
        ("(Intercept) x gb x:gb z", "1.1 0.6 2.1 -0.2 7.0", "incorrect", "does not have: z"),
        ("(Intercept) gb x x:gb", "1.235 0.500 2.000 -0.250", "review", "other terms"),
        ("(Intercept) x gb x:gb", "1 0 2 0", "unreadable", "too few digits"),
        ("I ran it", "and it worked", "unreadable", "No table"),
    ],
)
def test_a_fit_is_matched_at_the_printed_precision(names, values, outcome, message):
    verdict = grade_response(KEY, f"{names}\n{values}")
    assert (verdict.misconception or verdict.status) == outcome
    assert message in verdict.message


def test_standard_errors_tell_poisson_from_negative_binomial():
    coefficients = {"(Intercept)": 1.204, "gb": 0.351}  # with one factor, both fit the group means
    negbin = model(coefficients, None, "negbin", ({"(Intercept)": 0.11, "gb": 0.15},))
    poisson = model(coefficients, "poisson", "poisson", ({"(Intercept)": 0.05, "gb": 0.07},))
    table = "Estimate Std. Error\n(Intercept) 1.204 {}\ngb 0.351 {}"
    key = OutputKey((negbin, poisson), "")
    assert grade_response(key, table.format(0.11, 0.15)).status == "correct"
    assert grade_response(key, table.format(0.05, 0.07)).misconception == "poisson"
