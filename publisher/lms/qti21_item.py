"""One question as a QTI 2.1 `assessmentItem`, with its own scoring rules."""

import re
from decimal import Decimal
from html import escape

from paribus.grader.keys import ChoiceKey, NumberKey
from paribus.publisher.lms.answers import Box, bands, numeral, option_credit, option_feedback
from paribus.publisher.lms.items import Ask, Item
from paribus.publisher.lms.package import XML, identifier
from paribus.publisher.lms.page import Attachments, Page, option_html, tidy
from paribus.publisher.lms.pools import Entry
from paribus.publisher.lms.xhtml import xhtml

NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"

_BOX = "\ue001"  # holds an interaction's place while the HTML around it is made strict
_SCORE, _FEEDBACK = '<variable identifier="SCORE"/>', '<variable identifier="FEEDBACK"/>'


def qti21_item(item: Item, key: str) -> Entry:
    """The entry's text is the item's name and points, then its files. The item itself is a file too."""
    attached = Attachments("media")
    page, ask, name = Page(attached.place, "mathml", styled=False), item.asks[0], identifier(key)
    names = [f"RESPONSE_{number}" for number in range(1, len(ask.boxes) + 1)]
    feedback = {"SOLUTION": page.solution(item)}
    rules = "".join(
        _rules(response, box, item.points / len(names), feedback)
        for response, box in zip(names, ask.boxes, strict=True)
    )
    declarations = "".join(map(_declaration, names, ask.boxes)) or (
        '<responseDeclaration identifier="RESPONSE" cardinality="single" baseType="string"/>'
    )
    notes = "".join(
        f'<modalFeedback outcomeIdentifier="FEEDBACK" identifier="{note}" showHide="show">'
        f"{xhtml(text)}</modalFeedback>"
        for note, text in reversed(feedback.items())
    )
    xml = (
        f'{XML}<assessmentItem xmlns="{NAMESPACE}" identifier="{name}" title="Variant {item.label}" '
        f'adaptive="false" timeDependent="false">\n{declarations}\n{outcome("SCORE", 0)}'
        f"{outcome('MINSCORE', 0)}{outcome('MAXSCORE', item.points)}"
        '<outcomeDeclaration identifier="FEEDBACK" cardinality="multiple" baseType="identifier"/>\n'
        f"<itemBody>{_body(item, page, names)}</itemBody>\n"
        f'<responseProcessing><setOutcomeValue identifier="SCORE">{_number(0)}</setOutcomeValue>'
        f'<setOutcomeValue identifier="FEEDBACK"><multiple>{_name("SOLUTION")}</multiple></setOutcomeValue>'
        f"{rules}</responseProcessing>\n{notes}</assessmentItem>\n"
    )
    listing = " ".join([name, numeral(item.points), *attached.files]).encode()
    return Entry(listing, {f"{name}.xml": tidy(xml).encode(), **attached.files})


def outcome(name: str, default: float) -> str:
    return (
        f'<outcomeDeclaration identifier="{name}" cardinality="single" baseType="float">'
        f"<defaultValue><value>{numeral(default)}</value></defaultValue></outcomeDeclaration>"
    )


def _body(item: Item, page: Page, names: list[str]) -> str:
    ask = item.asks[0]
    text = xhtml(page.question(item, lambda _: [_BOX] * len(names)))
    if not ask.boxes:
        return f'{text}<extendedTextInteraction responseIdentifier="RESPONSE"/>'
    interactions = (_interaction(name, box, ask) for name, box in zip(names, ask.boxes, strict=True))
    return re.sub(f"<div>{_BOX}</div>|{_BOX}", lambda _: next(interactions), text)


def _declaration(name: str, box: Box) -> str:
    if isinstance(box, NumberKey):
        shape, right = 'cardinality="single" baseType="float"', [numeral(bands(box)[0].centre)]
    else:
        shape = f'cardinality="{"multiple" if box.multiple else "single"}" baseType="identifier"'
        right = [f"{name}_{place}" for place, option in enumerate(box.options) if option.correct]
        right = right if box.multiple else right[:1]
    values = "".join(f"<value>{value}</value>" for value in right)
    return (
        f'<responseDeclaration identifier="{name}" {shape}><correctResponse>{values}</correctResponse>'
        f"{_mapping(name, box) if isinstance(box, ChoiceKey) else ''}</responseDeclaration>"
    )


def _mapping(name: str, key: ChoiceKey) -> str:
    entries = "".join(
        f'<mapEntry mapKey="{name}_{place}" mappedValue="{option_credit(key, option)!r}"/>'
        for place, option in enumerate(key.options)
    )
    return f'<mapping lowerBound="0" upperBound="1" defaultValue="0">{entries}</mapping>'


def _interaction(name: str, box: Box, ask: Ask) -> str:
    if isinstance(box, NumberKey):
        return f'<textEntryInteraction responseIdentifier="{name}" expectedLength="12"/>'
    if ask.part.kind == "blanks":
        words = "".join(
            f'<inlineChoice identifier="{name}_{place}">{escape(option.text)}</inlineChoice>'
            for place, option in enumerate(box.options)
        )
        return (
            f'<inlineChoiceInteraction responseIdentifier="{name}" shuffle="false">'
            f"{words}</inlineChoiceInteraction>"
        )
    options = "".join(
        f'<simpleChoice identifier="{name}_{place}">'
        f"{xhtml(option_html(option.text, 'mathml'))}</simpleChoice>"
        for place, option in enumerate(box.options)
    )
    most = 0 if box.multiple else 1
    return (
        f'<choiceInteraction responseIdentifier="{name}" shuffle="false" maxChoices="{most}">'
        f"{options}</choiceInteraction>"
    )


def _rules(name: str, box: Box, points: float, feedback: dict[str, str]) -> str:
    """The rules that score one box. The notes that they show are added to `feedback`."""
    response = f'<variable identifier="{name}"/>'

    def show(message: str) -> str:
        if not message:
            return ""
        feedback[note := f"NOTE_{len(feedback)}"] = f"<p>{escape(message)}</p>"
        return (
            '<setOutcomeValue identifier="FEEDBACK">'
            f"<multiple>{_FEEDBACK}{_name(note)}</multiple></setOutcomeValue>"
        )

    if isinstance(box, NumberKey):
        return _first_of(
            [
                f"<and><gte>{response}{_number(band.lower)}</gte><lte>{response}{_number(band.upper)}</lte></and>"
                f"{_add(_number(points * band.credit))}{show(band.feedback)}"
                for band in bands(box)
            ]
        )
    earned = f'<product>{_number(points)}<mapResponse identifier="{name}"/></product>'
    rules = _first_of([f"<not><isNull>{response}</isNull></not>{_add(earned)}"])
    test = "member" if box.multiple else "match"
    for place, option in enumerate(box.options):
        if shown := show(option_feedback(option)):
            rules += _first_of([f"<{test}>{_name(f'{name}_{place}')}{response}</{test}>{shown}"])
    return rules


def _first_of(branches: list[str]) -> str:
    others = "".join(f"<responseElseIf>{branch}</responseElseIf>" for branch in branches[1:])
    return f"<responseCondition><responseIf>{branches[0]}</responseIf>{others}</responseCondition>"


def _add(points: str) -> str:
    return f'<setOutcomeValue identifier="SCORE"><sum>{_SCORE}{points}</sum></setOutcomeValue>'


def _number(value: float | Decimal) -> str:
    return f'<baseValue baseType="float">{numeral(value)}</baseValue>'


def _name(name: str) -> str:
    return f'<baseValue baseType="identifier">{name}</baseValue>'
