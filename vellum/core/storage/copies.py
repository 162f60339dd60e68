"""The one definition of a conflict copy: a second file that a sync tool or a file manager made.

Some suffixes always mean a copy, as in `thanks (conflicted copy).md`. Others make a
copy only beside the original: `part 2.md` is one if there is a `part.md`, and otherwise is not.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from vellum.core.patterns import regex

_CERTAIN_SUFFIX = regex(
    r"""
      \.? sync-conflict                            # Syncthing: a.sync-conflict-20270105-1015-AB.md
    | \s? \( [^()]* conflicted\ copy               # Dropbox, Nextcloud: a (Sam's conflicted copy)
    | \s? conflicted\ copy
    | \s? [(\[] (?: case\ | selective\ sync\ | unicode\ encoding\ | whitespace\ )?
      conflict (?: ed )? (?: \ copy | [\s_-]* [\d)\]] )   # a (Case Conflict), Drive's a [Conflict]
    | _conflict- \d{8}                             # older Nextcloud: a_conflict-20270105-101500
    | \.orig $                                     # git: a.md.orig
    | (?-i: _ (?: BACKUP | BASE | LOCAL | REMOTE ) _ \d+ \b )   # git mergetool: a_LOCAL_4242.md
    """,
    re.IGNORECASE | re.VERBOSE,
)
_COPY = r"(?i: copy | kopie | copie | copia | cópia | kopia | kopi | копия | 副本 | コピー )"
_LIKELY_SUFFIX = rf"""
      \s? \( \d{{1,3}} \)                          # Google Drive, browsers: a (1)
    | \s [-–—] \s {_COPY}                          # Explorer: a - Copy
    | - (?: DESKTOP | LAPTOP ) (?: -[A-Z0-9]+ )*   # OneDrive, by Windows' own name for a machine
"""
_POSSIBLE_SUFFIX = rf"""
      {_LIKELY_SUFFIX}
    | \s \d{{1,2}}                                 # iCloud, Finder: a 2
    | _ \d{{1,2}}                                  # Mail programs, unzippers: a_1
    | \s {_COPY} | \s \( (?: another\ | \d+\w\w\ )? {_COPY} (?: \s\d+ )? \)   # Finder: a copy
    # OneDrive adds the machine's name: a-STUDY-PC, a-Sam’s MacBook Air. Not book-III or appendix-A.
    | - (?! [IVXLC]+ \b ) (?= [A-Z0-9-]* (?: [A-Z]{{3}} | PC ) ) [A-Z0-9] [A-Z0-9-]{{1,17}}
    | - (?: [\w’']+ [\s-] )? (?: MacBook | iMac | Mac[\s-](?: mini | Studio | Pro ) | Laptop | PC )
      (?: [\s-] (?: Pro | Air ) )?
"""
_SUFFIX = regex(_POSSIBLE_SUFFIX, re.VERBOSE)
_ENDS_LIKE_A_COPY = regex(rf"(?: {_LIKELY_SUFFIX} ) $", re.VERBOSE)
_SUFFIX_START = regex(r"[\s(_-]")
_COPY_OF = "Copy of "


def is_conflict_copy(name: str, neighbours: Collection[str] = ()) -> bool:
    """Whether a name is a copy's, given the names in its folder. A folder's ends in a slash."""
    return has_conflict_mark(name) or original_of(name, neighbours) is not None


def has_conflict_mark(name: str) -> bool:
    """Whether the name is a copy's beyond doubt, whatever lies beside it."""
    return bool(_CERTAIN_SUFFIX.search(name.rstrip("/")))


def is_named_like_a_copy(name: str) -> bool:
    """Whether the name suggests a copy even if the original is gone, as `thanks (1).md` does."""
    return name.startswith(_COPY_OF) or bool(_ENDS_LIKE_A_COPY.search(_split(name)[0]))


def original_of(name: str, neighbours: Collection[str]) -> str | None:
    """The neighbour of which this name is a copy, in any letter case, if there is one."""
    for original in _possible_originals(name):
        if original in neighbours:
            return original
        folded = original.casefold()
        if alike := [each for each in neighbours if each.casefold() == folded]:
            return min(alike)
    return None


def _split(name: str) -> tuple[str, str]:
    """The stem, and the ending: `.md`, or a folder's slash."""
    if name.endswith("/"):
        return name[:-1], "/"
    stem, dot, ending = name.rpartition(".")
    return (stem, dot + ending) if stem else (name, "")


@lru_cache(maxsize=8192)  # The app asks about every name again at each save.
def _possible_originals(name: str) -> tuple[str, ...]:
    return tuple(_earlier_names(name))


def _earlier_names(name: str) -> Iterator[str]:
    """Each name that this one may have had before a suffix or `Copy of` was added."""
    stem, ending = _split(name)
    if name.startswith(_COPY_OF):
        yield name.removeprefix(_COPY_OF)
    if certain := _CERTAIN_SUFFIX.search(name.rstrip("/")):
        without_suffix = name[: certain.start()]
        yield without_suffix + ending
        if ending != "/":  # The suffix may follow the ending: `a.md.orig`.
            yield without_suffix
        stem = without_suffix
    # A copy of a copy has several suffixes, as in `a - Copy (2)`. They come off from the right.
    ends = [len(stem)]
    for start in reversed([found.start() for found in _SUFFIX_START.finditer(stem, 1)]):
        if any(_SUFFIX.fullmatch(stem, start, end) for end in ends):
            ends.append(start)
            yield stem[:start] + ending
