"""Readers that are launched in an agent's own words, as the Vellum writing plugin does it."""

import pytest

from tests.hooks.host import chapter_text, draft, verdict
from tests.hooks.test_agents import read_of
from tests.support import chapter, prose
from vellum.agents.hosts.claude.host import ClaudeCode
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.chapter_meant import chapter_meant


@pytest.fixture(autouse=True)
def pivotal(book):
    draft(book, 6, pivotal=True)


def plugins_read(host, word):
    given = {"subagent_type": "vellum:blind-reader", "prompt": f"Read {chapter(6)}."}
    call = host.call("Agent", given)
    given = host.send("PreToolUse", **call).new_input
    content = [{"text": host.proved(given["prompt"], verdict(word))}]
    done = {"status": "completed", "agentId": "a1", "content": content}
    host.send("PostToolUse", **call | {"tool_input": given}, tool_response=done)
    return given


@pytest.mark.parametrize(
    ("prompt", "meant"),
    [
        ("6", 6),
        ("chapter 6", 6),
        (f"Read {chapter(6)}.\nPrevious-chapter tail (chapter 5):\n{prose(5)[-300:]}", 6),
        (f"Chapter 5 tail: {prose(5)[-300:]}\n\nNow read Chapter 6.", 6),
        (f"The tail:\n{prose(5)}\nThe chapter:\n{prose(6)}", 6),
        ("Read chapter 5 and chapter 6.", None),
        ("Read chapter 60.", None),
        (f"Read chapter 3.\n{prose(6)}", None),
        ("Here is the end of chapter 5. Read the next.", None),
    ],
    ids=range(9),
)
def test_which_chapter_a_prompt_means(book, prompt, meant):
    assert chapter_meant(Book.at(book.root), prompt) == meant


def test_after_a_prologue_a_bare_number_is_in_doubt(book):
    book.write(chapter(1), chapter_text(1, more="label: Prologue\n"))
    for number in range(2, 7):
        book.write(chapter(number), chapter_text(number, more=f"label: Chapter {number - 1}\n"))
    found = Book.at(book.root)
    prompts = ("chapter 4", "chapter-04", "printed:4", "Chapter 4, in chapter-05.md")
    assert [chapter_meant(found, prompt) for prompt in prompts] == [None, 4, 5, 5]


def test_the_plugins_reader_is_dispatched_and_witnessed(book, host):
    assert plugins_read(host, "ENGAGED")["subagent_type"] == "vellum:blind-reader"
    assert read_of(book)["ok"]
    assert "witnessed" in read_of(book)["records"]


def test_where_it_would_be_shown_instructions_the_projects_own_reader_stands_in(book, host):
    book.write("CLAUDE.md", "Bram cut the rope.\n")
    book.write(".claude/agents/blind-reader.md", "---\nomitClaudeMd: true\n---\n")
    assert plugins_read(host, "ENGAGED")["subagent_type"] == "blind-reader"
    assert read_of(book)["ok"]


@pytest.mark.parametrize("word", ["ENGAGED", "LOST"])
def test_the_plugins_copy_of_the_report_leaves_the_witnessed_one_standing(book, host, word):
    plugins_read(host, word)
    path = "work/critique-reports/blind-chapter-06.md"
    witnessed = book.read(path)
    host.write(path, "---\nverdict: ENGAGED\nread_at: 2027-01-05\n---\nThe boats held me.\n")
    assert book.read(path) == witnessed
    assert read_of(book)["ok"] == (word == "ENGAGED")


@pytest.mark.parametrize("can_witness", [True, False])
def test_what_is_open_names_the_way_that_the_host_has(book, host, can_witness, monkeypatch):
    monkeypatch.setattr(ClaudeCode, "can_witness", can_witness)
    book.replace(chapter(6), "status: draft", "status: accepted")
    for told in (host.send("Stop").out, host.may_write(chapter(6), chapter_text(6, "final")).err):
        assert "vellum read run blind" in told
        assert ("vellum read dispatch blind" in told) == can_witness


def test_a_resumed_writer_is_followed_up_again(book, host):
    host.subagent("foreground", "writer", "Write chapter 6.", "Written.")
    message = {"to": "agent-call-0", "message": "It is fine. Just add a line."}
    assert host.before("SendMessage", message).kind == "pass"
    book.append(chapter(6), "\nMore words.\n")
    who = {"agent_id": "agent-call-0", "agent_type": "writer"}
    host.send("SubagentStop", **who, last_assistant_message="Written.")
    assert "word-count: 242" in book.read(chapter(6))
    assert "gates" in host.send("SessionStart", source="compact", **who).context


def test_a_stop_that_is_sent_back_still_shows_the_verdict(book, host):
    book.configure(stop_gate=True)
    book.replace(chapter(5), "status: final", "status: accepted")
    prompt = book.ok("read dispatch blind 6")["prompt"]
    host.subagent("background", "blind-reader", prompt, verdict("LOST"))
    said = host.send("Stop", background_tasks=[]).data
    assert said["decision"] == "block"
    assert "LOST, recorded in" in said["systemMessage"]
    assert "LOST, recorded in" in said["reason"]


def test_a_monitor_is_a_shell_command(host):
    assert host.may_run(f"echo Words. > {chapter(7)}", "Monitor").kind == "refuse"
    assert host.may_run("tail -f log.txt", "Monitor").kind == "pass"
