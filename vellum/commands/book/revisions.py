"""Shows how files differ, for `snapshot diff` and `import --update`."""

from collections.abc import Iterator, Sequence

from vellum.commands.result import Block, Difference, Line
from vellum.core.wording import counted
from vellum.desks.book.prose.diff import DELETED, INSERTED, in_context
from vellum.desks.book.revising.revision import Revision


def shown(revisions: Sequence[Revision]) -> Iterator[Block]:
    """Yields a heading for each file, then its changed passages."""
    for revision in revisions:
        sizes = f"{counted(revision.words(INSERTED), 'word')} in, {revision.words(DELETED):,} out"
        yield Line(f"{revision.file}: {sizes if revision.passages else revision.change}", "title")
        yield from (Difference(list(in_context(passage))) for passage in revision.passages)
        if revision.passages:
            yield Line("")


def to_json(revisions: Sequence[Revision]) -> list[dict[str, object]]:
    """Lists each file, with how it changed and how many words went in and out."""
    return [
        {
            "file": revision.file,
            "change": revision.change,
            "inserted": revision.words(INSERTED),
            "deleted": revision.words(DELETED),
        }
        for revision in revisions
    ]
