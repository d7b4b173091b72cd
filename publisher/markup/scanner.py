"""Cuts the LaTeX of a formula into tokens: a command, a number or one character."""

import re
from typing import NoReturn

from paribus.grader.errors import ParibusError

_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|\\.|[0-9]+(?:\{,\}[0-9]+)*(?:\.[0-9]+)?|\S|$)", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)


class Scanner:
    """The token after the last is the empty one."""

    def __init__(self, latex: str) -> None:
        self.latex = latex
        self._go_to(0)

    def _go_to(self, position: int) -> None:
        match = _TOKEN.match(self.latex, position)
        assert match  # the pattern also matches the end
        self._next = match

    def fail(self, reason: str) -> NoReturn:
        raise ParibusError(f"The formula ${self.latex.strip()}$ can't be typeset: {reason}.")

    def peek(self) -> str:
        return self._next[1]

    def take(self) -> str:
        token = self._next[1]
        self._go_to(self._next.end())
        return token

    def take_digit(self) -> str:
        digit = self._next[1][0]
        self._go_to(self._next.start(1) + 1)
        return digit

    def expect(self, token: str, reason: str) -> None:
        if self.take() != token:
            self.fail(reason)

    def skip(self, pattern: str) -> bool:
        """Passes over `pattern`, if it comes next with no space before it."""
        if found := re.compile(pattern).match(self.latex, self._next.start()):
            self._go_to(found.end())
        return bool(found)

    def braced(self, owner: str) -> str:
        """The next argument, as it was typed."""
        self.expect("{", f"{owner} needs its argument in braces")
        start, depth = self._next.start(), 1
        for found in _BRACE.finditer(self.latex, start):
            depth += (found[0] == "{") - (found[0] == "}")
            if depth == 0:
                break
        else:
            self.fail("a '{' is never closed")
        self._go_to(found.end())
        return self.latex[start : found.start()]
