import pytest
from click.testing import CliRunner
from support.samples import SECRET, sample_variants
from support.serving import PRACTICE, Browser, words_of

from paribus.cli.main import app as command_line
from paribus.grader.errors import ParibusError


@pytest.fixture
def drill(database, sample_drill):
    def run(*lines, arguments=()):
        arguments = ["drill", "--database", database, "--bank", PRACTICE, *arguments]
        result = CliRunner().invoke(command_line, arguments, "\n".join(lines) + "\n", catch_exceptions=False)
        return " ".join(result.output.split())

    return run


def test_every_form_can_be_answered_and_the_browser_shows_the_same_progress(drill, app, tmp_path):
    quadratic, interaction, means, fit = sample_variants()
    (tmp_path / "output.txt").write_text(fit.parts[0].key.answer, encoding="utf-16")
    said = drill(
        *(part.key.answer for part in quadratic.parts), "",
        *(part.key.answer for part in interaction.parts), "",
        means.parts[0].key.answer, "It is the baseline.", "y", "",
        f"@{tmp_path / 'missing.txt'}", "no fit", "here", ".", f"@{tmp_path / 'output.txt'}", ":solve", "q",
    )  # fmt: skip
    assert said.count("Correct.") == 10
    assert "study.csv" in said and "figure-1.svg" in said and "missing.txt" in said.replace(" ", "")
    assert "Solved at the first try: 3." in said
    assert "Solved at the first try3" in words_of(Browser(app).get("/"))


def test_it_names_the_mistake_gives_hints_and_carries_on_where_it_stopped(drill):
    said = drill("1.14", ":what", ":h", ":quit")
    assert "Dropped power rule: The derivative of x² is 2x" in said
    assert SECRET in said and "0.78" not in said
    assert "Correct." in drill("0.78")
    assert "Watch for: Dropped power rule" in drill(arguments=["--progress"])


def test_a_mistyped_topic(drill):
    with pytest.raises(ParibusError, match="Did you mean 'polynomials'"):
        drill(arguments=["polynomial"])
