"""What a student knows, and when it should come back: an FSRS card for each skill and misconception."""

from datetime import UTC, datetime
from typing import Literal

from fsrs import Card, Rating, Scheduler, State
from msgspec import Struct
from msgspec.structs import replace

Kind = Literal["skill", "misconception"]
Level = Literal["new", "shaky", "learning", "solid"]

_SCHEDULER = Scheduler(enable_fuzzing=False, maximum_interval=60)  # days: a term is short


class Memory(Struct, frozen=True, array_like=True):
    kind: Kind
    name: str
    exercise: str  # where it was last met
    message: str = ""  # of a misconception, what the student was told
    card: Card | None = None
    due: float = 0.0
    level: Level = "new"
    seen: int = 0
    missed: int = 0

    def reviewed(self, rating: Rating, now: float) -> "Memory":
        before = self.card or Card(card_id=0)  # without an id it would sleep, to take one from the clock
        card, _ = _SCHEDULER.review_card(before, rating, datetime.fromtimestamp(now, UTC))
        missed = rating == Rating.Again
        level: Level = "shaky" if missed else "solid" if card.state == State.Review else "learning"
        return replace(
            self,
            card=card,
            due=card.due.timestamp(),
            level=level,
            seen=self.seen + 1,
            missed=self.missed + missed,
        )


Memories = dict[tuple[Kind, str], Memory]
