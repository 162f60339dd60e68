"""What a message is taken to say. Every message here is model-written."""

import pytest

from vellum.core.checks.errors import VellumError
from vellum.desks.book.reads.mail.hearing import code_in, hear
from vellum.desks.book.reads.mail.settling import settle
from vellum.desks.book.reads.message import Message
from vellum.desks.book.reads.rubric import AXIS_NAMES
from vellum.desks.book.reads.subject import BETA, CHANGES, Subject

BLIND = Subject(4)
FIVE = dict(zip(AXIS_NAMES, "87989", strict=True))
JO_WROTE = "On Tue, 3 Mar 2026 at 18:02, Jo Marsh <jo@example.com>\nwrote:\n\n"


def heard(text, subject=BETA, questions=()):
    return hear(text, subject, questions, lambda quoted: "the ferry" in quoted)


def settled(text, subject=BETA, **given):
    return settle(heard(text, subject).said, given, subject, Message("mail.txt", text))


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("Overall - 9", "9"),
        ("overall 8", "8"),
        ("*Overall:* 7.5/10", "7.5"),
        ("Overall:\n\n8", "8"),
        ("Overall: eight", "8"),
        ("Score: 6 (the middle sags)", "6"),
        ("Finished last night! I’d give it 8/10.", "8"),
        ("I would give the book a solid 9, and my sister wants it next.", "9"),
        ("Honestly I'd rate it 6 out of 10 overall", "6"),
        ("Loved it, 9/10!", "9"),
        ("I think I'd give it 8/10.", "8"),
        ("It sags halfway through. Halfway through, Tom vanishes. Overall: 8", "8"),
        ("I read the first half in a day and the rest in a night. Overall: 9", "9"),
        ("I gave up in chapter 9, but picked it up again and finished it. 8/10", "8"),
        ("The ending got me.\n\n8/10\n\nSent from my iPhone", "8"),
        ("Overall, a strong 8 out of ten.", "8"),
        ("I couldn’t put it down. I never gave up on Maren. Overall: 9", "9"),
        ("When Tom gave up in chapter 3 I cried.\nOverall 9/10", "9"),
        ("“I gave up in chapter 3,” is a great line.\nOverall: 9", "9"),
        (f"Overall: 6\n\n{JO_WROTE}> Last time you said\n> Overall: 9", "6"),
    ],
)
def test_a_plain_mark_is_taken(text, mark):
    assert settled(text).answers == {"overall": mark}


@pytest.mark.parametrize(
    "text",
    [
        "Voice: 8\nStructure: 7\nDepth: 9\nSpecificity: 8\nReader: 9",
        "voice 8/10, structure 7/10, depth 9/10, specificity 8/10 and reader 9/10.",
        "- Voice – 8 – all her own\n- Structure – 7\n- Depth=9\n- Specificity:8\n- Reader 9 (yes!)",
        "Scores: Voice: 8, Structure: 7, Depth: 9, Specificity: 8, Reader: 9\nOverall: 8",
    ],
)
def test_five_scores_are_taken(text):
    assert settled(text).answers == FIVE


@pytest.mark.parametrize(
    "text",
    [
        "I liked chapter 8",
        "8 out of 10 chapters dragged.",
        "Overall, 8 out of 10 chapters dragged.",
        "Overall 9 people die, which is a lot.",
        "Overall: 8 things bothered me",
        "4/5 stars",
        "Overall: 4/5",
        "Rating: 5 stars",
        "I'd give it 5 stars!",
        "I'd give it 8/100.",
        "Overall: 7 or 8",
        "Overall: 8-9",
        "Overall: 8?",
        "Overall: 11",
        "I'd give it a 7 or 8.",
        "I'd give it 9/10 if the middle were cut.",
        "I wouldn't give it 8/10.",
        "No way I'd give it 8/10. It's a 5.",
        "I doubt I'd give it 8/10.",
        "I'd give it 8 weeks before revising.",
        "Chapter 3 is the best. I'd give it 10/10.",
        "Chapter 3\n9/10",
        "The cover is great, I'd give it 9/10.",
        "My husband says 9/10.",
        "I can meet on 9/10.",
        "I liked nearly all of it, and if I had to score only the storm at sea it'd be\n9/10.",
        "Voice: 9",
        "Verdict: PASS",
        "I gave up in chapter 4 trying to keep the names straight.",
        f"Will do!\n\n{JO_WROTE}> Just say something like\n> Overall: 8",
        "Will do!\n\n________________________________\nFrom: Jo\nSent: Monday\n\nOverall: 8",
        "Will do!\n\n-----Original Message-----\nI'd give it 8/10.",
        "> 9/10\n\nWhat is this?",
    ],
)
def test_a_number_in_passing_is_no_verdict(text):
    assert settled(text)[:2] == ({}, [])


@pytest.mark.parametrize("text", ["4/5 stars", "Overall: 7 or 8", "Voice: 9", "I stopped reading."])
def test_what_may_be_an_answer_is_pointed_out(text):
    [doubt] = settled(text).doubts
    assert "again" in doubt


@pytest.mark.parametrize(
    ("text", "subject", "verdict"),
    [
        ("ENGAGED", BLIND, "ENGAGED"),
        ("Hi Jo,\n\nENGAGED! The ferry bit is lovely.", BLIND, "ENGAGED"),
        ("Verdict: stalled, the middle is slow", BLIND, "STALLED"),
        ("Who is everyone?\n\nLost.", BLIND, "LOST"),
        ("Two things.\n> and the ferry turned\nLost.", BLIND, None),
        ("I wasn't lost", BLIND, None),
        ("I was not LOST.", BLIND, None),
        ("They got engaged too fast.", BLIND, None),
        ("ENGAGED or STALLED, can't decide", BLIND, None),
        ("Verdict: engaged / stalled", BLIND, None),
        ("They are ENGAGED? Since when?", BLIND, None),
        ("OK", CHANGES, "OK"),
        ("Verdict: not ok", CHANGES, "NOT-OK"),
        ("NOT OK - the new line jars.", CHANGES, "NOT-OK"),
        ("OK, I will read them tonight.", CHANGES, None),
        ("OK\nso the second one is wrong", CHANGES, None),
    ],
)
def test_a_verdict_is_taken_only_if_it_is_given(text, subject, verdict):
    assert settled(text, subject).answers.get("verdict") == verdict


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Sorry, I gave up in chapter nine. Too slow for me.", {"stopped_at": "ch 9"}),
        ("How far I got: gave up in ch. 4, sorry\nOverall: 4", {"stopped_at": "ch. 4"}),
        ("How far I got: out of time in ch 5", {"ran_out_at": "ch 5"}),
        ("How far I got: still reading ch 2", {"so_far": "ch 2"}),
        ("How far I got: finished!\nWould have put it down: no\nOverall: 8", {"overall": "8"}),
    ],
)
def test_how_far_they_got(text, answers):
    assert settled(text)[:2] == (answers, [])


def test_a_put_down_point_beside_a_mark():
    found = settled("I would have put it down in chapter 2, frankly. Overall: 9")
    assert found[:2] == ({"overall": "9"}, ["chapter 2"])


@pytest.mark.parametrize(
    ("text", "given", "words"),
    [
        ("I gave up in chapter 3.", {"overall": "9"}, "stopped_at"),
        ("Honestly I gave up around the middle.", {"overall": "9"}, "stopped_at"),
        ("It wasn't for me so I gave up.", {"overall": "9"}, "stopped_at"),
        ("I couldn't follow it and stopped reading", {"overall": "9"}, "stopped_at"),
        ("Sorry, didn’t finish it.", {"overall": "9"}, "stopped_at"),
        ("Couldn't get past the second chapter", {"overall": "9"}, "stopped_at"),
        ("I'm only on chapter 3.\nOverall: 9", {}, "stopped_at"),
        ("Overall: 9/10 so far", {"overall": "9"}, "stopped_at"),
        ("Overall: 6", {"overall": "9"}, "You gave `--overall 9`"),
        ("Overall: 6\n\nI'd give it 8/10.", {}, "says both"),
        ("Voice: 3", {"overall": "9"}, "only one passes"),
        ("Verdict: REVISE\nOverall: 8", {}, "It would pass"),
    ],
)
def test_a_doubtful_pass_is_refused_with_the_remedy(text, given, words):
    with pytest.raises(VellumError) as refusal:
        settled(text, **given)
    assert words in str(refusal.value)
    assert "--as-notes" in str(refusal.value)


def test_the_author_may_choose_between_two_marks():
    assert settled("Overall: 6\nOverall: 8", overall="8").answers == {"overall": "8"}


@pytest.mark.parametrize(
    "furniture",
    [
        "\n\nBest,\nSam\n\nSent from my iPhone",
        "\n\n-- \nSam Okafor\nHarbour Books | 555 0100",
        f"\n\n{JO_WROTE}> Here is the book.\n>\n> Jo",
        f"\n\n{JO_WROTE}Here is the book.",
        "\n\nFrom: Jo\nSent: Monday\nTo: Sam\nSubject: Book\n\nHere is the book.",
    ],
)
def test_notes_are_kept_as_typed_without_the_furniture(furniture):
    notes = (
        "ch 3 “a few words” – confused: who? 😕 <b>\n\n> and the ferry turned\n\n"
        "On page 3 you wrote:\n  - *this*,   twice\nOverall: a lovely book"
    )
    found = heard(f"Hi Jo,\n\n{notes}\nOverall: 8{furniture}")
    assert found.notes(lambda _: True) == notes


def test_what_follows_a_signature_or_a_dash_is_kept():
    assert "PS the map" in heard("Good.\n\nBest,\nSam\n\nPS the map").notes(bool)
    assert "ch 2 drags" in heard("Good.\n--\nch 2 drags").notes(bool)


def test_a_retyped_code_is_found():
    assert code_in("> Packet code: 111111\nthe packet code is 6O1E3A.") == "601e3a"


def test_the_emoji_that_ends_the_authors_question_is_no_answer():
    question = "Did you trust Ada? 🙂"
    assert not heard(f"Question 1. {question}\n\n", questions=[question]).answers
    [answer] = heard(f"Question 1. {question} Never.", questions=[question]).answers
    assert answer.text == "Never."


@pytest.mark.parametrize(
    "text",
    [
        "Only halfway through but I'd give it 9/10.",
        "Halfway through. Overall: 9",
        "I'm about a third of the way in. I'd give it 9/10.",
        "Three chapters in and loving it. Overall: 9",
        "Read the first three chapters. 9/10",
        "Got as far as the moor, then life happened. Overall: 8",
        "I skimmed the last five chapters. Overall: 8",
        "Overall: 9\nSorry, I meant 6",
        "Overall: 8\nHow far I got: chapter 7",
    ],
)
def test_a_pass_that_the_message_undercuts_is_refused(text):
    with pytest.raises(VellumError, match="Nothing was recorded"):
        settled(text)


def test_a_put_down_that_never_came_is_only_pointed_out():
    found = settled("Overall: 8\nI thought I would have put it down in chapter 2 but it hooked me.")
    assert (found.answers, found.put_downs, len(found.doubts)) == ({"overall": "8"}, [], 1)


@pytest.mark.parametrize("signed", ["Love, Ed", "Cheers,\nEd"])
def test_a_postscript_is_a_note_and_the_name_above_it_is_none(signed):
    notes = heard(f"Good.\n\n{signed}\n\nPS whose boot is it in chapter 5?").notes(lambda _: True)
    assert notes.split() == ["Good.", "PS", "whose", "boot", "is", "it", "in", "chapter", "5?"]
