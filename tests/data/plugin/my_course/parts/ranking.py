"""Put names in order, with credit for each pair that is the right way round."""

from itertools import combinations

from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Text
from paribus.generator.forms import SentenceForm
from paribus.grader.custom import OwnKey, WrongAnswer
from paribus.grader.verdict import Unreadable, diagnose, scored


class Ranking(OwnKey):
    order: tuple[str, ...]

    def judge(self, typed):
        names = [name.strip().casefold() for name in typed.split("<")]
        if sorted(names) != sorted(self.order):
            raise Unreadable("Give each name once, with < between.")
        if tuple(names) == self.order[::-1]:
            return diagnose(self.wrong[0].mistakes)
        pairs = [names.index(low) < names.index(high) for low, high in combinations(self.order, 2)]
        return scored(sum(pairs) / len(pairs))


def ask_ranking(draft, sizes):
    order = tuple(name.casefold() for name in sorted(sizes, key=sizes.get))
    backwards = WrongAnswer(" < ".join(order[::-1]), (draft.mistake("ranked-backwards"),))
    key = Ranking(order, answer=" < ".join(order), wrong=(backwards,))
    return Asked(SentenceForm(), key.stored(), "Put < between the names.", [Text(key.answer)])


ranking = part(ask_ranking)
