"""Commands for an author: start an exercise, watch it take shape, and audit it."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

from click import Choice, IntRange, UsageError, argument, command, option

from paribus.cli import options
from paribus.cli.catalogue import chosen, without_banks

Layout = Literal["r", "fixest", "statsmodels", "stata"]

_TRY_NEXT = {
    "exercise": "paribus preview {name}",
    "story": "paribus list --story {name}",
    "bank": "paribus build {name} --versions 3 --out {name}-exam",
}


@command()
@argument("kind", type=Choice(["exercise", "story", "bank"]), help="What to start.")
@argument("name", help="Its id, such as my-quadratic.")
@option(
    "--from",
    "original",
    metavar="ID|FILE",
    help="Start from a copy of this exercise or bank. For a story, from your CSV, Excel or Stata file.",
)
@option("--outcome", metavar="COLUMN", default="", help="The outcome in that data file.")
def new(kind: Literal["exercise", "story", "bank"], name: str, original: str | None, outcome: str) -> None:
    """Start an exercise, a story or a bank in this folder.

    \b
      paribus new exercise my-quadratic
      paribus new story survey --from survey.csv --outcome income
      paribus new bank my-midterm --from midterm
    """
    from paribus.generator.content.scaffold import scaffold, story_from_data

    if kind == "story" and original:
        path, notes = story_from_data(Path(), name, Path(original), outcome)
    elif outcome:
        raise UsageError("--outcome goes with: paribus new story NAME --from FILE")
    else:
        path, notes = scaffold(Path(), kind, name, _file_of(kind, original) if original else None), []
    print(f"Wrote {path}.", *notes, f"Edit it, then try: {_TRY_NEXT[kind].format(name=path.stem)}", sep="\n")


def _file_of(kind: str, name: str) -> Path:
    from paribus.generator.content.library import Library
    from paribus.grader.errors import ParibusError, suggest

    library = Library([Path()])
    files = library.bank_files if kind == "bank" else library.exercise_files
    if name not in files and not Path(name).is_file():
        raise ParibusError(f"There is no {kind} '{name}'. {suggest(name, files)}")
    return files.get(name, Path(name))


@command()
@options.exercises
@option(
    "--variants",
    metavar="N",
    type=IntRange(1, 50),
    help="How many of each exercise. By default 3, or 1 if none is named.",
)
@options.story
@options.layout
@option("--out", metavar="FILE", type=options.FILE, help="Write the page to a file, and stop.")
@option("--port", metavar="N", type=IntRange(0, 65535), default=0, help="By default, any free one.")
@option("--browser/--no-browser", default=True, help="Open the page in a browser.")
def preview(
    names: tuple[str, ...],
    variants: int | None,
    story: str,
    layout: Layout,
    out: Path | None,
    port: int,
    browser: bool,
) -> None:
    """Show exercises with their solutions, in a browser.

    The page follows each save of your files.
    """
    import webbrowser

    from paribus.course.gallery import Gallery
    from paribus.generator.content.library import Library
    from paribus.generator.settings import Settings
    from paribus.server.preview import Preview

    library = Library([Path()])
    gallery = Gallery(
        without_banks(library, names), variants or (3 if names else 1), Settings(layout=layout), story
    )
    if out:
        chosen(library, names, story)  # the live page shows a bad name, but nobody is watching this one
        out.write_text(gallery.page(library), encoding="utf-8")
        print(f"Wrote {out}. It holds keys.")
        return
    with Preview(gallery, Path(), port) as server, suppress(KeyboardInterrupt):
        print(f"Open {server.address}\nPress Ctrl+C to stop.", flush=True)
        if browser:
            webbrowser.open(server.address)
        server.serve_forever()


@command()
@options.exercises
@option(
    "--seeds",
    metavar="N",
    type=IntRange(1, 1_000_000),
    default=50,
    show_default=True,
    help="Variants of each exercise.",
)
@options.story
@options.layout
@options.as_json
@options.workers
@options.cluster
def check(
    names: tuple[str, ...],
    seeds: int,
    story: str,
    layout: Layout,
    as_json: bool,
    workers: int | None,
    cluster: str | None,
) -> None:
    """Audit many variants of each exercise.

    Right answers must pass, each misconception must be named, and no choice may be guessable. It exits with
    1 if it finds a defect.
    """
    import json

    import msgspec

    from paribus.course.progress import count, track
    from paribus.generator.audit import audit
    from paribus.generator.bank import settings_of
    from paribus.generator.content.library import Library
    from paribus.generator.settings import Settings
    from paribus.generator.workers import Workers

    library = Library([Path()])
    exercises = chosen(library, names, story)
    found = audit(
        exercises,
        seeds,
        settings_of(library, Settings(layout=layout)),
        _proofread,
        Workers(workers, cluster),
        lambda items, total: track(items, "Checking", total),
    )
    if as_json:
        print(json.dumps(msgspec.to_builtins(found)))  # in ASCII, which every console can carry
    else:
        outcome = count(len(found.defects), "defect") if found.defects else "no defects"
        size = f"{count(found.variants, 'variant')} of {count(len(exercises), 'exercise')}"
        print(*found.defects, f"{size}: {outcome}.", sep="\n")
    sys.exit(1 if found.defects else 0)


def _proofread(markdown: str) -> None:
    """Raises on text that can't be typeset. Unlike the cached `to_plain`, it can be sent to a worker."""
    from paribus.publisher.markup import to_plain

    to_plain(markdown)
