"""Markup from another program, which would be printed as it was typed."""

from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.document import Document
from vellum.core.text.decoding import digest
from vellum.core.wording import counted, shortened
from vellum.desks.book.prose.text import Prose

_PRIVATE = "note-in-markup"
_QUOTED = 60


@rule("unknown-markup", "prose", Severity.WARNING, confidence="judgment")
def unknown_markup(texts: Iterable[tuple[str, int | None, Document, Prose]]) -> Iterator[Fault]:
    """The text holds another program's markup, which vellum does not understand and would print.

    That may be an Obsidian callout or tag, LaTeX, HTML, CriticMarkup or a template's tag. The
    finding says what to type instead. If the characters belong to the story, put a backslash
    before the first mark, or dismiss the finding. A draft is exported with a warning, unless the
    markup may hold a private note, as a callout may: then drafts and readers' packets wait too.
    """
    for name, chapter, document, prose in texts:
        alike: dict[str, list[int]] = {}
        for found in prose.unknown_markup:
            alike.setdefault(found.typed, []).append(found.line)
        for kind, line, typed in prose.unknown_markup:
            if not (lines := alike.pop(typed, None)):
                continue
            quote = shortened(typed, _QUOTED)
            others = f", here and in {counted(len(lines) - 1, 'other place')}" if lines[1:] else ""
            yield Fault(
                f"craft:{name}-{_PRIVATE if kind.may_be_private else 'unknown-markup'}",
                Location(document.file, line, quote),
                f"“{quote}” is {kind.name}, and would be printed{others}.",
                kind.fix,
                chapter,
                facts=digest(typed),
            )


def may_be_private(finding: Finding) -> bool:
    """Whether it is a finding of markup that may show a reader a private note."""
    return finding.technique == unknown_markup.id and finding.key.endswith(_PRIVATE)
