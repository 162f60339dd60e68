"""The board's images as the canvas holds them, which is without their metadata."""

import re
from base64 import b64decode, b64encode
from contextlib import suppress
from xml.dom.minidom import Element, parseString
from xml.parsers.expat import ExpatError

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.pictures import without_metadata
from vellum.core.patterns import regex
from vellum.desks.board.canvas import stamp
from vellum.desks.board.model import Board

_SVG_TYPE = "image/svg+xml"
_DRAWN_NAMESPACES = (
    None,
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/1999/xhtml",
    "http://www.w3.org/1998/Math/MathML",
    "http://www.w3.org/XML/1998/namespace",
    "http://www.w3.org/2000/xmlns/",
)
_NEVER_DRAWN = ("metadata", "title", "desc")
_SOURCE_ATTRIBUTE = "content"
"""Where draw.io keeps the whole document, with its other pages."""
_EMBEDDED = regex(r"data:(image/[\w.+-]+);base64,([\w+/=\s]+)")


def clean_images(board: Board) -> dict[str, bytes]:
    """Returns each image without its metadata, by path.

    One that cannot be read is left out, since nothing could be taken out of it.
    """
    images = {}
    for path, data in stamp.images(board).items():
        with suppress(UnreadableError, ExpatError, ValueError, LookupError, RecursionError):
            images[path] = _cleaned(data, stamp.image_type(path), path)
    return images


def _cleaned(data: bytes, media_type: str | None, path: str) -> bytes:
    """Strips the metadata from a picture, or from an SVG and the pictures inside it."""
    if media_type != _SVG_TYPE:
        return without_metadata(data, path)
    drawing = parseString(data).documentElement
    assert drawing
    _strip(drawing)

    def cleaned_inside(found: re.Match[str]) -> str:
        picture = _cleaned(b64decode(found[2]), found[1], path)
        return f"data:{found[1]};base64,{b64encode(picture).decode()}"

    # Newer Pythons write a line break in an attribute as a character reference.
    text = re.sub("&#1[03];", " ", drawing.toxml())
    return _EMBEDDED.sub(cleaned_inside, text).encode()


def _strip(element: Element) -> None:
    """Takes out comments, descriptions and whatever an editor added in its own namespace."""
    for attribute in list(element.attributes.values()):
        if attribute.namespaceURI not in _DRAWN_NAMESPACES or attribute.name == _SOURCE_ATTRIBUTE:
            element.removeAttribute(attribute.name)
    for child in list(element.childNodes):
        if isinstance(child, Element):
            if child.namespaceURI in _DRAWN_NAMESPACES and child.localName not in _NEVER_DRAWN:
                _strip(child)
            else:
                element.removeChild(child)
        elif child.nodeType not in (child.TEXT_NODE, child.CDATA_SECTION_NODE):
            element.removeChild(child)
