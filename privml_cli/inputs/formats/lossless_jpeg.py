"""A decoding plugin for pydicom: JPEG Lossless and JPEG-LS, as hospital archives store CT."""

from functools import cache
from typing import Any

import imagecodecs
import numpy as np

#: The decoder for each transfer syntax.
DECODERS: dict[str, Any] = {
    "1.2.840.10008.1.2.4.57": imagecodecs.jpeg8_decode,
    "1.2.840.10008.1.2.4.70": imagecodecs.jpeg8_decode,
    "1.2.840.10008.1.2.4.80": imagecodecs.jpegls_decode,
    "1.2.840.10008.1.2.4.81": imagecodecs.jpegls_decode,
}
END_OF_IMAGE = b"\xff\xd9"


@cache
def register(pydicom: Any) -> None:
    for syntax in DECODERS:
        pydicom.pixels.get_decoder(syntax).add_plugin("privml", (__name__, decode_frame.__name__))


def is_available(syntax: str) -> bool:
    """pydicom asks this of each plugin."""
    return syntax in DECODERS


def decode_frame(source: bytes, runner: Any) -> bytes:
    """One grey frame. The header's size bounds what is decoded."""
    if END_OF_IMAGE not in source[-16:]:  # the decoder would make up the missing rows
        raise ValueError("its picture is cut short")
    frame = np.empty((runner.rows, runner.columns), f"<u{runner.bits_allocated // 8}")
    return DECODERS[runner.transfer_syntax](source, out=frame).tobytes()
