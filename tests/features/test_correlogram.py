import colorsys
from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from privml_cli.features.correlogram import correlogram


def colour_of(pixel):
    high, low = int(max(pixel)), int(min(pixel))
    hue = Fraction(colorsys.rgb_to_hsv(*map(float, pixel))[0]).limit_denominator(2000)
    return 8 * int(8 * hue) + 2 * (255 * (high - low) // max(high, 1) // 64) + high // 128


@given(seed=st.integers(0, 999), height=st.integers(1, 14), width=st.integers(1, 14))
def test_correlogram_equals_a_count_of_all_pairs(seed, height, width):
    rng = np.random.default_rng(seed)
    palette = rng.choice(np.array([0, 64, 85, 127, 128, 191, 200, 255], np.uint8), (3, 3))
    pixels = palette[rng.integers(3, size=(height, width))]
    colours = np.array([colour_of(pixel) for pixel in pixels.reshape(-1, 3)])
    places = np.argwhere(np.ones((height, width)))
    apart = np.abs(places[:, None] - places).max(axis=2)
    expected = np.zeros((64, 4), int)
    for colour in set(colours):
        own = colours == colour
        for d in range(1, 5):
            expected[colour, d - 1] = 16 * np.sum(apart[own][:, own] == d) // (8 * d * own.sum())
    assert correlogram(pixels).tolist() == expected.ravel().tolist()
