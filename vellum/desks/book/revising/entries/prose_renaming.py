"""Puts a new name into the manuscript, the outlines and the notes, where the old one is sure."""

from collections.abc import Mapping, Sequence

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.formats.document import Document, load_document, parse_document
from vellum.core.formats.editing import set_fields
from vellum.core.storage.change import Change
from vellum.core.storage.files import is_under
from vellum.core.text.decoding import Text
from vellum.core.wording import did_you_mean, slug
from vellum.desks.book.bible.name_places import NamePlace, OldName, replaced, without_overlaps
from vellum.desks.book.model import layout
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import load_chapter
from vellum.desks.book.model.entries import Entry
from vellum.desks.book.revising.entries.acting import Mention
from vellum.desks.book.revising.entries.references import encoded, mention_at

_NOT_PROSE = ("id", "author", "contact", "cover", "approved-outline", "former-names")
_NAMES = ("name", "title", "aliases")
_HIDDEN = "\0"


class ProseRenaming:
    """Gathers the places of one or more old names, and stages the files with the new ones."""

    def __init__(self, book: Book, page: EntryFile[Entry], texts: Mapping[str, Text]) -> None:
        self._book, self._texts = book, texts
        self._documents = {path: book.files.load(path, load_document) for path in texts}
        self._searched = {
            path: _searchable(text, self._documents[path], is_own=path == page.document.file)
            for path, text in texts.items()
        }
        self._places: list[NamePlace] = []

    def look_for(self, name: OldName, *, is_rerun: bool = False) -> None:
        found = map(_doubted_in_matter, name.places(self._searched, is_rerun=is_rerun))
        self._places = without_overlaps([*self._places, *found])

    @property
    def count(self) -> int:
        return len(self._places)

    def stage(self, change: Change, also: Sequence[str], keep: Sequence[str]) -> list[Mention]:
        """Changes the sure places and those in `also`, less those in `keep`. Returns them all."""
        order = {path: index for index, path in enumerate(self._texts)}
        places = sorted(self._places, key=lambda place: order[place.file])
        mentions = [self._mention(place) for place in places]
        _refuse_unmatched([*also, *keep], mentions)
        chosen: dict[str, list[NamePlace]] = {}
        for index, (place, mention) in enumerate(zip(places, mentions, strict=True)):
            if any(_is_meant(typed, mention) for typed in keep):
                mentions[index] = mention._replace(new=None, doubt="you asked to keep it")
            elif place.doubt and not any(_is_meant(typed, mention) for typed in also):
                mentions[index] = mention._replace(new=None, doubt=place.doubt)
            else:
                chosen.setdefault(place.file, []).append(place)
        for path, own in chosen.items():
            self._stage_file(change, path, own)
        return mentions

    def _mention(self, place: NamePlace) -> Mention:
        typed = self._texts[place.file].typed
        mention = mention_at(place.file, typed, (place.start, place.end), place.replacement)
        return mention._replace(phrase=place.phrase)

    def _stage_file(self, change: Change, path: str, places: list[NamePlace]) -> None:
        text, document = self._texts[path], self._documents[path]
        values = _values(text, document)
        typed = replaced(text.typed, [_quoted(place, text.typed, values) for place in places])
        if not document.problem:
            _refuse_if_broken(text._replace(typed=typed), document)
        change.edit(path, encoded(text, typed))
        chapter = next((c for c in self._book.chapters.values() if c.file == path), None)
        if chapter and chapter.word_count == chapter.prose.words:
            set_fields(change, path, {"word-count": load_chapter(change.view(), path).prose.words})


def _values(text: Text, document: Document) -> dict[tuple[int, int], str]:
    """Where each single value of the frontmatter starts and ends, and the field that holds it."""
    starts = [0]
    for line in text.lines[: document.body_line]:
        starts.append(starts[-1] + len(line))
    holders = {trail[:-1] for trail in document.spans}
    return {
        (starts[span.line - 1] + span.column, starts[span.end_line - 1] + span.end_column): str(
            trail[0]
        )
        for trail, span in document.spans.items()
        if trail not in holders
    }


def _searchable(text: Text, document: Document, *, is_own: bool) -> str:
    """The text, as long as it is, with the fields hidden that are not the story's words."""
    typed = text.typed
    for (start, end), name in _values(text, document).items():
        is_a_characters = name in _NAMES and document.file.startswith("kb/characters/")
        is_others_own = is_a_characters and not any(s in typed[start:end] for s in ("'s ", "’s "))
        if name in _NOT_PROSE or is_others_own or (is_own and name in _NAMES):
            typed = typed[:start] + _HIDDEN * (end - start) + typed[end:]
    return typed


def _doubted_in_matter(place: NamePlace) -> NamePlace:
    """A dedication or a page of thanks names real people."""
    in_matter = any(is_under(place.file, f) for f in (layout.FRONT_MATTER, layout.BACK_MATTER))
    if in_matter and not place.doubt and " " not in place.phrase:
        return place._replace(doubt="outside the story it may be a real person")
    return place


def _quoted(place: NamePlace, typed: str, values: Mapping[tuple[int, int], str]) -> NamePlace:
    """The place, with any quotation mark in the new name escaped as its field needs."""
    mark = next((typed[start] for start, end in values if start < place.start < end), "")
    escape = {"'": "''", '"': '\\"'}.get(mark)
    return place._replace(replacement=place.replacement.replace(mark, escape)) if escape else place


def _refuse_if_broken(text: Text, before: Document) -> None:
    try:
        if parse_document(text, before.file).spans.keys() == before.spans.keys():
            return
    except UnreadableError:
        pass
    cause = "The new name would break a field here, so nothing was changed."
    raise VellumError(cause, "Put the field that has the old name in quotes.", file=before.file)


def _is_meant(typed: str, mention: Mention) -> bool:
    """Whether a phrase, or a FILE:LINE, picks out this place."""
    where = f"/{mention.location.file}:{mention.location.line}"
    return slug(typed) == slug(mention.phrase) or where.endswith("/" + typed.replace("\\", "/"))


def _refuse_unmatched(choices: Sequence[str], mentions: Sequence[Mention]) -> None:
    for typed in choices:
        if not any(_is_meant(typed, mention) for mention in mentions):
            hint = did_you_mean(typed, {mention.phrase for mention in mentions})
            raise VellumError(f"No place has “{typed}”.", f"{hint}`--dry-run` lists the places.")
