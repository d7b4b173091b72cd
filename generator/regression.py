"""A model on one variant's data, with its coefficients as quantities."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from paribus.generator.algebra.from_sympy import recipe, substituted
from paribus.generator.algebra.notation import in_symbols, latex, text_latex
from paribus.generator.algebra.quantity import Constant, Figure, Printed, Quantity, Unknown, total
from paribus.generator.algebra.rounding import significant
from paribus.generator.displays.commands import spelling
from paribus.generator.model import Fit, Model, differentiate
from paribus.generator.model.families import BINARY
from paribus.generator.model.symbolic import Expr, Symbol
from paribus.generator.roles import Level, Point, Role, scenario
from paribus.generator.terms import columns_named
from paribus.generator.vocabulary import ON_REGRESSION
from paribus.grader.errors import ParibusError, suggest

if TYPE_CHECKING:
    from paribus.generator.draft import Draft


@dataclass(frozen=True)
class Piece:
    """What one coefficient adds to a prediction, a slope or a change."""

    column: int
    variables: tuple[str, ...]
    expression: Expr
    quantity: Quantity

    @property
    def interacts(self) -> bool:
        return len(self.variables) > 1


def summed(pieces: Iterable[Piece]) -> Quantity:
    return total([piece.quantity for piece in pieces])


@dataclass(frozen=True)
class Inputs:
    """A point, ready for the model's expressions."""

    switches: tuple[tuple[Symbol, float], ...]  # dummies and contrast weights
    leaves: dict[Symbol, Quantity]

    def build(self, expression: Expr) -> Quantity:
        return recipe(substituted(expression, self.switches))(self.leaves)


@dataclass(frozen=True)
class _Shape:
    """What every variant of one model shares."""

    terms: tuple[Expr, ...]  # each coefficient times its column
    variables: tuple[tuple[str, ...], ...]
    written: dict[object, str]


@lru_cache(maxsize=4096)
def _shape(model: Model) -> _Shape:
    variables = {column: tuple(term.variables) for term in model.terms for column in term.columns}
    terms = tuple(b * column for b, column in zip(model.b, model.columns, strict=True))
    return _Shape(terms, tuple(variables.get(column, ()) for column in range(len(terms))), {})


class Regression:
    """`fitted` is None for an equation that is simply given."""

    exposed = ("family", "formula", "names")

    def __init__(self, draft: "Draft", model: Model, fitted: Fit | None, params: Sequence[float]) -> None:
        self.draft, self.model, self._fitted = draft, model, fitted
        self.formula, self.family, self.names = model.formula, model.family, model.names
        self.printed: dict[str, Printed] = {}
        self.hat = r"\hat" if fitted else ""
        self.shape = _shape(model)
        self.baselines: tuple[str, ...] = ()  # the variables whose baseline the author chose
        self.b = [
            Figure(
                value, rf"{self.hat}\beta_{{{symbol.name[1:]}}}", f"coef:{name}", self.printed, symbol.name
            )
            for value, symbol, name in zip(params, model.b, model.names, strict=True)
        ]

    def __str__(self) -> str:
        return f"`{self.formula}`"

    def lookup(self, name: str) -> Callable[..., Any]:
        if name not in ON_REGRESSION:
            raise ParibusError(f"a model has no '{name}'. {suggest(name, [*ON_REGRESSION, *self.exposed])}")
        return partial(ON_REGRESSION[name], self)

    @property
    def fit(self) -> Fit:
        if self._fitted is None:
            raise ParibusError("this needs a fit, but the exercise has `data: none`. Remove that line.")
        return self._fitted

    @property
    def linear(self) -> bool:
        return self.family == "gaussian"

    @property
    def students_fit_it(self) -> bool:
        return self._fitted is not None and not any(b.shown for b in self.b)

    @property
    def outcome(self) -> Role:
        return self.role(self.model.outcome)

    @property
    def outcome_unit(self) -> str:
        return self.outcome.variable.unit if self.model.untransformed and not self.outcome.levels else ""

    @property
    def change_unit(self) -> str:
        return self.outcome.variable.change_unit if self.outcome_unit else ""

    def role(self, name: str) -> Role:
        return self.draft.variables[name]

    @property
    def predictors(self) -> list[Role]:
        return [self.role(name) for name in self.model.predictors]

    def figure(
        self, name: str, value: float, symbol: str, others: Callable[[], Sequence[float]] = tuple
    ) -> Figure:
        """A number of this fit. It is worked with as printed, if a display prints it under this name."""
        return Figure(float(value), symbol, name, self.printed, others=others)

    def column(self, *term: Role | Level | str | int) -> int:
        """The coefficient that `x, d`, or a level, or "I(x^2)", or a place in the table stands for."""
        first = term[0]
        if isinstance(first, int) and 0 <= first < len(self.b):
            return first
        if isinstance(first, str | int):
            columns = columns_named(self.model, self.draft.sample.cast, str(first))
        else:
            columns = self._columns_for([piece for piece in term if isinstance(piece, Role | Level)])
        if len(columns) != 1:
            found = ", ".join(self.names[column] for column in columns) or "none"
            raise ParibusError(
                f"this must name one coefficient of {self.formula}, but it names: {found}. "
                f"Give one of these in quotes, or its place from 0: {', '.join(self.names)}."
            )
        return columns[0]

    def _columns_for(self, term: list[Role | Level]) -> tuple[int, ...]:
        """Where several terms hold these variables, as x and I(x^2) do, the bare one is meant."""
        names = {(piece.variable if isinstance(piece, Level) else piece).name for piece in term}
        terms = [known for known in self.model.terms if set(known.variables) == names]
        bare = [known for known in terms if set(known.label.replace("`", "").split(":")) == names]
        switches = self.inputs({piece.variable: piece for piece in term if isinstance(piece, Level)}).switches
        at_levels = {
            column: substituted(self.model.columns[column], switches)
            for known in bare or terms
            for column in known.columns
        }
        # A contrast that weighs a level below zero is not that level's coefficient.
        return tuple(
            column
            for column, value in at_levels.items()
            if value != 0 and not (switches and value.could_extract_minus_sign())
        )

    def steps_with(self, variable: Role) -> bool:
        """Whether a number switches terms on and off, as in cut(x), I(x > 10) or pmax(x - 10, 0)."""
        return any(variable.name in indicator.variables for indicator in self.model.indicators.values())

    @cached_property
    def _constants(self) -> dict[Symbol, float]:
        if self._fitted:
            return self._fitted.constants
        return self.model.constants(self.draft.sample.coded_for(self.model, self.draft.sample.predictors))

    @property
    def _labels(self) -> dict[str, str]:
        """The names that the course's program prints. An equation that is simply given keeps R's."""
        return spelling(self.model, self.draft.settings.layout).labels if self._fitted else {}

    @cached_property
    def _unbound(self) -> dict[Symbol, Quantity]:
        leaves: dict[Symbol, Quantity] = dict(zip(self.model.b, self.b, strict=True))
        for place, (name, symbol) in enumerate(self.model.symbols.items()):
            role = self.role(name)
            leaves[symbol] = Unknown(role.variable.mean * 1.0137 + 0.371 + place / 7, role.tex, name)
        for place, (symbol, indicator) in enumerate(self.model.indicators.items()):
            label = text_latex(self._labels.get(indicator.name, indicator.name))
            leaves[symbol] = Unknown(0.413 + place / 11, label, indicator.name)
        return leaves | self.learned

    @cached_property
    def learned(self) -> dict[Symbol, Figure]:
        """The numbers that the formula takes from the data. Only an equation shows them."""
        texts = {symbol: significant(value, self.draft.digits) for symbol, value in self._constants.items()}
        return {
            symbol: Figure(
                self._constants[symbol], text, f"the {text} inside scale(), mean() or poly()", self.printed
            )
            for symbol, text in texts.items()
        }

    def raw(self, at: Point) -> dict[str, float | str]:
        """The point as the model takes it."""
        return {role.name: value.name if isinstance(value, Level) else value for role, value in at.items()}

    def inputs(self, at: Point, named: bool = True) -> Inputs:
        """Variables that `at` leaves out stay as unknowns.

        Unless `named`, a formula shows the others as numbers.
        """
        leaves, switches = self._unbound, []
        if at:
            leaves = dict(leaves)
            for role, value in at.items():
                symbol = self.model.symbols.get(role.name)
                if symbol is not None and isinstance(value, Level):
                    switches.append((symbol, float(value.index)))
                elif symbol is not None and not isinstance(value, Level):
                    leaves[symbol] = Constant(value, role.tex if named else "")
            if self.model.indicators:
                encoded = self.model.encode(self.raw(at), self._constants)
                switches += [
                    (symbol, encoded[symbol]) for symbol in self.model.indicators if symbol in encoded
                ]
                if any(math.isnan(weight) for _, weight in switches):
                    raise ParibusError(
                        f"{self.formula} has no value at {scenario(at)}. Ask inside its breaks."
                    )
        return Inputs(tuple(switches), leaves)

    def pieces(self, at: Point | Inputs, expressions: Iterable[Expr] | None = None) -> list[Piece]:
        """The linear predictor's terms at a point, or one expression for each of them. Zeros are left out."""
        inputs = at if isinstance(at, Inputs) else self.inputs(at)
        found = []
        for column, general in enumerate(self.shape.terms if expressions is None else expressions):
            expression = substituted(general, inputs.switches)
            if not expression.is_Number:
                quantity = recipe(expression)(inputs.leaves)
                found.append(Piece(column, self.shape.variables[column], expression, quantity))
        return found

    def derivatives(self, variable: Role) -> list[Expr]:
        symbol = self.model.symbol(variable.name)
        return [differentiate(term, symbol) for term in self.shape.terms]

    def written(self, what: object, write: Callable[[], str]) -> str:
        """LaTeX that holds no numbers of this variant, and so is written once for the model."""
        if self.model.scope.constants:  # these are the variant's own
            return write()
        if (key := (what, self.hat, self.draft.settings.layout)) not in self.shape.written:
            self.shape.written[key] = write()
        return self.shape.written[key]

    @property
    def mean_symbol(self) -> str:
        return self.written("mean", self._mean_symbol)

    def _mean_symbol(self) -> str:
        outcome, label = self.outcome, self.model.outcome_label
        if not self.model.untransformed and self.family in BINARY and not self.model.outcome_factor:
            return rf"\Pr({text_latex(label)})"
        if outcome.levels:
            level = outcome.levels[1].name
            return rf"\Pr({outcome.tex} = {level if level.isdigit() else text_latex(level)})"
        if not self.linear:
            return rf"\operatorname{{E}}({outcome.tex})"
        if not self.model.untransformed:
            return rf"\log({outcome.tex})" if label == f"log({outcome.name})" else text_latex(label)
        return outcome.tex

    def equation(self, right: str) -> str:
        """`right` is the linear predictor."""
        if self.family == "probit":
            return rf"\Phi^{{-1}}({self.mean_symbol}) = {right}"
        if self.linear:
            return (
                rf"\widehat{{{self.mean_symbol}}} = {right}" if self.hat else f"{self.mean_symbol} = {right}"
            )
        link = {"logit": r"\operatorname{logit} "}.get(self.family, r"\log ")
        return f"{link}{self.mean_symbol} = {right}"

    def model_note(self) -> str:
        """The first step of most solutions. It also says which coefficient is which."""
        equation = self.written("model", lambda: self.equation(latex(summed(self.pieces({})), in_symbols)))
        return f"Write the {'fitted ' if self.hat else ''}model as\n\n$${equation}$$"
