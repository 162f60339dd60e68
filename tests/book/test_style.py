"""`style stats`, `style baseline` and the rule that reads the baseline."""

import pytest

from tests.support import chapter, prose

BASELINE = "kb/styles/baseline.md"
TEMPLATE = (
    "---\nschema-version: 1\nmeasured: false\n---\nMy notes.\n\n| metric | rate | why |\n"
    "|---|---|---|\n| em-dash | | habit |\n| hedge | 900 | |\n\nMore notes.\n"
)


def metrics(book, *words):
    return book.ok("style stats", *words)["total"]["metrics"]


def test_each_measure(book):
    book.set_prose(
        2,
        "“Perhaps not—no,” Mr. Bram said.\n\nIt was a testament to her--he could see that, "
        "all of it.",
    )
    assert metrics(book, 2) == {
        "em-dash": 105.263,
        "hedge": 105.263,
        "tier1-hit": 52.632,
        "dialogue-ratio": 0.158,
        "ttr": None,
        "burstiness": 0.368,
    }
    assert metrics(book, 2, "--dialogue")["hedge"] == 333.333


def test_variety_does_not_fall_with_length(book):
    for number, times in ((2, 10), (3, 100)):
        book.set_prose(number, " ".join(["the", *(f"w{n}" for n in range(49))] * times))
    assert metrics(book, 2)["ttr"] == metrics(book, 3)["ttr"] == 0.1


def test_any_file_can_be_measured_even_outside_a_book(empty):
    empty.write("a draft.txt", "One—two three four.")
    assert metrics(empty, "*.txt")["em-dash"] == 250
    assert "There is no file" in empty.run("style stats gone.md").err


def test_english_measures_are_blank_in_another_language(book):
    book.replace("kb/story.md", "title", "language: fr\ntitle")
    book.set_prose(2, "— Oui, dit-elle.\n\n— Non.")
    measured = metrics(book, 2)
    assert (measured["hedge"], measured["tier1-hit"], measured["em-dash"]) == (None, None, 0)


def test_a_chapter_drifts_from_the_baseline(book):
    assert "no measured baseline" in book.run("style stats --baseline").err
    assert "too few" in book.run("style baseline 1").err
    book.ok("style baseline 1-5")
    book.set_prose(2, prose(2, 120))
    assert book.json("prose check").keys == []
    book.set_prose(2, prose(2, 120).replace(" and ", "—and ", 30))
    assert book.json("prose check").keys == ["craft:chapter-02-style-drift"]
    assert book.ok("style stats 2 --baseline")["files"][0]["drift"] == ["em-dash"]


def test_a_template_is_ignored_then_filled_in_place(book):
    book.write(BASELINE, TEMPLATE.replace("\n", "\r\n"))
    book.set_prose(2, prose(2, 120))
    assert book.json("prose check").keys == []
    book.ok("style baseline 2")
    text = book.read(BASELINE)
    assert "| em-dash | 0.000 | habit |\r\n| hedge | 0.000 | |\r\n| tier1-hit | 0.000 |" in text
    assert text.endswith("|\r\n\r\nMore notes.\r\n")
    assert len(book.ok("style stats --baseline")["baseline"]) == 6


@pytest.mark.parametrize("row", ["| hedge | lots |", "| ttr | 45 |", "| em-dash | nan |"])
def test_a_rate_that_is_no_number_is_named(book, row):
    book.write(BASELINE, f"| metric | rate |\n|---|---|\n{row}\n")
    (finding,) = book.json("prose check").findings
    assert (finding["severity"], finding["location"]["line"]) == ("blocker", 3)
    assert f"{BASELINE}:3" in book.run("style stats --baseline").err


@pytest.mark.parametrize(
    ("path", "content"),
    [
        (chapter(1), "---\ntitle: [\n---\n"),
        (BASELINE, "---\nmeasured: [\n---\nMy notes."),
        (BASELINE, "---\nschema-version: 2\n---\n"),
    ],
)
def test_no_baseline_is_written_past_a_file_that_cannot_be_read(book, path, content):
    book.set_prose(2, prose(2, 100))
    book.write(path, content)
    before = book.snapshot()
    done = book.run("style baseline 1-2")
    assert done.code == 2
    assert path in done.err
    assert book.snapshot() == before


def test_a_thousand_words_make_a_baseline_that_replaces_a_wrong_rate(book):
    book.set_prose(2, prose(2, 100))
    book.write(BASELINE, "---\nmeasured: true\n---\n| hedge | lots |\n")
    book.ok("style baseline 2")
    assert "| hedge | 0.000 |" in book.read(BASELINE)
