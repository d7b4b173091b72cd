import os
import subprocess
import sys

import msgspec
import pytest
from support.authoring import built_in, write

from paribus.generator.bank import Bank, load_bank
from paribus.generator.version import generate_version, generate_versions
from paribus.grader.errors import ParibusError


def bank_of(folder, *questions, settings=""):
    return load_bank(
        write(folder, "bank.yaml", settings + "\nquestions:\n" + "".join(f"- {q}\n" for q in questions))
    )


def by_slot(bank, version="1"):
    return {question.slot: question.variant for question in generate_version(bank, "seed", version).questions}


def test_adding_or_reordering_questions_changes_no_other(tmp_path):
    one, two, drawn = "dummies.group-mean", "{skill: polynomials.effect-at}", "{topic: interactions, draw: 2}"
    before = by_slot(bank_of(tmp_path, one, two, drawn))
    after = by_slot(bank_of(tmp_path, drawn, "logs.dummy-percent", two, one))
    assert {slot: after[slot] for slot in before} == before


def test_a_version_is_the_same_alone_in_a_fresh_process_as_among_others():
    script = (
        "import sys, msgspec; from paribus.generator.bank import load_bank;"
        "from paribus.generator.version import generate_version as make;"
        "sys.stdout.buffer.write(msgspec.json.encode(make(load_bank('midterm'), 'seed', 'ada')))"
    )
    fresh = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        check=True,
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(load_bank("midterm")), type=Bank)
    _, ada, _ = generate_versions(stored, "seed", ["ben", "ada", "cai"])
    assert fresh.stdout == msgspec.json.encode(ada)


def test_all_versions_test_the_same_skills_for_the_same_points(tmp_path):
    bank = bank_of(
        tmp_path, ("{id: q, topic: [interactions, dummies], kinds: [number, choice], draw: 3, points: 2.5}")
    )
    versions = [by_slot(bank, str(version)) for version in range(8)]
    shapes = {
        tuple((slot, variant.skill, variant.points) for slot, variant in version.items())
        for version in versions
    }
    ((first, second, third),) = shapes
    assert [first[0], second[0], third[0]] == ["q-1", "q-2", "q-3"]
    assert len({first[1], second[1], third[1]}) == 3
    assert (first[2], second[2], third[2]) == pytest.approx((2.5, 2.5, 2.5))


def test_a_bank_sets_the_form_the_credit_and_the_layout(tmp_path):
    variants = by_slot(
        bank_of(
            tmp_path,
            "{id: a, exercise: polynomials.effect-at, form: choice}",
            "{id: b, exercise: dummies.group-mean, credit: {groups-swapped: 0.5}}",
            settings="layout: stata",
        )
    )
    (choice,), (number,) = variants["a"].parts, variants["b"].parts
    assert choice.kind == "choice"
    assert "Number of obs" in number.lead[-1].text
    credits = {mistake.name: mistake.credit for band in number.key.wrong for mistake in band.mistakes}
    assert credits == {"groups-swapped": 0.5, "coefficient-as-mean": 0}


def test_a_question_is_worth_its_parts_own_points_by_default(tmp_path):
    write(tmp_path, "exercises/own.md", "---\n---\nA {{ number(2, points=2.5) }} B {{ number(3) }}")
    assert [part.points for part in by_slot(bank_of(tmp_path, "own"))["own"].parts] == [2.5, 1]


def test_the_whole_penguins_data_show_the_published_gap(tmp_path):
    gap, _ = by_slot(bank_of(tmp_path, "{id: p, exercise: dummies.penguins}"))["p"].parts
    assert gap.lead[-1].rows[2][:2] == ("`sexmale`", "-3.957")
    assert gap.key.value == pytest.approx(-3.956996)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("dummies.group-maen", "Did you mean 'dummies.group-mean'?"),
        ("{topic: dumies}", "Did you mean 'dummies'?"),
        ("{exercise: dummies.group-mean, pionts: 2}", "Did you mean 'points'?"),
        ("{exercise: dummies.group-mean, draw: 2}", "draws 2, but 1"),
        ("{exercise: glm.first-difference-own-fit, story: penguins}", "no story here has variables"),
        ("{id: first, exercise: logs.dummy-percent}", "an `id` of its own"),
    ],
)
def test_a_fault_in_a_bank_names_its_line(tmp_path, question, words):
    with pytest.raises(ParibusError, match=r"bank\.yaml, line 3:") as raised:
        bank_of(tmp_path, "{id: first, exercise: dummies.group-mean}", question)
    assert words in str(raised.value)


@pytest.mark.parametrize("name", built_in().bank_files)
def test_every_built_in_bank_is_worth_the_same_in_each_version(name):
    bank = load_bank(name)
    first, second = (
        [variant.points for _, variant in sorted(by_slot(bank, version).items())] for version in "12"
    )
    assert first == pytest.approx(second)
    assert len(first) >= 5
