"""What a set of results shows together, work by work."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from privml_cli.errors import abridge
from privml_cli.report.model import NOTHING, Panel, Part, Row
from privml_cli.result import Result
from privml_cli.spec.loading import bundled_specs, load_spec

USERS = "Your tables"
#: The scoreboard's word for each status of a claim.
STANDINGS = {
    "holds": "hold",
    "holds in part": "in part",
    "does not hold": "fail",
    "not shown": "open",
    "not tested": "open",
}
OWNERS = {
    "paper": "the paper's",
    "stand-in": "stand-ins",
    "public": "public",
    "builtin": "built-in",
    "user": "yours",
}


@dataclass
class Work:
    """A work's results, by the stem of their files."""

    name: str
    results: dict[str, Result] = field(default_factory=dict)

    @property
    def counted(self) -> dict[str, Result]:
        """The results that are evidence: full runs on real data, and of each table only one."""
        return {
            stem: result
            for stem, result in self.results.items()
            if not (result.is_builtin or result.quick)
            and (stem == result.id or result.id not in self.results)
        }

    @property
    def cells(self) -> Counter[str]:
        """How many cells match a published figure, and how many differ."""
        return Counter(c.verdict for r in self.counted.values() for c in r.cells if c.verdict)

    @property
    def claims(self) -> dict[str, int]:
        counts = Counter(STANDINGS[f.status] for r in self.counted.values() for f in r.findings)
        return {standing: counts[standing] for standing in STANDINGS.values()}

    @property
    def data(self) -> dict[str, list[str]]:
        """The names of its data sets, by whose they are."""
        labels: dict[str, list[str]] = {kind: [] for kind in OWNERS}
        for result in self.results.values():
            for name, info in result.datasets.items():
                labels[result.kind_of(name)].append(info.label)
        return {OWNERS[kind]: list(dict.fromkeys(own)) for kind, own in labels.items() if own}


def works_of(results: Mapping[str, Result]) -> list[Work]:
    """A user's own tables come first, and then the works that are judged, the largest first."""
    works: dict[str, Work] = {}
    bundled = bundled_specs()
    for stem, result in results.items():
        name = (result.work or result.chapter) if result.chapter else USERS
        if result.format == 1 and result.source and result.id in bundled:
            name = load_spec(result.id).work or bundled[result.id].parent.name
        works.setdefault(name, Work(name)).results[stem] = result

    def rank(work: Work) -> tuple[bool, bool, int]:
        is_judged = bool(work.cells) or any(work.claims.values())
        return work.name != USERS, not is_judged, -len(work.results)

    return sorted(works.values(), key=rank)


def scoreboard(works: list[Work], with_names: bool) -> Panel:
    """`with_names` lists the data sets, and does not just count them."""
    rows = []
    for work in works:
        cells = work.cells
        matched = (Part(f"{cells['matches']} of {cells.total()}"),) if cells else NOTHING
        claims = [(Part(str(count)),) if count else NOTHING for count in work.claims.values()]
        data = "; ".join(
            f"{owner}: {abridge(names, 3)}" if with_names else f"{len(names)} {owner}"
            for owner, names in work.data.items()
        )
        entries = [(Part(str(len(work.results))),), matched, *claims, (Part(data, is_text=True),)]
        rows.append(Row((work.name,), entries))
    standings = [("Claims", standing) for standing in dict.fromkeys(STANDINGS.values())]
    columns = [("", "Tables"), ("Cells", "matched"), *standings, ("", "Data")]
    return Panel("", ("Work",), list(columns), rows)
