import os
import subprocess
import sys

import pytest
from support.exams import answers_file, marks, read_csv, sample_folder, scores, write_csv
from support.samples import SECRET

from paribus.course.answers.intake import Answer, take_in
from paribus.course.grade import grade
from paribus.course.marking.marks import read_marks
from paribus.course.record import papers
from paribus.course.record.database import open_record
from paribus.course.regrade import regrade
from paribus.course.results.keys import write_blank_sheet
from paribus.grader.errors import ParibusError


def typed(exam, text, name="typed.csv"):
    (exam / name).write_text(text, encoding="utf-8")
    return exam / name


def test_marks_totals_and_the_absent(exam):
    rows = [
        ("s001", "q1.a", "1.14"),
        ("s001", "q1.b", "5.70"),
        ("s001", "q3.b", "Because."),
        ("s002", "q1.a", ""),
    ]
    said = str(grade(exam, answers_file(exam, *rows)))
    # A quarter of 2 points for the dropped 2, and the point for 5 × the student's own 1.14.
    assert read_csv(exam / "instructor/grades.csv") == [
        {"student": "s001", "score": "1.5", "possible": "18.5", "pending": "1"},
        {"student": "s002", "score": "0", "possible": "18.5", "pending": "0"},
        {"student": "s003", "score": "0", "possible": "18.5", "pending": "0"},
    ]
    assert marks(exam)["s001", "q1.a"]["misconception"] == "dropped-power-rule"
    assert [marks(exam)[who, "q1.a"]["status"] for who in ("s002", "s003")] == ["incorrect", "absent"]
    assert "score of 0: s003." in said


def test_feedback_names_the_mistake_and_keeps_text_as_text(exam):
    grade(exam, answers_file(exam, ("s001", "q1.a", "1.14"), ("s001", "q3.b", "=1+1 <script>x</script>")))
    (path,) = (exam / "instructor/feedback").iterdir()
    page = path.read_text(encoding="utf-8")
    assert "The derivative of x² is 2x, &amp; not x." in page
    assert SECRET in page
    assert "<script>x" not in page
    assert marks(exam)["s001", "q3.b"]["answer"].startswith("'=")
    assert not (exam / "students").exists()


@pytest.mark.parametrize(
    "text",
    [
        "student,part,answer\ns001,q1.a,0.78\ns001,q2.a,A",
        "Midterm\n\nStudent ID;Question;Response\nS001;Q1 a;0,78\ns001;q2_a;a\ns001;q9.z;",
        "Timestamp,Email,q1.a,q2.a,q1.b\n9:00,S001@example.edu,0.78,A,NA",
        "ID,Name,q1.a,q2.a\n17,Zoë O'Brien-Nuñez,0.78,A",
    ],
)
def test_long_and_wide_as_people_type_them(exam, text):
    grade(exam, typed(exam, text))
    assert scores(exam) == {"s001": 3, "s002": 0, "s003": 0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "student,part,answer\ns001,q1.a,0.78\ns0002,q1.a,1",
            r"line 3: there is no student 's0002'. Did you mean",
        ),
        (
            "student,part,answer\ns001,q1.a,0.78\ns001,q1.bb,1",
            r"line 3: s001 has no part 'q1.bb'. Did you mean 'q1.b'",
        ),
        ("student,part,answer\ns001,q1.a,0.78\n,q1.a,1", "line 3: the student is not given"),
        ("student,q1.a,q1.bb\ns001,0.78,1", "no part 'q1.bb'. Did you mean 'q1.b'"),
    ],
)
def test_what_cannot_be_placed_stops_everything_unless_skipped(exam, text, message):
    with pytest.raises(ParibusError, match=message):
        grade(exam, typed(exam, text))
    assert all(grade_.absent for grade_ in grade(exam).grades)
    assert "Skipped typed.csv" in str(grade(exam, typed(exam, text), skip_unknown=True))
    assert scores(exam)["s001"] == 2


def test_two_answers_in_one_file_are_ambiguous(exam):
    with pytest.raises(ParibusError, match=r"line 3.*second, different answer.*line 2"):
        grade(exam, answers_file(exam, ("s001", "q1.a", "1"), ("s001", "q1.a", "2")))


def test_a_later_file_replaces_answers_but_its_blanks_do_not(exam):
    first = typed(exam, "student,q1.a,q2.a\ns001,9,A", "first.csv")
    second = typed(exam, "student,q1.a,q2.a\ns001,0.78,", "second.csv")
    grade(exam, first)
    assert "1 earlier answer replaced: s001 q1.a" in str(grade(exam, second))
    assert scores(exam)["s001"] == 3
    assert "Took in 0 new responses" in str(grade(exam, first, second))
    assert scores(exam)["s001"] == 3


def test_a_version_column_lets_a_class_share_numbered_versions(tmp_path):
    exam = sample_folder(tmp_path / "exam", named=False)
    # The right option of q2.a is A in version 1, and B in version 2, whose code is V00001.
    grade(exam, typed(exam, "student,version,q2.a\nana,1,A\nben,v00001,A\ncy,2,B"))
    assert scores(exam) == {"ana": 1, "ben": 0, "cy": 1}


def test_back_on_an_earlier_version_a_student_is_marked_by_its_corrected_key(tmp_path):
    exam = sample_folder(tmp_path / "exam", named=False)
    first = typed(exam, "student,version,q2.a\nana,1,C\nben,1,C", "first.csv")
    grade(exam, first)
    grade(exam, typed(exam, "student,version,q2.a\nana,2,C"))
    regrade(exam, keys=answers_file(exam, ("ben", "q2.a", "C")))
    grade(exam, first)
    assert scores(exam) == {"ana": 1, "ben": 1}


def test_the_blank_sheet_is_graded_as_filled_in_and_an_empty_row_is_absent(exam):
    with open_record(exam, write=False) as record:
        path = write_blank_sheet(record, exam)
    first, *others = read_csv(path)
    assert list(first)[:4] == ["student", "name", "q1.a", "q1.b"]
    graded = grade(exam, write_csv(path, [first | {"q1.a": "0.78"}, *others]))
    assert [(one.score, one.absent) for one in graded.grades] == [(2, False), (0, True), (0, True)]


def test_only_pages_that_are_out_of_date_or_cut_short_are_written_again(exam):
    grade(exam, answers_file(exam, *((who, "q1.a", "9") for who in ("s001", "s002", "s003"))))
    pages = sorted((exam / "instructor/feedback").iterdir())
    pages[2].write_bytes(pages[2].read_bytes()[:500])
    for page in pages:
        os.utime(page, (0, 0))
    said = grade(exam, answers_file(exam, ("s001", "q1.a", "0.78")), feedback=False)
    assert "not brought up to date" in str(said)
    grade(exam)
    assert [page.stat().st_mtime > 0 for page in pages] == [True, False, True]


def test_two_workers_write_what_one_does(tmp_path):
    written = []
    for workers in (1, 2):
        exam = sample_folder(tmp_path / str(workers), 201)  # more than one batch
        rows = [(f"s{n:03}", "q1.a", answer) for n, answer in enumerate(["0.78", "1.14", "?"] * 67, 1)]
        grade(exam, answers_file(exam, *rows), workers=workers)
        files = [*exam.glob("instructor/*.csv"), *exam.glob("instructor/feedback/*")]
        written.append({path.name: path.read_bytes() for path in files})
    assert len(written[0]) == 4 + 201
    assert written[0] == written[1]


def test_a_student_may_hold_parts_of_several_versions(exam):
    hand = [papers.Deal("q1", "s001", {"q1.a": 4}), papers.Deal("q2", "s002", {"q2.a": 3})]
    with open_record(exam) as record:
        papers.deal(record, {"s003": hand})
        take_in(
            record, [Answer("s003", "q1.a", "B", "lms", as_choice=True), Answer("s003", "q2.a", "B", "lms")]
        )
        (result,) = read_marks(record, ["s003"])
    assert (result.score, result.possible) == (7, 7)


def test_single_answers_as_they_come_may_be_erased(exam):
    seen = []
    for text in ("0.78", "0.78", ""):
        with open_record(exam) as record:
            stored = take_in(record, [Answer("s001", "q1.a", text, "web", erases=True)]).stored
            seen.append((stored, next(read_marks(record, ["s001"])).score))
    assert seen == [(1, 2), (0, 2), (1, 0)]


def test_grading_imports_no_numerical_library_and_no_alembic(exam):
    rows = [row for row in read_csv(exam / "instructor/keys.csv") if row["kind"] != "code"]
    path = answers_file(exam, *((row["student"], row["part"], row["answer"]) for row in rows))
    script = "import sys, paribus; paribus.grade(*sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script, exam, path], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "pandas", "sympy", "statsmodels", "alembic"} & set(loaded.stdout.split())


@pytest.mark.needs("Rscript", "bwrap")
def test_the_keys_earn_full_marks_and_no_script_runs_twice(exam, monkeypatch):
    from paribus.course.marking import scripts

    grade(exam, exam / "instructor/keys.csv")
    assert scores(exam) == {"s001": 18.5, "s002": 18.5, "s003": 18.5}
    monkeypatch.setattr(scripts, "run_scripts", lambda *_: pytest.fail("a script ran again"))
    assert regrade(exam).changes == []
