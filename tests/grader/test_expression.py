import math
from decimal import Decimal
from statistics import NormalDist

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from support.answers import labelled

from paribus.grader.algebra.parser import parse_key
from paribus.grader.algebra.tokens import Vocabulary
from paribus.grader.algebra.tree import evaluate
from paribus.grader.errors import ParibusError
from paribus.grader.expression import check_expression, preview
from paribus.grader.grade import grade_response
from paribus.grader.keys.expression import Coefficient, ExpressionKey, WrongExpression
from paribus.grader.keys.mistake import Mistake

ROWS = labelled("expressions")


def key(expression, variables, *numbers, **wrong):
    """Each number is a coefficient's full value and its printed form."""
    coefficients = {f"b{place}": Coefficient(*number) for place, number in enumerate(numbers)}
    mistaken = tuple(WrongExpression(text, (Mistake(name, name),)) for name, text in wrong.items())
    return ExpressionKey(expression, expression, variables, coefficients, len(numbers), mistaken)


KEYS = {
    "quadratic": key(
        "b1 + 2*b2*exper",
        {"exper": ("x", "years of experience"), "educ": ()},
        *[(5.2041, "5.204"), (0.91237, "0.912"), (-0.018312, "-0.0183")],
        no_two="b1 + b2*exper",
        linear="b1",
    ),
    "line": key(
        "b0 + b2 + (b1 + b3)*body.mass_g2",
        {"body.mass_g2": ("m",)},
        *[(1200.44, "1,200.4"), (0.00163, "0.0016"), (-35.21, "−35.2"), (0.00052, "0.0005")],
        parallel="b0 + b2 + b1*body.mass_g2",
    ),
    "slope": key("b1 + b2", {}, (1, "1.0"), (0.9101, "0.910"), (0.0032, "0.003"), baseline="b1"),
    "log": key("b1/income", {"income": ()}, (3, "3.0"), (248.61, "248.6")),
    "count": key("b1*exp(b0 + b1*age)", {"age": (), "exp": ()}, (0.3512, "0.351"), (0.02468, "0.0247")),
    "far": key("b1*exp(b0 + b1*35000)", {}, (0.35, "0.35"), (2.1e-5, "2.1e-05")),
    "logit": key("b1*plogis(b0+b1*x)*(1-plogis(b0+b1*x))", {"x": ()}, (-2.314, "-2.314"), (0.4171, "0.417")),
    "probit": key("b1*dnorm(b0 + b1*x)", {"x": ()}, (-1.204, "-1.204"), (0.2533, "0.253")),
    "product": key("b1 + b2*x + b3*z", {"x": (), "z": ()}, *[(b, str(b)) for b in (1, 500.25, 0.0042, 30.5)]),
}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: ascii(row["typed"][:40]))
def test_labelled_answers(row):
    verdict = check_expression(row["typed"], row["key"])
    assert verdict.status == row["verdict"]
    assert verdict.message if verdict.pending else verdict.read_as


@pytest.mark.parametrize(
    ("typed", "status"),
    [("β₇ + 2β₂Age", "correct"), ("b7 + b2 age", "incorrect"), ("b8", "unreadable"), ("exper", "unreadable")],
)
def test_a_keys_own_names_are_known(typed, status):
    assert check_expression(typed, "b7 + 2*b2*age").status == status


def test_held_out_answers_meet_the_targets():
    rows = labelled("held-out/expressions")
    statuses = [(check_expression(row["typed"], row["key"]).status, row["verdict"]) for row in rows]
    assert sum(given == due for given, due in statuses) >= 0.98 * len(rows)
    assert all(due == "correct" for given, due in statuses if given == "correct")


@pytest.mark.parametrize(
    ("name", "typed", "outcome"),
    [
        ("quadratic", "β₁ + 2β₂Exper", "correct"),
        ("quadratic", r"\beta_1 + 2\beta_2\,\text{exper}_i", "correct"),
        ("quadratic", "b1 + 2 b2 years of experience", "correct"),
        ("quadratic", "0.912 + 2(-0.0183)exper", "correct"),
        ("quadratic", "0.91 - 0.037 exper", "correct"),
        ("quadratic", "0,91 − 0,036x", "correct"),
        ("quadratic", "0.91237 - 0.036624*exper", "correct"),
        ("quadratic", "0.912 - 2 x 0.0183 exper", "correct"),
        ("quadratic", "b1 - 0.0366exper", "correct"),
        ("quadratic", "dwage/dexper = b1 + 2b2 exper = 0.912 - 0.0366 exper", "correct"),
        ("quadratic", "0.91 - 0.018 exper", "no_two"),
        ("quadratic", "b1 + b2 x", "no_two"),
        ("quadratic", "0.912 - 0.0366 x exper", "correct"),
        ("quadratic", "b1 + 2 b2 x educ", "unreadable"),
        ("quadratic", "0.912", "linear"),
        ("quadratic", "0.91 - 0.04 exper", "incorrect"),
        ("quadratic", "0.91 - 0.035 exper", "incorrect"),
        ("quadratic", "0.92 - 0.0366 exper", "incorrect"),
        ("quadratic", "0.91 + 0.037 exper", "incorrect"),
        ("quadratic", "0.91 - 0.037 educ", "incorrect"),
        ("quadratic", "0.91 - 2*0.019 exper", "incorrect"),
        ("quadratic", "b1 + 2.001 b2 exper", "incorrect"),
        ("quadratic", "0.91 - 0.037 exper + 0.0000001 exper^2", "incorrect"),
        ("quadratic", "0.91 - 0.037 exper + 0.00001 educ", "incorrect"),
        ("quadratic", "(100 - 100) + (100 - 100) exper", "incorrect"),
        ("quadratic", "b1 + 2 b2 expr", "unreadable"),
        ("quadratic", "b1 + 2 b3 exper", "unreadable"),
        ("quadratic", "b1 +- 2 b2 exper", "unreadable"),
        ("line", "y = 1,165.2 + 0.0021 body.mass_g2", "correct"),
        ("line", "1,165 + 0.00215m", "correct"),
        ("line", "(1200.4 - 35.2) + (0.0016 + 0.0005)m", "correct"),
        ("line", "1165.2 + 0.0016m", "parallel"),
        ("line", "1170 + 0.0021m", "correct"),
        ("line", "1200 + 0.0021m", "incorrect"),
        ("line", "1165.2", "incorrect"),
        ("slope", "0.913", "correct"),
        ("slope", "slope when d = 1: b1 + b2", "correct"),
        ("slope", "0.910", "baseline"),
        ("log", "249/income", "correct"),
        ("log", "2.486/income", "incorrect"),
        ("log", "248.6/ln(income)", "incorrect"),
        ("count", "0.025 e^(0.35 + 0.025 age)", "correct"),
        ("count", "0.0351 exp(0.0247age)", "correct"),
        ("count", "b1 exp(0.351 + 0.0247 age)", "correct"),
        ("count", "exp(0.35 + 0.025 age)", "incorrect"),
        ("count", "0.025 exp(0.35 + 0.03 age)", "incorrect"),
        ("count", "0.025 exp(0.35 + 0.025 exp)", "incorrect"),
        ("far", "b1 e^b0 e^(35000 b1)", "correct"),
        ("far", "b1 exp(35000 b1)", "incorrect"),
        ("logit", "b1 exp(b0+b1x)/(1+exp(b0+b1x))^2", "correct"),
        ("logit", "0.42 Λ(-2.3+0.42x)(1 - Λ(-2.3+0.42x))", "correct"),
        ("logit", "0.417 exp(-2.314+0.417x)/(1+exp(-2.314+0.417x))^2", "correct"),
        ("logit", "0.42 plogis(-2.3+0.42x)", "incorrect"),
        ("logit", "0.104", "incorrect"),
        ("probit", r"\beta_1\phi(\beta_0+\beta_1x)", "correct"),
        ("probit", "b1 exp(-(b0+b1x)^2/2)/sqrt(2π)", "correct"),
        ("probit", "0.25 dnorm(-1.2 + 0.25x)", "correct"),
        ("probit", "b1 Φ(b0+b1x)", "incorrect"),
        ("product", "500 + 0.0042x + 30.5z", "correct"),
        ("product", "500 + 30.5z", "incorrect"),
        ("product", "500 + 0.0042x + 30.5z + 0.000001xz", "incorrect"),
    ],
)
def test_answers_in_a_variants_names_and_numbers(name, typed, outcome):
    verdict = grade_response(KEYS[name], typed)
    assert (verdict.misconception or verdict.status) == outcome


ATOMS = st.sampled_from(["b0", "b1", "b2", "X", "Z", "D", "2", "3"])
SUMS = st.recursive(
    ATOMS | st.sampled_from(["log(X)", "exp(b1)"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("({})/{}".format, inner, ATOMS)
        | st.builds("(-{})**2".format, inner)
    ),
    max_leaves=5,
)


@given(SUMS, SUMS)
def test_equivalence_agrees_with_sympy(first, second):
    expanded = sympy.expand(sympy.sympify(first))
    same = sympy.expand(expanded - sympy.sympify(second)) == 0
    verdict = check_expression(str(expanded), first)
    assert verdict.status == "correct"
    assert check_expression(verdict.read_as, first).status == "correct"
    assert check_expression(second, first).status == ("correct" if same else "incorrect")


@given(SUMS, st.integers(3, 60))
def test_a_tiny_extra_term_is_caught(expression, places):
    assert check_expression(f"{expression} + 1e-{places}*X", expression).status == "incorrect"


@pytest.mark.parametrize("z", [-9, -1.96, 0, 0.3, 5])
def test_the_normal_curve_matches_the_standard_library(z):
    def value(function):
        return float(evaluate(parse_key(f"{function}(z)", Vocabulary((("z", "z"),))), {"z": Decimal(z)}))

    assert value("pnorm") == pytest.approx(math.erfc(-z / math.sqrt(2)) / 2, rel=1e-12, abs=0)
    assert value("dnorm") == pytest.approx(NormalDist().pdf(z), rel=1e-12, abs=0)


def test_preview_shows_the_reading():
    assert preview("ME = β₁/x + 2b2(body_mass - 1)²", {"body_mass": (), "age": ("x",)}) == (
        "b1/age + 2*b2*(body_mass - 1)^2",
        r"\frac{\beta_{1}}{\mathit{age}} + 2 \cdot \beta_{2} "
        r"\cdot {\left(\mathit{body\_mass} - 1\right)}^{2}",
    )
    assert "fraction line" in preview("b1/2x", {"x": ()}).message
    assert "'agee' is not known" in preview("b1*agee", {"age": ()}).message


def test_a_broken_key_is_the_authors_error():
    with pytest.raises(ParibusError, match="cannot be read"):
        check_expression("b1", "b1 + (")
