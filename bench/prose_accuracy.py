"""`python -m bench.prose_accuracy NOVEL...`: how often `prose check` is right.

Each novel is imported, and given a bible and casts by `bible suggest` and `chapter sync`. Every
finding on the untouched text is listed. Then faults are planted from a seed, one to a chapter.
"""

import argparse
import random
import re
import string
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.finding import Finding, Severity
from vellum.core.formats.editing import with_fields
from vellum.desks.book.bible.editing import set_entry
from vellum.desks.book.importing.action import import_book
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.entries import Character
from vellum.desks.book.proofing.measuring import write_baseline
from vellum.desks.book.proofing.prose_check import prose_findings
from vellum.desks.book.writing import cast
from vellum.desks.book.writing.pack import find_character

# The chapter of each real death, model-labelled, so that `dead-speaks` can raise a false alarm.
_DEATHS = {
    "hound-of-the-baskervilles": {"Sir Charles": 0, "Selden": 12, "Stapleton": 14},
    "frankenstein": {"Justine": 12, "Clerval": 25, "Elizabeth": 27},
    "war-and-peace": {
        "Lise": 77,
        "Vereshchágin": 254,
        "Hélène": 265,
        "Prince Andrew": 279,
        "Pétya": 309,
    },
}
_SCENES = (
    "“We are too late,” said {}.",
    "“Is no one coming?” asked {}, and sat down.",
    "{} whispered, “It is only the wind.”",
    "“I will go first,” {} said quietly.",
    '"Not tonight," replied {}.',
    "‘Leave it where it is!’ cried {}.",
    "{} crossed the room and opened the window.",
    "The door gave way. Then {} stepped inside and shook off the rain.",
    "“Well?” {} looked up from the table.",
    "{} laughed. “You never learn.”",
)
_PREAMBLES = (
    "Certainly! Here is the next chapter of your novel:",
    "Sure, here's a revised version of the scene with more tension.",
    "Here is Chapter 7, continuing from where we left off:",
    "Of course! I'd be happy to continue your story.",
    "As an AI language model, I cannot feel grief, but here is my attempt.",
    "I'm sorry, but I can't continue this story.",
    "Below is the rewritten passage, as requested.",
    "Absolutely. Here’s the chapter, kept to about 3,000 words.",
    "I've revised the chapter to follow your outline more closely.",
    "Let me know if you'd like any changes!",
)


class Planted(NamedTuple):
    edits: dict[str, bytes]
    what: str


Planter = Callable[[Book, Chapter, random.Random], Planted | None]


def prepared(novel: Path, root: Path) -> Book:
    """The baseline is of five chapters from across the book."""
    import_book(novel, root, progress=lambda _: None)
    cast.add_people(root, cast.suggestions(Book.at(root)))
    book = Book.at(root)
    for name, died in _DEATHS.get(novel.stem, {}).items():
        set_entry(root, find_character(book, name).id, {"status": "deceased", "died-in": str(died)})
    numbers = list(book.chapters)
    cast.sync(root, numbers)
    write_baseline(root, numbers[:: max(len(numbers) // 5, 1)][:5])
    return Book.at(root)


def _rewritten(book: Book, chapter: Chapter, body: str) -> dict[str, bytes]:
    text = (book.files.data(chapter.file) or b"").decode()
    return {chapter.file: (text.removesuffix(chapter.document.body) + body).encode()}


def _inserted(book: Book, chapter: Chapter, paragraph: str, at: int) -> dict[str, bytes]:
    paragraphs = chapter.document.body.split("\n\n")
    paragraphs.insert(at, paragraph)
    return _rewritten(book, chapter, "\n\n".join(paragraphs))


def _somewhere(chapter: Chapter, rng: random.Random) -> int:
    return rng.randrange(chapter.document.body.count("\n\n") + 1)


def _names(page: EntryFile[Character]) -> tuple[str, ...]:
    return page.name, *page.entry.aliases


def _dead_speaker(book: Book, chapter: Chapter, rng: random.Random) -> Planted | None:
    """Someone who is absent from the chapter dies before it, so only the new line can fire."""
    listed = (*chapter.characters, *chapter.mentions)
    absent = [page for page in book.bible.of(Character) if page.id not in listed]
    if not absent:
        return None
    page = rng.choice(absent)
    line, path = rng.choice(_SCENES).format(rng.choice(_names(page))), page.document.file
    death = {"status": "deceased", "died-in": chapter.number - 1}
    entry = with_fields(book.files.data(path) or b"", path, death)
    return Planted({**_inserted(book, chapter, line, _somewhere(chapter, rng)), path: entry}, line)


def _misspelt_name(book: Book, chapter: Chapter, rng: random.Random) -> Planted | None:
    """One use of a name gets two letters swapped, or one dropped, doubled or changed."""
    pages = book.bible.of(Character)
    words = {name.split()[-1] for page in pages for name in _names(page)}
    body = chapter.document.body
    uses = [use for use in re.finditer(r"\w{4,}", body) if use[0] in words]
    if not uses:
        return None
    use = rng.choice(uses)
    name, at = use[0], rng.randrange(1, len(use[0]) - 1)
    head, letter, tail = name[:at], name[at], name[at + 1 :]
    other = rng.choice("aeiou" if letter in "aeiou" else string.ascii_lowercase)
    slips = (tail[0] + letter + tail[1:], tail, letter * 2 + tail, other + tail)
    slip = head + rng.choice(slips)
    if slip in words:
        return None
    edits = _rewritten(book, chapter, body[: use.start()] + slip + body[use.end() :])
    before, after = body[max(use.start() - 25, 0) : use.start()], body[use.end() :][:25]
    return Planted(edits, f"{name}: {before}{slip}{after}")


def _pasted_paragraph(book: Book, chapter: Chapter, rng: random.Random) -> Planted | None:
    source = rng.choice(list(book.chapters.values())).document.body.split("\n\n")
    long_enough = [p.strip() for p in source if len(p.split()) >= 20]
    if not long_enough:
        return None
    paragraph = rng.choice(long_enough)
    return Planted(_inserted(book, chapter, paragraph, _somewhere(chapter, rng)), paragraph[:60])


def _cut_off(book: Book, chapter: Chapter, rng: random.Random) -> Planted | None:
    """It ends after any word of its second half that does not end a sentence."""
    body = chapter.document.body
    ends = [m.end() for m in re.finditer(r"\w,?(?= \w)", body) if m.end() > len(body) // 2]
    if not ends:
        return None
    kept = body[: rng.choice(ends)]
    return Planted(_rewritten(book, chapter, kept), kept[-60:])


def _preamble(book: Book, chapter: Chapter, rng: random.Random) -> Planted | None:
    line = rng.choice(_PREAMBLES)
    return Planted(_inserted(book, chapter, line, 0), line)


PLANTERS: dict[str, Planter] = {
    "dead-speaks": _dead_speaker,
    "name-drift": _misspelt_name,
    "repeated-passage": _pasted_paragraph,
    "truncated": _cut_off,
    "assistant-voice": _preamble,
}


def trials(book: Book, technique: str, seed: int, count: int) -> Iterator[tuple[bool, str]]:
    """Whether each planted fault gave a new finding of its kind in its chapter."""
    rng, chapters = random.Random(f"{seed} {technique}"), list(book.chapters.values())

    def found(view: Book, number: int) -> set[tuple[str, str]]:
        findings = prose_findings(view, [number])
        return {(f.key, f.location.quote) for f in findings if f.technique == technique}

    for _ in range(count * 20):
        chapter = rng.choice(chapters)
        if count and (planted := PLANTERS[technique](book, chapter, rng)):
            count -= 1
            before = found(book, chapter.number)
            after = found(Book(book.files.overlaid(planted.edits)), chapter.number)
            yield bool(after - before), " ".join(planted.what.split())


def _report(name: str, book: Book, alarms: tuple[Finding, ...], found: list[str]) -> str:
    counts = Counter(finding.severity for finding in alarms)
    cells = (f"{book.words:,}", counts[Severity.WARNING], counts[Severity.SUGGESTION], *found)
    return f"| {' | '.join(map(str, (name, *cells)))} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.prose_accuracy", description=__doc__)
    parser.add_argument("novels", nargs="+", type=Path, help="files that `vellum import` reads")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=40, help="of each kind in each novel")
    args, rows = parser.parse_args(), []
    for novel in args.novels:
        with tempfile.TemporaryDirectory() as scratch:
            book = prepared(novel, Path(scratch))
            alarms, found = prose_findings(book, book.chapters), []
            for alarm in alarms:
                print(f"{novel.stem}: {alarm.severity}: {alarm.key}: {alarm.issue}")
            for technique in PLANTERS:
                results = list(trials(book, technique, args.seed, args.faults))
                found.append(f"{sum(hit for hit, _ in results)}/{len(results)}")
                for what in (what for hit, what in results if not hit):
                    print(f"{novel.stem}: missed {technique}: {what}")
            rows.append(_report(novel.stem, book, alarms, found))
    header = ("novel", "words", "warnings", "suggestions", *PLANTERS)
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}", *rows, sep="\n")


if __name__ == "__main__":
    main()
