"""Writes a quantity as LaTeX, or in the plain syntax that the grader reads."""

from collections.abc import Callable
from functools import lru_cache

from paribus.generator.algebra.quantity import Constant, Derived, Figure, Operation, Quantity, Unknown, Whole
from paribus.grader.errors import ParibusError

# Gives the text that stands for a node, or None to write out its inputs.
Naming = Callable[[Quantity], str | None]

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_LATEX_CALLS = {
    "abs": r"\left|%s\right|",
    "asinh": r"\operatorname{asinh}\left(%s\right)",
    "dnorm": r"\phi\left(%s\right)",
    "exp": "e^{%s}",
    "log": r"\log\left(%s\right)",
    "plogis": r"\Lambda\left(%s\right)",
    "pnorm": r"\Phi\left(%s\right)",
    "sqrt": r"\sqrt{%s}",
}


def in_symbols(node: Quantity) -> str | None:
    if isinstance(node, Constant):
        return node.symbol or str(node)
    return (node.symbol or None) if isinstance(node, Figure | Unknown | Derived) else None


def in_numbers(digits: int) -> Naming:
    def naming(node: Quantity) -> str | None:
        if isinstance(node, Figure | Derived):
            return node.text(digits)
        if isinstance(node, Unknown):
            return node.symbol
        return str(node) if isinstance(node, Constant) else None

    return naming


def as_expression(node: Quantity) -> str | None:
    """Coefficients and free variables as symbols; variables that the question fixes as numbers."""
    if isinstance(node, Constant):
        return str(node)
    return node.symbol if isinstance(node, Figure | Unknown) else None


def as_typed(node: Quantity) -> str | None:
    if isinstance(node, Whole):
        raise ParibusError(f"this holds {node.name} that students can't type. Ask for a number() at a point.")
    if isinstance(node, Operation | Unknown) and (node.name == "asinh" or ":" in node.name):
        raise ParibusError(
            f"this holds {node.name}, which students can't type. Ask for a number() at a point."
        )
    if isinstance(node, Figure):
        if not (node.name or node.shown):
            raise ParibusError(f"a student can't write this without {node.id}. Show it, as equation() does.")
        return node.name or str(node)
    return node.name if isinstance(node, Unknown) else as_expression(node)


def latex(node: Quantity, naming: Naming) -> str:
    return _write(node, naming, tex=True)[0]


def plain(node: Quantity, naming: Naming) -> str:
    return _write(node, naming, tex=False)[0]


def _write(node: Quantity, naming: Naming, tex: bool) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    if (text := naming(node)) is not None:
        return text, _ATOM
    if not isinstance(node, Operation):
        return _write(node.inputs[0], naming, tex)
    written = [_write(child, naming, tex) for child in node.inputs]
    name = node.name

    def side(place: int, binding: int) -> str:
        text, own = written[place]
        leads = place == 0 and name in "+-*"
        if own >= binding and (leads or not text.startswith("-")):
            return text
        return rf"\left({text}\right)" if tex and "\\frac" in text else f"({text})"

    if name == "+" and written[1][0].startswith("-"):
        return f"{side(0, _SUM)} - {written[1][0][1:]}", _SUM
    if name in "+-":
        return f"{side(0, _SUM)} {name} {side(1, _SUM if name == '+' else _PRODUCT)}", _SUM
    if name == "neg":
        return f"-{side(0, _PRODUCT)}", _PRODUCT
    if name == "*":
        left, right = side(0, _PRODUCT), side(1, _PRODUCT)
        beside = left.isdigit() and right.startswith((r"\beta", r"\hat"))
        return left + ("*" if not tex else " " if beside else r" \cdot ") + right, _PRODUCT
    if name == "/" and tex:
        return rf"\frac{{{written[0][0]}}}{{{written[1][0]}}}", _POWER
    if name == "/":
        return f"{side(0, _PRODUCT)}/{side(1, _POWER)}", _PRODUCT
    if name == "^":
        return f"{side(0, _ATOM)}^" + (f"{{{written[1][0]}}}" if tex else side(1, _ATOM)), _POWER
    if not tex:
        return f"{name}({written[0][0]})", _ATOM
    return _LATEX_CALLS[name] % written[0][0], _POWER if name == "exp" else _ATOM


@lru_cache(maxsize=4096)
def text_latex(text: str) -> str:
    """A name from the data, safe inside math."""
    kept = "".join(char if char.isalnum() or char in " .,:()[]'-+/=_<>" else " " for char in text)
    return r"\text{" + kept.replace("_", r"\_") + "}"
