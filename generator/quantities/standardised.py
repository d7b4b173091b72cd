"""Slopes in standard deviations."""

from dataclasses import dataclass

from paribus.generator.algebra.quantity import Constant, Derived, Quantity
from paribus.generator.draft import Draft
from paribus.generator.quantities.arithmetic import stated
from paribus.generator.quantities.slope import slope
from paribus.generator.regression import Regression
from paribus.generator.roles import Role
from paribus.generator.vocabulary import mistakes_of, on_draft, on_regression
from paribus.grader.errors import ParibusError


@dataclass(frozen=True)
class Standardised:
    slope: Quantity
    predictor_sd: Quantity
    outcome_sd: Quantity


@on_draft
def spread(draft: Draft, variable: Role) -> Constant:
    """The sample's standard deviation, to four digits. The text should state it."""
    return stated(draft, variable.sd, f"s_{{{variable.tex}}}")


@on_regression
def standardised(regression: Regression, variable: Role) -> Derived:
    """The slope that the model would give if the outcome and this predictor were z-scores."""
    draft, outcome, rate = regression.draft, regression.outcome, slope(regression, variable)
    if not regression.linear or not regression.model.untransformed or rate.unknowns():
        raise ParibusError("standardised() needs a linear model with one slope in the variables' own units.")
    asked = Standardised(rate.formula, spread(draft, variable), spread(draft, outcome))
    return Derived(
        asked.slope * asked.predictor_sd / asked.outcome_sd,
        r"\beta^*",
        where=f"Multiplying the slope by the standard deviation of {variable} gives the change over one "
        f"standard deviation. Dividing by that of {outcome} puts this change in standard deviations too:",
        wrong=mistakes_of(asked),
    )
