"""Tables and program output, in the course's layout."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from paribus.generator.algebra.quantity import Derived, Figure, Printed, Quantity
from paribus.generator.algebra.rounding import same
from paribus.generator.blocks import Printout, Table, Text
from paribus.generator.displays.commands import fit_command, term_name
from paribus.generator.displays.shown import Layout, Shown, ShownModels
from paribus.generator.displays.tables import coefficient_table, model_table
from paribus.generator.draft import Draft
from paribus.generator.markdown import code, listed
from paribus.generator.quantities.coefficients import Term, TestStatistic
from paribus.generator.regression import Regression
from paribus.generator.template import show
from paribus.generator.vocabulary import on_draft, on_regression
from paribus.grader.errors import ParibusError

Hide = Mapping[Any, str] | None  # a figure, or its name, and the marker that stands in its place


def _figure_id(figure: Quantity | str) -> str:
    match figure:
        case str():
            return figure
        case Figure():
            return figure.id
        case Derived(about=TestStatistic(estimate=Figure() as estimate)):
            return estimate.id.replace("coef:", "statistic:", 1)
    raise ParibusError("only a figure of the display can be hidden, such as se(x), statistic(x) or 'r2'.")


def _options(draft: Draft, hide: Hide, digits: int) -> dict[str, Any]:
    hidden = {_figure_id(figure): marker for figure, marker in (hide or {}).items()}
    return {"extra_digits": draft.extra_digits + digits, "hide": hidden}


def _level_codes(regression: Regression) -> Iterator[str]:
    """Stata prints `2.sector`, which says nothing until the student is told what level 2 is."""
    from paribus.generator.displays.stata_spelling import stata_name, stata_spelling

    labels = " ".join(stata_spelling(regression.model).labels.values())
    for name, coding in regression.model.codings.items():
        if re.search(rf"\d\.{stata_name(name)}\b", labels):
            codes = [f"{number} for {code(level)}" for number, level in enumerate(coding.levels, 1)]
            yield f"In the output, {code(name)} is coded {listed(codes)}."


def _coarser(one: Printed, other: Printed) -> Printed:
    """A student may work from either printing, so the key must allow for the rougher.

    Two tables may give one name to different numbers, as two nested tests do. It then means the later.
    """
    if not same(one.value, other.value):
        return other
    return max(other, one, key=lambda figure: Decimal(figure.text).as_tuple().exponent)


def _placed(
    regressions: Sequence[Regression], shown: Shown | ShownModels, hide: Hide, layout: Layout | None = None
) -> str:
    draft = regressions[0].draft
    for figure, marker in (hide or {}).items():
        # A marker such as "..." only covers a clue, which some layouts do not print.
        if any(map(str.isalnum, marker)) and marker not in str(shown.block):
            raise ParibusError(f"this display has no figure '{_figure_id(figure)}' to hide behind {marker}.")
    figures = [shown.figures] * len(regressions) if isinstance(shown, Shown) else shown.figures
    for regression, printed in zip(regressions, figures, strict=True):
        earlier = regression.printed
        again = {name: _coarser(earlier[name], printed[name]) for name in earlier.keys() & printed.keys()}
        earlier.update(printed | again)
    numbered = regressions if (layout or draft.settings.layout) == "stata" else ()
    keys = dict.fromkeys(key for regression in numbered for key in _level_codes(regression))
    return "".join(map(draft.place, (shown.block, *map(Text, keys))))


@on_regression
def table(regression: Regression, *, hide: Hide = None, digits: int = 0) -> str:
    """`digits` asks for that many more than usual."""
    draft = regression.draft
    shown = coefficient_table(regression.fit, draft.settings.layout, **_options(draft, hide, digits))
    return _placed([regression], shown, hide)


@on_regression
def summary(
    regression: Regression, *, hide: Hide = None, digits: int = 0, layout: Layout | None = None
) -> str:
    from paribus.generator.displays.summaries import summary as printout

    draft = regression.draft
    shown = printout(regression.fit, layout or draft.settings.layout, **_options(draft, hide, digits))
    return _placed([regression], shown, hide, layout)


@on_draft
def models(
    draft: Draft,
    *regressions: Regression,
    labels: Sequence[str] | None = None,
    statistics: Sequence[str] = ("n", "r2"),
    hide: Hide = None,
) -> str:
    """Side by side. A fixest course gets `etable`, unless other statistics are wanted."""
    fits, options = [regression.fit for regression in regressions], _options(draft, hide, 0)
    if draft.settings.layout == "fixest" and set(statistics) <= {"n", "r2"}:
        from paribus.generator.displays.etable import etable

        labels = labels or [f"({number})" for number in range(1, len(fits) + 1)]
        return _placed(regressions, etable(fits, labels, **options), hide)
    return _placed(regressions, model_table(fits, draft.settings.layout, labels, statistics, **options), hide)


@on_regression
def anova(regression: Regression, reduced: Regression | None = None, *, hide: Hide = None) -> str:
    """Sequential, or against a smaller model."""
    from paribus.generator.displays import analysis_of_variance as tables

    draft = regression.draft
    layout, options = draft.settings.layout, _options(draft, hide, 0)
    if reduced is None:
        return _placed([regression], tables.anova(regression.fit, layout, **options), hide)
    shown = tables.anova_nested(reduced.fit, regression.fit, layout, **options)
    regression.fit.nested_test(reduced.formula, reduced.family)  # R would print a test of any two models
    # The figures of a row are those of its model, which another table may test against a third.
    figures = [
        shown.figures
        | {
            name: shown.figures[own]
            for name in ("deviance", "loglik")
            if (own := f"{name}:{row}") in shown.figures
        }
        for row in ("reduced", "full")
    ]
    return _placed([reduced, regression], ShownModels(shown.block, figures), hide)


@on_regression
def dispersion(regression: Regression, *, hide: Hide = None) -> str:
    from paribus.generator.displays.analysis_of_variance import dispersion as printout

    draft = regression.draft
    shown = printout(regression.fit, draft.settings.layout, **_options(draft, hide, 0))
    return _placed([regression], shown, hide)


@on_regression
def command(regression: Regression) -> str:
    """The code that fits the model."""
    draft = regression.draft
    return draft.place(fit_command(regression.model, draft.settings.layout, draft.filename))


@on_regression
def term(regression: Regression, *which: Term) -> str:
    """A coefficient's name, as the course's program prints it."""
    name = regression.names[regression.column(*which)]
    return code(term_name(regression.model, name, regression.draft.settings.layout))


@on_draft
def grid(draft: Draft, header: Sequence[Any], rows: Sequence[Sequence[Any]], caption: str = "") -> str:
    """A table of the author's own."""
    return draft.place(
        Table(tuple(map(show, header)), tuple(tuple(map(show, row)) for row in rows), caption=caption)
    )


@on_draft
def listing(draft: Draft, text: str, language: str = "") -> str:
    """Code or output of the author's own."""
    return draft.place(Printout(str(text).strip("\n"), language))
