"""A kind on a form with options: full marks for ticking any of the right ones and no other."""

from paribus.generator.asked import Asked, part
from paribus.generator.forms import MultipleForm
from paribus.grader.custom import OwnKey
from paribus.grader.verdict import scored


class AnyOne(OwnKey):
    def judge(self, typed):
        if typed == "a bug":
            raise RuntimeError
        return scored(float(set(typed.split(", ")) <= set(self.answer.split(", "))))


def ask_any_one(draft, right, wrong):
    options = draft.steady().sample([*right, *wrong], len(right) + len(wrong))
    letters = [chr(65 + place) for place, option in enumerate(options) if option in right]
    return Asked(MultipleForm(tuple(options)), AnyOne(answer=", ".join(letters)).stored(), "", [])


any_one = part(ask_any_one)
