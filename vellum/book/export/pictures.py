"""The cover, and pictures in the text."""

import posixpath
import struct
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from vellum.core.decoding import digest
from vellum.core.errors import VellumError
from vellum.core.files import Files, inside
from vellum.core.finding import Location

_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif"}
_SIZE_FIELDS = {"png": ">16xII", "gif": "<6xHH"}
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class Picture(NamedTuple):
    path: str
    format: str
    data: bytes

    @property
    def name(self) -> str:
        return f"picture-{digest(self.data)[:12]}.{self.format.replace('jpeg', 'jpg')}"

    @property
    def media_type(self) -> str:
        return f"image/{self.format}"

    @property
    def size(self) -> tuple[int, int]:
        """In pixels."""
        try:
            if self.format == "jpeg":
                width, height = _jpeg_size(self.data)
            else:
                width, height = struct.unpack_from(_SIZE_FIELDS[self.format], self.data)
        except struct.error:
            width = height = 0
        if not width or not height:
            raise VellumError("This picture is damaged.", "Save it again.", file=self.path)
        return width, height


def _jpeg_size(data: bytes) -> tuple[int, int]:
    offset = 2
    while True:
        marker, length, height, width = struct.unpack_from(">xBHxHH", data, offset)
        if marker in _JPEG_FRAMES:
            return width, height
        offset += 1 if marker == 0xFF else 2 + length


def picture_format(data: bytes) -> str | None:
    return next((kind for sign, kind in _SIGNATURES.items() if data.startswith(sign)), None)


def load_picture(files: Files, address: str, named_in: Location) -> Picture:
    """Looked for beside the file that names it, then from the project's root."""
    typed = unquote(address)
    # A name that was made on a Mac may have its accents decomposed.
    names = dict.fromkeys((typed, normalize("NFC", typed), normalize("NFD", typed)))
    folders = (posixpath.dirname(named_in.file), "")
    for candidate in (posixpath.join(folder, name) for folder in folders for name in names):
        path = inside(files.root, candidate)
        if path and (data := files.data(path)) is not None:
            if kind := picture_format(data):
                return Picture(path, kind, data)
            cause, fix = f"The picture {typed} is not a PNG, JPEG or GIF.", "Save it as one."
            break
    else:
        cause = f"The picture {typed} is not in the project."
        fix = "Copy it into the project and give its path; vellum downloads nothing."
    raise VellumError(cause, fix, file=named_in.file, line=named_in.line)
