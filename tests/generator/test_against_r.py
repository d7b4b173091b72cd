"""Real R, given the student's CSV, reproduces what each built-in exercise prints and each numeric key.

Predictions, slopes and changes come from R's predict(), so they share none of our algebra. Other keys are
the author's arithmetic on R's own estimates.
"""

import json
import subprocess

import pytest
from support.authoring import built_in

from paribus.generator import generate
from paribus.generator.algebra.notation import plain
from paribus.generator.algebra.quantity import Constant, Figure
from paribus.generator.bank import settings_of
from paribus.generator.content.casting import stories_for
from paribus.generator.displays.commands import fit_command
from paribus.generator.keying import number_key
from paribus.generator.quantities.change import Change
from paribus.generator.quantities.prediction import Prediction
from paribus.generator.quantities.slope import AverageSlope, Slope
from paribus.generator.roles import Level

PRELUDE = r"""
options(warn = -1)
keep <- function(m, d) list(m = m, d = d)
mean_at <- function(f, at, type) {
  row <- f$d[1, ]
  for (name in names(at)) row[[name]] <- at[[name]]
  unname(if (inherits(f$m, "glm")) predict(f$m, row, type = type) else predict(f$m, row))
}
slope_at <- function(f, x, at, type) {
  centre <- if (is.null(at[[x]])) f$d[[x]][1] else at[[x]]
  h <- 1e-5 * sd(f$d[[x]])
  (mean_at(f, replace(at, x, centre + h), type) - mean_at(f, replace(at, x, centre - h), type)) / (2 * h)
}
average_slope <- function(f, x) {
  v <- f$d[[x]]
  at <- function(value) { d <- f$d; d[[x]] <- value; mean(predict(f$m, d, type = "response")) }
  ends <- sort(unique(v)); h <- 1e-5
  if (length(ends) == 2) at(ends[2]) - at(ends[1]) else (at(v + h) - at(v - h)) / (2 * h)
}
figure <- function(f, id) {
  m <- f$m; s <- summary(m); kind <- sub(":.*", "", id); term <- sub("^[^:]*:", "", id)
  column <- match(kind, c("coef", "se", "statistic", "p"))
  if (!is.na(column)) return(coef(s)[term, column])
  switch(kind, n = nobs(m), df_resid = df.residual(m), r2 = s$r.squared, adj_r2 = s$adj.r.squared,
    sigma = s$sigma, loglik = as.numeric(logLik(m)), aic = AIC(m), bic = BIC(m), theta = m$theta,
    null_deviance = m$null.deviance, deviance = deviance(m), f = s$fstatistic[[1]],
    sum_sq = anova(m)[term, "Sum Sq"], mean_sq = anova(m)[term, "Mean Sq"])
}
say <- function(value) cat(sprintf("%.15g\n", value))
"""
SINGLE = (
    "n",
    "df_resid",
    "r2",
    "adj_r2",
    "sigma",
    "loglik",
    "aic",
    "bic",
    "theta",
    "deviance",
    "null_deviance",
    "f",
)
BY_TERM = ("coef", "se", "statistic", "p", "sum_sq", "mean_sq")


def r_knows(name):
    kind, _, term = name.partition(":")
    return name in SINGLE or (kind in BY_TERM and term not in ("", "full", "reduced"))


class Script:
    def __init__(self, folder):
        self.folder, self.lines, self.expected, self.fits = folder, [PRELUDE], [], {}

    def fit(self, regression):
        if regression not in self.fits:
            draft, self.fits[regression] = regression.draft, f"f{len(self.fits)}"
            (self.folder / draft.filename).write_text(draft.sample.csv(), encoding="utf-8")
            self.lines += [
                fit_command(regression.model, "r", draft.filename).text,
                f"{self.fits[regression]} <- keep(m, d)",
            ]
        return self.fits[regression]

    def point(self, regression, at):
        def value(role, spot):
            if not isinstance(spot, Level):
                return repr(spot)
            return (
                json.dumps(spot.name, ensure_ascii=False)
                if role.name in regression.model.codings
                else spot.name
            )

        return f"list({', '.join(f'{role.name} = {value(role, spot)}' for role, spot in at.items())})"

    def quantity(self, node, regressions):
        about = getattr(node, "about", None)
        if isinstance(about, AverageSlope):
            return f"average_slope({self.fit(about.regression)}, '{about.variable.name}')"
        if isinstance(about, Prediction | Slope | Change):
            fit, kind = self.fit(about.regression), "'response'" if about.curved else "'link'"
            if isinstance(about, Slope):
                return (
                    f"slope_at({fit}, '{about.variable.name}', "
                    f"{self.point(about.regression, about.at)}, {kind})"
                )
            zeros = {about.regression.role(name): 0.0 for name in getattr(about, "without", ())}
            ends = [about.end, about.start] if isinstance(about, Change) else [about.at | zeros]
            means = [f"mean_at({fit}, {self.point(about.regression, at)}, {kind})" for at in ends]
            return f"({' - '.join(means)})"
        owner = next((own for own in regressions if own.printed is getattr(node, "printed", None)), None)
        if owner and r_knows(node.id):
            return f"figure({self.fit(owner)}, {json.dumps(node.id, ensure_ascii=False)})"
        return f"({node.exact()!r})" if isinstance(node, Figure | Constant) else None

    def expect(self, code, label, value, tolerance):
        self.lines.append(f"say({code})")
        self.expected.append((label, value, tolerance))

    def add(self, draft, keyed):
        regressions = [own for own in (draft.regression, *draft.refits) if "i(" not in own.formula]
        for regression in regressions:
            for name, printed in regression.printed.items():
                if r_knows(name):
                    digits, _, power = printed.text.lower().partition("e")
                    half = 0.5001 * 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
                    # R stops a GLM's iterations within about 1e-5 of the maximum that we print.
                    slack = abs(printed.value) * (
                        1e-9 if regression.linear else 0.02 if name[0] == "p" else 3e-4
                    )
                    code = f"figure({self.fit(regression)}, {json.dumps(name, ensure_ascii=False)})"
                    self.expect(
                        code, f"{draft.exercise.id}: printed {name}", float(printed.text), half + slack
                    )
        for asked in keyed:
            code = plain(asked, lambda node: self.quantity(node, regressions))
            self.expect(
                code, f"{draft.exercise.id}: key {code}", asked.exact(), 2e-4 * abs(asked.exact()) + 1e-7
            )

    def run(self):
        (self.folder / "check.R").write_text("\n".join(self.lines), encoding="utf-8")
        done = subprocess.run(["Rscript", "check.R"], cwd=self.folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return [float(line) for line in done.stdout.split()]


@pytest.mark.needs("Rscript")
def test_r_reproduces_every_printed_figure_and_key(tmp_path, monkeypatch):
    drafts, keyed = [], []
    finish, follow = generate._variant, number_key.follow_through
    monkeypatch.setattr(
        generate, "_variant", lambda draft, *rest: drafts.append(draft) or finish(draft, *rest)
    )
    monkeypatch.setattr(number_key, "follow_through", lambda *given: keyed.append(given) or follow(*given))
    library, script = built_in(), Script(tmp_path)
    for place, exercise in enumerate(library.exercises()):
        if exercise.data != "none" and any(design.model for design in exercise.designs):
            stories = stories_for(exercise, library.stories())
            for seed in (place, place + 7):
                story = stories[seed % len(stories)]
                generate.generate_variant(exercise, story, f"{exercise.id} {seed}", settings_of(library))
                script.add(drafts[-1], [asked for draft, asked in keyed if draft is drafts[-1]])
    found = script.run()
    misses = [
        (label, value, in_r)
        for (label, value, tolerance), in_r in zip(script.expected, found, strict=True)
        if not abs(value - in_r) <= tolerance
    ]
    assert not misses
    assert sum("mean_at" in label or "slope_at" in label for label, _, _ in script.expected) >= 10
