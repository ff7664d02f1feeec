"""From a file's bytes to its text."""

from pathlib import Path

from charset_normalizer import from_bytes

from privml_cli.errors import InputError

MAX_BYTES = 4 * 2**30


def read_text(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES >> 30} GB. Save it as .npz instead.")
    encodings = ["utf_8", "utf_16", "cp1252"]
    text = from_bytes(path.read_bytes(), cp_isolation=encodings, threshold=1.0).best()
    if text is None:
        raise InputError(f"{path} is not a text file. Save it as UTF-8 text.")
    return str(text)
