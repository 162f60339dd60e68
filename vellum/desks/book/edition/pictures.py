"""The cover, and pictures in the text."""

import posixpath
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Location
from vellum.core.formats.pictures import picture_size, without_metadata
from vellum.core.storage.files import Files, inside
from vellum.core.text.decoding import digest
from vellum.core.wording import listed
from vellum.desks.book.model.vault import paths_named
from vellum.desks.book.prose.blocks import Block
from vellum.desks.book.prose.inline import parse_runs

PICTURE_PREFIX = "picture-"
_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif"}


class Picture(NamedTuple):
    """A picture's path in the project, its format and its bytes."""

    path: str
    format: str
    data: bytes

    @property
    def name(self) -> str:
        """Its file name in an export: a hash, which keeps the author's name for it private."""
        return f"{PICTURE_PREFIX}{digest(self.data)[:12]}.{self.format.replace('jpeg', 'jpg')}"

    @property
    def media_type(self) -> str:
        return f"image/{self.format}"

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height, in pixels."""
        return picture_size(self.data, self.path)


def picture_format(data: bytes) -> str | None:
    """`png`, `jpeg` or `gif`, by the file's first bytes. None for anything else."""
    return next((kind for sign, kind in _SIGNATURES.items() if data.startswith(sign)), None)


def pictures_in(blocks: Iterable[Block], file: str) -> Iterator[tuple[str, Location]]:
    """The address of each picture, and where it is named."""
    for block in blocks:
        if "![" in block.text:
            for run in parse_runs(block.text):
                if run.image:
                    yield run.image, Location(file, block.line)


def load_picture(files: Files, address: str, named_in: Location) -> Picture:
    """The picture as it goes out of the project, which is without its metadata."""
    picture = find_picture(files, address, named_in)
    return picture._replace(data=files.load(picture.path, _cleaned))


def _cleaned(files: Files, path: str) -> bytes:
    return without_metadata(files.data(path) or b"", path)


def find_picture(files: Files, address: str, named_in: Location) -> Picture:
    """Finds a picture's file in the project. Raises if it is missing or of another format."""
    typed = unquote(address)
    for candidate in _candidates(files, typed, named_in):
        path = inside(files.root, candidate)
        if path and (data := files.data(path)) is not None:
            if kind := picture_format(data):
                return Picture(path, kind, data)
            cause = f"The picture {typed} is not a PNG, JPEG or GIF."
            fix = "Save it as one."
            break
    else:
        cause = f"The picture {typed} is not in the project."
        fix = "Copy it into the project and give its path; vellum downloads nothing."
    raise VellumError(cause, fix, file=named_in.file, line=named_in.line)


def _candidates(files: Files, typed: str, named_in: Location) -> Iterator[str]:
    """The paths to try: beside the file that names it, from the root, then its only namesake."""
    # A name that was made on a Mac may have its accents decomposed.
    names = dict.fromkeys((typed, normalize("NFC", typed), normalize("NFD", typed)))
    for folder in (posixpath.dirname(named_in.file), ""):
        for name in names:
            yield posixpath.join(folder, name)
    namesakes = paths_named(files.root, typed)
    if len(namesakes) > 1:
        cause = f"The picture {typed} could be {listed(namesakes, 'or')}."
        fix = "Give the whole path of the one that you mean."
        raise VellumError(cause, fix, file=named_in.file, line=named_in.line)
    yield from namesakes
