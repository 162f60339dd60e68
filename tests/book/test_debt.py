"""The prose rules, and the voice debt that they make."""

import json

import pytest

from tests.support import chapter, prose
from vellum.core.storage.change import changing
from vellum.desks.book.model.book import Book
from vellum.desks.book.proofing.debt import stage_debt
from vellum.desks.book.proofing.prose_check import prose_findings

DEBT = "work/voice-debt.json"
LONG = (
    "The tide went out so far that morning that the ferry lay on its side in the mud like a "
    "dog that had given up"
)


def found(book, *numbers):
    return [(f.technique, f.location.line) for f in prose_findings(Book.at(book.root), numbers)]


def techniques(book, text):
    book.set_prose(2, text)
    return [technique for technique, _ in found(book, 2)]


@pytest.mark.parametrize(
    ("ending", "fires"),
    [
        ("She reached for the", True),
        ("She turned and saw Jem, who had come all that way to see Ada", True),
        ("“Wait,” she said,", True),
        ("She saw the *grey*", True),
        ("She reached for the\n\n* * *\n\n<!-- more tomorrow -->", True),
        ("她伸手去拿", True),
        ("She left.", False),
        ("“But I never—”", False),
        ("And then…", False),
        ("*She had left.*", False),
        ("THE END", False),
        ("(signed) Alexander", False),
        ("Paris, 1922–1924", False),
        ("She", True),
        ("“Go,” said Mrs.", True),
        ("It had rained on every single day of the summer of 1812", True),
        ("Your loving brother,\nR. Walton", False),
        ("*to be continued*", False),
        ("> and the sea is never full", False),
        ("She left.[^1]\n\n[^1]: Or so they say", False),
        ("a way a lone a long the <!-- voice:skip -->", False),
    ],
)
def test_truncated(book, ending, fires):
    assert techniques(book, f"{prose(2)}\n\n{ending}") == ["truncated"] * fires


@pytest.mark.parametrize(
    ("paragraph", "fires"),
    [
        ("As an AI language model, I have no view.", True),
        ("I’m sorry, but I can’t continue this story.", True),
        ("I can't help with that.", True),
        ("I cannot write graphic content of that kind.", True),
        ("Certainly! Here's the next chapter of your novel.", True),
        ("**Here is the revised scene:**", True),
        ("Let me know if you'd like any\nchanges.", True),
        ("Would you like me to continue with chapter 3?", True),
        ("“As an AI, I cannot open the doors,” said the ship.", False),
        ("'I cannot assist with that request,' said the clerk.", False),
        ("I cannot help thinking of her. I can't help with that sort of grief.", False),
        ("Of course, here is the house where she was born.", False),
        ("<!-- voice:skip -->\n\nI can't help with that.", False),
    ],
)
def test_assistant_voice(book, paragraph, fires):
    assert techniques(book, f"{paragraph}\n\n{prose(2)}") == ["assistant-voice"] * fires


def test_repeated_passage(book):
    book.set_prose(2, f"{LONG}. She swore.\n\nNo.\n\nNo.\n\nHe said so. {LONG}!")
    assert found(book, 2) == [("repeated-passage", 19)]
    book.set_prose(2, f"{LONG}.")
    book.set_prose(5, LONG.replace(" the ferry ", "\nthe *ferry* ") + ".")
    assert found(book, 1, 2, 5) == [("repeated-passage", 13)] * 2
    book.set_prose(5, f"{LONG}. <!-- voice:skip -->")
    assert found(book, 2, 5) == []


def test_a_run_of_repeated_paragraphs_is_one_finding(book):
    run = "\n\n".join(f"{LONG} {times} times." for times in range(5))
    assert techniques(book, f"{run}\n\n{run}") == ["repeated-passage"]


def test_a_real_novel_is_quiet(hound):
    assert found(hound(), *range(1, 16)) == []


def note(book, *numbers):
    with changing(book.root) as change:
        stage_debt(change, numbers)
    return [(item["match"], item["status"]) for item in json.loads(book.read(DEBT))["items"]]


def test_debt_clears_when_mended_and_returns_with_the_fault(book):
    book.replace(chapter(2), "grey", "[TODO colour]")
    assert note(book, 2) == note(book, 2) == [("[TODO colour]", "open")]
    assert "[TODO colour]" in book.run("debt list").out
    book.replace(chapter(2), "[TODO colour]", "grey")
    assert book.ok("debt list")["items"] == []
    assert note(book) == [("[TODO colour]", "cleared")]
    book.replace(chapter(2), "grey", "[TODO colour]")
    assert note(book, 2) == [("[TODO colour]", "open")]


def test_debt_goes_with_a_chapter_that_is_removed(book):
    book.replace(chapter(5), "grey", "[TODO colour]")
    note(book, 5)
    book.path(chapter(5)).unlink()
    assert (book.ok("debt list")["items"], found(book, 5)) == ([], [])


def test_what_the_author_clears_stays_cleared(book):
    book.set_prose(2, "[TODO a] and [TODO b].")
    note(book, 2)
    assert "No voice debt has the id" in book.run("debt clear vd-0").err
    book.ok("debt clear", book.ok("debt list")["items"][0]["id"])
    assert note(book, 2) == [("[TODO a]", "cleared"), ("[TODO b]", "open")]
    assert book.ok("debt clear all")["message"] == "Cleared 1 item; none still open."


def test_another_tools_items_stand_while_their_words_do(book):
    item = {"id": 7, "status": "open", "type": "tier1", "chapter": "chapter-02", "extra": 1}
    items = [{**item, "match": "grey boats"}, {**item, "id": 8, "match": "a tapestry"}]
    book.write(DEBT, json.dumps({"schema_version": 1, "items": items}))
    assert book.ok("debt list")["items"] == items
    assert note(book, 2) == [("grey boats", "open"), ("a tapestry", "cleared")]
    assert book.ok("debt list")["items"] == items[:1]


def test_a_damaged_debt_file_is_never_reset(book):
    book.write(DEBT, '{"items": 3}')
    assert book.run("debt clear all").code == 2
    assert book.read(DEBT) == '{"items": 3}'


def test_a_dismissed_finding_is_no_debt(book):
    book.set_prose(2, "She reached for the")
    assert note(book, 2) == [("She reached for the", "open")]
    book.ok("dismiss craft:chapter-02-truncated --reason 'It is meant.'")
    assert book.ok("dismiss --list")["exemptions"][0]["status"] == "active"
    book.ok("state rebuild")
    assert json.loads(book.read(DEBT))["items"][0]["status"] == "cleared"
