import pytest

from tests.hooks.host import draft, verdict
from tests.support import chapter


@pytest.fixture
def unfinished(book):
    book.replace(chapter(5), "status: final", "status: accepted")
    return book


def test_a_session_starts_with_the_card_as_it_is_now(unfinished, host):
    before = unfinished.snapshot()
    assert "Chapter 5 is accepted but not final." in host.send("SessionStart").context
    assert unfinished.snapshot() == before


def test_a_full_card_fits_the_host_and_keeps_its_last_section(unfinished, host):
    for index in range(200):
        unfinished.write(
            f"kb/questions/question-q{index}.md",
            f"---\nid: question-q{index}\ntype: question\ntitle: {'Why oh why ' * 9}\n"
            "status: open\nraised-in: 1\n---\n",
        )
    card = host.send("SessionStart").context
    assert 9000 < len(card) < 10_000
    assert "left out" in card
    assert "Chapter 5 is accepted but not final." in card


def test_compaction_keeps_one_snapshot_of_each_card(book, host):
    for _ in range(2):
        assert host.send("PreCompact", trigger="auto").kind == "pass"
    [snapshot] = book.path("work/snapshots").iterdir()
    assert snapshot.read_text(encoding="utf-8").startswith("# State card")


def test_a_stop_with_nothing_open_is_silent(book, host):
    book.configure(stop_gate=True)
    assert host.send("Stop").kind == "pass"


def test_a_stop_reminds_once(unfinished, host):
    said = host.send("Stop")
    assert said.kind == "tell"
    assert "not final" in said.data["systemMessage"]
    assert host.send("Stop").kind == "pass"


def test_the_stop_gate_blocks_once_for_each_prompt(unfinished, host):
    unfinished.configure(stop_gate=True)
    assert [host.send("Stop").kind for _ in range(3)] == ["block", "tell", "pass"]
    host.send("UserPromptSubmit", prompt="Go on.")
    assert host.send("Stop", stop_hook_active=True).kind == "pass"
    assert "not final" in host.send("Stop").data["reason"]


def test_voice_debt_holds_a_stop_too(book, host):
    book.configure(stop_gate=True)
    host.edit(chapter(2), "grey", "[TODO]")
    assert "1 passage to mend" in host.send("Stop").data["reason"]
    host.edit(chapter(2), "[TODO]", "grey")
    assert host.send("Stop").kind == "pass"


def test_no_block_while_a_reader_is_at_work(unfinished, host):
    unfinished.configure(stop_gate=True)
    assert host.send("Stop", background_tasks=[{"type": "subagent"}]).kind == "pass"
    draft(unfinished, 6, pivotal=True)
    prompt = unfinished.ok("read dispatch blind 6")["prompt"]
    started = {"status": "async_launched", "agentId": "a1"}
    host.send("PostToolUse", **host.launch("blind-reader", prompt), tool_response=started)
    assert host.send("Stop", background_tasks=[{"type": "subagent", "id": "a1"}]).kind == "pass"
    who = {"agent_id": "a1", "agent_type": "blind-reader"}
    host.send("SubagentStop", **who, last_assistant_message=host.proved(prompt, verdict("ENGAGED")))
    assert host.send("Stop", background_tasks=[{"type": "shell"}]).kind == "block"


def test_a_stop_that_cannot_be_checked_is_let_through(book, host):
    book.write("kb/project-config.json", "{")
    assert "kb/project-config.json" in host.send("Stop").data["systemMessage"]


def test_no_block_when_the_context_is_full(unfinished, host):
    unfinished.configure(stop_gate=True)
    assert host.send("Stop", last_assistant_message="Prompt is too long").kind == "pass"
    assert host.send("Stop", stop_reason="context_limit").kind == "pass"
    assert host.send("Stop", stop_reason="end_turn").kind == "block"
