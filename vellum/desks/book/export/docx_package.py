"""The container of a DOCX: its parts, the relations between them, and its properties."""

from collections.abc import Mapping

from vellum.core.system.times import timestamp
from vellum.desks.book.edition.edition import Edition
from vellum.desks.book.export.docx_text import (
    NAMESPACES,
    RELATIONS,
)
from vellum.desks.book.export.zipping import zipped
from vellum.desks.book.prose.xhtml import text_of

CUSTOM_PROPERTIES = "docProps/custom.xml"
_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_OFFICE = "application/vnd.openxmlformats"


def packaged(
    edition: Edition,
    body: str,
    parts: Mapping[str, str],
    relations: dict[tuple[str, str], str],
    custom: Mapping[str, str] = {},
) -> bytes:
    """Zips the document's body with its other parts, such as `styles`, and its pictures.

    `relations` holds the id of each picture and link in the text, by its kind and target.
    `custom` holds the document's custom properties.
    """
    own = {(name, f"{name}.xml"): name for name in parts}
    top = {
        ("officeDocument", "word/document.xml"): "document",
        (f"{_PACKAGE}/relationships/metadata/core-properties", "docProps/core.xml"): "core",
    }
    if custom:
        top["custom-properties", CUSTOM_PROPERTIES] = "custom"
    members = {
        "[Content_Types].xml": _content_types(parts, has_custom=bool(custom)),
        "_rels/.rels": _relations(top),
        "docProps/core.xml": _properties(edition),
        "word/document.xml": xml_part("document", f"<w:body>{body}</w:body>"),
        "word/_rels/document.xml.rels": _relations(own | relations),
        "word/_rels/footnotes.xml.rels": _relations(relations),
        **{f"word/{name}.xml": xml for name, xml in parts.items()},
    }
    if custom:
        members[CUSTOM_PROPERTIES] = _custom_properties(custom)
    media = {f"word/media/{name}": p.data for name, p in edition.pictures_by_name.items()}
    return zipped({name: xml.encode() for name, xml in members.items()} | media, edition.built)


def xml_part(root: str, inner: str) -> str:
    """One XML file of the document, with this root element."""
    return f"{_XML}<w:{root} {NAMESPACES}>{inner}</w:{root}>"


def _relations(ids: Mapping[tuple[str, str], str]) -> str:
    entries = []
    for (kind, target), name in ids.items():
        address = kind if "/" in kind else f"{RELATIONS}/{kind}"
        mode = ' TargetMode="External"' if kind == "hyperlink" else ""
        entries.append(
            f'<Relationship Id="{name}" Type="{address}" Target="{text_of(target)}"{mode}/>'
        )
    return (
        f'{_XML}<Relationships xmlns="{_PACKAGE}/relationships">{"".join(entries)}</Relationships>'
    )


def _content_types(parts: Mapping[str, str], *, has_custom: bool) -> str:
    word = f"{_OFFICE}-officedocument.wordprocessingml"
    defaults = {
        "rels": f"{_OFFICE}-package.relationships+xml",
        "xml": "application/xml",
        "png": "image/png",
        "jpg": "image/jpeg",
        "gif": "image/gif",
    }
    overrides = {
        "/docProps/core.xml": f"{_OFFICE}-package.core-properties+xml",
        "/word/document.xml": f"{word}.document.main+xml",
        **{f"/word/{name}.xml": f"{word}.{name}+xml" for name in parts},
    }
    if has_custom:
        overrides[f"/{CUSTOM_PROPERTIES}"] = f"{_OFFICE}-officedocument.custom-properties+xml"
    entries = [f'<Default Extension="{e}" ContentType="{t}"/>' for e, t in defaults.items()]
    entries += [f'<Override PartName="{p}" ContentType="{t}"/>' for p, t in overrides.items()]
    return f'{_XML}<Types xmlns="{_PACKAGE}/content-types">{"".join(entries)}</Types>'


def _custom_properties(custom: Mapping[str, str]) -> str:
    schemas = "http://schemas.openxmlformats.org/officeDocument/2006"
    # The format fixes this id for a user's properties, and numbers them from 2.
    entries = "".join(
        f'<property fmtid="{{D5CDD505-2E9C-101B-9397-08002B2CF9AE}}" pid="{number}" '
        f'name="{text_of(name)}"><vt:lpwstr>{text_of(value)}</vt:lpwstr></property>'
        for number, (name, value) in enumerate(custom.items(), 2)
    )
    return (
        f'{_XML}<Properties xmlns="{schemas}/custom-properties" '
        f'xmlns:vt="{schemas}/docPropsVTypes">{entries}</Properties>'
    )


def _properties(edition: Edition) -> str:
    return (
        f'{_XML}<cp:coreProperties xmlns:cp="{_PACKAGE}/metadata/core-properties" '
        'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" '
        'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">'
        f"<dc:title>{text_of(edition.title)}</dc:title>"
        f"<dc:creator>{text_of(edition.author)}</dc:creator>"
        f"<dc:language>{edition.language}</dc:language>"
        f'<dcterms:created xsi:type="dcterms:W3CDTF">{timestamp(edition.built)}</dcterms:created>'
        "</cp:coreProperties>"
    )
