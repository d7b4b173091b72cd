import io
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from PIL import Image
from support.samples import scatterplot

from paribus.generator.blocks import Figure, Layer, Panel
from paribus.publisher.axes import number_axis
from paribus.publisher.figure import figure_png, figure_size, figure_svg, panel_axes


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ((0, 1), "0.0 0.2 0.4 0.6 0.8 1.0"),
        ((-0.021, 0.013), "−0.02 −0.01 0.00 0.01"),
        ((1990, 2020), "1990 2000 2010 2020"),
        ((12_000, 58_000), "20,000 30,000 40,000 50,000"),
        ((0, 0), "−1.0 −0.5 0.0 0.5 1.0"),
    ],
)
def test_ticks(values, labels):
    assert [label for _, label in number_axis(values, 0, 100, 6).ticks] == labels.split()


@given(st.lists(st.floats(-1e9, 1e9).map(lambda value: round(value, 6)), min_size=1))
def test_an_axis_holds_its_values_and_labels_them_truly(values):
    axis = number_axis(values, 300, 10, 6)
    assert all(10 < pixel < 300 for pixel in axis.pixels(values))
    assert 2 <= len(axis.ticks) <= 7
    step = min(b[0] - a[0] for a, b in pairwise(axis.ticks))
    for value, label in axis.ticks:
        assert float(label.replace("−", "-").replace(",", "")) == pytest.approx(value, abs=step / 100)


def test_a_point_is_drawn_level_with_the_ticks_of_its_values():
    figure = Figure((Panel("x", "y", (Layer("points", (0, 4, 10), (100, 300, 600)),)),), "Three points")
    svg = etree.fromstring(figure_svg(figure))
    labels = {text.text: text for text in svg.iterfind("{*}text")}
    points = next(path for path in svg.iterfind("{*}path") if path.get("stroke") == "#0072b2")
    x, y = map(float, re.findall(r"M([\d.]+) ([\d.]+)", points.get("d"))[1])
    assert (x, y) == (float(labels["4"].get("x")), float(labels["300"].get("y")))


def test_groups_differ_without_colour():
    layers = tuple(Layer(mark, (0, 1), (g, g), group=g) for g in range(6) for mark in ("points", "line"))
    paths = etree.fromstring(figure_svg(Figure((Panel("x", "y", layers),), "Six groups"))).findall("{*}path")
    assert len({path.get("stroke-dasharray") for path in paths} - {None}) == 6
    symbols = {re.sub(r"M[\d. ]+", "", path.get("d")) for path in paths if path.get("fill-opacity")}
    assert len(symbols) == 6


def test_words_stay_words():
    svg = etree.fromstring(figure_svg(scatterplot()))
    assert svg.get("aria-label") == 'Salary against education, for "men" & women.'
    assert {"women & others", "Salary ($1,000s) <gross>"} <= {text.text for text in svg.iter("{*}text")}


def test_the_png_shows_the_line_where_the_axes_put_it():
    figure = Figure((Panel("x", "y", (Layer("line", (0, 10), (0, 10)),)),), "A line")
    image = Image.open(io.BytesIO(figure_png(figure))).convert("RGB")
    x, y = panel_axes(figure, 0)
    assert image.size == tuple(2 * side for side in figure_size(figure))
    assert image.getpixel((round(2 * x.pixel(3)), round(2 * y.pixel(3)))) == (0x00, 0x72, 0xB2)
