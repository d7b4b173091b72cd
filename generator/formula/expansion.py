"""What a formula says before it meets any data: its variables and its terms, in R's order.

`y ~ a * b - a` expands to the terms `b` and `a:b`. A term is a set of inputs, and an input is whatever the
formula's own operators do not split: a column, or a call such as `log(x)`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from paribus.generator.formula.syntax import (
    Call,
    Literal,
    Name,
    Node,
    deparse,
    names_in,
    parse,
    substitute,
    walk,
)
from paribus.grader.errors import ParibusError

MAX_TERMS = 500
_Terms = list[frozenset[Node]]


@dataclass(frozen=True)
class Expansion:
    intercept: bool
    terms: tuple[tuple[Node, ...], ...]


def expand(right_side: Node) -> Expansion:
    """Main effects come first, then pairs, and so on. Within a term, inputs go by first mention."""
    expander = _Expander()
    terms = sorted(expander.terms(right_side, adding=True), key=len)
    return Expansion(expander.intercept, tuple(tuple(sorted(t, key=expander.inputs.index)) for t in terms))


class _Expander:
    def __init__(self) -> None:
        self.intercept = True
        self.inputs: list[Node] = []

    def terms(self, node: Node, adding: bool) -> _Terms:
        match node:
            case Literal("0" | "1" as digit):
                self.intercept = (digit == "1") == adding
                return []
            case Call("(" | "+", (inner,)):
                return self.terms(inner, adding)
            case Call("-", (inner,)):
                self.terms(inner, not adding)
                return []
            case Call("^", (base, Literal(power))) if power.isdigit() and int(power) > 0:
                # Crossing, not arithmetic: x^2 is x crossed with itself, which is x.
                crossed = single = self.terms(base, adding)
                for _ in range(min(int(power), len(single)) - 1):
                    crossed = _distinct(a | b for a in single for b in crossed)
                return crossed
            case Call("+" | "-" | "*" | ":" | "/" | "%in%" as operator, (left, right)):
                first = self.terms(left, adding)
                return _combine(operator, first, self.terms(right, adding != (operator == "-")))
            case Call("|", _):
                raise ParibusError("fixed effects after '|' are not supported. Add them with + factor(...).")
            case Call(function, _) if function != "^" and names_in(node):
                pass
            case Name():
                pass
            case _:
                raise ParibusError(
                    f"{deparse(node)} is not a term. Put arithmetic inside I(), as in I(x/10)."
                )
        self.inputs.append(node)
        return [frozenset([node])]


def _combine(operator: str, left: _Terms, right: _Terms) -> _Terms:
    match operator:
        case "+":
            return _distinct(left + right)
        case "-":
            return [term for term in left if term not in right]
        case ":":
            return _distinct(a | b for a in left for b in right)
        case "*":
            return _distinct(left + right + _combine(":", left, right))
        case "/":
            return _distinct(left + _combine("%in%", right, left))
    return _distinct(term.union(*right) for term in left)


def _distinct(terms: Iterable[frozenset[Node]]) -> _Terms:
    distinct = list(dict.fromkeys(terms))
    if len(distinct) > MAX_TERMS:
        raise ParibusError(f"it expands to more than {MAX_TERMS} terms. Cross fewer variables.")
    return distinct


@lru_cache(maxsize=4096)
def formula_variables(formula: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The raw variables on the left of `~`, and those on the right, each in order of first mention."""
    left, right = parse(formula)
    return names_in(left), names_in(right)


def rename_formula(formula: str, names: Mapping[str, str]) -> str:
    """The formula with its variables renamed all at once, spaced as R prints it."""
    return _renamed(formula, tuple(names.items()))


@lru_cache(maxsize=4096)
def _renamed(formula: str, names: tuple[tuple[str, str], ...]) -> str:
    return deparse(substitute(Call("~", parse(formula)), {old: Name(new) for old, new in names}))


@lru_cache(maxsize=4096)
def logged_variables(formula: str) -> frozenset[str]:
    """The variables that must be strictly positive: x in log(x) or log(x/1000), but not in log(x + 1)."""
    return frozenset(
        name
        for node in walk(Call("~", parse(formula)))
        if isinstance(node, Call) and node.function in ("log", "log2", "log10")
        for keyword, argument in zip(node.keywords, node.arguments, strict=True)
        if keyword != "base"
        for name in _multiplied(argument)
    )


@lru_cache(maxsize=4096)
def powers_outside_i(formula: str) -> list[str]:
    """Such as x^2, which R reads as x crossed with itself, and so as x."""

    def within(node: Node) -> list[str]:
        match node:
            case Call("^", (base, _)) if len(expand(base).terms) == 1:
                return [deparse(node)]
            case Call("+" | "-" | "*" | ":" | "/" | "%in%" | "(" | "^", arguments):
                return [power for argument in arguments for power in within(argument)]
        return []

    return within(parse(formula)[1])


def _multiplied(node: Node) -> list[str]:
    match node:
        case Name(name):
            return [name]
        case Call("*" | "/" | "(" | "I" | "sqrt", arguments):
            return [name for argument in arguments for name in _multiplied(argument)]
        case Call("^", (base, _)):
            return _multiplied(base)
    return []


def expand_dot(formula: str, columns: Iterable[str]) -> str:
    """Spell out `y ~ .`, where the dot stands for every column that is not in the outcome."""
    left, right = parse(formula)
    if "." not in names_in(right):
        return formula
    others = " + ".join(deparse(Name(name)) for name in columns if name not in names_in(left)) or "1"
    return deparse(Call("~", (left, substitute(right, {".": parse(f"y ~ ({others})")[1]}))))
