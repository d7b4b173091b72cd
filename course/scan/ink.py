"""Measures the ink in one field. `judging` says what it means."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from paribus.course.scan.alignment import BORDER, SCALE, blank_image, draw_ring, pixels, region
from paribus.course.scan.pages import Pixels
from paribus.publisher.answer_sheet import RADIUS, SYMBOLS, Box, Bubble, Design

_INK = 0.15  # the darkness from which a pixel is taken for a stroke
SPECK = 1.3  # millimetres: shorter spots may be dust
_ANGLES = 48

# Distances from a bubble's middle, in millimetres. The first are spaced to weigh equal areas equally.
_INSIDE = 1.15 * np.sqrt((np.arange(8) + 0.5) / 8)
_ON_RING = RADIUS + np.linspace(-0.3, 0.3, 5)
_OUTSIDE = RADIUS + np.linspace(0.6, 1.0, 4)


class Mark(NamedTuple):
    """What is in and around one bubble."""

    darkness: float  # the mean inside, beyond the symbol printed there
    evenness: float  # the share of the inside that is at least half as dark as its dark parts
    tail: float  # the darkness of any stroke that sticks out of it
    struck: float  # and of one that does so on opposite sides
    circled: float  # the darkness that runs around most of it


class Ink(NamedTuple):
    in_view: bool  # whether all that was printed can be seen, and in its place
    marks: list[list[Mark]]  # as the design's groups
    written: list[float]  # the length of the longest stroke in each of the design's cells
    stray: float  # the total length of the strokes that lie away from all print


def measure(image: Pixels, design: Design) -> Ink:
    bubbles = [bubble for group in design.groups for bubble in group]
    in_view = _frame_in_view(image, design) and (not bubbles or _rings_in_view(image, bubbles))
    marks = iter(_marks(image, bubbles) if bubbles else ())
    strokes = (cv2.GaussianBlur(image, (0, 0), 0.7) > _INK).astype(np.uint8)
    written = [max(_lengths(region(strokes, cell, inset=1.0)), default=0) for cell in design.cells]
    grouped = [[next(marks) for _ in group] for group in design.groups]
    stray = _lengths(_without_frame(strokes, design) & _bare_paper(design))
    return Ink(in_view, grouped, written, sum(length for length in stray if length >= SPECK))


def _lengths(strokes: Pixels) -> list[float]:
    spots = cv2.connectedComponentsWithStats(strokes)[2][1:]
    return list(np.maximum(spots[:, cv2.CC_STAT_WIDTH], spots[:, cv2.CC_STAT_HEIGHT]) / SCALE)


def _without_frame(strokes: Pixels, design: Design) -> Pixels:
    """A long frame bows on bent paper, so it is known by its straight runs and not by its place."""
    shapes = ((1, pixels(6)), (pixels(6), 1))
    across, down = (cv2.morphologyEx(strokes, cv2.MORPH_OPEN, np.ones(shape, np.uint8)) for shape in shapes)
    frame = cv2.dilate(np.maximum(across, down), np.ones((3, 3), np.uint8))
    region(frame, Box(0, 0, design.width, design.height), inset=BORDER)[:] = 0
    return cv2.subtract(strokes, frame)


@lru_cache(64)
def _bare_paper(design: Design) -> Pixels:
    """Where nothing is printed and no fill should reach."""
    covered = blank_image(design) + 255
    region(covered, Box(0, 0, design.width, design.height), inset=1.0)[:] = 0
    for cell in design.cells:
        region(covered, cell, inset=-0.8)[:] = 255
    for label in design.labels:
        region(covered, label.box, inset=-0.3)[:] = 255
    for group in design.groups:
        for bubble in group:
            draw_ring(covered, bubble.x, bubble.y, RADIUS + 0.8, cv2.FILLED)
    bare: Pixels = covered == 0
    return bare


def _spokes(radii: Pixels) -> Pixels:
    """Points about a bubble's middle, as complex numbers, by angle and radius."""
    return np.outer(np.exp(2j * np.pi * np.arange(_ANGLES) / _ANGLES), radii)


def _around(image: Pixels, bubbles: list[Bubble], radii: Pixels) -> Pixels:
    """Darkness by bubble, angle and radius."""
    centres = np.array([complex(bubble.x + BORDER, bubble.y + BORDER) for bubble in bubbles])
    spokes = _spokes(radii)
    at = ((centres[:, None] + spokes.ravel()) * SCALE - 0.5 - 0.5j).astype(np.complex64)
    return cv2.remap(image, at.real, at.imag, cv2.INTER_LINEAR).reshape(len(bubbles), *spokes.shape)


def _frame_in_view(image: Pixels, design: Design) -> bool:
    """This also catches a grid that was matched one row off, where every ring would still fit."""
    reach, width, height = 1.2 if design.groups else BORDER, design.width, design.height
    across = [region(image, Box(0, y - reach, width, 2 * reach)).max(axis=0) for y in (0, height)]
    down = [region(image, Box(x - reach, 0, 2 * reach, height)).max(axis=1) for x in (0, width)]
    faded = max(_INK, 0.4 * np.median(np.concatenate(across + down)))
    return all((side < faded).sum() < pixels(3) for side in across + down)


def _rings_in_view(image: Pixels, bubbles: list[Bubble]) -> bool:
    """Glare, a thumb or a fold that could hide a mark hides the bubble's ring as well."""
    rings = np.percentile(_around(image, bubbles, _ON_RING).max(axis=2), 25, axis=1)
    usual = np.median(rings) if len(bubbles) > len(SYMBOLS) else 0  # most of a few may be filled
    return bool(rings.min() > max(0.1, 0.45 * usual))


def _marks(image: Pixels, bubbles: list[Bubble]) -> list[Mark]:
    inside = _around(image, bubbles, _INSIDE).reshape(len(bubbles), -1)
    outside = _around(image, bubbles, _OUTSIDE)
    if len(bubbles) > len(SYMBOLS):
        outside = outside - np.median(outside, axis=0)  # the blurred edges of the rings around
    haze = np.percentile(outside, 40, axis=(1, 2))  # what is left of a narrow shadow, or of a smear
    inside = np.maximum(inside - haze[:, None], 0)
    printed = _print_inside(inside, bubbles)
    added = inside - printed
    darkness = np.where(_is_dust(added), 0, added.mean(axis=1) / (1 - printed.mean(axis=1)))
    evenness = (inside >= np.percentile(inside, 70, axis=1, keepdims=True) / 2).mean(axis=1)
    tail, struck = _strokes_out(outside.mean(axis=2))
    circled = np.median(outside.max(axis=2), axis=1)
    return [Mark(*row) for row in np.column_stack([darkness, evenness, tail, struck, circled]).tolist()]


def _print_inside(inside: Pixels, bubbles: list[Bubble]) -> Pixels:
    """Each bubble as it would be if empty: like the lighter ones with its symbol. A minus is like a point."""
    symbols = np.array([bubble.inside.replace("−", ".") for bubble in bubbles])
    printed = np.zeros_like(inside)
    for symbol in set(symbols) - {""}:
        alike = inside[symbols == symbol]
        empty = alike[np.argsort(alike.mean(axis=1))[1:4]].mean(axis=0)
        printed[symbols == symbol] = empty if empty.mean() < 0.35 else 0  # nearly all the row is filled
    return printed


def _is_dust(added: Pixels) -> Pixels:
    """Whether all that was added to each bubble is one small spot."""
    points = _spokes(_INSIDE).ravel()
    elsewhere = abs(points - points[added.argmax(axis=1), None]) > SPECK / 2
    dust: Pixels = ((added * elsewhere).mean(axis=1) < 0.015) & (added.mean(axis=1) < 0.15)
    return dust


def _strokes_out(outside: Pixels) -> tuple[Pixels, Pixels]:
    """A fill runs over its ring along a wide arc; a stroke does so along a narrow one."""
    turns = np.tile(outside, 3)  # so that the filters wrap around
    narrow = cv2.morphologyEx(turns, cv2.MORPH_TOPHAT, np.ones((1, _ANGLES // 6 + 1), np.uint8))
    nearby = cv2.dilate(narrow, np.ones((1, _ANGLES // 4 + 1), np.uint8))
    here, opposite = narrow[:, _ANGLES:][:, :_ANGLES], nearby[:, _ANGLES * 3 // 2 :][:, :_ANGLES]
    return here.max(axis=1), np.minimum(here, opposite).max(axis=1)
