"""Fan-beam CT from a share of the rays: the projector, masks, solvers and scatter removal."""

from privml_cli.algorithms.tomography.geometry import FanBeam, ray_mask
from privml_cli.algorithms.tomography.projector import Projector
from privml_cli.algorithms.tomography.reconstruction import LeastSquaresCT, TotalVariationCT
from privml_cli.algorithms.tomography.scatter import estimate_scatter

__all__ = [
    "FanBeam",
    "LeastSquaresCT",
    "Projector",
    "TotalVariationCT",
    "estimate_scatter",
    "ray_mask",
]
