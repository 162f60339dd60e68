"""`vellum import --update --read-by`."""

import io
import zipfile

import pytest

from tests.book.readers import answer
from tests.book.test_reader_commands import book as book
from tests.support import chapter, prose

TRACKED = (
    '{0}</w:t></w:r><w:del w:id="{1}1" w:author="Eve"><w:r><w:delText xml:space="preserve"> and'
    '</w:delText></w:r></w:del><w:ins w:id="{1}2" w:author="Eve"><w:r><w:t xml:space="preserve">'
    ' then</w:t></w:r></w:ins><w:r><w:t xml:space="preserve">'
)


@pytest.fixture
def revised(book):
    """Since the beta read, the author has changed chapters 1 and 4."""
    answer(book, "beta", "Ann", 8)
    book.replace(chapter(1), "1x3 and counted", "1x3 and “numbered”")
    book.replace(chapter(4), "4x3 and counted", "4x3 and *numbered*")
    return book


def send_back(book, *places, options=""):
    """Exports a Word file, and returns it with a tracked change after each of these words."""
    [sent] = (
        p for p in book.ok(f"export build --draft --docx {options}")["written"] if ".docx" in p
    )
    returned = io.BytesIO()
    with zipfile.ZipFile(book.path(sent)) as old, zipfile.ZipFile(returned, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            for number, place in enumerate(places if name == "word/document.xml" else (), 90):
                assert f"{place} and".encode() in data
                data = data.replace(f"{place} and".encode(), TRACKED.format(place, number).encode())
            new.writestr(name, data)
    book.write("back.docx", returned.getvalue())


def bring_in(book, options=""):
    return book.ok(f"import back.docx --update --read-by 'Eve Marsh' {options}")


def unread(book):
    return [passage["file"] for passage in book.ok("read coverage")["passages"]]


@pytest.mark.parametrize("way", ["accept", "reject"])
@pytest.mark.parametrize("places", [(), ("2x5", "4x7")])
def test_an_editor_closes_both_gates(revised, places, way):
    send_back(revised, *places)
    assert "Nothing is unread" in bring_in(revised, f"--changes {way}")["message"]
    assert revised.run("readiness").code == 0


def test_either_wording_is_read_also_when_the_file_was_already_brought_in(revised):
    send_back(revised, "1x3", "2x5")
    revised.ok("import back.docx --update")
    assert revised.run("readiness").code == 1
    bring_in(revised)
    revised.replace(chapter(1), "1x3 then", "1x3 and")
    assert unread(revised) == []


def test_a_title_that_ends_in_a_bracket_comes_back_whole(revised):
    revised.replace(chapter(2), "Tide 2", "Tide [Second Report]")
    send_back(revised, "2x5")
    bring_in(revised)
    assert unread(revised) == []
    revised.write("back.md", f"# Chapter 1: Ebb [First Report]\n\n{prose(1)}\n")
    assert (
        revised.ok("import back.md --into ../other")["chapters"][0]["title"] == "Ebb [First Report]"
    )


def test_a_rejected_change_may_be_taken_later(revised):
    send_back(revised, "2x5")
    bring_in(revised, "--changes reject")
    revised.replace(chapter(2), "2x5 and", "2x5 then")
    assert unread(revised) == []


def test_what_the_author_wrote_meanwhile_stays_unread(revised):
    send_back(revised, "2x5")
    revised.replace(chapter(3), "3x3 and counted", "3x3 and lost")
    done = bring_in(revised)
    assert done["read_by"] == {"name": "Eve Marsh", "unread": 1}
    assert "read carry beta" in done["message"]
    assert unread(revised) == [chapter(3)]


def test_an_excerpt_covers_only_its_pages(revised):
    revised.ok("export build --draft --docx")
    send_back(revised, "4x7", options="--chapters 3-5")
    bring_in(revised)
    assert unread(revised) == [chapter(1)]


def test_a_file_from_no_known_version_covers_its_own_text(revised):
    text = prose(1).replace("1x3 and counted", "1x3 and “numbered”")
    revised.write(
        "back.md", f"# Chapter 1: Tide 1\n\n{text}\n\n# Chapter 2: Tide 2\n\n{prose(2)}\n"
    )
    assert revised.ok("import back.md --update --read-by Eve")["base"] is None
    assert unread(revised) == [chapter(4)]


def test_an_editor_can_be_set_aside_and_never_becomes_the_author(revised):
    send_back(revised)
    bring_in(revised)
    assert revised.run("reader rename 'Eve Marsh' 'A Model'").code == 2
    revised.ok("reader set-aside 'Eve Marsh' --reason Skimmed")
    assert unread(revised) == [chapter(1), chapter(4)]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("--update --read-by 'a model'", 2),
        ("--update --read-by ''", 2),
        ("--read-by Eve", 2),
        ("--update --read-by Eve --dry-run", 0),
    ],
)
def test_nothing_is_recorded(revised, options, code):
    send_back(revised, "2x5")
    before = revised.snapshot()
    assert revised.run(f"import back.docx {options}").code == code
    assert revised.snapshot() == before
