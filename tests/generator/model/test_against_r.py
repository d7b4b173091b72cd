"""Formulas beyond the reference cases, fitted here and by a real R."""

import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import paribus
from paribus.generator.collation import collate
from paribus.generator.model import FitError

pytestmark = pytest.mark.needs("Rscript")

GAUSSIAN = """
y ~ 1
y ~ x - 1
y ~ 0 + g + h
y ~ -1 + x + g:x
y ~ 0 + x:g + h
y ~ 0 + g:h
y ~ g:h
y ~ 0 + flag + x
y ~ 0 + x + 1
y ~ x * z - z
y ~ g * h * x - g:h:x
y ~ (x + z + g)^2
y ~ (x + z + g + h)^3 - x:z
y ~ x^2 + z**2
y ~ z:x + g + x
y ~ x:g + g
y ~ x + x:g
y ~ g/x
y ~ g/h
y ~ g + x %in% g
y ~ (g + h):x
y ~ g:x + g:h
y ~ x + holes - holes
y ~ log(x, 2) + log(z + 10, base = 1.1) + log1p(k)
y ~ log10(x) + log2(k+1) + log(base = 3, z+10)
y ~ log(z + 1.005)
y ~ sqrt(x) + exp(z/2) + abs(z) + asinh(z*100)
y ~ I(1/x) + I(x^-2) + I(-z^2) + I(2^-z) + I(x**.5)
y ~ I(x/100000) + I(z*1e-4) + I(k*2.50) + I((x-1L)^2)
y ~ I(x - mean(x)) * I((z - median(z))/sd(z))
y ~ pmax(x - 5, 0) + pmin(z, 0)
scale(y) ~ scale(holes) * scale(log(x))
y ~ scale(x, scale = FALSE) + scale(z, center = FALSE) + scale(k, 2, 3)
y ~ poly(x, 3) + holes
y ~ poly(x, 1) + poly(log(z + 10), degree = 2) * g
y ~ poly(x, 2, raw=T) * h
y ~ ifelse(x > 5, 1, 0) + ifelse(g == 'a', z, 0)
y ~ ifelse(z > 0, log(z), 0)
y ~ ifelse(z > 1, NA, z)
y ~ ifelse(x > 6, "high", ifelse(x > 3, "mid", "low"))
y ~ ifelse(x > 6, TRUE, FALSE) + ifelse(k, x, 2)
y ~ cut(x, c(0, 3, 6, 10))
y ~ cut(k, c(0, 1, 3))
y ~ cut(k, c(0, 1, 3), include.lowest = TRUE)
y ~ cut(k, breaks = c(0, 1, 3), right = FALSE, include.lowest = TRUE)
y ~ cut(k, 0:3, right = F)
y ~ cut(z, c(-Inf, -0.5, 0.5, Inf))
y ~ cut(x, c(0, 5, Inf)) + cut(z, c(-Inf, 0, 9))
y ~ cut(x * 1000, c(0, 2500, 5000, 10000))
y ~ cut(x, seq(0, 20, by = 5), labels = c("lo", "hi", "none", "never")) * z
y ~ cut(x, 3)
y ~ cut(x, c(0, 3, 6, 10), ordered_result = TRUE)
y ~ factor(k) + x
y ~ as.factor(k) + I(k * x)
y ~ factor(k, levels = c(2, 0, 1))
y ~ factor(k, levels = 0:2, labels = c("none", "one", "two"))
y ~ factor(g, levels = c("c", "unused", "a", "b"))
y ~ factor(k > 1) + ordered(g)
y ~ factor(k * 2)
y ~ relevel(g, ref = "c") + relevel(factor(k), ref = "2")
y ~ relevel(g, 2) * x
y ~ I(k>0) + I(z<=0) + I(g!="a") + (x >= 5)
y ~ I(k/10 > 0.3)
y ~ I(k > 0 & z < 0) + I(flag | x > 8) + I(!flag)
y ~ I(g %in% c("a", "c")) + I(k %in% 1:2) + I(!k %in% c(0, 4))
y ~ I(x * (x > 5)) + I(z * flag) + as.numeric(g) + as.numeric(h == "v")
y ~ I(holes > 0) + I(k == "2")
y ~ body.mass + `net pay` + log(`net pay`):h
y ~ patchy + holes
y ~ rare + holes
flag ~ x
I(y - z) ~ x
""".strip().splitlines()
MODELS = [
    *(("gaussian", formula) for formula in GAUSSIAN),
    ("logit", "flag ~ x * g"),
    ("logit", "h ~ z + patchy"),
    ("logit", "g ~ z"),
    ("logit", 'relevel(h, "v") ~ z'),
    ("logit", "rare ~ holes"),
    ("logit", "I(y > 3) ~ 0 + x + z"),
    ("probit", "flag ~ poly(x, 2) + holes"),
    ("probit", 'g == "b" ~ z'),
    ("poisson", "k ~ log(x) + g"),
    ("poisson", "visits ~ 0 + x"),
    ("poisson", "visits ~ body.mass + I(body.mass^2) + I(body.mass^3)"),
    ("negbin", "visits ~ z * h"),
    ("negbin", "visits ~ 1"),
]
# fixest is not part of R, so each i() is checked against the same model in base R, under fixest's names.
FIXEST = {
    "y ~ i(g)": ("y ~ g", ["g::b", "g::c"]),
    "y ~ 0 + i(g)": ("y ~ 0 + g", ["g::a", "g::b", "g::c"]),
    "y ~ i(g, ref = 'b')": ('y ~ relevel(g, "b")', ["g::a", "g::c"]),
    "y ~ i(k, 2)": ('y ~ relevel(factor(k), "2")', ["k::0", "k::1", "k::3", "k::4"]),
    "y ~ i(k, keep = 3:4)": ("y ~ I(k == 3) + I(k == 4)", ["k::3", "k::4"]),
    "y ~ i(flag, ref = 'TRUE')": ("y ~ I(!flag)", ["flag::FALSE"]),
    "y ~ i(g, x)": ("y ~ g:x", ["g::a:x", "g::b:x", "g::c:x"]),
    "y ~ x + i(g, x, ref = 'a')": ("y ~ x + x:g", ["x", "g::b:x", "g::c:x"]),
    "y ~ i(flag, h)": (
        "y ~ interaction(h, flag)",
        ["flag::FALSE:h::v", "flag::TRUE:h::u", "flag::TRUE:h::v"],
    ),
}
IN_R = MODELS + [("gaussian", formula) for formula, _ in FIXEST.values()]


@pytest.fixture(scope="module")
def data():
    rng, n = np.random.default_rng(1), 240
    x, z = rng.uniform(0.5, 9.5, n).round(2), rng.normal(size=n).round(2)
    holes = np.where(rng.random(n) < 0.1, np.nan, rng.normal(size=n).round(2))
    columns = {
        "x": x,
        "z": z,
        "y": (1 + x / 2 + z + rng.normal(size=n)).round(2),
        "k": rng.integers(0, 5, n),
        "g": rng.choice(["a", "b", "c"], n),
        "h": rng.choice(["u", "v"], n),
        "flag": rng.random(n) < x / 10,
        "visits": rng.negative_binomial(2, 2 / (2 + np.exp(1 + z / 2))),
        "holes": holes,
        "patchy": rng.choice(["no", "yes", None], n),
        "rare": np.where(np.isnan(holes), "gone", rng.choice(["p", "q"], n)),
        "body.mass": rng.integers(2700, 6300, n),
        "net pay": rng.integers(100, 900, n),
    }
    return pd.DataFrame(columns)


def rscript(*arguments):
    done = subprocess.run(["Rscript", *arguments], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.fixture(scope="module")
def from_r(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    data.to_csv(folder / "data.csv", index=False, na_rep="NA")
    text = (folder / "data.csv").read_text(encoding="utf-8")
    (folder / "data.csv").write_text(text.replace("True", "TRUE").replace("False", "FALSE"), encoding="utf-8")
    (folder / "models.tsv").write_text("".join("\t".join(model) + "\n" for model in IN_R), encoding="utf-8")
    results = defaultdict(lambda: defaultdict(dict))
    for line in rscript(Path(__file__).with_name("fit_in_r.R"), folder / "data.csv", folder / "models.tsv"):
        number, figure, name, value = line.split("\t")
        results[IN_R[int(number) - 1]][figure][name] = float(value.replace("NA", "nan"))
    return results


@pytest.mark.parametrize(("family", "formula"), MODELS)
def test_formula_matches_r(family, formula, data, from_r):
    expected = from_r[family, formula]
    if aliased := [name for name, value in expected["coef"].items() if np.isnan(value)]:
        with pytest.raises(FitError) as raised:
            paribus.fit(formula, data, family)
        assert raised.value.terms[0] == aliased[0]
        return
    fit = paribus.fit(formula, data, family)
    assert list(fit.coef) == list(expected["coef"])
    derived = {
        "anova": {label: test.value for label, test in fit.anova().items()},
        "top_leverage": fit.leverage.max(),
    }
    for figure, values in expected.items():
        ours = derived[figure] if figure in derived else getattr(fit, figure)
        assert ours == pytest.approx(values.get("", values), rel=1e-8 if fit.gaussian else 1e-6), figure


@pytest.mark.parametrize("formula", FIXEST)
def test_fixest_i(formula, data, from_r):
    in_base_r, names = FIXEST[formula]
    fit, expected = paribus.fit(formula, data), from_r["gaussian", in_base_r]
    assert list(fit.coef)[fit.model.intercept :] == names
    assert list(fit.coef.values()) == pytest.approx(list(expected["coef"].values()), rel=1e-8)


def test_levels_sort_as_in_an_english_r():
    words = [
        "b",
        "A",
        "a",
        "B",
        "10",
        "9",
        "a b",
        "ab",
        "a_c",
        "a-d",
        "Z",
        "<5",
        ">5",
        "5+",
        "$1",
        "aB",
        "é",
        "f",
        "e",
    ]
    quoted = ", ".join(f'"\\u{ord(word):04x}"' if word == "é" else f'"{word}"' for word in words)
    order = rscript("-e", f'icuSetCollate(locale = "en_US"); cat(order(c({quoted})), sep = "\\n")')
    assert collate(words) == tuple(words[int(place) - 1] for place in order)
