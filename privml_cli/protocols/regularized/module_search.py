"""Grows modules from start nodes, in a set of networks to which corrupted ones are added."""

from dataclasses import replace
from statistics import fmean
from typing import Any, Literal

import numpy as np
from pydantic import Field
from scipy import sparse

from privml_cli.errors import InputError, suggest
from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics.modules import set_f1
from privml_cli.protocols.base import Outcome, Protocol
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.regularized.multiplex import Multiplex

MEMBERS_SHOWN = 9


class ModuleSearch(Protocol):
    """Calls `fit(networks)` with a list of sparse matrices, then `find(start)` with node positions.

    The answer needs `members` and `ranking`, as positions with the best first, and `contributions`,
    one for each network. Where the set has known modules, each is a split with corrupted networks
    of its own, and scores are means over its start nodes. With `starts`, the modules around those
    nodes are described instead.
    """

    corrupted: int = Field(0, ge=0, le=100, description="networks added")
    corruption: Literal["shuffled", "random"] = "shuffled"
    only: str | None = Field(None, description="use this network alone")
    summed: bool = Field(False, description="add the networks up into one")
    stride: int = Field(1, ge=1, description="start from every so many members of a known module")
    starts: list[str] = []

    def splits(self, data: Dataset) -> list[str]:
        if "layers" not in data.extras:
            raise InputError(
                "The set has no networks. For files, use `privml regularized modules`."
            )
        names = [layer.name for layer in data.extras["layers"]]
        if self.only is not None and self.only not in names:
            raise InputError(f"There is no network '{self.only}'. {suggest(self.only, names)}")
        if not (self.starts or data.extras.get("modules")):
            raise InputError("The set has no known modules. Name some `starts` in the protocol.")
        return ["all"] if self.starts else list(data.extras["modules"])

    def overlap(self, data: Dataset) -> float:
        return 0.0

    def describe(self, data: Dataset) -> str:
        added = {
            "shuffled": "A corrupted network is a copy of a real one with its nodes shuffled.",
            "random": "A corrupted network has as many links as a true one, placed at random.",
        }[self.corruption]
        if self.starts:
            return added
        known = data.extras["modules"].values()
        starts = sum(len(members[:: self.stride]) for members in known)
        return f"{len(known)} modules, each a split; {starts} start nodes. {added}"

    def run(self, data: Dataset, task: Task) -> Outcome:
        multiplex = self._networks(Multiplex.of(data.extras["layers"]), task.rng(task.split))
        model = task.build()
        model.fit(multiplex.networks)
        if self.starts:
            return self._described(model, multiplex, data.extras.get("gene_sets", {}))
        return self._scored(model, multiplex, data.extras["modules"][task.split])

    def _networks(self, true: Multiplex, rng: np.random.Generator) -> Multiplex:
        if self.only is not None:
            network = true.networks[true.names.index(self.only)]
            return replace(true, names=[self.only], networks=[network])
        names, networks = list(true.names), list(true.networks)
        for number in range(self.corrupted):
            turn, model = divmod(number, len(true.names))
            if self.corruption == "shuffled":
                names.append(f"shuffled {names[model]}" + f" {turn + 1}" * (turn > 0))
                networks.append(shuffled(networks[model], rng))
            else:
                names.append(f"random {number + 1}")
                networks.append(rewired(networks[model], rng))
        if self.summed:
            names, networks = ["sum"], [sum(networks)]
        return replace(true, names=names, networks=networks)

    def _scored(self, model: Any, multiplex: Multiplex, members: list[str]) -> Outcome:
        truth, outcome = multiplex.locate(members), Outcome()
        found = [model.find([start]) for start in truth[:: self.stride]]
        outcome.add("module_f1", fmean(set_f1(truth, each.members) for each in found))
        outcome.add("ranking_f1", fmean(set_f1(truth, e.ranking[: len(truth)]) for e in found))
        if len(multiplex.names) > 1:
            shares = np.mean([each.contributions for each in found], axis=0)
            for name, share in zip(multiplex.names, shares, strict=True):
                outcome.add("contribution", share, network=name)
        return outcome

    def _described(self, model: Any, multiplex: Multiplex, sets: dict[str, list[str]]) -> Outcome:
        outcome = Outcome()
        for name in self.starts:
            start = multiplex.locate([name])
            profile = multiplex.profile(start, model.find(start), sets)
            outcome.add("module_size", len(profile.members), start=name)
            outcome.add("members", ", ".join(profile.members[:MEMBERS_SHOWN]), start=name)
            for part in profile.networks:
                outcome.add("contribution", part.contribution, start=name, network=part.name)
                outcome.add("density", part.density, start=name, network=part.name)
            for best in profile.enrichment[:1]:
                outcome.add("enriched", f"{best.name} (q = {best.q:.1g})", start=name)
        return outcome


def shuffled(network: sparse.csr_array, rng: np.random.Generator) -> sparse.csr_array:
    order = rng.permutation(network.shape[0])
    return network[order][:, order]


def rewired(network: sparse.csr_array, rng: np.random.Generator) -> sparse.csr_array:
    """The same link weights, on pairs of nodes drawn at random without replacement."""
    n, weights = network.shape[0], sparse.triu(network, 1).data
    pair = rng.choice(n * (n - 1) // 2, len(weights), replace=False)
    row = ((1 + np.sqrt(1 + 8 * pair)) / 2).astype(int)
    lower = sparse.csr_array((weights, (row, pair - row * (row - 1) // 2)), shape=(n, n))
    return lower + lower.T
