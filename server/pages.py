"""Fills the server's templates. Questions are drawn by the publisher, as on paper."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from paribus.course.pages import REPORT_STYLE
from paribus.course.progress import count, figure
from paribus.course.results.shown import model_answer
from paribus.generator.blocks import Table
from paribus.generator.forms import GAP
from paribus.grader.errors import ParibusError
from paribus.publisher.html import block_html, blocks_html, stylesheet
from paribus.publisher.markup import to_html, to_plain
from paribus.publisher.paper import option_letter, points_label
from paribus.publisher.templating import new_environment
from paribus.server.boxes import Reading
from paribus.server.explorer import explorer_stops, explorer_svg
from paribus.server.visitors import Visitor
from paribus.server.wording import REASONS, VERDICTS, sentence, words

HERE = Path(__file__).parent
MEDIA = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".txt": "text/plain"}


def render(template: str, visitor: Visitor | None, token: str, **values: Any) -> str:
    token_field = Markup('<input type="hidden" name="token" value="{}">').format(token)
    return (
        _environment()
        .get_template(template)
        .render(values, visitor=visitor, token=token, token_field=token_field)
    )


def compile_templates() -> None:
    for name in _environment().list_templates():
        _environment().get_template(name)


@cache
def static_files() -> dict[str, bytes]:
    own = {path.name: path.read_bytes() for path in (HERE / "static").iterdir() if path.suffix in MEDIA}
    return own | {"paribus.css": stylesheet().encode(), "report.css": REPORT_STYLE.read_bytes()}


@cache
def static(name: str) -> str:
    """An address that changes with the file, so that browsers may keep it for good."""
    return f"/static/{name}?v={sha256(static_files()[name]).hexdigest()[:10]}"


def moment(time: float, zone: str, style: str = "%a %d %b %Y, %H:%M %Z") -> str:
    return datetime.fromtimestamp(time, ZoneInfo(zone) if zone else UTC).strftime(style)


def _around_gaps(html: str) -> list[Markup]:
    return [Markup(piece) for piece in str(html).split(GAP)]


def _gap_names(table: Table) -> list[str]:
    """What a screen reader calls each empty cell: its row and its column."""
    header: Sequence[str] = table.header
    return [
        to_plain(", ".join(filter(None, (row[0].replace(GAP, ""), *header[column : column + 1])))) or "Entry"
        for row in (*table.rows, *table.footer)
        for column, cell in enumerate(row)
        for _ in range(cell.count(GAP))
    ]


def _typeset(reading: Reading) -> str:
    try:
        return to_html(f"${reading.latex}$", inline=True) if reading.latex else reading.text
    except ParibusError:  # what a student types may go beyond the formulas that the publisher sets
        return reading.text


@cache
def _environment() -> Environment:
    environment = new_environment(FileSystemLoader(HERE / "templates"))
    environment.globals.update(static=static, count=count, REASONS=REASONS, VERDICTS=VERDICTS)
    environment.filters.update(
        markdown=lru_cache(4096)(to_html),
        block=block_html,
        blocks=lru_cache(2048)(blocks_html),
        table=block_html,
        around_gaps=_around_gaps,
        gap_names=_gap_names,
        typeset=_typeset,
        letter=option_letter,
        points=points_label,
        figure=figure,
        model_answer=model_answer,
        moment=moment,
        words=words,
        sentence=sentence,
        explorer_svg=explorer_svg,
        explorer_stops=explorer_stops,
    )
    return environment
