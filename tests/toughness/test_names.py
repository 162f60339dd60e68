"""Files and folders as people name them, on disks that mind letter case and disks that do not."""

import os
import sys
import unicodedata
import zipfile

import pytest

from tests.book.formats import picture
from tests.hooks.host import Host, chapter_text
from tests.support import chapter, outline


@pytest.fixture
def minding_case(book):
    if book.path("KB").exists():
        pytest.skip("this disk ignores letter case")
    return book


@pytest.fixture
def ignoring_case(book, monkeypatch):
    """As on Windows and macOS: any letter case finds a file, and listings give its own."""
    listdir, top = os.listdir, os.path.join(book.root.resolve(), "")

    def found(path):
        full = os.path.abspath(path) if isinstance(path, str | os.PathLike) else ""
        if not full.startswith(top):
            return path
        real = top
        for part in full.removeprefix(top).split(os.sep):
            names = listdir(real) if os.access(os.path.join(real, "."), os.F_OK) else ()
            real = os.path.join(real, next((n for n in names if n.lower() == part.lower()), part))
        return real

    for name in ("open", "stat", "scandir", "listdir"):
        call = getattr(os, name)
        monkeypatch.setattr(os, name, lambda p, *a, call=call, **k: call(found(p), *a, **k))
    return book


def rename(book, **names):
    for old, new in names.items():
        os.rename(book.path(old), book.path(new))


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        ("work", "Work"),
        ("work/outline", "work/Outline"),
        ("work/outline", "work/outlines"),
        ("work/cold-reads", "work/Cold Reads"),
        ("work/critique-reports", "work/critique_reports"),
        ("manuscript", "Manuscript"),
        ("kb/story.md", "kb/Story.md"),
        ("kb/story.md", "kb/story.md.txt"),
        ("kb/project-config.json", "kb/project_config.json"),
        ("kb/styles/avoid.txt", "kb/styles/avoid.txt.txt"),
    ],
)
def test_a_name_that_is_nearly_right_is_named(minding_case, meant, typed):
    book = minding_case
    book.edit({"work/cold-reads/2026-01/issues.md": "", "kb/styles/avoid.txt": ""})
    book.configure()
    book.ok("readiness")
    rename(book, **{meant: typed})
    [finding] = (f for f in book.json("readiness").findings if f["technique"] == "misnamed-file")
    assert finding["issue"] == f"“{typed}” is not read: vellum looks for “{meant}”."


def test_notes_beside_the_real_thing_are_left_alone(book):
    for name in ("kb/story.txt", "kb/story/a.md", "works/a.md", "work/outlines/old.md"):
        book.write(name, "Notes.")
    book.ok("readiness")


def test_letter_case_is_no_matter_where_the_disk_ignores_it(ignoring_case):
    book = ignoring_case
    book.write("kb/styles/avoid.txt", "grey boats\n")
    lines = ("status", "readiness", "prose check")
    expected = [book.json(line) for line in lines]
    rename(book, **{"manuscript/chapters": "manuscript/Chapters", "kb/story.md": "kb/Story.MD"})
    rename(book, **{"kb/styles/avoid.txt": "kb/styles/Avoid.txt"}, work="Work", kb="KB")
    assert [book.json(line) for line in lines] == expected


def test_a_hook_sees_a_write_in_a_folder_with_capitals(ignoring_case):
    book = ignoring_case
    book.write(outline(6), "---\napproved: true\n---\n## Beats\n1. She leaves.\n")
    book.replace(chapter(2), "status:", "pivotal: true\nstatus:")
    book.replace(chapter(2), "final", "revised")
    rename(book, **{"manuscript/chapters": "manuscript/Chapters"})
    host = Host(book)
    assert host.may_edit("manuscript/Chapters/chapter-02.md", "pivotal: true\n", "").kind == "ask"
    assert host.may_write("manuscript/Chapters/chapter-06.md", chapter_text(6)).kind == "pass"


def test_pages_of_matter_come_as_a_file_manager_lists_them(book):
    names = ("2-second", "10-tenth", "about", "Thanks")
    for name in names:
        book.write(f"manuscript/back-matter/{name}.md", f"Page {name}.\n")
    book.vouch()
    book.ok("export build")
    text = book.read("export/manuscript.md")
    assert sorted(names, key=lambda name: text.index(f"Page {name}")) == list(names)


@pytest.mark.parametrize("typed", ["![A map](caf%C3%A9%20map.png)", "![[café map.png|300]]"])
def test_a_picture_named_on_a_mac_or_placed_by_obsidian(book, typed):
    book.write(unicodedata.normalize("NFD", "café map.png"), picture())
    book.append(chapter(2), f"\n{typed}\n")
    book.ok("export build --draft --epub --out out")
    with zipfile.ZipFile(next(book.path("out").glob("*.epub"))) as epub:
        assert sum(name.endswith(".png") for name in epub.namelist()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf_8(book):
    book.write("kb/promises/promise-caf\udce9.md", "---\nstatus: planted\nplanted-in: 1\n---\n")
    book.ok("state rebuild")
    assert "promise-caf?" in book.read("state/state-card.md")
