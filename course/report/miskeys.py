"""Items whose key looks wrong.

Every student has other numbers, so there is no one wrong answer to count. What students can share is a
rival to the key: a named derivation, an option's text, or a multiple of their own key. A misconception is
a rival too, but it thins out among the strong students, whereas the true answer to a miskeyed item gathers
there.

On a choice, the options differ between versions, and the true answer may go by several names. What is left
to see is that few earn the mark, and the strong no more often than the weak. Either may be chance in a
sound item, so the two are weighed together.
"""

from collections import Counter
from typing import Literal, NamedTuple

import numpy as np

from paribus.course.report.items import ItemSummary
from paribus.course.report.sitting import Item, Marked, Points, Sitting
from paribus.course.report.statistics import (
    FEWEST,
    LEVEL,
    Curves,
    Numbers,
    at_most,
    bayes_factor,
    correlation,
)

_NEAR = 0.05  # of the key
_HARDLY_ANY = 0.1  # of the stronger half
_HARD = 1 / 3  # the share of the stronger half who would still solve a hard but sound item
_SOUND = Curves(intercept=(0.5, 1.1), slope=(0.7, 0.35))
_MISKEYED = Curves(intercept=(-1.5, 0.8), slope=(-0.3, 0.4))  # the key is then a distractor

Sign = Literal["rival", "negative", "unsolved", "flat"]


class Rival(NamedTuple):
    kind: Literal["derivation", "option", "multiple", "near"]
    name: str = ""


class Support(NamedTuple):
    """How one half of the class answered, blanks aside."""

    students: int
    key: int
    rival: int


class Suspect(NamedTuple):
    item: Item
    sign: Sign
    rival: Rival | None
    strong: Support
    weak: Support
    discrimination: float | None
    example: str  # the id of the strongest student who lost the mark


def find_suspects(sitting: Sitting, points: Points, summaries: list[ItemSummary]) -> list[Suspect]:
    found = (_suspect(sitting, points, summary, LEVEL / len(summaries)) for summary in summaries)
    return [suspect for suspect in found if suspect]


def _suspect(sitting: Sitting, points: Points, summary: ItemSummary, level: float) -> Suspect | None:
    ability = points.ability(summary.item.slot)
    answers = [
        one for one in sitting.items[summary.item] if not (one.blank or np.isnan(ability[one.student]))
    ]
    answers.sort(key=lambda answer: -ability[answer.student])
    wrong = [answer for answer in answers if answer.score < 1]
    if len(answers) < FEWEST or not wrong:
        return None
    upper, lower = answers[: len(answers) // 2], answers[len(answers) // 2 :]
    rivals = Counter(filter(None, map(_rival, upper)))
    rival = max(rivals, key=rivals.__getitem__, default=None)
    strong, weak = _support(upper, rival), _support(lower, rival)
    sign: Sign
    if rival and _prevails(rival, strong, answers, ability):
        sign = "rival"
    elif summary.discrimination and summary.discrimination.p_negative < level:
        sign = "negative"
    elif _unsolved(upper, level):
        sign = "unsolved"
    elif _like_a_distractor(answers, ability):
        sign = "flat"
    else:
        return None
    if sign != "rival" and strong.rival <= max(strong.key, strong.students / 3):
        rival = None
    r = summary.discrimination.r if summary.discrimination else None
    example = next(answer for answer in wrong if rival in (None, _rival(answer)))
    return Suspect(summary.item, sign, rival, strong, weak, r, sitting.students[example.student].id)


def _rival(answer: Marked) -> Rival | None:
    if answer.misconception:
        return Rival("derivation", answer.misconception)
    if answer.option:
        return Rival("option", answer.option)
    if answer.number and answer.key and answer.key.value:
        ratio = answer.number / answer.key.value
        return Rival("near") if abs(ratio - 1) <= _NEAR else Rival("multiple", f"{float(f'{ratio:.2g}'):g}")
    return None


def _support(answers: list[Marked], rival: Rival | None) -> Support:
    agreed = sum(_rival(answer) == rival for answer in answers) if rival else 0
    return Support(len(answers), sum(answer.score >= 1 for answer in answers), agreed)


def _prevails(rival: Rival, strong: Support, answers: list[Marked], ability: Numbers) -> bool:
    """Most strong students give it, clearly more than give the key, and it is no mark of weakness."""
    if strong.rival < strong.students / 2 or at_most(strong.key, strong.key + strong.rival, 0.5) > LEVEL:
        return False
    gave = np.array([_rival(answer) == rival for answer in answers], dtype=float)
    trend = correlation(gave, ability[[answer.student for answer in answers]])
    # On an easy item nearly all give the true answer, and the trend's sign is down to chance.
    return trend is None or trend.r > 0 or strong.key <= _HARDLY_ANY * strong.students


def _like_a_distractor(answers: list[Marked], ability: Numbers) -> bool:
    scores, students = np.array([one.score for one in answers]), [one.student for one in answers]
    # Set on simulated classes, so that this adds next to no false alarms. Small ones need more evidence.
    enough = max(20, 1200 / len(answers))
    return bayes_factor(scores, ability[students], _MISKEYED, _SOUND) > enough


def _unsolved(upper: list[Marked], level: float) -> bool:
    earned = sum(answer.score for answer in upper)
    return earned <= _HARDLY_ANY * len(upper) and at_most(earned, len(upper), _HARD) < level
