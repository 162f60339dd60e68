"""Where a board keeps its files."""

import os

from vellum.desks import registry

DESK = "board"
REGISTRY, WORKSPACE = registry.BOARD_REGISTRY, registry.BOARD
CANVAS = "docs/canvas.html"

SOURCES, IDEAS, OUTPUT, SCRATCH = LAYERS = ("sources", "ideas", "output", "board")
ARCHIVE = "archive"
INDEX, LEDGER, TARGET = "index.md", "logs.md", "target.md"


def is_workspace(folder: str | os.PathLike[str]) -> bool:
    return os.path.isfile(os.path.join(folder, LEDGER)) and all(
        os.path.isdir(os.path.join(folder, layer)) for layer in (SOURCES, IDEAS, OUTPUT)
    )
