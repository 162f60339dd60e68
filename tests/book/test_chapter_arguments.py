"""What a typed chapter means: to a script, in the app and at a terminal."""

import json
from types import SimpleNamespace

import pytest

from tests.book.labelled import IN_PARTS, PARTS, WITH_PROLOGUE, label
from vellum.commands.command import Call
from vellum.commands.face import Face
from vellum.core.checks.errors import VellumError
from vellum.desks.book.model.book import Book

CONFIG = "kb/project-config.json"


class Terminal(Face):
    can_ask = True

    def __init__(self, answer="", remembers=False):
        self.answer, self.remembers = answer, remembers
        self.asked, self.shown = 0, []

    def ask(self, questions):
        self.asked += 1
        return {question.name: self.answer for question in questions}

    def confirm(self, question):
        return self.remembers

    def show(self, blocks):
        self.shown += [block.text for block in blocks]


class App(Face):
    can_ask = True
    counts_as_printed = True


def call(book, face=None, format="text"):
    return Call(SimpleNamespace(format=format), book.root, face or Face(), str)


@pytest.mark.parametrize("face", [Face, App, Terminal])
@pytest.mark.parametrize(
    ("typed", "files"),
    [
        ("chapter-03", [3]),
        ("manuscript/chapters/chapter-03.md", [3]),
        ("chapter-02..chapter-04", [2, 3, 4]),
        ("printed:3", [4]),
        ("printed:1-3", [2, 3, 4]),
        ("printed:1,4", [2, 5]),
        ("prologue,printed:2-9", [1, 3, 4, 5]),
        ("Prologue", [1]),
        ("chapter two", [3]),
        ("Chapter 2", [3]),
        ("chapter ii", [3]),
        ("Tide 4", [4]),
    ],
)
def test_a_spelling_that_says_which_means_the_same_anywhere(book, face, typed, files):
    assert call(label(book), face()).chapter_numbers([typed]) == files


@pytest.mark.parametrize(
    "labels",
    [
        ("Prologue", "I", "II", "III", "IV"),
        ("楔子", "第一回", "第二回", "第三回", "第四回"),
        ("Prolog", "Erstes Kapitel", "Zweites Kapitel", "Drittes Kapitel", "Viertes Kapitel"),
        ("Prologue", "Letter 1", "Letter 2", "Letter 3", "Letter 4"),
        ("Prologue", "Week 1", "Week 2", "Week 3", "Week 4"),
        ("Letter 2", "Chapter 1", "Chapter 2", "Chapter 3", "Letter 3"),
    ],
)
def test_a_printed_number_is_read_from_any_kind_of_label(book, labels):
    label(book, labels)
    assert call(book).chapter_number("printed:2") == 3
    assert [call(book).chapter_number(text) for text in labels] == [1, 2, 3, 4, 5]


def test_a_printed_range_takes_an_interlude_that_lies_within_it(book):
    label(book, ("Prologue", "Chapter 1", "Interlude", "Chapter 2", "Epilogue"))
    assert call(book).chapter_numbers(["printed:1-2"]) == [2, 3, 4]


def test_a_bare_number_is_the_files_for_a_script_and_the_printed_one_in_the_app(book):
    label(book).configure(bare_numbers="printed")
    assert call(book).chapter_number("2") == 2
    assert call(book, Terminal(), "json").chapter_number("2") == 2
    book.configure(bare_numbers="file")
    assert call(book, App()).chapter_number("2") == 3


@pytest.mark.parametrize(("answer", "files"), [("p", (3, 5)), ("f", (2, 4))])
def test_a_terminal_asks_once_for_a_command(book, answer, files):
    terminal = Terminal(answer)
    asking = call(label(book), terminal)
    assert (asking.chapter_number("2"), asking.chapter_place("4")) == files
    assert terminal.asked == 1
    assert "Chapter Two, in chapter-03.md" in terminal.shown[1]
    assert "Chapter One, in chapter-02.md" in terminal.shown[2]
    assert not book.path(CONFIG).exists()


@pytest.mark.parametrize("labels", [(), ("Chapter One", "II", "", "Chapter 4", "Epilogue")])
def test_nothing_is_asked_where_the_two_agree(book, labels):
    terminal = Terminal()
    assert call(label(book, labels), terminal).chapter_numbers(["1-3", "5"]) == [1, 2, 3, 5]
    assert terminal.asked == 0


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            '{\r\n\t"word_band":  0.1\r\n}',
            '{\r\n\t"bare_numbers": "printed",\r\n\t"word_band":  0.1\r\n}',
        ),
        ('{"bare_numbers" : "ask"}\n', '{"bare_numbers" : "printed"}\n'),
        ("{}", '{"bare_numbers": "printed"}'),
    ],
)
def test_an_answer_is_remembered_and_no_other_byte_changes(book, before, after):
    label(book).write(CONFIG, before)
    call(book, Terminal("p", remembers=True)).chapter_number("2")
    assert book.read(CONFIG) == after
    later = Terminal()
    assert call(book, later).chapter_number("1") == 2
    assert later.asked == 0


def test_an_answer_is_remembered_in_a_book_without_settings(book):
    call(label(book), Terminal("f", remembers=True)).chapter_number("2")
    assert json.loads(book.read(CONFIG))["bare_numbers"] == "file"


def test_numbers_that_restart_are_refused_with_the_files_listed(book):
    label(book, IN_PARTS, PARTS)
    assert call(book).chapter_number("printed:3") == 3
    for typed in ("printed:2", "Chapter 2", "printed:2-3"):
        with pytest.raises(VellumError, match=r"chapter-02 \(Part One\) and chapter-05 \(Part Two"):
            call(book).chapter_numbers([typed])


def test_a_place_may_lie_past_the_end_but_a_chapter_may_not(book):
    label(book)
    assert call(book).chapter_place("printed:7") == 8
    assert Book.at(book.root).chapter_name(8) == "Chapter Seven (chapter-08.md)"
    with pytest.raises(VellumError, match="No chapter is printed as number 7"):
        call(book).chapter_number("printed:7")


def test_a_new_chapter_is_printed_with_the_number_that_was_asked_for(book):
    assert "Chapter Five" in label(book).ok("chapter new printed:5")["message"]
    assert call(book).chapter_number("printed:5") == 6


@pytest.mark.parametrize("typed", ["", "printed:", "printed:x", "Epilogue", "1-2", "printed:0"])
def test_what_names_no_one_chapter_is_refused(book, typed):
    with pytest.raises(VellumError):
        call(label(book)).chapter_place(typed)


@pytest.mark.parametrize(
    ("labels", "parts", "name", "names"),
    [
        ((), None, "chapter 3", "chapters 1–3, 5"),
        (WITH_PROLOGUE, None, "Chapter Two (chapter-03.md)", "Prologue and chapters 1–2, 4"),
        (("I", "II", "III", "IV", "V"), None, "chapter III", "chapters 1–3, 5"),
        (IN_PARTS, PARTS, "chapter 3", "chapters 1–3 of Part One and Chapter 2 of Part Two"),
    ],
)
def test_chapters_are_named_as_the_book_prints_them(book, labels, parts, name, names):
    loaded = Book.at(label(book, labels, parts).root)
    assert loaded.chapters[3].name == name
    assert loaded.printed.names([1, 2, 3, 5]) == names
