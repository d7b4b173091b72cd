import pytest
from support.exams import answers_file, fill_review, marks, read_csv, scores

from paribus.course.answers.intake import Answer, take_in
from paribus.course.grade import grade
from paribus.course.record.database import open_record
from paribus.course.regrade import regrade
from paribus.course.review import review
from paribus.grader.errors import ParibusError

ESSAY, SCRAWL = ("s001", "q3.b"), ("s001", "q1.a")


@pytest.fixture
def waiting(exam):
    grade(exam, answers_file(exam, (*ESSAY, "It is the baseline."), (*SCRAWL, "0.7?8 !!")))
    return exam


def test_points_and_readings_settle_the_queue_for_good(waiting):
    sheet = waiting / "instructor/review.csv"
    assert "(1.5) Names the reference group." in read_csv(sheet)[1]["key"]
    fill_review(waiting, {ESSAY: {"points": "1.5", "comment": "Why, though?"}, SCRAWL: {"read as": "0.78"}})
    review(waiting)
    regrade(waiting)
    graded = grade(waiting, waiting / "answers.csv")
    assert graded.grades[0][1:4] == (3.5, 18.5, 0)
    assert not sheet.exists()
    assert "Why, though?" in next((waiting / "instructor/feedback").iterdir()).read_text(encoding="utf-8")


def test_unfinished_marking_survives_another_grade(waiting):
    fill_review(waiting, {ESSAY: {"points": "100%"}})
    grade(waiting, answers_file(waiting, ("s002", "q3.b", "No idea.")))
    review(waiting)
    assert scores(waiting)["s001"] == 3
    assert len(read_csv(waiting / "instructor/review.csv")) == 2


def test_a_review_does_not_pass_to_a_new_answer(waiting):
    fill_review(waiting, {ESSAY: {"points": "1"}})
    old = waiting / "old.csv"
    old.write_bytes((waiting / "instructor/review.csv").read_bytes())
    review(waiting)
    grade(waiting, answers_file(waiting, (*ESSAY, "A second try.")))
    assert "has changed since" in str(review(waiting, old))
    assert marks(waiting)[ESSAY]["status"] == "review"


@pytest.mark.parametrize(
    ("cells", "message"),
    [({"points": "4"}, "from 0 to 3"), ({"points": "1", "student": "s002"}, "s001's q3.b")],
)
def test_one_bad_row_keeps_the_whole_sheet_out(waiting, cells, message):
    fill_review(waiting, {SCRAWL: {"points": "2"}, ESSAY: cells})
    with pytest.raises(ParibusError, match=message):
        review(waiting)
    assert grade(waiting).grades[0].pending == 2


def test_a_doubtful_mark_waits_with_its_picture(exam):
    with open_record(exam) as record:
        take_in(record, [Answer(*SCRAWL, "B", "scan", as_choice=True, doubt="A faint mark.", picture=b"PNG")])
    assert grade(exam).grades[0][1:4] == (0, 18.5, 1)
    (row,) = read_csv(exam / "instructor/review.csv")
    assert (exam / "instructor" / row["picture"]).read_bytes() == b"PNG"
    assert "A faint mark." in (exam / "instructor/review/index.html").read_text(encoding="utf-8")
    fill_review(exam, {SCRAWL: {"read as": "B"}})
    review(exam)
    assert scores(exam)["s001"] == 2
