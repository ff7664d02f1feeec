"""`privml regularized ct`."""

import json
from enum import StrEnum
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privml_cli.cli import options
from privml_cli.errors import InputError

if TYPE_CHECKING:
    import numpy as np

EXAMPLE = "Example: privml regularized ct slice.dcm --mask random --ratio 8 -o rebuilt.png"


class Mask(StrEnum):
    view = "view"
    ray = "ray"
    shifted = "shifted"
    random = "random"


class Solver(StrEnum):
    tv = "tv"
    ls = "ls"


def ct(
    image: Annotated[
        Path | None,
        options.file_argument("IMAGE", "A DICOM slice or an image. Default: a phantom."),
    ] = None,
    mask: Annotated[Mask, typer.Option(help="Which rays are kept.")] = Mask.random,
    ratio: Annotated[int, typer.Option(min=1, help="Keep one ray in this many.")] = 8,
    size: Annotated[int, typer.Option(min=16, max=1024, help="Pixels a side to rebuild.")] = 128,
    solver: Annotated[Solver, typer.Option(help="Total variation or least squares.")] = Solver.tv,
    weight: Annotated[
        float | None, typer.Option(min=0, help="Of total variation. Default: rays / 5,000.")
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, help="Of the solver. Default: 400 for tv, 100 for ls.")
    ] = None,
    photons: Annotated[
        int, typer.Option(min=0, max=10**12, help="Sent along each ray; 0 for no noise.")
    ] = 1_000_000,
    seed: options.Seed = 0,
    out: Annotated[
        Path | None, options.out_option("Save the result: .png, or .npy in Hounsfield units.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Scan a slice with a share of the rays, rebuild it, and print the error.

    The scanner and the solvers are reconstructions from an abstract.
    """
    options.refuse_to_overwrite(out, image)
    if out and out.suffix.lower() not in {".png", ".npy"}:
        raise InputError(f"--out {out}: end the name in .png or .npy.")
    if weight is not None and (solver is Solver.ls or not weight < float("inf")):
        raise InputError(f"--weight {weight:g}: give a finite number, and only with --solver tv.")

    import numpy as np

    from privml_cli.datasets.sets.phantom import phantom
    from privml_cli.inputs.formats.slices import read_slice

    subject = read_slice(image) if image else phantom()

    from privml_cli.algorithms.tomography import solvers
    from privml_cli.metrics.prediction import rmse
    from privml_cli.metrics.tomography import relative_error
    from privml_cli.protocols.regularized.ct_scan import CtScan

    scanner = CtScan(size=size, mask=mask.value, ratio=ratio, photons=photons)
    scan = scanner.scan(subject, np.random.default_rng(seed))
    A, b = scan.projector, scan.rays
    if solver is Solver.tv:
        rebuilt = solvers.total_variation(A, b, weight, steps or solvers.PRIMAL_DUAL_STEPS).image
    else:
        rebuilt = solvers.least_squares(A, b, steps or solvers.LSQR_STEPS)
    error = relative_error(scan.truth, rebuilt)
    rmse_hu = 1000 * rmse(scan.truth, rebuilt)
    if as_json:
        setting = {"mask": mask, "ratio": ratio, "size": size, "solver": solver}
        print(json.dumps(setting | {"rays": len(scan.rays), "error": error, "rmse_hu": rmse_hu}))
    else:
        print(f"{size} x {size} pixels from {len(scan.rays):,} rays ({mask}, 1 in {ratio})")
        print(f"Relative error {100 * error:.2f}%, RMSE {rmse_hu:.1f} HU")
    if out:
        options.save(_encoded(rebuilt, out.suffix.lower()), out)


def _encoded(attenuation: "np.ndarray", suffix: str) -> bytes:
    import numpy as np
    from PIL import Image

    from privml_cli.inputs.formats.slices import WHITE

    file = BytesIO()
    if suffix == ".npy":
        np.save(file, 1000 * (attenuation - 1))
    else:
        grey = (255 * attenuation / WHITE).round().clip(0, 255)
        Image.fromarray(grey.astype(np.uint8)).save(file, "png")
    return file.getvalue()
