"""Reads one of a Scrivener project's texts, with its footnotes, comments and annotations."""

import re
from itertools import accumulate
from xml.etree.ElementTree import Element

from vellum.desks.book.importing.passages import Passage, SourceText, note_passage
from vellum.desks.book.importing.projects.scrivener_marks import VOID, Aside, Placeholders, Unmarker
from vellum.desks.book.importing.rtf.reading import read_rtf
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.inline import TextRun, plain
from vellum.desks.book.prose.markdown import as_comment
from vellum.desks.book.reads.remarks import CONTEXT, Remark

_LONGEST_HEADING = 20


def read_text(
    data: bytes, comments: Element, source: SourceText, placeholders: Placeholders
) -> list[Passage]:
    """A text's passages. `comments` is the file of its linked comments and footnotes."""
    marks = Unmarker(placeholders)
    passages = read_rtf(data, source, marks.rewrite) if data.strip() else []
    passages = [_styled(passage, marks.headings) for passage in passages]
    source.lost += marks.lost
    if marks.open:
        source.lost.append("the end of an annotation or a footnote, which now runs to the text's")
    linked = {aside.key: aside for aside in marks.asides if aside.key}
    written = {_marker(VOID): ""}
    notes = []
    authors = {}
    for entry in comments.iter("Comment"):
        aside = linked.get(entry.get("ID", "")) or _unlinked(entry, marks.asides, passages)
        aside.is_footnote = entry.get("Footnote") == "Yes"
        aside.paragraphs = paragraphs_of((entry.text or "").encode(), source.name, placeholders)
        authors[aside.label] = entry.get("Author", "")
    for aside in marks.asides:
        text = " ".join(" ".join(map(plain, aside.paragraphs)).split())
        if text and aside.is_footnote:
            notes.append(note_passage(aside.label, aside.paragraphs))
            source.words += notes[-1].words
            continue
        written[_marker(aside.label)] = text and as_comment(text)
        if text:
            by, before = authors.get(aside.label) or "author", aside.before[-CONTEXT:]
            source.comments.append(Remark(text=text, quote=aside.quote, before=before, by=by))
    kept = (_with_comments(passage, written) for passage in passages)
    return [passage for passage in kept if passage.markdown] + notes


def paragraphs_of(data: bytes, file: str, placeholders: Placeholders) -> list[list[TextRun]]:
    """The paragraphs of a comment, a footnote or a text's notes, which may be RTF or plain."""
    if not data.lstrip().startswith(b"{\\rtf"):
        return [[TextRun(data.decode(errors="replace"))]]
    marks = Unmarker(placeholders)
    paragraphs: list[list[TextRun]] = []

    def keep(runs: list[TextRun]) -> list[TextRun]:
        paragraphs.append([run for run in marks.rewrite(runs) if run.text])
        return []

    read_rtf(data.lstrip(), SourceText(file), keep)
    return paragraphs


def _marker(label: str) -> str:
    return f"[^{note_passage(label, ()).note}]"


def _styled(passage: Passage, headings: dict[str, int]) -> Passage:
    rank = headings.get(" ".join(passage.text.split()), 0)
    if not rank or passage.kind is not Kind.PARAGRAPH or passage.words > _LONGEST_HEADING:
        return passage
    line = " ".join(passage.markdown.replace("\\\n", " ").split())
    if bold := re.fullmatch(r"\*\*([^*]+)\*\*", line):  # The style's weight, not the author's.
        line = bold[1]
    markdown = f"{'##' if rank < 3 else '###'} {line}"
    return passage._replace(kind=Kind.HEADING, markdown=markdown, rank=rank)


def _unlinked(entry: Element, asides: list[Aside], passages: list[Passage]) -> Aside:
    """An aside for a comment that no link leads to, marked at the end of a paragraph.

    The oldest projects say where it is by a count of characters. Without one, it goes last.
    """
    aside = Aside(f"s{len(asides) + 1}")
    asides.append(aside)
    prose = [at for at, passage in enumerate(passages) if passage.kind is Kind.PARAGRAPH]
    if not prose:
        passages.append(Passage(Kind.PARAGRAPH, _marker(aside.label), "", 0))
        return aside
    start = re.search(r"\d{1,9}", entry.get("Range", ""))
    ends = list(accumulate(len(passage.text) + 1 + passage.space for passage in passages))
    at = next((at for at in prose if start and int(start[0]) < ends[at]), prose[-1])
    passages[at] = passages[at]._replace(markdown=passages[at].markdown + _marker(aside.label))
    return aside


def _with_comments(passage: Passage, written: dict[str, str]) -> Passage:
    """The passage with each comment in the place of its marker."""
    comments: list[str] = []

    def replaced(marker: re.Match[str]) -> str:
        comments.extend(filter(None, [written.get(marker[0])]))
        return written.get(marker[0], marker[0])

    markdown = re.sub(r"(?<!\\)\[\^[\w-]+\]", replaced, passage.markdown).strip()
    if not passage.text.strip() and passage.kind is Kind.QUOTE:
        markdown = markdown.removeprefix(">").strip()
    return passage._replace(markdown=markdown, comments=(*passage.comments, *comments))
