"""A table for the terminal, and as Markdown."""

import re
import textwrap
from collections.abc import Callable

from tabulate import SEPARATING_LINE, tabulate

from privml_cli.report.model import Entry, Panel, Table

Style = Callable[[str], str]
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKUP = re.compile(r"[\\`*_\[\]|~$#]|&(?=\w+;|#)")
_COMMAND = re.compile(r"(`privml [\w .=-]+`)")


def to_terminal(table: Table, width: int = 100, styled: bool = False) -> str:
    def bold(text: str) -> str:
        return f"\x1b[1m{text}\x1b[0m" if styled else text

    def wrapped(text: str) -> str:
        return textwrap.fill(_one_line(text), width, subsequent_indent="  ", break_on_hyphens=False)

    blocks = ["\n".join(bold(wrapped(line)) for line in [_heading(table), *table.warnings])]
    for panel in table.panels:
        for piece in panel.cut(lambda part: _width(part) <= width):
            blocks.append("\n".join(filter(None, [wrapped(panel.title), _grid(piece, bold)])))
    notes = [note if styled else note.replace(" The best is in bold.", "") for note in table.notes]
    blocks.append("\n".join(map(wrapped, notes)))
    return "\n\n".join(filter(None, blocks)) + "\n"


def to_markdown(table: Table, stem: str) -> str:
    """`stem` begins the names of the figures' files."""
    blocks = [f"# {escape_markdown(_heading(table))}"]
    blocks += [f"> **{escape_markdown(warning)}**" for warning in table.warnings]
    for panel in table.panels:
        headers = [*panel.stub, *(" · ".join(filter(None, column)) for column in panel.columns)]
        rows = [
            [
                *map(escape_markdown, row.heads),
                *(_entry(e, escape_markdown, "**{}**".format) for e in row.entries),
            ]
            for section in panel.sections()
            for row in section
        ]
        blocks += [f"**{escape_markdown(panel.title)}**"] if panel.title else []
        blocks.append(
            tabulate(rows, list(map(escape_markdown, headers)), "pipe", disable_numparse=True)
        )
    blocks.append("\n".join(f"- {escape_note(note)}" for note in table.notes))
    for name, caption in table.figures.items():
        blocks += [f"![{escape_markdown(name)}](<{stem}.{name}.png>)", escape_markdown(caption)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def escape_markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _one_line(text)).replace("<", "&lt;")


def escape_note(text: str) -> str:
    """As `escape_markdown`, but a `privml` command stays code."""
    return "".join(p if _COMMAND.fullmatch(p) else escape_markdown(p) for p in _COMMAND.split(text))


def _heading(table: Table) -> str:
    return f"{table.id}: {table.title}" if table.title else table.id


def _one_line(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _entry(entry: Entry, escape: Style, bold: Style) -> str:
    return "/".join(
        " ".join(
            filter(None, [(bold if p.bold else str)(escape(p.text)) + p.mark, escape(p.aside)])
        )
        for p in entry
    )


def _headers(panel: Panel) -> list[str]:
    """A line for each level. A heading stands over the first of the columns that it spans."""
    levels = range(len(panel.columns[0]))
    lines = [
        [text for heading, span in panel.spans(level) for text in [heading] + [""] * (span - 1)]
        for level in levels
    ]
    stub = ["\n" * (len(levels) - 1) + _one_line(heading) for heading in panel.stub]
    return stub + ["\n".join(map(_one_line, column)) for column in zip(*lines, strict=True)]


def _grid(panel: Panel, bold: Style) -> str:
    rows: list[list[str] | str] = []
    for section in panel.sections():
        rows += [SEPARATING_LINE] if rows else []
        rows += [
            [*map(_one_line, r.heads), *(_entry(e, _one_line, bold) for e in r.entries)]
            for r in section
        ]
    return tabulate(rows, _headers(panel), "simple", disable_numparse=True)


def _width(panel: Panel) -> int:
    """About how many characters wide `_grid` sets the panel."""
    rows = [[*row.heads, *(_entry(entry, str, str) for entry in row.entries)] for row in panel.rows]
    headers = [max(header.split("\n"), key=len) + "  " for header in _headers(panel)]
    return sum(max(map(len, column)) + 2 for column in zip(headers, *rows, strict=True)) - 2
