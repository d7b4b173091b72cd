"""The model as an equation, its variables in words, and its data as a file."""

from paribus.generator.algebra.notation import in_numbers, in_symbols, latex
from paribus.generator.algebra.rounding import significant
from paribus.generator.blocks import Text
from paribus.generator.displays.shown import Printed
from paribus.generator.draft import Draft
from paribus.generator.markdown import code, listed
from paribus.generator.regression import Regression, summed
from paribus.generator.roles import Role, point, scenario
from paribus.generator.vocabulary import on_draft, on_regression


@on_regression
def equation(regression: Regression, symbols: bool = False) -> str:
    """With its numbers, or with betas in their place."""
    draft = regression.draft
    for constant in regression.learned.values():
        regression.printed[constant.id] = Printed(constant.number, constant.symbol)
    if not symbols:
        digits = 4 + draft.extra_digits if regression.hat else 10
        for b in regression.b:
            regression.printed.setdefault(b.id, Printed(b.number, significant(b.number, digits)))
    right = latex(summed(regression.pieces({})), in_symbols if symbols else in_numbers(draft.digits))
    return draft.place(Text(f"$${regression.equation(right)}$$"))


def _levels(role: Role) -> str:
    """Questions speak of "inactive patients" where output says `low`, so such names are all explained."""
    if all(level.name.casefold() in level.phrase.casefold() for level in role.levels):
        return listed([level.code for level in role.levels], "or")
    return listed([f"{level.code} for {level}" for level in role.levels])


def _in_units(role: Role) -> str:
    """Nothing where the label or the name already says what is counted."""
    return "" if role.unit in role.label or role.unit == role.name else f", in {role.units}"


def _meaning(role: Role) -> str:
    if not role.levels:
        return role.label + _in_units(role)
    if isinstance(role.variable.levels, tuple):
        return f"1 for {role.levels[1]} and 0 for {role.levels[0]}"
    return f"{role.label} ({_levels(role)})"


@on_draft
def variables(draft: Draft, *roles: Role) -> str:
    """A list that says what each column holds."""
    roles = roles or (draft.regression.outcome, *draft.regression.predictors)
    return draft.place(Text("\n".join(f"- {role}: {_meaning(role)}" for role in roles)))


@on_draft
def define(draft: Draft, role: Role) -> str:
    """One variable inside a sentence: "hourly wage (`wage`, in dollars)"."""
    if not role.levels:
        return f"{role.label} ({role}{_in_units(role)})"
    if isinstance(role.variable.levels, tuple):
        return f"{role.label} ({role}, {_meaning(role)})"
    return f"{role.label} ({role}: {_levels(role)})"


@on_draft
def values(draft: Draft, at: object) -> str:
    """Such as "`exper` = 10 and `union` = 1"."""
    return scenario(point(at))


@on_draft
def data(draft: Draft) -> str:
    return draft.place(draft.data_file())


@on_draft
def filename(draft: Draft) -> str:
    return code(draft.filename)
