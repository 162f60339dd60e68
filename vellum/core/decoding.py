"""Bytes to text, in the encodings in which people save files."""

import codecs
import re
from hashlib import sha256
from typing import NamedTuple

from vellum.core.errors import UnreadableError

CONFLICT_MARKERS = "It holds git conflict markers."
LEGACY_ENCODING = "cp1252"
_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAVE_AS_UTF8 = "Open it in your editor and save it as UTF-8."


class Text(NamedTuple):
    """A decoded file, with what is needed to write it back as it was."""

    typed: str
    """The characters with their own line ends."""
    encoding: str = "utf-8"
    bom: bytes = b""

    @property
    def content(self) -> str:
        return with_lf(self.typed)

    @property
    def lines(self) -> list[str]:
        """Each with its own line end."""
        return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", self.typed)

    @property
    def newline(self) -> str:
        first = re.search("\r\n|\r|\n", self.typed)
        return first[0] if first else "\n"

    def encode(self, typed: str) -> bytes:
        return self.bom + typed.encode(self.encoding)


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def digest(data: bytes | str) -> str:
    return sha256(data.encode() if isinstance(data, str) else data).hexdigest()


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def split_bom(data: bytes) -> tuple[bytes, str]:
    """The byte order mark that the data opens with, if any, and the encoding that it implies."""
    return next(((bom, name) for bom, name in _BOMS if data.startswith(bom)), (b"", "utf-8"))


def decode(data: bytes, file: str) -> Text:
    """By the byte order mark, else as UTF-8, else as Windows-1252. Nothing more is guessed."""
    bom, encoding = split_bom(data)
    try:
        text = Text(data[len(bom) :].decode(encoding), encoding, bom)
    except UnicodeDecodeError as error:
        legacy = None if bom else _as_legacy(data)
        if legacy is None:
            line = data.count(b"\n", 0, error.start) + 1
            cause = "It holds bytes that are not text in UTF-8, UTF-16 or Windows-1252."
            raise UnreadableError(cause, _SAVE_AS_UTF8, file=file, line=line) from None
        text = legacy
    _refuse_damage(text.content, file)
    return text


def _as_legacy(data: bytes) -> Text | None:
    # UTF-8 with a few bad bytes would decode too, with every curly quote in it garbled.
    attempt = data.decode("utf-8", "replace")
    bad = attempt.count("\ufffd")
    good = len(attempt) - len(attempt.encode("ascii", "ignore")) - bad
    if good >= bad:
        return None
    try:
        return Text(data.decode(LEGACY_ENCODING), LEGACY_ENCODING)
    except UnicodeDecodeError:
        return None


def _refuse_damage(content: str, file: str) -> None:
    if "\0" in content:
        raise UnreadableError(
            "It holds NUL bytes, so it is damaged or is not plain text.",
            "Restore it from a backup, or save it again as UTF-8 text.",
            file=file,
            line=line_at(content, content.index("\0")),
        )
    if content.startswith("{\\rtf"):
        raise UnreadableError(
            "It was saved as rich text (RTF), whatever its name says.",
            "Save it as plain text. In TextEdit, first choose Format > Make Plain Text.",
            file=file,
        )
    if "<<<<<<<" in content or ">>>>>>>" in content:
        marker = re.search(r"^(<{7}|>{7})( |$)", content, re.MULTILINE)
        if marker:
            raise UnreadableError(
                CONFLICT_MARKERS,
                "Keep the version that you want and delete the marker lines.",
                file=file,
                line=line_at(content, marker.start()),
            )
