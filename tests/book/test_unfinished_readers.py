"""Readers who put the book down, ran out of time, gave one mark, or only left notes."""

import pytest

from tests.book.readers import issue, record
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.reply import kept_assessment, model_assessment
from vellum.desks.book.reads.subject import BETA, Subject


def hand_in(book, subject, fields, notes=""):
    form = issue(book, subject, "Ann")[2]
    header = book.read(form).split("\n\n")[0]
    book.write(form, f"{header}\n{fields}\n---\n{notes}")
    return record(book, subject, "Ann", form)


def kept(book, subject=BETA):
    opened = Book.at(book.root)
    done = list(opened.reviews.by_run_id.values())[-1]
    found = kept_assessment(opened.files, done, subject)
    assert done.verdict == found.verdict
    return found


@pytest.mark.parametrize(
    ("fields", "verdict", "stopped", "ran_out", "is_overall"),
    [
        ("stopped_at: 4", "REVISE", 4, None, False),
        ("ran_out_at: 2\nstopped_at: no", "", None, 2, False),
        ("ran_out_at: 2\noverall: 9", "", None, 2, False),
        ("overall: 8\nran_out_at: ", "PASS", None, None, True),
        ("overall:7", "REVISE", None, None, True),
        ("overall: ", "", None, None, False),
    ],
)
def test_what_a_beta_answer_comes_to(book, fields, verdict, stopped, ran_out, is_overall):
    hand_in(book, "beta", fields, "The ferry stays with me.")
    found = kept(book)
    assert (found.verdict, found.stopped_at, found.ran_out_at) == (verdict, stopped, ran_out)
    assert found.is_overall == is_overall
    assert len(found.axes) == (5 if is_overall else 0)
    assert found.notes == "The ferry stays with me."


def test_a_tick_from_one_who_ran_out_of_time_is_only_a_note(book):
    hand_in(book, "beta", 'ran_out_at: 3\nput_down_points: ["ch 2: slow"]')
    assert kept(book).put_downs == ()
    assert "ch 2: slow" in kept(book).notes


def test_a_blind_reader_may_run_out_of_time(book):
    hand_in(book, "blind 4", "ran_out_at: yes")
    found = kept(book, Subject(4))
    assert (found.verdict, found.ran_out_at) == ("", 4)


@pytest.mark.parametrize(
    ("subject", "fields", "cause"),
    [
        ("beta", "overall: ", "Nothing is answered"),
        ("beta", "overall: 11", "from 1 to 10"),
        ("beta", "overall: 8\nvoice: 3", "Give all five, or only `overall`"),
        ("beta", "stopped_at: 2\nran_out_at: 3", "both"),
        ("blind 4", "verdict: LOST\nran_out_at: yes", "There is a verdict"),
        ("blind 4", "verdict: ", "should be ENGAGED"),
    ],
)
def test_answers_that_are_blank_or_at_odds_are_refused(book, subject, fields, cause):
    assert cause in hand_in(book, subject, fields).data["error"]


@pytest.mark.parametrize(
    ("said", "verdict", "file"), [("ch 9", "REVISE", 9), ("none", "PASS", None)]
)
def test_a_model_that_stopped_cannot_pass(said, verdict, file):
    found = model_assessment(f"---\nverdict: PASS\nstopped_at: {said}\n---\n", BETA)
    assert (found.verdict, found.stopped_at) == (verdict, file)
