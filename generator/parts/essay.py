"""A written answer with a rubric, which a person marks."""

from collections.abc import Mapping

from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Text
from paribus.generator.draft import Draft
from paribus.generator.forms import EssayForm
from paribus.generator.markdown import unescape
from paribus.generator.parts.choice import option_text
from paribus.grader.errors import ParibusError
from paribus.grader.keys.essay import Criterion, EssayKey


def ask_essay(draft: Draft, answer: str, rubric: Mapping[str, float], *, lines: int = 6) -> Asked:
    """`rubric` gives each thing that a full answer does, with its weight."""
    if not isinstance(rubric, Mapping) or not rubric or min(rubric.values()) <= 0:
        raise ParibusError('give the rubric as {"what a full answer does": weight}, with weights above 0.')
    whole, model = sum(rubric.values()), option_text(answer)
    criteria = tuple(
        Criterion(unescape(option_text(text)), weight / whole) for text, weight in rubric.items()
    )
    listing = "\n".join(f"- {option_text(text)}" for text in rubric)
    steps = [Text(f"{draft.say('rubric')}\n\n{listing}"), Text(model)]
    return Asked(EssayForm(lines), EssayKey(criteria, unescape(model)), "", [*steps])


essay = part(ask_essay)
