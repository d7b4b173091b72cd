"""The labelled answers. No verdict may be wrong but the known few, and few may go to review."""

import pytest
from support.answers import labelled

from paribus.grader.keys.sentence import SentenceKey
from paribus.grader.sentence import check_sentence, grade, model_answer
from paribus.grader.sentence.question import pose
from paribus.grader.sentence.writing import spoilt_answers

ROWS = labelled("sentences")
MISREAD = {
    "Sending one employee home reduces complaints by 16.5%.",
    "Each employee who calls in sick reduces complaints by 16.5%.",
    "If a referral added 15 percentage points, the coefficient would be different.",
    "Waiting an extra day to book raises the price by $1.30.",
}


def decided(rows):
    verdicts = [
        check_sentence(row["typed"], row["model"], row["variables"], row["term"], row.get("at"))
        for row in rows
    ]
    return [(row, verdict) for row, verdict in zip(rows, verdicts, strict=True) if not verdict.pending]


def test_verdicts_and_fault_names():
    results = decided(ROWS)
    assert {row["typed"] for row, verdict in results if verdict.status != row["verdict"]} == MISREAD
    assert len(results) >= 0.95 * len(ROWS)
    assert sum(verdict.misconception == row["fault"] for row, verdict in results) >= 0.98 * len(results)


def test_held_out_answers_meet_the_targets():
    rows = labelled("held-out/sentences")
    agreed = [verdict.status == row["verdict"] for row, verdict in decided(rows)]
    assert agreed.count(True) >= 0.9 * len(rows)
    assert agreed.count(False) <= 0.02 * len(rows)


def shape(row, term):
    """What the written answers depend on, apart from the words."""
    question = pose(SentenceKey(row["model"], row["variables"], term, row.get("at"), ""))
    variables = [*question.movers, *map(question.variables.get, question.conditions if question.term else ())]
    forms = tuple((min(len(variable.levels), 3), bool(variable.base)) for variable in variables)
    return question.equation.link, question.is_second_order, bool(question.at), forms


QUESTIONS = {
    shape(row, term): (row["model"], row["variables"], term, row.get("at"))
    for row in {(row["model"], row["term"]): row for row in ROWS}.values()
    for term in (row["term"], "(Intercept)")
}


@pytest.mark.parametrize("reading", ["any", "exact", "approximate", "step", "derivative"])
def test_written_answers_are_judged_as_labelled(reading):
    for question in QUESTIONS.values():
        key = SentenceKey(*question, "", reading, holding_constant=True, non_causal=True)
        assert grade(key, model_answer(key)).status == "correct", model_answer(key)
        verdicts = [(fault, text, grade(key, text)) for fault, text in spoilt_answers(key)]
        options = [option for option in verdicts if option[2].status == "incorrect"]
        assert len(options) >= 4
        for fault, sentence, verdict in options:
            assert verdict.misconception == fault, sentence
            assert 0.6 < len(sentence) / len(model_answer(key)) < 1.5, sentence
