"""What an export keeps of the files in its folder, and what it lets out of the project."""

import json
import shutil
import subprocess
from datetime import date

import pytest

from tests.book.formats import picture
from tests.support import REPO, Project, chapter, tool

PRIVATE_WORDS = ("ENGAGED", "chapter-04", "character-ada", "verdict", "within band")


def kept_in(project, folder="."):
    return {path.name: path.read_bytes() for path in project.path(folder).rglob("kept-*")}


def to_crlf(project, *folders):
    for folder in folders:
        for path in project.path(folder).rglob("*"):
            if path.suffix in (".md", ".json"):
                path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))


def private_words_in(project):
    text = "".join(path.read_text() for path in project.root.iterdir())
    return [word for word in PRIVATE_WORDS if word in text]


@pytest.mark.parametrize(
    "name", ["manuscript.docx", "manuscript.md", "word-budget.md", "manifest.md", "manifest.json"]
)
def test_an_edited_output_is_kept_beside_the_new_one(book, name):
    book.ok("export build --docx")
    edited = book.path(f"export/{name}").read_bytes() + b" "
    book.write(f"export/{name}", edited)
    [finding] = [f for f in book.json("export build --docx").findings if "kept" in f["key"]]
    copy = f"kept-{date.today()}-{name}"
    assert finding["location"]["file"] == f"export/{copy}"
    assert kept_in(book) == {copy: edited}
    book.ok("export verify")


def test_a_changed_value_in_the_manifest_is_kept(book):
    book.ok("export build")
    book.replace("export/manifest.json", '"title": "The Ferry"', '"title": "Mine"')
    book.ok("export build")
    assert b"Mine" in kept_in(book)[f"kept-{date.today()}-manifest.json"]


def test_each_edit_gets_its_own_copy_and_none_is_offered_for_sending(book):
    for text in (b"First.", b"Second.", b"Second."):
        book.write("export/manuscript.md", text)
        said = book.run("export build").out
    assert sorted(kept_in(book).values()) == [b"First.", b"Second."]
    assert f"export/kept-{date.today()}-2-manuscript.md" in said
    assert "The files to send: manuscript.md." in book.ok("export build")["message"]


def test_unchanged_outputs_are_replaced_without_a_copy(book):
    for options in ("--draft --epub", "--docx", "", "--chapters 1", "--draft --epub", "--docx"):
        book.replace("kb/story.md", "title: ", "title: More ")
        book.ok(f"export build {options}")
        if not options:
            to_crlf(book, "export")
    assert kept_in(book) == {}


def test_an_export_of_the_first_release_is_replaced_without_a_copy(book):
    shutil.copytree(REPO / "tests/book/released/v1/export", book.path("export"))
    book.ok("export build")
    assert kept_in(book) == {}


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_picture_that_is_no_longer_shown_goes_unless_it_was_edited(book, is_edited):
    book.write("map.png", picture())
    book.write("manuscript/back-matter/map.md", "The bay.\n\n![](map.png)\n")
    book.vouch()
    book.ok("export build")
    [old] = book.path("export").glob("picture-*")
    if is_edited:
        old.write_bytes(b"Retouched.")
    book.replace("manuscript/back-matter/map.md", "![](map.png)", "")
    book.vouch()
    book.ok("export build")
    assert not old.exists()
    assert list(kept_in(book).values()) == ([b"Retouched."] if is_edited else [])


def test_a_manifest_in_the_project_says_first_that_it_is_private(book):
    book.ok("export build")
    assert book.read("export/manifest.md").startswith("**Private")
    assert next(iter(json.loads(book.read("export/manifest.json")))) == "private"


def test_a_folder_outside_gets_nothing_private(book, empty):
    done = book.ok("export build --out", empty.root)
    assert set(empty.snapshot()) == {"manuscript.md", "manifest.md", "manifest.json"}
    assert private_words_in(empty) == []
    [record] = book.path("export/records").iterdir()
    assert f"export/records/{record.name}/" in done["message"]
    assert json.loads((record / "manifest.json").read_text())["beta_verdict"] == "PASS"
    assert (record / "word-budget.md").is_file()


def test_a_folder_outside_is_verified_against_the_record(book, empty):
    for title in ("One", "Two"):
        book.replace("kb/story.md", "title: ", f"title: {title} ")
        book.ok("export build --out", empty.root)
    assert kept_in(book) | kept_in(empty) == {}
    book.ok("export verify", empty.root)
    book.append("kb/story.md", "More.")
    assert book.json("export verify", empty.root).keys == ["export:kb/story.md"]
    shutil.rmtree(book.path(".vellum/objects"))
    assert "export:record" in book.json("export verify", empty.root).keys


@pytest.mark.parametrize("options", ["", "--draft"])
def test_private_files_of_an_earlier_export_are_taken_back(book, empty, options):
    shutil.copytree(REPO / "tests/book/released/v1/export", empty.root, dirs_exist_ok=True)
    book.ok(f"export build {options} --out", empty.root)
    assert private_words_in(empty) == []
    assert kept_in(book) | kept_in(empty) == {}
    empty.ok("export verify .")


@pytest.mark.parametrize("options", ["", "--draft"])
@pytest.mark.parametrize("name", ["manifest.md", "manifest.json", "word-budget.md"])
def test_an_edited_private_file_is_kept_in_the_project(book, empty, name, options):
    shutil.copytree(REPO / "tests/book/released/v1/export", empty.root, dirs_exist_ok=True)
    empty.append(name, "My note.")
    book.ok(f"export build {options} --out", empty.root)
    assert private_words_in(empty) == []
    assert kept_in(book)[f"kept-{date.today()}-{name}"].endswith(b"My note.")


def test_an_export_is_verified_in_a_clone_that_converts_line_ends(book, tmp_path):
    book.ok("export build --epub")
    git = [tool("git"), "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Book"]):
        subprocess.run([*git, *words], cwd=book.root, check=True)
    cloning = ["clone", "-q", "-c", "core.autocrlf=true", book.root, tmp_path / "clone"]
    subprocess.run([*git, *cloning], check=True)
    clone = Project(tmp_path / "clone")
    assert "\r\n" in clone.read("export/manuscript.md")
    clone.ok("export verify")
    clone.append("export/manuscript.md", "More.")
    assert clone.json("export verify").techniques == ["export-altered"]


def test_an_export_of_crlf_files_is_verified_where_they_have_lf(book):
    plain = book.read(chapter(1))
    to_crlf(book, "manuscript")
    book.ok("export build")
    book.write(chapter(1), plain)
    book.ok("export verify")


def test_edited_state_is_kept_and_shuts_no_gate(book):
    book.ok("state rebuild")
    to_crlf(book, "state")
    book.append(chapter(1), "More.")
    book.ok("state rebuild")
    assert kept_in(book) == {}
    book.append("state/state-card.md", "My note.")
    assert book.json("state rebuild").techniques == ["output-kept"]
    [copy] = kept_in(book, "state").values()
    assert copy.endswith(b"My note.")
    book.ok("state check")
