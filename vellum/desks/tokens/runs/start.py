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
from vellum.desks.tokens.drafts import notation_findings, title_of
from vellum.desks.tokens.model import Profile
from vellum.desks.tokens.read.writeup import HEADINGS
from vellum.desks.tokens.runs.design import Design
from vellum.desks.tokens.runs.waiver import with_waiver
from vellum.review.rounds.events import GivenSource
from vellum.review.rounds.handoff import is_record
from vellum.review.rounds.starting import checked_request, dated, opened, opening

_TEXT_FILES = (".md", ".markdown", ".txt")


def start(
    root: Path,
    name: str,
    request: str,
    sources: Sequence[Path] = (),
    here: Path | None = None,
    waiver: str | None = None,
) -> Outcome:
    """Opens a run on a design, and makes whichever of its files are missing.

    `name` is a new design's name, or the path of a directory or a token file. Such a path is from
    `here` (default: the root).
    """
    given = (here or root) / os.path.expanduser(name)
    request = checked_request(Design, request)
    file = None
    if name.lower().endswith(".json") and not os.path.isdir(given):
        read_given(given)  # Raises if it cannot be read.
        if given.name == layout.TOKENS and given.with_name(layout.SPEC).exists():
            raise VellumError(f"{name} is part of a design.", "Give its folder.")
        file = given
        folder = _new_folder(title_of(given))
    else:
        folder = _folder(root, name, given)
    texts = list(source_texts(root, sources))
    with opening(Design, root, folder) as change:
        remark = _copy_in(change, file, folder) if file else ""
        for part, text in _scaffold(folder).items():
            if change.staged(f"{folder}/{part}") is None:
                change.create(f"{folder}/{part}", text.encode())
        kept = [GivenSource(shown, objects.keep(change, text)) for shown, text in texts]
        design = Design.open_run(change, folder, request, kept)
        if waiver is not None:
            design = with_waiver(change, design, waiver)
        make_folder(root / folder)
    step = design.next_step if design.waiver else "Next: `vellum tokens run prospect`."
    message = f"{opened(design)}{remark} {step}"
    return Outcome(message, change.written)


def _copy_in(change: Change, file: Path, folder: str) -> str:
    """Copies a token file into a new design, and returns sentences that say so.

    The config beside it is copied too. Without one, it gets the open profile if it needs that.
    """
    if change.staged(f"{folder}/{layout.TOKENS}") is not None:
        fix = f"To open another run on it, give its folder; or rename {file.name}."
        raise VellumError(f"There is already a design in {folder}.", fix)
    change.create(f"{folder}/{layout.TOKENS}", read_given(file).content.encode())
    remark = f" Its {layout.TOKENS} is a copy of {file.name}; make your changes in the copy."
    config = file.with_name(layout.CONFIG)
    if config.exists():
        change.create(f"{folder}/{layout.CONFIG}", read_given(config).content.encode())
    elif _needs_open(file):
        settings = to_json_bytes({"schema_version": 1, "profile": Profile.OPEN})
        change.create(f"{folder}/{layout.CONFIG}", settings)
        remark += f" {layout.CONFIG} sets the `{Profile.OPEN}` profile, which reads its notation."
    return remark


def _needs_open(file: Path) -> bool:
    """Whether the open profile reads more of a file's notation than the strict one."""
    files = Files(Path())
    paths = [file.as_posix()]
    strict = check_files(files, paths, None, is_design=True, profile=Profile.STRICT)
    relaxed = check_files(files, paths, None, is_design=True, profile=Profile.OPEN)
    return len(notation_findings(strict)) > len(notation_findings(relaxed))


def _folder(root: Path, name: str, given: Path) -> str:
    """The folder that `name` means: a path, a design that is there, or else a new one."""
    is_path = "/" in name or os.sep in name
    if is_path and not os.path.lexists(given) and os.path.isdir(root / name):
        given = root / name  # As vellum prints it, though typed in a subfolder.
    if is_path or any(os.path.isfile(given / file) for file in layout.REQUIRED):
        folder = really_inside(root, given)
        if not folder or is_record(folder) or given.is_file():
            cause = f"{name} is not a folder of its own inside the project, {root}."
            raise VellumError(cause, f"Move the design into {layout.DESIGNS}/, or give a name.")
        return folder
    if os.path.isdir(root / layout.DESIGNS / name) and slug(name):
        return f"{layout.DESIGNS}/{name}"
    return _new_folder(name)


def _new_folder(name: str) -> str:
    return f"{layout.DESIGNS}/{dated(name, 'folder')}"


def source_texts(root: Path, sources: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """Yields each source's name and text. A folder stands for the text files in it."""
    room = limits.FILE_BYTES
    for source in sources:
        paths = list(_text_files_in(source))
        if source.is_dir() and not paths:
            raise VellumError(f"There is no Markdown or text file in {source}.", "Name the files.")
        for path in paths or [source]:
            text = read_given(path).content
            room -= len(text)
            if room < 0:
                limit = limits.FILE_BYTES // limits.MEGABYTE
                raise LimitError(f"The sources are past the limit of {limit} MB.", "Name fewer.")
            name = inside(root, os.path.abspath(path)) or path.name
            yield name, text


def _text_files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        is_text = path.suffix.lower() in _TEXT_FILES and path.is_file()
        if is_text and not any(map(is_litter, path.relative_to(folder).parts)):
            yield path


def _scaffold(folder: str) -> dict[str, str]:
    """The text of each file of a new design, by its name."""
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
