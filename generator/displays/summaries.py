"""A fit as the course's own program prints it. The other programs' layouts load only when asked for."""

from paribus.generator.blocks import Printout
from paribus.generator.displays.commands import program_for
from paribus.generator.displays.r_summary import r_summary
from paribus.generator.displays.shown import NOTHING, Hidden, Layout, Ledger, Shown
from paribus.generator.model import Fit


def summary(fit: Fit, layout: Layout = "r", *, extra_digits: int = 0, hide: Hidden = NOTHING) -> Shown:
    """fixest and Stata can't be asked for more than their six or seven digits, and ignore `extra_digits`."""
    ledger = Ledger(hide)
    match program_for(fit.model, layout):
        case "r":
            lines = r_summary(fit, extra_digits, ledger)
        case "fixest":
            from paribus.generator.displays.fixest_summary import fixest_summary

            lines = fixest_summary(fit, ledger)
        case "statsmodels":
            from paribus.generator.displays.statsmodels_summary import statsmodels_summary

            lines = statsmodels_summary(fit, extra_digits, ledger)
        case "stata":
            from paribus.generator.displays.stata_summary import stata_summary

            lines = stata_summary(fit, ledger)
    return Shown(Printout("\n".join(lines).strip("\n")), ledger.figures)
