import subprocess
import sys
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.answers import labelled

from paribus.grader.errors import ParibusError
from paribus.grader.grade import grade_response
from paribus.grader.keys.mistake import Mistake
from paribus.grader.keys.number import NumberKey, WrongNumber
from paribus.grader.number import check_number

ROWS = labelled("numbers")


def key(value, tolerance=0.005, **options):
    return NumberKey(value, tolerance, str(value), **options)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: ascii(row["typed"]))
def test_labelled_answers(row):
    verdict = check_number(row["typed"], row["key"], row["tolerance"], row["unit"])
    assert verdict.status == row["verdict"]
    assert verdict.message if verdict.pending else verdict.read_as


def test_held_out_answers_meet_the_targets():
    rows = labelled("held-out/numbers")
    statuses = [
        (check_number(row["typed"], row["key"], row["tolerance"], row["unit"]).status, row["verdict"])
        for row in rows
    ]
    assert sum(given == due for given, due in statuses) >= 0.98 * len(rows)
    assert all(due == "correct" for given, due in statuses if given == "correct")


def test_a_part_accepts_the_same_labelled_answers():
    for row in ROWS:
        verdict = grade_response(key(row["key"], row["tolerance"], unit=row["unit"]), row["typed"])
        is_sum = row["typed"] in ("4.27/4.72/5", "1/2/3", "2²", "3 x 10-2", "12/05/2024", "sqrt 4.27", "0x4")
        if row["typed"].strip() and not is_sum:
            assert verdict.status == row["verdict"], row


@given(st.decimals(-1e6, 1e6, places=6), st.decimals(0, 10, places=4))
def test_the_edge_is_exact(centre, tolerance):
    for side in (1, -1):
        edge = centre + side * tolerance
        beyond = edge + side * Decimal("1e-18")
        for typed, status in ((edge, "correct"), (beyond, "incorrect")):
            assert check_number(f"{typed:f}", centre, str(tolerance)).status == status
            assert grade_response(key(float(centre), float(tolerance)), f"{typed:f}").status == status


@given(
    st.floats(-1e12, 1e12), st.sampled_from(["{!r}", "{:,.4f}", "{:.16e}", "[1] {:.4f}", "np.float64({!r})"])
)
def test_a_printed_number_can_be_pasted_back(value, form):
    assert check_number(form.format(value).replace("-", "−"), value, 0.001).status == "correct"


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1.2 + 2*0.3*5", 4.2),
        ("1.2 + 2(0.3)(5)", 4.2),
        ("1,2 + 2 x 0,3 x 5", 4.2),
        ("1.2 + -0.6*5", -1.8),
        ("1.2 + 2×(−0.3)×5 = −1.8", -1.8),
        ("12.5-3.2", 9.3),
        ("3.2 - 12.5", -9.3),
        ("10-2-3", 5),
        ("10 - 2 - 3", 5),
        ("-2^2", -4),
        ("exp(0.5) - 1", 0.6487),
        ("e^0.5", 1.6487),
        ("ln(2)", 0.6931),
        ("√2", 1.4142),
        ("plogis(1)", 0.7311),
        ("pnorm(-1.96)", 0.025),
        ("dnorm(0)", 0.3989),
        ("$1,200 + $3*50", 1350),
        ("slope = 0.9 + 0.1*3 dollars per year", 1.2),
        (r"\frac{0.9}{2 \cdot 0.018}", 25),
        ("b1 + 2*b2*10 = 0.55", 0.55),
        ("3/8 = 0.375", 0.375),
        ("The effect at x = 5 is 3.2", 3.2),
        ("3.21 (2 d.p.)", 3.21),
        ("a decrease of 3.2", -3.2),
        ("3.2 dollars lower", -3.2),
        ("the lower bound is 3.2", 3.2),
        ("max = 45", 45),
        ("52.3 thousand", 52300),
        ("52.3 thousand dollars", 52.3),
        ("5 percentage points", 0.05),
        ("4.2 dollars per percentage point", 4.2),
    ],
)
def test_what_a_part_reads(typed, value):
    assert grade_response(key(value, 0.0001), typed).status == "correct"
    assert grade_response(key(value + 1, 0.0001), typed).status != "correct"


@pytest.mark.parametrize(
    ("typed", "value", "cause"),
    [
        ("1/2(3)", 1.5, "fraction line"),
        ("log(-1)", 0, "no value"),
        ("9^9^9", 1, "too extreme"),
        ("4.2 - 4.3", 4.25, "range"),
        ("2 + 2 = 5", 4, "more than one"),
        ("32.4%", 32.4, "percent sign"),
        ("falls by 3.2", 3.2, "minus sign"),
        ("1" * 301, 1, "too long"),
    ],
)
def test_unreadable_answers_name_the_cause(typed, value, cause):
    verdict = grade_response(key(value), typed)
    assert verdict.status == "unreadable"
    assert cause in verdict.message


def test_a_part_may_forbid_arithmetic():
    assert "Work this out" in grade_response(key(4.2, arithmetic=False), "1.2 + 3").message
    assert check_number("1.2 + 3", 4.2, 0.01).status == "unreadable"


def test_another_convention_is_right():
    assert grade_response(key(2032.01, also=(2030.01,)), "2030.01").status == "correct"


def test_coinciding_mistakes_are_reported_together():
    mistakes = (Mistake("no-two", "You dropped the 2.", 0.25), Mistake("wrong-point", "You used x = 0."))
    verdict = grade_response(key(4.2, wrong=(WrongNumber(2.7, 0.005, mistakes),)), "2,70")
    assert (verdict.status, verdict.score, verdict.misconception) == ("partial", 0.25, "no-two")
    assert all(mistake.message in verdict.message for mistake in mistakes)


def test_a_comma_is_unreadable_when_its_other_reading_is_a_known_mistake():
    thousands = key(1.25, wrong=(WrongNumber(1250, 5, (Mistake("units", "Mind the thousands."),)),))
    assert grade_response(thousands, "1,250").status == "unreadable"
    assert grade_response(thousands, "1.25 thousand").status == "correct"
    assert grade_response(thousands, "1250").misconception == "units"


@pytest.mark.parametrize("arguments", [("nan", 1), ("one", 1), (1, -0.1), (1, 0.1, "percentage")])
def test_a_bad_key_is_the_callers_error(arguments):
    with pytest.raises(ParibusError):
        check_number("1", *arguments)


def test_grading_imports_nothing_heavy():
    script = (
        "import sys, paribus.grader.grade, paribus.grader.follow, paribus.grader.gaps,"
        " paribus.grader.interval, paribus.grader.expression, paribus.grader.output;"
        "print({'numpy', 'pandas', 'scipy', 'statsmodels', 'sympy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("typed", "value", "status"),
    [
        ("(5.69)", 5.69, "correct"),
        ("(5.69)", -5.69, "unreadable"),
        ("($1,205.50)", -1205.5, "unreadable"),
        ("(-5.69)", 5.69, "incorrect"),
        ("(5.69)", -2, "incorrect"),
    ],
)
def test_an_accountants_brackets_cost_no_mark(typed, value, status):
    assert grade_response(key(value), typed).status == status
