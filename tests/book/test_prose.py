import re
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import shared
from vellum.desks.book.export.checks import words_in_xhtml
from vellum.desks.book.prose.counting import THAI_AND_KIN, count_words
from vellum.desks.book.prose.inline import parse_runs, plain
from vellum.desks.book.prose.markdown import escaped, page_markdown
from vellum.desks.book.prose.page import parse_page
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.prose.typography import typeset
from vellum.desks.book.prose.xhtml import PageSetter

LONG = "She walked" + " on and" * 20 + " stopped."


def xhtml(text):
    return PageSetter(parse_page("p", Prose(text).blocks), "en", {}, epub=True).body()


def markdown(text):
    return page_markdown(parse_page("p", Prose(text).blocks))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("don’t well-known 3,200", 3),
        ("yes—no yes–no yes--no", 6),
        ("# The Title\n\nOne two.", 2),
        ("One.\n\n## A Heading\n\nTwo.", 4),
        ("*very* **bold** _ & _", 2),
        ("[the mill](https://example.org/a-b 'long title') ![a map](map.png)", 2),
        ("[[character-ada|Ada]] ran", 2),
        ("one&nbsp;two<br>three <i>four</i>", 4),
        ("Tide.[^tide] x\n\n[^tide]: Low water.", 4),
        ("> Dear Ada,\n> come.", 3),
        ("```verse\nOne line\n```", 2),
        ("ひらがな カタカナ・", 8),
        ("Привет, мир — да", 3),
    ],
)
def test_what_counts_as_a_word(text, words):
    assert Prose(text).words == words


@given(
    st.text(
        alphabet=st.characters(max_codepoint=0x2FFF, exclude_categories=["Cs"])
        | st.sampled_from("ab -—–’")
    )
)
def test_the_fast_count_equals_the_stated_rule(text):
    text = re.sub(f"[{THAI_AND_KIN}]", "", text)
    pieces = re.sub("—|–|--", " ", text).split()
    assert count_words(text) == sum(any(char.isalnum() for char in piece) for piece in pieces)


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ('"Go now," she said.', 2),
        ("“Go now,” she said. “Run.”", 3),
        ("‘It’s the boys’ boat,’ she said.", 4),
        ("'Go now,' she said. 'Tis late, and the boys' boat left in '09.", 2),
        ("« Va vite », dit-elle.", 2),
        ("»Geh jetzt«, sagte sie.", 2),
        ("„Geh jetzt“, sagte sie.", 2),
        ("她說：「快走。」", 2),
        ("— Já vou — disse Ana. — Espera.", 3),
        ("--Va vite.\n\nElle partit.", 2),
        ("“We left.\n\n“Nobody saw us.” He sat.", 5),
        ("« Nous partîmes.\n\nPersonne ne vit. » Il rit.", 5),
        ("“We left.\n\nThe night was long.", 2),
    ],
)
def test_dialogue_in_every_style(text, spoken):
    prose = Prose(text)
    assert round(prose.dialogue_ratio * prose.words) == spoken


@pytest.mark.parametrize(
    ("typed", "set_as"),
    [
        ("'We left at six.", "‘We left at six."),
        ("The *Heron*'s mast, in '09.", "The Heron’s mast, in ’09."),
        ('"I didn\'t--" she said, "\'twas *"so"*."', "“I didn’t—” she said, “’twas “so”.”"),
        ("”typed so“", "”typed so“"),
    ],
)
def test_quotes_face_the_right_way(typed, set_as):
    assert plain(typeset(parse_runs(typed), "en-GB")) == set_as


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Tu viens ?\n- Non.", "<p>- Tu viens ?</p>\n<p>- Non.</p>"),
        ("1984. A bad year.", "<p>1984. A bad year.</p>"),
        ("\tOne.\n\tTwo.", "<p>One.</p>\n<p>Two.</p>"),
        ("  A wrapped and\n  indented letter.", "<p>A wrapped and indented letter.</p>"),
        ("One  \nTwo\\\nThree", "<p>One<br/>\nTwo<br/>\nThree</p>"),
        ("雨停了，\n走了。", "<p>雨停了，走了。</p>"),
        ("<b>a <i>b</b> c", "<p><strong>a <em>b</em></strong><em> c</em></p>"),
        ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>"),
        ("[x](file:///etc) [y](other.md)", "<p>x y</p>"),
        ("You f***ing fool, what the f***?", "<p>You f***ing fool, what the f***?</p>"),
        ("Sh*t, sh*t. 5*3 or 4*2", "<p>Sh*t, sh*t. 5*3 or 4*2</p>"),
        ("*Lord B*** is here*", "<p><em>Lord B*** is here</em></p>"),
        ("un*real*ly, *Black Pearl*s", "<p>un<em>real</em>ly, <em>Black Pearl</em>s</p>"),
        (
            "***Both*** and **a *b***",
            "<p><em><strong>Both</strong></em> and <strong>a <em>b</em></strong></p>",
        ),
        ("One <!— autocorrected —> two.", "<p>One  two.</p>"),
        ("One.\n\n~~~\n\nTwo.\n\n```\n\nThree.", "<p>One.</p>\n<hr/>\n<p>Two.</p>\n<p>Three.</p>"),
        (f"{LONG} Then rain.\n“Go.”", f"<p>{LONG} Then rain.</p>\n<p>“Go.”</p>"),
        (f"{LONG}\nThen rain.", f"<p>{LONG} Then rain.</p>"),
        ("One\n<!-- note -->\ntwo.", "<p>One two.</p>"),
    ],
)
def test_prose_is_set_as_a_novelist_means_it(text, expected):
    assert xhtml(text) == expected


PIECES = [
    "word",
    "雨",
    "1984.",
    "*",
    "**",
    "_",
    "`",
    "\\",
    "-",
    "--",
    "—",
    "#",
    ">",
    "<",
    "&",
    "&amp;",
    "[",
    "]",
    "(",
    ")",
]
PIECES += [
    "[^1]",
    "[^1]: ",
    "<i>",
    "</i>",
    "<br>",
    "<!--",
    "-->",
    "%%",
    "'",
    '"',
    " ",
    " ",
    " ",
    "\n",
    "\n\n",
    "\t",
    "\f",
    "~~",
]
typed_prose = st.lists(st.sampled_from(PIECES), max_size=25).map(
    lambda pieces: "Start " + "".join(pieces)
)


@given(typed_prose)
def test_every_format_sets_the_words_that_were_counted(text):
    prose = Prose(text)
    assert (
        words_in_xhtml(xhtml(text))
        == Prose(markdown(text)).words
        == prose.words
        == sum(prose.scenes)
    )


@given(st.text(alphabet="ab*_`\\[]()<>&;#!^~:%- ", max_size=30))
def test_escaped_text_reads_back_as_itself(text):
    assert plain(parse_runs(escaped(text.strip()))) == text.strip()


TEXT = (
    "# Title\n\nA well-known café — and “*nothing*—at all” - 1984. Then 雨停了 it rained.\n\n"
    "* * *\n\n> Come at once, or not at all.\n"
)


@pytest.mark.parametrize("width", range(14, 50))
def test_wrapping_does_not_change_the_fingerprint(width):
    paragraphs = (
        textwrap.fill(p, width, subsequent_indent="> " * p.startswith(">"))
        for p in TEXT.split("\n\n")
    )
    assert Prose("\n\n".join(paragraphs)).fingerprint == Prose(TEXT).fingerprint


@pytest.mark.parametrize(
    ("changed", "same"),
    [
        (unicodedata.normalize("NFD", TEXT), True),
        (TEXT.replace("café", "café <!-- a\n\nb -->") + "\n%% c %%\n", True),
        (TEXT.replace("rained.", "rained <!-- or snowed -->."), True),
        (TEXT.replace("\n", " \n").replace("* * *", "---"), True),
        (TEXT.replace("it rained", "it\u00a0rained"), True),
        (TEXT.replace("café", "cafe"), False),
        (TEXT.replace("rained.", "rained!"), False),
        (TEXT.replace("* * *", ""), False),
        (TEXT.replace("at once", "atonce"), False),
        (TEXT.replace(" Then", "\n\nThen"), False),
    ],
)
def test_only_the_prose_is_sealed(changed, same):
    assert (Prose(changed).fingerprint == Prose(TEXT).fingerprint) == same


@pytest.mark.parametrize(
    "name", ["alice-in-wonderland.txt", "madame-bovary.fr.txt", "xiyouji.zh.txt", "moby-dick.txt"]
)
def test_real_novels_are_set_whole_even_untidied(name):
    data = (shared("novels") / name).read_bytes()[:400_000]
    text = data.decode("latin-1" if ".fr" in name else "utf-8-sig", "ignore").replace("\r\n", "\n")
    assert words_in_xhtml(xhtml(text)) == Prose(markdown(text)).words == Prose(text).words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("แม่ไปตลาดตอนเช้า", 4),
        ("แม่ไป*ตลาด*ตอนเช้า และ Tom", 6),
        ("ແມ່ໄປຕະຫຼາດຕອນເຊົ້າ", 5),
        ("ម្តាយ\u200bទៅ\u200bផ្សារ\u200bពេល\u200bព្រឹក", 4),
    ],
)
def test_a_phrase_without_spaces_counts_by_its_length(text, words):
    assert Prose(text).words == words
