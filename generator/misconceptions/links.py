"""Mistakes between a model's index and its probabilities, counts, ratios and percents."""

from paribus.generator.algebra.quantity import Quantity, apply
from paribus.generator.model.families import BINARY
from paribus.generator.quantities.change import Change
from paribus.generator.quantities.percent import Percent, Ratio
from paribus.generator.quantities.prediction import Prediction, response, response_slope
from paribus.generator.quantities.refit import refit
from paribus.generator.quantities.slope import AverageSlope, Slope
from paribus.generator.regression import summed
from paribus.generator.vocabulary import misconception

_OTHER_LINK = {"logit": "probit", "probit": "logit"}
# Closer than this, the shortcut and the exact percent are one answer at any precision that we ask for.
INDISTINCT = 0.006


@misconception(
    "index-as-mean",
    Prediction,
    feedback="This is the linear index. It must still pass through the model's response function "
    "to become a probability or a count.",
)
def _index_as_mean(asked: Prediction) -> Quantity | None:
    return summed(asked.pieces) if asked.curved else None


@misconception(
    "coefficient-as-effect",
    Slope,
    Change,
    AverageSlope,
    feedback="This is the effect on the linear index. "
    "The effect on a probability or a count also depends on where on the curve one starts.",
)
def _coefficient_as_effect(asked: Slope | Change | AverageSlope) -> Quantity | None:
    if isinstance(asked, AverageSlope):
        regression = asked.regression
        own = [names for names in regression.shape.variables if names == (asked.variable.name,)]
        plain = len(own) == 1 and not regression.linear
        return regression.b[regression.column(asked.variable)] if plain else None
    return summed(asked.pieces) if asked.curved else None


@misconception(
    "wrong-link",
    Prediction,
    Slope,
    Change,
    feedback="This mixes up the two links. A logit goes with the logistic function, "
    "and a probit with the normal.",
)
def _wrong_link(asked: Prediction | Slope | Change) -> Quantity | None:
    """A student who fits the model fits the other one. A student who reads a table misreads its index."""
    regression = asked.regression
    if not asked.curved or not (other := _OTHER_LINK.get(regression.family)):
        return None
    if regression.students_fit_it:
        return asked.quantity(refit(regression.draft, regression.formula, family=other))
    if isinstance(asked, Slope):
        return summed(asked.pieces) * response_slope(other, asked.index)
    if isinstance(asked, Prediction):
        return response(other, summed(asked.pieces))
    return response(other, summed(asked.ends[1].pieces)) - response(other, summed(asked.ends[0].pieces))


@misconception(
    "odds-as-probability",
    Prediction,
    feedback="These are odds, not a probability. A probability is odds / (1 + odds).",
)
def _odds_as_probability(asked: Prediction) -> Quantity | None:
    return apply("exp", summed(asked.pieces)) if asked.curved and asked.regression.family == "logit" else None


@misconception(
    "probability-for-density",
    Slope,
    feedback="The coefficient was multiplied by the probability. "
    "The chain rule calls for the curve's slope there: p(1 - p) in a logit, the normal density in a probit.",
)
def _probability_for_density(asked: Slope) -> Quantity | None:
    family = asked.regression.family
    return summed(asked.pieces) * response(family, asked.index) if asked.curved and family in BINARY else None


@misconception(
    "percent-for-points",
    Change,
    feedback="This is the relative change. A first difference subtracts one probability from the other, "
    "and so is measured in percentage points.",
)
def _percent_for_points(asked: Change) -> Quantity | None:
    binary = asked.curved and asked.regression.family in BINARY
    return asked.quantity() / asked.ends[0].quantity() if binary else None


@misconception(
    "off-by-100",
    Percent,
    feedback="This is out by a factor of 100. A change of 0.01 in a natural log "
    "is a change of about 1 percent.",
)
def _off_by_100(asked: Percent) -> Quantity:
    return asked.of(asked.log_change) / 100


def _other_reading(asked: Percent, exact: bool) -> Quantity | None:
    applies = asked.exact != exact and abs(asked.log_change.exact()) > INDISTINCT
    return Percent(asked.log_change, exact).of(asked.log_change) if applies else None


@misconception(
    "shortcut-for-exact",
    Percent,
    feedback="This is the shortcut 100b, which is close only for small b. "
    "The exact percent is 100(exp(b) - 1).",
)
def _shortcut_for_exact(asked: Percent) -> Quantity | None:
    return _other_reading(asked, exact=False)


@misconception(
    "exact-for-shortcut",
    Percent,
    feedback="This is the exact value. The question asks for the usual approximation.",
)
def _exact_for_shortcut(asked: Percent) -> Quantity | None:
    return _other_reading(asked, exact=True)


@misconception(
    "one-not-subtracted",
    Percent,
    feedback="exp(b) is the ratio of the new value to the old. Subtract 1 to get the change.",
)
def _one_not_subtracted(asked: Percent) -> Quantity | None:
    return 100 * apply("exp", asked.log_change) if asked.exact else None


@misconception(
    "not-exponentiated",
    Ratio,
    feedback="This is the change on the log scale. Exponentiate it to get a ratio.",
)
def _not_exponentiated(asked: Ratio) -> Quantity:
    return asked.log_change


@misconception(
    "change-for-ratio",
    Ratio,
    feedback="This is the proportional change, exp(b) - 1. The ratio is exp(b) itself.",
)
def _change_for_ratio(asked: Ratio) -> Quantity:
    return asked.of(asked.log_change) - 1
