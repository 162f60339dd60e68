"""Scrivener, novelWriter, Longform and Manuskript projects."""

import shutil
from itertools import count

import pytest

from tests.book.importing.test_command import locked, zipped
from tests.support import Project
from vellum.core import limits
from vellum.core.storage.files import Files
from vellum.desks.book.model.source_file import remembered_source


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return root


def issues(brought, severity=None):
    found = brought.data["findings"]
    return " ".join(f["issue"] for f in found if severity in (None, f["severity"]))


def refusal(tmp_path, source, options=""):
    done = Project(tmp_path / "refused").run(f"import {options}", source)
    assert done.code == 2
    assert not (tmp_path / "refused/manuscript").exists()
    return " ".join(done.err.split())


def rtf(text):
    return r"{\rtf1\ansi " + text + "}"


def item(title, text=None, *children, compiled=True, kind=None, meta="", **files):
    return title, text, children, compiled, kind, meta, files


def scrivener(root, draft, *others, version="2.0", settings=""):
    """Writes a project of these items, laid out as that version of the format has it."""
    files, numbers = {}, count()
    old = {"rtf": ".rtf", "synopsis": "_synopsis.txt", "notes": "_notes.rtf"}
    new = {"rtf": "/content.rtf", "synopsis": "/synopsis.txt", "notes": "/notes.rtf"}
    old["comments"], new["comments"] = ".comments", "/content.comments"

    def xml(title, text, children, compiled, kind, meta, own):
        number = next(numbers)
        start, ends = (f"Data/U{number}", new) if version == "2.0" else (f"Docs/{number}", old)
        for name, data in (own | ({"rtf": rtf(text)} if text else {})).items():
            files[f"Files/{start}{ends[name]}"] = data
        ticked = "<IncludeInCompile>Yes</IncludeInCompile>" * compiled
        return (
            f'<BinderItem ID="{number}" UUID="U{number}" '
            f'Type="{kind or ("Folder" if text is None else "Text")}"><Title>{title}</Title>'
            f"<MetaData>{ticked}{meta}</MetaData>"
            f"<Children>{''.join(xml(*child) for child in children)}</Children></BinderItem>"
        )

    top = "".join(xml(*each) for each in (item("Draft", None, *draft, kind="DraftFolder"), *others))
    files["Low Water.scrivx"] = (
        f'<ScrivenerProject Version="{version}"><Binder>{top}</Binder>{settings}'
        "<ProjectProperties><FullName>Ada Quill</FullName></ProjectProperties></ScrivenerProject>"
    )
    return write(root / "Low Water.scriv", files)


DRAFT = (
    item(
        "Ebb",
        None,
        item("The wall", r"Orla {\i walked}.", synopsis="She arrives.", notes=rtf("Finn did it.")),
        item("Old wall", "Cut words here.", compiled=False),
        item("Gulls", "Gulls came."),
    ),
    item("A boat", "It came back."),
    item("The storm", "", synopsis="They drown."),
)
RESEARCH = item("Research", None, item("Tides", "Twice a day."), kind="ResearchFolder")


@pytest.mark.parametrize("version", ["1.0", "1.5", "2.0"])
def test_scrivener_gives_its_draft_in_order(bring, tmp_path, version):
    brought = bring(scrivener(tmp_path, DRAFT, RESEARCH, version=version))
    assert brought.headings == ["Ebb", "A boat"]
    assert brought.body() == (
        "<!-- Scene: The wall -->\n\n<!-- Synopsis: She arrives. -->\n\n"
        "<!-- Notes: Finn did it. -->\n\nOrla *walked*.\n\n* * *\n\n"
        "<!-- Scene: Gulls -->\n\nGulls came."
    )
    assert brought.body(2).endswith("<!-- Not yet written, The storm: They drown. -->")
    assert (brought.data["title"], brought.data["author"]) == ("Low Water", "Ada Quill")
    assert brought.data["words"]["left_out"] == 6
    assert "“Old wall” (3 words)" in issues(brought, "warning")
    assert "“Research” (3 words)" in issues(brought, "note")


@pytest.mark.parametrize("way", ["binder", "holder", "zip"])
def test_a_project_is_found_however_it_is_named(bring, tmp_path, way):
    project = scrivener(tmp_path / "novels", DRAFT)
    write(project, {"Low Water (conflicted copy).scrivx": "<broken"})
    write(project.parent, {"Low Water.md": "A compiled copy."})
    zipped = shutil.make_archive(tmp_path / "backup.bak", "zip", project.parent)
    source = {"binder": project / "Low Water.scrivx", "holder": project.parent}
    assert bring(source.get(way, tmp_path / zipped)).headings == ["Ebb", "A boat"]


def test_scriveners_marks_never_reach_the_prose(bring, tmp_path):
    link = r'{\field{\*\fldinst{HYPERLINK "scriv%s"}}{\fldrslt %s}}'
    text = (
        r"<$Scr_H::1><$Scr_Ps::0>Chapter <$n>\par <!$Scr_H::1><!$Scr_Ps::0>"
        r"By <$author> she<$wc> walked.\{\\Scrv_{\b annot} \\color=\{\\R=1.0\\G=0\\B=0\} \\text="
        r"Too slow?\par Wholly private.\par Cut it.\\end_Scrv_annot\} On.\par "
        r"Salt\{\\Scrv_fn=From \\end_Scrv_fn\}{\i \{\\Scrv_fn=Wells\\end_Scrv_fn\}} and "
        + link % ("cmt://C", "the tide")
        + " and "
        + link % ("cmt://F", "rain ")
        + link % ("lnk://U9", "fell")
        + r"\{\\Scrv_ps= hard\\end_Scrv_ps\}."
    )
    comments = (
        f'<Comments><Comment ID="C" Author="Lou"><![CDATA[{rtf("Which --> tide?")}]]></Comment>'
        f'<Comment ID="F" Footnote="Yes"><![CDATA[{rtf("In May.")}]]></Comment>'
        '<Comment ID="X">Adrift.</Comment></Comments>'
    )
    brought = bring(scrivener(tmp_path, [item("Ebb", text, comments=comments)]))
    assert brought.headings == ["Chapter 1 | Ebb"]
    assert brought.body() == (
        "By Ada Quill she walked.<!-- Too slow? Wholly private. Cut it. -->\n\nOn.\n\n"
        "Salt[^note-s2] and the tide<!-- Which —> tide? --> and rain[^note-s4] fell hard."
        "<!-- Adrift. -->\n\n[^note-s2]: From *Wells*\n\n[^note-s4]: In May."
    )
    assert "the placeholder <$wc>, in “Ebb”" in issues(brought, "warning")
    notes = brought.project.run("notes list").out
    assert "Lou" in notes
    assert "Too slow?" in notes


def test_an_annotation_that_never_ends_stays_private(bring, tmp_path):
    text = r"She left.\{\\Scrv_annot \\text=Finn did it.\par He lied."
    brought = bring(scrivener(tmp_path, [item("Ebb", text)]))
    assert brought.book.words == 2
    assert "He lied." in brought.body()
    assert "the end of an annotation" in issues(brought, "warning")


def test_scrivener_gives_written_matter_and_points_of_view(bring, tmp_path):
    front = item(
        "Front Matter",
        None,
        item("Paperback", None, item("Dedication", "Insert dedication here.")),
        item("Ebook", None, item("Title Page", "<$projecttitle>"), item("Dedication", "For Bram.")),
    )
    labels = (
        '<LabelSettings><Title>POV</Title><Labels><Label ID="1">Orla Reed</Label>'
        '<Label ID="-1">No Label</Label></Labels></LabelSettings>'
    )
    draft = [item(n, "She left.", meta=f"<LabelID>{n}</LabelID>") for n in ("1", "-1")]
    brought = bring(scrivener(tmp_path, draft, front, settings=labels))
    assert [(page["label"], page["words"]) for page in brought.data["matter"]] == [
        ("Dedication", 2)
    ]
    assert [c.pov for c in brought.book.chapters.values()] == ["character-orla-reed", "omniscient"]
    assert brought.project.ok("ledger check")["findings"] == []


def test_a_project_updates_its_book(bring, tmp_path):
    project = scrivener(tmp_path, DRAFT)
    brought = bring(project / "Low Water.scrivx")
    assert "no changes" in brought.project.run("import --update --yes").out
    write(project, {"Files/Data/U4/content.rtf": rtf("Gulls came at last.")})
    assert remembered_source(Files(brought.project.root)).is_newer
    brought.project.ok("import --update --yes")
    assert brought.body().endswith("<!-- Scene: Gulls -->\n\nGulls came at last.")


def novelwriter(root, documents, version="1.5"):
    """`documents` are (parent, name, text), with a fourth item for one that is not active."""
    files = {}
    rows = [("a0", "None", "Novel", "NOVEL"), ("b0", "None", "Sequel", "NOVEL")]
    rows = [(*row, "ROOT", True) for row in (*rows, ("c0", "None", "People", "CHARACTER"))]
    for number, (parent, name, text, *inactive) in enumerate(documents):
        rows.append((f"d{number}", parent, name, "NOVEL", "FILE", not inactive))
        files[f"data_d/{number}_main.nwd" if version == "1.0" else f"content/d{number}.nwd"] = text
    new = (
        '<item handle="{0}" parent="{1}" order="{6}" class="{3}" type="{4}">'
        '<name active="{5}">{2}</name></item>'
    )
    old = (
        '<item handle="{0}" parent="{1}" order="{6}"><name>{2}</name><class>{3}</class>'
        "<type>{4}</type><exported>{5}</exported></item>"
    )
    items = [(new if version == "1.5" else old).format(*row, n) for n, row in enumerate(rows)]
    files["nwProject.nwx"] = (
        f'<novelWriterXML fileVersion="{version}"><project><name>Low Water</name>'
        f"<author>Ada Quill</author></project><content>{''.join(items[::-1])}</content>"
        '<settings><autoReplace><entry key="G">Gulls</entry></autoReplace></settings>'
        "</novelWriterXML>"
    )
    return write(root / "nw", files)


DOCUMENTS = (
    ("a0", "Title", "#! Low Water\n\n>> By Ada Quill <<"),
    ("a0", "One", "# Part One"),
    ("a0", "Ebb", "%%~name: Ebb\n## Ebb\n%Synopsis: She arrives.\n@mention: Bram, Wall"),
    (
        "d2",
        "The wall",
        "### The wall\n@pov: orla\n@char: Finn\n% Finn did it.\n"
        "She _ran_ [b]far[/b] \\*off.[footnote:a1]\n\n%Footnote.a1: A mile.\n"
        "> Row, row[br]\n> your boat\n\n###! Gulls\n\n<G> came.",
    ),
    ("a0", "Cut", "## Cut\n\nNot this.", "inactive"),
    ("a0", "End", "##! Epilogue\n\nIt ended."),
    ("b0", "Flood", "## Flood\n\nA second book."),
    ("c0", "Orla", "# Orla\n@tag: Orla | Orla Reed\nHer secret.\n# Bram\n@tag: Bram"),
)


@pytest.mark.parametrize("version", ["1.0", "1.2", "1.5"])
def test_novelwriter_goes_by_its_headings(bring, tmp_path, version):
    brought = bring(novelwriter(tmp_path, DOCUMENTS, version))
    assert (brought.headings, brought.parts) == (["Ebb", "Epilogue"], ["Part One", ""])
    assert brought.body() == (
        "<!-- Synopsis: She arrives. -->\n\n<!-- Scene: The wall -->\n\n<!-- Finn did it. -->\n\n"
        "She *ran* **far** \\*off.[^note-a1]\n\n> Row, row\\\n> your boat\n\n* * *\n\n"
        "<!-- Scene: Gulls -->\n\nGulls came.\n\n[^note-a1]: A mile."
    )
    ebb = brought.book.chapters[1]
    assert (ebb.pov, ebb.mentions) == ("character-orla-reed", ("character-bram",))
    assert ebb.characters == ("character-orla-reed", "character-finn")
    assert brought.data["matter"] == []
    assert brought.project.ok("ledger check")["findings"] == []
    assert "“Cut” (2 words)" in issues(brought, "warning")
    assert "“Sequel” (3 words), since it is another novel" in issues(brought, "warning")


def test_another_novel_is_chosen_and_remembered(bring, tmp_path):
    project = novelwriter(tmp_path, DOCUMENTS)
    brought = bring(project, options="--novel sequel")
    assert (brought.data["title"], brought.headings) == ("Sequel", ["Flood"])
    assert "no changes" in brought.project.run("import --update --yes").out
    assert "no changes" in brought.project.run("import --update", project / "nwProject.nwx").out
    assert "1 for “Novel” or 2 for “Sequel”" in refusal(tmp_path, project, "--novel 3")
    assert "this is not one" in refusal(tmp_path, scrivener(tmp_path, DRAFT), "--novel 2")


LONGFORM = {
    "Book/Index.md": "---\nlongform:\n  format: scenes\n  title: Low Water\n  sceneFolder: s\n"
    "  scenes:\n    - The wall\n    - - Waiting\n      - Gulls\n    - Lost\n    - A boat\n"
    "  ignoredFiles:\n    - Cut*\n---\n",
    "Book/s/The wall.md": "[[Waiting]] [[Gulls]]",
    "Book/s/Waiting.md": '---\npov: "[[Orla]]"\nsynopsis: Delay.\n---\nShe sat.[^1]\n\n[^1]: Long.',
    "Book/s/Gulls.md": "# Gulls\n\nThey came.[^1]\n\n[^1]: Three.",
    "Book/s/A boat.md": "It came back.",
    "Book/s/Cut bits.md": "This was cut.",
    "Book/s/Stray.md": "Not listed.",
    "Daily/2024-01-01.md": "Bought milk.",
}


@pytest.mark.parametrize("named", ["", "Book", "Book/Index.md"])
def test_longform_goes_by_its_index(bring, tmp_path, named):
    brought = bring(write(tmp_path / "vault", LONGFORM) / named)
    assert (brought.data["title"], brought.headings) == ("Low Water", ["The wall", "A boat"])
    assert brought.body() == (
        "<!-- Scene: Waiting -->\n\n<!-- Synopsis: Delay. -->\n\nShe sat.[^1]\n\n* * *\n\n"
        "<!-- Scene: Gulls -->\n\nThey came.[^1-2]\n\n[^1]: Long.\n\n[^1-2]: Three."
    )
    assert brought.book.chapters[1].pov == "character-orla"
    assert "“Cut bits”" in issues(brought, "note")
    assert "“Stray”" in issues(brought, "warning")
    assert "“Lost”, since there is no such note" in issues(brought, "warning")


def test_a_vaults_projects_are_never_merged(bring, tmp_path):
    story = "---\nlongform:\n  format: single\n---\nIt was short."
    vault = write(tmp_path / "vault", LONGFORM | {"A Story.md": story})
    assert "2 projects: “A Story.md” and “Book/Index.md”" in refusal(tmp_path, vault)
    brought = bring(vault / "A Story.md")
    assert (brought.data["title"], brought.body()) == ("A Story", "It was short.")


def header(title, text="", **fields):
    fields = {"title": title, "ID": 1, "type": "md" if text else "folder", "compile": 2} | fields
    return "".join(f"{name + ':':20}{value}\n" for name, value in fields.items()) + f"\n\n{text}"


MANUSKRIPT = {
    "infos.txt": "Title:          Low Water\nAuthor:         Ada Quill\n",
    "characters/0-Orla.txt": "Name:     Orla\nID:       0\n",
    "outline/2-Ebb/folder.txt": header("Ebb", summarySentence="She arrives."),
    "outline/2-Ebb/0-a.md": header("a", "She ran.", POV=0, notes="Finn\n        \n        did it."),
    "outline/2-Ebb/1-Cut.md": header("Cut", "Not this.", compile=0),
    "outline/3-Old/folder.txt": header("Old", compile=0),
    "outline/3-Old/0-b.md": header("b", "Nor this."),
    "outline/10-Flood.md": header("Flood", "It rose."),
}


@pytest.mark.parametrize("way", ["folder", "marker", "zip"])
def test_manuskript_goes_by_its_outline(bring, tmp_path, way):
    source = write(tmp_path / "low", MANUSKRIPT)
    if way == "marker":
        source = write(tmp_path, {"low.msk": "1"}) / "low.msk"
    if way == "zip":
        shutil.move(shutil.make_archive(tmp_path / "z", "zip", source), tmp_path / "z.msk")
        source = tmp_path / "z.msk"
    brought = bring(source)
    assert (brought.data["author"], brought.headings) == ("Ada Quill", ["Ebb", "Flood"])
    assert brought.body() == (
        "<!-- Synopsis: She arrives. -->\n\n<!-- Scene: a -->\n\n"
        "<!-- Notes: Finn did it. -->\n\nShe ran."
    )
    assert brought.book.chapters[1].pov == "character-orla"
    assert brought.data["words"]["left_out"] == 4
    assert bring(tmp_path / "low/outline").headings == ["Ebb", "Flood"]


@pytest.mark.parametrize(
    ("files", "named", "cause"),
    [
        ({"a.scriv/binder.scrivproj": b"bplist00"}, "a.scriv", "later Scrivener"),
        ({"a.scriv/a.scrivx": "<ScrivenerProject><Bin"}, "a.scriv", "damaged"),
        ({"a.scriv/a.scrivx": "<ScrivenerProject/>"}, "a.scriv", "no Draft folder"),
        ({"a.scrivx": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}, "a.scrivx", "entities"),
        ({"nwProject.nwx": b"\0\0"}, "nwProject.nwx", "damaged"),
        ({"a.msk": "1"}, "a.msk", "damaged"),
        ({"a.zip": b"PK\3\4 cut"}, "a.zip", "damaged"),
        ({"a.zip": zipped({"a.md": "Text."})}, "a.zip", "holds no Scrivener"),
        ({"a.zip": locked()}, "a.zip", "encrypted"),
        ({"a.msk": zipped({"outline.xml": "<outlineItem/>"})}, "a.msk", "has no text"),
        ({"a.zip": zipped({"a.scrivx": bytes(2 * limits.MEGABYTE)})}, "a.zip", "limit of 1 MB"),
        ({"i.md": "---\nlongform:\n  scenes: [../secret]\n---\n"}, "i.md", "lies outside"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused(tmp_path, monkeypatch, files, named, cause):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    write(tmp_path, {"secret.md": "Mine."})
    assert cause in refusal(tmp_path, write(tmp_path / "source", files) / named)


def test_a_binder_too_deep_unticked_or_linked_out_is_refused(tmp_path):
    deep = item("Scene", "Text.")
    for _ in range(limits.BINDER_DEPTH):
        deep = item("Folder", None, deep)
    assert "nested past the limit" in refusal(tmp_path, scrivener(tmp_path / "deep", [deep]))
    unticked = scrivener(tmp_path / "unticked", [item("Ebb", "Text.", compiled=False)])
    assert "tick “Include in Compile”" in refusal(tmp_path, unticked)
    linked = scrivener(tmp_path / "linked", [item("Ebb", "Text.")])
    text = linked / "Files/Data/U1/content.rtf"
    text.symlink_to(text.rename(tmp_path / "elsewhere.rtf"))
    assert "lies outside" in refusal(tmp_path, linked)
