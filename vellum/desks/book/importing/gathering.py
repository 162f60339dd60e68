"""Reads what has an order of its own: another tool's project, or a folder of files."""

from pathlib import Path

from vellum.desks.book.importing.chapter_files import is_plain_folder
from vellum.desks.book.importing.folder import read_folder
from vellum.desks.book.importing.registry import all_projects
from vellum.desks.book.importing.source import Gathered, ReadOptions


def gather(path: Path, options: ReadOptions) -> Gathered | None:
    """Reads a project or a folder. None if it is one file, whose chapters are still to be found."""
    for project in all_projects():
        if project.recognises(path):
            return project.read(path, options)
    return read_folder(path, options) if is_plain_folder(path) else None
