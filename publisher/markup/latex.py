"""Reads the LaTeX of a formula, strictly.

The ready-made converters print what they can of a mistyped formula: they drop all that follows a `%`, pass
unknown commands through and accept unclosed braces. On an exam that changes the question, so here each of
those is an error that quotes the formula.
"""

import re
from functools import lru_cache
from typing import NoReturn

from msgspec.structs import replace

from paribus.grader.errors import ParibusError
from paribus.publisher.markup import symbols
from paribus.publisher.markup.formula import (
    Accent,
    Atom,
    Fenced,
    Fraction,
    Grid,
    Node,
    Root,
    Row,
    Scripts,
    Space,
    role_of,
    unstacked,
)

_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|\\.|[0-9]+(?:\{,\}[0-9]+)*(?:\.[0-9]+)?|\S|$)", re.DOTALL)
_TEXT_TOKEN = re.compile(r"\\([A-Za-z]+) ?|\\(.)|(.)", re.DOTALL)
_ENDINGS = {
    "": "it ends too soon",
    "}": "a '}' has no '{' before it",
    "&": r"'&' belongs inside \begin{aligned}; for the sign, write \&",
    "\\\\": r"'\\' belongs inside \begin{aligned}",
    "\\right": r"a \right has no \left before it",
    "\\end": r"an \end has no \begin before it",
}
_DEEPEST = 40


@lru_cache(maxsize=4096)
def read_latex(latex: str) -> Row:
    reader = _Reader(latex)
    row = reader.row()
    if token := reader.peek():
        reader.fail(_ENDINGS[token])
    return unstacked(row)


class _Reader:
    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.go_to(0)
        self.depth = 0
        self.alphabet: str | None = None  # set inside \mathrm and its kin

    def fail(self, reason: str) -> NoReturn:
        raise ParibusError(f"The formula ${self.latex.strip()}$ can't be typeset: {reason}.")

    def peek(self) -> str:
        return self.upcoming[1]

    def take(self) -> str:
        token = self.peek()
        self.go_to(self.upcoming.end())
        return token

    def go_to(self, position: int) -> None:
        match = _TOKEN.match(self.latex, position)
        assert match  # the pattern also matches the end
        self.upcoming = match

    def expect(self, token: str, reason: str) -> None:
        if self.take() != token:
            self.fail(reason)

    def row(self, until: str = "") -> Row:
        nodes: list[Node] = []
        while self.peek() not in _ENDINGS and self.peek() != until:
            base = () if self.peek() in ("^", "_") else self.item()
            nodes += self.with_scripts(base)
        return _mark_signs(nodes)

    def with_scripts(self, base: Row) -> Row:
        scripts: dict[str, Row] = {}
        while self.peek() in ("^", "_", "\\limits"):
            sign = self.take()
            if sign in scripts:
                self.fail(f"there are two '{sign}' in a row; group one with braces")
            if sign != "\\limits":
                scripts[sign] = self.argument(sign)
        if not any(scripts.values()):
            return base
        last = base[-1] if base else None
        before, base = (base[:-1], base[-1:]) if last and role_of(last) == "close" else ((), base)
        stacked = isinstance(last, Accent) and last.mark.endswith("brace")
        return (*before, Scripts(base, scripts.get("_", ()), scripts.get("^", ()), stacked))

    def argument(self, owner: str) -> Row:
        token = self.peek()
        if token in _ENDINGS or token in ("^", "_"):
            self.fail(f"'{owner}' lacks an argument")
        if token[0] in "0123456789":  # as in TeX, x^23 raises only the 2
            self.go_to(self.upcoming.start(1) + 1)
            return (Atom("number", token[0]),)
        return self.item()

    def item(self) -> Row:
        self.depth += 1
        if self.depth > _DEEPEST:
            self.fail(f"it is nested more than {_DEEPEST} deep")
        token = self.take()
        if token == "{":
            row = self.row()
            self.expect("}", "a '{' is never closed")
        elif token in ("%", "#", "$", "\\"):
            self.fail(f"'{token}' has a meaning of its own in LaTeX; for the sign, put a backslash before it")
        else:
            row = self.command(token[1:]) if token[0] == "\\" else self.literal(token)
        self.depth -= 1
        return tuple(map(self.in_alphabet, row)) if token != "{" else row

    def literal(self, token: str) -> Row:
        if token[0] in "0123456789":
            return (Atom("number", token.replace("{,}", ",")),)
        return (Space(0.33) if token == "~" else symbols.character_atom(token),)

    def in_alphabet(self, node: Node) -> Node:
        if self.alphabet is None or not isinstance(node, Atom) or node.role != "variable":
            return node
        return Atom("text", symbols.in_alphabet(node.text, self.alphabet))

    def command(self, name: str) -> Row:
        owner = "\\" + name
        if name in ("frac", "dfrac", "tfrac"):
            return (Fraction(self.argument(owner), self.argument(owner)),)
        if name == "binom":
            return (Fenced("(", (Fraction(self.argument(owner), self.argument(owner), bar=False),), ")"),)
        if name in ("overset", "stackrel", "underset"):
            script, base = self.argument(owner), self.argument(owner)
            below, above = (script, ()) if name == "underset" else ((), script)
            return (Scripts(base, below, above, stacked=True),)
        if name == "sqrt":
            return self.root()
        if name == "left":
            return self.fenced()
        if name == "begin":
            return self.environment()
        if name == "operatorname":
            return (Atom("function", self.words(owner)),)
        if name in symbols.TEXT_ALPHABETS:
            return (Atom("text", symbols.in_alphabet(self.words(owner), symbols.TEXT_ALPHABETS[name])),)
        if name in symbols.MATH_ALPHABETS:
            outer, self.alphabet = self.alphabet, symbols.MATH_ALPHABETS[name]
            row, self.alphabet = self.argument(owner), outer
            return _join_words(row)
        if name in symbols.ACCENTS:
            return (replace(symbols.ACCENTS[name], body=self.argument(owner)),)
        if name in symbols.SPACES:
            return (Space(symbols.SPACES[name]),)
        if name in symbols.SIZE_HINTS:
            return ()
        return symbols.command_symbol(name) or self.fail(
            f"the command {owner} is unknown; check its spelling"
        )

    def words(self, owner: str) -> str:
        self.expect("{", f"{owner} needs its words in braces")
        depth, words = 1, ""
        for match in _TEXT_TOKEN.finditer(self.latex, self.upcoming.start()):
            if command := match[1] or match[2]:
                words += symbols.TEXT_ESCAPES.get(command) or self.fail(
                    f"\\{command} can't stand inside {owner}"
                )
            elif match[3] in "{}":
                depth += 1 if match[3] == "{" else -1
            else:
                words += " " if match[3] in "~\n" else match[3]
            if depth == 0:
                self.go_to(match.end())
                break
        else:
            self.fail("a '{' is never closed")
        return words

    def root(self) -> Row:
        index: Row = ()
        if self.peek() == "[":
            self.take()
            index = self.row(until="]")
            self.expect("]", r"the '[' of \sqrt is never closed")
        return (Root(self.argument("\\sqrt"), index),)

    def bracket(self, owner: str) -> str:
        token = self.take()
        if token == ".":
            return ""
        found = symbols.command_symbol(token[1:]) if token.startswith("\\") else (Atom("symbol", token),)
        if not (found and isinstance(found[0], Atom) and found[0].text in tuple("()[]{}|‖⟨⟩⌊⌋⌈⌉")):
            self.fail(f"{owner} needs a bracket after it")
        return found[0].text

    def fenced(self) -> Row:
        opening, body = self.bracket("\\left"), self.row()
        self.expect("\\right", r"a \left has no \right after it")
        closing = self.bracket("\\right")
        if any(isinstance(node, Fraction | Grid | Fenced) for node in body) or not (opening and closing):
            return (Fenced(opening, body, closing),)
        # Brackets that need not grow become plain ones, between which a long line can break.
        return (Atom("open", opening), *body, Atom("close", closing))

    def environment(self) -> Row:
        name = self.words("\\begin")
        if name not in symbols.ENVIRONMENTS:
            self.fail(f"the environment '{name}' is not one of {', '.join(symbols.ENVIRONMENTS)}")
        rows = [[self.row()]]
        while (token := self.take()) in ("&", "\\\\"):
            if token == "\\\\":
                rows.append([])
            rows[-1].append(self.row())
        if token != "\\end" or self.words("\\end") != name:
            self.fail(f"\\begin{{{name}}} has no \\end{{{name}}}")
        if not any(map(any, rows)):
            self.fail(f"\\begin{{{name}}} holds nothing")
        columns = max(map(len, rows))
        opening, grid, closing = symbols.ENVIRONMENTS[name]
        grid = replace(grid, rows=tuple((*row, *[()] * (columns - len(row))) for row in rows if any(row)))
        return (Fenced(opening, (grid,), closing) if opening else grid,)


def _mark_signs(nodes: list[Node]) -> Row:
    """A plus or minus with nothing to its left is a sign, and takes no space around it."""
    previous: str | None = "open"
    for place, node in enumerate(nodes):
        if (
            isinstance(node, Atom)
            and node.role == "binary"
            and previous in ("open", "binary", "relation", "comma")
        ):
            nodes[place] = Atom("symbol", node.text)
        if not isinstance(node, Space):
            previous = role_of(node)
    return tuple(nodes)


def _join_words(row: Row) -> Row:
    nodes: list[Node] = []
    for node in row:
        match nodes[-1:], node:
            case [Atom("text", start)], Atom("text", rest):
                nodes[-1] = Atom("text", start + rest)
            case _:
                nodes.append(node)
    return tuple(nodes)
