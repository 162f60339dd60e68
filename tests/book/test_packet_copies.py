"""A packet as a Word document or an EPUB: what it holds, and what it must not."""

import zipfile
from uuid import UUID

import pytest

from tests.book.formats import member, picture, word_document
from tests.book.readers import answer
from tests.support import chapter, epubcheck, prose

QUESTION = "Did you trust <Bram> 🙂 & “Ada”?"
KINDS = ("docx", "epub")


def packet(book, subject, kind, *options):
    made = book.ok(f"read packet {subject} --as {kind} --reader Ann", *options)
    (file,) = (path for path in made["written"] if path.startswith("work/packets/"))
    assert f"Send {file.rpartition('/')[2]} to Ann" in made["message"]
    return book.path(file)


def everything_in(path):
    with zipfile.ZipFile(path) as archive:
        return "\n".join(n + archive.read(n).decode(errors="replace") for n in archive.namelist())


@pytest.fixture
def private(book):
    """A book with a picture, a footnote, and much that no reader may see."""
    book.replace("kb/story.md", "author:", "contact: 12 Secret Lane\nauthor:")
    book.write("manuscript/pictures/secret-killer.png", picture())
    for number in (3, 4):
        shown = "She looked.[^a] <!-- Secret plan -->\n\n![A map](../pictures/secret-killer.png)"
        book.set_prose(number, f"{prose(number)}\n\n{shown}\n\n[^a]: At low tide.")
    return book


def test_a_word_copy_opens_with_the_request_and_ends_with_the_questions(private):
    path = packet(private, "beta", "docx", "--question", QUESTION)
    lines = [paragraph.text.strip() for paragraph in word_document(path).paragraphs]
    assert lines[:2] == ["The Ferry", "A Model"]
    assert lines[3].startswith("Read this as you would any book")
    last_page = lines[lines.index("Your answers") :]
    assert f"Question 1. {QUESTION}" in last_page
    assert last_page[-1] == "Notes:"
    (code,) = (line.split()[-1] for line in last_page if line.startswith("Packet code:"))
    assert f"<vt:lpwstr>{code}" in member(path, "docProps/custom.xml")
    assert sum(line.startswith("Ada crossed") for line in lines) == 5 * 24
    assert "At low tide." in member(path, "word/footnotes.xml")
    assert "secret" not in everything_in(path).lower()


def test_an_epub_is_valid_and_ends_with_the_questions(private):
    path = packet(private, "beta", "epub", "--question", QUESTION)
    assert "Read this as you would any book" in member(path, "EPUB/title.xhtml")
    assert "&lt;Bram&gt; 🙂 &amp; “Ada”?" in member(path, "EPUB/answers.xhtml")
    assert '<itemref idref="answers"/>\n</spine>' in member(path, "EPUB/package.opf")
    assert "answers.xhtml" in member(path, "EPUB/nav.xhtml")
    assert "secret" not in everything_in(path).lower()
    epubcheck(path)


@pytest.mark.parametrize("kind", KINDS)
def test_a_blind_copy_tells_nothing_of_the_book(private, kind):
    held = everything_in(packet(private, "blind 4", kind))
    assert "bridge 4x0 " in held
    assert "How the chapter before ended" in held
    assert "bridge 3x23 " in held
    for withheld in ("The Ferry", "A Model", "Tide 3", "bridge 2x", "bridge 5x", "ecret"):
        assert withheld not in held


@pytest.mark.parametrize("subject", ["changes", "beta --since"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_of_changes_holds_only_those(book, subject, kind):
    assert answer(book, "beta", "Ann", 8).code == 0
    book.replace(chapter(2), "2x7 and counted the grey", "2x7 and counted the scarlet")
    book.write("manuscript/pictures/map.png", picture())
    book.append(chapter(2), "\n![A map](../pictures/map.png)\n")
    path = packet(book, subject, kind)
    held = everything_in(path)
    struck = "<del>grey" if kind == "epub" else '"OldWords"/></w:rPr><w:t xml:space="preserve">grey'
    assert struck in held
    assert "scarlet" in held
    assert ".png" in held
    assert "bridge 2x1 " not in held
    assert "bridge 1x" not in held
    if (subject, kind) == ("changes", "epub"):
        epubcheck(path)


def test_the_command_says_which_kind_suits_whom(book):
    message = book.ok("read packet beta")["message"]
    assert "For an iPhone, put it on any static web host" in message
    assert "--as docx" in message
    assert book.run("read packet beta --as pdf").code == 2


def test_two_packets_whose_ids_begin_alike_get_different_names(book, monkeypatch):
    ids = (UUID(f"a597{digit}000-0000-4000-8000-000000000000") for digit in range(9))
    monkeypatch.setattr("uuid.uuid4", lambda: next(ids))
    first, second = (book.ok("read packet beta --reader Ann")["written"][0] for _ in range(2))
    assert first == "work/packets/beta-ann-a597.html"
    assert second == "work/packets/beta-ann-a5971.html"
