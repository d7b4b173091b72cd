"""A typed formula, such as a marginal effect or one group's line."""

from collections.abc import Iterator

from paribus.generator.algebra.notation import as_expression, as_typed, in_numbers, latex, plain
from paribus.generator.algebra.quantity import Derived, Figure, Operation, Quantity, Unknown
from paribus.generator.algebra.rounding import same
from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Text
from paribus.generator.draft import Draft
from paribus.generator.forms import ExpressionForm
from paribus.generator.keying.options import OPTIONS, choice_among
from paribus.generator.markdown import code, listed
from paribus.generator.quantities.arithmetic import Wrong, with_mistakes
from paribus.generator.regression import Regression
from paribus.grader.errors import ParibusError
from paribus.grader.keys.choice import Option
from paribus.grader.keys.expression import Coefficient, ExpressionKey, WrongExpression


def _swapped(node: Quantity, old: Quantity, new: Quantity) -> Quantity:
    if node is old or not node.inputs:
        return new if node is old else node
    inputs = [_swapped(child, old, new) for child in node.inputs]
    return Operation(node.name, inputs) if isinstance(node, Operation) else inputs[0]


def _near_misses(formula: Quantity, regression: Regression) -> Iterator[Quantity]:
    """Spare options, some as long as the key and some longer, since misconceptions mostly drop a term."""
    nodes = list(formula.walk())
    for unused in (b for b in regression.b if b not in nodes):
        yield formula + unused
        yield from (formula + unused * node for node in nodes if isinstance(node, Unknown))
        yield from (_swapped(formula, used, unused) for used in nodes if used in regression.b)
    used = [node for node in nodes if node in regression.b]
    yield from (_swapped(formula, one, other) for one in used for other in used)
    for unknown in {node.name: node for node in nodes if isinstance(node, Unknown)}.values():
        yield from (_swapped(formula, b, b * unknown) for b in used)


def _only_symbols(formula: Quantity, regression: Regression) -> bool:
    return all(node in regression.b for node in formula.walk() if isinstance(node, Figure))


def _spellings(regression: Regression, names: list[str], asked: Quantity) -> dict[str, tuple[str, ...]]:
    """A variable may go by its label or an alias. The only one in the answer may also be called x."""
    spellings: dict[str, tuple[str, ...]] = dict.fromkeys(names, ())
    taken = {name.casefold() for name in names}
    for role in regression.predictors:
        words = [role.variable.label, *role.variable.aliases, *["x"] * (asked.unknowns() == [role.name])]
        fresh = [
            word
            for word in dict.fromkeys(map(str.casefold, words))
            if word.replace(" ", "").isalpha() and word not in taken
        ]
        if role.name in spellings:
            spellings[role.name] = tuple(fresh)
            taken.update(fresh)
    return spellings


def ask_expression(
    draft: Draft,
    value: Quantity,
    *,
    mistakes: Wrong | None = None,
    label: str | None = None,
    options: int = OPTIONS,
    any_variable: bool = False,
) -> Asked:
    """With coefficients printed, the student may write their numbers or their symbols.

    The instruction names the answer's variables. Where those are the point, `any_variable` names them all.
    """
    asked = with_mistakes(value, mistakes)
    nodes = list(asked.walk())
    regression = draft.regression_of(asked)
    if any(isinstance(node, Figure) and node.name and node not in regression.b for node in nodes):
        raise ParibusError(
            "this holds coefficients of two models, which a student would type by the same names. "
            "Ask for a number(), or pass one model's coefficients through stated()."
        )
    numeric = all(node.shown for node in nodes if isinstance(node, Figure))
    right = asked.exact()

    wrong: dict[str, tuple[Quantity, list[str]]] = {}
    for name, slip in asked.mistakes().items():
        if not same(slip.exact(), right) and _only_symbols(slip, regression):
            wrong.setdefault(f"{slip.exact():.9g}", (slip, []))[1].append(name)
    made = [(slip, tuple(map(draft.mistake, names))) for slip, names in wrong.values()]

    def with_numbers(node: Quantity) -> str | None:
        return None if isinstance(node, Derived) else in_numbers(draft.digits)(node)

    def shown(formula: Quantity) -> str:
        return f"${latex(formula, with_numbers if numeric else as_expression)}$"

    spare = {f"{miss.exact():.9g}": miss for miss in _near_misses(asked.formula, regression)}
    choice = choice_among(
        draft,
        shown(asked),
        [Option(shown(slip), False, names) for slip, names in made],
        [
            Option(shown(miss))
            for at, miss in spare.items()
            if at not in wrong and not same(miss.exact(), right)
        ],
        options,
    )
    names = [
        *regression.model.symbols,
        *(indicator.name for indicator in regression.model.indicators.values()),
    ]
    typed = plain(asked, as_typed)
    key = ExpressionKey(
        typed,
        typed,
        _spellings(regression, names, asked),
        {b.name: Coefficient(b.exact(), b.text(draft.digits)) for b in regression.b if b.shown},
        len(regression.b) + (not regression.model.intercept),
        tuple(WrongExpression(plain(slip, as_typed), names) for slip, names in made),
    )
    notes = dict.fromkeys(note for node in nodes if isinstance(node, Derived) for note in node.notes())
    sides = [asked.symbol, latex(asked, as_expression), latex(asked, with_numbers) if numeric else ""]
    result = " = ".join(dict.fromkeys(filter(None, sides)))
    steps = [*notes, f"{asked.where}\n\n$${result}$$".lstrip()]
    if notes and f"= {sides[1]}$$" in steps[-2]:  # a note that gives the answer is the last step, not a hint
        steps[-2:] = [
            steps[-2].replace(f"= {sides[1]}$$", f"= {result.partition(sides[0] + ' = ')[2] or result}$$")
        ]
    offered = (
        [name for name in names if name != regression.model.outcome] if any_variable else asked.unknowns()
    )
    free = listed([code(name) for name in offered])
    instruction = draft.say("expression-numbers" if numeric else "expression-symbols")
    return Asked(
        ExpressionForm(f"${asked.symbol} =$" if label is None and asked.symbol else label or ""),
        key,
        f"{instruction} {draft.say('expression-variables', variables=free)}" if free else instruction,
        [Text(step) for step in steps],
        choice,
    )


expression = part(ask_expression)
