"""Takes out of a Scrivener text the marks that Scrivener types into it as ordinary characters."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from vellum.core.patterns import regex
from vellum.desks.book.prose.inline import TextRun, plain

COMMENT_LINK = "scrivcmt://"
VOID = "scrivener-void"
"""The label of a marker that only keeps an emptied paragraph from passing for a blank line."""

_PLACEHOLDER = r"\\?<\$(?P<placeholder>[^<>\n]{1,200})>"
_MARK = regex(
    r"(?P<annotation>\{\\Scrv_annot(?:\s*\\color=\{[^{}]{0,200}\})?\s*(?:\\text=)?)"
    r"|(?P<footnote>\{\\Scrv_fn=)"
    r"|(?P<end>\\end_Scrv_(?:annot|fn)\})"
    r"|<(?P<closes>!?)\$Scr_H::(?P<rank>\d)>"
    r"|\{\\Scrv_[a-z]+=|\\end_Scrv_[a-z]+\}|<!?\$Scr[^<>\n]{0,60}>"
    r"|(?P<picture>\{\$SCRImageLink[^{}]{0,2000}\})"
    rf"|{_PLACEHOLDER}"
)
_COUNTERS = ("n", "sn", "t", "w", "r")


class Placeholders:
    """Fills in what Scrivener would when it compiles, such as `<$author>` and `<$n>`."""

    def __init__(self, values: dict[str, str]) -> None:
        self.values = values
        self._counts: Counter[str] = Counter()

    def value(self, name: str) -> str | None:
        """What stands for a placeholder. None if vellum cannot know."""
        if name.lower().partition(":")[0] in _COUNTERS and "#" not in name:
            self._counts[name.lower()] += 1
            return str(self._counts[name.lower()])
        value = self.values.get(name.lower()) or None
        return value.upper() if value and name.isupper() else value

    def filled(self, title: str) -> str:
        text = re.sub(_PLACEHOLDER, lambda match: self.value(match[1]) or "", title)
        return " ".join(text.split())


@dataclass
class Aside:
    """A footnote or a comment, and the words that it is on."""

    label: str
    is_footnote: bool = False
    paragraphs: list[list[TextRun]] = field(default_factory=lambda: [[]])
    key: str = ""
    """Its id in the text's file of comments, if it is kept there."""
    quote: str = ""
    before: str = ""


class Unmarker:
    """Rewrites one text's paragraphs in turn. A marker run stands where each aside was."""

    def __init__(self, placeholders: Placeholders) -> None:
        self._placeholders = placeholders
        self.asides: list[Aside] = []
        self.lost: list[str] = []
        self.headings: dict[str, int] = {}
        """The level of each line that is in a heading style."""
        self.open: Aside | None = None
        self._rank = self._line_rank = 0
        self._kept: list[TextRun] = []

    def rewrite(self, runs: list[TextRun]) -> list[TextRun]:
        self._kept = []
        was_open = self.open
        if self.open:
            self.open.paragraphs.append([])
        for piece in _cut_at_marks(runs):
            if isinstance(piece, TextRun):
                self._add(piece)
            else:
                self._mark(*piece)
        kept = list(self._without_links())
        if self._line_rank and (line := " ".join(plain(kept).split())):
            self.headings[line] = self._line_rank
        self._line_rank = 0
        return kept or ([TextRun("", note=VOID)] if was_open else [])

    def _add(self, run: TextRun) -> None:
        if self.open:
            self.open.paragraphs[-1].append(run._replace(link=_outside_link(run)))
            return
        self._kept.append(run)
        if run.text.strip():
            self._line_rank = self._line_rank or self._rank

    def _mark(self, mark: re.Match[str], run: TextRun) -> None:
        if mark["annotation"] or mark["footnote"]:
            self._begin(is_footnote=bool(mark["footnote"]))
        elif mark["end"]:
            self.open = None
        elif mark["rank"]:
            self._rank = 0 if mark["closes"] else int(mark["rank"])
        elif mark["picture"]:
            self.lost.append("a picture that it only links to")
        elif name := mark["placeholder"]:
            if value := self._placeholders.value(name):
                self._add(run._replace(text=value))
            else:
                self.lost.append(f"the placeholder <${name}>")

    def _begin(self, *, is_footnote: bool) -> None:
        if self.open:
            return
        # Scrivener closes a note and opens it again wherever its formatting changes.
        last = self.asides[-1] if self.asides else None
        goes_on = last and self._kept and self._kept[-1].note == last.label
        if last and goes_on and last.is_footnote == is_footnote:
            self.open = last
            return
        before = plain(self._kept)
        quote = re.search(r"(?:\S+\s+){0,2}\S+\s*$", before[-60:])
        self.open = self._aside(before, quote[0] if quote else "")
        self.open.is_footnote = is_footnote
        self._kept.append(TextRun("", note=self.open.label))

    def _aside(self, up_to: str, quote: str) -> Aside:
        """A new aside, on the words with which `up_to` ends."""
        label = f"s{len(self.asides) + 1}"
        self.asides.append(Aside(label, quote=quote.strip(), before=up_to.removesuffix(quote)))
        return self.asides[-1]

    def _without_links(self) -> Iterator[TextRun]:
        """Yields the kept runs less Scrivener's own links, with a marker after each comment's."""
        up_to = ""
        for link, group in groupby(self._kept, key=lambda run: run.link):
            runs = [run._replace(link=_outside_link(run)) for run in group]
            text = plain(runs)
            up_to += text
            key = link.removeprefix(COMMENT_LINK)
            if not link.startswith(COMMENT_LINK) or any(each.key == key for each in self.asides):
                yield from runs
                continue
            aside = self._aside(up_to, text)
            aside.key = key
            space = text[len(text.rstrip(" ")) :]
            yield from runs[:-1]
            yield runs[-1]._replace(text=runs[-1].text.rstrip(" "))
            yield from (TextRun("", note=aside.label), TextRun(space))


def _outside_link(run: TextRun) -> str:
    return "" if run.link.startswith("scriv") else run.link


def _cut_at_marks(runs: list[TextRun]) -> Iterator[TextRun | tuple[re.Match[str], TextRun]]:
    """Yields the text between the marks, and each mark with the run that it begins in.

    One mark may be spread over several runs.
    """
    marks = _MARK.finditer("".join(run.text for run in runs))
    mark = next(marks, None)
    start = done = 0
    for run in runs:
        stop = start + len(run.text)
        if not run.text:
            yield run
        while mark and mark.start() < stop:
            if done < mark.start():
                yield run._replace(text=run.text[done - start : mark.start() - start])
            yield mark, run
            done, mark = mark.end(), next(marks, None)
        if done < stop:
            yield run._replace(text=run.text[done - start :])
            done = stop
        start = stop
