"""Opening a run: on a new design directory, or on one that is there."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from vellum.core import limits, objects
from vellum.core.change import make_folder
from vellum.core.errors import LimitError, VellumError
from vellum.core.files import inside, is_litter, read_given
from vellum.core.outcome import Outcome
from vellum.core.wording import slug
from vellum.core.work.handoff import is_record
from vellum.core.work.starting import checked_request, dated, opened, opening
from vellum.tokens import layout
from vellum.tokens.runs.design import Design
from vellum.tokens.runs.writeup import HEADINGS

_TEXT_FILES = (".md", ".markdown", ".txt")


def start(root: Path, name: str, request: str, sources: Sequence[Path] = ()) -> Outcome:
    """`name` is a new design's name, or the path of a directory from the working folder."""
    request = checked_request(Design, request)
    folder, texts = _folder(root, name), list(_source_texts(root, sources))
    with opening(Design, root, folder) as change:
        make_folder(root / folder)
        for file, text in _scaffold(folder).items():
            if change.staged(f"{folder}/{file}") is None:
                change.create(f"{folder}/{file}", text.encode())
        kept = [[shown, objects.keep(change, text)] for shown, text in texts]
        design = Design.open_run(change, folder, request, kept)
    message = f"{opened(design)} Next: `vellum tokens run prospect`."
    return Outcome(message, change.written)


def _folder(root: Path, name: str) -> str:
    given = Path(name).expanduser()
    if "/" in name or os.sep in name or any(os.path.isfile(given / f) for f in layout.REQUIRED):
        folder = inside(root.resolve(), str(given.resolve()))
        if not folder or is_record(folder) or given.is_file():
            cause = f"{name} is not a folder of its own inside the project, {root}."
            raise VellumError(cause, f"Move the design into {layout.DESIGNS}/, or give a name.")
        return folder
    if os.path.isdir(root / layout.DESIGNS / name) and slug(name):
        return f"{layout.DESIGNS}/{name}"
    return f"{layout.DESIGNS}/{dated(name, 'folder')}"


def _source_texts(root: Path, sources: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """Each source's name and text. A folder stands for the text files in it."""
    room = limits.FILE_BYTES
    for source in sources:
        within = (p for p in sorted(source.rglob("*")) if p.suffix.lower() in _TEXT_FILES)
        paths = [
            p
            for p in within
            if p.is_file() and not any(map(is_litter, p.relative_to(source).parts))
        ]
        if source.is_dir() and not paths:
            raise VellumError(f"There is no Markdown or text file in {source}.", "Name the files.")
        for path in paths or [source]:
            text = read_given(path).content
            if (room := room - len(text)) < 0:
                limit = limits.FILE_BYTES // limits.MEGABYTE
                raise LimitError(f"The sources are past the limit of {limit} MB.", "Name fewer.")
            yield inside(root, os.path.abspath(path)) or path.name, text


def _scaffold(folder: str) -> dict[str, str]:
    name = folder.rpartition("/")[2]
    sections = "".join(f"\n## {title}\n\n<!-- {about} -->\n" for title, about in HEADINGS.items())
    entry = (
        "One list item or table row a reference. Credit the prospector who found it, or the user."
    )
    return {
        layout.TOKENS: "{}\n",
        layout.SPEC: f"# {name}\n{sections}",
        layout.REFERENCES: f"# References\n\n<!-- {entry} -->\n",
    }
