import subprocess
import sys

import pytest

START = """
import sys
from privml_cli.cli.deferred import defer
defer("scipy.stats")
import scipy, sklearn.preprocessing
assert "scipy.stats.distributions" not in sys.modules
"""


@pytest.mark.parametrize(
    "use",
    [
        "from scipy.stats import norm; half = norm.cdf(0)",
        "import scipy.stats.mstats as masked; half = masked.gmean([1, 0.25])",
        "half = scipy.stats.norm.cdf(0)",
        "half = sklearn.preprocessing.quantile_transform([[1], [2], [3]], n_quantiles=3)[1, 0]",
    ],
)
def test_a_deferred_module_loads_at_its_first_use(use):
    script = f"{START}{use}\nprint(round(half, 9))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "0.5\n", done.stderr
