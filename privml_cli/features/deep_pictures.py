"""Pictures with more than 8 bits a sample, from microscopes, scanners and raw converters."""

from pathlib import Path

import imagecodecs
import numpy as np
from PIL import ExifTags, Image, ImageOps
from tifffile import EXTRASAMPLE, PHOTOMETRIC, TiffFile

PNG = b"\x89PNG"
PNG_DEPTH_BYTE = 24
TIFF = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
COLOUR_CHANNELS: dict[int, int] = {
    PHOTOMETRIC.MINISWHITE: 1,
    PHOTOMETRIC.MINISBLACK: 1,
    PHOTOMETRIC.RGB: 3,
}
#: The values at which whole-numbered samples of 8, 10, 12, ... 32 bits would overflow.
RANGES = [2**bits for bits in range(8, 33, 2)]
#: Filters and colour transforms carry floats past black and white, by up to this share.
OVERSHOOT = 0.25
#: A picture that stays below this share of its range does not use that range.
NEARLY_BLACK = 1 / 16


def open_deep(path: Path, max_pixels: int) -> Image.Image | None:
    """A deep PNG or TIFF in 8 bits, upright. None for any other file.

    Pillow keeps only the upper byte of deep colour, and cannot open colour in floats.
    """
    with path.open("rb") as file:
        header = file.read(PNG_DEPTH_BYTE + 1)
    if header.startswith(PNG) and header[PNG_DEPTH_BYTE:] == b"\x10":
        return _png(path, max_pixels)
    return _tiff(path, max_pixels) if header.startswith(TIFF) else None


def eight_bits(samples: np.ndarray) -> np.ndarray:
    """Samples as bytes. What is no number is black.

    Files seldom say how many of their bits are in use, so the range is the least that holds the
    brightest sample: 0 to 1 for floats, or that of 8, 10, 12, ... bits. A picture that fits none,
    such as one of signed values, is stretched from its darkest to its brightest sample.
    """
    finite = samples[np.isfinite(samples)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    ranges, slack = ([1, *RANGES], OVERSHOOT) if samples.dtype.kind == "f" else (RANGES, 0.0)
    size: float = next((r for r in ranges if high < r * (1 + slack)), 0)
    if size and low >= -slack * size and high >= NEARLY_BLACK * size:
        low = 0
    else:
        size = high - low or 1
    levels = np.subtract(samples, low, dtype=np.float64) * (256 / size)
    return np.nan_to_num(levels, copy=False).clip(0, 255).astype(np.uint8)


def _png(path: Path, max_pixels: int) -> Image.Image:
    with Image.open(path) as image:
        if image.width * image.height > max_pixels:
            raise Image.DecompressionBombError
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    samples = np.atleast_3d(imagecodecs.png_decode(path.read_bytes()))
    colours = 3 if samples.shape[2] >= 3 else 1
    return _picture(eight_bits(samples[..., :colours]), samples[..., colours:], orientation)


def _tiff(path: Path, max_pixels: int) -> Image.Image | None:
    with TiffFile(path) as file:
        page = file.pages.first
        colours = COLOUR_CHANNELS.get(page.photometric)
        is_premultiplied = EXTRASAMPLE.ASSOCALPHA in page.extrasamples  # left to Pillow
        if not colours or is_premultiplied or np.max(page.bitspersample) <= 8:
            return None
        if (
            page.size > max_pixels * (colours + 1)
            or page.imagelength * page.imagewidth > max_pixels
        ):
            raise Image.DecompressionBombError
        samples = page.asarray()
        samples = np.moveaxis(samples, page.axes.index("S"), -1) if "S" in page.axes else samples
        samples = samples.reshape(page.imagelength, page.imagewidth, -1)
        shades = eight_bits(samples[..., :colours])
        has_alpha = EXTRASAMPLE.UNASSALPHA in page.extrasamples[:1]
        return _picture(
            ~shades if page.photometric == PHOTOMETRIC.MINISWHITE else shades,
            samples[..., colours : colours + has_alpha],
            page.tags.valueof("Orientation", 1),
        )


def _picture(shades: np.ndarray, alpha: np.ndarray, orientation: int) -> Image.Image:
    """`shades` and `alpha` have a last axis of channels, which for `alpha` may be empty."""
    channels = np.concatenate([shades, eight_bits(alpha)], axis=2)
    picture = Image.fromarray(channels[..., 0] if channels.shape[2] == 1 else channels)
    picture.getexif()[ExifTags.Base.Orientation] = int(orientation)
    return ImageOps.exif_transpose(picture)
