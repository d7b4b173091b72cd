"""One variant of each built-in exercise, made once for all the formats' tests."""

from functools import cache

from paribus.generator.bank import load_bank
from paribus.generator.version import drill_variant

_BANK = load_bank("drills")
EXERCISES = list(_BANK.exercises)


@cache
def variant_of(exercise):
    return drill_variant(_BANK, exercise, "1")
