"""A regression that the student fits to their own data, and whose output they paste."""

from paribus.generator.algebra.rounding import fixed
from paribus.generator.asked import Asked, part
from paribus.generator.blocks import Printout
from paribus.generator.displays.commands import fit_command, term_name
from paribus.generator.displays.summaries import summary
from paribus.generator.draft import Draft
from paribus.generator.forms import OutputForm
from paribus.generator.keying.number_key import Keyed, Slip, usual_decimals
from paribus.generator.keying.options import number_choice
from paribus.generator.keying.rivals import Field
from paribus.generator.markdown import code
from paribus.generator.model import Fit
from paribus.generator.regression import Regression
from paribus.grader.errors import ParibusError
from paribus.grader.keys.choice import ChoiceKey, Option
from paribus.grader.keys.number import NumberKey, Unit, WrongNumber
from paribus.grader.keys.output import OutputKey


def _telling_figure(draft: Draft, regression: Regression, field: Field) -> tuple[str, str, int]:
    """A figure of the output that every right fit shares: its label, its name, and its decimals.

    Where the coding is the question only a coefficient will do, and its place stands for its name.
    """
    layout = draft.settings.layout
    for place, variables in enumerate(regression.shape.variables):
        if field.fixed.intersection(variables):
            label = code(term_name(regression.model, regression.names[place], layout))
            return f"the coefficient {label}", str(place), usual_decimals(regression.fit.params[place])
    if regression.linear:
        return "$R^2$", "r2", 3
    return ("AIC", "aic", 1) if layout == "r" else ("log-likelihood", "loglik", 1)


def _as_choice(draft: Draft, regression: Regression, field: Field) -> ChoiceKey:
    """Whole printouts would give the answer away by their terms, so each option quotes one figure."""
    label, name, decimals = _telling_figure(draft, regression, field)

    def figure(fit: Fit) -> float | None:
        if name.isdigit():
            return float(fit.params[int(name)]) if int(name) < len(fit.params) else None
        return float(getattr(fit, name))

    value, unit = figure(regression.fit) or 0.0, 10.0**-decimals
    slips = [Slip(made, wrong, wrong) for made, fit in field.wrong if (wrong := figure(fit)) is not None]
    bands = tuple(WrongNumber(slip.exact, unit, (draft.mistake(slip.name),)) for slip in slips)
    kind: Unit = "probability" if name == "r2" else "plain"
    key = NumberKey(value, unit, fixed(value, decimals), kind, wrong=bands)
    options = number_choice(draft, Keyed(key, decimals, False, slips, True)).options
    return ChoiceKey(
        tuple(
            Option(draft.say("output-with", figure=label, value=option.text), option.correct, option.mistakes)
            for option in options
        )
    )


def ask_output(draft: Draft, model: Regression | None = None, *, fixed_coding: bool | None = None) -> Asked:
    """`model` comes from refit(), and is the exercise's own if left out."""
    regression, layout = model or draft.regression, draft.settings.layout
    if not isinstance(regression, Regression):
        raise ParibusError('output() takes a model, as in output(refit("y ~ x")), or nothing.')
    draft.require_data()
    field = Field(regression, fixed_coding, fitted_values=False)
    printout = summary(regression.fit, layout).block
    assert isinstance(printout, Printout)
    return Asked(
        OutputForm(),
        OutputKey(field.models(), printout.text),
        draft.say("paste-output"),
        [fit_command(regression.model, layout, draft.filename), printout],
        _as_choice(draft, regression, field),
    )


output = part(ask_output)
