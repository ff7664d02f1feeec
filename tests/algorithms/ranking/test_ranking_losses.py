import math
from itertools import combinations, permutations

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import erfcx, log_expit, log_ndtr

from privml_cli.algorithms import CRPCLoss, GMLRLoss, LSEPLoss
from privml_cli.algorithms.ranking.normal import log_phi
from privml_cli.metrics.ranking import agreement

LOSSES = [GMLRLoss, LSEPLoss, CRPCLoss]
batches = arrays(
    int,
    st.tuples(st.integers(1, 4), st.integers(1, 6)),
    elements=st.integers(0, 3),
    fill=st.nothing(),
)


def outputs_for(loss, ranks, scale=2.0):
    shape = len(ranks), loss.width(ranks.shape[1])
    return torch.tensor(np.random.default_rng(0).normal(0, scale, shape), requires_grad=True)


def ordered(row):
    return [(u, v) for u, v in permutations(range(len(row)), 2) if row[u] > row[v]]


def gmlr_by_loops(outputs, ranks):
    mean, variance = np.hsplit(outputs, 2)[0], np.exp(np.hsplit(outputs, 2)[1])
    pairs = [
        log_ndtr((m[u] - m[v]) / math.sqrt(s[u] + s[v]))
        for m, s, row in zip(mean, variance, ranks, strict=True)
        for u, v in ordered(row)
    ]
    sides = log_ndtr((2 * (ranks > 0) - 1) * mean / np.sqrt(variance))
    return -sides.mean() - sum(pairs) / max(len(pairs), 1)


def lsep_by_loops(outputs, ranks):
    scores, thresholds = np.hsplit(outputs, 2)
    sums = [
        sum(math.exp(f[v] - f[u]) for u, v in ordered(row))
        for f, row in zip(scores, ranks, strict=True)
    ]
    return np.log1p(sums).mean() - log_expit((2 * (ranks > 0) - 1) * (scores - thresholds)).mean()


def crpc_by_loops(outputs, ranks):
    return -np.mean(
        [
            log_expit(z if first > second else -z)
            for logits, row in zip(outputs, ranks, strict=True)
            for z, (first, second) in zip(logits, combinations([*row, 0.5], 2), strict=True)
            if first != second
        ]
    )


@pytest.mark.parametrize(
    ("loss", "by_loops"),
    [(GMLRLoss, gmlr_by_loops), (LSEPLoss, lsep_by_loops), (CRPCLoss, crpc_by_loops)],
)
@given(ranks=batches)
def test_losses_equal_their_formulas_and_weak_is_strong_on_presence(loss, by_loops, ranks):
    outputs, given_ranks = outputs_for(loss, ranks), torch.tensor(ranks)
    values = outputs.detach().numpy()
    assert loss()(outputs, given_ranks).item() == pytest.approx(by_loops(values, ranks))
    assert loss(strong=False)(outputs, given_ranks).item() == pytest.approx(
        by_loops(values, np.sign(ranks))
    )
    assert np.array_equal(given_ranks, ranks)


@pytest.mark.parametrize("loss", LOSSES)
def test_gradients_equal_finite_differences(loss):
    ranks = torch.tensor([[0, 2, 1, 2], [0, 0, 0, 0], [4, 3, 2, 1]])
    function = loss() if loss is not LSEPLoss else lambda *both: loss().terms(*both)["ranking"]
    assert torch.autograd.gradcheck(function, (outputs_for(loss, ranks), ranks))


def test_lseps_threshold_term_moves_only_the_thresholds():
    ranks = torch.tensor([[0, 2, 1]])
    outputs = outputs_for(LSEPLoss, ranks)
    LSEPLoss().terms(outputs, ranks)["classification"].backward()
    assert (outputs.grad[0] != 0).tolist() == [False] * 3 + [True] * 3


def test_confident_mistakes_keep_their_gradient():
    z = torch.tensor([-2.0, -4.0, -6.0], requires_grad=True)
    (-log_phi(z)).sum().backward()
    assert z.grad.tolist() == pytest.approx([-2.37, -4.23, -6.16], abs=0.005)


def test_log_phi_equals_scipy_far_into_both_tails():
    z = torch.cat([torch.linspace(-30, 30, 601), -torch.logspace(1.5, 10, 50)]).requires_grad_()
    (value := log_phi(z)).sum().backward()
    exact = z.detach().double().numpy()
    np.testing.assert_allclose(value.detach(), log_ndtr(exact), rtol=1e-5, atol=2e-7)
    slope = math.sqrt(2 / math.pi) / erfcx(-exact / math.sqrt(2))
    np.testing.assert_allclose(z.grad, slope, rtol=1e-4, atol=1e-30)


@given(batches, st.floats(0.05, 20))
def test_gmlr_ignores_the_scale_of_an_item(ranks, factor):
    outputs, labels = outputs_for(GMLRLoss, ranks).detach(), ranks.shape[1]
    scaled = outputs.clone()
    scaled[0, :labels] *= factor
    scaled[0, labels:] += 2 * math.log(factor)
    torch.testing.assert_close(*(GMLRLoss()(o, torch.tensor(ranks)) for o in (outputs, scaled)))


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("strong", [True, False])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_no_batch_gives_nan(loss, strong, dtype):
    for row in ([0, 0, 0, 0], [1, 1, 1, 1], [1, 2, 3, 4], [0, 2, 0, 1]):
        for scale in (0, 1, 1e2, 1e4, 1e6, 1e30, 1e300):
            ranks = torch.tensor([row] * 16)
            outputs = outputs_for(loss, ranks, scale).detach().to(dtype).requires_grad_()
            (value := loss(strong)(outputs, ranks)).backward()
            assert value.isfinite() and outputs.grad.isfinite().all(), (row, scale)
            assert np.isfinite(loss().decode(outputs).ranks).all()


def test_perfect_crpc_logits_give_a_perfect_ranking():
    rng = np.random.default_rng(0)
    ranks = np.maximum(rng.random((50, 10)).argsort() + 1 - rng.integers(0, 10, (50, 1)), 0)
    logits = [[8 * np.sign(a - b) for a, b in combinations([*row, 0.5], 2)] for row in ranks]
    found = agreement(ranks, CRPCLoss().decode(torch.tensor(logits)).ranks)
    assert (found.tau_b, found.rho) == pytest.approx((1, 1))


def test_crpc_takes_ranks_below_one_as_present():
    ranks = torch.tensor([[0.0, 2.0, 1.0]])
    outputs = outputs_for(CRPCLoss, ranks)
    assert CRPCLoss()(outputs, ranks / 10) == CRPCLoss()(outputs, ranks)


def test_lsep_keeps_a_negative_score_that_reaches_its_threshold():
    found = LSEPLoss().decode(torch.tensor([[-3.0, -1.0, 2.0, -4.0, -1.0, 5.0]]))
    assert found.ranks.tolist() == [[1, 3, 0]]


def test_gmlr_reports_mean_and_deviation():
    found = GMLRLoss().decode(torch.tensor([[-1.0, 2.0, 0.0, math.log(9)]]))
    assert found.ranks.tolist() == [[0, 2]]
    np.testing.assert_allclose(found.deviations, [[1, 3]], rtol=1e-6)


@pytest.mark.parametrize("loss", LOSSES)
def test_outputs_of_another_width_are_refused(loss):
    with pytest.raises(ValueError, match="width"):
        loss()(torch.zeros(2, 4), torch.zeros(2, 4))
