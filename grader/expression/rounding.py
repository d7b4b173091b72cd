"""Compares an answer written in the variant's numbers with a key written in coefficients.

With b1 printed as 0.912 and b2 as -0.0183, `0.91 - 0.037 exper` is `b1 + 2*b2*exper`, rounded. Each figure
that the student rounded may move by half of its last place, and each coefficient between its printed and its
full value. The two expressions must agree within what those moves explain. They are compared from tiny to
huge values of the variables, and in their slopes there, so a small term cannot hide behind a large one.
"""

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from functools import lru_cache

from paribus.grader.algebra.tree import (
    Number,
    Operation,
    OutOfRange,
    Symbol,
    Tree,
    Undefined,
    evaluate,
    numbers,
    symbols,
)
from paribus.grader.expression.equivalence import Point
from paribus.grader.keys.expression import Coefficient
from paribus.grader.number.numeral import last_place
from paribus.grader.number.reading import read_number

COARSEST = Decimal("0.05")  # 0.9 may stand for 0.91, but 0.04 not for 0.036
_MAX_FIGURES = 16  # each costs an evaluation at every probe
_MAX_PLACES = 3
_NOISE = Decimal("1e-30")

Probe = tuple[Point, ...]  # a value at one point, or the change between two


def agrees(answer: Tree, key: Tree, coefficients: Mapping[str, Coefficient], *, rounded: bool) -> bool:
    """Whether `answer` is `key` with the printed numbers put in: exactly, or else sensibly rounded."""
    printed = {name: read_number(number.printed).values[0] for name, number in coefficients.items()}
    shown = {abs(value) for value in printed.values()}
    structural = set(numbers(key))
    if not any(number in shown or number not in structural for number in numbers(answer)):
        return False  # written in symbols alone, which only the algebra may judge
    replaced = (symbols(key) & printed.keys()) - symbols(answer)
    if not rounded or not replaced:
        return _agree(answer, key, printed, {}, {})
    figures: Point = {}
    answer = _name_figures(answer, shown | structural, figures)
    if len(figures) > _MAX_FIGURES:
        return False
    slips = {name: _slip(value) for name, value in figures.items()}
    reach = {name: Decimal(str(coefficients[name].value)) - printed[name] for name in replaced}
    if _agree(answer, key, printed | figures, slips, reach):
        return True
    # The student may have rounded first and combined after: 2 × 0.018 is 0.036, though 2 × 0.0183 is 0.037.
    unmoved = dict.fromkeys(replaced, Decimal(0))
    for place in sorted(set(map(last_place, figures.values())))[-_MAX_PLACES:]:
        coarser = printed | {name: _round(printed[name], place) for name in replaced}
        if coarser != printed and _agree(answer, key, coarser | figures, slips, unmoved):
            return True
    return False


def _slip(figure: Decimal) -> Decimal:
    """How far rounding may have moved `figure`. 2370 may stand for 2372, but 1200 not for 1165."""
    to_three_digits = min(last_place(figure.normalize()), Decimal(1).scaleb(figure.adjusted() - 2))
    place = max(last_place(figure), to_three_digits) if figure >= 1000 else last_place(figure)
    return min(place / 2, COARSEST * figure)


def _round(value: Decimal, place: Decimal) -> Decimal:
    """`value` to the nearest `place`, unless that would lose too much of it."""
    coarse = (value / place).to_integral_value(ROUND_HALF_UP) * place
    return coarse if abs(coarse - value) <= COARSEST * abs(value) else value


def _agree(answer: Tree, key: Tree, values: Point, slips: Point, reach: Point) -> bool:
    variables = tuple(sorted((symbols(answer) | symbols(key)) - values.keys()))
    with localcontext(Context(prec=40)):
        results = (_passes(answer, key, probe, values, slips, reach) for probe in _probes(variables))
        telling = (result for result in results if result is not None)
        return next(telling, False) and all(telling)


def _name_figures(tree: Tree, exact: set[Decimal], figures: Point) -> Tree:
    """`tree` with a symbol for each number that may have been rounded. Exponents never were."""
    if isinstance(tree, Number) and tree.value not in exact:
        figures[str(tree.value)] = tree.value
        return Symbol(str(tree.value))
    if not isinstance(tree, Operation):
        return tree
    if tree.name == "^" and isinstance(power := tree.operands[1], Number) and power.value in (2, 3, 4):
        return Operation("^", (_name_figures(tree.operands[0], exact, figures), power))
    return Operation(tree.name, tuple(_name_figures(operand, exact, figures) for operand in tree.operands))


def _passes(answer: Tree, key: Tree, probe: Probe, values: Point, slips: Point, reach: Point) -> bool | None:
    """Whether rounding explains the gap at this probe, or None if the probe can tell nothing."""

    def moved(tree: Tree, name: str, step: Decimal) -> Decimal:
        return _measure(tree, probe, values | {name: values[name] + step})

    try:
        sizes = {0}
        target = _measure(key, probe, values, sizes)
    except (Undefined, OutOfRange):
        return None
    try:
        found = _measure(answer, probe, values, sizes)
        gap = abs(found - target) - _NOISE.scaleb(max(sizes))
        if gap <= 0 or not reach:
            return gap <= 0
        explained = sum((abs(moved(answer, name, step) - found) for name, step in slips.items()), Decimal(0))
        if gap > explained:
            explained += sum(abs(moved(key, name, step) - target) for name, step in reach.items())
        # Rounding compounds in a product, hence the tenth extra.
        plausible = gap <= explained * Decimal("1.1")
        if plausible and gap <= COARSEST * abs(target):
            return True
        ups = {name: moved(key, name, COARSEST * values[name]) - target for name in reach}
        if plausible and gap <= sum(map(abs, ups.values())):  # else (100 - 100)x could stand for anything
            return True
        # Far out in an exponential, the least rounding changes everything.
        bent = (
            abs(up + moved(key, name, -COARSEST * values[name]) - target) > abs(up) / 5
            for name, up in ups.items()
        )
        return None if any(bent) else False
    except OutOfRange:
        return None
    except Undefined:
        return False


def _measure(tree: Tree, probe: Probe, values: Point, sizes: set[int] | None = None) -> Decimal:
    first, *second = (evaluate(tree, values | point, sizes) for point in probe)
    return first - sum(second)


@lru_cache(maxsize=256)
def _probes(variables: tuple[str, ...]) -> list[Probe]:
    def at(power: int) -> Point:
        return {
            name: (Decimal("1.37") + place * Decimal("0.59")).scaleb(power)
            for place, name in enumerate(variables)
        }

    if not variables:
        return [({},)]
    tiny, huge = at(-9), at(9)
    probes: list[Probe] = [(at(power),) for power in (0, 1, 2, -1, 4, -9, 9)]
    for name in variables:
        probes += [(base, base | {name: 2 * base[name]}) for base in (tiny, huge)]
        if len(variables) > 1:
            probes += [(tiny | {name: huge[name]},), (huge | {name: tiny[name]},)]
    return probes
