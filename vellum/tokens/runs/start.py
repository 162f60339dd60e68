"""Opening a run: on a new design directory, or on one that is there."""

import os
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from vellum.core import limits, objects
from vellum.core.change import Change, changing, make_folder
from vellum.core.decoding import decode
from vellum.core.errors import LimitError, VellumError
from vellum.core.files import inside, is_litter, read_given
from vellum.core.outcome import Outcome
from vellum.core.wording import slug
from vellum.tokens import layout
from vellum.tokens.runs.design import Design, load_runs
from vellum.tokens.runs.lookup import open_run, project_state, refuse_unless
from vellum.tokens.runs.writeup import HEADINGS

_LONGEST_NAME = 80
_TEXT_FILES = (".md", ".markdown", ".txt")
_IGNORED = ".glm-hammer/"


def root_for(start: Path) -> Path:
    """Where a first design goes: the top of the repository, if this is in one."""
    # A repository in the home folder is for the person's dotfiles.
    above = (folder for folder in (start, *start.parents) if folder != Path.home())
    return next((folder for folder in above if (folder / ".git").exists()), start)


def start(root: Path, name: str, request: str, sources: Sequence[Path] = ()) -> Outcome:
    """`name` is a new design's name, or the path of a directory from the working folder."""
    if not request.strip():
        raise VellumError("The request is empty.", "Say what the design is for, in your own words.")
    folder, texts = _folder(root, name), list(_source_texts(root, sources))
    with changing(root) as change:
        earlier = next((run for run in load_runs(change.files) if run.target == folder), None)
        if earlier and not earlier.is_ended:
            deadlock = Design.of(change.files, earlier).deadlock_check
            refuse_unless("A new run cannot get round a deadlock.", deadlock)
        make_folder(root / folder)
        for file, text in _scaffold(folder).items():
            if change.staged(f"{folder}/{file}") is None:
                change.create(f"{folder}/{file}", text.encode())
        _ignore_evidence(change)
        kept = [[shown, objects.keep(change, text)] for shown, text in texts]
        design = open_run(change, folder, request.encode(errors="replace").decode(), kept)
        project_state(change, design, stop_blocks=0, takes_over=True)
    message = f"Opened run {design.run.number} on {folder}. Next: `vellum tokens run prospect`."
    return Outcome(message, change.written)


def _folder(root: Path, name: str) -> str:
    given = Path(name).expanduser()
    if "/" in name or os.sep in name or any(os.path.isfile(given / f) for f in layout.REQUIRED):
        folder = inside(root.resolve(), str(given.resolve()))
        if not folder or folder.startswith((".vellum", ".glm-hammer")) or given.is_file():
            cause = f"{name} is not a folder of its own inside the project, {root}."
            raise VellumError(cause, f"Move the design into {layout.DESIGNS}/, or give a name.")
        return folder
    if os.path.isdir(root / layout.DESIGNS / name) and slug(name):
        return f"{layout.DESIGNS}/{name}"
    if not slug(name):
        raise VellumError(f"“{name}” cannot name a folder.", "Use some letters or digits.")
    return f"{layout.DESIGNS}/{date.today().isoformat()}-{slug(name)[:_LONGEST_NAME]}"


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


def _ignore_evidence(change: Change) -> None:
    """The journal keeps the evidence, so its copies stay out of git."""
    data = change.files.data(".gitignore")
    if data is not None and _IGNORED[:-1].encode() not in data:
        text = decode(data, ".gitignore")
        gap = "" if not text.content or text.content.endswith("\n") else text.newline
        change.edit(".gitignore", text.encode(f"{text.typed}{gap}{_IGNORED}{text.newline}"))
