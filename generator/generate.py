"""From an exercise, a story and a seed to a sound variant."""

from collections import Counter
from random import Random

import numpy as np

from paribus.generator.content.casting import cast, describe_needs
from paribus.generator.content.exercise import Exercise
from paribus.generator.content.source import Place
from paribus.generator.content.story import Story
from paribus.generator.draft import MOST_EXTRA_DIGITS, Draft
from paribus.generator.seeds import code_for, seed_number
from paribus.generator.settings import Settings
from paribus.generator.shows.plots import explorer_of
from paribus.generator.simulation.sample import Sample
from paribus.generator.soundness import NoSoundVersion, Unsound
from paribus.generator.stages import Staged, alone
from paribus.generator.variant import Part, Variant
from paribus.grader.errors import ParibusError

ROUNDS = 8  # each with its own cast and steady draws
REDRAWS = 25  # in a round
TRIALS = 3  # versions that must each come in one round, for a story to suit an exercise


def generate_variant(exercise: Exercise, story: Story | None, seed: str, settings: Settings) -> Variant:
    """The same arguments give the same variant."""
    return alone(staged_variant(exercise, story, seed, settings))


def suits(exercise: Exercise, story: Story, settings: Settings) -> bool:
    """Whether sound versions come easily enough for a whole class. Some need zeros, or lines that cross."""
    try:
        for trial in range(TRIALS):
            alone(staged_variant(exercise, story, f"trial {trial}", settings, rounds=1))
    except NoSoundVersion:
        return False
    return True


def staged_variant(
    exercise: Exercise, story: Story | None, seed: str, settings: Settings, rounds: int | None = None
) -> Staged[Variant]:
    """Prints more digits or redraws until every rule is met."""
    broken: Counter[tuple[str, Place | int | None]] = Counter()
    code = code_for(seed)
    for attempt in range((rounds or ROUNDS) * REDRAWS):
        steady, fresh = f"{seed}/round {attempt // REDRAWS}", f"{seed}/attempt {attempt}"
        random = Random(steady)
        case = random.randrange(len(exercise.cases)) if exercise.cases else None
        sample = _sample(exercise, story, case, random, fresh) if story else None
        for extra_digits in range(MOST_EXTRA_DIGITS + 1):
            draft = Draft(exercise, sample, settings, code, (steady, fresh), extra_digits)
            try:
                return _variant(draft, (yield from draft.render(case)), story)
            except Unsound as problem:
                if not problem.more_digits or extra_digits == MOST_EXTRA_DIGITS:
                    broken[problem.rule, problem.where] += 1
                    break
    (rule, where), count = broken.most_common(1)[0]
    line = where if isinstance(where, int) else exercise.source.line(where or ["model"])
    mend = "Pin less of the truth, ask at another point, or name other `stories`."
    if story and story.rows:
        mend = "These real data don't suit it: choose another exercise or another story."
    on_story = f" on the story '{story.id}'" if story else ""
    raise NoSoundVersion(
        f"{exercise.source.file}, line {line}: no sound version{on_story} in "
        f"{broken.total()} tries. {count} of them broke the rule that {rule}. {mend}"
    )


def _sample(exercise: Exercise, story: Story, case: int | None, random: Random, seed: str) -> Sample:
    chosen = cast(exercise, story, random)
    if chosen is None:
        raise ParibusError(
            f"The story '{story.id}' has no variables for the roles of {exercise.id} "
            f"({describe_needs(exercise)}). Choose another story."
        )
    data = "resample" if story.rows and exercise.data != "whole" else exercise.data
    rng = np.random.default_rng(seed_number(seed))
    return Sample(story, chosen, exercise.designs[case or 0], data, exercise.balanced, rng)


def _variant(draft: Draft, parts: list[Part], story: Story | None) -> Variant:
    exercise, settings = draft.exercise, draft.settings
    if settings.form == "choice":
        parts = [part.to_choice() if part.as_choice else part for part in parts]
    source = ""
    if story and draft.sample.design.model:
        origin = draft.sample.data if story.rows or exercise.data == "none" else "simulated"
        source = draft.say(f"source-{origin}", credit=story.credit or story.data)
    explorer = explorer_of(*draft.slope) if settings.explorers and draft.slope else None
    return Variant(
        exercise.id,
        story.id if story else "",
        exercise.skill,
        exercise.title,
        draft.code,
        tuple(parts),
        source,
        explorer,
    )
