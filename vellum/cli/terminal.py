"""Draws blocks with Rich. The author's text is never passed as markup."""

from collections.abc import Sequence
from typing import TextIO

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from vellum.commands.result import (
    Block,
    Checklist,
    Difference,
    Findings,
    Line,
    Painted,
    Swatched,
    Table,
)
from vellum.core.checks.finding import Finding, Severity
from vellum.core.wording import printable

_TONES = {"title": "bold", "good": "bold green", "bad": "bold red", "quiet": "dim"}
_SEVERITIES = {
    Severity.NOTE: "dim",
    Severity.SUGGESTION: "cyan",
    Severity.WARNING: "yellow",
    Severity.BLOCKER: "bold red",
}
_CHECK_SYMBOLS = {True: ("✓", "green"), False: ("✗", "bold red"), None: ("–", "dim")}
_CHANGES = {"same": "", "deleted": "red", "inserted": "green"}


def draw(blocks: Sequence[Block], stream: TextIO) -> None:
    """Prints a result's blocks in colour."""
    console = Console(file=stream, highlight=False, markup=False, emoji=False)
    for block in blocks:
        is_empty = isinstance(block, Findings) and not block.findings
        if not is_empty:
            console.print(_renderable(block))


def _text(text: object, style: str = "") -> Text:
    """Styles a value for the terminal, with whatever is in backticks shown as code."""
    style = text.style if isinstance(text, Painted) else style
    shown = Text(printable(str(text)), style, overflow="fold")
    shown.highlight_regex("`[^`\n]+`", "cyan")
    return shown


def _renderable(block: Block) -> RenderableType:
    grid = RichTable.grid(padding=(0, 1))
    match block:
        case Line() | Swatched(indent=0, swatches=[]):
            return _text(block.text, _TONES.get(block.tone, ""))
        case Swatched():
            lead = Text.assemble(*(Text.assemble(_text(each), " ") for each in block.swatches))
            grid = RichTable.grid()
            grid.add_column(no_wrap=True, width=block.indent + len(lead))
            grid.add_column(overflow="fold")
            grid.add_row(
                Text(" " * block.indent) + lead, _text(block.text, _TONES.get(block.tone, ""))
            )
        case Difference():
            return Text.assemble(
                *((printable(text), _CHANGES[kind]) for kind, text in block.marked())
            )
        case Table():
            return _table(block)
        case Checklist():
            for passed, title in block.items:
                grid.add_row(Text(*_CHECK_SYMBOLS[passed]), _text(title))
        case Findings():
            for index, finding in enumerate(block.findings, 1):
                grid.add_row(Text(f"{index}." if block.numbered else "•", "dim"), _finding(finding))
    return grid


def _table(block: Table) -> RichTable:
    table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in block.header:
        is_numeric = name in block.numeric
        table.add_column(name, justify="right" if is_numeric else "left", overflow="fold")
    for row in block.rows:
        table.add_row(*map(_text, row))
    return table


def _finding(finding: Finding) -> Group:
    file, line, _ = finding.location
    severity = Text(f"{finding.severity}: ", _SEVERITIES[finding.severity])
    lines = [Text.assemble(severity, _text(finding.issue))]
    if finding.fix:
        lines.append(_text(f"→ {finding.fix}"))
    return Group(*lines, _text(f"{file}:{line} · {finding.key}", "dim"))
