"""Parses a page into a tree, and asks what its elements say of themselves."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from html.entities import name2codepoint
from xml.etree.ElementTree import Element, ParseError, fromstring

from vellum.core import limits
from vellum.core.checks.errors import LimitError
from vellum.core.patterns import regex
from vellum.desks.book.prose.counting import count_words

EPUB_NAMESPACE = "http://www.idpf.org/2007/ops"
EPUB_TYPE = f"{{{EPUB_NAMESPACE}}}type"
HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
_BLOCK_TAGS = (
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption "
    "figure footer form header hgroup hr li main nav ol p pre section summary table tbody td tfoot "
    "th thead tr ul"
)
BLOCKS = HEADINGS | frozenset(_BLOCK_TAGS.split())
_UNSEEN_TAGS = "head title script style template noscript iframe select textarea button desc rp"
UNSEEN = frozenset(_UNSEEN_TAGS.split())
"""Elements whose text is never part of what is read."""

_ENTITY = regex(r"&(?!(?:amp|lt|gt|quot);)(\w{2,8});")
_SELF_CLOSED = regex(r"<(?!br\b)([a-zA-Z][\w:]*+)([^<>]*)/>", re.IGNORECASE)
_CDATA_MARKS = regex(r"<!\[CDATA\[|\]\]>")
_CLASS_WORD = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def parse_page(text: str, file: str, *, is_xml: bool) -> Element:
    """Parses a page, however badly formed. Its tags have no namespace, and it has no comments.

    Raises if its elements are nested past the limit.
    """
    root = None
    if is_xml and "<!ENTITY" not in text:
        with suppress(ParseError):
            root = fromstring(_ENTITY.sub(_as_number, text.lstrip()))
    if root is None:
        if is_xml:  # To HTML, `<title/>` opens a title that swallows the page.
            text = _SELF_CLOSED.sub(r"<\1\2></\1>", _CDATA_MARKS.sub("", text))
        root = _parse_html(text, file)
    _simplify(root, file, limits.HTML_DEPTH)
    return root


def _as_number(entity: re.Match[str]) -> str:
    return f"&#{name2codepoint[entity[1]]};" if entity[1] in name2codepoint else entity[0]


def _parse_html(text: str, file: str) -> Element:
    from tinyhtml5.parser import HTMLParser

    parser = HTMLParser(namespace_html_elements=False)

    class Watched(io.StringIO):
        """Stops the parser as soon as it is too deep, since it slows with every level."""

        def read(self, size: int | None = -1) -> str:
            if len(parser.tree.open_elements) > limits.HTML_DEPTH:
                raise _too_deep(file)
            return super().read(size)

    root: Element = parser.parse(Watched(text))
    return root


def _too_deep(file: str) -> LimitError:
    cause = f"Its tags are nested past the limit of {limits.HTML_DEPTH} levels."
    return LimitError(cause, "Open it in Word or LibreOffice, and save it as .docx.", file=file)


def _simplify(element: Element, file: str, room: int) -> None:
    if not room:
        raise _too_deep(file)
    element.tag = element.tag.rpartition("}")[2].lower()
    if "epub:type" in element.attrib:
        element.set(EPUB_TYPE, element.attrib.pop("epub:type"))
    kept: list[Element] = []
    for child in element:
        if isinstance(child.tag, str):
            _simplify(child, file, room - 1)
            kept.append(child)
        elif kept:
            kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
        else:
            element.text = (element.text or "") + (child.tail or "")
    element[:] = kept


def types_of(element: Element) -> frozenset[str]:
    """What `epub:type` and `role` say that an element is, without their prefixes."""
    return _types(element.get(EPUB_TYPE, ""), element.get("role", ""))


@lru_cache(maxsize=1024)
def _types(epub_type: str, role: str) -> frozenset[str]:
    words = f"{epub_type} {role}".lower().split()
    return frozenset(word.rpartition(":")[2].removeprefix("doc-") for word in words)


def kinds_of(element: Element) -> frozenset[str]:
    """Its types, and its classes in lower case without hyphens or digits, which are only hints."""
    return types_of(element) | _classes(element.get("class", ""))


@lru_cache(maxsize=1024)
def _classes(names: str) -> frozenset[str]:
    return frozenset("".join(_CLASS_WORD.findall(name)).lower() for name in names.split())


def text_of(element: Element) -> str:
    """An element's text, on one line."""
    return " ".join("".join(_texts(element)).split())


def words_in(element: Element) -> int:
    return count_words(text_of(element))


def _texts(element: Element) -> Iterator[str]:
    gap = " " if element.tag in BLOCKS or element.tag == "br" else ""
    yield gap + (element.text or "")
    for child in element:
        if child.tag not in UNSEEN and child.tag != "rt":
            yield from _texts(child)
        yield child.tail or ""
    yield gap


def names_of(element: Element) -> list[str]:
    """The names by which a link can lead to an element."""
    anchor = element.get("name") if element.tag == "a" else None
    return [name for name in (element.get("id"), anchor) if name]
