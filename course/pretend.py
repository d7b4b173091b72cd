"""A simulated class: students who know, slip, and hold misconceptions."""

from collections.abc import Collection, Iterator
from random import Random

from paribus.course.marking.rulings import current_keys
from paribus.course.record.database import Record
from paribus.course.record.papers import in_batches, list_students
from paribus.grader.keys import ChoiceKey, CustomKey, ExpressionKey, GapsKey, IntervalKey, Key, NumberKey
from paribus.grader.keys.mistake import Mistake

Answers = list[tuple[str, str, str]]


def pretend_answers(record: Record, seed: str) -> Iterator[tuple[str, str, str]]:
    """Student, part and typed answer.

    Each misconception has its own hold on the class and each student an ability. A student who holds a
    misconception acts on it wherever it applies, so that a report has something real to find.
    """
    for batch in in_batches(student.id for student in list_students(record)):
        for student, slot, _, keys in current_keys(record, batch):
            weakness = Random(f"{seed} {student}").betavariate(2, 3)
            for part, both in keys.items():
                chance = Random(f"{seed} {student} {slot}.{part}")
                held = [
                    typed
                    for name, typed in mistaken_answers(both.key)
                    if _holds(seed, student, name, weakness)
                ]
                if held:
                    typed = chance.choice(held)
                else:
                    typed = _slip(both.key, chance) if chance.random() < weakness / 3 else both.key.answer
                yield student, f"{slot}.{part}", typed


def _holds(seed: str, student: str, misconception: str, weakness: float) -> bool:
    spread = Random(f"{seed} {misconception}").random() ** 4  # most are rare, and a few are rife
    return Random(f"{seed} {student} {misconception}").random() < 1.5 * spread * weakness


def mistaken_answers(key: Key) -> list[tuple[str, str]]:
    """Each misconception that the key knows, with what a student who held it would type."""
    typed: list[tuple[tuple[Mistake, ...], str]] = []
    match key:
        case NumberKey():
            typed = [(wrong.mistakes, _written(wrong.value, wrong.tolerance)) for wrong in key.wrong]
        case IntervalKey():
            typed = [(wrong.mistakes, f"[{wrong.lower:.6g}, {wrong.upper:.6g}]") for wrong in key.wrong]
        case ChoiceKey():
            typed = [(option.mistakes, chr(65 + place)) for place, option in enumerate(key.options)]
        case ExpressionKey():
            typed = [(wrong.mistakes, wrong.expression) for wrong in key.wrong]
        case CustomKey():
            typed = [(wrong.mistakes, wrong.typed) for wrong in key.wrong]
        case GapsKey():
            typed = [
                (wrong.mistakes, "; ".join(f"{value:.6g}" for value in wrong.values)) for wrong in key.wrong
            ]
    return [(mistakes[0].name, text) for mistakes, text in typed if mistakes and mistakes[0].name]


def _written(value: float, tolerance: float) -> str:
    """With as few decimals, from two up, as keep it well within the tolerance."""
    return next(
        (f"{value:.{n}f}" for n in range(2, 12) if abs(round(value, n) - value) < tolerance * 0.9),
        repr(value),
    )


def _slip(key: Key, chance: Random) -> str:
    if isinstance(key, NumberKey):
        return _written(key.value * chance.uniform(0.3, 1.9), key.tolerance)
    if isinstance(key, ChoiceKey):
        return chr(65 + chance.randrange(len(key.options)))
    return ""


def as_if_miskeyed(record: Record, answers: Answers, part: str) -> Answers:
    """The answers to expect had the key to `part` traded places with one of its misconceptions."""
    slot, _, name = part.partition(".")
    traded = {}
    for batch in in_batches(student.id for student in list_students(record)):
        for student, _, _, keys in current_keys(record, batch, [slot]):
            key = keys[name].key
            if mistaken := mistaken_answers(key):
                _, rival = min(mistaken)
                traded[student, part, key.answer], traded[student, part, rival] = rival, key.answer
    return [(who, asked, traded.get((who, asked, typed), typed)) for who, asked, typed in answers]


def with_copier(answers: Answers, copier: str, source: str, parts: Collection[str] | None = None) -> Answers:
    """One student hands in another's answers to these parts, or to all."""
    seen = {part: typed for who, part, typed in answers if who == source and (parts is None or part in parts)}
    return [(who, part, seen.get(part, typed) if who == copier else typed) for who, part, typed in answers]
