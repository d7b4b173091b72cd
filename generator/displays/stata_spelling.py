"""A model for Stata, coded so that it gives R's coefficients.

A factor's levels are numbered from 1 in R's order, so that Stata's default base is R's. Stata's formulas hold
only columns, their products and their dummies: every transformation and contrast is generated first.
"""

import re
from functools import lru_cache
from types import MappingProxyType

from paribus.generator.displays.expressions import Writer
from paribus.generator.displays.ingredients import (
    Ingredient,
    Spelling,
    all_numbers,
    coding_of,
    ingredients,
    is_level,
)
from paribus.generator.formula.syntax import Call, Literal, Name, Node, Text, deparse, names_in, parse
from paribus.generator.model import INTERCEPT, LOGICAL, Model
from paribus.generator.model.arguments import bind

_COMMANDS = {"gaussian": "regress", "negbin": "nbreg"}


def stata_name(name: str) -> str:
    """`import delimited` drops the characters that a name can't have."""
    return re.sub(r"\W", "", name)


def stata_spelling(model: Model) -> Spelling:
    return _spelled(model)[0]


def stata_command(model: Model, filename: str) -> list[str]:
    words = stata_spelling(model)
    return [
        f'import delimited "{filename}", case(preserve) asdouble clear',
        *words.setup,
        f"{_COMMANDS.get(model.family, model.family)} {words.formula}",
        "estimates store m",
    ]


def value_labels(model: Model) -> dict[str, str]:
    """The level that each dummy, such as `2.sex`, stands for."""
    return _spelled(model)[1]


@lru_cache(maxsize=1024)
def _spelled(model: Model) -> tuple[Spelling, dict[str, str]]:
    writer = _Stata(model)
    outcome = writer.outcome()
    terms: dict[str, list[str]] = {}
    labels, places = {INTERCEPT: "_cons"}, {}
    for name, recipe in ingredients(model).items():
        atoms = [atom for part in recipe for atom in writer.atoms(part)]
        labels[name] = "#".join(atoms) if len(atoms) > 1 else atoms[0].removeprefix("c.")
        every_level = len(recipe) == 1 and recipe[0].kind == "dummy"
        term = re.sub(r"\b\d+\.", "ibn." if every_level else "i.", labels[name])
        terms.setdefault(term, []).append(name)
        places[name] = [part.position for part in recipe]
    for names in terms.values():
        names.sort(key=places.__getitem__)  # the last factor varies fastest, and in R the first
    order = [name for names in terms.values() for name in names] + [INTERCEPT] * model.intercept
    formula = " ".join([outcome, *terms]) + ("" if model.intercept else ", noconstant")
    spelling = Spelling(outcome, {name: labels[name] for name in order}, terms, writer.setup, formula)
    return spelling, writer.levels


def _quoted(text: str) -> str:
    """Compound quotes if need be, and no expansion of macros."""
    text = re.sub(r"([$`])", r"\\\1", text)
    return f'`"{text}"\'' if '"' in text else f'"{text}"'


class _Stata(Writer):
    functions = MappingProxyType(
        {name: f"{name}({{}})" for name in ("abs", "asinh", "cos", "exp", "log10", "log1p", "sin", "sqrt")}
        | {
            "log": "ln({})",
            "log2": "(ln({}) / ln(2))",
            "ifelse": "cond({}, {}, {})",
            "^": "{}^{}",
            "!": "!{}",
        }
        | {"pmin": "min({}, {})", "pmax": "max({}, {})"}
    )
    constants = MappingProxyType({"TRUE": "1", "FALSE": "0", "Inf": ".", "NA": "."})

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.levels: dict[str, str] = {}
        for name in model.scope.variables:
            if coding := model.codings.get(name):
                column = stata_name(name)
                text, _ = self.new_column((name, "text"), f"{column} text")
                self.setup += [f"tostring {column}, replace"] * all_numbers(coding.levels)
                self.setup += [f"rename {column} {text}", self._define(column, coding.levels)]
                self.setup.append(f"encode {text}, generate({column}) label({column})")

    def column(self, name: str) -> str:
        return stata_name(name)

    def has_level(self, name: str, level: str) -> str:
        levels = self.model.codings[name].levels
        return f"{stata_name(name)} == {levels.index(level) + 1 if level in levels else 0}"

    def summary(self, function: str, argument: Node) -> str:
        name, fresh = self.new_column((function, argument), f"{function} {deparse(argument)}")
        if fresh:
            self.setup.append(f"egen double {name} = {function}({self.write(argument)})")
        return name

    def outcome(self) -> str:
        left = parse(self.model.formula)[0]
        if coding := self.model.codings.get(deparse(left).strip("`")):
            hint = f"{deparse(left)} {coding.levels[-1].lower() if coding == LOGICAL else coding.levels[-1]}"
            return self._generate(Call("!=", (left, Text(coding.levels[0]))), hint)
        return self._generate(left, deparse(left))

    def atoms(self, part: Ingredient) -> list[str]:
        """What stands between the `#` signs: `c.x` for a number and `2.sex` for a dummy."""
        if part.kind == "trend":
            return [f"c.{self._trend(part)}"]
        if part.kind == "number":
            match part.node:
                case Call("I", (Call("^", (base, Literal(power))),)) | Call("^", (base, Literal(power))) if (
                    power in ("2", "3", "4")
                ):
                    return [f"c.{self._generate(base, deparse(base))}"] * int(power)
            return [f"c.{self._generate(part.node, part.name if '::' in part.name else deparse(part.node))}"]
        coding = coding_of(self.model, part.node)
        if part.kind == "dummy" or coding.contrast == "treatment":
            return [f"{part.position + 1 + (part.kind == 'contrast')}.{self._factor(part.node)}"]
        factor = self._factor(part.node)
        name, fresh = self.new_column(part, part.name)
        if fresh:
            rules = (
                f"({code} = {weight + 0.0:.15g})"
                for code, weight in enumerate(coding.matrix[:, part.position], 1)
            )
            self.setup.append(f"recode {factor} {' '.join(rules)}, generate({name})")
        return [f"c.{name}"]

    def _define(self, name: str, levels: tuple[str, ...]) -> str:
        self.levels |= {f"{code}.{name}": level for code, level in enumerate(levels, 1)}
        pairs = (f"{code} {_quoted(level)}" for code, level in enumerate(levels, 1))
        return f"label define {name} {' '.join(pairs)}"

    def _generate(self, node: Node, hint: str) -> str:
        if isinstance(node, Name) and not self.is_test(node):
            return self.column(node.name)
        name, fresh = self.new_column(node, hint)
        if fresh:
            self.setup.append(f"generate double {name} = {self.write(node)}")
        return name

    def _trend(self, part: Ingredient) -> str:
        """`orthpoly` gives columns of mean square 1, and R's have sum of squares 1."""
        assert isinstance(part.node, Call)
        given = bind(part.node, "x", "degree", "raw")
        x, degree = (
            self._generate(given["x"], deparse(given["x"])),
            deparse(given.get("degree", Literal("1"))),
        )
        stem, fresh = self.new_column(part.node, f"poly {x}")
        if fresh:
            names = [f"{stem}_{power}" for power in range(1, int(degree.removesuffix("L")) + 1)]
            self.setup.append(f"orthpoly {x}, generate({' '.join(names)}) degree({len(names)})")
            self.setup += [f"replace {name} = {name} / sqrt(_N)" for name in names]
        return f"{stem}_{part.position}"

    def _factor(self, node: Node) -> str:
        if isinstance(node, Name):
            return self.column(node.name)
        name, fresh = self.new_column(
            node, deparse(node) if self.is_test(node) else " ".join([*names_in(node), "group"])
        )
        if fresh:
            levels = coding_of(self.model, node).levels
            for code, level in enumerate(levels, 1):
                test = self.write(is_level(self.model, node, level))
                self.setup.append(f"{'replace' if code > 1 else 'generate'} {name} = {code} if {test}")
            self.setup += [self._define(name, levels), f"label values {name} {name}"]
        return name
