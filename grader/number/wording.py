"""The words and marks that may stand around a number, and those that change what it means."""

import re

from paribus.grader.number.numeral import VALUE


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d])(?:{pattern})(?!\w)", re.IGNORECASE)


# What leaves an answer without one definite value.
OPEN_SIGN = re.compile(r"[±∓]|\+ ?/ ?-|- ?/ ?\+|\+-(?: |[\d.]+$)|\\pm|plus.{1,4}minus", re.IGNORECASE)
BOUND = re.compile(
    r"[<>≤≥≠⩽⩾≦≧]|!=|\\[lgn]eq?\b|\d ?\+$|\bor (?:more|less|higher|lower|greater|fewer)\b"
    r"|\b(?:at (?:least|most)|than|(?:[a-z]+er|more|less) then|up to|over|under|above|below|exceed\w*|within"
    r"|beyond|(?:upwards|short|excess|north|south) of|differ\w* from|unlike|[gl](?:t|eq?))"
    r"[ $-]*\.?\d|\b(?:min|max)(?:imum)?(?: of)? [$-]*\.?\d"
    r"|\d.*\b(?:at (?:the )?(?:very )?(?:least|most)|and (?:up|above|below|over|under|more|a bit)"
    r"|max|m(?:ax|in)imum|tops|(?:up|on)wards$)\b",
    re.IGNORECASE,
)
# OR in capitals, with no number before it, is the odds ratio.
HEDGE = _words(
    r"(?:(?-i:[Oo]r)|(?<=\d )or)(?! so)|either|not|never|no|cannot|except|but|vs|versus"
    r"|(?:is|are|was|ca|wo|do|does|[cw]ould|should)n'?t"
)
RANGE = re.compile(r"between|\d\S* ?to ?[-$]*\.?\d|^\[.*, .*\]$", re.IGNORECASE)
DASHED_PAIR = re.compile(r"\$?(\d*\.?\d+)%? ?--? ?\$?(\d*\.?\d+)[^-+*/^\d]*")  # a range, or a subtraction
WITH_ERROR = re.compile(r"-?\d*\.\d+\** \(\d*\.\d+\)")  # an estimate and its standard error, not a product
NEXT_VALUE = re.compile(r"\d[^\w.,]* -?\$?\.?\d|\d(?:, |;|[^\d]* and )")

# What makes something else of the number beside it, unless it is part of a unit.
ALTERS = _words(
    r"inf|infinity|nan|na|null|none|log|ln|exp|sqrt|root|squared?|cubed?|half|halves|twice|double|triple"
    r"|thirds?|quarters?|(?:four|fif|six|seven|eigh|nin|ten|hundred|thousand|million)ths?|dozen|per mille"
    r"|inverse|reciprocal|opposite|absolute|factorial|times [xz]|neg|plus|minus"
    r"|pi|π|e|i|zero|two|three|four|five|six|seven|eight|nine|ten"
)
PART_OF_UNIT = _words(
    r"log[ -](?:odds|[a-z]{3,})|(?:square|cubic) [a-z]+|[a-z]+ squared|(?:per|a|each) quarter"
    r"|to (?:two|three|four|five|six)"
)
_FALL = r"(?:decreas|declin|reduc)(?:e[sd]?|ing|tion)|falls?|fell|drops?|down|lower|less|fewer|smaller|loss"
FALLS_BY = re.compile(rf"\b(?:{_FALL}) (?:(?:by|of) )?(?:about |roughly )?$", re.IGNORECASE)
FALL = _words(rf"{_FALL}|below|negative")

# Units that rescale the number, if they come first after it.
POINTS = re.compile(r" ?\(?(?:(?:%|percent(?:age)?)[ -]?(?:points?|pts?)|p\.?p|ppts?)\b", re.IGNORECASE)
PERCENT = re.compile(r" ?\(?(?:%|(?:per ?cent(?:age)?|pct)\b)", re.IGNORECASE)
POWERS_OF_TEN = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
POWERS_OF_TEN |= {"k": 3, "mn": 6, "bn": 9}
SCALE = re.compile(rf" ?({'|'.join(POWERS_OF_TEN)})s?\b", re.IGNORECASE | re.ASCII)

CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₦₱฿¢]|USD|EUR|GBP|CHF|CAD|AUD|Rs\.?)"
_NAME = r"(?:[^\W\d]|\((?=[^\W\d]))[\w'^./()\[\]*,-]*+"
_LEAD = rf"[~\"'`*(\[ ]*+(?P<lead>(?:{_NAME} )*?)[~\"'`(\[ ]*+"
_BEFORE = rf"(?P<before>(?:(?:[-+%]|(?i:minus|negative)|{CURRENCY}) ?){{0,3}})"
# A unit may touch its number, but a letter that could be a slip for a digit may not: 1O, 0.4l, 3.2e.
_UNIT = r"(?:[^\W\d]{2,}|[gmhskKL]|(?<=[ /°.'])[^\W\dxXyzYZ])(?:\^\(?[23]\)?|(?<=[mt])[23])?(?!\w)"
# Digits and symbols that belong to the unit: per 1,000 people, 2 d.p., units of Y.
_IN_UNIT = (
    r"(?<=per )[\d,]+(?= \w)|(?<=[( ])\d ?(?:d\.?p\b|s\.?f\b|decimals?\b|sig\w*)"
    r"|(?:(?<= of )|(?<= in )|(?<=per ))[^\W\d]\w*"
)
_TAIL = (
    rf"(?P<tail>(?![oOlI]+\b)(?:%(?! ?%)|x$|[ °*†\"'`)\](]|{CURRENCY}|{_IN_UNIT}|[/-](?=[^\W\d])|{_UNIT}"
    r"|[.,](?= ?[^\W\d]))*+)(?:\.\.\.|[.,;]|(?<![* ])[?!])?[ \"')]*+"
)
ONE_VALUE = re.compile(rf"{_LEAD}{_BEFORE}(?P<value>{VALUE})(?:\.(?=[ %\])]))?{_TAIL}")
ARITHMETIC = re.compile(rf"(?i:(?:about|approx\w*\.?|roughly) |~)?(?P<value>\S.*[\d)\]}}]){_TAIL}")

# Labels and working, which come before the last equals sign.
EQUALS = re.compile(r"(?:[=≈≃≅]+|(?<!\d):|:(?= ))(?![^(\[]*[)\]])")
CONDITION = re.compile(r"\b(?:at|when|for|if) [^\W\d]\w* ?= ?-?[\d.]++,? ?(?=.*\d)", re.IGNORECASE)
ARGUMENTS = re.compile(r"(?<=\w)(?:\([^()]*\)|\[[^\[\]]*\])(?= ?(?:[=≈:]|$))|(?<=[^\W\d])[_^][{(]?\w+[})]?")
FREE_NUMBER = re.compile(r"(?<![\w.])(?<!Question )(?<!Answer )(?<!Part )\.?\d")
FORMULA = re.compile(r"(?!.*(?:[,;]|\band\b)).*(?:\b[^\W\d]\w* ?[-+*/]|[-+*/] ?[^\W\d])|-?\d[A-Z]+$")
