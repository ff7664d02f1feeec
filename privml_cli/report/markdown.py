"""A table as Markdown, with its evidence folded below it."""

import re
from collections.abc import Iterator, Sequence

from privml_cli.report.model import Entry, Evidence, Panel, Table
from privml_cli.report.terminal import one_line

_MARKUP = re.compile(r"[\\`*_|~$#]|&(?=\w+;|#)|\](?=[(\[:])")
_BLOCK_START = re.compile(r"^(?=[-+>=])|^\d+(?=[.)] )")


def to_markdown(table: Table, findings: list[str], evidence: Evidence, stem: str) -> str:
    """`stem` begins the names of the figures' files."""
    heading = table.title if table.title == table.id else f"{table.id}: {table.title}"
    blocks = [
        f"# {escape(heading)}",
        *(f"> **{escape(warning)}**" for warning in table.warnings),
        *(block for panel in table.panels for block in _panel(panel)),
        _paragraph(table.caption(with_title=False)),
        bullets(findings),
    ]
    for name, caption in table.figures.items():
        blocks += [f"![{escape(name)}](<{stem}.{name}.png>)", _paragraph(caption)]
    blocks += [
        "<details>\n<summary>Evidence</summary>",
        *(block for panel in evidence.panels for block in _panel(panel)),
        bullets(evidence.notes),
        "</details>",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text)).replace("<", "&lt;")


def bullets(lines: Sequence[str]) -> str:
    return "\n".join(f"- {_paragraph(line)}" for line in lines)


def pipe_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The cells are Markdown already."""
    lines = [header, [":--"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _paragraph(text: str) -> str:
    """A line whose start opens no list, quotation or code."""
    return _BLOCK_START.sub(r"\g<0>\\", escape(text).strip())


def _panel(panel: Panel) -> Iterator[str]:
    """Markdown has one row of headings, and no spans.

    So what stands over all columns becomes a title, each other heading is written once, and the
    lower levels become the first rows.
    """
    levels = [list(panel.spans(level)) for level in range(panel.levels)]
    shared = []
    while len(levels) > 1 and len(levels[0]) == 1:
        shared.append(levels.pop(0)[0].text)
    if title := " · ".join(filter(None, [panel.title, *shared])):
        yield f"**{escape(title)}**"
    header, *lower = (
        [text for s in spans for text in [escape(s.text)] + [""] * (s.end - s.start - 1)]
        for spans in levels
    )
    rows = [[""] * len(panel.stub) + [text and f"*{text}*" for text in level] for level in lower]
    rows += [
        [*map(escape, row.heads), *map(_entry, row.entries)]
        for section in panel.sections()
        for row in section
    ]
    yield pipe_table([*map(escape, panel.stub), *header], rows)


def _entry(entry: Entry) -> str:
    return "/".join(
        (f"**{escape(part.text)}**" if part.bold else escape(part.text))
        + f"{part.mark} {part.aside}".rstrip()
        for part in entry
    )
