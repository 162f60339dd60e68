"""Opening a run: on a new design directory, or on one that is there."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from vellum.core import limits
from vellum.core.checks.errors import LimitError, VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.storage import objects
from vellum.core.storage.change import Change, make_folder
from vellum.core.storage.files import Files, inside, is_litter, read_given, really_inside
from vellum.core.wording import slug
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import check_files
from vellum.desks.tokens.drafts import title_of, unread_in
from vellum.desks.tokens.model import OPEN, STRICT
from vellum.desks.tokens.read.writeup import HEADINGS
from vellum.desks.tokens.runs.design import Design
from vellum.review.rounds.events import GivenSource
from vellum.review.rounds.handoff import is_record
from vellum.review.rounds.starting import checked_request, dated, opened, opening

_TEXT_FILES = (".md", ".markdown", ".txt")


def start(
    root: Path, name: str, request: str, sources: Sequence[Path] = (), here: Path | None = None
) -> Outcome:
    """`name` is a new design's name, or the path of a directory or a token file.

    Such a path is from `here` (default: the root).
    """
    given = (here or root) / os.path.expanduser(name)
    request, file = checked_request(Design, request), None
    if name.lower().endswith(".json") and not os.path.isdir(given):
        read_given(given)
        if given.name == layout.TOKENS and given.with_name(layout.SPEC).exists():
            raise VellumError(f"{name} is part of a design.", "Give its folder.")
        name, file = title_of(given), given
    folder = f"{layout.DESIGNS}/{dated(name, 'folder')}" if file else _folder(root, name, given)
    texts = list(_source_texts(root, sources))
    with opening(Design, root, folder) as change:
        remark = _copy_in(change, file, folder) if file else ""
        make_folder(root / folder)
        for part, text in _scaffold(folder).items():
            if change.staged(f"{folder}/{part}") is None:
                change.create(f"{folder}/{part}", text.encode())
        kept = [GivenSource(shown, objects.keep(change, text)) for shown, text in texts]
        design = Design.open_run(change, folder, request, kept)
    message = f"{opened(design)}{remark} Next: `vellum tokens run prospect`."
    return Outcome(message, change.written)


def _copy_in(change: Change, file: Path, folder: str) -> str:
    """With the config beside it; or, if its notation needs one, with the open profile."""
    if change.staged(f"{folder}/{layout.TOKENS}") is not None:
        fix = f"To open another run on it, give its folder; or rename {file.name}."
        raise VellumError(f"There is already a design in {folder}.", fix)
    change.create(f"{folder}/{layout.TOKENS}", read_given(file).content.encode())
    remark = f" Its {layout.TOKENS} is a copy of {file.name}; make your changes in the copy."
    if (config := file.with_name(layout.CONFIG)).exists():
        change.create(f"{folder}/{layout.CONFIG}", read_given(config).content.encode())
    elif _needs_open(file):
        settings = to_json_bytes({"schema_version": 1, "profile": OPEN})
        change.create(f"{folder}/{layout.CONFIG}", settings)
        remark += f" {layout.CONFIG} sets the `{OPEN}` profile, which reads its notation."
    return remark


def _needs_open(file: Path) -> bool:
    files, paths = Files(Path()), [file.as_posix()]
    reports = (check_files(files, paths, None, is_design=True, profile=p) for p in (STRICT, OPEN))
    strict, relaxed = (len(unread_in(report)) for report in reports)
    return strict > relaxed


def _folder(root: Path, name: str, given: Path) -> str:
    if "/" in name or os.sep in name or any(os.path.isfile(given / f) for f in layout.REQUIRED):
        folder = really_inside(root, given)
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
