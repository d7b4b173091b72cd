import shutil

import pytest
from lxml import html
from playwright.sync_api import sync_playwright
from support.printing import every_formula, publish, text_of, version_showing
from support.samples import SECRET, interaction, quadratic, sample_exam, sample_version, scatterplot

from paribus.generator.blocks import Download
from paribus.grader.errors import ParibusError
from paribus.publisher.block_html import BlockWriter
from paribus.publisher.formats.html import render
from paribus.publisher.html import variant_html


def test_a_platform_says_where_figures_and_downloads_go():
    blocks = (scatterplot(), Download("a&b.csv", "x\n"), *quadratic().parts[0].lead)
    page = html.fromstring(
        BlockWriter("tex", lambda block: f"files/{type(block).__name__}", styled=True).blocks(blocks)
    )
    assert page.xpath("//img/@src | //a/@href") == ["files/Figure", "files/Download"]
    assert page.xpath("//a/text()") == ["a&b.csv"]
    assert "text-align:right" in page.xpath("//td[text()='4.210']/@style")[0]


def test_a_variant_shows_its_solution_only_when_asked():
    assert SECRET not in variant_html(interaction(2))
    solved = html.fromstring(variant_html(interaction(2), solutions=True))
    assert solved.xpath("//li[@class='right']/b/text()") == ["C", "A", "C"]


def test_an_instructors_templates_replace_ours(tmp_path):
    (tmp_path / "exam.html").write_text("Klausur für {{ paper.name }}", encoding="utf-8-sig")
    (tmp_path / "paribus.css").write_text("body { color: teal }", encoding="utf-8")
    content = render(sample_exam(templates=str(tmp_path)), sample_version(3)).student_copy
    assert text_of("html", content) == "Klausur für Дарья <b>Иванова</b> & #co"
    assert b"teal" in content


@pytest.mark.parametrize(
    ("template", "complaint"),
    [
        (b"\n{% if %}", r"exam\.html, line 2"),
        (b"{{ paper.questions[0].parts[0].key }}", "no attribute 'key'"),
        (b"{{ markdown.__globals__ }}", "unsafe"),
        (b"{{ 1 / 0 }}", "division by zero"),
        (b"f\xfcr", "not UTF-8"),
        (b"", "is empty"),
    ],
)
def test_a_faulty_template_is_named(template, complaint, tmp_path):
    (tmp_path / "exam.html").write_bytes(template)
    with pytest.raises(ParibusError, match=complaint):
        render(sample_exam(templates=str(tmp_path)), version_showing())


def test_a_missing_templates_folder_is_not_passed_over(tmp_path):
    with pytest.raises(ParibusError, match="does not exist"):
        render(sample_exam(templates=str(tmp_path / "typo")), version_showing())


@pytest.mark.needs("chromium")
def test_on_a_phone_the_page_needs_no_network_fits_and_gives_its_data(tmp_path):
    publish("html", sample_exam(), [every_formula(), sample_version()], tmp_path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 380, "height": 700}, offline=True)
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        addresses = [(tmp_path / "students" / name).as_uri() for name in ("1.html", "s001.html")]
        for address in addresses:
            page.goto(address)
            assert page.evaluate("document.documentElement.scrollWidth") == 380
        assert requests == addresses
        with page.expect_download() as download:
            page.get_by_role("link", name="study.csv").click()
        assert download.value.suggested_filename == "study.csv"
        assert download.value.path().read_bytes() == b"x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n6,7\n"
