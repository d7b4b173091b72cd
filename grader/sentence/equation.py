"""The fitted equation that a sentence is tested against, such as `log(wage) = 1.2 + 0.08*educ`."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from paribus.grader.errors import ParibusError

Values = Mapping[str, float | str]  # a number, or the level of a factor as the model spells it

_NAME = r"[^\W\d][\w.]*"
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_BASES = {"log": math.e, "ln": math.e, "log2": 2.0, "log10": 10.0}
_LINKS = {"P(y)": "probability", "logit(P(y))": "logit", "probit(P(y))": "probit", "log(E[y])": "count"}
_FACTOR = re.compile(
    rf"(?:(?P<function>log2|log10|log|ln|scale|)\()?(?P<name>{_NAME})"
    rf"(?: *(?P<shift>[-+] *{_NUMBER})| */ *(?P<divisor>{_NUMBER}))?(?(function)\))(?: *\^ *(?P<power>\d))?"
)


@dataclass(frozen=True, order=True)
class Factor:
    variable: str
    level: str = ""
    base: float = 0.0  # of its logarithm, if it has one
    power: int = 1
    shift: float = 0.0
    divisor: float = 1.0
    standardised: bool = False

    def value(self, given: float | str) -> float:
        if isinstance(given, str):
            return float(given == self.level)
        inner = (given + self.shift) / self.divisor
        return (math.log(inner, self.base) if self.base else inner) ** self.power

    @property
    def origin(self) -> float:
        """The variable's value at which this factor is zero."""
        return (self.divisor if self.base else 0.0) - self.shift


Term = tuple[Factor, ...]  # sorted; the intercept is empty


@dataclass(frozen=True)
class Equation:
    outcome: Factor
    link: str  # level, log, probability, logit, probit or count
    coefficients: dict[Term, float]

    @property
    def factors(self) -> list[Factor]:
        return [factor for term in self.coefficients for factor in term]

    def index(self, values: Values, involving: tuple[str, ...] = ()) -> float:
        """The right side, or only those of its terms that hold all of some variables."""
        return sum(
            coefficient * math.prod(factor.value(values[factor.variable]) for factor in term)
            for term, coefficient in self.coefficients.items()
            if set(involving) <= {factor.variable for factor in term}
        )

    def conditions(self, variable: str) -> list[str]:
        """The variables that the effect of one depends on: its partners, and itself in a polynomial."""
        own = [factor for factor in self.factors if factor.variable == variable]
        curved = any(factor.power > 1 for factor in own) or len({factor.base for factor in own}) > 1
        terms = [term for term in self.coefficients if any(factor in own for factor in term)]
        names = dict.fromkeys(factor.variable for term in terms for factor in term)
        return [name for name in names if name != variable or curved]


@lru_cache(maxsize=256)
def parse_equation(model: str) -> Equation:
    left, equals, right = model.replace("−", "-").partition("=")
    if not equals:
        raise ParibusError(f"The model '{model}' has no '='. Write it like 'wage = 9 + 0.4*tenure'.")
    coefficients: dict[Term, float] = {}
    for summand in _split(right, "+-"):
        if not (found := re.fullmatch(rf"([-+\s]*)({_NUMBER})?\s*\*?(.*)", summand, re.DOTALL)):
            continue
        signs, number, rest = found.groups()
        if number or rest.strip():
            coefficients[parse_term(rest)] = (-1) ** signs.count("-") * float(number or 1)
    outcome, link = _parse_outcome(left.replace(" ", ""))
    if outcome.power > 1:
        raise ParibusError(
            f"Can't read '{left.strip()}' as an outcome. Write y, log(y), scale(y) or (y/1000)."
        )
    if link == "level" and (outcome.divisor, outcome.shift) != (
        1,
        0,
    ):  # claims are in the outcome's own units
        coefficients = {term: value * outcome.divisor for term, value in coefficients.items()}
        coefficients[()] = coefficients.get((), 0) - outcome.shift
        outcome = replace(outcome, divisor=1.0, shift=0.0)
    return Equation(outcome, link, coefficients)


def parse_term(text: str) -> Term:
    if text.strip().casefold() in ("", "(intercept)", "intercept", "1"):
        return ()
    return tuple(sorted(_parse_factor(piece.strip("*: ")) for piece in _split(text, "*:")))


def _parse_outcome(left: str) -> tuple[Factor, str]:
    for shape, link in _LINKS.items():
        if found := re.fullmatch(re.escape(shape).replace("y", f"({_NAME})(?:=1)?"), left):
            return Factor(found[1]), link
    outcome = _parse_factor(left)
    return outcome, "log" if outcome.base else "level"


def _parse_factor(text: str) -> Factor:
    if level := re.fullmatch(rf"({_NAME})\[(.+)\]", text):
        return Factor(level[1], level[2])
    found = _FACTOR.fullmatch(text)
    if not found and text.startswith("I(") and text.endswith(")"):
        return _parse_factor(text[2:-1].strip())
    if not found:
        raise ParibusError(
            f"Can't read '{text}' in the model. Write x, x^2, log(x), log2(x), log10(x), scale(x), "
            "(x - 10), (x/1000) or group[level]."
        )
    return Factor(
        found["name"],
        base=_BASES.get(found["function"], 0.0),
        power=int(found["power"] or 1),
        shift=float((found["shift"] or "0").replace(" ", "")),
        divisor=float(found["divisor"] or 1),
        standardised=found["function"] == "scale",
    )


def _split(text: str, operators: str) -> list[str]:
    """Cut before each operator outside brackets, unless it is an exponent's sign or a second sign."""
    pieces, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        cuts = character in operators and not depth and pieces[-1].strip("+- ")
        if cuts and not (character in "+-" and re.search(r"(?<![\w.])[\d.]+[eE]$", pieces[-1])):
            pieces.append("")
        pieces[-1] += character
    return pieces
