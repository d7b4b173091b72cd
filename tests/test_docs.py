"""The manual's examples run, its commands exist, and its links lead somewhere."""

import ast
import json
import re
import shlex
import socket
import tomllib
from pathlib import Path

import pytest
from click import Group
from click.testing import CliRunner
from markdown_it import MarkdownIt
from support.authoring import write
from support.manual import ROOT, bring, graded_exam, lay_out

import paribus
from paribus.cli.main import app
from paribus.generator.template import environment

PAGES = {
    str(page.relative_to(ROOT).as_posix()): page for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
}
NEEDS = {"docs/code.md": pytest.mark.needs("bwrap", "Rscript")}
NOT_RUN = {"pip", "sudo", "make"}  # they install things, or are what runs these tests
ILLUSTRATIONS = {"text", "csv", "ini", "nginx"}
PLUG_IN = ROOT / "tests/data/plugin"  # test_plugin.py runs it


def blocks(page):
    """Each block's language, the file that it is to be saved as, and its text."""
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [
        (token.info.partition(" ")[0], token.info.partition("file=")[2], token.content)
        for token in tokens
        if token.type in ("fence", "code_block")
    ]


def run_command(words, exam):
    out = words[words.index("--out") + 1] if "--out" in words else None
    bring([word for word in words if word != out], exam)
    for option in {"--versions", "--seeds"} & set(words):
        words[words.index(option) + 1] = "2"
    if words[0] == "build":
        words += ["--seed", "1"]
    if words[0] == "serve":
        with socket.create_server(("127.0.0.1", 0)) as probe:
            words += ["--port", str(probe.getsockname()[1])]
    result = CliRunner().invoke(app, words, ":quit\n", catch_exceptions=False)
    assert result.exit_code == 0, f"{words}: {result.output}"


def run_python(text, names, exam):
    bring(re.findall(r'"(.*?)"', text), exam)
    for statement in ast.parse(text).body:
        remark = text.splitlines()[statement.end_lineno - 1].encode()[statement.end_col_offset :].decode()
        remark = remark.strip().removeprefix("# ")
        if isinstance(statement, ast.Expr) and re.match(r"""-?\d|["'{\[]""", remark):
            expected = ast.literal_eval(remark)
            if isinstance(expected, float):
                expected = pytest.approx(expected, abs=0.5 / 10 ** len(remark.partition(".")[2]))
            assert eval(ast.unparse(statement), names) == expected, ast.unparse(statement)
        else:
            exec(ast.unparse(statement), names)


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    return graded_exam(tmp_path_factory.mktemp("manual"))


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    lay_out(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("paribus.server.settings.get_app_dir", lambda name: tmp_path / name)
    monkeypatch.setattr("uvicorn.run", lambda *_, **__: None)
    monkeypatch.delenv("PARIBUS_DATABASE", raising=False)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=NEEDS.get(name, ())) for name in sorted(PAGES) if blocks(PAGES[name])]
)
@pytest.mark.usefixtures("readers_folder")
def test_a_page_works_from_top_to_bottom(name, exam):
    names = {}
    for language, file, text in blocks(PAGES[name]):
        if file:
            write(Path(), file, text)
            if file.startswith("exercises/"):
                run_command(["check", file, "--seeds", "2"], exam)
        elif language == "sh":
            for line in text.splitlines():
                program, *words = shlex.split(line, comments=True)
                if program not in NOT_RUN:
                    assert program == "paribus", line
                    run_command(words, exam)
        elif language == "python" and (quoted := re.match(r"# (\S+\.py)\n", text)):
            whole = (PLUG_IN / quoted[1]).read_text(encoding="utf-8").splitlines()
            assert [line for line in text.splitlines()[1:] if line not in whole] == []
        elif language == "python":
            run_python(text, names, exam)
        elif language not in ILLUSTRATIONS:
            assert language in ("json", "toml"), f"Give this block a language, or a file=: {text}"
            (json if language == "json" else tomllib).loads(text)


def test_every_command_and_option_in_the_manual_exists():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES.values())
    seen = set()
    for line in re.findall(r"(?:^|`)paribus ([^`#\n]*)", text, re.MULTILINE):
        command = app
        for word in line.split():
            if word.startswith("--"):
                flags = {flag for param in command.params for flag in (*param.opts, *param.secondary_opts)}
                assert word in {*flags, "--help"}, line
            elif isinstance(command, Group):
                command = command.commands[word]
                seen.add(word)
    assert seen >= set(app.commands)


def test_the_manual_names_every_public_function():
    page = PAGES["docs/python.md"].read_text(encoding="utf-8")
    functions = [name for name in paribus.__all__ if name.islower()]
    assert [name for name in functions if not re.search(rf"[`.]{name}[`(]", page)] == []


def test_the_authoring_guide_names_every_function():
    guide = PAGES["docs/authoring.md"].read_text(encoding="utf-8")
    ours = environment().globals.keys() - {"range", "dict", "cycler", "joiner", "namespace"}
    assert sorted(name for name in ours if not re.search(rf"`{name}[(`]", guide)) == []


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links_lead_to_a_file_and_a_heading(name):
    page = PAGES[name]
    text = re.sub(r"(?sm)^```.*?^```$|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]
