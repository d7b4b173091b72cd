import subprocess
import sys
from pathlib import Path

import pytest
from support.authoring import write
from support.exams import answers_file, marks, sample_folder, scores

from paribus.cli.main import main


@pytest.fixture
def paribus(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["paribus", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        said = "".join(capsys.readouterr())
        assert stop.value.code == status, said
        return said

    return run


def test_help_loads_none_of_the_library():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n"
    script += "from paribus.cli.main import main; main()"
    said = subprocess.run(
        [sys.executable, "-c", script, "--help"], capture_output=True, text=True, check=True
    )
    assert "regrade" in said.stdout
    assert not {"sqlalchemy", "numpy", "rich", "jinja2", "paribus.course"} & set(said.stdout.split())


def test_version_and_bad_input(paribus):
    assert paribus("--version").startswith("paribus 0.")
    assert paribus("grade", "nowhere", "a.csv", status=2).startswith("Error: nowhere holds no exam")
    assert "has no '='" in paribus("regrade", "nowhere", "--tolerance", "q1.a", status=2)


def test_options_reach_the_record(paribus, tmp_path):
    exam = sample_folder(tmp_path / "exam")
    paribus("grade", exam, answers_file(exam, ("s001", "q1.a", "0.8")))
    paribus("regrade", exam, "--tolerance", "q1.a = 0.03")
    paribus("override", exam, "s001", "q1.b", "0.5", "--reason", "In the margin")
    assert scores(exam)["s001"] == 2.5
    paribus("override", exam, "s001", "q1.b", "None", "--reason", "Not after all")
    assert scores(exam)["s001"] == 2
    paribus("regrade", exam, "--drop", "q2,q3", "--drop", "q4")
    assert {part[:2] for (_, part), row in marks(exam).items() if float(row["possible"])} == {"q1"}


def test_the_demo_finds_a_free_folder_and_names_files_that_exist(paribus, monkeypatch, tmp_path):
    """The whole midterm for a few students. The README's test has the whole class sit a short one."""
    monkeypatch.setattr("paribus.course.demo.ROSTER", write(tmp_path, "few.csv", "id\ns015\ns016\ns017\n"))
    Path("paribus-demo").mkdir()
    named = [Path(word) for word in paribus("demo").split() if word.startswith("paribus-demo-2")]
    assert len(named) >= 4
    assert all(path.is_file() for path in named)
    assert len({row["misconception"] for row in marks(Path("paribus-demo-2")).values()}) > 3


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("re", ["regrade", "report", "review"]),
        ("build mi", ["midterm", "mine"]),
        ("build midterm --to html,p", ["html,pdf"]),
        ("check po", ["polynomials"]),
        ("preview logs.do", ["logs.doubling"]),
        ("list --story wh", ["wheat"]),
        ("drill logs.b", ["logs.base"]),
    ],
)
def test_the_tab_key(paribus, monkeypatch, tmp_path, line, offered):
    write(tmp_path, "banks/mine.yaml", "")
    monkeypatch.setenv("_PARIBUS_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"paribus {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    assert paribus().split() == [f"plain,{word}" for word in offered]


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_each_shells_script_asks_paribus_for_completions(paribus, shell):
    assert f"{shell}_complete" in paribus("completion", shell)
