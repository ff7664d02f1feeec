"""Plain text in LaTeX: how to write it so that it stays text, and about how wide it is."""

import re
from functools import cache

SYMBOLS = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    **{char: f"${char}$" for char in "<>|"},
    "\\": r"$\backslash$", "~": r"\~{}", "^": r"\^{}", '"': "''", "`": r"\`{}", "−": "$-$",
    "–": "--", "±": r"$\pm$", "†": r"$\dagger$", "‡": r"$\ddagger$", "≈": r"$\approx$",
    "≠": r"$\neq$", "→": r"$\to$", "✓": r"$\surd$", "↑": r"$\uparrow$",
    "↓": r"$\downarrow$", "·": r"$\cdot$", "²": "${}^2$", "³": "${}^3$", "×": r"$\times$",
    "°": r"${}^\circ$", "“": "``", "”": "''", "’": "'",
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
LONGEST_WORD = 30  # digits; a longer one may break
#: After the end of a row, `[` and `*` would be options of it; `!` and `?` would join a quote.
_TO_KEEP_APART = re.compile(r"^(?=[\[*])|(?<=[!?])(?=`)")


@cache
def escape(text: str, breakable: bool = False) -> str:
    """A `breakable` text may end a line within a word that is too long for one."""
    words = map(_breakable if breakable else _characters, text.split())
    latex = " ".join(words).replace("$$", "").replace("et al. ", r"et al.\ ")
    return _TO_KEEP_APART.sub("{}", latex)


@cache
def digits_wide(text: str) -> float:
    return sum(map(_width, text))


def _width(char: str) -> float:
    written = _character(char)
    return WIDE * len(written) if written.startswith("U+") else WIDTHS.get(char, WIDE)


def _breakable(word: str) -> str:
    joint = r"\allowbreak{}" if digits_wide(word) > LONGEST_WORD else ""
    return joint.join(map(_character, word))


def _characters(word: str) -> str:
    return "".join(map(_character, word))


@cache
def _character(char: str) -> str:
    if char in SYMBOLS or char.isascii():
        return SYMBOLS.get(char, char if char.isprintable() else " ")
    from pylatexenc.latexencode import unicode_to_latex

    # Beyond accents, Greek and mathematical symbols, the commands need packages that may be absent.
    latex = unicode_to_latex(char, unknown_char_policy="replace", unknown_char_warning=False)
    is_plain = re.fullmatch(r"\\ensuremath.*|\\[uvHcrdb]\W.*|\\[`'^\"~=.].+", latex)
    known = is_plain or char in "ıßæÆœŒøØłŁ—‘…§€£"
    return f"{{{latex}}}" if known else f"U+{ord(char):04X}"
