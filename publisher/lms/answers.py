"""A key as an LMS holds it: bands of numbers, and options with their credit."""

import math
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from paribus.grader.keys import ChoiceKey, GapsKey, IntervalKey, Key, NumberKey
from paribus.grader.keys.choice import Option
from paribus.grader.keys.mistake import Mistake
from paribus.grader.keys.number import WrongNumber
from paribus.grader.verdict import diagnose

Box = NumberKey | ChoiceKey  # the key of one box, menu or list of options

_diagnosed = lru_cache(maxsize=4096)(diagnose)  # versions share their misconceptions


class Band(Struct, frozen=True):
    """The numbers within `margin` of `centre`."""

    centre: Decimal
    margin: Decimal
    credit: float
    feedback: str = ""  # plain text

    @property
    def lower(self) -> Decimal:
        return self.centre - self.margin

    @property
    def upper(self) -> Decimal:
        return self.centre + self.margin


def boxes(key: Key) -> Sequence[Box]:
    """What a part has to fill in, each worth the same. There is nothing for an answer in free text."""
    match key:
        case NumberKey() | ChoiceKey():
            return (key,)
        case IntervalKey():
            wrong = [((ends.lower, ends.upper), ends.mistakes) for ends in key.wrong]
            return _share_mistakes((key.lower, key.upper), wrong)
        case GapsKey():
            return _share_mistakes(key.gaps, [(table.values, table.mistakes) for table in key.wrong])
    return ()


def _share_mistakes(
    gaps: Sequence[Box], wrong: Sequence[tuple[Sequence[float], tuple[Mistake, ...]]]
) -> list[Box]:
    """An LMS marks each box alone, so each takes its own figure from a wrong interval or table.

    The boxes that a misconception gets right earn their marks already, and count towards its credit.
    """
    numbers = {place: gap for place, gap in enumerate(gaps) if isinstance(gap, NumberKey)}
    for values, mistakes in wrong:
        pairs = zip(numbers.items(), values, strict=True)
        missed = {place: value for (place, gap), value in pairs if abs(value - gap.value) > gap.tolerance}
        for place, value in missed.items():
            shares = [
                replace(m, credit=max(0, 1 - (1 - m.credit) * len(gaps) / len(missed))) for m in mistakes
            ]
            gap = numbers[place]
            numbers[place] = replace(
                gap, wrong=(*gap.wrong, WrongNumber(value, gap.tolerance, tuple(shares)))
            )
    return [numbers.get(place, gap) for place, gap in enumerate(gaps)]


def right_bands(key: NumberKey, power: int = 0) -> list[Band]:
    return [_band(value, key.tolerance, power, 1.0) for value in (key.value, *key.also)]


def bands(key: NumberKey, power: int = 0) -> list[Band]:
    """Right bands, then wrong ones by falling credit: an LMS takes the first that matches, not the best."""
    right = right_bands(key, power)
    wrong = []
    for number in key.wrong:
        if math.isfinite(number.value + number.tolerance):
            verdict = _diagnosed(number.mistakes)
            band = _band(number.value, number.tolerance, power, verdict.score, verdict.message)
            room = min([abs(band.centre - other.centre) - other.margin for other in right])
            if room > band.margin:
                wrong.append(band)
            elif room > 0:  # it would overlap a right band, so it stops short
                wrong.append(replace(band, margin=room * Decimal("0.99")))
    return right + sorted(wrong, key=attrgetter("credit"), reverse=True)


def _band(value: float, tolerance: float, power: int, credit: float, feedback: str = "") -> Band:
    """The key's band in short decimals, times 10 to the `power`.

    It holds all of the key's own band and at most 0.03% more, so that no right answer sits on an edge,
    where an LMS's floating point would decide.
    """
    if not tolerance:
        return Band(Decimal(f"{value:.12g}").scaleb(power), Decimal(0), credit, feedback)
    scale, step = _fine_steps(tolerance, power)
    centre = round(value * scale)
    margin = math.floor(tolerance * scale + abs(value * scale - centre) + 1.01)
    return Band(centre * step, margin * step, credit, feedback)


@lru_cache(maxsize=64)
def _fine_steps(tolerance: float, power: int) -> tuple[float, Decimal]:
    """Steps of a ten-thousandth of the tolerance or less: how many make 1, and the size of one as typed."""
    places = 4 - math.floor(math.log10(tolerance))
    return 10.0**places, Decimal(1).scaleb(power - places)


def numeral(number: Decimal | float) -> str:
    """With a point, an ASCII minus and no exponent, which every LMS reads."""
    if not isinstance(number, Decimal):
        number = Decimal(f"{number:.7f}")
    return format(number.normalize(), "f") if number else "0"


def is_finite(key: NumberKey) -> bool:
    return math.isfinite(key.value + key.tolerance + sum(key.also))


def power_to_fit(key: NumberKey, asked: int, kept: int) -> int:
    """The power of ten that lets an answer with `asked` decimals survive a box that keeps only `kept`."""
    power = 0
    while asked - power > kept or not _survives(key, power, kept):
        power += 3
    return power


def _survives(key: NumberKey, power: int, kept: int) -> bool:
    """Whether rounding carries no right number out of its band, and no wrong number into one."""
    step = 10.0 ** -(kept + power)
    if not key.tolerance:
        return -int(right_bands(key, power)[0].centre.normalize().as_tuple().exponent) <= kept
    right = (key.value, *key.also)
    gaps = [abs(wrong.value - value) - key.tolerance for wrong in key.wrong for value in right]
    return 2.000001 * key.tolerance >= step and not any(
        1e-6 * key.tolerance < gap <= step / 2 for gap in gaps
    )


def option_credit(key: ChoiceKey, option: Option) -> float:
    """The share of the marks that choosing this option adds. A wrong tick cancels a right one."""
    if key.multiple:
        return (1 if option.correct else -1) / max(1, sum(other.correct for other in key.options))
    return 1.0 if option.correct else _diagnosed(option.mistakes).score


def option_feedback(option: Option) -> str:
    return _diagnosed(option.mistakes).message


def part_credits(box: Box) -> set[float]:
    """The credit that each misconception earns here, where it earns any."""
    if isinstance(box, ChoiceKey) and box.multiple:
        return set()
    wrong: Sequence[WrongNumber | Option] = box.wrong if isinstance(box, NumberKey) else box.options
    return {mistake.credit for answer in wrong for mistake in answer.mistakes if mistake.credit}
