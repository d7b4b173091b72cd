"""The five families: links, variances and likelihoods. `theta` is None but for the negative binomial."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy
from scipy import special

from paribus.generator.model.coding import Floats
from paribus.generator.model.symbolic import Expr, normal_density, plogis, pnorm

Curve = Callable[[Any], Any]


@dataclass(frozen=True)
class Link:
    """The mean as a function of the index, with its first two derivatives, and the way back."""

    symbolic: Callable[[Expr], Expr]
    mean: Curve
    slope: Curve
    curvature: Curve
    index: Curve


def _same(value: Any) -> Any:
    return value


def _logistic_density(eta: Any) -> Any:
    return special.expit(eta) * special.expit(-eta)


IDENTITY = Link(_same, _same, np.ones_like, np.zeros_like, _same)
_LOG = Link(sympy.exp, np.exp, np.exp, np.exp, np.log)
LINKS = {
    "gaussian": IDENTITY,
    "logit": Link(
        plogis,
        special.expit,
        _logistic_density,
        lambda z: -np.tanh(z / 2) * _logistic_density(z),
        special.logit,
    ),
    "probit": Link(pnorm, special.ndtr, normal_density, lambda z: -z * normal_density(z), special.ndtri),
    "poisson": _LOG,
    "negbin": _LOG,
}
FAMILIES = tuple(LINKS)
BINARY = ("logit", "probit")
COUNTS = ("poisson", "negbin")


def weights(family: str, eta: Floats, theta: float | None) -> Any:
    """Each row's expected information about its index, which is what R's standard errors use."""
    match family:
        case "gaussian":
            return np.ones_like(eta)
        case "probit":  # in logs, since both tails underflow
            return np.exp(-(eta**2) - special.log_ndtr(eta) - special.log_ndtr(-eta)) / (2 * np.pi)
    slope = LINKS[family].slope(eta)
    return slope if theta is None else slope / (1 + slope / theta)


def starting_mean(family: str, y: Floats) -> Floats:
    """glm()'s first guess: the outcome itself, pulled in from the edges."""
    return (y + 0.5) / 2 if family in BINARY else y + 0.1


def loglik(family: str, y: Floats, mu: Any, theta: float | None) -> float:
    """For the families other than gaussian."""
    if family in BINARY:
        return float(np.sum(special.xlogy(y, mu) + special.xlog1py(1 - y, -mu)))
    shared = special.xlogy(y, mu) - special.gammaln(y + 1)
    if theta is None:
        return float(np.sum(shared - mu))
    gammas = special.gammaln(theta + y) - special.gammaln(theta) - y * np.log(theta)
    return float(np.sum(shared + gammas - (theta + y) * np.log1p(mu / theta)))


def deviance(family: str, y: Floats, mu: Any, theta: float | None) -> float:
    if family == "gaussian":
        return float(np.sum((y - mu) ** 2))
    return 2 * (loglik(family, y, y, theta) - loglik(family, y, mu, theta))


def theta_score(y: Floats, mu: Floats, theta: float) -> float:
    """The slope of the negative binomial's log-likelihood in theta, with the means held still."""
    gammas = special.digamma(theta + y) - special.digamma(theta)
    return float(np.sum(gammas - np.log1p(mu / theta) + (mu - y) / (mu + theta)))


def theta_information(y: Floats, mu: Floats, theta: float) -> float:
    gammas = special.polygamma(1, theta) - special.polygamma(1, theta + y)
    return float(np.sum(gammas - 1 / theta + 2 / (mu + theta) - (y + theta) / (mu + theta) ** 2))
