"""What is made of the ink on one page."""

import numpy as np
import pytest
from PIL import Image
from support.devices import filled_in, phone_photo, scanned_stack
from support.sheets import DOTS, fields_of, printed_exam, score, spot

from paribus.course.scan.pages import Page
from paribus.course.scan.reading import read_page
from paribus.course.scan.stack import scan

ANSWERS = {"q1.a": "-0.78", "q1.b": "1234567890", "q2.a": "B", "q2.b": "A, C", "q2.d": ".5; the same"}


def read(printed, tmp_path, image):
    image.save(path := tmp_path / "page.png", compress_level=1)
    return read_page(printed, "K7Q2MX", Page(path, 1, 1))


def entries(printed, tmp_path, sheet, image):
    """By part; of several fields, the last."""
    (page,) = read(printed, tmp_path, image)
    return {
        field.part: entry for field, entry in zip(sheet.pages[page.number - 1], page.entries, strict=True)
    }


def bubble(sheet, part, column, row):
    field = fields_of(sheet, part)[0][1]
    return spot(field, *field.design.groups[column][row][:2])


@pytest.mark.parametrize(("students", "settings"), [(3, {}), (1, {"paper": "a4", "large_print": True})])
def test_a_degraded_stack_is_never_misread(tmp_path, students, settings):
    exam = printed_exam(tmp_path, students, **settings)
    meant = scanned_stack(exam, [f"s{n + 1:03d}" for n in range(students)], tmp_path / "scans", seed=6)
    scan(exam, tmp_path / "scans", feedback=False, workers=1)
    tally, misread = score(exam, meant)
    assert misread == []
    assert tally["clean marks"] > 5 * students
    assert tally["clean marks in review"] <= 0.02 * tally["clean marks"]


def test_every_kind_of_field_in_a_photo(printed, tmp_path):
    _, pens = filled_in(printed, "s001", ANSWERS)
    (page,) = read(printed, tmp_path, phone_photo(pens[0].page, np.random.default_rng(1)))
    texts = ["-0.78", "1234567890", "", "", "B", "A, C", ".5", "the same", "", ""]
    assert [entry[:2] for entry in page.entries] == [(text, "") for text in texts]
    assert (page.version, page.number) == ("s001", 1)


@pytest.mark.parametrize(
    ("part", "acts", "guess", "doubt"),
    [
        ("q2.a", [("strike", 0, 1), ("fill", 0, 3)], "D", "crossed out"),
        ("q2.a", [("strike", 0, 1)], "", "crossed out"),
        ("q2.a", [("fill", 0, 2)], None, "Two bubbles"),
        ("q2.a", [("tick", 0, 2)], "B", "Two bubbles"),
        ("q2.b", [("faint", 0, 1)], "A, B, C", "faint"),
        ("q2.b", [("cross", 0, 1)], "A, B, C", "ticked"),
        ("q2.b", [("circle", 0, 1)], "A, B, C", "circled"),
        ("q1.a", [("fill", 6, 3)], "-0.782", "inside the number is empty"),
        ("q1.a", [("fill", 5, 0)], "-0.78.", "do not make a number"),
        ("q1.c", [("fill", 0, 0)], None, "do not make a number"),
    ],
)
def test_doubtful_marks(printed, tmp_path, part, acts, guess, doubt):
    sheet, (pen, _) = filled_in(printed, "s001", ANSWERS)
    for act, column, row in acts:
        getattr(pen, act)(*bubble(sheet, part, column, row))
    (page,) = read(printed, tmp_path, pen.page)
    ((field, entry),) = [pair for pair in zip(sheet.pages[0], page.entries, strict=True) if pair[1].doubt]
    assert field.part == part
    assert doubt in entry.doubt
    assert guess in (None, entry.text)


def test_a_good_erasure_needs_no_review_but_a_note_does(printed, tmp_path):
    sheet, (pen, _) = filled_in(printed, "s001", ANSWERS)
    pen.write(*spot(fields_of(sheet, "q2.b")[0][1], 30, 4), "not C")
    pen.darkness = 0.15
    pen.fill(*bubble(sheet, "q2.a", 0, 0))
    found = entries(printed, tmp_path, sheet, pen.page)
    assert found["q2.a"][:2] == ("B", "")
    assert "ink between" in found["q2.b"].doubt


@pytest.mark.parametrize(("symbol", "column"), [("-", 0), (".", 1), ("7", 4)])
def test_a_symbol_written_but_not_bubbled(printed, tmp_path, symbol, column):
    sheet, (pen, _) = filled_in(printed, "s001", {"q1.a": " 25"})
    field = sheet.pages[0][0]
    for place, written in ((2, "2"), (3, "5"), (column, symbol)):
        pen.write(*spot(field, field.design.cells[place].left + 1.8, 1.5), written)
    assert "written above" in entries(printed, tmp_path, sheet, pen.page)["q1.a"].doubt


@pytest.mark.parametrize("grey", [255, 130, 10], ids=["glare", "thumb", "blot"])
def test_a_hidden_mark_is_no_blank(printed, tmp_path, grey):
    sheet, (pen, _) = filled_in(printed, "s001", ANSWERS)
    for place in (("q1.a", 4, 9), ("q2.b", 0, 2)):
        x, y = (round(DOTS * value) for value in bubble(sheet, *place))
        pen.paper[y - 3 * DOTS : y + 3 * DOTS, x - 3 * DOTS : x + 3 * DOTS] = grey
    found = entries(printed, tmp_path, sheet, pen.page)
    assert {part for part, entry in found.items() if entry.doubt} == {"q1.a", "q2.b"}


def test_only_a_box_with_writing_goes_to_review(printed, tmp_path):
    sheet, (_, pen) = filled_in(printed, "s001", {})
    pen.darkness = 0.35
    pen.write(*spot(fields_of(sheet, "q1.d")[0][1], 90, 6), "0")
    found = entries(printed, tmp_path, sheet, pen.page)
    assert {part for part, entry in found.items() if entry.doubt} == {"q1.d"}


def test_a_torn_corner_is_no_matter_but_a_mirror_image_is_refused(printed, tmp_path):
    sheet, (pen, _) = filled_in(printed, "s001", ANSWERS)
    pen.paper[: 20 * DOTS, : 20 * DOTS] = 40
    assert entries(printed, tmp_path, sheet, pen.page)["q1.a"][:2] == ("-0.78", "")
    (mirrored,) = read(printed, tmp_path, pen.page.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    assert mirrored.kind == "unreadable"


def test_a_sheet_under_another_does_not_take_its_marks(printed, tmp_path):
    """The top sheet lies one grid to the right, so its frames fall where the lower sheet's should be."""
    lower, upper = (filled_in(printed, student, ANSWERS)[1][0].page for student in ("s001", "s002"))
    pile = Image.new("L", (lower.width + 600, lower.height), 90)
    pile.paste(lower)
    pile.paste(upper, (round(65.2 * DOTS), 0))
    assert {getattr(page, "version", None) for page in read(printed, tmp_path, pile)} == {"s002", None}


def test_black_and_white_cannot_vouch_for_a_blank(printed, tmp_path):
    sheet, (pen, _) = filled_in(printed, "s001", ANSWERS)
    found = entries(printed, tmp_path, sheet, Image.fromarray(pen.paper > 170))
    assert found["q1.a"][:2] == ("-0.78", "")
    assert "black-and-white" in found["q3.a"].doubt
