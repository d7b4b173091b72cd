r"""Respells a formula for the MathJax of a learning platform.

MathJax runs no command inside `\text`, so it would print `\text{log\_wage}` with its backslash. Each such
sign moves out between two runs of words: `{\text{log}\_\text{wage}}`. Nor does MathJax know `\bm`.
"""

import re

from paribus.publisher.markup.symbols import TEXT_ALPHABETS

_WORDS = re.compile(rf"\\({'|'.join(TEXT_ALPHABETS)})\s*\{{((?:\\.|[^{{}}\\])*)\}}")
_FORMULA_OR_SIGN = re.compile(
    r"(?<!\\)\$.*?\$|\\(?P<named>text[a-z]+) ?|\\?(?P<sign>[&%#_])|\\(?P<space>[, ])"
)
_NAMED = {"textbackslash": r"\backslash", "textasciitilde": r"{\sim}", "textasciicircum": r"\hat{}"}


def for_mathjax(latex: str) -> str:
    return re.sub(r"\\bm(?![A-Za-z])", r"\\boldsymbol", _WORDS.sub(_signs_outside, " ".join(latex.split())))


def _signs_outside(words: re.Match[str]) -> str:
    start = f"\\{words[1]}{{"

    def moved(found: re.Match[str]) -> str:
        if not found.lastgroup:
            return found[0]
        sign = found[found.lastgroup]
        return "}" + _NAMED.get(sign, f"\\{sign}") + start

    inside = _FORMULA_OR_SIGN.sub(moved, words[2])
    return words[0] if inside == words[2] else f"{{{start}{inside}}}}}"
