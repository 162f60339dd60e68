import pytest

from tests import encoded
from tests.book.readers import fill, issue, proving, python, record
from tests.encoded import CODE_PAGES, ENGLISH, FRENCH, RUSSIAN, misread
from tests.support import AXES, BETA, chapter, shared
from vellum.core.text.garbling import find_garbled

PAGE = "manuscript/front-matter/01-note.md"


def page(prose):
    return f"---\ntitle: Note\n---\nA plain line.\n\n{prose}\n"


def refusal(book):
    """The one finding about the page, once `readiness` and the export agree that it is shut."""
    ready, export = book.json("readiness"), book.json("export build")
    assert ready.code == 1
    assert export.code == 1
    [finding] = [f for f in ready.findings if f["location"]["file"] == PAGE]
    assert finding["key"] in export.keys
    return finding


@pytest.mark.parametrize("language", CODE_PAGES)
def test_a_file_in_another_code_page_shuts_the_export(book, language):
    prose, encoding, name = CODE_PAGES[language]
    book.write(PAGE, page(prose).encode(encoding))
    finding = refusal(book)
    assert finding["location"]["line"] == 6
    assert f"saved as {name}" in finding["issue"]
    assert "save it as UTF-8" in finding["fix"]


@pytest.mark.parametrize("language", CODE_PAGES)
def test_what_an_earlier_import_garbled_shuts_the_export(book, language):
    prose, encoding, name = CODE_PAGES[language]
    book.write(PAGE, page(misread(prose, encoding)))
    finding = refusal(book)
    assert finding["location"]["line"] == 6
    assert f"{name} that was once read as Windows-1252" in finding["issue"]


@pytest.mark.parametrize("prose", [ENGLISH, FRENCH])
def test_a_bad_byte_shuts_the_export_and_its_line_is_named(book, prose):
    book.write(PAGE, page(prose).encode() + b"caf\xe9\n")
    finding = refusal(book)
    assert finding["location"]["line"] == 7
    assert "UTF-8 with a byte that is not text" in finding["issue"]


@pytest.mark.parametrize(
    "prose",
    [
        *map(misread, (ENGLISH, FRENCH, RUSSIAN, encoded.CHINESE, "A café.")),
        ENGLISH.encode().decode("mac-roman"),
        RUSSIAN.encode().decode("cp1251"),
        "A caf\ufffd.",
    ],
    ids=range(8),
)
def test_mojibake_shuts_the_export(book, prose):
    book.write(PAGE, page(prose))
    assert refusal(book)["technique"] == "garbled-text"


def test_a_draft_is_not_made_of_garbled_text(book):
    book.write(PAGE, page(misread(FRENCH)))
    assert book.json("export build --draft").techniques == ["garbled-text"]
    assert not book.path("export").exists()


def test_a_reader_is_not_sent_garbled_text(book):
    book.append(chapter(4), misread(FRENCH))
    assert book.json("read packet blind 4 --reader Ann").techniques == ["garbled-text"]


def test_a_reader_command_may_write_in_a_code_page(book):
    reply = f"---\nverdict: PASS\naxes: {AXES}\n---\n{FRENCH}".encode("cp1252")
    command = python(f"import sys; sys.stdout.buffer.write({reply!r}); {proving()}")
    book.ok("read run beta --command", command)
    assert FRENCH in book.read(BETA)


def test_a_readers_answers_in_a_code_page_keep_their_words(book):
    form = fill(book, issue(book, "beta", "Ann")[2], 8, notes=RUSSIAN)
    book.write(form, book.read(form).encode("cp1251"))
    assert record(book, "beta", "Ann", form).code == 0
    assert RUSSIAN in book.read(BETA)


def test_a_garbled_title_counts(book):
    book.replace(chapter(2), "Tide 2", misread("Café"))
    book.vouch()
    assert book.json("readiness").keys == ["structure:chapter-02-garbled"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("language", ["ENGLISH", "FRENCH", "GERMAN", "PORTUGUESE", "ICELANDIC"])
def test_clean_western_text_is_exported(book, language, encoding):
    book.write(PAGE, page(getattr(encoded, language)).encode(encoding))
    book.vouch()
    assert book.json("export build").code == 0


@pytest.mark.parametrize(
    "prose",
    [encoded.POLISH, encoded.CZECH, RUSSIAN, encoded.CHINESE, "Σύστηµα αρχείων", "5 m² ± 1 µm 😀"],
    ids=range(6),
)
def test_other_clean_text_is_ready(book, prose):
    book.write(PAGE, page(prose))
    book.vouch()
    assert book.json("readiness").code == 0


def test_garbling_that_is_meant_can_be_dismissed_until_there_is_more(book):
    book.write(PAGE, page(f"The screen said {misread('café')}."))
    book.ok("dismiss structure:01-note-garbled --reason", "The screen is broken.")
    book.vouch()
    assert book.json("readiness").code == 0
    book.append(PAGE, misread(ENGLISH))
    book.vouch()
    assert book.json("readiness").code == 1


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("war-and-peace.txt", "utf-8"),
        ("madame-bovary.fr.txt", "cp1252"),
        ("die-verwandlung.de.txt", "cp1252"),
        ("xiyouji.zh.txt", "utf-8"),
    ],
)
def test_no_page_of_a_real_novel_looks_garbled(name, encoding):
    text = shared(f"novels/{name}").read_text(encoding)
    pages = (text[start : start + 3000] for start in range(0, len(text), 3000))
    assert [found for each in pages if (found := find_garbled(each, encoding))] == []


@pytest.mark.parametrize(("prose", "encoding"), encoded.LIGHTLY_ACCENTED)
def test_a_few_accents_in_another_code_page_shut_the_export(book, prose, encoding):
    book.write(PAGE, page(prose).encode(encoding))
    finding = refusal(book)
    assert finding["location"]["line"] == 6
    book.ok(f"dismiss {finding['key']} --reason", "It is meant.")
    book.vouch()
    assert book.json("readiness").code == 0


def test_a_letter_foreign_to_the_books_language_shuts_the_export(book):
    book.replace("kb/story.md", "author:", "language: hr\nauthor:")
    book.write(PAGE, page("Kuća.").encode("cp1250"))
    assert "saved as Windows-1250" in refusal(book)["issue"]


@pytest.mark.parametrize("prose", encoded.SHORT_WESTERN)
def test_a_short_page_in_windows_1252_is_ready(book, prose):
    book.write(PAGE, page(prose).encode("cp1252"))
    book.vouch()
    assert book.json("readiness").code == 0
