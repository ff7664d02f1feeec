"""Music emotion: a joint representation of elements and styles, used as privileged information."""

from privml_cli.algorithms.music.encoded import EncodedPI
from privml_cli.algorithms.music.rbm import MixedRBM
from privml_cli.algorithms.music.scaling import SoftScaler

__all__ = ["EncodedPI", "MixedRBM", "SoftScaler"]
