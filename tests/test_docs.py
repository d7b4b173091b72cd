"""The manual's commands exist, its links lead somewhere, and its worked examples run."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.authoring import write

from paribus.cli.main import app
from paribus.generator.template import environment

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page):
    return re.findall(r"^```([^\n]*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def commands(text):
    lines = map(str.strip, text.replace("\\\n", " ").splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("paribus ")]


def test_every_command_and_option_in_the_manual_exists():
    root, seen = app, set()
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for words in commands("\n".join([text, *re.findall(r"`(paribus [^`\n]*)`", text)])):
            command = root
            for word in words:
                if hasattr(command, "commands") and not word.startswith("--"):
                    command = command.commands[word]
                    seen.add(word)
                elif word.startswith("--"):
                    flags = {
                        flag for param in command.params for flag in (*param.opts, *param.secondary_opts)
                    }
                    assert word.split("=")[0] in {*flags, "--help"}, (page, words)
    assert seen >= set(root.commands)


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    text = re.sub(
        r"^```.*?^```$|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE
    )
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any("file=" in info for info, _ in blocks(page))],
    ids=lambda page: page.name,
)
def test_worked_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = 0
    for info, text in blocks(page):
        if "file=" in info:
            write(tmp_path, info.partition("file=")[2], text)
        elif info == "python":
            exec(text, {})
        elif info == "sh":
            for command in commands(text):
                result = CliRunner().invoke(app, command, catch_exceptions=False)
                assert result.exit_code == 0, result.output
                ran += 1
    assert ran


def test_the_authoring_guide_names_every_function():
    guide = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
    jinjas_own = {"range", "dict", "cycler", "joiner", "namespace"}
    missing = [
        name for name in environment().globals.keys() - jinjas_own if not re.search(rf"`{name}[(`]", guide)
    ]
    assert sorted(missing) == []
