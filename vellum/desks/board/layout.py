"""Where a board keeps its files."""

import os

from vellum.desks import registry

DESK = "board"
REGISTRY = registry.BOARD_REGISTRY
WORKSPACE = registry.BOARD
CANVAS = "docs/canvas.html"

SOURCES = "sources"
IDEAS = "ideas"
OUTPUT = "output"
SCRATCH = "board"
LAYERS = (SOURCES, IDEAS, OUTPUT, SCRATCH)
ARCHIVE = "archive"
INDEX = "index.md"
LEDGER = "logs.md"
TARGET = "target.md"


def is_workspace(folder: str | os.PathLike[str]) -> bool:
    """Whether a folder holds a board: a ledger, with sources, ideas and output."""
    return os.path.isfile(os.path.join(folder, LEDGER)) and all(
        os.path.isdir(os.path.join(folder, layer)) for layer in (SOURCES, IDEAS, OUTPUT)
    )
