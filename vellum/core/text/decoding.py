"""Bytes to text for a project's own files, which are UTF-8, UTF-16 or Windows-1252."""

import codecs
import re
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError

CONFLICT_MARKERS = "It holds git conflict markers."
LEGACY_ENCODING = "cp1252"
_PROJECT_ENCODINGS = ["utf_8", "utf_16", LEGACY_ENCODING]


class Text(NamedTuple):
    """A decoded file, with what is needed to write it back as it was."""

    typed: str
    """The characters with their own line ends."""
    encoding: str = "utf-8"
    bom: bytes = b""

    @property
    def content(self) -> str:
        """The text with LF line ends."""
        return with_lf(self.typed)

    @property
    def lines(self) -> list[str]:
        """The lines as typed, each with its own line end."""
        return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", self.typed)

    @property
    def newline(self) -> str:
        """The kind of line end that the file uses first."""
        first = re.search("\r\n|\r|\n", self.typed)
        return first[0] if first else "\n"

    def encode(self, typed: str) -> bytes:
        """Encodes a new text as this file was encoded."""
        return self.bom + typed.encode(self.encoding)


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def digest(data: bytes | str) -> str:
    """The SHA-256, in hex."""
    return sha256(data.encode() if isinstance(data, str) else data).hexdigest()


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def decode(data: bytes, file: str) -> Text:
    """Decodes a project's file. Raises `UnreadableError` if it is damaged or is not text.

    One in another code page may read as nonsense: see `garbling`.
    """
    text = _as_project_text(data)
    if text is None:
        raise _not_text(data, file)
    if data.startswith(codecs.BOM_UTF8) and not text.bom:  # The mark would hide its frontmatter.
        raise _not_text(data, file)
    refuse_damage(text.content, file)
    return text


def decode_roughly(data: bytes | None) -> str:
    """Reads a file as well as it can be read, however damaged. A missing one reads as empty."""
    data = data or b""
    text = _as_project_text(data)
    if text is None or "\0" in text.typed:
        from vellum.core.text.encodings import decode_lossily

        return with_lf(decode_lossily(data))
    return text.content


def _as_project_text(data: bytes) -> Text | None:
    # Nearly every file is UTF-8, and loading the detector would add a tenth to a hook's wait.
    with suppress(UnicodeDecodeError):
        bom = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
        return Text(data[len(bom) :].decode(), "utf-8", bom)
    from charset_normalizer import from_bytes

    # With no sample to judge by, the first encoding that fits wins, whatever the file declares.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_PROJECT_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        return None
    if match.encoding == "utf_16":  # An edit must keep the order of the bytes.
        order = "le" if data.startswith(codecs.BOM_UTF16_LE) else "be"
        return Text(str(match), f"utf-16-{order}", data[:2])
    bom = codecs.BOM_UTF8 if match.bom else b""
    return Text(str(match), codecs.lookup(match.encoding).name, bom)


def _not_text(data: bytes, file: str) -> UnreadableError:
    """The error for a file that fits no encoding of a project's, with the likely cause."""
    from vellum.core.text.undecodable import why_unreadable

    garbled = why_unreadable(data)
    return UnreadableError(garbled.cause, garbled.fix, file=file, line=garbled.line)


def refuse_damage(content: str, file: str) -> None:
    """Raises for a text that decodes, but is not the plain text that it should be."""
    if "\0" in content:
        raise UnreadableError(
            "It holds NUL bytes: it is damaged, is not plain text, or is UTF-16 without its mark.",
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
