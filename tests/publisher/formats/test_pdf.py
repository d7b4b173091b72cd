import io
import re
import shutil
from itertools import pairwise

import pikepdf
import pypdfium2
import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image
from support.printing import every_formula, ink_margins, page_texts, publish, text_of, version_showing
from support.samples import NAMES, SECRET, sample_exam, sample_version

from paribus.generator.blocks import Printout, Table, Text
from paribus.generator.forms import EssayForm
from paribus.generator.variant import Question
from paribus.grader.errors import ParibusError
from paribus.publisher.formats import pdf
from paribus.publisher.templating import BUILT_IN


def qr_codes(content):
    with pypdfium2.PdfDocument(content) as document:
        pictures = [page.render(scale=150 / 72, grayscale=True).to_pil() for page in document]
    return [[code.text for code in zxingcpp.read_barcodes(picture)] for picture in pictures]


@pytest.mark.parametrize(
    "version", [sample_version(0), version_showing(form=EssayForm(150))], ids=["usual", "long"]
)
def test_each_page_is_numbered_and_has_its_own_qr_code(version):
    content = pdf.render(sample_exam(), version).student_copy
    pages = page_texts(content)
    assert len(pages) > 4
    assert qr_codes(content) == [[f"PARIBUS:K7Q2MX:{version.code}:{page + 1}"] for page in range(len(pages))]
    assert all(f"Page {number} of {len(pages)}" in page for number, page in enumerate(pages, 1))


@pytest.mark.parametrize(
    ("paper", "size", "large_print"), [("letter", (612, 792), False), ("a4", (595, 842), True)]
)
def test_nothing_runs_off_the_page(paper, size, large_print):
    wide = Table(tuple(f"Column{n}" for n in range(14)), (("12345.678",) * 14,))
    power = Text(rf"$$e^{{{' + '.join(['1.234 x'] * 30)}}}$$")
    questions = (*every_formula().questions, *version_showing(wide, power, Printout("x" * 120)).questions)
    version = replace(sample_version(), questions=(*questions, *sample_version().questions))
    content = pdf.render(sample_exam(paper=paper, large_print=large_print), version).student_copy
    assert tuple(map(round, pypdfium2.PdfDocument(content)[0].get_size())) == size
    assert min(ink_margins(content)) >= 57  # the margin is 21 mm


@pytest.mark.parametrize("large_print", [False, True])
def test_a_wrapped_formula_reads_in_order(large_print):
    sums = (" + ".join(rf"1.5 \cdot \text{{size{size}n{n}x}}" for n in range(size)) for size in range(2, 10))
    version = version_showing(*(Text(rf"$$y = {terms} = \text{{end}}$$") for terms in sums))
    found = 0
    for page in pypdfium2.PdfDocument(pdf.render(sample_exam(large_print=large_print), version).student_copy):
        text = page.get_textpage()
        depths = [
            -text.get_charbox(word.start())[1]
            for word in re.finditer("[se](?=ize|nd)", text.get_text_range())
        ]
        assert all(later > earlier - 2 for earlier, later in pairwise(depths))
        found += len(depths)
    assert found >= sum(range(3, 11))


@pytest.mark.parametrize(("count", "large_print"), [(80, False), (60, True)])
def test_a_long_exams_scores_stay_on_the_cover(count, large_print):
    version = replace(version_showing(), questions=version_showing().questions * count)
    cover, first, *_ = page_texts(pdf.render(sample_exam(large_print=large_print), version).student_copy)
    assert {*map(str, range(1, count + 1)), "Total"} <= set(cover.split())
    assert "Question 1" in first


def test_a_long_id_takes_no_room_from_the_prompt():
    (question,) = version_showing().questions
    prompt = "By how much does the predicted wage change when education rises by one year, all else equal?"
    variant = replace(question.variant, parts=(replace(question.variant.parts[0], prompt=prompt),))
    version = replace(version_showing(), questions=(Question("coefficients-from-cells-of-a-table", variant),))
    assert prompt in page_texts(pdf.render(sample_exam(), version).student_copy)[1]


def test_large_print_is_18_point():
    def height(large_print):
        page = pypdfium2.PdfDocument(
            pdf.render(sample_exam(large_print=large_print), version_showing()).student_copy
        )[1]
        text = page.get_textpage()
        _, bottom, _, top = text.get_charbox(text.get_text_range().index("What"))
        return top - bottom

    assert height(True) / height(False) == pytest.approx(18 / 11, rel=0.02)


@pytest.mark.parametrize("paragraphs", range(22, 36, 3))
def test_a_table_is_never_split(paragraphs):
    table = Table(
        ("Term", "Estimate"), tuple((f"row{n}", "1.0") for n in range(10)), caption="Caption", note="Note"
    )
    version = version_showing(Text("Filler.\n\n" * paragraphs), table)
    (page,) = [page for page in page_texts(pdf.render(sample_exam(), version).student_copy) if "row" in page]
    assert "Caption" in page
    assert "Note" in page


@pytest.mark.needs("fc-list")
def test_names_in_any_script_print():
    for name in NAMES:
        content = pdf.render(sample_exam(), replace(version_showing(), name=name)).student_copy
        assert set(name) <= set(text_of("pdf", content))


def test_a_letter_that_no_font_has_is_an_error_not_a_box():
    with pytest.raises(ParibusError, match=r"No font .* version 1\b"):
        pdf.render(sample_exam(), replace(version_showing(), name="Ann \U0010fff0"))


def test_the_print_room_file_starts_each_exam_on_a_fresh_sheet(tmp_path):
    forms = [EssayForm(2), EssayForm(40), EssayForm(2)]
    versions = [replace(version_showing(form=form), id=str(n), code=f"V{n}") for n, form in enumerate(forms)]
    publish("pdf", sample_exam(), versions, tmp_path)
    content = (tmp_path / "instructor" / "print.pdf").read_bytes()
    assert [codes[0][-4:] if codes else "blank" for codes in qr_codes(content)] == [
        "V0:1", "V0:2", "V1:1", "V1:2", "V1:3", "blank", "V2:1", "V2:2",
    ]  # fmt: skip
    assert SECRET not in text_of("pdf", content)


def test_the_print_room_file_is_well_formed_and_looks_like_its_sources(tmp_path):
    publish("pdf", sample_exam(), [sample_version(n, named=False) for n in range(2)], tmp_path)
    bound = tmp_path / "instructor" / "print.pdf"
    with pikepdf.open(bound, attempt_recovery=False) as document:
        assert document.check_pdf_syntax() == []

    def pictures(path):
        with pypdfium2.PdfDocument(path) as document:
            pages = [page.render().to_pil() for page in document]
        return [page.tobytes() for page in pages if page.convert("L").getextrema() != (255, 255)]

    assert pictures(bound) == pictures(tmp_path / "students/1.pdf") + pictures(tmp_path / "students/2.pdf")


def test_the_marking_key_lists_each_version(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "_KEYS_AT_A_TIME", 2)
    publish("pdf", sample_exam(), [sample_version(n, named=False) for n in range(3)], tmp_path)
    _, *versions = text_of("pdf", (tmp_path / "instructor" / "marking-key.pdf").read_bytes()).split("V0000")
    for text, slope, letter in zip(versions, ("0.78", "0.77", "0.75"), "ABC", strict=True):
        assert f"1(a) q1.a {slope} (accept" in text
        assert f"2(a) q2.a {letter} 1" in text


def test_an_instructors_template_replaces_ours_and_can_show_a_logo(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "logo.png")
    template = (BUILT_IN / "exam.typ").read_text(encoding="utf-8")
    own = template.replace("[Question #number]", '[Aufgabe #number #box(image("logo.png"))]')
    (tmp_path / "exam.typ").write_text(own, encoding="utf-8")
    content = pdf.render(sample_exam(templates=str(tmp_path)), version_showing()).student_copy
    assert "Aufgabe 1" in text_of("pdf", content)
    with pikepdf.open(io.BytesIO(content)) as document:
        assert len(document.pages[1].get_images()) == 1


def test_a_broken_template_is_named(tmp_path):
    shutil.copy(BUILT_IN / "exam.typ", tmp_path)
    with (tmp_path / "exam.typ").open("a", encoding="utf-8") as template:
        template.write("#no-such-thing")
    with pytest.raises(ParibusError, match=r"(?s)exam\.typ could not typeset.*no-such-thing"):
        pdf.render(sample_exam(templates=str(tmp_path)), version_showing())
