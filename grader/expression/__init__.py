"""Judges a typed expression, such as a marginal effect or a group's line."""

import re
from collections.abc import Callable, Iterable, Mapping

from paribus.grader.algebra.display import as_latex, as_plain
from paribus.grader.algebra.parser import AMBIGUOUS, OVERSIZED, comma_readings, parse, parse_key, refuse_long
from paribus.grader.algebra.tokens import COEFFICIENT, Vocabulary, own_names, tidy
from paribus.grader.algebra.tree import OutOfRange, Tree, symbols
from paribus.grader.expression.equivalence import equivalent
from paribus.grader.expression.rounding import agrees
from paribus.grader.keys.expression import ExpressionKey
from paribus.grader.verdict import Unreadable, Verdict, diagnose

MAX_STEPS = 4

_DERIVATIVE = r"(?:\\frac ?\{ ?)?(?:d|∂|\\partial)[^=/{}]{0,30}(?:/|\} ?\{) ?(?:d|∂|\\partial)"
_CONDITION = re.compile(r"\b(?:at|when|for|if) \w+ ?= ?[\w.]+", re.IGNORECASE)
_EQUALS = re.compile(r"(?::?=|≈|:)(?![^(\[{]*[)\]}])")


def check_expression(typed: str, key: str) -> Verdict:
    """Whether `typed` equals `key` for all real coefficients and `D`, and all positive other variables.

    It may use `b0` to `b5`, `X`, `Z`, `Y` and `D`, and any other name that the key does.
    """
    names = [*"XZYD", *own_names(key)]
    size = 1 + max([5, *(int(found[found.lastindex or 0]) for found in COEFFICIENT.finditer(key))])
    vocabulary = Vocabulary(tuple((name, name) for name in names), size, pi=bool(re.search(r"\bpi\b", key)))
    right = parse_key(key, vocabulary)

    def judge(tree: Tree) -> Verdict:
        if equivalent(tree, right, frozenset(names) - {"D"}):
            return Verdict("correct", 1.0, read_as=as_plain(tree))
        return Verdict("incorrect", read_as=as_plain(tree))

    try:
        return _decide(typed, vocabulary, judge)
    except Unreadable as problem:
        return problem.verdict


def grade(key: ExpressionKey, typed: str) -> Verdict:
    vocabulary = _vocabulary(key.variables, key.size)
    return _decide(typed, vocabulary, lambda tree: _judge(key, vocabulary, tree))


def preview(typed: str, variables: Mapping[str, Iterable[str]], size: int = 100) -> tuple[str, str] | Verdict:
    """How `typed` will be read, as plain text and as LaTeX, or why it cannot be. It needs no key."""
    try:
        tree, *others = parse(_meanings(typed)[0][-1], _vocabulary(variables, size))
    except Unreadable as problem:
        return problem.verdict
    return Unreadable(AMBIGUOUS).verdict if others else (as_plain(tree), as_latex(tree))


def _vocabulary(variables: Mapping[str, Iterable[str]], size: int) -> Vocabulary:
    own = [(name, name) for name in variables]
    others = [(spelling, name) for name, spellings in variables.items() for spelling in spellings]
    return Vocabulary((*own, *others), size)


def _meanings(typed: str) -> list[list[str]]:
    """Each thing that the text may mean, as the steps between its equals signs, less any labels."""
    refuse_long(typed)
    text = tidy(typed).removesuffix(".").rstrip(" ;")
    if re.search(r"[+*] ?\w+:\w", text):
        raise Unreadable("Write a product with *, and not with the colon of a model formula.")
    # "100*b1 %" is right whether the key is in percent or is the proportion b1.
    endings = ("", "/100") if text.endswith("%") else ("",)
    meanings = []
    for reading in comma_readings(text.removesuffix("%")):
        *earlier, last = (step.strip() for step in _EQUALS.split(_drop_condition(reading)))
        if re.fullmatch(rf"{_DERIVATIVE} ?\w+\}}?", last, re.IGNORECASE):
            raise Unreadable("This names the derivative. Write out what it equals.")
        steps = [step for step in earlier if not _is_label(step)]
        if len(steps) >= MAX_STEPS:
            raise Unreadable("This holds too much working. Give only your final answer.")
        meanings += [[*steps, f"({last}){ending}" if ending else last] for ending in endings]
    return meanings


def _drop_condition(text: str) -> str:
    """Without the "at D = 1" of "slope at D = 1: b1 + b3", which would pass for a step."""
    return _CONDITION.sub(lambda found: "" if _EQUALS.search(text, found.end()) else found[0], text)


def _is_label(step: str) -> bool:
    """Not if it makes something else of what follows: a bound, a denial, an alternative or a program."""
    if re.search(r";|[<>!]$|[≠≤≥]|\b(?:or|not|wrong|lambda|def|import|return)\b", step):
        return False
    return bool(re.match(rf"[\d*( ]*{_DERIVATIVE}", step)) or not (
        COEFFICIENT.search(step) or re.match(r"[-+(]*[\d.]", step)
    )


def _decide(typed: str, vocabulary: Vocabulary, judge: Callable[[Tree], Verdict]) -> Verdict:
    """The best of the text's meanings. Within one, all steps and all readings of a slash must score alike."""
    verdicts = []
    for steps in _meanings(typed):
        parsed = [parse(step, vocabulary) for step in steps]
        try:
            judged = [[judge(tree) for tree in readings] for readings in parsed]
        except OutOfRange:
            raise Unreadable(OVERSIZED) from None
        if any(len({verdict.score for verdict in readings}) > 1 for readings in judged):
            raise Unreadable(AMBIGUOUS)
        if len({readings[0].score for readings in judged}) > 1:
            raise Unreadable("The two sides of '=' differ. Give only your final answer.")
        verdicts.append(judged[-1][0])
    return max(verdicts, key=lambda verdict: verdict.score)


def _judge(key: ExpressionKey, vocabulary: Vocabulary, answer: Tree) -> Verdict:
    """Tries the right and the wrong expressions by each test in turn, the strictest first.

    So `0.91` for `b1 + b3`, with b1 printed as 0.91, is the slope of the wrong group and not a rounded sum.
    """
    read_as = as_plain(answer)
    tests: list[Callable[[Tree], bool]] = [lambda tree: equivalent(answer, tree, frozenset(key.variables))]
    if key.coefficients and symbols(answer) <= key.coefficients.keys() | key.variables.keys():
        tests += [
            lambda tree: agrees(answer, tree, key.coefficients, rounded=False),
            lambda tree: agrees(answer, tree, key.coefficients, rounded=True),
        ]
    for matches in tests:
        if matches(parse_key(key.expression, vocabulary)):
            return Verdict("correct", 1.0, read_as=read_as)
        made = [wrong for wrong in key.wrong if matches(parse_key(wrong.expression, vocabulary))]
        if made:
            return diagnose([mistake for wrong in made for mistake in wrong.mistakes], read_as)
    return Verdict("incorrect", read_as=read_as)
