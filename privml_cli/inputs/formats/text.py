"""From a file's bytes to its text."""

from pathlib import Path

from bs4.dammit import UnicodeDammit

from privml_cli.errors import InputError

MAX_BYTES = 4 * 2**30


def read_text(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES >> 30} GB. Save it as .npz instead.")
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as UTF-8 text.")
    return text.rstrip("\x1a")  # the end-of-file mark of DOS
