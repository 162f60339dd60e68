import pytest

from tests.encoded import (
    CODE_PAGES,
    ENGLISH,
    LIGHTLY_ACCENTED,
    POLISH,
    RUSSIAN,
    SHORT_WESTERN,
    misread,
)
from tests.support import Project, chapter


@pytest.fixture
def desk(tmp_path):
    return Project(tmp_path)


def draft(prose):
    return f"Chapter 1\n\n{prose}\n\nChapter 2\n\nThe boat came back.\n"


@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("language", CODE_PAGES)
def test_a_code_page_is_read_rightly_and_named(desk, language, suffix):
    prose, encoding, name = CODE_PAGES[language]
    desk.write(f"draft.{suffix}", draft(prose).encode(encoding))
    done = desk.ok(f"import draft.{suffix} --into book")
    assert prose in desk.read(f"book/{chapter(1)}")
    assert done["encodings"] == [{"file": f"draft.{suffix}", "encoding": name}]
    assert f"read as {name}." in done["message"]


def test_each_file_of_a_folder_has_its_own_encoding(desk):
    desk.write("draft/1.txt", POLISH.encode("cp1250"))
    desk.write("draft/2.txt", RUSSIAN.encode("cp1251"))
    desk.write("draft/3.txt", ENGLISH)
    done = desk.run("import draft --into book")
    assert "UTF-8, Windows-1250 and Windows-1251" in " ".join(done.out.split())
    for number, prose in enumerate((POLISH, RUSSIAN, ENGLISH), 1):
        assert prose in desk.read(f"book/{chapter(number)}")


@pytest.mark.parametrize("option", ["", "--encoding windows-1251"])
def test_a_revision_comes_back_in_a_code_page(desk, option):
    desk.write("draft.txt", draft(RUSSIAN))
    desk.ok("import draft.txt --into book")
    revised = RUSSIAN.replace("луна", "звезда")
    desk.write("edited.txt", draft(revised).encode("cp1251"))
    done = desk.ok(f"import edited.txt --into book --update {option}")
    assert revised in desk.read(f"book/{chapter(1)}")
    assert done["encodings"] == [{"file": "edited.txt", "encoding": "Windows-1251"}]


def test_a_named_encoding_overrules_detection(desk):
    desk.write("draft.txt", draft("Þórður beið.").encode("mac-iceland"))
    desk.ok("import draft.txt --into book --encoding mac-iceland")
    assert "Þórður beið." in desk.read(f"book/{chapter(1)}")


def test_an_unlikely_encoding_is_obeyed_with_a_warning(desk):
    desk.write("draft.txt", draft(RUSSIAN).encode("cp1251"))
    [warning] = desk.json("import draft.txt --into book --encoding cp1252").findings
    assert "looks like Windows-1251" in warning["issue"]


@pytest.mark.parametrize(
    ("saved", "named", "cause"),
    [
        ("cp1251", "klingon", "not an encoding that vellum knows"),
        ("cp1251", "base64", "not an encoding that vellum knows"),
        ("cp1251", "unicode_escape", "not an encoding that vellum knows"),
        ("cp1251", "utf-8", "not text in UTF-8"),
        ("utf-8", "koi8-r", "saved as UTF-8, not as KOI8-R"),
    ],
)
def test_a_wrong_encoding_is_refused(desk, saved, named, cause):
    desk.write("draft.txt", draft(RUSSIAN).encode(saved))
    done = desk.run(f"import draft.txt --into book --encoding {named}")
    assert done.code == 2
    assert cause in " ".join(done.err.split())
    assert not desk.path("book").exists()


def test_utf_8_with_a_bad_byte_is_not_taken_for_a_code_page(desk):
    desk.write("draft.txt", draft(ENGLISH).encode() + b"caf\xe9\n")
    done = desk.run("import draft.txt --into book")
    assert done.code == 2
    assert "draft.txt:8" in done.err


def test_a_source_that_is_already_garbled_is_pointed_out(desk):
    desk.write("draft.txt", draft(misread(ENGLISH)))
    assert desk.json("import draft.txt --into book").techniques == ["import-garbled"]


@pytest.mark.parametrize(
    ("prose", "encoding"), [*LIGHTLY_ACCENTED, *((prose, "cp1252") for prose in SHORT_WESTERN)]
)
def test_a_few_accents_are_read_rightly(desk, prose, encoding):
    desk.write("draft/1.txt", prose.encode(encoding))
    desk.ok("import draft --into book")
    assert prose in desk.read(f"book/{chapter(1)}")


def test_a_doubtful_word_is_shown_in_each_reading(desk):
    desk.write("draft.txt", draft(f"{ENGLISH} A cafŽ.").encode("cp1252"))
    done = desk.run("import draft.txt --into book")
    assert done.code == 2
    assert "“cafŽ.” in Windows-1252, “café.” in MacRoman" in " ".join(done.err.split())
    assert not desk.path("book").exists()
    desk.ok("import draft.txt --into book --encoding Windows-1252")
