"""Times a whole process: a command, or a call from Python."""

import subprocess
import sys
from pathlib import Path

PARIBUS = Path(sys.executable).with_name("paribus")

# A process starts with its parent's peak memory to its name, so each is started by this small one.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(done.stderr if done.returncode else 0)
"""


def cost(*command: object, folder: Path | None = None) -> list[float]:
    """Seconds, CPU seconds, and the megabytes of the largest process."""
    said = subprocess.check_output([sys.executable, "-c", LAUNCHER, *map(str, command)], cwd=folder)
    wall, cpu, peak = map(float, said.split())
    return [wall, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10)]


def seconds(*command: object, folder: Path | None = None) -> float:
    return cost(*command, folder=folder)[0]


def from_python(call: str) -> tuple[str, ...]:
    return sys.executable, "-c", f"import paribus; {call}"


def timed(label: str, *command: object) -> dict[str, float]:
    return dict(zip((f"{label}, {unit}" for unit in ("s", "CPU s", "MB")), cost(*command), strict=True))


def run(label: str, *arguments: object) -> dict[str, float]:
    return timed(label, PARIBUS, *arguments)
