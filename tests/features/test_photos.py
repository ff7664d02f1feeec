import struct
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from privml_cli.errors import InputError
from privml_cli.features.photos import find_photos, open_photo, thumbnail

pytestmark = pytest.mark.filterwarnings("ignore")
#: Four flat quarters, so that any turn or mirroring shows.
QUARTERS = np.array([[(250, 20, 20), (20, 200, 20)], [(20, 20, 250), (128, 128, 128)]], np.uint8)
PHOTO = Image.fromarray(QUARTERS).resize((96, 64), Image.Resampling.NEAREST)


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
