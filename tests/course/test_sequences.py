"""Commands in seeded random orders, against a plain model of the rules in the instructor's manual."""

import re
from contextlib import suppress
from random import Random

import pytest
from support.exams import answers_file, fill_review, marks, read_csv, sample_folder, write_csv

from paribus.course.grade import grade
from paribus.course.override import override
from paribus.course.regrade import regrade
from paribus.course.review import review
from paribus.grader.errors import ParibusError

STUDENTS = ("s001", "s002", "s003")
NUMBER, CHOICE, ESSAY = "q1.a", "q2.a", "q3.b"
WORTH = {NUMBER: 2, CHOICE: 1, ESSAY: 3}
OTHER_PARTS = 12.5
# The slope is b1 - 0.024 × age. Dropping the 2 of the derivative earns a quarter.
SLOPES = dict(zip(STUDENTS, (0.78, 0.766, 0.752), strict=True))
SLIPS = dict(zip(STUDENTS, (1.14, 1.138, 1.136), strict=True))
KEYS = {(who, NUMBER): SLOPES[who] for who in STUDENTS} | {
    (who, CHOICE): letter for who, letter in zip(STUDENTS, "ABC", strict=True)
}
TYPED = {
    NUMBER: ("", "0.78", "0.766", "0.752", "0.8", "0.81", "1.138", "9", "0.7?8"),
    CHOICE: ("", "A", "B", "C"),
    ESSAY: ("", "It is the baseline.", "No idea."),
}


class NothingToDo(Exception):
    """The step does not apply to the exam as it stands."""


class Term:
    """Each step changes the model, then runs the command."""

    def __init__(self, folder, seed, workers):
        self.exam, self.chance, self.workers = sample_folder(folder / "exam"), Random(seed), workers
        self.handed, self.answers, self.reviews, self.overrides = {}, {}, {}, {}
        self.keys, self.weights, self.tolerance, self.accepted = dict(KEYS), {}, 0.005, False
        self.pages_lag = False

    def pick(self):
        return self.chance.choice(STUDENTS), self.chance.choice(list(WORTH))

    def present(self, who):
        return any(place[0] == who for place in (*self.answers, *self.reviews, *self.overrides))

    def judged(self, who, part):
        """The grader's share of the points, or None for an answer that waits."""
        if not (text := self.answers.get((who, part), "")):
            return 0
        if part == ESSAY or "?" in text:
            return None
        if part == CHOICE:
            return float(text == self.keys[who, part])
        if abs(float(text) - self.keys[who, part]) <= self.tolerance:
            return 1
        return (1 if self.accepted else 0.25) if abs(float(text) - SLIPS[who]) <= 0.005 else 0

    def mark(self, who, part):
        """Points, possible, and whether it waits."""
        share = self.overrides.get((who, part), self.reviews.get((who, part), self.judged(who, part)))
        if self.weights.get(part) == "drop":
            return 0, 0, False
        if part in self.weights and self.present(who):
            share = 1
        return (share or 0) * WORTH[part], WORTH[part], share is None

    def waiting(self):
        return [(who, part) for who in STUDENTS for part in WORTH if self.mark(who, part)[2]]

    def do_grade(self):
        places = dict.fromkeys(self.pick() for _ in range(self.chance.randint(1, 4)))
        given = {place: self.chance.choice(TYPED[place[1]]) for place in places}
        for place, text in given.items():
            if place not in self.handed or text not in ("", self.handed[place]):
                self.handed[place] = self.answers[place] = text
                self.reviews.pop(place, None)
        self.pages_lag = self.chance.random() < 0.3
        path = answers_file(self.exam, *((*place, text) for place, text in given.items()))
        grade(self.exam, path, feedback=not self.pages_lag, workers=self.workers)

    def do_review(self):
        sheet = self.exam / "instructor/review.csv"
        listed = [(row["student"], row["part"]) for row in read_csv(sheet)] if sheet.exists() else []
        if not (waiting := [place for place in self.waiting() if place in listed]):
            raise NothingToDo
        if (place := self.chance.choice(waiting))[1] == NUMBER and self.chance.random() < 0.5:
            fill_review(self.exam, {place: {"read as": "0.78"}})
            self.answers[place] = "0.78"
        else:
            fill_review(self.exam, {place: {"points": "50%"}})
            self.reviews[place] = 0.5
        review(self.exam)

    def do_override(self):
        place = self.chance.choice([self.pick(), *self.reviews, *self.overrides])
        if self.weights.get(place[1]) == "drop":
            raise NothingToDo
        if place in self.overrides and self.chance.random() < 0.7:
            del self.overrides[place]
            override(self.exam, *place, None, "Withdrawn")
        else:
            self.overrides[place] = self.chance.choice((0, 0.75, 1))
            override(self.exam, *place, f"{self.overrides[place]:.0%}", "On appeal")

    def do_weigh(self):
        part, kind = self.pick()[1], self.chance.choice(("drop", "full_marks"))
        self.weights[part] = kind
        regrade(self.exam, **{kind: [part]}, workers=self.workers)

    def do_widen(self):
        width = self.chance.choice((0.011, 0.025, 0.041))
        self.tolerance = max(self.tolerance, width)
        regrade(self.exam, tolerance={NUMBER: width}, workers=self.workers)

    def do_accept(self):
        if self.accepted or all(self.judged(who, NUMBER) != 0.25 for who in STUDENTS):
            raise NothingToDo
        self.accepted = True
        regrade(self.exam, accept={NUMBER: "dropped-power-rule"}, workers=self.workers)

    def do_correct(self):
        who, part, key = self.pick()[0], *self.chance.choice(((NUMBER, 0.8), (NUMBER, 9), (CHOICE, "C")))
        self.keys[who, part] = key
        regrade(self.exam, keys=answers_file(self.exam, (who, part, key)), workers=self.workers)

    def do_restore(self):
        part = self.pick()[1]
        self.weights.pop(part, None)
        self.keys |= {place: key for place, key in KEYS.items() if place[1] == part}
        if part == NUMBER:
            self.tolerance, self.accepted = 0.005, False
        regrade(self.exam, restore=[part], workers=self.workers)

    def step(self):
        """Now and then marks.csv can't be written, and the files lag until the next command."""
        name = self.chance.choices(list(STEPS), list(STEPS.values()))[0]
        blocked = self.exam / "instructor/marks.csv"
        self.pages_lag = False
        if self.chance.random() < 0.1 and name != "review":
            blocked.unlink(missing_ok=True)
            blocked.mkdir()
            with suppress(ParibusError, NothingToDo):
                getattr(self, f"do_{name}")()
            blocked.rmdir()
        else:
            with suppress(NothingToDo):
                getattr(self, f"do_{name}")()
                self.check_files()

    def totals(self, who):
        points, possible, pending = map(sum, zip(*(self.mark(who, part) for part in WORTH), strict=True))
        return points, possible + OTHER_PARTS, pending

    def check_files(self):
        place, rows = self.exam / "instructor", marks(self.exam)
        for who, total in zip(STUDENTS, read_csv(place / "grades.csv"), strict=True):
            assert tuple(map(float, list(total.values())[1:])) == self.totals(who)
            for part in WORTH:
                assert (float(rows[who, part]["points"]), float(rows[who, part]["possible"])) == self.mark(
                    who, part
                )[:2]
                assert rows[who, part]["answer"] == self.answers.get((who, part), "")
                assert (rows[who, part]["status"] != "absent") == self.present(who)
            if not self.pages_lag:
                page = place / f"feedback/{who}.html"
                text = page.read_text(encoding="utf-8") if page.exists() else ""
                shown = re.findall(r"<strong>([\d.]+)</strong> of ([\d.]+) points", text)
                assert [tuple(map(float, pair)) for pair in shown] == [self.totals(who)[:2]] * self.present(
                    who
                )
        listed = read_csv(place / "review.csv") if (place / "review.csv").exists() else []
        assert sorted((row["student"], row["part"]) for row in listed) == self.waiting()

    def check_gradebook(self):
        people = [{"Email address": f"{who}@example.edu", "Quiz: Midterm (Real)": "-"} for who in STUDENTS]
        grade(self.exam, gradebook=write_csv(self.exam / "book.csv", people), column="Midterm")
        settled = [who for who in STUDENTS if self.present(who) and not self.totals(who)[2]]
        assert [tuple(row.values()) for row in read_csv(self.exam / "instructor/gradebook-moodle.csv")] == [
            (f"{who}@example.edu", f"{self.totals(who)[0]:.2f}") for who in settled
        ]


STEPS = {
    "grade": 5,
    "review": 4,
    "override": 4,
    "weigh": 1,
    "widen": 2,
    "accept": 2,
    "correct": 2,
    "restore": 1,
}


@pytest.mark.parametrize("seed", range(4))
def test_every_file_shows_the_marks_that_the_manual_promises(tmp_path, seed):
    term = Term(tmp_path, seed, workers=1)
    for _ in range(35):
        term.step()
    term.check_gradebook()
