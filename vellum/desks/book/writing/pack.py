"""What a writer needs in hand to draft one chapter, and what a character knows by then."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import Document, load_plain
from vellum.core.wording import did_you_mean, listed, sentence_case, slug
from vellum.desks.book.bible.threads import Known, known_as_of
from vellum.desks.book.cast.names import who_is
from vellum.desks.book.cast.scans import ProseScans
from vellum.desks.book.cast.sightings import Sightings
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.entries import Character, Promise, Prop, Question
from vellum.desks.book.model.layout import VOCABULARY
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.scan import Scan
from vellum.desks.book.prose.text import Prose

VOICE = "kb/styles/voice.md"
TAIL_WORDS = 650
NOTES_LENGTH = 4000


class PackSection(NamedTuple):
    """One titled part of a pack, with the files that it was drawn from."""

    title: str
    text: str
    paths: tuple[str, ...]


class Mind(NamedTuple):
    """What one character knows, and does not know, as of a chapter."""

    knows: list[Known]
    lacks: list[Known]
    """What the reader has learned, and they have not or have only glimpsed."""


def find_character(book: Book, typed: str) -> EntryFile[Character]:
    """Finds a character by id, name or alias. Raises if the bible has no such person."""
    prose_scans = ProseScans(book)
    pages, wanted = prose_scans.characters, slug(typed)
    for who in (wanted, f"character-{wanted}"):
        if who in pages:
            return pages[who]
    found = who_is(typed, {who: (page.name, *page.entry.aliases) for who, page in pages.items()})
    if found is None:
        hint = did_you_mean(f"character-{wanted.removeprefix('character-')}", pages)
        fix = f"{hint}`vellum bible links` lists the ids."
        raise VellumError(f"The bible has no character {typed}.", fix)
    return pages[found]


def mind_of(book: Book, who: str, chapter: int) -> Mind:
    """What the character with this id knows and lacks, as of this chapter."""
    facts = known_as_of(book, chapter)
    lacks = [fact for fact in facts if fact.audience and fact.holders.get(who) != "knows"]
    return Mind([fact for fact in facts if who in fact.holders], lacks)


def pack(book: Book, number: int) -> list[PackSection]:
    """Gathers what a writer needs for a chapter.

    It shows the story as it stands before that chapter, so that nothing later leaks into it.
    """
    chapter, outline = book.chapters.get(number), book.outlines.get(number)
    if chapter is None and outline is None:
        name = sentence_case(book.chapter_name(number))
        fix = f"Start with `vellum outline new {book.printed.argument(number)}`."
        raise VellumError(f"{name} has no file and no outline.", fix)
    before = book.chapter_before(number)
    for holder in (chapter, outline, before):
        if holder and holder.document.problem:
            raise holder.document.problem
    cast = _cast(book, number)
    sections = (
        *_brief(book, number),
        *(_character_card(book, page, number) for page in cast),
        _section("open promises and questions", _open_threads(book, number)),
        _section("who knows what", _knowledge(book, number, [page.id for page in cast])),
        _section("props", _props(book, number, [page.id for page in cast])),
        *_notes(book),
        *([_tail(before)] if before else ()),
    )
    return [section for section in sections if section.text]


def _section(title: str, items: Iterable[tuple[str, Document]]) -> PackSection:
    rows = list(items)
    text = "\n".join(f"- {' '.join(line.split())}" for line, _ in rows)
    return PackSection(title, text, tuple(document.file for _, document in rows))


def _brief(book: Book, number: int) -> Iterator[PackSection]:
    chapter, outline = book.chapters.get(number), book.outlines.get(number)
    title = (chapter.title if chapter else "") or (outline.title if outline else "")
    if chapter:
        target = book.word_target(chapter)
    elif outline and outline.word_target is not None:
        target = outline.word_target
    else:
        target = book.default_word_target
    lines = (
        f"{book.story.title}, {book.chapter_name(number)}" + (f": {title}" if title else ""),
        f"Point of view: {book.bible.name_of(chapter.pov)}" if chapter and chapter.pov else "",
        f"Word target: {target}" if target else "",
        "" if outline and outline.approved else "Its outline is not approved.",
    )
    yield PackSection("chapter", "\n".join(filter(None, lines)), (chapter.file,) if chapter else ())
    if outline:
        text = book.files.load(outline.file, load_plain).body.strip()
        yield PackSection("scene brief", text, (outline.file,))


def _cast(book: Book, number: int) -> list[EntryFile[Character]]:
    """The characters whom the chapter lists or its outline names, or else the last chapter's."""
    prose_scans = ProseScans(book)
    ids: list[str] = []
    if chapter := book.chapters.get(number):
        ids += chapter.pov, *chapter.characters, *chapter.flashback, *chapter.mentions
    if outline := book.outlines.get(number):
        body = outline.document.body
        named = Sightings(Scan(outline.document, Prose(body)), prose_scans.names)
        ids += (who for who in named.candidates if named.of(who))
    if prose_scans.characters.keys().isdisjoint(ids) and (before := book.chapter_before(number)):
        ids += before.characters
    return [
        prose_scans.characters[who] for who in dict.fromkeys(ids) if who in prose_scans.characters
    ]


def _character_card(book: Book, page: EntryFile[Character], number: int) -> PackSection:
    entry = page.entry
    state = entry.status
    if entry.died_in is not None:
        when = f"in {book.chapter_name(entry.died_in)}" if entry.died_in else "before the story"
        state = f"died {when}" if entry.died_in < number else "alive"
        if entry.died_in == number:
            state += "; dies in this chapter"
    also = f"Also called {listed(entry.aliases)}." if entry.aliases else ""
    lines = (f"{page.name} ({state or 'unknown'}). {also}".strip(), _capped(page.document))
    return PackSection(
        f"character card: {page.id}", "\n\n".join(lines).strip(), (page.document.file,)
    )


def _capped(document: Document) -> str:
    body = document.body.strip()
    cut = f"{body[:NOTES_LENGTH]}… (the rest is in {document.file})"
    return body if len(body) <= NOTES_LENGTH else cut


def _open_threads(book: Book, number: int) -> Iterator[tuple[str, Document]]:
    def is_open(begun: int | None, ended: int | None, *, now: bool) -> bool:
        return (begun or 0) <= number and (now if ended is None else ended >= number)

    name_of = book.chapter_name
    for page in book.bible.of(Promise):
        promise = page.entry
        if is_open(promise.planted_in, promise.payoff_in, now=promise.is_open):
            beats = (
                f"planted in {name_of(promise.planted_in)}" if promise.planted_in else "",
                "pays off in this chapter" if promise.payoff_in == number else "",
                f"due by {name_of(promise.target_by)}" if promise.target_by else "",
            )
            said = ", ".join(filter(None, beats)) or promise.status
            yield f"{page.id}: {page.name} ({said})", page.document
    for asked in book.bible.of(Question):
        question = asked.entry
        if is_open(question.raised_in, question.answered_in, now=question.status == "open"):
            here = " (answered in this chapter)" if question.answered_in == number else ""
            yield f"{asked.id}: {asked.name}{here}", asked.document


def _knowledge(book: Book, number: int, cast: list[str]) -> Iterator[tuple[str, Document]]:
    facts, name_of = known_as_of(book, number - 1), book.bible.name_of
    known = {fact.page.id for fact in facts}
    for page, holders, audience in facts:
        if page.entry.superseded_by in known:
            continue
        who = [
            name_of(holder) if how == "knows" else f"{name_of(holder)} (half-glimpsed)"
            for holder, how in holders.items()
        ]
        if audience:
            who.append("the reader")
        unaware = [name_of(member) for member in cast if member not in holders]
        known_to = f"Known to {listed(who)}"
        not_to = f"; not to {listed(unaware, 'or')}" if unaware else ""
        yield f"{page.entry.statement or page.name} — {known_to}{not_to}.", page.document


def _props(book: Book, number: int, cast: list[str]) -> Iterator[tuple[str, Document]]:
    chapter = book.chapters.get(number)
    for page in book.bible.of(Prop):
        prop, custody = page.entry, page.entry.custody
        is_carried = custody.owner in cast and custody.status == "in-play"
        is_listed = chapter is not None and page.id in chapter.custody
        if is_listed or (is_carried and (prop.introduced_in or 0) <= number):
            past = [step for step in prop.history if (step.chapter or 0) < number]
            now = ", ".join(filter(None, (book.bible.name_of(custody.owner), custody.location)))
            where = now
            if len(past) < len(prop.history):  # Its present custody would give later events away.
                where = past[-1].change if past else ""
            yield f"{page.id}: {page.name}" + (f" — {where}" if where else ""), page.document


def _notes(book: Book) -> Iterator[PackSection]:
    for title, path in (("voice", VOICE), ("vocabulary", VOCABULARY)):
        if book.files.has(path):
            yield PackSection(title, _capped(book.files.load(path, load_plain)), (path,))


def _tail(chapter: Chapter) -> PackSection:
    """The end of a chapter, in whole paragraphs unless the last one alone is too long."""
    *earlier, tail = chapter.prose.as_read.split("\n\n")
    for paragraph in reversed(earlier):
        longer = f"{paragraph}\n\n{tail}"
        if count_words(longer) > TAIL_WORDS:
            break
        tail = longer
    words = count_words(tail)
    if words > TAIL_WORDS:
        tail = "…" + tail[-len(tail) * TAIL_WORDS // words :]
    return PackSection(f"previous-chapter tail ({chapter.file})", tail, (chapter.file,))
