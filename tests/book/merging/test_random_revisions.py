"""Both sides revise at random, the editor in a real DOCX, and the merge must lose nothing."""

import itertools
import os
import random
import re

import pytest

from tests.book.merging.editing import is_heading, sent
from tests.support import Project, chapter
from vellum.desks.book.model.book import Book

SEEDS = int(os.environ.get("VELLUM_MERGE_SEEDS", "12"))
DRESS = ["{}"] * 12 + ["{},", "*{}*", "_{}_", "<u>{}</u>", "**{}**", '"{}"', "{} --", "{}'s"]
DRESS += ["[{}](https://example.org/a)", "[[character-ada|{}]]", "{} <!-- private -->"]
WORD = re.compile(r"\b[bme]\d+x")


class Writer:
    """Makes words that occur nowhere else, so that each can be followed."""

    def __init__(self, letter, chance):
        self.chance = chance
        self._fresh = (f"{letter}{number}x" for number in itertools.count())

    def word(self):
        return next(self._fresh)

    def sentence(self, dress=("{}",)):
        words = [
            self.chance.choice(dress).format(self.word()) for _ in range(self.chance.randint(5, 12))
        ]
        return " ".join([*words, f"{self.word()}."])

    def block(self):
        kind = self.chance.randrange(12)
        if kind == 0:
            return f"```\n{self.sentence()}\n  {self.sentence()}\n\n{self.sentence()}\n```"
        if kind == 1:
            return f"> {self.sentence(DRESS)}\n> {self.sentence()}"
        if kind == 2:
            return f"* * *\n\n{self.sentence()}"
        return self.chance.choice((" ", "\n")).join(self.sentence(DRESS) for _ in range(2))


def started(root, chance):
    book, writer = Project(root), Writer("b", chance)
    book.write("kb/story.md", "---\ntitle: The Ferry\nauthor: A Model\n---\n")
    for number in range(1, 7):
        blocks = [writer.sentence(), *(writer.block() for _ in range(7))]
        if chance.random() < 0.5:
            blocks += [f"{writer.sentence()}[^1]", f"[^1]: {writer.sentence()}"]
        head = f"---\ntitle: {writer.word().title()}\nnumber: {number}\nword-target: none\n---\n\n"
        book.write(chapter(number), head + "\n\n".join(blocks) + "\n")
    return book


def revise_in_word(file, writer):
    chance = writer.chance
    for _ in range(chance.randint(3, 12)):
        everything = file.document.paragraphs
        headings = [each for each in everything if is_heading(each)]
        prose = [p for p in everything if WORD.search(p.text) and not is_heading(p)]
        one, other = chance.sample(prose, 2)
        heading = chance.choice(headings[1:])
        act = chance.choice(
            ["word"] * 8 + ["new", "cut", "move", "italics", "chapters", "chapters"]
        )
        if act in ("word", "italics"):
            run = chance.choice(
                [run for run in one.runs if WORD.search(run.text)] or [one.add_run(" e0x")]
            )
            old = chance.choice(WORD.findall(run.text))
            if act == "italics":
                run.italic = not run.italic
            else:
                new = chance.choice([writer.word(), f"{old} {writer.word()}", ""])
                run.text = run.text.replace(old, new)
        elif act == "new":
            one.insert_paragraph_before(writer.sentence())
        elif act == "cut":
            one._p.getparent().remove(one._p)
        elif act == "move":
            other._p.addprevious(one._p)
        else:
            restructure_in_word(file, writer, one, heading, chance.choice(headings))


def restructure_in_word(file, writer, paragraph, heading, other):
    act = writer.chance.choice(["split", "new", "join", "move", "retitle"])
    title = f"Chapter 9\n{writer.word().title()}"
    if act == "split":
        paragraph.insert_paragraph_before(title, "Heading 1")
    elif act == "new":
        heading.insert_paragraph_before(title, "Heading 1")
        heading.insert_paragraph_before(f"{writer.sentence()} {writer.sentence()}")
    elif act == "join":
        heading._p.getparent().remove(heading._p)
    elif act == "retitle":
        heading.runs[-1].text += f" {writer.word()}"
    elif other.text != heading.text:
        for each in file.section(heading.text):
            other._p.addprevious(each._p)


def revise_here(book, writer):
    chance = writer.chance
    for _ in range(chance.randint(3, 12)):
        count = len(Book.at(book.root).chapters)
        number, other = chance.sample(range(1, count + 1), 2)
        head, fence, text = book.read(chapter(number)).partition("\n---\n\n")
        blocks = re.split(r"\n\n(?=(?:[^`]*```[^`]*```)*[^`]*$)", text.strip("\n"))
        plain = [at for at, block in enumerate(blocks) if WORD.match(block) and "[^" not in block]
        act = chance.choice(["word"] * 8 + ["new", "cut", "move", "chapters", "chapters"])
        if len(plain) < 3:
            continue
        at = chance.choice(plain[1:])
        if act == "chapters":
            words = " ".join(WORD.findall(blocks[at])[:1])
            verbs = [f"move {number} {other}", f"split {number} --at {words}"]
            verbs += [f"join {min(number, other)}"] if count > 4 else []
            book.ok(f"chapter {chance.choice(verbs)}")
            continue
        if act == "word":
            at = chance.choice([n for n, block in enumerate(blocks) if WORD.search(block)])
            old = chance.choice(WORD.findall(blocks[at]))
            blocks[at] = blocks[at].replace(
                old, chance.choice([writer.word(), f"{old} {writer.word()}"])
            )
        elif act == "new":
            blocks.insert(at, writer.sentence(DRESS))
        elif act == "cut":
            del blocks[at]
        else:
            blocks.insert(chance.choice(plain), blocks.pop(at))
        book.write(chapter(number), head + fence + "\n\n".join(blocks) + "\n")


def text_of(book):
    files = sorted(book.path("manuscript").rglob("*.md"))
    return "\n\n".join(path.read_text(encoding="utf-8") for path in files)


def words_in(text):
    return set(WORD.findall(text.lower().replace("_", " ")))


def looks_in(file):
    """Each paragraph that the editor has, with its italics."""
    return {
        frozenset(words_in(p.text)): [(run.text, run.italic) for run in p.runs]
        for p in file.document.paragraphs
    }


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_word_is_lost_and_nothing_else_changes(tmp_path, seed):
    chance = random.Random(seed)
    book = started(tmp_path / "book", chance)
    base = text_of(book)
    file = sent(book)
    as_sent = looks_in(file)
    revise_in_word(file, Writer("e", chance))
    revise_here(book, Writer("m", chance))
    if chance.random() < 0.5:
        file.drop_bookmarks()
        sent(book)
    mine = text_of(book)
    theirs = "\n".join(paragraph.text for paragraph in file.document.paragraphs)
    command = f"import {file.save(tmp_path / 'draft (1).docx').as_posix()!r} --update"

    done = book.json(command)
    assert done.code == (1 if done.data["conflicts"] else 0), done.out
    merged = text_of(book)
    added = (words_in(mine) | words_in(theirs)) - words_in(base)
    prose = words_in(re.sub(r"(?m)^(title|#).*", "", mine)) & words_in(theirs)
    assert (added | prose) - words_in(merged) == set()
    assert merged.count("<!-- private -->") == mine.count("<!-- private -->")
    if not done.data["conflicts"]:
        body = re.sub(r"(?m)^(title|#).*|<!--.*?-->", "", merged).replace("_", " ")
        assert len(WORD.findall(body)) == len(set(WORD.findall(body)))
        in_word = {word for words in as_sent for word in words}
        cut = (in_word - words_in(theirs)) | (words_in(base) - words_in(mine))
        assert cut & words_in(body) == set()

    now = looks_in(file)
    untouched = {
        word for words, runs in as_sent.items() if now.get(words) == runs for word in words
    }
    for block in mine.split("\n\n"):
        block = block.strip("\n`").replace("[^1]", "").replace("[^2]", "")
        if words_in(block) and words_in(block) <= untouched and "title:" not in block:
            assert block in re.sub(r"\[\^\d+\]", "", merged) or "[^" in block

    before = book.snapshot()
    assert book.ok(command)["files"] == []
    assert book.snapshot() == before
