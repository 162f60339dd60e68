"""Keeping the bible's characters, and each chapter's cast, in step with the prose."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import set_fields
from vellum.core.formats.lists import add_items
from vellum.core.storage.change import Change, changing
from vellum.core.wording import counted, slug
from vellum.desks.book.bible.editing import keep_index, stage_entry
from vellum.desks.book.cast.people import Person, find_people
from vellum.desks.book.cast.scans import ProseScans
from vellum.desks.book.cast.sightings import is_present
from vellum.desks.book.model import file_rules
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.entries import Character
from vellum.desks.book.proofing import style_rules
from vellum.desks.book.proofing.cast_rules import is_gone
from vellum.desks.book.proofing.prose_check import unchecked
from vellum.desks.book.revising.snapshots import stage_snapshot
from vellum.desks.book.writing.named_entries import Replacements, names_to_replace, with_ids

CAST_FIELDS = "`characters` and `mentions`"
NOTHING_TO_ADD = "There is nothing to add."


class CastProposal(NamedTuple):
    """What `chapter sync` would change in a chapter."""

    chapter: Chapter
    """As it is once its names are replaced."""
    replaced: Replacements
    added: Mapping[str, list[str]]
    """For `characters` and `mentions`. An empty list supplies a field that is missing."""
    words: int | None
    """None if `word-count` is right."""


def left_out(book: Book, numbers: Iterable[int], what: str) -> tuple[Finding, ...]:
    """The chapters that could not be read for people, and damaged characters' files."""
    chapters = list(map(book.chapter, numbers))
    documents = [c.document for c in chapters] + [p.document for p in book.bible.of(Character)]
    foreign = unchecked(book, (chapter.number for chapter in chapters))
    findings = list(file_rules.unreadable_file(document.problem for document in documents))
    for each in foreign:
        findings += style_rules.prose_unchecked(book, each.language, each.chapters, [what])
    return tuple(findings)


def suggestions(book: Book) -> list[Person]:
    """The people who are named in the prose, and whom the bible does not have yet."""
    prose = ProseScans(book)
    scans = {n: prose.scans[n] for n, c in book.chapters.items() if prose.is_english(c)}
    people, taken = [], set(prose.characters)
    for person in find_people(scans, prose.names):
        if (who := f"character-{slug(person.name)}") not in taken:
            taken.add(who)
            people.append(person)
    return people


def add_people(
    root: Path, people: Sequence[Person], aliases: Mapping[str, Sequence[str]] = {}
) -> Outcome:
    """Adds these people to the bible, after a snapshot.

    `aliases` are more names for characters that the bible has already.
    """
    with changing(root) as change:
        known = Book(change.files).bible.by_id
        for person in people:
            path = stage_entry(change, Character.kind, person.name)
            set_fields(change, path, {"aliases": person.aliases})
        for who, names in aliases.items():
            add_items(change, known[who].document.file, "aliases", names)
        if not change.written:
            return Outcome("No one was added.")
        keep_index(change, Book(change.view()), Character)
        undo = _snapshot(change, "before-suggest", "bible suggest")
    merged = f", and more names for {len(aliases)}" if aliases else ""
    next_step = "Next: `vellum chapter sync` fills in each chapter's cast."
    added = f"Added {counted(len(people), 'character')}{merged}."
    return Outcome(f"{added} {undo} {next_step}", change.written)


def _snapshot(change: Change, stem: str, command: str) -> str:
    """Stages a snapshot, and returns the sentence that says how to go back to it."""
    return f"`vellum snapshot restore {stage_snapshot(change, stem, command)}` undoes it."


def proposals(book: Book, numbers: Sequence[int]) -> list[CastProposal]:
    """What `chapter sync` would change, for each of these chapters that needs it."""
    names = names_to_replace(book, numbers)
    if files := {book.chapter(n).file: with_ids(book, book.chapter(n), names[n]) for n in names}:
        book = Book(book.files.overlaid(files))
    prose = ProseScans(book)
    chapters = (c for c in map(book.chapter, numbers) if not c.document.problem)
    made = (_proposal(prose, chapter, names.get(chapter.number, {})) for chapter in chapters)
    return [each for each in made if each.replaced or each.added or each.words is not None]


def _proposal(prose: ProseScans, chapter: Chapter, replaced: Replacements) -> CastProposal:
    if not chapter.has_prose:
        return CastProposal(chapter, replaced, {}, None)
    lists = _unlisted_characters(prose, chapter) if prose.is_english(chapter) else {}
    wrong = {bad.name for bad in chapter.bad_fields}
    added = {
        field: ids
        for field, ids in lists.items()
        if (ids or not chapter.states(field)) and wrong.isdisjoint(lists)
    }
    words = chapter.prose.words
    return CastProposal(chapter, replaced, added, None if words == chapter.word_count else words)


def _unlisted_characters(prose: ProseScans, chapter: Chapter) -> dict[str, list[str]]:
    """The ids that the chapter's `characters` and `mentions` lack, by field."""
    sightings = prose.sightings(chapter)
    present, named = [], []
    for who in dict.fromkeys((chapter.pov, *sightings.candidates)):
        if who not in prose.characters or who in chapter.characters:
            continue
        seen = sightings.of(who)
        # Someone whom the author listed in `mentions` counts as present only if they speak.
        here = who == chapter.pov or is_present(seen, sure=who in chapter.mentions)
        if here and not is_gone(prose.characters[who].entry, who, chapter):
            present.append(who)
        elif seen and who not in chapter.mentions:
            named.append(who)
    return {"characters": present, "mentions": named}


def sync(root: Path, numbers: Sequence[int]) -> tuple[list[CastProposal], Outcome]:
    """Fills in these chapters' casts and word counts. Returns what it changed, and the outcome."""
    with changing(root) as change:
        book = Book(change.files)
        made = proposals(book, numbers)
        for chapter, replaced, added, words in made:
            if replaced:
                change.edit(chapter.file, with_ids(book, book.chapter(chapter.number), replaced))
            for field, ids in added.items():
                add_items(change, chapter.file, field, ids)
            if words is not None:
                set_fields(change, chapter.file, {"word-count": words})
        left = left_out(book, numbers, CAST_FIELDS)
        if not made:
            return made, Outcome(NOTHING_TO_ADD, findings=left)
        undo = _snapshot(change, "before-sync", "chapter sync")
    return made, Outcome(f"Updated {counted(len(made), 'chapter')}. {undo}", change.written, left)
