"""Building and adding, with the real generator."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from support.exams import answers_file, read_csv, scores

from paribus.course import making
from paribus.course.add import add
from paribus.course.build import build
from paribus.course.grade import grade
from paribus.course.record import tables
from paribus.course.record.database import open_record
from paribus.course.regrade import regrade
from paribus.generator import version
from paribus.grader.errors import ParibusError

BANK = Path(__file__).parents[1] / "data/quiz.yaml"


def roster(folder, *students):
    path = folder / "roster.csv"
    path.write_text("student,name\n" + "".join(f"{id},{id.title()}\n" for id in students), encoding="utf-8")
    return path


def contents(exam):
    """The stored variants and the students' files."""
    with open_record(exam, write=False) as record:
        stored = sorted(
            map(tuple, record.db.execute(record.select(tables.variants, "version", "slot", "body")))
        )
    return stored, {path.name: path.read_bytes() for path in (exam / "students").iterdir()}


def keys_of(exam, student):
    rows = read_csv(exam / "instructor/keys.csv")
    return [(student, row["part"], row["answer"]) for row in rows if row["student"] == student]


@pytest.fixture
def exam(tmp_path):
    return build(BANK, tmp_path / "exam", roster=roster(tmp_path, "ana", "ben"), seed=1).folder


def test_the_keys_earn_full_marks(exam):
    assert list(read_csv(exam / "instructor/keys.csv")[0]) == [
        "student",
        "part",
        "exercise",
        "kind",
        "answer",
    ]
    grades = grade(exam, exam / "instructor/keys.csv").grades
    assert [(one.student, one.score / one.possible, one.pending) for one in grades] == [
        ("ana", 1, 0),
        ("ben", 1, 0),
    ]


def test_a_seed_gives_the_same_exam_on_two_workers_and_no_seed_another(tmp_path):
    first, second, third = (
        contents(build(BANK, tmp_path / str(place), versions=3, **options).folder)
        for place, options in enumerate([{"seed": 1, "workers": 1}, {"seed": "1", "workers": 2}, {}])
    )
    assert first == second != third


def test_a_late_student_gets_what_a_first_build_would_give(exam, tmp_path):
    everyone = roster(tmp_path, "cy", "ben", "ana")
    assert add(exam, roster=everyone).versions == ["cy"]
    whole = build(BANK, tmp_path / "whole", roster=everyone, seed=1).folder
    assert contents(exam) == contents(whole)
    assert keys_of(exam, "cy") == keys_of(whole, "cy") != []
    with pytest.raises(ParibusError, match="--make-up"):
        add(exam, "Ana")


def test_a_make_up_is_marked_alone_even_if_the_old_file_comes_again(exam):
    old = answers_file(exam, *keys_of(exam, "ana"), *keys_of(exam, "ben"), name="old.csv")
    full = grade(exam, old).grades[0].score
    assert add(exam, "ana", make_up=True).versions == ["ana-2"]
    assert scores(exam) == {"ana": 0, "ben": full}
    grade(exam, answers_file(exam, *(("ana-2", *key[1:]) for key in keys_of(exam, "ana"))))
    assert "since replaced" in str(grade(exam, old))
    assert scores(exam) == {"ana": full, "ben": full}


def own_bank(folder, quantity, ask="What is the marginal effect"):
    (folder / "slope.md").write_text(
        "---\nskill: polynomials.effect-at\nmodel: y ~ x + I(x^2)\nlet: {x0: typical(x)}\n---\n"
        f"{{{{ table() }}}}\n\n{ask} at {{{{ x0 }}}}?\n{{{{ number({quantity}) }}}}\n",
        encoding="utf-8",
    )
    (folder / "bank.yaml").write_text(
        "questions: [{id: q1, exercise: slope.md, story: wages}]", encoding="utf-8"
    )
    return folder / "bank.yaml"


def test_a_mended_bank_corrects_keys_or_sends_a_redrawn_version_to_review(tmp_path, monkeypatch):
    options, right = {"versions": 3, "seed": 1}, "slope(x, at={x: x0})"
    exam = build(own_bank(tmp_path, f"-{right}"), tmp_path / "exam", **options).folder
    sound = build(own_bank(tmp_path, right), tmp_path / "sound", **options).folder
    grade(exam, sound / "instructor/keys.csv")
    assert scores(exam) == {"1": 0, "2": 0, "3": 0}

    def redraw_the_second(bank, seed, ids, real=version.generate_versions):
        return [real(bank, "another" if id == "2" else seed, [id])[0] for id in ids]

    monkeypatch.setattr(version, "generate_versions", redraw_the_second)
    grades = regrade(exam, bank=tmp_path / "bank.yaml").graded.grades
    assert [(one.score, one.pending) for one in grades] == [(1, 0), (0, 1), (1, 0)]
    regrade(exam, keys=sound / "instructor/keys.csv")
    assert scores(exam) == {"1": 1, "2": 1, "3": 1}
    regrade(sound, keys=answers_file(sound, ("1", "q1.a", "123")))
    monkeypatch.undo()
    assert regrade(sound, bank=tmp_path / "bank.yaml").corrected == 0
    assert "Check the new keys to q1.a" in str(add(sound, "late"))
    with pytest.raises(ParibusError, match="not the question that was asked"):
        regrade(sound, bank=own_bank(tmp_path, right, ask="What is the slope"))


def test_a_record_is_never_overwritten(exam):
    before = contents(exam)
    with pytest.raises(ParibusError, match="never overwritten"):
        build(BANK, exam, versions=1)
    assert contents(exam) == before


def test_a_failed_build_leaves_nothing(tmp_path, monkeypatch):
    def pack(version, real=making.pack_version):
        if version.id == "2":
            raise KeyboardInterrupt
        return real(version)

    monkeypatch.setattr(making, "pack_version", pack)
    with pytest.raises(KeyboardInterrupt):
        build(BANK, tmp_path / "exam", versions=3)
    assert list(tmp_path.iterdir()) == []


def wait_for_files(folder, how_many):
    deadline = time.monotonic() + 120
    while len(list(folder.glob(".*/exam/students/*"))) < how_many:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_killed_build_leaves_no_exam_and_the_next_tidies_up(tmp_path):
    script = f"import paribus; paribus.build('{BANK}', 'exam', versions=50_000, workers=2)"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE) as process:
        try:
            wait_for_files(tmp_path, 1)
        finally:
            process.kill()
        process.communicate(timeout=30)  # the pipe closes only when the workers have left too
    assert not (tmp_path / "exam").exists()
    build(BANK, tmp_path / "exam", versions=1)
    assert [path.name for path in tmp_path.iterdir()] == ["exam"]


def test_a_cluster_that_loses_a_worker_builds_the_same_exam(tmp_path):
    from distributed import Client, LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        victim, killed = next(iter(client.run(os.getpid).values())), []

        def kill_midway():
            wait_for_files(tmp_path, 3)
            os.kill(victim, signal.SIGKILL)
            killed.append(not (tmp_path / "remote").exists())

        killer = threading.Thread(target=kill_midway, daemon=True)
        killer.start()
        remote = build(BANK, tmp_path / "remote", versions=60, seed=1, cluster=cluster.scheduler_address)
    assert killed == [True]
    assert contents(remote.folder) == contents(
        build(BANK, tmp_path / "local", versions=60, seed=1, workers=1).folder
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either --versions"),
        ({"versions": 0}, "from 1 to"),
        ({"versions": 10**9}, "from 1 to"),
        ({"versions": 1, "to": "html,modle"}, "Did you mean 'moodle'"),
    ],
)
def test_bad_requests(tmp_path, options, message):
    with pytest.raises(ParibusError, match=message):
        build(BANK, tmp_path / "exam", **options)
