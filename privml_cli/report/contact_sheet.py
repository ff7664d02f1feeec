"""One self-contained HTML page of photos in an order, each with a few facts."""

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
    ranked: Mapping[str, Mapping[str, float | str]],
    unreadable: Sequence[str],
    jpeg: Callable[[str], bytes],
    order: str = "from the highest predicted score to the lowest",
) -> str:
    """`ranked` has each photo's facts, the main one first. `jpeg` gives its thumbnail."""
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
        title=title, order=order, cards=cards, total=len(ranked), unreadable=unreadable
    )
