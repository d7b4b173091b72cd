"""Other ways to specify a model: recodings of it, and models fitted in its place by mistake."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice, product
from math import pi

from paribus.generator.collation import collate
from paribus.generator.formula.expansion import expand
from paribus.generator.formula.syntax import Call, Literal, Name, Node, deparse, names_in, parse, walk
from paribus.generator.keying.rivals import Rival, rival
from paribus.generator.model import Coding
from paribus.generator.model.arguments import bind

Term = tuple[Node, ...]

MOST_BASELINES = 24  # combinations of them, in a model with several factors
_LOGS = ("log", "log2", "log10")


def _terms(asked: Rival) -> tuple[Term, ...]:
    return expand(parse(asked.formula)[1]).terms


def _with_terms(asked: Rival, terms: Iterable[Term], recodes: Iterable[str] = ()) -> Rival:
    right = " + ".join(":".join(map(deparse, term)) for term in terms) or "1"
    intercept = "" if asked.model.intercept else " - 1"
    return asked.but(f"{asked.model.outcome_label} ~ {right}{intercept}", recodes=recodes)


def _without(asked: Rival, unwanted: Callable[[Term], bool]) -> Iterator[Rival]:
    """Each such term left out in turn."""
    terms = _terms(asked)
    for dropped in filter(unwanted, terms):
        names = [name for node in dropped for name in names_in(node)]
        yield _with_terms(asked, (term for term in terms if term != dropped), names)


def _calls(asked: Rival, *functions: str) -> list[Call]:
    nodes = walk(Call("~", parse(asked.formula)))
    return list(
        dict.fromkeys(node for node in nodes if isinstance(node, Call) and node.function in functions)
    )


def _swapped(asked: Rival, swaps: dict[Call, Node]) -> Rival:
    def rewrite(node: Node) -> Node:
        if not isinstance(node, Call):
            return node
        return swaps.get(node) or replace(node, arguments=tuple(map(rewrite, node.arguments)))

    names = [name for call in swaps for name in names_in(call)]
    return asked.but(deparse(rewrite(Call("~", parse(asked.formula)))), recodes=names)


def _unwrapped(asked: Rival, *functions: str) -> Iterator[Rival]:
    """With each call replaced by its argument, and with all of them so."""
    inside = {call: call.arguments[0] for call in _calls(asked, *functions)}
    swaps: dict[Call, Node] = {
        call: node if isinstance(node, Name) else Call("I", (node,), ("",)) for call, node in inside.items()
    }
    yield from (_swapped(asked, {call: node}) for call, node in swaps.items())
    if len(swaps) > 1:
        yield _swapped(asked, swaps)


def _factors(asked: Rival) -> dict[str, Coding]:
    return {name: coding for name, coding in asked.codings if name in asked.model.predictors}


def _power(term: Term) -> tuple[str, int] | None:
    match term:
        case (Call("I", (Call("^", (Name(name), Literal(power))),)),) if power.isdigit():
            return name, int(power)
    return None


def _first(coding: Coding, place: int) -> Coding:
    return replace(coding, levels=(coding.levels[place], *coding.levels[:place], *coding.levels[place + 1 :]))


@rival(
    "other-baseline",
    "The model fits as it should, but its baseline is not the one asked for. Set it before you fit.",
    recoding=True,
)
def _other_baseline(asked: Rival) -> Iterator[Rival]:
    factors = {name: Coding(("0", "1")) for name in asked.dummies} | _factors(asked)
    factors = {name: coding for name, coding in factors.items() if coding.contrast == "treatment"}
    for places in islice(product(*(range(len(own.levels)) for own in factors.values())), 1, MOST_BASELINES):
        other = asked
        for (name, coding), place in zip(factors.items(), places, strict=True):
            other = other.coded(name, _first(coding, place)).but(recodes=[name]) if place else other
        yield other
    yield from _unwrapped(asked, "relevel")


@rival(
    "other-contrasts",
    "The model fits as it should, but the factor does not have the contrasts asked for. "
    "Set them before you fit.",
    recoding=True,
)
def _other_contrasts(asked: Rival) -> Iterator[Rival]:
    for name, coding in _factors(asked).items():
        kinds = ["treatment", "sum", *["poly"] * (len(coding.levels) > 2)]
        for kind in [*kinds, *["helmert"] * (coding.contrast != "treatment")]:
            if kind != coding.contrast:
                yield asked.coded(name, Coding(coding.levels, kind)).but(recodes=[name])
        if coding.contrast != "treatment":
            yield asked.coded(name, Coding(collate(coding.levels))).but(recodes=[name])


@rival(
    "levels-out-of-order",
    "The contrasts were given to the levels in alphabetical order. Put the levels in the order stated first.",
    recoding=True,
)
def _levels_out_of_order(asked: Rival) -> Iterator[Rival]:
    for name, coding in _factors(asked).items():
        ordered = replace(coding, levels=collate(coding.levels))
        if coding.contrast == "sum":  # deviations from the grand mean, whichever level goes without one
            for levels, last in product((coding.levels, ordered.levels), coding.levels):
                yield asked.coded(name, Coding((*(level for level in levels if level != last), last), "sum"))
        elif coding.contrast != "treatment":
            yield asked.coded(name, ordered).but(recodes=[name])


@rival(
    "not-standardised",
    "A variable that should have been centred or standardised is still in its own units.",
)
def _not_standardised(asked: Rival) -> Iterator[Rival]:
    return _unwrapped(asked, "scale")


@rival(
    "other-polynomial",
    "The curve is right, but raw and orthogonal polynomials have different coefficients. "
    "Use the kind asked for.",
    recoding=True,
)
def _other_polynomial(asked: Rival) -> Iterator[Rival]:
    terms = _terms(asked)
    for name, degree in dict(sorted(filter(None, map(_power, terms)))).items():
        rest = [term for term in terms if term != (Name(name),) and (_power(term) or ("",))[0] != name]
        if len(terms) - len(rest) == degree:
            orthogonal = Call("poly", (Name(name), Literal(str(degree))), ("", ""))
            yield _with_terms(asked, [(orthogonal,), *rest], [name])
    for call in _calls(asked, "poly"):
        given = bind(call, "x", "degree", "raw")
        raw, arguments = "raw" not in given, (given["x"], given.get("degree", Literal("1")))
        other = Call("poly", (*arguments, *[Literal("TRUE")] * raw), ("", "", *["raw"] * raw))
        yield _swapped(asked, {call: other})


@rival(
    "interaction-left-out",
    "The interaction is missing, so this model gives each variable one effect at every value of the other. "
    "In a formula, a * b gives both main effects and their product.",
)
def _interaction_left_out(asked: Rival) -> Iterator[Rival]:
    return _without(asked, lambda term: len(term) > 1)


@rival(
    "main-effect-left-out",
    "A variable of the interaction is missing as a term of its own. "
    "In a formula, a:b is the product alone, and a * b adds both main effects.",
)
def _main_effect_left_out(asked: Rival) -> Iterator[Rival]:
    terms = _terms(asked)
    lower = [term for term in terms if any(set(term) < set(other) for other in terms)]
    yield from _without(asked, lambda term: term in lower)
    if lower:
        yield _with_terms(asked, (term for term in terms if term not in lower), asked.model.predictors)


@rival(
    "power-left-out",
    "A power of the variable is missing. Each needs a term of its own, and in a formula "
    "a square must stand inside I(): I(x^2) in R, and I(x**2) in Python.",
)
def _power_left_out(asked: Rival) -> Iterator[Rival]:
    raised = [(Name(power[0]),) for power in map(_power, _terms(asked)) if power]
    yield from _without(asked, lambda term: bool(_power(term)) or term in raised)
    yield from _unwrapped(asked, "poly")


@rival("caret-in-python", "In Python ^ is not a power, but a bitwise operator. Write I(x**2).")
def _caret_in_python(asked: Rival) -> Iterator[Rival]:
    for term in _terms(asked):
        if (power := _power(term)) and power[1] == 2 and isinstance(term[0], Call):
            x = deparse(Name(power[0]))
            # x XOR 2 adds 2 to the whole numbers 0, 1, 4, 5, 8, ..., and takes 2 from the others.
            flipped = parse(f"y ~ I({x} + 2 * cos({pi / 2} * {x}) + 2 * sin({pi / 2} * {x}))")[1]
            yield _swapped(asked, {term[0]: flipped})


@rival("term-left-out", "A predictor that the question names is missing from the model.")
def _term_left_out(asked: Rival) -> Iterator[Rival]:
    terms = _terms(asked)
    for name in asked.model.predictors if len(asked.model.predictors) > 1 else ():
        yield _with_terms(asked, (term for term in terms if all(name not in names_in(n) for n in term)))


@rival("interaction-added", "The model has an interaction that was not asked for. Join its terms with +.")
def _interaction_added(asked: Rival) -> Iterator[Rival]:
    terms = _terms(asked)
    if len(terms) == len(asked.model.predictors) == 2 and len(terms[1]) == 1:
        yield _with_terms(asked, [*terms, terms[0] + terms[1]])


@rival("log-not-taken", "A variable that should enter as its logarithm is in its own units.")
def _log_not_taken(asked: Rival) -> Iterator[Rival]:
    return _unwrapped(asked, *_LOGS)


@rival("other-log-base", "The logarithm has another base than the one asked for. log() is the natural log.")
def _other_log_base(asked: Rival) -> Iterator[Rival]:
    if calls := [call for call in _calls(asked, *_LOGS) if len(call.arguments) == 1]:
        other = {call: replace(call, function="log10" if call.function == "log" else "log") for call in calls}
        yield _swapped(asked, dict(other))


@rival(
    "factor-as-number",
    "A categorical variable was taken for a number, which forces equal steps between its levels. "
    "It needs a coefficient for each level but one.",
)
def _factor_as_number(asked: Rival) -> Iterator[Rival]:
    for call in _calls(asked, "factor"):
        if isinstance(column := call.arguments[0], Name):
            yield _swapped(asked, {call: column}).coded(column.name, None)
    terms = _terms(asked)
    for name, coding in _factors(asked).items():
        if len(coding.levels) > 2 and (Name(name),) in terms:
            number = Call("as.numeric", (Name(name),), ("",))
            swapped = [tuple(number if node == Name(name) else node for node in term) for term in terms]
            for levels in (coding.levels, collate(coding.levels)):
                yield _with_terms(asked, swapped).coded(name, Coding(levels))


@rival("wrong-link")
def _wrong_link(asked: Rival) -> Iterator[Rival]:
    if other := {"logit": "probit", "probit": "logit"}.get(asked.family):
        yield asked.but(family=other)


@rival(
    "linear-for-glm",
    "This is a linear model, fitted by least squares. glm() also fits one, unless it is given a family.",
)
def _linear_for_glm(asked: Rival) -> Iterator[Rival]:
    if asked.family != "gaussian":
        yield asked.but(family="gaussian")


@rival(
    "poisson-for-negbin",
    "This is a Poisson model, whose variance equals its mean. "
    "The negative binomial also estimates a dispersion.",
)
def _poisson_for_negbin(asked: Rival) -> Iterator[Rival]:
    if asked.family == "negbin":
        yield asked.but(family="poisson")
