"""Modules in several networks.

Each network gives a node about 20 links, half of them inside its planted module of 50; two of the
five are shuffled. No other package has TMI. On one network its walk is personalised PageRank, so
igraph's is the peer there, while privml also ranks the nodes and cuts the module. Both start from
a graph that is already built. The command's peer is TMI in pandas and SciPy, and F1 is against the
planted module.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from benchmarks.harness import (
    Row,
    beside_script,
    both,
    cpu_seconds,
    privml,
    scratch,
    script,
    use_peers,
)
from benchmarks.peers.tmi import module
from privml_cli.algorithms import TMI
from privml_cli.metrics.modules import set_f1
from privml_cli.protocols.regularized.module_search import shuffled
from privml_cli.report.delimited import to_csv

MODULE, LINKS = 50, 5


def measure() -> Iterator[Row]:
    use_peers("modules")
    yield from growth()
    for nodes in (10_000, 100_000):
        yield pagerank(nodes)
    yield command(20_000)


def planted(nodes: int, rng: np.random.Generator) -> sparse.csr_array:
    own = np.repeat(np.arange(nodes), LINKS)
    near = own - own % MODULE + (own + rng.integers(1, MODULE, len(own))) % MODULE
    far = (own + rng.integers(1, nodes, len(own))) % nodes
    ends = np.array([np.tile(own, 2), np.concatenate([near, far])], np.int32)
    A = sparse.csr_array((np.ones(ends.shape[1]), tuple(ends)), shape=(nodes, nodes))
    return (A + A.T).sign()


def multiplex(nodes: int) -> list[sparse.csr_array]:
    rng = np.random.default_rng(0)
    true = [planted(nodes, rng) for _ in range(3)]
    return true + [shuffled(A, rng) for A in true[:2]]


def growth() -> Iterator[Row]:
    """Linear growth is a constant time a link; the target allows twice that of a tenth the size."""
    per_link = None
    for nodes in (10_000, 100_000):
        networks = multiplex(nodes)
        links = sum(A.nnz for A in networks) // 2
        found = TMI().fit(networks).find(0)
        assert set_f1(range(MODULE), found.ranking[:MODULE]) > 0.9
        seconds = cpu_seconds(lambda networks=networks: TMI().fit(networks).find(0))
        linear = round(2 * per_link * links, 2) if per_link else None
        per_link = seconds / links
        remark = f"{1e9 * per_link:.0f} ns a link, {found.steps} steps"
        case = f"5 networks, {nodes:,} nodes, {links:,} links"
        yield Row("TMI", case, seconds, target=linear, remark=remark)


def pagerank(nodes: int) -> Row:
    import igraph

    A = planted(nodes, np.random.default_rng(0))
    graph = igraph.Graph(nodes, np.column_stack(sparse.triu(A).coords).tolist())
    model = TMI().fit([A])

    def theirs() -> list[float]:
        return graph.personalized_pagerank(damping=0.7, reset_vertices=[0])

    assert abs(model.find(0).relevance - theirs()).sum() < 1e-7
    ours, peer = cpu_seconds(lambda: model.find(0), 9), cpu_seconds(theirs, 9)
    return Row("TMI on one network", f"{nodes:,} nodes", ours, "igraph 1.0.0", peer, target=2)


def command(nodes: int) -> Row:
    rows = [
        (f"n{i}", f"n{j}", f"network {k}")
        for k, A in enumerate(multiplex(nodes))
        for i, j in np.column_stack(sparse.triu(A).coords).tolist()
    ]

    def f1(printed: str) -> float:
        members = printed.splitlines()[1].split(", ")
        return set_f1(range(MODULE), [int(name.removeprefix("n")) for name in members])

    with scratch() as folder:
        (folder / "links.csv").write_text(to_csv(["source", "target", "layer"], rows))
        ours = privml("regularized modules links.csv --start n0", folder)
        theirs = script(module, folder, "links.csv", "n0")
    case = f"{nodes:,} nodes, {len(rows):,} links in a CSV"
    return beside_script("regularized modules", case, ours, "SciPy", theirs, both("F1", f1))
