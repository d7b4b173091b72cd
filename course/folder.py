"""Where things lie in a built exam's folder."""

from pathlib import Path

REVIEW_SHEET = "review.csv"


def instructor_folder(folder: Path) -> Path:
    """All that holds a key or a mark. Only `students/`, beside it, is safe to hand out."""
    return folder / "instructor"


def feedback_folder(folder: Path) -> Path:
    return instructor_folder(folder) / "feedback"


def record_path(folder: Path) -> Path:
    return instructor_folder(folder) / "record.sqlite"
