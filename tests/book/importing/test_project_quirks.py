"""Templates' leftovers, projects inside projects, and older formats."""

from tests.book.importing.test_command import zipped
from tests.book.importing.test_projects import issues, item, refusal, rtf, scrivener, write


def test_a_short_storys_header_page_is_a_title_page(bring, tmp_path):
    header = item("First Page Header", r"<$fullname>\par <$wc100> words.\par <$PROJECTTITLE>")
    story = item("Story", None, item("Scene", "She ran on. " * 1000), item("Scene", "Ebb. " * 3000))
    brought = bring(scrivener(tmp_path, [header, story]))
    assert brought.headings == ["Story"]
    assert not brought.data["matter"]
    assert not issues(brought, "warning")


def test_a_page_that_is_only_its_heading_is_not_written(bring, tmp_path):
    pages = [item("Contents", r"\qc{\b Contents}"), item("Foreword", "I saw it all.")]
    brought = bring(scrivener(tmp_path, [*pages, item("Ebb", "She ran.")]))
    assert [page["words"] for page in brought.data["matter"]] == [4]
    assert "“Contents”, since nothing is written in it" in issues(brought, "note")


def test_a_templates_title_and_author_are_not_believed(bring, tmp_path):
    project = scrivener(tmp_path, [item("Ebb", "<$surname> She ran.")])
    stated = (
        "<a><MetaData><ProjectTitle>nov-temp-assign</ProjectTitle><Surname>Scrivener</Surname>"
        "<Forename>Joe</Forename><Authors><Author>Joe Scrivener</Author></Authors></MetaData></a>"
    )
    brought = bring(write(project, {"Settings/compile.xml": stated}))
    assert (brought.data["title"], brought.data["author"]) == ("Low Water", "Ada Quill")
    assert brought.body() == "She ran."


def test_one_kind_of_loss_is_one_warning(bring, tmp_path):
    brought = bring(scrivener(tmp_path, [item(name, f"{name} <$wc> ran.") for name in "ABC"]))
    expected = "Not imported: the placeholder <$wc>, in “A”, “B” and “C”."
    assert issues(brought, "warning") == expected


def test_an_old_comment_goes_to_the_paragraph_that_its_range_is_in(bring, tmp_path):
    comments = (
        f'<Comments><Comment ID="A" Range="{{13, 5}}"><![CDATA[{rtf("Which?")}]]></Comment>'
        f'<Comment ID="B" Range="0,3" Footnote="Yes"><![CDATA[{rtf("In May.")}]]></Comment>'
        "</Comments>"
    )
    text = item("Ebb", r"She ran.\par The gulls came.\par It rained.", comments=comments)
    assert bring(scrivener(tmp_path, [text], version="1.0")).body() == (
        "She ran.[^note-s2]\n\nThe gulls came.<!-- Which? -->\n\nIt rained.\n\n[^note-s2]: In May."
    )


def test_a_folders_own_project_is_read_and_one_inside_it_is_named(bring, tmp_path):
    index = "---\nlongform:\n  format: scenes\n  sceneFolder: /\n  scenes: [%s]\n---\n"
    files = {"Low.md": index % "Ebb", "Ebb.md": "She ran.", "Next/Index.md": index % ""}
    folder = write(tmp_path / "low", files)
    brought = bring(folder)
    assert brought.headings == ["Ebb"]
    assert "“Next/Index.md”, since it is a separate Longform project" in issues(brought, "warning")
    (folder / "Low.md").rename(folder / "Another.md")
    assert "It holds 2 projects" in refusal(tmp_path, folder)


def first_manuskript(tmp_path, kind):
    table = '<model><data><row><col col="0">%s</col><col col="%s">%s</col></row></data></model>'
    outline = (
        '<outlineItem title="root" type="folder">'
        '<outlineItem title="Ebb" type="folder" summarySentance="She arrives." POV="0">'
        f'<outlineItem title="Scene 1" type="{kind}" text="She ran.&#10;&#10;It rained.">'
        '<revision text="She walked."/></outlineItem>'
        '<outlineItem title="Cut" type="txt" compile="0" text="Not this."/></outlineItem>'
        '<outlineItem title="Flood" type="txt" text="It rose."/></outlineItem>'
    )
    files = {
        "outline.xml": outline,
        "flatModel.xml": table % ("Low Water", 6, "Ada Quill"),
        "perso.xml": table % ("Orla", 1, 0),
        "settings.pickle": "Not one that could be loaded.",
    }
    return write(tmp_path, {"low.msk": zipped(files)}) / "low.msk"


def test_manuskripts_first_format_is_read(bring, tmp_path):
    brought = bring(first_manuskript(tmp_path, "txt"))
    assert (brought.data["title"], brought.data["author"]) == ("Low Water", "Ada Quill")
    assert brought.headings == ["Ebb", "Flood"]
    assert brought.body() == "<!-- Synopsis: She arrives. -->\n\nShe ran.\n\nIt rained."
    assert brought.book.chapters[1].pov == "character-orla"
    assert "“Cut” (2 words)" in issues(brought, "warning")


def test_manuskripts_first_rich_text_is_refused(tmp_path):
    assert "later Manuskript" in refusal(tmp_path, first_manuskript(tmp_path, "html"))


def test_a_scenes_number_is_neither_a_chapters_title_nor_printed(bring, tmp_path):
    files = {
        f"Chapter{chapter}/Scene{scene}.md": f"# Chapter {chapter} Scene {scene}\n\nShe ran."
        for chapter in (1, 2)
        for scene in (1, 2)
    }
    brought = bring(write(tmp_path / "low", files))
    assert brought.headings == ["Chapter 1", "Chapter 2"]
    assert brought.body() == "She ran.\n\n* * *\n\nShe ran."
