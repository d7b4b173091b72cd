"""`check`: generates many variants and tries each one on the grader, as a student's answers would be."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from msgspec import Struct

from paribus.generator.algebra.rounding import fixed
from paribus.generator.blocks import Table, Text
from paribus.generator.content.casting import describe_needs
from paribus.generator.content.exercise import Exercise
from paribus.generator.content.story import Story
from paribus.generator.forms import BlanksForm, NumberForm, TableForm
from paribus.generator.generate import generate_variant
from paribus.generator.guessing import Tally, count_answer, count_guesses, guessable
from paribus.generator.seeds import seed_for
from paribus.generator.settings import Settings
from paribus.generator.template import environment
from paribus.generator.variant import Part, Variant
from paribus.generator.workers import Workers
from paribus.grader.errors import ParibusError
from paribus.grader.grade import grade_response
from paribus.grader.keys import ChoiceKey, CodeKey, CustomKey, ExpressionKey, GapsKey, IntervalKey, NumberKey
from paribus.grader.keys.mistake import Mistake

BATCH = 100
LISTED = 3  # defects for each exercise and batch: the rest would repeat them
_DEBRIS = re.compile(r"\b(nan|inf)\b|[\ue001\ue002]|\{\{|object at 0x")

Proofread = Callable[[str], object]  # raises ParibusError on Markdown that can't be typeset


class Defect(Struct, frozen=True):
    exercise: str
    story: str
    seed: str
    part: str
    problem: str

    def __str__(self) -> str:
        place = [
            self.exercise,
            *(f"{name} {value}" for name in ("part", "story", "seed") if (value := getattr(self, name))),
        ]
        return f"{', '.join(place)}: {self.problem}"


class Audit(Struct):
    variants: int
    defects: list[Defect]


def _wrong_answers(part: Part) -> Iterator[tuple[str, tuple[Mistake, ...]]]:
    key = part.key
    if isinstance(key, NumberKey) and isinstance(part.form, NumberForm):
        for band in key.wrong:
            yield fixed(band.value, part.form.decimals if key.tolerance else 6), band.mistakes
    elif isinstance(key, ExpressionKey):
        yield from ((wrong.expression, wrong.mistakes) for wrong in key.wrong)
    elif isinstance(key, IntervalKey):
        yield from ((f"[{wrong.lower}, {wrong.upper}]", wrong.mistakes) for wrong in key.wrong)
    elif isinstance(key, CustomKey):
        yield from ((wrong.typed, wrong.mistakes) for wrong in key.wrong)
    elif isinstance(key, GapsKey):
        yield from (("; ".join(map(str, wrong.values)), wrong.mistakes) for wrong in key.wrong)
    elif isinstance(key, ChoiceKey) and not key.multiple:
        yield from (
            (chr(65 + at), option.mistakes) for at, option in enumerate(key.options) if not option.correct
        )


def _markdown(part: Part) -> Iterator[str]:
    yield from (part.prompt, part.instruction)
    tables = [part.form.table] if isinstance(part.form, TableForm) else []
    for block in (*part.lead, *part.solution, *tables):
        if isinstance(block, Text):
            yield block.markdown
        elif isinstance(block, Table):
            yield from (cell for row in (block.header, *block.rows) for cell in row if "$" in cell)
    if isinstance(part.form, BlanksForm):
        yield part.form.sentence
    for key in (part.key, part.as_choice):
        if isinstance(key, ChoiceKey):
            yield from (option.text for option in key.options)


def _problems(part: Part, proofread: Proofread) -> Iterator[str]:
    key = part.key
    right = [] if isinstance(key, CodeKey) else [key.answer]  # running code is the grader's tests' job
    if isinstance(key, NumberKey) and isinstance(part.form, NumberForm):
        right += [fixed(value, part.form.decimals) for value in (key.value, *key.also)]
    for answer in right:
        if (verdict := grade_response(key, answer)).score != 1:
            yield f"the right answer '{answer}' is judged {verdict.status}: {verdict.message}"
    for answer, mistakes in _wrong_answers(part):
        verdict = grade_response(key, answer)
        if verdict.score == 1 or (mistakes and verdict.misconception not in [made.name for made in mistakes]):
            yield (
                f"the wrong answer '{answer}' ({[made.name for made in mistakes]}) is judged "
                f"{verdict.status} ({verdict.misconception})"
            )
    for options in (key, part.as_choice):
        if isinstance(options, ChoiceKey) and len({option.text for option in options.options}) < len(
            options.options
        ):
            yield "two options are the same"
    for text in _markdown(part):
        if debris := _DEBRIS.search(text):
            yield f"the text holds {debris[0]!r}: {text[:80]!r}"
        try:
            proofread(text)
        except ParibusError as error:
            yield str(error)


def _count(tally: Tally, variant: Variant) -> None:
    for part in variant.parts:
        key = part.key
        if isinstance(key, ChoiceKey):
            count_guesses(tally, part.id, key)
            answer = " | ".join(sorted(option.text for option in key.options if option.correct))
            count_answer(tally, part.id, answer, len(key.options))
        elif part.kind not in ("code", "essay"):
            count_answer(tally, part.id, key.answer, 0)
        if part.as_choice:
            count_guesses(tally, f"{part.id} (as a choice)", part.as_choice)


class _Batch(Struct, frozen=True):
    exercise: Exercise
    stories: list[Story]
    start: int
    stop: int


def _audit_batch(settings: Settings, proofread: Proofread, batch: _Batch) -> tuple[int, list[Defect], Tally]:
    exercise, defects, made = batch.exercise, [], 0
    tally: Tally = Counter()
    for seed in range(batch.start, batch.stop):
        story = batch.stories[seed % len(batch.stories)] if batch.stories else None
        place = (exercise.id, story.id if story else "", str(seed))
        try:
            variant = generate_variant(exercise, story, seed_for(exercise.id, str(seed)), settings)
        except ParibusError as error:
            defects.append(Defect(*place, "", str(error)))
        else:
            made += 1
            _count(tally, variant)
            defects += [
                Defect(*place, part.id, problem)
                for part in variant.parts
                for problem in _problems(part, proofread)
            ]
        if len(defects) >= LISTED:
            break
    return made, defects, tally


def audit(
    exercises: list[tuple[Exercise, list[Story]]],
    seeds: int,
    settings: Settings,
    proofread: Proofread,
    workers: Workers,
    track: Callable[[Iterable[object], int], Iterable[object]] = lambda items, total: items,
) -> Audit:
    """`seeds` variants of each exercise, spread over its stories."""
    found = Audit(0, [])
    batches = []
    for exercise, stories in exercises:
        if exercise.needs_story and not stories:
            problem = f"no story has variables for its roles ({describe_needs(exercise)})"
            found.defects.append(Defect(exercise.id, "", "", "", problem))
        else:
            batches += [
                _Batch(exercise, stories, at, min(at + BATCH, seeds)) for at in range(0, seeds, BATCH)
            ]
    tallies: dict[str, Tally] = {exercise.id: Counter() for exercise, _ in exercises}
    work = partial(_audit_batch, settings, proofread)
    with workers.map(
        work, batches, seconds=0.005 * seeds * len(exercises), chunk=1, warm_up=environment
    ) as results:
        for batch, (made, defects, tally), _ in zip(
            batches, results, track(batches, len(batches)), strict=True
        ):
            found.variants += made
            found.defects += {defect.problem: defect for defect in islice(defects, LISTED)}.values()
            tallies[batch.exercise.id].update(tally)
    for exercise, _ in exercises:
        found.defects += [
            Defect(exercise.id, "", "", *fault) for fault in guessable(tallies[exercise.id], exercise.fixed)
        ]
    return found
