"""Markdown as Obsidian, pandoc, Google Docs and older tools write it."""

import base64
import shutil
from pathlib import Path

import pytest

from tests.book.formats import picture
from tests.book.readers import issue
from tests.support import Project, chapter, posix_only
from vellum.core import limits

RELEASED = Path(__file__).parents[1] / "released"
TWO = "# Chapter 1\n\n{}\n\n# Chapter 2\n\nThe boat came back.\n"


def folder_of(tmp_path, files):
    for name, content in files.items():
        path = tmp_path / "vault" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return tmp_path / "vault"


def issues(brought, technique):
    return [each["issue"] for each in brought.data["findings"] if each["technique"] == technique]


@pytest.mark.parametrize("rule", ["--------", "---", "===="])
def test_underlined_headings_open_chapters(bring, rule):
    titles = ("The Wall", "The Boat", "The Lamp")
    text = "".join(
        f"{title}\n{rule}\n\nOrla went there.\n\n---\n\nShe left.\n\n" for title in titles
    )
    brought = bring(text, "in.md")
    assert tuple(brought.headings) == titles
    assert brought.body() == "Orla went there.\n\n---\n\nShe left."


@pytest.mark.parametrize(
    "scene",
    ["She left.\n---\nHe stayed.", "Love, Ada\n---\nHe stayed.", "Go.\n---\n\nAda\n---\nNo."],
)
def test_a_scene_break_directly_under_a_line_makes_no_heading(bring, scene):
    body = bring(TWO.format(scene), "in.md").body()
    assert "#" not in body
    assert body.count("---") == scene.count("---")


def test_a_heading_needs_no_space_after_its_mark(bring):
    brought = bring("#Chapter 1\n\nShe left.\n\n#1 fan\n\n#Chapter 2\n\nHe stayed.\n", "in.md")
    assert brought.headings == ["Chapter 1", "Chapter 2"]
    assert "#1 fan" in brought.body()


def test_a_div_directly_under_a_heading_becomes_a_quotation_with_its_comment(bring):
    letter = "::: {.letter}\nCome home. <!-- too\ncold? -->\n\nAda\n:::\n\n<p>One.</p>\n<p>Two.</p>"
    body = bring(TWO.format(letter), "in.md").body()
    assert body == "> Come home. <!-- too\ncold? -->\n\n> Ada\n\nOne.\n\nTwo."


def test_inline_footnotes_are_counted_and_a_headings_goes_to_its_text(bring):
    text = "# The Wall^[Built in 1790.]\n\nIt stood.^[It still does.]\n\n# The Boat\n\nIt sank.\n"
    brought = bring(text, "in.md")
    assert brought.headings == ["The Wall", "The Boat"]
    assert brought.book.chapters[1].prose.words == 8
    assert brought.body().startswith("It stood.^[It still does.][^heading-1]")


def test_references_at_the_foot_reach_the_chapters_that_use_them(bring):
    data = base64.b64encode(picture()).decode()
    text = TWO.format("![][image1]\n\nSee [the map][m].")
    text += f"\n[image1]: <data:image/png;base64,{data}>\n\n[m]: https://example.org/map\n"
    brought = bring(text, "in.md")
    [kept] = brought.project.path("manuscript/pictures").iterdir()
    assert kept.read_bytes() == picture()
    assert brought.body() == (
        f"![](../pictures/{kept.name})\n\nSee [the map](https://example.org/map)."
    )
    assert brought.body(2) == "The boat came back."


def test_a_damaged_picture_and_unknown_markup_are_reported_at_once(bring):
    brought = bring(TWO.format("Go.\n\n![](data:image/png;base64,A)\n\n\\vspace{1em}"), "in.md")
    assert issues(brought, "import-left-out")
    said = [each for each in brought.data["findings"] if each["technique"] == "unknown-markup"]
    later = brought.project.json("readiness").findings
    assert len(said) == 2
    assert said == [each for each in later if each["technique"] == "unknown-markup"]


@pytest.mark.parametrize("marker", ["> [!note]", "> [!note] Fix\n>", "> [!note]\n>"])
def test_a_callout_under_a_heading_stays_whole_and_is_reported(bring, marker):
    callout = f"{marker}\n> The ferry.\n>\n> Is wrong."
    brought = bring(TWO.format(f"{callout}\n\nShe left."), "in.md")
    assert brought.body() == f"{callout}\n\nShe left."
    assert "Is wrong." in issues(brought, "unknown-markup")[0]


@pytest.mark.parametrize(
    "typed", ["![[my map.png|300]]", "![](../art/my map.png)", '<img src="../art/my%20map.png">']
)
def test_a_picture_is_found_anywhere_in_the_folder(bring, tmp_path, typed):
    files = {"text/1.md": f"Go.\n\n{typed}\n", "text/2.md": "Stay.", "art/my map.png": picture()}
    brought = bring(folder_of(tmp_path, files))
    assert "../pictures/picture-" in brought.body()
    brought.project.ok("export build --draft")


def test_an_embedded_note_is_filled_in_and_is_no_chapter(bring, tmp_path):
    files = {
        "01 Ebb.md": "She read.[^1]\n\n> ![[The letter]]\n\n![[Lore#Tides]]\n\n![[Lore#^b1]]\n\n"
        "<!-- ![[The letter]] -->\n\n[^1]: Slowly.",
        "02 Flood.md": "He stayed.",
        "The letter.md": "---\ntags: [prop]\n---\nCome home.\n\nAda",
        "notes/Lore.md": "# Tides\n\nTwice a day.\n\n# Secret\n\nhush\n\nSalt keeps. ^b1\n",
    }
    brought = bring(folder_of(tmp_path, files))
    assert len(brought.headings) == 2
    texts = [block.text for block in brought.book.chapters[1].prose.blocks]
    assert texts[1:-1] == ["Come home.", "Ada", "Tides", "Twice a day.", "Salt keeps."]
    assert "<!-- ![[The letter]] -->" in brought.body()


@posix_only
@pytest.mark.parametrize(
    "embed", ["![[Gone]]", "![[1]]", "![[../secret]]", "![[link]]", "![[2#No]]"]
)
def test_an_embed_that_cannot_be_filled_in_is_reported_and_shuts_the_export(bring, tmp_path, embed):
    vault = folder_of(tmp_path, {"1.md": f"Go.\n\n{embed}\n", "2.md": "Stay."})
    (tmp_path / "secret.md").write_text("hush")
    (vault / "link.md").symlink_to(tmp_path / "secret.md")
    brought = bring(vault)
    assert brought.body() == f"Go.\n\n{embed}"
    assert any(embed in said for said in issues(brought, "import-left-out"))
    assert "unclear-brackets" in brought.project.json("export build --draft").techniques


def test_embeds_that_multiply_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EMBEDS", 50)
    files = {f"n{n}.md": f"![[n{n + 1}]]\n" * 9 for n in range(7)} | {"n7.md": "Ha."}
    done = Project(tmp_path / "book").run("import", folder_of(tmp_path, files) / "n0.md")
    assert done.code == 2
    assert "past the limit" in done.err


def test_an_edit_comes_back_without_disturbing_the_markup(bring, tmp_path):
    prose = (
        "It was ==very== late.^[Or early.] ^a1b2c3\n\n\\newpage\n\n"
        "| Tide | Time |\n|---|---|\n| Low | six |\n\n> Salt on the sill\n> Salt in the bed"
    )
    brought = bring(TWO.format(prose), "in.md")
    assert brought.body() == prose
    edited = prose.replace("late", "dark").replace("six", "seven").replace("bed", "bread")
    (tmp_path / "in.md").write_text(TWO.format(edited))
    brought.project.ok("import --update --yes", tmp_path / "in.md")
    assert brought.body() == edited


def test_a_released_book_with_markup_keeps_its_read_and_updates_from_its_file(tmp_path):
    book = Project(Path(shutil.copytree(RELEASED / "v1-markup", tmp_path / "v1")))
    assert [read["binding"] for read in book.json("provenance").data["reads"]][-1] == "bound"
    before = book.read("manuscript/chapters/chapter-01.md")
    book.ok("import --update --yes draft.md")
    assert book.read("manuscript/chapters/chapter-01.md") == before


def test_a_link_to_a_note_that_stays_behind_is_still_a_link(bring, tmp_path):
    files = {"1.md": "[[Orla Vane|She]] got [[Level Up|Luck]].", "2.md": "Go."}
    brought = bring(folder_of(tmp_path, files | {"notes/Orla Vane.md": "Tall."}))
    assert brought.body() == "[[Orla Vane.md|She]] got [[Level Up|Luck]]."
    [said] = issues(brought, "unclear-brackets")
    assert "Level Up" in said


def test_a_sentence_among_underlined_titles_is_one_and_a_contents_stub_is_left_out(bring):
    titles = ["The Wall", "A walk in the sun.", "The Boat", "The Lamp"]
    text = "".join(f"{title}\n{'-' * (30 + n)}\nGo.\n\n" for n, title in enumerate(titles))
    brought = bring(f"{text}Contents\n--------\n\n* Goes here\n{{:toc}}\n", "in.md")
    assert len(brought.headings) == len(titles)
    assert brought.data["words"]["left_out"] == 3


def test_a_packet_of_changes_shows_no_markup_and_no_callout_that_was_cut(tmp_path):
    book = Project(Path(shutil.copytree(RELEASED / "v1-markup", tmp_path / "v1")))
    book.replace(chapter(1), "==very== late", "==very== dark and cold")
    book.replace(chapter(2), "> [!note] Fix this\n> The ferry is wrong here.", "")
    text = book.read(issue(book, "changes", "Bo")[1])
    assert "dark and cold" in text
    for hidden in ("==", "^", "ferry"):
        assert hidden not in text
