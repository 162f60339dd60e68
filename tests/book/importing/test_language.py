"""The language of an imported book, and the numbers that its headings spell out."""

import subprocess
import sys

import pytest

from tests import encoded
from tests.support import REPO, chapter, prose
from vellum.desks.book.prose.numerals import read_number

# Model-written. Its commonest words are also Russian's.
BULGARIAN = (
    "Късно вечерта жената на лодкаря слезе на брега и не видя никого. Лодката се люлееше на "
    "вълните и луната светеше над ливадата. Никой не знаеше къде е отплавал и кога ще се върне."
)


def manuscript(text, stated=""):
    head = f"---\nlang: {stated}\n---\n" if stated else ""
    return f"{head}# Chapter 1\n\n{text}\n\n# Chapter 2\n\n{text}\n"


@pytest.mark.parametrize(
    ("text", "stated", "language"),
    [
        (encoded.POLISH, "", "pl"),
        (encoded.CZECH, "", "cs"),
        (encoded.CHINESE, "en", "zh"),
        (BULGARIAN, "", "bg"),
        (encoded.POLISH, "en-US", "pl"),
        (encoded.FRENCH, "fr-CA", "fr-CA"),
        (encoded.CZECH, "sk", "sk"),
        (encoded.FRENCH, "not a code", "fr"),
        ("Nie.", "", "en"),
        ("הסירה חזרה בערב.", "", "he"),
        ("הסירה חזרה בערב.", "en-US", "he"),
        ("عاد القارب في المساء ولم يكن فيه أحد.", "sv-SE", "ar"),
        ("เรือกลับมาตอนเย็น", "", "th"),
        (prose(1), "sv-SE", "en"),
        ("<ruby>船<rt>ふね</rt></ruby>が<ruby>帰<rt>かえ</rt></ruby>った。", "", "ja"),
        ("Text 12 x. " * 99, "de", "de"),
    ],
    ids=lambda value: value[:8],
)
def test_the_language_is_the_stated_one_unless_the_text_belies_it(bring, text, stated, language):
    assert bring(manuscript(text, stated), "draft.md").data["language"] == language


@pytest.mark.parametrize(
    ("line", "is_loaded"),
    [
        ("import polish.md --into new", True),
        ("import polish.md --into new --language pl", False),
        ("import english.md --into new", False),
        ("prose check 2", False),
    ],
)
def test_the_language_model_is_loaded_only_by_an_import_in_doubt(book, line, is_loaded):
    book.write("polish.md", manuscript(encoded.POLISH))
    book.write("english.md", manuscript(prose(1)))
    book.append(chapter(2), f"\n{encoded.POLISH}\n" * 80)
    code = (
        f"import sys; sys.path.insert(0, {str(REPO)!r}); from vellum.cli.main import main; "
        f"assert main({line.split()}) < 2; print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=book.root, capture_output=True)
    assert done.returncode == 0
    assert (b"py3langid" in done.stdout.split()) == is_loaded


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("One Hundred and Twenty-One", 121),
        ("the Twenty-First", 21),
        ("two hundredth", 200),
        ("QUATRE-VINGT-DIX", 90),
        ("vingt et unième", 21),
        ("dix-neuvième", 19),
        ("onzième", 11),
        ("Fünf", 5),
        ("zwolf", 12),
        ("Sechstes", 6),
        ("Einundzwanzigstes", 21),
        ("veintidós", 22),
        ("vigésima primera", 21),
        ("ventitré", 23),
        ("vinte e um", 21),
        ("tweeëntwintig", 22),
        ("четвёртая", 4),
    ],
)
def test_a_spelt_number_is_read(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize(
    "typed", ["Non", "Prim", "Fours", "Fire", "Tree", "Seite", "O", "Million", "one two", "the", ""]
)
def test_a_plain_word_is_no_number(typed):
    assert read_number(typed) is None
