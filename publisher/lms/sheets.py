"""A folder of text files, one for each pool, for systems that import questions as lines of text."""

import re
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from paribus.generator.variant import Exam
from paribus.publisher.lms.pools import Exported, Pools, files_of

MOST_QUESTIONS = 250  # in one file, as Blackboard advises


class Sheets(Pools):
    def __init__(self, exam: Exam, folder: Path, name: str) -> None:
        super().__init__(exam, folder)
        self.path = self.folder / name
        if self.path.exists():
            shutil.rmtree(self.path)
        self.path.mkdir()

    def add(self, piece: list[Exported]) -> None:
        super().add(piece)
        for name, data in files_of(piece).items():
            (self.path / name).parent.mkdir(exist_ok=True)
            (self.path / name).write_bytes(data)

    def batches(self, suffix: str) -> Iterator[tuple[Path, list[bytes]]]:
        """Each file to write, with its questions."""
        for pool, questions in self.drain():
            stem = re.sub(r"\W+", "-", pool.name).strip("-")
            for start in range(0, len(pool), MOST_QUESTIONS):
                number = f"_{start // MOST_QUESTIONS + 1:02d}" if len(pool) > MOST_QUESTIONS else ""
                yield self.path / f"{stem}{number}{suffix}", list(islice(questions, MOST_QUESTIONS))


def one_line(html: str) -> str:
    """With no tab or line break. A printout keeps its layout without `<pre>`, which Blackboard mangles."""

    def fixed_width(found: re.Match[str]) -> str:
        lines = re.sub(r"<[^>]*>", "", found[1]).strip("\n").expandtabs().replace(" ", "&#160;").split("\n")
        return f'<p style="font-family:monospace">{"<br/>".join(lines)}</p>'

    return re.sub(
        r"[ \t\r\n]+", " ", re.sub(r"<pre[^>]*>(.*?)</pre>", fixed_width, html, flags=re.DOTALL)
    ).strip()
