"""Readers who put the book down, ran out of time, gave one mark, or only left notes."""

import json
import re

import pytest

from tests.book.labelled import label
from tests.book.readers import issue, record
from tests.book.test_people import save
from vellum.commands.command import Call
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.places import chapters_named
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


@pytest.mark.parametrize(
    ("subject", "typed", "verdict"),
    [
        ("beta", ["", "3", "Busy."], ""),
        ("beta", ["", "", "8", "", "Busy."], "PASS"),
        ("beta", ["", "", "", "", "", "Busy."], ""),
        ("blind 4", ["y", "Busy."], ""),
        ("blind 4", ["n", "lost", *[""] * 6, "Busy."], "LOST"),
    ],
)
def test_a_terminal_asks_only_what_is_needed(book, monkeypatch, subject, typed, verdict):
    left = iter(["y", *typed])
    monkeypatch.setattr(Call, "can_ask", True)
    monkeypatch.setattr("builtins.input", lambda _: next(left))
    book.run(f"read record {subject} --reader Ann")
    found = kept(book, BETA if subject == "beta" else Subject(4))
    assert (found.verdict, found.notes) == (verdict, "Busy.")


def test_a_script_gives_an_overall_mark_or_a_reader_out_of_time(book):
    book.ok("read record beta --reader Ann --yes --answer overall=8")
    assert kept(book).is_overall
    book.run("read record beta --reader Zed --yes --answer ran_out_at=2")
    assert kept(book).ran_out_at == 2
    assert book.run("read record beta --reader Zed --yes --answer ran_out_at=9").code == 2


@pytest.mark.parametrize("is_labelled", [False, True])
@pytest.mark.parametrize(
    "reason", ["it repeats chapter 2; ch 1: dull too", "2", "30 pages, Prologue: no (ch 1", ") 1"]
)
def test_words_in_a_reason_never_move_a_ticked_chapter(book, is_labelled, reason):
    if is_labelled:
        label(book)
    page = book.read(issue(book, "beta", "Ann")[0])
    place = re.search(r'name="put-down-5" data-place="(.*?)"', page)[1]
    hand_in(book, "beta", f"overall: 8\nput_down_points: {json.dumps([f'{place}: {reason}'])}")
    assert [chapters_named(point) for point in kept(book).put_downs] == [[5]]
    assert kept(book).verdict == "PASS"


def test_the_page_offers_one_mark_only_notes_and_running_out_of_time(book, browser):
    page = browser.new_page(viewport={"width": 375, "height": 700})
    page.goto(book.path(issue(book, "beta", "Ann")[0]).as_uri())
    page.check("[name=voice][value='3']")
    page.check("[name=_scoring][value=overall]")
    assert "8 passes and 7 does not" in page.inner_text("#answers")
    page.check("[name=overall][value='8']")
    page.reload()
    record(book, "beta", "Ann", save(page, book))
    assert (kept(book).verdict, kept(book).is_overall) == ("PASS", True)
    page.check("[name=_scoring][value=none]")
    page.fill("[name=notes]", "No numbers.")
    record(book, "beta", "Ann", save(page, book))
    assert (kept(book).verdict, kept(book).notes) == ("", "No numbers.")
    page.click("[data-ran-out='2']")
    record(book, "beta", "Ann", save(page, book))
    assert (kept(book).ran_out_at, kept(book).stopped_at) == (2, None)
    page.goto(book.path(issue(book, "blind 4", "Ann")[0]).as_uri())
    page.check("[name=_ending][value=ran_out_at]")
    record(book, "blind 4", "Ann", save(page, book))
    assert kept(book, Subject(4)).ran_out_at == 4
    page.close()
