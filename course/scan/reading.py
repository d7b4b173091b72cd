"""Reads one scanned page. This runs in a worker, and changes nothing."""

from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

import cv2
import numpy as np

from paribus.course.record import tables
from paribus.course.record.database import Record, open_record
from paribus.course.record.papers import load_version
from paribus.course.scan.alignment import Corners, cut_out, evenly_lit, review_picture, straighten
from paribus.course.scan.codes import find_codes
from paribus.course.scan.ink import measure
from paribus.course.scan.judging import HIDDEN, judge_page
from paribus.course.scan.pages import BadPicture, Page, Picture, Pixels, load_picture
from paribus.publisher.answer_sheet import AnswerSheet, SheetCode, answer_sheet
from paribus.publisher.paper import paper_of

_BLANK_PAGE = 0.0005  # the share of a page that dust may cover


class Entry(NamedTuple):
    """What one field holds."""

    text: str
    doubt: str
    picture: bytes  # PNG


class SheetPage(NamedTuple):
    place: str
    digest: str  # of the pixels, by which a page is known when it comes again
    version: str
    number: int
    two_tone: bool
    entries: list[Entry]  # in the order of the page's fields


class OtherPage(NamedTuple):
    place: str
    kind: Literal["question", "blank", "foreign", "unreadable"]
    why: str = ""


def sheet_of(record: Record, version: str) -> AnswerSheet:
    return answer_sheet(record.exam, paper_of(load_version(record, version), solutions=False))


def stop_threads() -> None:
    """Pages are shared among processes. A process forked while OpenCV has threads waits for them forever."""
    cv2.setNumThreads(1)


def read_page(folder: Path, exam_code: str, page: Page) -> list[SheetPage | OtherPage]:
    """A picture may show more than one sheet."""
    stop_threads()
    place = str(page)
    try:
        picture = load_picture(page)
    except BadPicture as problem:
        return [OtherPage(place, "unreadable", str(problem))]
    sheets, others = find_codes(picture.grey)
    if not sheets:
        return [_without_sheet(place, picture.grey, others, exam_code)]
    # In a pile, the corners of a lower sheet must not claim the marks on the top one.
    needed = 2 if len(sheets) == 1 else 4
    return [
        _read_sheet(folder, place, picture, code, corners, needed)
        if code.exam == exam_code
        else OtherPage(place, "foreign")
        for code, corners in sheets.items()
    ]


def _without_sheet(place: str, grey: Pixels, codes: set[str], exam_code: str) -> OtherPage:
    if ours := [code for code in codes if code.split(":")[1] == exam_code]:
        if all(code.rpartition(":")[2].isdecimal() for code in ours):
            return OtherPage(place, "question")
        return OtherPage(place, "unreadable", "its layout is from another release of Paribus. Use that one.")
    if codes:
        return OtherPage(place, "foreign")
    if np.mean(cv2.blur(evenly_lit(grey, max(grey.shape) // 30), (3, 3)) < 0.75) < _BLANK_PAGE:
        return OtherPage(place, "blank")
    return OtherPage(place, "unreadable", "no QR code of an exam can be read on it.")


def _read_sheet(
    folder: Path, place: str, picture: Picture, code: SheetCode, corners: dict[int, Corners], needed: int
) -> SheetPage | OtherPage:
    with open_record(folder, write=False) as record:
        versions = tables.versions
        version = record.db.scalar(record.select(versions, "id").where(versions.c.code == code.version))
        sheet = None if version is None else sheet_of(record, version)
    if version is None or sheet is None or code.page > len(sheet.pages):
        return OtherPage(
            place, "unreadable", f"the record has no page {code.page} of version {code.version}."
        )
    name = f"page {code.page} of {version}'s sheet"
    page = straighten(picture.grey, sheet, corners) if len(corners) >= needed else None
    if page is None:
        return OtherPage(place, "unreadable", f"it is {name}, but too few of its corners can be seen.")
    fields = sheet.pages[code.page - 1]
    inks = [(field.design, measure(cut_out(page, field), field.design)) for field in fields]
    judged = judge_page(inks, two_tone=picture.two_tone)
    if sum(doubt == HIDDEN for _, doubt in judged) > max(1, len(fields) / 2):
        return OtherPage(place, "unreadable", f"it is {name}, but most of it is hidden, bent or blurred.")
    entries = [Entry(*said, review_picture(page, field)) for said, field in zip(judged, fields, strict=True)]
    digest = sha256(picture.grey.tobytes()).hexdigest()[:12]
    return SheetPage(place, digest, version, code.page, picture.two_tone, entries)
