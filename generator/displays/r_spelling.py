"""A model for R, and for its package fixest."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from paribus.generator.displays.ingredients import Spelling, ingredients, quoted
from paribus.generator.formula.syntax import Call, Literal, Name, Node, deparse, number_text, parse, walk
from paribus.generator.model import INTERCEPT, LOGICAL, Coding, Model

_CALLS = {  # base R's function and fixest's, with the family that each is given
    "gaussian": ("lm", "feols", ""),
    "logit": ("glm", "feglm", "binomial"),
    "probit": ("glm", "feglm", 'binomial(link = "probit")'),
    "poisson": ("glm", "fepois", "poisson"),
    "negbin": ("glm.nb", "fenegbin", ""),
}


@lru_cache(maxsize=1024)
def needs_fixest(model: Model) -> bool:
    """Base R has no i()."""
    return any(isinstance(node, Call) and node.function == "i" for node in walk(parse(model.formula)[1]))


@lru_cache(maxsize=1024)
def r_spelling(model: Model) -> Spelling:
    setup = []
    for name in model.scope.variables:
        if (coding := model.codings.get(name)) and coding != LOGICAL:
            column = f"d${deparse(Name(name))}"
            setup.append(f"{column} <- factor({column}, levels = {_vector(map(quoted, coding.levels))})")
            if coding.contrast != "treatment":
                setup.append(f"contrasts({column}{_how_many(coding)}) <- {_contrasts(coding)}")
    terms = {term.label: [model.names[column] for column in term.columns] for term in model.terms}
    labels = {name: name for name in model.names}
    return Spelling(model.outcome_label, labels, terms, setup, deparse(Call("~", parse(model.formula))))


@lru_cache(maxsize=1024)
def fixest_spelling(model: Model) -> Spelling:
    """fixest wraps each power in an I() of its own, and takes a logical outcome but no factor."""
    spelling, labels = r_spelling(model), {INTERCEPT: INTERCEPT} if model.intercept else {}
    for name, recipe in ingredients(model).items():
        labels[name] = ":".join(
            part.name.replace(deparse(part.node), deparse(_wrap_powers(part.node)), 1) for part in recipe
        )
    outcome, right = model.outcome_label, deparse(parse(model.formula)[1])
    if (coding := model.codings.get(outcome.strip("`"))) and coding != LOGICAL:
        outcome = f"I({outcome} != {quoted(coding.levels[0])})"
    return spelling._replace(outcome=outcome, labels=labels, formula=f"{outcome} ~ {right}")


def r_call(model: Model, as_echoed: bool = False) -> str:
    """`summary` echoes the call with every argument named."""
    function, _, family = _CALLS[model.family]
    arguments = [
        f"{'formula = ' * as_echoed}{r_spelling(model).formula}",
        *[f"family = {family}"] * bool(family),
    ]
    return f"{function}({', '.join([*arguments, 'data = d', *_computed_contrasts(model)])})"


def r_command(model: Model, filename: str, with_fixest: bool) -> list[str]:
    package = "fixest" if with_fixest else "MASS" if model.family == "negbin" else ""
    renamed = any(not name.replace(".", "_").isidentifier() for name in model.scope.variables)
    lines = [
        f"d <- read.csv({quoted(filename)}{', check.names = FALSE' if renamed else ''})",
        *r_spelling(model).setup,
        f"m <- {_fixest_call(model) if with_fixest else r_call(model)}",
    ]
    return [f"library({package})", *lines] if package else lines


def _fixest_call(model: Model) -> str:
    _, function, family = _CALLS[model.family]
    family = f", family = {family}" if function == "feglm" else ""
    return f"{function}({fixest_spelling(model).formula}, data = d{family})"


def _computed_contrasts(model: Model) -> list[str]:
    """A factor made in the formula, such as factor(race), can be given its contrasts only in the call."""
    settings = [
        f"`{label}` = {_contrasts(coding)}"
        for label, coding in model.codings.items()
        if label in model.factors and label not in model.scope.variables and coding.contrast != "treatment"
    ]
    return [f"contrasts = list({', '.join(settings)})"] if settings else []


def _vector(items: Iterable[str]) -> str:
    return f"c({', '.join(items)})"


def _how_many(coding: Coding) -> str:
    """Given fewer columns than it expects, R would make up the rest."""
    count = len(coding.suffixes)
    return f", {count}" if count < len(coding.levels) - 1 else ""


def _contrasts(coding: Coding) -> str:
    if isinstance(coding.contrast, str):
        return f"contr.{coding.contrast}({len(coding.levels)})"
    columns = [_vector(map(_weight, column)) for column in coding.matrix.T.tolist()]
    names = [f"{deparse(Name(name))} = " for name in coding.names] or [""] * len(columns)
    return f"cbind({', '.join(map(str.__add__, names, columns))})"


def _weight(weight: float) -> str:
    """A third is written 1/3."""
    fraction = Fraction(weight).limit_denominator(100)
    return (
        min(number_text(weight), str(fraction), key=len)
        if abs(fraction - weight) < 1e-14
        else number_text(weight)
    )


def _wrap_powers(node: Node) -> Node:
    if not isinstance(node, Call):
        return node
    if node.function == "^" and isinstance(node.arguments[1], Literal):
        return Call("I", (node,), ("",))
    return Call(node.function, tuple(map(_wrap_powers, node.arguments)), node.keywords)
