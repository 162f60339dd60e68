"""What a design's spec and references must say."""

import re
from collections.abc import Iterator, Sequence

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.sections import has_words
from vellum.core.patterns import regex
from vellum.core.wording import slug
from vellum.desks.tokens.layout import DESK
from vellum.desks.tokens.model import Theme
from vellum.desks.tokens.read.writeup import (
    GUIDE,
    HEADINGS,
    RATIONALE,
    WriteupPage,
    cited_references,
)

# A dotted name in prose, such as `color.text.default`.
_PATH = regex(
    r"""
    (?<![\w./$-])              # not the tail of a longer name, a file's path or a variable
    [\w-]++ (?:\.[\w$-]++)++   # two or more parts
    (?![*<{])                  # not the start of a pattern, as in `color.text-*`
    """,
    re.VERBOSE,
)
_FILE_ENDINGS = (".css", ".scss", ".json", ".js", ".ts", ".html", ".py")


def _unreadable(rule_id: str, page: WriteupPage) -> Iterator[Fault]:
    if problem := page.problem:
        name = page.file.rpartition("/")[2]
        issue = f"{name} cannot be read. {problem.cause}"
        yield Fault(f"{rule_id}:{name}", Location(page.file, problem.line), issue, problem.fix)


@rule("design.heading", DESK, Severity.BLOCKER, dismissible=False)
def design_heading(spec: WriteupPage) -> Iterator[Fault]:
    """`design-spec.md` lacks one of its five sections, or leaves it empty.

    They are `## Story & Direction`, `## References`, `## Token Rationale`, `## Application Guide`
    and `## Fidelity Notes`. A heading in a code fence or a comment does not count, and a comment
    does not fill a section.
    """
    yield from _unreadable("design.heading", spec)
    if spec.problem is not None:
        return
    for title, contents in HEADINGS.items():
        heading = spec.heading(title)
        if not has_words(spec.under(title)):
            yield Fault(
                f"design.heading:{slug(title)}",
                Location(spec.file, heading.number if heading else 1),
                f"The section {title} is empty." if heading else f"There is no `## {title}`.",
                f"Write it. {contents}",
            )


@rule("design.rationale", DESK, Severity.BLOCKER, dismissible=False)
def design_rationale(spec: WriteupPage, themes: Sequence[Theme]) -> Iterator[Fault]:
    """The Token Rationale does not name one of the top-level groups of tokens.

    A group that nobody explained cannot be traced to the story.
    """
    heading = spec.heading(RATIONALE)
    lines = spec.under(RATIONALE)
    if heading is None or not has_words(lines):
        return
    text = " ".join(line.text for line in lines)
    # With a hyphen on each side of every word, only whole words are found.
    said = f"-{_comparable(text)}-"
    groups = dict.fromkeys(group for theme in themes for group in theme.counts)
    for group in groups:
        name = _comparable(group)
        if name and f"-{name}-" not in said and f"-{name}s-" not in said:
            yield Fault(
                f"design.rationale:{group}",
                Location(spec.file, heading.number),
                f"The Token Rationale does not mention `{group}`.",
                "Say there what its tokens are for, and where they come from.",
            )


def _comparable(text: str) -> str:
    return slug(text).replace("colour", "color")


@rule("design.guide", DESK, Severity.WARNING, dismissible=False)
def design_guide(spec: WriteupPage, themes: Sequence[Theme]) -> Iterator[Fault]:
    """The Application Guide gives the full path of a token that does not exist.

    Whoever builds from the guide will look for it.
    """
    known = {name for theme in themes for name in (*theme.tokens, *theme.groups)}
    for line in spec.under(GUIDE):
        for path in _PATH.findall(line.text):
            is_ours = path.partition(".")[0] in known and not path.endswith(_FILE_ENDINGS)
            if is_ours and path not in known:
                yield Fault(
                    f"design.guide:{path}",
                    Location(spec.file, line.number, path),
                    f"The Application Guide names {path}, but there is no such token.",
                    "Correct the name, or add the token.",
                )


@rule("design.references", DESK, Severity.BLOCKER, dismissible=False)
def design_references(page: WriteupPage) -> Iterator[Fault]:
    """`references.md` is empty, or an entry does not say who found it (a warning).

    An entry is a list item or a table row. It, or a heading above it, credits a prospector or
    the user, so that the assay can tell a found reference from an invented one.
    """
    yield from _unreadable("design.references", page)
    if page.problem is None and not has_words(page.lines):
        fix = "List the references that the prospectors found, and who found each."
        yield Fault("design.references:empty", Location(page.file), "There are no references.", fix)
    uncredited = [entry for entry in cited_references(page) if not entry.is_credited]
    # One warning a heading. Going backwards leaves each heading with its first entry.
    first = {entry.heading: entry for entry in reversed(uncredited)}
    for heading, entry in reversed(first.items()):
        yield Fault(
            f"design.references:{slug(heading) or 'top'}",
            Location(page.file, entry.line.number),
            "Neither this entry nor its heading credits a prospector or the user.",
            "Say who found it, such as `color-prospector`.",
            severity=Severity.WARNING,
        )
