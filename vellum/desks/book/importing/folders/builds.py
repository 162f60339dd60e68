"""Finds the order of a folder's texts in a Makefile or a build script, which is never run."""

import re
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.patterns import regex
from vellum.desks.book.importing.store import Store, folder_of, within

_BUILDS = regex(
    r"(?i)(?:[^/]+/)?(?:(?:gnu)?makefile|justfile|rakefile|package\.json|[^/]+\.mk"
    r"|[^/]*(?:build|make|compile|pandoc|publish|generate|export|assemble|gulp|book|epub|pdf)[^/]*"
    r"\.(?:sh|bash|bat|cmd|ps1|[cm]?js|ts|py|rb)|build|compile)"
)
_COMMENT = regex(r"(?im)(?:^|(?<=\s))(?:#|//|::|rem\s).*")
_CONTINUED = regex(r"[\\^`][ \t]*\r?\n")
_ASSIGNMENT = regex(r"\s*(?:export |set )?(\w+)\s*([:?+]?)=(.*)")
_VARIABLE = regex(r"[$%][({]?(\w+)[)}%]?")
_OUTPUT = regex(r"""(?:>|\s-o|--output)[ =]*(?:"[^"]*"|'[^']*'|\S+)""")
_WORD = regex(r"(?:\\ |[^\s\"'`,;:=()\[\]{}<>|])+")
_QUOTED = regex(r"\"([^\"]*)\"|'([^']*)'")
_LONGEST = 200_000
"""Characters, of a script and of any line of it once its variables are written out."""


class Build(NamedTuple):
    file: str
    texts: list[str]
    """In the order in which it takes them."""


def find_build(store: Store, names: list[str], texts: list[str]) -> Build | None:
    """The build file that lists the most of these texts, if it lists more than half."""
    builds = []
    for name in filter(_BUILDS.fullmatch, names):
        with suppress(VellumError):  # It is another program's, and the book can do without.
            lines = _lines(store.typed(name)[:_LONGEST])
            builds.append(Build(name, _Listing(name, texts).in_order(lines)))
    best = max(builds, key=lambda build: len(build.texts), default=None)
    return best if best and len(best.texts) > max(1, len(texts) // 2) else None


def _lines(script: str) -> list[str]:
    """A script's whole lines, less comments and what it writes, with its variables written out."""
    lines = _CONTINUED.sub(" ", _COMMENT.sub("", script)).splitlines()
    values: dict[str, str] = {}
    written = []
    room = _LONGEST * 5

    def value(variable: re.Match[str]) -> str:
        nonlocal room
        text = values.get(variable[1], "")
        room -= len(text)
        return text if room > 0 else ""

    for line in lines:
        written.append(_OUTPUT.sub(" ", _VARIABLE.sub(value, line)))
        if assigned := _ASSIGNMENT.fullmatch(written[-1]):
            name, how, text = assigned.groups()
            before = values.get(name, "") if how == "+" else ""
            values[name] = f"{before} {text}".strip()
    return written


class _Listing:
    """Knows the texts by each way in which a script may spell them."""

    def __init__(self, script: str, texts: list[str]) -> None:
        self._folder, self._texts = folder_of(script), set(texts)
        self._by_last: dict[str, list[str]] = {}
        for text in texts:
            self._by_last.setdefault(PurePosixPath(text).name, []).append(text)

    def in_order(self, lines: list[str]) -> list[str]:
        """The texts that the lines name. None if a wildcard takes in others."""
        rows = [self._named_in(line) for line in lines]
        named = list(dict.fromkeys(text for row in rows for text in row))
        words = {word for line in lines for word in _WORD.findall(line)}
        patterns = [word.lstrip("./") for word in words if "*" in word and "." in word]
        unnamed = self._texts.difference(named)
        if any(fnmatchcase(text, f"*{pattern}") for pattern in patterns for text in unnamed):
            return []
        # Lists may be defined in any order. The line that joins the most of them has the last word.
        fullest = max(reversed(rows), key=len, default=[])
        joined, is_joined = iter(fullest), set(fullest).__contains__
        return [next(joined) if is_joined(text) else text for text in named]

    def _named_in(self, line: str) -> list[str]:
        def unbroken(quoted: re.Match[str]) -> str:
            inner = quoted[1] or quoted[2] or ""
            text = self._text(inner)
            return f" \0{text}\0 " if text else quoted[0]

        named: list[str] = []
        for at, piece in enumerate(_QUOTED.sub(unbroken, line.replace("\0", "")).split("\0")):
            named += [piece] if at % 2 else map(self._text, _WORD.findall(piece))
        return list(dict.fromkeys(filter(None, named)))

    def _text(self, word: str) -> str:
        """The text that a word names: by its path, or by a name that no other has."""
        path = word.replace("\\ ", " ").replace("\\", "/").lstrip("/")
        for place in (within(self._folder, path), within("", path)):
            if place in self._texts:
                return place
        alike = self._by_last.get(path, [])
        return alike[0] if len(alike) == 1 else ""
