"""An interval that students simulate themselves, in a code part."""

from dataclasses import dataclass

from paribus.generator.algebra.quantity import Quantity
from paribus.generator.draft import Draft
from paribus.generator.regression import Regression
from paribus.generator.vocabulary import FEEDBACK, on_draft
from paribus.grader.errors import ParibusError

FEWEST_DRAWS = 1000

FEEDBACK["draws-independent"] = (
    "Each coefficient was drawn on its own, from its standard error. The estimates are correlated, "
    "so draw them together, from the whole covariance matrix."
)
FEEDBACK["tails-not-halved"] = (
    "This leaves out too much. What the interval misses is split between its two tails, half in each."
)


@dataclass(frozen=True)
class SimulatedBound:
    """A percentile of a quantity, over draws of the coefficients. Only a code part can ask for it."""

    regression: Regression
    of: Quantity
    tail: float  # the share of the draws that lie beyond it
    upper: bool
    draws: int

    def share(self, tails: int = 1) -> float:
        return round(1 - tails * self.tail if self.upper else tails * self.tail, 10)


@on_draft
def simulated_interval(
    draft: Draft, of: Quantity, level: float = 0.95, draws: int = 10_000
) -> tuple[SimulatedBound, ...]:
    """Both ends. The text must state `draws`, since the tolerance allows for no fewer."""
    from paribus.generator.scripting.sources import OfFit, source_of

    if draws < FEWEST_DRAWS or not 0.5 < level <= 0.99:
        raise ParibusError(f"an interval needs {FEWEST_DRAWS:,} draws or more, and a level from 0.5 to 0.99.")
    sources = (source_of(draft, node) for node in of.walk() if not node.inputs)
    used = {(source.kind, source.regression) for source in sources if isinstance(source, OfFit)}
    if [kind for kind, _ in used] != ["coef"]:
        raise ParibusError("simulate a formula in the coefficients of one model, such as a first difference.")
    regression = used.pop()[1]
    return tuple(SimulatedBound(regression, of, (1 - level) / 2, upper, draws) for upper in (False, True))
