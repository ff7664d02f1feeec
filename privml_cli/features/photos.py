"""Finds and decodes photos as people have them."""

import warnings
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from privml_cli.errors import InputError
from privml_cli.storage.files import files_under

SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".avif", ".heic"}
MAX_PIXELS = 170_000_000
#: A JPEG decoded at this multiple of the wanted size resizes to nearly the same pixels.
DRAFT_MARGIN = 2

# Pillow warns of photos within our limit and of damaged tags. Threads decode, so no `with` block.
warnings.filterwarnings("ignore", module=r"PIL\.")


def find_photos(folder: Path) -> list[Path]:
    """Every photo in `folder` and below."""
    photos = [path for path in files_under(folder) if path.suffix.lower() in SUFFIXES]
    if not photos:
        raise InputError(f"{folder} is not a folder with photos ({', '.join(sorted(SUFFIXES))}).")
    return photos


def by_stem(files: Iterable[Path]) -> dict[str, Path]:
    """The photos among `files`, by name without the extension."""
    return {path.stem.strip(): path for path in files if path.suffix.lower() in SUFFIXES}


def open_photo(path: Path, side: int | None = None) -> Image.Image:
    """An upright RGB image. With `side`, a large JPEG is decoded only as finely as that needs.

    Raises OSError or ValueError if the file is no readable photo.
    """
    try:
        with Image.open(path) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if side:
                image.draft("RGB", (DRAFT_MARGIN * side, DRAFT_MARGIN * side))
            upright = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise ValueError(f"it has more than {MAX_PIXELS // 10**6} megapixels") from None
    except SyntaxError as error:  # Pillow's word for a broken PNG or EXIF block
        raise ValueError(str(error)) from None
    if upright.mode.startswith("I"):
        upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    if upright.has_transparency_data:
        white = Image.new("RGBA", upright.size, "white")
        upright = Image.alpha_composite(white, upright.convert("RGBA"))
    return upright.convert("RGB")


def thumbnail(path: Path, side: int = 256) -> bytes:
    """A JPEG of the photo that fits in a square of `side`."""
    photo = open_photo(path, side // DRAFT_MARGIN)
    photo.thumbnail((side, side))
    photo.save(buffer := BytesIO(), "JPEG", quality=80)
    return buffer.getvalue()
