"""Jinja's operators and filters, mended where they would quietly give an author the wrong answer.

Python tells quantities and levels apart by identity, so `coef(x) == 0` and `level == "male"` would always be
false. Jinja reads `-x**2` as (-x)², rounds 2.5 to 2, and turns what is no number into 0.
"""

import math
import operator
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from jinja2 import TemplateSyntaxError, nodes
from jinja2.visitor import NodeTransformer

from paribus.generator.algebra.quantity import Quantity
from paribus.generator.algebra.rounding import fixed, significant
from paribus.generator.limits import filtered
from paribus.generator.roles import Level, Role
from paribus.grader.errors import ParibusError

_NUMBER = Quantity | int | float
SHOW, _COMPARE, _TRUTH = "the text", "the comparison", "the truth"  # not names that a template can write


def equal(one: Any, other: Any) -> bool:
    """Numbers are equal but for floating-point dust. A level equals whatever stands for it in a point."""
    if isinstance(one, _NUMBER) and isinstance(other, _NUMBER):
        return math.isclose(one, other, rel_tol=1e-12)
    for own, plain in ((one, other), (other, one)):
        if isinstance(own, Level) and isinstance(plain, str | int | float):
            return own.variable.level(plain) is own
        if isinstance(own, Role) and isinstance(plain, str):
            return own.name == plain
        if isinstance(own, _NUMBER) and isinstance(plain, str):  # such as the name of a level coded 1
            return significant(float(own)) == plain
    return bool(one == other)


def among(item: Any, items: Iterable[Any]) -> bool:
    return item in items if isinstance(items, str) else any(equal(item, other) for other in items)


_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": equal,
    "ne": lambda one, other: not equal(one, other),
    "in": among,
    "notin": lambda item, items: not among(item, items),
    "lt": operator.lt,
    "lteq": operator.le,
    "gt": operator.gt,
    "gteq": operator.ge,
}


def _compare(operands: list[Any], signs: list[str]) -> bool:
    return all(_COMPARISONS[sign](*pair) for sign, pair in zip(signs, pairwise(operands), strict=True))


def _truth(value: Any) -> bool:
    return bool(value.unknowns() or value.value) if isinstance(value, Quantity) else bool(value)


def _float(value: Any) -> float:
    if isinstance(value, Level):
        raise ParibusError("a level is no number. Its place is `.index`, and its name in the data `.name`.")
    return float(value)


def _round(value: Any, precision: int = 0, method: str = "common") -> float:
    if method == "common":
        return float(fixed(_float(value), precision))
    whole = {"ceil": math.ceil, "floor": math.floor}.get(method)
    if whole is None:
        raise ParibusError("round's method is common, ceil or floor.")
    return whole(round(_float(value) * 10.0**precision, 9)) / 10.0**precision


FILTERS = {
    _COMPARE: _compare,
    _TRUTH: _truth,
    "float": _float,
    "int": lambda value: int(_float(value)),
    "round": _round,
}
# For select() and reject().
TESTS = {
    **dict.fromkeys(("eq", "==", "equalto"), equal),
    **dict.fromkeys(("ne", "!="), _COMPARISONS["ne"]),
    "in": among,
}


class Mending(NodeTransformer):
    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        match node := super().generic_visit(node):
            case nodes.Pow(left=nodes.Neg() | nodes.Pow()):
                message = "Jinja reads -a**b and a**b**c from the left. Write -(a**b) or a**(b**c)"
                raise TemplateSyntaxError(f"{message}, or name the base under `let`.", node.lineno)
            case nodes.Compare():
                operands = nodes.List([node.expr, *(step.expr for step in node.ops)], lineno=node.lineno)
                return filtered(operands, _COMPARE, nodes.Const([step.op for step in node.ops]))
            case nodes.Concat():
                node.nodes = [filtered(piece, SHOW) for piece in node.nodes]
            case nodes.If() | nodes.CondExpr():
                node.test = filtered(node.test, _TRUTH)
            case nodes.Not():
                node.node = filtered(node.node, _TRUTH)
        return node
