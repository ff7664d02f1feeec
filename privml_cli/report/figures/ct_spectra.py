"""Each mask's singular values, and its singular vectors in the basis of the full scan."""

from matplotlib.figure import Figure

from privml_cli.errors import InputError
from privml_cli.report.drawing import Artifacts
from privml_cli.report.headings import Labels
from privml_cli.result import Result


def draw(figure: Figure, result: Result, artifacts: Artifacts, ratio: int) -> None:
    labels = Labels(result)
    cells = result.select(dataset=next(iter(result.datasets)), metric="spectrum_gap", ratio=ratio)
    if not cells:
        raise InputError(f"The table has no ratio {ratio}.")
    figure.set_size_inches(2.2 * len(cells), 5.2)
    above, below = figure.subfigures(2, squeeze=False, height_ratios=[1.1, 1])[:, 0]
    spectra, maps = above.subplots(), below.subplots(1, len(cells), sharey=True, squeeze=False)[0]
    for axes, cell in zip(maps, cells, strict=True):
        arrays, name = artifacts(cell)[0], labels.name("method", cell.method)
        spectra.plot(arrays["kept"][arrays["kept"] > 0], label=name, linewidth=1.2)
        shades = axes.imshow(abs(arrays["cosines"]), cmap="Greys", vmin=0, vmax=0.6, aspect="auto")
        axes.set(title=name, xlabel="Vector of the kept rays")
    spectra.plot(arrays["full"], "k--", label="Full scan", linewidth=1)
    spectra.set(yscale="log", xlabel="Index", ylabel="Singular value")
    spectra.yaxis.set_major_formatter("{x:g}")
    spectra.minorticks_off()
    spectra.legend(ncols=2)
    maps[0].set_ylabel("Vector of the full scan")
    below.colorbar(shades, ax=list(maps), label="|cosine|", extend="max")
