"""Under-sampled CT.

The peer is the CPU line projector of the ASTRA toolbox, which computes the same matrix in single
precision; privml uses double. Scans have 360 views of 192 rays for 128 pixels a side, and grow in
proportion. The command simulates a scan of a phantom and rebuilds it by total variation. ASTRA has
neither that nor ray masks, so the peer runs the same method on the open rays' rows of its sparse
matrix, and simulates all rays to keep an eighth.
"""

import json
from collections.abc import Iterator
from functools import partial

import numpy as np
from PIL import Image

from benchmarks.harness import Row, beside_script, both, privml, race, scratch, script, use_peers
from benchmarks.peers import tomography
from privml_cli.algorithms import FanBeam, LeastSquaresCT, Projector, TotalVariationCT, ray_mask
from privml_cli.datasets.sets.phantom import phantom
from privml_cli.metrics.tomography import relative_error
from privml_cli.protocols.regularized.scanning import resampled

PEER = "ASTRA 2.5.0"


def measure() -> Iterator[Row]:
    use_peers("ct")
    for size in (128, 512):
        yield from projection(size)
    for size in (40, 128):
        yield from solvers(size)
    yield from command()


def projection(size: int) -> Iterator[Row]:
    beam, image = FanBeam.around(size), resampled(phantom().attenuation, size)
    ours, theirs = Projector(beam), tomography.operator(size)
    rays = (ours @ image.ravel()).reshape(beam.shape)
    case = f"{size} x {size} pixels, {rays.size:,} rays"
    for feature, own, peer, given in [
        ("Projection", ours.matvec, theirs.FP, image),
        ("Back-projection", ours.rmatvec, theirs.BP, rays),
    ]:
        double, single = partial(own, given.ravel()), partial(peer, given.astype(np.float32))
        yield race(feature, case, double, PEER, single, partial(alike, 1e-3))


def alike(within: float, ours: np.ndarray, theirs: np.ndarray) -> None:
    assert relative_error(ours.ravel(), theirs.ravel()) < within


def solvers(size: int) -> Iterator[Row]:
    beam, image = FanBeam.around(size), resampled(phantom().attenuation, size)
    views, scattered = ray_mask(beam, "view", 8), ray_mask(beam, "random", 8, 0)
    in_views, at_random = (Projector(beam, mask) @ image.ravel() for mask in (views, scattered))
    yield race(
        "Least squares", f"{size} x {size} pixels, one view in 8, 100 steps",
        lambda: LeastSquaresCT(steps=100).fit(Projector(beam, views), in_views).image_,
        f"{PEER}, CGLS",
        lambda: tomography.operator(size, every=8).reconstruct("CGLS", in_views, iterations=100),
        partial(alike, 0.01),
    )  # fmt: skip
    yield race(
        "Total variation", f"{size} x {size} pixels, one random ray in 8, 400 steps",
        lambda: TotalVariationCT().fit(Projector(beam, scattered), at_random).image_,
        f"{PEER} and SciPy",
        lambda: tomography.total_variation(tomography.matrix(size, scattered), at_random, size),
        partial(alike, 0.01),
    )  # fmt: skip


def command() -> Iterator[Row]:
    feature, judge = "regularized ct", both("error", lambda text: json.loads(text)["error"])
    with scratch() as folder:
        Image.fromarray(phantom().attenuation.astype(np.float32)).save(folder / "slice.tif")
        ours = privml(f"{feature} slice.tif --size 128 --json", folder)
        theirs = script(tomography.scan, folder, "slice.tif", 128)
        case = "128 x 128 pixels, one random ray in 8"
        yield beside_script(feature, case, ours, "ASTRA", theirs, judge)
        for rays, ratio in [("one random ray in 8", 8), ("every ray", 1)]:
            used = privml(f"{feature} slice.tif --size 512 --ratio {ratio} --steps 2", folder)
            yield Row(
                feature, f"512 x 512 pixels, {rays}", used.gigabytes, target=4, unit="GB",
                interface="command", remark="two steps; later ones take no more memory",
            )  # fmt: skip
