"""Lays revised prose over a chapter's own, keeping every paragraph that reads the same.

An export curls quotes, closes up dashes and drops private comments. None of that is a revision.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from vellum.core.patterns import regex
from vellum.desks.book.importing.markdown import typed_passages
from vellum.desks.book.importing.passages import Passage
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.comments import strip_comments
from vellum.desks.book.prose.demolition import split_off_logs
from vellum.desks.book.prose.inline import TextRun, plain
from vellum.desks.book.prose.markdown import letters
from vellum.desks.book.prose.page import parse_page
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.prose.typography import typeset

_LABEL = regex(r"\[\^([^\]\s]{1,100})\]")
_AS_TYPED = {"“": '"', "”": '"', "‘": "'", "’": "'", "—": "--"}
_AS_IMPORTED = {"u": "em", "code": ""}


def merged(old_body: str, new_body: str, language: str) -> str:
    """The old body with the new prose laid over it.

    A Demolition Log is set aside and put back last, so that no new prose falls under it.
    """
    old_story, logs = split_off_logs(old_body)
    new_story, arriving_logs = split_off_logs(new_body)
    new_logs = [log for log in arriving_logs if log not in old_body]
    story = _Merger(old_story, language).merge(new_story)
    if story == old_story and not new_logs:
        return old_body
    return "\n\n".join((story.rstrip(), *logs, *new_logs)) + "\n"


def _without_title(body: str) -> tuple[list[Passage], list[Passage]]:
    """What stands above the prose, and the prose."""
    passages = list(typed_passages(body))
    start = 0
    if passages and not passages[0].text and not Prose(passages[0].markdown).blocks:
        start += 1  # Blank lines and comments.
    if Prose(body).title:
        start += 1
    return passages[:start], passages[start:]


class _Merger:
    def __init__(self, body: str, language: str) -> None:
        self._body = body
        self._language = language
        self._head, self._old = _without_title(body)
        self._lines: list[str] = []
        self._arriving = ""
        self._spaces_dashes = bool(re.search(r"\s-{2,3}\s", strip_comments(body)[0]))

    def merge(self, new_body: str) -> str:
        """The body with each changed paragraph replaced. Private comments are kept."""
        self._arriving = new_body
        head, new = _without_title(self._relabelled(new_body))
        notes = {passage.note: passage for passage in new if passage.note}
        old, new = ([p for p in passages if not p.note] for passages in (self._old, new))
        self._lines = [passage.markdown for passage in self._head]
        self._add_comments([c for passage in head for c in passage.comments if c not in self._body])
        successors = iter(self._successors(old, new))
        for passage in self._old:
            if passage.note:
                self._revise(passage, [notes.pop(passage.note)] if passage.note in notes else [])
            else:
                self._revise(passage, next(successors))
        for passage in (*([] if old else new), *notes.values()):
            self._add(passage)
        text = "\n".join(self._lines)
        return self._body if text.strip() == self._body.strip() else text.rstrip() + "\n"

    def _aligned(
        self, old: list[Passage], new: list[Passage]
    ) -> Sequence[tuple[str, int, int, int, int]]:
        before, after = list(map(self._key, old)), list(map(self._key, new))
        return SequenceMatcher(None, before, after, autojunk=False).get_opcodes()

    def _successors(self, old: list[Passage], new: list[Passage]) -> list[list[Passage]]:
        """For each old paragraph, the new ones that stand in its place."""
        successors: list[list[Passage]] = [[] for _ in old]
        if not old:
            return successors
        for _, i1, i2, j1, j2 in self._aligned(old, new):
            for offset, passage in enumerate(new[j1:j2]):
                successors[max(min(i1 + offset, i2 - 1), 0)].append(passage)
        return successors

    def _revise(self, old: Passage, successors: Sequence[Passage]) -> None:
        same = next((p for p in successors if self._key(p) == self._key(old)), None)
        for passage in successors:
            if passage is same:
                self._lines.append(old.markdown)
                self._add_comments([c for c in passage.comments if c not in self._body])
            else:
                self._add(passage)
        if same is None:
            self._add_comments([c for c in old.comments if c not in self._arriving])

    def _add(self, passage: Passage) -> None:
        if self._lines and self._lines[-1].strip() and not self._lines[-1].endswith("\n"):
            self._lines[-1] += "\n"
        self._lines.append(self._as_typed(passage) + "\n")

    def _add_comments(self, comments: list[str]) -> None:
        if comments:
            last = self._lines.pop() if self._lines else ""
            self._lines.append("\n".join((last.rstrip("\n"), *comments, "")))

    def _as_typed(self, passage: Passage) -> str:
        """A new passage's Markdown, with typewriter quotes and dashes if the author types those."""
        typed = passage.markdown.strip("\n")
        for printed, plainer in _AS_TYPED.items():
            if printed not in self._body and plainer in self._body and not passage.comments:
                typed = typed.replace(printed, plainer)
        if self._spaces_dashes and not passage.comments and not re.search(r"\w--\w", self._body):
            typed = re.sub(r"(?<=\w)--(?=\w)", " -- ", typed)
        reads_alike = self._key(passage._replace(markdown=typed)) == self._key(passage)
        return typed if reads_alike else passage.markdown.strip("\n")

    def _key(self, passage: Passage) -> str:
        """How a passage reads once it is set. Two with the same key are the same paragraph."""
        typed = passage.markdown.partition("]:")[2] if passage.note else passage.markdown
        marked = _LABEL.sub(r"(note \1)", typed)
        page = parse_page("", Prose(f"# Title\n\n{marked}").blocks)
        runs = [run for p in page.paragraphs for run in self._as_set(p.runs)]
        kind = Kind.QUOTE if passage.kind is Kind.VERSE else passage.kind
        styled = [(sorted(styles), text) for styles, text in letters(runs)]
        text = plain(runs).replace("—", " — ") if self._spaces_dashes else plain(runs)
        return repr((kind, text.split(), styled))

    def _as_set(self, runs: Sequence[TextRun]) -> Iterator[TextRun]:
        for run in (*typeset(runs, self._language), TextRun(" ")):
            styles = tuple(filter(None, (_AS_IMPORTED.get(style, style) for style in run.styles)))
            yield TextRun("[picture]") if run.image else TextRun(run.text, styles)

    def _relabelled(self, new_body: str) -> str:
        """The new body with the chapter's own footnote labels, which no other format keeps."""
        old, new = _notes_in_order(self._body), _notes_in_order(new_body)
        labels: dict[str, str] = {}
        for _, i1, i2, j1, j2 in self._aligned(old, new):
            labels |= {b.note: a.note for a, b in zip(old[i1:i2], new[j1:j2], strict=False)}
        taken = {passage.note for passage in (*old, *new)}
        fresh = (str(number) for number in range(1, len(taken) + len(new) + 1))
        for passage in (passage for passage in new if passage.note not in labels):
            labels[passage.note] = next(label for label in fresh if label not in taken)
        return _LABEL.sub(lambda match: f"[^{labels.get(match[1], match[1])}]", new_body)


def _notes_in_order(body: str) -> list[Passage]:
    notes = {passage.note: passage for passage in typed_passages(body) if passage.note}
    return [notes[label] for label in dict.fromkeys(_LABEL.findall(body)) if label in notes]
