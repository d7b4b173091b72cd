"""From the findings on an answer's claims to its verdict."""

import re
from typing import Any

from paribus.grader.keys.sentence import SentenceKey
from paribus.grader.sentence.evasions import NO_SIZE
from paribus.grader.sentence.findings import CORRECT, Finding, swapped, unsure, wrong
from paribus.grader.sentence.judge import judge
from paribus.grader.sentence.outcome import outcome_moves_predictor
from paribus.grader.sentence.paraphrase import paraphrase
from paribus.grader.sentence.question import Question, pose
from paribus.grader.sentence.reading import Reading, read
from paribus.grader.sentence.size import OTHER_READING
from paribus.grader.verdict import Verdict

MAX_LENGTH = 1000
MAX_WORDS = 150
WORDING_CREDIT = 0.5  # what is left of the marks for each requirement on wording that is not met
_OTHER_READINGS = {fault for _, fault in OTHER_READING.values()}
_SURELY_PLACED = {"measured", "linked", "moves", "each", "implied", "state"}


def check_sentence(
    typed: str, model: str, variables: dict[str, dict[str, Any]], term: str, at: dict[str, Any] | None = None
) -> Verdict:
    """Judge whether `typed` makes a true claim about one term of a fitted model."""
    return grade(SentenceKey(model, variables, term, at, answer=""), typed)


def grade(key: SentenceKey, typed: str) -> Verdict:
    if len(typed) > MAX_LENGTH or len(re.findall(r"\w+", typed)) > MAX_WORDS:
        limit = f"{MAX_WORDS} words and {MAX_LENGTH} characters"
        return Verdict("unreadable", message=f"Write a sentence or two, of at most {limit}.")
    if not typed.strip():
        return Verdict("unreadable", message="The answer is blank.")
    question = pose(key)
    reading = read(typed, question)
    finding = _weigh(reading, question, key)
    if reading.loose_end and (finding == CORRECT or finding.fault == "direction"):
        finding = unsure(f"'{reading.loose_end}' was not understood, and could change the claim")
    read_as = "; ".join(paraphrase(claim, question) for claim in reading.claims)
    if finding.status == "review":
        return Verdict(
            "review", message=f"A person will mark this, because {finding.message}.", read_as=read_as
        )
    if finding.status != "correct":
        return Verdict("incorrect", 0.0, finding.fault, finding.message, read_as)
    if lapses := _lapses(reading, question, key):
        message = " ".join(["The claim is right.", *lapses.values()])
        return Verdict("partial", WORDING_CREDIT ** len(lapses), next(iter(lapses)), message, read_as)
    return Verdict("correct", 1.0, read_as=read_as)


def _weigh(reading: Reading, question: Question, key: SentenceKey) -> Finding:
    """One finding for the whole answer. Right beside wrong is for a person to weigh."""
    if outcome_moves_predictor(reading.tags, question):
        return swapped(question)
    if not reading.claims:
        return _without_effect(reading, question)
    findings = [judge(claim, question, key.reading) for claim in reading.claims]
    relevant = [finding for finding in findings if finding.status != "aside"] or findings
    statuses = {finding.status for finding in relevant}
    if "correct" in statuses:
        # Giving both readings is no fault, as long as the one asked for is there.
        statuses = {finding.status for finding in relevant if finding.fault not in _OTHER_READINGS}
    if statuses == {"correct"}:
        return CORRECT
    # Claims that are wrong in different ways may have been cut apart wrongly, and two slopes may add up
    # to a right account of an interaction.
    faults = {finding.fault for finding in findings}
    mixed = len(statuses) > 1 or len(faults) > 1 or "magnitude" in faults
    if len(findings) > 1 and (mixed or statuses == {"aside"} or question.is_second_order):
        return unsure("it makes several claims, and not all of them could be confirmed")
    return relevant[0]


def _without_effect(reading: Reading, question: Question) -> Finding:
    """A size that belongs to a predictor is a swap or a misreading. With no size there is no claim."""
    tags, movers = reading.tags, {variable.name for variable in question.movers}
    sizes = [tag for tag in tags.of("amount") if tag.owner != question.outcome.name]
    sizes = [tag for tag in sizes if tag.value.value % 1 or not tag.marks & _SURELY_PLACED]
    if reading.evasion != NO_SIZE or not sizes:
        return wrong("no-claim", f"The answer makes no definite claim. {reading.evasion}")
    if sizes[0].owner in movers and any("acts" in tag.marks and tag.owner in movers for tag in tags):
        return swapped(question)
    return unsure(f"no change in {question.outcome.label} was found")


def _lapses(reading: Reading, question: Question, key: SentenceKey) -> dict[str, str]:
    lapses = {}
    others = [
        v for v in question.predictors if v not in question.movers and v.name not in question.conditions
    ]
    if key.holding_constant and others and not reading.tags.of("control", "always"):
        lapses["no-holding-constant"] = "Say that the other variables are held constant."
    acts = any("acts" in tag.marks and tag.owner == question.outcome.name for tag in reading.tags)
    if key.non_causal and (acts or reading.tags.of("cause")):
        lapses["causal-wording"] = "The model shows an association: avoid words that claim a cause."
    return lapses
