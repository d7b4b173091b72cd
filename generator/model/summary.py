"""A model's estimates and the figures that R's summary() gives, each computed when first asked for."""

from functools import cached_property

import numpy as np

from paribus.generator.model import families
from paribus.generator.model.coding import Floats
from paribus.generator.model.estimation import estimate
from paribus.generator.model.frame import Rows, check, select
from paribus.generator.model.model import Columns, Model
from paribus.generator.model.r_scoring import estimate_theta, score_as_r
from paribus.generator.model.results import two_sided_p
from paribus.generator.model.symbolic import Symbol
from paribus.grader.errors import ParibusError


class Summary:
    def __init__(self, model: Model, source: Columns, among: Rows | None = None) -> None:
        frame = select(model, source, among)
        check(model, frame)
        self._solution = estimate(model.family, frame.X, frame.y, model.names)
        self._source, self.rows = source, frame.rows
        self.model, self.X, self.y = model, frame.X, frame.y
        self.constants: dict[Symbol, float] = {c: float(frame.values[c]) for c in model.scope.constants}
        self.params, self.theta = self._solution.params, self._solution.theta
        self.n = len(self.y)
        self.df_resid = self.n - len(self.params)
        self.dropped = len(self.rows) - self.n
        self.gaussian = model.family == "gaussian"
        self.df_test = self.df_resid if self.gaussian else None  # t for least squares, otherwise z

    @cached_property
    def columns(self) -> Columns:
        """The fitted rows."""
        return (
            {name: column[self.rows] for name, column in self._source.items()}
            if self.dropped
            else self._source
        )

    @cached_property
    def eta(self) -> Floats:
        return self.X @ self.params

    @cached_property
    def fitted(self) -> Floats:
        fitted: Floats = self.model.inverse_link(self.eta)
        return fitted

    @cached_property
    def residuals(self) -> Floats:
        """Observed minus fitted, on the response scale."""
        return self.y - self.fitted

    @cached_property
    def _weights(self) -> Floats:
        weights: Floats = families.weights(self.model.family, self.eta, self.theta)
        return weights

    @cached_property
    def _expected(self) -> Floats:
        """The inverse of the expected information. Under a canonical link it equals the observed."""
        if self.model.family not in ("probit", "negbin"):
            return self._solution.curvature
        basis = self._solution.basis
        return np.asarray(np.linalg.inv((basis.T * self._weights) @ basis), dtype=float)

    @cached_property
    def cov(self) -> Floats:
        return self._solution.covariance(self._expected) * (self.sigma**2 if self.gaussian else 1.0)

    @cached_property
    def leverage(self) -> Floats:
        basis = self._solution.basis
        leverage: Floats = self._weights * np.sum(basis @ self._expected * basis, axis=1)
        return leverage

    def _named(self, values: Floats) -> dict[str, float]:
        return dict(zip(self.model.names, values.tolist(), strict=True))

    @cached_property
    def _statistics(self) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):  # a perfect fit
            return self.params / np.sqrt(self.cov.diagonal())

    @cached_property
    def coef(self) -> dict[str, float]:
        return self._named(self.params)

    @cached_property
    def se(self) -> dict[str, float]:
        return self._named(np.sqrt(self.cov.diagonal()))

    @cached_property
    def statistic(self) -> dict[str, float]:
        return self._named(self._statistics)

    @cached_property
    def p(self) -> dict[str, float]:
        return self._named(two_sided_p(self._statistics, self.df_test))

    @cached_property
    def se_conventions(self) -> tuple[dict[str, float], ...]:
        """R's standard errors, then statsmodels' (observed information) where they differ, then fixest's."""
        if self.gaussian:
            return (self.se,)
        expected = np.sqrt(self.cov.diagonal())
        observed = np.sqrt(self._solution.covariance(self._solution.curvature).diagonal())
        others = [observed] if self.model.family in ("probit", "negbin") else []
        # fixest scales the variance by (n - 1)/(n - K). fenegbin() does not count theta in K.
        if self.df_resid:
            others.append(
                (expected if self.theta is None else observed) * np.sqrt((self.n - 1) / self.df_resid)
            )
        return (self.se, *map(self._named, others))

    @cached_property
    def deviance(self) -> float:
        """For least squares, the residual sum of squares."""
        return families.deviance(self.model.family, self.y, self.fitted, self.theta)

    @cached_property
    def null_deviance(self) -> float:
        """Without an intercept R's null model has an index of zero, so its R² is not centred."""
        mean = self.y.mean() if self.model.intercept else self.model.inverse_link(0.0)
        return families.deviance(self.model.family, self.y, mean, self.theta)

    @cached_property
    def loglik(self) -> float:
        if self.gaussian:
            with np.errstate(divide="ignore"):
                return float(-self.n / 2 * (np.log(2 * np.pi * self.deviance / self.n) + 1))
        return families.loglik(self.model.family, self.y, self.fitted, self.theta)

    @property
    def parameter_count(self) -> int:
        """R counts sigma and theta; statsmodels does not."""
        return len(self.params) + (self.model.family in ("gaussian", "negbin"))

    @property
    def aic(self) -> float:
        return -2 * self.loglik + 2 * self.parameter_count

    @property
    def bic(self) -> float:
        return -2 * self.loglik + float(np.log(self.n)) * self.parameter_count

    def _require(self, family: str, what: str) -> None:
        if self.model.family != family:
            raise ParibusError(f"{what} belongs to a {family} model, and this one is {self.model.family}.")

    @property
    def sigma(self) -> float:
        self._require("gaussian", "sigma")
        return float(np.sqrt(self.deviance / self.df_resid))

    @property
    def r2(self) -> float:
        self._require("gaussian", "R²")
        if self.null_deviance == 0:
            raise ParibusError(f"R² is undefined, since {self.model.outcome_label} does not vary.")
        return 1 - self.deviance / self.null_deviance if self.model.terms else 0.0

    @property
    def adj_r2(self) -> float:
        return 1 - (1 - self.r2) * (self.n - self.model.intercept) / self.df_resid

    @property
    def f(self) -> float:
        """The F statistic for all the terms together; NaN if there are none."""
        self._require("gaussian", "The F statistic")
        if not self.model.terms:
            return float("nan")
        explained = (self.null_deviance - self.deviance) / (len(self.params) - self.model.intercept)
        return explained / self.sigma**2 if self.deviance else float("inf")

    @cached_property
    def theta_se(self) -> float | None:
        if self.theta is None:
            return None
        with np.errstate(all="ignore"):  # a fitted mean can underflow to zero
            # MASS takes the information one Newton step short of theta, which moves the sixth digit.
            found, se = estimate_theta(self.y, self.fitted)
            if np.isclose(found, self.theta, rtol=1e-2):  # or else its search has run away
                return se
            return float(families.theta_information(self.y, self.fitted, self.theta) ** -0.5)

    @cached_property
    def iterations(self) -> int:
        """The "Number of Fisher Scoring iterations" that R prints, found by retracing glm()'s steps."""
        return 1 if self.gaussian else score_as_r(self.model.family, self.X, self.y).iterations

    def __repr__(self) -> str:
        width, letter = max(map(len, self.model.names)), "t" if self.gaussian else "z"
        dropped = f" ({self.dropped} rows dropped as missing)" if self.dropped else ""
        lines = [
            f"{self.model.formula}  [{self.model.family}, n = {self.n}{dropped}]",
            f"{'':{width}} {'Estimate':>12} {'Std. Error':>12} {letter:>9} {'p':>10}",
        ]
        lines += [
            f"{name:{width}} {b:12.6g} {self.se[name]:12.6g} {self.statistic[name]:9.3f} {self.p[name]:10.3g}"
            for name, b in self.coef.items()
        ]
        figures = {"sigma": self.sigma} if self.gaussian else {"deviance": self.deviance}
        if self.gaussian and self.null_deviance:
            figures["R²"] = self.r2
        if self.theta is not None:
            figures["theta"] = self.theta
        lines.append(
            ", ".join(f"{name} {value:.5g}" for name, value in (figures | {"AIC": self.aic}).items())
        )
        return "\n".join(lines)
