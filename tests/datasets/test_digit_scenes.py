import colorsys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from privml_cli.datasets.digit_scenes import VARIANTS, Glyphs, ladders, random_scenes, sequences
from privml_cli.datasets.sets import digits
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset

DATA = digits.load(None)
GLYPHS = Glyphs.of(DATA, "train")


def scenes_of(name, count=20, canvas=64, seed=0, make=random_scenes):
    return make(VARIANTS[name], GLYPHS, canvas, count, np.random.default_rng(seed))


@pytest.mark.parametrize("name", VARIANTS)
def test_images_equal_those_that_pillow_pastes(name):
    scenes = scenes_of(name, 5)
    expected = np.zeros((5, 64, 64, 3 if name.startswith("color") else 1))
    for at in map(tuple, np.argwhere(scenes.sides)):
        (x, y), side = scenes.corners[at], int(scenes.sides[at])
        glyph = Image.fromarray(GLYPHS.images[scenes.pictures[at]].astype(np.float32) * 255 / 16)
        resized = np.asarray(glyph.resize((side, side), Image.Resampling.BILINEAR))
        expected[at[0], y : y + side, x : x + side] += resized[..., None] * scenes.colours[at]
    np.testing.assert_allclose(scenes.render(), expected, atol=0.501)
    np.testing.assert_array_equal(scenes.render(slice(2, 4)), scenes.render()[2:4])


@given(st.sampled_from(list(VARIANTS)), st.sampled_from([32, 64, 224]), st.integers(0, 99))
def test_digits_are_distinct_apart_and_ranked_by_their_factor(name, canvas, seed):
    scenes = scenes_of(name, 4, canvas, seed)
    assert np.array_equal(DATA.y[scenes.pictures], scenes.digits)
    for row, shown in enumerate(scenes.sides > 0):
        sides, corners = scenes.sides[row, shown], scenes.corners[row, shown]
        ranks = scenes.ranks[row, scenes.digits[row, shown]]
        assert sorted(ranks) == list(range(1, np.count_nonzero(scenes.ranks[row]) + 1))
        seen = sides if "-s" in name else scenes.colours[row, shown].max(axis=1)
        assert (np.diff(seen[ranks.argsort()]) >= 0).all()
        cover = np.zeros((canvas, canvas))
        for (x, y), side in zip(corners, sides, strict=True):
            cover[y : y + side, x : x + side] += 1
        inside = cover[1:-1, 1:-1] if canvas == 224 else cover
        assert np.count_nonzero(inside) == (sides**2).sum()


@pytest.mark.parametrize("name", VARIANTS)
def test_only_the_sets_own_factors_vary(name):
    scenes = scenes_of(name, 400)
    shown = scenes.sides > 0
    sides = set(range(8, 24)) if "-s" in name or "mix" in name else {8}
    assert set(scenes.sides[shown]) == sides
    assert (np.ptp(scenes.colours.max(axis=2)) > 0.9) == ("-b" in name or "mix" in name)
    assert set(shown.sum(axis=1)) == set(range(1, 11))


def test_colours_have_any_hue_and_at_least_half_the_saturation():
    colours = scenes_of("color-s", 100).colours.reshape(-1, 3)
    hue, saturation, value = np.transpose([colorsys.rgb_to_hsv(*colour) for colour in colours])
    assert np.histogram(hue, 6, (0, 1))[0].min() > 120
    assert saturation.min() >= 0.5 and (value == 1).all()


def test_the_mixed_sets_share_their_images():
    by_scale, by_brightness = scenes_of("color-s-mix"), scenes_of("color-b-mix")
    np.testing.assert_array_equal(by_scale.render(), by_brightness.render())
    assert not np.array_equal(by_scale.ranks, by_brightness.ranks)


def test_probes_stand_where_the_paper_puts_them():
    frames = scenes_of("gray-s", 2, 224, make=sequences)
    assert frames.sides[[0, 49]].tolist() == [[28, 56, 84], [84, 56, 28]]
    centres = frames.corners[0] + frames.sides[0, :, None] / 2
    assert centres.tolist() == [[112, 56], [56, 168], [168, 168]]
    assert len(np.unique(frames.pictures, axis=0)) == 2
    steps = scenes_of("gray-s", 30, 224, make=ladders)
    assert (steps.sides == [28, 42, 56, 70]).all()
    assert len(np.unique(steps.corners[:, 0], axis=0)) == 4


def test_training_and_test_images_share_no_glyph():
    train, test = (set(np.concatenate(Glyphs.of(DATA, part).rows)) for part in ("train", "test"))
    assert not train & test and len(train | test) == len(DATA)


def test_other_data_is_refused():
    with pytest.raises(InputError, match="square pictures"):
        Glyphs.of(Dataset(X=DATA.X[:, :60], y=DATA.y, classes=DATA.classes), "train")
