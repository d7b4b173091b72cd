"""Mistakes with dummies and factors, and in telling a level from a change."""

from dataclasses import replace

from paribus.generator.algebra.quantity import Quantity, total
from paribus.generator.quantities.change import Change
from paribus.generator.quantities.contrasts import has_dummies, levels_of
from paribus.generator.quantities.prediction import Prediction
from paribus.generator.quantities.slope import Slope
from paribus.generator.regression import summed
from paribus.generator.roles import Level, Role
from paribus.generator.vocabulary import FEEDBACK, misconception

FEEDBACK["change-not-scaled"] = "This is the effect of one unit. Multiply it by the size of the change."


def _only_groups(asked: Prediction) -> bool:
    return all(role.levels for role in asked.regression.predictors)


def _without_intercept(asked: Prediction) -> Quantity | None:
    rest = [piece for piece in asked.pieces if piece.variables]
    return asked.from_index(summed(rest)) if rest else None


@misconception(
    "coefficient-as-mean",
    Prediction,
    feedback="A group's coefficient is a difference from the intercept, not the group's own mean. "
    "Add the intercept.",
)
def _coefficient_as_mean(asked: Prediction) -> Quantity | None:
    return _without_intercept(asked) if _only_groups(asked) else None


@misconception(
    "dropped-intercept", Prediction, feedback="The intercept was left out. It is part of every prediction."
)
def _dropped_intercept(asked: Prediction) -> Quantity | None:
    return None if _only_groups(asked) else _without_intercept(asked)


@misconception(
    "groups-swapped",
    Prediction,
    feedback="This belongs to the other group. A dummy's coefficient counts only "
    "for the group that is coded 1.",
)
def _groups_swapped(asked: Prediction) -> Quantity | None:
    for role, level in asked.at.items():
        if isinstance(level, Level) and len(role.levels) == 2 and has_dummies(asked.regression, role):
            return replace(asked, at=asked.at | {role: role.levels[1 - level.index]}).quantity()
    return None


def _factor(asked: Prediction) -> Role | None:
    return next(
        (role for role in asked.at if len(role.levels) > 2 and has_dummies(asked.regression, role)), None
    )


@misconception(
    "baseline-for-group",
    Prediction,
    feedback="This is the prediction for the baseline group. "
    "Add the coefficient of the group that is asked about.",
)
def _baseline_for_group(asked: Prediction) -> Quantity | None:
    if not (role := _factor(asked)):
        return None
    return replace(asked, at=asked.at | {role: levels_of(asked.regression, role)[0]}).quantity()


@misconception(
    "all-dummies-summed",
    Prediction,
    feedback="The coefficients of several levels were added. A case belongs to one level, "
    "so its other dummies are 0.",
)
def _all_dummies_summed(asked: Prediction) -> Quantity | None:
    if not (role := _factor(asked)):
        return None
    regression = asked.regression
    dummies = [
        b for b, names in zip(regression.b, regression.shape.variables, strict=True) if names == (role.name,)
    ]
    rest = [piece.quantity for piece in asked.pieces if piece.variables != (role.name,)]
    return asked.from_index(total([*rest, *dummies]))


@misconception(
    "shift-added-to-slope",
    Prediction,
    feedback="The dummy's coefficient was added to the slope. "
    "With no interaction it only moves the line up or down.",
)
def _shift_added_to_slope(asked: Prediction) -> Quantity | None:
    regression = asked.regression
    shifts = [
        piece for piece in asked.pieces if piece.variables and regression.role(piece.variables[0]).levels
    ]
    slopes = [piece for piece in asked.pieces if piece.variables and piece not in shifts]
    if asked.curved or len(shifts) != 1 or len(slopes) != 1 or any(piece.interacts for piece in asked.pieces):
        return None
    if not has_dummies(regression, regression.role(shifts[0].variables[0])):
        return None
    column = regression.inputs(asked.at).build(regression.model.columns[slopes[0].column])
    tilted = (regression.b[slopes[0].column] + shifts[0].quantity) * column
    return total([*(piece.quantity for piece in asked.pieces if not piece.variables), tilted])


@misconception(
    "order-reversed",
    Change,
    feedback="The subtraction is the wrong way round. Check which one is compared with which.",
)
def _order_reversed(asked: Change) -> Quantity:
    return -(asked.quantity() if asked.curved else summed(asked.pieces))


def _two_dummies(asked: Change) -> list[Quantity]:
    """The coefficients of the two levels compared, if neither is the baseline."""
    regression, role = asked.regression, asked.moved[0]
    if asked.curved or len(asked.moved) > 1 or len(role.levels) < 3 or not has_dummies(regression, role):
        return []
    columns = [piece.column for piece in asked.pieces]
    plain = len(columns) == 2 and not any(piece.interacts for piece in asked.pieces)
    return [regression.b[column] for column in columns] if plain else []


@misconception(
    "coefficients-added",
    Change,
    feedback="The two coefficients were added. Each is a gap from the baseline, "
    "so the gap between them is their difference.",
)
def _coefficients_added(asked: Change) -> Quantity | None:
    return total(pair) if (pair := _two_dummies(asked)) else None


@misconception(
    "compared-with-baseline",
    Change,
    feedback="One coefficient alone compares its level with the baseline, "
    "which is not the comparison asked for.",
)
def _compared_with_baseline(asked: Change) -> Quantity | None:
    return pair[0] if (pair := _two_dummies(asked)) else None


@misconception(
    "prediction-for-effect",
    Slope,
    Change,
    feedback="This is the predicted outcome itself. The question asks how much the prediction changes.",
)
def _prediction_for_effect(asked: Slope | Change) -> Quantity:
    if isinstance(asked, Change):
        return asked.ends[1].quantity()
    return Prediction(asked.regression, asked.at, asked.curved).quantity()
