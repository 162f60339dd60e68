import base64
import hashlib
import json
import zipfile

import pytest

from tests.support import BETA, JOURNAL, chapter, epubcheck, small_book

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def exported_files(book):
    return {path.name: path.read_bytes() for path in book.path("export").iterdir()}


def manifest(book, name="manifest.json"):
    return json.loads(book.read(f"export/{name}"))


def test_the_manifest_has_every_input_and_output(book):
    book.ok("export build --epub")
    listed, files = manifest(book), exported_files(book)
    del files["manifest.json"]
    assert listed["outputs"] == {
        name: hashlib.sha256(data).hexdigest() for name, data in files.items()
    }
    assert files.keys() == {"manuscript.md", "manuscript.epub", "word-budget.md", "manifest.md"}
    own = {
        p: d for p, d in book.snapshot().items() if d and p.startswith(("kb", "manuscript", "work"))
    }
    assert listed["inputs"] == {
        path: hashlib.sha256(data).hexdigest() for path, data in own.items()
    }
    fourth = listed["chapters"][3]
    assert (fourth["outline_approved"], fourth["blind_verdict"], listed["beta_verdict"]) == (
        True,
        "ENGAGED",
        "PASS",
    )
    assert [read["records"] for read in listed["reads"]] == [["stamp"], ["stamp"]]


def test_the_same_book_and_time_give_the_same_bytes(book, tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1767225600")
    twin = small_book(tmp_path / "twin")
    for each in (book, twin, twin):
        each.ok("export build --epub")
    assert exported_files(book) == exported_files(twin)


@pytest.mark.parametrize(
    ("path", "techniques"),
    [
        ("export/manuscript.md", ["export-altered"]),
        ("kb/story.md", ["export-outdated"]),
        ("manuscript/back-matter/new.md", ["export-outdated", "read-stale"]),
    ],
)
def test_verify_notices_a_change(book, path, techniques):
    book.ok("export build")
    book.ok("export verify")
    book.write(path, "changed")
    done = book.json("export verify export")
    assert (done.code, done.techniques) == (1, techniques)


@pytest.mark.parametrize(("options", "techniques"), [("", ["journal-damaged"]), ("--draft", [])])
def test_verify_asks_the_gate_again_unless_it_is_a_draft(book, options, techniques):
    book.ok(f"export build {options}")
    book.write(JOURNAL.replace("book", "book copy"), '{"v":1,"hash":"edited"}\n')
    assert book.json("export verify export/manifest.json").techniques == techniques


def test_verify_reads_nothing_outside_the_export(book):
    book.ok("export build")
    book.write("manuscript.md", book.read("export/manuscript.md"))
    book.replace("export/manifest.json", '"manuscript.md"', '"../manuscript.md"')
    assert "is missing" in book.json("export verify").findings[0]["issue"]


def test_a_draft_of_stubs_is_refused(book):
    book.ok("chapter new")
    assert "no prose to export" in book.run("export build --draft --chapters 6").err


def test_a_control_character_is_named_once_and_a_comment_is_not_one(book):
    book.set_prose(2, "Tide<!-- which? -->\f out.")
    assert book.json("export build --draft").keys == ["craft:chapter-02-control-character"]


def test_a_footnote_of_two_paragraphs_keeps_its_words_apart(book):
    book.set_prose(2, "Tide.[^1]\n\n[^1]: Low.\n\n    Or high.")
    book.ok("export build --draft --epub")


def test_an_export_can_be_verified_away_from_its_book(book, empty):
    book.ok("export build --out", empty.path("sent"))
    assert "no book here" in empty.ok("export verify sent")["message"]
    done = empty.run("export verify .")
    assert done.code == 2
    assert "There is no" in done.err


def test_a_draft_passes_a_shut_gate_and_says_so(book):
    book.path(BETA).unlink()
    book.ok("export build --draft --epub")
    assert "manuscript.md" not in exported_files(book)
    assert "**DRAFT**" in book.read("export/manuscript-draft.md")
    assert "DRAFT" in book.read("export/manifest.md")
    assert (manifest(book)["kind"], manifest(book)["ready"]) == ("draft", False)
    with zipfile.ZipFile(book.path("export/manuscript-draft.epub")) as epub:
        assert b"DRAFT" in epub.read("EPUB/title.xhtml")
    assert book.run("export build --chapters 1").code == 1
    assert book.run("export build --force").code == 2


@pytest.mark.parametrize("option", ["--draft", "--chapters 2-3"])
def test_a_draft_or_excerpt_never_replaces_a_finished_export(book, option):
    book.ok("export build")
    finished = exported_files(book)
    book.ok(f"export build {option}")
    assert finished.items() < exported_files(book).items()


def test_a_format_left_from_an_earlier_export_is_named(book):
    book.ok("export build --epub")
    assert book.json("export build").techniques == ["export-leftover"]


@pytest.mark.parametrize("folder", ["manuscript/chapters", "kb", "."])
def test_the_authors_own_files_are_never_in_the_way(book, folder):
    book.write("manuscript.md", "My only copy.")
    before = book.snapshot()
    assert book.run("export build --out", folder).code == 2
    assert book.snapshot() == before


def test_a_heading_that_says_more_than_the_title_is_kept(book):
    book.set_prose(1, "# Chapter 1: Tide 1\n\nText.")
    book.set_prose(2, "# Dover, at night\n\nText.")
    book.vouch()
    book.ok("export build")
    text = book.read("export/manuscript.md")
    assert (
        "## Chapter 1: Tide 1\n\nText.\n\n## Chapter 2: Tide 2\n\n### Dover, at night\n\nText."
        in text
    )


def test_a_missing_picture_stops_even_a_draft(book):
    book.append(chapter(1), "![map](https://example.org/map.png)")
    done = book.run("export build --epub --draft")
    assert done.code == 2
    assert "map.png is not in the project" in done.err


def test_an_epub_with_everything_in_it_is_valid(book):
    book.edit(
        {
            "art/cover.png": PIXEL,
            "kb/story.md": ("author:", "cover: art/cover.png\nlanguage: en-GB\nauthor:"),
            "manuscript/front-matter/1-dedication.md": "For *A*.",
            "manuscript/back-matter/thanks.md": "# Thanks\n\n[Site](https://example.org/a?b=1&c=2)",
            chapter(1): ("status:", "label: Prologue\nstatus:"),
            chapter(2): ("status:", "part: One\nstatus:"),
            chapter(5): ("status:", "part: Two\nstatus:"),
        }
    )
    book.append(
        chapter(1),
        "\nTide.[^1] Again.[^1]\n\n> A letter.\n\n## Later\n\n[^1]: Low tide.\n[^2]: Spare.",
    )
    book.append(chapter(2), "\nTide.[^1][^9]\n\n![A map](../../art/cover.png)\n\n[^1]: High tide.")
    book.vouch()
    assert book.json("export build --epub").techniques == ["footnote-unmatched"]
    with zipfile.ZipFile(book.path("export/manuscript.epub")) as epub:
        first = epub.infolist()[0]
        assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)
        package = epub.read("EPUB/package.opf").decode()
        assert b"Prologue: Tide 1" in epub.read("EPUB/nav.xhtml")
    for name in (
        "accessMode",
        "accessModeSufficient",
        "accessibilityFeature",
        "accessibilityHazard",
        "accessibilitySummary",
    ):
        assert f'"schema:{name}"' in package
    assert 'properties="cover-image"' in package
    epubcheck(book.path("export/manuscript.epub"))


@pytest.mark.parametrize("options", ["", "--draft"])
def test_a_file_that_is_left_out_is_named(book, options):
    book.write("manuscript/epilogue.md", "Years later, the ferry sank.")
    [finding] = book.ok(f"export build {options}")["findings"]
    assert (finding["technique"], finding["location"]["file"]) == (
        "stray-file",
        "manuscript/epilogue.md",
    )
