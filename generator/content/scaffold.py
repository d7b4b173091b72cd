"""`new`: a file to start from, which works as it stands."""

import io
import keyword
import re
import shutil
from pathlib import Path
from typing import Any, Literal

from ruamel.yaml import YAML

from paribus.generator.content.real_data import MISSING, MOST_LEVELS, read_data, read_numbers
from paribus.generator.content.source import read_text
from paribus.generator.content.story import read_story
from paribus.generator.spreadsheet import Sheet
from paribus.grader.errors import ParibusError, suggest

Kind = Literal["exercise", "story", "bank"]
_PLACES = {"exercise": "exercises/{}.md", "story": "stories/{}.yaml", "bank": "banks/{}.yaml"}
_AMOUNT = re.compile(r"[$€£]?-?\d[\d., ]*(%|[^\W\d]{1,6})?")


def _free_path(folder: Path, kind: Kind, name: str) -> Path:
    name = re.sub(r"\.(md|ya?ml)$", "", name)
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise ParibusError(f"'{name}' can't be a name. Use letters, digits and hyphens, as in my-{kind}.")
    path = folder / _PLACES[kind].format(name)
    if path.exists():
        raise ParibusError(f"{path} exists already. Choose another name.")
    return path


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def scaffold(folder: Path, kind: Kind, name: str, original: Path | None = None) -> Path:
    """A copy of `original`, or else of a small example."""
    path = _free_path(folder, kind, name)
    return _write(path, read_text(original or Path(__file__).parent / "scaffolds" / f"{kind}{path.suffix}"))


def _name_for(heading: str) -> str:
    name = re.sub(r"[^\w.]+", "_", heading).strip("_.")
    taken = keyword.iskeyword(name) or name in ("C", "I", "Q", "np")  # a column would hide these from patsy
    return name if name[:1].isalpha() and not taken else f"v_{name}"


def _describe(sheet: Sheet, column: int) -> dict[str, Any] | None:
    """None for a column of names or other free text."""
    heading = sheet.header[column]
    label = " ".join(re.split(r"[_.\s]+", heading)).strip()
    pairs = zip(sheet.rows, read_numbers(sheet, column), strict=True)
    seen = [(row.cells[column], number) for row, number in pairs if row.cells[column] not in MISSING]
    numbers = {number for _, number in seen if number is not None}
    if numbers == {0, 1}:
        return {"label": label, "kind": "binary", "levels": [f"cases without {label}", f"cases with {label}"]}
    # A unit or a stray word among numbers is a fault to report when the story is read, not a level.
    amounts = [cell for cell, number in seen if number is not None or _AMOUNT.fullmatch(cell)]
    if 2 * len(amounts) > len(seen) and (len(numbers) > 2 or len(set(amounts)) > MOST_LEVELS):
        numbers = numbers or {0.5}
        counts = 0 <= min(numbers) <= 1 and all(number.is_integer() for number in numbers)
        return {
            "label": label,
            "unit": "units",
            "kind": "count" if counts else "positive" if min(numbers) > 0 else "continuous",
        }
    levels = sorted({cell.casefold(): cell for cell, _ in reversed(seen)}.values(), key=str.casefold)
    if not 2 <= len(levels) <= MOST_LEVELS:
        return None
    kind = "binary" if len(levels) == 2 else "nominal"
    return {"label": label, "kind": kind, "levels": {level: f"{level} cases" for level in levels}}


def story_from_data(folder: Path, name: str, data: Path, outcome: str = "") -> tuple[Path, list[str]]:
    """The story, with a copy of the data beside it, and notes on what was guessed."""
    path, sheet = _free_path(folder, "story", name), read_data(data)
    variables, left_out = {}, []
    for column, heading in enumerate(sheet.header):
        described, own = _describe(sheet, column), _name_for(heading)
        if (
            described is None
            or not heading
            or own in variables
            or re.fullmatch(r"(?i)(.*[ _.])?id|rownames", heading)
        ):
            left_out.append(heading or f"column {column + 1}")
        else:
            variables[own] = described | ({} if sheet.column(own) == column else {"column": heading})
    measured = [own for own, variable in variables.items() if "unit" in variable]
    if len(variables) < 2 or not (outcome or measured):
        raise ParibusError(
            f"{data} needs a column of numbers and one more usable column, under a row of names."
        )
    chosen = _name_for(outcome) if outcome else measured[0]
    if chosen not in variables:
        raise ParibusError(f"{data} has no usable column '{outcome}'. {suggest(outcome, variables)}")
    variables[chosen]["effects"] = {own: "either" for own in variables if own != chosen}

    copy = path.with_suffix(data.suffix.lower())
    is_there = copy.exists() and copy.samefile(data)
    if copy.exists() and not is_there:
        raise ParibusError(f"{copy} exists already. Choose another name.")
    story = {"subjects": "cases", "data": copy.name, "credit": f"From {data.name}.", "variables": variables}
    text = io.StringIO()
    text.write("# Put your own words for the subjects, and for each label, unit and level's phrase.\n")
    YAML().dump(story, text)
    _write(path, text.getvalue())
    made = [path] if is_there else [path, shutil.copyfile(data, copy)]
    try:
        read_story(path)
    except ParibusError as error:
        for file in made:
            file.unlink()
        raise ParibusError(str(error).replace(copy.name, data.name)) from None
    notes = [
        f"{len(sheet.rows)} rows. The outcome is {chosen}; give another column `effects` to make it one."
    ]
    if left_out:
        notes.append(f"Left out, as ids or free text: {', '.join(left_out)}.")
    return path, notes
