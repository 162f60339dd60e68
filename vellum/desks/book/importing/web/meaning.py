"""What `epub:type`, ARIA roles and the usual classes say that an element is."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.passages import Declared, PassageStyle
from vellum.desks.book.importing.web.tree import HEADINGS, kinds_of, types_of, words_in
from vellum.desks.book.prose.blocks import Kind


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


_SECTIONS = _words("body section article div main")
_PARTS = _words("part division volume")
_CHAPTERS = _words("chapter prologue epilogue short-story novella")
_FRONT = _words(
    "frontmatter titlepage title-page imprint imprimatur dedication epigraph foreword preface "
    "introduction preamble copyright-page dramatis-personae seriespage"
)
_BACK = _words(
    "backmatter afterword acknowledgments acknowledgements appendix glossary bibliography index "
    "colophon endnotes rearnotes notes credits other-credits contributors errata"
)
_REMADE = _words("cover titlepage title-page halftitlepage")
_LISTS = _words("toc toc-brief landmarks page-list pagelist loi lot")
_VERSE = _words("verse poem poetry stanza song hymn lyrics linegroup lg")
_SET_OFF = _words("letter epigraph extract blockquote blockquot blkquot quote quotation")
_SCENE_BREAKS = _words(
    "scenebreak sectionbreak spacebreak ornamentalbreak implicitbreak asterism dinkus tb"
)
_LONGEST_TITLE_PAGE = 100
"""Words. A longer one holds something that no export would make again."""


class Meaning(NamedTuple):
    """What text is, by the elements that it stands in."""

    kind: Kind = Kind.PARAGRAPH
    rank: int = 0
    role: PassageStyle = PassageStyle.NONE
    section: Declared = Declared.NONE
    """The innermost part, chapter or page of matter."""
    group: Element | None = None
    """The `hgroup` of a heading of several lines."""
    row: Element | None = None
    """The row of a table, or the item of a list."""

    def within(self, element: Element, declared: Declared) -> "Meaning":
        """The meaning inside a block that stands in this one."""
        tag = element.tag
        return Meaning(
            kind=self._kind(element, declared),
            rank=int(tag[1]) if tag in HEADINGS else self.rank,
            role=self._role(element),
            section=self.section if declared is Declared.NONE else declared,
            group=element if tag == "hgroup" else self.group,
            row=element if tag in ("tr", "li") else self.row,
        )

    def _kind(self, element: Element, declared: Declared) -> Kind:
        kinds = kinds_of(element)
        if kinds & _VERSE and element.tag != "body":
            return Kind.VERSE
        is_whole = element.tag in ("body", "section", "article") or declared is not Declared.NONE
        is_set_off = element.tag in ("blockquote", "pre") or (kinds & _SET_OFF and not is_whole)
        return Kind.QUOTE if is_set_off and self.kind is Kind.PARAGRAPH else self.kind

    def _role(self, element: Element) -> PassageStyle:
        types, kinds = types_of(element), kinds_of(element)
        if self.role is PassageStyle.FURNITURE or is_remade(element):
            return PassageStyle.FURNITURE
        if types & _LISTS:
            return PassageStyle.CONTENTS
        if kinds & {"subtitle", "msosubtitle"}:
            return PassageStyle.SUBTITLE
        return PassageStyle.TITLE if "msotitle" in kinds else self.role

    def declared_by(self, element: Element) -> Declared:
        """What begins with an element. The divisions of a chapter or of a page are nothing new."""
        types = types_of(element)
        if not types or element.tag not in _SECTIONS or self.section is Declared.CHAPTER:
            return Declared.NONE
        is_matter = self.section in (Declared.FRONT, Declared.BACK)
        if types & {"prologue", "epilogue"} or (types & _CHAPTERS and not is_matter):
            return Declared.PART if _is_story_in_chapters(element) else Declared.CHAPTER
        if types & _PARTS:
            return Declared.NONE if is_matter else Declared.PART
        if is_matter or (self.section is Declared.PART and "epigraph" in types):
            return Declared.NONE
        if types & _FRONT and "backmatter" not in types:
            return Declared.FRONT
        return Declared.BACK if types & _BACK else Declared.NONE


def _is_story_in_chapters(element: Element) -> bool:
    return "novella" in types_of(element) and any("chapter" in types_of(e) for e in element)


def is_remade(element: Element) -> bool:
    """Whether it is a cover or a title page, which an export makes again."""
    return bool(types_of(element) & _REMADE) and words_in(element) <= _LONGEST_TITLE_PAGE


def marks_scene(element: Element) -> bool:
    """Whether its class calls it a scene break, or the first paragraph after one."""
    return bool(kinds_of(element) & _SCENE_BREAKS)
