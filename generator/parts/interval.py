"""Two numbers that bound an interval."""

from collections.abc import Mapping, Sequence

from paribus.generator.algebra.quantity import Quantity
from paribus.generator.algebra.rounding import fixed
from paribus.generator.asked import Asked, part
from paribus.generator.draft import Draft
from paribus.generator.forms import IntervalForm
from paribus.generator.keying.gaps import gaps_key
from paribus.generator.keying.number_key import number_key, rounding_instruction, usual_decimals
from paribus.generator.keying.options import choice_among
from paribus.generator.keying.working import own_fit_step, working
from paribus.generator.quantities.arithmetic import with_mistakes
from paribus.grader.keys.choice import Option
from paribus.grader.keys.number import IntervalKey, WrongInterval

Ends = Sequence[Quantity | float]


def _written(ends: Sequence[str]) -> str:
    return f"{ends[0]} to {ends[1]}"


def ask_interval(
    draft: Draft, ends: Ends, *, decimals: int | None = None, mistakes: Mapping[str, Ends] | None = None
) -> Asked:
    lower, upper = sorted(  # a falling function of an interval's ends swaps them
        with_mistakes(end, {name: wrong[side] for name, wrong in (mistakes or {}).items()})
        for side, end in enumerate(ends)
    )
    width = upper.exact() - lower.exact()
    places = usual_decimals(width) if decimals is None else decimals
    keyed = [number_key(draft, end, places) for end in (lower, upper)]
    both, _ = gaps_key(draft, keyed, _written)
    answers = [end.key.answer for end in keyed]
    wrong = tuple(WrongInterval(min(made.values), max(made.values), made.mistakes) for made in both.wrong)

    def option(low: float, high: float) -> str:
        return _written([fixed(low, places), fixed(high, places)])

    # Too wide, too narrow or shifted: neither the width nor the centre points to the key.
    centre = lower.exact() + width / 2
    spare = [
        Option(option(middle - scale * width / 2, middle + scale * width / 2))
        for scale, shift in ((1.3, 0), (1.55, 0), (2, 0), (0.7, 0), (0.84, 0), (1.2, 0.5), (0.8, -0.5))
        for middle in [centre + shift * width]
    ]
    options = choice_among(
        draft,
        _written(answers),
        [Option(option(made.lower, made.upper), False, made.mistakes) for made in wrong],
        spare,
        size=lambda text: float(text.split()[2]) - float(text.split()[0]),
    )
    steps = working(draft, list(zip((lower, upper), answers, strict=True)))
    return Asked(
        IntervalForm(places),
        IntervalKey(keyed[0].key, keyed[1].key, f"[{answers[0]}, {answers[1]}]", wrong),
        f"{draft.say('both-ends')} {rounding_instruction(draft, keyed[0])}",
        [*own_fit_step(draft, lower), *steps] if keyed[0].own_fit else steps,
        options,
    )


interval = part(ask_interval)
