"""Recording answers: a file counts once, a doubtful name is queried, and the result is told."""

import pytest

from tests.book.readers import answer, fill, issue, provenance, record
from vellum.commands.command import Call
from vellum.desks.book.reads.near_names import near_miss


def names(book):
    return [each["reader"] for each in provenance(book)["answers"]]


@pytest.mark.parametrize("made_for", ["Sam", ""])
def test_one_file_counts_once_under_any_name(book, made_for):
    form = fill(book, issue(book, "beta", made_for)[2], 8, notes="Good, and\nshort.")
    record(book, "beta", "Sam", form)
    book.write(form, book.read(form).replace("and\nshort.", "and short.\n\n"))
    again = book.ok("read record beta --reader Priya --yes", form)
    assert "count once" in again["message"]
    assert names(book) == ["Sam"]


def test_two_people_whose_scores_are_typed_in_alike_are_two(book):
    issue(book, "beta", "")
    for name in ("Sam", "Priya"):
        done = book.ok("read record beta --yes --answer overall=8 --reader", name)
    assert "With Sam and Priya together, the verdict is PASS" in done["message"]


def test_a_typed_answer_may_go_back_to_an_earlier_one(book):
    line = "read record beta --reader Sam --yes --answer"
    assert [book.run(line, f"overall={mark}").code for mark in (8, 6, 8)] == [0, 1, 0]


@pytest.mark.parametrize(("made_for", "typed"), [("Sam", "Priya"), ("", "Samm")])
def test_a_script_is_stopped_at_a_doubtful_name_and_told_the_way_on(book, made_for, typed):
    issue(book, "beta", "Sam")
    form = fill(book, issue(book, "beta", made_for)[2], 8)
    before = book.snapshot()
    stopped = record(book, "beta", typed, form)
    assert stopped.code == 2
    assert "--reader Sam" in stopped.data["error"]
    assert "--yes" in stopped.data["error"]
    assert book.snapshot() == before
    book.ok("read record beta --yes --reader", typed, form)
    assert names(book) == [typed]


@pytest.mark.parametrize(("key", "recorded"), [("1", ["Sam"]), ("2", ["Samm"]), ("n", [])])
def test_a_terminal_asks_whose_the_answers_are(book, monkeypatch, key, recorded):
    form = fill(book, issue(book, "beta", "Sam")[2], 8)
    monkeypatch.setattr(Call, "can_ask", True)
    monkeypatch.setattr("builtins.input", lambda _: key)
    book.run("read record beta --reader Samm", form)
    assert names(book) == recorded


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((slip, "Sam") for slip in ("Samm", "Sma", "San", "Samantha", "Dr Sam")),
        ("Zoe", "Zoë"),
        *((other, None) for other in ("Pam", "Priya", "Reader 2", "Al")),
    ],
)
def test_which_names_are_near_misses(typed, meant):
    assert near_miss(typed, ["Sam", "Zoë", "Reader 1", "Alice"]) == meant


def test_a_packet_for_a_near_miss_says_so(book):
    issue(book, "beta", "Sam")
    assert "If you meant Sam" in book.ok("read packet beta --reader Samm")["message"]
    assert "If you meant" not in book.ok("read packet beta --reader Sam")["message"]


def test_the_message_says_what_stands_and_how_many_are_back(book):
    for name in ("Cy", "Di", "Ed"):
        issue(book, "beta", name)
    first = answer(book, "beta", "Ann", ran_out_at=2, notes="Liked the start.")
    assert "ran out of time in chapter 2" in first.data["message"]
    assert "Liked the start." in book.run("notes list").out
    message = answer(book, "beta", "Bo", overall=8).data["message"]
    assert "one overall mark of 8" in message
    assert "2 of 5 back; still out with Cy, Di and Ed." in message
    assert "the verdict so far is PASS" in message
