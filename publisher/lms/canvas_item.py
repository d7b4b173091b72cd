"""One question in Canvas' dialect of QTI 1.2.

Canvas gives full marks to every number and option that it finds in a scoring rule, whatever the score
there. So only right answers get a rule, and misconceptions are told as feedback.
"""

import re
from collections.abc import Sequence
from html import escape, unescape

from msgspec.structs import replace

from paribus.generator.blocks import Download
from paribus.generator.forms import NumberForm
from paribus.grader.errors import ParibusError
from paribus.grader.keys import ChoiceKey, NumberKey
from paribus.publisher import html
from paribus.publisher.lms.answers import bands, numeral, option_feedback, right_bands
from paribus.publisher.lms.items import Ask, Item
from paribus.publisher.lms.package import identifier
from paribus.publisher.lms.page import Attachments, Page, option_html, tidy
from paribus.publisher.lms.pools import Entry

# Canvas replaces a text of over 16,384 characters by an error, and lengthens each link before it counts.
LONGEST = 15_000

# Code and inline formulas are matched too, so that a \[ inside them is passed over.
_DISPLAY_MATH = re.compile(r"<code.*?</code>|\\(?:\(.*?\\\)|\[((?:[^\\]++|\\[^]])*+)\\\])", re.DOTALL)
_ANY = '<respcondition continue="{}"><conditionvar><other/></conditionvar>{}</respcondition>'


def canvas_item(item: Item, key: str) -> Entry:
    attached = Attachments("paribus")
    ask, changes = item.asks[0], []
    menus = _blanks if ask.part.kind == "blanks" else None
    text = Page(attached.place).question(item, menus)
    if len(text) > LONGEST:
        text = Page(attached.place, styled=False).question(item, menus)
    if len(text) > LONGEST:
        attached.files.clear()
        text = Page(attached.place, styled=False).question(_with_lead_attached(item), menus)
        changes.append("too long for a question, so the story and tables are attached")
    if len(text) > LONGEST:
        raise ParibusError(f"the prompt is longer than the {LONGEST:,} characters that Canvas keeps")
    kind, form, rules, feedback = _response(ask)
    # Students may browse a course's files before the quiz, so a solution puts none there.
    solution = Page(None, downloads=False).solution(item)
    xml = (
        f'<item ident="{identifier(key)}" title="{escape(item.variant.exercise)} {item.label}">'
        f"<itemmetadata><qtimetadata>{_field('question_type', f'{kind}_question')}"
        f"{_field('points_possible', numeral(item.points))}</qtimetadata></itemmetadata>\n"
        f"<presentation>{_material(f'<div>{text}</div>')}{form}</presentation>\n"
        '<resprocessing><outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/>'
        f"</outcomes>{_ANY.format('Yes', _show('general_fb'))}{rules}</resprocessing>\n"
        f"{_feedback('general_fb', solution)}{feedback}</item>\n"
    )
    return Entry(tidy(xml).encode(), attached.files, tuple(changes))


def canvas_html(text: str) -> str:
    r"""HTML as it is written inside XML. Canvas loads MathJax for `$$`, but not for `\[`."""
    if "\\[" in text:
        text = _DISPLAY_MATH.sub(lambda found: found[0] if found[1] is None else f"$${found[1]}$$", text)
    return escape(text, quote=False)


def _with_lead_attached(item: Item) -> Item:
    lead, ask = next(item.steps())
    attached = Download("question.html", html.page("Question", html.blocks_html(lead)))
    parts = [replace(part, lead=()) for part in item.variant.parts]
    parts[ask.mark.place] = replace(parts[ask.mark.place], lead=(attached,))
    return Item(replace(item.variant, parts=tuple(parts)), item.asks)


def _blanks(ask: Ask) -> list[str]:
    return [f"[blank{number}]" for number in range(1, len(ask.boxes) + 1)]


def _response(ask: Ask) -> tuple[str, str, str, str]:
    """The type of question, where the student answers, the scoring rules and the feedback."""
    key = ask.part.key
    if not ask.boxes:
        return "essay", _typed("String"), _ANY.format("No", ""), ""
    if isinstance(key, NumberKey):
        return "numerical", _typed("Decimal"), *_numerical(ask, key)
    if isinstance(key, ChoiceKey):
        return "multiple_answers" if key.multiple else "multiple_choice", *_choice(key)
    return "multiple_dropdowns", *_dropdowns([box for box in ask.boxes if isinstance(box, ChoiceKey)])


def _typed(kind: str) -> str:
    return (
        f'<response_str ident="response1" rcardinality="Single"><render_fib fibtype="{kind}">'
        '<response_label ident="answer1"/></render_fib></response_str>'
    )


def _numerical(ask: Ask, key: NumberKey) -> tuple[str, str]:
    # Classic reads only the upper bound and New Quizzes only the lower, and it needs them even when equal.
    right = right_bands(key, ask.mark.power)
    rules = "".join(
        _score(
            f"<or>{_equal(numeral(band.centre))}<and>"
            f'<vargte respident="response1">{numeral(band.lower)}</vargte>'
            f'<varlte respident="response1">{numeral(band.upper)}</varlte></and></or>'
        )
        for band in right
    )
    decimals = max(0, ask.part.form.decimals - ask.mark.power) if isinstance(ask.part.form, NumberForm) else 4
    mistakes = "".join(
        f"<p>If you got {band.centre:.{decimals}f}: {escape(band.feedback, quote=False)}</p>"
        for band in bands(key, ask.mark.power)[len(right) :]
        if band.feedback
    )
    if not mistakes:
        return rules, ""
    note = "general_incorrect_fb"
    return rules + _ANY.format("Yes", _show(note)), _feedback(note, mistakes)


def _choice(key: ChoiceKey) -> tuple[str, str, str]:
    labels, rules, feedback = _options(key, "response1", 100, [_option(o.text) for o in key.options])
    form = (
        f'<response_lid ident="response1" rcardinality="{"Multiple" if key.multiple else "Single"}">'
        f"{labels}</response_lid>"
    )
    ticks = [(_equal(number), option.correct) for number, option in enumerate(key.options, 100)]
    if key.multiple:
        rules += _score(
            f"<and>{''.join(tick if right else f'<not>{tick}</not>' for tick, right in ticks)}</and>"
        )
    else:
        rules += "".join(_score(tick) for tick, right in ticks if right)
    return form, rules, feedback


def _option(markdown: str) -> str:
    """Plain text if it can be: from HTML, Canvas' report drops `<` and `>`, which may be all that differs."""
    text = option_html(markdown)
    return _material(text) if "<" in text else _plain(re.sub(r"<(?=[A-Za-z/])", "< ", unescape(text)))


def _dropdowns(menus: Sequence[ChoiceKey]) -> tuple[str, str, str]:
    form = rules = scores = feedback = ""
    for number, key in enumerate(menus, 1):
        response, first = f"response_blank{number}", 100 * number
        words = [_plain(option.text) for option in key.options]
        labels, shown, told = _options(key, response, first, words)
        form += f'<response_lid ident="{response}">{_plain(f"blank{number}")}{labels}</response_lid>'
        rules, feedback = rules + shown, feedback + told
        scores += "".join(
            f"<respcondition><conditionvar>{_equal(ident, response)}</conditionvar>"
            f'<setvar action="Add" varname="SCORE">{100 / len(menus):.2f}</setvar></respcondition>'
            for ident, option in enumerate(key.options, first)
            if option.correct
        )
    return form, rules + scores, feedback


def _options(key: ChoiceKey, response: str, first: int, materials: Sequence[str]) -> tuple[str, str, str]:
    """Options are numbered: Canvas sorts feedback by words, such as "correct", that it finds in a name."""
    labels = rules = feedback = ""
    for ident, (option, material) in enumerate(zip(key.options, materials, strict=True), first):
        labels += f'<response_label ident="{ident}">{material}</response_label>'
        if message := option_feedback(option):
            rules += (
                f'<respcondition continue="Yes"><conditionvar>{_equal(ident, response)}</conditionvar>'
                f"{_show(f'{ident}_fb')}</respcondition>"
            )
            feedback += _feedback(f"{ident}_fb", f"<p>{escape(message, quote=False)}</p>")
    return f"<render_choice>{labels}</render_choice>", rules, feedback


def _equal(value: object, response: str = "response1") -> str:
    return f'<varequal respident="{response}">{value}</varequal>'


def _score(condition: str) -> str:
    return (
        f'<respcondition continue="No"><conditionvar>{condition}</conditionvar>'
        '<setvar action="Set" varname="SCORE">100</setvar></respcondition>'
    )


def _show(ident: str) -> str:
    return f'<displayfeedback feedbacktype="Response" linkrefid="{ident}"/>'


def _feedback(ident: str, text: str) -> str:
    return f'<itemfeedback ident="{ident}"><flow_mat>{_material(text)}</flow_mat></itemfeedback>'


def _material(text: str) -> str:
    return f'<material><mattext texttype="text/html">{canvas_html(text)}</mattext></material>'


def _plain(text: str) -> str:
    return f'<material><mattext texttype="text/plain">{escape(text, quote=False)}</mattext></material>'


def _field(label: str, entry: str) -> str:
    return (
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel>"
        f"<fieldentry>{entry}</fieldentry></qtimetadatafield>"
    )
