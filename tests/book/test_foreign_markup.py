"""Other programs' markup is understood, or shuts the export. A story's own marks are left alone."""

import random

import pytest

from tests.book.formats import DRAFT, every_format, word_document
from tests.book.readers import issue
from tests.support import chapter, shared
from vellum.desks.book.prose.markdown import page_markdown
from vellum.desks.book.prose.page import parse_page
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.prose.typed import bodies_of, typed_page

UNDERSTOOD = [
    ("It was ==very== late.", "It was very late."),
    ("It was ==very\nvery== late.", "It was very very late."),
    ("She burned it. ^a1b2c3", "She burned it."),
    ("> Come home.\n\n^letter-1\n\nShe went.", "> Come home.\n\nShe went."),
    ("[[Orla#Youth]] met [[Finn#^a1b2c3]] at [[#The wall]].", "Orla met Finn at The wall."),
    ("She left.\n\n\\newpage\n\nHe stayed.", "She left.\n\nHe stayed."),
    ("\\noindent She \\emph{ran}\\ldots{} home.", "She *ran*… home."),
    ("\\begin{center}\nThe end\n\\end{center}", "The end"),
    ("She said [non]{lang=fr} and [ran]{.underline}.", "She said non and <u>ran</u>."),
    ("She ran.\n\n## The wall {#wall .unnumbered}", "She ran.\n\n### The wall"),
    ("She ran.\n\nThe wall\n========\nIt stood.", "She ran.\n\n### The wall\n\nIt stood."),
    ("![](map.png){width=50%}", "![](<map.png>)"),
    ("::: {.letter}\nCome home.\n\nAda\n:::\nShe went.", "> Come home.\n\n> Ada\n\nShe went."),
    ("The 19^th^ of May.", "The 19<sup>th</sup> of May."),
    ("![][m]\n\n[m]: map.png", "![](<map.png>)"),
    ("::: verse\nsalt\nand rope\n:::", "> salt\\\n> and rope"),
    ("::: center\nThe end\n:::", "The end"),
    ("| Salt on the sill\n| Salt on the stair", "> Salt on the sill\\\n> Salt on the stair"),
    ("{pagebreak}\n\nShe ran.\n{: .noindent}", "She ran."),
    ('<p align="center">It came back.</p>', "It came back."),
    ("<p>One</p>\n<p>Two</p>", "One\n\nTwo"),
    ("One.\n\n<center>* * *</center>\n\nTwo.\n\n<hr>", "One.\n\n* * *\n\nTwo.\n\n* * *"),
    ('One.\n\n<div style="page-break-after: always;"></div>', "One."),
    ("<blockquote>\nCome home.\n</blockquote>", "> Come home."),
    ('She <span style="font-style: italic">ran</span>.', "She *ran*."),
    ("| Tide | Time |\n|---|:-:|\n| Low | six |", "> Tide · Time\\\n> Low · six"),
    ("Tide | Who\n--- | ---\nLow | [[ada-vale\\|Ada]]", "> Tide · Who\\\n> Low · Ada"),
    ("> [!quote] A letter\n> Come home.", "> A letter\n\n> Come home."),
    ("It ebbed.^[At *six* [sic].] Go.", "It ebbed.[^p-1] Go.\n\n[^p-1]: At *six* [sic]."),
    ("> Salt on the sill\n> Salt in the bed", "> Salt on the sill\\\n> Salt in the bed"),
    ("> an old pond\n> a frog\n> the water", "> an old pond\\\n> a frog\\\n> the water"),
    (
        "> Dear Tom,\n> I have been to the wall and back again, and there was no boat to be\n"
        "> seen from it.\n> Ada",
        "> Dear Tom,\\\n> I have been to the wall and back again, and there was no boat to be "
        "seen from it.\\\n> Ada",
    ),
    (
        "> I have been to the wall and back again, and there was no boat for\n"
        "> Tom to see, nor any sign of one, though we waited until the light\n> had gone.",
        "> I have been to the wall and back again, and there was no boat for Tom to see, nor any "
        "sign of one, though we waited until the light had gone.",
    ),
    ('"The bus broke down."\n"It always does."', '"The bus broke down."\n\n"It always does."'),
    ("She ran.\nHe stayed.", "She ran. He stayed."),
]
UNKNOWN = [
    "[i]Run[/i], she thought.",
    "As shown [@smith2004, p. 3].",
    "It was ~={red}late=~.",
    "｜漢字《かんじ》を書く。",
    "It was late. #revise",
    "It was late. #harbour #storm",
    "She #status/draft ran.",
    "\\vspace{2em}",
    "She ran\\footnote{Fast.} home.",
    "\\bigskip",
    "\\scenebreak",
    "$$x^2$$",
    "[She knew]{.thought}",
    "{:toc}",
    "{aside}",
    "A> A word from the author.",
    "She {++never ++}ran.",
    "She {~~ran~>walked~~}.",
    "By {{ author }}.",
    "{% include map.html %}",
    "By <$author>.",
    "<table><tr><td>Low</td></tr></table>",
    '<span class="thought">She knew.</span>',
    "<p>She ran.",
    "[image1]: <data:image/png;base64,AAAA>",
    "~~~python",
    "| Tide | Time | |---|---| | Low | six |",
    "She burned it. ^letter",
    "##The wall",
    "![][image1]",
    "[TOC]",
    "H~2~O",
]
PRIVATE = [
    "// hush",
    "She left. /* hush */",
    "% hush",
    '!!! note "hush"',
    "++ hush ++",
    "#+BEGIN_COMMENT",
    "@pov: Ada",
    "<div hidden>hush</div>",
    "> [!note] Fix this\n> The ferry is wrong.",
    "> [!todo]- hush",
    "::: comment\nhush\n:::",
    "::: {.letter}\nNever closed.",
    "[hush]{.comment}",
    '<span style="display: none">hush</span>',
    "[//]: # (hush)",
    "{::comment}\nhush\n{:/comment}",
    "{# hush #}",
    "pov:: Ada",
    "<!- hush ->",
    "<-- hush -->",
    '+++\nnote = "hush"\n+++',
    "- [ ] hush",
    "```dataview\nLIST\n```",
]
STORY = [
    "// I see you //",
    "See https://example.org, and/or 50% of it. @ada: hello. [@ada] joined.",
    "!!! she typed back. C++ is hard ++ more",
    "他读完了《西游记》。",
    "<sigh> she typed. </rant> <Table for two?> <small> talk",
    "If a == b and b == c, or a==b==c, then ==> go <== now.",
    "Your #1 fan, in Room #4, plays C# and F#.",
    "Maya texted: best day ever. #blessed",
    "Her phone buzzed.\n\nBest day ever. #blessed",
    '"Done. #todo that," she said.',
    "*so done. #mondays*",
    "> never again. #yolo",
    "#MeToo",
    "\\o/ and \\m/ and C:\\Users\\par\\item and ¯\\\\_(ツ)_/¯",
    '"Left | right," she said.\n"Up | down."',
    "He done [sic] it. x^2 is ^_^ and lol ^this",
    "[Skill]{Fireball} [Rank]{#1} [Cast]{.5 sec} [Stat]{Level=3} {HP: 10} {{Level Up}}",
    "[[Player#1234]] joined.",
    "=========\nSTATUS\n=========\nHP 10",
    "::: INCOMING MESSAGE :::",
    "::Are you there?:: she sent. It cost $$$ or $5.",
    "```\n<div>{{ x }}</div>\n\\newpage\n==a==\n```",
    "She typed `<div> ==a== \\newpage`.",
    "\\==a== \\{{ x }} \\<div> \\\\newpage \\^[a b] Go. \\#revise",
]


def printed(typed):
    return page_markdown(parse_page("p", Prose(typed).blocks))


@pytest.mark.parametrize(("typed", "meant"), UNDERSTOOD)
def test_what_is_plain_is_understood(typed, meant):
    assert printed(typed) == meant
    assert Prose(typed).words == Prose(meant).words
    assert Prose(typed).unknown_markup == []
    assert bodies_of([typed_page(typed)]) == [typed]


@pytest.mark.parametrize("typed", [*UNKNOWN, *PRIVATE])
def test_the_rest_is_found_at_its_line(typed):
    found = Prose(f"<!-- A\nnote -->\nShe ran.\n\n{typed}\n", 10).unknown_markup
    assert found[0].line == 14
    assert any(each.kind.may_be_private for each in found) == (typed in PRIVATE)


@pytest.mark.parametrize("typed", STORY)
def test_a_storys_own_marks_are_neither_found_nor_lost(typed):
    prose = Prose(typed)
    assert prose.unknown_markup == []
    assert " ".join(block.text for block in prose.blocks).split() == [
        word for word in typed.split() if word not in ("```", ">")
    ]
    assert Prose(printed(typed)).words == prose.words


def test_markup_in_a_comment_is_not_found():
    assert Prose("She ran. <!-- #revise \\vspace{1em}\n> [!note] -->").unknown_markup == []


def test_every_format_sets_all_that_is_understood(book):
    book.set_prose(1, "\n\n".join(typed for typed, _ in UNDERSTOOD if "map.png" not in typed))
    for text in every_format(book):
        assert "It was very late." in text
        for mark in ("==", "a1b2c3", "newpage", ":::", "Youth", "[!", "|", "^["):
            assert mark not in text


@pytest.mark.parametrize("file", [chapter(1), "manuscript/back-matter/01-thanks.md"])
def test_the_export_waits_until_it_is_dismissed_and_a_draft_warns(book, file):
    book.write(file, book.read(file) + "\nBy {{ author }}.\n" if "chapter" in file else "{{ a }}\n")
    book.ok("wordcount --write")
    book.vouch()
    [finding] = book.json("export build").findings
    assert finding["technique"] == "unknown-markup"
    assert finding["location"]["file"] == file
    assert finding["location"]["line"] == book.read(file).count("\n")
    draft = book.json("export build --draft")
    assert draft.data["ok"]
    assert "unknown-markup" in draft.techniques
    issue(book, "beta", "Sam")
    book.ok(f"dismiss {finding['key']} --reason Meant")
    assert "unknown-markup" not in book.json("export build").techniques


def test_a_callout_reaches_no_reader_until_it_is_dismissed(book):
    book.append(chapter(1), "\n> [!info] Level up\n> Strength rises.\n")
    refused = book.json("export build --draft")
    assert not refused.data["ok"]
    assert refused.keys == ["craft:chapter-01-note-in-markup"]
    for subject in ("beta", "blind 1"):
        with pytest.raises(AssertionError):
            issue(book, subject, "Sam")
    book.ok("dismiss craft:chapter-01-note-in-markup --reason Story")
    book.ok("export build --draft")
    assert "> Level up\n\n> Strength rises." in book.read("export/manuscript-draft.md")
    book.replace(chapter(1), "Strength rises.", "Fix the ferry.")
    assert not book.json("export build --draft").data["ok"]


def test_single_line_ends_part_paragraphs_where_the_writer_does_not_wrap():
    long_line = "Orla walked to the wall, and the tide was gone. " * 4
    prose = Prose(f'{long_line}\n\n"Hello?" she called.\n<!-- sad -->\nNothing answered.')
    assert [block.line for block in prose.blocks] == [1, 3, 5]
    assert prose.as_read.endswith('"Hello?" she called. Nothing answered.')


def test_any_mixture_keeps_its_bytes_and_its_count():
    chance = random.Random(1)
    samples = [*(typed for typed, _ in UNDERSTOOD), *UNKNOWN, *PRIVATE, *STORY, "<!-- a\nb -->"]
    for _ in range(300):
        typed = "Go.\n\n" + chance.choice(["\n\n", "\n"]).join(chance.sample(samples, 4)) + "\n"
        assert bodies_of([typed_page(typed)]) == [typed]
        assert Prose(printed(typed)).words == Prose(typed).words, typed


def test_no_shared_book_has_any():
    files = [
        *shared("novels").glob("*.txt"),
        *shared("books").glob("*/manuscript/*/*.md"),
    ]
    assert files
    for file in files:
        assert Prose(file.read_text("utf-8", "replace")).unknown_markup == [], file


def test_a_word_file_comes_back_with_only_its_edit(book):
    pytest.importorskip("docx")
    book.set_prose(1, "\n\n".join(typed for typed, _ in UNDERSTOOD if "map.png" not in typed))
    book.ok("wordcount --write")
    before = book.read(chapter(1))
    book.ok("export build --draft --docx")
    book.ok(f"import --update --yes {DRAFT}.docx")
    assert book.read(chapter(1)) == before
    document = word_document(book.path(f"{DRAFT}.docx"))
    for run in (run for paragraph in document.paragraphs for run in paragraph.runs):
        if "late" in run.text or "Come home" in run.text:
            run.text = run.text.replace("very late", "very dark").replace("Come home", "Come back")
    document.save(book.path("edited.docx"))
    book.ok("import --update --yes edited.docx")
    edited = before.replace("== late", "== dark").replace("Come home", "Come back")
    assert book.read(chapter(1)) == edited
