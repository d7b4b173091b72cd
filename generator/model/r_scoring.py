"""A GLM fitted by the very steps that R takes, to print what a student's own R would print.

R stops once the deviance changes by less than 1e-8 of itself, and takes its standard errors from the weights
of the step before. That is close enough to full convergence for any answer, but can move a last printed
digit. The count of iterations, which `summary` prints, can be had in no other way.
"""

import math
from typing import NamedTuple

import numpy as np

from paribus.generator.model import families
from paribus.generator.model.coding import Floats

TOLERANCE = 1e-8
MOST_ITERATIONS = 25


class Scored(NamedTuple):
    coef: Floats
    se: Floats
    mean: Floats
    iterations: int
    theta: float = math.nan  # of a negative binomial
    theta_se: float = math.nan


def score_as_r(family: str, design: Floats, y: Floats) -> Scored:
    """`glm`, or MASS's `glm.nb`."""
    scored = fisher_scoring(family, design, y, families.starting_mean(family, y))
    return _alternate(design, y, scored.mean) if family == "negbin" else scored


def fisher_scoring(
    family: str, design: Floats, y: Floats, mean: Floats, theta: float | None = None
) -> Scored:
    """Iteratively reweighted least squares, starting from `mean`."""
    link = families.LINKS[family]
    index = link.index(mean)
    previous, iterations = families.deviance(family, y, mean, theta), 0
    while True:
        iterations += 1
        weight = np.sqrt(families.weights(family, index, theta))
        working = index + (y - mean) / np.maximum(link.slope(index), np.finfo(float).eps)
        q, r = np.linalg.qr(design * weight[:, None])
        inverse = np.linalg.inv(r)
        coef = inverse @ (q.T @ (weight * working))
        index = design @ coef
        mean = link.mean(index)
        current = families.deviance(family, y, mean, theta)
        if abs(current - previous) / (abs(current) + 0.1) < TOLERANCE or iterations == MOST_ITERATIONS:
            return Scored(coef, np.sqrt((inverse**2).sum(axis=1)), mean, iterations)
        previous = current


def estimate_theta(y: Floats, mean: Floats) -> tuple[float, float]:
    """MASS's `theta.ml`: Newton's method from the moment estimate. Gives theta and its standard error."""
    theta = len(y) / float(((y / mean - 1) ** 2).sum())
    for _ in range(MOST_ITERATIONS - 1):
        theta = abs(theta)
        information = families.theta_information(y, mean, theta)
        step = float(np.divide(families.theta_score(y, mean, theta), information))
        theta += step
        if abs(step) <= np.finfo(float).eps ** 0.25:
            break
    return theta, float(np.abs(information) ** -0.5)


def _alternate(design: Floats, y: Floats, mean: Floats) -> Scored:
    """Fit the coefficients for a fixed theta, then theta for fixed means, until neither moves."""
    theta, _ = estimate_theta(y, mean)
    loglik = families.loglik("negbin", y, mean, theta)
    scale = math.sqrt(2 * max(1, design.shape[0] - design.shape[1]))
    for _ in range(MOST_ITERATIONS):
        scored = fisher_scoring("negbin", design, y, mean, theta)
        used = theta
        theta, theta_se = estimate_theta(y, mean)  # from the means of the round before, as MASS does
        mean = scored.mean
        previous, loglik = loglik, families.loglik("negbin", y, mean, theta)
        if abs(previous - loglik) / scale + abs(used - theta) <= TOLERANCE:
            break
    return scored._replace(theta=theta, theta_se=theta_se)
