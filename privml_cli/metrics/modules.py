"""How a module agrees with a known one, and which gene sets it is enriched in."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Enrichment:
    name: str
    shared: list[str]  #: the set's genes in the module
    size: int  #: the set's genes in the universe
    p: float
    q: float


def set_f1(truth: Collection[int], found: Collection[int]) -> float:
    return 2 * len(set(truth) & set(found)) / (len(truth) + len(found))


def enrichment(
    module: set[str], sets: Mapping[str, Iterable[str]], universe: set[str]
) -> list[Enrichment]:
    """The sets that meet the module, by the one-sided hypergeometric test, least p first.

    q is Benjamini and Hochberg's adjustment over all sets that have a gene in the universe.
    """
    from scipy import stats

    tested = {name: known for name, genes in sets.items() if (known := universe & set(genes))}
    shared = [sorted(module & genes) for genes in tested.values()]
    sizes = [len(genes) for genes in tested.values()]
    fewer = [len(genes) - 1 for genes in shared]
    p = stats.hypergeom.sf(fewer, len(universe), sizes, len(module & universe))
    q = stats.false_discovery_control(p)
    found = map(Enrichment, tested, shared, sizes, p.tolist(), q.tolist())
    return sorted((each for each in found if each.shared), key=lambda each: (each.p, each.name))
