"""A version as it is printed, whatever the format.

Keys stop here. A student's paper is built without them, so no format or template can leak one.
"""

import math
import re
from string import ascii_lowercase

from msgspec import Struct

from paribus.generator import forms
from paribus.generator.blocks import Block, Download, Printout, Table, Text
from paribus.generator.markdown import escape
from paribus.generator.variant import Part, Variant, Version
from paribus.grader.keys import ChoiceKey, CodeKey, EssayKey, IntervalKey, NumberKey, OutputKey, SentenceKey
from paribus.publisher.files import download_name


class PrintedPart(Struct, frozen=True):
    id: str  # `slot.part`, by which a response is entered
    label: str  # such as "(a)"; empty for a question's only part
    points: str  # such as "2 points"
    lead: tuple[Block, ...]
    prompt: str
    instruction: str
    form: forms.Form
    solution: tuple[Block, ...] = ()  # the steps, then the answer; only in the instructor's copy
    correct: tuple[int, ...] = ()  # the right options' places; likewise


class PrintedQuestion(Struct, frozen=True):
    number: int
    points: str
    code: str
    source: str
    parts: tuple[PrintedPart, ...]


class Paper(Struct, frozen=True):
    id: str
    code: str
    name: str
    points: str
    solutions: bool
    questions: tuple[PrintedQuestion, ...]


def points_label(points: float) -> str:
    return f"{round(points, 2):g} point{'' if points == 1 else 's'}"


def bare(label: str) -> str:
    """The number in a `points_label`."""
    return label.partition(" ")[0]


def option_letter(place: int) -> str:
    return chr(ord("A") + place)


def paper_of(version: Version, *, solutions: bool) -> Paper:
    questions = tuple(
        printed_question(question.variant, number, question.slot, solutions=solutions)
        for number, question in enumerate(version.questions, 1)
    )
    points = points_label(sum(question.variant.points for question in version.questions))
    return Paper(version.id, version.code, version.name, points, solutions, questions)


def printed_question(
    variant: Variant, number: int = 0, slot: str = "", *, solutions: bool
) -> PrintedQuestion:
    parts = tuple(
        PrintedPart(
            f"{slot}.{part.id}" if slot else part.id,
            part_label(place) if len(variant.parts) > 1 else "",
            points_label(part.points),
            part.lead,
            part.prompt,
            part.instruction,
            part.form,
            (*_steps(part), *_answer(part)) if solutions else (),
            _correct_options(part) if solutions else (),
        )
        for place, part in enumerate(variant.parts)
    )
    return PrintedQuestion(number, points_label(variant.points), variant.code, variant.source, parts)


def part_label(place: int) -> str:
    return f"({ascii_lowercase[place % 26] * (place // 26 + 1)})"


def _correct_options(part: Part) -> tuple[int, ...]:
    options = part.key.options if isinstance(part.key, ChoiceKey) else ()
    return tuple(place for place, option in enumerate(options) if option.correct)


def short_answer(part: Part) -> str:
    """What a marker compares with, as plain text."""
    match part.key:
        case NumberKey() as key:
            return f"{key.answer} (accept {_accepted(key)})"
        case IntervalKey(lower, upper, answer):
            return f"{answer} (accept {_accepted(lower)}, and {_accepted(upper)})"
        case CodeKey() | OutputKey():
            return "see the solutions"
        case key:
            return key.answer


def _accepted(key: NumberKey) -> str:
    """The range of answers that pass, with one more decimal than the model answer and rounded inwards."""
    decimals = len(re.sub(r"^[^.]*\.?(\d*).*", r"\1", key.answer)) + 1
    while 0 < key.tolerance < 10**-decimals:
        decimals += 1
    scale = 10**decimals
    return " or ".join(
        f"{math.ceil((value - key.tolerance) * scale - 1e-6) / scale:.{decimals}f} to "
        f"{math.floor((value + key.tolerance) * scale + 1e-6) / scale:.{decimals}f}"
        if key.tolerance
        else f"exactly {value:.12g}"
        for value in (key.value, *key.also)
    )


def _steps(part: Part) -> tuple[Block, ...]:
    """A choice's last step only repeats the right option, which the page already marks."""
    match part.key, part.solution:
        case ChoiceKey(options), (*steps, Text(last)) if any(
            option.correct and last.endswith(f": {option.text}") for option in options
        ):
            return tuple(steps)
        case _:
            return part.solution


def _answer(part: Part) -> tuple[Block, ...]:
    key = part.key
    if isinstance(key, CodeKey | OutputKey):
        shown = any(
            isinstance(step, Printout) and step.text.strip() == key.answer.strip() for step in part.solution
        )
        return () if shown else (Text("**Model answer**"), Printout(key.answer))
    if isinstance(key, EssayKey):
        rows = tuple((line.text, f"{round(line.weight * part.points, 2):g}") for line in key.rubric)
        return (Table(("Rubric", "Points"), rows),) if rows else ()
    if isinstance(key, SentenceKey) and part.solution[-1:] in (
        (Text(key.answer),),
        (Text(escape(key.answer)),),
    ):
        return ()  # the last step is the sentence
    return (Text(f"**Answer:** {escape(short_answer(part))}"),)


def downloads_of(paper: Paper) -> dict[str, str]:
    """The data and starter files, by their path inside the student's folder.

    Each question with files has a subfolder, since two questions may both speak of `data.csv`.
    """
    files: dict[str, str] = {}
    for question in paper.questions:
        for part in question.parts:
            starters = part.form.starters if isinstance(part.form, forms.CodeForm) else ()
            for download in (block for block in (*part.lead, *starters) if isinstance(block, Download)):
                folder, name = f"question-{question.number}", download_name(download.filename)
                if files.setdefault(f"{folder}/{name}", download.text) != download.text:
                    files[f"{folder}/{download_name(part.id)}-{name}"] = download.text  # a second starter.R
    return files


def blank_choices(form: forms.BlanksForm) -> str:
    """The sentence, with each blank that has options followed by them."""
    first, *rest = form.sentence.split(forms.GAP)
    offers = (
        f" ({' / '.join(f'*{escape(word)}*' for word in words)})" if words else "" for words in form.options
    )
    return first + "".join(forms.GAP + offer + text for offer, text in zip(offers, rest, strict=True))


def writing_lines(form: forms.Form) -> int:
    """How many ruled lines an answer in words, output or code is given."""
    if isinstance(form, forms.EssayForm):
        return form.lines
    return 3 if isinstance(form, forms.SentenceForm) else 6
