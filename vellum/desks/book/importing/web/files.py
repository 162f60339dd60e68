"""Reads the files that a page names, and never one outside its own archive or folder."""

import base64
import binascii
import codecs
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote_to_bytes

from vellum.core import limits
from vellum.core.checks.errors import LimitError
from vellum.core.patterns import regex
from vellum.core.storage.files import read_bytes
from vellum.core.text.outside import decode_outside
from vellum.desks.book.importing.archive import Archive, beside
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.prose.inline import TextRun

_ELSEWHERE = regex(r"\s*(?:[a-zA-Z][\w+.-]*:|//)")
_CHARSET = regex(r"<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_HEAD_BYTES = 4096


class Folder(Archive):
    """A folder whose files are read as an archive's members are."""

    def __init__(self, top: Path, file: str) -> None:
        self._top = top.resolve()
        self._sizes: dict[Path, int] = {}
        self._total = 0
        self.file = file

    def data(self, name: str) -> bytes | None:
        try:
            path = (self._top / name).resolve()
            if not (path.is_relative_to(self._top) and path.is_file()):
                return None
        except (OSError, ValueError, RuntimeError):  # A name too long, or a loop of links.
            return None
        data = read_bytes(path, str(path))
        if data and path not in self._sizes:
            self._sizes[path] = len(data)
            self._total += len(data)
        if self._total > limits.UNPACKED_BYTES:
            limit = limits.UNPACKED_BYTES // limits.MEGABYTE
            cause = f"With its pictures, it is past the limit of {limit} MB."
            raise LimitError(cause, "Save a copy without its pictures.", file=self.file)
        return data


def is_elsewhere(address: str) -> bool:
    """Whether an address has a scheme or a host, and so names no file of the source."""
    return bool(_ELSEWHERE.match(address))


def stated_encoding(data: bytes) -> str:
    """The code page that a page says it is in. Empty if it says none, or is plainly Unicode."""
    from webencodings import lookup

    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return ""
    stated = _CHARSET.search(data[:_HEAD_BYTES].decode("latin-1"))
    encoding = lookup(stated[1]) if stated and not data.startswith(codecs.BOM_UTF8) else None
    if encoding is None or encoding.name.startswith(("utf", "x-user", "replacement")):
        return ""
    return str(encoding.codec_info.name)


def page_text(archive: Archive, name: str) -> str:
    data = archive.require(name)
    with suppress(UnicodeDecodeError):  # Nearly every page is UTF-8, and detecting that is slow.
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    return decode_outside(data, f"{archive.file} ({name})", stated_encoding(data)).content


def picture_runs(
    source: SourceText, archive: Archive, page: str, address: str, alt: str
) -> list[TextRun]:
    """Keeps a picture that is in the source or in its own address. One on the web is named."""
    if address.startswith("data:"):
        return source.picture_runs("picture", _embedded(address), alt)
    if is_elsewhere(address):
        source.lost.append(f"the picture {address}, which is not beside the file")
        return []
    name = beside(page, address.partition("?")[0].replace("\\", "/"))
    return source.picture_runs(name, archive.data(name), alt) if address else []


def _embedded(address: str) -> bytes | None:
    header, _, content = address.partition(",")
    data = unquote_to_bytes(content)
    try:
        return base64.b64decode(data + b"==") if header.endswith(";base64") else data
    except binascii.Error:
        return None
