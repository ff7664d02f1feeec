"""The solver against piqp, which is given the primal problem as the docstrings state it."""

import numpy as np
import piqp
import pytest
from scipy import sparse
from scipy.stats import norm, rankdata
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import scale

from privml_cli.algorithms import SVMPlus, SVRPlus, VSVRPlus


class Primal:
    """A quadratic programme, built a group of variables at a time."""

    def __init__(self):
        self.curvature, self.price, self.rows, self.lower = [], [], [], []

    def variables(self, curvature, price):
        start = len(self.price)
        self.curvature += list(np.broadcast_to(curvature, len(price)))
        self.price += list(price)
        return sparse.eye(len(price), 2000, k=start, format="csr")

    def function(self, K, reg=1.0, price=0.0):
        """A new function's values on the rows of K."""
        spectrum, basis = np.linalg.eigh(K)
        kept = spectrum > 1e-14 * spectrum[-1]
        features = np.column_stack([basis[:, kept] * np.sqrt(spectrum[kept]), np.ones(len(K))])
        weights = self.variables(np.r_[np.full(kept.sum(), reg), 0], price * features.sum(axis=0))
        return sparse.csr_matrix(features) @ weights

    def at_least(self, expression, margin, cost=np.inf):
        count = expression.shape[0]
        if count and np.isfinite(cost).all():
            slack = self.variables(0, np.broadcast_to(cost, count))
            self.at_least(slack, 0)
            expression = expression + slack
        self.rows.append(expression)
        self.lower.append(np.broadcast_to(margin, count))

    def solve(self, expression):
        size, lower = len(self.price), np.concatenate(self.lower).astype(float)
        solver = piqp.SparseSolver()
        solver.settings.eps_abs = solver.settings.eps_duality_gap_abs = 1e-9
        solver.settings.eps_rel = solver.settings.eps_duality_gap_rel = 1e-10
        P, c = sparse.diags(self.curvature, format="csc", dtype=float), np.array(self.price, float)
        solver.setup(P, c, G=sparse.vstack(self.rows, "csc")[:, :size], h_l=lower)
        assert solver.solve() == piqp.PIQP_SOLVED
        x = solver.result.x
        return x @ P @ x / 2 + c @ x, expression[:, :size] @ x


def kernel(X, name, gamma):
    return pairwise_kernels(X, None, name, filter_params=True, gamma=gamma, degree=3, coef0=1)


def sample(rng, rows=50):
    X, noise = rng.normal(size=(rows + 10, rng.integers(1, 7))), rng.normal(size=rows + 10)
    clean = np.sin(1.5 * X[:, 0]) + 0.7 * X[:, -1]
    Z = np.column_stack([noise, rng.normal(size=(rows + 10, rng.choice([0, 1, 4])))])
    grade = np.digitize(clean + 0.3 * rng.normal(size=rows + 10), [-1, -0.3, 0.3, 1])
    bits = clean[:, None] * [1, -1] + rng.normal(size=(rows + 10, 2)) > 0
    y = 40 + 7 * (clean + 0.5 * noise)
    return X, y[:rows], Z[:rows], rng.choice([-1, 1]) * grade[:rows], bits[:rows]


def settings(rng, unit=1.0):
    return {
        "C": unit * 10 ** rng.uniform(-1, 2),
        "kappa": rng.choice([1.5, 3, 10, np.inf]),
        "reg_priv": 10 ** rng.uniform(-2, 2),
        "kernel": str(rng.choice(["rbf", "rbf", "linear", "poly"])),
        "kernel_priv": str(rng.choice(["rbf", "rbf", "linear", "poly"])),
        "gamma": 10 ** rng.uniform(-2, 0),
        "gamma_priv": 10 ** rng.uniform(-1.5, 0.3),
    }


def add_margins(primal, model, f, sides, Z):
    for sign, margin in sides:
        signed = sparse.diags(sign * np.ones(len(margin))) @ f
        if Z is None:
            primal.at_least(signed, margin, model.C)
        else:
            K = kernel(scale(Z), model.kernel_priv, model.gamma_priv)
            slack = primal.function(K, model.reg_priv, model.C)
            primal.at_least(slack, 0)
            primal.at_least(signed + slack, margin, model.kappa * model.C)


def add_ranking(primal, model, f, y, grade):
    q, draw = norm.ppf((rankdata(grade) - 0.5) / len(y)), np.random.RandomState(0)
    expected = np.polyfit(q, y, 1)[0] * q
    pairs = [pair for _ in range(3) for pair in enumerate(draw.permutation(len(y)))]
    ordered = [sorted(pair, key=expected.item) for pair in pairs if q[pair[0]] != q[pair[1]]]
    low, high = np.transpose(ordered)
    margin = model.ordinal_margin * (expected[high] - expected[low])
    primal.at_least(f[high] - f[low], margin, model.ordinal_weight * model.C * len(y) / len(low))


def add_dependency(primal, model, f, y, bit):
    median = np.median(y)
    chance = np.array([(1 + np.sum(y[bit == b] > median)) / (2 + np.sum(bit == b)) for b in bit])
    rows = np.flatnonzero(chance != 0.5)
    odds = 2 * chance[rows] - 1
    margin = np.sign(odds) * median + model.binary_margin * y.std()
    cost = model.binary_weight * model.C * np.abs(odds)
    primal.at_least(sparse.diags(np.sign(odds)) @ f[rows], margin, cost)


def assert_agree(model, primal, f, predicted, unit):
    objective, expected = primal.solve(f)
    assert model.objective_ == pytest.approx(objective, rel=1e-6)
    assert model.objective_ * (1 - model.gap_) <= objective * (1 + 1e-8)
    np.testing.assert_allclose(predicted, expected, atol=1e-3 * unit)


FORMS = ["continuous", "ordinal", "binary", "continuous ordinal binary"]


@pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("forms", FORMS)
def test_regression_agrees_with_piqp(forms, seed):
    rng = np.random.default_rng([seed, len(forms)])
    X, y, Z, grade, bits = sample(rng)
    params = settings(rng, y.std()) | {"epsilon": y.std() * rng.uniform(0, 0.3)}
    columns = {"continuous": Z, "ordinal": grade[:, None], "binary": bits}
    if forms == "continuous":
        model = SVRPlus(**params)
    else:
        types = [form for form in forms.split() for _ in columns[form].T]
        weights = dict(
            zip(["ordinal_weight", "binary_weight"], rng.uniform(0.05, 3, 2), strict=True)
        )
        model = VSVRPlus(**params, **weights, priv_types=types, ordinal_margin=rng.uniform())
    model.fit(X[: len(y)], y, X_priv=np.hstack([columns[form] for form in forms.split()]))

    primal = Primal()
    f = primal.function(kernel(X, model.kernel, model.gamma))
    sides = [(1, y - model.epsilon), (-1, -y - model.epsilon)]
    add_margins(primal, model, f[: len(y)], sides, Z if "continuous" in forms else None)
    if "ordinal" in forms:
        add_ranking(primal, model, f, y, grade)
    for bit in bits.T if "binary" in forms else []:
        add_dependency(primal, model, f, y, bit)
    assert_agree(model, primal, f, model.predict(X), y.std())


@pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seed", range(15))
def test_classification_agrees_with_piqp(seed):
    rng = np.random.default_rng(seed)
    X, y, Z, _, _ = sample(rng)
    sign = np.where(y > np.quantile(y, 0.4), 1, -1)
    model = SVMPlus(**settings(rng)).fit(X[: len(y)], sign, X_priv=Z)
    primal = Primal()
    f = primal.function(kernel(X, model.kernel, model.gamma))
    add_margins(primal, model, f[: len(y)], [(sign, np.ones(len(y)))], Z)
    assert_agree(model, primal, f, model.decision_function(X), 1)
