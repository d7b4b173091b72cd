"""The standard error of a weighted sum of coefficients, such as the effect b1 + b3·z.

Var(b1 + z·b3) = Var(b1) + z²·Var(b3) + 2z·Cov(b1, b3). Unless z is centred, the covariance is large and
negative, and cancels most of the rest.
"""

from dataclasses import dataclass
from itertools import combinations

from paribus.generator.algebra.quantity import Constant, Derived, Figure, Operation, Quantity, apply, total
from paribus.generator.algebra.rounding import round_to
from paribus.generator.draft import Draft
from paribus.generator.regression import Regression
from paribus.generator.vocabulary import mistakes_of, on_draft
from paribus.grader.errors import ParibusError

_NOT_LINEAR = (
    "standard_error() takes a weighted sum of one model's coefficients, such as a slope(), change() or "
    'prediction(). Give each variable a value in `at`, and in a GLM pass scale="link".'
)


def covariance(regression: Regression, one: int, other: int) -> Figure:
    """Of the estimates in two columns. A column's with itself is its variance."""
    one, other = sorted((one, other))
    first, second = regression.b[one].symbol, regression.b[other].symbol
    symbol = rf"\text{{Var}}({first})" if one == other else rf"\text{{Cov}}({first}, {second})"
    name = f"cov:{regression.names[one]},{regression.names[other]}"
    return regression.figure(name, regression.fit.cov[one, other], symbol)


def _times(factors: list[Quantity], figure: Quantity) -> Quantity:
    """Factors of 1 are left unwritten."""
    kept = [factor for factor in factors if factor.exact() != 1]
    product = figure
    for factor in reversed(kept):
        product = factor * product
    return product


@dataclass(frozen=True)
class Combination:
    regression: Regression
    weights: dict[int, Constant]  # by column

    def variances(self) -> list[Quantity]:
        return [
            _times([weight**2], covariance(self.regression, column, column))
            for column, weight in self.weights.items()
        ]

    def cross_terms(self, times: int = 2) -> list[Quantity]:
        return [
            _times(
                [Constant(times), self.weights[one], self.weights[other]],
                covariance(self.regression, one, other),
            )
            for one, other in combinations(self.weights, 2)
        ]


def _weights(node: Quantity, regression: Regression) -> dict[int, float]:
    """Of each coefficient, in a quantity that is linear in them."""
    if isinstance(node, Figure) and node in regression.b:
        return {regression.b.index(node): 1.0}
    inner = [_weights(child, regression) for child in node.inputs]
    if not any(inner):
        return {}
    values = [child.exact() for child in node.inputs]
    match node.name if isinstance(node, Operation) else "+":
        case "+":
            factors = [1.0] * len(inner)
        case "-":
            factors = [1, -1]
        case "neg":
            factors = [-1]
        case "*" if not all(inner):
            factors = values[::-1]
        case "/" if not inner[1]:
            factors = [1 / values[1], 0]
        case _:
            raise ParibusError(_NOT_LINEAR)
    return {
        column: sum(factor * found.get(column, 0) for factor, found in zip(factors, inner, strict=True))
        for column in sorted(set().union(*inner))
    }


@on_draft
def standard_error(draft: Draft, effect: Quantity) -> Derived:
    """Of a slope, change or prediction at given values. Print its ingredients with covariances()."""
    regression = draft.regression_of(effect)
    found = {column: weight for column, weight in _weights(effect, regression).items() if weight}
    others = (node for node in effect.walk() if isinstance(node, Figure) and node not in regression.b)
    if not found or effect.unknowns() or not all(node in regression.learned.values() for node in others):
        raise ParibusError(_NOT_LINEAR)
    weights = {column: Constant(round_to(weight, 10)) for column, weight in found.items()}
    asked = Combination(regression, weights)
    variance = Derived(
        total([*asked.variances(), *asked.cross_terms()]),
        r"\text{Var}",
        where="The effect is a weighted sum of estimates. Its variance takes each one's variance times its "
        "weight squared, and twice each covariance times both weights:",
    )
    return Derived(
        apply("sqrt", variance),
        r"\text{SE}",
        where="The standard error is the square root:",
        wrong=mistakes_of(asked),
    )
