"""The order of a folder's unnumbered files, and texts that a project holds twice."""

import pytest

from tests.book.importing.test_projects import issues, item, scrivener, write

TEXTS = {
    "text/beginning.md": "# Ebb\n\nShe left.",
    "text/middle.md": "# Slack\n\nShe waited.",
    "text/end.md": "# Flood\n\nShe came home.",
}
BUILDS = {
    "Makefile": (
        "# text/end.md was first once\nLAST = text/end.md\nDIR := text\n"
        "FIRST = \\\n\t$(DIR)/beginning.md\\\n\ttext/middle.md\\\n\t\\\n#\n"
        "book.epub: $(FIRST) $(LAST)\n\tpandoc -o $@ $^\n"
    ),
    "build.js": (
        "let all = [\n ['text/beginning.md', 'Ebb'],\n // ['text/end.md'],\n"
        " ['text/middle.md', 'Slack'],\n ['text/end.md', 'Flood'],\n];"
    ),
    "scripts/compile.sh": "touch ran\ncd ../text\ncat beginning.md middle.md end.md > ../all.md",
    "make.bat": "pandoc text\\beginning.md ^\r\n text\\middle.md text\\end.md -o a.epub\r\n",
    "epub.yaml": "input-files:\n- ${.}/text/beginning.md\n- text/middle.md\n- text/end.md\n",
}


@pytest.mark.parametrize("build", BUILDS)
def test_a_build_file_gives_the_order(bring, tmp_path, build):
    files = TEXTS | {build: BUILDS[build], "text/another-end.md": "She drowned."}
    brought = bring(write(tmp_path / "low", files))
    assert brought.headings == ["Ebb", "Slack", "Flood"]
    assert f"{build} does not list it" in issues(brought, "warning")
    assert "alphabetical" not in issues(brought)
    assert not list(tmp_path.rglob("ran"))


def test_a_build_file_may_quote_names_and_go_back_to_a_folder(bring, tmp_path):
    files = {"now/the wall.md": "One.", "then/salt.md": "Two.", "now/a boat.md": "Three."}
    files["build.sh"] = 'pandoc "now/the wall.md" then/salt.md now/a\\ boat.md'
    assert bring(write(tmp_path / "low", files)).headings == ["The wall", "Salt", "A boat"]


@pytest.mark.parametrize(
    "script", ["", "wc text/end.md", "cat text/end.md text/middle.md text/*.md"]
)
def test_an_order_that_only_the_alphabet_gives_is_warned_of(bring, tmp_path, script):
    brought = bring(write(tmp_path / "low", TEXTS | {"build.sh": script}))
    assert brought.headings == ["Ebb", "Flood", "Slack"]
    (warning,) = (each for each in brought.data["findings"] if each["severity"] == "warning")
    assert "“text/beginning.md”, “text/end.md” and “text/middle.md”" in warning["issue"]
    assert "Contents.txt" in str(warning)


def test_numbers_in_names_or_headings_give_the_order_without_a_warning(bring, tmp_path):
    files = {"wall.md": "# Chapter 1\n\nOne.", "boat.md": "# Chapter 2\n\nTwo."}
    brought = bring(write(tmp_path / "headed", files | {"prologue.md": "Before."}))
    assert brought.headings == ["Prologue", "Chapter 1", "Chapter 2"]
    assert not issues(brought)
    assert not issues(bring(write(tmp_path / "named", {"day1.md": "One.", "day2.md": "Two."})))


def prose(who, between=r"\par "):
    return between.join(f"{who} counted {number} boats at the wall." for number in range(6))


def test_a_text_that_joins_the_others_is_left_out(bring, tmp_path):
    whole = item(
        "All of it", rf"{prose('Orla')}\par {prose('Finn')}\par Nobody else saw this line."
    )
    draft = [item("Ebb", prose("Orla")), item("Flood", prose("Finn")), item("Out", None, whole)]
    brought = bring(scrivener(tmp_path, draft))
    assert brought.headings == ["Ebb", "Flood"]
    assert "“All of it” (89 words), since it is a copy" in issues(brought, "warning")
    assert "about 5 words that they lack" in str(brought.data["findings"])


def test_a_novelwriter_document_that_repeats_the_book_is_left_out(bring, tmp_path):
    ebb, flood = "## Ebb\n\n" + prose("Orla", "\n\n"), "## Flood\n\n" + prose("Finn", "\n\n")
    texts = {"Whole": f"{ebb}\n\n{flood}", "a": ebb, "b": flood}
    items = "".join(
        f'<item handle="{name}" parent="n" type="FILE"><name>{name}</name></item>' for name in texts
    )
    files = {f"content/{name}.nwd": text for name, text in texts.items()}
    files["nwProject.nwx"] = f'<x><content><item handle="n" class="NOVEL"/>{items}</content></x>'
    brought = bring(write(tmp_path / "low", files))
    assert brought.headings == ["Ebb", "Flood"]
    assert "“Whole” (84 words), since it is a copy" in issues(brought, "warning")


def test_an_exact_copy_is_left_out_and_one_that_differs_is_kept_with_a_warning(bring, tmp_path):
    draft = [
        item("Ebb", prose("Orla")),
        item("Ebb copy", prose("Orla")),
        item("Flood", prose("Finn")),
        item("Flood again", prose("Finn") + " He wept."),
        item("Song", "The tide goes out, the tide comes in."),
        item("Refrain", "The tide goes out, the tide comes in."),
    ]
    brought = bring(scrivener(tmp_path, draft))
    assert brought.headings == ["Ebb", "Flood", "Flood again", "Song", "Refrain"]
    assert "“Ebb copy” (42 words), since it is the same as “Ebb”" in issues(brought, "warning")
    assert "“Flood again” repeats most of “Flood”." in issues(brought, "warning")


def test_a_text_that_quotes_short_ones_is_no_copy_of_them(bring, tmp_path):
    song, vow = "The tide goes out, the tide comes in.", "I will be home before the light."
    draft = [item("Song", song), item("Vow", vow), item("Ebb", rf"{song}\par {vow}\par She ran.")]
    assert bring(scrivener(tmp_path, draft)).headings == ["Song", "Vow", "Ebb"]


def test_a_copied_folder_is_left_out_and_a_scene_in_two_chapters_is_kept(bring, tmp_path):
    wall, boat = item("Wall", prose("Orla")), item("Boat", prose("Finn"))
    flood = item("Flood", None, item("Gulls", "Gulls came."), boat)
    draft = [item("Ebb", None, wall, boat), item("Ebb copy", None, wall, boat), flood]
    brought = bring(scrivener(tmp_path, draft))
    assert brought.headings == ["Ebb", "Flood"]
    assert "Finn counted" in brought.body(2)
    assert "may hold a text twice" in issues(brought, "warning")


def test_a_date_in_a_name_is_kept_whole_or_only_keeps_the_order(bring, tmp_path):
    files = {f"2010-11-0{day}/chapter_0{n}.md": "She ran." for day in (1, 2) for n in (1, 2)}
    assert set(bring(write(tmp_path / "days", files)).parts) == {"2010-11-01", "2010-11-02"}
    files = {"2010-11-01-the-wall.md": "One.", "2010-11-02-a-boat.md": "Two."}
    assert bring(write(tmp_path / "posts", files)).headings == ["The wall", "A boat"]
