"""Moodle's cloze syntax: `{weight:TYPE:=right~%25%wrong#feedback}` inside the question's text."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from html import escape

from paribus.grader.keys import ChoiceKey, NumberKey
from paribus.publisher.lms.answers import Box, bands, numeral, option_credit, option_feedback, part_credits
from paribus.publisher.lms.items import Item
from paribus.publisher.lms.page import Page, option_html, tidy

# One percentage outside this list makes Moodle refuse the whole file. Cloze gaps are exempt.
_LISTED = (*range(0, 101, 10), 5, 100 / 9, 100 / 8, 100 / 7, 100 / 6, 25, 100 / 3, 200 / 3, 75, 500 / 6)
# Moodle's emoticon filter is on by default, and would turn log(y) into a thumb. Each of its pictures has a
# bracket or a hyphen, which is enough to hide, and far quicker to search for than the whole.
_IN_AN_EMOTICON = (
    (re.compile(r"\((?:(?<=:\()|(?=(?:y|n|h|heart|martin| )\)))"), "&#40;"),
    (re.compile(r"\)(?:(?<=:\))|(?<=:o\)))"), "&#41;"),
    (re.compile(r"-(?=[()\[\]|./DIPXop])(?:(?<=[:;8BPV^|}]-)|(?<=xx-))"), "&#45;"),
)
_LIKE_A_GAP = re.compile(r"\{(?=\d*:[A-Z]|#)")
_PLACE = "\ue001"  # holds a gap's place while the text around it is escaped


def for_moodle(html: str) -> str:
    html = tidy(html)
    for sign, entity in _IN_AN_EMOTICON:
        html = sign.sub(entity, html)
    return html


@lru_cache(maxsize=256)
def fraction(credit: float) -> str:
    """The credit as Moodle lists it, or nothing if it does not."""
    near = (listed for listed in _LISTED if abs(listed - 100 * abs(credit)) < 0.0005)
    return next((numeral(round(listed if credit > 0 else -listed, 5)) for listed in near), "")


def is_cloze(item: Item) -> bool:
    """A cloze takes several boxes, and also one box whose credit no other type of question allows."""
    ask = item.asks[0]
    if not ask.boxes:
        return False
    if len(item.asks) > 1 or ask.part.kind not in ("number", "choice", "multiple"):
        return True
    box = ask.boxes[0]
    credits = (
        part_credits(box) if isinstance(box, NumberKey) else {option_credit(box, o) for o in box.options}
    )
    return not all(map(fraction, credits))


def cloze_text(item: Item, page: Page) -> str:
    weights = _weights(tuple((ask.part.points, len(ask.boxes)) for ask in item.asks))
    gaps = [
        _gap(box, weight, menu=ask.part.kind == "blanks")
        for ask, weight in zip(item.asks, weights, strict=True)
        for box in ask.boxes
    ]
    text = page.question(item, lambda ask: [_PLACE] * len(ask.boxes))
    start, *rest = _LIKE_A_GAP.sub("&#123;", for_moodle(text)).split(_PLACE)
    return start + "".join(gap + after for gap, after in zip(gaps, rest, strict=True))


def rounds_credit(item: Item) -> bool:
    """Whether some part credit is no whole percentage, as a gap needs."""
    credits = (credit for ask in item.asks for box in ask.boxes for credit in part_credits(box))
    return any(abs(100 * credit - round(100 * credit)) > 1e-6 for credit in credits)


@lru_cache(maxsize=256)
def _weights(parts: tuple[tuple[float, int], ...]) -> list[int]:
    """From each part's points and gaps, one gap's weight. One of 0.5 would be shown as text, key and all."""
    shares = [Fraction(points).limit_denominator(1000) / gaps for points, gaps in parts]
    scale = Fraction(math.lcm(*(share.denominator for share in shares)))
    total = sum(share * gaps for share, (_, gaps) in zip(shares, parts, strict=True))
    if total * scale > 90_000:  # Moodle stores marks below 100,000
        scale = Fraction(90_000, 1) / total
    return [round(share * scale) for share in shares]


def _gap(box: Box, weight: int, menu: bool) -> str:
    if isinstance(box, NumberKey):
        kind = "NUMERICAL"
        answers = [
            _alternative(band.credit, f"{numeral(band.centre)}:{numeral(band.margin)}", band.feedback)
            for band in bands(box)
        ]
    else:
        kind = "MULTICHOICE" if menu else "MULTIRESPONSE" if box.multiple else "MULTICHOICE_V"
        answers = _options(box, menu)
    return f"{{{weight}:{kind}:{'~'.join(answers)}}}"


def _options(key: ChoiceKey, menu: bool) -> list[str]:
    # Among tick boxes marked only with `=`, Moodle has each wrong tick cancel a right one, as we do.
    return [
        _alternative(
            float(option.correct) if key.multiple else option_credit(key, option),
            _inside_gap(escape(option.text, quote=False) if menu else option_html(option.text)),
            option_feedback(option),
        )
        for option in key.options
    ]


def _alternative(credit: float, answer: str, feedback: str) -> str:
    # Even a worthless answer gets a mark, or one that starts with "=" would be right.
    mark = "=" if credit >= 1 else f"%{round(100 * credit)}%"
    return f"{mark}{answer}#{_inside_gap(escape(feedback, quote=False))}" if feedback else mark + answer


@lru_cache(maxsize=4096)
def _inside_gap(html: str) -> str:
    """A bare `}` would end the gap and show the key, and a bare `~` or `#` would split the answer.

    Moodle decodes the entities in a gap once as it imports, and then takes the backslash off `\\#` and
    `\\}`. So an entity that must still be one on the page, such as `&lt;`, is escaped twice.
    """
    text = re.sub(r"&(?!#)", "&amp;", for_moodle(html)).replace("~", "&#126;")
    text = text.removesuffix("\\") + "&#92;" if text.endswith("\\") else text
    return text.replace("#", r"\#").replace("}", r"\}")
