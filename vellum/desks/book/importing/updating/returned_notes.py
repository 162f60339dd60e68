"""Types a returned file's footnotes inline again, wherever the author typed them so."""

import re
from collections.abc import Sequence

from vellum.core.patterns import regex
from vellum.desks.book.merging.version import Page, Version, plain_text
from vellum.desks.book.prose.foreign.inline_notes import INLINE_NOTE

_ONE_PARAGRAPH_NOTE = regex(r"\n\n(?P<marker>\[\^[^\]\s]+\]): (?P<words>.+)(?!\n\n    )$", re.M)


def with_notes_inline(pages: Sequence[Page], book: Version) -> list[Page]:
    """The pages, with each footnote that reads like one of the book's inline ones made inline.

    An export sets both kinds alike, so an untouched note would else come back as an edit.
    """
    bodies = (page.body for page in book.pages if "^[" in page.body)
    known = {plain_text(note["words"]) for body in bodies for note in INLINE_NOTE.finditer(body)}

    def restored(page: Page) -> Page:
        body = page.body
        for note in _ONE_PARAGRAPH_NOTE.finditer(page.body):
            inline = f"^[{note['words']}]"
            is_cited_once = body.count(note["marker"]) == 2
            if (
                is_cited_once
                and plain_text(note["words"]) in known
                and INLINE_NOTE.fullmatch(inline)
            ):
                body = body.replace(note[0], "").replace(note["marker"], inline)
        return page._replace(body=body)

    return list(map(restored, pages)) if known else list(pages)
