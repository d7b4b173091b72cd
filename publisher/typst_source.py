"""Writes a paper as calls to the functions of `templates/exam.typ`, which decides how it all looks."""

from itertools import zip_longest

import zxingcpp

from paribus.generator import forms
from paribus.generator.blocks import Block, Download, Figure, Printout, Table, Text
from paribus.generator.variant import Exam
from paribus.publisher.figure import figure_size, figure_svg
from paribus.publisher.markup.typst import array, inline_typst, printout, string, to_typst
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

_SHORT_OPTION = 16  # characters; options no longer than this share a line


def page_code(exam: Exam, version_code: str, page: int) -> str:
    """What a page's QR code holds."""
    return f"PARIBUS:{exam.code}:{version_code}:{page}"


def qr_svg(text: str) -> str:
    """Without the white margin that a QR code needs."""
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    return str(code.to_svg(add_quiet_zones=False))


def exam_settings(exam: Exam) -> str:
    paper = "us-letter" if exam.paper == "letter" else "a4"
    return (
        f'(title: {string(exam.title)}, course: {string(exam.course)}, paper: "{paper}", '
        f"large-print: {_boolean(exam.large_print)})"
    )


def student_settings(paper: Paper) -> str:
    return f"(name: {string(paper.name)}, id: {string(paper.id)}, code: {string(paper.code)})"


def paper_source(exam: Exam, paper: Paper, most_pages: int = 0) -> str:
    """The first `most_pages` pages get QR codes."""
    student = student_settings(paper)
    codes = array([string(qr_svg(page_code(exam, paper.code, page + 1))) for page in range(most_pages)])
    source = [f"#show: pages.with({exam_settings(exam)}, {student}, {_boolean(paper.solutions)}, {codes})"]
    if not paper.solutions:
        points = array([string(bare(question.points)) for question in paper.questions])
        scores = f"{points}, {string(bare(paper.points))}"
        source.append(f"#cover({exam_settings(exam)}, {student}, {scores})[{to_typst(exam.instructions)}]")
    source += [_question(question, paper.solutions, exam.large_print) for question in paper.questions]
    return "\n".join(source)


def _boolean(value: bool) -> str:
    return "true" if value else "false"


def _question(question: PrintedQuestion, solutions: bool, large_print: bool) -> str:
    pieces = []
    for part in question.parts:
        pieces += [f"lead[{_block(block)}]" for block in part.lead]
        instruction = f"[{to_typst(part.instruction)}]" if part.instruction else "none"
        names = ", ".join(map(string, (part.label, part.id, part.points)))
        task = f"[{to_typst(part.prompt)}], {instruction}, [{_form(part)}]"
        pieces.append(f"part({names}, {task}, tall: {_boolean(_is_tall(part, large_print))})")
        if part.solution:
            pieces.append(f"solution[{'#parbreak();'.join(_block(step) for step in part.solution)}]")
    return (
        f"#question({question.number}, {string(question.points)}, {string(question.code)}, "
        f"{string(question.source)}, {_boolean(solutions)}, {array(pieces)})"
    )


def _is_tall(part: PrintedPart, large_print: bool) -> bool:
    """Whether it may need more than a page. Other parts are never split."""
    rows = len(part.form.table.rows) if isinstance(part.form, forms.TableForm) else writing_lines(part.form)
    options = part.form.options if isinstance(part.form, forms.ChoiceForm | forms.MultipleForm) else ()
    lines = rows + len(options) + part.prompt.count("\n") / 2 + sum(map(len, (part.prompt, *options))) / 100
    return lines > (14 if large_print else 24)


def _block(block: Block) -> str:
    match block:
        case Text(markdown):
            return to_typst(markdown)
        case Table():
            return _table(block)
        case Printout(text):
            return printout(text)
        case Download(filename):
            return f"#download({string(filename)});"
        case Figure():
            svg = figure_svg(block, font="Libertinus Serif")
            return f"#plot({string(svg)}, {figure_size(block)[0]}, {string(block.alt)});"


def _table(table: Table) -> str:
    sides = column_sides(table)

    def row(cells: tuple[str, ...]) -> str:
        return array([f"[{inline_typst(cell)}]" for cell in cells] + ["[]"] * (len(sides) - len(cells)))

    rows, footer = (array(list(map(row, section))) for section in (table.rows, table.footer))
    header = row(table.header) if any(table.header) else "()"
    around = "".join(
        f", {name}: [{inline_typst(text)}]"
        for name, text in (("caption", table.caption), ("note", table.note))
        if text
    )
    columns = zip_longest(table.header, *table.rows, *table.footer, fillvalue="")
    letters = sum(3 + max(map(len, column)) + 8 * (forms.GAP in column) for column in columns)
    return f"#data-table({array(sides)}, {header}, {rows}, letters: {letters}, footer: {footer}{around});"


def _with_blanks(markup: str) -> str:
    return f"#show {string(forms.GAP)}: blank;{markup}"


def _form(part: PrintedPart) -> str:
    """Where the answer goes. The instructor's copy keeps only what the question needs."""
    match part.form:
        case forms.ChoiceForm(options) | forms.MultipleForm(options):
            rows = [
                f'("{option_letter(place)}", [{inline_typst(option)}], {_boolean(place in part.correct)})'
                for place, option in enumerate(options)
            ]
            short = len(options) <= 5 and all(len(option) <= _SHORT_OPTION for option in options)
            multiple = isinstance(part.form, forms.MultipleForm)
            return f"#options({array(rows)}, {_boolean(multiple)}, {_boolean(short)});"
        case forms.BlanksForm():
            return _with_blanks(f"#blanks[{to_typst(blank_choices(part.form))}];")
        case forms.TableForm(table):
            return _with_blanks(_table(table))
        case _ if part.solution:
            return ""
        case forms.NumberForm(_, unit):
            return f"#number-answer({string(unit)});"
        case forms.IntervalForm():
            return "#interval-answer();"
        case forms.ExpressionForm(label):
            return f"#formula-answer[{inline_typst(label or 'Answer')}];"
        case form:
            starters = form.starters if isinstance(form, forms.CodeForm) else ()
            return "".join(_block(starter) for starter in starters) + f"#ruled-lines({writing_lines(form)});"
