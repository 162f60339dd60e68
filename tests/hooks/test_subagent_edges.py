"""Subagents that are stopped, that fail, or that are none of vellum's."""

import pytest

from tests.hooks.host import Host
from tests.review.readers import blind_reader
from tests.review.test_subagents import AtWork
from tests.support import chapter
from vellum.agents.subagents.messages import NUDGE

OTHER = {"agent_id": "b7", "agent_type": "general-purpose"}


@pytest.fixture
def reader(tmp_path):
    return blind_reader(tmp_path / "book")


@pytest.fixture
def host(reader):
    return Host(reader.project)


def stops(host, task, **who):
    call = host.call("TaskStop", {"task_id": task}, **who)
    return host.send("PostToolUse", **call, tool_response={"task_id": task})


def test_the_main_agent_hears_at_once_of_a_reader_that_it_stopped(reader, host):
    agent = AtWork(reader, host)
    assert stops(host, "another-task").kind == "pass"
    assert "blind" in stops(host, agent.who["agent_id"]).context


def test_the_news_of_a_failed_reader_waits_for_the_main_agent(reader, host):
    agent = AtWork(reader, host)
    assert host.send("StopFailure", **agent.who).kind == "pass"
    assert "blind" in host.send("UserPromptSubmit", prompt="Go on.").context


def test_another_subagents_return_does_not_end_a_read(reader, host):
    agent = AtWork(reader, host)
    call = host.launch("general-purpose", "Tidy the notes.")
    done = {"status": "completed", "agentId": OTHER["agent_id"], "content": []}
    assert host.send("PostToolUse", **call, tool_response=done).kind == "pass"
    assert "ENGAGED" in agent.says(agent.kind)


def test_a_shortened_conversation_shows_the_packet_only_to_its_reader(reader, host):
    agent = AtWork(reader, host)
    for who, is_shown in (({}, False), (OTHER, False), (agent.who, True)):
        said = host.send("SessionStart", source="compact", **who)
        assert ("Your packet:" in said.out) is is_shown


def test_a_reader_that_fails_before_its_launch_returns_is_reported(reader, host):
    host.launch(reader.agent_type, reader.prompt())
    host.send("StopFailure", agent_id="a1", agent_type=reader.agent_type)
    assert "blind" in host.send("UserPromptSubmit", prompt="Go on.").context


def test_a_reader_whose_reply_counted_does_not_get_its_packet_back(reader, host):
    agent = AtWork(reader, host)
    agent.says(agent.kind)
    assert agent.is_told("Thank you.").kind == "pass"
    assert host.packet(agent.prompt) == []


def test_a_reader_that_is_nudged_at_work_is_still_heard_out(reader, host):
    agent = AtWork(reader, host)
    assert agent.is_told(NUDGE).kind == "pass"
    call = host.call("SubagentHandback", {"message": "One moment."}, **agent.who)
    assert [host.send(name, **call).kind for name in ("PreToolUse", "PostToolUse")] == ["pass"] * 2
    assert "ENGAGED" in agent.says(agent.kind)


def test_a_reader_whose_chapter_has_gone_is_not_left_hanging(reader, host):
    agent = AtWork(reader, host)
    reader.project.path(chapter(4)).unlink()
    assert agent.is_told(NUDGE).kind == "pass"
    told = agent.says(agent.kind)
    assert told
    assert "was not checked" not in told
