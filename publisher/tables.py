"""How a table's columns are aligned, in every format."""

import re
from itertools import zip_longest

from paribus.generator.blocks import Table

_OF_NUMBERS = "0123456789.-< \n"
# Two words together anywhere, or nothing but names such as `rural`.
_WORDS = re.compile(r"[^\W\d_]{2} [^\W\d_]{2}|\A(?:`[^\W\d]\w*`\n?)+\Z")


def column_sides(table: Table) -> tuple[str, ...]:
    """Labels, names and prose stand to the left. Numbers stand to the right, so that their digits line up."""
    sides = ["left"] + ["right"] * (max(map(len, (table.header, *table.rows, *table.footer))) - 1)
    for place, column in enumerate(zip_longest(*table.rows, fillvalue="")):
        text = "\n".join(column)
        if place and text.strip(_OF_NUMBERS) and _WORDS.search(text):
            sides[place] = "left"
    return tuple(sides)
