"""What every kind of part shares: its id, its points and the author's own words in the solution.

The grader loads the module of a kind that has its own key, so this imports no numerical library.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from paribus.generator.blocks import Block
from paribus.generator.forms import CodeForm, EssayForm, Form
from paribus.grader.errors import ParibusError
from paribus.grader.keys import ChoiceKey, CustomKey, Key

if TYPE_CHECKING:
    from paribus.generator.algebra.quantity import Quantity
    from paribus.generator.draft import Draft


@dataclass
class Asked:
    """A part, before it has found its place in the text."""

    form: Form
    key: Key
    instruction: str
    solution: list[Block]
    as_choice: ChoiceKey | None = None
    quantity: "Quantity | None" = None  # of a typed number, which later parts may build on
    id: str = ""
    points: float = 1

    def __post_init__(self) -> None:
        if not isinstance(self.key, Key):
            raise ParibusError("a kind with its own key gives `key.stored()` to Asked.")
        if isinstance(self.key, CustomKey) and isinstance(self.form, EssayForm | CodeForm):
            raise ParibusError("an essay is marked by hand and code is run, so neither takes another key.")


def part(make: Callable[..., Asked]) -> Callable[..., str]:
    """`make` as exercises call it. `why` opens the derived solution, and `solution` replaces it."""

    def ask(
        draft: "Draft",
        /,
        *args: Any,
        id: str = "",
        points: float = 1,
        why: str = "",
        solution: str = "",
        **kwargs: Any,
    ) -> str:
        asked = make(draft, *args, **kwargs)
        asked.id, asked.points = str(id) or chr(ord("a") + len(draft.asked)), float(points)
        is_plain = asked.id.replace("-", "").replace("_", "").isalnum()
        if not is_plain or any(asked.id == other.id for other in draft.asked):
            raise ParibusError(
                f"give this part an id of its own, made of letters and digits, in place of '{asked.id}'."
            )
        if asked.points <= 0:
            raise ParibusError("a part's points must be above 0.")
        if why or solution:
            asked.solution = [*draft.blocks(str(why)), *(draft.blocks(str(solution)) or asked.solution)]
        draft.asked.append(asked)
        if asked.quantity:
            draft.answers[asked.id] = asked.quantity
        return draft.place(asked)

    return ask
