import subprocess

import numpy as np
import pytest

from paribus.course.report.copying import find_matches
from paribus.course.report.fairness import Group, excesses, weigh
from paribus.course.report.misconceptions import tally_misconceptions
from paribus.course.report.sitting import Band, Item, Marked, Sitting
from paribus.course.report.statistics import (
    Curves,
    at_most,
    bayes_factor,
    correlation,
    cronbach_alpha,
    wilson_interval,
)
from paribus.course.student import Student
from paribus.grader.keys import NumberKey

IN_R = """
d <- read.csv("marks.csv", header = FALSE, na.strings = "nan")
v <- cov(d, use = "pairwise"); test <- cor.test(d$V1, d$V2)
group <- seq_len(40) <= 12; fit <- lm(d$V3 ~ d$V4 + group)
cat(sprintf("%.12f", c(4 / 3 * (1 - sum(diag(v)) / sum(v)), test$estimate, test$conf.int,
  cor.test(d$V1, d$V2, alternative = "less")$p.value, prop.test(7, 30, correct = FALSE)$conf.int,
  pbinom(3, 20, 1 / 3), coef(fit)[3])))
"""


def test_the_bayes_factor_is_that_of_rs_nested_integrate():
    scores, ability = np.array([0, 1, 0, 0, 1, 0, 0, 0, 0.5, 0]), np.tile([0.2, 0.8], 5)
    wrong, sound = Curves((-1.5, 0.8), (-0.3, 0.4)), Curves((0.5, 1.1), (0.7, 0.35))
    assert bayes_factor(scores, ability, wrong, sound) == pytest.approx(5.520825, rel=2e-3)


@pytest.mark.needs("Rscript")
def test_the_statistics_agree_with_r(tmp_path):
    random = np.random.default_rng(1)
    marks = (random.random((40, 1)) + random.random((40, 4))) / 2
    marks[:3, 0] = marks[8, 1] = np.nan
    np.savetxt(tmp_path / "marks.csv", marks, delimiter=",")
    said = subprocess.run(["Rscript", "-e", IN_R], cwd=tmp_path, capture_output=True, text=True, check=True)
    r = correlation(marks[:, 0], marks[:, 1])
    groups = dict(excesses({who: "ab"[who >= 12] for who in range(40)}, marks[:, 2], marks[:, 3]))
    ours = [cronbach_alpha(marks), r.r, *r.interval, r.p_negative, *wilson_interval(7, 30)]
    ours += [at_most(3, 20, 1 / 3), weigh(Group("story", "a"), [groups["a"]]).gap]
    assert ours == pytest.approx([float(word) for word in said.stdout.split()], abs=1e-9)


def test_a_story_that_fell_to_weak_students_is_not_called_harder():
    ability = np.linspace(0, 1, 200)
    marks = (np.random.default_rng(2).random(200) < ability).astype(float)
    groups = {who: "ab"[who >= 60] for who in range(200)}

    def p_value(by):
        return weigh(Group("story", "a"), [dict(excesses(groups, marks, by))["a"]]).p

    assert p_value(np.zeros(200)) < 0.001
    assert p_value(ability) > 0.05


def wrong(student, number=None, misconception=None, diagnosable=(), blank=False):
    key = NumberKey(0, 0.5, "0")
    return Marked(student, "", "", 0, 1, blank, misconception, frozenset(diagnosable), "", number, key)


def test_the_chance_of_a_match_is_as_worked_by_hand():
    """Three answers fit 1, 2 and 1 of 40 papers, so 40 * (1/40 * 2/40 * 1/40) papers fit all by chance."""
    people = [Student(str(place), "", {}, False) for place in range(41)]
    sitting = Sitting(people, holders=[[one] for one in people], paper_of=list(range(41)))
    for slot in "abc":
        sitting.bands[slot] = [Band(paper, 10 * paper, 0.5, True) for paper in range(41)]
        sitting.items[Item(slot, "", slot)] = [wrong(0, 70.5)]
    sitting.bands["b"][9] = Band(9, 70.2, 0.5, True)
    [match] = find_matches(sitting).matches
    assert match.holders == [people[7]]
    assert [echo.fits for echo in match.echoes] == [1, 2, 1]
    assert match.expected == pytest.approx(2 / 1600)


def test_a_misconception_is_a_share_of_those_who_could_have_shown_it():
    answers = [wrong(0, None, "m", "m"), wrong(1, None, None, "m"), wrong(2), wrong(3, None, None, "m", True)]
    items = {Item("a", "", "a"): answers, Item("b", "", "b"): answers[:1]}
    [held] = tally_misconceptions(Sitting(items=items, feedback={"m": ""}), [])
    assert (held.showed, held.could, held.widespread) == (1, 2, False)
