"""A book whose every word is different, so that a test knows exactly how much it has changed.

It has five chapters of 400 words: four scenes of five paragraphs of twenty words. So two texts are
near within 50 words, a beta read lapses past 400, and a blind one past 80.
"""

import itertools
import os
import random
from pathlib import Path

from tests.book.readers import fill, issue, record, saying
from tests.support import Project, chapter, outline

BREAK = "* * *"
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def made_up_words():
    """Yields words that never repeat, in the same order each time."""
    chance, given = random.Random(0), set()
    while True:
        word = "".join(chance.choices(_SYLLABLES, k=3))
        if word not in given:
            given.add(word)
            yield word


class Novel(Project):
    def __init__(self, root):
        super().__init__(root)
        self._words = made_up_words()

    def configure(self, **settings):
        super().configure(**{"carry_limit": 0.02, **settings})

    def words(self, count):
        return list(itertools.islice(self._words, count))

    def paragraph(self, words=20):
        return " ".join(self.words(words)) + "."

    def add_chapter(self, number, paragraphs, *, is_pivotal=False):
        self.write(
            chapter(number),
            f"---\ntitle: Tide {self.words(1)[0]}\nnumber: {number}\nstatus: final\n"
            "pov: character-ada\ncharacters: [character-ada]\nmentions: []\npromises-advanced: []\n"
            "word-target: none\nword-count: 400\n---\n",
        )
        self.put(number, paragraphs)
        pivotal = str(is_pivotal).lower()
        self.write(
            outline(number), f"---\nchapter: {number}\napproved: true\npivotal: {pivotal}\n---\n"
        )

    def add_matter(self, name, words, fields=""):
        """Writes a page of back matter, and returns its file."""
        file = f"manuscript/back-matter/{name}.md"
        prose = "\n\n".join(self.paragraph() for _ in range(words // 20))
        self.write(file, f"---\ntitle: {name.capitalize()}\n{fields}\n---\n\n{prose}\n")
        return file

    # Editing by hand. A paragraph's place counts the scene breaks, which are at 5, 11 and 17.

    def get(self, number):
        return self.read(chapter(number)).partition("\n---\n")[2].strip().split("\n\n")

    def put(self, number, paragraphs):
        self.set_prose(number, "\n\n".join(paragraphs))

    def reword(self, number, words, start=0):
        """Changes this many words, the first five of each paragraph from `start` on."""
        paragraphs = self.get(number)
        for at in range(start, len(paragraphs)):
            if words and paragraphs[at] != BREAK:
                count = min(words, 5)
                paragraphs[at] = " ".join(self.words(count) + paragraphs[at].split()[count:])
                words -= count
        assert not words
        self.put(number, paragraphs)

    def insert(self, number, at, count=1):
        paragraphs = self.get(number)
        paragraphs[at:at] = [self.paragraph() for _ in range(count)]
        self.put(number, paragraphs)

    def cut(self, number, at, count=1):
        paragraphs = self.get(number)
        self.put(number, paragraphs[:at] + paragraphs[at + count :])
        return paragraphs[at : at + count]

    def paste(self, number, at, paragraphs):
        own = self.get(number)
        self.put(number, own[:at] + paragraphs + own[at:])

    # Readers

    def send(self, subject, reader, *options):
        """Makes a packet, and returns its answer form."""
        return issue(self, subject, reader, *options)[2]

    def receive(self, subject, reader, form, score=None, **fields):
        done = record(self, subject, reader, fill(self, form, score, **fields))
        assert done.code != 2, done.out
        return done

    def beta(self, reader, score=None, *options, **fields):
        return self.receive("beta", reader, self.send("beta", reader, *options), score, **fields)

    def says(self, reader, subject, verdict):
        """A person gives a verdict on `blind N` or on `changes`."""
        return self.receive(subject, reader, self.send(subject, reader), verdict=verdict)

    def model(self, subject, verdict, name="one", more=""):
        """A command gives a verdict. Commands of different names are different readers."""
        score = 5 if verdict == "REVISE" and not more else 8
        axes = ", ".join(
            f"{axis}: {score}" for axis in ("voice", "structure", "depth", "specificity", "reader")
        )
        reply = f"---\nverdict: {verdict}\naxes: {{{axes}}}\n{more}\n---\nNotes."
        settings = Path(os.environ["VELLUM_CONFIG"])
        settings.write_text(f"[readers.{name}]\ncommand = {saying(reply)}\n")
        done = self.json(f"read run {subject} --reader {name}")
        assert done.code != 2, done.out
        return done

    def carry(self):
        return self.json("read carry --all --reason Small")

    # What vellum says

    def shut_by(self, *options):
        """The reasons for which the export is refused, such as `beta-stale`. None if it is made."""
        done = self.json("export build", *options)
        assert done.code == (1 if done.findings and "blocker" in done.out else 0), done.out
        blockers = (each for each in done.findings if each["severity"] == "blocker")
        return sorted({each["key"].removeprefix("reader:") for each in blockers})

    def carries(self):
        """Whether the export, which is shut, opens on the author's signature alone."""
        assert self.shut_by()
        self.carry()
        return not self.shut_by()

    def unread(self):
        """The kinds of change that are unread."""
        return sorted({each["change"] for each in self.ok("read coverage")["passages"]})


def start_novel(root):
    """A novel that has no chapters yet."""
    novel = Novel(root)
    novel.configure()
    novel.write("kb/story.md", "---\ntitle: The Ferry\nauthor: A Model\n---\n")
    novel.write(
        "kb/characters/character-ada.md",
        "---\nid: character-ada\ntype: character\nname: Ada\nstatus: alive\n---\n",
    )
    return novel


def write_novel(root, pivotal=None):
    novel = start_novel(root)
    for number in range(1, 6):
        paragraphs = [BREAK if at % 6 == 5 else novel.paragraph() for at in range(23)]
        novel.add_chapter(number, paragraphs, is_pivotal=number == pivotal)
    return novel
