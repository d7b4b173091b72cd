"""Other models on the same data."""

from collections.abc import Mapping
from typing import Any

from paribus.generator.draft import Draft
from paribus.generator.regression import Regression
from paribus.generator.roles import Level, Role
from paribus.generator.simulation.truth import ALL_DEFINED
from paribus.generator.soundness import require
from paribus.generator.vocabulary import on_draft


@on_draft
def refit(
    draft: Draft,
    formula: str | None = None,
    *,
    family: str | None = None,
    baseline: Level | None = None,
    contrasts: Mapping[Role, Any] | None = None,
) -> Regression:
    """What is not given stays as in the exercise's own model, which `refit()` alone returns."""
    if not (formula or family or baseline or contrasts):
        return draft.regression
    sample, design = draft.sample, draft.sample.design
    codings = design.contrasts | {role.role: contrast for role, contrast in (contrasts or {}).items()}
    baselines = {baseline.variable.name: baseline.index} if baseline else {}
    model = sample.model_of(formula or design.model, family or design.family, codings, baselines)
    for earlier in draft.refits:  # whose printed figures still count
        if (earlier.model, earlier.baselines) == (model, tuple(baselines)):
            return earlier
    fit = sample.fit_of(model)
    require(not fit.dropped, ALL_DEFINED)
    draft.refits.append(Regression(draft, model, fit, fit.params.tolist()))
    draft.refits[-1].baselines = tuple(baselines)
    return draft.refits[-1]
