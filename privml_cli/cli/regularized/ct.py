"""`privml regularized ct`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.errors import InputError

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
    from privml_cli.workflows.rebuild_slice import rebuild_slice

    rebuilt = rebuild_slice(
        image, mask=mask.value, ratio=ratio, size=size, solver=solver.value, weight=weight,
        steps=steps, photons=photons, seed=seed,
    )  # fmt: skip
    if as_json:
        setting = {"mask": mask, "ratio": ratio, "size": size, "solver": solver}
        errors = {"error": rebuilt.error, "rmse_hu": rebuilt.rmse_hu}
        print(json.dumps(setting | {"rays": rebuilt.rays} | errors))
    else:
        print(f"{size} x {size} pixels from {rebuilt.rays:,} rays ({mask}, 1 in {ratio})")
        print(f"Relative error {100 * rebuilt.error:.2f}%, RMSE {rebuilt.rmse_hu:.1f} HU")
    if out:
        options.save(rebuilt.encoded(out.suffix), out)
