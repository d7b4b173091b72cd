"""Writes exams in the paper formats, and reads them back as a person would."""

import io
import zipfile

import pypdfium2
from lxml import etree, html
from support.samples import number_key, part, variant

from paribus.generator.blocks import Text
from paribus.generator.forms import NumberForm
from paribus.generator.variant import Question, Version
from paribus.publisher.format import load_format

LONG_SUM = " + ".join(rf"{n}.234 \cdot \text{{variable{n}}}" for n in range(12))
FORMULAS = [
    r"\log x + 2\exp(y) - \Pr(Y = 1 \mid x) = -3 \sim \chi^2_{k} \approx 1{,}234.5\% \pm \$3 \times \#",
    r"\bar{x}\,\widehat{\text{wage}}_i\,\hat{\beta}_1 \tilde x + \underbrace{a + b}_{c}",
    r"a \overset{b}{=} \sum_{i=1}^n x_i' \sqrt[3]{x} \sqrt{a^2 + b} \overbrace{c}^{d} \underline{e}",
    r"\dot x + \vec x",
    r"\begin{aligned} a &= b + \frac{1}{2} \\ &= d, e; f \end{aligned}",
    r"\begin{cases} 1 & \text{if } a < 0 \\ 0 \end{cases} \begin{pmatrix} 1 & 2 \end{pmatrix} \binom{n}{k}",
    r"\mathbf{x} \mathbb{E}[y] \boldsymbol\beta \mathrm{SE} \operatorname{logit}^{-1}(x) (0, 1] |t| / 2",
    r"\left.\frac{\partial y}{\partial x}\right|_{x=2} \left(\frac{a}{b}\right)^2 \text{\#read(x) \$ <b>}",
    r"\left[\begin{array}{l|cr} 1 & 20 & 300 \\ \hline 400 & 5 & 6 \end{array}\right] \boxed{x = \frac12}",
    r"\begin{vmatrix} a & b \\[2pt] c & d \end{vmatrix}",
    r"a \not= \ddot x \check y \xrightarrow{p} \mathbb{1} \mathbf 0",
    r"\max_{\substack{i < n \\ i > 0}} \int_0^1 {\rm SE} \hspace{1em} \text{if } x \phantom{x} \tag{1}",
    r"\begin{eqnarray} \bm\Sigma & = & \lVert X \rVert \\ & \le & \lim_{n \to \infty} n \end{eqnarray}",
    rf"\hat y = \Lambda\left({LONG_SUM}\right) = \Phi(1.2) \approx 0.3",
    rf"p = \frac{{{LONG_SUM}}}{{1 + x}} = 2",
]
PROSE = '# Head\n> quote *it* **b**\n\n- a\n  - b\n\n3. x "q" \x0b\n4. y\n\n---\n\n```\ncode\n```'


def version_showing(*blocks, form=None):
    asked = part("a", "What is it?", form or NumberForm(2), number_key(1.5), lead=blocks)
    return Version("1", "V1", (Question("q1", variant("shown", 0, asked)),))


def every_formula():
    return version_showing(*(Text(f"$${latex}$$\n\nAlso ${latex}$.") for latex in FORMULAS), Text(PROSE))


def publish(name, exam, versions, folder):
    form = load_format(name)
    writer = form.writer(exam, folder)
    for version in versions:
        writer.add(form.render(exam, version))
    return writer.close()


def page_texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_range() for page in document]


def text_of(name, content):
    """All the words of a file in the format `name`, with single spaces between them."""
    if name == "pdf":
        text = " ".join(page_texts(content))
    elif name == "html":
        text = " ".join(html.fromstring(content).body.itertext())
    else:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            parts = [
                etree.fromstring(package.read(path)) for path in package.namelist() if "media" not in path
            ]
        text = " ".join("".join(line.itertext()) for xml in parts for line in xml.iter("{*}p"))
    return " ".join(text.split())


def ink_margins(pdf):
    """The least white space, in points, at the left and at the right of any page."""
    with pypdfium2.PdfDocument(pdf) as document:
        pages = [
            page.render().to_pil().convert("L").point(lambda grey: 255 * (grey < 200)) for page in document
        ]
    return min(page.getbbox()[0] for page in pages), min(page.width - page.getbbox()[2] for page in pages)
