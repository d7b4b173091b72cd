"""Reads Markdown: CommonMark with pipe tables and dollar math, and without raw HTML, links or images."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.tree import SyntaxTreeNode

_CONTROLS = bytes(code for code in range(32) if chr(code) not in "\t\n\r")
_TO_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))


def printable(text: str) -> str:
    """With a space for each character that pasted text may carry and that XML forbids."""
    # All output passes through here, and bytes translate many times faster than text.
    return text.encode().translate(_TO_SPACES).decode().replace("\ufffe", " ").replace("\uffff", " ")


def _links_to_words(state: "StateCore") -> None:
    """A page must not call out, so a link becomes "words (address)", and an image its words."""
    for block in state.tokens:
        words, address = [], ""
        for token in block.children or ():
            if token.type == "link_open":
                address = f" ({token.attrs['href']})"
                continue
            if token.type in ("link_close", "image"):
                token.content = token.content if token.type == "image" else address
                token.type, token.nesting, token.children = "text", 0, None
            words.append(token)
        block.children = words or None


def new_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["autolink", "reference"])
    # A dollar beside a space or a digit is money: "from $3 to $4" holds no formula.
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    parser.core.ruler.push("links_to_words", _links_to_words)
    return parser


_parser = cache(new_parser)


def read_markdown(markdown: str, *, inline: bool = False) -> "SyntaxTreeNode":
    from markdown_it.tree import SyntaxTreeNode

    read = _parser().parseInline if inline else _parser().parse
    return SyntaxTreeNode(read(printable(markdown)))


def table_rows(table: "SyntaxTreeNode") -> list[list["SyntaxTreeNode"]]:
    """The cells of a pipe table, its header first."""
    return [row.children for section in table.children for row in section.children]


def column_alignments(table: "SyntaxTreeNode") -> list[str]:
    styles = (str(cell.attrs.get("style", "left")) for cell in table_rows(table)[0])
    return [style.removeprefix("text-align:") for style in styles]
