"""A fitted model: its summary, its effects, and here its tests and intervals."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
from scipy import special

from paribus.generator.formula.expansion import formula_variables
from paribus.generator.model.coding import Coding
from paribus.generator.model.diagnosis import FitError
from paribus.generator.model.effects import Effects
from paribus.generator.model.estimation import COLLINEAR, restricted_deviance
from paribus.generator.model.frame import check_columns, model_with_levels
from paribus.generator.model.model import Codings
from paribus.generator.model.results import Comparison, Dispersion, chi_squared_test, f_test
from paribus.grader.errors import ParibusError


class Fit(Effects):
    def refit(
        self, formula: str, family: str | None = None, codings: Codings | Mapping[str, Coding] | None = None
    ) -> "Fit":
        """Another model on the same rows. `codings` add to this model's, or override them by level name."""
        outcomes, predictors = formula_variables(formula)
        check_columns((*outcomes, *predictors), self._source)
        source, changed = dict(self._source), dict(codings or ())
        for name, coding in changed.items():
            if name in source and name in self.model.codings:
                source[name] = self.model.codings[name].codes_in(coding)[source[name]]
        model = model_with_levels(formula, family or self.model.family, self.model.codings | changed, source)
        other = Fit(model, source, self.rows)
        if other.n != self.n:
            raise FitError(
                f"{formula} is missing in {self.n - other.n} of the rows that {self.model.formula} uses."
            )
        return other

    def joint_test(self, terms: Iterable[str]) -> Comparison:
        """The Wald test that these coefficients are all zero. A term's label stands for all of its own."""
        labelled = {term.label: term.columns for term in self.model.terms}
        names = [terms] if isinstance(terms, str) else terms
        tested = sorted({j for name in names for j in labelled.get(name) or [self.model.position(name)]})
        if not tested:
            raise ParibusError("A joint test needs at least one coefficient.")
        cov = self.cov[np.ix_(tested, tested)]
        se = np.sqrt(cov.diagonal())
        z = self.params[tested] / se
        wald, df = float(z @ np.linalg.solve(cov / np.outer(se, se), z)), len(tested)
        if self.gaussian:
            return f_test(wald / df, df, self.df_resid, wald * self.sigma**2)
        return chi_squared_test("Chisq", wald, df)

    def nested_test(self, reduced_formula: str, reduced_family: str | None = None) -> Comparison:
        """F or likelihood ratio, against a special case of this model fitted to the same rows."""
        reduced = self.refit(reduced_formula, reduced_family)
        boundary = (reduced.model.family, self.model.family) == ("poisson", "negbin")
        df, basis = self.parameter_count - reduced.parameter_count, self._solution.basis
        outside = np.linalg.norm(reduced.X - basis @ (basis.T @ reduced.X) / self.n, axis=0)
        if (
            df < 1
            or not (boundary or reduced.model.family == self.model.family)
            or not np.allclose(reduced.y, self.y)
            or (outside > 10 * COLLINEAR * np.linalg.norm(reduced.X, axis=0)).any()
        ):
            raise ParibusError(
                f"{reduced_formula} ({reduced.model.family}) is not a smaller model nested in "
                f"{self.model.formula} ({self.model.family}). Compare the two by AIC instead."
            )
        if self.gaussian:
            return self._drop_test(reduced.deviance - self.deviance, df)
        test = self._drop_test(2 * (self.loglik - reduced.loglik), df)
        if not boundary:
            return test
        # 1/theta = 0 is on the edge of its range, so the statistic is an even mix of two chi-squareds.
        fewer = float(special.chdtrc(df - 1, test.value)) if df > 1 else 0.0
        return replace(test, p_boundary=(test.p + fewer) / 2)

    def _drop_test(self, drop: float, df: int) -> Comparison:
        """The test of a drop in deviance."""
        drop = max(drop, 0.0)
        if self.gaussian:
            return f_test(float(np.divide(drop / df, self.sigma**2)), df, self.df_resid, drop)
        return chi_squared_test("LR", drop, df)

    def anova(self) -> dict[str, Comparison]:
        """Type 1 tests: what each term adds to those before it, by F or else by likelihood ratio."""
        terms = self.model.terms
        if self.gaussian:  # each column of the basis is what that column of X adds to those before it
            squares = (self._solution.basis.T @ self.y) ** 2 / self.n
            drops = [squares[list(term.columns)].sum() for term in terms]
        else:
            steps = [
                restricted_deviance(
                    self.model.family, self.X[:, : t.columns[0]], self.y, self.theta, 0 * self.y
                )
                for t in terms
            ]
            drops = list(-np.diff([*steps, self.deviance]))
        return {
            t.label: self._drop_test(float(drop), len(t.columns))
            for t, drop in zip(terms, drops, strict=True)
        }

    def dispersion_test(self) -> Dispersion:
        """Cameron and Trivedi's test, as AER's dispersiontest() does it by default."""
        self._require("poisson", "The dispersion test")
        excess = (self.residuals**2 - self.y) / self.fitted
        z = float(np.sqrt(self.n) * excess.mean() / excess.std(ddof=1))
        return Dispersion(float(excess.mean()) + 1, z, float(special.ndtr(-z)))

    def confint(self, term: str, level: float = 0.95, method: str | None = None) -> tuple[float, float]:
        """By "t", "wald" or "profile". The default is R's: t for least squares, otherwise the profile."""
        column = self.model.position(term)
        methods = ("t", "wald") if self.gaussian else ("profile", "wald")
        if (method := method or methods[0]) not in methods:
            raise ParibusError(f"A {self.model.family} interval is '{methods[0]}' or 'wald', not '{method}'.")
        if not 0 < level < 1:
            raise ParibusError(f"A confidence level lies between 0 and 1, such as 0.95, and not {level}.")
        tail = (1 + level) / 2
        critical = float(special.stdtrit(self.df_resid, tail) if method == "t" else special.ndtri(tail))
        reach = critical * self.se[term]
        if method == "profile":
            return self._profile_limit(column, -reach, critical), self._profile_limit(column, reach, critical)
        return self.coef[term] - reach, self.coef[term] + reach

    def _profile_limit(self, column: int, reach: float, critical: float) -> float:
        """Where the deviance has risen by critical², on the side of the estimate that `reach` points to."""
        from scipy.optimize import brentq

        others, estimate = np.delete(self.X, column, axis=1), float(self.params[column])

        def excess(multiple: float) -> float:
            offset = (estimate + multiple * reach) * self.X[:, column]
            deviance = restricted_deviance(self.model.family, others, self.y, self.theta, offset)
            return float(np.sqrt(max(deviance - self.deviance, 0))) - critical

        far = 1.25
        while excess(far) < 0:  # this ends: without separation the deviance grows without bound
            far *= 1.5
        return estimate + reach * float(brentq(excess, 0, far, xtol=1e-8))
