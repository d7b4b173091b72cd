import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import accidents
from support.installed import as_user, install, open_folder

from paribus.grader.code import Limits, run_code, sandbox, servers
from paribus.grader.code.run import MEGABYTE
from paribus.publisher.installation import own_files

pytestmark = pytest.mark.needs("bwrap", "Rscript", "setpriv", "unshare")

ENDINGS = {
    "loop": "timeout",
    "sleep": "timeout",
    "input": "error",
    "memory": "memory",
    "printing": "output-limit",
    "disk": "error",
    "read keys": "error",
    "read paribus": "error",
    "write": "error",
    "write runtime": "error",
    "connect": "error",
    "crash": "error",
    "processes": "error",
    "litter": "ok",
    "afterwards": "ok",
}


@pytest.fixture(scope="module")
def project():
    """As many people keep it: the exam's files lie in the virtual environment's own folder."""
    with open_folder() as folder:
        install(own_files(), folder)
        shutil.copy(accidents.__file__, folder)
        (folder / "exam").mkdir()
        (folder / "exam").chmod(0o777)
        (folder / "exam" / "keys.csv").write_text("the key is 42")
        yield folder


@pytest.mark.parametrize(
    ("user", "isolation", "languages"),
    [("root", "warm", ["python"]), ("ordinary", "warm", ["python", "r"]), ("ordinary", "cold", ["r"])],
)
def test_every_accident_is_contained(project, user, isolation, languages):
    command = [project / "bin" / "python3", project / "accidents.py", isolation, project / "exam", *languages]
    environment = {"PATH": os.environ["PATH"], "SECRET": "the key is 42"}
    done = subprocess.run(
        [*as_user(user), *command], cwd=project / "exam", env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    report = json.loads(done.stdout)
    assert Path(report["package"]).is_relative_to(project)
    endings = {name: set(statuses) for name, statuses in report["statuses"].items()}
    assert endings == {name: {ENDINGS[name]} for name in endings}, report["output"]
    assert "key is 42" not in report["output"]
    assert (report["connected"], report["sleepers"]) == (False, 0)
    assert os.listdir(project / "exam") == ["keys.csv"]


def test_neither_the_checkout_nor_the_supervisor_is_visible():
    paths = [__file__, sandbox.__file__, "/proc/1", "/etc/passwd"]
    run = run_code(f"import os; seen = sum(map(os.path.exists, {paths}))\nimport paribus", "python")
    assert (run.values, run.missing) == ({"seen": 0}, "paribus")


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "a = 1; x = []\nwhile True: x.append(str(len(x)))"),
        ("r", "a <- 1; x <- NULL\nrepeat x <- list(x, as.list(1:9999))"),
    ],
)
def test_memory_that_runs_out_a_little_at_a_time_is_reported(language, source):
    assert run_code(source, language, limits=Limits(memory=50 * MEGABYTE)).status == "memory"


def test_memory_is_added_up_over_a_scripts_processes():
    source = "import os, time\nos.fork(); os.fork()\nheld = b'x' * (90 << 20)\ntime.sleep(9)"
    assert run_code(source, "python", limits=Limits(memory=200 * MEGABYTE)).status == "memory"


def test_where_nested_namespaces_are_refused_each_script_gets_its_own_bubblewrap(tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text(f'#!/bin/sh\nexec {shutil.which("bwrap")} --disable-userns "$@"\n')
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(servers, "_shared", {})
    assert run_code("a <- 1", "r").values == {"a": 1}
    assert servers.shared_servers().isolation("r") == "cold"


def test_a_server_that_has_ended_is_replaced():
    assert run_code("a <- 1", "r").status == "ok"
    for server in servers.shared_servers()._idle["r"]:
        server.close()
    assert run_code("a <- 2", "r").values == {"a": 2}
