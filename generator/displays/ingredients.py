"""A model's coefficients taken apart, so that another program's formula can be put together from the pieces.

The coefficient `log(x):sexmale` has two ingredients: the number `log(x)`, and the column `male` of the factor
`sex`.
"""

import json
from collections.abc import Sequence
from functools import reduce
from itertools import product
from typing import Literal as OneOf
from typing import NamedTuple

from paribus.generator.formula.expansion import expand
from paribus.generator.formula.syntax import (
    Call,
    Literal,
    Name,
    Node,
    Text,
    deparse,
    names_in,
    number_text,
    parse,
)
from paribus.generator.model import Coding, Model, Term, arguments
from paribus.generator.model.arguments import FALSE, TRUE, bind, flag


class Ingredient(NamedTuple):
    """`position` is the level that a `dummy` marks (when every level has one), the column of a factor's
    contrasts that a `contrast` is, or the degree of a `trend`, which is an orthogonal polynomial."""

    kind: OneOf["number", "dummy", "contrast", "trend"]
    name: str  # its share of R's name for the coefficient
    node: Node
    position: int = 0


class Spelling(NamedTuple):
    """A model in the words of one program."""

    outcome: str
    labels: dict[str, str]  # by R's names, in the order that the program prints them
    terms: dict[str, list[str]]  # the program's terms, in its order, with R's names for their coefficients
    setup: list[str]  # the lines that prepare the data
    formula: str


def quoted(text: str) -> str:
    """A string literal that both Python and R read."""
    return json.dumps(text, ensure_ascii=False)


def all_numbers(levels: tuple[str, ...]) -> bool:
    """Whether a CSV reader would take a column of these for numbers."""
    return all(level.removeprefix("-").replace(".", "", 1).isdecimal() for level in levels)


def ingredients(model: Model) -> dict[str, tuple[Ingredient, ...]]:
    """For each coefficient but the intercept."""
    inputs = expand(parse(model.formula)[1]).terms
    return {
        name: recipe
        for term, nodes in zip(model.terms, inputs, strict=True)
        for name, recipe in _recipes(model, term, nodes).items()
    }


def coding_of(model: Model, node: Node) -> Coding:
    return model.factors[deparse(node)].coding


def _recipes(model: Model, term: Term, nodes: Sequence[Node]) -> dict[str, tuple[Ingredient, ...]]:
    """R gives a factor either its contrasts or all its dummies. The coefficients' names tell which."""
    names = [model.names[column] for column in term.columns]
    for blocks in product(*(_blocks(model, node) for node in nodes)):
        recipes = {":".join(part.name for part in parts): parts for parts in product(*blocks)}
        if all(name in recipes for name in names):
            return {name: recipes[name] for name in names}
    raise AssertionError(f"{term.label} is made of neither contrasts nor dummies")


def _blocks(model: Model, node: Node) -> list[list[Ingredient]]:
    label = deparse(node)
    if isinstance(node, Call) and node.function == "poly":
        return [_polynomial(node)]
    if isinstance(node, Call) and node.function == "i":
        return [_fixest_dummies(model, node)]
    if label not in model.factors:
        return [[Ingredient("number", label, node)]]
    coding = coding_of(model, node)
    return [
        [Ingredient("contrast", label + suffix, node, j) for j, suffix in enumerate(coding.suffixes)],
        [Ingredient("dummy", label + level, node, j) for j, level in enumerate(coding.levels)],
    ]


def _polynomial(call: Call) -> list[Ingredient]:
    given = bind(call, "x", "degree", "raw")
    x, degree = given["x"], int(arguments.number(given.get("degree", Literal("1"))))
    names = {power: deparse(call) + str(power) * (degree > 1) for power in range(1, degree + 1)}
    if not flag(given.get("raw", FALSE)):
        return [Ingredient("trend", name, call, power) for power, name in names.items()]
    return [
        Ingredient("number", name, x if power == 1 else Call("^", (x, Literal(str(power)))))
        for power, name in names.items()
    ]


def _fixest_dummies(model: Model, call: Call) -> list[Ingredient]:
    """Every column that this i() could make, as plain numbers."""

    def dummies(node: Node) -> dict[str, Node]:
        label = deparse(node)
        factor = model.factors.get(label) or model.factors.get(f"factor({label})")
        levels = factor.coding.levels if factor else ()
        return {f"{label}::{level}": is_level(model, node, level) for level in levels}

    given = bind(call, "factor_var", "var", "ref", "keep", "ref2", "keep2")
    columns = dummies(given["factor_var"])
    if "var" in given and names_in(given["var"]):
        partners = {deparse(given["var"]): given["var"], **dummies(given["var"])}
        columns = {f"{a}:{b}": Call("*", (columns[a], partners[b])) for a in columns for b in partners}
    return [Ingredient("number", name, node) for name, node in columns.items()]


def is_level(model: Model, node: Node, level: str) -> Node:
    """The R condition under which a factor, whether a column or computed, is at `level`."""
    match node:
        case Name(name) if name in model.codings:
            return Call("==", (node, Text(level)))
        case Text(text):
            return TRUE if text == level else FALSE
        case Call("relevel"):
            return is_level(model, bind(node, "x", "ref")["x"], level)
        case Call("I" | "(", (inner,)):
            return is_level(model, inner, level)
        case Call("factor" | "as.factor" | "ordered"):
            given = bind(node, "x", "levels", "labels", "ordered")
            if "labels" not in given:
                return is_level(model, given["x"], level)
            pairs = zip(_source_levels(model, given), arguments.levels(given["labels"]), strict=True)
            return _any([is_level(model, given["x"], old) for old, new in pairs if new == level])
        case Call("cut"):
            return _in_interval(node, coding_of(model, node).levels.index(level))
        case Call("ifelse"):
            given = bind(node, "test", "yes", "no")
            tests = {"yes": given["test"], "no": Call("!", (given["test"],))}
            matches = {branch: is_level(model, given[branch], level) for branch in tests}
            return _any(
                [
                    tests[branch] if match == TRUE else Call("&", (tests[branch], match))
                    for branch, match in matches.items()
                    if match != FALSE
                ]
            )
    if level in ("TRUE", "FALSE"):
        return node if level == "TRUE" else Call("!", (node,))
    return Call("==", (node, Literal(level)))


def _source_levels(model: Model, given: dict[str, Node]) -> Sequence[str]:
    if "levels" in given:
        return arguments.levels(given["levels"])
    label = deparse(given["x"])
    return (model.codings.get(label) or model.codings[f"factor({label})"]).levels


def _any(conditions: list[Node]) -> Node:
    return reduce(lambda a, b: Call("|", (a, b)), conditions) if conditions else FALSE


def _in_interval(call: Call, position: int) -> Node:
    given = bind(call, "x", "breaks", "labels", "include.lowest", "right", "dig.lab", "ordered_result")
    x, breaks = given["x"], sorted(arguments.numbers(given["breaks"]))
    right, closed = flag(given.get("right", TRUE)), flag(given.get("include.lowest", FALSE))
    edges: list[Node] = [Literal(number_text(edge)) for edge in breaks]
    if len(breaks) == 1:  # a number of equal intervals
        count, low, high = int(breaks[0]), f"min({deparse(x)})", f"max({deparse(x)})"
        inner = [parse(f"y ~ {low} + {j}*({high} - {low})/{count}")[1] for j in range(1, count)]
        edges = [Literal("-Inf"), *inner, Literal("Inf")]
    above = ">=" if not right or (closed and position == 0) else ">"
    below = "<=" if right or (closed and position == len(edges) - 2) else "<"
    sides = ((above, edges[position]), (below, edges[position + 1]))
    tests: list[Node] = [Call(sign, (x, edge)) for sign, edge in sides if "Inf" not in deparse(edge)]
    return reduce(lambda a, b: Call("&", (a, b)), tests)
