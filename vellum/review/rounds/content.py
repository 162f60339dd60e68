"""What a design, a plan or a team says, apart from its names, its layout and its comments."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from vellum.core.checks.errors import UnreadableError
from vellum.core.patterns import regex
from vellum.core.storage import objects
from vellum.core.storage.files import Files
from vellum.review.seal import Part

ALIKE = 0.6
"""How much of two texts must be the same for them to be versions of one piece of work."""

_UNSEEN = regex(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]+")
_CLAUSE = regex(r"[^.:;!?。]*[.:;!?。]|.+")
# Every judged version of every plan passes through this, so it does without a Markdown parser.
_COMMENT = regex(
    r"""
    (?P<code> ^ [ ]*+ (?P<fence> ```|~~~ ) .*? (?: ^ [ ]*+ (?P=fence) | \Z )  # Code is kept,
            | ` [^`\n]++ ` )                                                 # with its comments.
    | <!-- .*? (?: --> | \Z )
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_TITLE = regex(r"\A\s*+# .*")
_CONTEXT_LINES = 3

Pieces = tuple[str, ...]
"""What a file says, in order: its clauses, or its values with their paths."""


def prose_pieces(text: str) -> Pieces:
    """A text's clauses, without white space."""
    return tuple(_CLAUSE.findall(_UNSEEN.sub("", text)))


def data_pieces(data: Any, path: str = "") -> Iterator[str]:
    """Each value in a document with its path, whatever the order of the keys."""
    if isinstance(data, dict) and data:
        for key in sorted(data):
            yield from data_pieces(data[key], f"{path}/{key}")
    elif isinstance(data, list) and data:
        for item in data:
            yield from data_pieces(item, f"{path}/")
    else:
        yield f"{path}={_UNSEEN.sub('', str(data))}"


@lru_cache(maxsize=256)
def pieces_of(part: Part) -> Pieces:
    """What a JSON or a Markdown file says. A Markdown file's title is only its name."""
    if part.name.endswith(".json"):
        with suppress(ValueError, RecursionError):
            return tuple(data_pieces(json.loads(part.text)))
    shown = _COMMENT.sub(lambda found: found["code"] or "", part.text)
    return prose_pieces(_TITLE.sub("", shown))


def kept_part(files: Files, name: str, object_id: str) -> Part:
    """A file as it was judged. If vellum's copy is lost it has no text, and only its hash tells."""
    try:
        return Part(name, objects.fetch_text(files, object_id), object_id)
    except UnreadableError:
        return Part(name, "", object_id)


class Content:
    """One version of a piece of work. Its main file comes first."""

    def __init__(self, parts: Iterable[Part], read: Callable[[Part], Pieces] = pieces_of) -> None:
        self.parts = list(parts)
        self.hashes = tuple(part.hash for part in self.parts)
        self._read = read

    @cached_property
    def _said(self) -> list[Pieces]:
        return [self._read(part) if part.text else (part.hash,) for part in self.parts]

    @cached_property
    def _distinct(self) -> set[str]:
        # Every design has the same types, so they show no kinship.
        return {piece for pieces in self._said for piece in pieces if "/$type=" not in piece}

    @cached_property
    def _size(self) -> int:
        return sum(map(len, self._distinct))

    def is_same(self, other: "Content") -> bool:
        """Whether the two differ at most in names, white space and comments."""
        return self.hashes == other.hashes or self._said == other._said

    def is_like(self, other: "Content") -> bool:
        """Whether the two have the same main file, or most of what they say in common."""
        if not (self.parts and other.parts):
            return False
        if self._said[0] == other._said[0]:
            return True
        shared = sum(map(len, self._distinct & other._distinct))
        return 2 * shared > ALIKE * (self._size + other._size)

    def difference_from(self, earlier: "Content") -> str:
        """The lines that have changed since an earlier version, as a unified diff."""
        before = {part.name: part.text for part in earlier.parts}
        now = {part.name: part.text for part in self.parts}
        if len(before) == len(now) == 1:  # The one file may have been renamed.
            before = dict(zip(now, before.values(), strict=True))
        lines: list[str] = []
        for name in {**now, **before}:
            lines += _changed_lines(name, before.get(name, ""), now.get(name, ""))
        return "\n".join(lines)


def _changed_lines(name: str, before: str, now: str) -> Iterator[str]:
    from difflib import unified_diff

    old, new = before.splitlines(), now.splitlines()
    return unified_diff(old, new, f"{name}, then", f"{name}, now", n=_CONTEXT_LINES, lineterm="")


def any_alike(these: Sequence[Content], those: Sequence[Content]) -> bool:
    return any(one.is_like(other) for one in these for other in those)
