"""How far a predictor must move for the outcome to rise by a given amount."""

from dataclasses import dataclass

from paribus.generator.algebra.quantity import Derived, Quantity
from paribus.generator.quantities.slope import slope
from paribus.generator.vocabulary import mistakes_of, on_regression


@dataclass
class Run:
    rise: float
    slope: Quantity


@on_regression
def run_for(regression, variable, rise):
    asked = Run(rise, slope(regression, variable))
    return Derived(rise / asked.slope, r"\Delta x", where="Divide by the slope:", wrong=mistakes_of(asked))
