"""A model for statsmodels' formula API, coded so that it gives R's coefficients under patsy's names.

The traps: `^` is a bitwise operator there, levels sort by code point, a text outcome is modelled the wrong
way up, `scale` divides by n, there is no `poly`, and categorical terms are moved to the front.
"""

import keyword
from functools import lru_cache
from types import MappingProxyType

from paribus.generator.displays.expressions import SUMMARIES, Writer
from paribus.generator.displays.ingredients import (
    Ingredient,
    Spelling,
    all_numbers,
    coding_of,
    ingredients,
    is_level,
    quoted,
)
from paribus.generator.formula.syntax import Call, Name, Node, Text, deparse, names_in, parse, walk
from paribus.generator.model import INTERCEPT, LOGICAL, Coding, Model
from paribus.generator.model.arguments import bind

_CONTRASTS = {"sum": "Sum", "helmert": "Helmert", "poly": "Poly"}
_TRENDS = (".Linear", ".Quadratic", ".Cubic")
_FUNCTIONS = {"gaussian": "ols", "negbin": "negativebinomial"}
_MISSING_TO_PANDAS = {"None", "N/A", "n/a", "NULL", "null", "NaN", "nan"}


@lru_cache(maxsize=1024)
def patsy_spelling(model: Model) -> Spelling:
    writer = _Python(model)
    for name in model.scope.variables:
        if (coding := model.codings.get(name)) and coding != LOGICAL:
            writer.setup.append(f"d[{quoted(name)}] = pd.Categorical(d[{quoted(name)}], {_listed(coding)})")
    outcome = writer.outcome()
    terms: dict[str, list[str]] = {}
    numeric: dict[str, frozenset[str]] = {}
    labels = {INTERCEPT: "Intercept"}
    for name, recipe in ingredients(model).items():
        codes, suffixes = zip(*map(writer.ingredient, recipe), strict=True)
        term = ":".join(codes)
        terms.setdefault(term, []).append(name)
        numeric[term] = frozenset(code for code, suffix in zip(codes, suffixes, strict=True) if not suffix)
        labels[name] = ":".join(map(str.__add__, codes, suffixes))
    formula = f"{outcome} ~ {' + '.join(terms) or 1}{'' if model.intercept else ' - 1'}"
    # patsy gathers the terms that have the same numeric factors, and puts those with none first.
    buckets = list(dict.fromkeys([frozenset[str](), *numeric.values()]))
    terms = dict(sorted(terms.items(), key=lambda item: buckets.index(numeric[item[0]])))
    order = [INTERCEPT] * model.intercept + [name for names in terms.values() for name in names]
    return Spelling(outcome, {name: labels[name] for name in order}, terms, writer.setup, formula)


def python_command(model: Model, filename: str) -> list[str]:
    words = patsy_spelling(model)
    levels = {level for coding in model.codings.values() for level in coding.levels}
    options = ", keep_default_na=False" if levels & _MISSING_TO_PANDAS else ""
    function = _FUNCTIONS.get(model.family, model.family)
    # The negative binomial's default, BFGS, stops short, and far short if a predictor runs into the hundreds.
    method = 'method="newton"' if model.family == "negbin" else ""
    lines = [
        "import pandas as pd",
        "import statsmodels.formula.api as smf",
        "",
        f"d = pd.read_csv({quoted(filename)}{options})",
        *words.setup,
        f"m = smf.{function}({quoted(words.formula)}, data=d).fit({method})",
    ]
    return ["import numpy as np", *lines] if any("np." in line for line in lines) else lines


def _values(coding: Coding) -> list[object]:
    """The levels as pandas will have read them."""
    if set(coding.levels) <= set(LOGICAL.levels):
        return [level == "TRUE" for level in coding.levels]
    if not all_numbers(coding.levels):
        return list(coding.levels)
    return list(map(float if "." in "".join(coding.levels) else int, coding.levels))


def _literal(coding: Coding, level: str, in_formula: bool = False) -> str:
    value = dict(zip(coding.levels, _values(coding), strict=True)).get(level, level)
    return quoted(value) if isinstance(value, str) and not in_formula else repr(value)


def _listed(coding: Coding) -> str:
    return f"[{', '.join(_literal(coding, level) for level in coding.levels)}]"


class _Python(Writer):
    functions = MappingProxyType(
        {
            name: f"np.{name}({{}})"
            for name in ("abs", "cos", "exp", "log", "log10", "log1p", "log2", "sin", "sqrt")
        }
        | {"asinh": "np.arcsinh({})", "ifelse": "np.where({}, {}, {})", "^": "{} ** {}", "!": "~{}"}
        | {"pmin": "np.minimum({}, {})", "pmax": "np.maximum({}, {})"}
    )
    constants = MappingProxyType({"TRUE": "True", "FALSE": "False", "Inf": "np.inf", "NA": "np.nan"})
    in_formula = False

    def column(self, name: str) -> str:
        if not self.in_formula:
            return f"d[{quoted(name)}]"
        plain = name.isidentifier() and not keyword.iskeyword(name) and name not in ("C", "I", "Q", "np")
        return name if plain else f"Q({name!r})"

    def has_level(self, name: str, level: str) -> str:
        return f"{self.column(name)} == {_literal(self.model.codings[name], level, self.in_formula)}"

    def summary(self, function: str, argument: Node) -> str:
        return f"{self.write(argument, 5)}.{'std' if function == 'sd' else function}()"

    def outcome(self) -> str:
        left = parse(self.model.formula)[0]
        coding = self.model.codings.get(deparse(left).strip("`"))
        if coding and coding != LOGICAL:  # as in glm(), the first level is failure
            return self._derive(
                Call("!=", (left, Text(coding.levels[0]))), f"{deparse(left)} {coding.levels[-1]}"
            )
        return self._number(left, deparse(left))

    def ingredient(self, part: Ingredient) -> tuple[str, str]:
        """Its factor in the formula, and what patsy appends to name this column of it."""
        if part.kind == "number":
            return self._number(part.node, part.name), ""
        if part.kind == "trend":
            return self._trend(part), ""
        coding, code = coding_of(self.model, part.node), self._factor(part.node)
        levels, j = _values(coding), part.position
        if part.kind == "dummy":
            return code, f"[{levels[j]}]"
        code = code[2:-1] if code.startswith("C(") and coding.contrast != "treatment" else code
        match coding.contrast:
            case "treatment":
                return code, f"[T.{levels[j + 1]}]"
            case "sum" | "helmert" as kind:
                return (
                    f"C({code}, {_CONTRASTS[kind]})",
                    f"[{kind[0].upper()}.{levels[j + (kind == 'helmert')]}]",
                )
            case "poly":
                return f"C({code}, Poly)", _TRENDS[j] if j < len(_TRENDS) else f"^{j + 1}"
        matrix, fresh = self.new_column((part.node, "contrasts"), f"{deparse(part.node)} contrasts")
        if fresh:
            self.setup.append(f"{matrix} = np.array({coding.matrix.round(15).tolist()})")
        return f"C({code}, {matrix})", f"[custom{j}]"

    def _inline(self, node: Node) -> str:
        self.in_formula = True
        code = self.write(node, 5) if not isinstance(node, Name) else self.column(node.name)
        self.in_formula = False
        return f"I{code}" if code.startswith("(") else code

    def _number(self, node: Node, hint: str) -> str:
        learned = any(
            isinstance(part, Call) and part.function in (*SUMMARIES, "scale") for part in walk(node)
        )
        return (
            self._derive(node, hint) if learned or self.is_test(node) or "::" in hint else self._inline(node)
        )

    def _derive(self, node: Node, hint: str) -> str:
        name, fresh = self.new_column(node, hint)
        if fresh:
            code = f"{self.write(node, 5)}.astype(int)" if self.is_test(node) else self.write(node)
            self.setup.append(f'd["{name}"] = {code}')
        return name

    def _trend(self, part: Ingredient) -> str:
        assert isinstance(part.node, Call)
        source = bind(part.node, "x", "degree", "raw")["x"]
        name, fresh = self.new_column((part.node, part.position), f"poly {deparse(source)} {part.position}")
        if fresh:
            x = self.write(source, 5)
            self.setup += [
                f"q, r = np.linalg.qr(np.vander({x} - {x}.mean(), {part.position + 1}, increasing=True))",
                f'd["{name}"] = q[:, -1] * np.sign(r[-1, -1])',
            ]
        return name

    def _factor(self, node: Node) -> str:
        coding = coding_of(self.model, node)
        if isinstance(node, Name) or (coding.levels == LOGICAL.levels and self.is_test(node)):
            return self._inline(node)
        match node:
            case Call("factor" | "as.factor", (Name() as column,)) if self._in_order(column, coding):
                return f"C({self._inline(column)})"
            case Call("relevel", (Name() as column, _)) if coding.contrast == "treatment":
                baseline = _literal(coding, coding.levels[0], in_formula=True)
                return f"C({self._inline(column)}, Treatment({baseline}))"
        name, fresh = self.new_column(node, " ".join([*names_in(node), "group"]))
        if fresh:
            tests = ", ".join(self.write(is_level(self.model, node, level)) for level in coding.levels)
            self.setup += [
                f"codes = np.select([{tests}], range({len(coding.levels)}), -1)",
                f'd["{name}"] = pd.Categorical.from_codes(codes, {_listed(coding)})',
            ]
        return name

    def _in_order(self, column: Name, coding: Coding) -> bool:
        """Whether C() would find the same levels in the same order."""
        if own := self.model.codings.get(column.name):
            return own.levels == coding.levels
        return list(coding.levels) == sorted(coding.levels, key=float)
