"""The server: a thousand students who each answer every five seconds, and then single requests of each page.

    python benchmarks/server.py                     everything
    python benchmarks/server.py Drill PostgreSQL    the runs whose labels hold these words
    python benchmarks/server.py Pages

The load comes from this process, on the same cores as the server, and each run ends with `kill -9`. A delay
counts from the moment at which the answer was due to be sent, so a server that falls behind can't hide it.
In a "ready" run the questions are made beforehand. In a "cold" run none is: the class is admitted as the
server starts, and asks for its first questions within five seconds.
"""

import asyncio
import gc
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import count, product
from math import ceil
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

import httpx
import sqlalchemy as sql
import uvloop

from paribus.course.pretend import mistaken_answers
from paribus.course.record import papers
from paribus.course.student import Student
from paribus.grader.keys import Key
from paribus.server import tables
from paribus.server.activities import Activity, admit, list_seats
from paribus.server.app import create_app
from paribus.server.drill.practice import Practice
from paribus.server.drill.stock import fill_shelves, stocked
from paribus.server.opening import open_drill, open_quiz
from paribus.server.quiz import attempts
from paribus.server.quiz.versions import version_for
from paribus.server.settings import Settings
from paribus.server.site import Site

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.postgres import postgres_url
from support.serving import Browser, do_chores, sample_quiz, spawned

BANK = "benchmark"
STUDENTS = 1000
EVERY = 5.0
SECONDS = 20.0
CLASSES = (30, 1000)  # for the pages


def _answers_to(key: Key) -> list[str]:
    """The right one, and then the mistaken ones."""
    return [key.answer, *(typed for _, typed in mistaken_answers(key))]


def _class(size: int) -> list[Student]:
    return [Student(f"s{number:03d}") for number in range(1, size + 1)]


class Client:
    """One student's browser: just enough HTTP to leave the cores to the server."""

    def __init__(self, student: str) -> None:
        self.student, self.chance = student, Random(student)
        self.cookie = self.token = self.location = self.page = ""

    async def join(self, port: int, link: str) -> None:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        await self.ask(f"/join/{link}")
        await self.ask(self.location)
        self.token = self.find(r'name="token" value="(\w+)"')

    async def ask(self, path: str, form: dict[str, object] | None = None) -> None:
        body = urlencode({"token": self.token, **form}) if form is not None else ""
        self.writer.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.cookie}\r\n"
            "HX-Request: true\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        self.page = (await self.reader.readexactly(int(headers["content-length"]))).decode()
        assert status.split()[1] in ("200", "303"), f"{path}: {status}"
        self.cookie = headers.get("set-cookie", self.cookie).partition(";")[0]
        self.location = headers.get("location") or headers.get("hx-push-url", self.location)

    def find(self, pattern: str) -> str:
        return found[1] if (found := re.search(pattern, self.page)) else ""

    def pick(self, answers: list[str]) -> str:
        right, *wrong = answers
        return self.chance.choice(wrong) if wrong and self.chance.random() < 0.3 else right


Timed = Callable[[Awaitable[None]], Awaitable[None]]


class Quiz:
    """Each answer is an autosave."""

    def __init__(self, site: Site, students: list[Student]) -> None:
        self.site, self.activity, self.acknowledged = site, open_quiz(site, BANK), {}
        self.students = [student.id for student in students]
        with site.write() as db:
            admit(db, self.activity, students)
        self.first = version_for(site, self.activity, self.students[0], 1)
        with site.read() as db:
            asked = papers.load_version(self.activity.record(db), self.first).questions
        self.parts = [
            (f"{one.slot}.{part.id}", _answers_to(part.key)) for one in asked for part in one.variant.parts
        ]

    def prepare(self) -> None:
        """Twenty versions go round, which spares this benchmark half a minute and the server nothing."""
        versions = [version_for(self.site, self.activity, student, 1) for student in self.students[:20]]
        with self.site.write() as db:
            dealt = {student: versions[place % 20] for place, student in enumerate(self.students)}
            papers.deal_versions(self.activity.record(db), dealt)

    async def begin(self, client: Client) -> None:
        await client.ask(f"{self.activity.home()}/1/start", {})
        while "being made" in client.page:
            await asyncio.sleep(5)  # as that page does
            await client.ask(f"{self.activity.home()}/1/start", {})

    async def answer(self, client: Client, turn: int, _timed: Timed) -> None:
        id, answers = self.parts[turn % len(self.parts)]
        sent = time.time()
        await client.ask(f"{self.activity.home()}/1/save", {"part": id, id: client.pick(answers)})
        self.acknowledged[client.student, id] = sent

    def stored(self, db: sql.Connection) -> dict[tuple[str, str], float]:
        drafts = tables.drafts.c
        query = sql.select(drafts.student, drafts.part, drafts.edited).where(
            drafts.activity == self.activity.id
        )
        return {(student, part): edited for student, part, edited in db.execute(query)}


class Drill:
    """Each answer is graded and scheduled. A student who has finished a question also loads the next."""

    def __init__(self, site: Site, students: list[Student]) -> None:
        self.site, self.activity, self.acknowledged, self.asked = site, open_drill(site, BANK), {}, {}
        self.answers: dict[str, list[list[str]]] = {}  # by the variant's printed code, for each part
        self.read: set[int] = set()
        with site.write() as db:
            admit(db, self.activity, students)

    def prepare(self) -> None:
        while fill_shelves(self.site):
            pass
        self.read_keys()

    def read_keys(self) -> None:
        with self.site.read() as db:
            new = set(db.scalars(sql.select(tables.stock.c.id))) - self.read
        self.read |= new
        for variant in (stocked(self.site, id).variant for id in new):
            self.answers[variant.code] = [_answers_to(part.key) for part in variant.parts]

    async def begin(self, client: Client) -> None:
        after = client.find(r'name="after" value="(\d+)"')
        await client.ask(f"{self.activity.home()}/next", {"after": after})
        if (code := client.find(r"Variant ([\w-]+)\.")) not in self.answers:
            self.read_keys()
        self.asked[client.student] = self.answers[code]

    async def answer(self, client: Client, _turn: int, timed: Timed) -> None:
        if 'id="in-hand"' not in client.page:
            await timed(self.begin(client))
        step, place = (int(client.find(rf'name="{name}" value="(\d+)"')) for name in ("step", "place"))
        move = "agree" if 'value="agree"' in client.page else "check"
        typed = client.pick(self.asked[client.student][place])
        await client.ask(client.location, {"step": step, "place": place, "move": move, "answer": typed})
        self.acknowledged[client.student, int(client.location.rpartition("/")[2])] = step + 1

    def stored(self, db: sql.Connection) -> dict[tuple[str, int], int]:
        tasks = tables.tasks.c
        query = sql.select(tasks.student, tasks.number, tasks.step).where(tasks.activity == self.activity.id)
        return {(student, number): step for student, number, step in db.execute(query)}


async def _load(
    scene: Quiz | Drill, links: dict[str, str], port: int, kill: Callable[[], None], cold: bool
) -> tuple[list[float], list[float]]:
    """The delay of each action, and in a cold run each student's wait for a first question."""
    clients, delays, waits, door = [Client(student) for student in links], [], [], asyncio.Semaphore(8)

    async def arrive(client: Client) -> None:
        async with door:
            await client.join(port, links[client.student])
            if not cold:
                await scene.begin(client)

    async def work(client: Client, first: float) -> None:
        async def timed(request: Awaitable[None]) -> None:
            nonlocal due
            await request
            delays.append(time.monotonic() - due)
            due = time.monotonic()

        with suppress(asyncio.IncompleteReadError, ConnectionError), closing(client.writer):
            if cold:
                await asyncio.sleep(first - time.monotonic())
                await scene.begin(client)
                waits.append(time.monotonic() - first)
                first += EVERY * ceil(waits[-1] / EVERY)  # each keeps their own moment in the five seconds
                if len(waits) == len(clients):
                    asyncio.get_running_loop().call_later(SECONDS, kill)
            for turn in count():
                due = first + turn * EVERY
                await asyncio.sleep(due - time.monotonic())
                await timed(scene.answer(client, turn, timed))

    await asyncio.gather(*map(arrive, clients))
    gc.freeze()
    if not cold:
        asyncio.get_running_loop().call_later(SECONDS, kill)
    start = time.monotonic()
    await asyncio.gather(*(work(client, start + client.chance.uniform(0, EVERY)) for client in clients))
    return delays, waits


def _run(kind: type[Quiz | Drill], database: str, cold: bool) -> dict[str, float]:
    with closing(Site(Settings(database))) as site:
        scene = kind(site, _class(STUDENTS))
        if not cold:
            scene.prepare()
        with site.read() as db:
            links = {seat.student: seat.link for seat in list_seats(db, scene.activity)}
        options = ("--database", database, "--practice", BANK, "--processes", 1 if site.on_sqlite else 2)
        with spawned(*options) as (port, _, kill):
            site.close()  # so that the killed server's are the last connections, and its log is recovered
            delays, waits = uvloop.run(_load(scene, links, port, kill, cold))
        with site.read() as db:
            stored = scene.stored(db)
    missing = sum(stored.get(key, 0) < least for key, least in scene.acknowledged.items())
    pace = (
        {"median wait for the first question (s)": median(waits), "longest wait (s)": max(waits)}
        if cold
        else {"actions a second": len(delays) / SECONDS}
    )
    return pace | {
        "median (ms)": 1000 * median(delays),
        "p95 (ms)": 1000 * quantiles(delays, n=20)[-1],
        "acknowledged answers missing after kill -9": missing,
    }


def _sat_quiz(site: Site, size: int) -> Activity:
    """The hand-made exam, which has every form. Each of the class has handed in an essay to review."""
    quiz = sample_quiz(site, size, solutions="hand-in")
    with site.read() as db:
        seats = list_seats(db, quiz)
    for seat in seats[1:]:
        typed = {"q1.a": Random(seat.student).choice(["0.78", "1.14"]), "q2.a": "A", "q3.b": "The baseline."}
        attempts.start(site, quiz, seat, 1)
        attempts.save(site, quiz, seat, 1, [attempts.Draft(id, [text], 0) for id, text in typed.items()])
        with site.write() as db:
            attempts.hand_in(db, quiz, seat, 1, site.now())
    do_chores(site)
    return quiz


def _worked_drill(site: Site, size: int) -> Activity:
    """Each of the class has answered three questions, some at the second try."""
    drill = Drill(site, _class(size))
    drill.prepare()
    for student in _class(size):
        practice, client = Practice.load(site, drill.activity.id, student.id), Client(student.id)
        for _ in range(3):
            task = practice.move_on()
            while not task.finished:
                task = practice.answer([client.pick(_answers_to(task.part.key))])
    return drill.activity


def _pages(database: str, size: int) -> dict[str, float]:
    """CPU time, the best of three. The test client's own cost is in it: see the health check."""
    with closing(Site(Settings(database, practice=BANK))) as site:
        app = create_app(site)
        quiz, drill = _sat_quiz(site, size), _worked_drill(site, size)
        working, done = (Browser(app).as_student(quiz, student) for student in ("s001", "s002"))
        working.submit(f"{quiz.home()}/1/start")
        drilling, owner = Browser(app).as_student(drill, "s001"), Browser(app).as_owner()
        tabs = ("students", "student?student=s002", "rules", "misconceptions", "gradebook", "lms")
        pages = [
            (owner, "", "/", ("health", "teach")),
            (working, "quiz", quiz.home(), ("", "/1", "/1/check")),
            (done, "quiz", quiz.home(), ("/1/solutions",)),
            (drilling, "drill", drill.home(), ("", "/map", "/1")),
            (
                owner,
                "teach/quiz",
                f"/teach/{quiz.id}",
                ("", *(f"/{tab}" for tab in (*tabs, "review", "regrade"))),
            ),
            (owner, "teach/drill", f"/teach/{drill.id}", ("", *(f"/{tab}" for tab in tabs))),
        ]
        requests = {
            f"/{name}{path.partition('?')[0]}": partial(_get, browser, root + path)
            for browser, name, root, paths in pages
            for path in paths
        }
        owner.get(f"/teach/{quiz.id}/review")
        mark = owner.hidden | {"points": "1"}
        requests["set a mark"] = partial(owner.submit, f"/teach/{quiz.id}/override", mark)
        requests["save an answer"] = partial(working.save, quiz, "q1.a", "0.78")
        return {f"{label} (ms)": min(map(_timed, [request] * 3)) for label, request in requests.items()}


def _get(browser: Browser, path: str) -> httpx.Response:
    return browser.send(browser.build_request("GET", path))  # without the browser's reading of the page


def _timed(request: Callable[[], httpx.Response]) -> float:
    start = time.process_time()
    request().raise_for_status()
    return 1000 * (time.process_time() - start)


@contextmanager
def _database(name: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() if name == "SQLite" else postgres_url() as place:
        yield f"{place}/server.sqlite" if name == "SQLite" else place


def measure(wanted: tuple[str, ...] = ()) -> dict[str, float]:
    """`wanted` keeps the runs whose labels hold all of these words."""
    databases = ("SQLite", "PostgreSQL") if shutil.which("pg_config") else ("SQLite",)
    runs = {
        f"{kind.__name__} on {name}, {'cold' if cold else 'ready'}": (name, partial(_run, kind, cold=cold))
        for cold, name, kind in product((False, True), databases, (Quiz, Drill))
    } | {f"Pages, class of {size}": ("SQLite", partial(_pages, size=size)) for size in CLASSES}
    figures = {}
    for label, (name, run) in runs.items():
        if all(word in label for word in wanted):
            with _database(name) as database:
                figures |= {f"{label}: {what}": figure for what, figure in run(database).items()}
    return figures


if __name__ == "__main__":
    for label, figure in measure(tuple(sys.argv[1:])).items():
        print(f"{figure:8.1f}  {label}")
