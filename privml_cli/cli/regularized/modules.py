"""`privml regularized modules`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.cli import options

if TYPE_CHECKING:
    from privml_cli.protocols.regularized.multiplex import Profile

EXAMPLE = "Example: privml regularized modules liver.csv fat.csv --start FOS --gene-sets go.gmt"
SETS_SHOWN = 5


def modules(
    files: Annotated[
        list[Path],
        options.file_argument("FILE", "Edge lists, expression tables, .mpx or .rda files."),
    ],
    starts: Annotated[
        list[str],
        typer.Option(
            "--start", metavar="NODE,NODE", help="Nodes to grow a module from. Repeat for another."
        ),
    ],
    gene_sets: Annotated[
        Path | None, options.file_option("A GMT file to test the modules against.")
    ] = None,
    max_size: Annotated[int, typer.Option(min=3, help="The most nodes in a module.")] = 100,
    neighbours: Annotated[
        int, typer.Option(min=1, max=1000, help="Links from each gene of an expression table.")
    ] = 10,
    out: Annotated[Path | None, options.out_option("Also write the members here, as CSV.")] = None,
    as_json: options.Json = False,
) -> None:
    """Find the module that several networks share around some nodes, and each network's part.

    The method, TMI, is a reconstruction from its abstract.
    """
    options.check_out(out, *files, gene_sets)

    from privml_cli.report.delimited import to_csv
    from privml_cli.workflows.find_modules import find_modules

    profiles = find_modules(
        files, starts, gene_sets=gene_sets, max_size=max_size, neighbours=neighbours
    )
    if as_json:
        print(json.dumps([asdict(profile) for profile in profiles]))
    else:
        print("\n\n".join(map(_described, profiles)))
    if out:
        rows = (
            (",".join(profile.start), rank, node)
            for profile in profiles
            for rank, node in enumerate(profile.members, 1)
        )
        options.emit(to_csv(["start", "rank", "node"], rows), out)


def _described(profile: "Profile") -> str:
    from tabulate import tabulate

    def table(rows: list[tuple[Any, ...]], *headers: str) -> str:
        align = ["left", *["right"] * (len(headers) - 1)]
        return tabulate(rows, headers, disable_numparse=True, colalign=align)

    title = f"Module of {', '.join(profile.start)}: {len(profile.members)} nodes"
    networks = [(n.name, f"{n.contribution:.3f}", f"{n.density:.3f}") for n in profile.networks]
    parts = [
        f"{title}\n{', '.join(profile.members)}",
        table(networks, "network", "contribution", "density"),
    ]
    if best := profile.enrichment[:SETS_SHOWN]:
        rows = [(s.name, f"{len(s.shared)} of {s.size}", f"{s.p:.2g}", f"{s.q:.2g}") for s in best]
        parts.append(table(rows, "gene set", "in the module", "p", "q"))
    return "\n\n".join(parts)
