"""Active learning by optimal design: selectors that choose which items to label next."""

from privml_cli.algorithms.active.baselines import RandomSelector, SVMActive, TopRanked
from privml_cli.algorithms.active.dependence import hsic
from privml_cli.algorithms.active.designs import (
    HOD,
    LOD,
    MAED,
    MODM,
    TED,
    AOptimal,
    CLapRID,
    DOptimal,
    EOptimal,
    GOptimal,
    GraphTED,
    IOptimal,
    LapGOD,
    LapRDD,
    OptimalDesign,
)
from privml_cli.algorithms.active.learner import LaplacianLeastSquares

__all__ = [
    "HOD",
    "LOD",
    "MAED",
    "MODM",
    "TED",
    "AOptimal",
    "CLapRID",
    "DOptimal",
    "EOptimal",
    "GOptimal",
    "GraphTED",
    "IOptimal",
    "LapGOD",
    "LapRDD",
    "LaplacianLeastSquares",
    "OptimalDesign",
    "RandomSelector",
    "SVMActive",
    "TopRanked",
    "hsic",
]
