"""Spells the terms of patsy, formulaic, fixest and Stata as R's `lm` does."""

import re
from collections.abc import Iterable

INTERCEPT = "(Intercept)"

_INTERCEPTS = {"intercept", "(intercept)", "const", "constant", "_cons"}
_PRODUCT = re.compile(r"(?:(?<!:):(?!:)| [x×] |#)(?![^(\[]*[)\]])")
_CODED = re.compile(
    r"C\((?P<name>[^,]+)(?:, ?(?P<coding>.*))?\)(?:\[(?P<level>.*)\]|\.(?P<degree>\w+)|(?P<high>\^\d+))"
)
_BASELINE = re.compile(r"(?:Treatment|treatment)\((?:\w+ ?= ?)?['\"]?(.*?)['\"]?\)")
_LEVEL = re.compile(
    r"(?!factor\(|cut\()(?P<name>.+?)(?:\[(?:T\.)?(?P<level>[^\[\]]*|T\..*)\]|::(?P<fixest>.+))"
)
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b(?:np|numpy|math)\.", ""),
        (r"Q\(['\"](.*?)['\"]\)", r"`\1`"),
        (r"`([^\W\d_][\w.]*)`", r"\1"),  # R quotes only the names that need it
        (r"^power\((\w+), ?(\d)\)$", r"I(\1^\2)"),
        (r"^square\((\w+)\)$", r"I(\1^2)"),
        (r"^(\S+) square$", r"I(\1^2)"),
        (r"^(\S+) cube$", r"I(\1^3)"),
        (r" ?(?:\*\*|\^) ?", "^"),
        (r"^I\((I\(.*\))\)$", r"\1"),
        (r"^([\w.]+\^[23])$", r"I(\1)"),  # from the fourth power on, it is an ordered factor's trend
        (r"^I\(([^\W\d]+)([2-9])\)$", r"I(\1^\2)"),  # stargazer drops the caret
        (r"^\(Int\w*…$", INTERCEPT),
        (r"(?<=\w) / (?=[\w.]+\))", "/"),
        (r"\barc(?=sinh\()", "a"),
        (r"\bstandardize\(", "scale("),
        (r"^c\.(?=[^\W\d])", ""),
        (r"^(\d+)\.([^\W\d]\w*)$", r"factor(\2)\1"),
        (r"^([\w.]+) ?= ?(.+)$", r"\1::\2"),
    ]
]


def r_names(terms: Iterable[str]) -> list[str]:
    """R's name for each of one model's terms. They go together, since R numbers a factor's contrasts."""
    contrasts: dict[str, list[str]] = {}
    names = []
    for term in map(_unquoted, terms):
        factors = [_r_factor(factor.strip(), contrasts) for factor in _PRODUCT.split(term)]
        if len(factors) > 1 and len(set(factors)) == 1:  # Stata's c.age#c.age
            factors = [f"I({factors[0]}^{len(factors)})"]
        names.append(INTERCEPT if term.lower() in _INTERCEPTS else ":".join(factors))
    return names


def _unquoted(term: str) -> str:
    """A tibble quotes every name if one holds a quote, and pyfixest's etable prints its row index."""
    if found := re.fullmatch(r"\"(.*?)\"?|\('coef', '(.*)'\)|coef (.+)", term):
        return found[found.lastindex or 0].replace('\\"', '"')
    return term


def _r_factor(text: str, contrasts: dict[str, list[str]]) -> str:
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    if coded := _CODED.fullmatch(text):
        name, level, coding = coded["name"], coded["level"], coded["coding"] or ""
        if level is None:
            return name + (coded["high"] or f".{coded['degree'][0]}")
        if re.match(r"[SHD]\.|custom\d", level) and coding:
            seen = contrasts.setdefault(name, [])
            if level not in seen:
                seen.append(level)
            return f"{name}{seen.index(level) + 1}"
        if baseline := _BASELINE.search(coding):
            return f'relevel({name}, "{baseline[1]}"){level.removeprefix("T.")}'
        return _dummy(name, level.removeprefix("T."), numbered=True)
    if found := _LEVEL.fullmatch(text):
        return _dummy(found["name"], found["fixest"] or found["level"], numbered=bool(found["fixest"]))
    return text


def _dummy(name: str, level: str, *, numbered: bool) -> str:
    """In R only a numeric column needs `factor()` to be read as groups."""
    if level in ("True", "False"):
        return name + level.upper()
    if numbered and re.fullmatch(r"-?[\d.]+", level):
        return f"factor({name}){level.removesuffix('.0')}"
    return name + level


def identity(r_name: str) -> tuple[str, ...]:
    """What stays the same however a term is written: `a:b` and `b:a`, or `factor(g)2` and `g2`."""
    factors = []
    for factor in _PRODUCT.split(r_name):
        factor = re.sub(r"^poly\((\w+),.*raw ?= ?T\w*\)(\d)$", r"I(\1^\2)", factor)
        factor = re.sub(r"^I\((\w+)\^1\)$", r"\1", factor)
        factor = re.sub(r"^(?:relevel\(|(?:as\.)?factor\()+([\w.]+).*\)", r"\1", factor)
        factors.append(re.sub(r"[\s`]|TRUE$", "", factor).casefold())
    return tuple(sorted(factors))
