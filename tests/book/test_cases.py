"""Faults that writers have met in other tools, numbered as they were collected."""

import os
import re

import pytest

from tests.book.formats import DRAFT, every_format, member, pdf_pages, word_document
from tests.support import chapter, epubcheck
from vellum.core.checks.errors import VellumError
from vellum.core.formats.editing import set_fields
from vellum.core.storage.change import changing


def counted(book, number=1):
    return book.json(f"wordcount {number}").data["chapters"][0]


@pytest.mark.parametrize("frontmatter", ["", "---\ntitle: One\n---\n"])
def test_1_prose_between_two_rules_stays(book, frontmatter):
    book.write(chapter(1), frontmatter + "Ada ran.\n\n---\n\nThe mill burned.\n\n---\n\nDawn came.")
    assert (counted(book)["words"], counted(book)["scenes"]) == (7, [2, 3, 2])
    markdown, page, docx, pdf = every_format(book)
    assert "Ada ran.\n\n* * *\n\nThe mill burned.\n\n* * *\n\nDawn came." in markdown
    assert page.count("<hr/>") == 2
    assert "The mill burned." in page
    assert "Ada ran.\n#\nThe mill burned.\n#\nDawn came." in docx
    assert "Ada ran. * * * The mill burned. * * * Dawn came." in pdf


def test_2_frontmatter_is_neither_counted_nor_printed(book):
    saved = b"\xef\xbb\xbf---\r\nstatus: final\r\npivotal: true\r\n---\r\nSnow fell.\r\n"
    book.write(chapter(1), saved)
    assert counted(book)["words"] == 2
    assert book.json("state check").keys == ["reader:blind-chapter-01-missing"]
    assert "pivotal" not in "".join(every_format(book))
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
    assert not re.search("Bram|tide|<!--", "".join(every_format(book)))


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
    markdown, _, docx, pdf = every_format(empty, 2)
    spine = member(empty.path(f"{DRAFT}.epub"), "EPUB/package.opf")
    for text in (markdown, docx, pdf, spine):
        assert re.findall(r'(?:Text |idref="chapter-0?)(\d+)', text) == ["2", "10", "99", "100"]
    assert empty.json("ledger check").keys == [
        f"structure:chapter-{n:02d}-sequence" for n in (1, 3, 11)
    ]
    empty.write(chapter(2), "A twin.")
    [twin] = empty.json("export build --draft").findings
    assert "chapter-02.md and manuscript/chapters/chapter-2.md" in twin["issue"]


@pytest.mark.parametrize("mark", ["\n* * *\n", "\n***\n", "\n---\n", "\n#\n", "\n⁂\n", "---"])
def test_7_scene_breaks_stay(book, mark):
    book.set_prose(1, f"Dusk.\n{mark}\nDawn.")
    markdown, page, docx, pdf = every_format(book)
    assert counted(book)["words"] == 2
    assert "Dusk.\n\n* * *\n\nDawn." in markdown
    assert "<p>Dusk.</p>\n<hr/>\n<p>Dawn.</p>" in page
    assert "Dusk.\n#\nDawn." in docx
    assert "Dusk. * * * Dawn." in pdf


def test_8_quotes_face_the_right_way(book):
    speech = "'We left at six.\n\n'Nobody saw us.'"
    book.set_prose(1, speech)
    assert counted(book)["dialogue_ratio"] == 1
    book.set_prose(1, f"{speech}\n\nThe *Heron*'s mast, in '09.\n\n\"I didn't—\"\n\n”Odd“")
    _, *typeset = every_format(book)
    for text in typeset:
        for line in ("‘We left at six.", "‘Nobody saw us.’", "’s mast, in ’09.", "“I didn’t—”"):
            assert line in text
        assert "”Odd“" in text


def test_9_dash_dialogue_is_prose(book):
    book.set_prose(1, "— Já vou — disse Ana. — Espera.")
    assert (counted(book)["words"], counted(book)["dialogue_ratio"]) == (5, 0.6)
    lines = ["- Tu viens ?", "- Non.", "1984. A bad year.", "Indented."]
    book.set_prose(1, "\n\n".join(lines).replace("Indented", "\tIndented"))
    markdown, page, docx, pdf = every_format(book)
    assert "\\- Tu viens ?\n\n\\- Non.\n\n1984\\. A bad year.\n\nIndented." in markdown
    assert "\n".join(f"<p>{line}</p>" for line in lines) in page
    assert "\n".join(lines) in docx
    assert " ".join(lines) in pdf


def test_10_a_title_does_not_break_the_epub(book):
    book.replace("kb/story.md", "The Ferry", "Salt & Iron <Part 2>")
    book.replace(chapter(1), "Tide 1", "Salt & Iron <Part 2>")
    book.set_prose(1, "<Run now> cost $5 // #1 @dawn\f")
    assert book.json("export build --draft --epub").techniques == ["control-character"]
    markdown, page, docx, pdf = every_format(book)
    assert markdown.startswith("# Salt & Iron <Part 2>\n")
    assert "\\<Run now> cost $5 // #1 @dawn\n" in markdown
    assert "Salt &amp; Iron &lt;Part 2&gt;</h1>" in page
    assert "<p>&lt;Run now&gt; cost $5 // #1 @dawn</p>" in page
    for text in (docx, pdf):
        assert text.count("Salt & Iron <Part 2>") >= 2
        assert "<Run now> cost $5 // #1 @dawn" in text
    epubcheck(book.path("export/manuscript-draft.epub"))


@pytest.mark.parametrize("command", ["chapter reopen --all", "export build --epub --docx"])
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
        unread = ["reader:beta-stale"] if command == "readiness" else []
        assert (done.code, done.keys) == (1, ["frontmatter:chapter-02-unreadable", *unread])
    assert (book.path(chapter(2)).read_bytes(), counted(book, 3)["words"]) == (bytes(4096), 240)


def test_12_conflict_copies_are_named_and_left_alone(book):
    copies = [
        "chapter-03.sync-conflict-20260102-101500-ABCDEFG.md",
        "chapter-03 (conflicted copy).md",
    ]
    book.edit(
        {f"manuscript/chapters/{name}": "Stray words." for name in (*copies, "._chapter-03.md")}
    )
    before = book.snapshot()
    reported = {
        f["location"]["file"].rpartition("/")[2] for f in book.json("ledger check").findings
    }
    assert (reported, book.json("wordcount").data["total"]) == (set(copies), 1200)
    assert book.snapshot() == before
    assert "Stray" not in "".join(every_format(book, 3))
    book.ok("chapter move 3 1")
    assert all(book.read(f"manuscript/chapters/{name}") == "Stray words." for name in copies)


def test_12_a_write_never_replaces_a_file_that_changed_meanwhile(book):
    def edit_while_a_sync_arrives():
        with changing(book.root) as change:
            set_fields(change, chapter(3), {"status": "revised"})
            book.append(chapter(3), "From the laptop.")

    with pytest.raises(VellumError, match="changed on disk"):
        edit_while_a_sync_arrives()
    assert book.read(chapter(3)).endswith("From the laptop.")


def test_13_an_empty_book_or_selection_exports_nothing(book):
    book.ok("export build")
    before = book.snapshot()
    done = book.run("export build --epub --docx --pdf --chapters 7-9")
    assert done.code == 2
    assert "no chapter from 7 to 9" in done.err
    assert book.snapshot() == before
    for number in range(1, 6):
        book.path(chapter(number)).unlink()
    before = book.snapshot()
    for command in ("export build", "export build --draft"):
        done = book.run(command)
        assert done.code == 1
        assert "There are no chapters" in done.out
        assert book.snapshot() == before


def test_14_each_footnote_marker_leads_to_its_own_note(book):
    book.set_prose(1, "Ebb.[^1]\n\n[^1]: Low tide.")
    book.set_prose(2, "Flood.[^1]\n\n[^1]: High tide.")
    markdown, page, _, pdf = every_format(book, 2)
    assert re.search(r"Flood\.(\[\^\S+\])\n\n\1: High tide", markdown)
    assert len(set(re.findall(r"\[\^\S+\]", markdown))) == 2
    assert re.search(r'href="#([\w-]+)".*<aside id="\1".*High tide', page, re.DOTALL)
    text, notes = (
        member(book.path(f"{DRAFT}.docx"), f"word/{n}.xml") for n in ("document", "footnotes")
    )
    for word, note in (("Ebb", "Low tide"), ("Flood", "High tide")):
        note_id = re.search(rf'{word}.*?footnoteReference w:id="(\d+)"', text)[1]
        assert note in re.search(f'<w:footnote w:id="{note_id}">.*?</w:footnote>', notes)[0]
        assert re.search(f"{word}.*{note}", pdf)


def test_15_an_excerpt_keeps_its_numbers_and_changes_no_file(book):
    pytest.importorskip("typst")
    before = book.snapshot()
    book.ok("export build --epub --docx --pdf --chapters 2-4")
    after = book.snapshot()
    own = [path for path in (*before, *after) if not path.startswith(("export", ".vellum"))]
    assert [after.get(path) for path in own] == [before.get(path) for path in own]
    epub = book.path("export/manuscript.epub")
    for text in (
        book.read("export/manuscript.md"),
        member(epub, "EPUB/title.xhtml") + member(epub, "EPUB/nav.xhtml"),
        "\n".join(p.text for p in word_document(book.path("export/manuscript.docx")).paragraphs),
        "\n".join(pdf_pages(book.path("export/manuscript.pdf"))),
    ):
        assert set(re.findall(r"Chapter (\d)", text)) == {"2", "3", "4"}
        assert "Excerpt:chapters2–4" in text.replace(" ", "")
        assert "\nEND" not in text


def test_the_dashes_and_spaces_of_an_ebook_can_be_printed(book):
    book.set_prose(1, "Lord B⸺ wrote\u2060—so\u200a\u2060…\u00a0to Lady ⸻.")
    *_, pdf = every_format(book)
    assert "Lord B—— wrote" in pdf
    assert "Lady ———." in pdf
