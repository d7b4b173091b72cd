"""Runs students' R and Python in a sandbox, and grades what they leave in named variables.

Each script runs on the student's data and on hidden datasets, so any right method passes and a typed-in
number fails. Keys never enter the sandbox: only plain values come out, and they are scored here.
Every function may be called from any thread.
"""

from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import get_args

from paribus.grader.code.grading import execute, grade_all
from paribus.grader.code.run import Job, Limits, Run
from paribus.grader.code.sandbox import NoSandboxError
from paribus.grader.errors import ParibusError, suggest
from paribus.grader.keys.code import CodeKey, Language
from paribus.grader.verdict import Verdict

__all__ = ["Limits", "NoSandboxError", "Run", "grade", "grade_scripts", "run_code"]

_LIMITS = Limits()
_LANGUAGES: dict[str, Language] = {name: name for name in get_args(Language)}


def run_code(
    source: str,
    language: str,
    files: Mapping[str, bytes] | None = None,
    *,
    limits: Limits = _LIMITS,
    trusted: bool = False,
) -> Run:
    """Run a script in a folder that holds `files`. A trusted one runs even where there is no sandbox."""
    if language.lower() not in _LANGUAGES:
        raise ParibusError(f"Unknown language '{language}'. {suggest(language, _LANGUAGES)}")
    contents = dict(files or {})
    for name, content in contents.items():
        path = PurePath(name)
        if path.anchor or not path.parts or ".." in path.parts or "\0" in name:
            raise ParibusError(f"The file name {name!r} leads out of the script's folder. Give a plain name.")
        if not isinstance(content, bytes):
            raise ParibusError(f"The contents of '{name}' must be bytes: use text.encode().")
    if sum(map(len, contents.values())) > limits.disk // 2:
        raise ParibusError(
            "The files fill more than half of the script's disk. Pass limits=Limits(disk=...)."
        )
    job = Job(source.lstrip("\ufeff"), _LANGUAGES[language.lower()], contents, limits)
    return execute(job, "none" if trusted else None)


def grade(key: CodeKey, source: str, *, trusted: bool = False) -> Verdict:
    """The verdict on one script, in either language."""
    return grade_scripts([(source, {"": key})], trusted=trusted)[0][""]


def grade_scripts(
    jobs: Iterable[tuple[str, Mapping[str, CodeKey]]], *, limits: Limits = _LIMITS, trusted: bool = False
) -> list[dict[str, Verdict]]:
    """For each script and the keys of the parts that it answers, those parts' verdicts."""
    return grade_all(jobs, limits, "none" if trusted else None)
