"""The design that a plan follows, as its hand-off recorded it."""

from pathlib import Path
from typing import Any

from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files, really_inside
from vellum.review.rounds.handoff import manifests
from vellum.review.rounds.sealed_work import part_of

DESK = "tokens"


def handoff_of(files: Files, folder: str) -> dict[str, Any] | None:
    """The manifest of the design's hand-off, if that still stands."""
    return next((each for each in manifests(files, DESK) if each["design"] == folder), None)


def changed_since(files: Files, manifest: dict[str, Any]) -> list[str]:
    """The design's files that are gone, or are no longer as the manifest has them."""
    changed = []
    for file, sha256 in manifest["inputs"].items():
        part = part_of(files, file, file)
        if part is None or part.hash != sha256:
            changed.append(file)
    return changed


def find_handed_off(files: Files, typed: str, here: Path) -> str:
    """Returns the folder of the design that was typed: its name, or its path from `here`.

    Raises unless it has been handed off, and is unchanged since.
    """
    path = really_inside(files.root, here / Path(typed).expanduser())
    for manifest in manifests(files, DESK):
        folder = str(manifest["design"])
        name = folder.rpartition("/")[2]
        undated = name[len("YYYY-MM-DD-") :]
        if path == folder or typed.rstrip("/") in (folder, name, undated):
            if changed := changed_since(files, manifest):
                cause = "It has changed since the design was handed off."
                raise VellumError(cause, "Put it back, or hand it off again.", file=changed[0])
            return folder
    cause = f"No design in {typed} has been handed off by its newest run."
    raise VellumError(
        cause, "`vellum tokens gate` shows what is due before `vellum tokens handoff`."
    )
