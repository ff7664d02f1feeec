"""Finds and decodes photos as people have them."""

import logging
import warnings
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

import numpy as np
from pi_heif import register_heif_opener
from PIL import Image, ImageOps

from privml_cli.errors import InputError
from privml_cli.features.deep_pictures import eight_bits, open_deep
from privml_cli.storage.files import files_under

SUFFIXES = {
    ".jpg", ".jpeg", ".png", ".bmp", ".gif", ".tif", ".tiff", ".webp",
    ".avif", ".heic", ".heif", ".hif",
}  # fmt: skip
MAX_PIXELS = 170_000_000
#: A JPEG decoded at this multiple of the wanted size resizes to nearly the same pixels.
DRAFT_MARGIN = 2

# Pillow warns of photos within our limit and of damaged tags. Threads decode, so no `with` block.
warnings.filterwarnings("ignore", module=r"PIL\.")
logging.getLogger("tifffile").setLevel(logging.CRITICAL)
register_heif_opener()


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
        upright = open_deep(path, MAX_PIXELS) or _open_with_pillow(path, side)
    except Image.DecompressionBombError:
        raise ValueError(f"it has more than {MAX_PIXELS // 10**6} megapixels") from None
    except (OSError, MemoryError):
        raise
    except Exception as error:  # each decoder has its own types of error for a damaged file
        raise ValueError(" ".join(str(error).split()) or "it is damaged") from None
    if upright.has_transparency_data:
        white = Image.new("RGBA", upright.size, "white")
        upright = Image.alpha_composite(white, upright.convert("RGBA"))
    return upright.convert("RGB")


def _open_with_pillow(path: Path, side: int | None) -> Image.Image:
    with Image.open(path) as image:
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        if side:
            image.draft("RGB", (DRAFT_MARGIN * side, DRAFT_MARGIN * side))
        upright = ImageOps.exif_transpose(image)
    is_deep = upright.mode.startswith(("I", "F"))
    return Image.fromarray(eight_bits(np.asarray(upright))) if is_deep else upright


def thumbnail(path: Path, side: int = 256) -> bytes:
    """A JPEG of the photo that fits in a square of `side`."""
    photo = open_photo(path, side // DRAFT_MARGIN)
    photo.thumbnail((side, side))
    photo.save(buffer := BytesIO(), "JPEG", quality=80)
    return buffer.getvalue()
