"""Compares a claim's number and direction with the values that the model allows."""

from dataclasses import replace
from typing import Literal

from paribus.grader.sentence.claims import Claim, Comparison
from paribus.grader.sentence.findings import CORRECT, Finding, aside, unsure, wrong
from paribus.grader.sentence.question import Question
from paribus.grader.sentence.tags import Tag
from paribus.grader.sentence.truth import Truth
from paribus.grader.sentence.units import RATIO

# Relative errors. A number that is rounded rightly may be further off than one that is not.
EXACT, NEAR, ROUNDED, COARSE = 0.011, 0.05, 0.125, 0.34

# The reading that a part asks for: the one that it then refuses, and the name of that mistake.
OTHER_READING = {
    "exact": ("approximate", "shortcut-for-exact"),
    "approximate": ("exact", "exact-for-shortcut"),
    "step": ("derivative", "derivative-for-step"),
    "derivative": ("step", "step-for-derivative"),
}
_READINGS = {
    "exact": "the exact percent change",
    "approximate": "the shortcut for a percent change",
    "step": "the change over a whole step",
    "derivative": "the derivative",
}


def check_size(claim: Claim, question: Question, truths: list[Truth], reading: str) -> Finding:
    effect, is_ratio = claim.effect, claim.effect.unit == RATIO
    if not claim.sign and not is_ratio:
        return _without_direction(claim, truths)
    said = abs(effect.value.value) * (1 if is_ratio else claim.sign)
    if "gap" in claim.marks:
        if not (widening := _widening(claim, question)):
            return unsure("it is unclear which gap is meant")
        said *= widening
    mirrored = [replace(truth, value=1 / truth.value if is_ratio else -truth.value) for truth in truths]
    if is_ratio and claim.divides:
        truths, mirrored = mirrored, truths
    if finding := _check_reading(said, effect, truths, reading):
        return finding
    usual = [truth for truth in truths if "disputed" not in truth.ways or reading == "approximate"]
    if any(fit(said, effect, truth.value) == "yes" for truth in usual):
        return CORRECT
    if any(fit(said, effect, truth.value) != "no" for truth in truths):
        return unsure("its number is near the right one, or rests on a rough approximation")
    backwards = not is_ratio and all(said * truth.value < 0 for truth in truths)
    if backwards or any(fit(said, effect, truth.value) == "yes" for truth in mirrored):
        return wrong(
            "direction", "The direction is wrong. Check the sign, and which way the comparison runs."
        )
    if "unread unit" in claim.marks | effect.marks or (claim.unsized and "unknown words" in claim.marks):
        return unsure("one of its units was not recognised")
    return wrong("magnitude", "The size is wrong for the change that you describe.")


def fit(said: float, effect: Tag, true: float) -> Literal["yes", "maybe", "no"]:
    """Whether a number is a sensible rounding of the true one. A ratio is judged by its distance from 1."""
    error = abs(said - true)
    relative = error / max(abs(true - (effect.unit == RATIO)), 1e-9)
    place = effect.value.place * (1 + 1e-6)
    rounded, truncated = error <= place / 2, error < place and abs(said) < abs(true)
    loose = "about" in effect.marks
    if relative <= (ROUNDED if rounded else NEAR if truncated or loose else EXACT):
        return "yes"
    return "maybe" if relative <= (COARSE if rounded else 2 * NEAR if loose else NEAR / 2) else "no"


def _without_direction(claim: Claim, truths: list[Truth]) -> Finding:
    size = abs(claim.effect.value.value)
    if all(fit(size, claim.effect, abs(truth.value)) == "no" for truth in truths):
        return aside("magnitude", "The size is wrong. The term gives a difference, with a direction.")
    if "level" in claim.marks:
        return aside("magnitude", "The term gives a difference between groups, and not one group's level.")
    if "difference" not in claim.marks or "unknown words" in claim.marks:
        return unsure("no direction was recognised")
    return wrong("no-claim", "Say which way the outcome differs: higher or lower.")


def _widening(claim: Claim, question: Question) -> int:
    """The sign of a product term that widens a gap: that of the group's own coefficient. 0 if unclear."""
    groups = [factor for factor in question.term if question.variables[factor.variable].levels]
    signs = {1 if question.equation.coefficients.get((factor,), 0) > 0 else -1 for factor in groups}
    turned = [
        change for change in claim.changes.values() if isinstance(change, Comparison) and not change.level
    ]
    return signs.pop() * (-1 if len(turned) % 2 else 1) if len(signs) == 1 else 0


def _check_reading(said: float, effect: Tag, truths: list[Truth], reading: str) -> Finding | None:
    """Refuse a number that is nearer to the reading that was not asked for, if the two can be told apart."""
    if reading not in OTHER_READING:
        return None
    other, fault = OTHER_READING[reading]
    asked = [abs(said - truth.value) for truth in truths if other not in truth.ways]
    rivals = [t.value for t in truths if other in t.ways and fit(said, effect, t.value) == "yes"]
    if not asked or not rivals or min(asked) <= min(abs(said - value) for value in rivals):
        return None
    if min(asked) <= EXACT * abs(said - (effect.unit == RATIO)):
        return None
    return wrong(fault, f"This is {_READINGS[other]}. The question asks for {_READINGS[reading]}.")
