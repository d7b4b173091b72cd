import html
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner
from support.exams import answers_file, read_csv, sample_folder

from paribus import build, grade, regrade, report
from paribus.cli.main import app
from paribus.course.marking.rulings import current_keys
from paribus.course.pretend import as_if_miskeyed, mistaken_answers, pretend_answers, with_copier
from paribus.course.record import papers
from paribus.course.record.database import open_record
from paribus.generator.bank import load_bank
from paribus.generator.content.library import BUILT_IN


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report") / "exam"
    build("benchmark", folder, versions=60, seed="report")
    return folder


@pytest.fixture
def exam(built, tmp_path):
    return shutil.copytree(built, tmp_path / "the exam")


def pretend(folder, miskeyed=None, seed="1"):
    with open_record(folder, write=False) as record:
        answers = list(pretend_answers(record, seed))
        return as_if_miskeyed(record, answers, miskeyed) if miskeyed else answers


def sit(folder, answers):
    grade(folder, answers_file(folder, *answers), feedback=False)
    return report(folder)


def test_vague_sentences_are_no_misconception(tmp_path):
    exam = sample_folder(tmp_path / "exam", 5)
    made = sit(exam, [(f"s00{number}", "q2.c", "It goes up.") for number in range(1, 6)])
    assert "no-claim" in {row["misconception"] for row in read_csv(exam / "instructor/marks.csv")}
    assert made.findings.misconceptions == []


def test_a_clean_class_raises_no_alarm(exam):
    made = sit(exam, pretend(exam))
    found, grades = made.findings, read_csv(exam / "instructor/grades.csv")
    assert not (found.suspects or found.fairness.unequal or found.copying.leads)
    shares = [float(row["score"]) / float(row["possible"]) for row in grades]
    assert found.scores.mean == pytest.approx(sum(shares) / 60)
    page = made.path.read_text(encoding="utf-8")
    assert "Hand back the marks" in page
    assert not re.search(r"<script|<link| src=| style=", page)


def test_a_miskey_a_copier_and_misconceptions_are_found_and_the_commands_run(exam):
    made = sit(exam, with_copier(pretend(exam, "a.a"), "7", "8"))
    found = made.findings
    assert [suspect.item.part for suspect in found.suspects] == ["a.a"]
    assert [(match.student.id, match.holders[0].id) for match in found.copying.leads] == [("7", "8")]
    rows = read_csv(exam / "instructor/marks.csv")
    top = found.widespread[0]
    assert top.showed == len({row["student"] for row in rows if row["misconception"] == top.name})
    page = html.unescape(made.path.read_text(encoding="utf-8"))
    commands = re.findall(r"paribus ((?:appeal|regrade) [^<\n]+)", page)
    assert [CliRunner().invoke(app, shlex.split(command)).exit_code for command in commands] == [0, 0]
    regrade(exam, accept=[("a.a", found.suspects[0].rival.name)])
    assert not report(exam).findings.suspects


def keys_to(exam, part):
    rows = read_csv(exam / "instructor/keys.csv")
    return {row["student"]: row["answer"] for row in rows if row["part"] == part}


def test_a_key_that_is_off_by_a_factor_needs_no_named_misconception(exam):
    keys = keys_to(exam, "a.a")
    answers = [
        (who, part, f"{7 * float(keys[who]):f}" if part == "a.a" else text)
        for who, part, text in pretend(exam)
    ]
    [suspect] = sit(exam, answers).findings.suspects
    assert (suspect.item.part, suspect.rival) == ("a.a", ("multiple", "7"))


def test_a_key_is_doubted_when_few_earn_it_whatever_their_ability_though_no_rival_leads(exam):
    keys = keys_to(exam, "a.a")
    answers = [
        (who, part, f"{float(keys[who]) * (1 + int(who) % 6):f}" if part == "a.a" else text)
        for who, part, text in pretend(exam)
    ]
    made = sit(exam, answers)
    assert [suspect.item.part for suspect in made.findings.suspects] == ["a.a"]
    assert "little help" in made.path.read_text(encoding="utf-8")


def test_a_hard_version_in_an_lms_pool_is_found(exam):
    pool = {
        who: {slot: str(1 + (who // (1 + n) + n) % 3) for n, slot in enumerate("abcdef")}
        for who in range(1, 61)
    }
    with open_record(exam) as record:
        papers.deal(
            record, {str(who): [papers.Deal(*one) for one in hand.items()] for who, hand in pool.items()}
        )
    answers = [
        (who, part, "" if part == "a.a" and pool[int(who)]["a"] == "2" else text)
        for who, part, text in pretend(exam)
    ]
    found = sit(exam, answers).findings
    assert "version 2 in question a" in [str(gap.group) for gap in found.fairness.harder]
    assert not found.copying.leads


def test_absent_pending_dropped_and_unanswered_are_left_out(exam):
    keys = [(row["student"], row["part"], row["answer"]) for row in read_csv(exam / "instructor/keys.csv")]
    answers = [
        (who, part, "1 or 2" if (who, part) == ("1", "a.a") else "0" if part == "b.a" else text)
        for who, part, text in keys
        if int(who) <= 20 and part != "e.a"
    ]
    sit(exam, answers)
    regrade(exam, drop=["b"])
    found = report(exam).findings
    assert (found.students, found.absent, found.pending) == (20, 40, 1)
    assert (found.ruled, found.unanswered) == (["b.a"], ["e.a"])
    assert (found.scores.mean, found.scores.alpha, found.items[0].students) == (1, None, 19)


@pytest.mark.parametrize("students", [0, 1, 3])
def test_tiny_classes_with_every_kind_of_part(tmp_path, students):
    folder = sample_folder(tmp_path / "exam")
    present = ["s001", "s002", "s003"][:students]
    made = sit(folder, pretend_of(folder, present)) if present else report(folder)
    page = made.path.read_text(encoding="utf-8")
    assert ("Judge the items yourself" if students else "Nothing has been marked") in page
    assert not re.search(r"\bnan\b|\bNone\b", page)


def pretend_of(folder, students):
    return [answer for answer in pretend(folder) if answer[0] in students and "\n" not in answer[2]]


def test_the_drills_build_without_the_instructors_own_files(tmp_path):
    own = tmp_path / "own"
    (own / "exercises").mkdir(parents=True)
    (own / "stories").mkdir()
    for name in ("penguins.yaml", "penguins.csv", "wages.yaml"):
        text = (BUILT_IN / "stories" / name).read_text(encoding="utf-8")
        (own / "stories" / f"my-{name}").write_text(text.replace("penguins.csv", "my-penguins.csv"), "utf-8")
    shutil.copy(BUILT_IN / "polynomials/effect-at.md", own / "exercises/mine.md")
    (own / "bank.yaml").write_text(
        "layout: stata\nquestions:\n"
        "  - {id: a, exercise: [mine, polynomials.effect-at], story: my-wages}\n"
        "  - {id: b, exercise: dummies.penguins, story: my-penguins}\n"
    )
    original = load_bank(own / "bank.yaml")
    build(own / "bank.yaml", tmp_path / "exam", versions=30, seed="1")
    shutil.rmtree(own)
    made = sit(tmp_path / "exam", every_mistake(tmp_path / "exam"))
    assert {one.item.exercise for one in made.findings.items if one.item.slot == "a"} == {
        "mine",
        "polynomials.effect-at",
    }
    drills = load_bank(made.drills)
    assert (drills.stories, drills.settings) == (original.stories, original.settings)
    assert drills.exercises.keys() == original.exercises.keys()
    build(made.drills, tmp_path / "practice", versions=1)
    assert read_csv(tmp_path / "practice/instructor/keys.csv")


def every_mistake(folder):
    with open_record(folder, write=False) as record:
        held = current_keys(record, [student.id for student in papers.list_students(record)])
    return [
        (who, f"{slot}.{part}", text)
        for who, slot, _, keys in held
        for part, both in keys.items()
        for _, text in mistaken_answers(both.key)[:1]
        if int(who) % 2
    ]
