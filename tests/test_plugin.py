"""A plug-in's quantity, misconception, part kinds and format go all the way through, with no other edit."""

import csv
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec import json
from support.serving import Browser, site_at, words_of

import paribus
from paribus.grader import custom, plugins
from paribus.grader.errors import ParibusError
from paribus.grader.grade import grade_response
from paribus.grader.keys import CustomKey
from paribus.publisher.format import format_names
from paribus.server.app import create_app
from paribus.server.opening import open_built_exam

PLUGIN = Path(__file__).parent / "data/plugin"
RUN = """
import sys
from paribus.cli.main import app
for command in sys.argv[1:]:
    assert not app(command.split(), standalone_mode=False)
print("Loaded:", sorted({"pandas", "statsmodels", "sympy"} & sys.modules.keys()))
"""


def run(folder, *commands):
    """In a process of its own, since a vocabulary can't be unloaded."""
    environment = os.environ | {"PYTHONPATH": str(PLUGIN)}
    done = subprocess.run(
        [sys.executable, "-c", RUN, *commands], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    formats = ",".join([*format_names(), "codes"])
    said = run(
        folder,
        f"build everything --versions 3 --seed 1 --to {formats} --out exam",
        "check everything --seeds 5 --story wages",
    )
    return folder / "exam", said


@pytest.fixture
def exam(built, tmp_path):
    return shutil.copytree(built[0], tmp_path / "exam")


@pytest.fixture
def keys(exam):
    """Each version's keys, by the part's letter."""
    versions = json.decode((exam / "instructor/exam.json").read_bytes())["versions"]
    return {one["id"]: {p["id"][-1]: p["key"] for p in one["questions"][0]["parts"]} for one in versions}


@pytest.fixture
def installed(monkeypatch):
    caches = (plugins.plugin_names, plugins.extensions, custom._key_class)
    monkeypatch.syspath_prepend(PLUGIN)
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


def test_it_is_printed_and_exported_for_marking_by_hand(built, keys):
    exam, said = built
    assert "sentence asked in an essay box" in said
    assert len((exam / "instructor/codes.txt").read_text(encoding="utf-8").split()) == 3
    page = next((exam / "students").glob("*.html")).read_text(encoding="utf-8")
    assert "rank the letters" in page and "variance" in page
    answers = [row["answer"] for row in rows_of(exam / "instructor/keys.csv") if row["part"] == "q.b"]
    assert answers == [own["b"]["answer"] for own in keys.values()]

    moodle = ElementTree.parse(next((exam / "instructor").glob("moodle*.xml")))
    essays = [one.findtext("questiontext/text") for one in moodle.iterfind("question[@type='essay']")]
    assert sum("rank the letters" in text for text in essays) == 3
    assert sum("(D)" in text and "variance" in text for text in essays) == 3
    with zipfile.ZipFile(exam / "instructor/gradescope.zip") as archive:
        paper = json.decode(archive.read(next(name for name in archive.namelist() if "keys/of-" in name)))
    assert [part["key"]["type"] for part in paper["q"].values()] == ["number", "essay", "essay"]


def test_it_is_graded_from_a_csv_without_the_heavy_libraries(exam, keys):
    (first, one), (second, two), (third, three) = keys.items()
    low, middle, high = three["b"]["facts"]["order"]
    slip = next(band for band in two["a"]["wrong"] if band["mistakes"][0]["name"] == "rise-times-slope")
    lines = [
        ("student", "q.a", "q.b", "q.c"),
        (first, one["a"]["answer"], one["b"]["answer"].upper(), one["c"]["answer"][0]),
        (second, f"{slip['value']:.3f}", two["b"]["wrong"][0]["typed"], "A, B, C"),
        (third, "", f"{middle}<{low}<{high}", "a bug"),
    ]
    with (exam / "typed.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(lines)

    assert "Loaded: []" in run(exam, "grade . typed.csv")
    marks = [(float(row["score"]), int(row["pending"])) for row in rows_of(exam / "instructor/grades.csv")]
    assert marks == [(3, 0), (0, 0), (pytest.approx(2 / 3, abs=0.01), 1)]
    feedback = "".join(page.read_text(encoding="utf-8") for page in exam.rglob("feedback/*.html"))
    assert "so divide by it" in feedback and "Start with the smallest" in feedback


def test_it_is_sat_online(exam, keys, installed, tmp_path):
    site = site_at(tmp_path)
    quiz, (student, own) = open_built_exam(site, exam), next(iter(keys.items()))
    browser = Browser(create_app(site)).as_student(quiz, student)
    browser.sit(quiz, {"q.b": own["b"]["answer"], "q.c": own["c"]["answer"].split(", ")})
    assert "2 of 3" in words_of(
        browser.as_owner().get(f"{quiz.home('instructor')}/student?student={student}")
    )
    site.close()


def test_without_the_plug_in_grading_says_what_to_install(exam, keys):
    (exam / "typed.csv").write_text(f"student,q.b\n{next(iter(keys))},u < v < w\n", encoding="utf-8")
    with pytest.raises(ParibusError, match=r"'ranking' is not installed here\. Install the plug-in"):
        paribus.grade(exam, exam / "typed.csv")


@pytest.mark.parametrize("kind", ["this", "my_course.parts.ranking", "../quantities/run", ""])
def test_a_key_cannot_name_a_module_to_import(installed, kind):
    with pytest.raises(ParibusError, match="is not installed"):
        grade_response(CustomKey(kind, "u"), "u")
    assert "this" not in sys.modules


def test_a_key_from_another_version_of_the_plug_in_is_refused(installed):
    with pytest.raises(ParibusError, match=r"does not fit the part kind 'ranking'.*`order`"):
        grade_response(CustomKey("ranking", "u < v", {"names": ["u", "v"]}), "u < v")
