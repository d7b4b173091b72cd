"""Everything that the report says of one exam, as plain values."""

from typing import NamedTuple

from paribus.course.record.database import Record
from paribus.course.record.packing import unpack
from paribus.course.report.copying import Copying, find_matches
from paribus.course.report.fairness import Fairness, compare_draws
from paribus.course.report.items import ItemSummary, Scores, summarise_item, summarise_scores
from paribus.course.report.misconceptions import Tally, tally_misconceptions
from paribus.course.report.miskeys import Suspect, find_suspects
from paribus.course.report.sitting import Points, read_sitting
from paribus.generator.bank import Bank
from paribus.generator.variant import Exam

_MOST_TARGETS = 6
_TARGETS_IF_NONE_IS_WIDESPREAD = 3


class Findings(NamedTuple):
    exam: Exam
    bank: Bank | None
    students: int
    absent: int
    pending: int
    ruled: list[str]
    unanswered: list[str]
    scores: Scores | None  # None until something has been marked
    items: list[ItemSummary]
    suspects: list[Suspect]
    misconceptions: list[Tally]
    fairness: Fairness
    copying: Copying

    @property
    def widespread(self) -> list[Tally]:
        return [held for held in self.misconceptions if held.widespread]

    @property
    def targets(self) -> list[Tally]:
        """What the drill bank aims at."""
        return self.widespread[:_MOST_TARGETS] or self.misconceptions[:_TARGETS_IF_NONE_IS_WIDESPREAD]


def examine(record: Record) -> Findings:
    sitting = read_sitting(record)
    points = Points(sitting)
    bank: Bank | None = unpack(record.recipe()[0], Bank | None)  # type: ignore[arg-type]
    items = [summarise_item(item, answers, points) for item, answers in sitting.items.items()]
    # Each student may have had another order, so questions stand in the bank's.
    picks = [pick.id for pick in bank.picks] if bank else []
    items.sort(key=lambda summary: (_place(summary.item.slot, picks), summary.item.exercise))
    suspects = find_suspects(sitting, points, items)
    return Findings(
        record.exam,
        bank,
        len(sitting.students),
        sitting.absent,
        sitting.pending,
        sorted(sitting.ruled),
        sorted(sitting.unanswered),
        summarise_scores(points) if items else None,
        items,
        suspects,
        tally_misconceptions(sitting, suspects),
        compare_draws(sitting, points),
        find_matches(sitting),
    )


def _place(slot: str, picks: list[str]) -> tuple[int, int, str]:
    """A pick that draws several questions fills the slots `id-1`, `id-2` and so on."""
    pick = slot if slot in picks else slot.rpartition("-")[0]
    return picks.index(pick) if pick in picks else len(picks), len(slot), slot
