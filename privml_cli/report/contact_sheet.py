"""One self-contained HTML page of scored photos, the best first."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from jinja2 import Environment, PackageLoader

from privml_cli.progress import track

#: A browser struggles with more, so a larger set shows this many from its two ends.
MOST_PHOTOS = 2000
DECODERS = 4


def contact_sheet(
    title: str,
    ranked: Mapping[str, Mapping[str, float]],
    unreadable: Sequence[str],
    jpeg: Callable[[str], bytes],
) -> str:
    """`ranked` has each photo's score and then its attributes. `jpeg` gives its thumbnail."""
    shown = {
        name: rank
        for rank, name in enumerate(ranked, 1)
        if min(rank, len(ranked) + 1 - rank) <= MOST_PHOTOS // 2
    }
    with ThreadPoolExecutor(DECODERS) as pool:
        pictures = track(pool.map(jpeg, shown), "Thumbnails", len(shown))
        cards = [
            (rank, name, b64encode(picture).decode(), ranked[name])
            for (name, rank), picture in zip(shown.items(), pictures, strict=True)
        ]
    templates = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)
    return templates.get_template("contact_sheet.html").render(
        title=title, cards=cards, total=len(ranked), unreadable=unreadable
    )
