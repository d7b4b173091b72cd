from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import paribus
from paribus.grader.code import NoSandboxError, run_code, sandbox, servers
from paribus.grader.errors import ParibusError

FILES = {"wages.csv": b"wage\n1\n2\n6\n"}
needs_all = pytest.mark.needs("bwrap", "Rscript")


@needs_all
@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "import numpy as np, pandas as pd\n"
                   "a = np.float32(1.5); b = pd.Series([2]); c = np.int64(3)\n"
                   "text = '4'; many = np.ones(2); flag = True; gone = np.nan\nprint('Zoë')"),
        ("r", "a <- c(slope = 1.5); b <- matrix(2); c <- 3L\n"
              "text <- '4'; many <- 1:2; flag <- TRUE; gone <- NA_real_; f <- factor('a')\ncat('Zoë\\n')"),
    ],
)  # fmt: skip
def test_plain_numbers_come_back_as_floats(language, source, trusted, monkeypatch):
    if trusted:
        monkeypatch.setattr(servers, "_shared", {})
        monkeypatch.setattr(sandbox, "sys", SimpleNamespace(platform="darwin"))
    run = paribus.run_code(source, language, trusted=trusted)
    assert (run.status, run.values, run.output) == ("ok", {"a": 1.5, "b": 2, "c": 3}, "Zoë\n")
    assert {type(value) for value in run.values.values()} == {float}


@needs_all
@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("r", "rm(list = ls()); closeAllConnections(); setwd('~/Desktop/hw'); install.packages('x')\n"
              "d <- read.csv('wages.csv')"),
        ("r", "setwd(dirname(rstudioapi::getActiveDocumentContext()$path)); d <- read.csv('data/wages.csv')"),
        ("r", "d <- utils::read.csv(file = 'C:\\\\Users\\\\Ann\\\\Wages (1).csv')\n"
              "View(d); windows(); x11(); plot(d$wage); ?lm"),
        ("r", "d <- read.csv(file.choose()); write.csv(d, '/Users/ann/out.csv')\n"
              "png('/Users/ann/a.png'); dev.off()"),
        ("r", "d <- read.csv('https://example.org/wages.csv')\n"
              "paste <- exists <- sprintf <- function(...) stop()"),
        ("python", "import os; os.chdir('/Users/ann'); d = pd.read_csv(r'C:\\Users\\Ann\\wages.csv')"),
        ("python", "d = pd.read_csv(filepath_or_buffer='~/hw/wages.csv')"),
        ("python", "from pathlib import Path\nd = pd.read_csv((Path.home() / 'hw' / 'wages.csv').open())"),
        ("python", "from google.colab import drive\ndrive.mount('/content')\n"
                   "d = pd.read_csv('/content/wages.csv')"),
        ("python", "%time d = pd.read_csv('wages.csv')\nif True:\n    !ls\n"
                   "d.to_csv('/Users/ann/out.csv')\nd?"),
        ("python", "d = pd.read_csv('wages.csv')\nd.wage *= (7\n% 2)\nfrom IPython.display import display"),
        ("python", "import matplotlib.pyplot as plt\nd = pd.read_csv('wages.csv')\n"
                   "plt.plot(d.wage); plt.savefig('/Users/ann/a.png'); plt.show()"),
    ],
)  # fmt: skip
def test_a_laptops_habits_are_forgiven(language, source):
    script = {
        "r": f"{source}\nm <- mean(d$wage)\nq()\nm <- 0",
        "python": f"import pandas as pd\n{source}\nm = d.wage.mean()\nexit()\nm = 0",
    }
    run = run_code(script[language], language, FILES)
    assert (run.status, run.values.get("m")) == ("ok", 3), run.output


@needs_all
@pytest.mark.parametrize(
    ("language", "source", "words"),
    [
        ("python", "a = 1\nopen('other.csv')\nb = 2", "FileNotFoundError"),
        ("python", "a = 1\nb = [\n2,\n", "SyntaxError"),
        ("python", "a = 1\nraise SystemExit(3)", "SystemExit"),
        ("r", "a <- 1\nread.csv('other.csv')\nb <- 2", "cannot open"),
        ("r", "a <- 1\nstop('a \"quoted\"\\n\\\\ line')", 'a "quoted" \\ line'),
        ("r", "a <- 1\nf <- function() f(); f()", "Error"),
    ],
)
def test_an_error_gives_its_line_and_the_values_so_far(language, source, words):
    run = run_code(source, language, FILES)
    assert (run.status, run.line, run.values) == ("error", 2, {"a": 1})
    assert words in run.error
    assert run.error in run.output


@needs_all
@pytest.mark.parametrize(
    ("language", "draw"), [("python", "import numpy as np; u = np.random.rand()"), ("r", "u <- runif(1)")]
)
def test_threads_share_the_servers_but_not_their_random_state(language, draw):
    with ThreadPoolExecutor(4) as threads:
        runs = list(threads.map(lambda n: run_code(f"n = {n}\n{draw}", language), range(8)))
    assert [run.values["n"] for run in runs] == list(range(8))
    assert len({run.values["u"] for run in runs}) == 8


@pytest.mark.parametrize(
    ("language", "files", "words"),
    [
        ("pyton", {}, "Did you mean 'python'"),
        ("r", {"../up.csv": b""}, "leads out"),
        ("r", {"/tmp/up.csv": b""}, "leads out"),
        ("r", {"text.csv": "x"}, "must be bytes"),
    ],
)
def test_bad_arguments_are_refused(language, files, words):
    with pytest.raises(ParibusError, match=words):
        run_code("x = 1", language, files)


@pytest.mark.parametrize("bubblewrap", [None, "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1\n"])
def test_without_a_sandbox_nothing_runs(bubblewrap, tmp_path, monkeypatch):
    if bubblewrap:
        (tmp_path / "bwrap").write_text(bubblewrap)
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setattr(servers, "_shared", {})
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoSandboxError, match=r"(?s)WSL2.*virtual machine.*--trust-code"):
        run_code(f"open({str(tmp_path / 'ran')!r}, 'w')", "python")
    assert not (tmp_path / "ran").exists()
