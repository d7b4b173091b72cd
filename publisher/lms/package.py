"""A zip of questions and their files, written as the versions arrive."""

import hashlib
import zipfile
from collections.abc import Iterable
from pathlib import Path

from paribus.generator.variant import Exam
from paribus.publisher.lms.pools import Exported, Pools, files_of

XML = '<?xml version="1.0" encoding="UTF-8"?>\n'


def identifier(key: str) -> str:
    """A name that any XML takes, and that is the same each time the exam is exported."""
    return f"p{hashlib.sha256(key.encode()).hexdigest()[:24]}"


class Package(Pools):
    def __init__(self, exam: Exam, folder: Path, name: str) -> None:
        super().__init__(exam, folder)
        self.path = self.folder / name
        self.zip = zipfile.ZipFile(self.path, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        self.files: dict[str, None] = {}  # that the questions refer to, in order

    def add(self, piece: list[Exported]) -> None:
        super().add(piece)
        for path, data in files_of(piece).items():
            if path not in self.files:
                self.files[path] = None
                self.write(path, [data])

    def write(self, path: str, chunks: Iterable[bytes | str]) -> None:
        """Members bear no date, so the same exam gives the same bytes."""
        with self.zip.open(path, "w") as file:
            for chunk in chunks:
                file.write(chunk.encode() if isinstance(chunk, str) else chunk)

    def finish(self) -> str:
        """Close the zip, and describe it."""
        self.zip.close()
        return f"{self.path} ({self.path.stat().st_size / 1e6:.1f} MB)"
