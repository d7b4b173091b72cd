"""Writes a paper as the body of a Word document."""

import math
from html import escape

from paribus.generator import forms
from paribus.generator.blocks import Block, Download, Figure, Printout, Table, Text
from paribus.generator.variant import Exam
from paribus.publisher.figure import figure_size
from paribus.publisher.markup import word
from paribus.publisher.markup.markdown import printable
from paribus.publisher.markup.word import TAB, inline_word, paragraph, run, to_word
from paribus.publisher.paper import (
    Paper,
    PrintedPart,
    PrintedQuestion,
    bare,
    blank_choices,
    option_letter,
    writing_lines,
)
from paribus.publisher.tables import column_sides

_BLANK = "_" * 14
_BOLD = "<w:b/>"
_SMALL = '<w:sz w:val="16"/>'
_QUIET = '<w:rStyle w:val="Quiet"/>'
# A question's styles keep each paragraph with the next, up to one with this.
_LET_GO = '<w:keepNext w:val="0"/>'
_PAGE_BREAK = "<w:pageBreakBefore/>"
_EMUS_A_PIXEL, _EMUS_A_POINT = 9000, 12700
_SURELY_FITS = 480  # points: three quarters of a page, as heights are only guessed
_SCORE_ROWS, _SCORE_STACKS = 12, 4


def word_body(exam: Exam, paper: Paper, figures: list[Figure]) -> str:
    """Adds the figures that it meets to `figures`. The first is to be stored as `figure1`, and so on."""
    questions = (
        _question(question, figures, type_size(exam), fresh_page=question.number == 1 and not paper.solutions)
        for question in paper.questions
    )
    body = _cover(exam, paper) + "".join(questions)
    return word.with_wide_tables(body) if exam.large_print else body


def type_size(exam: Exam) -> int:
    """In points."""
    return 18 if exam.large_print else 11


def _cover(exam: Exam, paper: Paper) -> str:
    title = paragraph(run(exam.title + (": solutions" if paper.solutions else "")), "ExamTitle")
    if paper.solutions:
        return title
    student = [("Name", paper.name)] if paper.name else [("Name", _BLANK * 3), ("Student ID", _BLANK * 3)]
    details = [*student, ("Exam ID", paper.id), ("Version", paper.code)]
    return (
        paragraph(run(exam.course), "Course")
        + title
        + "".join(paragraph(run(label, _QUIET) + TAB + run(value), "Details") for label, value in details)
        + to_word(exam.instructions, "Normal")
        + word.BLOCK_END
        + _score_table(paper)
    )


def _score_table(paper: Paper) -> str:
    """A long list is cut into stacks that stand side by side, in small type, to stay on the cover."""
    worths = [(str(question.number), question.points) for question in paper.questions]
    scores = [(name, bare(points), "____") for name, points in (*worths, ("Total", paper.points))]
    stacks = min(math.ceil(len(scores) / _SCORE_ROWS), _SCORE_STACKS)
    height = math.ceil(len(scores) / stacks)
    rows = [[run(cell, _SMALL) for score in scores[top::height] for cell in score] for top in range(height)]
    header = [run(name, _SMALL) for name in ("No.", "Points", "Score")]
    return word.table(("right",) * 3 * stacks, header * stacks, rows)


def _question(question: PrintedQuestion, figures: list[Figure], size: int, *, fresh_page: bool) -> str:
    heading = run(f"Question {question.number}") + TAB + run(question.points, _QUIET)
    body = [paragraph(heading, "Question", _PAGE_BREAK if fresh_page else "")]
    for part in question.parts:
        body += [_block(block, "Lead", figures) for block in part.lead]
        # What is kept together but outgrows a page is cut anywhere, so a tall part may break after its lead.
        if part.lead and _height(part, size) > _SURELY_FITS:
            body.append(paragraph("", "AfterTable", _LET_GO))
        body += [_prompt(part), _form(part, figures)]
        body += [_block(step, "Solution", figures) for step in part.solution]
        if part is not question.parts[-1]:
            body.append(paragraph("", "AfterTable", _LET_GO))
    body.append(paragraph(run(f"{question.source} Variant {question.code}.".strip(), _QUIET), "Normal"))
    return "".join(body)


def _height(part: PrintedPart, size: int) -> float:
    """A rough guess, in points, from a letter half as wide as it is tall."""

    def of_text(text: str) -> float:
        letters_a_line = word.TEXT_WIDTH / 20 / (size / 2)
        return sum(
            math.ceil(len(line) / letters_a_line) * 1.35 * size + 5 for line in text.splitlines() if line
        )

    def of_block(block: Block) -> float:
        match block:
            case Figure():
                return figure_size(block)[1] * _EMUS_A_PIXEL / _EMUS_A_POINT
            case Table():
                return of_text(
                    "row\n" * (1 + len(block.rows) + len(block.footer)) + f"{block.caption}\n{block.note}"
                )
            case Text(text) | Printout(text) | Download(text):
                return of_text(text)

    options = part.form.options if isinstance(part.form, forms.ChoiceForm | forms.MultipleForm) else ()
    return sum(map(of_block, part.lead)) + sum(map(of_text, (part.prompt, part.instruction, *options)))


def _prompt(part: PrintedPart) -> str:
    """The label hangs before the first paragraph. The points and the id follow the instruction."""
    prompt = to_word(part.prompt, "Task")
    opening = paragraph("", "Task").removesuffix("</w:p>")
    labelled = paragraph(run(part.label, _BOLD) + TAB, "Prompt")
    if prompt.startswith((opening + "<w:r>", opening + "<m:oMath>")):
        prompt = labelled.removesuffix("</w:p>") + prompt.removeprefix(opening)
    else:
        prompt = labelled + prompt
    tag = TAB + run(f"{part.points} · {part.id}".replace(" ", "\u00a0"), _QUIET + '<w:i w:val="0"/>')
    return prompt + paragraph(inline_word(part.instruction) + tag, "Instruction")


def _block(block: Block, style: str, figures: list[Figure]) -> str:
    match block:
        case Text(markdown):
            return to_word(markdown, style)
        case Table():
            return _table(block)
        case Printout(text):
            return word.printout(text)
        case Download(filename):
            return paragraph(run(f"File supplied with this exam: {filename}", _QUIET), style)
        case Figure():
            figures.append(block)
            return paragraph(_picture(block, len(figures)), "Plot")


def _table(table: Table) -> str:
    header = list(map(inline_word, table.header)) if any(table.header) else []
    rows = [
        [inline_word(cell).replace(forms.GAP, _BLANK) for cell in cells]
        for cells in (*table.rows, *table.footer)
    ]
    return (
        (paragraph(inline_word(table.caption), "TableTitle") if table.caption else "")
        + word.table(column_sides(table), header, rows, rule_before=len(table.rows))
        + (paragraph(inline_word(table.note), "TableNote") if table.note else word.BLOCK_END)
    )


def _picture(figure: Figure, number: int) -> str:
    width, height = (pixels * _EMUS_A_PIXEL for pixels in figure_size(figure))
    size = f'cx="{width}" cy="{height}"'
    name = f'id="{number}" name="Figure {number}" descr="{escape(printable(figure.alt))}"'
    return (
        f"<w:r><w:drawing><wp:inline><wp:extent {size}/><wp:docPr {name}/><a:graphic>"
        '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>'
        f"<pic:nvPicPr><pic:cNvPr {name}/><pic:cNvPicPr/></pic:nvPicPr>"
        f'<pic:blipFill><a:blip r:embed="figure{number}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
        f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>'
        "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )


def _form(part: PrintedPart, figures: list[Figure]) -> str:
    """Where the answer goes. The instructor's copy keeps only what the question needs."""
    match part.form:
        case forms.ChoiceForm(options) | forms.MultipleForm(options):
            empty, filled = "○●" if isinstance(part.form, forms.ChoiceForm) else "□■"
            marks = (
                f"{filled if at in part.correct else empty} {option_letter(at)}" for at in range(len(options))
            )
            return "".join(
                paragraph(run(mark) + TAB + inline_word(option), "Option")
                for mark, option in zip(marks, options, strict=True)
            )
        case forms.BlanksForm():
            return to_word(blank_choices(part.form), "Blanks").replace(forms.GAP, _BLANK)
        case forms.TableForm(table):
            return _table(table)
        case _ if part.solution:
            return ""
        case forms.NumberForm(_, unit):
            return paragraph(run(f"Answer  {_BLANK * 2}  {unit}"), "Answer")
        case forms.IntervalForm():
            return paragraph(run(f"From  {_BLANK}  to  {_BLANK}"), "Answer")
        case forms.ExpressionForm(label):
            return paragraph(inline_word(label or "Answer") + run("  ") + TAB, "Answer")
        case form:
            starters = form.starters if isinstance(form, forms.CodeForm) else ()
            files = "".join(_block(starter, "Task", figures) for starter in starters)
            return files + paragraph(TAB, "RuledLine") * writing_lines(form)
