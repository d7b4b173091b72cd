import base64
import io
import json

import msgspec
import pytest
from lxml import html
from PIL import Image
from support.lms.parts import made_of, number, options
from support.lms.quiz import questions_in, words
from support.lms.sitting import READERS, export, versions_of
from support.samples import fit_it_yourself, group_means, interaction, part, sample_exam, sample_version

from paribus.generator.forms import GAP, BlanksForm, MultipleForm, NumberForm
from paribus.grader.grade import grade_response
from paribus.grader.keys import CustomKey, Key
from paribus.publisher.format import load_format


def test_blackboard_files_hold_at_most_250_questions(tmp_path):
    pools, _ = export("blackboard", tmp_path, versions_of(*(made_of(number(n), index=n) for n in range(260))))
    assert {name: len(pool.questions) for name, pool in pools.items()} == {"01-q_01": 250, "01-q_02": 10}


def test_a_printout_keeps_its_columns_on_one_line(tmp_path):
    text = questions_in(export("blackboard", tmp_path, versions_of(group_means()))[0])[0].text
    assert "<br/>regionWest    150.00      30.00" in text.replace("&#160;", " ")


def test_data_are_printed_where_no_file_can_go(tmp_path):
    pools, told = export("blackboard", tmp_path, versions_of(fit_it_yourself()))
    assert "x,y<br/>1,2<br/>2,4" in questions_in(pools)[0].text and "data file printed" in told


def test_blackboard_gets_a_figure_inside_the_question(tmp_path):
    pools, told = export("blackboard", tmp_path, versions_of(interaction()))
    (address,) = html.fromstring(questions_in(pools)[0].text).xpath("//img/@src")
    assert (
        Image.open(io.BytesIO(base64.b64decode(address.removeprefix("data:image/png;base64,")))).width > 500
    )
    assert "preview it" in told and "left out:" not in told


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(
    "form", [NumberForm(2), MultipleForm(("mean", "range")), BlanksForm(GAP, (("up",),))]
)
def test_a_key_of_a_plug_ins_own_is_marked_by_hand(name, form, tmp_path):
    variant = made_of(part("a", "Which?", form, CustomKey("ranking", "B")))
    pools, told = export(name, tmp_path, versions_of(variant))
    (question,) = questions_in(pools)
    assert not question.boxes and "Which?" in question.text
    assert "asked in an essay box" in told and "tick boxes" not in told


def test_brightspace_asks_a_number_as_a_choice(tmp_path):
    variant = made_of(number(-2, as_choice=options("−2", "2", credit=0.25)))
    pools, told = export("brightspace", tmp_path, versions_of(variant))
    (box,) = questions_in(pools)[0].boxes
    assert [(words(text), credit) for text, credit, _ in box.options] == [("-2", 1), ("2", 0.25)]
    assert "number asked as a choice" in told


def test_brightspace_gets_its_figures_in_a_folder(tmp_path):
    question = questions_in(export("brightspace", tmp_path, versions_of(interaction()))[0])[0]
    assert [image[:4] for image in question.files.values()] == [b"\x89PNG"]


def test_json_holds_every_part_with_a_key_that_grades(tmp_path):
    module, exam = load_format("json"), sample_exam()
    writer = module.writer(exam, tmp_path)
    for index in range(2):
        writer.add(module.render(exam, sample_version(index)))
    writer.close()
    document = json.loads((tmp_path / "instructor/exam.json").read_text(encoding="utf-8"))
    assert (document["format"], [version["id"] for version in document["versions"]]) == (1, ["s001", "s002"])
    parts = [part for question in document["versions"][0]["questions"] for part in question["parts"]]
    assert len(parts) == 12 and (parts[0]["id"], parts[0]["kind"], parts[0]["answer"]) == (
        "q1.a",
        "number",
        "0.78",
    )
    assert r"\(R^2\)" in parts[0]["html"]["lead"]
    assert grade_response(msgspec.convert(parts[0]["key"], Key), "1.14").misconception == "dropped-power-rule"
