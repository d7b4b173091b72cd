"""Units of measurement, so that "$1,800" and "1.8 thousand dollars" are the same amount."""

from dataclasses import dataclass

from paribus.grader.sentence.tokens import MULTIPLIERS, Number, stem, tokenise


@dataclass(frozen=True)
class Unit:
    dimension: str
    size: float = 1.0


PERCENT = Unit("percent")
PERCENTAGE_POINT = Unit("share", 0.01)
POINT = Unit("point")  # of a score, or short for a percentage point
OWN = Unit("own")  # the word "unit": whatever the variable is measured in
RATIO = Unit("ratio")
LOG_POINT = Unit("log")
DEVIATION = Unit("deviation")

_DAY = 86400
_SPELLINGS = {
    PERCENT: "%, percent, per cent, pct, percentage, pc",
    PERCENTAGE_POINT: "percentage point, percent point, per cent point, pp, ppt, pct point, percentage pt",
    Unit("share", 0.0001): "basis point, bp",
    POINT: "point, pt, mark",
    OWN: "unit",
    LOG_POINT: "log point, log unit",
    DEVIATION: "standard deviation, sd, std, std dev, stdev, st dev, standard dev, std deviation, sigma",
    Unit("money"): "$, €, £, dollar, usd, buck, euro, eur, gbp, quid, franc, yen, rupee, peso, krona, kronor",
    Unit("money", 0.01): "¢, c, p, cent, penny, pence, pennies",
    Unit("time", 0.001): "millisecond, ms",
    Unit("time"): "second, sec",
    Unit("time", 60): "minute, min",
    Unit("time", 3600): "hour, hr, h",
    Unit("time", _DAY): "day",
    Unit("time", 7 * _DAY): "week, wk",
    Unit("time", 14 * _DAY): "fortnight",
    Unit("time", 365 / 12 * _DAY): "month, mo",
    Unit("time", 365 * _DAY): "year, yr, annum, birthday",
    Unit("time", 3650 * _DAY): "decade",
    Unit("time", 36500 * _DAY): "century",
    Unit("length", 0.001): "millimetre, millimeter, mm",
    Unit("length", 0.01): "centimetre, centimeter, cm",
    Unit("length"): "metre, meter, m",
    Unit("length", 1000): "kilometre, kilometer, km",
    Unit("length", 0.0254): "inch, inches",
    Unit("length", 0.3048): "foot, feet, ft",
    Unit("length", 1609.344): "mile, mi",
    Unit("area"): "square metre, square meter, sq m, sqm, m2, sq metre, sq meter",
    Unit("area", 0.09290304): "square foot, square feet, sq ft, sqft, ft2, sq foot, sq feet, square ft",
    Unit("area", 4046.856): "acre",
    Unit("area", 10000): "hectare, ha",
    Unit("area", 1e6): "square kilometre, square kilometer, sq km, km2",
    Unit("mass", 0.001): "milligram, mg",
    Unit("mass"): "gram, g, gramme",
    Unit("mass", 1000): "kilogram, kg, kilo",
    Unit("mass", 1e6): "tonne, ton, metric ton",
    Unit("mass", 28.3495): "ounce, oz",
    Unit("mass", 453.592): "pound, lb",
    Unit("volume", 0.001): "millilitre, milliliter, ml",
    Unit("volume"): "litre, liter, l",
    Unit("volume", 3.78541): "gallon, gal",
    Unit("temperature"): "degree, °, deg, ° c, ° f, degree celsius, degrees celsius, degrees fahrenheit",
    Unit("energy"): "kilowatt hour, kwh",
    Unit("energy", 1000): "megawatt hour, mwh",
    Unit("power"): "horsepower, hp",
    Unit("economy"): "miles per gallon, mile per gallon, miles to the gallon, mpg",
    Unit("speed"): "kilometres per hour, kilometers per hour, kilometre per hour, kilometer per hour, "
    "km per h, kph",
    Unit("speed", 1.609344): "miles per hour, mile per hour, mph",
    Unit("pressure"): "mmhg, mm hg, millimetres of mercury, millimeters of mercury",
    Unit("concentration"): "parts per million, part per million, ppm",
    Unit("concentration", 0.001): "parts per billion, part per billion, ppb",
    Unit("pulse"): "beats per minute, beat per minute, bpm",
}
UNITS = {
    tuple((spelling + plural).split()): unit
    for unit, spellings in _SPELLINGS.items()
    for spelling in spellings.split(", ")
    for plural in ("", "s")[: 1 + (len(spelling) > 1)]
}
PERIODS = {
    adjective: UNITS[noun,]
    for adjective, noun in zip(
        ("hourly", "daily", "weekly", "monthly", "yearly", "annual", "annually"),
        ("hour", "day", "week", "month", "year", "year", "year"),
        strict=True,
    )
}
# An amount in one of these means nothing without its unit, unlike a score or a count.
MEASURED = frozenset(("money", "time", "length", "area", "mass", "volume", "share", "deviation"))


def read_unit(text: str) -> Unit:
    """A variable's unit from its description: "thousand dollars", "$1000s", "visits per year"."""
    tokens = tokenise(text)
    scale = 1.0
    plain: list[str] = []
    for token in tokens:
        if "per" in plain or not (isinstance(token, Number) or token in MULTIPLIERS):
            plain.append(str(token))
        elif isinstance(token, str):
            scale *= MULTIPLIERS[token]
        elif token.value in (10, 100, 1e3, 1e4, 1e5, 1e6) and "to" not in tokens and "out" not in tokens:
            scale *= token.value
    if {"probability", "proportion", "share", "fraction"} & set(plain):
        return Unit("share")
    if plain[:2] == ["pounds", "sterling"]:
        return Unit("money", scale)
    for start, word in enumerate(plain):
        if word == "per":
            plain = plain[:start]
            break
        for length in (3, 2, 1):
            unit = UNITS.get(tuple(plain[start : start + length]))
            if unit and unit != OWN:
                return PERCENTAGE_POINT if unit == PERCENT else Unit(unit.dimension, unit.size * scale)
    nouns = [word for word in plain if word.isalpha() and word not in ("of", "s", "in")]
    return Unit(stem(nouns[-1]) if nouns else "unit", scale)


def convert(amount: float, unit: Unit | None, into: Unit) -> float | None:
    """An amount in a variable's own unit, or None when it is another kind of quantity."""
    # Where sales are counted in units, a price may still rise by "one unit".
    if unit is None or unit == OWN or (unit.dimension == "unit" != into.dimension):
        return amount / into.size if unit and into.dimension == "unit" else amount
    if unit == POINT and into.dimension == "share":
        unit = PERCENTAGE_POINT
    if unit == UNITS["pound",] and into.dimension == "money":
        unit = Unit("money")
    if unit == UNITS["m",] and into.size >= 1e6:
        return amount * 1e6 / into.size
    if unit == POINT and into.dimension not in MEASURED:
        return amount
    if unit.dimension in (into.dimension, "number"):
        return amount * unit.size / into.size
    return None
