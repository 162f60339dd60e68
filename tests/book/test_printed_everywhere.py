"""Nothing that an author reads gives a file's number as the chapter's.

The book here prints numbers that no file has, so any small number beside "chapter" is a slip.
"""

import ast
import re

import pytest

from tests.book.labelled import label
from tests.book.readers import answer
from tests.support import REPO, chapter, outline, prose
from tests.tui.driving import in_loop, opened
from vellum.core.storage.files import Files
from vellum.desks.book.writing.guard import objections
from vellum.desks.guard import Write

LABELS = ("Prologue", "Chapter Forty-One", "Chapter Forty-Two", "Chapter 43", "XLIV")
SLIP = re.compile(
    r"""
      \b (?: chapters? | ch | blind | outline ) [ ] \d \b (?! , \d{3} )
    | `vellum [^`]* [ ] \d (?: -\d )? [ `]        # a bare number in a suggested command
    """,
    re.IGNORECASE | re.VERBOSE,
)
COMMANDS = (
    "status",
    "readiness",
    "provenance",
    "ledger check",
    "prose check",
    "wordcount",
    "debt list",
    "dismiss --list",
    "dismiss no:such --reason x --chapter 3",
    "state check 6",
    "state rebuild",
    "gate outline 3",
    "gate outline 7",
    "knowledge Ada --as-of 4",
    "pack 3",
    "pack 8",
    "style stats --baseline",
    "style baseline 2-3",
    "read diff beta",
    "read diff blind 2",
    "read carry beta --reason x",
    "read restore blind 2",
    "read packet blind 2",
    "read packet blind 8",
    "outline new",
    "outline new 2",
    "outline approve 2",
    "outline approve 8",
    "outline pivotal 2",
    "chapter new",
    "chapter new 2",
    "chapter accept 2",
    "chapter accept 4",
    "chapter accept 8",
    "chapter finalize 2-3",
    "chapter reopen 2",
    "chapter sync",
    "chapter insert 3",
    "chapter move 2 4",
    "chapter remove 3",
    "chapter join 2",
    "chapter split 2 --at 'bridge 2x9'",
    "chapter set 2 title=Ebb",
    "scene list",
    "snapshot restore kept 2",
    "bible set character-bram died-in=3",
    "bible rename character-ada Ida --prose --dry-run",
    "export build --draft --chapters 2-4",
)
# These put a number into words only for a label, or once they know that it is the printed one.
MAY_NUMBER = (
    "model/labels.py",
    "model/printed.py",
    "edition/names.py",
    "importing/updating/known_versions.py",
    "importing/projects/levels.py",  # The label of a chapter that only its scenes' names number.
    "reads/legend.py",
    "reads/packet/",
    "reads/awaiting.py",  # Only for a packet that printed the files' own numbers.
    "reads/mail/hearing.py",  # To read the number that a reader spelt out.
    "renumbering/files.py",
    "writing/chapters.py",
)


def entry(book, folder, kind, name, fields):
    book.write(
        f"kb/{folder}/{kind}-{name}.md",
        f"---\nid: {kind}-{name}\ntype: {kind}\nname: {name}\n{fields}\n---\n",
    )


@pytest.fixture
def troubled(book):
    """A book with a prologue, and with as many kinds of finding as will fit."""
    label(book, LABELS)
    answer(book, "beta", "Ann", 8, put_down_points="41")
    answer(book, "blind 4", "Ann", verdict="LOST")
    book.ok("snapshot take kept")
    book.edit(
        {
            chapter(2): ("word-target: none", "word-target: 900\npivotal: true"),
            chapter(3): ("status: final", "status: accepted"),
            chapter(4): ("[character-ada]", "[character-ada, character-bram]"),
            chapter(5): ("word-count: 240\n", ""),
            outline(3): ("approved: true", "approved: false"),
            "kb/characters/character-bram.md": ("alive\ndied-in: null", "deceased\ndied-in: 2"),
        }
    )
    twice = "The tide went out over the long grey flats and nobody in the town came down to see it."
    book.set_prose(4, f"{prose(4, 40)}\n\n{twice}\n\n“Wait,” said Bram.")
    book.set_prose(5, f"{prose(5)}\n\n{twice}")
    entry(book, "promises", "promise", "late", "status: planted\nplanted-in: 2\ntarget-by: 3")
    entry(book, "promises", "promise", "odd", "status: paid-off\nplanted-in: 4\npayoff-in: 2")
    entry(book, "questions", "question", "why", "status: open\nraised-in: 3\nanswered-in: 2")
    holders = "holders: [{character: character-ada, learned-in: 2, certainty: knows}]"
    entry(book, "knowledge", "knowledge", "tide", holders)
    return book


def slips(text):
    return [line for line in text.splitlines() if SLIP.search(line)]


@pytest.mark.parametrize("line", COMMANDS)
def test_no_command_gives_a_files_number_as_the_chapters(troubled, line):
    done = troubled.run(line)
    written = [*troubled.root.glob("state/*.md"), *troubled.root.glob("export/*.md")]
    said = "\n".join([done.out, done.err, *(path.read_text("utf-8") for path in written)])
    assert said.strip()
    assert slips(said) == []


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (outline(2), "She crosses", "He crosses"),
        (outline(3), "approved: false", "approved: true"),
        (chapter(2), "pivotal: true", "pivotal: false"),
        (chapter(3), "bridge 3x0", "river 3x0"),
    ],
)
def test_no_objection_of_a_hook_gives_a_files_number_as_the_chapters(troubled, path, old, new):
    before = Files(troubled.root)
    after = before.overlaid({path: troubled.read(path).replace(old, new).encode()})
    said = "\n".join(map(str, objections(Write(path, before, after))))
    assert "Chapter Forty" in said
    assert slips(said) == []


def test_an_excerpt_names_what_was_taken(book):
    label(book)
    by_file = book.ok("export build --draft --chapters 1-3")
    assert "Excerpt: Prologue and chapters 1–2" in by_file["message"]
    printed = book.ok("export build --draft --chapters printed:1-3")
    text = next(book.read(path) for path in printed["written"] if "manuscript" in path)
    assert "Excerpt: chapters 1–3" in text
    assert re.findall(r"bridge (\d)x0", text) == ["2", "3", "4"]


def test_a_dismissal_outlasts_a_change_of_labels(book):
    entry(book, "props", "prop", "key", "introduced-in: 4")
    book.replace(chapter(2), "mentions:", "custody: [prop-key]\nmentions:")
    book.ok("dismiss continuity:prop-key-custody --reason Foreseen")
    label(book)
    assert [each["status"] for each in book.ok("dismiss --list")["exemptions"]] == ["active"]


def test_json_keeps_the_files_numbers(book):
    listed = label(book).ok("wordcount printed:1")["chapters"]
    assert [(each["number"], each["label"]) for each in listed] == [(2, "Chapter One")]


@in_loop
async def test_no_screen_gives_a_files_number_as_the_chapters(troubled):
    async with opened(troubled) as user:
        seen = []
        for tab in "123456":
            await user.press(tab)
            for _ in range(5):
                seen += user.lines
                await user.press("down")
    assert "Chapter Forty-One" in "\n".join(seen)
    assert slips("\n".join(seen)) == []


@in_loop
async def test_a_number_in_the_app_is_the_printed_one_and_its_command_says_so(book):
    async with opened(label(book)) as user:
        await user.press("6", "d")
        await user.fill(chapters="Prologue, 1 - 2")
        assert "--chapters Prologue,printed:1-2" in user.screen


def test_no_message_is_built_from_the_word_chapter_and_a_number():
    """Use `chapter.name`, `book.chapter_name(number)` or `book.printed` instead."""
    found = []
    for folder in ("desks/book", "commands/book", "tui/book"):
        for path in (REPO / "vellum" / folder).rglob("*.py"):
            if not any(allowed in path.as_posix() for allowed in MAY_NUMBER):
                found += [f"{path.name}:{line}" for line in numbered_lines(path)]
    assert found == []


def numbered_lines(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        pieces = node.values[:-1] if isinstance(node, ast.JoinedStr) else ()
        for piece in pieces:
            if isinstance(piece, ast.Constant) and re.search(r"\b[Cc]hapters? $", piece.value):
                yield piece.lineno
