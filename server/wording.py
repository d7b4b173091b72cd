"""Words that the pages and the terminal share."""

VERDICTS = {
    "correct": "Correct",
    "partial": "Partly right",
    "incorrect": "Not quite",
    "unreadable": "Not marked",
    "review": "Compare your answer with this one",
}

REASONS = {
    "misconception": "Back to a slip of yours",
    "due": "Due for review",
    "new": "New skill",
    "weakest": "Keeping it fresh",
    "again": "Fresh numbers",
}

REFUSALS = {401: "Not signed in", 403: "Not allowed", 404: "Not found", 429: "One moment", 503: "One moment"}

_SPELLINGS = {"glm": "GLMs"}


def words(name: str) -> str:
    """An id such as `dropped-power-rule`, as a heading."""
    return _SPELLINGS.get(name) or sentence(name.replace("-", " ").replace("_", " ")) or "Questions"


def sentence(text: str) -> str:
    """With a capital first, and the rest as it is."""
    return text[:1].upper() + text[1:]
