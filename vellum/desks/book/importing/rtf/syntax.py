"""RTF's syntax: groups in braces, controls, and text in a code page or in Unicode."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import LimitError
from vellum.core.patterns import regex
from vellum.desks.book.importing.archive import damaged

_TOKEN = regex(
    rb"(?s)\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<text>[^\\{}]+)"
    rb"|\\'(?P<byte>[\da-fA-F]{2})"
    rb"|\\(?P<symbol>.)"
    rb"|(?P<open>\{)"
    rb"|(?P<close>\})"
)
_OPENING = regex(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")


class Control(NamedTuple):
    """A control word such as `\\i0`, or a symbol such as `\\~`. With no number, its value is 1."""

    name: str
    value: int = 1


class Binary(NamedTuple):
    data: bytes


class Group(list["Group | Control | Binary | bytearray | str"]):
    """What stands between two braces. A `bytearray` is text in its font's code page."""

    is_optional = False
    """It is marked `\\*`, so a reader that does not know its name skips it."""

    @property
    def name(self) -> str:
        """The control that it opens with."""
        for item in self[:2]:
            if isinstance(item, Control):
                return item.name
            if not _is_space(item):
                break
        return ""

    @property
    def controls(self) -> dict[str, int]:
        return {item.name: item.value for item in self if isinstance(item, Control)}

    @property
    def typed(self) -> bytes:
        """Its own text, undecoded."""
        return b"".join(item for item in self if isinstance(item, bytearray))

    @property
    def groups(self) -> list["Group"]:
        return [item for item in self if isinstance(item, Group)]

    def each(self, name: str) -> Iterator["Group"]:
        """Yields the outermost groups of this name, at any depth."""
        for group in self.groups:
            if group.name == name:
                yield group
            else:
                yield from group.each(name)

    def first(self, name: str) -> "Group":
        """The first group of this name, or an empty one."""
        return next(self.each(name), Group())


def _is_space(item: object) -> bool:
    """Some programs indent their RTF, and so put spaces before the control that names a group."""
    return isinstance(item, bytearray) and item.isspace()


def parse(data: bytes, file: str) -> Group:
    """The document's outermost group. Raises if it is not RTF, or is cut short."""
    if not _OPENING.match(data):
        raise damaged(file, "it does not begin as RTF does")
    return _Parser(data, file).parse()


def _is_utf8(data: bytes) -> bool:
    """Whether a program wrote UTF-8 where RTF asks for escapes."""
    try:
        return len(data.decode()) < len(data)
    except UnicodeDecodeError:
        return False


class _Parser:
    def __init__(self, data: bytes, file: str) -> None:
        self._data = data
        self._file = file
        self._is_utf8 = _is_utf8(data)
        self._at = data.index(b"{") + 1
        self._controls: dict[bytes, Control] = {}

    def parse(self) -> Group:
        document = self._group(1, 1)
        # What follows a stray brace, or a second document in the same file, must not vanish.
        last = self._data.rfind(b"}")
        self._data += b"}"
        while self._at <= last:
            document += self._group(1, 1)
        return document

    def _group(self, depth: int, stand_ins: int) -> Group:
        """Reads up to the closing brace.

        After each Unicode character come `stand_ins` others, for readers that know no Unicode.
        """
        if depth > limits.RTF_DEPTH:
            cause = f"Its groups are nested past the limit of {limits.RTF_DEPTH}."
            raise LimitError(cause, "Open it in a word processor and save a copy.", file=self._file)
        group, to_skip = Group(), 0
        while token := _TOKEN.match(self._data, self._at):
            self._at, kind = token.end(), token.lastgroup
            if kind == "close":
                return group
            if kind == "open":
                group.append(self._group(depth + 1, stand_ins))
                to_skip = 0
            elif kind == "text":
                text = token[0].translate(None, b"\r\n\0")
                self._add_typed(group, text[to_skip:])
                to_skip = max(to_skip - len(text), 0)
            elif to_skip and token["word"] != b"u":
                to_skip -= 1
            elif kind == "byte":
                _add_bytes(group, bytes([int(token["byte"], 16)]))
            elif kind == "symbol":
                _add_symbol(group, token["symbol"])
            elif token["word"] == b"u":
                group.append(_character(int(token["number"] or 0)))
                to_skip = stand_ins
            elif token["word"] == b"uc":
                stand_ins = max(int(token["number"] or 1), 0)
            else:
                group.append(self._controls.get(token[0]) or self._control(token))
        raise damaged(self._file, "it is cut short")

    def _control(self, token: re.Match[bytes]) -> Control | Binary:
        """A control that has not been met before, or the raw bytes that one announces."""
        control = Control(token["word"].decode(), int(token["number"] or 1))
        if control.name == "bin":
            start, self._at = self._at, self._at + max(control.value, 0)
            return Binary(self._data[start : self._at])
        self._controls[token[0]] = control
        return control

    def _add_typed(self, group: Group, text: bytes) -> None:
        if self._is_utf8 and not text.isascii():
            group.append(text.decode(errors="replace"))
        elif text:
            _add_bytes(group, text)


def _character(number: int) -> str:
    """A UTF-16 unit, which RTF writes as a signed number. Some programs write a whole character."""
    return chr(number if 0 <= number <= 0x10FFFF else number % 0x10000)


def _add_bytes(group: Group, data: bytes) -> None:
    """Joins them to the last, since one character's bytes may be escaped in different ways."""
    if group and isinstance(group[-1], bytearray):
        group[-1] += data
    else:
        group.append(bytearray(data))


def _add_symbol(group: Group, symbol: bytes) -> None:
    if symbol in b"\\{}":
        _add_bytes(group, symbol)
    elif symbol in b"\r\n":
        group.append(Control("par"))
    elif symbol == b"*":
        group.is_optional |= all(map(_is_space, group))
    else:
        group.append(Control(symbol.decode("latin-1")))
