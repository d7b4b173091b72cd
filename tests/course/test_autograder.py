"""The zip is laid out as Gradescope's specification says, and graded there."""

import json
import os
import subprocess
import zipfile

import pytest
from msgspec.structs import replace
from support.installed import install, open_folder, with_python_in_reach
from support.samples import sample_exam, sample_version

from paribus.course.autograder import write_results
from paribus.grader.code import Limits
from paribus.publisher.formats import gradescope

pytestmark = pytest.mark.needs("bwrap", "Rscript")

VERSIONS = [replace(sample_version(index), email=f"user{index}@uni.edu") for index in range(3)]
PARTS = {
    f"{question.slot}.{part.id}": part
    for question in VERSIONS[1].questions
    for part in question.variant.parts
}
RIGHT = PARTS["q4.b"].key.answer
USER = {"email": "User1@uni.edu", "id": 1, "name": "Someone"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, exam = tmp_path_factory.mktemp("exam"), sample_exam()
    writer = gradescope.writer(exam, folder)
    for version in VERSIONS:
        writer.add(gradescope.render(exam, version))
    writer.close()
    return folder


def lay_out(built, root, files, users=(USER,)):
    zipfile.ZipFile(built / "instructor" / "gradescope.zip").extractall(root / "source")
    (root / "submission").mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text, encoding="utf-8")
    (root / "submission_metadata.json").write_text(json.dumps({"id": 7, "users": users}))


def read_results(root):
    results = json.loads((root / "results" / "results.json").read_bytes(), parse_constant=pytest.fail)
    assert results["output_format"] == "text"
    assert results["score"] == pytest.approx(sum(test["score"] for test in results["tests"]))
    return results, {test["name"]: test for test in results["tests"]}


def submit(built, root, files, users=(USER,)):
    lay_out(built, root, files, users)
    write_results(root, "after_published", Limits(seconds=0.5))
    return read_results(root)


def test_the_scripts_are_executable_and_at_the_root(built):
    archive = zipfile.ZipFile(built / "instructor" / "gradescope.zip")
    for name in "setup.sh", "run_autograder":
        assert archive.getinfo(name).external_attr >> 16 & 0o777 == 0o755
        assert archive.read(name).startswith(b"#!/usr/bin/env bash\n")
        subprocess.run(["bash", "-n"], input=archive.read(name), check=True)
    assert b"\nstatsmodels==" in archive.read("requirements.txt")


@pytest.mark.parametrize(
    ("script", "score", "words"),
    [
        (RIGHT, 2, ""),
        (RIGHT.replace("y ~ x", "x ~ y").replace('"x"', '"y"'), 0, "not right"),
        ("repeat {}", 0, "still running"),
    ],
    ids=["right", "wrong", "looping"],
)
def test_a_script(built, tmp_path, script, score, words):
    results, tests = submit(built, tmp_path, {"hw.R": script})
    assert (results["score"], tests["q4.b"]["max_score"], tests["q4.b"]["visibility"]) == (
        score,
        2,
        "visible",
    )
    assert words in tests["q4.b"]["output"]


def test_a_missing_submission(built, tmp_path):
    results, _ = submit(built, tmp_path, {})
    assert (results["score"], results["output"]) == (0, "No file was submitted.")


def test_an_answer_file(built, tmp_path):
    sheet = (built / "students" / "answer-files" / "s002.csv").read_text()
    assert "V00001,Question 2 (c),q2.c," in sheet
    answers = {"q1.a": PARTS["q1.a"].key.answer, "q1.b": "<b>no idea</b>", "q2.a": "A"}
    for part, answer in answers.items():
        sheet = sheet.replace(f"{part},", f"{part},{answer}")
    results, tests = submit(built, tmp_path, {"answers.csv": sheet + "V00001,,q9.z,3\n"}, users=[])
    assert results["score"] == tests["q1.a"]["score"] == 2
    assert [tests[part]["visibility"] for part in answers] == [
        "after_published",
        "visible",
        "after_published",
    ]
    assert "there is no part 'q9.z'" in results["output"]


@pytest.mark.parametrize(
    ("users", "comment", "words"),
    [
        ([USER], "V00002", "version V00001"),
        ([{"email": "new@uni.edu", "name": VERSIONS[2].name}], "", "version V00002"),
        ([{"email": "user0@uni.edu"}, USER], "", "version V00000"),
        ([{"email": "user0@uni.edu"}, USER], "V00001", "version V00001"),
        ([{"email": "new@uni.edu", "name": "New"}], "version v00002", "version V00002"),
        ([], "V00001 V00002", "version is unknown"),
        ([], "", "version is unknown"),
    ],
)
def test_whose_version_is_used(built, tmp_path, users, comment, words):
    results, _ = submit(built, tmp_path, {"hw.R": f"# {comment}"}, users)
    assert words in results["output"]


@pytest.mark.parametrize("namespaces", [True, False])
def test_run_autograder_from_the_zips_own_copy_keeps_the_keys_from_the_script(built, namespaces):
    with open_folder() as root:
        reach = f"stopifnot(file.access('{root}/source/keys', 4) < 0, !file.create('{root}/results/x'))"
        lay_out(built, root, {"hw.R": f"{reach}\n{RIGHT}"})
        library = root / "source" / "library"
        files = [
            (path.relative_to(library), path.read_bytes()) for path in library.rglob("*") if path.is_file()
        ]
        python = install(files, root / "venv")
        if not namespaces:
            (python.parent / "bwrap").symlink_to("/bin/false")
        environment = {"PATH": f"{python.parent}:{os.environ['PATH']}"}
        prefix = with_python_in_reach() if os.geteuid() == 0 else []
        subprocess.run([*prefix, "bash", "source/run_autograder"], cwd=root, env=environment, check=True)
        results, _ = read_results(root)
    if namespaces or os.geteuid() == 0:
        assert results["score"] == 2, results
    else:  # only root can hand a script to another user
        assert "no sandbox" in results["output"]
