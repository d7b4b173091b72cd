"""Turns what sympy derives into a quantity. Sympy works once for each shape, never for each variant."""

from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from operator import mul

import sympy

from paribus.generator.algebra.notation import in_symbols, latex
from paribus.generator.algebra.quantity import OPERATIONS, Constant, Quantity, Whole, apply, total
from paribus.generator.algebra.rounding import significant
from paribus.generator.model import compiled

Leaves = Mapping[sympy.Symbol, Quantity]
Recipe = Callable[[Leaves], Quantity]


@lru_cache(maxsize=4096)
def substituted(expression: sympy.Expr, values: tuple[tuple[sympy.Symbol, float], ...]) -> sympy.Expr:
    """With dummies and contrast weights put in, so that terms which are switched off vanish."""
    return expression.xreplace({symbol: _weight(value) for symbol, value in values})


def _weight(value: float) -> sympy.Expr:
    """A simple fraction if it is one. The weights of polynomial contrasts are not."""
    fraction = sympy.nsimplify(value, rational=True, tolerance=1e-12)
    return sympy.Float(value) if fraction.is_Rational and fraction.q > 1000 else fraction


@lru_cache(maxsize=4096)
def recipe(expression: sympy.Expr) -> Recipe:
    """A function that builds the expression from a quantity for each of its symbols."""
    if expression.is_Symbol:
        return lambda leaves: leaves[expression]
    if expression.is_Integer or expression.is_Float or (expression.is_Rational and 1000 % expression.q == 0):
        number = Constant(
            float(expression), text=significant(float(expression), 6) if expression.is_Float else ""
        )
        return lambda leaves: number
    if expression.is_Add:
        terms = [recipe(term) for term in expression.as_ordered_terms()]
        return lambda leaves: total([term(leaves) for term in terms])
    if expression.could_extract_minus_sign():
        return _call("neg", -expression)
    above, below = sympy.fraction(expression)
    if below != 1:
        return _call("/", above, below)
    if expression.is_Mul:
        # Numbers first, then coefficients, then variables: 2 b2 x.
        order = sorted(expression.args, key=lambda factor: (not factor.is_Number, str(factor)[0] != "b"))
        factors = [recipe(factor) for factor in order]
        return lambda leaves: reduce(mul, [factor(leaves) for factor in factors])
    if expression.is_Pow:
        base, power = expression.args
        return _call("sqrt", base) if power == sympy.S.Half else _call("^", base, power)
    if (name := type(expression).__name__.lower()) in OPERATIONS:
        return _call(name, *expression.args)
    return _evaluated(expression)


def _call(name: str, *arguments: sympy.Expr) -> Recipe:
    inputs = [recipe(argument) for argument in arguments]
    return lambda leaves: apply(name, *[build(leaves) for build in inputs])


def _evaluated(expression: sympy.Expr) -> Recipe:
    """A term outside our arithmetic, such as cos(x), stands as its value, or whole if x has none."""
    symbols, function = compiled(expression)

    def build(leaves: Leaves) -> Quantity:
        inputs = [leaves[symbol] for symbol in symbols]
        value = float(function(*[node.exact() for node in inputs]))
        if not (free := [name for node in inputs for name in node.unknowns()]):
            return Constant(value)
        written = _latex(
            expression, tuple(zip(symbols, [latex(node, in_symbols) for node in inputs], strict=True))
        )
        return Whole(value, written, f"a function of {' and '.join(free)}")

    return build


@lru_cache(maxsize=4096)
def _latex(expression: sympy.Expr, names: tuple[tuple[sympy.Symbol, str], ...]) -> str:
    # The last branch of an ifelse() is for missing data, which an equation need not mention.
    shown = expression.replace(sympy.Piecewise, lambda *pairs: sympy.Piecewise(*pairs[:2]))
    return str(sympy.latex(shown, symbol_names=dict(names)))
