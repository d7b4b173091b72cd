import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset
from support.display_cases import fitted, simulate

from paribus.generator.displays.diagnostics import diagnostics
from paribus.generator.displays.explorer import explorer
from paribus.generator.displays.faults import FAULTS, fault_is_clear, plant_fault
from paribus.generator.displays.marks import Naming
from paribus.generator.displays.plots import (
    fits_panel,
    group_means,
    histogram,
    scatter,
    term_plot,
)
from paribus.grader.errors import ParibusError

DATA = simulate(1)
NAMES = {"x": Naming("Age (years)"), "h": Naming("Union", ("Not a member", "Member"))}


def fit_of(formula, family="gaussian", data=DATA):
    return fitted((formula, family, None), data)


def layers(figure, mark, panel=0):
    return [layer for layer in figure.panels[panel].layers if layer.mark == mark]


@pytest.mark.parametrize(
    ("left", "undo"),
    [
        ("y", lambda v: v),
        ("log(y)", np.exp),
        ("log10(y + 1)", lambda v: 10**v - 1),
        ("sqrt(y)", np.square),
        ("scale(y)", lambda v: v * DATA["y"].std() + DATA["y"].mean()),
    ],
)
def test_lines_are_on_the_raw_scale_with_the_others_at_their_means(left, undo):
    fit = fit_of(f"{left} ~ x * h + z")
    figure = scatter(fit, NAMES, "x", "h")
    assert figure.legend == ("Not a member", "Member")
    assert figure.panels[0].x_label == "Age (years)"
    members, curve, b = DATA[DATA["h"] == "yes"], layers(figure, "line")[1], fit.coef
    index = (
        b["(Intercept)"] + b["hyes"] + b["z"] * DATA["z"].mean() + (b["x"] + b["x:hyes"]) * np.array(curve.x)
    )
    assert curve.y == pytest.approx(undo(index), abs=0.02)
    assert layers(figure, "points")[1].y == pytest.approx(members["y"], abs=0.01)


def test_a_numeric_moderator_and_many_points():
    figure = scatter(fit_of("y ~ z * x", data=simulate(1, n=1000)), NAMES, "z", "x")
    assert figure.legend == ("Age (years): 28", "Age (years): 39", "Age (years): 53")
    assert sum(len(layer.x) for layer in layers(figure, "points")) == 300


def test_each_panel_has_the_same_points_and_its_own_fit():
    fit = fit_of("y ~ x * h")
    figure = fits_panel([fit.refit("y ~ x"), fit], NAMES, "x", "h", ["A", "B"])
    assert layers(figure, "points", 0) == layers(figure, "points", 1)
    for panel, slopes in enumerate(
        [[np.polyfit(DATA["x"], DATA["y"], 1)[0]] * 2, np.cumsum(fit.params[[1, 3]])]
    ):
        drawn = [np.polyfit(line.x, line.y, 1)[0] for line in layers(figure, "line", panel)]
        assert drawn == pytest.approx(slopes, abs=1e-3)


def test_a_number_treated_as_categories_is_drawn_only_at_its_values():
    (curve,) = layers(scatter(fit_of("y ~ factor(r)"), NAMES, "r"), "line")
    assert curve.y == pytest.approx(DATA.groupby("r")["y"].mean().tolist(), abs=0.01)


def test_group_means():
    figure = group_means(fit_of("y ~ g * h"), NAMES, "g", "h")
    assert figure.panels[0].categories == ("Low", "mid", "top tier")
    means = DATA.groupby(["h", "g"])["y"].mean()
    assert [bar.y[0] for bar in layers(figure, "line")] == pytest.approx(means.tolist(), abs=0.01)


def test_bands_are_statsmodels_confidence_intervals():
    for figure, oracle in (
        (term_plot(fit_of("y ~ x"), NAMES, "x"), sm.OLS(DATA["y"], sm.add_constant(DATA["x"]))),
        (
            term_plot(fit_of("b ~ x", "logit"), NAMES, "x"),
            sm.GLM(DATA["b"], sm.add_constant(DATA["x"]), sm.families.Binomial()),
        ),
    ):
        (band,), (rug,) = layers(figure, "band"), layers(figure, "rug")
        expected = oracle.fit().get_prediction(sm.add_constant(np.array(band.x))).conf_int()
        assert np.column_stack([band.y, band.upper]) == pytest.approx(expected, rel=2e-3)
        assert set(rug.x) == set(DATA["x"])


def test_a_histogram_counts_every_row():
    (bars,) = layers(histogram(fit_of("y ~ x"), NAMES, "x"), "band")
    assert list(bars.upper[1::3]) == list(np.histogram(DATA["x"], sorted(set(bars.x)))[0])
    assert sum(bars.upper[1::3]) == len(DATA)


def test_diagnostics_are_statsmodels_influence_measures():
    influence = sm.GLM(DATA["k"], sm.add_constant(DATA["x"]), sm.families.Poisson()).fit().get_influence()
    (dots,) = layers(diagnostics(fit_of("k ~ x", "poisson")), "points", 3)
    assert dots.x == pytest.approx(influence.hat_matrix_diag, abs=1e-4)
    assert dots.y == pytest.approx(influence.resid_studentized.tolist(), abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fault", FAULTS)
def test_the_textbook_test_finds_the_planted_fault(fault, seed):
    before = fit_of("y ~ x + z", data=simulate(seed, n=400).round(1))
    columns = plant_fault(fault, before.columns, before.model, np.random.default_rng(seed))
    fit = before.model.fit(columns)
    assert [other for other in FAULTS if fault_is_clear(other, fit)] == [fault]
    assert (columns["y"] == columns["y"].round(1)).all()
    assert np.ptp(columns["y"]) < 2 * np.ptp(before.y)
    oracle = sm.OLS(fit.y, fit.X).fit()
    found = {
        "nonlinearity": linear_reset(oracle).pvalue < 1e-6,
        "heteroskedasticity": het_breuschpagan(oracle.resid, fit.X)[1] < 1e-6,
        "skewed-errors": stats.skew(oracle.resid) > 1,
        "influential-point": oracle.get_influence().cooks_distance[0].max() > 1,
    }
    assert found[fault] if fault != "none" else not any(found.values())
    (dots,) = layers(diagnostics(fit), "points", 3)
    assert len(dots.x) <= 300
    assert max(dots.x) == pytest.approx(fit.leverage.max(), abs=1e-3)


def test_a_fault_that_cannot_be_planted():
    fit = fit_of("y ~ g")
    for fault, message in (("outlier", "Unknown fault"), ("influential-point", "continuous predictor")):
        with pytest.raises(ParibusError, match=message):
            plant_fault(fault, fit.columns, fit.model, np.random.default_rng(1))


@pytest.mark.parametrize(
    ("formula", "moving", "factor"),
    [("y ~ x + I(x^2)", "x", 2), ("y ~ x * z", "z", 1), ("y ~ x * h", "h", 1)],
)
def test_the_explorer_follows_the_derivative(formula, moving, factor):
    fit = fit_of(formula)
    slider = explorer(fit, NAMES, "x", moving)
    expected = fit.coef["x"] + factor * fit.params[-1] * np.array(slider.at)
    assert slider.slopes == pytest.approx(expected, rel=1e-5)
    assert [(y1 - y0) / (x1 - x0) for x0, y0, x1, y1 in slider.lines] == pytest.approx(expected, abs=1e-3)
    x0, y0, *_ = slider.lines[1]
    x = slider.at[1] if moving == "x" else x0
    height = fit.prediction({moving: "yes" if moving == "h" else slider.at[1], "x": x}).value
    assert y0 + slider.slopes[1] * (x - x0) == pytest.approx(height, abs=1e-3)


def test_alt_text_traces_the_curves_only_when_asked():
    fit = fit_of("y ~ x")
    assert "through" not in term_plot(fit, NAMES, "x").alt
    spots = re.findall(r"\((\S+), (\S+)\)", term_plot(fit, NAMES, "x", readings=True).alt)
    across, up = np.array(spots, dtype=float).T
    assert across[[0, -1]] == pytest.approx([DATA["x"].min(), DATA["x"].max()], rel=0.01)
    assert up == pytest.approx(np.polyval(np.polyfit(DATA["x"], DATA["y"], 1), across), rel=0.01)
