"""Subagents that are stopped, that fail, or that are none of vellum's."""

import pytest

from tests.hooks.host import Host
from tests.review.readers import blind_reader
from tests.review.test_subagents import AtWork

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
