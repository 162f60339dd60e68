"""`read record` with a message, an email, or a page's file with remarks."""

import io
import json
import re
import textwrap
from email.message import EmailMessage
from html import escape
from types import SimpleNamespace

import pytest

from tests.book import readers
from tests.support import BETA as REPORT
from tests.support import JOURNAL, chapter
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.packet.message_form import message_form
from vellum.desks.book.reads.packet.plain import answer_header
from vellum.desks.book.reads.packets_answered import last_packet
from vellum.desks.book.reads.remarks import Remark, remark_lines
from vellum.desks.book.reads.subject import BETA

QUESTION = "Did you guess the ending?"
JO_WROTE = "On Tue, 3 Mar 2026 at 18:02, Jo <jo@example.com> wrote:\n"


@pytest.fixture
def sent(book):
    readers.issue(book, "beta", "Sam", "--question", QUESTION)
    return last_packet(Book.at(book.root), BETA, "Sam")


@pytest.fixture
def form(sent):
    return message_form(SimpleNamespace(subject=BETA, questions=(QUESTION,)), sent)


@pytest.fixture
def quote(book):
    return " ".join(Book.at(book.root).chapters[2].prose.as_read.split()[20:28])


def record(book, content, *options, file="mail.txt", reader="Sam"):
    book.write(file, content)
    return book.json("read record beta --reader", reader, file, *options)


def notes(book):
    return book.json("notes list --all --reader Sam").data["notes"]


def rows(book):
    return [row for row in book.ok("reader list")["readers"] if row["name"] == "Sam"]


def quoted(text, width=72):
    lines = (each for line in text.split("\n") for each in textwrap.wrap(line, width) or [""])
    return "".join(f"> {line}\n" for line in lines)


def saved(sent, hour, fields="", remarks=()):
    time = f'saved: "2026-03-01T{hour:02d}:00:00.000Z"'
    return f'{answer_header(sent)}copy: "c"\n{time}\n{fields}{remark_lines(remarks)}---\n'


@pytest.mark.parametrize(("mark", "code", "verdict"), [("8", 0, "PASS"), ("7", 1, "REVISE")])
def test_a_message_with_a_mark_needs_no_yes(book, sent, mark, code, verdict):
    done = record(book, "Lovely. Chapter 8 of life begins.", "--overall", mark)
    assert done.code == code
    assert done.data["understood"]["verdict"] == verdict
    assert done.data["understood"]["packet"] == sent.id


def test_a_message_without_scores_is_only_notes(book, sent, quote):
    text = f"ch 2 “{quote}” – loved\r\n\r\nch 3 “no such words stand anywhere” – typo\r\n"
    understood = record(book, text.encode("utf-16")).data["understood"]
    assert understood["verdict"] is None
    assert understood["kinds"] == {"loved": 1, "typo": 1}
    assert understood["misquoted"] == 1


def test_the_blank_form_answers_nothing(book, form):
    for text in (form, quoted(form), JO_WROTE + quoted(form, 50)):
        assert record(book, text).code == 2
    understood = record(book, f"Thanks, will do!\n\n{JO_WROTE}{quoted(form)}").data["understood"]
    assert understood["verdict"] is None
    assert [note["text"] for note in notes(book)] == ["Thanks, will do!"]


def test_the_filled_in_form(book, form, quote):
    for label, answer in {
        "How far I got": "finished",
        "Would have put it down": "ch 4: the ledger",
        "Overall": "9",
        "Answer 1": "No!\nNot at all.",
        "Notes": f"“{quote}” – bored",
    }.items():
        form = form.replace(f"\n{label}:", f"\n{label}: {answer}")
    understood = record(book, form).data["understood"]
    assert understood["packet_found_by"] == "named"
    assert understood["overall"] == 9
    assert understood["put_downs"] == ["ch 4: the ledger"]
    assert understood["kinds"] == {"answer": 1, "put-down": 1, "bored": 1}
    assert "No!\nNot at all." in [note["text"] for note in notes(book)]


def test_answers_between_quoted_lines(book, form):
    text = JO_WROTE + quoted(form)
    text = text.replace("> Overall:\n", "> Overall:\n\n8\n\n")
    text = text.replace("> Answer 1:\n", "> Answer 1:\nNever.\n")
    understood = record(book, text).data["understood"]
    assert understood["overall"] == 8
    assert understood["kinds"] == {"answer": 1}


def test_answers_inside_quoted_mail_count_only_when_asked_for(book, form):
    text = "See below.\n\n" + JO_WROTE + quoted(form).replace("> Overall:", "> Overall: 9")
    understood = record(book, text).data["understood"]
    assert understood["verdict"] is None
    assert "--with-quoted" in understood["doubts"][0]
    assert record(book, text, "--with-quoted").data["understood"]["overall"] == 9


@pytest.mark.parametrize("style", ["quoted-printable", "base64", "html", "both"])
def test_an_email(book, sent, quote, style):
    note = f"“{quote}” – confused: qui ça? 😕"
    html = (
        f"<head><style>p {{}}</style></head><div>{escape(note)}</div><div><br></div>"
        f"<p>Overall:&nbsp;<b>8</b></p><div>{escape(JO_WROTE)}</div>"
        "<blockquote>Say<br>Overall: 3</blockquote>"
    )
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "sam@example.com", "Re: 10/10?"
    if style == "html":
        mail.set_content(html, subtype="html")
    else:
        mail.set_content(f"{note}\n\nOverall: 8\n", cte="8bit" if style == "both" else style)
    if style == "both":
        mail.add_alternative(html, subtype="html")
    assert record(book, bytes(mail), file="a.eml").data["understood"]["overall"] == 8
    assert [each["text"] for each in notes(book)] == [note]


def test_an_attached_file_is_used_and_the_words_with_it_are_kept(book, sent):
    mail = EmailMessage()
    mail["From"] = "sam@example.com"
    mail.set_content("The title is wrong.")
    mail.add_attachment(saved(sent, 1, 'overall: "9"\n'), filename="answers.txt")
    mail.add_attachment(b"%PDF", "application", "pdf", filename="more.pdf")
    understood = record(book, bytes(mail), file="a.eml").data["understood"]
    assert understood["overall"] == 9
    assert understood["doubts"] == ["The attachment more.pdf was not read."]
    assert [note["text"] for note in notes(book)] == ["The title is wrong."]


def test_an_attached_word_copy_takes_its_mark_from_the_mail(book):
    [copy] = book.ok("read packet beta --reader Sam --as docx")["written"]
    mail = EmailMessage()
    mail["From"] = "sam@example.com"
    mail.set_content("I'd give it 9/10.")
    mail.add_attachment(book.path(copy).read_bytes(), "application", "zip", filename="b.docx")
    understood = record(book, bytes(mail), file="a.eml").data["understood"]
    assert understood["overall"] == 9
    assert understood["packet_found_by"] == "named"


def test_standard_input_and_a_dry_run(book, sent, monkeypatch):
    before = book.read(JOURNAL)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Slow start.\nOverall: 6")))
    done = book.run("read record beta --reader Sam - --dry-run")
    assert re.search(r"Scores +6 overall\n +Notes +1 new", done.out)
    assert book.read(JOURNAL) == before


def test_a_message_counts_once_even_after_a_new_packet(book, sent):
    record(book, "Lovely.\nOverall: 9")
    book.append(chapter(2), "\nA new last line.\n")
    readers.issue(book, "beta", "Sam")
    again = record(book, "Lovely.\r\n\r\nOverall: 9\r\n")
    assert "count once" in again.data["message"]
    assert again.code == 1


def test_two_readers_may_send_the_same_few_words(book, sent):
    readers.issue(book, "beta", "Priya")
    record(book, "8/10")
    assert record(book, "8/10", reader="Priya").data["understood"]["new"]


def test_the_author_may_add_a_mark_and_change_it(book, sent):
    record(book, "Slow start.")
    assert [record(book, "Slow start.", "--overall", n).code for n in "868"] == [0, 1, 0]
    assert len(notes(book)) == 1


def test_giving_up_is_not_passed_over(book, sent):
    text = "Sorry.\n\nI gave up in chapter 3."
    assert "mail.txt:3" in record(book, text, "--overall", "9", "--yes").data["error"]
    assert record(book, text, "--overall", "9", "--as-notes").code == 0
    stopped = record(book, text, "--answer", "stopped_at=3")
    assert stopped.code == 1
    assert "It replaces their earlier PASS." in stopped.data["message"]


def test_a_verdict_on_an_unknown_text_needs_vouching_for(book, sent):
    assert "--yes" in record(book, "8/10", reader="Priya").data["error"]
    book.append(chapter(2), "\nA new last line.\n")
    readers.issue(book, "beta", "Sam")
    assert f"--packet {sent.id[:6]}" in record(book, "8/10").data["error"]
    assert record(book, "8/10", "--packet", sent.id[:6]).data["understood"]["packet"] == sent.id
    assert "--packet" in record(book, "Packet code: 000000\n9/10").data["error"]


def test_the_packet_itself_is_no_answer(book):
    for file in readers.issue(book, "beta", "Sam")[:2]:
        assert "packet itself" in readers.record(book, "beta", "Sam", file).data["error"]


def test_a_reader_who_sends_what_they_have_is_still_out(book, sent, quote):
    typo = Remark("typo", "teh", quote, page="chapter-02", id="a")
    record(book, saved(sent, 2, 'so_far: "3"\n', [typo]))
    record(book, saved(sent, 1, 'so_far: "2"\n', [typo]))
    record(book, "One more thing.")
    assert [row["reach"] for row in rows(book) if row["state"] == "out"] == ["so far, to chapter 3"]
    assert "0 of 1 back" in book.run("status").out
    done = record(book, saved(sent, 3, 'overall: "8"\n', [typo]))
    assert done.code == 0
    assert done.data["understood"]["notes"] == 0
    assert "out" not in [row["state"] for row in rows(book)]
    assert book.read(REPORT).count("1 remark on the text. To see them, run: vellum notes list") == 1


@pytest.mark.parametrize(("last", "code"), [('stopped_at: "2"\n', 1), ('overall: "9"\n', 0)])
def test_nothing_earlier_or_without_a_verdict_reverts_one(book, sent, last, code):
    record(book, saved(sent, 5, last))
    assert record(book, saved(sent, 4, f'overall: "{3 + 6 * code}"\n')).code == code
    assert record(book, saved(sent, 6, 'so_far: "yes"\n')).code == code
    assert record(book, "One more thing.").code == code
    assert "out" not in [row["state"] for row in rows(book)]


@pytest.mark.parametrize("paste", [quoted, lambda text: quoted(text).replace("> ", "")])
def test_a_pasted_file_is_mended(book, sent, quote, paste):
    words = "Who says “this”, and why? " * 8 + "😕"
    text = saved(sent, 1, 'overall: "8"\n', [Remark("confused", words, quote, page="chapter-02")])
    lines = text.split("\n")
    lines[-3] = "remark: " + json.dumps(json.loads(lines[-3][8:]), ensure_ascii=False)
    assert record(book, paste("\n".join(lines))).code == 0
    assert [note["text"] for note in notes(book)] == [words]


def test_a_damaged_remark_is_refused_by_its_line(book, sent):
    text = saved(sent, 1, "", [Remark("typo", "teh")]).replace('"}', "")
    assert "mail.txt:7" in record(book, text).data["error"]


def test_thousands_of_remarks_are_a_notes_only_answer(book, sent, quote):
    remarks = [Remark("note", f"{n} {'word ' * 200}", id=str(n)) for n in range(3000)]
    understood = record(book, saved(sent, 1, "", remarks)).data["understood"]
    assert understood["notes"] == 3000
    assert understood["verdict"] is None


def beta_verdict(book):
    return readers.provenance(book)["verdict"]


def test_the_later_dated_email_stands_whichever_is_recorded_last(book, sent):
    for day, mark in (("Tue, 29", 5), ("Mon, 28", 9)):
        mail = f"From: s@example.com\nDate: {day} Dec 2026 10:00:00 +0000\n\nOverall: {mark}\n"
        record(book, mail, file="mail.eml")
    assert beta_verdict(book) == "REVISE"


@pytest.mark.parametrize(("mark", "verdicts"), [(9, []), (5, ["REVISE"])])
def test_recording_a_message_again_as_notes_takes_back_only_a_pass(unadopted, mark, verdicts):
    readers.issue(unadopted, "beta", "Sam")
    record(unadopted, f"Overall: {mark}\nThat is for the cover.")
    record(unadopted, f"Overall: {mark}\nThat is for the cover.", "--as-notes")
    rows = unadopted.ok("reader list")["readers"]
    assert [row["verdict"] for row in rows if row["name"] == "Sam" and row["verdict"]] == verdicts
    assert "[pass] Beta" not in unadopted.run("status").out
