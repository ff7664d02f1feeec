"""The auto colour correlogram with Pillow's HSV and shifted arrays."""

import numpy as np
from PIL import Image


def correlogram(pixels, reach=4):
    hue, saturation, value = map(np.asarray, Image.fromarray(pixels).convert("HSV").split())
    colours = 8 * (hue >> 5) + 2 * (saturation >> 6) + (value >> 7)
    (height, width), padded = colours.shape, np.pad(colours, reach, constant_values=64)
    matches = np.zeros((reach + 1, height, width), np.uint8)
    for down in range(reach + 1):
        for right in range(-reach if down else 0, reach + 1):
            other = padded[reach + down :, reach + right :][:height, :width]
            matches[max(down, abs(right))] += colours == other
    bins = colours.ravel().astype(np.intp)
    counts = np.column_stack([np.bincount(bins, ring.ravel(), 64) for ring in matches])
    return (
        32 * counts[:, 1:] // np.maximum(8 * np.arange(1, reach + 1) * counts[:, :1], 1)
    ).ravel()
