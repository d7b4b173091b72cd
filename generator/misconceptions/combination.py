"""Mistakes in the standard error of a sum of coefficients."""

from paribus.generator.algebra.quantity import Quantity, apply, total
from paribus.generator.quantities.combination import Combination
from paribus.generator.vocabulary import misconception


@misconception(
    "covariance-ignored",
    Combination,
    feedback="The covariance was left out. Estimates from one model are correlated, "
    "and that changes the variance of their sum.",
)
def _covariance_ignored(asked: Combination) -> Quantity:
    return apply("sqrt", total(asked.variances()))


@misconception(
    "standard-errors-added",
    Combination,
    feedback="Standard errors do not add. Work with variances and covariances, and take the root last.",
)
def _standard_errors_added(asked: Combination) -> Quantity:
    return total([apply("sqrt", variance) for variance in asked.variances()])


@misconception(
    "main-effect-standard-error",
    Combination,
    feedback="This is the standard error of the main effect, "
    "which holds only where the other variable is zero.",
)
def _main_effect_standard_error(asked: Combination) -> Quantity | None:
    main, *others = (set(asked.regression.shape.variables[column]) for column in asked.weights)
    return apply("sqrt", asked.variances()[0]) if main and any(main < other for other in others) else None


@misconception(
    "covariance-counted-once",
    Combination,
    feedback="The covariance enters twice, just as the cross term does in (a + b)² = a² + 2ab + b².",
)
def _covariance_counted_once(asked: Combination) -> Quantity:
    return apply("sqrt", total([*asked.variances(), *asked.cross_terms(times=1)]))


@misconception(
    "variance-for-standard-error",
    Combination,
    feedback="This is the variance. The standard error is its square root.",
)
def _variance_for_standard_error(asked: Combination) -> Quantity:
    return total([*asked.variances(), *asked.cross_terms()])
