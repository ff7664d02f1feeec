"""Text that a spreadsheet would run as a formula is stored behind an apostrophe."""

import re

_NUMBER = r"[-+]?(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][-+]?\d++)?"
#: Text that only looks guarded gets one more apostrophe, so that all text reads back as it was.
_needs_guard = re.compile(rf"'*+(?=\s*[=+\-@]|[\t\r])(?!{_NUMBER}\Z)").match


def guarded(text: str) -> str:
    return f"'{text}" if _needs_guard(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text) else text
