"""A script, in R or Python, that leaves fitted models and numbers in named variables."""

import keyword
import re
from collections.abc import Mapping
from typing import Any

from paribus.generator.algebra.quantity import Derived, Quantity, derived
from paribus.generator.algebra.rounding import significant
from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Block, Download, Printout, Text
from paribus.generator.displays.ingredients import quoted
from paribus.generator.draft import Draft
from paribus.generator.forms import CodeForm
from paribus.generator.keying.rivals import Field
from paribus.generator.markdown import code as in_code
from paribus.generator.markdown import listed
from paribus.generator.quantities.simulated_interval import SimulatedBound
from paribus.generator.regression import Regression
from paribus.generator.scripting.languages import DIALECTS, IMPORTS
from paribus.generator.scripting.solution import Solution, Wanted
from paribus.generator.scripting.trials import Trials
from paribus.grader.errors import ParibusError
from paribus.grader.keys.code import CodeKey, Language

# Beside Python's keywords: R's, and the names that the starter files use.
_RESERVED = {
    "function",
    "next",
    "repeat",
    "NA",
    "NULL",
    "Inf",
    "NaN",
    "TRUE",
    "FALSE",
    "d",
    "np",
    "pd",
    "smf",
}


def _wanted(variables: Mapping[str, Any]) -> Wanted:
    if not variables:
        raise ParibusError("say what the script must compute, as in code(fit=refit(), effect=slope(x)).")
    for name, value in variables.items():
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or keyword.iskeyword(name) or name in _RESERVED:
            raise ParibusError(
                f"'{name}' is not free as a variable in both R and Python. Choose another name."
            )
        if not isinstance(value, Regression | Quantity | SimulatedBound):
            raise ParibusError(
                f"'{name}' must be a model, such as refit(), or a quantity, such as coef(x). "
                "A plain number can't be worked out again on hidden data."
            )
    return {
        name: derived(value) if isinstance(value, Quantity) else value for name, value in variables.items()
    }


def _starter(draft: Draft, language: Language, wanted: Wanted) -> Download:
    dialect, file = DIALECTS[language], quoted(draft.filename)
    opening = [f"d <- read.csv({file})"]
    if language == "python":
        opening = [IMPORTS["np."], IMPORTS["pd."], IMPORTS["smf."], "", f"d = pd.read_csv({file})"]
    blanks = [
        f"{name} {dialect.assign} {dialect.nothing}  # "
        + draft.say("starter-model" if isinstance(value, Regression) else "starter-number")
        for name, value in wanted.items()
    ]
    lines = [*opening, "", f"# {draft.say('starter', nothing=dialect.nothing)}", *blanks, ""]
    return Download(f"{draft.filename.removesuffix('.csv')}.{dialect.extension}", "\n".join(lines))


def _steps(draft: Draft, key: CodeKey, wanted: Wanted, languages: list[Language]) -> list[Block]:
    """The reasoning, the scripts, and their results."""
    asked = [value.of if isinstance(value, SimulatedBound) else value for value in wanted.values()]
    nodes = [node for value in asked if isinstance(value, Quantity) for node in value.walk()]
    notes = dict.fromkeys(note for node in nodes if isinstance(node, Derived) for note in node.notes())
    results = [
        f"{in_code(name)} = {significant(own.value, 4)}" for name, own in key.trials[0].numbers.items()
    ]
    closing = [Text(draft.say("script-results", results=listed(results)))] if results else []
    scripts = [Printout(key.solutions[language].rstrip(), language) for language in languages]
    return [*map(Text, notes), *scripts, *closing]


def ask_code(
    draft: Draft,
    /,
    *,
    fixed_coding: bool | None = None,
    solutions: Mapping[str, str] | None = None,
    **variables: Any,
) -> Asked:
    """Each keyword names a variable, and gives the model or the quantity that it must hold.

    `solutions` replaces the derived script in "r", in "python" or in both. {file} in it is the data's name.
    """
    draft.require_data()
    wanted, own = _wanted(variables), dict(solutions or {})
    if unknown := own.keys() - DIALECTS.keys():
        raise ParibusError(f"solutions are in 'r' or 'python', not in '{unknown.pop()}'.")
    fields = {
        name: Field(value, fixed_coding, fitted_values=True)
        for name, value in wanted.items()
        if isinstance(value, Regression)
    }
    numbers = {name: value for name, value in wanted.items() if not isinstance(value, Regression)}
    trials = Trials(draft, fields, numbers)
    languages: list[Language] = ["python", "r"] if draft.settings.layout == "statsmodels" else ["r", "python"]
    scripts = {
        language: str(own[language]).strip().replace("{file}", draft.filename) + "\n"
        if language in own
        else Solution(trials.sources, language, wanted).text()
        for language in languages
    }
    key = CodeKey(draft.filename, trials.all(), scripts, languages[0])
    return Asked(
        CodeForm(tuple(wanted), tuple(_starter(draft, language, wanted) for language in languages)),
        key,
        draft.say("script", variables=listed(list(map(in_code, wanted)))),
        _steps(draft, key, wanted, languages),
    )


code = part(ask_code)
