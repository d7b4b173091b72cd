"""Why a draft is thrown away."""

from paribus.grader.errors import ParibusError


class Unsound(Exception):
    """This draft breaks a rule that another draw, or more printed digits, may meet."""

    def __init__(self, rule: str, *, more_digits: bool = False) -> None:
        super().__init__(rule)
        self.rule = rule
        self.more_digits = more_digits
        self.where: tuple[str | int, ...] | int | None = None  # a setting, or a line of the file


class NoSoundVersion(ParibusError):
    """Every draft broke a rule."""


def require(condition: object, rule: str) -> None:
    if not condition:
        raise Unsound(rule)
