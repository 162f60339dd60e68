"""Works out which CSS declarations apply to each element of a page."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from vellum.core import limits
from vellum.desks.book.importing.archive import Archive, beside
from vellum.desks.book.importing.web.files import is_elsewhere
from vellum.desks.book.importing.web.tree import EPUB_NAMESPACE, EPUB_TYPE

Style = dict[str, str]
"""The properties that are set on one element, in lower case. Nothing in it is inherited."""

_PROPERTIES = (
    "font-style font-weight font-variant font-size text-transform text-decoration text-align "
    "text-indent vertical-align white-space display visibility mso-hide float break-before "
    "break-after margin-top margin-bottom margin-left padding-top padding-left"
)
_READ = frozenset(_PROPERTIES.split())
_SYNONYMS = {
    "font-variant-caps": "font-variant",
    "text-decoration-line": "text-decoration",
    "page-break-before": "break-before",
    "page-break-after": "break-after",
}
_SIDES = {1: (0, 0, 0), 2: (0, 0, 1), 3: (0, 2, 1), 4: (0, 2, 3)}
"""Which of a shorthand's values are its top, bottom and left, by how many it has."""
_SCREENS = frozenset({"", "all", "screen", "only screen", "amzn-kf8", "not amzn-mobi"})


class _Declarations(NamedTuple):
    normal: Style
    important: Style


class _Selector(NamedTuple):
    compiled: Any
    needs: set[str]
    """The tags, classes and types without which it matches nothing."""
    declarations: _Declarations


class Cascade:
    """The stylesheets of one source. Pages that have the same ones share the work on them."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._selectors: dict[tuple[tuple[str, str], ...], list[_Selector]] = {}
        self._inline: dict[str, _Declarations] = {}

    def styles_in(self, name: str, root: Element) -> dict[Element, Style]:
        """The style of each element of a page that has any."""
        from cssselect2 import ElementWrapper

        matcher = self._matcher(name, root)
        styles = {}
        for wrapper in ElementWrapper.from_html_root(root).iter_subtree():
            element = wrapper.etree_element
            found = [match[-1] for match in matcher.match(wrapper)]
            if inline := element.get("style"):
                if inline not in self._inline:
                    self._inline[inline] = _declarations(inline)
                found.append(self._inline[inline])
            if found:
                layers = [each.normal for each in found] + [each.important for each in found]
                styles[element] = {key: value for layer in layers for key, value in layer.items()}
        return styles

    def _matcher(self, name: str, root: Element) -> Any:
        """A matcher of a page's selectors, less the many that name what the page does not hold."""
        from cssselect2 import Matcher

        sheets = tuple(_sheets_of(name, root))
        if sheets not in self._selectors:
            seen: set[str] = set()
            rules = (rule for each in sheets for rule in self._rules(*each, seen, limits.CSS_DEPTH))
            self._selectors[sheets] = [each for rule in rules for each in _selectors(rule)]
        held = {element.tag for element in root.iter()}
        for attribute in ("class", EPUB_TYPE):
            held.update(word for each in root.iter() for word in each.get(attribute, "").split())
        matcher = Matcher()
        for selector in self._selectors[sheets]:
            if selector.needs <= held:
                matcher.add_selector(selector.compiled, selector.declarations)
        return matcher

    def _rules(self, name: str, css: Any, seen: set[str], room: int) -> Iterator[Any]:
        """The rules that apply on a screen. With no `css`, those in the file of this name."""
        from tinycss2 import parse_stylesheet, parse_stylesheet_bytes

        if css:
            rules = parse_stylesheet(css, skip_comments=True)
        elif name not in seen:
            seen.add(name)
            rules, _ = parse_stylesheet_bytes(self._archive.data(name) or b"", skip_comments=True)
        else:
            return
        for rule in rules:
            if rule.type == "qualified-rule":
                yield rule
            elif rule.type != "at-rule" or not room:
                continue
            elif rule.lower_at_keyword == "media" and rule.content:
                if _is_for_screens(_written(rule.prelude)):
                    yield from self._rules(name, rule.content, seen, room - 1)
            elif rule.lower_at_keyword == "import" and (address := _imported(rule.prelude)):
                yield from self._rules(beside(name, address), "", seen, room - 1)


def _sheets_of(name: str, root: Element) -> Iterator[tuple[str, str]]:
    """A page's stylesheets in order: a file's name, or a name beside the page and the CSS."""
    for element in root.iter():
        if element.tag not in ("link", "style") or not _is_for_screens(element.get("media", "")):
            continue
        address = element.get("href", "").partition("?")[0]
        if element.tag == "style" and element.text:
            yield beside(name, "style"), element.text
        elif element.get("rel", "").lower() == "stylesheet" and not is_elsewhere(address):
            yield beside(name, address), ""


def _is_for_screens(media: str) -> bool:
    return any(" ".join(query.split()) in _SCREENS for query in media.lower().split(","))


def _imported(prelude: Iterable[Any]) -> str:
    for token in prelude:
        if token.type == "function":
            return _imported(token.arguments[:1])
        if token.type in ("url", "string"):
            return "" if is_elsewhere(token.value) else str(token.value)
    return ""


def _written(tokens: Iterable[Any]) -> str:
    """The words and numbers among these tokens. A function or a block is one unknown word."""
    simple = ("ident", "number", "dimension", "percentage", "whitespace", "literal")
    return "".join(token.serialize() if token.type in simple else "?" for token in tokens)


def _selectors(rule: Any) -> Iterator[_Selector]:
    from cssselect2 import SelectorError, compile_selector_list

    declarations = _declarations(rule.content)
    if not any(declarations):
        return
    for is_comma, group in groupby(rule.prelude, lambda token: token == ","):
        tokens = list(group)
        # `a ~ b` makes each paragraph look at all those before it, which no novel can afford.
        if is_comma or "~" in tokens:
            continue
        # A browser too passes over a selector that it cannot read.
        with suppress(SelectorError, SyntaxError, RecursionError, MemoryError, NotImplementedError):
            (compiled,) = compile_selector_list(tokens, {"epub": EPUB_NAMESPACE})
            if not compiled.pseudo_element:
                yield _Selector(compiled, set(_needs(tokens)), declarations)


def _needs(tokens: list[Any]) -> Iterator[str]:
    for before, token in zip([" ", *tokens], tokens, strict=False):
        if token.type == "ident" and before != ":" and "|" not in tokens:
            yield token.value if before == "." else token.lower_value
        elif token.type == "[] block" and _written(token.content) == "epub|type~=?":
            yield token.content[-1].value if token.content[-1].type == "string" else ""


def _declarations(css: Any) -> _Declarations:
    from tinycss2 import parse_blocks_contents

    found = _Declarations({}, {})
    for each in parse_blocks_contents(css, skip_comments=True):
        if each.type == "declaration":
            style = found.important if each.important else found.normal
            longhand = _longhand(each.lower_name, _written(each.value).lower().split())
            style.update({name: value for name, value in longhand.items() if name in _READ})
    return found


def _longhand(name: str, values: list[str]) -> Style:
    if name in ("margin", "padding") and len(values) in _SIDES:
        sides = zip(("top", "bottom", "left"), _SIDES[len(values)], strict=True)
        return {f"{name}-{side}": values[place] for side, place in sides}
    if name == "font" and len(values) > 1:
        marks = {"font-style": "italic", "font-weight": "bold", "font-variant": "small-caps"}
        return {key: mark if mark in values else "normal" for key, mark in marks.items()}
    return {_SYNONYMS.get(name, name): " ".join(values)}
