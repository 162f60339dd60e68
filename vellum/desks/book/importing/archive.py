"""Opens a DOCX, an ODT or an EPUB, refusing at once what is damaged, locked or too large."""

import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from vellum.core import limits
from vellum.core.checks.errors import LimitError, UnreadableError
from vellum.core.storage.files import read_bytes

_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = 1
OLD_WORD = "It is an old Word file (.doc), or is protected by a password."
SAVE_AS_DOCX = "Open it in Word or LibreOffice and save a copy as .docx, with no password."


class Archive:
    """An open DOCX or EPUB, whose members are read by name."""

    def __init__(self, members: ZipFile, file: str) -> None:
        self._members = members
        self.file = file

    @property
    def names(self) -> list[str]:
        return self._members.namelist()

    def data(self, name: str) -> bytes | None:
        try:
            return self._members.read(name)
        except KeyError:
            return None

    def require(self, name: str) -> bytes:
        data = self.data(name)
        if data is None:
            raise damaged(self.file, f"it has no {name}")
        return data

    def xml(self, name: str, *, required: bool = False) -> Element:
        """Parses a member. One that is missing is an empty element, unless it is `required`."""
        data = self.require(name) if required else self.data(name) or b"<none/>"
        return parse_xml(data, self.file, name)


def parse_xml(data: bytes, file: str, name: str) -> Element:
    """Names lose their namespaces, which differ between versions of one format."""
    refuse_entities(data, file, name)
    root = fromstring(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {k.rpartition("}")[2]: v for k, v in element.attrib.items()}
    return root


def refuse_entities(data: bytes, file: str, name: str) -> None:
    """An entity can swell without bound, or stand for another file."""
    if b"<!ENTITY" in data.replace(b"\0", b""):  # The NULs of UTF-16 would hide it.
        raise damaged(file, f"{name} declares XML entities")


def read_whole(path: Path, limit: int) -> bytes:
    """Reads a document that holds its own pictures, unless it has more bytes than `limit`."""
    if path.stat().st_size > limit:
        cause = f"It is past the limit of {limit // limits.MEGABYTE} MB."
        raise LimitError(cause, "Save a copy without its pictures, or split it.", file=str(path))
    return read_bytes(path, str(path), any_size=True) or b""


def beside(member: str, address: str) -> str:
    """The member that an address in another leads to."""
    path = unquote(address.partition("#")[0])
    joined = posixpath.join(posixpath.dirname(member), path) if path else member
    return posixpath.normpath(joined).lstrip("/")


def damaged(file: str, how: str) -> UnreadableError:
    fix = "Save or download it again, or go back to an earlier copy."
    return UnreadableError(f"It is damaged, or is not what its name says ({how}).", fix, file=file)


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    """Opens the archive. An error that damage causes, then or while it is read, is explained."""
    with path.open("rb") as stream, unzipped(stream, str(path)) as archive:
        yield archive


@contextmanager
def unzipped(stream: BinaryIO, file: str) -> Iterator[Archive]:
    """The same, for an archive that is open already or in memory."""
    refuse_old_word(stream.read(len(_OFFICE_CONTAINER)), file)
    with explaining_damage(file), ZipFile(stream) as members:
        _refuse_unusable(members, file)
        yield Archive(members, file)


def refuse_old_word(data: bytes, file: str) -> None:
    if data.startswith(_OFFICE_CONTAINER):
        raise UnreadableError(OLD_WORD, SAVE_AS_DOCX, file=file)


@contextmanager
def explaining_damage(file: str) -> Iterator[None]:
    """Turns the errors that a damaged file causes into a refusal."""
    try:
        yield
    except (BadZipFile, ParseError, zlib.error, EOFError, NotImplementedError) as error:
        raise damaged(file, str(error) or "it is cut short") from None
    except (ValueError, LookupError, OSError, RecursionError):
        raise damaged(file, "its contents make no sense") from None


def _refuse_unusable(members: ZipFile, file: str) -> None:
    # zipfile never unpacks more of a member than its stated size, so the sum is a true bound.
    if sum(member.file_size for member in members.infolist()) > limits.UNPACKED_BYTES:
        limit = limits.UNPACKED_BYTES // limits.MEGABYTE
        cause = f"Unpacked, it is past the limit of {limit} MB."
        raise LimitError(cause, "Save a copy without its pictures, or split it.", file=file)
    if any(member.flag_bits & _ENCRYPTED for member in members.infolist()):
        raise UnreadableError("It is encrypted.", "Save a copy with no password.", file=file)
