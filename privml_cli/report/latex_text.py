"""Plain text in LaTeX: how to write it so that it stays text, and about how wide it is."""

import re
from functools import cache

SYMBOLS = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    **{char: f"${char}$" for char in "<>|"},
    **{char: f"{{{char}}}" for char in "[]*"},
    "\\": r"$\backslash$", "~": r"\~{}", "^": r"\^{}", '"': "''", "`": r"\`{}", "−": "$-$",
    "–": "--", "±": r"$\pm$", "†": r"$\dagger$", "‡": r"$\ddagger$", "≈": r"$\approx$",
    "≠": r"$\neq$", "→": r"$\to$", "✓": r"$\surd$",
}  # fmt: skip
#: Widths in Computer Modern, as multiples of a digit's. Any other character counts as WIDE.
WIDTHS = {
    **dict.fromkeys(".,:;!'|il[]", 0.57),
    **dict.fromkeys(" -fjI", 0.69),
    **dict.fromkeys("()rst", 0.8),
    **dict.fromkeys("cez†‡", 0.9),
    **dict.fromkeys("0123456789ago/–*J", 1.0),
    **dict.fromkeys("bdhknpquvxyS", 1.12),
    **dict.fromkeys("%m", 1.67),
    **dict.fromkeys("MW→—", 2.0),
}
WIDE = 1.53


def escape(text: str) -> str:
    text = re.sub(r"`(privml [^`]+)`", r"\1", " ".join(text.split()))
    return "".join(map(_character, text)).replace("$$", "")


@cache
def digits_wide(text: str) -> float:
    return sum(WIDTHS.get(char, WIDE) for char in text)


@cache
def _character(char: str) -> str:
    if char in SYMBOLS or char.isascii():
        return SYMBOLS.get(char, char if char.isprintable() else " ")
    from pylatexenc.latexencode import unicode_to_latex

    # Beyond accents, Greek and mathematical symbols, the commands need packages that may be absent.
    latex = unicode_to_latex(char, unknown_char_policy="replace", unknown_char_warning=False)
    is_plain = re.fullmatch(r"\\ensuremath.*|\\[uvHcrdb]\W.*|\\[`'^\"~=.].+", latex)
    known = is_plain or char in "ßæÆœŒøØłŁ—‘’“”…°²³×·§€£"
    return f"{{{latex}}}" if known else f"U+{ord(char):04X}"
