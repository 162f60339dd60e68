"""An EPUB's types, tables, CSS and notes."""

import pytest

from tests.book.formats import picture
from tests.book.importing.test_command import zipped
from tests.support import Project

LINE = "Orla walked down to the wall, and waited there for the tide to turn."
PROSE = f"<p>{LINE}</p>"


def members(pages, css="", nav="", ncx="", guide="", extra="", metadata=""):
    """The files of an EPUB whose pages are 0.xhtml, 1.xhtml and so on."""
    head = (
        '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">'
        '<head><title/><link rel="stylesheet" href="s.css"/></head>'
    )
    files = {f"{n}.xhtml": f"{head}<body>{page}</body></html>" for n, page in enumerate(pages)}
    items = "".join(f'<item id="{name}" href="{name}"/>' for name in files)
    spine = "".join(
        f'<itemref idref="{name}" linear="{"no" if name == extra else "yes"}"/>' for name in files
    )
    if nav:
        files["nav.xhtml"] = f'{head}<body><nav epub:type="toc"><ol>{nav}</ol></nav></body></html>'
        items += '<item id="nav" href="nav.xhtml" properties="nav"/>'
    if ncx:
        files["toc.ncx"] = f"<ncx><navMap>{ncx}</navMap></ncx>"
        items += '<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
    return files | {
        "s.css": css,
        "p.png": picture(),
        "META-INF/container.xml": '<container><rootfile full-path="a.opf"/></container>',
        "a.opf": f"<package><metadata><title>Low Water</title>{metadata}</metadata>"
        f"<manifest>{items}</manifest><spine>{spine}</spine><guide>{guide}</guide></package>",
    }


@pytest.fixture
def epub(bring, tmp_path):
    def run(*pages, **rest):
        (tmp_path / "draft.epub").write_bytes(zipped(members(pages, **rest)))
        return bring(tmp_path / "draft.epub")

    return run


@pytest.fixture
def first(epub):
    """Imports a book whose first chapter holds this."""

    def run(html, css="", last=""):
        pages = f"<h1>Chapter 1</h1>{html}", f"<h1>Chapter 2</h1>{PROSE * 3}{last}"
        return epub(*pages, css=css)

    return run


def section(kind, content):
    return f'<section epub:type="{kind}">{content}</section>'


def titled(kind, label, title, content=""):
    return section(
        kind, f'<hgroup><h2>{label}</h2><p epub:type="title">{title}</p></hgroup>{content}'
    )


def reasons(brought):
    return {each["reason"]: each["words"] for each in brought.data["left_out"]}


def matter(brought):
    book = brought.book
    return [
        [p.document.body.strip() for p in side] for side in (book.front_matter, book.back_matter)
    ]


def test_types_are_believed(epub):
    brought = epub(
        section("titlepage", "<h1>Low Water</h1><p>A novel</p>"),
        section("dedication", "<p>For the pilots.</p>"),
        section("epigraph", "<p>Time and tide.</p>"),
        titled("part", "Book the First", "Ebb"),
        titled("chapter", "I", "The Wall", f"{PROSE}<h2>Chapter 9</h2>{PROSE}"),
        titled("part", "Book the Second", "Flood"),
        f'<section role="doc-chapter"><h3>The Boat</h3>{PROSE}</section>',
        section("frontmatter copyright-page", "<p>All rights reserved.</p>"),
    )
    assert brought.headings == ["I | The Wall", "The Boat"]
    assert brought.parts == ["Book the First: Ebb", "Book the Second: Flood"]
    assert matter(brought) == [["For the pilots.", "Time and tide."], ["All rights reserved."]]


def test_a_story_keeps_its_own_chapters(epub):
    inner = "".join(section("chapter", f"<h3>{n}</h3>{PROSE}") for n in ("I", "II"))
    stories = (section("se:short-story", f"<h2>{name}</h2>{inner}") for name in ("Salt", "Iron"))
    assert epub(*stories).headings == ["Salt", "Iron"]


@pytest.mark.parametrize(("publisher", "pages"), [("Standard Ebooks", 0), ("Quay Press", 1)])
def test_only_a_known_publishers_imprint_is_left_out(epub, publisher, pages):
    chapters = (titled("chapter", n, "Ash", PROSE) for n in ("I", "II"))
    imprint = section("imprint", "<p>Set by hand.</p>")
    brought = epub(imprint, *chapters, metadata=f"<publisher>{publisher}</publisher>")
    assert len(brought.book.front_matter) == pages


def test_the_nav_names_chapters_that_have_pictures_for_headings(epub):
    page = "".join(f'<h1 id="{n}"><img src="p.png" alt=""/></h1>{PROSE}' for n in "ab")
    nav = (
        '<li><span>Ebb</span><ol><li><a href="0.xhtml#a">Wall</a></li>'
        '<li><a href="0.xhtml#b">Boat</a></li></ol></li>'
        '<li><a href="1.xhtml">Flood</a><ol><li><a href="1.xhtml#a">Gulls</a></li>'
        '<li><a href="1.xhtml#b">Home</a></li></ol></li>'
    )
    brought = epub(page, page, nav=nav)
    assert brought.headings == ["Wall", "Boat", "Gulls", "Home"]
    assert brought.parts == ["Ebb", "Ebb", "Flood", "Flood"]
    assert brought.body(4).startswith("![](<../pictures/")


def test_the_ncx_and_the_guide_divide_a_book_with_no_headings(epub):
    point = '<navPoint><navLabel><text>{}</text></navLabel><content src="{}.xhtml"/></navPoint>'
    brought = epub(
        "<p>For the pilots.</p>",
        f"<p>The Wall</p>{PROSE}",
        PROSE,
        "<p>A map of the bay.</p>",
        f"<p>The Boat</p>{PROSE}",
        ncx=point.format("The Wall", 1) + point.format("The Boat", 4),
        guide='<reference type="text" href="1.xhtml"/>',
        extra="3.xhtml",
    )
    assert (brought.headings, brought.body()) == (["The Wall", "The Boat"], f"{LINE}\n\n{LINE}")
    assert matter(brought) == [["For the pilots."], ["A map of the bay."]]


def test_a_wrong_landmark_loses_no_text(epub):
    guide = '<reference type="cover" href="0.xhtml"/><reference type="toc" href="1.xhtml"/>'
    brought = epub(f"<h1>Chapter 1</h1>{PROSE}", f"<h1>Chapter 2</h1>{PROSE}", guide=guide)
    assert [brought.body(1), brought.body(2)] == [LINE, LINE]


@pytest.mark.parametrize(
    ("html", "css", "expected"),
    [
        (
            '<div class="a"><p>Come.</p></div><p>Go.</p>',
            "div.a p{font-style:italic}",
            "*Come.*\n\nGo.",
        ),
        (
            '<div class="a"><p>Come <i>now</i></p></div>',
            ".a{font-style:italic}.a i{font-style:normal}",
            "*Come* now",
        ),
        (
            '<p>A <span class="a b">ship</span>.</p>',
            ".a.b{font-weight:700}.a{font-weight:400}",
            "A **ship**.",
        ),
        (
            '<p>A <u style="font-style:normal">b</u>.</p>',
            "p>u{font-style:italic!important}",
            "A *<u>b</u>*.",
        ),
        (
            "<p>A <b>ship</b>.</p>",
            "b{font-variant:small-caps;font-weight:normal}",
            "A [ship]{.smallcaps}.",
        ),
        (
            '<p>It said <span class="a">keep out</span>.</p>',
            ".a{text-transform:uppercase}",
            "It said KEEP OUT.",
        ),
        ('<p>A <span epub:type="x">b</span>.</p>', '[epub|type~="x"]{font-style:italic}', "A *b*."),
        (
            "<p>A ship.</p>",
            "@media print{p{display:none}}p::first-line{font-weight:bold}",
            "A ship.",
        ),
        ("<p>A ship.</p>", '@import "s.css";@media all{p{font:italic 1em serif}}', "*A ship.*"),
        ('<p><span class="a">T</span>he tide.</p>', ".a{float:left;font-weight:bold}", "The tide."),
        ('<div class="dropcap">T</div><p>he tide.</p>', "", "The tide."),
        ('<p><img src="p.png" alt="T"/>he tide.</p>', "", "The tide."),
        (
            '<p>One.</p><p class="a">Two.</p>',
            ".a{margin:2em 0 0;text-indent:0}",
            "One.\n\n* * *\n\nTwo.",
        ),
        ("<p>One.</p><p>Two.</p>", "p{margin-top:2em;text-indent:0}", "One.\n\nTwo."),
        (
            '<p>One.</p><p class="scene-break"><img src="p.png"/></p><p>Two.</p>',
            "",
            "One.\n\n* * *\n\nTwo.",
        ),
        ('<p>One.</p><p style="margin-left:3em">Dear Orla.</p>', "", "One.\n\n> Dear Orla."),
        ('<div class="stanza"><div>Out,</div><div>And in.</div></div>', "", "> Out,\\\n> And in."),
        (
            '<p class="poem"><span>Out,</span><span>In.</span></p>',
            "span{display:block}",
            "> Out,\\\n> In.",
        ),
        ('<p>A <span epub:type="pagebreak">12</span>ship&mdash;<q>no</q>.</p>', "", "A ship—“no”."),
        ('<p class="pagebreak">It sank.</p>', "", "It sank."),
        ("<p>A\nlong <i>ship</i>\nsank.</p><p>海\nだ</p>", "", "A long *ship* sank.\n\n海だ"),
        ("<p>A <a id='x'/>ship & a<br>boat.", "", "A ship & a\\\nboat."),
        (
            "<p><ruby>海<rp>(</rp><rt>うみ</rt><rp>)</rp></ruby>だ。</p>",
            "",
            "<ruby>海<rt>うみ</rt></ruby>だ。",
        ),
    ],
)
def test_what_the_setting_means(first, html, css, expected):
    assert first(html, css).body() == expected


def test_hidden_text_is_left_out_and_named(first):
    brought = first('<p>A ship.<span class="a"> Cut this.</span></p>', ".a{display:none}")
    assert (brought.body(), reasons(brought)) == ("A ship.", {"hidden text": 2})


def test_small_capitals_that_open_every_chapter_are_only_design(epub):
    page = '<h1>Chapter {}</h1><p><span class="smcap">The tide</span> was out.</p>'
    assert epub(*map(page.format, (1, 2, 3))).body() == "The tide was out."


NOTES = section(
    "endnotes",
    '<h1>Endnotes</h1><ol><li id="n"><p>A skiff. <a href="1.xhtml#r">↩</a></p></li></ol>',
)
CITED = '<a href="2.xhtml#n" epub:type="noteref">{}</a>'


def test_a_note_that_two_chapters_cite_is_in_both(epub):
    page = f"<h1>Chapter {{}}</h1><p>A boat.{CITED.format(1)}</p>"
    brought = epub(page.format(1), page.format(2), NOTES)
    for n in (1, 2):
        assert brought.body(n) == f"A boat.[^note-{n}]\n\n[^note-{n}]: A skiff."
    assert brought.data["matter"] == []


def test_a_reference_in_words_keeps_them(epub):
    brought = epub(
        f"<h1>Chapter 1</h1><p>Dry. (See {CITED.format('Note 1')}.)</p>",
        f"<h1>Chapter 2</h1><p>A boat.{CITED.format(1)}</p>",
        NOTES,
    )
    assert brought.body(1) == "Dry. (See Note 1.)"
    assert brought.body(2) == "A boat.[^note-1]\n\n[^note-1]: A skiff."


def test_a_note_that_nothing_cites_stays_at_the_back(epub):
    brought = epub(f"<h1>Chapter 1</h1>{PROSE}", f"<h1>Chapter 2</h1>{PROSE}", NOTES)
    assert "A skiff." in matter(brought)[1][0]


def test_notes_by_plain_links(first):
    cited = '<p>A boat<a href="1.xhtml#a">[1]</a> and a gull.[<a href="1.xhtml#b">2</a>]</p>'
    notes = (
        '<h2>FOOTNOTES:</h2><p><a id="a"></a><a href="0.xhtml#x">[1]</a> A skiff.</p><p>Or so.</p>'
        '<p id="b"><a href="0.xhtml#y">2</a>. A tern.</p>'
    )
    brought = first(cited, last=notes)
    assert brought.body().split("\n\n") == [
        "A boat[^note-1] and a gull.[^note-2]",
        *("[^note-1]: A skiff.", "    Or so.", "[^note-2]: A tern."),
    ]
    assert brought.data["matter"] == []


def test_a_raised_marker_in_words(first):
    cited = '<p>A boat.<sup><a id="r" href="1.xhtml#a">nota 1</a></sup></p>'
    note = '<div id="a"><p>Nota 1:</p><p>A skiff. <a href="0.xhtml#r">torna</a></p></div>'
    assert first(cited, last=note).body() == "A boat.[^note-1]\n\n[^note-1]: A skiff."


def test_a_note_on_a_linked_word_keeps_that_word(first):
    cited = '<p>A <a epub:type="noteref" href="1.xhtml#a">skiff</a>.</p>'
    brought = first(cited, last='<aside id="a">Skiff: a boat.</aside>')
    assert brought.body() == "A skiff[^note-1].\n\n[^note-1]: Skiff: a boat."


def test_a_link_to_prose_is_no_note(first):
    brought = first('<p>Turn to <a href="1.xhtml#a">2</a>.</p>', last='<p id="a">2 men rowed.</p>')
    assert brought.body() == "Turn to 2."
    assert brought.body(2).endswith("2 men rowed.")


def unpacked(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def test_an_unpacked_epub_imports_and_updates(bring, tmp_path):
    pages = [f"<h1>Chapter {n}</h1>{PROSE}" for n in (1, 2)]
    folder = unpacked(tmp_path / "src", members(pages))
    brought = bring(folder)
    assert brought.project.ok("import --update", folder)["files"] == []
    unpacked(folder, members([pages[0], pages[1].replace("waited", "sat")]))
    brought.project.ok("import --update", folder)
    assert [brought.body(1), brought.body(2)] == [LINE, LINE.replace("waited", "sat")]


def test_an_unpacked_epub_reads_no_page_outside_itself(tmp_path):
    files = members([PROSE])
    files["a.opf"] = files["a.opf"].replace('href="0.xhtml"', 'href="../diary.html"')
    (tmp_path / "diary.html").write_text(PROSE)
    done = Project(tmp_path / "new").run("import", unpacked(tmp_path / "src", files))
    assert (done.code, "it has no ../diary.html" in " ".join(done.err.split())) == (2, True)


def test_parts_that_only_the_nav_nests(epub):
    pages = [section("division", "<h2>Ebb</h2>")]
    for name in ("Morning", "Night"):
        pages += [section("part", f"<h3>{name}</h3>"), titled("chapter", "I", "Ash", PROSE)]
    inner = '<li><a href="{}.xhtml">a</a><ol><li><a href="{}.xhtml">b</a></li></ol></li>'
    nav = f'<li><a href="0.xhtml">Ebb</a><ol>{inner.format(1, 2)}{inner.format(3, 4)}</ol></li>'
    assert epub(*pages, nav=nav).parts == ["Ebb, Morning", "Ebb, Night"]


def test_a_converters_name_for_a_file_makes_no_chapter(epub):
    names = ("Section 1", "Wall", "Boat")
    nav = "".join(f'<li><a href="{n}.xhtml">{name}</a></li>' for n, name in enumerate(names))
    brought = epub(
        "<p>For the pilots.</p>", f"<h1>Wall</h1>{PROSE}", f"<h1>Boat</h1>{PROSE}", nav=nav
    )
    assert (brought.headings, matter(brought)) == (["Wall", "Boat"], [["For the pilots."], []])


def test_the_classes_of_the_vellum_app_are_types(epub):
    page = '<div class="element element-{} element-type-{}"><h1>{}</h1>{}</div>'
    scenes = f'{PROSE}<p class="implicit-break"></p>{PROSE}'
    brought = epub(
        page.format("bodymatter", "chapter", "Wall", scenes),
        page.format("bodymatter", "chapter", "Boat", PROSE),
        page.format("backmatter", "other", "Stay in Touch", PROSE),
    )
    assert (brought.headings, matter(brought)) == (["Wall", "Boat"], [[], [LINE]])
    assert brought.body() == f"{LINE}\n\n* * *\n\n{LINE}"
