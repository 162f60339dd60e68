"""Finds the files that are other versions of a chapter or a scene beside them."""

from pathlib import PurePosixPath

from vellum.core.patterns import regex
from vellum.core.wording import listed, slug
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.projects.copies import twins
from vellum.desks.book.importing.projects.tree import Node
from vellum.desks.book.importing.source import Doubt, Skipped
from vellum.desks.book.importing.store import Store, folder_of

_DISCARDED = "old|older|cut|unused|deleted|scrapped|backup|bak|alt|ancien|ancienne|viejo|antigo"
_IS_DISCARDED = regex(rf"(?:^|-)(?:{_DISCARDED})(?:-|$)")
_VERSION = regex(
    rf"(?:-(?:{_DISCARDED}|v\d+|(?:version|draft|rev|final|copy)(?:-?\d+)?|new|revised|edited))+"
)
_MOST_LISTED = 3


def without_versions(
    store: Store, texts: dict[str, SourceText], skipped: list[Skipped]
) -> dict[str, SourceText]:
    """The texts less old drafts and exact copies. Of any other two, only the author can choose."""
    kept = dict(texts)
    pairs = {}
    plain = {(folder_of(name), _slug(name)): name for name in texts}
    for name, source in texts.items():
        stem, mark = _name_and_mark(name)
        original = plain.get((folder_of(name), stem)) if mark else None
        if original is None:
            continue
        shown = PurePosixPath(original).name
        if _markdown(source) == _markdown(texts[original]):
            reason = f"it is the same as “{shown}”, word for word"
        elif _IS_DISCARDED.search(mark):
            reason = f"its name says that it is an old draft of “{shown}”"
        else:
            pairs[frozenset((name, original))] = f"“{name}” is named as a version of “{original}”"
            continue
        del kept[name]
        fix = "If it is part of the book, give it a name of its own."
        skipped.append(Skipped(store.shown(name), reason, fix))
    for later, first in twins([Node(name, source.passages) for name, source in kept.items()]):
        pair = frozenset((later.title, first.title))
        pairs[pair] = f"“{later.title}” repeats most of “{first.title}”"
    if pairs:
        skipped.append(_doubt(store, list(pairs.values())))
    return kept


def _doubt(store: Store, pairs: list[str]) -> Doubt:
    more = [f"there are {len(pairs) - _MOST_LISTED:,} more"] if pairs[_MOST_LISTED:] else []
    issue = f"The book may hold a text twice: {listed(pairs[:_MOST_LISTED] + more)}."
    fix = "If one is an old draft, move it out of the folder, and import again."
    return Doubt(str(store.path), issue, fix)


def _name_and_mark(name: str) -> tuple[str, str]:
    """A file's name as a slug, cut before any ending such as `-v2-final`."""
    words = _slug(name)
    cuts = (at for at in range(len(words)) if _VERSION.fullmatch(words, at))
    cut = next(cuts, len(words))
    return words[:cut], words[cut:]


def _slug(name: str) -> str:
    return slug(PurePosixPath(name).stem)


def _markdown(source: SourceText) -> list[str]:
    return [passage.markdown for passage in source.passages]
