"""Tick all that apply, drawn from pools of true and of false statements."""

from collections.abc import Mapping
from random import Random
from typing import Any

from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Text
from paribus.generator.draft import Draft
from paribus.generator.forms import MultipleForm
from paribus.generator.markdown import escape
from paribus.generator.parts.choice import check_no_verdicts, option_text, wrong_options
from paribus.generator.soundness import require
from paribus.grader.errors import ParibusError
from paribus.grader.keys.choice import ChoiceKey, Option

DRAWS = 24  # of the statements, in search of a set whose lengths give nothing away


def _drawn(
    true: list[Option], false: list[Option], ticks: int, count: int, paired: bool, random: Random
) -> list[Option]:
    """Which ranks in length are true is drawn first, evenly, and the statements are then found to suit it."""
    wanted = set(random.sample(range(count), ticks))

    def misplaced(options: list[Option]) -> int:
        ranked = sorted(options, key=lambda option: len(option.text))
        return sum(option.correct != (rank in wanted) for rank, option in enumerate(ranked))

    def draw() -> list[Option]:
        if not paired:
            return random.sample(true, ticks) + random.sample(false, count - ticks)
        places = random.sample(range(len(true)), count)
        return [true[place] for place in places[:ticks]] + [false[place] for place in places[ticks:]]

    return random.sample(min((draw() for _ in range(DRAWS)), key=misplaced), count)


def ask_multiple(draft: Draft, right: Any, wrong: Any, *, options: int = 5, paired: bool = False) -> Asked:
    """`right` is a list of statements, or `{statement: reason}`. At least one of each sort is shown.

    In `paired` pools, the statements at the same place are on the same point, and only one of them is shown.
    """
    right = [right] if isinstance(right, str) else right
    right = right if isinstance(right, Mapping) else dict.fromkeys(right, "")
    check_no_verdicts(right)
    reasons = {option_text(text): option_text(reason) for text, reason in right.items()}
    true, false = [Option(text, True) for text in reasons], wrong_options(draft, wrong)
    if not true or not false:
        raise ParibusError("give at least one true statement and one false one.")
    if paired and (len(true) != len(false) or len(true) < 2):
        raise ParibusError(
            "paired pools need as many false statements as true ones, and at least two of each."
        )
    random, count = draft.steady(), min(options, len(true) if paired else len(true) + len(false))
    ticks = random.randint(max(1, count - len(false)), min(len(true), count - 1))
    shown = _drawn(true, false, ticks, count, paired, random)
    require(len({option.text for option in shown}) == count, "the options differ as displayed")
    require(reasons.keys().isdisjoint(option.text for option in false), "no statement is both true and false")
    lines = [
        f"- **{chr(65 + place)} is {'right' if option.correct else 'wrong'}.** "
        + (
            reasons[option.text]
            if option.correct
            else " ".join(escape(made.message) for made in option.mistakes)
        )
        for place, option in enumerate(shown)
    ]
    form = MultipleForm(tuple(option.text for option in shown))
    return Asked(form, ChoiceKey(tuple(shown), True), draft.say("tick-all"), [Text("\n".join(lines))])


multiple = part(ask_multiple)
