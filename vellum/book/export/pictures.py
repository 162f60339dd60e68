"""The cover, and pictures in the text."""

import posixpath
from typing import NamedTuple
from urllib.parse import unquote

from vellum.core.decoding import digest
from vellum.core.errors import VellumError
from vellum.core.files import Files, inside
from vellum.core.finding import Location

_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif"}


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


def picture_format(data: bytes) -> str | None:
    return next((kind for sign, kind in _SIGNATURES.items() if data.startswith(sign)), None)


def load_picture(files: Files, address: str, named_in: Location) -> Picture:
    """Looked for beside the file that names it, then from the project's root."""
    typed = unquote(address)
    for candidate in (posixpath.join(posixpath.dirname(named_in.file), typed), typed):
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
