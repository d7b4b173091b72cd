"""Mistakes with squares, cubes and logs of a predictor."""

from functools import lru_cache

import sympy

from paribus.generator.algebra.quantity import Constant, Quantity, total
from paribus.generator.model import differentiate
from paribus.generator.model.symbolic import Expr
from paribus.generator.quantities.change import Change
from paribus.generator.quantities.prediction import Prediction
from paribus.generator.quantities.roots import Root
from paribus.generator.quantities.slope import Slope
from paribus.generator.regression import Piece, Regression, summed
from paribus.generator.roles import Role
from paribus.generator.vocabulary import misconception

# Closer than this, the derivative and the one-unit step are one answer at any precision that we ask for.
INDISTINCT = 0.003


@lru_cache(maxsize=4096)
def _power(term: Expr, symbol: Expr) -> int:
    power = term.as_powers_dict().get(symbol, 0)
    return int(power) if power == int(power) else 0


@lru_cache(maxsize=4096)
def _times(term: Expr, symbol: Expr, factor: int, power: int) -> Expr:
    return term * factor * symbol**power


@lru_cache(maxsize=4096)
def _without(term: Expr, operation: Expr) -> Expr:
    """With every log, or every whole power of a variable, undone."""

    def applies(node: Expr) -> bool:
        whole = not node.is_Pow or (node.exp.is_Integer and node.exp > 1)
        return bool(node.func is operation and node.args[0].is_Symbol and whole)

    return term.replace(applies, lambda node: node.args[0])


def powers(regression: Regression, variable: Role) -> list[int]:
    """The power of the variable in each column."""
    symbol = regression.model.symbols.get(variable.name)
    return [_power(term, symbol) for term in regression.shape.terms]


def _misdifferentiated(asked: Slope, keep_factor: bool, lower_power: bool) -> Quantity | None:
    regression = asked.regression
    degrees, symbol = powers(regression, asked.variable), regression.model.symbol(asked.variable.name)
    if max(degrees) < 2:
        return None
    terms = zip(regression.shape.terms, regression.derivatives(asked.variable), degrees, strict=True)
    wrong = [
        _times(term, symbol, degree if keep_factor else 1, -lower_power) if degree > 1 else right
        for term, right, degree in terms
    ]
    return asked.from_index(summed(regression.pieces(asked.inputs, wrong)))


@misconception(
    "dropped-power-rule",
    Slope,
    Root,
    feedback="The power was not brought down. The derivative of x² is 2x, and that of x³ is 3x².",
)
def _dropped_power_rule(asked: Slope | Root) -> Quantity | None:
    if isinstance(asked, Root):
        return asked.solved(-(asked.constant / (asked.rate / 2))) if asked.turning else None
    return _misdifferentiated(asked, keep_factor=False, lower_power=True)


@misconception(
    "power-not-lowered",
    Slope,
    feedback="Differentiating also lowers the power by one: x² becomes 2x, not 2x².",
)
def _power_not_lowered(asked: Slope) -> Quantity | None:
    return _misdifferentiated(asked, keep_factor=True, lower_power=False)


def _up_to(asked: Slope | Change, degree: int) -> list[Piece] | None:
    """The pieces of at most this degree, if the model has higher ones."""
    variables = [asked.variable] if isinstance(asked, Slope) else asked.moved
    degrees = powers(asked.regression, variables[0])
    if asked.curved or len(variables) > 1 or max(degrees) <= degree:
        return None
    return [piece for piece in asked.pieces if degrees[piece.column] <= degree]


@misconception(
    "ignored-squared-term",
    Slope,
    Change,
    feedback="This uses the linear term alone, which is the slope only at zero. "
    "When the variable changes, its powers change too.",
)
def _ignored_squared_term(asked: Slope | Change) -> Quantity | None:
    return summed(pieces) if (pieces := _up_to(asked, 1)) else None


@misconception(
    "ignored-cubic-term",
    Slope,
    Change,
    feedback="The cubed term was left out. It changes with the variable too.",
)
def _ignored_cubic_term(asked: Slope | Change) -> Quantity | None:
    return summed(pieces) if (pieces := _up_to(asked, 2)) else None


def _distinct(wrong: Quantity, right: Quantity) -> Quantity | None:
    return wrong if abs(wrong.exact() - right.exact()) > INDISTINCT * abs(right.exact()) else None


@misconception(
    "step-for-derivative",
    Slope,
    feedback="This is the change over a whole step. The question asks for the derivative, "
    "which is the slope at the point itself.",
)
def _step_for_derivative(asked: Slope) -> Quantity | None:
    start = asked.at.get(asked.variable)
    if asked.curved or not isinstance(start, float) or max(powers(asked.regression, asked.variable)) < 2:
        return None
    step = Change(asked.regression, asked.at, asked.at | {asked.variable: start + 1}, curved=False)
    return _distinct(summed(step.pieces), asked.quantity())


def _move(asked: Change) -> tuple[Role, float] | None:
    """The one number that changes, and by how much."""
    role = asked.moved[0]
    start, end = asked.start[role], asked.end[role]
    return (
        (role, end - start)
        if len(asked.moved) == 1 and isinstance(start, float) and isinstance(end, float)
        else None
    )


@misconception(
    "derivative-for-step",
    Change,
    feedback="This uses the slope at the starting point. The slope changes along the way, "
    "so subtract the two predictions.",
)
def _derivative_for_step(asked: Change) -> Quantity | None:
    move = _move(asked)
    if not move or asked.curved or move[0].name not in asked.regression.model.symbols:
        return None
    slope = Slope(asked.regression, move[0], asked.start, curved=False)
    return _distinct(slope.quantity() * move[1], summed(asked.pieces)) if slope.pieces else None


@misconception(
    "squared-the-change",
    Change,
    feedback="The change in x² is the new square minus the old square, not the square of the change in x.",
)
def _squared_the_change(asked: Change) -> Quantity | None:
    move = _move(asked)
    if not move or not _up_to(asked, 1) or any(piece.interacts for piece in asked.pieces):
        return None
    degrees = powers(asked.regression, move[0])
    return total(
        [
            asked.regression.b[piece.column] * Constant(move[1]) ** degrees[piece.column]
            for piece in asked.pieces
        ]
    )


def _undone(asked: Prediction | Slope, operation: Expr) -> Quantity | None:
    regression = asked.regression
    terms = [_without(term, operation) for term in regression.shape.terms]
    if terms == list(regression.shape.terms) or (isinstance(asked, Prediction) and asked.without):
        return None
    if isinstance(asked, Slope):
        terms = [differentiate(term, regression.model.symbol(asked.variable.name)) for term in terms]
    return asked.from_index(summed(regression.pieces(asked.at, terms)))


@misconception(
    "forgot-to-square",
    Prediction,
    feedback="The value must be raised to each term's power before it is multiplied in.",
)
def _forgot_to_square(asked: Prediction) -> Quantity | None:
    return _undone(asked, sympy.Pow)


@misconception(
    "forgot-the-log",
    Prediction,
    Slope,
    feedback="This treats a logged predictor as if it entered in levels. "
    "The coefficient multiplies log(x), whose derivative is 1/x.",
)
def _forgot_the_log(asked: Prediction | Slope) -> Quantity | None:
    return _undone(asked, sympy.log)


@misconception(
    "sign-dropped",
    Root,
    feedback="The sign is wrong. Solving a + bx = 0 gives x = -a/b, and a and b keep their own signs.",
)
def _sign_dropped(asked: Root) -> Quantity:
    return asked.solved(asked.constant / asked.rate)


@misconception(
    "ratio-inverted", Root, feedback="The ratio is upside down. Check which number belongs on top."
)
def _ratio_inverted(asked: Root) -> Quantity:
    return asked.solved(-(asked.rate / asked.constant))
