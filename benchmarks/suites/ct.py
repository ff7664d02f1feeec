"""Under-sampled CT.

The peer is the CPU line projector of the ASTRA toolbox, which computes the same matrix in single
precision; privml uses double. Scans have 360 views of 192 rays for 128 pixels a side, and grow in
proportion. The command simulates a scan of a phantom and rebuilds it by total variation.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from benchmarks.harness import PRIVML, Row, cpu_seconds, usage, use_peers
from privml_cli.algorithms import FanBeam, LeastSquaresCT, Projector, ray_mask
from privml_cli.datasets.sets.phantom import phantom
from privml_cli.metrics.tomography import relative_error
from privml_cli.protocols.scanning import resampled

PEER = "ASTRA 2.5.0"


def measure() -> Iterator[Row]:
    use_peers("ct")
    for size in (128, 512):
        yield from projection(size)
    yield least_squares(128)
    yield from command()


def astra_operator(beam: FanBeam, every: int = 1) -> Any:
    import astra

    angles = 2 * np.pi * np.arange(0, beam.views, every) / beam.views
    rays = astra.create_proj_geom(
        "fanflat", beam.bin_width, beam.bins, angles, beam.source, beam.detector
    )
    grid = astra.create_vol_geom(beam.size, beam.size)
    return astra.OpTomo(astra.create_projector("line_fanflat", rays, grid))


def projection(size: int) -> Iterator[Row]:
    beam, image = FanBeam.around(size), resampled(phantom().attenuation, size)
    ours, theirs = Projector(beam), astra_operator(beam)
    rays = (ours @ image.ravel()).reshape(beam.shape)
    case, repeats = f"{size} x {size} pixels, {rays.size:,} rays", 5 if size < 256 else 1
    for feature, own, peer, given in [
        ("Projection", ours.matvec, theirs.FP, image),
        ("Back-projection", ours.rmatvec, theirs.BP, rays),
    ]:
        double, single = given.ravel(), given.astype(np.float32)
        assert relative_error(own(double), peer(single).ravel()) < 1e-3
        own_time = cpu_seconds(lambda f=own, x=double: f(x), repeats)
        peer_time = cpu_seconds(lambda f=peer, x=single: f(x), repeats)
        yield Row(feature, case, own_time, PEER, peer_time, target=2)


def least_squares(size: int) -> Row:
    beam, image = FanBeam.around(size), resampled(phantom().attenuation, size)
    mask = ray_mask(beam, "view", 8)
    rays = Projector(beam, mask) @ image.ravel()

    def ours() -> np.ndarray:
        return LeastSquaresCT(steps=100).fit(Projector(beam, mask), rays).image_

    def theirs() -> np.ndarray:
        return astra_operator(beam, every=8).reconstruct("CGLS", rays, iterations=100)

    assert relative_error(ours(), theirs()) < 0.01
    case = f"{size} x {size} pixels, one view in 8, 100 steps"
    return Row("Least squares", case, cpu_seconds(ours), f"{PEER}, CGLS", cpu_seconds(theirs), 2)


def command() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path, feature = Path(folder, "slice.tif"), "privml regularized ct"
        Image.fromarray(phantom().attenuation.astype(np.float32)).save(path)
        run = [*PRIVML, "regularized", "ct", path, "--size"]
        for size in (128, 512):
            used, case = usage([*run, size]), f"{size} x {size} pixels, one random ray in 8"
            yield Row(feature, case, used.cpu_seconds, interface="command")
        yield Row(feature, case, used.gigabytes, target=4, unit="GB", interface="command")
        used = usage([*run, 512, "--ratio", 1, "--steps", 2])
        yield Row(
            feature, "512 x 512 pixels, every ray", used.gigabytes, target=4, unit="GB",
            interface="command", remark="two steps; later ones take no more memory",
        )  # fmt: skip
