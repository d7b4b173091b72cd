"""Markdown as HTML."""

from collections.abc import Callable
from functools import cache
from html import escape
from typing import Literal

from markupsafe import Markup

from paribus.publisher.markup.latex import read_latex
from paribus.publisher.markup.markdown import new_parser, printable
from paribus.publisher.markup.mathjax import for_mathjax
from paribus.publisher.markup.mathml import to_mathml
from paribus.publisher.markup.shapes import once_per_shape

Math = Literal["mathml", "tex"]


def to_html(markdown: str, math: Math = "mathml", inline: bool = False) -> Markup:
    r"""`math="tex"` leaves formulas as `\(..\)` and `\[..\]`, for a learning platform to typeset."""
    return Markup(html_converter(math, inline)(markdown))


def _formula(latex: str, math: Math, *, display: bool) -> str:
    row = read_latex(latex)  # also for a platform, so that the instructor meets a typo before a student does
    if math == "tex":
        source = escape(for_mathjax(latex), quote=False)
        return rf"\[{source}\]" if display else rf"\({source}\)"
    mathml = to_mathml(row, display=display)
    return f'<span class="formula">{mathml}</span>' if display else mathml


def new_converter(math: Math, inline: bool) -> Callable[[str], str]:
    parser = new_parser()
    rules = {
        "math_inline": lambda latex: _formula(latex, math, display=False),
        "math_inline_double": lambda latex: _formula(latex, math, display=True),
        "math_block": lambda latex: f"<p>{_formula(latex, math, display=True)}</p>\n",
    }
    for name, rule in rules.items():
        parser.add_render_rule(name, lambda _, tokens, at, *__, rule=rule: rule(tokens[at].content))
    render = parser.renderInline if inline else parser.render
    return lambda markdown: str(render(printable(markdown))).rstrip("\n")


@cache
def html_converter(math: Math, inline: bool = False) -> Callable[[str], str]:
    """What `to_html` does, in plain strings for code that joins many."""
    return once_per_shape(new_converter(math, inline))
