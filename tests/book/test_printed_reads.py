"""A reader knows a chapter only by its printed label. The report keeps its file."""

import json

import pytest

from tests.book.labelled import IN_PARTS, PARTS, label
from tests.book.readers import answer, fill, issue, provenance, record, saying
from tests.support import AXES, BETA, chapter
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.places import chapters_named
from vellum.desks.book.reads.report import load_report

SCORES = [f"--answer={axis}=8" for axis in ("voice", "structure", "depth", "specificity", "reader")]


def points(book):
    return list(load_report(Book.at(book.root).files, BETA).assessment.put_downs)


def files(book):
    return [chapters_named(point) for point in points(book)]


def model_says(book, *put_downs):
    reply = f"---\nverdict: PASS\naxes: {AXES}\nput_down_points: {json.dumps(put_downs)}\n---\n"
    return book.json("read run beta --command", saying(reply))


def test_a_packet_shows_labels_and_no_number_of_a_file(book):
    page, text, _ = map(book.read, issue(label(book), "beta", "Ann"))
    assert "## Chapter Two: Tide 3\n" in text
    assert "## Prologue: Tide 1\n" in text
    assert 'aria-label="Where or why, in Chapter Two"' in page
    page, text, _ = map(book.read, issue(book, "blind printed:3", "Ann"))
    assert "## Chapter Three: Tide 4\n" in text
    assert "Chapter 4" not in page + text


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("4", [[5]]),
        ("1, 4", [[2], [5]]),
        ("ch 4: it repeats chapter 1", [[5]]),
        ("Chapter Four: it repeats the Prologue", [[5]]),
        ("chapter IV", [[5]]),
        ("prologue", [[1]]),
        ("the ferry in chapter two", [[3]]),
        ("the ferry: Prologue", [[1]]),
        ("Prologue, 4", [[1, 5]]),
        ("Chapter Four: dull; Prologue: slow", [[5], [1]]),
        ("Chapter Four - dull; ch 1: slow", [[5], [2]]),
        ("[Chapter Four: dull, Prologue: slow]", [[5], [1]]),
        ("chapter-04: slow", [[4]]),
    ],
)
def test_a_person_names_a_chapter_as_it_is_printed(book, typed, named):
    done = answer(label(book), "beta", "Ann", 8, put_down_points=typed)
    assert done.code != 2, done.out
    assert files(book) == named


@pytest.mark.parametrize(
    "labels",
    [
        ("Prologue", "I", "II", "III", "IV"),
        ("楔子", "第一回", "第二回", "第三回", "第四回"),
        ("Letter 4", "Chapter 1", "Chapter 2", "Letter 5", "Chapter 3"),
    ],
)
def test_a_model_may_name_any_kind_of_label(book, labels):
    model_says(label(book, labels), *(f"{text}: I skimmed" for text in labels))
    assert files(book) == [[1], [2], [3], [4], [5]]


def test_the_opening_is_the_printed_chapters_1_to_3(book):
    label(book)
    assert answer(book, "beta", "Ann", 8, put_down_points="4").code == 0
    shut = answer(book, "beta", "Ann", 8, put_down_points="ch 3: fog")
    assert "a put-down point in Chapter Three (chapter-04.md)" in shut.findings[0]["issue"]
    assert points(book) == ["chapter-04 (Chapter Three): fog"]


@pytest.mark.parametrize(("number", "techniques"), [(4, []), (3, ["beta-pass-rule"])])
def test_a_models_opening_is_the_same(book, number, techniques):
    assert model_says(label(book), f"ch {number}: fog").techniques == techniques


@pytest.mark.parametrize("typed", ["2", "Chapter Two", "chapter-03"])
def test_where_a_reader_stopped_is_a_printed_chapter(book, typed):
    answer(label(book), "beta", "Ann", stopped_at=typed)
    assert points(book) == ["chapter-03 (Chapter Two): stopped here"]
    text = book.read(issue(book, "beta", "Ann", "--since")[1])
    assert "Chapter Two" in text
    assert "bridge 3x0" in text
    assert "bridge 2x0" not in text


def test_a_number_that_was_never_printed_is_not_taken_for_a_file(book):
    assert model_says(label(book), "ch 5: fog").techniques == ["beta-pass-rule"]
    assert (
        "“5” names no chapter" in answer(book, "beta", "Ann", 8, put_down_points="5").data["error"]
    )
    assert answer(book, "beta", "Bo", stopped_at="5").code == 2


def test_an_answer_is_read_by_the_labels_that_its_packet_had(book):
    form = fill(book, issue(label(book), "beta", "Ann")[2], 8, put_down_points="4")
    book.replace(chapter(5), "Chapter Four", "Epilogue")
    assert record(book, "beta", "Ann", form).code == 0
    assert files(book) == [[5]]


def test_a_packet_that_showed_the_files_numbers_is_still_read_by_them(book):
    assert answer(book, "beta", "Ann", 8, put_down_points="5").code == 0
    label(book)
    assert provenance(book)["ok"]
    assert files(book) == [[5]]


def test_where_numbers_restart_the_reader_is_told_the_part(book):
    label(book, IN_PARTS, PARTS)
    assert "(Chapter 2 of Part Two)\n" in book.read(issue(book, "beta", "Ann")[1])
    unclear = answer(book, "beta", "Ann", 8, put_down_points="2")
    assert unclear.code == 2
    assert "chapter-05 (Chapter 2 of Part Two)" in unclear.out
    for typed in ("Chapter 2 of Part Two: fog", "Part Two, ch 2: fog"):
        assert answer(book, "beta", "Ann", 8, put_down_points=typed).code == 0
        assert files(book) == [[5]]


def test_a_models_number_that_two_parts_have_counts_for_both(book):
    assert model_says(label(book, IN_PARTS, PARTS), "ch 2: fog").code == 1
    assert files(book) == [[2, 5]]


@pytest.mark.parametrize(
    ("typed", "file"), [("4", 4), ("ch 4: fog", 4), ("printed:4", 5), ("Prologue", 1)]
)
def test_a_script_still_means_the_file_by_a_bare_number(book, typed, file):
    label(book).json(
        "read record beta --reader A --yes", *SCORES, f"--answer=put_down_points={typed}"
    )
    assert files(book) == [[file]]


def test_the_chapter_that_is_ticked_on_the_page_is_the_one_recorded(book, browser):
    page = browser.new_page()
    page.goto(book.path(issue(label(book), "beta", "Ann")[0]).as_uri())
    page.check("#chapter-03 [type=checkbox]")
    page.get_by_label("Where or why, in Chapter Two").fill("as in ch 1; Prologue: again")
    page.check("#chapter-05 [type=checkbox]")
    page.click("#chapter-05 [data-stop]")
    book.write("answers.txt", page.evaluate("answerText()"))
    assert record(book, "beta", "Ann", "answers.txt").code == 1
    assert files(book) == [[3], [5], [5]]
