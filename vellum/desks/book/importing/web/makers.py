"""Sets aside what a program, a publisher or a site has put around the author's text."""

import re
from xml.etree.ElementTree import Element

from vellum.core.patterns import regex
from vellum.desks.book.importing import gutenberg
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.web.pages import Pages
from vellum.desks.book.importing.web.tree import (
    EPUB_TYPE,
    HEADINGS,
    kinds_of,
    text_of,
    types_of,
    words_in,
)

_NAVIGATION = "the site's navigation"
_AO3 = "the tags, summaries and notes of Archive of Our Own"
_TYPES = {
    "elementfrontmatter": "frontmatter",
    "elementbackmatter": "backmatter",
    "elementtypetitlepage": "titlepage",
    "elementtypehalftitle": "halftitlepage",
    "elementtypetoc": "toc",
    "elementtypepart": "part",
    "elementtypechapter": "chapter",
    "elementtypeprologue": "prologue",
    "elementtypeepilogue": "epilogue",
}
"""The classes that the Vellum app for the Mac writes in place of types."""
_SITE_ROLES = frozenset({"navigation", "banner", "contentinfo", "search"})
_SITE_NAMES = frozenset({"nav", "navbar", "navigation", "menu", "sidebar", "breadcrumbs"})
_SITE_NAMES |= {"sitefooter", "siteheader", "comments", "navheader", "navfooter"}
_SHORTEST_TEXT = 100
"""Words. A `main` with fewer, on a page with many more, is not where the text is."""
_PAGING = regex(
    r"(?:\W*+(?:next|prev(?:ious)?|back|home|index|top|up|(?:table of )?contents|chapter|page|to)"
    r"\b)++\W*+",
    re.IGNORECASE,
)


def tidy_after_makers(pages: Pages, source: SourceText) -> None:
    """Notes in `pages` what is to be left out, and in `source` what that says of the book."""
    for _, element in pages.elements():
        kinds = kinds_of(element)
        if "msodel" in kinds or (element.tag == "del" and "datetime" in element.attrib):
            pages.left_out[element] = "tracked deletions"
        elif "msoins" in kinds:  # Its underline only marks it as new.
            pages.styles.pop(element, None)
        elif "msocomoff" in kinds:
            pages.left_out[element] = "hidden text"
        elif "copyright-page" in kinds and "Project Gutenberg License" in text_of(element):
            pages.left_out[element] = gutenberg.REASON
        elif element.tag in ("div", "section") and not types_of(element):
            if types := [_TYPES[kind] for kind in kinds if kind in _TYPES]:
                element.set(EPUB_TYPE, " ".join(types))
        elif element.tag == "p" and "title" in kinds and _is_in_google_doc(pages, element):
            element.set("class", "MsoTitle")
    if any(_is_from_ao3(page.body) for page in pages.all[:2]):
        _tidy_ao3(pages, source)


def _is_in_google_doc(pages: Pages, element: Element) -> bool:
    parent = pages.parents[element]
    return parent.tag == "body" and bool(kinds_of(parent) & {"doccontent", "c"})


def _is_from_ao3(body: Element) -> bool:
    messages = (each for each in body.iter("p") if "message" in kinds_of(each))
    return any("archiveofourown.org" in text_of(each) for each in messages)


def _tidy_ao3(pages: Pages, source: SourceText) -> None:
    """Keeps of a download only its chapters' headings and text."""
    for _, element in pages.elements():
        kinds, name = kinds_of(element), element.get("id", "")
        if "byline" in kinds:
            source.facts["author"] = text_of(element).removeprefix("by ")
            titles = pages.parents[element].iter("h1")
            source.facts["title"] = next(map(text_of, titles), source.facts.get("title", ""))
        if name in ("preface", "afterword") or name.startswith("endnotes"):
            pages.left_out[element] = _AO3
        elif element.tag in HEADINGS and kinds & {"heading", "tocheading"}:
            parent = pages.parents[element]
            pages.styles.pop(element, None)  # A story of one chapter hides its title.
            element.set("class", "")
            if not any("userstuff" in kinds_of(each) for each in parent.findall("div")):
                pages.left_out.update({each: _AO3 for each in parent if each is not element})


def leave_out_site(pages: Pages) -> None:
    """Notes a web page's menus, and whatever stands outside its main text."""
    for page in pages.all:
        total = words_in(page.body)
        for element in page.body.iter():
            if _is_navigation(element) and words_in(element) * 2 < total:
                pages.left_out[element] = _NAVIGATION
        mains = [e for e in page.body.iter() if e.tag == "main" or "main" in types_of(e)]
        if len(mains) == 1 and words_in(mains[0]) >= min(total / 2, _SHORTEST_TEXT):
            path = list(pages.around(mains[0]))
            beside = (each for outer in path[1:] for each in outer if each not in path)
            pages.left_out.update({each: _NAVIGATION for each in beside if not _is_book(each)})


def _is_book(element: Element) -> bool:
    """Whether something outside the main text is the book's all the same: its notes or title."""
    is_title = any(each.find("a") is None for each in element.iter("h1"))
    return is_title or bool(kinds_of(element) & {"footnotes", "endnotes"})


def _is_navigation(element: Element) -> bool:
    if "toc" in types_of(element) or element.get(EPUB_TYPE):
        return False
    if element.tag == "nav" or types_of(element) & _SITE_ROLES:
        return True
    if element.tag not in ("p", "div", "ul", "header", "footer", "aside", "center", "table"):
        return False
    if element.find(".//a[@href]") is None:
        return False
    if (kinds_of(element) | {element.get("id", "")}) & _SITE_NAMES:
        return True
    return len(element) < 9 and bool(_PAGING.fullmatch(text_of(element)))
