r"""Reads the LaTeX of a formula, strictly, into the one tree from which every format is written.

The ready-made converters were tried, and each can change a question without a word:

- latex2mathml 3.81 and tylax 0.3 drop all that follows a `%`, pass a mistyped command through and accept an
  unclosed brace. latex2mathml also writes `aligned` as broken XML, and tylax can't convert `\frac{a,b}{c}`.
- math-core 0.9 is stricter, but it too drops what follows a `%`, and it writes only MathML.
- mathml2omml 0.0.2, the way from there to Word, fails on `aligned` from the first and `\Pr` from math-core.

None gives plain text, or the tree that we need to break a long worked step across lines.
"""

import re
import unicodedata
from functools import lru_cache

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
    width,
)
from paribus.publisher.markup.scanner import Scanner

_FORMULA_IN_WORDS = re.compile(r"(?<!\\)\$(.+?)(?<!\\)\$", re.DOTALL)
_NOT_A_LETTER = re.compile(r"\\([A-Za-z]+) ?|\\(.)|[{}~\n]", re.DOTALL)
_LENGTH = r"\s*(-?[0-9]*\.?[0-9]+)\s*(em|ex|pt|mm|cm|in)\s*"
_ENDINGS = {
    "": "it ends too soon",
    "}": "a '}' has no '{' before it",
    "&": r"'&' belongs inside \begin{aligned}; for the sign, write \&",
    "\\\\": r"'\\' belongs inside \begin{aligned}",
    "\\right": r"a \right has no \left before it",
    "\\end": r"an \end has no \begin before it",
}
_DEEPEST = 40
_WIDEST_SPACE = 45  # ems


@lru_cache(maxsize=4096)
def read_latex(latex: str) -> Row:
    reader = _Reader(latex)
    row = reader.row()
    if token := reader.peek():
        reader.fail(_ENDINGS[token])
    return unstacked(row)


class _Reader(Scanner):
    def __init__(self, latex: str) -> None:
        super().__init__(latex)
        self.depth = 0
        self.alphabet: str | None = None  # set inside \mathrm and its kin

    def row(self, until: str = "") -> Row:
        nodes: list[Node] = []
        while self.peek() not in _ENDINGS and self.peek() != until:
            base = () if self.peek() in ("^", "_") else self.item()
            nodes += self.with_scripts(base)
        return _mark_signs(nodes)

    def with_scripts(self, base: Row) -> Row:
        last = base[-1] if base else None
        stacked = _takes_limits(last)
        scripts: dict[str, Row] = {}
        while self.peek() in ("^", "_", "\\limits", "\\nolimits"):
            sign = self.take()
            if sign in scripts:
                self.fail(f"there are two '{sign}' in a row; group one with braces")
            if sign.endswith("limits"):
                stacked = sign == "\\limits"
            else:
                scripts[sign] = self.argument(sign)
        if not any(scripts.values()):
            return base
        before, base = (base[:-1], base[-1:]) if last and role_of(last) == "close" else ((), base)
        return (*before, Scripts(base, scripts.get("_", ()), scripts.get("^", ()), stacked))

    def argument(self, owner: str) -> Row:
        token = self.peek()
        if token in _ENDINGS or token in ("^", "_"):
            self.fail(f"'{owner}' lacks an argument")
        if token[0] in "0123456789":  # as in TeX, x^23 raises only the 2
            return (self.in_alphabet(Atom("number", self.take_digit())),)
        return self.item()

    def optional(self, owner: str) -> Row:
        """An argument in square brackets."""
        if self.peek() != "[":
            return ()
        self.take()
        row = self.row(until="]")
        self.expect("]", f"the '[' of {owner} is never closed")
        return row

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
        if self.alphabet is None or not isinstance(node, Atom):
            return node
        if node.role == "number":
            return Atom("number", symbols.digits_in(node.text, self.alphabet))
        if node.role == "variable" or (len(node.text) == 1 and "Α" <= node.text <= "Ω"):
            return Atom("text", symbols.in_alphabet(node.text, self.alphabet))
        return node

    def command(self, name: str) -> Row:
        owner = "\\" + name
        if name in symbols.TEXT_ALPHABETS:
            return self.text(owner, symbols.TEXT_ALPHABETS[name])
        if name in symbols.MATH_ALPHABETS or name in symbols.ALPHABET_SWITCHES:
            outer, self.alphabet = self.alphabet, (symbols.MATH_ALPHABETS | symbols.ALPHABET_SWITCHES)[name]
            row = self.argument(owner) if name in symbols.MATH_ALPHABETS else self.row()
            self.alphabet = outer
            return _join_words(row)
        if name in symbols.ACCENTS:
            return (Accent(self.argument(owner), symbols.ACCENTS[name]),)
        if name in symbols.SPACES:
            return (Space(symbols.SPACES[name]),)
        if name in symbols.HINTS:
            return ()
        return self.structure(name, owner)

    def structure(self, name: str, owner: str) -> Row:
        match name:
            case "frac" | "dfrac" | "tfrac" | "cfrac":
                return (Fraction(self.argument(owner), self.argument(owner)),)
            case "binom" | "dbinom" | "tbinom":
                return (Fenced("(", (Fraction(self.argument(owner), self.argument(owner), bar=False),), ")"),)
            case "overset" | "stackrel" | "underset":
                script, base = self.argument(owner), self.argument(owner)
                below, above = (script, ()) if name == "underset" else ((), script)
                return (Scripts(base, below, above, stacked=True),)
            case "xrightarrow" | "xleftarrow":
                arrow = Atom("relation", "⟶" if name == "xrightarrow" else "⟵")
                below, above = self.optional(owner), self.argument(owner)
                return (Scripts((arrow,), below, above, stacked=True) if below or above else arrow,)
            case "sqrt":
                return (Root(index=self.optional(owner), body=self.argument(owner)),)
            case "left":
                return self.fenced()
            case "begin":
                return self.environment()
            case "substack":
                self.expect("{", f"{owner} needs its argument in braces")
                return (Grid(self.cells("}", "a '{' is never closed")),)
            case "operatorname":
                self.skip(r"\*")
                return (Atom("function", self.words(self.braced(owner), owner)),)
            case "mathop" | "mathrel" | "mathbin" | "mathord":
                return self.argument(owner)
            case "not":
                return self.negated()
            case "phantom" | "hphantom":
                return (Space(round(width(self.argument(owner)) / 2, 2)),)
            case "hspace":
                return (self.space(owner),)
            case "tag":
                return (Space(2), Atom("text", f"({self.words(self.braced(owner), owner)})"))
        return symbols.command_symbol(name) or self.fail(
            f"the command {owner} is unknown; check its spelling"
        )

    def space(self, owner: str) -> Space:
        length = re.fullmatch(_LENGTH, self.braced(owner)) or self.fail(
            f"{owner} needs a length, such as 2em"
        )
        if (ems := float(length[1]) * symbols.EMS[length[2]]) > _WIDEST_SPACE:
            self.fail(f"{owner} is wider than a page")
        return Space(round(max(0, ems), 2))

    def negated(self) -> Row:
        sign, *more = self.argument("\\not") or (None,)
        if more or not isinstance(sign, Atom) or sign.role != "relation":
            self.fail(r"\not needs a relation after it, such as =")
        return (Atom("relation", unicodedata.normalize("NFC", sign.text + "\u0338")),)

    def text(self, owner: str, alphabet: str) -> Row:
        """Words, which may hold formulas between dollars."""
        nodes: list[Node] = []
        for place, piece in enumerate(_FORMULA_IN_WORDS.split(self.braced(owner))):
            if place % 2:
                nodes += read_latex(piece)
            elif piece:
                nodes.append(Atom("text", symbols.in_alphabet(self.words(piece, owner), alphabet)))
        return tuple(nodes)

    def words(self, typed: str, owner: str) -> str:
        def printed(found: re.Match[str]) -> str:
            if not (command := found[1] or found[2]):
                return "" if found[0] in "{}" else " "
            return symbols.TEXT_ESCAPES.get(command) or self.fail(f"\\{command} can't stand inside {owner}")

        return _NOT_A_LETTER.sub(printed, typed)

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
        name = self.braced("\\begin")
        if name not in symbols.ENVIRONMENTS:
            self.fail(f"the environment '{name}' is not one of {', '.join(symbols.ENVIRONMENTS)}")
        opening, sides, closing = symbols.ENVIRONMENTS[name]
        if name == "array":
            sides = re.sub(r"[|\s]", "", self.braced(r"\begin{array}"))
            if not re.fullmatch("[lcr]+", sides):
                self.fail("the columns of an array are l, c or r")
        unended = f"\\begin{{{name}}} has no \\end{{{name}}}"
        rows = self.cells("\\end", unended)
        if self.braced("\\end") != name:
            self.fail(unended)
        if len(rows) == len(rows[0]) == 1 and not opening:
            return rows[0][0]  # so that it can break like any other line
        grid = Grid(rows, sides or "rl", aligned=not sides)
        return (Fenced(opening, (grid,), closing) if opening else grid,)

    def cells(self, end: str, unended: str) -> tuple[tuple[Row, ...], ...]:
        rows = [[self.row()]]
        while (token := self.take()) in ("&", "\\\\"):
            if token != "&":
                self.skip(rf"\[{_LENGTH}\]")
                rows.append([])
            rows[-1].append(self.row())
        if token != end:
            self.fail(unended)
        if not any(map(any, rows)):
            self.fail("its rows hold nothing")
        columns = max(map(len, rows))
        return tuple((*row, *[()] * (columns - len(row))) for row in rows if any(row))


def _takes_limits(node: Node | None) -> bool:
    if isinstance(node, Accent):
        return node.mark.endswith("brace")
    return isinstance(node, Atom) and node.role == "function" and node.text in symbols.WITH_LIMITS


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
