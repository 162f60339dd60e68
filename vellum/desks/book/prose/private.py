"""All that is private in a file of prose, and the places where its extent is in doubt."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from vellum.desks.book.prose.comments import Comment, find_comments, may_hide_prose, spilled_part
from vellum.desks.book.prose.demolition import find_logs, story_lines
from vellum.desks.book.prose.paired_notes import may_be_two_notes


class Unclear(Enum):
    """The ways in which it can be unclear where a private note ends."""

    UNCLOSED = auto()
    RUNS_ON = auto()
    """A comment that may have swallowed prose."""
    ENDS_EARLY = auto()
    """A comment with `-->` in it, whose remainder counts as prose."""
    TWO_NOTES = auto()
    """A `%%` comment whose second mark may open another note."""
    STORY_IN_LOG = auto()


class UnclearNote(NamedTuple):
    """A private note whose extent is unclear, with the lines of the file that it covers."""

    kind: Unclear
    line: int
    end_line: int
    text: str
    """The words that are in doubt."""


def private_spans(body: str) -> list[Comment]:
    """Comments and Demolition Logs, in order. A comment cannot run into a log or out of one."""
    spans: list[Comment] = []
    position = 0
    for start, end in find_logs(body):
        spans += _comments_between(body, position, start)
        spans.append(Comment(start, end, is_log=True))
        position = end
    return spans + _comments_between(body, position, len(body))


def _comments_between(body: str, start: int, end: int) -> list[Comment]:
    found = find_comments(body[start:end])
    return [c._replace(start=start + c.start, end=start + c.end) for c in found]


def unclear_notes(body: str, spans: list[Comment], first_line: int) -> Iterator[UnclearNote]:
    """Yields each of the private `spans` that may hide prose, or let private words out."""
    line = first_line
    counted_to = 0
    limits = [*(span.start for span in spans[1:]), len(body)]
    for span, limit in zip(spans, limits, strict=False):
        line += body.count("\n", counted_to, span.start)
        counted_to = span.start
        typed = body[span.start : span.end]
        if span.is_log:
            if story := dict(story_lines(typed)):
                text = "\n".join(story.values())
                yield UnclearNote(Unclear.STORY_IN_LOG, line + min(story), line + max(story), text)
        elif not span.is_closed:
            yield UnclearNote(Unclear.UNCLOSED, line, line, "")
        elif may_hide_prose(body, span):
            yield UnclearNote(Unclear.RUNS_ON, line, line + typed.count("\n"), typed)
        elif may_be_two_notes(body, span, limit):
            whole = typed + body[span.end : limit].partition("\n")[0]
            yield UnclearNote(Unclear.TWO_NOTES, line, line + typed.count("\n"), whole)
        elif spilled := spilled_part(body, span, limit):
            whole = typed + spilled
            yield UnclearNote(Unclear.ENDS_EARLY, line, line + whole.count("\n"), whole)
