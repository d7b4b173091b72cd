"""R expressions as sympy expressions and factors. A formula can call only the functions named here."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import sympy

from paribus.generator.collation import collate
from paribus.generator.formula.syntax import Call, Literal, Name, Node, Text, deparse, names_in
from paribus.generator.model import arguments, factors
from paribus.generator.model.arguments import TRUE, bind
from paribus.generator.model.coding import LOGICAL, MISSING, Coding, Floats
from paribus.generator.model.scope import Factor, Scope
from paribus.generator.model.symbolic import Expr, Values
from paribus.grader.errors import ParibusError, suggest

MAX_POWER = 100
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_TRANSFORMS: dict[str, Callable[[Expr], Expr]] = {
    "abs": sympy.Abs,
    "asinh": sympy.asinh,
    "cos": sympy.cos,
    "exp": sympy.exp,
    "log10": lambda x: sympy.log(x) / sympy.log(10),
    "log1p": lambda x: sympy.log(x + 1),
    "log2": lambda x: sympy.log(x) / sympy.log(2),
    "sin": sympy.sin,
    "sqrt": sympy.sqrt,
}
_SUMMARIES: dict[str, Callable[[Floats], Any]] = {
    "max": np.max,
    "mean": np.mean,
    "median": np.median,
    "min": np.min,
    "sd": lambda x: np.std(x, ddof=1),
}
_OTHERS = "I as.factor as.numeric cut factor i ifelse log ordered pmax pmin poly relevel scale"
FUNCTIONS = (*_TRANSFORMS, *_SUMMARIES, *_OTHERS.split())
_WORDS = {"TRUE": 1, "T": 1, "FALSE": 0, "F": 0, "Inf": sympy.oo, "NA": sympy.nan}


class Translator:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def value(self, node: Node) -> Expr | Factor:
        match node:
            case Name(name) if name in self.scope.codings:
                return Factor(deparse(node), (name,), self.scope.codings[name], operator.itemgetter(name))
            case Name(name):
                return self.scope.symbols[name]
            case Literal(text):
                return sympy.S(_WORDS[text]) if text in _WORDS else sympy.Rational(text)
            case Text(text):
                return Factor(deparse(node), (), Coding((text,)), lambda values: 0)
        result = self._function(node) if node.keywords or not node.arguments else self._operator(node)
        if not isinstance(result, Factor) and result.has(sympy.zoo, sympy.I):
            raise ParibusError(f"{deparse(node)} is not a real number.")
        return result

    def numeric(self, node: Node) -> Expr:
        """In arithmetic a logical counts as 0 or 1, and a level that is a number as that number."""
        value = self.value(node)
        if not isinstance(value, Factor):
            return value
        if value.logical:
            return self._switch(value)
        try:
            scores = [float(level) for level in value.coding.levels]
        except ValueError:
            raise ParibusError(
                f"{value.label} is not numeric: its values include {', '.join(value.coding.levels[:5])}."
            ) from None
        return self.scope.indicator(value, "", np.array(scores), None)

    def _switch(self, logical: Factor) -> Expr:
        computed = logical.label.strip("`") not in self.scope.variables
        return self.scope.dummy(logical, "TRUE", f"I({logical.label})" if computed else "")

    def _operator(self, call: Call) -> Expr | Factor:
        match call.function, call.arguments:
            case "(" | "+", (inner,):
                return self.value(inner)
            case "-", (inner,):
                return -self.numeric(inner)
            case "!", (inner,):
                return factors.condition(call, np.logical_not, self.numeric(inner))
            case "^", (left, right):
                return self._power(call, self.numeric(left), self.numeric(right))
            case "%in%", (left, right):
                value = self.value(left)
                if isinstance(value, Factor):
                    return factors.membership(call, value, arguments.levels(right))
                wanted = arguments.numbers(right)
                return factors.condition(call, lambda x: np.isin(x, wanted), value)
            case ("==" | "!=", (other, Text(text))) | ("==" | "!=", (Text(text), other)):
                value = self.value(other)
                if not isinstance(value, Factor):
                    value = factors.from_numbers(self.scope, f"factor({deparse(other)})", other, value)
                return factors.membership(call, value, [text], negated=call.function == "!=")
            case sign, (left, right) if sign in factors.COMPARISONS:
                return factors.condition(
                    call, factors.COMPARISONS[sign], self.numeric(left), self.numeric(right)
                )
            case sign, (left, right) if sign in _ARITHMETIC:
                return _ARITHMETIC[sign](self.numeric(left), self.numeric(right))
        raise ParibusError(f"'{call.function}' is not supported in {deparse(call)}.")

    def _power(self, call: Call, base: Expr, exponent: Expr) -> Expr:
        # Sympy's powers are exact, so 9^9^9 would never finish.
        huge = any(max(abs(n.p), n.q) > 1e100 for n in (base.atoms(sympy.Rational)))
        if huge or (exponent.is_finite and exponent.is_number and abs(exponent) > MAX_POWER):
            raise ParibusError(f"{deparse(call)} is too large. A power can be at most {MAX_POWER}.")
        return base**exponent

    def _function(self, call: Call) -> Expr | Factor:
        match call.function:
            case "I":
                return self.value(bind(call, "x")["x"])
            case "log":
                given = bind(call, "x", "base")
                divisor = sympy.log(self.numeric(given["base"])) if "base" in given else 1
                return sympy.log(self.numeric(given["x"])) / divisor
            case name if name in _TRANSFORMS:
                return _TRANSFORMS[name](self.numeric(bind(call, "x")["x"]))
            case name if name in _SUMMARIES:
                given = bind(call, "x", "na.rm")
                if any(not keyword for keyword in call.keywords[1:]):
                    raise ParibusError(f"{name}() sums up one column. For each row's, use pmin() or pmax().")
                return self._summary(name, self.numeric(given["x"]))
            case "scale":
                return self._scale(bind(call, "x", "center", "scale"))
            case "ifelse":
                return self._ifelse(call, **bind(call, "test", "yes", "no", required=3))
            case "pmin" | "pmax":
                given = bind(call, "x", "y", required=2)
                test = Call("<" if call.function == "pmin" else ">", (given["x"], given["y"]))
                return self._ifelse(call, test, given["x"], given["y"])
            case "as.numeric":
                return self._as_numeric(bind(call, "x")["x"])
            case "factor" | "as.factor" | "ordered":
                return factors.factor(self.scope, call, self.value)
            case "relevel":
                return factors.relevel(call, self.value)
            case "cut":
                return factors.cut(self.scope, call, self.numeric)
            case "poly" | "i":
                raise ParibusError(f"{deparse(call)} makes several columns, so it must be a term of its own.")
        raise ParibusError(f"unknown function '{call.function}'. {suggest(call.function, FUNCTIONS)}")

    def _summary(self, name: str, source: Expr) -> Expr:
        return self.scope.learned(name, source, 1, lambda x: [_SUMMARIES[name](x)])[0]

    def _scale(self, given: dict[str, Node]) -> Expr:
        x = self.numeric(given["x"])
        center, spread = (arguments.vector(given.get(key, TRUE)) for key in ("center", "scale"))
        x -= self._summary("mean", x) if center[:1] and center[0] is True else self.numeric(given["center"])
        if spread[:1] and spread[0] is True:  # the standard deviation, when x is centred on its mean
            return x / self.scope.learned("spread", x, 1, lambda v: [float(v @ v / (len(v) - 1)) ** 0.5])[0]
        return x / (self.numeric(given["scale"]) or 1)

    def _as_numeric(self, node: Node) -> Expr:
        """Of a factor, R gives the position of the level, not the number that it spells."""
        value = self.value(node)
        if not isinstance(value, Factor) or value.logical:
            return self.numeric(node)
        positions = np.arange(1.0, len(value.coding.levels) + 1)
        return self.scope.indicator(value, "", positions, None, f"as.numeric({value.label})")

    def _ifelse(self, call: Call, test: Node, yes: Node, no: Node) -> Expr | Factor:
        chosen = self.value(test)
        if not (isinstance(chosen, Factor) and chosen.coding == LOGICAL):
            chosen = factors.condition(test, lambda x: x != 0, self.numeric(test))
        branches = [self._branch(yes), self._branch(no)]
        if all(isinstance(branch, Factor) for branch in branches):
            return _either(call, chosen, *branches)
        switch, first, second = self._switch(chosen), self.numeric(yes), self.numeric(no)
        if all(side.is_finite and side.is_polynomial() for side in (first, second)):
            return switch * first + (1 - switch) * second
        # The branch not taken may be undefined, as in ifelse(x > 0, log(x), 0), and 0 * NaN is not 0.
        return sympy.Piecewise((first, sympy.Eq(switch, 1)), (second, sympy.Eq(switch, 0)), (sympy.nan, True))

    def _branch(self, node: Node) -> Any:
        if node == Literal("NA"):
            return Factor("NA", (), Coding(()), lambda values: MISSING)
        return self.value(Text(deparse(node)) if node in (TRUE, arguments.FALSE) else node)


def _either(call: Call, test: Factor, yes: Factor, no: Factor) -> Factor:
    """ifelse() between texts."""
    coding = Coding(collate({*yes.coding.levels, *no.coding.levels}))
    first, second = yes.recoded("", coding), no.recoded("", coding)

    def codes(values: Values) -> Any:
        chosen = test.codes(values)
        return np.select([chosen == 1, chosen == 0], [first.codes(values), second.codes(values)], MISSING)

    return Factor(deparse(call), names_in(call), coding, codes)
