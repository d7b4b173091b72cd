"""One question of a drill, and how far the student has got with it. Each move gives a new value."""

from fsrs import Rating
from msgspec import Struct
from msgspec.structs import replace

from paribus.generator.variant import Part, Variant
from paribus.grader.verdict import Verdict
from paribus.server.drill.stock import Stocked

MOST_TRIES = 20  # at one part; then the solution is shown


class Try(Struct, frozen=True):
    boxes: tuple[str, ...]
    verdict: Verdict


class Work(Struct, frozen=True, omit_defaults=True):
    """On one part."""

    tries: tuple[Try, ...] = ()
    hints: int = 0
    done: bool = False
    agreed: bool | None = None  # the student's own judgement, where only a person can give one

    @property
    def verdict(self) -> Verdict | None:
        return self.tries[-1].verdict if self.tries else None

    @property
    def comparing(self) -> bool:
        """Whether the student is to compare an answer with the model answer."""
        return not self.done and self.verdict is not None and self.verdict.status == "review"

    @property
    def right(self) -> bool:
        return bool(self.agreed) or (self.verdict is not None and self.verdict.status == "correct")

    @property
    def slips(self) -> list[Verdict]:
        """An unreadable answer is no slip: the student types it again."""
        return [one.verdict for one in self.tries if one.verdict.status in ("partial", "incorrect")]

    @property
    def missed(self) -> bool:
        return bool(self.slips) or (self.done and not self.right)


class Task(Struct, frozen=True):
    number: int
    stocked: Stocked
    focus: str  # the topic or skill that the student picked, if any
    reason: str
    step: int  # counts the moves, so that one sent twice is made once
    work: tuple[Work, ...]
    finished: bool = False

    @property
    def variant(self) -> Variant:
        return self.stocked.variant

    @property
    def place(self) -> int:
        """That of the part in hand. Parts come singly, since a later one may give an earlier one away."""
        return sum(work.done for work in self.work)

    @property
    def part(self) -> Part:
        return self.variant.parts[self.place]

    @property
    def current(self) -> Work:
        return self.work[self.place]

    @property
    def solved(self) -> bool:
        """Every part was right at the first try."""
        return all(work.done and not work.missed for work in self.work)

    @property
    def misconceptions(self) -> dict[str, str]:
        """Each one that has shown, with what the student was told."""
        slips = (slip for work in self.work for slip in work.slips)
        return {slip.misconception: slip.message for slip in slips if slip.misconception}

    @property
    def rating(self) -> Rating | None:
        """None for a question that was left before anything went wrong."""
        if any(work.missed for work in self.work):
            return Rating.Again
        if self.solved:
            return Rating.Hard if any(work.hints for work in self.work) else Rating.Good
        return None

    def answered(self, boxes: tuple[str, ...], verdict: Verdict) -> "Task":
        kept = [one for one in self.current.tries if one.verdict.status != "unreadable"]
        done = verdict.status == "correct" or len(kept) + 1 >= MOST_TRIES
        return self._with(tries=(*kept, Try(boxes, verdict)), done=done)

    def hinted(self) -> "Task":
        return self._with(hints=min(self.current.hints + 1, len(self.part.hints)))

    def given_up(self) -> "Task":
        return self._with(done=True)

    def compared(self, agreed: bool) -> "Task":
        return self._with(done=True, agreed=agreed)

    def left(self) -> "Task":
        return replace(self, step=self.step + 1, finished=True)

    def _with(self, **changes: object) -> "Task":
        work = (*self.work[: self.place], replace(self.current, **changes), *self.work[self.place + 1 :])
        return replace(self, step=self.step + 1, work=work, finished=work[-1].done)
