"""What the grader says of one response."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

if TYPE_CHECKING:
    from paribus.grader.keys.mistake import Mistake

Status = Literal["correct", "partial", "incorrect", "unreadable", "review"]


class Verdict(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    status: Status
    score: float = 0.0  # from 0 to 1
    misconception: str | None = None
    message: str = ""  # plain text, for the student
    read_as: str = ""  # how the answer was understood, as plain text

    @property
    def pending(self) -> bool:
        """Whether the part waits for a person, or online for the student to retype it."""
        return self.status in ("unreadable", "review")


class Unreadable(Exception):
    """A response on which no judgement can be made. The message names the cause, for the student."""

    @property
    def verdict(self) -> Verdict:
        return Verdict("unreadable", message=str(self))


def scored(score: float, message: str = "", read_as: str = "", misconception: str | None = None) -> Verdict:
    """The verdict whose status follows from its score."""
    status: Status = "correct" if score >= 1 else "partial" if score > 0 else "incorrect"
    return Verdict(status, min(1.0, max(0.0, score)), misconception, message, read_as)


def diagnose(mistakes: "Sequence[Mistake]", read_as: str = "") -> Verdict:
    """The verdict on an answer that each of `mistakes` leads to.

    Nothing tells coinciding mistakes apart, so the message gives them all and the best credit counts.
    """
    if not mistakes:
        return Verdict("incorrect", read_as=read_as)
    message = " Or: ".join(dict.fromkeys(mistake.message for mistake in mistakes))
    return scored(max(mistake.credit for mistake in mistakes), message, read_as, mistakes[0].name or None)
