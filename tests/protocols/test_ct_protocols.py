import numpy as np
import pytest
from scipy.ndimage import gaussian_filter, zoom

from privml_cli.algorithms import LeastSquaresCT, Projector, TotalVariationCT
from privml_cli.datasets.sets import phantom
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.slices import Slice, read_slice
from privml_cli.metrics.tomography import relative_error
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.regularized.ct_operator import CtOperator
from privml_cli.protocols.regularized.ct_scan import CtScan
from privml_cli.protocols.regularized.scanning import resampled

HEAD = phantom.phantom()


def scanned(subject=HEAD, seed=0, **options):
    return CtScan(**options).scan(subject, np.random.default_rng(seed))


def error_of(model, scan):
    return relative_error(scan.truth, model.fit(scan.projector, scan.rays).image_)


def noise_free_errors(subject, **options):
    scan = scanned(subject, refine=1, photons=0, **options)
    return error_of(TotalVariationCT(0.05), scan), error_of(LeastSquaresCT(), scan)


@pytest.fixture
def abdomen(real_data):
    """Smoothed and shrunk to 128 pixels a side, as it was for the reference figures."""
    whole = read_slice(real_data("ct") / "explicit_VR-UN.dcm")
    smooth = gaussian_filter(whole.attenuation, 1.5, mode="mirror")
    return Slice(zoom(smooth, 1 / 4, order=1, grid_mode=True, mode="mirror"), whole.width_mm)


def test_only_the_unrefined_scan_is_made_by_the_solvers_matrix():
    same, finer = (scanned(size=32, ratio=2, photons=0, refine=refine) for refine in (1, 4))
    np.testing.assert_allclose(same.rays, same.projector @ same.truth.ravel(), atol=1e-9)
    assert 0.005 < relative_error(same.rays, finer.rays) < 0.05


def test_the_noise_is_that_of_counting_photons():
    clean, noisy = (scanned(size=32, ratio=1, photons=photons) for photons in (0, 10**6))
    water = 0.02 * 240 / 32
    standardised = water * (noisy.rays - clean.rays) * np.sqrt(1e6 * np.exp(-water * clean.rays))
    assert (standardised.mean(), standardised.std()) == pytest.approx((0, 1), abs=0.05)


def test_a_ray_that_no_photon_survives_stays_finite():
    assert np.isfinite(scanned(Slice(np.full((8, 8), 50.0), 400), size=16, photons=10).rays).all()


def test_removing_scatter_restores_the_line_integrals():
    none, kept, removed = (
        scanned(size=64, ratio=4, photons=0, scatter=how) for how in ("none", "kept", "removed")
    )
    assert relative_error(none.rays, removed.rays) < relative_error(none.rays, kept.rays) / 4
    assert 0 < removed.scatter_error < 0.05


@pytest.mark.parametrize(
    ("mask", "total_variation", "least_squares"),
    [
        ("view", [0.0092, 0.0390, 0.0694, 0.1159], [0.059, 0.128, 0.159, 0.229]),
        ("ray", [0.0339, 0.1228, 0.2192, 0.4178], [0.175, 0.369, 0.464, 0.627]),
        ("shifted", [0.0068, 0.0384, 0.0588, 0.1202], [0.113, 0.255, 0.340, 0.495]),
    ],
)
def test_noise_free_errors_are_those_found_with_astras_matrix(
    abdomen, mask, total_variation, least_squares
):
    errors = [noise_free_errors(abdomen, mask=mask, ratio=ratio) for ratio in (4, 8, 12, 24)]
    np.testing.assert_allclose(np.transpose(errors), [total_variation, least_squares], atol=0.001)


@pytest.mark.parametrize(
    ("ratio", "masks", "expected"),
    [
        (4, 5, (0.0086, 0.096)),
        (8, 40, (0.0296, 0.212)),
        (12, 20, (0.0562, 0.277)),
        (24, 5, (0.1160, 0.393)),
    ],
)
def test_random_masks_err_on_average_as_one_did_with_astras_matrix(abdomen, ratio, masks, expected):
    """That mask is not known. At ratios 8 and 12 it was a good one, so the mean must be precise."""
    errors = [noise_free_errors(abdomen, seed=seed, ratio=ratio) for seed in range(masks)]
    assert np.mean(errors, axis=0) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("ratio", "expected"), [(4, [0.027, 0.229, 0.035]), (8, [0.055, 0.121, 0.057])]
)
def test_mean_scatter_errors_are_those_found_with_astras_matrix(abdomen, ratio, expected):
    def mean_error(scatter):
        scans = (
            scanned(abdomen, seed, refine=1, ratio=ratio, scatter=scatter) for seed in range(5)
        )
        return np.mean([error_of(TotalVariationCT(0.3, steps=300), scan) for scan in scans])

    errors = [mean_error(scatter) for scatter in ("none", "kept", "removed")]
    assert errors == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("ratio", [2, 8])
def test_the_operator_study_agrees_with_a_plain_svd(ratio):
    study, task = CtOperator(size=12, ratio=ratio, leading=1 / 144), Task("draw-0")
    found = {name: value for name, _, value in study.run(phantom.load(None), task).scores}
    A = Projector(study.beam) @ np.eye(144)
    B = np.sqrt(ratio) * A[study.open_rays(task.rng("draw-0")).ravel()]
    (_, full, V), (_, kept, U) = np.linalg.svd(A), np.linalg.svd(B)
    x = resampled(HEAD.attenuation, 12).ravel()
    expected = {
        "spectrum_gap": relative_error(full, np.pad(kept, (0, 144 - len(kept)))),
        "vector_overlap": (V[0] @ U[0]) ** 2,
        "unseen": relative_error(x, np.linalg.pinv(B, 1e-6) @ B @ x),
    }
    assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("mask", "gap"), [("view", 0.561), ("ray", 0.570), ("shifted", 0.526)])
def test_spectrum_gaps_are_those_found_with_astras_matrix(mask, gap):
    scores = CtOperator(views=96, mask=mask).run(phantom.load(None), Task()).scores
    assert scores[0] == ("spectrum_gap", {}, pytest.approx(gap, abs=0.001))


def test_scans_that_cannot_be_made_are_refused_before_any_trial():
    with pytest.raises(InputError, match="no CT slice"):
        CtScan().splits(Dataset())
    with pytest.raises(InputError, match="smaller ratio"):
        CtScan(size=8, ratio=24).splits(phantom.load(None))
    with pytest.raises(InputError, match="blocked rays"):
        CtScan(ratio=1, scatter="removed").splits(phantom.load(None))
