"""Tells what the given files and folders are, and hands each to its reader."""

import posixpath
from collections.abc import Sequence

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Severity
from vellum.core.storage.files import Files
from vellum.core.wording import listed
from vellum.desks.tokens.read import figma_collections, studio
from vellum.desks.tokens.read.file_rules import token_resolver
from vellum.desks.tokens.read.folders import STUDIO_FILES, may_hold_tokens, token_files_in
from vellum.desks.tokens.read.resolver import has_resolver_name, is_resolver, resolver_stack
from vellum.desks.tokens.read.shelf import Part, Shelf
from vellum.desks.tokens.read.stacks import Stack, plain_stack, side_by_side


def entry_files(files: Files, folder: str) -> list[str]:
    """The resolvers in a folder, or else Tokens Studio's own files: those that name the rest."""
    names = files.names(folder)
    entries = [name for name in names if has_resolver_name(name) and not name.endswith("/")]
    entries = entries or [name for name in STUDIO_FILES if name in names]
    return [posixpath.normpath(posixpath.join(folder, name)) for name in entries]


def _files_meant(files: Files, path: str) -> list[str]:
    if not files.is_folder(path):
        return [path]
    found = entry_files(files, path)
    if not found:
        found = [posixpath.join(path, name) for name in token_files_in(files, path)]
    if not found:
        raise VellumError(f"There are no token files in {path}.", "Name a file, or another folder.")
    return found


def read_stacks(shelf: Shelf, given: Sequence[str]) -> list[Stack]:
    """Reads files and folders, in the order in which they override one another."""
    meant = (file for path in given for file in _files_meant(shelf.files, path))
    paths = list(dict.fromkeys(map(posixpath.normpath, meant)))
    stacks: dict[str, Stack | None] = {}
    folders = {posixpath.dirname(p): p for p in paths if posixpath.basename(p) in STUDIO_FILES}
    for folder, path in folders.items():
        stacks[path] = studio.folder_stack(shelf, folder)
    # A shell's *.json also takes in the sets of such a folder, and files such as package.json.
    loose = [path for path in paths if not any(_is_in(path, folder) for folder in folders)]
    if len(paths) > 1:
        loose = list(filter(may_hold_tokens, loose)) or loose
    documents = {path: document for path in loose if (document := shelf.open(path))}
    resolver = _only_resolver(documents)
    if resolver:
        shelf.asked.clear()
        stacks[resolver] = resolver_stack(shelf, documents.pop(resolver))
        documents = {path: part for path, part in documents.items() if path not in shelf.asked}
        if shelf.is_whole:
            _warn_of_strangers(shelf, resolver, documents)
    if not shelf.is_whole:
        return []
    modes = []
    for path, document in documents.items():
        if shelf.relaxed and studio.has_sets(document.value):
            stacks[path] = studio.file_stack(shelf, document)
        elif figma_collections.mode_name(shelf.tree(document)):
            modes.append(shelf.tree(document))
        else:
            stacks[path] = plain_stack(shelf.tree(document))
    for collection in figma_collections.collection_stacks(modes, shelf.flaws):
        stacks[collection.place.source.file] = collection
    return side_by_side([stack for path in paths if (stack := stacks.get(path))])


def _is_in(path: str, folder: str) -> bool:
    if folder:
        return path.startswith(f"{folder}/")
    return not path.startswith(("../", "/"))


def _only_resolver(documents: dict[str, Part]) -> str | None:
    resolvers = [path for path, document in documents.items() if is_resolver(document)]
    if len(resolvers) > 1:
        raise VellumError(f"There are several resolvers: {listed(resolvers)}.", "Name one of them.")
    return resolvers[0] if resolvers else None


def _warn_of_strangers(shelf: Shelf, resolver: str, documents: dict[str, Part]) -> None:
    for path, document in documents.items():
        issue = f"The resolver does not name {path}, so its tokens go into every theme."
        fix = f"Add it to the resolver, or name only {resolver}."
        shelf.flaws.add(token_resolver, "", document.place, issue, fix, Severity.WARNING)
