"""The public names that work without an exam: each from a cold start, and then warm, small and large."""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from timing import from_python, seconds

import paribus

FORMULA = "y ~ x + I(x^2) + x * region"
FIRST_CALLS = {
    "import": "",
    "check_number": "paribus.check_number('4.27', 4.2731, 0.005)",
    "check_expression": "paribus.check_expression('b1 + 2 b2 X', 'b1 + 2*b2*X')",
    "check_sentence": "paribus.check_sentence('One more x adds 2 to y.', 'y = 1 + 2*x', {}, 'x')",
    "fit": "paribus.fit('y ~ x', {'y': [1, 3, 2, 5], 'x': [1, 2, 3, 4]}).coef",
    "generate": "paribus.generate('polynomials.effect-at')",
    "run_code": "paribus.run_code('a = 1', 'python')",
}


def warm(call: Callable[[], object]) -> float:
    """Milliseconds."""
    call()
    count, total = timeit.Timer(call).autorange()
    return 1000 * total / count


def data(family: str, rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    x, region = rng.uniform(20, 60, rows), rng.choice(["north", "south", "east", "west"], rows)
    index = 0.03 * (x - 40) + 0.5 * (region == "west")
    y = {
        "gaussian": rng.normal(index),
        "logit": rng.logistic(index) > 0,
        "probit": rng.normal(index) > 0,
        "poisson": rng.poisson(np.exp(index)),
        "negbin": rng.negative_binomial(2, 2 / (2 + np.exp(index))),
    }[family]
    return pd.DataFrame({"y": y.astype(float), "x": x, "region": region})


def fit_and_slope(family: str, frame: pd.DataFrame) -> object:
    return paribus.fit(FORMULA, frame, family).average_slope("x")


def printout(terms: int) -> str:
    rows = (f"x{term:<8}  0.21589    0.03861   5.592 2.9e-08 ***" for term in range(terms))
    return "\n".join(["Coefficients:", "          Estimate Std. Error t value Pr(>|t|)", *rows])


def measure() -> dict[str, float]:
    figures = {f"{name}, cold, s": seconds(*from_python(call)) for name, call in FIRST_CALLS.items()}
    for family in ("gaussian", "logit", "probit", "poisson", "negbin"):
        for rows in (500, 500_000):
            label = f"fit and average_slope, {family}, {rows:,} rows, ms"
            figures[label] = warm(partial(fit_and_slope, family, data(family, rows)))
    for terms in (3, 15):
        typed = [f"b{term % 6}*X^{term // 6}" for term in range(terms)]
        check = partial(paribus.check_expression, " + ".join(typed), " + ".join(reversed(typed)))
        assert check().status == "correct"
        figures[f"check_expression, {terms} terms, ms"] = warm(check)
    for terms in (3, 150):
        assert len(paribus.read_output(printout(terms)).coefficients) == terms
        figures[f"read_output, {terms} rows, ms"] = warm(partial(paribus.read_output, printout(terms)))
    figures["check_number, ms"] = warm(partial(paribus.check_number, "b1 = $4,27", 4.2731, 0.005))
    return figures | {"generate, ms": warm(partial(paribus.generate, "polynomials.effect-at"))}
