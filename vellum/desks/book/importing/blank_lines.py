"""Whether a Word file's empty paragraphs are scene breaks, or only what an edit left behind."""

from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted, shortened
from vellum.desks.book.importing.passages import SourceText, with_blank_lines_as_breaks
from vellum.desks.book.prose.blocks import Kind

_STRAY_BLANKS = 5


def find_scene_breaks(source: SourceText) -> None:
    """Takes blank lines for scene breaks, unless the writer marks those with an ornament.

    A writer who has many more blank lines than ornaments means both.
    """
    guessed = with_blank_lines_as_breaks(source.passages)
    ornaments = 0
    after_blanks = []
    for before, passage, after in zip(guessed, guessed[1:], [*guessed[2:], None], strict=False):
        if before.kind in (Kind.HEADING, Kind.BREAK):
            continue
        if passage.kind is Kind.BREAK:
            ornaments += after is not None and after.kind is not Kind.HEADING
        elif passage.is_inferred and passage.kind is Kind.PARAGRAPH:
            after_blanks.append(passage.text)
    if ornaments and len(after_blanks) <= _STRAY_BLANKS + 2 * ornaments:
        source.after_stray_blanks = after_blanks
    else:
        source.passages = guessed


@rule("import-blank-lines", "structure", Severity.NOTE, dismissible=False)
def import_blank_lines(sources: Iterable[SourceText]) -> Iterator[Fault]:
    """A Word file parts its scenes with an ornament, so its blank lines were not taken for breaks.

    Such a line is most often a paragraph that was emptied. Where you meant a scene break, type `#`
    on it in Word, or `* * *` in the chapter.
    """
    for source in sources:
        if after := source.after_stray_blanks:
            yield Fault(
                "structure:import-blank-lines",
                Location(source.name),
                f"No scene break was made of {counted(len(after), 'blank line')}, since the file "
                f"marks those with an ornament. The first is above “{shortened(after[0], 50)}”",
                "Where you meant one, type `#` on the line.",
            )
