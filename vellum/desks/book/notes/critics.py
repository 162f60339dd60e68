"""Critics' findings, as JSON, JSON lines, or fenced JSON in Markdown."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding
from vellum.core.formats.document import Document, load_plain
from vellum.core.formats.jsonfile import parse_json
from vellum.core.patterns import regex
from vellum.core.storage.files import Files

_FENCE = regex(
    r"""
    \s*+ ( `{3,}+ | ~{3,}+ )    # ```
    \s*+ ( \w*+ ) .*            # json
    """,
    re.VERBOSE,
)
# In any quotes, so that a finding which is not quite JSON is refused and not passed over.
_SEVERITY = regex(r"""["'“”‘’]severity["'“”‘’]""", re.IGNORECASE)
_OPENS_AS_JSON = regex(
    r"""
    \s*+ (?: \[ \s*+ )?     # [
    \{ \s*+ ["'“]           # {"
    """,
    re.VERBOSE,
)


class Critique(NamedTuple):
    findings: tuple[Finding, ...]
    problems: tuple[UnreadableError, ...]


def load_critique(files: Files, path: str) -> Critique:
    return critique_in(files.load(path, load_plain))


def critique_in(document: Document) -> Critique:
    """The findings in one report. Each that cannot be read is a problem, and the rest stay."""
    if document.problem:
        return Critique((), (document.problem,))
    path = document.file
    findings, problems = [], []
    for line, source in _json_sources(path.lower(), document.body):
        try:
            candidates = list(_candidates(parse_json(source, path, line)))
        except UnreadableError as problem:
            problems.append(problem)
            continue
        for candidate in candidates:
            from vellum.desks.book.notes.critic_schema import to_finding

            try:
                findings.append(to_finding(candidate, path, line))
            except UnreadableError as problem:
                problems.append(problem)
    return Critique(tuple(findings), tuple(problems))


def _json_sources(path: str, text: str) -> Iterator[tuple[int, str]]:
    """Yields each piece of JSON that may hold findings, with the line on which it starts."""
    if path.endswith(".json"):
        yield 1, text
    elif path.endswith(".jsonl"):
        yield from _lines(text, 1)
    else:
        blocks = [(1, "", text)] if _OPENS_AS_JSON.match(text) else _fenced(text)
        for line, language, block in blocks:
            if not _SEVERITY.search(block) or (language and "json" not in language):
                continue
            rows = list(_lines(block, line))
            one_a_line = all(re.fullmatch(r"\s*\{.*\}\s*", row) for _, row in rows)
            yield from rows if one_a_line else [(line, block)]


def _lines(text: str, first: int) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in enumerate(text.split("\n"), first) if line.strip())


def _fenced(text: str) -> Iterator[tuple[int, str, str]]:
    """Yields the first line, the language and the text of each fenced block, closed or not."""
    opening: re.Match[str] | None = None
    start = 0
    lines = text.split("\n")
    for index, line in enumerate(lines):
        fence = _FENCE.fullmatch(line)
        if fence and opening is None:
            opening, start = fence, index + 1
        elif fence and opening and not fence[2] and fence[1].startswith(opening[1]):
            yield start + 1, opening[2].lower(), "\n".join(lines[start:index])
            opening = None
    if opening:
        yield start + 1, opening[2].lower(), "\n".join(lines[start:])


def _candidates(value: object) -> Iterator[object]:
    """Yields each object that claims to be a finding. Other JSON, such as scores, is skipped."""
    if isinstance(value, dict) and not {"severity", "issue"}.isdisjoint(map(str.lower, value)):
        yield _in_lower_case(value)
    elif isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        for item in items:
            yield from _candidates(item)


def _in_lower_case(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {key.lower(): _in_lower_case(item) for key, item in value.items()}
