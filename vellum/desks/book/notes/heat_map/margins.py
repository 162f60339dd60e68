"""The notes as the map sets them: beside the text, and in the list of the most marked passages."""

from collections.abc import Iterable, Iterator

from vellum.core.wording import sentence_case, shortened
from vellum.desks.book.notes.heat_map.atlas import Atlas
from vellum.desks.book.notes.kinds import feeling_of, most_marked_words, most_shared, symbol_of
from vellum.desks.book.notes.note import Anchor, Group, Note
from vellum.desks.book.notes.wording import heading_of, state_of, summary_of
from vellum.desks.book.prose.xhtml import set_line, text_of

_MOST_MARKED = 6


def margin(groups: Iterable[Group]) -> str:
    """A card for each group."""
    return f'<aside lang="en" dir="ltr">{"".join(map(_card, groups))}</aside>'


def _card(group: Group) -> str:
    summary = ""
    if len(group.readers) > 1:
        summary = f'<p class="summary">{text_of(summary_of(group))}</p>'
    return f'<div class="card {_mood(group)}">{summary}{"".join(map(_note, group.notes))}</div>'


def _mood(group: Group) -> str:
    """The classes of the feelings that a group holds."""
    return " ".join(sorted({feeling_of(note.label) for note in group.notes}))


def _note(note: Note) -> str:
    identifier, reader, kind = map(text_of, (note.id, note.reader, note.label))
    source = text_of(", ".join(filter(None, (note.source, note.date))))
    parts = [
        f'<p class="who"><span class="kind {feeling_of(note.label)}">'
        f'<i aria-hidden="true">{symbol_of(note.label)}</i>{kind}</span> '
        f'<bdi title="{source}">{reader}</bdi> <code>{identifier}</code></p>'
    ]
    if note.question:
        parts.append(_typed("question", note.question))
    if note.quote and (note.place.anchor is not Anchor.EXACT or not note.place.spans):
        parts.append(_typed("quote", note.quote))
    if note.text:
        parts.append(_typed("said", note.text))
    parts += (_typed("earlier", words) for words in note.earlier)
    if state := state_of(note):
        parts.append(_typed("state", sentence_case(state)))
    if note.blocker:
        parts.append(_typed("blocker", f"It shuts the export. {note.blocker}".replace("`", "")))
    return (
        f'<div class="note {note.status}" id="note-{identifier}" data-reader="{reader}" '
        f'data-kind="{kind}" data-feeling="{feeling_of(note.label)}">{"".join(parts)}</div>'
    )


def _typed(role: str, words: str) -> str:
    """Someone's words, with their line breaks."""
    lines = "<br>".join(map(text_of, words.splitlines()))
    return f'<p class="{role}" dir="auto">{lines}</p>'


def most_marked(atlas: Atlas) -> Iterator[str]:
    """A card for each of the passages that most readers marked."""
    for group in most_shared(atlas.groups)[:_MOST_MARKED]:
        words = shortened(atlas.printed.words_at(most_marked_words(group)), 200)
        place = sentence_case(heading_of(atlas.book, group.place))
        marks = "".join(
            f'<span class="kind {feeling_of(kind)}"><i title="{text_of(kind)}">'
            f"{symbol_of(kind)}</i><bdi>{text_of(reader)}</bdi></span> "
            for reader, kind in dict.fromkeys((note.reader, note.label) for note in group.notes)
        )
        yield (
            f'<li><a class="card {_mood(group)}" href="#note-{text_of(group.notes[0].id)}">'
            f'<p class="place" dir="auto">{text_of(place)}</p>'
            f'<blockquote dir="auto">{set_line(words, atlas.book.story.language)}</blockquote>'
            f'<p class="summary">{text_of(summary_of(group))}</p>'
            f'<p class="who">{marks}</p></a></li>'
        )
