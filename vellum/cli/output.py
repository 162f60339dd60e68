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
    Table,
)
from vellum.core.checks.finding import Finding
from vellum.core.wording import printable

OutputFormat = Literal["text", "json", "jsonl"]

_CHECK_LABELS = {True: "[pass]", False: "[FAIL]", None: "[ -- ]"}


def emit(result: Result, output_format: OutputFormat) -> int:
    """Prints a result in the given format, and returns the exit code."""
    try:
        findings = [finding.to_json() for finding in result.findings]
        if output_format == "json":
            print(json.dumps({"ok": result.ok, **result.data, "findings": findings}, indent=2))
        elif output_format == "jsonl":
            sys.stdout.writelines(json.dumps(finding) + "\n" for finding in findings)
        else:
            show(result.view, sys.stdout)
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is Windows' closed pipe.
            complaint = f"vellum: The output could not be written ({error.strerror})."
            result = Result(False, (), complaints=[Line(complaint, "bad")], failure_code=EXIT_ERROR)
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    show(result.complaints, sys.stderr)
    return result.exit_code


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
