"""Where a run's networks work: on a device of this machine, or of a cluster's workers."""

import platform
from dataclasses import dataclass
from functools import cached_property

from privml_cli.errors import InputError
from privml_cli.references import resolve
from privml_cli.storage.memo import remember
from privml_cli.storage.sources import Scanner

HAS_BFLOAT16 = "privml_cli.algorithms.shared.devices:has_bfloat16"


@dataclass(frozen=True)
class Hardware:
    device: str = "cpu"
    scheduler: str | None = None

    @cached_property
    def local_device(self) -> str:
        """Where features are extracted. A cluster's login node may lack its workers' device."""
        try:
            if self.device != "cpu":
                resolve(HAS_BFLOAT16)(self.device)
        except InputError:
            if self.scheduler is None:
                raise
            return "cpu"
        return self.device

    @cached_property
    def precision(self) -> str:
        """The fastest arithmetic that torch models may use where the trials run."""
        if self.scheduler:
            from privml_cli.runner.cluster import ask_a_worker

            is_native = ask_a_worker(self.scheduler, resolve(HAS_BFLOAT16), self.device)
        else:
            key = ["bfloat16", platform.node(), self.device, Scanner().code([HAS_BFLOAT16]).digest]
            is_native = remember(key, lambda: resolve(HAS_BFLOAT16)(self.device))
        return "bfloat16" if is_native else "float32"
