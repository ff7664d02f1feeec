"""What `active select` and `weak expand` share: sheets to fill in, and pages of their photos."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privml_cli.cli import options
from privml_cli.errors import InputError

if TYPE_CHECKING:
    from privml_cli.inputs.items import Items

Target = Annotated[
    str | None, typer.Option(metavar="COL", help="The column of FILE with the classes.")
]
Html = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE.html", dir_okay=False, help="Also show the listed photos on a page."
    ),
]


def check_sheet(sheet: Path | None, other_output: Path | None = None) -> None:
    """A sheet that exists may hold a person's work, so it is never replaced."""
    if sheet is None:
        return
    options.check_out(sheet)
    if sheet.is_file() and sheet.stat().st_size:
        raise InputError(f"{sheet} exists, and may hold your labels. Choose a new name.")
    if other_output and other_output.resolve() == sheet.resolve():
        raise InputError(f"{sheet} cannot be both the sheet and the answer. Choose two names.")


def check_page(page: Path | None, source: Path) -> None:
    from privml_cli.inputs.items import are_photos

    if page and not are_photos(source):
        raise InputError(f"--html shows photos, and {source} is a table. Leave it out.")
    if page and page.suffix.lower() not in {".html", ".htm"}:
        raise InputError(f"The page is HTML, which {page} does not suggest. End its name in .html.")


def write_page(
    page: Path, items: "Items", facts: Mapping[int, Mapping[str, str]], order: str
) -> None:
    """A contact sheet of the photos whose rows are the keys of `facts`."""
    from privml_cli.features.photos import thumbnail
    from privml_cli.report.contact_sheet import contact_sheet

    files = {str(items.ids[row]): items.files[row] for row in facts}
    cards = dict(zip(files, facts.values(), strict=True))
    title = items.origin.resolve().name
    options.save(contact_sheet(title, cards, [], lambda name: thumbnail(files[name]), order), page)
