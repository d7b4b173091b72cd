"""What LaTeX's commands and characters stand for."""

import unicodedata
from string import digits

from paribus.publisher.markup.formula import Atom, Mark, Role, Row

WITH_LIMITS = {"min", "max", "lim", "sup", "inf"}  # whose subscript stands beneath them
_FUNCTIONS = WITH_LIMITS | {
    "log", "ln", "lg", "exp", "Pr", "arg", "det", "dim", "ker", "deg", "gcd", "liminf", "limsup",
    "sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh",
}  # fmt: skip
SPACES = {
    ",": 0.17, "thinspace": 0.17, ":": 0.22, ">": 0.22, ";": 0.28, " ": 0.33, "\n": 0.33, "!": 0.0,
    "enspace": 0.5, "quad": 1.0, "qquad": 2.0,
}  # fmt: skip
EMS = {"em": 1, "ex": 0.43, "pt": 0.1, "mm": 0.285, "cm": 2.85, "in": 7.2}
# These change only how a formula looks, and are passed over.
HINTS = {"displaystyle", "textstyle", "scriptstyle", "middle", "nonumber", "notag", "hline"} | {
    size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")
}
ACCENTS: dict[str, Mark] = {
    "hat": "hat", "widehat": "hat", "tilde": "tilde", "widetilde": "tilde", "check": "caron",
    "dot": "dot", "ddot": "dot.double", "vec": "arrow", "overrightarrow": "arrow",
    "bar": "overline", "overline": "overline", "underline": "underline",
    "overbrace": "overbrace", "underbrace": "underbrace", "boxed": "boxed",
}  # fmt: skip
# The alphabets have Unicode's names. "" is upright.
MATH_ALPHABETS = {
    "mathrm": "",
    "mathit": "ITALIC",
    "mathbf": "BOLD",
    "boldsymbol": "BOLD ITALIC",
    "bm": "BOLD ITALIC",
    "mathbb": "DOUBLE-STRUCK",
    "mathcal": "SCRIPT",
    "mathscr": "SCRIPT",
    "pmb": "BOLD ITALIC",
    "mathsf": "SANS-SERIF",
    "mathtt": "MONOSPACE",
}
ALPHABET_SWITCHES = {"rm": "", "it": "ITALIC", "bf": "BOLD", "cal": "SCRIPT"}  # as in {\rm SE}
TEXT_ALPHABETS = {
    "text": "",
    "textrm": "",
    "mbox": "",
    "textit": "ITALIC",
    "textbf": "BOLD",
    "textsf": "SANS-SERIF",
    "texttt": "MONOSPACE",
}
TEXT_ESCAPES = {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", ",": "\u2009"} | {
    character: character for character in "&%$#_{} "
}
# Each with its brackets and the sides of its columns. Aligned equations have no sides of their own.
ENVIRONMENTS = {
    **dict.fromkeys(("aligned", "align", "align*", "split"), ("", "", "")),
    **dict.fromkeys(("equation", "equation*", "gather", "gather*", "gathered"), ("", "c", "")),
    **dict.fromkeys(("matrix", "smallmatrix", "array"), ("", "c", "")),
    **dict.fromkeys(("eqnarray", "eqnarray*"), ("", "rcl", "")),
    "cases": ("{", "l", ""),
    "pmatrix": ("(", "c", ")"),
    "bmatrix": ("[", "c", "]"),
    "Bmatrix": ("{", "c", "}"),
    "vmatrix": ("|", "c", "|"),
    "Vmatrix": ("‖", "c", "‖"),
}

_CHARACTERS = {"-": "−", "*": "∗", "'": "′"}
_COMMANDS = {character: character for character in "&%$#_{}"} | {
    "|": "‖", "vert": "|", "lvert": "|", "rvert": "|", "dots": "…", "ldots": "…", "cdots": "⋯", "cdot": "⋅",
    "sim": "∼", "lt": "<", "gt": ">", "ne": "≠", "le": "≤", "ge": "≥", "to": "→", "implies": "⟹", "iff": "⟺",
    "prime": "′", "epsilon": "ϵ", "varepsilon": "ε", "perp": "⊥", "top": "⊤", "colon": ":",
}  # fmt: skip
_ROLES: dict[Role, str] = {
    "binary": "+−±∓×⋅·÷∗∪∩∘⊗⊕∧∨",
    "relation": "=<>≤≥≠≈∼≃≅≡∝∈∉⊂⊆∣⊥→←↔⇒⇐⇔⟹⟺⟶⟵↦≪≫⩽⩾≲≳≜⊃⊇∥:",
    "open": "([{⟨⌊⌈",
    "close": ")]}⟩⌋⌉",
    "comma": ",;",
    "large": "∑∏∫∬⋃⋂",
}


def character_atom(character: str) -> Atom:
    character = _CHARACTERS.get(character, character)
    if character.isalpha():  # TeX sets capital Greek upright
        return Atom("text" if "Α" <= character <= "Ω" else "variable", character)
    return Atom(next((role for role, members in _ROLES.items() if character in members), "symbol"), character)


def command_symbol(name: str) -> Row:
    """The symbol that a command names, or nothing if there is none."""
    if name in _FUNCTIONS:
        return (Atom("function", name),)
    if name in _COMMANDS:
        return (character_atom(_COMMANDS[name]),)
    from latex2mathml.symbols_parser import convert_symbol

    code = convert_symbol("\\" + name)
    if not code or unicodedata.combining(character := chr(int(code, 16))):  # an accent that we can't place
        return ()
    return (character_atom(character),)


def in_alphabet(text: str, alphabet: str) -> str:
    """Letters as Unicode's bold, script and other mathematical letters, which every format can print."""
    return "".join(_letter_in(alphabet, c) if c.isalpha() else c for c in text) if alphabet else text


def digits_in(number: str, alphabet: str) -> str:
    """As in a bold 0 or the indicator 𝟙. Unicode's digits have no italic."""
    font = alphabet.removesuffix(" ITALIC")
    if font not in ("BOLD", "DOUBLE-STRUCK"):
        return number
    return "".join(
        unicodedata.lookup(f"MATHEMATICAL {font} {unicodedata.name(c)}") if c in digits else c for c in number
    )


def _letter_in(alphabet: str, letter: str) -> str:
    name = unicodedata.name(letter, "").partition(" ")[2].replace("LETTER ", "")
    # A few letters, such as ℝ, entered Unicode early and lack the prefix.
    for full_name in (f"MATHEMATICAL {alphabet} {name}", f"{alphabet} {name}"):
        try:
            return unicodedata.lookup(full_name)
        except KeyError:
            continue
    return "ℎ" if (alphabet, letter) == ("ITALIC", "h") else letter
