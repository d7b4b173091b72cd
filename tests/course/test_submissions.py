import io
import json
import zipfile

import pytest
from support.code_keys import VOTES, WAGES, votes_key, wages_key
from support.exams import marks, sample_folder

from paribus.course.answers import uploads
from paribus.course.answers.owners import Owners
from paribus.course.answers.submissions import answer_parts, read_submissions
from paribus.course.answers.uploads import Upload
from paribus.course.grade import grade
from paribus.course.student import Student
from paribus.grader.errors import ParibusError

CLASS = [
    Student("s001", "Zoë O'Brien-Nuñez", {"Email": "zoe@uni.edu"}),
    Student("s002", "Lee, Ann", {"ID": "80321"}),
    Student("s003", "Ann Lee", {"ID": "80322"}),
    Student("s004", "Mary Ann Lee"),
    Student("s005", "王小明", {"Identifier": "Participant 77"}),
    Student("2", "Bo Berg"),
]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def read_zip(folder, files):
    (folder / "all.zip").write_bytes(zipped(files))
    return read_submissions(folder / "all.zip", CLASS)


@pytest.mark.parametrize(
    ("path", "owners"),
    [
        ("Zoë OBrien-Nuñez_4711_assignsubmission_file/hw.R", {"s001"}),
        ("Zoe O'Brien-Nunez_2_assignsubmission_file_s002.R", {"s001"}),
        ("week 3/王小明_12_assignsubmission_file_/hw.R", {"s005"}),
        ("Participant_77_assignsubmission_file/hw.R", {"s005"}),
        ("Ann Lee_4712_assignsubmission_file/s002.R", {"s002", "s003"}),
        ("A Stranger_2_assignsubmission_file/s001.R", set()),
        ("leeann_80322_9917402_s001.R", {"s003"}),
        ("leemaryann_LATE_80999_9917402_hw-1.R", {"s004"}),
        ("leeann_80999_9917402_hw.R", {"s002", "s003"}),
        ("bergbo_80321_9917402_hw.R", {"2", "s002"}),
        ("stranger_80999_9917402_s001.R", set()),
        ("S001.R", {"s001"}),
        ("scripts/s001/s002.R", {"s001"}),
        ("hw_2_s004.py", {"s004"}),
        ("s004_2027_01_hw.py", {"s004"}),
        ("zoe@uni.edu.py", {"s001"}),
        ("Mary Ann Lee - homework.Rmd", {"s004"}),
        ("ann_lee_s003.R", {"s003"}),
        ("s001_and_s004.R", {"s001", "s004"}),
        ("2.R", {"2"}),
        ("homework_2.R", set()),
        ("s0011.R", set()),
    ],
)
def test_whose_a_file_is(path, owners):
    assert Owners(CLASS).of(path) == owners


def test_a_zip_and_its_folder_read_the_same(tmp_path):
    notebook = {"cells": [{"cell_type": "code", "source": ["a = 1"], "outputs": ["x" * 10**6]}]}
    files = {
        "s001.R": "# Zoë’s café\r\na <- 1".encode("utf-16"),
        "s002/hw.ipynb": json.dumps(notebook),
        "s002/.ipynb_checkpoints/hw.ipynb": "old",
        "__MACOSX/._s001.R": b"\0",
        "s003.zip": zipped({"hw/main.py": "a = 3", "hw/data.csv": "x"}),
        "nobody.R": "",
        "ann lee.R": "",
    }
    found = read_zip(tmp_path, files)
    assert found.uploads == {
        "s001": [Upload("s001.R", "# Zoë’s café\r\na <- 1")],
        "s002": [Upload("s002/hw.ipynb", "````\na = 1\n````\n")],
        "s003": [Upload("s003.zip/hw/main.py", "a = 3")],
    }
    assert [line.split(". ")[0] for line in found.skipped] == [
        "ann lee.R: It could be from any of s002, s003",
        "nobody.R: It names nobody in this exam",
    ]
    zipfile.ZipFile(tmp_path / "all.zip").extractall(tmp_path / "all")
    (tmp_path / "all" / "s004.R").symlink_to(tmp_path / "all" / "s001.R")
    assert read_submissions(tmp_path / "all", CLASS) == found


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("s002.R", "#" * 26_000_000, "larger than 25 MB"),
        ("s002.R", "a <- 1\n" * 100_000, "longer than"),
        ("s002.R", bytes(range(256)), "not text"),
        ("s002.ipynb", '{"cells": [', "damaged"),
        ("s002.zip", "PK", "not a whole zip"),
        ("s002.zip", zipped({f"{n}.R": "" for n in range(51)}), "too many"),
        ("s002.zip", zipped({"a.R": "a"}, zipfile.ZIP_LZMA), "unusual way"),
    ],
    ids=range(7),
)
def test_one_bad_file_goes_to_review_and_stops_no_other(name, content, words, tmp_path):
    found = read_zip(tmp_path, {name: content, "s001.R": "a <- 1"})
    assert found.uploads["s001"] == [Upload("s001.R", "a <- 1")]
    [answer] = answer_parts("s002", found.uploads["s002"], {"q1.a": wages_key()})
    assert words in answer.doubt


def test_a_path_that_leads_out_of_the_zip_is_listed(tmp_path):
    found = read_zip(tmp_path, {"../s002.R": "a", "/s003.R": "a", "s001.R": "a"})
    assert (list(found.uploads), len(found.skipped)) == (["s001"], 2)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"PK\3\4", "not a whole zip"),
        (zipped({"s001.pdf": ""}), "holds no .R"),
        (zipped({"who.R": ""}), "who.R: It names nobody"),
        (zipped({f"{n}.R": "" for n in range(11)}), "too large"),
    ],
    ids=range(4),
)
def test_a_useless_zip_is_refused(content, words, tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_FILES", 10)
    (tmp_path / "all.zip").write_bytes(content)
    with pytest.raises(ParibusError, match=words):
        read_submissions(tmp_path / "all.zip", CLASS)


STARTER = 'd <- read.csv("wages.csv")\nfit <- NULL\neffect <- NA  # your answer\n'


@pytest.mark.parametrize(
    ("files", "answered"),
    [
        ({"all.R": WAGES["r"] + VOTES["r"]}, {"q1.a": "all.R", "q2.a": "all.R"}),
        ({"x.R": VOTES["r"], "y.py": WAGES["python"]}, {"q1.a": "y.py", "q2.a": "x.R"}),
        ({"x.R": VOTES["r"]}, {"q2.a": "x.R"}),
        ({"starter.R": STARTER, "mine.R": WAGES["r"], "copy.R": WAGES["r"]}, {"q1.a": "copy.R"}),
        ({"typed.R": "effect <- 0.5", "notes.R": "1 + 1"}, {"q1.a": "typed.R"}),
        ({"lost.R": "1 + 1"}, {"q1.a": "lost.R", "q2.a": "lost.R"}),
        ({"old.R": WAGES["r"], "new.py": WAGES["python"]}, {"q1.a": "review"}),
        ({"hw.docx": None}, {"q1.a": "review", "q2.a": "review"}),
    ],
)
def test_which_script_answers_which_part(files, answered):
    keys = {"q1.a": wages_key(), "q2.a": votes_key()}
    answers = answer_parts("s001", [Upload(*file) for file in files.items()], keys)
    assert {answer.part: "review" if answer.doubt else answer.source for answer in answers} == answered


@pytest.mark.needs("bwrap", "Rscript")
def test_grade_takes_the_zip(tmp_path):
    exam = sample_folder(tmp_path / "exam", 4)
    right = 'd <- read.csv("/Users/me/study.csv")\nslope <- coef(lm(y ~ x, d))[2]'
    files = {
        "Zoë OBrien-Nuñez_41_assignsubmission_file/hw.R": right,
        "王小明_42_assignsubmission_file/hw.Rmd": f"```{{r}}\n{right}\n```",
        "s003.R": "slope <- 0.77",
        "s004.ipynb": '{"cells": [',
        "stranger.R": right,
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    said = str(grade(exam, tmp_path / "all.zip"))
    statuses = [marks(exam)[f"s00{number}", "q4.b"]["status"] for number in range(1, 5)]
    assert statuses == ["correct", "correct", "incorrect", "review"]
    assert "stranger.R: It names nobody" in said
