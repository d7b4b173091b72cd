"""The model solution of a code part, written from its models and from the trees of its quantities."""

import re
from collections.abc import Mapping
from itertools import count

from paribus.generator.algebra.notation import plain
from paribus.generator.algebra.quantity import Derived, Figure, Operation, Quantity, Unknown
from paribus.generator.algebra.rounding import significant
from paribus.generator.displays.commands import fit_command, spelling, term_name
from paribus.generator.displays.ingredients import all_numbers, quoted
from paribus.generator.formula.syntax import Name, deparse
from paribus.generator.model.coding import LOGICAL
from paribus.generator.quantities.coefficients import Bound
from paribus.generator.quantities.prediction import Prediction, response_slope
from paribus.generator.quantities.simulated_interval import SimulatedBound
from paribus.generator.regression import Regression, summed
from paribus.generator.roles import Level, Role
from paribus.generator.scripting.languages import DIALECTS, IMPORTS
from paribus.generator.scripting.recompute import Sources
from paribus.generator.scripting.sources import OfColumn, OfFit, number_source
from paribus.grader.errors import ParibusError
from paribus.grader.keys.code import Language

Wanted = Mapping[str, Regression | Derived | SimulatedBound]

_STEP = re.compile(r"\\?(eta|mu|p)(?:_\{(\d)\})?")  # the symbols of steps that deserve a line of their own
# predict() works these out afresh from the new rows, so that in one row x - mean(x) is always 0.
_NEEDS_ALL_ROWS = re.compile(r"\b(mean|median|sd|min|max|relevel|as\.numeric)\(")
_SLOT = re.compile(r"@(\d+)@")


class Solution:
    def __init__(self, sources: Sources, language: Language, wanted: Wanted) -> None:
        self.sources, self.draft, self.language = sources, sources.draft, language
        self.dialect, self.taken = DIALECTS[language], {"d", *wanted}
        self.opening: list[str] = []  # libraries, and the reading of the data
        self.lines: list[str] = []
        self.known: dict[object, str] = {}  # what already has a variable
        self.setup: list[str] = []
        self.draws: str = ""  # while this is set, a coefficient is a column of it
        for name, value in wanted.items():
            if isinstance(value, Regression):
                self._fit(value, name)
        for name, value in wanted.items():
            if isinstance(value, Regression):
                if self._fit(value) != name:  # one model, asked for under two names
                    self._assign(name, self._fit(value))
            elif isinstance(value, SimulatedBound):
                self._assign(name, self.say("quantile", of=self._simulated(value), share=value.share()))
            else:
                self.known[value.formula, ""] = self._assign(name, self._formula(value))

    def text(self) -> str:
        body = "\n".join(self.lines).strip().replace("\n\n\n", "\n\n")
        opening = self.opening
        if self.language == "python":
            imports = [
                line for sign, line in IMPORTS.items() if re.search(rf"\b{re.escape(sign)}", f"pd. {body}")
            ]
            opening = [*imports, "", opening[-1]]
        return "\n".join([*opening, body, ""])

    def say(self, phrase: str, **values: object) -> str:
        return self.dialect.phrases[phrase].format(**values)

    def _assign(self, name: str, code: str) -> str:
        self.lines.append(f"{name} {self.dialect.assign} {code}")
        return name

    def _fresh(self, hint: str) -> str:
        name = next(name for n in count(1) if (name := f"{hint}_{n}" if n > 1 else hint) not in self.taken)
        self.taken.add(name)
        return name

    def _step(self, what: object, hint: str, code: str) -> str:
        if what not in self.known:
            self.known[what] = self._assign(self._fresh(hint), code)
        return self.known[what]

    def _fit(self, regression: Regression, name: str = "") -> str:
        model, layout = regression.model, self.dialect.layout
        if model not in self.known:
            name = self.known[model] = name or self._fresh("fit")
            *before, call = fit_command(model, layout, self.draft.filename).text.split("\n")
            setup = spelling(model, layout).setup
            *libraries, read = before[: len(before) - len(setup)]
            self.opening = [*dict.fromkeys([*self.opening[:-1], *libraries]), read]
            self.lines += [*setup * (setup != self.setup), name + call.removeprefix("m"), ""]
            self.setup = setup
        return self.known[model]

    def _formula(self, node: Quantity) -> str:
        """The arithmetic is written around numbered slots, so that spacing it leaves the names alone."""
        slots: list[str] = []

        def naming(part: Quantity) -> str | None:
            code = self._whole(part, is_root=part is node)
            if code is not None and not re.fullmatch(r"-?[\d.]+", code):
                slots.append(code)
                return f"@{len(slots) - 1}@"
            return code

        text = re.sub(r"[*/]", r" \g<0> ", plain(node, naming))
        text = re.sub(r"[a-z]+", lambda name: self.dialect.functions.get(name[0], name[0]), text)
        text = text.replace("^", "**") if self.language == "python" else text
        return _SLOT.sub(lambda slot: slots[int(slot[1])], text)

    def _whole(self, node: Quantity, is_root: bool) -> str | None:
        """The code for a node, or None to write out its arithmetic."""
        if isinstance(node, Operation):
            return None
        if not isinstance(node, Derived):
            return self._leaf(node)
        if known := self.known.get((node.formula, self.draws)):
            return known
        if not is_root and (step := _STEP.fullmatch(node.symbol)):
            return self._step((node.formula, self.draws), step[1] + (step[2] or ""), self._formula(node))
        if isinstance(node.about, Prediction) and not self.draws and self._can_predict(node.about):
            return self._prediction(node.about)
        if isinstance(bound := node.about, Bound) and isinstance(
            source := self.sources[bound.estimate], OfFit
        ):
            end = int(bound.side > 0)
            words = {
                "level": bound.level,
                "alpha": significant(1 - bound.level),
                "end": end,
                "place": end + 1,
            }
            return self.say("bound", fit=self._fit(source.regression), name=self._label(source), **words)
        return None

    def _leaf(self, leaf: Quantity) -> str:
        if leaf in self.known:
            return self.known[leaf]
        if isinstance(leaf, Unknown) and (("column", leaf.name) in self.known):
            return self.known["column", leaf.name]
        source = self.sources[leaf]
        return self._figure(source) if isinstance(source, OfFit) else self._number(source)

    def _column(self, name: str) -> str:
        return self.say("column", name=quoted(name), bare=deparse(Name(name)))

    def _number(self, source: OfColumn | float) -> str:
        if isinstance(source, OfColumn):
            return self.say(source.kind, of=self._column(source.name))
        return significant(source, 15)

    def _label(self, source: OfFit) -> str:
        return quoted(term_name(source.regression.model, source.name, self.dialect.layout))

    def _figure(self, source: OfFit) -> str:
        kind, regression = source.kind, source.regression
        fit = self._fit(regression)
        if kind == "average slope":
            return self._average_slope(regression, regression.role(source.name))
        if kind == "coef" and self.draws:
            return self.say("draw", b=self.draws, name=self._label(source))
        if kind == "coef":
            hint = "b" if fit == "fit" else f"b_{fit}"
            b = self._step((fit, "b"), hint, self.say("coefficients", fit=fit))
            return self.say("coef", b=b, name=self._label(source))
        phrase = next(
            (key for key in (kind, f"{kind}:{regression.family}") if key in self.dialect.phrases), None
        )
        if phrase is None:
            raise _unwritable(self.language, f"the {kind} of a {regression.family} model")
        return self.say(phrase, fit=fit, name=self._label(source) if source.name else "")

    def _from_raw_columns(self, regression: Regression) -> bool:
        """Whether predict() can do without the columns that Python's formulas need made beforehand."""
        model = regression.model
        made = re.findall(
            r'^d\["(.*?)"\] =', "\n".join(spelling(model, self.dialect.layout).setup), re.MULTILINE
        )
        return set(made) <= {*model.scope.variables, spelling(model, self.dialect.layout).outcome}

    def _can_predict(self, asked: Prediction) -> bool:
        regression = asked.regression
        whole = set(asked.at) == set(regression.predictors)
        return whole and self._from_raw_columns(regression) and not _NEEDS_ALL_ROWS.search(regression.formula)

    def _value(self, value: float | Level, regression: Regression) -> str:
        if not isinstance(value, Level):
            return self._number(number_source(self.draft, value))
        # As the program has read it from the file, unless R has since been told that it is a factor.
        setup = spelling(regression.model, "r").setup if self.language == "r" else ()
        if any(line.startswith(f"d${deparse(Name(value.variable.name))} <- ") for line in setup):
            return quoted(value.name)
        names = tuple(level.name for level in value.variable.levels)
        if set(names) == set(LOGICAL.levels):
            return value.name if self.language == "r" else value.name.title()
        return value.name if all_numbers(names) else quoted(value.name)

    def _predict(self, regression: Regression, rows: str, curved: bool) -> str:
        scale = "" if regression.linear else self.say("response" if curved else "link")
        return self.say("predict", fit=self._fit(regression), rows=rows, scale=scale)

    def _setting(self, phrase: str, role: Role, value: str) -> str:
        return self.say(phrase, name=quoted(role.name), bare=deparse(Name(role.name)), value=value)

    def _prediction(self, asked: Prediction) -> str:
        regression = asked.regression
        settings = (
            self._setting("setting", role, self._value(at, regression)) for role, at in asked.at.items()
        )
        row = self.say("row", settings=", ".join(settings))
        return self.say("one prediction", of=self._predict(regression, row, asked.curved))

    def _average_slope(self, regression: Regression, variable: Role) -> str:
        if variable.levels:
            recoded = re.search(rf"{_NEEDS_ALL_ROWS.pattern}{re.escape(variable.name)}\b", regression.formula)
            if recoded or not self._from_raw_columns(regression):
                raise _unwritable(self.language, f"the average effect of {variable.name}")
            ends = []
            for level in variable.levels:
                rows = self._setting("all rows", variable, self._value(level, regression))
                code = self._predict(regression, rows, curved=True)
                ends.append(self._step((regression, level), f"predicted{level.index}", code))
            return self.say("mean", of=f"{ends[1]} - {ends[0]}")
        model = regression.model
        self.known |= {("column", name): self._column(name) for name in model.symbols}
        for indicator in model.indicators.values():
            role = regression.role(indicator.variables[0])
            if len(indicator.variables) == 1 and indicator.level in role.variable.phrases:
                value = self._value(role.level(indicator.level), regression)
                self.known["column", indicator.name] = f"({self._column(role.name)} == {value})"
        slope = summed(regression.pieces({}, regression.derivatives(variable)))
        if any(("column", name) not in self.known for name in slope.unknowns()):
            raise _unwritable(self.language, f"the average slope of {variable.name}")
        if not regression.linear:
            index = Figure(0, r"\eta")
            self.known[index] = self._step(
                (model, "eta"), "index", self.say("index", fit=self._fit(regression))
            )
            slope = slope * response_slope(regression.family, index)
        elif not slope.unknowns():
            return f"({self._formula(slope)})"
        return self.say("mean", of=self._step((model, variable), "slopes", self._formula(slope)))

    def _simulated(self, bound: SimulatedBound) -> str:
        fit = self._fit(bound.regression)
        if (fit, bound.draws) not in self.known:
            self.lines += ["", self.say("seed")]
        if (bound.of, bound.draws) not in self.known:
            self.draws = self._step(
                (fit, bound.draws), "draws", self.say("draws", fit=fit, count=bound.draws)
            )
            self._step((bound.of, bound.draws), "simulated", self._formula(bound.of))
            self.draws = ""
        return self.known[bound.of, bound.draws]


def _unwritable(language: Language, what: str) -> ParibusError:
    return ParibusError(
        f'Paribus can\'t write the code for {what}. Give your own: solutions={{"{language}": "..."}}.'
    )
