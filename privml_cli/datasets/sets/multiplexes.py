"""Sets of networks on the same nodes.

`extras` holds the `layers`, and perhaps the known `modules` and the user's `gene_sets`.
"""

from collections import defaultdict

import numpy as np
from scipy import sparse

from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.gene_sets import read_gene_sets
from privml_cli.inputs.formats.mpx import read_mpx
from privml_cli.inputs.formats.r_studies import read_r_studies
from privml_cli.inputs.layers import Network


def load_studies(source: Source) -> Dataset:
    """The expression studies of the set's R file, and the gene sets of any GMT file beside it."""
    sets = {k: genes for path in source.all("*.gmt") for k, genes in read_gene_sets(path).items()}
    note = "Each study links a gene to its 10 nearest by absolute correlation."
    layers = read_r_studies(source.find("*.rda"))
    return Dataset(extras={"layers": layers, "gene_sets": sets}, notes=(note,))


def load_aucs(source: Source) -> Dataset:
    """The modules are the research groups of three or more. A person may be in two."""
    mpx, groups = read_mpx(source.find("aucs.mpx")), defaultdict(list)
    for person, (listed, *_) in mpx.actors.items():
        for group in listed.split("/"):
            groups[group].append(person)
    modules = {k: people for k, people in sorted(groups.items()) if k != "NA" and len(people) > 2}
    note = "The known modules are the department's research groups."
    return Dataset(extras={"layers": mpx.networks, "modules": modules}, notes=(note,))


def load_planted(
    source: Source, modules: int, size: int, networks: int, inside: float, across: float, seed: int
) -> Dataset:
    """Each network links two nodes with the chance `inside` a module, or `across` two."""
    rng, module = np.random.default_rng(seed), np.repeat(np.arange(modules), size)
    chance = np.where(module == module[:, None], inside, across)
    nodes = [f"n{i:04}" for i in range(len(module))]
    layers = []
    for number in range(1, networks + 1):
        upper = np.triu(rng.random(chance.shape) < chance, 1)
        layers.append(Network(f"planted {number}", nodes, sparse.csr_array(upper + upper.T) * 1.0))
    known = {f"module {m + 1}": nodes[m * size : (m + 1) * size] for m in range(modules)}
    note = f"{networks} networks link {inside:.0%} of pairs in a module and {across:.0%} of others."
    return Dataset(extras={"layers": layers, "modules": known}, notes=(note,))
