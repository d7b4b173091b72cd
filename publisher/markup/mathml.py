"""Writes a formula as MathML Core, which current browsers draw with no script or download."""

from html import escape

from paribus.publisher.markup.formula import (
    COMBINING_MARKS,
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
    sides,
    terms,
    width,
)

_MARKS = {
    "hat": "ˆ", "tilde": "˜", "dot": "˙", "dot.double": "¨", "caron": "ˇ", "arrow": "→",
    "overline": "‾", "underline": "_", "overbrace": "⏞", "underbrace": "⏟",
}  # fmt: skip
_GAPS = {"relation": (0.28, 0.28), "binary": (0.22, 0.22), "comma": (0, 0.17), "large": (0.1, 0.17)}
_NEVER_WRAPS = 28  # characters; fits a phone


def to_mathml(row: Row, *, display: bool) -> str:
    """Browsers never break a <math>, so a long formula is several, grouped to break at relations first."""
    start = '<math displaystyle="true">' if display else "<math>"
    if width(row) <= _NEVER_WRAPS:
        return f"{start}{_row(row)}</math>"
    pieces = ("<wbr>".join(f"{start}{_row(term)}</math>" for term in terms(side)) for side in sides(row))
    return "<wbr>".join(f'<span class="side">{side}</span>' if display else side for side in pieces)


def _row(row: Row) -> str:
    nodes = []
    for place, node in enumerate(row):
        before = role_of(row[place - 1]) if place else "open"
        after_function = before == "function" and role_of(node) != "open" and not isinstance(node, Fenced)
        if after_function or (
            role_of(node) == "function" and before in ("number", "variable", "close", None)
        ):
            nodes.append(_node(Space(0.17)))
        nodes.append(_node(node))
    return nodes[0] if len(nodes) == 1 else f"<mrow>{''.join(nodes)}</mrow>"


def _node(node: Node) -> str:
    match node:
        case Atom():
            return _atom(node)
        case Space(ems):
            return f'<mspace width="{ems}em"></mspace>'
        case Fraction(top, bottom, bar):
            start = "<mfrac>" if bar else '<mfrac linethickness="0">'
            return f"{start}{_row(top)}{_row(bottom)}</mfrac>"
        case Root(body, index):
            return f"<mroot>{_row(body)}{_row(index)}</mroot>" if index else f"<msqrt>{_row(body)}</msqrt>"
        case Scripts(base, below, above, stacked):
            stacked = stacked or (role_of(node) == "large" and base != (Atom("large", "∫"),))
            low, high = ("under", "over") if stacked else ("sub", "sup")
            tag = "m" + low * bool(below) + high * bool(above)
            return (
                f"<{tag}>{_row(base)}{''.join(_row(script) for script in (below, above) if script)}</{tag}>"
            )
        case Accent(body, "boxed"):
            return f'<mrow style="border:1px solid;padding:.25em">{_row(body)}</mrow>'
        case Accent(body, mark):
            tag, attribute = ("munder", "accentunder") if mark.startswith("under") else ("mover", "accent")
            wide = width(body) > 1
            sign = COMBINING_MARKS[mark] if wide and mark in ("hat", "tilde") else _MARKS[mark]
            accent = f'<mo stretchy="{str(wide).lower()}">{sign}</mo>'
            return f'<{tag} {attribute}="true">{_row(body)}{accent}</{tag}>'
        case Fenced(opening, body, closing):
            left, right = (f'<mo stretchy="true">{side}</mo>' if side else "" for side in (opening, closing))
            return f"<mrow>{left}{_row(body)}{right}</mrow>"
        case Grid():
            return _table(node)


def _table(grid: Grid) -> str:
    """It carries its own styles, for platforms. Firefox reads `columnalign`, and Chromium only the style."""
    gap = ";padding-inline:0" if grid.aligned else ""
    starts = [f'<mtd columnalign="{side}" style="text-align:-webkit-{side}{gap}">' for side in grid.sides]
    lines = (
        "".join(f"{start}{_row(cell)}</mtd>" for start, cell in zip(starts, cells, strict=True))
        for cells in grid.rows
    )
    rows = "".join(f"<mtr>{line}</mtr>" for line in lines)
    return f'<mtable displaystyle="{str(grid.aligned).lower()}">{rows}</mtable>'


def _atom(atom: Atom) -> str:
    text = escape(atom.text, quote=False)
    match atom.role:
        case "number":
            return f"<mn>{text}</mn>"
        case "variable":
            return f"<mi>{text}</mi>"
        case "function" | "text":  # an <mtext> would count as a space, and unbalance the operator beside it
            return f'<mi mathvariant="normal">{text.replace(" ", "&#160;")}</mi>'
        case role:  # spaced by role, since a browser would guess again at the start of each piece
            left, right = _GAPS.get(role, (0, 0))
            return f'<mo stretchy="false" lspace="{left}em" rspace="{right}em">{text}</mo>'
