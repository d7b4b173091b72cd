"""Questions and whole pages as HTML that needs no network."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from paribus.generator import forms
from paribus.generator.blocks import Block
from paribus.generator.variant import Variant
from paribus.publisher.block_html import BlockWriter
from paribus.publisher.markup.html import Math, to_html
from paribus.publisher.paper import (
    PrintedPart,
    PrintedQuestion,
    blank_choices,
    option_letter,
    printed_question,
    writing_lines,
)
from paribus.publisher.templating import fill, read_template

_BLANK = '<span class="blank"></span>'


def blocks_html(blocks: Iterable[Block], math: Math = "mathml") -> Markup:
    return Markup(BlockWriter(math).blocks(blocks))


def block_html(block: Block) -> Markup:
    return blocks_html([block])


def _form_html(part: PrintedPart) -> str:
    """Where the answer goes on paper. The instructor's copy keeps only what the question needs."""
    match part.form:
        case forms.ChoiceForm(options) | forms.MultipleForm(options):
            items = "".join(
                f"<li{' class=right' if place in part.correct else ''}><b>{option_letter(place)}</b>"
                f"<span>{to_html(option, inline=True)}</span></li>"
                for place, option in enumerate(options)
            )
            return f'<ol class="options {part.form.__struct_config__.tag}">{items}</ol>'
        case forms.BlanksForm():
            sentence = str(to_html(blank_choices(part.form))).replace(forms.GAP, _BLANK)
            return f'<div class="blanks">{sentence}</div>'
        case forms.TableForm(table):
            return str(block_html(table)).replace(forms.GAP, _BLANK)
        case forms.CodeForm(_, starters):
            return str(blocks_html(starters))
        case _ if part.solution:
            return ""
        case forms.NumberForm(_, unit):
            return f'<p class="answer">Answer <span class="box"></span> {escape(unit)}</p>'
        case forms.IntervalForm():
            return '<p class="answer">From <span class="box"></span> to <span class="box"></span></p>'
        case forms.ExpressionForm(label):
            label = to_html(label or "Answer", inline=True)
            return f'<p class="answer"><span>{label}</span> <span class="box wide"></span></p>'
        case form:
            return f'<div class="lines">{"<div></div>" * writing_lines(form)}</div>'


def question_html(question: PrintedQuestion, templates: str = "") -> Markup:
    filters = {"blocks": blocks_html, "markdown": to_html, "form": lambda part: Markup(_form_html(part))}
    return Markup(fill("question.html", templates, question=question, **filters))


def variant_html(variant: Variant, solutions: bool = False, styled: bool = True) -> Markup:
    """One variant, for a notebook. Inside a `page`, which has the stylesheet already, pass `styled=False`."""
    question = question_html(printed_question(variant, solutions=solutions))
    return (
        Markup(f'<style>{stylesheet()}</style><div class="paribus">{question}</div>') if styled else question
    )


def stylesheet(templates: str = "") -> str:
    return read_template("paribus.css", templates)


def page(title: str, body: str, head: str = "", templates: str = "") -> str:
    """A whole document. `title` is plain text; `body` and `head` are HTML."""
    style = Markup(stylesheet(templates))
    return fill("page.html", templates, title=title, body=Markup(body), head=Markup(head), stylesheet=style)
