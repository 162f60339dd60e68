"""Prints a result: as JSON, as plain lines in a pipe, or with Rich in a terminal."""

import errno
import json
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Literal, TextIO

from vellum.commands.result import (
    EXIT_ERROR,
    Block,
    Checklist,
    Difference,
    Findings,
    Line,
    Result,
    Swatched,
    Table,
)
from vellum.core.checks.finding import Finding
from vellum.core.wording import printable

OutputFormat = Literal["text", "json", "jsonl", "github"]

_CHECK_LABELS = {True: "[pass]", False: "[FAIL]", None: "[ -- ]"}


def emit(result: Result, output_format: OutputFormat, names_files: bool = False) -> int:
    """Prints a result in the given format, and returns the exit code.

    A command that `names_files` gives its findings' paths from the working folder.
    """
    try:
        findings = [finding.to_json() for finding in result.findings]
        if output_format == "json":
            print(json.dumps({"ok": result.ok, **result.data, "findings": findings}, indent=2))
        elif output_format == "jsonl":
            sys.stdout.writelines(json.dumps(finding) + "\n" for finding in findings)
        elif output_format == "github":
            from vellum.cli.annotations import annotations

            _log(result.view, sys.stdout)
            lines = annotations(_every_finding(result), names_files)
            sys.stdout.writelines(line + "\n" for line in lines)
        else:
            show(result.view, sys.stdout)
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is Windows' closed pipe.
            complaint = f"vellum: The output could not be written ({error.strerror})."
            result = Result(False, (), complaints=[Line(complaint, "bad")], failure_code=EXIT_ERROR)
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if output_format == "github":
        _log(result.complaints, sys.stderr)
    else:
        show(result.complaints, sys.stderr)
    return result.exit_code


def _every_finding(result: Result) -> list[Finding]:
    """Its findings, and any others that its view shows."""
    blocks = (block for block in result.view if isinstance(block, Findings))
    shown = (finding for block in blocks for finding in block.findings)
    return list(dict.fromkeys((*result.findings, *shown)))


def _log(blocks: Sequence[Block], stream: TextIO) -> None:
    """Prints blocks for a workflow's log, since GitHub shows only a few annotations."""
    from vellum.cli.annotations import as_log

    lines = (line for block in blocks for line in _plain(block))
    stream.writelines(line + "\n" for line in as_log(lines))


def show(blocks: Sequence[Block], stream: TextIO) -> None:
    """Prints blocks: with Rich if the stream is a terminal, and otherwise as plain lines."""
    if blocks and stream.isatty():
        from vellum.cli.terminal import draw

        draw(blocks, stream)
    else:
        stream.writelines(printable(line) + "\n" for block in blocks for line in _plain(block))


def _plain(block: Block) -> Iterator[str]:
    match block:
        case Line():
            yield block.text
        case Swatched():
            yield " " * block.indent + block.text
        case Checklist():
            yield from (f"{_CHECK_LABELS[passed]} {title}" for passed, title in block.items)
        case Findings():
            yield from map(_finding_line, block.findings)
        case Difference():
            yield "".join(text for _, text in block.marked())
        case Table():
            yield from _table(block)


def _on_one_line(text: object) -> str:
    return " ".join(str(text).split())


def _finding_line(finding: Finding) -> str:
    file, line, _ = finding.location
    message = _on_one_line(f"{finding.issue} {finding.fix} [{finding.key}]")
    return f"{file}:{line}: {finding.severity}: {message}"


def _table(table: Table) -> Iterator[str]:
    rows = [[_on_one_line(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.rjust(width) if name in table.numeric else cell.ljust(width)
            for cell, width, name in zip(row, widths, table.header, strict=True)
        )
        yield "  ".join(cells).rstrip()
