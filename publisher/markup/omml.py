"""Writes a formula as one of Word's own equations (Office Math Markup, ECMA-376 part 1, section 22.1)."""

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

_NOTHING = Atom("text", "\u200b")  # an operand where there is none, for which LibreOffice would print ¿


def to_omml(row: Row) -> str:
    return f"<m:oMath>{_row(row)}</m:oMath>"


def lines_of(row: Row, room: float) -> list[Row]:
    """Word would wrap a long equation by itself, but LibreOffice lets it run off the page."""
    lines: list[Row] = [()]
    for side in sides(row):
        for piece in [side] if width(side) <= room else terms(side):
            if lines[-1] and width(lines[-1] + piece) > room:
                lines.append(())
            lines[-1] += piece
    return lines


def _row(row: Row) -> str:
    row = _pair_brackets(row)
    if not row or role_of(row[0]) in ("relation", "binary"):
        row = (_NOTHING, *row)
    if role_of(row[-1]) in ("relation", "binary"):
        row = (*row, _NOTHING)
    return "".join(map(_node, row))


def _pair_brackets(row: Row) -> Row:
    """Brackets with what they hold, as Word builds them when one types."""
    nodes: list[Node] = []
    opened: list[tuple[int, str]] = []
    for node in row:
        bracket = node.base[0] if isinstance(node, Scripts) and role_of(node) else node
        if isinstance(node, Atom) and node.role == "open":
            opened.append((len(nodes), node.text))
        elif isinstance(bracket, Atom) and bracket.role == "close" and opened:
            start, opening = opened.pop()
            fenced = Fenced(opening, tuple(nodes[start + 1 :]), bracket.text)
            del nodes[start:]
            node = Scripts((fenced,), node.below, node.above) if isinstance(node, Scripts) else fenced
        nodes.append(node)
    return tuple(nodes)


def _element(name: str, properties: str = "", /, **arguments: Row) -> str:
    inside = "".join(f"<m:{tag}>{_row(row)}</m:{tag}>" for tag, row in arguments.items())
    return f"<m:{name}><m:{name}Pr>{properties}</m:{name}Pr>{inside}</m:{name}>"


def _run(text: str, *, words: bool) -> str:
    return (
        f"<m:r>{'<m:rPr><m:nor/></m:rPr>' if words else ''}"
        '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
        f'<m:t xml:space="preserve">{escape(text)}</m:t></m:r>'
    )


def _node(node: Node) -> str:
    match node:
        case Atom("number", text):
            return _run(text, words="," in text)
        case Atom(role, text):
            # LibreOffice takes a lone bracket or bar, and signs such as % and #, for its own syntax.
            syntax = role in ("open", "close", "large") or (role == "symbol" and text not in "+−±∓")
            return _run(text, words=syntax or role in ("text", "function"))
        case Space(ems):
            return _run("\u2009" * round(ems / 0.2), words=True) if ems else ""
        case Fraction(top, bottom, bar):
            return _element("f", "" if bar else '<m:type m:val="noBar"/>', num=top, den=bottom)
        case Root(body, index):
            if index:
                return _element("rad", deg=index, e=body)
            return f'<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>{_row(body)}</m:e></m:rad>'
        case Scripts():
            return _scripts(node)
        case Accent(body, "overline" | "underline" as mark):
            return _element("bar", f'<m:pos m:val="{"top" if mark == "overline" else "bot"}"/>', e=body)
        case Accent(body, "overbrace" | "underbrace" as mark):
            side, anchor = ("top", "bot") if mark == "overbrace" else ("bot", "top")
            where = f'<m:pos m:val="{side}"/><m:vertJc m:val="{anchor}"/>'
            return _element("groupChr", f'<m:chr m:val="{COMBINING_MARKS[mark]}"/>{where}', e=body)
        case Accent(body, "boxed"):
            return _element("borderBox", e=body)
        case Accent(body, mark):
            return _element("acc", f'<m:chr m:val="{COMBINING_MARKS[mark]}"/>', e=body)
        case Fenced(opening, body, closing):
            return _element("d", f'<m:begChr m:val="{opening}"/><m:endChr m:val="{closing}"/>', e=body)
        case Grid():
            return _matrix(node)


def _matrix(grid: Grid) -> str:
    columns = "".join(
        f'<m:mc><m:mcPr><m:count m:val="1"/><m:mcJc m:val="{side}"/></m:mcPr></m:mc>' for side in grid.sides
    )
    lines = ("".join(f"<m:e>{_row(cell)}</m:e>" for cell in cells) for cells in grid.rows)
    rows = "".join(f"<m:mr>{line}</m:mr>" for line in lines)
    return f"<m:m><m:mPr><m:mcs>{columns}</m:mcs></m:mPr>{rows}</m:m>"


def _scripts(node: Scripts) -> str:
    base, below, above = node.base, node.below, node.above
    if not node.stacked:
        if below and above:
            return _element("sSubSup", e=base, sub=below, sup=above)
        return _element("sSub", e=base, sub=below) if below else _element("sSup", e=base, sup=above)
    if above:
        return _element("limUpp", e=(Scripts(base, below, (), stacked=True),) if below else base, lim=above)
    return _element("limLow", e=base, lim=below)
