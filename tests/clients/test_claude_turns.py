"""Under Claude Code: the stop gate, late answers, and what the author is shown."""

import json
from threading import Event

import pytest

from tests.clients.model import Call, Response
from tests.clients.readers import honest, is_witnessed, read_of, reply
from tests.hooks.host import draft, outline_text
from tests.support import chapter, outline

SENT_BACK = "this is still open"


@pytest.fixture(autouse=True)
def pivotal_draft(clients, book):
    draft(book, 6, pivotal=True)


def shut_the_stop_gate(book):
    book.configure(stop_gate=True)
    book.replace(chapter(6), "status: draft", "status: accepted")


def test_the_stop_gate_holds_after_a_reader_fails(claude, book):
    shut_the_stop_gate(book)
    heard = []

    def failing(request):
        error = {"type": "error", "error": {"type": "invalid_request_error", "message": "No."}}
        while True:
            yield Response(json.dumps(error), status=400)

    def script():
        agent = yield from claude.start("blind-reader", (yield from claude.dispatch("blind 6")))
        yield from claude.wait_for(agent)
        heard.append((yield "The reader failed, so I stop here."))

    claude.play(script(), failing)

    assert SENT_BACK in heard[0]
    assert "vellum read dispatch blind 6" in heard[0]


def test_the_stop_gate_holds_after_a_reader_is_stopped(claude, book):
    shut_the_stop_gate(book)
    is_reading, is_stopped = Event(), Event()
    heard = []

    def slow(request):
        is_reading.set()
        is_stopped.wait(60)
        yield "Too late."

    def script():
        agent = yield from claude.start("blind-reader", (yield from claude.dispatch("blind 6")))
        yield from claude.load("TaskStop")
        assert is_reading.wait(60)
        yield Call("TaskStop", {"task_id": agent})
        is_stopped.set()
        yield from claude.wait_for(agent)
        heard.append((yield "I stopped the reader, and stop here."))

    claude.play(script(), slow)

    assert SENT_BACK in heard[0]
    assert not read_of(book, 6)["ok"]


def test_a_resumed_writers_second_answer_is_taken(claude, book):
    def writer(request):
        yield "I have changed nothing."
        yield from claude.edit(chapter(6), "bridge 6x0 and", "the last iron bridge and")
        yield "I have changed the first line."

    texts = []

    def script():
        agent = yield from claude.start("writer", "Revise chapter 6.")
        yield from claude.wait_for(agent)
        texts.append(book.read(chapter(6)))
        yield from claude.message(agent, "Name the bridge.")
        yield from claude.wait_for(agent, times=2)

    claude.play(script(), writer)

    assert "word-count: 240" in texts[0]
    assert "word-count: 242" in book.read(chapter(6))


def test_a_resumed_readers_second_answer_is_taken(claude, book):
    def reader(request):
        yield reply("ENGAGED")
        yield from honest("STALLED")(request)

    def script():
        agent = yield from claude.start("blind-reader", (yield from claude.dispatch("blind 6")))
        yield from claude.wait_for(agent)
        assert not read_of(book, 6)["ok"]
        yield from claude.message(agent, "Go on.")
        yield from claude.wait_for(agent, times=2)

    claude.play(script(), reader)

    assert is_witnessed(book, 6)
    assert read_of(book, 6)["history"] == ["STALLED"]


def test_a_background_verdict_reaches_the_author(claude, book):
    has_launched = Event()

    def reader(request):
        assert has_launched.wait(60)
        yield from honest("STALLED")(request)

    def script():
        agent = yield from claude.start("blind-reader", (yield from claude.dispatch("blind 6")))
        has_launched.set()
        yield from claude.wait_for(agent)

    played = claude.play(script(), reader)

    assert is_witnessed(book, 6)
    assert "STALLED" in played.shown


def test_a_refusal_shows_its_reason_and_no_shell_line(claude, book):
    told = []

    def script():
        told.append((yield from claude.write("state/notes.md", "Mine.\n")))
        told.append((yield from claude.shell("echo Mine > state/notes.md")))

    claude.play(script())

    for text in told:
        assert "vellum: state/notes.md is written by vellum alone" in text
        assert "vellum.sh" not in text
        assert "CLAUDE_" not in text


def test_looking_needs_no_approval_and_the_authors_acts_do(claude, book):
    book.write(outline(7), outline_text(7, False))
    told = {}

    def script():
        for line in ("status", "read dispatch blind 6", "outline approve 7", "status; git init"):
            told[line] = yield from claude.shell(f"vellum {line}")

    claude.play(script(), allowed="")

    assert "The Ferry" in told["status"]
    assert "Dispatch:" in told["read dispatch blind 6"]
    assert "approved: false" in book.read(outline(7))
    assert "approval" in told["status; git init"]
    assert not book.path(".git").exists()
