import os
import subprocess
import sys

SCRIPT = """
import hashlib
import numpy as np
from privml_cli.algorithms import LRML, SVRPlus, bag_distances
from privml_cli.metrics.ranking import tau_b

rng = np.random.default_rng(0)
X, z = rng.normal(size=(300, 4)), rng.normal(size=300)
answers = [
    SVRPlus().fit(X, np.sin(X[:, 0]) + z / 3, X_priv=z).predict(X),
    LRML().fit(X[:200], X[:200] > 0).decision_function(X[200:]),
    bag_distances(rng.normal(size=(20, 37, 5))),
    tau_b(rng.integers(5, size=(50, 40)), rng.random((50, 40))),
]
print(*(hashlib.sha256(np.asarray(answer).tobytes()).hexdigest() for answer in answers))
"""


def test_the_first_run_after_installing_gives_the_bits_of_later_ones(tmp_path):
    """These kernels call others, which numba links one way when it compiles, another on loading."""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    first, later = (
        subprocess.check_output([sys.executable, "-c", SCRIPT], env=env).split() for _ in range(2)
    )
    assert len(first) == 4 and first == later
