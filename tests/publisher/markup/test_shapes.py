import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paribus.grader.errors import ParibusError
from paribus.publisher.markup.html import new_converter
from paribus.publisher.markup.plain import convert_to_plain
from paribus.publisher.markup.shapes import once_per_shape
from paribus.publisher.markup.typst import convert_to_typst
from paribus.publisher.markup.word import convert_to_word

CONVERTERS = {
    "mathml": new_converter("mathml", inline=False),
    "tex": new_converter("tex", inline=False),
    "inline": new_converter("mathml", inline=True),
    "plain": convert_to_plain,
    "typst": convert_to_typst,
    "word": convert_to_word,
}
# Each N becomes a number. These are the places where a parser may care which number it is.
FORMULAS = [
    "N", "-N", "x^N", "x^{N}", "x^{-N}", "x^ N", "b_N", "b_{N}", r"\frac{N}{N}", r"\frac N N", r"\fracN",
    r"\sqrt[N]{N}", r"\text{N a}", r"\mathrm{aN}", r"\mathbf{N}", r"\textbf{N}", "N{,}N", "N,N", r"\hat{N}",
    r"\hat N", r"\left(N\right)^N", r"e^{N + N x}", "N = N + N", r"\begin{aligned}N &= N\end{aligned}",
    r"N\%", "N N", ".N", "{}^N", "^N", r"\hspace{Nem}", r"\phantom{N}", r"\mathbb N", r"\overset{N}{N}",
]  # fmt: skip
PROSE = [
    "N", " ", "word", "\n", "\n\n", "N. ", "N) ", "\nN. a\nN. b", "- ", "> ", "&#N;", "&#xN;", "*N*", "**N**",
    "_N_", "`N`", "$N", "\\$", "[N](N)", "![N](N)", "\n\n| N | a |\n| - | -: |\n| N | N |\n\n",
    "\n```N\nN\n```\n", "    N", "\t", "-", ".",
]  # fmt: skip
numbers = st.from_regex(r"[0-9]{1,3}(\.[0-9]{1,3})?|[0-9]{9,11}|987\.?00[01]789", fullmatch=True)
formulas = st.lists(st.sampled_from(FORMULAS), min_size=1, max_size=5).map(" + ".join)
pieces = st.sampled_from(PROSE) | formulas.map(" ${}$ ".format) | formulas.map("\n\n$${}$$\n\n".format)


@st.composite
def texts(draw):
    first, *rest = "".join(draw(st.lists(pieces, min_size=1, max_size=5))).split("N")
    return first + "".join(draw(numbers) + piece for piece in rest)


def outcome(convert, text):
    try:
        return convert(text)
    except ParibusError as error:
        return f"refused: {error}"


@settings(max_examples=200)
@given(texts())
def test_the_cached_conversion_equals_the_plain_one(text):
    for name, convert in CONVERTERS.items():
        assert outcome(once_per_shape(convert), text) == outcome(convert, text), name


@pytest.mark.parametrize("convert", CONVERTERS.values(), ids=CONVERTERS)
def test_versions_of_one_wording_are_converted_once(convert):
    calls = []
    cached = once_per_shape(lambda text: calls.append(text) or convert(text))
    for age in range(5, 200, 7):
        text = rf"At {age} years, $\hat\beta_1 + 2 \cdot \frac{{{age / 8}}}{{{age}}} = x^2$ is **{age}.**"
        assert cached(text) == convert(text)
    assert len(calls) == 1


@pytest.mark.parametrize("convert", CONVERTERS.values(), ids=CONVERTERS)
@pytest.mark.parametrize("text", [r"$1 + 2 + 3 + \text{at 4}$", f"```\n{'1 ' * 30}\n2\t3\n```"])
def test_a_layout_does_not_depend_on_the_length_of_a_stand_in(convert, text):
    assert once_per_shape(convert)(text) == convert(text)


def test_more_numbers_than_stand_ins():
    text = " ".join(map(str, range(1200)))
    assert once_per_shape(convert_to_plain)(text) == text
