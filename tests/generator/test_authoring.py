"""What an author sees when a file is wrong, and what a file may not do."""

import pytest
from support.authoring import exercise_text, variant_of, write

from paribus.generator.bank import load_bank
from paribus.generator.content.library import Library
from paribus.generator.version import generate_version
from paribus.grader.errors import ParibusError

ASK = "{{ table() }}\n\nFind it. {{ number(slope(x)) }}"


def complaint(action):
    with pytest.raises(ParibusError) as raised:
        action()
    return str(raised.value)


@pytest.mark.parametrize(
    ("head", "body", "line", "words"),
    [
        ("modle: y ~ x", ASK, 2, "Did you mean 'model'?"),
        ("model: y ~ x\nfamily: logti", ASK, 3, "Did you mean 'logit'?"),
        ("model: y ~ x\nskill: logs.log-levl", ASK, 3, "Did you mean 'logs.log-level'?"),
        ("model: y ~ x\nstories:\n  - wages\n  - pengiuns", ASK, 5, "Did you mean 'penguins'?"),
        ("model: y ~ x\ntruth:\n  r2: 0.5\n  noize: 2", ASK, 5, "Did you mean 'noise'?"),
        ("model: y ~ x\nn: many", ASK, 3, "a whole number"),
        ("model: y ~ x\nlet: {a: [1}", ASK, 3, "not valid YAML"),
        ("model: y ~ x +", ASK, 2, "formula"),
        ("model: y ~ x\nlet:\n  a: 1\n  b: typcal(x)", ASK, 5, "Did you mean 'typical'?"),
        ("model: y ~ x\ntruth: {coefficients: {z: 1}}", ASK, 3, "has no term 'z'"),
        ("model: y ~ x", "Text.\n\n{{ x.lable }}\n" + ASK, 6, "Did you mean 'label'?"),
        ("model: y ~ x", "{{ table() }}\n\n{{ number(slop(x)) }}", 6, "Did you mean 'slope'?"),
        ("model: y ~ x", "{{ table() }}\n{{ number(slope(x) }}\nMore.", 5, "expected ')'"),
        ("model: y ~ x", "{{ table }}\n" + ASK, 4, "Call it with brackets"),
        ("model: y ~ x", "{{ number(slope(x)) }}", 4, "the coefficient of"),
        ("model: y ~ x + x^2", ASK, 2, "Write I(x^2)"),
        ("model: y ~ d * (x + log(z)^2)", ASK, 2, "Write I(log(z)^2)"),
        ("model: y ~ x * d", '{{ choice("up" if slope(x) > 0 else "down", ["no"]) }}', 4, "a value in `at`"),
        ("model: y ~ x * d", "{{ slope(x) | fixed(2) }}\n" + ASK, 4, "Give a value in `at`"),
        ("model: y ~ x * d", "{{ stated(slope(x)) }}\n" + ASK, 4, "Give a value in `at`"),
        ("model: y ~ sin(x)", ASK, 6, "Give a value in `at`"),
        ("model: y ~ abs(x - mean(x))", ASK, 6, "Give a value in `at`"),
        ("model: y ~ ifelse(x > mean(x), exp(x / 1000), 0)", ASK, 6, "Give a value in `at`"),
        ("model: y ~ sin(x)", "{{ table() }}\n{{ expression(slope(x)) }}", 5, "students can't type"),
        ("model: y ~ x + I(x^2)", ASK, 6, "Give a value in `at`"),
        ("model: y ~ x", "{{ table() }}", 4, "asks nothing"),
        ("title: t", '{{ choice("a", {"b": "ignored-interactoin"}) }}', 4, "mean 'ignored-interaction'?"),
    ],
)
def test_a_mistake_names_its_line_and_the_mend(tmp_path, head, body, line, words):
    message = complaint(lambda: variant_of(tmp_path, head, body))
    assert f"own.md, line {line}:" in message
    assert words in message


def test_a_term_outside_our_arithmetic_is_shown_whole_and_keyed_at_its_point(tmp_path):
    head = "model: y ~ sin(x)\nroles: {x: exper}\ndata: none\ntruth: {coefficients: {sin(x): 2}}"
    (part,) = variant_of(tmp_path, head, "{{ equation() }}\n{{ number(slope(x, at={x: 15})) }}").parts
    assert r"2 \cdot \sin{\left(\text{exper}" in part.lead[0].markdown
    assert part.key.value == pytest.approx(2 * -0.759687912858821)  # R's cos(15)


def test_an_impossible_exercise_names_the_rule(tmp_path):
    body = "{{ table() }} {{ number(prediction({x: 100000})) }}"
    assert "asked points lie inside the data" in complaint(lambda: variant_of(tmp_path, "model: y ~ x", body))


@pytest.mark.parametrize(
    "reach",
    [
        "x.column",
        "x.variable",
        "refit().fit",
        "refit()['draft']",
        "coef(x).printed",
        "x.name.__class__",
        "table.__globals__",
        "'{0.column}'.format(x)",
        "(x | attr('column')).size",
        "'a' * 10**9",
        "9 ** (9 ** 9)",
    ],
)
def test_a_template_reaches_only_what_is_exposed(tmp_path, reach):
    assert "own.md, line 4:" in complaint(
        lambda: variant_of(tmp_path, "model: y ~ x", "{{ " + reach + " }}\n" + ASK)
    )


@pytest.mark.parametrize(
    ("runaway", "words"),
    [
        ("{% for i in range(9999) %}{% for j in range(9999) %}{% endfor %}{% endfor %}", "repeats too much"),
        ("{% for i in range(9999) %}{{ slope(x) }}{% endfor %}", "repeats too much"),
        (
            "{% macro f(k) %}{% if k %}{{ f(k - 1) }}{{ f(k - 1) }}{% endif %}{% endmacro %}{{ f(60) }}",
            "repeats",
        ),
        ("{% for k in [60] recursive %}{{ loop([k - 1, k - 1]) if k else '' }}{% endfor %}", "repeats"),
        (
            "{% set a = namespace(s='a') %}{% for i in range(99) %}{% set a.s = a.s ~ a.s %}{% endfor %}",
            "100,000",
        ),
        (
            "{% set a = namespace(s=[1]) %}{% for i in range(99) %}{% set a.s = a.s + a.s %}{% endfor %}",
            "100,000",
        ),
        (
            "{% set a = namespace(k=9) %}{% for i in range(99) %}{% set a.k = a.k * a.k %}{% endfor %}",
            "too large",
        ),
    ],
)
def test_a_runaway_template_is_refused_at_its_line(tmp_path, runaway, words):
    message = complaint(lambda: variant_of(tmp_path, "model: y ~ x", f"Text.\n{runaway}\n{ASK}"))
    assert "own.md, line 5:" in message
    assert words in message


def test_a_loop_over_every_row_is_within_the_limit(tmp_path):
    body = "{% for value in x.values %}{{ value | fixed(1) }} {% endfor %}\n\n" + ASK
    (part,) = variant_of(tmp_path, "model: y ~ x\nn: 2000", body).parts
    assert len(part.lead[0].markdown.split()) == 2000


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: " + "[" * 5000 + "]" * 5000, "nests more than"),
        ("a: &a [*a]", "or loops"),
        ("#" * 2_000_000, "is larger than"),
        ("a: !!python/object/apply:os.getcwd []", "not valid YAML"),
    ],
    ids=["deep", "loop", "large", "tag"],
)
def test_files_past_a_limit_are_refused(tmp_path, text, words):
    assert words in complaint(lambda: load_bank(write(tmp_path, "bank.yaml", text)))


def test_a_storys_words_stay_words_and_no_is_a_level(tmp_path):
    write(
        tmp_path,
        "stories/odd.yaml",
        """
        subjects: <b>shops</b>
        variables:
          sales: {label: $ales *net*, mean: 50, sd: 9, range: [0, 100], effects: {open: up}}
          open: {label: opening, kind: binary, levels: {no: closed shops, yes: open shops}}
        """,
    )
    body = "{{ subjects }}, {{ y.label }}\n{{ table() }}\n{{ number(coef(d)) }}"
    write(tmp_path, "exercises/own.md", exercise_text("model: y ~ d", body))
    bank = load_bank(write(tmp_path, "bank.yaml", "questions: [{exercise: own, story: odd}]"))
    text, table = generate_version(bank, "s", "1").questions[0].variant.parts[0].lead
    assert text.markdown == r"\<b\>shops\</b\>, \$ales \*net\*"
    assert table.rows[1][0] == "`openyes`"


@pytest.mark.parametrize(
    ("variable", "line", "words"),
    [
        ("{label: a, mean: 5, sd: 1}", 3, "`range: [lowest, highest]`"),
        ("{label: a, kind: binray}", 3, "Did you mean 'binary'?"),
        ("{label: a, mean: 5, sd: 1, range: [0, 9], effects: {sise: up}}", 3, "Did you mean 'size'?"),
        ("{mean: 5}", 3, "'label' is missing"),
    ],
)
def test_a_fault_in_a_story_names_its_line(tmp_path, variable, line, words):
    size = "size: {label: size, mean: 5, sd: 1, range: [0, 9]}"
    write(tmp_path, "stories/own.yaml", f"subjects: shops\nvariables:\n  a: {variable}\n  {size}\n")
    message = complaint(lambda: Library([tmp_path]).story("own"))
    assert f"own.yaml, line {line}:" in message
    assert words in message


def test_an_instructors_folder_overrides_exercises_wording_and_feedback(tmp_path):
    body = "Ours.\n{{ table() }}\n{{ number(prediction({d: 1}), decimals=2) }}"
    write(tmp_path, "exercises/dummies/group-mean.md", exercise_text("model: y ~ d", body))
    write(tmp_path, "wording.yaml", "round: Runden Sie auf {decimals} Stellen.")
    write(tmp_path, "misconceptions/ours.yaml", "groups-swapped: Falsche Gruppe.")
    bank = load_bank(write(tmp_path, "banks/quiz.yaml", "questions: [dummies.group-mean]"))
    (part,) = generate_version(bank, "s", "1").questions[0].variant.parts
    assert part.lead[0].markdown == "Ours."
    assert part.instruction == "Runden Sie auf 2 Stellen."
    assert "Falsche Gruppe." in [mistake.message for band in part.key.wrong for mistake in band.mistakes]
