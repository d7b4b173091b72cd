"""A sentence with blanks: "A [blank] change in X goes with a [blank] change in Y"."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from paribus.generator.algebra.quantity import Derived, Quantity, derived
from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Text
from paribus.generator.draft import Draft
from paribus.generator.forms import GAP, BlanksForm
from paribus.generator.keying.gaps import Gap, gaps_key
from paribus.generator.keying.number_key import Keyed, number_key, rounding_instruction
from paribus.generator.keying.options import shuffled
from paribus.generator.keying.working import working
from paribus.generator.markdown import escape, unescape
from paribus.generator.parts.choice import option_text, wrong_options
from paribus.grader.errors import ParibusError
from paribus.grader.keys.choice import ChoiceKey, Option


def _words(draft: Draft, answer: Sequence[Any]) -> ChoiceKey:
    right = unescape(option_text(answer[0]))
    wrong = {unescape(option.text): option.mistakes for option in wrong_options(draft, answer[1:])}
    options = [Option(text, False, mistakes) for text, mistakes in wrong.items() if text != right]
    if not options or any(";" in text for text in (right, *wrong)):
        raise ParibusError("a blank of words needs [right, wrong, ...], with no ';' in them.")
    return shuffled(Option(right, True), options, draft.steady())


def ask_blanks(draft: Draft, sentence: str, *answers: Any, decimals: int | None = None) -> Asked:
    """Each ___ takes the next answer: a quantity, or a list of words with the right one first."""
    pieces = re.split(r"_{3,}", option_text(sentence))
    if len(pieces) != len(answers) + 1:
        raise ParibusError(f"the sentence has {len(pieces) - 1} blanks (___) and {len(answers)} answers.")
    gaps: list[Gap] = []
    worked: list[tuple[Derived, str]] = []
    for answer in answers:
        if isinstance(answer, Quantity | int | float):
            gaps.append(keyed := number_key(draft, asked := derived(answer), decimals))
            worked += [(asked, keyed.key.answer)] if isinstance(answer, Derived) else []
        elif isinstance(answer, Sequence) and not isinstance(answer, str | Mapping):
            gaps.append(_words(draft, answer))
        else:
            raise ParibusError(f"'{answer}' can't fill a blank. Give a quantity, or [right, wrong, ...].")

    def filled(entries: list[str]) -> str:
        return "".join(piece + escape(entry) for piece, entry in zip(pieces, [*entries, ""], strict=True))

    key, choice = gaps_key(draft, gaps, filled)
    finest = max((gap for gap in gaps if isinstance(gap, Keyed)), key=lambda gap: gap.decimals, default=None)
    rounding = f" {rounding_instruction(draft, finest, units=False)}" if finest and not finest.whole else ""
    form = BlanksForm(
        GAP.join(pieces),
        tuple(() if isinstance(gap, Keyed) else tuple(o.text for o in gap.options) for gap in gaps),
    )
    steps = working(draft, worked) if worked else []
    return Asked(
        form, key, draft.say("fill-blanks") + rounding, [*steps, Text(filled(key.answer.split("; ")))], choice
    )


blanks = part(ask_blanks)
