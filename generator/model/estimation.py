"""Maximum likelihood, by statsmodels.

With X = QR, statsmodels is handed Q, and its estimates are mapped back through R. The same decomposition
finds collinear columns by R's rule, and an orthonormal design makes the stopping rule free of the units:
a cubic in dollars converges like a line in z-scores.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from paribus.generator.model import families
from paribus.generator.model.coding import Floats
from paribus.generator.model.diagnosis import FitError, check_separation, collinearity

COLLINEAR = 1e-7  # lm()'s tolerance
MAX_STEPS = 50
MAX_THETA = 1e4
# Newton's method squares its error at each step, so after a step this small the error is about 1e-12.
_LAST_STEP = 1e-6
_UNCHECKED = {"hasconst": False, "missing": "none"}


@dataclass(frozen=True)
class Solution:
    params: Floats
    basis: Floats  # X @ back, whose columns are orthogonal with mean square 1
    back: Floats
    curvature: Floats  # the inverse of the observed information, on the basis
    theta: float | None = None

    def covariance(self, on_basis: Floats) -> Floats:
        return self.back @ on_basis @ self.back.T


def estimate(family: str, X: Floats, y: Floats, names: Sequence[str]) -> Solution:
    back = orthogonaliser(X, names)
    basis = X @ back
    if family == "gaussian":
        from statsmodels.regression.linear_model import OLS

        result = OLS(y, basis, **_UNCHECKED).fit()._results
        return Solution(back @ result.params, basis, back, result.normalized_cov_params)

    with np.errstate(all="ignore"):
        result = _first_fit(family, basis, y)
        # Under separation Newton's method may also stall, once the fitted values round to 0 or 1.
        if result is None or families.weights(family, basis @ result.params, None).min() < 1e-9:
            check_separation(family, X, y, names)
        if result is not None and family == "negbin":
            result = _negative_binomial(basis, y, result.params)
    if result is None:
        raise FitError(
            f"The {family} fit of {', '.join(names)} did not converge in {MAX_STEPS} steps. "
            "Look for extreme values, or simplify the model.",
            "convergence",
            names,
        )
    k = len(names)
    theta = 1 / float(result.params[k]) if family == "negbin" else None
    return Solution(back @ result.params[:k], basis, back, result.normalized_cov_params[:k, :k], theta)


def orthogonaliser(X: Floats, names: Sequence[str]) -> Floats:
    from scipy.linalg import lapack

    n, k = X.shape
    r = lapack.dgeqrf(X)[0][:k] * _upper(k)
    redundant = np.abs(r.diagonal()) <= COLLINEAR * np.sqrt((r * r).sum(axis=0))
    if redundant.any():
        raise collinearity(X, names, int(redundant.argmax()))
    back: Floats = lapack.dtrtri(r)[0] * n**0.5
    return back


@lru_cache(maxsize=32)
def _upper(size: int) -> Floats:
    return np.triu(np.ones((size, size)))


def _first_fit(family: str, basis: Floats, y: Floats) -> Any:
    """Logit, probit or Poisson, which is also where the negative binomial starts."""
    from statsmodels.discrete.discrete_model import Logit, Poisson, Probit

    if family in families.BINARY:
        # Linearise the link at the mean, and stretch as discriminant analysis does.
        link, share = families.LINKS[family], y.mean()
        explained = basis @ (basis.T @ (y - share)) / len(y)
        unexplained = max(1 - explained @ explained / len(y) / (share * (1 - share)), 0.5)
        index = link.index(share)
        start = basis.T @ (index + explained / (link.slope(index) * unexplained)) / len(y)
        kind = Logit if family == "logit" else Probit
    else:
        weighted = basis.T * (y + 0.5)
        start, kind = np.linalg.solve(weighted @ basis, weighted @ np.log(y + 0.5)), Poisson
    model = kind(y, basis, check_rank=False, **_UNCHECKED)
    return _newton(model, start) or _newton(model, _climb(model, np.zeros_like(start)))


def _newton(model: Any, start: Floats) -> Any:
    """statsmodels' result, or None unless it converged."""
    from statsmodels.base.model import LikelihoodModel

    try:  # The base class's fit, since each family's own adds checks and wrappers that double the cost.
        result = LikelihoodModel.fit(
            model,
            start,
            maxiter=MAX_STEPS,
            tol=_LAST_STEP,
            ridge_factor=0,
            disp=False,
            warn_convergence=False,
        )
    except np.linalg.LinAlgError:
        return None
    sound = result.mle_retvals["converged"] and (result.normalized_cov_params.diagonal() > 0).all()
    return result if sound and np.isfinite(result.params).all() else None


def _climb(model: Any, start: Floats) -> Any:
    """A better start for when Newton's method overshoots: BFGS is slower, but searches along each step."""
    with warnings.catch_warnings(action="ignore"):
        return model.fit(start, method="bfgs", maxiter=200, disp=False, skip_hessian=True).params


def _negative_binomial(basis: Floats, y: Floats, poisson: Floats) -> Any:
    from scipy.optimize import brentq
    from statsmodels.discrete.discrete_model import NegativeBinomial

    mu = np.exp(basis @ poisson)

    def score(log_theta: float) -> float:
        return families.theta_score(y, mu, np.exp(log_theta))

    low, high = np.log([1e-3, MAX_THETA * max(y.mean(), 1)])
    if score(high) >= 0:
        raise FitError(
            "theta does not converge: the counts vary no more than a Poisson's. Use the poisson family.",
            "convergence",
            ["theta"],
        )
    log_theta = brentq(score, low, high, xtol=1e-2) if score(low) > 0 else low
    model = NegativeBinomial(y, basis, check_rank=False, **_UNCHECKED)
    model._transparams = False  # alpha itself, not its log, as NegativeBinomial.fit sets for Newton's method
    result = _newton(model, np.append(poisson, np.exp(-log_theta)))  # statsmodels' alpha is 1/theta
    if result is None or result.params[-1] <= 0:  # a few huge counts can drag the Poisson fit far off
        result = _newton(model, _climb(model, np.append(basis.T @ np.log(y + 0.5) / len(y), 1.0)))
    return result if result is not None and result.params[-1] > 0 else None


def restricted_deviance(family: str, X: Floats, y: Floats, theta: float | None, offset: Floats) -> float:
    """The deviance of a fit with an offset and theta held still, as in R's profile() and anova()."""
    from statsmodels.discrete.discrete_model import Logit, Poisson, Probit
    from statsmodels.genmod.families import NegativeBinomial
    from statsmodels.genmod.generalized_linear_model import GLM

    link, eta = families.LINKS[family], offset
    with np.errstate(all="ignore"):
        if X.size:
            basis = np.linalg.qr(X)[0] * len(y) ** 0.5
            if theta is None:
                kind = {"logit": Logit, "probit": Probit, "poisson": Poisson}[family]
                model = kind(y, basis, offset=offset, check_rank=False, **_UNCHECKED)
            else:
                model = GLM(y, basis, NegativeBinomial(alpha=1 / theta), offset=offset, **_UNCHECKED)
            start = basis.T @ (link.index(families.starting_mean(family, y)) - offset) / len(y)
            result = _newton(model, start) or _newton(model, _climb(model, start))
            if result is None:
                message = f"A restricted {family} fit did not converge. Use a Wald test or interval."
                raise FitError(message, "convergence")
            eta = offset + basis @ result.params
        return families.deviance(family, y, link.mean(eta), theta)
