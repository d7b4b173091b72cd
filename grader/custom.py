"""Kinds of part that bring their own key and their own way of judging, each in one module of `parts/`."""

import logging
from functools import cache
from importlib import import_module

import msgspec

from paribus.grader.errors import ParibusError
from paribus.grader.keys.custom import CustomKey, WrongAnswer
from paribus.grader.plugins import by_short_name
from paribus.grader.verdict import Unreadable, Verdict


class OwnKey(msgspec.Struct, frozen=True, kw_only=True):
    """A kind's module has one subclass of this, which adds fields of plain data and says how to `judge`."""

    answer: str  # earns full marks
    wrong: tuple[WrongAnswer, ...] = ()  # what misconceptions lead to; `paribus check` tries each

    def judge(self, typed: str) -> Verdict:
        """The verdict on an answer that is not blank. It may raise `Unreadable`."""
        raise NotImplementedError

    def stored(self) -> CustomKey:
        facts = msgspec.json.decode(msgspec.json.encode(self))
        del facts["answer"], facts["wrong"]
        key = CustomKey(type(self).__module__.rpartition(".")[2], self.answer, facts, self.wrong)
        _restored(key)  # a key that could not be graded fails now, before any student sees it
        return key


def grade(key: CustomKey, typed: str) -> Verdict:
    own = _restored(key)
    try:
        return own.judge(typed)
    except Unreadable:
        raise
    except Exception:  # one odd answer must neither lose its marks nor stop the class from being graded
        logging.getLogger("paribus").exception("The part kind '%s' failed on %.200r", key.kind, typed)
        return Verdict("review", message="This answer could not be judged automatically.")


def _restored(key: CustomKey) -> OwnKey:
    fields = {**key.facts, "answer": key.answer, "wrong": key.wrong}
    try:
        return msgspec.convert(fields, _key_class(key.kind), str_keys=True)
    except msgspec.ValidationError as error:
        raise ParibusError(
            f"A key does not fit the part kind '{key.kind}' as it is installed here: {error}. "
            "If the exam is already built, install the version of the plug-in that built it."
        ) from None


@cache
def _key_class(kind: str) -> type[OwnKey]:
    # A record only picks among the installed modules of `parts/`. Nothing that it holds is imported.
    name = by_short_name("paribus.generator.parts").get(kind)
    members = vars(import_module(name)).values() if name else ()
    classes = [one for one in members if isinstance(one, type) and issubclass(one, OwnKey)]
    match [one for one in classes if one.__module__ == name]:
        case [only]:
            return only
    raise ParibusError(
        f"The part kind '{kind}' is not installed here. Install the plug-in that has it: "
        f"a module parts/{kind}.py with one subclass of OwnKey."
    )
