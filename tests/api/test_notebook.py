import pytest
from support.authoring import exercise_text, write

import paribus

STORY = """
    subjects: shops
    data: shops.csv
    variables:
      sales: {label: sales, unit: dollars, effects: {size: up}}
      size: {label: LABEL, unit: shelves}
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_problem_shows_without_its_key_and_repeats_with_its_seed():
    problem = paribus.generate("polynomials.effect-at", story="wages", seed=3)
    assert "Answer:" not in problem._repr_html_()
    assert "Answer:" in problem.solution._repr_html_()
    assert problem == paribus.generate("polynomials.effect-at", story="wages", seed=3)
    assert problem != paribus.generate("polynomials.effect-at", story="wages")


def test_answers_come_in_order_by_part_or_as_a_dict():
    problem = paribus.generate("dummies.inference", seed=1)
    a, b, ends = problem.answers["a"], problem.answers["b"], problem.parts[2].key
    verdicts = problem.grade(a, None, c=(ends.lower.value, ends.upper.value))
    assert [verdict.score for verdict in verdicts.values()] == [1, 0, 1, 0]
    assert problem.grade({"b": b}) == problem.grade(b=float(b))
    for in_order, by_part in [((1,) * 5, {}), ((1,), {"a": 1}), ((), {"z": 1})]:
        with pytest.raises(paribus.ParibusError):
            problem.grade(*in_order, **by_part)


def test_what_was_typed_stays_text_in_the_table_of_verdicts():
    verdicts = paribus.generate("logs.doubling", seed=1).grade()
    verdicts["a"] = paribus.Verdict("partial", 0.25, message="<b>", read_as="<i>")
    table = verdicts._repr_html_().partition("</style>")[2]
    assert all(text in table for text in ("25% credit", "&lt;b&gt;", "&lt;i&gt;"))


def test_an_edit_to_an_exercise_a_story_or_its_data_shows_at_the_next_call(tmp_path):
    def ask(word, label, slope):
        head = f"model: sales ~ size\nstories: [shops]\ndata: whole\nlet: {{word: {word}}}"
        body = "{{ word }} {{ size.label }} {{ data() }} {{ number(coef(size)) }}"
        write(tmp_path, "exercises/own.md", exercise_text(head, body))
        write(tmp_path, "stories/shops.yaml", STORY.replace("LABEL", label))
        # The noise is orthogonal to size, so the slope is exact.
        rows = (f"{50 + slope * size + (1, -1, -1, 1)[size % 4]},{size}\n" for size in range(12))
        write(tmp_path, "stories/shops.csv", "sales,size\n" + "".join(rows))
        problem = paribus.generate("own", seed=1)
        assert f"{word} {label}" in problem._repr_html_()
        assert problem.parts[0].key.value == pytest.approx(slope)
        assert problem.data["sales"][1] == 49 + slope

    ask(111, "width", 2)
    ask(222, "depth", 3)


@pytest.mark.parametrize("settings", [{"layout": "spss"}, {"lay_out": "r"}])
def test_a_bad_setting_is_named_without_a_traceback(settings):
    with pytest.raises(paribus.ParibusError) as raised:
        paribus.generate("logs.doubling", **settings)
    (shown,) = raised.value._render_traceback_()
    assert "layout" in shown
