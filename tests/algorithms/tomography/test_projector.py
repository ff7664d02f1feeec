from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import rotate

from privml_cli.algorithms import FanBeam, Projector, ray_mask
from privml_cli.metrics.tomography import relative_error

A_AXIS, B_AXIS, TURN, CENTRE = 40, 25, 0.5, np.array([10, -6])
beams = st.builds(
    FanBeam,
    size=st.integers(1, 9),
    views=st.integers(1, 17),
    bins=st.integers(1, 12),
    bin_width=st.floats(0.3, 4),
    source=st.floats(7, 100),
    detector=st.floats(0, 50),
    shift=st.floats(0.01, 0.4),  # a ray along a grid line could count for either side
)


def ends(beam):
    """The source and the bin of every ray, straight from the geometry's definition."""
    for view in range(beam.views):
        sin, cos = np.sin(2 * np.pi * view / beam.views), np.cos(2 * np.pi * view / beam.views)
        for u in range(beam.bins):
            across = (u + beam.shift - (beam.bins - 1) / 2) * beam.bin_width
            yield (
                beam.source * np.array([sin, -cos]),
                beam.detector * np.array([-sin, cos]) + across * np.array([cos, sin]),
            )


def siddon(beam, pixels):
    """Sorts each ray's crossings with the grid lines, and gives each gap to its middle's pixel."""
    grid, side = np.linspace(-beam.size / 2, beam.size / 2, pixels + 1), beam.size / pixels
    matrix = np.zeros((beam.views * beam.bins, pixels, pixels))
    for image, (source, target) in zip(matrix, ends(beam), strict=True):
        way = (target - source) / np.linalg.norm(target - source)
        times = np.sort(np.concatenate([(grid - source[i]) / way[i] for i in (0, 1) if way[i]]))
        for time, gap in zip((times[1:] + times[:-1]) / 2, np.diff(times), strict=True):
            column, row = ((source + time * way) * [1, -1] + beam.size / 2) // side
            if 0 <= row < pixels and 0 <= column < pixels:
                image[int(row), int(column)] += gap
    return matrix.reshape(len(matrix), -1)


def ellipse(size):
    axis = (np.arange(4 * size) + 0.5) / 4 - size / 2
    own = (axis - 1j * axis[:, None] - complex(*CENTRE)) * np.exp(-1j * TURN)
    inside = (own.real / A_AXIS) ** 2 + (own.imag / B_AXIS) ** 2 <= 1
    return inside.reshape(size, 4, size, 4).mean(axis=(1, 3))


@given(beams, st.integers(1, 12))
def test_the_matrix_is_siddons_and_back_projection_is_its_transpose(beam, pixels):
    A = Projector(beam, pixels=pixels)
    matrix = A @ np.eye(pixels**2)
    np.testing.assert_allclose(matrix, siddon(beam, pixels), atol=1e-6)
    np.testing.assert_allclose(A.T @ np.eye(len(matrix)), matrix.T, atol=1e-12)


def test_a_ray_along_a_grid_line_is_counted_once():
    A = Projector(FanBeam(8, views=4, bins=1, bin_width=1, source=20, detector=20))
    np.testing.assert_allclose(A @ np.ones(64), 8)


def test_an_ellipse_projects_as_its_formula_says():
    beam = FanBeam.around(128, views=45)
    source, target = np.array(list(ends(beam))).transpose(1, 0, 2)
    normal = np.arctan2(*(target - source).T[::-1]) + np.pi / 2
    offset = np.sum((source - CENTRE) * np.column_stack([np.cos(normal), np.sin(normal)]), axis=1)
    reach = (A_AXIS * np.cos(normal - TURN)) ** 2 + (B_AXIS * np.sin(normal - TURN)) ** 2
    exact = 2 * A_AXIS * B_AXIS * np.sqrt((reach - offset**2).clip(min=0)) / reach
    assert relative_error(exact, Projector(beam) @ ellipse(128).ravel()) < 0.009


def test_a_far_source_gives_the_radon_transform():
    image, beam = ellipse(129), FanBeam(129, 20, 129, bin_width=1, source=1e6, detector=0)
    radon = [rotate(image, -18 * view, reshape=False, order=1).sum(axis=0) for view in range(20)]
    assert relative_error(np.ravel(radon), Projector(beam) @ image.ravel()) < 0.004


@pytest.mark.parametrize("kind", ["view", "ray", "shifted", "random"])
def test_a_mask_keeps_its_share_of_the_rows(kind):
    beam, image = FanBeam.around(16, views=48), np.random.default_rng(0).random(256)
    mask = ray_mask(beam, kind, 4, 0)
    assert mask.mean() == 1 / 4
    assert mask.any(axis=1).all() == (kind != "view")
    assert mask.any(axis=0).all() == (kind != "ray")
    assert np.array_equal(Projector(beam, mask) @ image, (Projector(beam) @ image)[mask.ravel()])


def test_impossible_scans_are_refused():
    beam = FanBeam.around(16)
    with pytest.raises(ValueError, match="through the image"):
        replace(beam, source=10)
    with pytest.raises(ValueError, match="finite"):
        replace(beam, bin_width=np.nan)
    with pytest.raises(ValueError, match="views by bins"):
        Projector(beam, np.ones((3, 3)))
    with pytest.raises(ValueError, match="pixels a side"):
        Projector(beam, pixels=10_000)
    with pytest.raises(ValueError, match="from 1 to 24"):
        ray_mask(beam, "view", 25)
