"""The F-test of a linear model against a smaller one, from their residual sums of squares."""

from dataclasses import dataclass

from paribus.generator.algebra.quantity import Constant, Derived, Quantity
from paribus.generator.regression import Regression
from paribus.generator.vocabulary import mistakes_of, on_regression
from paribus.grader.errors import ParibusError


@dataclass(frozen=True)
class NestedF:
    reduced: Quantity  # the two residual sums of squares
    full: Quantity
    restrictions: Quantity
    residual_df: Quantity  # the full model's


@dataclass(frozen=True)
class FTest:
    exposed = ("df", "p", "statistic")

    statistic: Derived
    df: Constant
    p: float


@on_regression
def f_test(regression: Regression, reduced: Regression) -> FTest:
    """Worked from the sums that `anova(reduced)` prints. `df` counts the restrictions."""
    if not regression.linear:
        raise ParibusError(f"a {regression.family} model has no F-test. Use lr_test().")
    test = regression.fit.nested_test(reduced.formula)
    restrictions = Constant(test.df, "q")
    asked = NestedF(
        reduced.figure("deviance", reduced.fit.deviance, r"\text{RSS}_{\text{reduced}}"),
        regression.figure("deviance", regression.fit.deviance, r"\text{RSS}_{\text{full}}"),
        restrictions,
        Constant(regression.fit.df_resid, r"\text{df}_{\text{full}}"),
    )
    gain = Derived(
        (asked.reduced - asked.full) / restrictions,
        r"\text{MS}_{\text{added}}",
        where="Find the fall in the residual sum of squares for each of the $q$ added coefficients:",
    )
    noise = Derived(
        asked.full / asked.residual_df,
        r"\text{MS}_{\text{residual}}",
        where="Find the full model's residual variance:",
    )
    statistic = Derived(gain / noise, "F", where="F is their ratio:", wrong=mistakes_of(asked))
    return FTest(statistic, restrictions, test.p)
