"""Decides whether two expressions are the same function, by comparing them at fixed points.

Different expressions in this grammar almost never agree at a random point, so a few points decide, in
bounded time. The trap is a small term beside large ones: in floats, `b1 + 1e-20` equals `b1`. So a first
pass notes the largest and the smallest step, and a second compares with enough digits to see both.
"""

from collections.abc import Iterator, Mapping
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from itertools import islice, product
from random import Random

from paribus.grader.algebra.display import as_plain
from paribus.grader.algebra.tree import (
    Operation,
    OutOfRange,
    Tree,
    Undefined,
    evaluate,
    numbers,
    symbols,
    walk,
)
from paribus.grader.errors import ParibusError

_DIGITS = 30
_LATER_DIGITS = 60  # a tiny term shows at the first point, so the others need not be as dear
_MAX_SPREAD = 120  # powers of ten between the largest step and the smallest
_POINTS = 6
_POINTS_WITH_KINKS = 20  # abs(b1 - b2) equals b1 - b2 on half of all points
_TRIES = 80

Point = dict[str, Decimal]


def equivalent(answer: Tree, key: Tree, positive: frozenset[str]) -> bool:
    """Whether `answer` equals `key` wherever that has a value. Symbols not in `positive` take any sign."""
    if answer == key:
        return True
    kinked = any(_may_kink(node) for tree in (answer, key) for node in walk(tree))
    points = _points(key, frozenset(symbols(answer) | symbols(key)), positive, kinked)
    if kinked:
        points = [*points, *_far_points(key, points, numbers(answer))]
    last_places = {int(number.as_tuple().exponent) for tree in (answer, key) for number in numbers(tree)}
    try:
        return all(
            _equal_at(answer, key, point, {0, *last_places}, _LATER_DIGITS if later else None)
            for later, point in enumerate(points)
        )
    except Undefined:
        return False


def _far_points(key: Tree, points: list[Point], figures: list[Decimal]) -> Iterator[Point]:
    """A kink lies where the answer's own numbers put it, as at 500 in abs(X - 500). These pass them all."""
    sizes = [abs(figure.adjusted()) for figure in figures if figure]
    reach = min(sum(sizes), _MAX_SPREAD // 8)
    for point in points[:2] if reach else ():  # all positive, and all negative
        for name, power in product(point, (reach + 1, -reach - 1)):
            if _is_moderate(key, far := point | {name: point[name].scaleb(power)}):
                yield far


def _may_kink(node: Tree) -> bool:
    if not isinstance(node, Operation) or node.name not in ("abs", "sqrt", "^"):
        return False
    if node.name == "^" and as_plain(node.operands[1]).lstrip("-").isdigit():
        return False
    return node.name == "abs" or isinstance(node.operands[0], Operation)  # the root of x^2, but not of x


def _equal_at(
    answer: Tree, key: Tree, point: Mapping[str, Decimal], sizes: set[int], limit: int | None
) -> bool:
    def within_noise(digits: int, seen: set[int] | None = None) -> bool:
        with localcontext(Context(prec=digits)):
            gap = evaluate(answer, point, seen) - evaluate(key, point, seen)
        # The last digit of the largest step, as magnified by dividing by the smallest, with room to spare.
        return not gap or gap.adjusted() < 2 * max(sizes) - min(sizes) - digits + _DIGITS // 2

    if not within_noise(_DIGITS, sizes):
        return False
    if max(sizes) - min(sizes) > _MAX_SPREAD:
        raise OutOfRange
    # Enough to bring the noise below the square of the smallest step: (1 + t)(1 - t) is 1 - t².
    needed = _DIGITS + 2 * max(sizes) - 3 * min(sizes)
    return within_noise(min(needed, limit or needed))


@lru_cache(maxsize=1024)
def _points(key: Tree, names: frozenset[str], positive: frozenset[str], kinked: bool) -> list[Point]:
    usable = (point for point in _candidates(sorted(names), positive) if _is_moderate(key, point))
    if points := list(islice(usable, _POINTS_WITH_KINKS if kinked else _POINTS)):
        return points
    raise ParibusError(f"The key '{as_plain(key)}' has no value at any point tried. Check it for a slip.")


def _candidates(names: list[str], positive: frozenset[str]) -> Iterator[Point]:
    """Points of all signs, then of several sizes, then with coefficients small enough for exp(35000*b1)."""
    random = Random(0)
    for attempt in range(_TRIES):
        point = {}
        for place, name in enumerate(names):
            power = -(attempt % 2) if attempt < _POINTS else random.choice((-2, -1, 0, 0, 1, 2))
            if attempt >= _TRIES // 2 and name not in positive:
                power = -random.randrange(3, 8)
            size = Decimal(random.randrange(1_100_000, 2_900_000)).scaleb(power - 6)
            # All positive, then all negative, then three points that give each pair unlike signs.
            signs = (0, 1, place & 1, place & 2, place & 4)
            negative = signs[attempt] if attempt < len(signs) else random.getrandbits(1)
            point[name] = -size if negative and name not in positive else size
        yield point


def _is_moderate(key: Tree, point: Mapping[str, Decimal]) -> bool:
    sizes = {0}
    try:
        with localcontext(Context(prec=_DIGITS)):
            evaluate(key, point, sizes)
    except (Undefined, OutOfRange):
        return False
    return max(sizes) - min(sizes) <= _MAX_SPREAD // 3
