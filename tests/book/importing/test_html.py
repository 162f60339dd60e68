"""Web pages: Gutenberg's, a word processor's, a download, a site's."""

import base64
import shutil

import pytest

from tests.book.formats import picture
from tests.book.importing.test_command import zipped
from tests.support import Project

LINE = "Orla walked down to the wall, and waited there for the tide to turn."
PROSE = f"<p>{LINE}"
SECOND = f"<h2>Chapter 2</h2>{PROSE}"


def page(content, head=""):
    return f"<html><head>{head}</head><body><h2>Chapter 1</h2>{content}{SECOND}</body></html>"


def reasons(brought):
    return {each["reason"] for each in brought.data["left_out"]}


def test_a_gutenberg_page_with_linked_contents(bring):
    names = ("The Wall", "The Boat", "Gulls")
    rows = "".join(f'<tr><td>{n}<td><a href="#c{i}">{i + 9}</a>' for i, n in enumerate(names))
    text = "".join(f'<p><a name="c{i}"></a><p>{n}{PROSE}' for i, n in enumerate(names))
    brought = bring(
        "<pre>Title: Low Water\n\n*** START OF THE PROJECT GUTENBERG EBOOK ***</pre>"
        f"<h2>Contents</h2><table><tr><td>PAGE{rows}</table>{text}"
        "<pre>*** END OF THE PROJECT GUTENBERG EBOOK ***\n\nThe licence.</pre>",
        "draft.htm",
    )
    assert (brought.data["title"], brought.headings) == ("Low Water", list(names))
    assert (brought.body(3), brought.data["matter"]) == (LINE, [])


def test_a_gamebooks_choices_are_no_contents(bring):
    choices = "".join(f'<p><a href="#{n}">Take the {n} door.</a>' for n in ("red", "old", "low"))
    rooms = "".join(f'<p id="{n}">{LINE}' for n in ("red", "old", "low"))
    assert "Take the old door." in bring(page(choices + rooms), "draft.html").body()


def test_a_page_saved_by_word(bring, tmp_path):
    text = f"""<html><head><meta http-equiv=Content-Type content="text/html; charset=windows-1252">
<style><!-- p.MsoNormal {{margin:0in; text-indent:.5in}} --></style></head><body>
<div class=WordSection1><p class=MsoTitle>Low Water</p><h1>Chapter 1</h1>
<p class=MsoNormal>The caf\xe9 <span class=msoDel><del>never </del></span><a
style='mso-comment-reference:E_1'>shut</a><span class=MsoCommentReference><![if !supportAnnotations]
><a class=msocomanchor href="#_msocom_1" name="_msoanchor_1">[E1]</a><![endif]></span>.<a
href="#_ftn1" name="_ftnref1"><span class=MsoFootnoteReference>[1]</span></a><o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p><p class=MsoNormal>Dawn came.</p>
<h1>Chapter 2</h1><p class=MsoNormal>{LINE}</div>
<div><br clear=all><hr><div id=ftn1><p class=MsoFootnoteText><a href="#_ftnref1" name="_ftn1"
>[1]</a> At six.</p></div></div>
<div><hr class=msocomoff><div><div id="_com_1" class=msocomtxt><span><a name="_msocom_1"></a></span>
<p class=MsoCommentText><a href="#_msoanchor_1" class=msocomoff>[E1]</a>Why?</p>
</div></div></div>"""
    (tmp_path / "draft.htm").write_bytes(text.encode("cp1252"))
    brought = bring(tmp_path / "draft.htm")
    assert brought.body().split("\n\n") == [
        "The café shut.[^note-1] <!-- Why? -->",
        *("* * *", "Dawn came.", "[^note-1]: At six."),
    ]
    assert (brought.data["title"], brought.body(2)) == ("Low Water", LINE)


def test_a_google_doc_in_its_zip(bring, tmp_path):
    text = f"""<html><head><style>.c1{{font-style:italic}}.c2{{text-decoration:underline}}</style>
</head><body class="c5 doc-content"><p class="c3 title"><span>Low Water</span></p><h1>Wall</h1>
<p><span class="c1">Late,</span><span> said </span><span class="c2"><a
href="https://www.google.com/url?q=https://example.com/&amp;sa=D">Orla</a></span><span>.</span><sup
><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup><sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p>
<p><img alt="Map" src="images/image1.png"></p><hr style="page-break-before:always;display:none;">
<h1>Boat</h1>{PROSE}<hr><div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a><span>&nbsp;At six.</span>
</p></div><div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a><span>Cut?</span></p><p>No.</p></div>"""
    (tmp_path / "draft.zip").write_bytes(zipped({"a.html": text, "images/image1.png": picture()}))
    shutil.unpack_archive(tmp_path / "draft.zip", tmp_path)
    brought = bring(tmp_path / "draft.zip")
    assert brought.body() == bring(tmp_path / "a.html").body()
    said, shown, note = brought.body().split("\n\n")
    assert said == "*Late,* said [Orla](<https://example.com/>).[^note-1] <!-- Cut? No. -->"
    assert (shown[:20], note) == ("![Map](<../pictures/", "[^note-1]: At six.")
    assert (brought.data["title"], brought.headings) == ("Low Water", ["Wall", "Boat"])
    assert brought.body(2) == LINE


def test_a_download_from_archive_of_our_own(bring):
    chapter = (
        '<div class="meta group"><h2 class="heading">{}</h2><p>Chapter Notes</p>'
        '<blockquote class="userstuff"><p>Sorry it is late!</blockquote></div>'
        f'<div class="userstuff">{PROSE}</div><div class="meta" id="endnotes1"><p>Thanks!</div>'
    )
    brought = bring(
        '<div id="preface"><p class="message">Posted at https://archiveofourown.org/works/1.</p>'
        '<div class="meta"><h1>Low Water</h1><div class="byline">by a_model</div></div></div>'
        f'<div id="chapters">{chapter.format("Wall")}{chapter.format("Boat")}</div>'
        '<div id="afterword"><p class="message">Please comment!</div>',
        "draft.html",
    )
    assert (brought.data["title"], brought.data["author"]) == ("Low Water", "a_model")
    assert (brought.headings, brought.body(), brought.data["matter"]) == (
        ["Wall", "Boat"],
        LINE,
        [],
    )


def test_a_folder_of_a_sites_pages(bring, tmp_path):
    (tmp_path / "site").mkdir()
    for n in (1, 2, 10):
        (tmp_path / "site" / f"{n}.html").write_text(
            f"<nav><a href=/>Home</a></nav><script>go()</script><main><h1>Chapter {n}</h1>{LINE}"
            f"<br><br>{LINE}<p><a href=1.html>Previous</a> | <a href=2.html>Next chapter</a></main>"
            "<footer>Made with love</footer>"
        )
    brought = bring(tmp_path / "site")
    assert brought.headings == ["Chapter 1", "Chapter 2", "Chapter 10"]
    assert (brought.body(), reasons(brought)) == (f"{LINE}\n\n{LINE}", {"the site's navigation"})


def test_pictures_come_only_from_beside_the_page_or_within_it(bring, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "outside.png").write_bytes(picture())
    (tmp_path / "site" / "link.png").symlink_to(tmp_path / "outside.png")
    (tmp_path / "site" / "a map.png").write_bytes(picture())
    embedded = "data:image/png;base64," + base64.b64encode(picture()).decode()
    refused = ["../outside.png", "link.png", "https://example.invalid/a.png"]
    pictures = "".join(f'<p><img src="{a}">' for a in (embedded, "a%20map.png", *refused))
    brought = bring(page(PROSE + pictures), "site/draft.html")
    assert brought.body().count("![](") == 2
    for address in refused:
        assert address in str(brought.data["findings"])


@pytest.mark.parametrize("head", ['<meta charset="koi8-r">', ""])
def test_the_encoding_is_the_stated_or_the_named_one(bring, tmp_path, head):
    (tmp_path / "draft.html").write_bytes(page("<p>Да.", head).encode("koi8-r"))
    assert (
        bring(tmp_path / "draft.html", options="" if head else "--encoding KOI8-R").body() == "Да."
    )


def test_an_update_from_a_page(bring, tmp_path):
    brought = bring(page(f"{PROSE}<p>It rained."), "draft.html")
    (tmp_path / "draft.html").write_text(page(f"{PROSE}<p>It snowed."))
    brought.project.ok("import --update", tmp_path / "draft.html")
    assert brought.body() == f"{LINE}\n\nIt snowed."


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"<div>" * 99_999, "200 levels"),
        (picture(), "draft.html"),
        (b"<script>a</script>", "no text"),
    ],
    ids=["deep", "a picture", "empty"],
)
def test_what_is_no_manuscript_is_refused(tmp_path, content, said):
    (tmp_path / "draft.html").write_bytes(content)
    done = Project(tmp_path / "new").run("import", tmp_path / "draft.html")
    assert done.code == 2
    assert said in " ".join(done.err.split())


def test_a_half_title_is_no_part_and_advertisements_are_no_chapters(bring):
    links = "".join(f'<p><a href="#c{n}">Chapter {n}</a>' for n in (1, 2, 3))
    text = "".join(f'<h2 id="c{n}">Chapter {n}</h2>{PROSE * 3}' for n in (1, 2, 3))
    brought = bring(
        f"<title>Low Water, by A Model</title><h1>Low Water</h1><h2>Contents</h2>{links}"
        f"<h2>Low Water</h2>{text}<p>THE END<h2>For Boys</h2>{PROSE}<h2>And Girls</h2>{PROSE}",
        "draft.html",
    )
    assert (brought.headings, brought.parts) == (["Chapter 1", "Chapter 2", "Chapter 3"], [""] * 3)
    assert brought.book.back_matter
