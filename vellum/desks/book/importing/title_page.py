"""The title, the byline and the like, which go to `story.md` so that an export sets them once."""

import re
from collections.abc import Sequence

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.passages import Passage, PassageStyle, SourceText, remains_of
from vellum.desks.book.prose.headings import read_heading

_REASON = "the title page and end mark, which an export makes from kb/story.md"
_BY = regex(r"(?i:by|par|von|por|di)\s+(?=[^\W\d_a-z])")
_LENGTH = regex(r"(?i)(?<!\s)\s*+\b(?:about|approx\w*\.?)\s+[\d,]+\s+words\s*")
_NOTICE = regex(r"DRAFT|(?:DRAFT · )?Excerpt: chapters? [\d–, ]+|(?:1[5-9]|20)\d\d")
_REACH = 15
"""Passages. A title page is at the very front."""


def without_title_page(source: SourceText, passages: list[Passage]) -> list[Passage]:
    """The passages less the title page and the end mark. What those say goes to `source.facts`."""
    roles = _roles(passages[:_REACH], source.facts)
    if passages and _is_end_mark(passages[-1]):
        roles[len(passages) - 1] = PassageStyle.FURNITURE
    kept = []
    contact = []
    titled = False
    for index, passage in enumerate(passages):
        role, line = roles.get(index, passage.role), " ".join(passage.text.split())
        if role is PassageStyle.TITLE and not titled and index < _REACH:
            titled = True
            if slug(line) != slug(source.facts.get("title", "")):
                source.facts["title"] = line
        elif role is PassageStyle.BYLINE:
            author = _BY.sub("", line, count=1)
            if not (author.isupper() and source.facts.get("author")):
                source.facts["author"] = author
        elif role is PassageStyle.CONTACT:
            contact += _LENGTH.sub("\n", passage.text).split("\n")
        elif role is PassageStyle.FURNITURE:
            if re.fullmatch(r"\d{4}", line):
                source.facts["year"] = line
        else:
            # Some writers give every chapter's heading the Title style.
            kept.append(passage._replace(rank=1) if role is PassageStyle.TITLE else passage)
            continue
        source.left_out[_REASON] += passage.words
        kept += remains_of(passage)
    source.facts["contact"] = "\n".join(filter(None, contact))
    return kept


def _is_end_mark(passage: Passage) -> bool:
    return passage.stands_out and slug(passage.text) in ("the-end", "end", "fin", "finis", "ende")


def _roles(front: Sequence[Passage], facts: dict[str, str]) -> dict[int, PassageStyle]:
    """Guesses what each line is on a title page that has no styles, by its index."""
    roles: dict[int, PassageStyle] = {}
    shown = [(index, passage) for index, passage in enumerate(front) if passage.words]
    notices = {
        index: PassageStyle.FURNITURE for index, p in shown[1:4] if _NOTICE.fullmatch(p.text)
    }
    shown = [(index, passage) for index, passage in shown if index not in notices]
    title, author = slug(facts.get("title", "")), slug(facts.get("author", ""))
    for place, (index, passage) in enumerate(shown):
        after = [p for _, p in shown[place + 1 :]]
        if _ends_title_page(passage, title):
            if passage.role is PassageStyle.TITLE:
                roles[index] = PassageStyle.NONE
            break
        if passage.role is not PassageStyle.NONE:
            continue
        if _LENGTH.search(passage.text) and not roles:
            roles = {
                i: PassageStyle.CONTACT
                for i, p in shown[: place + 1]
                if p.role is PassageStyle.NONE
            }
        elif _is_byline(passage) or slug(passage.text) == author:
            roles[index] = PassageStyle.BYLINE
        elif PassageStyle.TITLE not in roles.values() and after:
            is_over_all = place == 0 and passage.rank and not _is_prose(after[0])
            is_alone = is_over_all and all(
                p.rank != passage.rank or read_heading(p.text) for p in after
            )
            if slug(passage.text) == title or (not title and (_is_byline(after[0]) or is_alone)):
                roles[index] = PassageStyle.TITLE
    return roles | notices if PassageStyle.TITLE in roles.values() else roles


def _ends_title_page(passage: Passage, title: str) -> bool:
    """Whether it is prose, or a chapter's heading that is not also the book's title."""
    heading = read_heading(passage.text)
    if heading and (heading.word or not heading.title) and slug(passage.text) != title:
        return True
    return passage.words > 30


def _is_byline(passage: Passage) -> bool:
    names = passage.text.split()[1:]
    return (
        bool(_BY.match(passage.text))
        and len(names) <= 6
        and not names[-1].islower()
        and (not re.search(r"\w{4}[.!?,]$", passage.text))
    )


def _is_prose(passage: Passage) -> bool:
    return not (passage.rank or _is_byline(passage) or read_heading(passage.text))
