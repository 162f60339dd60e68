"""Leaves out what the author keeps in the manuscript for their own eyes, such as cut scenes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.book.importing.dividing.book_as_it_is import BookAsItIs
from vellum.desks.book.importing.dividing.openings import Lines, as_chapter
from vellum.desks.book.importing.passages import NOTE_MARKER, Declared, Passage, SourceText
from vellum.desks.book.prose.headings import Rank

_REASON = "your own notes and cut scenes"
_WORKSHOP = (
    r"(?:cut|deleted|unused|discarded) (?:scenes|material|bits|text|passages|chapters)"
    r"|out-?takes|(?:revision|editing|plot|research|draft) notes|notes for (?:the )?next draft"
)
_PLAINLY_PRIVATE = regex(rf"(?i)(?:{_WORKSHOP})[.:]?")
_PRIVATE = regex(
    rf"(?i)(?:{_WORKSHOP}|notes? to (?:my)?self|to[ -]?do(?: list)?|things to fix|scratch ?pad)"
    r"(?: \([^()]*\))?[.:]?"
)
_LONGEST_NAME = 12


def without_working_notes(
    source: SourceText, lines: Lines, is_split: Callable[[str], object] | None, book: BookAsItIs
) -> Lines:
    """The lines less such sections, each of which is counted and named in `source`.

    One that `book` already has, or that `--split` matches, is wanted.
    """
    passages = lines.passages
    private: set[int] = set()
    for section in _sections(lines):
        name = passages[section.start].text
        if slug(name) in book.lines or (is_split and is_split(name)):
            continue
        source.lost.append(f"the section “{name}”, which looks like your own notes")
        private.update(section)
    if not private:
        return lines
    kept = (p for index, p in enumerate(passages) if index not in private)
    cited = {label for p in kept for label in NOTE_MARKER.findall(p.markdown)}
    private = {index for index in private if passages[index].note not in cited}
    source.left_out[_REASON] += sum(passages[index].words for index in private)
    return Lines([p for index, p in enumerate(passages) if index not in private])


def _sections(lines: Lines) -> Iterator[range]:
    """Among numbered chapters they may stand anywhere. Among titled ones, only after the last."""
    passages = lines.passages
    named = [i for i, p in enumerate(passages) if p.words < _LONGEST_NAME and _is_named(p)]
    if not named or lines.exported:
        return
    numbered = list(lines.of(Rank.CHAPTER))
    rank = _chapter_rank(passages, numbered)
    if rank:
        starts = [i for i, p in enumerate(passages) if 0 < p.rank <= rank]
    else:
        told = (Rank.CHAPTER, Rank.PART, Rank.NAMED, Rank.MATTER)
        starts = [index for form in told for index in lines.of(form)]
        starts += (index for index in named if _is_plain_heading(passages[index]))
        starts.sort()
    others = (index for index in starts if index not in named)
    story = [i for i in others if as_chapter(passages[i].text).form is not Rank.MATTER]
    if len(story) < 2:
        return
    is_numbered = bool(rank) and len(numbered) * 2 > len(story)
    for place, start in enumerate(starts):
        above = starts[place - 1] if place else None
        is_title = above in story and not lines.between(above or 0, start)
        if start in named and not is_title and (is_numbered or start > story[-1]):
            yield range(start, min(starts[place + 1 :], default=len(passages)))


def _is_named(passage: Passage) -> bool:
    return passage.declared is Declared.NONE and bool(_PRIVATE.fullmatch(passage.text))


def _is_plain_heading(passage: Passage) -> bool:
    """With no style to go by, `To do` may well be a list that someone in the story makes."""
    return passage.opens_page or bool(_PLAINLY_PRIVATE.fullmatch(passage.text))


def _chapter_rank(passages: Sequence[Passage], numbered: list[int]) -> int:
    if numbered:
        return Counter(passages[index].rank for index in numbered).most_common(1)[0][0]
    counts = Counter(passage.rank for passage in passages if passage.rank)
    return min((rank for rank in counts if counts[rank] > 1), default=0)
