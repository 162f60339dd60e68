"""Reads what has an order of its own: another tool's project, or a folder of files."""

from pathlib import Path
from zipfile import is_zipfile

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.storage.files import really_inside
from vellum.core.wording import listed
from vellum.desks.book.importing.archive import opened
from vellum.desks.book.importing.dividing.divisions import divisions_of
from vellum.desks.book.importing.folders.chapter_files import is_numbered, is_plain_folder
from vellum.desks.book.importing.folders.names import is_paperwork
from vellum.desks.book.importing.folders.reading import read_folder
from vellum.desks.book.importing.one_file import read_file
from vellum.desks.book.importing.registry import all_projects, source_of
from vellum.desks.book.importing.source import Gathered, Project, ReadOptions, Skipped
from vellum.desks.book.importing.store import Store, ZippedStore, folder_of

_MOST_LISTED = 8
_EBOOK = "src"


def gather(path: Path, options: ReadOptions) -> Gathered | None:
    """Reads a project or a folder. None if it is one file, whose chapters are still to be found."""
    suffix = path.suffix.lower()
    if suffix == ".msk" and path.with_suffix("").is_dir() and not is_zipfile(path):
        path = path.with_suffix("")  # Manuskript's file only stands for the folder beside it.
    if is_plain_folder(path):
        store = Store(path)
        if _is_ebook_repository(store) and not options.every_file:
            return _read_ebook_repository(store, options)
        return _read_folder(store, options)
    if not path.is_file():
        return None
    if options.every_file:
        raise VellumError("--every-file is for a folder.", "Leave it out.", file=str(path))
    if suffix in (".zip", ".msk"):
        return _read_zip(path, options)
    store = Store(path.parent)
    found = _projects_in(store, [path.name])
    # One of Manuskript's texts shows that there is a project, but does not stand for it.
    if indexed := [project for index, project in found.items() if index]:
        return _read(store, {path.name: indexed[0]}, options)
    _refuse_novel(options)
    return None


def _is_ebook_repository(store: Store) -> bool:
    """Whether its book is an unpacked EPUB in `src`, as Standard Ebooks keeps one."""
    inner = store.path / _EBOOK
    if not (inner.is_dir() and really_inside(store.path, inner) and source_of(inner)):
        return False
    return not any(is_numbered(Path(name).stem) for name in _texts_beside_ebook(store))


def _texts_beside_ebook(store: Store) -> list[str]:
    beside = (name for name in store.names if not name.startswith(f"{_EBOOK}/"))
    return [name for name in beside if source_of(store.path / name)]


def _read_ebook_repository(store: Store, options: ReadOptions) -> Gathered:
    _refuse_novel(options)
    source = read_file(store.path / _EBOOK, options)
    best, *others = divisions_of(source, options.is_split)
    reason = f"the book is the EPUB in “{_EBOOK}”"
    fix = "To import it instead, name it by itself."
    skipped = [
        Skipped(store.shown(name), reason, fix, is_expected=is_paperwork(Path(name).name))
        for name in _texts_beside_ebook(store)
    ]
    return Gathered([source], best.pieces, source.facts, skipped, others)


def _projects_in(store: Store, names: list[str]) -> dict[str, Project]:
    """The projects that these files belong to, by where the index of each is."""
    return {
        index: project
        for project in all_projects()
        for name in names
        if (index := project.find(store, name)) is not None
    }


def _read_folder(store: Store, options: ReadOptions) -> Gathered:
    found = {} if options.every_file else _projects_in(store, store.names)
    homes = {folder_of(index) for index in found}
    inside = tuple(f"{home}/" for home in homes)
    rest = [name for name in store.names if "" not in homes and not name.startswith(inside)]
    texts = [name for name in rest if source_of(store.path / name)]
    # Numbered chapters of its own outrank a project, unless it is a vault, which has all sorts.
    is_vault = any(index.endswith(".md") for index in found)
    has_chapters = sum(is_numbered(Path(name).stem) for name in texts) > 2
    if not found or (has_chapters and not is_vault):
        _refuse_novel(options)
        book = read_folder(store, rest, options)
        book.skipped.extend(_left_out(store, found))
        return book
    book = _read(store, found, options)
    if texts:
        reason = f"only the {next(iter(found.values())).name} project in it was read"
        fix = "To import another file or folder, name that."
        name = "the rest of this folder"
        book.skipped.append(Skipped(str(store.path), reason, fix, name, not has_chapters))
    return book


def _read_zip(path: Path, options: ReadOptions) -> Gathered | None:
    with opened(path) as archive:
        store = ZippedStore(path, archive)
        if found := _projects_in(store, store.names):
            return _read(store, found, options)
    if source_of(path):  # A web page with its pictures.
        return None
    tools = listed((project.name for project in all_projects()), "or")
    cause = f"It holds no {tools} project."
    raise UnreadableError(cause, "Unpack it, and name the file or the folder.", file=str(path))


def _read(store: Store, found: dict[str, Project], options: ReadOptions) -> Gathered:
    """Reads the one project that was found, or the folder's own. Several are never merged."""
    own = [index for index in found if _is_own(store, index)]
    if len(own) == 1 and len(found) > 1:
        others = dict(found)
        book = _read(store, {own[0]: others.pop(own[0])}, options)
        book.skipped.extend(_left_out(store, others))
        return book
    if len(found) > 1:
        names = [f"“{index}”" for index in sorted(found)]
        more = [f"{len(names) - _MOST_LISTED} more"] if names[_MOST_LISTED:] else []
        cause = f"It holds {len(found)} projects: {listed(names[:_MOST_LISTED] + more)}."
        unpack = "Unpack it, and name" if isinstance(store, ZippedStore) else "Name"
        raise VellumError(cause, f"{unpack} the one to import.", file=str(store.path))
    ((index, project),) = found.items()
    if not project.has_novels:
        _refuse_novel(options)
    return project.read(store, index, options)


def _is_own(store: Store, index: str) -> bool:
    """Whether an index is that of the folder itself. Any note may lie at the top of a vault."""
    if index.endswith(".md"):
        return index.lower() in ("index.md", f"{store.title_of('').lower()}.md")
    return not folder_of(index)


def _left_out(store: Store, found: dict[str, Project]) -> list[Skipped]:
    fix = "To import it, name it by itself."
    return [
        Skipped(store.shown(index), f"it is a separate {project.name} project", fix, f"“{index}”")
        for index, project in found.items()
    ]


def _refuse_novel(options: ReadOptions) -> None:
    if options.novel:
        cause = "--novel chooses among the novels of a novelWriter project, and this is not one."
        raise VellumError(cause, "Leave it out.")
