"""A factor's levels as tables: their means, and the weights that code them."""

from collections.abc import Iterable, Sequence

from paribus.generator.algebra.rounding import fixed
from paribus.generator.draft import Draft
from paribus.generator.markdown import capital, code
from paribus.generator.quantities.contrasts import as_fraction, coding_of, levels_of, rows_of, sample_means
from paribus.generator.regression import Regression
from paribus.generator.roles import Level, Role
from paribus.generator.shows.printouts import grid, term
from paribus.generator.vocabulary import on_draft, on_regression
from paribus.grader.errors import ParibusError


@on_regression
def means_table(regression: Regression, factor: Role) -> str:
    levels, means = levels_of(regression, factor), sample_means(regression, factor)
    rows = [
        (capital(level), level.code, len(rows_of(level)), mean)
        for level, mean in zip(levels, means, strict=True)
    ]
    mean = f"Mean of {code(regression.model.outcome_label.strip('`'))}"
    return grid(regression.draft, ("Group", factor, "Number", mean), rows)


@on_regression
def contrast_rows(regression: Regression, factor: Role) -> list[list[float]]:
    """The weights of each level, in the model's order."""
    return [list(row) for row in coding_of(regression, factor).matrix.tolist()]


@on_regression
def contrast_table(regression: Regression, factor: Role) -> str:
    """Weights are fractions where they can be, and have three decimals otherwise."""

    def written(weight: float) -> str:
        fraction = as_fraction(weight)
        return f"${fixed(weight, 3) if fraction is None else fraction}$"

    columns = [place for place, names in enumerate(regression.shape.variables) if names == (factor.name,)]
    if len(columns) != len(contrast_rows(regression, factor)[0]):
        raise ParibusError(
            f"{regression.formula} does not code '{factor.name}' by contrasts with an intercept."
        )
    rows = [
        (level.code, *map(written, weights))
        for level, weights in zip(
            levels_of(regression, factor), contrast_rows(regression, factor), strict=True
        )
    ]
    return grid(regression.draft, (factor, *(term(regression, column) for column in columns)), rows)


@on_draft
def dummy_rows(
    draft: Draft, cases: Iterable[Level], columns: Sequence[Level], baseline: int = 0
) -> list[list[str | int]]:
    """For `fill_table`: each case's level, then its dummies. A level with no column is all `baseline`."""
    return [
        [level.code, *(int(level is column) if level in columns else baseline for column in columns)]
        for level in cases
    ]
