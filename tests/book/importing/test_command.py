"""What `vellum import` writes, and what it refuses."""

import io
import zipfile

import pytest

from tests.support import chapter
from vellum.core import limits

TEXT = "Chapter 1\n\nSnow fell on the town.\n\nChapter 2\n\nIt lay for a week.\n"


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def locked():
    data = bytearray(zipped({"word/document.xml": "<document/>"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def test_frontmatter_is_complete_and_no_outline_is_approved(bring):
    project = bring(TEXT, options="--title Snow --genre mystery --status revised").project
    assert project.read(chapter(2)) == (
        '---\ntitle: ""\nlabel: "Chapter 2"\nnumber: 2\nstatus: revised\npov: omniscient\n'
        "characters: []\nmentions: []\npromises-advanced: []\nword-target: none\nword-count: 5\n"
        "---\n\nIt lay for a week.\n"
    )
    assert "title: Snow\n" in project.read("kb/story.md")
    assert not list(project.path("work/outline").iterdir())


def test_a_dry_run_writes_nothing(empty):
    empty.write("draft.txt", TEXT)
    before = empty.snapshot()
    assert len(empty.ok("import draft.txt --into new --dry-run")["chapters"]) == 2
    assert empty.snapshot() == before


def test_it_never_overwrites(book):
    book.write("draft.txt", TEXT)
    before = book.snapshot()
    done = book.run("import draft.txt")
    assert done.code == 2
    assert "--update" in done.err
    assert book.snapshot() == before


def test_a_book_just_started_keeps_its_title(empty):
    empty.ok("init --title Mine")
    empty.write("draft.txt", f"Other\n\nby Ada Model\n\n{TEXT}")
    assert empty.ok("import draft.txt")["title"] == "Mine"
    assert 'title: Mine\nauthor: "Ada Model"\n' in empty.read("kb/story.md")


def test_split_says_how_a_heading_begins(empty, bring):
    text = "Log 4\nSnow fell.\n\nIt lay.\n\nLog 9\nIt thawed."
    empty.write("draft.txt", text)
    done = empty.run("import draft.txt --split Day")
    assert done.code == 2
    assert "No line matches --split" in done.err
    assert list(empty.snapshot()) == ["draft.txt"]
    assert [c["label"] for c in bring(text, options=r"--split 'Log \d'").data["chapters"]] == [
        "Log 4",
        "Log 9",
    ]
    assert "not a regular expression" in empty.run("import draft.txt --split '('").err


def test_a_folder_goes_in_natural_order(empty, bring):
    empty.edit({f"chapter-{n}.md": f"Text {n}." for n in (100, 2, 99, 10)})
    empty.edit({"prologue.txt": "Before.", "Acknowledgments.md": "Thanks.", "plan.pdf": "%PDF"})
    empty.edit({"chapter-2 (conflicted copy).md": "Old.", "._chapter-2.md": b"\0"})
    brought = bring(empty.root)
    assert [brought.body(n) for n in range(1, 6)] == [
        "Before.",
        *(f"Text {n}." for n in (2, 10, 99, 100)),
    ]
    found = [finding["technique"] for finding in brought.data["findings"]]
    assert found == ["import-left-out"] * 2 + ["import-numbering"] * 2
    assert [page["label"] for page in brought.data["matter"]] == ["Acknowledgments"]
    empty.write("chapter-02.md", "A twin.")
    done = empty.run("import . --into ../other")
    assert done.code == 2
    assert "chapter-02.md and chapter-2.md" in done.err


def test_a_folder_keeps_parts_titles_and_frontmatter(empty, bring):
    empty.write("Part 1/01-the-ferry.md", "---\npov: character-ada\nnumber: 9\n---\nIt left.")
    empty.write("Part 2/01.md", "# Chapter 2\n\n## Ash\n\nIt sank.")
    brought = bring(empty.root)
    first, second = brought.book.chapters.values()
    assert (first.title, first.label, first.pov, first.stated_number) == (
        "The ferry",
        "",
        "character-ada",
        1,
    )
    assert (second.label, second.title, brought.parts) == ("Chapter 2", "Ash", ["Part 1", "Part 2"])


DRM = '<encryption><EncryptionMethod Algorithm="aes128-cbc"/></encryption>'


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("old.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "old Word file"),
        ("secret.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        ("locked.docx", locked(), "encrypted"),
        ("cut.docx", zipped({"word/document.xml": "<document/>"})[:40], "damaged"),
        ("empty.epub", b"", "damaged"),
        ("other.docx", zipped({"a": "b"}), "has no word/document.xml"),
        ("torn.docx", zipped({"word/document.xml": "<document><body>"}), "damaged"),
        ("big.docx", zipped({"word/document.xml": bytes(2 * limits.MEGABYTE)}), "limit of 1 MB"),
        ("bought.epub", zipped({"META-INF/encryption.xml": DRM}), "DRM"),
        ("draft.pages", b"x", "imports .txt"),
        ("blank.txt", b"\n\n", "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused(empty, monkeypatch, name, data, cause):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    empty.write(name, data)
    done = empty.run("import", name)
    assert (done.code, list(empty.snapshot())) == (2, [name])
    assert name in done.err
    assert cause in done.err
