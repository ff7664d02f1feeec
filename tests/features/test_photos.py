import struct
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import imagecodecs
import numpy as np
import pytest
import tifffile
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from privml_cli.errors import InputError
from privml_cli.features.backbones import Backbone
from privml_cli.features.correlogram import ColourCorrelogram
from privml_cli.features.photos import find_photos, open_photo, thumbnail
from privml_cli.features.pixels import Pixels

pytestmark = pytest.mark.filterwarnings("ignore")
#: Four flat quarters, so that any turn or mirroring shows.
QUARTERS = np.array([[(250, 20, 20), (20, 200, 20)], [(20, 20, 250), (128, 128, 128)]], np.uint8)
PHOTO = Image.fromarray(QUARTERS).resize((96, 64), Image.Resampling.NEAREST)
#: PHOTO as HEIC, stored on its side as phones do. The HEIC library that privml uses cannot encode.
HEIC = Path(__file__).with_name("quarters.heic").read_bytes()


def quarters(photo):
    return np.asarray(photo.resize((2, 2), Image.Resampling.NEAREST), float)


def turned(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "JPEG"), ("CMYK", "JPEG"), ("RGBA", "PNG"), ("RGB", "WEBP"), ("RGB", "GIF")],
)
def test_colours_survive_any_mode_and_a_wrong_extension(mode, kind):
    PHOTO.convert(mode).save("photo.jpg", kind)
    assert quarters(open_photo(Path("photo.jpg"), 8)) == pytest.approx(QUARTERS, abs=8)


@pytest.mark.parametrize(("level", "dtype"), [(100, np.uint8), (100 * 257, np.uint16)])
def test_grey_of_8_and_16_bits(level, dtype):
    Image.fromarray(np.full((4, 4), level, dtype)).save("grey.png")
    assert open_photo(Path("grey.png")).getpixel((0, 0)) == (100, 100, 100)


def deep(samples, depth):
    """8-bit samples as a camera of that many bits gives them, or as floats up to that value."""
    if isinstance(depth, float):
        return (samples / 255 * depth).astype(np.float32)
    return np.rint(samples / 255 * (2**depth - 1)).astype(np.uint16 if depth <= 16 else np.uint32)


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.parametrize(
    ("name", "depth"),
    [
        *(("a.png", bits) for bits in (8, 10, 12, 14, 16)),
        *(("a.tif", d) for d in (12, 16, 32, 1.0, 255.0, 4095.0)),
    ],
)
def test_a_deep_picture_looks_as_it_does_in_8_bits(mode, name, depth):
    PHOTO.convert(mode).save("plain.png")
    options = {"photometric": "rgb"} if (name, mode) == ("a.tif", "RGB") else {}
    imagecodecs.imwrite(name, deep(np.asarray(PHOTO.convert(mode)), depth), **options)
    for read in (
        open_photo,
        Pixels().prepare,
        Backbone("resnet18").prepare,
        ColourCorrelogram().prepare,
        lambda path: Image.open(BytesIO(thumbnail(path))),
    ):
        assert np.array_equal(read(Path(name)), read(Path("plain.png")))


@pytest.mark.parametrize(
    ("stored", "options"),
    [
        (lambda rgb: np.moveaxis(rgb, 2, 0), {"planarconfig": "separate"}),
        (lambda rgb: rgb, {"byteorder": ">", "compression": "lzw"}),
        (np.rot90, {"extratags": [(274, "H", 1, 6)]}),
        (lambda rgb: np.dstack([rgb, np.full_like(rgb[..., 0], 65535)]), {"extrasamples": [2]}),
    ],
)
def test_deep_tiff_in_each_layout(stored, options):
    tifffile.imwrite("a.tif", stored(deep(np.asarray(PHOTO), 12)), photometric="rgb", **options)
    assert np.array_equal(open_photo(Path("a.tif")), PHOTO)


@pytest.mark.parametrize(
    ("samples", "dtype", "shades"),
    [
        ([-1000, 0, 1000], "i2", [0, 128, 255]),
        ([-3, 0, 3], "f4", [0, 128, 255]),
        ([0, 0.001, 0.002], "f8", [0, 128, 255]),
        ([-0.02, 0.5, 1.05], "f4", [0, 128, 255]),
        ([np.nan, 0.25, np.inf], "f4", [0, 64, 255]),
        ([0, 0, 0], "u2", [0, 0, 0]),
    ],
)
def test_signed_faint_and_overshooting_samples_stay_visible(samples, dtype, shades):
    tifffile.imwrite("a.tif", np.array([samples], dtype))
    assert np.asarray(open_photo(Path("a.tif")))[0, :, 0].tolist() == shades


def test_a_heic_photo_is_found_and_read():
    Path("phone").mkdir()
    Path("phone/IMG_1.HEIC").write_bytes(HEIC)
    photo = open_photo(*find_photos(Path("phone")), 8)
    assert photo.size == PHOTO.size
    assert quarters(photo) == pytest.approx(QUARTERS, abs=8)
    Path("cut.heic").write_bytes(HEIC[:-60])
    with pytest.raises((OSError, ValueError)):
        open_photo(Path("cut.heic"))


def test_what_is_transparent_is_white():
    Image.new("RGBA", (4, 4), (9, 9, 9, 0)).save("clear.png")
    assert open_photo(Path("clear.png")).getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize(("orientation", "degrees"), [(3, 180), (6, 90), (8, 270)])
def test_exif_rotation_is_undone(orientation, degrees):
    PHOTO.rotate(degrees, expand=True).save("turned.jpg", exif=turned(orientation))
    for photo in (
        open_photo(Path("turned.jpg")),
        Image.open(BytesIO(thumbnail(Path("turned.jpg")))),
    ):
        assert photo.size == PHOTO.size
        assert quarters(photo) == pytest.approx(QUARTERS, abs=8)


def test_50_megapixels_are_decoded_at_a_small_size():
    PHOTO.resize((8700, 5800), Image.Resampling.NEAREST).save("large.jpg")
    photo = open_photo(Path("large.jpg"), 224)
    assert photo.size == (1088, 725)
    assert quarters(photo) == pytest.approx(QUARTERS, abs=8)


@pytest.mark.parametrize("side", [13_100, 60_000])
def test_a_decompression_bomb_is_refused_unread(side):
    PHOTO.save(buffer := BytesIO(), "PNG")
    png = buffer.getvalue()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    Path("bomb.png").write_bytes(
        png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    )
    with pytest.raises(ValueError, match="more than 170 megapixels"):
        open_photo(Path("bomb.png"))


@settings(max_examples=150)
@given(st.sampled_from(["JPEG", "PNG", "TIFF", "WEBP"]), st.integers(0, 120), st.binary(max_size=3))
def test_a_damaged_file_opens_or_raises_what_marks_it_unreadable(kind, place, damage):
    PHOTO.save(buffer := BytesIO(), kind, exif=turned(6))
    content = buffer.getvalue()
    Path("damaged").write_bytes(content[:place] + damage + content[place + len(damage) :])
    with suppress(OSError, ValueError):
        assert open_photo(Path("damaged"), 8).mode == "RGB"


def test_photos_are_found_in_nested_folders_in_any_letter_case():
    for name in ["a/b/DEEP.JPG", "a/top.jpeg", "a/._top.jpeg", "a/__MACOSX/x.png", "a/c/notes.txt"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()
    assert find_photos(Path("a")) == [Path("a/top.jpeg"), Path("a/b/DEEP.JPG")]
    with pytest.raises(InputError, match="not a folder with photos"):
        find_photos(Path("a/c"))
