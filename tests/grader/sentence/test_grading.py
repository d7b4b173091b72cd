"""Expected numbers are worked by hand: exp(0.4) = 1.492, and 0.9 - 0.02*(11^2 - 10^2) = 0.48."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sentences import wrong_answers

from paribus.grader.errors import ParibusError
from paribus.grader.keys.sentence import SentenceKey
from paribus.grader.sentence import check_sentence, grade, model_answer
from paribus.grader.sentence.grading import MAX_LENGTH
from paribus.grader.sentence.lexicon import KNOWN

VARIABLES = {
    "wage": {"label": "hourly wage", "unit": "dollars"},
    "job": {"label": "having a job", "unit": "probability"},
    "exper": {"label": "experience", "unit": "years", "one": "year", "aliases": ["track record"]},
    "size": {"label": "firm size", "unit": "employees"},
    "union": {"label": "union membership", "unit": "category", "levels": ["non-members", "union members"]},
    "female": {"label": "sex", "unit": "category", "levels": ["men", "women"]},
    "region": {
        "label": "region",
        "levels": ["workers in the North", "workers in the South", "workers abroad"],
    },
}
LOG = ("log(wage) = 2 + 0.4*union + 0.03*exper", VARIABLES, "union", None)
QUADRATIC = ("wage = 9 + 0.9*exper - 0.02*exper^2", VARIABLES, "exper", {"exper": 10})
LINEAR = ("wage = 9 + 0.45*exper + 2*union", VARIABLES, "exper", None)


def outcome(verdict):
    return verdict.misconception or verdict.status


@pytest.mark.parametrize(
    ("question", "reading", "typed", "expected"),
    [
        (LOG, "exact", "Members earn 49% more.", "correct"),
        (LOG, "exact", "Members earn about 40% more.", "shortcut-for-exact"),
        (LOG, "exact", "Members earn about 40% more, or exactly 49.2%.", "correct"),
        (LOG, "exact", "Members have a log wage that is 0.4 higher.", "review"),
        (LOG, "approximate", "Members earn 40% more.", "correct"),
        (LOG, "approximate", "Members earn 49.2% more.", "exact-for-shortcut"),
        (QUADRATIC, "step", "At 10 years, another year adds $0.48.", "correct"),
        (QUADRATIC, "step", "At 10 years, another year adds $0.50.", "derivative-for-step"),
        (QUADRATIC, "derivative", "At 10 years, another year adds $0.50.", "correct"),
        (QUADRATIC, "derivative", "At 10 years, another year adds $0.48.", "step-for-derivative"),
    ],
)
def test_a_part_may_ask_for_one_reading(question, reading, typed, expected):
    assert outcome(grade(SentenceKey(*question, "", reading), typed)) == expected


@pytest.mark.parametrize(
    ("typed", "score", "expected"),
    [
        ("All else equal, a year of experience goes with a wage 45 cents higher.", 1, "correct"),
        (
            "For a given union status, each year of experience raises the predicted wage by $0.45.",
            1,
            "correct",
        ),
        ("Each year of experience is associated with a $0.45 increase in wage.", 0.5, "no-holding-constant"),
        ("Holding union fixed, each year of experience raises the wage by $0.45.", 0.5, "causal-wording"),
        ("Ceteris paribus, a year of experience leads to $0.45 more pay.", 0.5, "causal-wording"),
        ("A year of experience causes wages to rise by $0.45.", 0.25, "no-holding-constant"),
        ("A year of experience causes wages to fall by $0.45.", 0, "direction"),
    ],
)
def test_required_wording_earns_part_of_the_marks(typed, score, expected):
    verdict = grade(SentenceKey(*LINEAR, "", holding_constant=True, non_causal=True), typed)
    assert (verdict.score, outcome(verdict)) == (score, expected)


@pytest.mark.parametrize(
    ("model", "term", "at", "typed", "figure"),
    [
        ("wage = 9 + 1.5*log2(size)", "log2(size)", None, "Doubling firm size adds ${}.", "1.5"),
        ("log10(wage) = 1 + 0.1*union", "union", None, "Members earn {}% more.", "25.9"),
        ("wage = 9 + 3*(size/1000)", "size", None, "100 more employees add ${} to the wage.", "0.3"),
        ("wage = 9 + 2*scale(exper)", "scale(exper)", None, "One SD of experience adds ${}.", "2"),
        (
            "wage = 9 - 1.2e-1*region[South]",
            "region[South]",
            None,
            "The North pays {} cents more than the South.",
            "12",
        ),
        (
            "wage = 9 + 1*exper - 0.02*exper^2",
            "exper^2",
            None,
            "The slope falls by ${} with each year.",
            "0.04",
        ),
        (
            "wage = 9 + 2*union - 1*female + 0.7*union*female",
            "union:female",
            None,
            "The union premium is ${} larger for women than for men.",
            "0.7",
        ),
        (
            "wage = 9 + 2*union + 0.1*(exper - 10) + 0.3*union*(exper - 10)",
            "union",
            None,
            "At 10 years of experience, members earn ${} more.",
            "2",
        ),
        (
            "log(wage) = 2 + 0.2*log(size) - 0.05*log(size)*female",
            "log(size)",
            {"female": "women"},
            "For women, a 1% larger firm size goes with {}% higher wages.",
            "0.15",
        ),
        # plogis(1) - plogis(0) and pnorm(1) - pnorm(0), from R.
        (
            "logit(P(job)) = -1 + 1*union + 0.1*exper",
            "union",
            {"exper": 10},
            "At 10 years of experience, members are {} percentage points more likely to have a job.",
            "23.1",
        ),
        (
            "probit(P(job)) = -1 + 1*union + 0.1*exper",
            "union",
            {"exper": 10},
            "At 10 years of experience, members are {} percentage points more likely to have a job.",
            "34.1",
        ),
        ("log(wage) = 2 + 0.03*exper", "(Intercept)", None, "With no experience the wage is ${}.", "7.39"),
    ],
)
def test_functional_forms(model, term, at, typed, figure):
    assert check_sentence(typed.format(figure), model, VARIABLES, term, at).status == "correct"
    doubled = typed.format(2 * float(figure))
    assert outcome(check_sentence(doubled, model, VARIABLES, term, at)) == "magnitude"
    key = SentenceKey(model, VARIABLES, term, at, "")
    assert grade(key, model_answer(key)).status == "correct"
    options = wrong_answers(key)
    assert [(grade(key, text).misconception, text) for _, text in options] == options


@pytest.mark.parametrize(
    "typed",
    [
        "Each year of gardening adds $0.45 to the wage.",
        "Experience adds $0.45 to the wage.",
        "Each year of experience raises the wage by 0.45.",
        "Each year of experience adds at least $0.45.",
        "Each year of experience adds $0.45. Each year of experience takes away $0.45.",
    ],
)
def test_what_teachers_would_dispute_goes_to_review(typed):
    assert check_sentence(typed, *LINEAR).status == "review"


@pytest.mark.parametrize(
    "typed",
    [
        "{}ing a year of experience raises the wage by $0.45.",
        "Each year of experience {}ed raises the wage by $0.45.",
        "A one year {} in experience raises the wage by $0.45.",
        "Each year of experience raises {} by $0.45.",
        "Each year of experience raises the {} of the wage by $0.45.",
        "We {} that each year of experience raises the wage by $0.45.",
        "Each year of experience raises the wage by $0.45, but that is {}.",
    ],
)
def test_an_unknown_word_that_could_change_the_claim_goes_to_review(typed):
    for direction in ("raises", "lowers"):
        verdict = check_sentence(typed.format("blick").replace("raises", direction), *LINEAR)
        assert verdict.status == "review"
        assert "'blick" in verdict.message


def test_unknown_names_for_the_subjects_do_no_harm():
    assert check_sentence("Among blicks, each year of experience adds $0.45.", *LINEAR).status == "correct"
    assert check_sentence("Unionised blicks snorf 49% more pay.", *LOG).status == "correct"


def test_feedback_shows_the_reading_and_keeps_the_key():
    verdict = check_sentence("Two more years of track record cut pay by $3.", *LINEAR)
    assert verdict.read_as == "experience up by 2 years → hourly wage down by $3"
    assert verdict.misconception == "direction"
    assert not any(character.isdigit() for character in verdict.message)


def test_model_answer():
    assert model_answer(SentenceKey(*LOG, "")) == (
        "Holding experience constant, the predicted hourly wage is 49.2% higher for union members "
        "than for non-members."
    )


@pytest.mark.parametrize("typed", ["", " \n", "a" * (MAX_LENGTH + 1)])
def test_blank_and_oversized_answers_are_unreadable(typed):
    assert check_sentence(typed, *LINEAR).status == "unreadable"


@pytest.mark.parametrize(
    ("model", "term", "at", "message"),
    [
        ("wage ~ exper", "exper", None, "has no '='"),
        ("wage = 1 + 2*sin(exper)", "exper", None, "Can't read 'sin"),
        ("wage = 1 + 2*exper", "union", None, "not a term"),
        ("wage = 1 + 2*exper", "exper", {"expr": 1}, "Did you mean 'exper'"),
        ("wage = 1 + 2*region[East]", "region[East]", None, "not a level"),
    ],
)
def test_a_bad_question_is_explained(model, term, at, message):
    with pytest.raises(ParibusError, match=message):
        check_sentence("Anything.", model, VARIABLES, term, at)


WORDS = st.sampled_from(
    [*sorted(KNOWN), *["wage", "experience", "members", "0", "-1", "0.45", "$", "%"] * 60]
)


@given(st.text(max_size=200) | st.lists(WORDS, max_size=30).map(" ".join), st.sampled_from([LOG, QUADRATIC]))
def test_any_text_gets_a_verdict(typed, question):
    verdict = check_sentence(typed, *question)
    assert verdict.score == (verdict.status == "correct")
    assert verdict.message or verdict.read_as


@given(st.integers(1, 9999), st.integers(2, 40), st.booleans(), st.booleans())
def test_rescaled_and_reversed_claims_follow_the_model(cents, years, more, says_more):
    typed = f"{years} {'more' if more else 'fewer'} years of experience go with "
    typed += f"${cents * years / 100:.2f} {'more' if says_more else 'less'} pay."
    verdict = check_sentence(typed, f"wage = 9 + {cents / 100}*exper", VARIABLES, "exper")
    assert outcome(verdict) == ("correct" if more == says_more else "direction")


def test_a_variable_may_be_called_time():
    variables = {name: {"label": name, "unit": "units"} for name in ("score", "time")}
    typed = "When time is 0 units, the predicted score is {} units."
    verdicts = [
        check_sentence(typed.format(b), "score = 12.7 + 2*time", variables, "(Intercept)") for b in (12.7, 2)
    ]
    assert [verdict.status for verdict in verdicts] == ["correct", "incorrect"]
