import pytest
from support.exams import answers_file, marks, read_csv, scores

from paribus.course.answers.intake import Answer, take_in
from paribus.course.appeal import appeal
from paribus.course.grade import grade
from paribus.course.override import override
from paribus.course.record.database import open_record
from paribus.course.regrade import regrade
from paribus.grader.errors import ParibusError


@pytest.fixture
def graded(exam):
    """s001 drops the 2 and gets q2.a right: 0.5 + 1. s002 has 0.80 for 0.766, and C for B. s003 is absent."""
    rows = [("s001", "q1.a", "1.14"), ("s001", "q2.a", "A"), ("s002", "q1.a", "0.80"), ("s002", "q2.a", "C")]
    grade(exam, answers_file(exam, *rows))
    assert scores(exam) == {"s001": 1.5, "s002": 0, "s003": 0}
    return exam


@pytest.mark.parametrize(
    ("ruling", "first", "second", "possible"),
    [
        ({"tolerance": {"q1.a": 0.04}}, 1.5, 2, 18.5),
        ({"tolerance": {"q1": "5%"}}, 1.5, 2, 18.5),
        ({"tolerance": {"q1.a": "4%"}}, 1.5, 0, 18.5),
        ({"accept": {"q1.a": "dropped-power-rule"}}, 3, 0, 18.5),
        ({"drop": ["q1.a"]}, 1, 0, 16.5),
        ({"drop": ["q2"]}, 0.5, 0, 13.5),
        ({"full_marks": ["q1.b"]}, 2.5, 1, 18.5),
    ],
)
def test_each_ruling_and_its_undoing(graded, ruling, first, second, possible):
    regrade(graded, **ruling)
    assert [(grade.score, grade.possible) for grade in grade(graded).grades] == [
        (first, possible),
        (second, possible),
        (0, possible),
    ]
    regrade(graded, restore=["q1", "q2"])
    assert scores(graded) == {"s001": 1.5, "s002": 0, "s003": 0}


def test_a_dry_run_lists_changes_and_makes_none(graded):
    files = {path: path.read_bytes() for path in graded.rglob("*") if path.is_file()}
    said = str(regrade(graded, tolerance={"q1.a": 0.04}, dry_run=True))
    assert said.splitlines()[0] == "s002  q1.a  0/2 -> 2/2"
    assert files == {path: path.read_bytes() for path in graded.rglob("*") if path.is_file()}


def test_a_ruling_reaches_answers_that_come_later(graded):
    regrade(graded, tolerance={"q1.a": 0.04})
    grade(graded, answers_file(graded, ("s003", "q1.a", "0.78")))  # the key is 0.752
    assert scores(graded)["s003"] == 2


@pytest.mark.parametrize(
    ("part", "answer"),
    [
        ("q1.a", "-0.5"),
        ("q1.c", "[-1.5, 2]"),
        ("q1.d", "-b1/(2*b2)"),
        ("q1.d", "ME = b1 + 3 b2 age"),
        ("q2.a", "C"),
        ("q2.b", "A, B"),
        ("q2.d", "-2.4; less"),
    ],
)
def test_a_corrected_key_replaces_the_old_one(exam, part, answer):
    def key():
        rows = read_csv(exam / "instructor/keys.csv")
        return next(row["answer"] for row in rows if (row["student"], row["part"]) == ("s001", part))

    grade(exam, answers_file(exam, ("s001", part, key())))
    assert regrade(exam, keys=answers_file(exam, ("s001", part, answer))).corrected == 1
    assert marks(exam)["s001", part]["status"] != "correct"
    assert key().strip() == answer
    grade(exam, answers_file(exam, ("s001", part, key())))
    assert marks(exam)["s001", part]["status"] == "correct"


def test_a_corrected_number_moves_the_right_option_too(exam):
    with open_record(exam) as record:  # the options are 1.14, 0.78, 1.50 and -2.50
        take_in(record, [Answer("s001", "q1.a", "D", "scan", as_choice=True)])
    regrade(exam, keys=answers_file(exam, ("s001", "q1.a", "-2.5")))
    assert scores(exam)["s001"] == 2


def test_unedited_keys_correct_nothing(graded):
    result = regrade(graded, keys=graded / "instructor/keys.csv")
    assert (result.corrected, result.changes) == (0, [])


@pytest.mark.parametrize(
    ("ruling", "message"),
    [
        ({"drop": ["q1.a", "q1.aa"]}, "Did you mean 'q1.a'"),
        ({"drop": ["q1.a"], "tolerance": {"q1.a": "wide"}}, "not a tolerance"),
        ({"tolerance": {"q2.a": 1}}, "asks for no number"),
        ({"accept": {"q1.a": "dropped-power"}}, "Did you mean 'dropped-power-rule'"),
    ],
)
def test_a_bad_ruling_changes_nothing(graded, ruling, message):
    with pytest.raises(ParibusError, match=message):
        regrade(graded, **ruling)
    assert grade(graded).grades[0][1:3] == (1.5, 18.5)


def test_an_override_survives_until_it_is_withdrawn(graded):
    override(graded, "S002", "q1.a", "1,5", "Sound method")
    regrade(graded, tolerance={"q1.a": 0.04})
    assert (scores(graded)["s002"], marks(graded)["s002", "q1.a"]["reason"]) == (1.5, "Sound method")
    override(graded, "s002", "q1.a", None, "No longer needed")
    assert scores(graded)["s002"] == 2


@pytest.mark.parametrize(
    ("points", "reason", "message"),
    [(3, "Kind", "from 0 to 2"), (-1, "Cross", "from 0 to 2"), (1, " ", "reason")],
)
def test_an_override_needs_a_possible_mark_and_a_reason(graded, points, reason, message):
    with pytest.raises(ParibusError, match=message):
        override(graded, "s001", "q1.a", points, reason)


def test_an_appeal_shows_the_question_and_each_change_in_order(graded):
    regrade(graded, tolerance={"q1.a": 0.04}, reason="Rounded early")
    override(graded, "s002", "q1.a", "50%", "No working")
    shown = appeal(graded, "s002", "q1.a")
    told = [event.what for event in shown.events if event.part == "q1.a"]
    starts = [
        "Answer (answers.csv, line 4): 0.80",
        "Graded incorrect",
        "The tolerance was widened to 0.04: Rounded early",
        "Graded correct",
        "Overridden, 50%: No working",
    ]
    assert [what[: len(start)] for what, start in zip(told, starts, strict=True)] == starts
    page = shown.page.read_text(encoding="utf-8")
    assert "for 401 workers" in page
    assert "No working" in page
