"""A number's key, with the rules that make it sound.

The tolerance is one unit in the last place asked for. Half of that covers the student's final rounding, and
the rest covers the rounding of the printed figures. If they move the answer further, more digits are printed.
If a misconception lands too close, one more decimal is asked for, and failing that the variant is redrawn.
"""

import math
from dataclasses import dataclass

from paribus.generator.algebra.quantity import Derived, Figure, Operation, Quantity
from paribus.generator.algebra.rounding import fixed, magnitude, round_to, same
from paribus.generator.content.story import PERCENT
from paribus.generator.draft import MOST_EXTRA_DIGITS, Draft
from paribus.generator.keying.follow_through import follow_through
from paribus.generator.soundness import Unsound, require
from paribus.grader.errors import ParibusError
from paribus.grader.keys.number import NumberKey, WrongNumber

REACH = 0.45  # units in the last place by which printed figures may move the answer
WIDEST = 0.02  # of the answer, for a layout that can't print more digits
MOST_DECIMALS = 8
CONVENTIONS = 3  # R's, and two of other programs
_CURVES = ("exp", "log", "sqrt", "plogis", "pnorm", "dnorm")  # whose values no student can write out in full
_FIGURES = {"coef": "coefficient", "se": "standard error", "p": "p-value", "statistic": "test statistic"}


@dataclass(frozen=True)
class Slip:
    """Where a misconception leads, at full precision and from the printed figures."""

    name: str
    exact: float
    worked: float


@dataclass(frozen=True)
class Keyed:
    key: NumberKey
    decimals: int
    whole: bool  # exact by nature, like a count of coefficients
    slips: list[Slip]
    own_fit: bool  # whether the student needs the data for it
    delicate: bool = False  # whether rounding along the way could cost the mark
    provisos: tuple[str, ...] = ()  # phrases that say which convention to follow


def _in_words(figure: Figure) -> str:
    kind, _, term = figure.id.partition(":")
    return f"the {_FIGURES[kind]} of {term}" if term and kind in _FIGURES else figure.id or figure.symbol


def needs_own_fit(draft: Draft, nodes: list[Quantity]) -> bool:
    hidden = [node for node in nodes if isinstance(node, Figure) and not node.shown]
    if hidden and not draft.has_data:
        raise ParibusError(
            "a student can't work this out, because "
            f"{_in_words(hidden[0])} is not shown before it. "
            "Show it with table(), summary() or equation(), give the data(), or state it with stated()."
        )
    return bool(hidden)


def _is_whole(nodes: list[Quantity]) -> bool:
    counting = all(node.name in ("+", "-", "*", "neg") for node in nodes if isinstance(node, Operation))
    return counting and all(float(node.exact()).is_integer() for node in nodes if not node.inputs)


def usual_decimals(value: float) -> int:
    """Three significant digits."""
    return max(2 - magnitude(value), 0) if abs(value) > 1e-12 else 2


def _slips(draft: Draft, asked: Quantity, value: float) -> list[Slip]:
    """A misconception that gives the key by algebra does not apply."""
    slips = []
    for name, wrong in asked.mistakes().items():
        exact = wrong.exact()
        if math.isfinite(exact) and abs(exact) < 1e12 and not same(exact, value) and not wrong.unknowns():
            worked = wrong.worked(draft.digits)
            slips.append(Slip(name, exact, worked if math.isfinite(worked) else exact))
    return slips


def _tolerance(draft: Draft, value: float, reach: float, unit: float) -> float:
    if reach <= REACH * unit:
        return unit
    wider = math.ceil(reach / unit + 0.55) * unit
    if draft.extra_digits < MOST_EXTRA_DIGITS or wider > min(3 * unit, WIDEST * abs(value)):
        raise Unsound("the printed figures give the answer to the precision asked for", more_digits=True)
    return round_to(wider, 6)


def _width(slip: Slip, tolerance: float, unit: float) -> float:
    if not tolerance:  # a slip in a count may be a fraction, which the student will round
        return 0 if float(slip.exact).is_integer() else 0.051
    return max(tolerance, abs(slip.worked - slip.exact) + 0.55 * unit)


def _bands(draft: Draft, slips: list[Slip], tolerance: float, unit: float) -> tuple[WrongNumber, ...]:
    """Misconceptions whose bands overlap can't be told apart, so they are reported together."""
    bands: list[WrongNumber] = []
    for slip in sorted(slips, key=lambda slip: slip.exact):
        band = WrongNumber(slip.exact, _width(slip, tolerance, unit), (draft.mistake(slip.name),))
        while bands and band.value - band.tolerance <= bands[-1].value + bands[-1].tolerance:
            last = bands.pop()
            low = min(last.value - last.tolerance, band.value - band.tolerance)
            high = max(last.value + last.tolerance, band.value + band.tolerance)
            band = WrongNumber((low + high) / 2, (high - low) / 2, last.mistakes + band.mistakes)
        bands.append(band)
    return tuple(bands)


def number_key(draft: Draft, asked: Derived, decimals: int | None, arithmetic: bool = True) -> Keyed:
    formula, nodes = asked.formula, list(asked.walk())
    value, own_fit = asked.value, needs_own_fit(draft, nodes)
    worked = formula.worked(draft.digits)
    require(math.isfinite(value) and math.isfinite(worked), "the answer is a finite number")
    reach = max(abs(worked - value), abs(formula.worked(draft.digits, rounding=False) - value))
    others = {asked.exact(convention) for convention in range(1, CONVENTIONS)} - {value} if own_fit else set()
    slips, whole = _slips(draft, asked, value), not decimals and _is_whole(nodes)

    first = 0 if whole else usual_decimals(value) if decimals is None else decimals
    require(first <= MOST_DECIMALS, "the answer is not too near zero to ask for")
    for places in (first, first + 1) if decimals is None and not whole else (first,):
        unit = 10.0**-places
        tolerance = 0.0 if whole else _tolerance(draft, value, reach, unit)
        close = [
            slip
            for slip in slips
            if any(
                abs(slip.exact - right) <= tolerance + _width(slip, tolerance, unit) + unit / 4
                for right in (value, *others)
            )
        ]
        if not close:
            break
    if close and not draft.is_fixed:
        raise Unsound(f"the misconception '{close[0].name}' gives a clearly different answer")
    require(abs(value) < 1e-12 or abs(value) > 1.5 * tolerance, "an answer of 0 fails")
    slips = [slip for slip in slips if slip not in close]
    key = NumberKey(
        value,
        tolerance,
        fixed(worked, places),
        "percent" if asked.unit_label in PERCENT else asked.unit,
        tuple(sorted(others)),
        _bands(draft, slips, tolerance, unit),
        follow_through(draft, asked),
        arithmetic,
    )
    curved = any(isinstance(node, Operation) and node.name in _CURVES for node in nodes)
    provisos = {node.proviso for node in nodes if isinstance(node, Derived) and node.proviso}
    return Keyed(key, places, whole, slips, own_fit, own_fit or curved, tuple(sorted(provisos)))


def rounding_instruction(draft: Draft, keyed: Keyed, units: bool = True) -> str:
    phrases = list(keyed.provisos)
    if keyed.whole:
        return " ".join(map(draft.say, [*phrases, "whole-number"]))
    phrases += [f"as-{keyed.key.unit}"] if units and keyed.key.unit != "plain" else []
    phrases += ["keep-precision"] if keyed.delicate else []
    phrases += [{0: "round-to-whole", 1: "round-to-one"}.get(keyed.decimals, "round")]
    phrases += [] if keyed.key.arithmetic else ["no-arithmetic"]
    return " ".join(draft.say(phrase, decimals=keyed.decimals) for phrase in phrases)
