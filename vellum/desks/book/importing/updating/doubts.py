"""Where the result of a merge would depend on a guess at the file's base, so that both are kept."""

from collections.abc import Sequence

from vellum.desks.book.importing.updating.phrases import phrases_of
from vellum.desks.book.merging.version import Version

_MANY_PARAGRAPHS = 10


def as_in_older(base: Version, older: Sequence[Version], theirs: Version) -> frozenset[str]:
    """The paragraphs in which a file goes back from its base to the wording of an older version.

    Had it been made from that version, they would be no change at all, and to take them for one
    would undo later work. Each is given as the file has it or, if it lacks it, as the base does.
    """
    known, now = set(base.texts), set(theirs.texts)
    own = _phrases(known)
    changed, gone = now - known, known - now
    doubted: set[str] = set()
    for version in older:
        phrases = _phrases(set(version.texts))
        dropped = phrases - own
        doubted.update(text for text in changed if not dropped.isdisjoint(phrases_of(text)))
        doubted.update(text for text in gone if _is_mostly_new(phrases_of(text), phrases))
    return frozenset(doubted)


def _phrases(texts: set[str]) -> set[int]:
    return set().union(*map(phrases_of, texts))


def _is_mostly_new(own: set[int], older: set[int]) -> bool:
    return len(own - older) * 2 > len(own)


def is_sibling(base: Version, earlier: Version, theirs: Version) -> bool:
    """Whether a file is plainly a second editor's copy of the base, and not the first one's again.

    It then has changes of its own, in place of nearly all of the first one's many.
    """
    known, first, now = set(base.texts), set(earlier.texts), set(theirs.texts)
    changed = first - known
    lacks_them = len(changed) > _MANY_PARAGRAPHS and len(changed & now) * 5 < len(changed)
    return lacks_them and bool(now - known - first)
