"""Time and memory of a bag method against the number of bags."""

import time
import tracemalloc

import numpy as np
from pydantic import Field

from privml_cli.algorithms.multilabel.scaling import rescale
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome, Protocol
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.splits import fold_maker
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.regularized.label_scoring import answers, check_label_matrix

TEST_SHARE = 0.1
JITTER = 0.01
WARM_UP_BAGS = 30


class BagScaling(Protocol):
    """Makes the calls of `LabelScoring` on a set grown to `bags` bags of `instances` instances.

    It reports their CPU `seconds`, the `megabytes` that they allocate at the peak, and any other
    metric on the test bags. Test and training bags are copies of different originals.
    """

    bags: int = Field(1000, ge=WARM_UP_BAGS, le=1_000_000)
    instances: int = Field(25, ge=1, le=1000)

    def splits(self, data: Dataset) -> list[str]:
        check_label_matrix(data)
        if data.X.dtype != object:
            raise InputError("This protocol needs a set of bags.")
        return super().splits(data)

    def describe(self, data: Dataset) -> str:
        return (
            f"Each bag is {self.instances} instances drawn from one of the set's, scaled to 0..1, "
            f"with noise of deviation {JITTER}. A tenth are tested, and come from other originals."
        )

    def run(self, data: Dataset, task: Task) -> Outcome:
        rng, X = task.rng("bags"), rescale(data.X)
        fold, tested = fold_maker(data).holdout(TEST_SHARE, rng), round(TEST_SHARE * self.bags)
        train = self._grown(X[fold.train], data.y[fold.train], self.bags - tested, rng)
        test = self._grown(X[fold.test], data.y[fold.test], tested, rng)

        def work(most: int) -> dict[str, np.ndarray]:
            estimator = task.build()
            estimator.fit(train.X[:most], train.y[:most])
            return answers(estimator, test.X[:most])

        work(WARM_UP_BAGS)
        outcome = Outcome(blocks=Blocks.of(test, task))
        start = time.thread_time()
        given = work(self.bags)
        outcome.add("seconds", time.thread_time() - start)
        tracemalloc.start()  # it slows Python down, so memory has a run of its own
        try:
            work(self.bags)
            outcome.add("megabytes", tracemalloc.get_traced_memory()[1] / 1e6)
        finally:
            tracemalloc.stop()
        for scorer in task.metrics:
            if scorer.function:
                outcome.measure(scorer, test.y, given[scorer.response])
        return outcome

    def _grown(self, X: np.ndarray, Y: np.ndarray, count: int, rng: np.random.Generator) -> Dataset:
        originals = np.resize(rng.permutation(len(X)), count)
        drawn = (rng.choice(bag, self.instances) for bag in X[originals])
        bags = (bag + rng.normal(0, JITTER, bag.shape) for bag in drawn)
        return Dataset(X=np.fromiter(bags, object), y=Y[originals], groups=originals)
