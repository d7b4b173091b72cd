"""Runs an exercise's Jinja in a sandbox. It reaches plain values and the names that an object exposes."""

import re
from collections.abc import Callable, Mapping, MutableMapping
from functools import cache, lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, Undefined, nodes, pass_context
from jinja2.compiler import Frame
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace

from paribus.generator import limits, operators
from paribus.generator.algebra.notation import as_expression, latex
from paribus.generator.algebra.quantity import Quantity
from paribus.generator.algebra.rounding import fixed, significant
from paribus.generator.markdown import capital, code, listed
from paribus.generator.vocabulary import ON_DRAFT, ON_REGRESSION, load_vocabulary
from paribus.grader.errors import ParibusError, suggest

DRAFT = "the draft"  # its key in the context: not a name that a template can write

_PLAIN = (str, int, float, bool, list, tuple, dict, LoopContext, Namespace)
_ONE_EXPRESSION = re.compile(r"\s*\{\{((?:(?!\{\{).)*)\}\}\s*", re.DOTALL)


class _Code(limits.MeteredCode):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(operators.Mending().visit(node), frame)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})
    code_generator_class = _Code

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return self.globals  # every render copies these, which is slow through Jinja's usual ChainMap

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # An allow-list: a NumPy array, say, has public methods that write files.
        if type(obj) in _PLAIN or isinstance(obj, tuple):
            return super().is_safe_attribute(obj, attr, value)
        return attr in getattr(obj, "exposed", ())

    def getattr(self, obj: Any, attribute: str) -> Any:
        exposed = None if isinstance(obj, Undefined) else getattr(type(obj), "exposed", None)
        if exposed is None:
            return super().getattr(obj, attribute)
        if attribute in exposed:
            return getattr(obj, attribute)
        if hasattr(type(obj), "lookup"):
            return obj.lookup(attribute)
        raise ParibusError(f"{obj} has no '{attribute}'. {suggest(attribute, exposed)}")

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if (
            operator == "**"
            and isinstance(left, int)
            and isinstance(right, int)
            and left.bit_length() * right > 60
        ):
            return float(left) ** right
        for items, times in ((left, right), (right, left)):
            if isinstance(items, str | list | tuple) and isinstance(times, int):
                limits.check_length(len(items) * times)
        return super().call_binop(context, operator, left, right)


def show(value: Any) -> str:
    """How a value reads in the text."""
    if isinstance(value, float):
        return significant(value, 8)
    if isinstance(value, Quantity) and value.unknowns():
        return f"${latex(value, as_expression)}$"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(show, value))}]"
    if callable(value) and not isinstance(value, Undefined):
        raise ParibusError("this is a function. Call it with brackets, like table().")
    return str(value)


def _bound(function: Callable[..., Any], to_regression: bool) -> Callable[..., Any]:
    @pass_context
    def call(context: Context, /, *args: Any, **kwargs: Any) -> Any:
        for value in (*args, *kwargs.values()):
            if isinstance(value, Undefined):
                str(value)  # raises, naming it
        draft = context[DRAFT]
        if "caller" in kwargs:  # the body of a {% call %} block explains the answer
            kwargs["why"] = draft.unseen(kwargs.pop("caller"))
        return function(draft.regression if to_regression else draft, *args, **kwargs)

    return call


@cache
def environment() -> _Sandbox:
    load_vocabulary()
    sandbox = _Sandbox(undefined=StrictUndefined, finalize=show, trim_blocks=True, lstrip_blocks=True)
    del sandbox.globals["lipsum"], sandbox.filters["random"]  # both draw from outside the seed
    sandbox.globals |= {name: _bound(function, False) for name, function in ON_DRAFT.items()}
    sandbox.globals |= {name: _bound(function, True) for name, function in ON_REGRESSION.items()}
    sandbox.globals |= {"max": max, "min": min, "round": operators.FILTERS["round"]}
    sandbox.globals["zip"] = lambda *lists: list(zip(*lists, strict=True))
    sandbox.tests |= operators.TESTS
    sandbox.filters |= {
        **limits.FILTERS,
        **operators.FILTERS,
        operators.SHOW: show,
        "capital": capital,
        "code": lambda text: code(str(text)),
        "fixed": lambda value, decimals: fixed(float(value), decimals),
        "listed": lambda items, last="and": listed([show(item) for item in items], last),
        "marked": dict.fromkeys,  # options that share one misconception, or one reason
        "significant": lambda value, digits: significant(float(value), digits),
    }
    return sandbox


@lru_cache(maxsize=8192)
def compiled(source: str) -> Template:
    if lost := re.search(r"\{\{-\S", source):
        message = "Jinja would drop the minus after {{. Write {{ -x }} for a sign, or {{- x }} to trim spaces"
        raise TemplateSyntaxError(message, source.count("\n", 0, lost.start()) + 1)
    return environment().from_string(source)


@lru_cache(maxsize=8192)
def asks_about_the_model(source: str) -> bool:
    """Whether the text calls a function of the exercise's own model, such as table() or slope()."""
    load_vocabulary()
    return not ON_REGRESSION.keys().isdisjoint(re.findall(r"(?<![\w.])(\w+)\(", source))


@lru_cache(maxsize=8192)
def _expression(source: str) -> Callable[..., Any]:
    return environment().compile_expression(source, undefined_to_none=False)


def evaluate(source: str, names: Mapping[str, Any]) -> Any:
    value = _expression(source)(names)
    if isinstance(value, Undefined):
        str(value)
    return value


def fill(value: Any, names: Mapping[str, Any]) -> Any:
    """YAML with its text filled in. Text that is just one `{{ expression }}` becomes that value."""
    if isinstance(value, dict):
        return {fill(key, names): fill(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [fill(item, names) for item in value]
    if not isinstance(value, str) or not ("{{" in value or "{%" in value):
        return value
    if (whole := _ONE_EXPRESSION.fullmatch(value)) and not re.search(r"\}\}[^)\]]", whole[1]):
        return evaluate(whole[1], names)
    return compiled(value).render(names)


class Case:
    """One of an exercise's cases. A field is filled in when first used, so it may refer to any `let`."""

    exposed = ()

    def __init__(self, fields: dict[str, Any], names: Mapping[str, Any]) -> None:
        self._fields, self._names = fields, names
        self._filled: dict[str, Any] = {}

    def lookup(self, name: str) -> Any:
        if name not in self._fields:
            return StrictUndefined(f"this case has no '{name}'. {suggest(name, self._fields)}")
        if name not in self._filled:
            self._filled[name] = fill(self._fields[name], self._names)
        return self._filled[name]
