"""A change on a log scale, turned into a percent or a ratio."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import sympy

from paribus.generator.algebra.quantity import Derived, Operation, Quantity, apply, quantity
from paribus.generator.algebra.rounding import round_to, same
from paribus.generator.draft import Draft
from paribus.generator.model import Model
from paribus.generator.quantities.change import Change, first_difference
from paribus.generator.quantities.slope import Slope, slope
from paribus.generator.vocabulary import mistakes_of, on_draft
from paribus.grader.errors import ParibusError

Ends = Sequence[Quantity]  # of an interval

_IN_LEVELS = "To compare two predictions, divide them, as in 100 * change(d, at=...) / prediction(...)."


@dataclass(frozen=True)
class Percent:
    log_change: Quantity
    exact: bool

    def of(self, log_change: Quantity) -> Quantity:
        return 100 * (apply("exp", log_change) - 1) if self.exact else 100 * log_change


@dataclass(frozen=True)
class Ratio:
    log_change: Quantity

    def of(self, log_change: Quantity) -> Quantity:
        return apply("exp", log_change)


def _outside_logs(node: Quantity) -> list[Quantity]:
    """Its nodes, less those that the author has taken the log of."""
    if isinstance(node, Operation) and node.name == "log":
        return [node]
    return [node, *(inner for child in node.inputs for inner in _outside_logs(child))]


@lru_cache(maxsize=1024)
def _log_base(model: Model) -> float | None:
    """Of the scale that the index is on, if that is a log. asinh(y) is read as one, as log(y + 1) is."""
    if model.family != "gaussian":
        return None if model.family == "probit" else math.e
    times, inner = model.outcome_expr.as_independent(*model.outcome_expr.free_symbols, as_Add=False)
    return math.exp(1 / float(times)) if inner.func in (sympy.log, sympy.asinh) else None


def _in_natural_logs(draft: Draft, change: Quantity | float, as_ratio: bool) -> Quantity:
    """exp() of anything else is a number too, but not the one that the question means."""
    change, about = quantity(change), getattr(change, "about", None)
    if isinstance(about, Change | Slope) and about.curved:
        if about.regression.family == "logit" and not as_ratio:
            raise ParibusError(f'for a percent change in the odds, pass scale="link". {_IN_LEVELS}')
        if isinstance(about, Change):
            change = first_difference(about.regression, about.start, about.end, "link")
        else:
            change = slope(about.regression, about.variable, about.at, "link")
    nodes = _outside_logs(change)
    regression = next((own for own in draft.regressions if any(b in nodes for b in own.b)), None)
    if regression is None:
        return change
    if any(getattr(getattr(node, "about", None), "curved", False) for node in nodes):
        raise ParibusError(f'this is a probability or a count, not a log. Pass scale="link". {_IN_LEVELS}')
    if (base := _log_base(regression.model)) is None:
        raise ParibusError(
            f"this is no change in a log, in the {regression.family} model {regression.formula}. {_IN_LEVELS}"
        )
    to_natural = apply("log", round_to(base, 12))
    logs = (node for node in nodes if isinstance(node, Operation) and node.name == "log")
    if same(base, math.e) or (not about and any(same(node.exact(), to_natural.exact()) for node in logs)):
        return change
    where = f"The outcome's log is to base {base:g}. In natural logs the change is:"
    return Derived(change * to_natural, r"\Delta\log", where=where)


def _converted(asked: Percent | Ratio, symbol: str, where: str) -> Derived:
    """A mistake in the change itself is carried through the conversion."""

    def wrong() -> dict[str, Quantity]:
        carried = {name: asked.of(value) for name, value in asked.log_change.mistakes().items()}
        return carried | mistakes_of(asked)()

    return Derived(asked.of(asked.log_change), symbol, where=where, wrong=wrong, about=asked)


@on_draft
def percent(draft: Draft, log_change: Quantity | Ends, exact: bool = True) -> Derived | Ends:
    """100(e^b - 1), or the shortcut 100b."""
    if isinstance(log_change, Sequence):
        return [_percent(draft, end, exact) for end in log_change]
    return _percent(draft, log_change, exact)


def _percent(draft: Draft, log_change: Quantity, exact: bool) -> Derived:
    where = (
        "A change in a log is the log of a ratio. Exponentiate to get the ratio, "
        "and subtract 1 to get the change:"
        if exact
        else "The usual approximation reads a change in a log as a proportional change:"
    )
    asked = Percent(_in_natural_logs(draft, log_change, as_ratio=False), exact)
    return _converted(asked, r"\%\Delta", where).but(unit="percent", unit_label="%")


@on_draft
def ratio(draft: Draft, log_change: Quantity | Ends) -> Derived | Ends:
    """An odds ratio in a logit, a rate ratio in a count model, a ratio of geometric means for log(y)."""
    if isinstance(log_change, Sequence):
        return [_ratio(draft, end) for end in log_change]
    return _ratio(draft, log_change)


def _ratio(draft: Draft, log_change: Quantity) -> Derived:
    asked = Ratio(_in_natural_logs(draft, log_change, as_ratio=True))
    return _converted(
        asked, r"\text{ratio}", "A difference of logs is the log of a ratio, so exponentiate it:"
    )
