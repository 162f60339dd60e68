"""Opens the files of one reading. Each is parsed once, however many themes use it."""

import posixpath
from collections.abc import Iterator
from typing import Any, NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location, Severity
from vellum.core.formats.json5 import as_json
from vellum.core.formats.jsonfile import parse_json
from vellum.core.storage.files import Files
from vellum.core.text.decoding import LEGACY_ENCODING
from vellum.core.text.garbling import garbled_outside_code
from vellum.desks.tokens.model import TokenFile, TokenPlace
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.tree import TokenGroup, TreeReader

JSON5 = (".json5", ".jsonc")
"""The endings of the files that may hold comments and the rest of JSON5."""


class Part(NamedTuple):
    """A file's JSON, or a part of it, and where that is written."""

    value: Any
    place: TokenPlace

    def __truediv__(self, key: str | int) -> "Part":
        """The member or item of that name."""
        return Part(self.value[key], TokenPlace(self.place.source, (*self.place.trail, key)))

    def named(self) -> Iterator[tuple[str, "Part"]]:
        return ((key, self / key) for key in self.value)

    def listed(self) -> Iterator["Part"]:
        return (self / number for number in range(len(self.value)))


class Shelf:
    """The files that have been opened, and the trees of tokens that were read from them."""

    def __init__(self, files: Files, relaxed: bool) -> None:
        self.files = files
        self.relaxed = relaxed
        self.flaws = Flaws()
        self.is_whole = True
        """False once a file or a set is missing, when the tokens are unknown and not absent."""
        self.asked: set[str] = set()
        """The files that were asked for since this was last cleared."""
        self._opened: dict[str, Part | None] = {}
        self._trees: dict[TokenPlace, TokenGroup] = {}

    @property
    def paths(self) -> list[str]:
        """Every file that was opened, in order."""
        return list(self._opened)

    def has(self, path: str) -> bool:
        """Whether there is a file at this path, even an unreadable one."""
        try:
            return self.files.data(path) is not None
        except UnreadableError:
            return True

    def open(self, path: str, may_be_list: bool = False) -> Part | None:
        """A file's JSON. None if it cannot be read, which a finding then says."""
        path = posixpath.normpath(path)
        self.asked.add(path)
        if path not in self._opened:
            parsed = _load(self.files, path, self.flaws, may_be_list)
            self._opened[path] = Part(parsed[1], TokenPlace(parsed[0])) if parsed else None
            self.is_whole &= parsed is not None
        return self._opened[path]

    def tree(self, part: Part) -> TokenGroup:
        """The tokens in a JSON object. The keys that lead to it are no part of their names."""
        if part.place not in self._trees:
            reader = TreeReader(self.flaws, self.relaxed, depth=len(part.place.trail))
            self._trees[part.place] = reader.group(part.value, part.place)
        return self._trees[part.place]


def load_json(files: Files, path: str, flaws: Flaws) -> tuple[TokenFile, dict[str, Any]] | None:
    """Reads a file that holds one JSON object. If it cannot, it adds a flaw and returns None."""
    return _load(files, path, flaws, may_be_list=False)


def _load(files: Files, path: str, flaws: Flaws, may_be_list: bool) -> tuple[TokenFile, Any] | None:
    try:
        text = files.text(path)
        if text is None:
            raise UnreadableError("There is no such file.", "Write it, or check its name.")
        content = as_json(text.content, path) if path.lower().endswith(JSON5) else text.content
        members = parse_json(content, path)
        if not isinstance(members, dict | list if may_be_list else dict):
            raise UnreadableError("It should hold one JSON object, in { }.", "Correct it.")
    except UnreadableError as error:
        issue = f"{path.rpartition('/')[2]} cannot be read. {error.cause}"
        flaws.add(notation.token_json, "", Location(path, error.line), issue, error.fix)
        return None
    if garbled := garbled_outside_code(text):
        where = Location(path, garbled.line, garbled.quote)
        flaws.add(
            notation.token_json, "", where, f"It has garbled text. {garbled.cause}", garbled.fix
        )
    elif text.encoding == LEGACY_ENCODING:
        issue = "The file is not UTF-8, so it was read as Windows-1252."
        flaws.add(
            notation.token_json, "", Location(path), issue, "Save it as UTF-8.", Severity.NOTE
        )
    return TokenFile(path, content), members
