"""A single choice: among numbers, among expressions, or among the author's own options."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from paribus.generator.algebra.quantity import Quantity, quantity
from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Text
from paribus.generator.draft import Draft
from paribus.generator.forms import ChoiceForm
from paribus.generator.keying.number_key import needs_own_fit
from paribus.generator.keying.options import OPTIONS, choice_among
from paribus.generator.parts.expression import ask_expression
from paribus.generator.parts.number import ask_number
from paribus.generator.soundness import require
from paribus.generator.template import show
from paribus.grader.errors import ParibusError
from paribus.grader.keys.choice import ChoiceKey, Option


def option_text(value: Any) -> str:
    return " ".join(show(value).split())


def check_no_verdicts(options: Mapping[Any, Any]) -> None:
    if any(isinstance(note, bool) for note in options.values()):
        raise ParibusError(
            "an option is right or wrong by the list that it is in, so it can't be marked true or false. "
            "Give the right ones first, and then the wrong ones."
        )


def wrong_options(draft: Draft, wrong: Any) -> list[Option]:
    """From `{text: misconception}`, or a list of texts and of such pairs."""
    if isinstance(wrong, Mapping):
        check_no_verdicts(wrong)
        return [
            Option(option_text(text), False, (draft.mistake(name),) if name else ())
            for text, name in wrong.items()
        ]
    if isinstance(wrong, Iterable) and not isinstance(wrong, str):
        return [option for item in wrong for option in wrong_options(draft, item)]
    return [Option(option_text(wrong))]


def _in_order(right: str, options: list[Option]) -> ChoiceKey:
    texts = [option.text for option in options]
    require(len(set(texts)) == len(texts), "the options differ as displayed")
    if right not in texts:
        raise ParibusError(f"the answer '{right}' is not one of the options in `among`.")
    return ChoiceKey(tuple(Option(right, True) if option.text == right else option for option in options))


def _check_own_number(draft: Draft, right: Quantity | float, wrong: list[Option]) -> None:
    """The student must be able to work it out, and 1.14 is no wrong option beside 1.140 or 1.1400451."""
    needs_own_fit(draft, quantity(right).walk())
    value = float(option_text(right))
    for other in (float(option.text) for option in wrong if re.fullmatch(r"-?\d+\.?\d*", option.text)):
        are_counts = value.is_integer() and other.is_integer()
        require(are_counts or not math.isclose(value, other, rel_tol=5e-4), "the options differ as displayed")


def ask_choice(
    draft: Draft, right: Any, wrong: Any = None, *, among: Any = None, options: int = OPTIONS, **settings: Any
) -> Asked:
    """`among` lists every option, the right one too, in the order to print.

    `wrong` is a pool to draw from.
    """
    if among is None and isinstance(right, bool | list):
        raise ParibusError(
            'the first argument is the one right option, such as "Yes" if rejects(p) else "No". '
            "For several, use multiple()."
        )
    if wrong is None and among is None:
        if not isinstance(right, Quantity | int | float):
            raise ParibusError("give the wrong options too: choice(right, [wrong, wrong]).")
        if isinstance(right, Quantity) and right.unknowns():
            typed = ask_expression(draft, right, options=options, **settings)
        else:
            typed = ask_number(draft, right, options=options, **settings)
        key, steps = typed.as_choice, typed.solution
    elif settings:
        raise ParibusError(f"a choice among your own options has no '{next(iter(settings))}'.")
    else:
        text, given = option_text(right), wrong_options(draft, wrong if among is None else among)
        if isinstance(right, float) or (isinstance(right, Quantity) and not right.unknowns()):
            _check_own_number(draft, right, [option for option in given if option.text != text])
        key = choice_among(draft, text, given, count=options) if among is None else _in_order(text, given)
        steps = [Text(draft.say("answer-is", answer=text))]
    if key is None:
        raise ParibusError("this choice has no wrong option that differs from the right one.")
    return Asked(ChoiceForm(tuple(option.text for option in key.options)), key, "", steps)


choice = part(ask_choice)
