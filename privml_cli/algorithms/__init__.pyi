# For editors and type checkers; at run time these names are imported at first use.
from privml_cli.algorithms.active import *  # noqa: F403
from privml_cli.algorithms.aesthetics import *  # noqa: F403
from privml_cli.algorithms.classifiers import *  # noqa: F403
from privml_cli.algorithms.committee import *  # noqa: F403
from privml_cli.algorithms.expansion import *  # noqa: F403
from privml_cli.algorithms.graphs import *  # noqa: F403
from privml_cli.algorithms.miml import *  # noqa: F403
from privml_cli.algorithms.modules import *  # noqa: F403
from privml_cli.algorithms.multilabel import *  # noqa: F403
from privml_cli.algorithms.music import *  # noqa: F403
from privml_cli.algorithms.objects import *  # noqa: F403
from privml_cli.algorithms.ranking import *  # noqa: F403
from privml_cli.algorithms.svplus import *  # noqa: F403
from privml_cli.algorithms.tomography import *  # noqa: F403
from privml_cli.algorithms.transductive import *  # noqa: F403
from privml_cli.algorithms.transfer import *  # noqa: F403

def exports() -> dict[str, str]: ...
