"""What each learning management system can carry."""

from msgspec import Struct


class Target(Struct, frozen=True):
    name: str
    whole_problems: bool = False  # several parts in one question
    numbers: bool = True  # a typed number, with a tolerance
    decimals: int | None = None  # to which a typed number is rounded before it is marked
    number_gaps: bool = False  # several typed numbers in one question
    dropdowns: bool = False
    choice_credit: bool = False  # part credit for a wrong option
    number_credit: bool = False  # part credit for a wrong number
    ticks_as_ours: bool = True  # whether tick boxes score (right - wrong) / right options
    downloads: bool = True
    figures: int | None = None  # the most that a question can show


MOODLE = Target(
    "Moodle", whole_problems=True, number_gaps=True, dropdowns=True, choice_credit=True, number_credit=True
)
CANVAS = Target("Canvas", decimals=4, dropdowns=True)
QTI21 = Target("QTI 2.1", number_gaps=True, dropdowns=True, choice_credit=True, number_credit=True)
BLACKBOARD = Target("Blackboard", ticks_as_ours=False, downloads=False)
BRIGHTSPACE = Target(
    "Brightspace", numbers=False, choice_credit=True, ticks_as_ours=False, downloads=False, figures=1
)
