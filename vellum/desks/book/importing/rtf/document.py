"""Puts an RTF document into the terms of Word's XML."""

import re
from contextlib import suppress
from xml.etree.ElementTree import Element, SubElement

from vellum.core.patterns import regex
from vellum.desks.book.importing.rtf.formatting import (
    CHARACTERS,
    Formatting,
    Tables,
    whole_characters,
)
from vellum.desks.book.importing.rtf.syntax import Binary, Control, Group
from vellum.desks.book.importing.word.document import (
    Document,
    add_ruby,
    add_run,
    add_text,
    settings,
)
from vellum.desks.book.importing.word.numbering import bullet
from vellum.desks.book.importing.word.styles import Properties

_NOT_TEXT = regex(
    r"(font|color|file|rev)tbl|stylesheet|info|list(override)?table|(head|foot)er[lrf]?"
    r"|a?ftn(sepc?|cn)|nonshppict|nonesttables|shprslt|xe|tc|pn|pntxt[ab]|fldinst|objdata"
)
_OPTIONAL_BUT_READ = ("shppict", "ud", "moMath")
_BREAKS = {"line": "\n", "page": "\f", "column": "\n"}
_SEPARATORS = regex("([\n\f\u2028\u2029])")
_LINK = regex(r'HYPERLINK\s+(?P<within>\\l\s+)?(?P<address>"[^"]*"|[^\s\\]+)')
_RUBY = regex(r"EQ\s.*\\o(?:\\a\w)?\s*\(\\s\\(?:up|do)\s*\d+\((.*)\)[,;](.*)\)")
_MARKS = {"atrfstart": "commentRangeStart", "atrfend": "commentRangeEnd"}
_DRAWINGS = ("pict", "shp", "shpgrp", "do", "NeXTGraphic")
_CHANGES = ("ins", "del")


def rtf_document(root: Group, file: str) -> Document:
    document, tables = Document(file), Tables(root)
    document.facts = tables.facts
    for name, style in tables.styles.values():
        document.add_style(name, style.paragraph | style.run)
    _Story(document, tables, document.body).read_all(root, Formatting())
    return document


class _Story:
    """Writes the paragraphs of the body, or of one note, comment or text box."""

    def __init__(self, document: Document, tables: Tables, holder: Element) -> None:
        self._document = document
        self._tables = tables
        self._holder = holder
        self._paragraph = Element("p")
        self._label = ""
        self._link: str | None = None
        self._commenter = ""
        self._text: list[str] = []
        """Text in one formatting, which is `_last`, that is still to be written."""
        self._last = Formatting()

    def read_all(self, group: Group, formatting: Formatting) -> None:
        self._read(group, formatting)
        self._flush()
        if len(self._paragraph):
            self._end_paragraph(self._last)

    def _read(self, group: Group, outer: Formatting) -> None:
        formatting = outer.copy()
        for item in group:
            if isinstance(item, Control):
                self._control(item, formatting)
            elif isinstance(item, Group):
                self._group(item, formatting)
            elif isinstance(item, str):
                self._write(item, formatting)
            elif isinstance(item, bytearray):
                self._write(self._tables.decode(item, formatting.font), formatting, item)

    def _control(self, control: Control, formatting: Formatting) -> None:
        name = control.name
        if name in CHARACTERS:
            self._write(CHARACTERS[name], formatting)
        elif name in _BREAKS:
            self._write(_BREAKS[name], formatting)
        elif name in ("par", "cell", "nestcell"):
            self._end_paragraph(formatting)
        elif name == "sect":
            self._end_section(formatting)
        elif name == "row":
            SubElement(self._holder, "tbl")
        else:
            formatting.apply(control)

    def _group(self, group: Group, formatting: Formatting) -> None:
        name = group.name
        if name == "footnote":
            self._aside(self._document.add_note(self._run(formatting)), group, formatting)
        elif name == "annotation":
            self._comment(group, formatting)
        elif name == "atnauthor":
            self._commenter = self._tables.text(group)
        elif name in _MARKS:
            self._mark(_MARKS[name], id=self._tables.text(group))
        elif name == "bkmkstart":
            self._mark("bookmarkStart", name=self._tables.text(group))
        elif name == "field":
            self._field(group, formatting)
        elif name in ("listtext", "pntext"):
            drawn = self._tables.text(group)
            self._label = bullet(drawn) if len(drawn) == 1 and not drawn.isdigit() else drawn
        elif name in _DRAWINGS:
            self._drawing(group, formatting)
        elif name == "upr":
            self._read(group.first("ud"), formatting)
        elif name in _OPTIONAL_BUT_READ or not (group.is_optional or _NOT_TEXT.fullmatch(name)):
            self._read(group, formatting)
            if group and isinstance(group[0], Group) and group[0].name == "NeXTGraphic":
                self._text.clear()  # A character that only holds the attachment's place.

    def _write(self, text: str, formatting: Formatting, typed: bytearray | None = None) -> None:
        """`typed` is the text's bytes, if it was not given in Unicode."""
        font = self._tables.dingbats(formatting.font)
        if font and text.strip() and (typed or "\uf020" <= text[0] <= "\uf0ff"):
            for code in typed or map(ord, text):
                SubElement(self._run(formatting), "sym", font=font, char=f"{code:04X}")
            return
        if formatting != self._last:
            self._flush()
            self._last = formatting.copy()
        self._text.append(text)

    def _flush(self) -> None:
        text, self._text = whole_characters("".join(self._text)), []
        for piece in filter(None, _SEPARATORS.split(text)):
            if piece == "\u2029":
                self._end_paragraph(self._last)
            else:
                add_text(self._run(self._last), piece.replace("\u2028", "\n"))

    def _run(self, formatting: Formatting) -> Element:
        """A new run at the end of the paragraph, inside any link or tracked change."""
        if self._text:
            self._flush()
        holder = self._paragraph
        if self._link is not None:
            holder = self._document.add_link(holder, self._link)
        for change in _CHANGES:
            if change in formatting.run:
                holder = SubElement(holder, change, author=self._editor(formatting, change))
        return add_run(holder, self._beyond_style(formatting))

    def _beyond_style(self, formatting: Formatting) -> Properties:
        """RTF repeats a style's formatting on its text. This is what the author laid over it."""
        designed = self._tables.style_of(formatting).formatting.run
        return {
            name: formatting.run.get(name, "0")
            for name in (*designed, *formatting.run)
            if name not in _CHANGES and formatting.run.get(name) != designed.get(name)
        }

    def _editor(self, formatting: Formatting, change: str) -> str:
        editors, place = self._tables.editors, formatting.editors.get(change, 0)
        return editors[place] if 0 <= place < len(editors) else ""

    def _mark(self, tag: str, **attributes: str) -> None:
        self._flush()
        SubElement(self._paragraph, tag, attributes)

    def _end_paragraph(self, formatting: Formatting) -> None:
        if self._text:
            self._flush()
        stated = formatting.paragraph | {"pStyle": self._tables.style_of(formatting).name}
        if self._label:
            stated["label"] = self._label
        look = settings("pPr", stated)
        if changes := [change for change in _CHANGES if change in formatting.run]:
            mark = SubElement(look, "rPr")
            for change in changes:
                SubElement(mark, change, author=self._editor(formatting, change))
        self._paragraph.insert(0, look)
        self._holder.append(self._paragraph)
        self._paragraph, self._label = Element("p"), ""

    def _end_section(self, formatting: Formatting) -> None:
        self._flush()
        if self._paragraph.find(".//r") is not None:
            self._end_paragraph(formatting)
        if len(self._holder) and self._holder[-1].tag == "p":
            SubElement(self._holder[-1][0], "sectPr")

    def _aside(self, holder: Element, group: Group, around: Formatting) -> None:
        """Reads a note, a comment or a text box, which keeps only the font of its surroundings."""
        _Story(self._document, self._tables, holder).read_all(group, Formatting(font=around.font))

    def _comment(self, group: Group, formatting: Formatting) -> None:
        unranged = f"point-{len(self._document.parts['comments'])}"
        key = self._tables.text(group.first("atnref")) or unranged
        run = self._run(Formatting())  # Its marker may be hidden text, and it is not.
        self._aside(self._document.add_comment(run, key, self._commenter), group, formatting)

    def _field(self, group: Group, formatting: Formatting) -> None:
        code = self._tables.text(group.first("fldinst"))
        if ruby := _RUBY.match(code):
            base = add_ruby(self._run(formatting), ruby[1])
            add_text(add_run(base, self._beyond_style(formatting)), ruby[2])
            return
        self._flush()
        outer = self._link
        if link := _LINK.match(code):
            self._link = ("#" if link["within"] else "") + link["address"].strip('"')
        self._read(group, formatting)
        self._flush()
        self._link = outer

    def _drawing(self, group: Group, formatting: Formatting) -> None:
        if group.name == "pict":
            self._picture(group, formatting)
        elif group.name == "NeXTGraphic":  # It only names a file, which TextEdit keeps elsewhere.
            self._document.add_picture(self._run(formatting), self._tables.text(group), None)
        else:
            self._shape(group, formatting)

    def _picture(self, group: Group, formatting: Formatting, alt: str = "") -> None:
        data = next((item.data for item in group if isinstance(item, Binary)), None)
        if data is None:
            with suppress(ValueError):
                data = bytes.fromhex(re.sub(rb"\s", b"", group.typed).decode())
        name = f"image{len(self._document.pictures) + 1}"
        alt = alt or self._shape_property(group, "wzDescription")
        self._document.add_picture(self._run(formatting), name, data, alt)

    def _shape(self, group: Group, formatting: Formatting) -> None:
        """Reads a drawing for its rule, its pictures and the text in its boxes."""
        shape = Group(each for each in group.groups if each.name != "shprslt")
        if self._shape_property(shape, "fHorizRule") == "1":
            SubElement(SubElement(self._run(formatting), "pict"), "rect", hr="t")
        boxes = [*shape.each("shptxt"), *shape.each("dptxbxtext")]
        for box in boxes:
            holder = SubElement(SubElement(self._run(formatting), "pict"), "txbxContent")
            self._aside(holder, box, formatting)
        for picture in (picture for value in shape.each("sv") for picture in value.each("pict")):
            self._picture(picture, formatting, self._shape_property(shape, "wzDescription"))

    def _shape_property(self, shape: Group, name: str) -> str:
        text = self._tables.text
        values = (each.first("sv") for each in shape.each("sp") if text(each.first("sn")) == name)
        return text(next(values, Group()))
