"""Finds the one value in a typed answer, such as `b1 ≈ −$1,204.50 per year.`

An answer is labels or working, each closed by `=`, then a lead-in, the value, and its unit. Words are
ignored unless they change the meaning: "at least", "or", "negative", "percent", "lower", "thousand".
"""

import re
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from paribus.grader.keys.number import Unit
from paribus.grader.number import wording
from paribus.grader.number.console import unwrap
from paribus.grader.number.numeral import EXACT, last_place, values_of
from paribus.grader.typography import plain
from paribus.grader.verdict import Unreadable

MAX_LENGTH = 300

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,20})?")
_IN_BRACKETS = re.compile(r"\([$€£]?[\d.,]+%?\)")  # a standard error, or an accountant's negative
_ACCOUNTING = "Brackets are not read as a minus. Write the sign if you mean one."
_SEVERAL = "This holds more than one value. Give only your final answer."
_RANGE = "This looks like a range. Give one value."


class Doubt(Struct, frozen=True):
    """What the student may have meant instead. If that could be right, a miss is unreadable, not wrong."""

    value: Decimal | None  # None for no single value
    message: str


class Reading(Struct, frozen=True):
    values: tuple[Decimal, ...]  # several when it is open how to scale what was written
    text: str
    doubt: Doubt | None = None
    two_way_comma: bool = False


def read_number(typed: str, unit: Unit = "plain", arithmetic: bool = True) -> Reading:
    """The value of `typed` in the key's `unit`. Raises `Unreadable` unless it holds just one."""
    if _PLAIN_NUMBER.fullmatch(typed):
        return Reading((Decimal(typed),), typed)
    if len(typed) > MAX_LENGTH or len(text := plain(typed)) > MAX_LENGTH:
        raise Unreadable(f"This is too long for a number: the limit is {MAX_LENGTH} characters.")
    text = wording.CONDITION.sub("", unwrap(text))
    _refuse_indefinite(text)
    *steps, answer = (step.strip() for step in wording.EQUALS.split(text))
    reading = _read_answer(answer, unit, arithmetic)
    if _IN_BRACKETS.fullmatch(answer):
        reading = replace(reading, doubt=Doubt(-reading.values[0], _ACCOUNTING))
    if any(not _is_label(step) and not _leads_to(step, reading, unit) for step in steps):
        raise Unreadable(_SEVERAL)
    return reading


def _refuse_indefinite(text: str) -> None:
    if not text:
        raise Unreadable("No number was given.")
    if not re.search(r"\d", text):
        raise Unreadable("No finite number was found here. Write your answer in digits.")
    if wording.OPEN_SIGN.search(text):
        raise Unreadable("This leaves the sign open. Give one value, with its sign.")
    if wording.BOUND.search(wording.ARGUMENTS.sub("", text)):
        raise Unreadable("This is a bound. Give the value itself.")
    if wording.HEDGE.search(text):
        raise Unreadable("This does not settle on one value. Give only your final answer.")


def _read_answer(text: str, unit: Unit, arithmetic: bool) -> Reading:
    if (found := wording.ONE_VALUE.fullmatch(text)) and not _alters(found["lead"], found["tail"]):
        if not _is_label(found["lead"].rstrip()):  # c(1.2, 3.4)
            raise Unreadable(_SEVERAL)
        percent = "%" if "%" in found["before"] else ""  # as in Turkish: %25
        return _in_unit(_signed_values(found), found["lead"], percent + found["tail"], unit)
    pair = wording.DASHED_PAIR.fullmatch(text)
    if wording.RANGE.search(text) or (pair and not arithmetic):
        raise Unreadable(_RANGE)
    if wording.WITH_ERROR.fullmatch(text):
        raise Unreadable(_SEVERAL)
    if not re.search(r"[+*/^×]|\D-|-\D|\d-\d|[a-z]\(", text) and wording.NEXT_VALUE.search(text):
        raise Unreadable(_SEVERAL)
    if arithmetic and (found := wording.ARITHMETIC.fullmatch(text)) and not _alters("", found["tail"]):
        from paribus.grader.number.arithmetic import work_out  # most answers never need the grammar

        reading = _in_unit(work_out(re.sub(wording.CURRENCY, "", found["value"])), "", found["tail"], unit)
        ascending = pair and Decimal(pair[1]) < Decimal(pair[2])
        return replace(reading, doubt=Doubt(None, _RANGE)) if ascending else reading
    if re.search(r"[\d)] ?[-+*/^] ?[\d(.]|[a-z]\(", text):
        raise Unreadable("Work this out, and give the result as one number.")
    raise Unreadable(f"'{text[:40]}' is not one number. Check it for stray letters and marks.")


def _signed_values(found: re.Match[str]) -> tuple[Decimal, ...]:
    signs = re.findall(r"[-+]|minus|negative", found["before"].lower())
    if len(signs) > 1:
        raise Unreadable("This has two signs. Give one.")
    if re.match(r"[-+] ", found["before"]) and not re.search(r"^$|\b(?:is|about) $", found["lead"]):
        raise Unreadable("The dash could be a minus sign or punctuation. Write the number alone.")
    values = values_of(found["value"])
    return values if signs in ([], ["+"]) else tuple(value.copy_negate() for value in values)


def _alters(lead: str, tail: str) -> bool:
    """Whether the words make something else of the number, as in "log 2", "half of 7" or "3 pi"."""
    last = lead.removesuffix(" of ").split()[-1:]
    return bool(wording.ALTERS.search(wording.PART_OF_UNIT.sub("", " ".join([*last, tail]))))


def _is_label(step: str) -> bool:
    """Whether `step` names a quantity, as do `slope`, `F(2, 97)` and `b1 + 2*b2*10`."""
    return not wording.FREE_NUMBER.search(wording.ARGUMENTS.sub("", step)) or bool(
        wording.FORMULA.match(step)
    )


def _leads_to(step: str, final: Reading, unit: Unit) -> bool:
    """Whether `step` is working whose result, rounded, is the final answer: `3/8 = 0.38`."""
    try:
        results = _read_answer(step, unit, arithmetic=True).values
    except Unreadable:
        return False
    return any(abs(result - value) < last_place(value) for result in results for value in final.values)


def _in_unit(values: tuple[Decimal, ...], lead: str, tail: str, unit: Unit) -> Reading:
    two_way_comma, doubt = len(values) > 1, None
    hundredths = tuple(EXACT.scaleb(value, -2) for value in values)
    # A plain key may itself be in thousands, or in percentage points.
    if scale := wording.SCALE.match(tail):
        values += tuple(EXACT.scaleb(value, wording.POWERS_OF_TEN[scale[1].casefold()]) for value in values)
    elif unit == "plain" and wording.POINTS.match(tail):
        values += hundredths
    elif unit != "percent" and (wording.PERCENT.match(tail) or wording.POINTS.match(tail)):
        if unit == "plain":
            doubt = Doubt(values[0], "A percent sign divides by 100. Give a plain number.")
        values = hundredths
    if values[0] > 0 and (wording.FALLS_BY.search(lead) or wording.FALL.search(tail)):
        doubt = Doubt(values[0], "Give the number alone, with a minus sign if you mean one.")
        values = tuple(value.copy_negate() for value in values)
    return Reading(values, " or ".join(map(shown, values)), doubt, two_way_comma)


def shown(value: Decimal) -> str:
    """A value as it was typed, or to ten digits if it was worked out."""
    return text if len(text := f"{value:f}") <= 16 else f"{value:.10g}"
