"""The HTML pages that the course writes: feedback, appeals, the report and pictures to review."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from paribus.course.progress import figure
from paribus.course.results.shown import model_answer
from paribus.publisher.html import blocks_html, page
from paribus.publisher.markup import to_html
from paribus.publisher.templating import new_environment

TEMPLATES = Path(__file__).with_name("templates")
REPORT_STYLE = TEMPLATES / "report.css"


def render_page(template: str, title: str, **values: Any) -> str:
    return page_frame(title, render_body(template, title=title, **values))


def page_frame(title: str, body: str) -> str:
    return page(title, body, _style())


def render_body(template: str, **values: Any) -> Markup:
    return Markup(_environment().get_template(template).render(**values))


@cache
def _style() -> Markup:
    return Markup(f"<style>{(TEMPLATES / 'marks.css').read_text(encoding='utf-8')}</style>")


@cache
def _environment() -> Environment:
    environment = new_environment(FileSystemLoader(TEMPLATES))
    environment.filters.update(markdown=to_html, blocks=blocks_html, figure=figure, model_answer=model_answer)
    return environment
