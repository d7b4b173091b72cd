"""A typed number."""

from paribus.generator.algebra.quantity import Quantity
from paribus.generator.asked import Asked, part
from paribus.generator.draft import Draft
from paribus.generator.forms import NumberForm
from paribus.generator.keying.number_key import number_key, rounding_instruction
from paribus.generator.keying.options import OPTIONS, number_choice
from paribus.generator.keying.working import own_fit_step, working
from paribus.generator.markdown import unescape
from paribus.generator.quantities.arithmetic import Wrong, with_mistakes


def ask_number(
    draft: Draft,
    value: Quantity | float,
    *,
    decimals: int | None = None,
    mistakes: Wrong | None = None,
    unit: str | None = None,
    arithmetic: bool = True,
    options: int = OPTIONS,
) -> Asked:
    asked = with_mistakes(value, mistakes)
    keyed = number_key(draft, asked, decimals, arithmetic)
    steps = working(draft, [(asked, keyed.key.answer)])
    return Asked(
        NumberForm(keyed.decimals, asked.unit_label if unit is None else unescape(unit)),
        keyed.key,
        rounding_instruction(draft, keyed),
        [*own_fit_step(draft, asked), *steps] if keyed.own_fit else steps,
        number_choice(draft, keyed, options),
        asked,
    )


number = part(ask_number)
