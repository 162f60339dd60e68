"""The author's own questions, in a person's packet."""

from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.events import questions_of


def asked(book):
    return questions_of(list(Book.at(book.root).reviews.dispatches.values())[-1])


def test_a_packet_asks_the_lasting_questions_and_then_the_typed_ones(book):
    book.configure(reader_questions=["Whom did you trust?", " ", "Too long?"])
    book.ok("read packet beta --reader Ann --question 'Too  long?' --question 'And\nthe end?'")
    assert asked(book) == ("Whom did you trust?", "Too long?", "And the end?")


def test_a_blind_packet_asks_only_what_was_typed_for_it(book):
    book.configure(reader_questions="Did you guess that Ada drowns?")
    book.ok("read packet blind 4 --reader Ann")
    assert asked(book) == ()
    book.ok("read packet blind 4 --reader Ann --question 'Who is speaking?'")
    assert asked(book) == ("Who is speaking?",)


def test_an_empty_question_or_a_setting_that_is_no_list_is_refused(book):
    assert "`--question` is empty" in book.run("read packet beta --question ' '").err
    book.configure(reader_questions={"first": "Why?"})
    assert "a list of questions" in book.run("read packet beta").err
