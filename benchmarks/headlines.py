"""The rows that docs/performance.md shows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pick:
    """The rows of a suite whose "feature: case" matches `pattern`."""

    job: str
    suite: str
    pattern: str
    size: str = ""  #: by default the row's own
    peer: str = ""  #: likewise


SIZES = [
    Pick("`SVRPlus`, exact", "vsvr", r"^SVR\+: Friedman-1, 2,000 rows"),
    Pick("`SVRPlus`, 256 Nyström features", "vsvr", r"Nyström features: 1,000,000 rows"),
    Pick("`aesthetics score`", "aesthetics", r"^aesthetics score.*: 160 photos"),
    Pick("`aesthetics train`", "aesthetics", r"^aesthetics train.*: 255,000"),
    Pick("`music-emotion elements`", "music_emotion", r"^music-emotion elements: 100 clips"),
    Pick("`object-recognition train`", "object_recognition", r"^object-recognition train"),
    Pick("`mlr train`", "mlr", r"^mlr train"),
    Pick("`active select`", "active", r"^Select 100, graph-ted: 100,000"),
    Pick("`weak expand`", "rounds", r"^weak expand"),
    Pick("`regularized complete`", "multilabel", r"^regularized complete"),
    Pick("`regularized bags`", "multilabel", r"^regularized bags"),
    Pick("`regularized ct`", "ct", r"^regularized ct: 128"),
]
RATIOS = [
    Pick(
        "SVR+",
        "vsvr",
        r"^SVR\+: .*geometric mean",
        "five families, up to 2,000 rows",
        "the fastest generic QP solver",
    ),
    Pick("Photo features", "aesthetics", r"^Features.*photos of", "0.3 and 12 megapixels"),
    Pick("Acoustic features", "music_emotion", r"^Elements and features: 50"),
    Pick("Ordinal multi-label SVR", "object_recognition", r"^Ordinal ADMM: 200 x 512", "200 x 512"),
    Pick("Training a ranker", "mlr", r"^Training", "3,200 images"),
    Pick("Optimum-path forest", "weak", r"^OPF: 1,360"),
    Pick("Laplace and Poisson learning", "weak", r"^(Laplace|Poisson) learning: 13,600"),
    Pick("ML-kNN", "multilabel", r"^ML-kNN: 24,170"),
    Pick("CT projection", "ct", r"rojection: 512", "512 x 512 pixels"),
    Pick("Running a spec", "runner", r"1,000 trials, none cached"),
]
