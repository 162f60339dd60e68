"""The cover, and pictures in the text."""

import posixpath
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from vellum.core.decoding import digest
from vellum.core.errors import VellumError
from vellum.core.files import Files, inside
from vellum.core.finding import Location
from vellum.core.pictures import picture_size, without_metadata

PICTURE_PREFIX = "picture-"
_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif"}


class Picture(NamedTuple):
    path: str
    format: str
    data: bytes

    @property
    def name(self) -> str:
        return f"{PICTURE_PREFIX}{digest(self.data)[:12]}.{self.format.replace('jpeg', 'jpg')}"

    @property
    def media_type(self) -> str:
        return f"image/{self.format}"

    @property
    def size(self) -> tuple[int, int]:
        """In pixels."""
        return picture_size(self.data, self.path)


def picture_format(data: bytes) -> str | None:
    return next((kind for sign, kind in _SIGNATURES.items() if data.startswith(sign)), None)


def load_picture(files: Files, address: str, named_in: Location) -> Picture:
    """The picture as it goes out of the project, which is without its metadata."""
    picture = find_picture(files, address, named_in)
    return picture._replace(data=files.load(picture.path, _cleaned))


def _cleaned(files: Files, path: str) -> bytes:
    return without_metadata(files.data(path) or b"", path)


def find_picture(files: Files, address: str, named_in: Location) -> Picture:
    """The picture's own file, found beside the file that names it or from the project's root."""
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
