"""Interpret a coefficient or a marginal effect in one's own words."""

import re
from typing import Any, Literal

from msgspec.structs import replace

from paribus.generator.algebra.notation import in_symbols, latex
from paribus.generator.algebra.quantity import Figure, Quantity
from paribus.generator.algebra.rounding import significant
from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Text
from paribus.generator.draft import Draft
from paribus.generator.forms import SentenceForm
from paribus.generator.keying.options import choice_among
from paribus.generator.markdown import escape, unescape
from paribus.generator.quantities.slope import Slope
from paribus.generator.regression import Regression
from paribus.generator.roles import Level, Role
from paribus.generator.soundness import require
from paribus.grader.errors import ParibusError
from paribus.grader.keys.choice import Option
from paribus.grader.keys.sentence import SentenceKey
from paribus.grader.sentence import grade
from paribus.grader.sentence.writing import is_wrong, model_answer, spoilt_answers

Reading = Literal["any", "exact", "approximate", "step", "derivative"]
_LEFT_SIDES = {
    "logit": "logit(P({}))",
    "probit": "probit(P({}))",
    "poisson": "log(E[{}])",
    "negbin": "log(E[{}])",
}


def _term(regression: Regression, column: int) -> str:
    """R's name for a coefficient, as the sentence grader spells it: `regionWest:I(x^2)` is
    `region[West]*x^2`.
    """
    factors = {}
    for indicator in regression.model.indicators.values():
        if indicator.level is not None and len(indicator.variables) == 1:
            role = regression.role(indicator.variables[0])
            factors[indicator.name] = (
                f"{role.name}[{role.level(indicator.level).phrase}]" if role.levels else ""
            )
    pieces = regression.names[column].split(":")
    return "*".join(
        factors.get(piece) or re.sub(r"^I\((.*)\)$", r"\1" if "^" in piece else r"(\1)", piece)
        for piece in pieces
    )


def _described(regression: Regression, role: Role) -> dict[str, Any]:
    variable = role.variable
    entry: dict[str, Any] = {
        "label": variable.label,
        "unit": variable.unit,
        "aliases": list(variable.aliases),
    }
    if not role.levels:
        return entry | {"one": role.one_plain, "unit": variable.unit or "units"}
    if role is regression.outcome:
        return entry | {
            "label": variable.event or variable.label,
            "unit": "probability",
            "aliases": [variable.label, *variable.aliases],
        }
    coding = regression.model.codings.get(role.name)
    levels = [role.level(name) for name in coding.levels] if coding else role.levels
    return entry | {"unit": "category", "levels": [level.phrase for level in levels]}


def _key(draft: Draft, regression: Regression, term: str, at: dict[str, Any] | None) -> SentenceKey:
    outcome, model = regression.outcome, regression.model
    left = _LEFT_SIDES.get(model.family, "P({})" if outcome.levels else model.outcome_label).format(
        outcome.name
    )
    terms = [
        b.text(draft.digits) + (f"*{_term(regression, column)}" if regression.shape.variables[column] else "")
        for column, b in enumerate(regression.b)
    ]
    variables = {role.name: _described(regression, role) for role in (outcome, *regression.predictors)}
    return SentenceKey(f"{left} = {' + '.join(terms).replace('+ -', '- ')}", variables, term, at, "")


def ask_sentence(
    draft: Draft,
    value: Quantity,
    *,
    reading: Reading = "any",
    holding_constant: bool | None = None,
    non_causal: bool | None = None,
) -> Asked:
    """`value` is a `coef(...)`, or a `slope(x, at=...)`."""
    regression, about = draft.regression_of(value), getattr(value, "about", None)
    if isinstance(value, Figure) and value in regression.b:
        column = regression.b.index(value)
        term = _term(regression, column) if regression.shape.variables[column] else "(Intercept)"
        key = _key(draft, regression, term, None)
    elif isinstance(about, Slope):
        at = {role.name: spot.phrase if isinstance(spot, Level) else spot for role, spot in about.at.items()}
        key = _key(draft, regression, about.variable.name, at or None)
    else:
        raise ParibusError("a sentence interprets a coef(...) or a slope(...).")
    if not draft.has_data and not all(node.shown for node in value.walk() if isinstance(node, Figure)):
        raise ParibusError("a student can't see this coefficient. Show it first, with table() or equation().")
    settings = draft.settings
    key = replace(
        key,
        reading=reading,
        holding_constant=settings.holding_constant if holding_constant is None else holding_constant,
        non_causal=settings.non_causal if non_causal is None else non_causal,
    )
    key = replace(key, answer=model_answer(key))
    require(grade(key, key.answer).status == "correct", "the model sentence earns full marks")
    wrong = [Option(escape(text), False, (draft.mistake(name),)) for name, text in spoilt_answers(key)]
    opening = "sentence-intercept" if key.term == "(Intercept)" else "sentence"
    asks = [opening, *(f"sentence-{name}" for name in [reading] if reading != "any")]
    asks += ["sentence-holding-constant"] * key.holding_constant + ["sentence-non-causal"] * key.non_causal
    notes = about.notes() if isinstance(about, Slope) else [regression.model_note()]
    notes += [f"Here ${latex(value, in_symbols)} = {significant(value.worked(draft.digits), draft.digits)}$."]
    steps = [Text(text) for text in (*notes, escape(key.answer))]
    choice = choice_among(
        draft, escape(key.answer), wrong, usable=lambda option: is_wrong(key, unescape(option.text))
    )
    return Asked(SentenceForm(), key, " ".join(map(draft.say, asks)), [*steps], choice)


sentence = part(ask_sentence)
