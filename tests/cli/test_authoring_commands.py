import json
import shutil
import threading
import urllib.error
import urllib.request

import pandas as pd
import pytest
from click.testing import CliRunner
from support.authoring import exercise_text, write

import paribus
from paribus.cli.main import app
from paribus.course.gallery import Gallery
from paribus.generator.content.library import BUILT_IN, Library
from paribus.generator.settings import Settings
from paribus.server.preview import Preview

PENGUINS = BUILT_IN / "stories" / "penguins.csv"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, code=0):
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stdout


def test_what_new_writes_works_as_it_stands(tmp_path):
    for kind, name in (("exercise", "mine"), ("story", "cafes"), ("bank", "quiz")):
        run("new", kind, name)
    assert json.loads(run("check", "mine", "--story", "cafes", "--seeds", 5, "--json")) == {
        "variants": 5,
        "defects": [],
    }
    (listed,) = json.loads(run("list", "mine", "--json"))
    assert (listed["skill"], listed["kinds"]) == ("polynomials.effect-at", ["number", "sentence"])
    assert {"cafes", "wages"} <= set(listed["stories"])
    run("build", "quiz", "--versions", 1, "--out", "exam")
    assert (tmp_path / "exam/students/1.html").exists()
    with pytest.raises(paribus.ParibusError, match="exists already"):
        run("new", "exercise", "mine")


@pytest.mark.parametrize("form", ["plain", "semicolons", "spaced headings", "stata"])
def test_a_story_from_the_instructors_data_gives_the_published_fit(tmp_path, form):
    frame, data = pd.read_csv(PENGUINS), tmp_path / ("own.dta" if form == "stata" else "own.csv")
    if form == "plain":
        shutil.copy(PENGUINS, data)
    elif form == "stata":
        frame.fillna({"sex": ""}).to_stata(data, write_index=False)
    elif form == "semicolons":
        frame.to_csv(data, sep=";", decimal=",", index=False)
    else:
        frame.rename(columns=lambda name: name.replace("_", " ")).to_csv(data, index=False)
    run("new", "story", "birds", "--from", data, "--outcome", "flipper_length_mm")
    head = "model: flipper_length_mm ~ body_mass_g + sex\nstories: [birds]\ndata: whole"
    write(tmp_path, "exercises/own.md", exercise_text(head, "{{ table() }} {{ number(coef(sex)) }}"))
    assert paribus.generate("own").parts[0].key.value == pytest.approx(-3.956996)
    assert Library([tmp_path]).story("birds").rows["bill_length_mm"][:4] == (39.1, 39.5, 40.3, None)


@pytest.mark.parametrize(
    "text",
    [
        'a,b\n1.5,"3,750"\n2.5,"4,100"\n3.5,900\n',
        "a;b\n1,5;3.750\n2,5;4.100\n3,5;900\n",
        "a;b\n1,5;3 750\n2,5;4 100\n3,5;900\n",
    ],
)
def test_thousands_are_read_by_the_files_own_decimal_mark(tmp_path, text):
    run("new", "story", "mine", "--from", write(tmp_path, "own.csv", text))
    assert Library([tmp_path]).story("mine").rows == {"a": (1.5, 2.5, 3.5), "b": (3750, 4100, 900)}


def test_a_row_of_totals_is_refused(tmp_path):
    with pytest.raises(paribus.ParibusError, match="line 5: this row holds totals"):
        run("new", "story", "mine", "--from", write(tmp_path, "own.csv", "a,b\n1.5,2\n2,4\n3,5\n6.5,11\n"))


def test_a_word_among_numbers_is_named_and_nothing_is_left_behind(tmp_path):
    write(tmp_path, "own.csv", "a,b\n1.5,2\n2.5,4\n3.5,oops\n4.5,7\n5.5,9\n")
    with pytest.raises(paribus.ParibusError, match=r"own\.csv, line 4: 'oops'"):
        run("new", "story", "mine", "--from", "own.csv")
    assert not list((tmp_path / "stories").iterdir())


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (
            '{{ choice(pick(["The long right answer", "Another long right one"]), ["No", "Nay"]) }}',
            "in length",
        ),
        ('{{ choice("Yes", among=["Yes", "Nay"]) }}', "option A"),
        ("{{ number(3) }}", "`fixed: true`"),
        ("$\\frak{1}$ {{ number(between(1, 90)) }}", "frak"),
    ],
)
def test_check_reports_a_planted_defect(tmp_path, body, words):
    write(tmp_path, "exercises/own.md", exercise_text("title: Flawed", body))
    report = json.loads(run("check", "own", "--seeds", 100, "--json", code=1))
    assert any(words in defect["problem"] for defect in report["defects"])


def test_preview_follows_a_save_and_needs_its_secret(tmp_path):
    path = write(tmp_path, "exercises/own.md", exercise_text("title: Ours", "First draft. {{ number(3) }}"))
    with Preview(Gallery(["own"], 1, Settings()), tmp_path) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        assert b"First draft." in urllib.request.urlopen(server.address).read()
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.urlopen(f"http://127.0.0.1:{server.server_port}/")
        with urllib.request.urlopen(server.address + "changes", timeout=30) as changes:
            changes.readline()
            write(tmp_path, "saved", exercise_text("title: Ours", "{{ nmber(3) }}")).replace(path)
            page = json.loads(next(line for line in changes if line.startswith(b"data:"))[5:])
        server.shutdown()
    assert "own.md, line 4" in page


def test_new_copies_a_built_in_to_edit(tmp_path):
    run("new", "exercise", "mine", "--from", "logs.doubling")
    copy, original = tmp_path / "exercises/mine.md", BUILT_IN / "logs/doubling.md"
    assert copy.read_text(encoding="utf-8") == original.read_text(encoding="utf-8")
    with pytest.raises(paribus.ParibusError, match="Did you mean 'midterm'"):
        run("new", "bank", "mine", "--from", "midtrem")


def test_a_bank_stands_for_its_exercises_even_from_another_folder(tmp_path):
    write(tmp_path, "course/exercises/own.md", exercise_text("title: Ours", "{{ number(between(1, 90)) }}"))
    bank = write(
        tmp_path, "course/banks/quiz.yaml", "questions: [own, {exercise: logs.doubling, story: rents}]"
    )
    listed = {row["id"]: row["stories"] for row in json.loads(run("list", bank, "--json"))}
    assert listed == {"own": [], "logs.doubling": ["rents"]}
    assert run("check", bank, "--seeds", 1, "--workers", 2) == "2 variants of 2 exercises: no defects.\n"


def test_list_groups_by_skill_and_keeps_to_a_story():
    lines = run("list", "logs.base").splitlines()
    assert lines[0].startswith("logs.base: interpret a log")
    assert lines[1].split() == ["logs.doubling", "medium", "number"]
    assert "1 exercise on" in run("list", "logs.doubling", "logs.which-form", "--story", "penguins")
    assert "penguins real" in " ".join(run("list", "--stories").split())
    with pytest.raises(paribus.ParibusError, match=r"Choose from: glm\.\S*log"):
        run("list", "log")


def test_an_exercise_that_misfits_the_story_is_a_defect_only_if_it_was_named():
    check = ("check", "dummies.group-mean", "--story", "wages", "--seeds", 1)
    assert "of 1 exercise: no defects" in run(*check, "dummies.pen*")
    assert "no story has variables" in run(*check, "dummies.penguins", code=1)


def test_preview_writes_no_page_for_a_story_that_does_not_exist(tmp_path):
    with pytest.raises(paribus.ParibusError, match="Did you mean 'wages'"):
        run("preview", "logs.doubling", "--story", "wage", "--out", "page.html")
    assert not (tmp_path / "page.html").exists()
