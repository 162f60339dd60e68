"""Gives a paragraph back the style that LibreOffice took from it, without tracking that.

When the end of a paragraph is deleted, LibreOffice gives the next one the same style, and keeps
its looks by formatting it directly. A heading may so become prose, or prose a heading.
"""

from collections import Counter
from itertools import pairwise
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.word.revisions import REMOVING
from vellum.desks.book.importing.word.styles import Properties, Styles, stated
from vellum.desks.book.prose.comments import ENDS_A_SENTENCE

_UNSET = ("0", "left", "start", "auto")


def restore_styles(body: Element, styles: Styles) -> None:
    """Mends each paragraph that follows a deleted paragraph mark, and shares its style."""
    paragraphs = [(each, _style_id(each)) for each in body.iter("p")]
    in_use = [style_id for style_id, _ in Counter(own for _, own in paragraphs).most_common()]
    cut_styles: set[str] = set()
    for (before, before_id), (paragraph, style_id) in pairwise(paragraphs):
        if all(before.find(f"pPr/rPr/{tag}") is None for tag in REMOVING):
            cut_styles.clear()
            continue
        cut_styles.add(before_id)
        named = paragraph.find("pPr/pStyle")
        is_tracked = paragraph.find("pPr/pPrChange") is not None
        if named is not None and style_id in cut_styles and not is_tracked:
            named.set("val", _own_style(paragraph, styles, in_use))


def _style_id(paragraph: Element) -> str:
    named = paragraph.find("pPr/pStyle")
    return "Normal" if named is None else named.get("val", "")


def _own_style(paragraph: Element, styles: Styles, in_use: list[str]) -> str:
    """The style that a paragraph looks like, preferring the commonest in the document."""
    named = _style_id(paragraph)
    direct = stated(paragraph.find("pPr"))
    looks = _shape(styles.of(named) | direct)
    if looks != _shape(styles.of(named)):
        candidates = (*in_use, *styles.paragraph_ids)
        if own := next((each for each in candidates if _shape(styles.of(each)) == looks), ""):
            return own
    text = "".join(each.text or "" for each in paragraph.iter() if each.tag in ("t", "delText"))
    is_heading = styles.of(named)["name"].startswith("heading")
    return "Normal" if is_heading and ENDS_A_SENTENCE.search(text) else named


def _shape(look: Properties) -> Properties:
    """The margins, the space above and below, and the alignment, where they are set."""
    kinds = (
        "ind-left",
        "ind-start",
        "ind-right",
        "ind-end",
        "spacing-before",
        "spacing-after",
        "jc",
    )
    return {
        name.replace("start", "left").replace("end", "right"): value
        for name, value in look.items()
        if name.startswith(kinds) and value not in _UNSET
    }
