"""A formula, a family and the factors' codings, as one symbolic model. It needs no data.

For `log(wage) ~ age + I(age^2) + sex`, `index` is b0 + b1*x0 + b2*x0**2 + b3*d0, where `symbols` maps
age to x0 and `indicators` says that d0 is sexmale. The design matrix and every derivative come from it.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy
from numpy.typing import NDArray

from paribus.generator.formula.expansion import expand, formula_variables
from paribus.generator.formula.syntax import Node, deparse, parse
from paribus.generator.model.arguments import level_text
from paribus.generator.model.coding import Coding, Floats
from paribus.generator.model.design import Design
from paribus.generator.model.families import BINARY, FAMILIES, IDENTITY, LINKS, Link
from paribus.generator.model.scope import Factor, LevelsNeeded, Scope
from paribus.generator.model.symbolic import Expr, Symbol, Values, differentiate, evaluate
from paribus.generator.model.translate import Translator
from paribus.grader.errors import ParibusError, suggest

if TYPE_CHECKING:
    from paribus.generator.model.fitted import Fit

Columns = dict[str, NDArray[Any]]  # floats (NaN is missing), or for a factor its codes (-1 is missing)
Point = Mapping[str, float | str]
Codings = tuple[tuple[str, Coding], ...]


@lru_cache(maxsize=4096)
def model_for(formula: str, family: str = "gaussian", codings: Codings = ()) -> "Model":
    return Model(formula, family, dict(codings))


class Model:
    def __init__(self, formula: str, family: str, codings: dict[str, Coding]) -> None:
        if family not in FAMILIES:
            hint = "Choose 'logit' or 'probit'." if family == "binomial" else suggest(family, FAMILIES)
            raise ParibusError(f"Unknown family '{family}'. {hint}")
        self.formula, self.family, self.codings = formula, family, codings
        left, right = parse(formula)
        outcomes, self.predictors = formula_variables(formula)
        self.scope = Scope(outcomes, self.predictors, codings)
        self.outcome_factor: Factor | None = None
        translator = Translator(self.scope)
        try:
            expansion = expand(right)
            if not outcomes or (left,) in expansion.terms:
                raise ParibusError("the left side needs an outcome that is not also a term on the right.")
            design = Design(expansion, translator)
            self.outcome_expr = self._outcome(left, translator)
        except LevelsNeeded:
            raise
        except ParibusError as error:
            raise ParibusError(f"In the formula '{formula}': {error}") from None
        self.outcome, self.outcome_label = outcomes[0], deparse(left)
        self.untransformed = (
            self.outcome_label.strip("`") == self.outcome
        )  # the left side is the outcome itself
        self.intercept = expansion.intercept
        self.terms, self.factors = tuple(design.terms), design.factors
        self.names: tuple[str, ...] = tuple(name for name, _ in design.columns)
        self.columns: tuple[Expr, ...] = tuple(column for _, column in design.columns)
        self.symbols, self.indicators = self.scope.symbols, self.scope.indicators
        self.b = tuple(sympy.Symbol(f"b{j + (not self.intercept)}") for j in range(len(self.names)))

    def _outcome(self, left: Node, translator: Translator) -> Expr:
        value = translator.value(left)
        if not isinstance(value, Factor) or value.logical or self.family not in BINARY:
            return translator.numeric(left)
        # As in glm(), the first level is failure and every other is success.
        self.outcome_factor = value = self.scope.as_coded(value)
        levels = value.coding.levels
        if len(levels) == 2:
            return self.scope.dummy(value, levels[1])
        return self.scope.indicator(value, "", (np.arange(len(levels)) > 0).astype(float), None)

    def __repr__(self) -> str:
        return f"Model({self.formula!r}, {self.family!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return model_for, (self.formula, self.family, tuple(self.codings.items()))

    @cached_property
    def index(self) -> Expr:
        return sympy.Add(*(b * column for b, column in zip(self.b, self.columns, strict=True)))

    @cached_property
    def mean(self) -> Expr:
        return self.link().symbolic(self.index)

    def link(self, scale: str = "response") -> Link:
        if scale not in ("response", "link"):
            raise ParibusError(f"Unknown scale '{scale}'. Choose 'response' or 'link'.")
        return LINKS[self.family] if scale == "response" else IDENTITY

    def inverse_link(self, eta: Any) -> Any:
        return LINKS[self.family].mean(eta)

    def derivative(self, variable: str, scale: str = "response") -> Expr:
        """Per unit of the raw variable. Steps, such as I(x > 0), are held still."""
        return differentiate(self.index if self.link(scale) is IDENTITY else self.mean, self.symbol(variable))

    def symbol(self, variable: str) -> Symbol:
        """The symbol of a numeric predictor."""
        self.check_predictor(variable)
        if variable not in self.symbols:
            raise ParibusError(f"{variable} is categorical, so it has no slope. Compare two of its levels.")
        return self.symbols[variable]

    def check_predictor(self, variable: str) -> None:
        if variable not in self.predictors:
            hint = suggest(variable, self.predictors)
            raise ParibusError(f"'{variable}' is not a predictor in {self.formula}. {hint}")

    def position(self, name: str) -> int:
        """Where a coefficient stands in `names`."""
        if name not in self.names:
            raise ParibusError(f"{self.formula} has no coefficient '{name}'. {suggest(name, self.names)}")
        return self.names.index(name)

    def values(self, columns: Mapping[str, Any], constants: Mapping[Symbol, float] | None = None) -> Values:
        """Each symbol's value in each row. Without `constants`, they are learned from these columns."""
        with np.errstate(all="ignore"):
            return self.scope.values(columns, constants)

    def constants(self, columns: Columns) -> dict[Symbol, float]:
        """The numbers inside scale(), poly() and mean(), for those whose columns are given."""
        values = self.values(columns) if self.scope.constants else {}
        return {symbol: float(values[symbol]) for symbol in self.scope.constants if symbol in values}

    def raw(self, variable: str, value: Any) -> Any:
        """One value as a column holds it: a float, or the code of a level."""
        if isinstance(value, np.generic):
            value = value.item()
        try:
            if variable not in self.codings:
                return np.float64(float(value))
            levels, level = self.codings[variable].levels, level_text(value)
        except (TypeError, ValueError):
            raise ParibusError(f"{variable} cannot be {value!r}. Give it one number or level.") from None
        if level in ("0", "1") and levels == ("FALSE", "TRUE"):
            return int(level)
        if level not in levels:
            raise ParibusError(f"{variable} has no level '{level}'. {suggest(level, levels)}")
        return levels.index(level)

    def encode(self, at: Point, constants: Mapping[Symbol, float] | None = None) -> dict[Symbol, float]:
        """The value of each symbol that the variables in `at` determine, along with the constants."""
        point = {name: self.raw(name, at[name]) for name in self.scope.variables if name in at}
        try:
            values = self.values(point, constants or {})
        except KeyError:
            raise ParibusError(f"{self.formula} needs the constants of a fit to place a point.") from None
        return {symbol: float(value) for symbol, value in values.items() if not isinstance(symbol, str)}

    def matrix(self, expressions: Sequence[Expr], values: Values, rows: int) -> Floats:
        matrix = np.empty((rows, len(expressions)), order="F")
        with np.errstate(all="ignore"):
            for j, expression in enumerate(expressions):
                matrix[:, j] = evaluate(expression, values)
        return matrix

    def design(self, columns: Columns, constants: Mapping[Symbol, float] | None = None) -> Floats:
        return self.matrix(self.columns, self.values(columns, constants), row_count(columns))

    def response(self, columns: Columns, constants: Mapping[Symbol, float] | None = None) -> Floats:
        """The left side as written: log(y), not y."""
        return self.matrix([self.outcome_expr], self.values(columns, constants), row_count(columns))[:, 0]

    def fit(self, columns: Columns) -> "Fit":
        from paribus.generator.model.fitted import Fit

        return Fit(self, columns)


def row_count(columns: Columns) -> int:
    return len(next(iter(columns.values())))
