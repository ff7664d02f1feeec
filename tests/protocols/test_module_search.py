import warnings
from collections import defaultdict
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from privml_cli.algorithms import TMI
from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics.modules import enrichment, set_f1
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.regularized.module_search import ModuleSearch, rewired, shuffled
from privml_cli.protocols.regularized.multiplex import Multiplex

HISTONES = "YBR009C YNL030W YDR224C YDR225W YBR010W YNL031C YBL002W YPL127C YBL003C"


def load(name):
    return Request(LocalSet(entry_for(name))).load()


def means(data, protocol, **params):
    values = defaultdict(list)
    for split in protocol.splits(data):
        task = Task(split, "privml_cli.algorithms.modules.tmi:TMI", params)
        for metric, at, value in protocol.run(data, task).scores:
            values[at.get("network", metric)].append(value)
    return {key: np.mean(found) for key, found in values.items()}


def test_lift_finds_planted_modules_and_the_random_networks_where_multirank_does_not():
    data = load("planted-networks")
    protocol = ModuleSearch(corrupted=2, corruption="random", stride=25)
    lift, multirank = means(data, protocol), means(data, protocol, contribution="multirank")
    assert lift["module_f1"] >= 0.98 > 0.85 > multirank["module_f1"]
    assert max(lift["random 1"], lift["random 2"]) < 0.05
    assert multirank["random 1"] == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize(("given", "reference"), [("all", 0.81), ("sum", 0.86), ("lunch", 0.86)])
def test_every_start_in_aucs_settles_and_ranks_its_group_first(real_data, given, reference):
    real_data("aucs")
    data = load("aucs")
    ties = Multiplex.of(data.extras["layers"])
    total, lunch = sum(ties.networks), ties.networks[ties.names.index("lunch")]
    networks = {"all": ties.networks, "sum": [total], "lunch": [lunch]}[given]
    model, degree = TMI().fit(networks), sum(networks).sum(axis=1).clip(min=1)
    in_two_groups = {"U4", "U123"}
    groups = [ties.locate(set(g) - in_two_groups) for g in data.extras["modules"].values()]
    with warnings.catch_warnings(action="error"):
        found = [(group, model.find(start).relevance) for group in groups for start in group]
    scores = [set_f1(group, np.argsort(-x / degree)[: len(group)]) for group, x in found]
    assert np.mean(scores) >= reference


@pytest.mark.parametrize(
    ("name", "genes"),
    [("spellman4", HISTONES), ("prostate4", "FOS FOSB NR4A1 EGR1 CYR61 JUN IER2 ATF3")],
)
def test_known_gene_families_come_first(real_data, name, genes):
    real_data(name)
    genes, real = genes.split(), Multiplex.of(load(name).extras["layers"])
    model = TMI().fit([*real.networks, shuffled(real.networks[0], np.random.default_rng(0))])
    found = model.find(real.locate(genes[:1]))
    assert {real.nodes[i] for i in np.argsort(-found.relevance)[: len(genes)]} == set(genes)
    assert found.contributions[-1] < 0.035


@given(st.integers(0, 1000), st.floats(0, 1), st.sampled_from([rewired, shuffled]))
def test_a_corrupted_network_keeps_its_weights_and_symmetry(seed, density, corrupt):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.random((9, 9)) * (rng.random((9, 9)) < density), 1)
    A = corrupt(sparse.csr_array(upper + upper.T), rng).toarray()
    assert np.array_equal(A, A.T) and not A.diagonal().any()
    assert sorted(np.triu(A).ravel()) == sorted(upper.ravel())


def test_enrichment_counts_the_ways_to_draw_a_module():
    sets = {"most": "abcx", "some": "adefg", "none": "hi", "foreign": "xyz"}
    most, some = enrichment(set("abcd"), sets, set("abcdefghij"))

    def tail(least, size):
        return sum(comb(size, k) * comb(10 - size, 4 - k) for k in range(least, 5)) / comb(10, 4)

    assert (most.name, most.shared, most.size) == ("most", ["a", "b", "c"], 3)
    assert (most.p, some.p) == pytest.approx((tail(3, 3), tail(2, 5)))
    assert (most.q, some.q) == pytest.approx((3 * most.p, 1))


def test_f1_is_the_harmonic_mean_of_precision_and_recall():
    assert set_f1([1, 2, 3, 4], [1, 9]) == pytest.approx(2 / (2 + 4))


def test_sets_that_do_not_suit_are_refused():
    planted = load("planted-networks")
    with pytest.raises(InputError, match="no networks"):
        ModuleSearch().splits(Dataset())
    with pytest.raises(InputError, match="Did you mean 'planted"):
        ModuleSearch(only="planted").splits(planted)
    with pytest.raises(InputError, match="starts"):
        ModuleSearch().splits(Dataset(extras={"layers": planted.extras["layers"]}))
