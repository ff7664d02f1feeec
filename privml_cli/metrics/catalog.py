"""The metrics that a spec can name."""

from functools import cache
from pathlib import Path
from typing import Any

from privml_cli.spec.documents import read_document


@cache
def known_metrics() -> dict[str, dict[str, Any]]:
    """The fields of `schema.Metric`, by metric id."""
    families = sorted(Path(__file__).parent.glob("*.yaml"))
    return {id: fields for path in families for id, fields in read_document(path).data.items()}
