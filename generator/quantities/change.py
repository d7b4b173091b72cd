"""Discrete changes: between two groups, two values or two whole scenarios."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from paribus.generator.algebra.from_sympy import substituted
from paribus.generator.algebra.notation import in_symbols, latex
from paribus.generator.algebra.quantity import Derived, Quantity
from paribus.generator.model.families import BINARY
from paribus.generator.model.symbolic import Expr
from paribus.generator.quantities.prediction import Prediction, Scale, asked_point, check_plausible, is_curved
from paribus.generator.quantities.slope import slope
from paribus.generator.regression import Piece, Regression, summed
from paribus.generator.roles import Level, Point, Role, scenario
from paribus.generator.vocabulary import mistakes_of, on_regression
from paribus.grader.errors import ParibusError


@lru_cache(maxsize=4096)
def _minus(one: Expr, other: Expr) -> Expr:
    return one - other


@dataclass(frozen=True)
class Change:
    """The mean at `end` minus the mean at `start`."""

    regression: Regression
    start: Point
    end: Point
    curved: bool

    @cached_property
    def moved(self) -> list[Role]:
        return [role for role in self.end if self.end[role] != self.start.get(role)]

    @cached_property
    def pieces(self) -> list[Piece]:
        """The change in each term of the index. Terms that stay the same cancel."""
        regression = self.regression
        start, end = regression.inputs(self.start, named=False), regression.inputs(self.end, named=False)
        sliding = {role.name for role in self.moved if not role.levels}
        pieces = []
        for place, (term, column) in enumerate(
            zip(regression.shape.terms, regression.model.columns, strict=True)
        ):
            variables = regression.shape.variables[place]
            before, after = substituted(term, start.switches), substituted(term, end.switches)
            if sliding.intersection(variables) and not (before.is_Number and after.is_Number):
                moved = end.build(column) - start.build(column)
                pieces.append(Piece(place, variables, term, regression.b[place] * moved))
            elif not (gap := _minus(after, before)).is_Number:
                pieces.append(Piece(place, variables, gap, end.build(gap)))
        # b2 - b1 reads better than -b1 + b2.
        return sorted(pieces, key=lambda piece: getattr(piece.quantity, "name", "") == "neg")

    @cached_property
    def ends(self) -> tuple[Prediction, Prediction]:
        start, end = (Prediction(self.regression, at, self.curved) for at in (self.start, self.end))
        return start, end

    def quantity(self, regression: Regression | None = None) -> Quantity:
        return self.ends[1].quantity(regression) - self.ends[0].quantity(regression)

    def words(self) -> str:
        start, end = ({role: at[role] for role in self.moved} for at in (self.start, self.end))
        held = {role: value for role, value in self.end.items() if role not in self.moved}
        return f"From {scenario(start)} to {scenario(end)}{f', with {scenario(held)}' if held else ''}:"

    def notes(self) -> list[str]:
        regression = self.regression
        note = "Subtract one prediction from the other. Every term that is the same in both cancels"
        if len(self.pieces) == 1 or not all(role.levels for role in self.moved):
            return [regression.model_note(), f"{note}."]
        start, end = ({role: at[role] for role in self.moved} for at in (self.start, self.end))
        general = latex(summed(Change(regression, start, end, False).pieces), in_symbols)
        return [regression.model_note(), f"{note}, which leaves\n\n$$\\Delta = {general}$$"]


@on_regression
def first_difference(regression: Regression, start: Any, end: Any, scale: Scale = "response") -> Derived:
    """What `end` leaves out stays as in `start`."""
    before = asked_point(regression, start)
    asked = Change(regression, before, before | asked_point(regression, end), is_curved(regression, scale))
    if not asked.moved or any(role not in before for role in asked.moved):
        raise ParibusError("a change needs a start and a different end, for a variable of the model.")
    if not asked.curved:
        return Derived(
            summed(asked.pieces),
            r"\Delta",
            notes=asked.notes,
            where=asked.words(),
            wrong=mistakes_of(asked),
            routes=lambda: [asked.quantity()],
            unit_label=regression.change_unit if regression.linear else "",
            about=asked,
        )
    low, high = asked.ends[0].derived("0"), asked.ends[1].derived("1")
    check_plausible(regression, low)
    check_plausible(regression, high)
    return Derived(
        high - low,
        r"\Delta",
        where="The first difference is the new prediction minus the old one:",
        wrong=mistakes_of(asked),
        unit="probability" if regression.family in BINARY else "plain",
        unit_label=regression.change_unit,
        about=asked,
    )


@on_regression
def difference(
    regression: Regression, one: Level, other: Level, at: Any = None, scale: Scale = "response"
) -> Derived:
    """The mean for one level minus the mean for another."""
    return first_difference(regression, [at, other], one, scale)


@on_regression
def change(
    regression: Regression,
    variable: Role,
    by: Quantity | float = 1,
    at: Any = None,
    scale: Scale = "response",
) -> Derived:
    """When a dummy goes from 0 to 1, or a number rises by `by` from its value in `at`."""
    if len(variable.levels) > 2:
        raise ParibusError(f"'{variable.name}' has several levels. Name two: difference(one, other).")
    if not isinstance(by, Quantity | int | float) or (variable.levels and float(by) != 1):
        raise ParibusError("`by` is the size of a number's rise. Give a point as `at={x: 10}`.")
    if variable.levels:
        return difference(regression, variable.levels[1], variable.levels[0], at, scale)
    values = asked_point(regression, at)
    if isinstance(start := values.get(variable), float):
        return first_difference(regression, values, {variable: round(start + float(by), 10)}, scale)
    rate = None if regression.steps_with(variable) else slope(regression, variable, values, scale)
    if rate is None or variable.name in rate.unknowns():
        on_index = ', or pass scale="link" for a ratio' if is_curved(regression, scale) else ""
        raise ParibusError(
            f"this change depends on where '{variable.name}' starts. Give it a value in `at`{on_index}."
        )
    label = regression.change_unit if regression.linear else ""
    if by == 1:
        return rate.but(unit_label=label)
    return Derived(
        rate * by,
        r"\Delta",
        where=f"For a rise of {variable.amount(by)}:",
        wrong=lambda: (rate * by).mistakes() | {"change-not-scaled": rate},
        unit_label=label,
    )
