"""A single choice: among numbers, among expressions, or among the author's own options."""

from collections.abc import Iterable, Mapping
from typing import Any

from paribus.generator.algebra.quantity import Quantity
from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Text
from paribus.generator.draft import Draft
from paribus.generator.forms import ChoiceForm
from paribus.generator.keying.options import OPTIONS, choice_among
from paribus.generator.parts.expression import ask_expression
from paribus.generator.parts.number import ask_number
from paribus.generator.soundness import require
from paribus.generator.template import show
from paribus.grader.errors import ParibusError
from paribus.grader.keys.choice import ChoiceKey, Option


def option_text(value: Any) -> str:
    return " ".join(show(value).split())


def wrong_options(draft: Draft, wrong: Any) -> list[Option]:
    """From `{text: misconception}`, or a list of texts and of such pairs."""
    if isinstance(wrong, Mapping):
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


def ask_choice(
    draft: Draft, right: Any, wrong: Any = None, *, among: Any = None, options: int = OPTIONS, **settings: Any
) -> Asked:
    """`among` lists every option, the right one too, in the order to print.

    `wrong` is a pool to draw from.
    """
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
        text = option_text(right)
        if among is None:
            key = choice_among(draft, text, wrong_options(draft, wrong), count=options)
        else:
            key = _in_order(text, wrong_options(draft, among))
        steps = [Text(draft.say("answer-is", answer=text))]
    if key is None:
        raise ParibusError("this choice has no wrong option that differs from the right one.")
    return Asked(ChoiceForm(tuple(option.text for option in key.options)), key, "", steps)


choice = part(ask_choice)
