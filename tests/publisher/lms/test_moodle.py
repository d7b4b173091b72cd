"""Each of these is a way in which Moodle silently gives a wrong mark, shows a key or refuses a file."""

import math
import re

import pytest
from msgspec.structs import replace
from support.lms.moodle import EMOTICONS
from support.lms.parts import choice, made_of, number, options, slip
from support.lms.quiz import questions_in, words
from support.lms.sitting import export, versions_of
from support.samples import SECRET, fit_it_yourself, group_means, interaction, sample_exam, sample_version

from paribus.generator.blocks import Printout, Table, Text


@pytest.fixture
def ask(tmp_path):
    def exported(*parts):
        pools, exported.told = export("moodle", tmp_path, versions_of(made_of(*parts)))
        (question,) = questions_in(pools)
        return question

    return exported


@pytest.mark.parametrize(("credit", "kind"), [(0.25, "numerical"), (1 / 3, "numerical"), (0.35, "cloze")])
def test_credit_that_moodle_does_not_list_goes_in_a_cloze(ask, credit, kind):
    question = ask(number(1.25, slip(0.8, credit)))
    assert (question.kind, question.score(["0.8"])) == (kind, pytest.approx(credit, abs=1e-6))


def test_credit_that_a_cloze_must_round_is_reported(ask):
    assert ask(number(1.25, slip(0.8, 0.375))).score(["0.8"]) == 0.38
    assert "rounded to a whole percent" in ask.told


@pytest.mark.parametrize("right", [2, 3, 7, 11])
def test_a_wrong_tick_cancels_a_right_one(ask, right):
    question = ask(choice(*(f"option {n}" for n in range(right + 2)), right=range(right)))
    assert question.score([range(right)]) == pytest.approx(1, abs=1e-6)
    assert question.score([range(right + 2)]) == pytest.approx((right - 2) / right, abs=1e-6)


def test_the_first_matching_answer_is_the_best_one(ask):
    question = ask(number(1.25, slip(2, 0, tolerance=0.5), slip(2.2, 0.5, tolerance=0.1), slip(1.252, 0.25)))
    assert [question.score([typed]) for typed in ("1.25", "1.252", "2.2", "1.8")] == [1, 1, 0.5, 0]
    assert len(question.boxes[0].bands) == 3


def test_a_wrong_band_stops_short_of_the_right_one(ask):
    right, wrong = ask(number(1.25, slip(1.26, 0.5))).boxes[0].bands
    assert right[1] < wrong[0] < 1.26


@pytest.mark.parametrize(
    "text", ["log(y)", "`Var(y)`", "sqrt(n) :-) (8-) (h) ( ) B-)", "a >-) b", f"`{' '.join(EMOTICONS)}`"]
)
@pytest.mark.parametrize("cloze", [False, True])
def test_nothing_turns_into_an_emoticon(ask, text, cloze):
    asked = replace(choice(text, "other " + text, prompt=text, message=text), solution=(Text(text),))
    question = ask(asked, *([number(1, id="b")] if cloze else []))
    option, _, feedback = question.boxes[0].options[1]
    for html in (question.text, option, question.solution):
        assert text.strip("`") in words(html)
    assert words(feedback) == text


@pytest.mark.parametrize(
    ("markdown", "seen"),
    [
        ("y ~ x", "y ~ x"),
        (r"$\frac{a}{b}$", r"\(\frac{a}{b}\)"),
        (r"$\{a\}$", r"\(\{a\}\)"),
        ("#1 of {2}", "#1 of {2}"),
        ("= 3", "= 3"),
        ("%100% sure", "%100% sure"),
        ("$a<b$ and $b>c$", r"\(a<b\) and \(b>c\)"),
        ("R &", "R &"),
        ("C:\\\\", "C:\\"),
    ],
)
def test_an_option_can_neither_end_nor_split_its_gap(ask, markdown, seen):
    question = ask(
        choice(markdown, "the key", markdown + " again", right=(1,), message=seen), number(4.03, id="b")
    )
    first, key, _ = question.boxes[0].options
    assert (words(first[0]), first[1], words(first[2]), key[1]) == (seen, 0, seen, 1)
    assert "the key" not in question.text and "4.03" not in question.text


def test_text_that_looks_like_a_gap_stays_text(ask):
    question = ask(number(1, prompt="Read {1:NUMERICAL:=2} and {#1}."), number(2, id="b"))
    assert len(question.boxes) == 2 and "Read {1:NUMERICAL:=2} and {#1}." in words(question.text)


@pytest.mark.parametrize(
    ("points", "weights"), [((2, 1), [2, 1]), ((0.5, 1.25), [2, 5]), ((1 / 3, 2 / 3), [1, 2])]
)
def test_cloze_weights_are_whole_numbers(ask, points, weights):
    assert ask(number(1, points=points[0]), number(2, id="b", points=points[1])).weights == weights


def test_students_are_told_how_to_type_a_number(ask):
    question = ask(number(0.5))
    assert [question.score([typed]) for typed in ("0.5", "0,5", "1/2")] == [1, 0, 0]
    assert "Type numbers alone, with a decimal point." in question.text


def test_a_number_copied_from_a_table_is_a_number(ask):
    lead = (Table(("", "b"), (("x", "−0.84"),)), Printout("x  −0.84"))
    question = ask(number(-0.84, lead=lead))
    copied = re.findall(r".0\.84", question.text)
    assert [question.score([typed]) for typed in copied] == [1, 1]


@pytest.mark.parametrize(
    ("value", "decimals"), [(1.235, 2), (1.5e-7, 8), (123456789.5, 0), (-0.005, 2), (0, 3)]
)
def test_both_edges_of_the_tolerance_are_right(ask, value, decimals):
    question, half = ask(number(value, decimals=decimals)), 0.5 * 10**-decimals
    assert [question.score([f"{value + times * half:.12f}"]) for times in (-1.01, -1, 1, 1.01)] == [
        0,
        1,
        1,
        0,
    ]


def test_only_finite_numbers_are_written(ask):
    assert len(ask(number(1, slip(math.nan), slip(math.inf))).boxes[0].bands) == 1
    assert ask(number(math.nan, as_choice=options("undefined", "1"))).kind == "multichoice"


def test_an_essay_stands_outside_the_cloze_with_its_story_and_rubric(tmp_path):
    pools, _ = export("moodle", tmp_path, versions_of(group_means()))
    table, essay = questions_in(pools)
    assert (len(pools), table.kind, essay.kind) == (2, "cloze", "essay")
    assert "lm(formula = rent ~ region" in essay.text and "Names the reference group. (50%)" in essay.if_wrong


@pytest.mark.parametrize(("sentences", "kinds"), [("choice", ["cloze"]), ("essay", ["cloze", "essay"])])
def test_the_exam_says_how_sentences_are_asked(tmp_path, sentences, kinds):
    variant = interaction()
    parts = [
        replace(p, as_choice=options("Up.", "Down.")) if p.kind == "sentence" else p for p in variant.parts
    ]
    versions = versions_of(replace(variant, parts=tuple(parts)))
    pools, _ = export("moodle", tmp_path, versions, sample_exam(sentences=sentences))
    assert [question.kind for question in questions_in(pools)] == kinds


def test_data_and_figures_travel_in_the_file(tmp_path):
    data, drawn = questions_in(export("moodle", tmp_path, versions_of(fit_it_yourself(), interaction()))[0])[
        :2
    ]
    assert data.files == {"study.csv": fit_it_yourself().parts[0].lead[1].text.encode()}
    assert [figure[:4] for figure in drawn.files.values()] == [b"<svg"]


def test_files_fit_the_upload_limit_and_each_stands_alone(tmp_path):
    versions = [sample_version(index) for index in range(12)]
    whole, _ = export("moodle", tmp_path, versions)
    split, told = export("moodle", tmp_path, versions, sample_exam(upload_limit=0.1))
    sizes = [path.stat().st_size for path in tmp_path.glob("instructor/moodle*.xml")]
    assert len(sizes) > 3 and max(sizes) <= 100_000 and "moodle-001.xml" in told
    assert split == whole and {len(pool.questions) for pool in split.values()} == {12}
    assert all(SECRET in q.solution and SECRET not in q.text for q in questions_in(split))


def test_a_slash_in_the_title_makes_no_category(tmp_path):
    pools, _ = export(
        "moodle", tmp_path, versions_of(made_of(number(1))), sample_exam(title="A/B ]]>\x0btests")
    )
    assert list(pools) == ["top/A//B ]]> tests K7Q2MX/01 q"]
