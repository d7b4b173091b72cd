"""The CPU time of the paper formats, with all that each writes."""

import resource
import sys
import tempfile
import time
from pathlib import Path

from paribus.generator.bank import exam_of, load_bank
from paribus.generator.version import generate_version
from paribus.publisher.format import load_format


def measure(count: int = 200) -> dict[str, float]:
    bank = load_bank("benchmark")
    exam = exam_of(bank, "1")
    versions = [generate_version(bank, "1", str(number)) for number in range(1, count + 1)]
    figures = {}
    for name in ("html", "docx", "pdf"):
        with tempfile.TemporaryDirectory() as folder:
            start = time.process_time()
            form = load_format(name)
            writer = form.writer(exam, Path(folder))
            for version in versions:
                writer.add(form.render(exam, version))
            writer.close()
            figures[f"{name}, CPU ms an exam"] = 1000 * (time.process_time() - start) / count
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return figures | {"peak memory, MB": peak / (2**20 if sys.platform == "darwin" else 2**10)}
