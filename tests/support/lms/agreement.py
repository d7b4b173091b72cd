"""Checks that an LMS marks a variant as our grader does."""

from statistics import fmean

import pytest
from support.lms.quiz import Choice, questions_in, words
from support.lms.sitting import asked, export, trials, versions_of

from paribus.grader.grade import grade_response
from paribus.grader.keys import ChoiceKey, GapsKey, IntervalKey, NumberKey

ALL_OR_NOTHING = ("canvas", "blackboard")  # for one number or one option


def check_agreement(name, folder, variant):
    pools, told = export(name, folder, versions_of(variant))
    reached = []
    for question in questions_in(pools):
        assert question.label.partition("/")[0] == variant.code
        assert not set(question.text) & set("\ue000\ue001\u2212") and "emoticon" not in question.text
        parts = list(asked(question, variant))
        reached += [part.id for part, _, _ in parts]
        if question.weights:
            shares = [part.points / len(boxes) for part, _, boxes in parts for _ in boxes]
            assert [w / sum(question.weights) for w in question.weights] == pytest.approx(
                [s / sum(shares) for s in shares], abs=1e-4
            )
        elif name != "blackboard":
            assert question.points == pytest.approx(parts[0][0].points)
        for part, key, boxes in parts:
            if key is not part.key or (not boxes and part.kind != "essay"):
                assert f"{part.kind} asked" in told
            for trial in trials(question, key) if boxes else ():
                _check_trial(name, question, key, boxes, trial)
    missing = [part for part in variant.parts if part.id not in reached]
    assert len(reached) + len(missing) == len(variant.parts)
    assert all(f"{variant.exercise} ({part.id})" in told for part in missing)
    assert all(part.kind == "code" for part in missing) or (name == "brightspace" and "figures" in told)


def _check_trial(name, question, key, boxes, trial):
    verdict = grade_response(key, trial.typed)
    score = fmean(box.score(cell) for box, cell in zip(boxes, trial.cells, strict=True))
    assert not verdict.pending and (verdict.score == 1 or not trial.right), trial
    if name == "blackboard" and isinstance(key, NumberKey) and key.also and trial.right:
        return  # it takes one right number, and the instructor is told
    if name in ALL_OR_NOTHING and verdict.misconception and not getattr(key, "multiple", False):
        assert score <= verdict.score and score < 1, trial
    elif isinstance(key, IntervalKey | GapsKey) and verdict.misconception:
        # Boxes are marked one by one, so a figure that is right for the wrong reason still earns its share.
        assert verdict.score - 0.005 <= score < 1, trial
    else:
        assert score == pytest.approx(verdict.score, abs=0.005), trial
    if trial.message and name != "blackboard" and isinstance(key, NumberKey | ChoiceKey):
        told = (
            question.if_wrong
            if name == "canvas" and not isinstance(boxes[0], Choice)
            else boxes[0].feedback(trial.cells[0])
        )
        assert " ".join(trial.message.replace("−", "-").split()) in words(told), trial
