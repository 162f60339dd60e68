"""Puts the text of an OpenDocument file into the terms of Word's XML."""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from vellum.core.patterns import regex
from vellum.desks.book.edition.pictures import picture_format
from vellum.desks.book.importing.odt.styles import ListCounter, OdtStyles
from vellum.desks.book.importing.word.document import (
    Document,
    add_ruby,
    add_run,
    add_text,
    settings,
)
from vellum.desks.book.importing.word.styles import Properties

_NOT_TEXT = regex(r"tracked-changes|change-info|forms|number|script|.+-(decls|source)")
_SHAPES = ("frame", "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "caption", "g")
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SPACES = regex(r"[ \t\r\n]+")
_HIDDEN = {"vanish": "1"}


class _Region(NamedTuple):
    """A tracked change. What it deleted is kept with it, and a mark in the text says from where."""

    tag: str
    author: str
    element: Element


class OdtWriter:
    """Holds what the body shares with its notes, comments and text boxes."""

    def __init__(
        self,
        document: Document,
        styles: OdtStyles,
        text: Element,
        member: Callable[[str], bytes | None],
    ) -> None:
        self.document, self.styles, self.member, self._text = document, styles, member, text
        self.regions = {
            region.get("id"): _Region(tag, change.findtext(".//creator", ""), change)
            for region in text.iter("changed-region")
            for kind, tag in (("insertion", "ins"), ("deletion", "del"))
            for change in region.findall(kind)
        }
        self.ranged = {end.get("name") for end in text.iter("annotation-end")}
        self.open_comments: dict[str | None, list[Element]] = {}
        """By its name, a comment whose range has not ended yet, and the replies to it."""
        self.headings = ListCounter()
        self.lists: dict[str, ListCounter] = {}
        """By the list's id and by its style's name, either of which a later list may continue."""

    def write(self) -> None:
        for name, look in self.styles.named():
            self.document.add_style(name, look)
        _Story(self, self.document.body).write(self._text)


class _Story:
    """Writes the paragraphs of the body, or of one note, comment or text box."""

    def __init__(self, writer: OdtWriter, holder: Element) -> None:
        self._writer, self._document, self._styles = writer, writer.document, writer.styles
        self._holder = holder
        self._paragraph = Element("p")
        self._look: Properties = {}
        self._label = ""
        self._link: str | None = None
        self._changes: dict[str | None, _Region] = {}
        """The tracked changes that cover this place."""
        self._lists: list[tuple[str, ListCounter]] = []
        """The style and the count of each list that this place is in."""
        self._is_contents = False

    def write(self, holder: Element) -> None:
        self._blocks(holder, {})
        if len(self._paragraph):  # A picture stands after the last paragraph.
            self._end_paragraph()

    def _blocks(self, holder: Element, look: Properties) -> None:
        for child in holder:
            self._block(child, look)

    def _block(self, block: Element, look: Properties) -> None:
        if block.tag in ("p", "h"):
            self._fill(block, look)
            self._end_paragraph()
        elif block.tag == "list":
            self._list(block, look)
        elif block.tag.startswith("change"):
            self._change(block, look, is_between_paragraphs=True)
        elif block.tag in _SHAPES:
            self._shape(block)
        elif block.tag == "table-of-content":
            self._is_contents = True
            self._blocks(block, look)
            self._is_contents = False
        elif not _NOT_TEXT.fullmatch(block.tag):
            if block.tag == "table":
                SubElement(self._holder, "tbl")
            is_hidden = block.get("display") == "none" or block.get("is-hidden") == "true"
            self._blocks(block, look | _HIDDEN if is_hidden else look)

    def _fill(self, paragraph: Element, look: Properties) -> None:
        """Adds a paragraph's text to the one that is being written, which takes its style."""
        key = paragraph.get("style-name", "")
        style = self._styles.of_paragraph(key)
        self._look = style.paragraph | {"pStyle": "Contents 1" if self._is_contents else style.name}
        if style.name.startswith("Contents"):
            self._look["pStyle"] = style.name
        if paragraph.tag == "h" and not self._is_contents:
            depth = int(paragraph.get("outline-level", "1"))
            self._look["outlineLvl"] = str(min(depth, 9) - 1)
            is_counted = paragraph.get("is-list-header") != "true" and not self._lists
            if is_counted and self._styles.list_of(key) != "":
                outline, start = self._styles.outline, paragraph.get("start-value")
                self._label = self._writer.headings.next_label(outline, depth, start)
        is_hidden = paragraph.find("hidden-paragraph[@is-hidden='true']") is not None
        self._inline(paragraph, style.run | look | (_HIDDEN if is_hidden else {}))

    def _end_paragraph(self) -> None:
        look = settings("pPr", self._look | {"label": self._label})
        mark = SubElement(look, "rPr")
        for change in self._changes.values():
            SubElement(mark, change.tag, author=change.author)
        self._paragraph.insert(0, look)
        self._holder.append(self._paragraph)
        self._paragraph, self._label = Element("p"), ""

    def _list(self, items: Element, look: Properties) -> None:
        first = items.find("*/*[@style-name]")
        asked = None if first is None else self._styles.list_of(first.get("style-name", ""))
        outer, counter = self._lists[-1] if self._lists else (asked or "", ListCounter())
        name, known = items.get("style-name", outer), self._writer.lists
        if not self._lists:
            continues = name if items.get("continue-numbering") == "true" else ""
            counter = known.get(items.get("continue-list", continues), counter)
            known |= {key: counter for key in (name, items.get("id")) if key}
        self._lists.append((name, counter))
        for item in items:
            if item.tag == "list-item" and len(item) and item[0].tag != "list":
                style = self._styles.lists.get(name, Element("none"))
                self._label = counter.next_label(style, len(self._lists), item.get("start-value"))
            self._blocks(item, look)
        self._lists.pop()

    def _inline(self, holder: Element, look: Properties) -> None:
        self._words(holder.text, look)
        for child in holder:
            self._inside(child, look)
            self._words(child.tail, look)

    def _inside(self, element: Element, look: Properties) -> None:
        tag = element.tag
        if tag == "span":
            self._inline(element, look | self._styles.of_text(element.get("style-name", "")))
        elif tag in _CHARACTERS:
            add_text(self._run(look), _CHARACTERS[tag])
        elif tag == "a":
            outer, self._link = self._link, element.get("href", "")
            self._inline(element, look)
            self._link = outer
        elif tag == "note":
            holder = self._document.add_note(self._run(_hidden_in(look)))
            _Story(self._writer, holder).write(_child(element, "note-body"))
        elif tag == "ruby":
            base = add_ruby(self._run(look), _text_of(_child(element, "ruby-text")))
            add_text(add_run(base, look), _text_of(_child(element, "ruby-base")))
        elif tag.startswith("annotation"):
            self._comment(element)
        elif tag.startswith("change"):
            self._change(element, look, is_between_paragraphs=False)
        elif tag in ("bookmark", "bookmark-start"):
            SubElement(self._paragraph, "bookmarkStart", name=element.get("name", ""))
        elif tag in _SHAPES:
            self._shape(element)
        elif not _NOT_TEXT.fullmatch(tag):
            self._inline(element, look | _HIDDEN if element.get("is-hidden") == "true" else look)

    def _words(self, text: str | None, look: Properties) -> None:
        if text:
            add_text(self._run(look), _SPACES.sub(" ", text))

    def _run(self, look: Properties) -> Element:
        """A new run at the end of the paragraph, inside any link or tracked change."""
        holder = self._paragraph
        if self._link is not None:
            holder = self._document.add_link(holder, self._link)
        for change in self._changes.values():
            holder = SubElement(holder, change.tag, author=change.author)
        return add_run(holder, look)

    def _change(self, mark: Element, look: Properties, *, is_between_paragraphs: bool) -> None:
        key = mark.get("change-id")
        if mark.tag == "change-end":
            self._changes.pop(key, None)
        if (region := self._writer.regions.pop(key, None)) is None:
            return
        self._changes[key] = region
        if mark.tag == "change-start":
            return
        cut = [each for each in region.element if each.tag != "change-info"]
        if len(cut) == 1 and cut[0].tag in ("p", "h") and not is_between_paragraphs:
            self._inline(cut[0], look)
        elif cut and cut[-1].tag in ("p", "h") and not is_between_paragraphs:
            for block in cut[:-1]:
                self._block(block, _hidden_in(look))
            self._fill(cut[-1], _hidden_in(look))  # What follows the mark was the rest of it.
        else:
            self._blocks(region.element, _hidden_in(look))
        self._changes.pop(key, None)

    def _comment(self, mark: Element) -> None:
        name, waiting = mark.get("name"), self._writer.open_comments
        if mark.tag == "annotation" and mark.get("parent-name", "") in waiting:
            waiting[mark.get("parent-name")].append(mark)
        elif mark.tag == "annotation" and name in self._writer.ranged:
            waiting[name] = [mark]
            SubElement(self._paragraph, "commentRangeStart", id=str(id(mark)))
        else:
            for comment in [mark] if mark.tag == "annotation" else waiting.pop(name, []):
                key, author = str(id(comment)), comment.findtext("creator", "")
                SubElement(self._paragraph, "commentRangeEnd", id=key)
                holder = self._document.add_comment(self._run({}), key, author)
                _Story(self._writer, holder).write(comment)

    def _shape(self, shape: Element) -> None:
        """Reads a frame or a drawing for its picture, and for the text in it."""
        images = [unquote(image.get("href", "")) for image in shape.findall("image")]
        if images:  # Several are one picture in several formats.
            held = {name: self._writer.member(name.removeprefix("./")) for name in images}
            name = next((n for n, data in held.items() if picture_format(data or b"")), images[0])
            alt = shape.findtext("desc") or shape.findtext("title", "")
            self._document.add_picture(self._run({}), name, held[name], alt)
        elif any(shape.find(f".//{tag}") is not None for tag in ("p", "h", "image")):
            box = SubElement(SubElement(self._run({}), "pict"), "txbxContent")
            _Story(self._writer, box).write(shape)


def _hidden_in(look: Properties) -> Properties:
    return _HIDDEN if look.get("vanish") == "1" else {}


def _child(holder: Element, tag: str) -> Element:
    return next(holder.iter(tag), Element(tag))


def _text_of(holder: Element) -> str:
    return _SPACES.sub(" ", "".join(holder.itertext()))
