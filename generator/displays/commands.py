"""The code that fits a model in the course's own program, and the names that its coefficients have there.

A course uses one program, so the spellings for Python and Stata load only when they are asked for.
"""

from functools import lru_cache

from paribus.generator.blocks import Printout
from paribus.generator.displays.ingredients import Spelling
from paribus.generator.displays.r_spelling import fixest_spelling, needs_fixest, r_command, r_spelling
from paribus.generator.displays.shown import Layout
from paribus.generator.model import Model


def program_for(model: Model, layout: Layout) -> Layout:
    """Within R, only fixest can fit a formula with i()."""
    return "fixest" if layout == "r" and needs_fixest(model) else layout


@lru_cache(maxsize=1024)
def spelling(model: Model, layout: Layout) -> Spelling:
    match program_for(model, layout):
        case "r":
            return r_spelling(model)
        case "fixest":
            return fixest_spelling(model)
        case "statsmodels":
            from paribus.generator.displays.patsy_spelling import patsy_spelling

            return patsy_spelling(model)
        case "stata":
            from paribus.generator.displays.stata_spelling import stata_spelling

            return stata_spelling(model)


def term_name(model: Model, name: str, layout: Layout) -> str:
    """What the program calls the coefficient that R calls `name`."""
    return spelling(model, layout).labels[model.names[model.position(name)]]


def fit_command(model: Model, layout: Layout, filename: str) -> Printout:
    """Read the file as `d`, set the levels and contrasts, and fit as `m`."""
    match program_for(model, layout):
        case "statsmodels":
            from paribus.generator.displays.patsy_spelling import python_command

            lines, language = python_command(model, filename), "python"
        case "stata":
            from paribus.generator.displays.stata_spelling import stata_command

            lines, language = stata_command(model, filename), "stata"
        case program:
            lines, language = r_command(model, filename, with_fixest=program == "fixest"), "r"
    return Printout("\n".join(lines), language)
