"""CT slices as archives compress them, and as deep pictures."""

from pathlib import Path

import imagecodecs
import numpy as np
import pytest

from privml_cli.errors import InputError
from privml_cli.inputs.formats.slices import read_slice

pydicom = pytest.importorskip("pydicom")
from tests.samples.slices import write_dicom  # noqa: E402

STORED = np.random.default_rng(0).integers(-200, 1500, (32, 32)).astype("i2")


def compressed(syntax, frame, bits):
    scan = pydicom.dcmread(write_dicom("plain.dcm", STORED))
    scan.file_meta.TransferSyntaxUID = syntax
    scan.BitsStored, scan.HighBit = bits, bits - 1
    scan.PixelData = pydicom.encaps.encapsulate([frame])
    scan["PixelData"].VR = "OB"
    scan.save_as("compressed.dcm")
    return Path("compressed.dcm")


def lossless(bits, predictor=1):
    unsigned = STORED.view("u2") & (2**bits - 1)
    return imagecodecs.jpeg8_encode(
        unsigned, lossless=True, predictor=predictor, bitspersample=bits
    )


@pytest.mark.parametrize(
    ("syntax", "frame", "bits"),
    [
        (pydicom.uid.JPEGLosslessSV1, lossless(16), 16),
        (pydicom.uid.JPEGLosslessSV1, lossless(12), 12),
        (pydicom.uid.JPEGLossless, lossless(16, predictor=6), 16),
        (pydicom.uid.JPEGLSLossless, imagecodecs.jpegls_encode(STORED.view("u2")), 16),
    ],
    ids=["first-order", "12 bits", "another predictor", "JPEG-LS"],
)
def test_a_compressed_slice_equals_the_plain_one(syntax, frame, bits):
    found = read_slice(compressed(syntax, frame, bits))
    assert np.array_equal(found.attenuation, read_slice(Path("plain.dcm")).attenuation)


@pytest.mark.parametrize(
    "frame", [lossless(16)[:900], bytes(40) + lossless(16)[40:]], ids=["cut", "header"]
)
def test_a_damaged_frame_is_refused(frame):
    with pytest.raises(InputError, match="cannot be read"):
        read_slice(compressed(pydicom.uid.JPEGLosslessSV1, frame, 16))


def test_12_bits_in_a_colour_picture_keep_their_shades():
    ramp = np.arange(4096, dtype="u2").reshape(64, 64)
    imagecodecs.imwrite("a.png", np.dstack([ramp] * 3))
    assert read_slice(Path("a.png")).attenuation == pytest.approx(2 * ramp / 4095, abs=0.01)
