"""One CT slice, from a DICOM file or an ordinary image."""

import warnings
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pi_heif import register_heif_opener
from PIL import Image, ImageOps

from privml_cli.errors import InputError
from privml_cli.features.deep_pictures import open_deep
from privml_cli.inputs.formats import lossless_jpeg
from privml_cli.inputs.formats.bio_extra import library_for
from privml_cli.storage.archives import check_growth, inflated_sizes

MAX_SIDE = 8192
META_GROUP = 2
#: An image has no units. Its darkest pixel stands for air, its brightest for +1000 HU.
WHITE = 2.0
IMAGE_WIDTH_MM = 300.0

register_heif_opener()


@dataclass(frozen=True)
class Slice:
    attenuation: np.ndarray  #: a square, with air at 0 and water at 1
    width_mm: float


def read_slice(path: Path) -> Slice:
    with path.open("rb") as file:
        is_dicom = file.read(132)[128:] == b"DICM" or path.suffix.lower() in {".dcm", ".ima"}
    with warnings.catch_warnings(action="ignore"):
        found = _dicom(path) if is_dicom else _image(path)
    if not (np.isfinite(found.attenuation).all() and found.attenuation.any()):
        raise InputError(f"{path} is blank, or has pixels that are no numbers. Give another slice.")
    return found


def _dicom(path: Path) -> Slice:
    pydicom = library_for(path, "pydicom")
    lossless_jpeg.register(pydicom)
    try:
        _check_deflated(path, pydicom)
        scan = pydicom.dcmread(path, force=True)
        _check_header(path, scan)
        if "TransferSyntaxUID" not in scan.file_meta:
            scan.file_meta.TransferSyntaxUID = pydicom.uid.ImplicitVRLittleEndian
        stored = scan.pixel_array
        hounsfield = stored * float(scan.RescaleSlope) + float(scan.RescaleIntercept)
        down, across = map(float, scan.get("PixelSpacing") or [IMAGE_WIDTH_MM / scan.Columns] * 2)
        padding = scan.get("PixelPaddingValue")
        return _squared(np.where(stored == padding, 0, 1 + hounsfield / 1000), down, across)
    except InputError:
        raise
    except Exception as error:  # pydicom parses lazily, and fails with many types of error
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"{path} cannot be read ({cause}). Export it uncompressed.") from None


def _check_deflated(path: Path, pydicom: Any) -> None:
    """pydicom inflates all that follows the meta group before any header can be checked."""
    with path.open("rb") as file:
        pydicom.filereader.read_preamble(file, force=True)
        meta = pydicom.filereader.read_dataset(
            file, False, True, stop_when=lambda tag, *_: tag.group != META_GROUP
        )
        if meta.get("TransferSyntaxUID") == pydicom.uid.DeflatedExplicitVRLittleEndian:
            check_growth(path, inflated_sizes(file.read(), -zlib.MAX_WBITS))


def _check_header(path: Path, scan: Any) -> None:
    if "PixelData" not in scan:
        raise InputError(f"{path} is no DICOM image, or is cut short. Give one CT slice.")
    _check_shape(path, scan.Columns, scan.Rows, int(scan.get("NumberOfFrames") or 1))
    if scan.get("Modality") != "CT" or "RescaleIntercept" not in scan or scan.SamplesPerPixel != 1:
        raise InputError(f"{path} holds no Hounsfield units. Give a CT slice, or save it as PNG.")


def _image(path: Path) -> Slice:
    try:
        with Image.open(path) as image:
            _check_shape(path, *image.size, getattr(image, "n_frames", 1))
            upright = ImageOps.exif_transpose(image)
        if not upright.mode.startswith(("I", "F")):  # Pillow keeps the depth of grey alone
            upright = open_deep(path, MAX_SIDE**2) or upright
    except Image.DecompressionBombError:
        raise _too_large(path) from None
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise InputError(f"{path} is neither DICOM nor a readable image. Save it as PNG.") from None
    if upright.has_transparency_data and not upright.mode.startswith("I"):
        black = Image.new("RGBA", upright.size, "black")
        upright = Image.alpha_composite(black, upright.convert("RGBA"))
    grey = np.asarray(upright.convert("F"), float)
    pixel = IMAGE_WIDTH_MM / max(grey.shape)
    return _squared(WHITE * (grey - grey.min()) / (np.ptp(grey) or 1), pixel, pixel)


def _check_shape(path: Path, width: int, height: int, frames: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise _too_large(path)
    if frames > 1:
        raise InputError(f"{path} holds {frames} frames. Export one slice.")


def _too_large(path: Path) -> InputError:
    return InputError(f"{path} has over {MAX_SIDE} pixels a side, the limit. Shrink it.")


def _squared(attenuation: np.ndarray, down: float, across: float) -> Slice:
    """With square pixels, and air around the shorter side. `down` and `across` are in mm."""
    if not (down > 0 and across > 0):
        raise ValueError("its pixel spacing is not positive")
    height, width = attenuation.shape[0] * down, attenuation.shape[1] * across
    side, extent = max(attenuation.shape), max(height, width)
    size = (max(round(side * width / extent), 1), max(round(side * height / extent), 1))
    image = Image.fromarray(attenuation.clip(min=0).astype(np.float32))
    square = Image.new("F", (side, side))
    corner = ((side - size[0]) // 2, (side - size[1]) // 2)
    square.paste(image.resize(size, Image.Resampling.BILINEAR), corner)
    return Slice(np.asarray(square, float), extent)
