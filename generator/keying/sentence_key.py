"""A fitted model, restated as the equation that the sentence grader reads.

That grader knows fewer models than a formula can write. What it would misread is refused here, since it would
otherwise write a fluent sentence about some other number.
"""

import math
import re
from functools import lru_cache
from typing import Any

from paribus.generator.algebra.quantity import Derived, Figure, Quantity
from paribus.generator.algebra.rounding import significant
from paribus.generator.model import differentiate
from paribus.generator.quantities.change import Change, first_difference
from paribus.generator.quantities.contrasts import coding_of, has_dummies, levels_of
from paribus.generator.quantities.slope import Slope, slope
from paribus.generator.regression import Regression
from paribus.generator.roles import Level, Point, Role
from paribus.grader.errors import ParibusError
from paribus.grader.keys.sentence import SentenceKey
from paribus.grader.sentence.equation import parse_term

_LEFT_SIDES = {
    "logit": "logit(P({}))",
    "probit": "probit(P({}))",
    "poisson": "log(E[{}])",
    "negbin": "log(E[{}])",
}
_INSTEAD = "Ask for a number(), a choice() or an essay()."
_CENTRED = re.compile(r"I\(([\w.]+) - mean\(\1\)\)|scale\(([\w.]+), scale = F(?:ALSE)?\)")
_PRODUCT = re.compile("(?<!:):(?!:)")  # fixest names a level sex::male
_RAW_POWER = re.compile(r"poly\(([\w.]+), [^()]*raw = T(?:RUE)?\)(\d)")


def _term(regression: Regression, column: int) -> str:
    """R's name for a coefficient, as the sentence grader spells it: `regionWest:I(x^2)` is
    `region[West]*x^2`.
    """
    factors = {}
    for indicator in regression.model.indicators.values():
        role = regression.role(indicator.variables[0]) if len(indicator.variables) == 1 else None
        if role and indicator.level in role.variable.phrases:
            factors[indicator.name] = f"{role.name}[{role.level(indicator.level).phrase}]"

    def centred(found: re.Match[str]) -> str:
        role = regression.role(found[1] or found[2])
        return f"({role.name} - {significant(role.mean, 5)})".replace("- -", "+ ")

    def spelt(piece: str) -> str:
        piece = _RAW_POWER.sub(r"\1^\2", _CENTRED.sub(centred, piece)).removesuffix("^1")
        return re.sub(r"^I\((.*)\)$", r"\1" if "^" in piece else r"(\1)", piece)

    return "*".join(factors.get(piece) or spelt(piece) for piece in _PRODUCT.split(regression.names[column]))


@lru_cache(maxsize=1024)
def _variables_read(term: str) -> set[str]:
    try:
        return {factor.variable for factor in parse_term(term)}
    except ParibusError:
        return set()


def _right_side(regression: Regression, needed: set[str]) -> str:
    """A control in a form that the grader can't read, such as cut(z), stands as a plain number.

    A claim only holds it constant, so its form does not matter. `needed` are those whose form does.
    """
    variables, digits = regression.shape.variables, regression.draft.digits
    terms = [_term(regression, column) if names else "" for column, names in enumerate(variables)]
    unread = [column for column, term in enumerate(terms) if _variables_read(term) != set(variables[column])]
    controls = {name for column in unread for name in variables[column]}
    for name, names in ((regression.names[column], variables[column]) for column in unread):
        if needed.intersection(names):
            raise ParibusError(f"a sentence can't be marked when it turns on the term {name}. {_INSTEAD}")
    written: dict[str, str] = {}
    for b, term, names in zip(regression.b, terms, variables, strict=True):
        for spelling in [name for name in names if name in controls] or [term]:
            written.setdefault(spelling, b.text(digits))
    summands = (f"{size}*{term}" if term else size for term, size in written.items())
    return " + ".join(summands).replace("+ -", "- ")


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
    return entry | {"unit": "category", "levels": [level.phrase for level in levels_of(regression, role)]}


def _partners(regression: Regression, names: set[str]) -> set[str]:
    """These variables, and all that share a term with one of them."""
    return names.union(*(own for own in regression.shape.variables if names.intersection(own)))


def _check_coefficient(regression: Regression, column: int) -> None:
    """It must be what its name suggests: a gap from a baseline, and the whole of an effect's change."""
    model, variables = regression.model, regression.shape.variables
    own = next((term for term in model.terms if column in term.columns), None)
    if own is None:
        return
    roles = [regression.role(name) for name in own.variables]
    gaps = math.prod(len(coding_of(regression, role).levels) - 1 for role in roles if role.levels)
    if any(role.levels for role in roles) and len(own.columns) > gaps and "poly(" not in own.label:
        raise ParibusError(
            f"{regression.names[column]} belongs to one group, and is no gap from a baseline. "
            f"Interpret a slope(...) for that group, or write the model with all its lower terms."
        )

    def bends(place: int) -> bool:
        symbol = model.symbols.get(own.variables[0])
        return symbol is not None and differentiate(differentiate(model.columns[place], symbol), symbol) != 0

    others = [place for place in range(len(variables)) if place != column]
    if len(roles) > 1:
        wider = (place for place in others if place not in own.columns or "poly(" in own.label)
        shared = len(roles) > 2 or any(set(own.variables) <= set(variables[place]) for place in wider)
    else:
        shared = "^" in _term(regression, column) and any(map(bends, others))
    if shared:
        raise ParibusError(
            f"a sentence can't be marked for {regression.names[column]}, as the change in an effect "
            f"involves a further term here. {_INSTEAD}"
        )


def _check_effect(regression: Regression, effect: Derived, variable: Role, at: Point) -> None:
    # A percent change in a logged variable has one effect wherever it starts.
    logged = re.search(rf"log\d*\({re.escape(variable.name)}\b", regression.formula)
    alone = sum(term.variables == (variable.name,) for term in regression.model.terms) == 1
    if missing := [name for name in effect.unknowns() if not (name == variable.name and logged and alone)]:
        raise ParibusError(f"this depends on {', '.join(missing)}. Give a value in `at`.")
    for role in (variable, *at):
        if f"scale({role.name})" in regression.formula:
            raise ParibusError(
                f"a sentence reads '{role.name}' in standard deviations here, while slope() and `at` are in "
                "its own units. Interpret a coef(...)."
            )


def _from_baseline(about: Change) -> Role | None:
    regression, role = about.regression, about.moved[0]
    simple = len(about.moved) == 1 and has_dummies(regression, role)
    return role if simple and about.start[role] is levels_of(regression, role)[0] else None


def sentence_key(regression: Regression, value: Quantity) -> tuple[SentenceKey, Quantity]:
    """The key, as yet with no model answer, and the quantity that it is about."""
    about, everyone = getattr(value, "about", None), set(regression.model.predictors)
    at: Point = {}
    if isinstance(value, Figure) and value in regression.b:
        column = regression.b.index(value)
        names = set(regression.shape.variables[column])
        term, needed = (_term(regression, column), names) if names else ("(Intercept)", everyone)
        _check_coefficient(regression, column)
    elif isinstance(about, Slope):
        on_index = slope(regression, about.variable, about.at, "link")
        _check_effect(regression, on_index, about.variable, about.at)
        term, needed, at = about.variable.name, {about.variable.name}, about.at
        value = on_index if value.unknowns() else value
    elif isinstance(about, Change) and (role := _from_baseline(about)):
        at = {other: spot for other, spot in about.end.items() if other is not role}
        on_index = first_difference(regression, about.start, about.end, "link")
        _check_effect(regression, on_index, role, at)
        term, needed = _term(regression, regression.column(role.level(about.end[role]))), {role.name}
        value = on_index if value.unknowns() else value
    else:
        raise ParibusError(
            "a sentence interprets a coef(...), a slope(...), or a change from a variable's baseline level."
        )
    outcome, model = regression.outcome, regression.model
    if not model.untransformed and (not regression.linear or not _variables_read(model.outcome_label)):
        raise ParibusError(f"a sentence can't be marked for the outcome {model.outcome_label}. {_INSTEAD}")
    left = _LEFT_SIDES.get(model.family, "P({})" if outcome.levels else model.outcome_label)
    # On a curve, a claim at a point depends on every variable.
    right = _right_side(
        regression, everyone if at and not regression.linear else _partners(regression, needed)
    )
    if isinstance(about, Slope) and (term,) not in regression.shape.variables:  # as in y ~ g/x
        right += f" + 0*{term}"
    variables = {role.name: _described(regression, role) for role in (outcome, *regression.predictors)}
    spots = {role.name: spot.phrase if isinstance(spot, Level) else spot for role, spot in at.items()}
    return SentenceKey(f"{left.format(outcome.name)} = {right}", variables, term, spots or None, ""), value
