"""Lays a scan over the sheet's geometry.

The QR codes give the page's perspective. Paper is never quite flat, so each field is then found by its own
printed frame and rings. What comes out is darkness: 0 for the paper thereabouts, and 1 for printed black.
"""

from collections.abc import Mapping
from functools import lru_cache

import cv2
import numpy as np

from paribus.course.scan.pages import Pixels
from paribus.publisher.answer_sheet import CAPTION, RADIUS, AnswerSheet, Box, Design, Field

SCALE = 6  # pixels to the millimetre
BORDER = 3  # millimetres kept around a frame

Corners = list[tuple[float, float]]

_DRIFT = 5  # how far a bent page may carry a field, in millimetres
_TWIST = 1.5  # and each of its corners, beyond that
_CORNER = 16  # the side of the patch by which a corner is found
_LINE = 0.35  # darkness counts only up to this in finding a field, so that marks don't outweigh the print


def pixels(millimetres: float) -> int:
    return round(millimetres * SCALE)


def region(image: Pixels, box: Box, inset: float = 0) -> Pixels:
    """The part of a field's image that lies in `box`."""
    left, top = box.left + BORDER, box.top + BORDER
    rows = slice(pixels(top + inset), pixels(top + box.height - inset))
    return image[rows, pixels(left + inset) : pixels(left + box.width - inset)]


def draw_ring(image: Pixels, x: float, y: float, radius: float, thickness: int) -> None:
    """In a field's image. OpenCV takes sixteenths of a pixel, and counts from the first pixel's middle."""
    centre = [round(16 * ((value + BORDER) * SCALE - 0.5)) for value in (x, y)]
    cv2.circle(image, centre, pixels(16 * radius), 255, thickness, shift=4)


def blank_image(design: Design) -> Pixels:
    return np.zeros((pixels(design.height + 2 * BORDER), pixels(design.width + 2 * BORDER)), np.uint8)


def evenly_lit(grey: Pixels, reach: int) -> Pixels:
    """Brightness as a share of the paper's. Closing removes ink narrower than `reach`, but not a shadow."""
    smooth = cv2.GaussianBlur(grey, (0, 0), 1.5)
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((reach | 1, reach | 1), np.uint8))
    return grey.astype(np.float32) / np.maximum(paper, 1)


def without_streaks(grey: Pixels) -> Pixels:
    """Dirt on a feeder's glass draws a thin line from edge to edge, which nothing printed does."""
    for _ in ("columns", "rows"):
        bands = cv2.resize(grey, (grey.shape[1], 64), interpolation=cv2.INTER_AREA)
        beside = cv2.morphologyEx(bands, cv2.MORPH_CLOSE, np.ones((1, 11), np.uint8))
        throughout = np.percentile((bands + 1.0) / (beside + 1.0), 90, axis=0)
        lift = np.where(throughout < 0.98, np.minimum(1 / throughout, 3), 1)
        grey = cv2.transpose(cv2.convertScaleAbs(grey * lift.astype(np.float32)))
    return grey


def straighten(grey: Pixels, sheet: AnswerSheet, codes: Mapping[int, Corners]) -> Pixels | None:
    """The darkness of the whole page, seen square on; None if the codes fit no view of it."""
    boxes = [sheet.code_boxes[corner] for corner in codes]
    printed = np.array([point for box in boxes for point in box.corners]) * SCALE
    view, _ = cv2.findHomography(np.array([point for seen in codes.values() for point in seen]), printed)
    if view is None:
        return None
    page = cv2.warpPerspective(
        without_streaks(grey), view, (pixels(sheet.width), pixels(sheet.height)), borderValue=255
    )
    darkness = 1 - evenly_lit(page, pixels(5))
    paper = np.median(darkness[::7, ::7])  # not 0, since closing follows the bright side of the noise
    black = np.median([np.percentile(region(darkness, _on_page(box)), 90) for box in boxes])
    scaled: Pixels = np.clip((darkness - paper) / max(black - paper, 0.2), 0, 1)
    return scaled


def _on_page(box: Box) -> Box:
    return box._replace(left=box.left - BORDER, top=box.top - BORDER)


def cut_out(page: Pixels, field: Field) -> Pixels:
    """The field with its border, as if the paper were flat. `ink` checks that it truly fits."""
    print_, reach = _printed(field.design), pixels(_DRIFT)
    height, width = print_.shape
    left, top = pixels(field.left - BORDER) - reach, pixels(field.top - BORDER) - reach
    around = page[top : top + height + 2 * reach, left : left + width + 2 * reach]
    lines = np.minimum(around, _LINE)
    x, y = (2 * half for half in _best_match(cv2.pyrDown(lines), cv2.pyrDown(print_)))
    slack = pixels(_TWIST)
    lines = np.pad(lines, slack + 2)
    wide, high = min(pixels(_CORNER), width // 2), min(pixels(_CORNER), height // 2)
    printed, seen = [], []
    for u, v in ((0, 0), (width - wide, 0), (width - wide, height - high), (0, height - high)):
        near = lines[y + v + 2 :, x + u + 2 :][: high + 2 * slack, : wide + 2 * slack]
        across, down = _best_match(near, print_[v : v + high, u : u + wide])
        printed.append((u + wide / 2, v + high / 2))
        seen.append((printed[-1][0] + x + across - slack, printed[-1][1] + y + down - slack))
    view = cv2.getPerspectiveTransform(np.array(seen, np.float32), np.array(printed, np.float32))
    return cv2.warpPerspective(around, view, (width, height))


def _best_match(image: Pixels, template: Pixels) -> tuple[int, int]:
    x, y = cv2.minMaxLoc(cv2.matchTemplate(image, template, cv2.TM_CCOEFF))[3]
    return x, y


@lru_cache(64)
def _printed(design: Design) -> Pixels:
    image = blank_image(design)
    for box in (Box(0, 0, design.width, design.height), *design.cells):
        outline = [[round(16 * ((value + BORDER) * SCALE - 0.5)) for value in at] for at in box.corners]
        cv2.polylines(image, [np.array(outline)], True, 255, shift=4)
    for group in design.groups:
        for bubble in group:
            draw_ring(image, bubble.x, bubble.y, RADIUS, 1)
    return cv2.GaussianBlur(image.astype(np.float32), (0, 0), 1)


def review_picture(page: Pixels, field: Field) -> bytes:
    """A PNG of the field with its caption. Sixteen greys keep faint marks, and keep the record small."""
    left, top, width, height = field.frame
    crop = region(page, _on_page(Box(left - 4, top - CAPTION, width + 8, height + CAPTION + 3)))
    return cv2.imencode(".png", 255 - 17 * (crop * 15.4).astype(np.uint8))[1].tobytes()
