"""Corrected keys, from an edited copy of keys.csv or from a mended bank."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from paribus.course.answers.intake import Answer
from paribus.course.answers.typed import HEADINGS, read_responses
from paribus.course.marking.rulings import Kind, Ruling, Rulings
from paribus.course.progress import count, track
from paribus.course.record import papers, tables
from paribus.course.record.database import Record
from paribus.course.record.packing import PartKeys, VariantKeys, pack, unpack
from paribus.generator.blocks import Block
from paribus.generator.forms import NumberForm
from paribus.generator.spreadsheet import read_table
from paribus.generator.variant import Part, Version
from paribus.generator.workers import Workers
from paribus.grader.choice import read_choice
from paribus.grader.errors import ParibusError
from paribus.grader.grade import grade_response
from paribus.grader.keys import ChoiceKey, CodeKey, ExpressionKey, GapsKey, IntervalKey, Key, NumberKey
from paribus.grader.typography import plain
from paribus.grader.verdict import Unreadable
from paribus.publisher.markup import to_plain

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_CONCLUSIVE = 4  # the weight of one number that agrees, in letters


class _Row(NamedTuple):
    """A row of the file, beside the keys to the part that it is about."""

    answer: Answer
    built: PartKeys
    present: PartKeys  # before any widening, within which a correction might hide


def corrections_from_sheet(record: Record, path: Path) -> list[Ruling]:
    """A ruling for each answer in the file that the present key would not give full marks."""
    reading = read_responses(record, read_table(path, HEADINGS))
    if reading.problems:
        raise ParibusError(reading.problems[0])
    answers = {(answer.student, answer.part): answer for answer in reading.answers if answer.text}
    rulings, rows = Rulings(record), defaultdict(list)
    for batch in papers.in_batches(dict.fromkeys(student for student, _ in answers)):
        for student, held, packed in papers.held_keys(record, batch, None):
            for name, built in unpack(packed, VariantKeys).items():
                if answer := answers.get((student, part := f"{held.slot}.{name}")):
                    present = rulings.corrected_keys(part, held.version) or built
                    rows[part, held.version].append(_Row(answer, built, present))
    _refuse_outdated(record, [row for shared in rows.values() for row in shared])
    edits = ((place, _edited(shared)) for place, shared in rows.items())
    return [_ruling(part, "key", version, _corrected(row)) for (part, version), row in edits if row]


def _refuse_outdated(record: Record, rows: list[_Row]) -> None:
    """A copy from before a make-up or an LMS's draw would pass off one version's keys as another's."""
    by_student = defaultdict(list)
    for row in rows:
        by_student[row.answer.student].append(row)
    for student, own in by_student.items():
        if all(_same(row.answer.text, row.present.key.answer) for row in own):
            continue
        answered = record.select(tables.responses, "version").where(tables.responses.c.student == student)
        versions = {student, *record.db.scalars(answered.distinct())}
        if any(_evidence(record, version, own) >= _CONCLUSIVE for version in versions):
            raise ParibusError(
                f"{own[0].answer.source}: these are the keys to a version that {student} no longer holds. "
                "Make the corrections in a fresh copy of keys.csv."
            )


def _evidence(record: Record, version: str, rows: list[_Row]) -> int:
    """How much better a student's rows fit this version than what is held. A letter may fit by chance."""
    other = {
        f"{slot}.{name}": keys.key.answer
        for (slot, _), packed in papers.packed_variants(record, "keys", [version]).items()
        for name, keys in unpack(packed, VariantKeys).items()
    }
    return sum(
        (1 if isinstance(built.key, ChoiceKey) else _CONCLUSIVE)
        * (_same(answer.text, other.get(answer.part, "")) - _same(answer.text, built.key.answer))
        for answer, built, _ in rows
    )


def _edited(shared: list[_Row]) -> _Row | None:
    """Students who hold one version share its key, so it is enough to edit the row of one."""
    changed = [row for row in shared if not _still_right(row.present.key, row.answer.text)]
    if not changed:
        return None
    first = changed[0]
    # A row that gives the built key may undo a correction, or just have been left as it was.
    rivals = shared if _still_right(first.built.key, first.answer.text) else changed
    for row in rivals:
        if not _same(row.answer.text, first.answer.text):
            raise ParibusError(
                f"{first.answer.source} and {row.answer.source} give different keys to {row.answer.part} "
                "of a version that both students hold. Make them agree."
            )
    return first


def _corrected(row: _Row) -> PartKeys:
    answer = row.answer
    try:
        if answer.doubt:
            raise ValueError(answer.doubt)
        key = _with_answer(row.present.key, answer.text)
    except (Unreadable, ValueError) as problem:
        raise ParibusError(
            f"{answer.source}: '{answer.text[:60]}' can't be the key to {answer.part}. {problem}"
        ) from None
    return PartKeys(key, _rekeyed(row.present.as_choice, key))


def _ruling(part: str, kind: Kind, version: str, keys: PartKeys) -> Ruling:
    return Ruling(part, kind, msgspec.json.encode(keys).decode(), version)


def _same(typed: str, answer: str) -> bool:
    """Whatever the spacing, and the zeros that a spreadsheet drops."""
    if re.fullmatch(_NUMBER, typed) and re.fullmatch(_NUMBER, answer):
        return float(typed) == float(answer)
    return typed.split() == answer.split()


def _still_right(key: Key, typed: str) -> bool:
    if _same(typed, key.answer):
        return True
    return not isinstance(key, CodeKey) and grade_response(key, typed).status == "correct"


def _with_answer(key: Key, typed: str) -> Key:
    """The key with another right answer. What was derived along with the old one goes with it."""
    match key:
        case NumberKey():
            return _with_number(key, typed)
        case IntervalKey():
            ends = re.fullmatch(rf"[\[(]?\s*({_NUMBER})\s*(?:, |;|to)\s*({_NUMBER})\s*[\])]?", plain(typed))
            if ends is None:
                raise ValueError("Write it as [lower, upper].")
            return IntervalKey(_with_number(key.lower, ends[1]), _with_number(key.upper, ends[2]), typed)
        case ChoiceKey():
            return _with_right(key, read_choice(key, typed))
        case GapsKey():
            cells = [cell.strip() for cell in typed.split(";")]
            if len(cells) != len(key.gaps):
                raise ValueError(f"It needs {count(len(key.gaps), 'value')} with ; between.")
            gaps: Any = (
                gap if _still_right(gap, cell) else _with_answer(gap, cell)
                for gap, cell in zip(key.gaps, cells, strict=True)
            )
            return GapsKey(tuple(gaps), typed)
        case ExpressionKey():
            if (verdict := grade_response(key, typed)).pending:
                raise ValueError(verdict.message)
            return replace(key, expression=verdict.read_as, answer=typed)
    raise ValueError("A key of this kind is more than its model answer: mend the bank, and use --bank.")


def _with_right(key: ChoiceKey, right: Collection[int]) -> ChoiceKey:
    options = (
        replace(option, correct=True, mistakes=()) if place in right else replace(option, correct=False)
        for place, option in enumerate(key.options)
    )
    return replace(key, options=tuple(options))


def _with_number(key: NumberKey, typed: str) -> NumberKey:
    number = plain(typed).removesuffix("%" if key.unit == "percent" else "")
    if not re.fullmatch(_NUMBER, number):
        raise ValueError("Write a plain number, with a decimal point.")
    return replace(key, value=float(number), answer=typed, also=(), follow=())


def corrections_from_bank(record: Record, source: str | Path, workers: Workers) -> list[Ruling]:
    """Make each version again from a mended bank, and take its keys.

    A key serves only where the student was shown the very same question. A mended exercise may draw some
    versions afresh to keep them sound; those are left without a key, and their answers go to review.
    """
    from paribus.generator.bank import load_bank
    from paribus.generator.version import generate_versions, warm_up

    bank, (_, seed, _), rulings = load_bank(source), record.recipe(), Rulings(record)
    versions, corrected = list(papers.version_codes(record)), []
    matched: set[str] = set()
    redrawn: list[Ruling] = []
    work, ready = partial(generate_versions, bank, seed), partial(warm_up, bank)
    with workers.map_chunks(work, versions, seconds=len(versions) / 20, chunk=8, warm_up=ready) as made:
        for version in track(made, "Making the keys", len(versions)):
            mended = _standalone_parts(version)
            for name, old in _standalone_parts(papers.load_version(record, version.id)).items():
                earlier = rulings.corrected_keys(name, version.id)
                if name in mended and (keys := _keys_as_asked(old, mended[name])):
                    matched.add(name)
                    built = PartKeys(old.key, old.as_choice)
                    # Where the bank is unmended, it has nothing to say against a correction by hand.
                    stands = keys == built and rulings.is_corrected_by_hand(name, version.id)
                    if keys != (earlier or built) and not stands:
                        corrected.append(_ruling(name, "bank-key", version.id, keys))
                elif not earlier:
                    redrawn.append(Ruling(name, "no-key", version=version.id))
    if lost := sorted({ruling.part for ruling in redrawn} - matched):
        raise ParibusError(
            f"With {source}, {lost[0]} is not the question that was asked, so its key can't be used. "
            "Change only what makes the key, or use --keys or --accept."
        )
    # Students added later are built from the mended bank.
    record.db.execute(tables.exams.update().where(tables.exams.c.id == record.id).values(bank=pack(bank)))
    miskeyed = {ruling.part for ruling in corrected}
    return corrected + [ruling for ruling in redrawn if ruling.part in miskeyed]


def _standalone_parts(version: Version) -> dict[str, Part]:
    """Each part, with all that was shown before it as its lead."""
    parts = {}
    for question in version.questions:
        lead: tuple[Block, ...] = ()
        for part in question.variant.parts:
            lead += part.lead
            parts[f"{question.slot}.{part.id}"] = replace(part, lead=lead)
    return parts


def _keys_as_asked(old: Part, new: Part) -> PartKeys | None:
    """The new part's keys for one who was shown the old, if they answer the same question."""
    if (new.lead, new.prompt) != (old.lead, old.prompt):
        return None
    key = new.key
    match old.form, old.key, new.form, key:
        case NumberForm(asked), NumberKey(unit=unit), NumberForm(wanted), NumberKey() if key.unit == unit:
            if asked < wanted:  # nobody loses for rounding as they were told to
                key = replace(key, tolerance=key.tolerance + 0.5 * 10**-asked)
        case _ if new.form != old.form:
            return None
    return PartKeys(key, new.as_choice if _options(new) == _options(old) else _rekeyed(old.as_choice, key))


def _rekeyed(choice: ChoiceKey | None, key: Key) -> ChoiceKey | None:
    """The options that were printed, with those that the new key accepts as the right ones."""
    if choice is None or not isinstance(key, NumberKey):
        return choice
    right = [_still_right(key, to_plain(option.text)) for option in choice.options]
    return _with_right(choice, [place for place, is_right in enumerate(right) if is_right])


def _options(part: Part) -> list[str]:
    return [option.text for option in part.as_choice.options] if part.as_choice else []
