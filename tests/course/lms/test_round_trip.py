"""Export, sit the quiz in a stand-in for the LMS, download its report, and grade that."""

import pytest
from msgspec.structs import replace
from support.exams import marks, read_csv, scores
from support.lms.canvas import write_analysis
from support.lms.moodle import write_responses
from support.lms.parts import choice, made_of, number, options
from support.lms.record import exam_folder
from support.lms.sitting import export, model_answers, versions_of
from support.samples import interaction, part, quadratic, sample_exam, sample_version

from paribus.course.grade import grade
from paribus.course.record import papers
from paribus.course.record.database import open_record
from paribus.course.student import Student
from paribus.generator.forms import GAP, BlanksForm
from paribus.grader.keys import GapsKey

ANN = {"moodle": ("Ann", "Lee", "ann@example.edu"), "canvas": ("Ann Lee", "5101", "ann@example.edu")}
REPORTS = {"moodle": write_responses, "canvas": write_analysis}
both = pytest.mark.parametrize("lms", REPORTS)


@pytest.fixture
def sit(tmp_path):
    """Ann draws the nth question of the nth pool, and gives the model answer where `given` has no other."""

    def sat(lms, versions, given=(), draws=None, record=(), **changes):
        folder = exam_folder(tmp_path / "exam", versions, *record, **changes)
        pools, _ = export(lms, folder, versions, sample_exam(**changes))
        variants = {
            question.variant.code: question.variant for version in versions for question in version.questions
        }
        attempt = []
        for n, pool in enumerate(pools.values()):
            question = pool.questions[draws[n] if draws else n % len(pool.questions)]
            variant = variants[question.label.partition("/")[0]]
            answers = dict(given).get(n) or model_answers(question, variant)
            attempt.append((question, pool.points or question.points, answers))
        sat.told = repr(grade(folder, REPORTS[lms](tmp_path / "report.csv", [(ANN[lms], attempt)])))
        sat.folder = folder
        return {part: row for (_, part), row in marks(folder).items()}

    return sat


@both
def test_model_answers_to_a_mix_of_versions_earn_full_marks(sit, lms):
    rows = sit(lms, [sample_version(index, named=False) for index in range(3)])
    assert {part: row["status"] for part, row in rows.items() if row["status"] != "correct"} == {}
    assert read_csv(sit.folder / "instructor/grades.csv") == [
        {"student": "ann@example.edu", "score": "16.5", "possible": "16.5", "pending": "0"}
    ]
    assert (sit.folder / "instructor/feedback/ann@example.edu.html").exists()


@both
def test_a_download_graded_again_does_not_undo_a_make_up(sit, tmp_path, lms):
    sit(lms, [sample_version(index, named=False) for index in range(2)], draws=[0] * 20)
    with open_record(sit.folder) as record:
        record.log("make-up", "2")
        papers.deal_versions(record, {"ann@example.edu": "2"})
    graded = grade(sit.folder, tmp_path / "report.csv")
    assert graded.grades[0].absent and "since given a make-up" in str(graded)


def test_code_parts_that_were_handed_out_still_count(sit):
    rows = sit("moodle", [sample_version(0)], record=([Student("ann@example.edu")], ["html", "moodle"]))
    assert rows["q4.b"]["possible"] == "2" and "still count: q4.b" in sit.told


def test_follow_through_is_given_and_listed_as_a_difference(sit):
    variant = replace(quadratic(), parts=quadratic().parts[:2])
    rows = sit("moodle", versions_of(variant), {0: ["1.14", "5.70"]})
    assert (rows["q.a"]["points"], rows["q.a"]["misconception"]) == (
        "0.5",
        "dropped-power-rule",
    )
    assert rows["q.b"]["points"] == "1" and "total: ours 5, the LMS's 1.67" in sit.told


@both
@pytest.mark.parametrize(
    ("sentences", "given", "right"), [("choice", [0], True), ("choice", [1], False), ("essay", "A", False)]
)
def test_the_way_back_knows_how_a_sentence_was_asked(sit, lms, sentences, given, right):
    variant = made_of(replace(interaction().parts[2], as_choice=options("It **rises**.", "It *falls*.")))
    row = sit(lms, versions_of(variant), {0: [given]}, sentences=sentences)["q.c"]
    assert (row["answer"], row["status"] == "correct") == ("B" if given == [1] else "A", right)


@both
def test_a_typed_sentence_meets_the_full_grader(sit, lms):
    variant = made_of(replace(interaction().parts[2], as_choice=options("Up.", "Down.")))
    typed = "Among women, one more year of education predicts 1.8 thousand dollars higher salary."
    assert sit(lms, versions_of(variant), {0: [typed]}, sentences="essay")["q.c"]["status"] == "correct"


def test_a_change_of_units_is_undone(sit):
    row = sit("canvas", versions_of(made_of(number(0.0000234, decimals=6))), {0: ["0.023"]})["q.a"]
    assert (row["answer"], row["status"]) == ("0.000023", "correct")


@both
def test_ticks_are_told_apart_whatever_their_text_holds(sit, lms):
    ticks = choice("a; b, c", r"$a\,b$", "-1", "a", "p < 0.05", "p > 0.05", right=(0, 1, 2, 5))
    assert sit(lms, versions_of(made_of(ticks)))["q.a"]["answer"] == "A, B, C, F"


def test_ticks_that_cannot_be_told_apart_go_to_review(sit):
    ticks = choice("a", "b", "a; b", right=(0, 1))
    assert sit("moodle", versions_of(made_of(ticks)))["q.a"]["status"] == "review"


@pytest.mark.parametrize(("second", "status"), [(("men", "women"), "partial"), (("more", "less"), "review")])
def test_canvas_skips_a_menu_that_was_left_empty(sit, second, status):
    form = BlanksForm(f"{GAP} for {GAP}", (("more", "less"), second))
    blanks = part(
        "a", "Complete.", form, GapsKey((options("more", "less"), options(*second)), f"more; {second[0]}")
    )
    assert sit("canvas", versions_of(made_of(blanks)), {0: [[], [0]]})["q.a"]["status"] == status


def test_parts_of_unlike_exercises_are_worth_what_their_pools_were(sit):
    one = made_of(number(1, points=1), number(2, id="b", points=5), exercise="one")
    two = made_of(*(number(3, id=id, points=2) for id in "abc"), exercise="two")
    rows = sit("canvas", versions_of(one, two), draws=[2, 0])
    assert {part: (row["exercise"], row["points"]) for part, row in rows.items()} == {
        "q.b": ("one", "3"),
        "q.c": ("two", "3"),
    }
    assert scores(sit.folder) == {"ann@example.edu": 6} and "No mark" in sit.told
