"""Which misconceptions the class holds, as a share of the students who could have shown each."""

from collections import Counter, defaultdict
from typing import NamedTuple

from paribus.course.report.miskeys import Suspect
from paribus.course.report.sitting import Item, Sitting
from paribus.course.report.statistics import wilson_interval

_WIDESPREAD = 0.15  # the lower end of the interval must reach this
_FEWEST_HOLDERS = 3


class Tally(NamedTuple):
    name: str
    feedback: str
    showed: int
    could: int  # students who answered a part on which it gives an answer of its own
    items: list[Item]  # where it showed, most often first

    @property
    def share(self) -> float:
        return self.showed / self.could

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.showed, self.could)

    @property
    def widespread(self) -> bool:
        return self.showed >= _FEWEST_HOLDERS and self.interval[0] >= _WIDESPREAD


def tally_misconceptions(sitting: Sitting, suspects: list[Suspect]) -> list[Tally]:
    """Ranked by the share that is fairly sure, so that 1 of 1 does not outrank 40 of 60."""
    showed: dict[str, set[int]] = defaultdict(set)
    could: dict[str, set[int]] = defaultdict(set)
    where: dict[str, Counter[Item]] = defaultdict(Counter)
    # What the key calls a misconception there may well be the right answer.
    doubted = {(suspect.item, suspect.rival.name) for suspect in suspects if suspect.rival}
    for item, answers in sitting.items.items():
        # Some are found in the answer and not listed in the key, such as a sentence that claims a cause.
        unlisted = {name for one in answers if (name := one.misconception) and name not in one.diagnosable}
        for answer in answers:
            for name in () if answer.blank else answer.diagnosable | unlisted:
                if (item, name) in doubted:
                    continue
                could[name].add(answer.student)
                if name == answer.misconception:
                    showed[name].add(answer.student)
                    where[name][item] += 1
    held = [
        Tally(
            name,
            sitting.feedback[name],
            len(who),
            len(could[name]),
            [one for one, _ in where[name].most_common()],
        )
        for name, who in showed.items()
    ]
    return sorted(held, key=lambda one: (not one.widespread, -one.interval[0], one.name))
