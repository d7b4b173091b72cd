"""A quantity's value on any dataset, under each convention that a right script may follow."""

import math
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from paribus.generator.algebra.quantity import OPERATIONS, Derived, Operation, Quantity
from paribus.generator.draft import Draft
from paribus.generator.keying.rivals import divided_by_n
from paribus.generator.model import NUMERIC_FUNCTIONS, Fit, Model
from paribus.generator.model.coding import Floats
from paribus.generator.model.results import two_sided_p
from paribus.generator.quantities.coefficients import Bound
from paribus.generator.quantities.simulated_interval import SimulatedBound
from paribus.generator.quantities.slope import averaged
from paribus.generator.scripting.sources import OfColumn, OfFit, source_of
from paribus.generator.simulation.sample import Sample

_ON_ARRAYS = OPERATIONS | NUMERIC_FUNCTIONS
_ON_ARRAYS |= {"^": np.power, "asinh": np.arcsinh, "exp": np.exp, "log": np.log, "sqrt": np.sqrt}
_EVEN_DRAWS = 2**13


class Sources(dict[Quantity, OfFit | OfColumn | float]):
    """Each leaf is traced once, whatever the number of datasets."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def __missing__(self, leaf: Quantity) -> OfFit | OfColumn | float:
        return self.setdefault(leaf, source_of(self.draft, leaf))

    def of_fits(self, asked: Quantity) -> list[OfFit]:
        found = (self[node] for node in asked.walk() if not node.inputs)
        return [source for source in found if isinstance(source, OfFit)]


@dataclass(frozen=True)
class Analysis:
    """One dataset, as one program would analyse it."""

    sample: Sample
    sources: Sources
    program: int = 0  # R, statsmodels or fixest, as in `Fit.se_conventions`
    by_n: bool = False  # whether a standard deviation divides by n
    draws: dict[str, Floats] = field(default_factory=dict)  # to stand in for the coefficients

    def fit(self, model: Model) -> Fit:
        return self.sample.fit_of(model)

    def values(self, asked: Quantity) -> list[float]:
        """R's first, and then those of the other conventions that differ from it."""
        sources = [self.sources[node] for node in asked.walk() if not node.inputs]
        fitted = [source for source in sources if isinstance(source, OfFit)]
        by_program = any(source.kind in ("se", "p", "aic", "bic") for source in fitted)
        by_divisor = any(isinstance(source, OfColumn) and source.kind == "sd" for source in sources) or any(
            "scale(" in source.regression.formula for source in fitted
        )
        conventions = product(range(4 if by_program else 1), (False, True)[: 1 + by_divisor])
        found = (replace(self, program=program, by_n=by_n).value(asked) for program, by_n in conventions)
        return list(dict.fromkeys(map(float, found)))

    def value(self, node: Quantity) -> Any:
        if isinstance(node, Derived) and isinstance(node.about, Bound) and not self.draws:
            return self._bound(node, node.about)
        if isinstance(node, Operation):
            with np.errstate(all="ignore"):
                return _ON_ARRAYS[node.name](*(np.asarray(self.value(child)) for child in node.inputs))
        if node.inputs:
            return self.value(node.inputs[0])
        match source := self.sources[node]:
            case OfFit():
                return self._figure(source)
            case OfColumn("mean", name):
                return self.sample.columns[name].mean()
            case OfColumn(_, name):
                return self.sample.columns[name].std(ddof=0 if self.by_n else 1)
        return source

    def _errors(self, fit: Fit) -> dict[str, float]:
        return fit.se_conventions[min(self.program, len(fit.se_conventions) - 1)]

    def _figure(self, source: OfFit) -> Any:
        kind, name, fit = source.kind, source.name, self.fit(source.regression.model)
        if kind == "coef" and self.draws:
            return self.draws[name]
        if kind in ("coef", "se"):
            figures = fit.coef if kind == "coef" else self._errors(fit)
            return (divided_by_n(fit, figures) if self.by_n else figures)[name]
        if kind == "p":
            return two_sided_p(fit.coef[name] / self._errors(fit)[name], fit.df_test)
        if kind == "average slope":
            return averaged(fit, source.regression.role(name))
        # Only R counts the error variance as a parameter, and statsmodels' GLM does not count theta.
        uncounted = self.program and fit.parameter_count > len(fit.params)
        return getattr(fit, kind) - uncounted * {"aic": 2, "bic": math.log(fit.n)}.get(kind, 0)

    def _bound(self, node: Derived, bound: Bound) -> Any:
        """For a GLM, R's confint() profiles the likelihood, while the others go by the standard error.

        That makes one convention more, so each program's standard error comes one place later.
        """
        source = self.sources[bound.estimate]
        assert isinstance(source, OfFit)
        if self.program or self.by_n:
            return replace(self, program=max(self.program - 1, 0)).value(node.formula)
        return self.fit(source.regression.model).confint(source.name, bound.level)[bound.side > 0]

    def largest_term(self, node: Quantity) -> float:
        """An answer near zero is a difference of larger numbers, and carries their error."""
        if isinstance(node, Derived) or (isinstance(node, Operation) and node.name in ("+", "-", "neg")):
            return max(map(self.largest_term, node.inputs))
        size = abs(float(self.value(node)))
        if not node.inputs and isinstance(source := self.sources[node], OfFit) and source.kind == "coef":
            return max(size, self.fit(source.regression.model).se[source.name])
        return size

    def simulated(
        self, bound: SimulatedBound, share: float, independent: bool = False
    ) -> tuple[float, float]:
        """The percentile that endless draws would give, and its standard error in the student's draws.

        That error is sqrt(p(1 - p) / draws) times the slope of the quantile function at p.
        """
        fit = self.fit(bound.regression.model)
        errors, own = np.array(list(self._errors(fit).values())), np.sqrt(fit.cov.diagonal())
        correlation = np.eye(len(own)) if independent else fit.cov / np.outer(own, own)
        spread = errors[:, None] * np.linalg.cholesky(correlation)
        draws = fit.params[:, None] + spread @ _even_normals(len(own))
        values = np.sort(replace(self, draws=dict(zip(fit.model.names, draws, strict=True))).value(bound.of))
        step = min(share, 1 - share) / 2
        low, middle, high = (values[int(p * len(values))] for p in (share - step, share, share + step))
        return float(middle), float(math.sqrt(share * (1 - share) / bound.draws) * (high - low) / (2 * step))


@cache
def _even_normals(dimensions: int) -> Floats:
    """Sobol's points fill the space so evenly that their percentiles have next to no error of their own."""
    from scipy.special import ndtri
    from scipy.stats import qmc

    points = qmc.Sobol(dimensions, scramble=False).random(_EVEN_DRAWS) + 0.5 / _EVEN_DRAWS
    return np.ascontiguousarray(ndtri(points).T)
