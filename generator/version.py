"""Students' versions of a bank."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from paribus.generator.bank import Bank, Pick, Slot, slots_of
from paribus.generator.generate import staged_variant
from paribus.generator.seeds import code_for, seed_for
from paribus.generator.stages import Staged, alone, in_step
from paribus.generator.template import environment
from paribus.generator.variant import Question, Variant, Version

_WARMED = 8  # questions: enough to load what most of a bank needs


def _drawn(
    bank: Bank, pick: Pick, exercises: tuple[str, ...], seed: str, explorers: bool = False
) -> Staged[Variant]:
    # Each candidate takes its own number, so that adding one leaves nearly every version as it was.
    name = min(exercises, key=lambda name: seed_for(seed, name))
    story = min(pick.exercises[name], key=lambda story: seed_for(seed, name, story), default=None)
    exercise, settings = bank.exercises[name], bank.settings
    if pick.data and story and bank.stories[story].rows:
        exercise = replace(exercise, data=pick.data)
    settings = replace(
        settings, form=pick.form or settings.form, credit=settings.credit | pick.credit, explorers=explorers
    )
    return staged_variant(exercise, bank.stories[story] if story else None, seed, settings)


def _worth(variant: Variant, points: float) -> Variant:
    """Parts keep their proportions, in hundredths of a point that add up exactly."""
    if variant.points == points:
        return variant
    shares = [round(points * part.points / variant.points, 2) for part in variant.parts[:-1]]
    shares.append(round(points - sum(shares), 10))
    return replace(
        variant,
        parts=tuple(replace(part, points=share) for part, share in zip(variant.parts, shares, strict=True)),
    )


def _questions(bank: Bank, slot: Slot, seed: str, ids: Sequence[str]) -> list[Question]:
    drawn = in_step(_drawn(bank, slot.pick, slot.exercises, seed_for(seed, id, slot.id)) for id in ids)
    return [Question(slot.id, _worth(variant, slot.pick.points)) for variant in drawn]


def generate_versions(bank: Bank, seed: str, ids: Sequence[str]) -> list[Version]:
    """Made side by side, so give a batch of them at a time. No version depends on the others."""
    by_slot = [_questions(bank, slot, seed, ids) for slot in slots_of(bank, seed)]
    versions = []
    for place, id in enumerate(ids):
        questions = [column[place] for column in by_slot]
        if bank.shuffle:
            Random(seed_for(seed, id, "", "order")).shuffle(questions)
        versions.append(Version(id, code_for(seed_for(seed, id), 7), tuple(questions)))
    return versions


def generate_version(bank: Bank, seed: str, id: str) -> Version:
    return generate_versions(bank, seed, [id])[0]


def drill_variant(bank: Bank, exercise_id: str, seed: str) -> Variant:
    pick = next(pick for pick in bank.picks if exercise_id in pick.exercises)
    return alone(_drawn(bank, pick, (exercise_id,), seed_for(seed), explorers=True))


def warm_up(bank: Bank) -> None:
    """Does the imports and the once-only work, so that forked workers share them."""
    environment()
    for pick in bank.picks[:_WARMED]:
        alone(_drawn(bank, pick, tuple(pick.exercises), "warm-up"))
