"""A Gradescope autograder: one zip that holds Paribus and every version's keys, as they were built."""

import csv
import io
import sys
import zipfile
from pathlib import Path

import msgspec
from msgspec import Struct

from paribus.generator.variant import Exam, Version
from paribus.grader.keys import CodeKey, CustomKey, EssayKey, Key
from paribus.publisher.archive import add_file
from paribus.publisher.files import file_stem
from paribus.publisher.installation import own_files, pinned_requirements
from paribus.publisher.paper import paper_of

INDEX = "keys/index.json"

# Gradescope's image has Python 3.10. The interpreter goes in /opt, where an unprivileged user can run it.
_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
export DEBIAN_FRONTEND=noninteractive UV_PYTHON_INSTALL_DIR=/opt/python
apt-get update
apt-get install -y --no-install-recommends python3-pip {programs}
python3 -m pip install --target /opt/uv uv
/opt/uv/bin/uv venv --python {python} /opt/paribus
/opt/uv/bin/uv pip install --python /opt/paribus --compile-bytecode -r requirements.txt
cp -r library/paribus /opt/paribus/lib/python{python}/site-packages/
/opt/paribus/bin/python -m compileall -q /opt/paribus/lib/python{python}/site-packages/paribus
"""
_FOR_CODE = "bubblewrap r-base-core r-recommended r-cran-broom r-cran-dplyr r-cran-ggplot2 r-cran-readr"

_RUN = """\
#!/usr/bin/env bash
# When students see the marks for typed answers: visible, after_due_date or after_published.
answers=after_published

[ -d source/keys ] || cd /autograder
mkdir -p results
# This stands only if the grader itself is stopped.
echo '{"score": 0, "output": "The autograder failed. Please tell your instructor."}' > results/results.json
PATH="/opt/paribus/bin:$PATH" python3 -m paribus.course.autograder "$PWD" "$answers"
"""


class Listing(Struct, frozen=True):
    """How to tell whose version this is, and where its keys are."""

    id: str
    code: str
    name: str
    email: str
    file: str


class Marked(Struct, frozen=True):
    key: Key
    points: float


Paper = dict[str, dict[str, Marked]]  # by slot, then by the part's id within the variant


class Piece(Struct, frozen=True):
    listing: Listing
    paper: bytes
    answer_sheet: str
    has_code: bool
    has_essay: bool


def _gradable(key: Key) -> Key:
    """The autograder has no plug-ins, so a kind with its own key is marked by hand, as an essay is."""
    return EssayKey((), key.answer) if isinstance(key, CustomKey) else key


def render(exam: Exam, version: Version) -> Piece:
    paper: Paper = {
        question.slot: {part.id: Marked(_gradable(part.key), part.points) for part in question.variant.parts}
        for question in version.questions
    }
    keys = {f"{slot}.{part}": marked.key for slot, parts in paper.items() for part, marked in parts.items()}
    typed = [
        (version.code, f"Question {question.number} {part.label}".strip(), part.id, "")
        for question in paper_of(version, solutions=False).questions
        for part in question.parts
        if not isinstance(keys[part.id], CodeKey)
    ]
    sheet = io.StringIO()
    if typed:
        csv.writer(sheet).writerows([("version", "on the paper", "part", "answer"), *typed])
    listing = Listing(
        version.id, version.code, version.name, version.email, f"keys/of-{file_stem(version.id)}.json"
    )
    has_essay = any(isinstance(key, EssayKey) for key in keys.values())
    return Piece(listing, msgspec.json.encode(paper), sheet.getvalue(), len(typed) < len(keys), has_essay)


class GradescopeWriter:
    def __init__(self, exam: Exam, folder: Path) -> None:
        self.path = folder / "instructor" / "gradescope.zip"
        self.sheets = folder / "students" / "answer-files"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.archive = zipfile.ZipFile(self.path, "w")
        self.listings: list[Listing] = []
        self.has_code = self.has_essay = False

    def add(self, piece: Piece) -> None:
        self.listings.append(piece.listing)
        self.has_code |= piece.has_code
        self.has_essay |= piece.has_essay
        add_file(self.archive, piece.listing.file, piece.paper, 0o600)
        if piece.answer_sheet:
            self.sheets.mkdir(parents=True, exist_ok=True)
            (self.sheets / f"{file_stem(piece.listing.id)}.csv").write_bytes(piece.answer_sheet.encode())

    def close(self) -> list[str]:
        python = f"{sys.version_info.major}.{sys.version_info.minor}"
        setup = _SETUP.format(programs=_FOR_CODE if self.has_code else "", python=python)
        libraries = ("matplotlib", "patsy") if self.has_code else ()
        with self.archive:
            add_file(self.archive, "setup.sh", setup, 0o755)
            add_file(self.archive, "run_autograder", _RUN, 0o755)
            add_file(self.archive, "requirements.txt", pinned_requirements(*libraries))
            for path, data in own_files():
                add_file(self.archive, f"library/{path}", data)
            add_file(self.archive, INDEX, msgspec.json.encode(self.listings), 0o600)
        notes = [f"Gradescope: upload {self.path} as the autograder of a programming assignment."]
        if self.sheets.exists():
            notes.append(f"  Students type their answers into their file from {self.sheets}.")
        if len(self.listings) > 1 and not all(each.email for each in self.listings):
            notes.append(
                "  Not every version has an email address: ask for the version's code in each script."
            )
        if self.has_essay:
            notes.append("  Essays and plug-ins' parts score 0 until you mark them: enable manual grading.")
        return notes


writer = GradescopeWriter
