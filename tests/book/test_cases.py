"""Faults that writers have met in other tools, numbered as they were collected."""

import os
import re
import zipfile

import pytest

from tests.support import chapter, epubcheck


def counted(book, number=1):
    return book.json(f"wordcount {number}").data["chapters"][0]


def exported(book, number=1):
    """The whole Markdown file, and the chapter's page in the EPUB."""
    book.ok("export build --draft --epub")
    with zipfile.ZipFile(book.path("export/manuscript-draft.epub")) as epub:
        return book.read("export/manuscript-draft.md"), epub.read(
            f"EPUB/chapter-{number:02d}.xhtml"
        ).decode()


@pytest.mark.parametrize("frontmatter", ["", "---\ntitle: One\n---\n"])
def test_1_prose_between_two_rules_stays(book, frontmatter):
    book.write(chapter(1), frontmatter + "Ada ran.\n\n---\n\nThe mill burned.\n\n---\n\nDawn came.")
    assert (counted(book)["words"], counted(book)["scenes"]) == (7, [2, 3, 2])
    markdown, page = exported(book)
    assert "Ada ran.\n\n* * *\n\nThe mill burned.\n\n* * *\n\nDawn came." in markdown
    assert (page.count("<hr/>"), "The mill burned." in page) == (2, True)


def test_2_frontmatter_is_neither_counted_nor_printed(book):
    saved = b"\xef\xbb\xbf---\r\nstatus: final\r\npivotal: true\r\n---\r\nSnow fell.\r\n"
    book.write(chapter(1), saved)
    assert counted(book)["words"] == 2
    assert book.json("state check").keys == ["reader:blind-chapter-01-missing"]
    assert "pivotal" not in "".join(exported(book))
    book.ok("chapter reopen 1")
    assert book.path(chapter(1)).read_bytes() == saved.replace(b"final", b"revised")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("— Vamos, disse Rui.", 3),
        ("She turned—too late.", 4),
        ("She turned--too late.", 4),
        ("a well-lit room", 3),
        ("“Wait—”", 1),
        ("* * *", 0),
        ("雨停了，Mara 走了。", 6),
        ("비가 그쳤다", 2),
    ],
)
def test_3_and_4_dashes_and_han_characters(book, text, words):
    book.set_prose(1, text)
    assert counted(book)["words"] == words


def test_5_private_notes_are_not_counted_or_shipped(book):
    book.set_prose(
        1, "He lied. <!-- Bram did it --> She knew. <!-- cut? -->\n\n%% fix\n\nthe tide %%\n\nRain."
    )
    assert counted(book)["words"] == 5
    assert not re.search("Bram|tide|<!--", "".join(exported(book)))


@pytest.mark.parametrize("rest", ["", " <!-- closed -->"])
def test_5_an_unclosed_comment_is_reported_and_swallows_nothing(book, rest):
    book.write(chapter(1), f"One.\n\n<!-- oops\n\nTwo three.{rest}")
    assert counted(book)["words"] == 4
    for command in ("export build", "export build --draft", "read packet beta"):
        done = book.json(command)
        lines = [
            f["location"]["line"] for f in done.findings if f["technique"] == "unclosed-comment"
        ]
        assert (done.code, lines) == (1, [3])


def test_6_chapters_go_by_number(empty):
    for number in (100, 2, 99, 10):
        empty.write(f"manuscript/chapters/chapter-{number}.md", f"Text {number}.")
    assert [c["number"] for c in empty.ok("wordcount")["chapters"]] == [2, 10, 99, 100]
    assert re.findall(r"Text (\d+)", exported(empty, 2)[0]) == ["2", "10", "99", "100"]
    assert empty.json("ledger check").keys == [
        f"structure:chapter-{n:02d}-sequence" for n in (1, 3, 11)
    ]
    empty.write(chapter(2), "A twin.")
    [twin] = empty.json("export build --draft").findings
    assert "chapter-02.md and manuscript/chapters/chapter-2.md" in twin["issue"]


@pytest.mark.parametrize("mark", ["\n* * *\n", "\n***\n", "\n---\n", "\n#\n", "\n⁂\n", "---"])
def test_7_scene_breaks_stay(book, mark):
    book.set_prose(1, f"Dusk.\n{mark}\nDawn.")
    markdown, page = exported(book)
    assert (counted(book)["words"], "Dusk.\n\n* * *\n\nDawn." in markdown) == (2, True)
    assert "<p>Dusk.</p>\n<hr/>\n<p>Dawn.</p>" in page


def test_10_a_title_does_not_break_the_epub(book):
    book.replace("kb/story.md", "The Ferry", "Salt & Iron <Part 2>")
    book.replace(chapter(1), "Tide 1", "Salt & Iron <Part 2>")
    book.set_prose(1, "<Run now> cost $5 // #1 @dawn\f")
    assert book.json("export build --draft --epub").techniques == ["control-character"]
    markdown, page = exported(book)
    assert markdown.startswith("# Salt & Iron <Part 2>\n")
    assert "\\<Run now> cost $5 // #1 @dawn\n" in markdown
    assert "Salt &amp; Iron &lt;Part 2&gt;</h1>" in page
    assert "<p>&lt;Run now&gt; cost $5 // #1 @dawn</p>" in page
    epubcheck(book.path("export/manuscript-draft.epub"))


@pytest.mark.parametrize("command", ["chapter reopen --all", "export build --epub"])
def test_11_an_interrupted_write_leaves_every_file_whole(book, monkeypatch, command):
    book.ok("export build")
    before = book.snapshot()

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    assert book.run(command).code == 130
    assert book.snapshot() == before


def test_11_a_chapter_of_nul_bytes_is_named_and_left_alone(book):
    book.write(chapter(2), bytes(4096))
    for command in ("readiness", "wordcount --write", "chapter finalize 2", "export build --draft"):
        done = book.json(command)
        assert (done.code, done.keys) == (1, ["frontmatter:chapter-02-unreadable"])
    assert (book.path(chapter(2)).read_bytes(), counted(book, 3)["words"]) == (bytes(4096), 240)


def test_13_an_empty_book_or_selection_exports_nothing(book):
    book.ok("export build")
    before = book.snapshot()
    done = book.run("export build --chapters 7-9")
    assert (done.code, "no chapter from 7 to 9" in done.err, book.snapshot()) == (2, True, before)
    for number in range(1, 6):
        book.path(chapter(number)).unlink()
    before = book.snapshot()
    for command in ("export build", "export build --draft"):
        done = book.run(command)
        assert (done.code, "There are no chapters" in done.out, book.snapshot()) == (
            1,
            True,
            before,
        )
