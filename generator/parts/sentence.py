"""Interpret a coefficient or a marginal effect in one's own words."""

from typing import Literal

from msgspec.structs import replace

from paribus.generator.algebra.notation import in_symbols, latex
from paribus.generator.algebra.quantity import Derived, Quantity
from paribus.generator.algebra.rounding import significant
from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Text
from paribus.generator.draft import Draft
from paribus.generator.forms import SentenceForm
from paribus.generator.keying.options import choice_among
from paribus.generator.keying.sentence_key import sentence_key
from paribus.generator.markdown import escape, unescape
from paribus.generator.soundness import require
from paribus.grader.errors import ParibusError
from paribus.grader.keys.choice import Option
from paribus.grader.sentence import grade
from paribus.grader.sentence.writing import is_wrong, model_answer, spoilt_answers

Reading = Literal["any", "exact", "approximate", "step", "derivative"]


def ask_sentence(
    draft: Draft,
    value: Quantity,
    *,
    reading: Reading = "any",
    holding_constant: bool | None = None,
    non_causal: bool | None = None,
) -> Asked:
    """`value` is a `coef(...)`, a `slope(x, at=...)`, or a `change(...)` from a baseline level."""
    regression = draft.regression_of(value)
    key, value = sentence_key(regression, value)
    if not draft.has_data and not all(b.shown for b in value.walk() if b in regression.b):
        raise ParibusError("a student can't see this coefficient. Show it first, with table() or equation().")
    settings = draft.settings
    key = replace(
        key,
        reading=reading,
        holding_constant=settings.holding_constant if holding_constant is None else holding_constant,
        non_causal=settings.non_causal if non_causal is None else non_causal,
    )
    key = replace(key, answer=model_answer(key))
    require(
        grade(key, key.answer).status == "correct",
        "the model sentence earns full marks (give the story's labels and levels plain, distinct words)",
    )
    wrong = [Option(escape(text), False, (draft.mistake(name),)) for name, text in spoilt_answers(key)]
    opening = "sentence-intercept" if key.term == "(Intercept)" else "sentence"
    asks = [opening, *(f"sentence-{name}" for name in [reading] if reading != "any")]
    asks += ["sentence-holding-constant"] * key.holding_constant + ["sentence-non-causal"] * key.non_causal
    notes = list(value.notes()) if isinstance(value, Derived) else [regression.model_note()]
    if not value.unknowns():
        size = significant(value.worked(draft.digits), draft.digits)
        notes.append(f"Here ${latex(value, in_symbols)} = {size}$.")
    steps = [Text(text) for text in (*notes, escape(key.answer))]
    choice = choice_among(
        draft, escape(key.answer), wrong, usable=lambda option: is_wrong(key, unescape(option.text))
    )
    return Asked(SentenceForm(), key, " ".join(map(draft.say, asks)), [*steps], choice)


sentence = part(ask_sentence)
