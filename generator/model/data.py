"""Users' data: from a DataFrame or a dict of columns to a fit."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paribus.generator.collation import collate
from paribus.generator.formula.expansion import expand_dot, formula_variables
from paribus.generator.model.arguments import level_text
from paribus.generator.model.coding import LOGICAL, MISSING, Coding
from paribus.generator.model.fitted import Fit
from paribus.generator.model.frame import check_columns, model_with_levels, without_unused_levels
from paribus.generator.model.model import Columns, model_for
from paribus.grader.errors import ParibusError, suggest

Factors = Mapping[str, Mapping[str, Any]]
_SETTINGS = ("levels", "contrast", "contrast_names")


def fit(formula: str, data: Any, family: str = "gaussian", factors: Factors | None = None) -> Fit:
    """Fit an R formula to a DataFrame or a dict of columns, with R's results and R's names for them.

    `family` is "gaussian", "logit", "probit", "poisson" or "negbin". `factors` sets a variable's `levels` and
    `contrast`, as in {"species": {"levels": ["Gentoo", "Adelie", "Chinstrap"], "contrast": "sum"}}.
    """
    if not hasattr(data, "keys"):
        raise ParibusError(f"The data must be a DataFrame or a dict of columns, not a {type(data).__name__}.")
    factors, headings = factors or {}, [str(name) for name in data]
    formula = expand_dot(formula, headings)
    outcomes, predictors = formula_variables(formula)
    computed = [label for label in factors if label not in headings]
    columns, codings = read_columns(data, (*outcomes, *predictors), factors)
    model = model_with_levels(formula, family, codings, columns)
    for label in computed:
        if label not in model.factors:
            hint = suggest(label, [*headings, *model.factors])
            raise ParibusError(f"factors names '{label}', which is not in the data. {hint}")
        coding = _coding(label, model.factors[label].coding, factors[label])
        model = model_for(formula, family, tuple((model.codings | {label: coding}).items()))
    return Fit(*without_unused_levels(model, columns))


def read_columns(
    data: Any, names: Iterable[str], factors: Factors | None = None
) -> tuple[Columns, dict[str, Coding]]:
    """These columns as arrays, with a coding for each that is text, logical, categorical or in `factors`."""
    names = list(dict.fromkeys(names))
    check_columns(names, [str(name) for name in data])
    columns, codings = {}, {}
    for name in names:
        columns[name], coding = _read(name, data[name], (factors or {}).get(name))
        if coding is not None:
            codings[name] = coding
    if len({len(column) for column in columns.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(column)}" for name, column in columns.items())
        raise ParibusError(f"The columns must be of one length, but {lengths}.")
    return columns, codings


def _read(name: str, values: Any, settings: Mapping[str, Any] | None) -> tuple[NDArray[Any], Coding | None]:
    import pandas as pd

    if np.ndim(values) != 1:
        raise ParibusError(f"'{name}' must be a single column of values. Is the name used twice?")
    series = pd.Series(values)
    kind = pd.api.types.infer_dtype(series, skipna=True)
    if kind in ("integer", "floating", "mixed-integer-float", "decimal", "empty") and settings is None:
        return series.to_numpy(dtype=float, na_value=np.nan), None
    if kind.startswith(("date", "time", "period", "complex")) or kind in ("mixed", "mixed-integer"):
        raise ParibusError(f"The column '{name}' holds {kind} values. Make it all numbers or all text.")
    categories = pd.Categorical(series)  # sorted, unless they had an order already
    try:
        found = Coding(tuple(_text(value) for value in categories.categories))
    except ParibusError as error:
        raise ParibusError(f"The column '{name}' is not numeric, so it counts as a factor. {error}") from None
    if kind == "categorical":
        default = replace(found, contrast="poly" if categories.ordered else "treatment")
    elif kind == "string":
        default = Coding(collate(found.levels))
    else:
        default = LOGICAL if kind == "boolean" else found
    coding = _coding(name, default, settings or {})
    codes = found.codes_in(coding)[categories.codes]
    if (lost := (codes == MISSING) & (categories.codes != MISSING)).any():
        level = found.levels[categories.codes[lost.argmax()]]
        raise ParibusError(
            f"{name} holds '{level}', which its levels leave out. {suggest(level, coding.levels)}"
        )
    return codes, coding


def _text(value: Any) -> str:
    value = value.item() if isinstance(value, np.generic) else value
    return level_text(value) if isinstance(value, float | bool) else str(value)


def _coding(name: str, default: Coding, settings: Mapping[str, Any]) -> Coding:
    try:
        for key in settings.keys() - _SETTINGS:
            raise ParibusError(f"Unknown setting '{key}'. {suggest(key, _SETTINGS)}")
        contrast = settings.get("contrast", default.contrast)
        return Coding(
            tuple(map(_text, settings.get("levels", default.levels))),
            contrast if isinstance(contrast, str) else tuple(tuple(map(float, row)) for row in contrast),
            tuple(settings.get("contrast_names", ())),
        )
    except (AttributeError, TypeError, ValueError):
        hint = "Give a dict with a list of 'levels', and as 'contrast' a name or a matrix of numbers."
        raise ParibusError(f"In factors, for {name}: {hint}") from None
    except ParibusError as error:
        raise ParibusError(f"In factors, for {name}: {error}") from None
