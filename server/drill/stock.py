"""Variants for drills. Making one costs far more than grading an answer, so a class shares them.

Each exercise has a shelf, from which a student gets a variant that they have not met. A chore fills the
shelves of a class's drill. Only someone who finds nothing new there waits for a variant to be made.
"""

import logging
import random
import secrets
import threading
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import version
from typing import NamedTuple

import sqlalchemy as sql
from msgspec import msgpack

from paribus.course.record.packing import pack, unpack
from paribus.generator.variant import Variant, misconceptions_in
from paribus.grader.errors import ParibusError
from paribus.server.activities import list_activities
from paribus.server.generating import drill_bank, make_variant
from paribus.server.site import Site
from paribus.server.tables import stock

FULL = 24  # variants on a shelf: enough that neighbours seldom have the same numbers
_A_ROUND = 10  # variants that the chore makes before it looks at the drills again

_BODY = sql.select(stock.c.body).where(stock.c.id == sql.bindparam("id"))
_IDS = sql.select(stock.c.id).where(stock.c.shelf == sql.bindparam("shelf"))
_ADD = stock.insert()


class Stocked(NamedTuple):
    id: int
    variant: Variant
    misconceptions: set[str]  # which it can bring out


class Shelf:
    def __init__(self, site: Site, source: str, exercise: str) -> None:
        self.site, self.source, self.exercise = site, source, exercise
        self.name = f"{_edition(source)} {exercise}"
        self.ids: list[int] = []  # as last seen: other processes add to them too
        self.faulty = False
        self._making = threading.Lock()

    def take(self, met: Collection[int]) -> Stocked:
        if len(self.ids) < FULL:
            self.look()
        if not self._besides(met):
            with self._making:  # those who wait here together all get the variant that the first one makes
                self.look()
                if not self._besides(met):
                    self.add()
        return stocked(self.site, random.choice(self._besides(met)))

    def look(self) -> None:
        with self.site.read() as db:
            found = db.scalars(_IDS, {"shelf": self.name}).all()
        self.ids = max(self.ids, list(found), key=len)  # a slower thread's list may be the older

    def add(self) -> None:
        made = self.site.maker.make(make_variant, _packed(self.source), self.exercise, secrets.token_hex(16))
        with self.site.write_one() as db:
            db.execute(_ADD, {"shelf": self.name, "body": pack(made)})
        self.look()

    def _besides(self, met: Collection[int]) -> list[int]:
        return [id for id in self.ids if id not in met]


@cache
def shelf_of(site: Site, source: str, exercise: str) -> Shelf:
    return Shelf(site, source, exercise)


@lru_cache(4000)
def stocked(site: Site, id: int) -> Stocked:
    with site.read() as db:
        variant = unpack(db.execute(_BODY, {"id": id}).scalar_one(), Variant)
    return Stocked(id, variant, misconceptions_in(variant))


def fill_shelves(site: Site) -> bool:
    """A chore. The emptiest come first, so that soon nobody has to wait."""
    short = [shelf for shelf in set(_shared_shelves(site)) if len(shelf.ids) < FULL and not shelf.faulty]
    for shelf in sorted(short, key=lambda shelf: len(shelf.ids))[:_A_ROUND]:
        shelf.look()
        try:
            if len(shelf.ids) < FULL:
                shelf.add()
        except ParibusError as error:
            logging.getLogger("paribus").warning("Can't stock %s: %s", shelf.exercise, error)
            shelf.faulty = True
    return bool(short)


def warm_up(site: Site) -> None:
    """Have the maker load its libraries now, and not when the first student asks."""
    source = site.settings.practice
    site.maker.make(make_variant, _packed(source), next(iter(drill_bank(source).exercises)), "warm-up")


def _shared_shelves(site: Site) -> Iterator[Shelf]:
    """Those of each class's drill, and of the front page's if guests may use it."""
    with site.read() as db:
        drills = {(one.bank, one.rules.topics) for one in list_activities(db) if one.bank}
    if site.settings.guests:
        drills.add((site.settings.practice, ()))
    for source, topics in drills:
        with suppress(ParibusError):  # an old drill's bank may be gone, which its own pages will say
            for exercise in drill_bank(source).exercises.values():
                if not topics or exercise.topic in topics:
                    yield shelf_of(site, source, exercise.id)


@cache
def _packed(source: str) -> bytes:
    return pack(drill_bank(source))


@cache
def _edition(source: str) -> str:
    """Changes with the bank and with Paribus, so that a mended exercise replaces the old one."""
    content = msgpack.encode((version("paribus"), drill_bank(source)), order="deterministic")
    return sha256(content).hexdigest()[:12]
