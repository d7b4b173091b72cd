"""Folds each number, with its multiplier and its unit, into one amount. "Each year" is an amount of one."""

from paribus.grader.sentence.question import Question
from paribus.grader.sentence.tags import DIRECTIONS, Tag, Tags
from paribus.grader.sentence.tokens import Number, words
from paribus.grader.sentence.units import DEVIATION, OWN, PERCENT, RATIO, Unit
from paribus.grader.sentence.vocabulary import COPULAS, GLUE

_CURRENCY_SIGNS = ("$", "€", "£")
_BEFORE_SHARE = COPULAS - {"by", "of"} | {"for"}
_BEFORE_UNIT = ("extra", "period", words("more fewer less full whole single new"))


def gather_amounts(tags: Tags, question: Question) -> Tags:
    gathered = Tags()
    position = 0
    while position < len(tags):
        amount, end = _amount_at(tags, position, question)
        if amount is None:
            gathered.append(tags[position])
            position += 1
            continue
        if tags.previous(position, "article", "about", "extra", words("by of")).kind == "each":
            amount.marks.add("each")
        if "about" in (tags.previous(position, "article").kind, tags.at(end).kind):
            amount.marks.add("about")
        if Tags(tags[position:end]).of("unknown"):
            amount.marks.add("qualified")
        gathered += [amount, *(tag for tag in tags[position:end] if tag.kind in DIRECTIONS)]
        position = end
    gathered = _with_compounds(gathered)
    for position, tag in enumerate(gathered):
        _mark_ratio(gathered, position)
        if tag.kind == "unit":
            _name_by_unit(tag, question)
    return gathered


def _with_compounds(tags: Tags) -> Tags:
    """Make one amount of "a dollar and ten cents", "a dollar ten" and "1 hour 30 minutes"."""
    joined = Tags()
    for tag in tags:
        place = joined.seek(len(joined), -1, words("and"))
        whole = joined.at(place)
        if tag.kind == whole.kind == "amount" and (share := _share_of(tag, whole)):
            whole.value = Number(whole.value.value + tag.value.value * share, tag.value.place * share)
            whole.text, whole.marks = f"{whole.text} {tag.text}", whole.marks - {"implied"}
            del joined[place + 1 :]
        else:
            joined.append(tag)
    return joined


def _share_of(part: Tag, whole: Tag) -> float | None:
    """The size of `part`'s unit in that of `whole`, if it can be the small change of it."""
    if not whole.unit or whole.value.value % 1 or "each" in whole.marks or "implied" in part.marks:
        return None
    if part.unit is None:  # "a dollar ten", but not "$3 10 years on"
        is_spoken = whole.unit == Unit("money") and whole.text[-1].isalpha()
        return 0.01 if is_spoken and 10 <= part.value.value < 100 else None
    share = part.unit.size / whole.unit.size
    is_smaller = part.unit.dimension == whole.unit.dimension and share < 1
    return share if is_smaller and 0 < part.value.value * share < 1 else None


def _amount_at(tags: Tags, start: int, question: Question) -> tuple[Tag | None, int]:
    """The amount that starts here, if one does, and the position after it."""
    if tags[start].kind == "factor":
        return Tag("amount", tags[start].text, Number(tags[start].value, 0.5), unit=RATIO), start + 1
    priced = tags[start].text in _CURRENCY_SIGNS and tags.at(start + 1).kind == "number"
    opener = tags[start + priced]
    implied = opener.kind != "number"
    if implied and not _implies_one(tags, start):
        return None, start
    number = Number(1, 0) if implied else opener.value
    marks = ({"implied"} if implied else set()) | ({"each"} if opener.kind in ("each", "extra") else set())
    position = start + priced + (opener.kind != "fraction")
    if is_fraction := tags.at(position).kind == "fraction":
        share = number.value / tags[position].value
        number, marks = Number(share, share / 5), marks - {"implied"}
        if tags.next(position, "article", words("of")).kind not in ("unit", "multiplier", "variable"):
            return _proportion(tags, start, position, number), position + 1
        position = tags.seek(position, 1, "article", words("of"))
    scale = 1.0
    while (multiplier := tags.next(position - 1, "extra", words("more"))).kind == "multiplier":
        scale, position = scale * multiplier.value, tags.index(multiplier) + 1
    alone = implied and scale == 1 and not is_fraction
    if priced:
        unit = tags[start].unit
        position += tags.at(position).unit == unit
    else:
        unit, position = _unit_after(tags, position, alone and opener.kind == "article")
    if unit is None and is_fraction and scale == 1:
        fraction = next(n for n in range(start, position) if tags[n].kind == "fraction")
        return _proportion(tags, start, fraction, number), fraction + 1
    if alone and (unit == RATIO or (unit is None and not _counts_predictor(tags, start, question))):
        return None, start
    if scale != 1:
        number = Number(number.value * scale, number.place * scale, number.signed)
        unit = unit or Unit("number")
    text = " ".join(tag.text for tag in tags[start:position])
    return Tag("amount", text, number, unit=unit, marks=marks), position


def _implies_one(tags: Tags, position: int) -> bool:
    """Whether "a", "each" or "extra" stands for a number, unlike in "an extra $5" or "2 kg of extra load"."""
    opener, follower = tags[position], tags.next(position, "extra", "article", "about")
    if follower.kind in ("number", "factor") or follower.text in _CURRENCY_SIGNS:
        return False
    if opener.kind == "article" and follower.kind == "variable" and tags.at(position + 2).kind == "number":
        return False  # "a population 1% smaller"
    if opener.kind == "extra":
        return tags.at(position - 1).text != "of" and tags.at(position - 1).kind not in ("unit", "variable")
    return opener.kind in ("article", "each", "fraction")


def _unit_after(tags: Tags, start: int, adjacent: bool) -> tuple[Unit | None, int]:
    """The unit may come after a word or two: "10 extra pounds", "1.3 doctor visits"."""
    position = tags.seek(start - 1, 1, *_BEFORE_UNIT)
    if tags.at(position).kind == "times":
        return RATIO if position == start else OWN, position + 1
    qualified = tags.at(position).kind in ("unknown", "word", "expected") and tags.at(position + 1).unit
    if qualified and (position > start or not adjacent):
        position += 1
    tag, follower = tags.at(position), tags.at(position + 1)
    if tag.kind == "unit":
        return tag.unit, position + 1
    if tag.kind == "variable" and (tag.unit or follower.kind == "unit"):
        return tag.unit or follower.unit, position
    return None, start


def _counts_predictor(tags: Tags, position: int, question: Question) -> bool:
    """Whether "each additional child" counts a predictor that has no unit word of its own."""
    opener, noun = tags[position], tags.next(position, "extra", words("more new"))
    emphatic = noun is not tags.at(position + 1) or opener.kind == "extra" or opener.text == "another"
    if noun.kind == "variable":
        is_quantity = noun.owner != question.outcome.name and not question.variables[str(noun.owner)].levels
        return (emphatic or opener.kind == "each") and is_quantity
    if (opener.kind == "each" and noun.text == "it") or (opener.text == "another" and noun.kind == "break"):
        return True  # "for each one", "if you add another"
    return emphatic and noun.kind in ("unknown", "word") and not question.is_curvature


def _proportion(tags: Tags, start: int, fraction: int, number: Number) -> Tag:
    """A fall "by half" and "a third lower" are percent changes, but "half the odds" is a ratio."""
    text = " ".join(tag.text for tag in tags[start : fraction + 1])
    cut = tags.previous(start, "about", "article").text == "by" and not Tags(tags[:start]).of("multiply")
    if cut or tags.at(fraction + 1).kind in ("comparative", "verb"):
        return Tag("amount", text, Number(100 * number.value, 100 * number.place), unit=PERCENT)
    return Tag("amount", text, number, unit=RATIO)


def _mark_ratio(tags: Tags, position: int) -> None:
    """Find the ratios in "a factor of 1.3" and "80% as many"."""
    tag = tags[position]
    if tag.kind == "multiply":
        for later in tags[position:]:
            if later.kind == "break" and later.value == 3:
                return
            if later.kind == "amount" and not later.unit and "implied" not in later.marks:
                later.unit = RATIO
                if tag.value < 0 and tags.previous(tags.index(later), "about").text == "by":
                    later.marks.add("inverse")
                return
    elif tag.kind == "amount" and tag.unit in (PERCENT, None):
        before = tags.previous(position, "about", words("only just"))
        after = " ".join(follower.text for follower in tags[position + 1 : position + 3])
        alike = after in ("as many", "as much", "as high", "as often", "as likely", "as large")
        # "Keeps 90% of its value" is a share, but "loses 10% of its value" is a change.
        stated = before.kind in ("unknown", "word", "variable") or before.text in _BEFORE_SHARE
        stated &= tags.previous(position, GLUE, "about", "unknown", "word").kind != "verb"
        if (
            alike
            or after in ("of what", "of that", "of those")
            or (after.startswith("of ") and stated and tag.unit)
        ):
            whole = 100 if tag.unit else 1
            tag.value, tag.unit = Number(tag.value.value / whole, tag.value.place / whole), RATIO


def _name_by_unit(tag: Tag, question: Question) -> None:
    """A unit with no number may stand for its variable, as in "the slope on hours"."""
    measured = [v.name for v in question.variables.values() if v.unit == tag.unit and not v.levels]
    if len(measured) == 1:
        tag.kind, tag.owner = "variable", measured[0]
        tag.marks.add("weak")
    elif not measured and tag.unit == DEVIATION:  # of the outcome, which is not its mean
        tag.kind = "qualifier"
