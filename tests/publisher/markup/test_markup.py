import pytest
from lxml import html

from paribus.generator.markdown import escape
from paribus.grader.errors import ParibusError
from paribus.publisher.markup import to_html, to_plain


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        (r"$\hat\beta_1 + 2\beta_2 \cdot x^2$", "β̂₁ + 2β₂·x²"),
        (r"$\frac{a + b}{2c} = -0.5$", "(a + b)/(2c) = −0.5"),
        (r"$2\frac{1}{3}$", "2(1/3)"),
        (r"$\frac{1}{ab}$", "1/(ab)"),
        (r"$\frac{1}{1 + e^{-x}}$", "1/(1 + e^(−x))"),
        (r"$\frac{\partial y}{\partial x}$", "∂y/∂x"),
        (r"$x^23$", "x²3"),
        (r"$x_a b$", "x_a b"),
        (r"$\log x \approx 1{,}234.5\%$", "log x ≈ 1,234.5%"),
        (r"$\Lambda\left(\sqrt{n}\right) \pm \mathrm{SE}$", "Λ(√(n)) ± SE"),
        (r"$\text{R\&D {a} < b}$", "R&D a < b"),
        (r"$\begin{pmatrix} 1 & -2 \\[3pt] 3 & 4 \end{pmatrix}$", "(1, −2; 3, 4)"),
        (r"$\begin{matrix} 1 \\ [0, 1] \end{matrix}$", "1; [0, 1]"),
        (r"$\begin{array}{r|l} a & b \\ \hline c & d \end{array}$", "a, b; c, d"),
        (r"$a \not= b \not\in {\rm SE}$", "a ≠ b ∉ SE"),
        (r"$$1 \text{ if $x \ge 0$}$$", "1 if x ≥ 0"),
        ("from $3 to $4, or **\\$5**", "from $3 to $4, or $5"),
        ("3. a\n4. b\n\n- `c`", "3. a\n4. b\n\n- c"),
        ("[notes](https://example.org) ![a plot](x.png)", "notes (https://example.org) a plot"),
    ],
)
def test_plain_text(markdown, plain):
    assert to_plain(markdown) == plain


@pytest.mark.parametrize(
    ("latex", "complaint"),
    [
        (r"\frac{1.5}{2", "never closed"),
        (r"\text{a", "never closed"),
        ("a}", "has no '{'"),
        (r"\betta_1", r"\betta is unknown"),
        (r"\frac{1}", "lacks an argument"),
        ("x^", "lacks an argument"),
        ("x^2^3", "two '^'"),
        ("50% of x", "put a backslash"),
        ("a & b", "aligned"),
        (r"\left( x", r"no \right"),
        (r"\left x \right)", "needs a bracket"),
        (r"\begin{aligned} a \end{cases}", r"no \end{aligned}"),
        (r"\begin{table} a \end{table}", "not one of"),
        (r"\href{javascript:x}{y}", "unknown"),
        (r"\breve x", "unknown"),
        (r"\hspace{999999999em}", "wider than a page"),
        (r"\not x", "needs a relation"),
        (r"\begin{array}{p} a \end{array}", "l, c or r"),
        ("{" * 60 + "x" + "}" * 60, "nested"),
    ],
)
@pytest.mark.parametrize("math", ["mathml", "tex"])
def test_a_mistyped_formula_is_quoted_with_its_fault(latex, complaint, math):
    with pytest.raises(ParibusError) as refusal:
        to_html(f"Take ${latex}$ now.", math)
    assert latex in str(refusal.value)
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) <https://example.org> [b](https://example.org)",
        "![a](https://example.org/a.png)",
        "[a]: https://example.org\n\n[a]",
        r"$\text{<script>alert(1)</script>}$",
    ],
)
@pytest.mark.parametrize("math", ["mathml", "tex"])
def test_text_can_neither_run_nor_call_out(markdown, math):
    assert not html.fromstring(to_html(markdown, math)).xpath("//script | //a | //img | //@href | //@src")


def test_platforms_get_latex():
    assert to_html("If $a<b$:\n\n$$\nx^2\n$$", "tex") == "<p>If \\(a&lt;b\\):</p>\n<p>\\[x^2\\]</p>"


@pytest.mark.parametrize(
    ("latex", "sent"),
    [
        (r"x_\text{log\_wage}", r"x_{\text{log}\_\text{wage}}"),
        (r"\textbf{5\% of $x_i$}", r"{\textbf{5}\%\textbf{ of $x_i$}}"),
        (r"\bm\beta \text{a b}", r"\boldsymbol\beta \text{a b}"),
    ],
)
def test_a_platforms_mathjax_gets_no_command_inside_words(latex, sent):
    assert to_html(f"$${latex}$$", "tex") == rf"<p>\[{sent}\]</p>"


def test_mathml():
    assert to_html(r"$\frac{\beta_1}{2.5}$", inline=True) == (
        "<math><mfrac><msub><mi>β</mi><mn>1</mn></msub><mn>2.5</mn></mfrac></math>"
    )


def test_a_fraction_wider_than_the_page_keeps_its_meaning_on_one_line():
    top = " + ".join(["1.5"] * 12)
    assert to_plain(rf"$2\frac{{{top}}}{{a + b}}^{{}}$") == f"2(({top})/(a + b))"
    assert "<mfrac>" not in to_html(rf"$$\frac{{{top}}}{{a + b}}$$")


def test_literal_text_survives_markdown():
    text = r"b1*x + 2*b_2*x_1 <b> &amp; $a$ [1](2) `c` \ |"
    assert to_plain(escape(text)) == text
