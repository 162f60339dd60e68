"""Parts a heading from the prose that only a line break (Shift+Enter) divides it from."""

from collections.abc import Callable, Sequence

from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.headings import Rank, looks_like_title, read_heading
from vellum.desks.book.prose.inline import TextRun, plain

LONGEST_TITLE = 30
"""Words."""


def hides_heading(lines: Sequence[str], is_split: Callable[[str], object] | None = None) -> bool:
    """Whether one of a paragraph's lines is a heading, and another is prose."""
    lines = [line.strip() for line in lines if line.strip()]
    rest = [line for line in lines if not (_is_heading(line) or (is_split and is_split(line)))]
    return len(rest) < len(lines) and any(
        not (looks_like_title(line) or read_heading(line)) or count_words(line) > LONGEST_TITLE
        for line in rest
    )


def _is_heading(line: str) -> bool:
    heading = read_heading(line)
    if heading and heading.form is Rank.SERIES:
        return line.isdecimal() or (not heading.title and line.isupper() and len(line) > 1)
    is_called = heading and heading.form in (Rank.CHAPTER, Rank.PART, Rank.NAMED)
    return bool(heading and is_called and looks_like_title(line))


def parted(
    runs: list[TextRun], is_styled: bool, is_split: Callable[[str], object] | None
) -> list[list[TextRun]]:
    """Splits a paragraph into its lines, if it holds both a heading and prose."""
    first, *rest = plain(runs).strip().split("\n")
    if is_styled:
        is_mixed = count_words(" ".join(rest)) > LONGEST_TITLE
    else:
        is_mixed = bool(rest) and hides_heading([first, *rest], is_split)
    if not is_mixed:
        return [runs]
    lines: list[list[TextRun]] = [[]]
    for run in runs:
        if run.text != "\n":
            lines[-1].append(run)
        elif plain(lines[0]).strip():
            lines.append([])
    return lines
