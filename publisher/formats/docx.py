"""A Word document for each student, with Word's own equations, and one with its solutions.

python-docx has no equations, and would build each version's tree anew, where our text is converted once for
all versions. So the parts are filled in as text, and the tests open the result with python-docx.
"""

import io
import zipfile
from functools import cache
from pathlib import Path

from markupsafe import Markup

from paribus.generator.blocks import Figure
from paribus.generator.variant import Exam, Version
from paribus.grader.errors import ParibusError
from paribus.publisher.archive import add_file
from paribus.publisher.figure import figure_png
from paribus.publisher.handouts import Handout, HandoutWriter
from paribus.publisher.markup.markdown import printable
from paribus.publisher.markup.word import TEXT_WIDTH
from paribus.publisher.paper import Paper, downloads_of, paper_of
from paribus.publisher.templating import fill, template_path
from paribus.publisher.word_body import type_size, word_body

_PAGES = {"letter": (12240, 15840), "a4": (11906, 16838)}  # in twentieths of a point
_TEMPLATES = {
    "[Content_Types].xml": "content-types.xml",
    "_rels/.rels": "package-links.xml",
    "word/_rels/document.xml.rels": "document-links.xml",
    "word/document.xml": "document.xml",
    "word/header.xml": "header.xml",
    "word/footer.xml": "footer.xml",
    "word/settings.xml": "settings.xml",
}


def render(exam: Exam, version: Version) -> Handout:
    paper, solutions = paper_of(version, solutions=False), paper_of(version, solutions=True)
    return Handout(version.id, _document(exam, paper), _document(exam, solutions), downloads_of(paper))


def writer(exam: Exam, folder: Path) -> HandoutWriter:
    return HandoutWriter(folder, ".docx")


@cache
def _styles(templates: str, size: int) -> bytes:
    """Of an instructor's `exam.docx` only the styles are taken, so its text can't reach a student."""
    own = template_path("exam.docx", templates)
    if not own.exists():
        return fill("word/styles.xml", size=2 * size, text_width=TEXT_WIDTH).encode()
    try:
        with zipfile.ZipFile(own) as document:
            return document.read("word/styles.xml")
    except (zipfile.BadZipFile, KeyError):
        raise ParibusError(f"{own} is not a Word document. Save it from Word as .docx.") from None


def _document(exam: Exam, paper: Paper) -> bytes:
    figures: list[Figure] = []
    body = Markup(word_body(exam, paper, figures))
    width, height = _PAGES[exam.paper]
    page = {"width": width, "height": height, "margin": (width - TEXT_WIDTH) // 2}
    values = {"exam": exam, "paper": paper, "body": body, "page": page, "figures": figures}
    parts = {path: printable(fill(f"word/{name}", **values)).encode() for path, name in _TEMPLATES.items()}
    parts["word/styles.xml"] = _styles(exam.templates, type_size(exam))
    parts |= {
        f"word/media/figure{number}.png": figure_png(figure) for number, figure in enumerate(figures, 1)
    }
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for path, content in parts.items():
            add_file(archive, path, content)
    return package.getvalue()
