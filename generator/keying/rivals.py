"""The other models that a student might fit in place of the one asked for, and which of them are right.

A rival that has the same fitted values is the same model in other words, so it passes, unless it recodes a
variable whose coding is the question. Any other rival is wrong, and is diagnosed by its name.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import sqrt

import numpy as np
from msgspec.structs import replace as changed

from paribus.generator.collation import collate
from paribus.generator.displays.ingredients import ingredients
from paribus.generator.formula.syntax import Call, Node, names_in, parse, walk
from paribus.generator.model import Coding, Fit, FitError, Model, model_for
from paribus.generator.model.arguments import TRUE, bind
from paribus.generator.regression import Regression
from paribus.generator.simulation.sample import Sample
from paribus.generator.vocabulary import FEEDBACK
from paribus.grader.errors import ParibusError
from paribus.grader.keys.code import fingerprint
from paribus.grader.keys.output import FittedModel

_SAME_FIT = 1e-6  # of the range of the fitted values


@dataclass(frozen=True)
class Rival:
    """A model as a student would specify it. Rivals are made from the one asked for by `but`."""

    formula: str
    family: str
    codings: tuple[tuple[str, Coding], ...]
    dummies: tuple[str, ...]  # the predictors that hold 0 and 1
    recodes: tuple[str, ...] = ()  # the variables whose coefficients it gives another meaning

    @property
    def model(self) -> Model:
        return model_for(self.formula, self.family, self.codings)

    def but(self, formula: str = "", family: str = "", recodes: Iterable[str] = ()) -> "Rival":
        return Rival(
            formula or self.formula,
            family or self.family,
            self.codings,
            self.dummies,
            (*self.recodes, *recodes),
        )

    def coded(self, variable: str, coding: Coding | None) -> "Rival":
        codings = dict(self.codings) | {variable: coding}
        return replace(self, codings=tuple((name, own) for name, own in codings.items() if own))


Derive = Callable[[Rival], Iterable[Rival]]
_RIVALS: list[tuple[str, Derive, bool]] = []


def rival(name: str, feedback: str = "", *, recoding: bool = False) -> Callable[[Derive], Derive]:
    """Registers a way to depart from a model. A `recoding` never changes the fit."""

    def register(derive: Derive) -> Derive:
        _RIVALS.append((name, derive, recoding))
        if feedback:
            FEEDBACK[name] = feedback
        return derive

    return register


def _alphabetical(asked: Rival, fixed: frozenset[str]) -> Rival:
    """With the baselines that R and Python choose unasked, which are those of most students."""
    model = asked.model
    for name, coding in asked.codings:
        is_text = not all(level.isdigit() for level in coding.levels)
        if is_text and name in model.predictors and name not in fixed and coding.contrast == "treatment":
            asked = asked.coded(name, Coding(collate(coding.levels)))
    return asked


@lru_cache(maxsize=2048)
def _rivals(asked: Rival, fixed: frozenset[str], by_coefficients: bool) -> list[tuple[str, Rival]]:
    """Where fitted values are compared, the coding makes no difference, and fewer rivals will do."""
    usual = _alphabetical(asked, fixed)
    found = {usual.model: ("", usual)}
    for start in dict.fromkeys((asked, usual) if by_coefficients else (usual,)):
        for name, derive, recoding in _RIVALS:
            for other in derive(start) if by_coefficients or not recoding else ():
                try:
                    found.setdefault(other.model, (name, other))
                except ParibusError:  # nobody can fit it, such as a factor inside I()
                    continue
    found.pop(asked.model, None)
    return list(found.values())


def scaled_in(node: Node) -> list[str]:
    """The variables that scale() divides by their standard deviations."""
    calls = [part for part in walk(node) if isinstance(part, Call) and part.function == "scale"]
    given = [bind(call, "x", "center", "scale") for call in calls]
    return [name for each in given if each.get("scale", TRUE) == TRUE for name in names_in(each["x"])]


@lru_cache(maxsize=1024)
def _scale_powers(model: Model) -> dict[str, int]:
    outcome, recipes = len(scaled_in(parse(model.formula)[0])), ingredients(model)
    return {
        name: outcome - sum(len(scaled_in(part.node)) for part in recipes.get(name, ()))
        for name in model.names
    }


def divided_by_n(fit: Fit, figures: dict[str, float]) -> dict[str, float]:
    """Coefficients or standard errors, had scale() divided by n as Python's does, and not by n - 1."""
    if "scale(" not in fit.model.formula:
        return figures
    powers, stretch = _scale_powers(fit.model), sqrt(fit.n / (fit.n - 1))
    return {name: value * stretch ** powers[name] for name, value in figures.items()}


def _recoded_by(regression: Regression) -> frozenset[str]:
    """The variables that the author coded on purpose: by a baseline, contrasts, relevel() or scale()."""
    model = regression.model
    calls = (node for node in walk(Call("~", parse(model.formula))) if isinstance(node, Call))
    return frozenset(
        [
            *regression.baselines,
            *(name for name, coding in model.codings.items() if coding.contrast != "treatment"),
            *(name for call in calls if call.function in ("relevel", "scale") for name in names_in(call)),
        ]
    ).intersection(model.scope.variables)


class Field:
    """A model asked for, with its equivalents and its wrong rivals, fitted to the student's data.

    `fixed_coding` says whether the coefficients must be those of the model as written. By default only
    the variables that the author recoded are held to that. With `fitted_values`, the grader will see them.
    """

    def __init__(self, regression: Regression, fixed_coding: bool | None, fitted_values: bool) -> None:
        model, draft = regression.model, regression.draft
        self.fixed = _recoded_by(regression)
        if fixed_coding is not None:
            self.fixed = frozenset(model.scope.variables if fixed_coding else ())
        self._by_fitted, self._draft = fitted_values and not self.fixed, draft
        self.right: list[Fit] = [regression.fit]
        self.wrong: list[tuple[str, Fit]] = []
        dummies = (role.name for role in regression.predictors if isinstance(role.variable.levels, tuple))
        asked = Rival(
            model.formula,
            model.family,
            tuple(model.codings.items()),
            tuple(name for name in dummies if regression.role(name).levels),
        )
        for name, other in _rivals(asked, self.fixed, not self._by_fitted):
            try:
                fit = draft.sample.fit_of(other.model)
            except FitError:
                continue
            if not (_same_fit(fit, regression.fit) and self.fixed.isdisjoint(other.recodes)):
                self.wrong.append((name, fit))
            # Fitted values cover every equivalent. The usual one is for scikit-learn, which keeps none.
            elif not (self._by_fitted and name):
                self.right.append(fit)

    def models(self) -> tuple[FittedModel, ...]:
        wrong = (
            changed(model, mistakes=(self._draft.mistake(name),))
            for name, fit in self.wrong
            for model in self._described(fit)
        )
        return (*(model for fit in self.right for model in self._described(fit)), *wrong)

    def models_on(self, hidden: Sample) -> tuple[FittedModel, ...]:
        """The right ones alone: a mistake is diagnosed on the student's own data."""
        return tuple(model for fit in self.right for model in self._described(hidden.fit_of(fit.model)))

    def _described(self, fit: Fit) -> Iterator[FittedModel]:
        model, fitted = fit.model, fingerprint(fit.fitted.tolist()) if self._by_fitted else ()
        yield FittedModel(model.formula, model.family, fit.coef, fit.se_conventions, fitted=fitted)
        if (coefficients := divided_by_n(fit, fit.coef)) != fit.coef:
            errors = tuple(divided_by_n(fit, errors) for errors in fit.se_conventions)
            if fitted and scaled_in(parse(model.formula)[0]):
                fitted = tuple(value * sqrt(fit.n / (fit.n - 1)) for value in fitted)
            yield FittedModel(model.formula, model.family, coefficients, errors, fitted=fitted)


def _same_fit(one: Fit, other: Fit) -> bool:
    if one.model.family != other.model.family or one.n != other.n:
        return False
    reach = np.ptp(other.fitted) + abs(other.fitted[0]) / 100
    return bool(np.abs(one.fitted - other.fitted).max() <= _SAME_FIT * reach)
