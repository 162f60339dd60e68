"""Enough of HTML and CSS to read a book's pages, which are often not well formed."""

import re
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

_VOID = frozenset({"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "wbr"})
_TAG_STYLES = {"i": "em", "cite": "em", "b": "strong", "del": "s", "strike": "s"}
_TAG_STYLES |= {name: name for name in ("em", "strong", "s", "u", "sup", "sub", "code")}


class _TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("root")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "p" == self.open[-1].tag:
            self.open.pop()
        element = SubElement(self.open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        depths = (
            depth for depth in range(len(self.open) - 1, 0, -1) if self.open[depth].tag == tag
        )
        del self.open[next(depths, len(self.open)) :]

    def handle_data(self, data: str) -> None:
        parent = self.open[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data


def parse_html(text: str) -> Element:
    """Parses a page into a tree, whatever tags it leaves open."""
    builder = _TreeBuilder()
    builder.feed(re.sub(r"<!\[CDATA\[|\]\]>", "", text))
    builder.close()
    return builder.open[0]


def kinds_of(element: Element) -> set[str]:
    """Every word by which the markup says what an element is."""
    words = " ".join(element.get(name, "") for name in ("epub:type", "role", "class")).split()
    return {word.removeprefix("doc-").removeprefix("z3998:") for word in words}


class Look(NamedTuple):
    """How an element's text is set. `upright` cancels the italics around it."""

    styles: set[str]
    upright: bool
    centred: bool


class Stylesheet:
    """The CSS rules that select by one class alone, which is how converters write italics."""

    def __init__(self, css: str) -> None:
        self._rules: dict[str, str] = {}
        for rule in re.sub(r"/\*.*?(?:\*/|\Z)", "", css, flags=re.DOTALL).split("}"):
            selectors, _, declarations = rule.rpartition("{")
            for selector in map(str.strip, selectors.split(",")):
                self._rules[selector] = f"{self._rules.get(selector, '')};{declarations}"

    def look(self, element: Element) -> Look:
        """How an element is set, by its tag, its classes and its `style`."""
        names = element.get("class", "").split()
        rules = (self._rules.get(f"{tag}.{n}", "") for n in names for tag in ("", element.tag))
        declarations = ";".join((*rules, element.get("style", "")))
        css = dict(re.findall(r"(?<![\w-])([\w-]++)\s*:\s*(\w+)", declarations))
        styles = {_TAG_STYLES[element.tag]} if element.tag in _TAG_STYLES else set()
        if css.get("font-style") in ("italic", "oblique"):
            styles.add("em")
        if css.get("font-weight") in ("bold", "700"):
            styles.add("strong")
        centred = element.tag == "center" or css.get("text-align") == "center"
        return Look(styles, css.get("font-style") == "normal", centred)
