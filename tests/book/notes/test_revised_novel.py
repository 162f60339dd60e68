"""A thousand notes on a real novel, which is then revised at random. Each word's fate is known."""

import random
import re
from dataclasses import dataclass

import pytest

from tests.book.notes.marking import send_back
from tests.support import Project, chapter, shared
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.gathering import all_notes
from vellum.desks.book.notes.printed import printed_now
from vellum.desks.book.reads.remarks import Remark

WRAP = 72


@dataclass(eq=False)
class Word:
    text: str


def chapters_of(name):
    """A novel as chapters of paragraphs of sentences of words, with no markup."""
    text = re.sub(r"[_*\[\]#>-]", " ", shared(f"novels/{name}.txt").read_text(encoding="utf-8"))
    blocks = [" ".join(block.split()) for block in text.split("\n\n")]
    paragraphs = [
        [list(map(Word, each.split())) for each in re.split(r"(?<=[.!?]) ", block)]
        for block in blocks[60:1460]
        if re.search("[a-z]", block) and not block[0].isdigit()
    ]
    return [paragraphs[start : start + 100] for start in range(0, len(paragraphs), 100)]


def words_in(paragraph):
    return [word for sentence in paragraph for word in sentence]


def spelt(words):
    return " ".join(word.text for word in words)


def write(book, chapters):
    """Writes the chapters, wrapped. Returns each word's file, line, and offset in its paragraph."""
    places = {}
    for number, paragraphs in enumerate(chapters, 1):
        lines = ["---", f"title: Tide {number}", f"number: {number}", "status: draft", "---"]
        for words in filter(None, map(words_in, paragraphs)):
            lines += ["", ""]
            offset = 0
            for word in words:
                if len(lines[-1]) + len(word.text) > WRAP and word.text[0].isalpha():
                    lines.append("")
                lines[-1] = f"{lines[-1]} {word.text}".lstrip()
                places[word] = chapter(number), len(lines), offset
                offset += len(word.text) + 1
        book.write(chapter(number), "\n".join(lines) + "\n")
    return places


def mark(chapters, rng, count):
    """Selections from one word to a whole sentence. Returns the words of each, and the remarks."""
    marked, remarks = {}, []
    while len(remarks) < count:
        number = rng.randrange(len(chapters))
        sentence = rng.choice(rng.choice(chapters[number]))
        start = rng.choice((0, rng.randrange(len(sentence))))
        own = sentence[start : start + rng.choice((1, 2, 3, 6, 12, 200))]
        words = [word for paragraph in chapters[number] for word in words_in(paragraph)]
        at = words.index(own[0])
        before, after = spelt(words[:at][-40:])[-80:], spelt(words[at + len(own) :][:40])[:80]
        name, page = str(len(remarks)), f"chapter-{number + 1:02d}"
        remarks.append(Remark("confused", name, spelt(own), before, after, page, name))
        marked[name] = own
    return marked, remarks


def revise(chapters, rng):
    """Edits a tenth of the sentences, moves scenes, and splits paragraphs and chapters."""
    paragraphs = [paragraph for each in chapters for paragraph in each]
    vocabulary = [word.text for paragraph in paragraphs[:200] for word in words_in(paragraph)]
    for sentence in [each for paragraph in paragraphs for each in paragraph]:
        if rng.random() < 0.1:
            start = rng.choice((0, *(rng.randrange(len(sentence)) for _ in range(3))))
            old = sentence[start : start + rng.choice((0, 1, 2, 5, 200))]
            others = [text for text in vocabulary if text not in {word.text for word in old}]
            count = rng.choice((0, 1, 3, 8)) if old else 2
            sentence[start : start + len(old)] = map(Word, rng.sample(others, count))
    for _ in range(30):
        own = rng.choice(chapters)
        at = rng.randrange(len(own) - 1)
        if len(own[at]) > 2:
            own[at : at + 1] = own[at][:2], own[at][2:]
        else:
            own[at : at + 2] = [own[at] + own[at + 1]]
    for _ in range(8):
        source, target = rng.sample(chapters, 2)
        start = rng.randrange(len(source) - 20)
        scene = source[start : start + rng.randrange(4, 20)]
        del source[start : start + len(scene)]
        at = rng.randrange(len(target))
        target[at:at] = scene
    for _ in range(3):
        at = rng.randrange(len(chapters))
        half = len(chapters[at]) // 2
        chapters[at : at + 1] = chapters[at][:half], chapters[at][half:]


@pytest.mark.parametrize(
    ("novel", "seed"),
    [("hound-of-the-baskervilles", 1), ("pride-and-prejudice", 2), ("moby-dick", 3)],
)
def test_notes_stay_on_their_passages_and_none_is_exact_on_a_wrong_one(tmp_path, novel, seed):
    rng = random.Random(seed)
    book, chapters = Project(tmp_path / "book"), chapters_of(novel)
    book.write("kb/story.md", "---\ntitle: A Novel\nauthor: Someone\n---\n")
    write(book, chapters)
    marked, remarks = mark(chapters, rng, 1200)
    for at, reader in enumerate(("Ann", "Bo", "Sam")):
        send_back(book, reader, remarks[at::3])
    revise(chapters, rng)
    places = write(book, chapters)
    order = {word: at for at, word in enumerate(places)}

    loaded = Book.at(book.root)
    notes = all_notes(loaded)
    assert len(notes) == len(marked)
    surviving, found, wrong = 0, 0, []
    for note in notes:
        words, place = marked[note.text], note.place
        indexes = [order.get(word) for word in words]
        survives = None not in indexes and indexes[-1] - indexes[0] == len(words) - 1
        is_on_it = (
            survives
            and place.spans
            and ((place.file, place.line, place.spans[0].start) == places[words[0]])
        )
        surviving += survives
        found += bool(is_on_it and place.anchor == "exact")
        if place.anchor == "exact" and not is_on_it:
            wrong.append((note.quote, printed_now(loaded).words_at(place.spans), place))
    print(f"{found} of {surviving}")
    assert wrong == []
    assert surviving >= 1000
    assert found >= 0.98 * surviving
