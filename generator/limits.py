"""Bounds on a template's work, so that a runaway loop is refused in a moment and does not hang a build.

The checks are compiled into loops, macros and joins alone: the rest of a template runs once, and pays
nothing. Work is counted and not timed, so an exercise that passes on one machine passes on all.
"""

from typing import Any

from jinja2 import nodes, pass_context
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

from paribus.grader.errors import ParibusError

MOST_STEPS = 200_000  # a turn of a loop is one step, and so is each 100 characters that it writes
STEPS_OF_A_CALL = 40
LONGEST = 100_000  # characters in a text, or items in a list
_STEPS, _SIZE = "the steps", "the size"  # not names that a template can write


@pass_context
def _spend(context: Context, steps: int) -> None:
    context.vars[_STEPS] = spent = context.vars.get(_STEPS, 0) + steps
    if spent > MOST_STEPS:
        raise ParibusError(
            f"the template repeats too much: the limit is {MOST_STEPS:,} turns of its loops and macros, "
            f"or {MOST_STEPS // STEPS_OF_A_CALL:,} calls inside them. Loop over less."
        )


def check_length(length: int) -> None:
    if length > LONGEST:
        raise ParibusError(f"this would give more than {LONGEST:,} characters or items.")


def _bounded(value: Any) -> Any:
    if isinstance(value, str | list | tuple):
        check_length(len(value))
    elif isinstance(value, int) and value.bit_length() > 1024:
        raise ParibusError("this number is too large.")
    return value


FILTERS = {_STEPS: _spend, _SIZE: _bounded}


def filtered(node: nodes.Node, name: str, *arguments: nodes.Expr) -> nodes.Expr:
    return nodes.Filter(node, name, list(arguments), [], None, None, lineno=node.lineno)


def _cost(repeated: nodes.Node) -> int:
    calls = sum(1 for _ in repeated.find_all((nodes.Call, nodes.Filter, nodes.For)))
    characters = sum(len(text.data) for text in repeated.find_all(nodes.TemplateData))
    return 1 + STEPS_OF_A_CALL * calls + characters // 100


class _Metering(NodeTransformer):
    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        if isinstance(node, nodes.For | nodes.Macro | nodes.CallBlock | nodes.Block):
            step = filtered(nodes.Const(_cost(nodes.Scope(node.body)), lineno=node.lineno), _STEPS)
            node.body.insert(0, nodes.ExprStmt(step).set_lineno(node.lineno))
        node = super().generic_visit(node)
        grows = isinstance(node, nodes.Add | nodes.Mul | nodes.Concat)
        return filtered(node, _SIZE) if grows else node


class MeteredCode(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        _Metering().visit(node).set_environment(self.environment)
        super().visit_Template(node, frame)
