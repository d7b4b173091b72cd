"""The built-in content as a whole.

`paribus check --seeds 1000` is the full audit, and this a seeded sample.
"""

import math
import re

import pytest
from support.authoring import built_in

from paribus.generator.audit import audit
from paribus.generator.bank import settings_of
from paribus.generator.blocks import Text
from paribus.generator.content.catalogue import catalogue
from paribus.generator.generate import generate_variant
from paribus.generator.settings import Settings
from paribus.generator.variant import misconceptions_in
from paribus.generator.workers import Workers
from paribus.publisher.markup import to_plain

CATALOGUE = catalogue(built_in(), [])
WITH_OPTIONS = [entry for entry in CATALOGUE if {"choice", "multiple"} & set(entry[0].kinds)]
FUNCTIONS = {
    "log": math.log,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "Lambda": lambda z: 1 / (1 + math.exp(-z)),
    "Phi": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
    "phi": lambda z: math.exp(-z * z / 2) / math.sqrt(2 * math.pi),
}


@pytest.fixture(scope="module")
def variants():
    settings = settings_of(built_in())
    return [
        generate_variant(exercise, stories[seed * 5 % len(stories)] if stories else None, str(seed), settings)
        for exercise, stories in CATALOGUE
        for seed in range(2)
    ]


def test_every_skill_of_the_syllabus_has_an_exercise():
    assert len(built_in().syllabus) == 69
    assert {exercise.skill for exercise, _ in CATALOGUE} == set(built_in().syllabus)


def test_every_simulated_exercise_runs_on_four_stories_or_more():
    few = [exercise.id for exercise, stories in CATALOGUE if exercise.needs_story and len(stories) < 4]
    assert few == ["dummies.penguins"]


def test_forty_misconceptions_or_more_are_in_use(variants):
    assert len(set().union(*map(misconceptions_in, variants))) >= 40


def test_the_kinds_that_list_reports_are_those_asked(variants):
    kinds = {exercise.id: exercise.kinds for exercise, _ in CATALOGUE}
    assert [
        variant.exercise
        for variant in variants
        if [part.kind for part in variant.parts] != kinds[variant.exercise]
    ] == []


@pytest.mark.parametrize(
    ("layout", "exercises", "seeds"),
    [
        ("r", WITH_OPTIONS, 20),  # the fewest at which guessing is judged
        ("r", [entry for entry in CATALOGUE if entry not in WITH_OPTIONS], 4),
        *((layout, CATALOGUE, 1) for layout in ("fixest", "statsmodels", "stata")),
    ],
    ids=["options", "typed", "fixest", "statsmodels", "stata"],
)
def test_the_audit_finds_no_defect(layout, exercises, seeds):
    found = audit(exercises, seeds, settings_of(built_in(), Settings(layout=layout)), to_plain, Workers(1))
    assert [str(defect) for defect in found.defects] == []
    assert found.variants == seeds * len(exercises)


def on_a_calculator(latex):
    """None where the formula holds a symbol."""
    text = re.sub(r"\\left|\\right", "", latex).replace(r"\cdot", "*").replace("e^{", "exp{")
    text = text.replace("}{", "}/{").replace(r"\frac", "").replace("^", "**").replace("\\", "")
    text = text.replace("{", "(").replace("}", ")")
    if not re.fullmatch(rf"([-+*/(). \d]|{'|'.join(FUNCTIONS)})+", text):
        return None
    return eval(text, dict(FUNCTIONS))


def test_the_arithmetic_in_solutions_adds_up_as_displayed(variants):
    checked = 0
    for variant in variants:
        steps = [step.markdown for part in variant.parts for step in part.solution if isinstance(step, Text)]
        for sides in (re.split(r" = | \\approx ", line) for step in steps for line in step.split("$$")[1::2]):
            ends_in_a_number = len(sides) > 1 and re.fullmatch(r"-?[\d.]+", sides[-1])
            if ends_in_a_number and (value := on_a_calculator(sides[-2])) is not None:
                half = 0.50001 * 10.0 ** -len(sides[-1].partition(".")[2])
                assert abs(value - float(sides[-1])) <= half, (variant.exercise, sides)
                checked += 1
    assert checked > len(CATALOGUE)
