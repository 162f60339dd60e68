"""What an element's tag and CSS mean for its text: italics, capitals, space, being hidden."""

from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from vellum.core.patterns import regex
from vellum.desks.book.importing.web.css import Style
from vellum.desks.book.importing.web.tree import BLOCKS, HEADINGS, kinds_of, text_of

CAPITALS = "capitals"
"""A style that a run has only until its letters are changed."""

_TAG_STYLES = {"i": "em", "cite": "em", "dfn": "em", "b": "strong", "del": "s", "strike": "s"}
_TAG_STYLES |= {name: name for name in ("em", "strong", "s", "u", "sup", "sub", "code")}
_SMALL_CAPITALS = frozenset({"smcap", "smallcaps", "allsmcap"})
_DROP_CAPS = frozenset({"dropcap", "dropcaps", "firstletter", "idgendropcap"})
_SWITCHES: dict[str, dict[str, tuple[str, ...]]] = {
    "font-style": {"em": ("italic", "oblique")},
    "font-weight": {"strong": ("bold", "600", "700", "800", "900")},
    "font-variant": {"sc": ("small-caps",)},
    "text-transform": {CAPITALS: ("uppercase",)},
}
"""The inherited properties, with the values that turn a style on. Any other turns it off."""
_ADDITIONS = {
    "text-decoration": {"u": "underline", "s": "line-through"},
    "vertical-align": {"sup": "super", "sub": "sub"},
}
_LENGTH = regex(r"(-?(?:\d{1,9}\.?\d*|\.\d+))([a-z%]*)")
_EMS = {"em": 1, "rem": 1, "ex": 0.5, "ch": 0.5, "lh": 1.2, "px": 1 / 16, "pt": 1 / 12, "pc": 1}
_EMS |= {"in": 6, "cm": 2.36, "mm": 0.236, "%": 0.3}
_LARGE = 1.3
"""Ems. Type of this size is a title's."""
_NEW_PAGE = ("always", "page", "left", "right", "recto", "verso")


class Look(NamedTuple):
    """How text is set, with all that it inherits. Lengths are in ems."""

    styles: frozenset[str] = frozenset()
    align: str = ""
    is_large: bool = False
    indent: float = 0
    """Of a paragraph's first line."""
    inset: float = 0
    """From the left edge of the page's text."""
    keeps_lines: bool = False

    def within(self, element: Element, style: Style) -> "Look":
        """The look inside an element that stands in this one."""
        tag = element.tag
        styles = _styles(self.styles, element, style)
        spacing = style.get("white-space", "pre" if tag == "pre" else "")
        keeps_lines = spacing.startswith("pre") if spacing else self.keeps_lines
        if tag not in BLOCKS:
            return self._replace(styles=styles, keeps_lines=keeps_lines)
        align = "center" if tag == "center" else element.get("align", self.align).lower()
        inset = ems(style.get("margin-left", "")) + ems(style.get("padding-left", ""))
        return Look(
            # The type of a whole page or of a heading is the book's design, and means nothing.
            styles=frozenset() if tag == "body" or tag in HEADINGS else styles,
            align=style.get("text-align", align),
            is_large=tag == "p" and _is_large(style),
            indent=ems(style["text-indent"]) if "text-indent" in style else self.indent,
            inset=0 if tag == "body" else self.inset + inset,
            keeps_lines=keeps_lines,
        )


def _styles(outer: frozenset[str], element: Element, style: Style) -> frozenset[str]:
    styles = set(outer)
    if element.tag in _TAG_STYLES:
        styles.add(_TAG_STYLES[element.tag])
    if kinds_of(element) & _SMALL_CAPITALS:
        styles.add("sc")
    for name, value in style.items():
        for switched, marks in _SWITCHES.get(name, {}).items():
            if any(mark in value for mark in marks):
                styles.add(switched)
            elif value != "inherit":
                styles.discard(switched)
        if element.tag == "p" or element.tag not in BLOCKS:
            styles.update(
                added for added, mark in _ADDITIONS.get(name, {}).items() if mark in value
            )
    return frozenset(styles)


@lru_cache(maxsize=1024)
def ems(length: str) -> float:
    """A length in ems, roughly. 0 if it is none."""
    match = _LENGTH.fullmatch(length)
    return round(float(match[1]) * _EMS.get(match[2], 0), 2) if match else 0


def _is_large(style: Style) -> bool:
    size = style.get("font-size", "")
    if size.endswith("%"):
        return ems(size) / _EMS["%"] >= _LARGE * 100
    return size.endswith("x-large") or ems(size) >= _LARGE


def margin(element: Element, style: Style, side: str) -> float:
    """The space above or below a block. `side` is `top` or `bottom`."""
    usual = "1em" if element.tag == "p" else ""
    return ems(style.get(f"margin-{side}", usual)) + ems(style.get(f"padding-{side}", ""))


def breaks_page(style: Style, side: str) -> bool:
    """Whether a page ends `before` or `after` an element."""
    return style.get(f"break-{side}") in _NEW_PAGE


def is_hidden(element: Element, style: Style) -> bool:
    """Whether a reader would not see it. A whole page is hidden only until a script shows it."""
    return element.tag != "body" and (
        style.get("display") == "none"
        or style.get("visibility") == "hidden"
        or style.get("mso-hide") == "all"
        or "hidden" in element.attrib
    )


def is_drop_cap(element: Element, style: Style) -> bool:
    """Whether it is one letter, perhaps after a quotation mark, that is set large or afloat."""
    is_set_so = style.get("float") == "left" or kinds_of(element) & _DROP_CAPS
    if not (is_set_so or (element.tag == "span" and _is_large(style))):
        return False
    return is_initial(text_of(element))


def is_initial(text: str) -> bool:
    return 0 < len(text) <= 2 and text[-1].isupper() and not text[:-1].isalnum()
