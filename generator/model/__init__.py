"""R's formulas as symbolic models, and their fits with R's conventions.

    text --syntax--> tree --formula--> terms --translate, design--> Model --frame, estimation--> Fit

Neither statsmodels nor pandas is imported until a fit needs it.
"""

from paribus.generator.formula.expansion import formula_variables, logged_variables, rename_formula
from paribus.generator.model.coding import LOGICAL, Coding
from paribus.generator.model.data import fit, read_columns
from paribus.generator.model.design import INTERCEPT, Term
from paribus.generator.model.diagnosis import FitError
from paribus.generator.model.families import FAMILIES
from paribus.generator.model.fitted import Fit
from paribus.generator.model.model import Columns, Model, model_for
from paribus.generator.model.results import Comparison, Dispersion, Estimate
from paribus.generator.model.scope import Indicator
from paribus.generator.model.symbolic import (
    NUMERIC_FUNCTIONS,
    compiled,
    differentiate,
    dnorm,
    evaluate,
    plogis,
    pnorm,
)

__all__ = [
    "FAMILIES",
    "INTERCEPT",
    "LOGICAL",
    "NUMERIC_FUNCTIONS",
    "Coding",
    "Columns",
    "Comparison",
    "Dispersion",
    "Estimate",
    "Fit",
    "FitError",
    "Indicator",
    "Model",
    "Term",
    "compiled",
    "differentiate",
    "dnorm",
    "evaluate",
    "fit",
    "formula_variables",
    "logged_variables",
    "model_for",
    "plogis",
    "pnorm",
    "read_columns",
    "rename_formula",
]
