import io
import subprocess

import pytest
from docx import Document
from docx.shared import Pt
from msgspec.structs import replace
from support.printing import every_formula, ink_margins, page_texts, text_of, version_showing
from support.samples import sample_exam, sample_version

from paribus.generator.blocks import Table, Text
from paribus.grader.errors import ParibusError
from paribus.publisher.formats import docx


def opened(version, **changes):
    return Document(io.BytesIO(docx.render(sample_exam(**changes), version).student_copy))


def test_formulas_are_words_own_equations():
    body = opened(version_showing(Text(r"$$\frac{\hat\beta_1}{\sqrt{2.5}}$$"))).element.body
    assert body.xpath("//m:oMathPara/m:oMath/m:f/m:num/m:sSub/m:e/m:acc//m:t/text()") == ["β"]
    assert body.xpath("//m:f/m:den/m:rad/m:e//m:t/text()") == ["2.5"]


def test_tables_figures_and_styles_are_all_there():
    document = opened(sample_version(), paper="a4")
    assert [cell.text for cell in document.tables[1].rows[1].cells] == ["Intercept", "4.210", "1.105"]
    blanks = document.tables[2]
    assert [cell.text for cell in blanks.rows[2].cells] == ["West", "_" * 14]
    assert blanks.columns[1].width.cm > 3
    (link,) = document.element.body.xpath("//a:blip/@r:embed")
    assert document.part.related_parts[link].image.px_width == 1040
    assert document.element.body.xpath("//wp:docPr/@descr") == [
        'Salary against education, for "men" & women.'
    ]
    assert round(document.sections[0].page_width.mm) == 210
    used = set(document.element.body.xpath("//w:pStyle/@w:val | //w:rStyle/@w:val | //w:tblStyle/@w:val"))
    assert used <= {style.style_id for style in document.styles}


def test_an_instructors_document_gives_its_styles_and_none_of_its_text(tmp_path):
    own = opened(sample_version())
    own.styles["Question"].font.size = Pt(30)
    own.add_paragraph("Last year's key")
    own.save(tmp_path / "exam.docx")
    content = docx.render(sample_exam(templates=str(tmp_path)), version_showing()).student_copy
    assert Document(io.BytesIO(content)).styles["Question"].font.size == Pt(30)
    assert "Last year" not in text_of("docx", content)


def test_a_template_that_is_not_a_document_is_named(tmp_path):
    (tmp_path / "exam.docx").write_bytes(b"{\\rtf1}")
    with pytest.raises(ParibusError, match=r"exam\.docx is not a Word document"):
        opened(version_showing(), templates=str(tmp_path))


@pytest.mark.needs("soffice")
def test_libreoffice_draws_every_formula_inside_the_margins_and_all_scores_on_the_cover(tmp_path):
    version = replace(every_formula(), questions=every_formula().questions + version_showing().questions * 79)
    (tmp_path / "exam.docx").write_bytes(docx.render(sample_exam(), version).student_copy)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "exam.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=180)
    content = (tmp_path / "exam.pdf").read_bytes()
    assert text_of("pdf", content).count("variable11") == 4
    assert "¿" not in text_of("pdf", content)  # its mark for a formula that it can't read
    assert {*map(str, range(1, 81)), "Total"} <= set(page_texts(content)[0].split())
    assert min(ink_margins(content)) >= 60


@pytest.mark.parametrize(("lines", "breaks"), [(2, 0), (30, 1)])
def test_a_part_too_tall_for_a_page_may_break_before_its_prompt(lines, breaks):
    body = opened(version_showing(Text("A line.\n\n" * lines))).element.body
    let_go = "//w:p[w:pPr/w:keepNext/@w:val='0']/following-sibling::w:p[1][w:pPr/w:pStyle/@w:val='Prompt']"
    assert len(body.xpath(let_go)) == breaks


def test_tables_take_the_whole_line_in_large_print():
    body = opened(sample_version(), large_print=True).element.body
    assert set(body.xpath("//w:tblW/@w:type")) == {"pct"}


def test_a_crowded_table_wraps_its_prose_and_not_its_numbers():
    table = Table(("Note", "df", "incumbent", "p"), (("a long remark " * 9, "11.070", "1", "-0.00017195"),))
    widths = [column.width.cm for column in opened(version_showing(table)).tables[1].columns]
    assert sum(widths) <= 16.6
    assert min(widths) > 1.8  # six figures of 11-point type, and the cell's margins
    assert min(widths[2:]) > 2.5
