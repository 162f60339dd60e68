"""What a word processor's formatting means: capitals, drop caps, borders, numbers and verse."""

from zipfile import ZipFile

import pytest

from tests.book.formats import DRAFT, libreoffice

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
SC, CAPS = "<w:smallCaps/>", "<w:caps/>"
BELOW = '<w:pBdr><w:bottom w:val="single"/></w:pBdr>'
ABOVE = '<w:pBdr><w:top w:val="single"/></w:pBdr>'
INSET = '<w:ind w:left="1000"/>'
DROP = '<w:framePr w:dropCap="drop" w:lines="3"/>'
BREAK = "* * *"


def r(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*runs, look="", style=""):
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    inside = "".join(run if run.startswith("<") else r(run) for run in runs)
    return f"<w:p><w:pPr>{named}{look}</w:pPr>{inside}</w:p>"


def style(name, run="", paragraph=""):
    looks = f"<w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr>"
    return f'<w:style w:styleId="{name}"><w:name w:val="{name}"/>{looks}</w:style>'


def heading(text, look=""):
    return p(text, style="Heading1", look=look)


@pytest.fixture
def word(bring, tmp_path):
    def run(*paragraphs, styles="", numbering=""):
        path = tmp_path / "draft.docx"
        with ZipFile(path, "w") as archive:
            body = f"<w:body>{''.join(paragraphs)}</w:body>"
            for name, xml in {"document": body, "styles": styles, "numbering": numbering}.items():
                archive.writestr(f"word/{name}.xml", f"<w:{name} {W}>{xml}</w:{name}>")
        return bring(path)

    return run


@pytest.fixture
def first_chapter(word):
    """The paragraphs of a chapter that holds these."""

    def run(*paragraphs, styles=""):
        rest = heading("Chapter 2"), p("The boat came back at dusk, and nobody was on the quay.")
        return word(heading("Chapter 1"), *paragraphs, *rest, styles=styles).body().split("\n\n")

    return run


def test_a_drop_cap_rejoins_its_word(word):
    brought = word(
        *(heading("Chapter 1"), p(r("T", "<w:b/>"), look=DROP), p("he tide was out.")),
        *(heading("Chapter 2"), p("I", look=DROP), p(r(" rowed", "<w:i/>"), " home.")),
    )
    assert brought.headings == ["Chapter 1", "Chapter 2"]
    assert [brought.body(1), brought.body(2)] == ["The tide was out.", "*I rowed* home."]
    assert brought.data["words"]["chapters"] == 7


def test_capitals_in_the_prose_are_kept(first_chapter):
    said = p("It said ", r("keep out", CAPS), ". ", r("I have come", SC), ", said a voice.")
    by_style = p("Come along.", style="Death"), p(r("Now", '<w:rStyle w:val="Death"/>'), ".")
    sign = p(r("No Boats", CAPS), look='<w:jc w:val="center"/>')
    assert first_chapter(said, *by_style, sign, p("So we ran."), styles=style("Death", SC)) == [
        "It said KEEP OUT. [I have come]{.smallcaps}, said a voice.",
        *("[Come along.]{.smallcaps}", "[Now]{.smallcaps}.", "NO BOATS", "So we ran."),
    ]


@pytest.mark.parametrize("look", [SC, CAPS])
def test_capitals_that_only_decorate_are_not(word, look):
    brought = word(
        heading(r("The Ferry", look)),
        p(r("The tide was out,", look), " and so were we."),
        heading("Ash"),
        p("I", look=DROP),
        p(r("t was cold", look), " on the wall."),
        styles=style("Heading1", look),
    )
    assert [chapter.title for chapter in brought.book.chapters.values()] == ["The Ferry", "Ash"]
    assert brought.body(1) == "The tide was out, and so were we."
    assert brought.body(2) == "It was cold on the wall."


def test_a_speech_that_happens_to_open_a_chapter_is_no_lead_in(first_chapter):
    assert first_chapter(p(r("I have come", SC), ", it said.")) == [
        "[I have come]{.smallcaps}, it said."
    ]


def test_a_book_set_wholly_in_small_capitals_comes_in_as_typed(first_chapter):
    lines = [p("We rowed on.", style="Body")] * 20
    assert set(first_chapter(*lines, styles=style("Body", SC))) == {"We rowed on."}


@pytest.mark.parametrize(
    ("looks", "expected"),
    [
        ((BELOW, "", ""), ["We left.", BREAK, "It rained.", "We slept."]),
        (("", "", ABOVE), ["We left.", "It rained.", BREAK, "We slept."]),
        ((BELOW, BELOW, ""), ["We left.", "It rained.", BREAK, "We slept."]),
        ((BELOW, INSET, ""), ["We left.", BREAK, "> It rained.", "We slept."]),
        (("", "", BELOW), ["We left.", "It rained.", "We slept."]),
        ((BELOW.replace("single", "nil"), "", ""), ["We left.", "It rained.", "We slept."]),
        (
            ("", BELOW.replace("<w:bottom", '<w:top w:val="single"/><w:bottom'), ""),
            ["We left.", "It rained.", "We slept."],
        ),
    ],
    ids=["below", "above", "shared", "before a letter", "chapter's end", "none", "a frame"],
)
def test_a_border_between_paragraphs_is_a_scene_break(first_chapter, looks, expected):
    texts = "We left.", "It rained.", "We slept."
    paragraphs = (p(text, look=look) for text, look in zip(texts, looks, strict=True))
    assert first_chapter(*paragraphs) == expected


def test_a_rule_under_a_heading_is_none_and_one_alone_is_one(word):
    brought = word(
        *(heading("Chapter 1", BELOW), p("We left."), p(look=BELOW), p("It rained.")),
        *(heading("Chapter 2"), p(look=BELOW), p("We slept.")),
    )
    assert [brought.body(1), brought.body(2)] == [f"We left.\n\n{BREAK}\n\nIt rained.", "We slept."]


def level(depth, text, kind="decimal", more=""):
    drawn = f'<w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/>'
    return f'<w:lvl w:ilvl="{depth}">{more}{drawn}</w:lvl>'


def numbered(text, series, depth=0):
    look = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{series}"/></w:numPr>'
    return p(text, style=f"Heading{depth + 1}", look=look) + p("The boat came back at dusk.")


def lists(levels, *overrides):
    series = (
        f'<w:num w:numId="{key}"><w:abstractNumId w:val="7"/>{override}</w:num>'
        for key, override in enumerate(overrides, 1)
    )
    return f'<w:abstractNum w:abstractNumId="7">{levels}</w:abstractNum>{"".join(series)}'


@pytest.mark.parametrize(
    "numbering",
    [
        lists(level(0, "Chapter %1", more='<w:start w:val="12"/>'), "", ""),
        lists(
            level(0, "Chapter %1"),
            '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="12"/></w:lvlOverride>',
            "",
        ),
    ],
    ids=["by design", "restarted"],
)
def test_numbering_that_starts_at_12(word, numbering):
    brought = word(numbered("Ash", 1), numbered("Elm", 1), numbered("Oak", 2), numbering=numbering)
    assert brought.headings == ["Chapter 12 | Ash", "Chapter 13 | Elm", "Chapter 14 | Oak"]


def test_chapter_numbers_may_run_on_through_the_parts(word):
    chapters = level(1, "Chapter %2", more='<w:lvlRestart w:val="0"/>')
    brought = word(
        *(numbered("Salt", 1), numbered("Ash", 1, 1), numbered("Iron", 1), numbered("Elm", 1, 1)),
        numbering=lists(level(0, "Part %1", "upperRoman") + chapters, ""),
    )
    assert [each for each in brought.headings if "Chapter" in each] == [
        *("Chapter 1 | Ash", "Chapter 2 | Elm")
    ]


@pytest.mark.parametrize("setting", [{"style": "Poem"}, {"look": INSET}], ids=["style", "indent"])
def test_verse_keeps_its_lines_and_stanzas(first_chapter, setting):
    prose = [p("She sang it all the way down to the water, and we let her.")] * 4
    lines = "The tide is out,", "The boat is in.", "", "The lamp is lit,", "The rain is thin."
    verse = (p(line, **setting) for line in lines)
    found = "\n\n".join(first_chapter(*prose, p(), *verse, p(), *prose))
    assert "> The tide is out,\\\n> The boat is in.\n" in found
    assert "> The lamp is lit,\\\n> The rain is thin.\n" in found
    assert BREAK not in found


@pytest.mark.parametrize(
    "setting",
    [{"style": "Letter"}, {"look": '<w:ind w:left="400" w:right="400"/>'}],
    ids=["style", "both indents"],
)
def test_a_letter_is_set_off_and_keeps_its_paragraphs(first_chapter, setting):
    prose = [p("She read it all the way down to the water, and we let her.")] * 4
    letter = (p(line, **setting) for line in ("Dear Finn,", "The boat is sold.", "Orla"))
    found = "\n".join(first_chapter(*prose, *letter, *prose)).split("\n")
    assert [line for line in found if line.startswith("> ")] == [
        *("> Dear Finn,", "> The boat is sold.", "> Orla")
    ]


def test_a_linked_contents_list_names_the_chapters(tmp_path, word):
    from vellum.desks.book.importing.source import ReadOptions
    from vellum.desks.book.importing.word.reading import read_docx

    titles = "Ash", "Elm", "Oak"
    entries = (p(f'<w:hyperlink w:anchor="{each}">{r(each)}</w:hyperlink>') for each in titles)
    mark = '<w:bookmarkStart w:name="{}"/>'
    chapters = (heading(mark.format(each) + r(each)) + p("We rowed on.") for each in titles)
    word(*entries, *chapters)
    passages = read_docx(tmp_path / "draft.docx", ReadOptions(None, "")).passages
    assert [(each.rank, each.nav_label) for each in passages if each.nav_depth] == [
        (1, title) for title in titles
    ]


@pytest.mark.parametrize("kind", ["", "odt", "rtf"])
def test_small_capitals_ruby_and_verse_come_back_from_an_export_unchanged(book, bring, kind):
    prose = (
        "[It was late]{.smallcaps} when we saw the <ruby>灯台<rt>とうだい</rt></ruby>.\n\n"
        "> The tide is out,\n\n> The boat is in."
    )
    for number in (1, 2, 3):
        book.set_prose(number, prose.replace("late", "late " * number + "indeed"))
    book.ok("export build --draft --docx")
    path = book.path(f"{DRAFT}.docx")
    path = libreoffice(path, kind, book.root) if kind else path
    assert bring(path).body().startswith(prose.replace("late", "late indeed").split("\n")[0])
    assert book.ok("import --update", path)["files"] == []
