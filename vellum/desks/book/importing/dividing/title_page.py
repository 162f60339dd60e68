"""The title, the byline and the like, which go to `story.md` so that an export sets them once."""

import re
from collections.abc import Sequence
from itertools import pairwise

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.dividing.book_as_it_is import BookAsItIs
from vellum.desks.book.importing.dividing.broken_lines import broken_lines
from vellum.desks.book.importing.dividing.contact import contact_lines
from vellum.desks.book.importing.dividing.matter import sign_of
from vellum.desks.book.importing.passages import Passage, PassageStyle, SourceText, remains_of
from vellum.desks.book.prose.headings import looks_like_title, read_heading

_REASON = "the title page and end mark, which an export makes from kb/story.md"
_BY = regex(r"(?i:by|par|von|por|di)\s+(?=[^\W\d_a-z])")
_LENGTH = regex(r"(?i)(?<!\s)\s*+\b(?:about|approx\w*\.?)\s+[\d,]+\s+words\s*")
_NOTICE = regex(r"DRAFT|(?:DRAFT · )?Excerpt: chapters? [\d–, ]+|(?:1[5-9]|20)\d\d")
_REACH = 15
"""Passages. A title page is at the very front."""
_NAME = regex(r"(?:(?:[^\W\d_a-z][\w'’-]*\.?|d[aeiou]|dos|del|der?|den|van|von|la|le|bin) ?){2,5}+")
_LABEL = regex(r"(?i)^(title|author|year(?=:\s*\d{1,4}\b)):\s*(?=\S)")
_LABELS = {
    "title": PassageStyle.TITLE,
    "author": PassageStyle.BYLINE,
    "year": PassageStyle.FURNITURE,
}
_NOT_IN_A_NAME = frozenset({"a", "an", "the", "of", "and", "book", "novel", "draft", "edition"})
_LONGEST_LINE = 30
"""Words. More are prose."""


def without_title_page(
    source: SourceText, passages: list[Passage], book: BookAsItIs
) -> list[Passage]:
    """The passages less the title page and the end mark. What those say goes to `source.facts`.

    A line that `book` already prints, or has for its title, stays what it is there.
    """
    roles = _all_roles(passages, source.facts, book)
    kept = []
    contact = []
    titled = False
    for index, passage in enumerate(passages):
        role = roles.get(index, passage.role)
        line = "" if role is PassageStyle.NONE else _LABEL.sub("", " ".join(passage.text.split()))
        if role is PassageStyle.TITLE and not passage.words:  # A picture above the title.
            kept.append(passage._replace(role=PassageStyle.NONE))
            continue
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
            is_heading = passage.role is PassageStyle.TITLE
            titled |= is_heading
            kept.append(passage._replace(rank=1) if is_heading else passage)
            continue
        source.left_out[_REASON] += passage.words
        kept += remains_of(passage)
    source.facts["contact"] = "\n".join(filter(None, contact))
    return kept


def _chapter_in_title_style(passages: Sequence[Passage]) -> list[int]:
    """The first line in the Title style, if it heads prose just as the later ones do."""
    titles = [i for i, p in enumerate(passages) if p.role is PassageStyle.TITLE and p.words]
    if len(titles) < 2:
        return []
    under = [passage for passage in passages[titles[0] + 1 : titles[1]] if passage.words]
    if not under or any(p.role is PassageStyle.BYLINE or _is_byline(p) for p in under[:2]):
        return []
    later = sum(passage.words for passage in passages[titles[1] :]) / (len(titles) - 1)
    is_chapter_sized = sum(passage.words for passage in under) * 5 >= later
    return titles[:1] if is_chapter_sized and not (under[0].rank or under[0].opens_page) else []


def _first_of_a_row(passages: Sequence[Passage], roles: dict[int, PassageStyle]) -> list[int]:
    """A heading that was taken for the title, if later ones like it stand over headings too."""
    title = next((index for index in roles if roles[index] is PassageStyle.TITLE), None)
    if title is None or PassageStyle.BYLINE in roles.values() or not passages[title].rank:
        return []
    rank = passages[title].rank
    later = pairwise(passages[title + 1 :])
    twins = (p for p, after in later if p.rank == rank and after.rank > rank)
    return [title] if any(not read_heading(twin.text) for twin in twins) else []


def _bare_byline(
    passages: Sequence[Passage], roles: dict[int, PassageStyle]
) -> dict[int, PassageStyle]:
    """The roles of a title and of a name that stands under it with no `by`, or none."""
    shown = [index for index, passage in enumerate(passages[:_REACH]) if passage.words]
    known = {index: roles.get(index, passages[index].role) for index in shown}
    shown = [index for index in shown if known[index] is not PassageStyle.CONTACT]
    if len(shown) < 3 or PassageStyle.BYLINE in known.values():
        return {}
    title = next((index for index in shown if known[index] is PassageStyle.TITLE), shown[0])
    text = passages[title].text
    if known[title] is not PassageStyle.TITLE and (
        read_heading(text) or not looks_like_title(text)
    ):
        return {}
    under = shown[shown.index(title) + 1 :]
    for index, after in pairwise(under[:3]):  # A subtitle may come first.
        line = passages[index]
        if line.opens_page or read_heading(line.text) or not looks_like_title(line.text):
            break
        if _is_name(line, passages) and not _heads_a_chapter(line, after, passages):
            return {title: PassageStyle.TITLE, index: PassageStyle.BYLINE}
    return {}


def _is_name(line: Passage, passages: Sequence[Passage]) -> bool:
    """Whether a line is set as a name is, and is not made of words that the book uses as words."""
    words = [word for word in line.text.split() if not word.endswith(".")]
    if len(line.text.split()) < 2 or not words or not _NAME.fullmatch(line.text):
        return False
    if line.text.endswith(".") or _NOT_IN_A_NAME.intersection(map(str.lower, words)):
        return False
    text = " ".join(passage.text for passage in passages)
    return not all(f" {word.lower()}" in text for word in words if word[0].isupper())


def _heads_a_chapter(line: Passage, after: int, passages: Sequence[Passage]) -> bool:
    """Whether a line may be the first chapter's title, or its dateline, rather than a byline."""
    following = passages[after]
    if following.opens_page or read_heading(following.text):
        return False
    if line.rank:
        return any(passage.rank == line.rank for passage in passages[after:])
    if following.rank or following.stands_out or sign_of(passages, after):
        return False
    return any(p.rank or (p.stands_out and looks_like_title(p.text)) for p in passages[after:-1])


def _all_roles(
    passages: Sequence[Passage], facts: dict[str, str], book: BookAsItIs
) -> dict[int, PassageStyle]:
    """What lines are, by their index, where their styles do not say it or say it wrongly."""
    roles = _roles(passages[:_REACH], facts)
    broken = broken_lines(passages[:_REACH], facts)
    if not any(slug(passages[index].text) in book.lines for index in broken):
        roles |= broken
    contact = contact_lines(passages[:_REACH], roles)
    roles |= {i: PassageStyle.CONTACT for i in contact if slug(passages[i].text) not in book.lines}
    guessed = _labelled(passages[:_REACH]) or _bare_byline(passages, roles)
    if any(slug(passages[index].text) in book.lines for index in guessed):
        guessed = {}
    roles |= guessed
    for index in (*_chapter_in_title_style(passages), *_first_of_a_row(passages, roles)):
        line = slug(passages[index].text)
        is_the_books = line == book.title and line not in book.lines
        if line != slug(facts.get("title", "")) and not is_the_books:
            roles[index] = PassageStyle.NONE
    last = next((i for i in reversed(range(len(passages))) if passages[i].words), None)
    if last and _is_end_mark(passages[last]) and slug(passages[last].text) not in book.lines:
        roles[last] = PassageStyle.FURNITURE
    return roles


def _is_end_mark(passage: Passage) -> bool:
    is_marked = passage.stands_out or bool(passage.rank)
    return is_marked and slug(passage.text) in ("the-end", "end", "fin", "finis", "ende", "fim")


def _labelled(front: Sequence[Passage]) -> dict[int, PassageStyle]:
    """The roles of lines at the very top such as `Title: Salt` and `Author: Ada Lane`."""
    roles = {}
    shown = [(index, passage) for index, passage in enumerate(front) if passage.words]
    for place, (index, passage) in enumerate(shown):
        label = _LABEL.match(passage.text)
        if label and passage.words <= _LONGEST_LINE and "\n" not in passage.text:
            roles[index] = _LABELS[label[1].lower()]
        elif place:
            break
        elif looks_like_title(passage.text) and not read_heading(passage.text):
            roles[index] = PassageStyle.TITLE
    return roles if PassageStyle.BYLINE in roles.values() else {}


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
    return passage.words > _LONGEST_LINE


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
