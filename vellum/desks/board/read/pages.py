"""The files of a workspace, and what kind of page each Markdown file is."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from vellum.core.checks.finding import Location
from vellum.core.formats.document import Document, load_plain, load_strict_document
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import as_names, as_text, as_texts
from vellum.core.storage.files import Files, is_litter
from vellum.desks.board import layout
from vellum.desks.board.read.prose import PageText, nfc, read_prose
from vellum.desks.board.workspace import Workspace


def is_markdown(path: str) -> bool:
    return path.lower().endswith(".md")


def subject_of(path: str) -> str:
    """Returns a page's path as the ledger names it, without `.md`."""
    return path[:-3] if is_markdown(path) else path


def layer_of(path: str) -> str:
    """Returns the layer of a card or document. It is empty for an index, or any other file."""
    top, *rest = path.split("/")
    is_page = rest and is_markdown(path) and rest[-1] != layout.INDEX
    return top if is_page and top in layout.LAYERS else ""


def is_archived(path: str) -> bool:
    return f"/{layout.ARCHIVE}/" in path


@dataclass(eq=False)
class BoardPage:
    """One Markdown file of a board: a card, a document, an index, the target or the ledger."""

    path: str
    """From the workspace, in NFC."""
    document: Document
    prose: PageText
    is_readable: bool = True
    """False if the problem that its document carries lies in its bytes, not its frontmatter."""

    def __post_init__(self) -> None:
        self.layer = layer_of(self.path)
        self.is_card = self.layer in (layout.SOURCES, layout.IDEAS)
        self.is_live = bool(self.layer) and not is_archived(self.path)
        self.subject = subject_of(self.path)
        self.stem = self.subject.rpartition("/")[2]
        self.title = self.prose.title or self.stem
        fields = FieldReader(self.document)
        self.id = fields.get("id", as_text, "")
        self.tags = tuple(
            dict.fromkeys(" ".join(t.split()) for t in fields.get("tags", as_texts, ()))
        )
        self.conflicts = fields.get("conflicts", as_names, ())
        self.bad_fields = fields.bad

    @property
    def file(self) -> str:
        return self.document.file

    @property
    def tag(self) -> str:
        return self.tags[0] if self.tags else ""

    @cached_property
    def badge(self) -> str:
        """A source's type, or else the kind of page."""
        _, *folders, _ = self.path.split("/")
        if self.layer == layout.SOURCES:
            return folders[0] if folders else "source"
        return "idea" if self.layer == layout.IDEAS else self.layer

    def at_conflict(self, name: str) -> Location:
        """Returns where the page's `conflicts` field names this idea."""
        return self.document.at("conflicts", self.conflicts.index(name), quote=name)

    def at(self, line: int = 0, quote: str = "") -> Location:
        return Location(self.file, line or 1, quote)


def _read(document: Document) -> tuple[Document, PageText]:
    return document, read_prose(document.body, document.body_line)


def _with_frontmatter(files: Files, file: str) -> tuple[Document, PageText]:
    return _read(load_strict_document(files, file))


def _without_frontmatter(files: Files, file: str) -> tuple[Document, PageText]:
    return _read(load_plain(files, file))


def load_page(files: Files, path: str, file: str) -> BoardPage:
    """Reads a page. `path` is from the workspace, and `file` from the project."""
    if path == layout.LEDGER:  # Its links are history, and it may be long.
        document = files.load(file, load_plain)
        return BoardPage(path, document, PageText(), not document.problem)
    page = BoardPage(path, *files.load(file, _with_frontmatter))
    if page.document.problem:
        whole = BoardPage(path, *files.load(file, _without_frontmatter))
        whole.is_readable = not whole.document.problem
        # Only a card must have sound frontmatter: a document may open with a rule.
        if not whole.is_readable or not page.is_card:
            return whole
    return page


def walk(files: Files, workspace: Workspace) -> Iterator[tuple[str, str]]:
    """Yields each file and folder: its path in the workspace, and in the project.

    A folder's path in the workspace ends in a slash.
    """
    staged: dict[str, set[str]] = {}  # A change may make folders that the disk lacks so far.
    for folder in {file.rpartition("/")[0] for file in files.read_so_far}:
        while folder:
            folder, _, name = folder.rpartition("/")
            if not is_litter(name):
                staged.setdefault(folder, set()).add(f"{name}/")
    pending = [""]
    while pending:
        within = pending.pop()
        folder = workspace.file(within)
        for name in {*files.names(folder), *staged.get(folder, ())}:
            file = workspace.file(within + name)
            is_folder = name.endswith("/")
            # A linked folder either leaves the workspace or is met under its own name.
            is_link = os.path.islink(os.path.join(files.root, file))
            if is_link and (is_folder or not workspace.holds(file)):
                continue
            if is_folder:
                pending.append(within + name)
            yield nfc(within + name), file
