"""Mistakes with product terms."""

from dataclasses import replace

from paribus.generator.algebra.quantity import Quantity, total
from paribus.generator.quantities.change import Change
from paribus.generator.quantities.prediction import Prediction
from paribus.generator.quantities.slope import Slope
from paribus.generator.regression import summed
from paribus.generator.roles import Level, Role
from paribus.generator.vocabulary import misconception


def _own(asked: Slope | Change) -> Role:
    return asked.variable if isinstance(asked, Slope) else asked.moved[0]


def _has_products(asked: Slope | Change | Prediction) -> bool:
    return any(piece.interacts for piece in asked.pieces) and not (isinstance(asked, Change) and asked.curved)


def _finished(asked: Slope | Change | Prediction, index: Quantity) -> Quantity:
    return index if isinstance(asked, Change) else asked.from_index(index)


@misconception(
    "ignored-interaction",
    Slope,
    Change,
    Prediction,
    feedback="The interaction term was left out. "
    "A main effect alone holds only where the other variable is zero, "
    "or for its baseline group.",
)
def _ignored_interaction(asked: Slope | Change | Prediction) -> Quantity | None:
    main = [piece for piece in asked.pieces if not piece.interacts]
    return _finished(asked, summed(main)) if main and _has_products(asked) else None


@misconception(
    "interaction-alone",
    Slope,
    Change,
    feedback="This is the interaction term alone, which says how much the effect differs. "
    "Add the main effect to it.",
)
def _interaction_alone(asked: Slope | Change) -> Quantity | None:
    products = [piece for piece in asked.pieces if piece.interacts]
    return _finished(asked, summed(products)) if _has_products(asked) else None


@misconception(
    "added-other-main-effect",
    Slope,
    Change,
    feedback="The other variable's own coefficient was added. "
    "That variable is held fixed here, so its main effect drops out.",
)
def _added_other_main_effect(asked: Slope | Change) -> Quantity | None:
    if not _has_products(asked) or (isinstance(asked, Change) and len(asked.moved) > 1):
        return None
    regression = asked.regression
    partners = {name for piece in asked.pieces for name in piece.variables} - {_own(asked).name}
    present = regression.pieces(asked.at if isinstance(asked, Slope) else asked.end)
    extra = [
        regression.b[piece.column]
        for piece in present
        if len(piece.variables) == 1 and piece.variables[0] in partners
    ]
    return _finished(asked, total([summed(asked.pieces), *extra[:1]]))


@misconception(
    "interaction-not-multiplied",
    Slope,
    Change,
    feedback="The interaction coefficient must be multiplied by the value of the "
    "other variable before it is added.",
)
def _interaction_not_multiplied(asked: Slope | Change) -> Quantity | None:
    if not _has_products(asked) or (isinstance(asked, Change) and not _own(asked).levels):
        return None
    terms = [
        asked.regression.b[piece.column] if piece.interacts else piece.quantity for piece in asked.pieces
    ]
    return _finished(asked, total(terms))


@misconception(
    "wrong-partner",
    Slope,
    feedback="The derivative of the product xz with respect to x is z. "
    "The interaction coefficient goes with the other variable, not with this one.",
)
def _wrong_partner(asked: Slope) -> Quantity | None:
    if not _has_products(asked) or any(isinstance(value, Level) for value in asked.at.values()):
        return None
    regression = asked.regression
    own = asked.inputs.build(regression.model.symbol(asked.variable.name))
    terms = [
        regression.b[piece.column] * own if piece.interacts else piece.quantity for piece in asked.pieces
    ]
    return asked.from_index(total(terms))


@misconception(
    "interaction-for-baseline",
    Slope,
    feedback="The interaction term was added for the baseline group, whose dummy is 0. For them it vanishes.",
)
def _interaction_for_baseline(asked: Slope) -> Quantity | None:
    if asked.curved or _has_products(asked):
        return None
    for role, level in asked.at.items():
        if len(role.levels) == 2 and isinstance(level, Level):
            return replace(asked, at=asked.at | {role: role.levels[1 - level.index]}).quantity()
    return None
