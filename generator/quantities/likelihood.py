"""Comparing fits by their log-likelihoods: the likelihood-ratio test, AIC and BIC."""

from dataclasses import dataclass

from scipy import special

from paribus.generator.algebra.quantity import Constant, Derived, Quantity, apply
from paribus.generator.algebra.rounding import fixed
from paribus.generator.draft import Draft
from paribus.generator.quantities.coefficients import checked_level, figure
from paribus.generator.regression import Regression
from paribus.generator.vocabulary import mistakes_of, on_draft, on_regression


@dataclass(frozen=True)
class LikelihoodRatio:
    full: Quantity  # the two log-likelihoods
    reduced: Quantity


@dataclass(frozen=True)
class LikelihoodRatioTest:
    exposed = ("df", "p", "statistic")

    full: Regression
    reduced: Regression
    df: Derived
    p: float

    @property
    def statistic(self) -> Derived:
        """From what has been shown by the time that it is asked for."""
        return _from_deviances(self.full, self.reduced) or _from_logliks(self.full, self.reduced)


@dataclass(frozen=True)
class ParameterCount:
    regression: Regression


@dataclass(frozen=True)
class Criterion:
    loglik: Quantity
    parameters: Quantity
    penalty: Quantity  # for each parameter
    other_penalty: Quantity  # the other criterion's


@on_regression
def parameters(regression: Regression) -> Derived:
    """As R counts them: with a negative binomial's theta, or a linear model's error variance."""
    coefficients = Constant(len(regression.b))
    extra = {"gaussian": "the error variance", "negbin": "the dispersion parameter"}.get(regression.family)
    return Derived(
        coefficients + 1 if extra else coefficients,
        "k",
        where=f"Count the coefficients{', with the intercept' * regression.model.intercept}"
        f"{f', and add one for {extra}' if extra else ''}:",
        wrong=mistakes_of(ParameterCount(regression)),
        proviso="count-variance" if regression.linear else "",
    )


def _from_logliks(regression: Regression, reduced: Regression) -> Derived:
    asked = LikelihoodRatio(
        figure(regression, "loglik", r"\ell_{\text{full}}"),
        figure(reduced, "loglik", r"\ell_{\text{reduced}}"),
    )
    return Derived(
        2 * (asked.full - asked.reduced),
        r"\text{LR}",
        where="The statistic is twice the gain in log-likelihood from the reduced model to the full one:",
        wrong=mistakes_of(asked),
    )


def _from_deviances(regression: Regression, reduced: Regression) -> Derived | None:
    """R prints these in place of log-likelihoods. A negative binomial's each rest on their own theta."""
    printed = regression.printed.keys() & reduced.printed.keys()
    if regression.family in ("gaussian", "negbin") or "loglik" in printed or "deviance" not in printed:
        return None
    fall = figure(reduced, "deviance", r"D_{\text{reduced}}") - figure(
        regression, "deviance", r"D_{\text{full}}"
    )
    return Derived(
        fall,
        r"\text{LR}",
        where="The statistic is the fall in residual deviance from the reduced model to the full one:",
        wrong=lambda: {"sign-of-lr": -fall},
    )


@on_regression
def lr_test(regression: Regression, reduced: Regression) -> LikelihoodRatioTest:
    """Against a model nested in this one. Poisson lies on the negative binomial's edge, which lowers p."""
    test = regression.fit.nested_test(reduced.formula, reduced.family)
    larger = Constant(regression.fit.parameter_count, r"k_{\text{full}}")
    smaller = Constant(reduced.fit.parameter_count, r"k_{\text{reduced}}")
    df = Derived(
        larger - smaller,
        r"\text{df}",
        where="There is one degree of freedom for each parameter that the full model adds:",
        wrong=lambda: {"all-parameters-as-df": larger},
    )
    return LikelihoodRatioTest(
        regression, reduced, df, test.p if test.p_boundary is None else test.p_boundary
    )


@on_draft
def chi_squared(draft: Draft, df: Quantity | float, level: float = 0.95) -> Constant:
    """The critical value, to three decimals. The text should state it."""
    text = fixed(float(special.chdtri(float(df), 1 - checked_level(level))), 3)
    return Constant(float(text), r"\chi^2_*", text)


def _criterion(regression: Regression, name: str) -> Derived:
    penalties = {"AIC": Constant(2), "BIC": apply("log", Constant(regression.fit.n, "n"))}
    penalty = penalties.pop(name)
    asked = Criterion(figure(regression, "loglik"), parameters(regression), penalty, *penalties.values())
    formula = -2 * asked.loglik + asked.parameters * penalty
    return Derived(
        formula,
        rf"\text{{{name}}}",
        where=rf"{name} measures misfit by $-2\ell$, and adds a penalty for each parameter:",
        wrong=lambda: formula.mistakes() | mistakes_of(asked)(),
    )


@on_regression
def aic(regression: Regression) -> Derived:
    """Worked from the log-likelihood. `figure("aic")` is the one that a program prints."""
    return _criterion(regression, "AIC")


@on_regression
def bic(regression: Regression) -> Derived:
    return _criterion(regression, "BIC")
