"""What holds for every paper format."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support.built_in import EXERCISES, variant_of
from support.printing import every_formula, publish, text_of, version_showing
from support.samples import SECRET, number_key, part, sample_exam, sample_version

from paribus.generator.blocks import Download, Text
from paribus.generator.forms import NumberForm
from paribus.generator.variant import Question, Version
from paribus.grader.errors import ParibusError
from paribus.grader.keys import NumberKey
from paribus.publisher.files import file_stem
from paribus.publisher.format import load_format
from paribus.publisher.paper import printed_question, short_answer

each_format = pytest.mark.parametrize("name", ["html", "pdf", "docx"])


def with_other_keys(version):
    def changed(variant):
        parts = (
            replace(old, key=number_key(9.0), solution=(Text("Other"),), as_choice=None)
            for old in variant.parts
        )
        return replace(variant, parts=tuple(parts), title="Other", exercise="other", skill="other")

    return replace(
        version, questions=tuple(replace(q, variant=changed(q.variant)) for q in version.questions)
    )


@each_format
def test_not_one_byte_of_a_students_file_depends_on_the_keys(name):
    versions = (sample_version(), with_other_keys(sample_version()))
    first, second = (load_format(name).render(sample_exam(), version) for version in versions)
    assert (first.student_copy, first.downloads) == (second.student_copy, second.downloads)
    assert first.solutions != second.solutions


@each_format
def test_a_student_sees_all_that_is_needed_to_answer(name):
    version = sample_version(3)
    piece = load_format(name).render(sample_exam(), version)
    text = text_of(name, piece.student_copy)
    ids = [f"{question.slot}.{part.id}" for question in version.questions for part in question.variant.parts]
    codes = [question.variant.code for question in version.questions]
    for words in [
        *ids, *codes, "Midterm 1: Slopes & <Curves>", "Дарья <b>Иванова</b> & #co", "V00003", "75 minutes",
        "Question 4", "5.5 points", "18.5", "Simulated data.", "1.530", "−0.012", "$ per year",
        "R&D < 5% of sales ~ {a} = b #1 @home, costs $3,", "regionSouth -95.00", "The lines are parallel.",
        "the same", "study.csv", "starter.R",
    ]:  # fmt: skip
        assert words in text
    assert "\ue000" not in text
    assert SECRET not in text
    solutions = text_of(name, piece.solutions)
    assert solutions.count(SECRET) == len(ids)
    assert "0.74 (accept 0.733 to 0.743)" in solutions  # 1.53 - 2 × 0.012 × 33 = 0.738
    assert "Names the reference group." in solutions


@each_format
def test_every_kind_of_formula_and_of_prose_is_printed(name):
    text = text_of(name, load_format(name).render(sample_exam(), every_formula()).student_copy)
    assert text.count("variable11") == 4
    assert text.count("#read(x) $ <b>") == 2


@each_format
def test_every_built_in_exercise_prints(name):
    questions = tuple(Question(id, variant_of(id)) for id in EXERCISES)
    piece = load_format(name).render(sample_exam(), Version("1", "V1", questions))
    for text in (text_of(name, piece.student_copy), text_of(name, piece.solutions)):
        assert all(question.variant.code in text for question in questions)
        assert not re.findall(r"\\[a-z]+|\ue000|\$\$", text)  # math or a gap that was left raw


@each_format
def test_a_mistyped_formula_stops_the_build(name):
    with pytest.raises(ParibusError, match=r"\\betta is unknown"):
        load_format(name).render(sample_exam(), version_showing(Text(r"$\betta$")))


@each_format
def test_files_go_where_they_belong(name, tmp_path):
    publish(name, sample_exam(), [sample_version(0)], tmp_path)
    students = tmp_path / "students"
    assert {path.relative_to(students).as_posix() for path in students.rglob("*.*")} == {
        f"s001.{name}",
        *(f"s001+files/question-4/{file}" for file in ("study.csv", "starter.R", "starter.py")),
    }
    assert (students / "s001+files/question-4/study.csv").read_bytes().startswith(b"x,y\n1,2\n")
    assert (tmp_path / "instructor" / "solutions" / f"s001.{name}").exists()


def test_ids_and_file_names_cannot_leave_the_folder(tmp_path):
    version = replace(version_showing(Download("../../data.csv", "x\n")), id="../../x")
    publish("html", sample_exam(), [version], tmp_path / "exam")
    assert [path.name for path in tmp_path.iterdir()] == ["exam"]
    assert len(list((tmp_path / "exam" / "students").rglob("*.csv"))) == 1


def test_ids_that_differ_only_in_capitals_are_refused(tmp_path):
    versions = [replace(version_showing(), id=id) for id in ("ann", "Ann")]
    with pytest.raises(ParibusError, match="one file on Windows"):
        publish("html", sample_exam(), versions, tmp_path)


@pytest.mark.parametrize("id", ["S001", "007", "ann.lee@example.edu", "a_b-c"])
def test_a_plain_id_names_its_file(id):
    assert file_stem(id) == id


@given(
    st.sets(st.text("aé/\\.:+ _王", max_size=4) | st.sampled_from(["con", "NUL.a", "a" * 300]), min_size=2)
)
def test_file_names_are_safe_and_distinct(ids):
    stems = {file_stem(id) for id in ids}
    assert len(stems) == len(ids)
    for stem in stems:
        assert not set(stem) & set("/\\: ")
        assert stem.split(".")[0].lower() not in ("", "con", "nul")
        assert len(stem.encode()) < 200


@pytest.mark.parametrize(
    ("key", "shown"),
    [
        (NumberKey(0.7664, 0.005, "0.77"), "0.77 (accept 0.762 to 0.771)"),
        (NumberKey(-12, 0.5, "-12", also=(-14,)), "-12 (accept -12.5 to -11.5 or -14.5 to -13.5)"),
        (NumberKey(3, 0, "3"), "3 (accept exactly 3)"),
        (NumberKey(0.5, 0.0004, "0.5"), "0.5 (accept 0.4996 to 0.5004)"),
    ],
)
def test_a_marker_is_told_only_answers_that_pass(key, shown):
    assert short_answer(part("a", "", NumberForm(2), key)) == shown


def test_a_choices_solution_gives_the_answer_once():
    variant = variant_of("dummies.variable-type")
    (printed,) = printed_question(variant, solutions=True).parts
    answers = [step.markdown for step in printed.solution if "answer:" in step.markdown.lower()]
    assert answers == [f"**Answer:** {'ABCD'[printed.correct[0]]}"]
