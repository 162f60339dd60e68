"""Does the prose agree with the bible about who is there, and how they are spelt?"""

from collections import Counter
from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted, slug
from vellum.desks.book.cast.scans import ProseScans
from vellum.desks.book.cast.sentence_roles import SentenceRole
from vellum.desks.book.cast.sightings import in_context
from vellum.desks.book.cast.spelling import near_misses
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.entries import Character
from vellum.desks.book.model.layout import VOCABULARY
from vellum.desks.book.proofing.word_lists import load_vocabulary
from vellum.desks.book.prose.scan import split_words

RARE = 2
"""A spelling is rare if the book has it this often, or has the name ten times as often."""
_NEVER_RARE = 6


def is_gone(character: Character, who: str, chapter: Chapter) -> bool:
    """Whether a character died before this chapter, and is not in its `flashback`."""
    died = character.died_in
    return died is not None and chapter.number > died and who not in chapter.flashback


def _key(chapter: Chapter, technique: str, name: str) -> str:
    return f"craft:{chapter.id}-{technique}-{slug(name.removeprefix('character-'))}"


@rule("dead-speaks", "continuity", Severity.WARNING, confidence="judgment")
def dead_speaks(reading: ProseScans, chapter: Chapter) -> Iterator[Fault]:
    """A character speaks or acts in the narration of a chapter after their `died-in`.

    Being spoken of is fine, and so is a sentence that looks back (“Selden had laughed”). For a
    memory, list them in the chapter's `flashback`; for a ghost, dismiss it. English only.
    """
    scan, sightings = reading.scan(chapter), reading.sightings(chapter)
    for who in sightings.candidates:
        page = reading.characters[who]
        if not is_gone(page.entry, who, chapter):
            continue
        if alive := [s for s in sightings.of(who) if s.role >= SentenceRole.ACTS]:
            start, end, role = alive[0]
            died = page.entry.died_in
            quote = in_context(scan, start, end)
            when = f"in {reading.book.chapter_name(died)}" if died else "before the story"
            does = "speaks" if role is SentenceRole.SPEAKS else "acts"
            more = f" (and {counted(len(alive) - 1, 'more time')})" if len(alive) > 1 else ""
            yield Fault(
                _key(chapter, "dead-speaks", who),
                scan.place(start, quote),
                f"{page.name} died {when} but {does} in {chapter.name}{more}: {quote}",
                f"Change the line, add {who} to `flashback`, or change `died-in`.",
                scope=chapter.number,
                facts=(died, len(alive)),
            )


@rule("cast-drift", "continuity", Severity.SUGGESTION, confidence="judgment")
def cast_drift(reading: ProseScans, chapter: Chapter) -> Iterator[Fault]:
    """A character speaks but is not in `characters`, or is named but is in neither list.

    The ledger knows a chapter by these lists. `vellum chapter sync` fills them in from the
    prose. English only.
    """
    scan, sightings = reading.scan(chapter), reading.sightings(chapter)
    if any(bad.name in ("characters", "mentions") for bad in chapter.bad_fields):
        return
    for who in sightings.candidates:
        if who in (*chapter.characters, *chapter.flashback, chapter.pov):
            continue
        page = reading.characters[who]
        seen = sightings.of(who)
        gone = is_gone(page.entry, who, chapter)
        speeches = [] if gone else [s for s in seen if s.role is SentenceRole.SPEAKS]
        if speeches or (seen and who not in chapter.mentions):
            start, end, _ = (speeches or seen)[0]
            if speeches:
                issue = f"speaks in {chapter.name} but is not in its `characters`"
            else:
                issue = f"is named in {chapter.name} but is in neither `characters` nor `mentions`"
            yield Fault(
                _key(chapter, "cast-drift", who),
                scan.place(start, scan.text[start:end]),
                f"{page.name} {issue}.",
                f"Run `vellum chapter sync {chapter.argument} --write`.",
                scope=chapter.number,
                facts=bool(speeches),
            )


@rule("name-drift", "continuity", Severity.WARNING, confidence="judgment")
def name_drift(reading: ProseScans, chapters: Iterable[Chapter]) -> Iterator[Fault]:
    """A rare capitalised word is a near miss of a character's name: `Stapelton`, `Katherine`.

    If it is someone else, add them to the bible; if it is spelt right, put it in `kb/vocab.md`.
    Plurals, and words that the book also has in lower case, are left alone. English only.
    """
    misses = [
        (chapter, miss)
        for chapter in chapters
        for miss in reading.scan(chapter).remember(near_misses, reading.names)
    ]
    if not misses:
        return
    book = reading.book
    titles = (page.name for page in book.bible.pages)
    spelt_right = {*split_words(" ".join((book.story.title, *titles)).lower())}
    spelt_right |= load_vocabulary(book.files).words
    wanted = {w for _, miss in misses for w in (miss.word, miss.word.lower(), miss.name)}
    uses = Counter[str]()
    for scan in reading.scans.values():
        uses.update({word: scan.counts[word] for word in scan.counts.keys() & wanted})
    for chapter, (word, name, offset, is_name) in misses:
        times = uses[word]
        is_rare = times <= RARE or (times < _NEVER_RARE and times * 10 <= uses[name])
        is_word = uses[word.lower()] and not is_name
        if is_rare and not is_word and not spelt_right.issuperset(split_words(word.lower())):
            yield Fault(
                _key(chapter, "name-drift", word),
                reading.scan(chapter).place(offset, word),
                f"“{word}” looks like a slip for “{name}”.",
                f"Correct it, or list it in {VOCABULARY} if it is spelt right.",
                scope=chapter.number,
                facts=name,
            )
