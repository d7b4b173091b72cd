"""Ordinary slips with files and commands, none of which may cost a mark."""

import zipfile

import pytest
from support.exams import answers_file, fill_review, marks, read_csv, sample_folder, scores, write_csv

from paribus.course.grade import grade
from paribus.course.override import override
from paribus.course.record import papers
from paribus.course.record.database import open_record
from paribus.course.regrade import regrade
from paribus.course.results import feedback
from paribus.course.review import review
from paribus.grader.errors import ParibusError

ESSAY = ("s001", "q3.b")


def typed(exam, text, name="typed.csv"):
    (exam / name).write_text(text, encoding="utf-8")
    return exam / name


def workbook(path, **sheets):
    """The least that makes an .xlsx file. A cell is a number, an error such as #NAME?, or text."""

    def cell(value):
        if not isinstance(value, str):
            return f"<c><v>{value}</v></c>"
        return f'<c t="{"e" if value.startswith("#") else "str"}"><v>{value}</v></c>'

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    links = "".join(
        f'<Relationship Id="{name}" Type="{office}/worksheet" Target="worksheets/{name}.xml"/>'
        for name in sheets
    )
    root = f'<Relationship Id="book" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{office}"><sheets>{listed}</sheets></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, rows in sheets.items():
            grid = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            book.writestr(
                f"xl/worksheets/{name}.xml", f"<worksheet><sheetData>{grid}</sheetData></worksheet>"
            )
    return path


def make_up(exam, student, version):
    """As `add --make-up` deals it, from a version that is built already."""
    with open_record(exam) as record:
        record.log("make-up", version)
        papers.deal_versions(record, {student: version})


def test_what_a_spreadsheet_made_a_date_or_an_error_goes_to_review(exam):
    rows = [("s001", "q1.a", "2-Jan"), ("s002", "q1.a", "1/2/2027"), ("s003", "q1.a", "01. Mai")]
    rows += [("s001", "q1.b", "2027-01-02"), ("s001", "q1.d", "#NAME?"), ("s002", "q1.b", "1/2")]
    grade(exam, workbook(exam / "a.xlsx", Answers=[("student", "part", "answer"), *rows]))
    waiting = read_csv(exam / "instructor/review.csv")
    assert sorted((row["student"], row["part"], row["answer"]) for row in waiting) == sorted(rows[:-1])
    assert all("A spreadsheet" in row["why"] for row in waiting)


def test_a_sheet_that_is_not_read_is_named(exam):
    first, second = [("student", "name", "q1.a"), ("s001", "", 0.78)], [("student", "q1.a"), ("s002", 1)]
    assert "left out Evening" in str(grade(exam, workbook(exam / "a.xlsx", Morning=first, Evening=second)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,part,answer,response\ns001,q1.a,0.78,9", r"both 'answer' \(column 3\) and 'response'"),
        ("student,part,answer,answer\ns001,q1.a,0.78,9", r"and 'answer' \(column 4\)"),
        ("student,part,answer\n1.23457E+11,q1.a,0.78", "a spreadsheet has rounded the id"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(exam, text, message):
    with pytest.raises(ParibusError, match=message):
        grade(exam, typed(exam, text))


def test_an_empty_second_column_of_answers_hides_nothing(exam):
    grade(exam, typed(exam, "student,part,answer,response\ns001,q1.a,,0.78"))
    assert scores(exam)["s001"] == 2


def test_a_workbooks_half_point_may_have_been_typed_as_a_percentage(exam):
    grade(exam, answers_file(exam, (*ESSAY, "It is the baseline.")))
    rows = [("entry", "student", "part", "points", "read as", "comment"), (1, *ESSAY, 0.5)]
    assert "not percentages: s001 q3.b" in str(review(exam, workbook(exam / "r.xlsx", Review=rows)))


def test_an_override_outranks_a_review_and_uncovers_it_when_withdrawn(exam):
    grade(exam, answers_file(exam, (*ESSAY, "It is the baseline.")))
    fill_review(exam, {ESSAY: {"points": "1"}})
    mine = (exam / "instructor/review.csv").rename(exam / "mine.csv")
    review(exam, mine)
    override(exam, *ESSAY, 3, "On appeal")
    assert "still stands" in str(review(exam, mine))
    assert scores(exam)["s001"] == 3
    assert override(exam, *ESSAY, None, "Wrong student").grades[0][1:4] == (1, 18.5, 0)
    assert override(exam, *ESSAY, None, "To be read again").grades[0][1:4] == (0, 18.5, 1)


@pytest.mark.parametrize("answer", ["", "A"])
def test_an_old_file_does_not_answer_a_make_up(exam, answer):
    old = answers_file(exam, ("s001", "q2.a", answer))
    grade(exam, old)
    make_up(exam, "s001", "s003")
    assert grade(exam, old).grades[0].absent
    assert not grade(exam, answers_file(exam, ("s001", "q2.a", "A"), name="new.csv")).grades[0].absent


def test_the_classs_versions_do_not_undo_a_make_up_but_a_file_of_one_student_does(tmp_path):
    exam = sample_folder(tmp_path / "exam", named=False)
    old = typed(exam, "student,version,q1.a,q2.a\nana,1,9,A\nben,2,9,B")
    grade(exam, old)
    make_up(exam, "ana", "3")
    grade(exam, answers_file(exam, ("ana", "q1.a", "0.75")))
    assert "left out ana" in str(grade(exam, old))
    assert scores(exam) == {"ana": 2, "ben": 1}
    grade(exam, typed(exam, "student,version,q2.a\nana,1,"))
    assert scores(exam) == {"ana": 1, "ben": 1}


def test_keys_follow_a_change_of_version_and_an_old_copy_is_refused(exam):
    keys = exam / "instructor/keys.csv"
    old = write_csv(exam / "old.csv", read_csv(keys))
    grade(exam, typed(exam, "student,version,q1.a\ns001,s003,0.75"))
    assert read_csv(keys)[0]["answer"] == "0.75"
    with pytest.raises(ParibusError, match="a version that s001 no longer holds"):
        regrade(exam, keys=old)
    assert regrade(exam, keys=keys).corrected == 0


def test_rows_that_share_a_key_cannot_turn_it_back_and_forth(tmp_path):
    exam = sample_folder(tmp_path / "exam", named=False)
    grade(exam, typed(exam, "student,version,q2.a\nana,1,C\nben,1,C"))
    edited = answers_file(exam, ("ana", "q2.a", "C"), ("ben", "q2.a", "A"))
    assert regrade(exam, keys=edited).corrected == 1
    with pytest.raises(ParibusError, match="give different keys"):
        regrade(exam, keys=edited)
    assert marks(exam)["ben", "q2.a"]["status"] == "correct"


def test_a_file_that_cannot_be_written_says_that_the_change_is_stored(exam):
    (exam / "instructor/feedback/s001.html").mkdir(parents=True)
    with pytest.raises(ParibusError, match=r"(?s)s001\.html.*holds every change.*paribus grade"):
        grade(exam, answers_file(exam, ("s001", "q1.a", "0.78")))


def test_a_gradebook_from_before_a_change_is_named(exam):
    book = write_csv(exam / "book.csv", [{"Email address": "s001@example.edu", "Quiz: Mid (Real)": "-"}])
    made = grade(exam, answers_file(exam, ("s001", "q1.a", "9")), gradebook=book, column="Mid")
    assert "older" not in str(made) + str(grade(exam))
    assert "gradebook-moodle.csv is older" in str(override(exam, "s001", "q1.a", 2, "On appeal"))


def test_another_release_writes_the_pages_again(exam, monkeypatch):
    grade(exam, answers_file(exam, ("s001", "q1.a", "9")))
    page = exam / "instructor/feedback/s001.html"
    before = page.read_bytes()
    monkeypatch.setattr(feedback, "_looks", feedback._looks.__wrapped__)
    monkeypatch.setattr(feedback, "version", lambda _: "99.0")
    grade(exam)
    assert page.read_bytes() != before
