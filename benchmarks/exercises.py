"""What one variant costs after start-up, and the commands of an author."""

import tempfile
import threading
import time
import urllib.request
from pathlib import Path
from statistics import median

from timing import run

from paribus.course.gallery import Gallery
from paribus.generator.bank import settings_of
from paribus.generator.content.catalogue import catalogue
from paribus.generator.content.library import Library
from paribus.generator.content.scaffold import scaffold
from paribus.generator.generate import generate_variant
from paribus.generator.settings import Settings
from paribus.server.preview import Preview

OLS = ("dummies.group-mean", "polynomials.effect-at", "interactions.group-slope", "logs.dummy-percent")


def costs(count: int = 40) -> dict[str, float]:
    """CPU milliseconds for each exercise, on four of its stories."""
    library, found = Library(), {}
    settings = settings_of(library)
    for exercise, stories in catalogue(library, []):
        for name in ("warming", "timed"):
            start = time.process_time()
            for seed in range(count):
                story = stories[seed % min(len(stories), 4)] if stories else None
                generate_variant(exercise, story, f"{name} {seed}", settings)
        found[exercise.id] = 1000 * (time.process_time() - start) / count
    return found


def refresh(saves: int = 9) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        path, times = scaffold(Path(scratch), "exercise", "mine"), []
        text = path.read_text(encoding="utf-8")
        with Preview(Gallery(["mine"], 3, Settings()), Path(scratch)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            urllib.request.urlopen(server.address).read()
            with urllib.request.urlopen(server.address + "changes") as changes:
                for save in range(saves):
                    changes.readline()
                    start = time.perf_counter()
                    path.write_text(text.replace("Interpret", f"Save {save}. Interpret"), encoding="utf-8")
                    next(line for line in changes if f"Save {save}.".encode() in line)
                    times.append(time.perf_counter() - start)
            server.shutdown()
    return 1000 * median(times)


def measure() -> dict[str, float]:
    each = costs()
    usual, dearest = median(each.values()), sorted(each, key=each.__getitem__, reverse=True)
    figures = {f"{name}, CPU ms": each[name] for name in OLS} | {"the median exercise, CPU ms": usual}
    figures |= {f"{name}, times the median": each[name] / usual for name in dearest[:5]}
    with tempfile.TemporaryDirectory() as scratch:
        figures |= run("demo", "demo", Path(scratch, "demo"))
    figures |= run("check one exercise, 50 seeds", "check", OLS[0]) | run("check all, 50 seeds", "check")
    return figures | {"preview after a save, ms": refresh()}
