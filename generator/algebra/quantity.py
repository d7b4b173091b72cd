"""A quantity is a tree of arithmetic whose leaves are exact numbers and estimates.

The slope of a quadratic at x = 10 is `Derived(b1 + 2 * b2 * Constant(10))`. With b1 = 0.912345 printed as
0.9123 and b2 = -0.0178912 printed as -0.01789, it is 0.554521 at full precision and 0.5545 from the table.
A key must accept both, and the solution shows the second.
"""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Protocol

from paribus.generator.algebra.rounding import significant
from paribus.grader.errors import ParibusError
from paribus.grader.keys.number import Unit

WORKING_DIGITS = 5  # shown of a number that the question did not print

OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "neg": operator.neg,
    "abs": abs,
    "asinh": math.asinh,
    "exp": math.exp,
    "log": math.log,
    "sqrt": math.sqrt,
    "plogis": lambda z: (1 + math.tanh(z / 2)) / 2,
    "pnorm": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
    "dnorm": lambda z: math.exp(-z * z / 2) / math.sqrt(2 * math.pi),
}


class Printed(Protocol):
    @property
    def value(self) -> float: ...
    @property
    def text(self) -> str: ...


def _binary(name: str, swap: bool = False) -> Callable[["Quantity", "Quantity | float"], "Quantity"]:
    def method(self: "Quantity", other: "Quantity | float") -> "Quantity":
        return apply(name, other, self) if swap else apply(name, self, other)

    return method


class Quantity:
    exposed = ("value",)
    inputs: Sequence["Quantity"] = ()

    def exact(self, convention: int = 0) -> float:
        """At full precision. Conventions after the first are those of other programs."""
        raise NotImplementedError

    def worked(self, digits: int, rounding: bool = True) -> float:
        """From the figures as shown. Without `rounding`, steps stay in the calculator."""
        return self.exact()

    def mistakes(self) -> dict[str, "Quantity"]:
        """The same quantity under each misconception that changes how it is derived."""
        return {}

    @property
    def value(self) -> float:
        self._check_known()
        return self.exact()

    def _check_known(self) -> None:
        """An exercise never sees an unknown's arbitrary number."""
        if unknowns := self.unknowns():
            raise ParibusError(
                f"this depends on {', '.join(unknowns)}. Give a value in `at`, or ask for an expression()."
            )

    def walk(self) -> list["Quantity"]:
        """Every node, each after its inputs."""
        found, waiting = [], [self]
        while waiting:
            found.append(node := waiting.pop())
            waiting += node.inputs
        return found[::-1]

    def unknowns(self) -> list[str]:
        """The variables that have been given no value."""
        return list(dict.fromkeys(node.name for node in self.walk() if isinstance(node, Unknown)))

    def __str__(self) -> str:
        self._check_known()
        return significant(self.worked(WORKING_DIGITS), WORKING_DIGITS)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __float__(self) -> float:
        return float(self.value)

    def __lt__(self, other: "Quantity | float") -> bool:
        return self.value < float(other)

    def __gt__(self, other: "Quantity | float") -> bool:
        return self.value > float(other)

    def __le__(self, other: "Quantity | float") -> bool:
        return self.value <= float(other)

    def __ge__(self, other: "Quantity | float") -> bool:
        return self.value >= float(other)

    def __round__(self, decimals: int = 0) -> float:
        return round(self.value, decimals)

    def __abs__(self) -> "Quantity":
        return apply("abs", self)

    def __neg__(self) -> "Quantity":
        return apply("neg", self)

    __add__, __radd__ = _binary("+"), _binary("+", swap=True)
    __sub__, __rsub__ = _binary("-"), _binary("-", swap=True)
    __mul__, __rmul__ = _binary("*"), _binary("*", swap=True)
    __truediv__, __rtruediv__ = _binary("/"), _binary("/", swap=True)
    __pow__, __rpow__ = _binary("^"), _binary("^", swap=True)


@dataclass(eq=False)
class Constant(Quantity):
    """A number that the student knows exactly: part of a formula, or given in the question."""

    number: float
    symbol: str = ""  # LaTeX
    text: str = ""

    def exact(self, convention: int = 0) -> float:
        return self.number

    def __str__(self) -> str:
        return self.text or significant(self.number)


@dataclass(eq=False)
class Unknown(Quantity):
    """A variable that stays in an expression. Its value is arbitrary, and only tells expressions apart."""

    number: float
    symbol: str
    name: str

    def exact(self, convention: int = 0) -> float:
        return self.number


class Whole(Unknown):
    """A term such as cos(x), with x unknown. It can be shown, but has no parts to work with or to type."""


@dataclass(eq=False)
class Figure(Quantity):
    """A number from a fit, which a display may have printed."""

    number: float
    symbol: str
    id: str = ""
    printed: Mapping[str, Printed] = field(default_factory=dict)  # filled as displays are shown
    name: str = ""  # as typed in an expression
    others: Callable[[], Sequence[float]] = tuple  # under other programs' conventions

    @property
    def shown(self) -> bool:
        return self.id in self.printed

    def exact(self, convention: int = 0) -> float:
        if self.id in self.printed:
            return self.printed[self.id].value
        others = self.others() if convention else ()
        return others[convention - 1] if 0 < convention <= len(others) else self.number

    def text(self, digits: int) -> str:
        if self.id not in self.printed:
            return significant(self.number, digits)
        text = self.printed[self.id].text
        return significant(float(text)) if "e" in text.lower() else text

    def worked(self, digits: int, rounding: bool = True) -> float:
        return float(self.text(digits))

    def __str__(self) -> str:
        return self.text(WORKING_DIGITS)


@dataclass(eq=False)
class Operation(Quantity):
    name: str
    inputs: Sequence[Quantity] = ()

    def _on(self, values: list[float]) -> float:
        try:
            return OPERATIONS[self.name](*values)
        except (ValueError, ArithmeticError):  # a wrong derivation may divide by zero
            return math.nan

    def exact(self, convention: int = 0) -> float:
        return self._on([node.exact(convention) for node in self.inputs])

    def worked(self, digits: int, rounding: bool = True) -> float:
        return self._on([node.worked(digits, rounding) for node in self.inputs])

    def mistakes(self) -> dict[str, Quantity]:
        """A student who holds a misconception applies it to every input."""
        wrong = [node.mistakes() for node in self.inputs]
        names = dict.fromkeys(name for found in wrong for name in found)
        pairs = list(zip(wrong, self.inputs, strict=True))
        return {
            name: Operation(self.name, [found.get(name, node) for found, node in pairs]) for name in names
        }


@dataclass(eq=False)
class Derived(Quantity):
    """A quantity with a name. It is a line of the solution, and later lines use its rounded result."""

    formula: Quantity
    symbol: str
    _: KW_ONLY
    notes: Callable[[], Sequence[str]] = tuple  # the reasoning that leads to the formula, in Markdown
    where: str = ""  # the Markdown that opens its line
    wrong: Callable[[], dict[str, Quantity]] | None = None  # replaces the mistakes of its inputs
    routes: Callable[[], Sequence[Quantity]] = tuple  # other ways to reach it, for follow-through
    unit: Unit = "plain"
    unit_label: str = ""
    proviso: str = ""  # a phrase for the instruction, where programs differ on how it is worked out
    about: Any = None  # what was asked, for the parts that need more than the arithmetic

    def __post_init__(self) -> None:
        self.inputs = (self.formula,)

    def exact(self, convention: int = 0) -> float:
        return self.formula.exact(convention)

    def text(self, digits: int) -> str:
        return significant(self.formula.worked(digits), digits)

    def worked(self, digits: int, rounding: bool = True) -> float:
        return float(self.text(digits)) if rounding else self.formula.worked(digits, rounding)

    def mistakes(self) -> dict[str, Quantity]:
        return self.formula.mistakes() if self.wrong is None else self.wrong()

    def but(self, **changes: Any) -> "Derived":
        return replace(self, **changes)


def quantity(value: Quantity | float) -> Quantity:
    if isinstance(value, Quantity):
        return value
    if not isinstance(value, int | float):
        shown = "a list" if isinstance(value, list | tuple) else f"'{value}'"
        raise ParibusError(f"this takes one number or quantity, and {shown} is not one.")
    return Constant(float(value))


def apply(name: str, *inputs: Quantity | float) -> Quantity:
    return Operation(name, [quantity(node) for node in inputs])


def derived(value: Quantity | float) -> Derived:
    return value if isinstance(value, Derived) else Derived(quantity(value), "")


def _is_negated(node: Quantity) -> bool:
    return isinstance(node, Operation) and node.name == "neg"


def total(terms: Sequence[Quantity]) -> Quantity:
    """The sum, written a - b rather than a + (-b)."""
    result = terms[0] if terms else Constant(0)
    for term in terms[1:]:
        result = result - term.inputs[0] if _is_negated(term) else result + term
    return result
