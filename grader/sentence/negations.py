"""Folds "not" into the level that it flips, and "no" into a zero. What is left of them denies a claim."""

from paribus.grader.sentence.question import Question, Variable
from paribus.grader.sentence.tags import EDGE, MENTIONS, Tag, Tags
from paribus.grader.sentence.tokens import Number, tokenise
from paribus.grader.sentence.units import Unit
from paribus.grader.sentence.vocabulary import COPULAS, GLUE


def fold_negations(tags: Tags, question: Question) -> None:
    for position, tag in enumerate(tags):
        if tag.kind == "not":
            _fold(tags, position, question)


def _fold(tags: Tags, position: int, question: Question) -> None:
    tag = tags[position]
    place = tags.seek(position, 1, GLUE - {"that"}, "article", "word", "unknown")
    while "weak" in tags.at(place).marks and tags.at(place + 1).kind in (*MENTIONS, "glue", "article"):
        place = tags.seek(place, 1, GLUE, "article")
    target = tags.at(place) if place - position <= 5 else EDGE
    earlier = [level for level in Tags(tags[:position]).of("level") if level.is_binary(question)]
    if target.kind == "level":
        tag.kind = "filler"
        if target.is_binary(question):
            target.value = 1 - target.value
        else:
            target.kind, target.value, target.owner = "everyone", "others", None
    elif target.kind == "variable" and (
        untreated := _level_called_none(question.variables[str(target.owner)])
    ):
        tag.kind, target.kind, target.value = "filler", "level", untreated[0]
        target.marks.discard("weak")
    elif target.owner == question.outcome.name and question.outcome.unit == Unit("share"):
        if tags.at(position - 1).text in ("of", "to") or tag.text == "non":
            tag.kind = "filler"
            target.marks.add("opposite")
    elif _means_zero(tag, target, question):
        tag.kind, tag.text, tag.value = "number", "0", Number(0, 1)
    elif earlier and target.kind in ("break", "control", "filler"):
        # "... than those who do not" and "without one" leave the level to be understood.
        lead = tags.previous(position, GLUE, "word", "unknown", "article", "control", "variable")
        if lead.kind in ("than", "scale") or tag.text == "without":
            tag.kind, tag.value, tag.owner = "level", 1 - earlier[-1].value, earlier[-1].owner
    describes = tag.text in ("without", "non") or tags.previous(position, COPULAS - {"who"}).text in (
        "who",
        "with",
    )
    if tag.kind == "not" and describes:
        tag.kind = "unknown"  # a group that we do not know, and no denial
        tag.marks.add("unclear")


def _level_called_none(variable: Variable) -> list[int]:
    return [n for n, level in enumerate(variable.levels) if tokenise(level)[:1] in (["none"], ["no"])]


def _means_zero(negator: Tag, target: Tag, question: Question) -> bool:
    """ "No experience" and "does not study" set a predictor to zero."""
    if negator.text in ("no", "without"):
        counted = target.kind == "variable" and not question.variables[str(target.owner)].levels
        return (counted or target.kind == "unit") and target.owner != question.outcome.name
    is_condition = target.kind == "variable" and target.owner in question.conditions
    return is_condition and question.variables[str(target.owner)] not in question.movers
