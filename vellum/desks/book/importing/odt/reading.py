"""Reads an OpenDocument text, zipped (.odt) or flat (.fodt)."""

from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from vellum.core import limits
from vellum.core.checks.errors import UnreadableError
from vellum.desks.book.importing.archive import (
    damaged,
    explaining_damage,
    parse_xml,
    read_whole,
    refuse_entities,
    unzipped,
)
from vellum.desks.book.importing.odt.document import OdtWriter
from vellum.desks.book.importing.odt.styles import OdtStyles
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.source import ReadOptions, Source
from vellum.desks.book.importing.word.document import Document
from vellum.desks.book.importing.word.reading import read_document

if TYPE_CHECKING:
    from odfdo import Container


def read_odt(path: Path, options: ReadOptions) -> SourceText:
    file = str(path)
    data = read_whole(path, limits.DOCUMENT_BYTES)
    with explaining_damage(file):
        document = _document(_container(data, file), file)
    return read_document(document, options)


def _container(data: bytes, file: str) -> "Container":
    """Opens either form. odfdo gives a flat file the same parts and pictures as a zipped one."""
    from odfdo import Container
    from odfdo.security import SecurityError

    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        refuse_entities(data, file, "it")
        data = data.removeprefix(b"\xef\xbb\xbf")
    else:
        with unzipped(BytesIO(data), file) as archive:
            if archive.xml("META-INF/manifest.xml").find(".//encryption-data") is not None:
                fix = "In LibreOffice, choose File > Save As, and untick “Save with password”."
                raise UnreadableError("It is protected by a password.", fix, file=file)
            archive.require("mimetype")
            archive.require("content.xml")
    try:
        return Container(BytesIO(data))
    except TypeError:
        raise damaged(file, "it is cut short, or is not OpenDocument") from None
    except SecurityError:
        raise damaged(file, "it unpacks to far more than any document would") from None


def _document(container: "Container", file: str) -> Document:
    names = set(container.get_parts())

    def member(name: str) -> bytes | None:
        data = container.get_part(name) if name in names else None
        return data if isinstance(data, bytes) else None

    content, named, meta = (
        parse_xml(member(name) or b"<none/>", file, name)
        for name in ("content.xml", "styles.xml", "meta.xml")
    )
    text = content.find("body/text")
    if text is None:
        raise damaged(file, "it holds a spreadsheet, slides or a drawing, and no text document")
    document, styles = Document(file), OdtStyles(named, content)
    # `creator` alone is whoever saved it last, who may be the editor.
    author = meta.findtext(".//initial-creator") or meta.findtext(".//creator", "")
    document.facts = {
        "title": meta.findtext(".//title", "").strip(),
        "author": author.strip(),
        "language": meta.findtext(".//language", "").strip() or styles.language,
    }
    OdtWriter(document, styles, text, member).write()
    return document


SOURCE = Source("OpenDocument", (".odt", ".fodt"), read_odt)
