"""Which of a story's variables can play each role of an exercise.

A role asks for traits, and a variable has them. In `log(y) ~ x + I(x^2) + d`, y must be a positive outcome,
x a number whose effect on y is curved, and d binary.
"""

import re
from functools import lru_cache
from random import Random
from string import digits
from typing import get_args

from paribus.generator.content.exercise import Exercise
from paribus.generator.content.story import NUMERIC, Effect, Story
from paribus.generator.formula.expansion import formula_variables, logged_variables
from paribus.grader.errors import ParibusError

OUTCOME = "y"
_KINDS = {*NUMERIC, "numeric", "binary", "factor", "nominal", "ordinal"}
_TRAITS = {*_KINDS, *get_args(Effect), "curved", "dummy", "measured", "outcome", "straight"}
_BY_LETTER = {"d": "binary", "e": "binary", "f": "factor", "g": "factor", "h": "factor"}
_BY_FAMILY = {"logit": "binary", "probit": "binary", "poisson": "count", "negbin": "count"}

Needs = dict[str, frozenset[str]]
Cast = dict[str, str]  # the variable for each role, the outcome first


def needs_of(exercise: Exercise) -> Needs:
    """The traits that each role must have, in every one of the exercise's cases."""
    models = tuple(
        dict.fromkeys((design.model, design.family) for design in exercise.designs if design.model)
    )
    try:
        return _needs(models, tuple(exercise.roles.items()))
    except ParibusError as error:
        raise exercise.source.error(["model"], str(error)) from None


@lru_cache(maxsize=1024)
def _needs(models: tuple[tuple[str, str], ...], roles: tuple[tuple[str, str], ...]) -> Needs:
    asked = {role: {trait.strip() for trait in traits.split(",")} for role, traits in roles}
    usual: dict[str, str] = {}
    implied: dict[str, set[str]] = {OUTCOME: {"outcome"}} if OUTCOME in asked else {}
    for formula, family in models:
        outcomes, predictors = formula_variables(formula)
        if not predictors or "." in predictors:
            raise ParibusError(
                'name one predictor or more, as in y ~ x + d. For a model with none, use refit("y ~ 1").'
            )
        for role in outcomes:
            implied.setdefault(role, set()).add("outcome")
            usual[role] = _BY_FAMILY.get(family, "measured")
        for role in predictors:
            traits = implied.setdefault(role, set())
            name = re.escape(role)
            if role not in asked and re.search(rf"I\({name} ?\^ ?2\)|poly\({name},", formula):
                traits.add("curved")
        for role in logged_variables(formula):
            implied[role].add("positive")
    needs = {}
    for role in {**implied, **asked}:
        traits = asked.get(role, set())
        # A story's own name has no stand-in, since the text may say what it is.
        if len(role.rstrip(digits)) > 1 and role not in {*asked, *_TRAITS}:
            needs[role] = frozenset({role, *implied[role] & {"outcome"}})
            continue
        if not traits & _KINDS:
            traits = traits | {usual.get(role) or _BY_LETTER.get(role.rstrip(digits), "numeric")}
        needs[role] = frozenset(traits | implied.get(role, set()))
    return needs


def _fits(story: Story, role: str, traits: frozenset[str], outcome: str) -> list[str]:
    """A column may happen to be called by a trait or a role's letter. It plays that letter if it suits."""
    names = [role] * (len(role) > 1) + sorted(traits)
    if named := [name for name in names if name in story.variables and name not in _TRAITS]:
        return named[:1]
    offered = story.traits.get(outcome, story.traits[""])
    suitable = [name for name, has in offered.items() if traits <= has]
    return [role] if role in suitable else suitable


def _cast(needs: Needs, story: Story, random: Random | None) -> Cast | None:
    roles = sorted(needs, key=lambda role: "outcome" not in needs[role])
    led = "outcome" in needs[roles[0]]

    def fill(chosen: list[str]) -> list[str] | None:
        if len(chosen) == len(roles):
            return chosen
        role = roles[len(chosen)]
        options = _fits(story, role, needs[role], chosen[0] if chosen and led else "")
        if random:
            random.shuffle(options)
        attempts = (fill([*chosen, name]) for name in options if name not in chosen)
        return next(filter(None, attempts), None)

    chosen = fill([])
    return dict(zip(roles, chosen, strict=True)) if chosen else None


def cast(exercise: Exercise, story: Story, random: Random | None) -> Cast | None:
    """A different variable for every role, drawn at random, or None if the story has too few."""
    return None if story.rows and exercise.needs_simulation else _cast(needs_of(exercise), story, random)


def stories_for(exercise: Exercise, stories: list[Story]) -> list[Story]:
    """Those that the exercise names, or else every simulated story that can fill its roles."""
    if not exercise.needs_story:
        return []
    real = exercise.data in ("whole", "resample")
    offered = [
        story
        for story in stories
        if (story.id in exercise.stories if exercise.stories else bool(story.rows) == real)
    ]
    return [story for story in offered if cast(exercise, story, None)]


def describe_needs(exercise: Exercise) -> str:
    needs = [f"{role}: {', '.join(sorted(traits))}" for role, traits in needs_of(exercise).items()]
    if exercise.needs_simulation:
        needs.append("and not real data, which can't follow its `truth` or be `balanced`")
    return "; ".join(needs)
