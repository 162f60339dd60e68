"""Subagents that are stopped, that fail, or that are none of vellum's."""

import json

import pytest

from tests.hooks.host import Host, draft
from tests.review.readers import blind_reader, plan_critic
from tests.review.test_every_desk import verdicts_recorded
from tests.review.test_subagents import AtWork
from tests.support import chapter, outline
from tests.tokens import designs
from vellum.agents.decisions import Verdict
from vellum.agents.events import AboutToLaunch, Origin
from vellum.agents.hosts.registry import host_named
from vellum.agents.project import Project
from vellum.agents.subagents.jobs import editing_jobs, load_jobs
from vellum.agents.subagents.launching import before_launch
from vellum.agents.subagents.messages import NUDGE

OTHER = {"agent_id": "b7", "agent_type": "general-purpose"}
READER = {"agent_id": "a1", "agent_type": "blind-reader"}
WRITER = {"agent_id": "a1", "agent_type": "writer"}
SHOWN = {"file": {"startLine": 1, "numLines": 9}}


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


def jobs_of(host):
    return load_jobs(Project(host.cwd.resolve(), "s1"))


def returns(host, call, status, text):
    response = {"status": status, "agentId": "a1", "content": [{"text": text}]}
    return host.send("PostToolUse", **call, tool_response=response)


def transcript_of(tmp_path, reply):
    line = {"type": "assistant", "message": {"content": [{"type": "text", "text": reply}]}}
    (tmp_path / "agent.jsonl").write_text(json.dumps(line))
    return {"agent_transcript_path": str(tmp_path / "agent.jsonl")}


def test_a_reader_is_refused_a_tool_that_others_are_only_warned_of(reader, host):
    agent = AtWork(reader, host)
    assert "may only read" in host.before("mcp__notes__recall", {}, **agent.who).err
    assert "not checked" in host.before("mcp__notes__recall", {}, **OTHER).out


def test_nothing_is_kept_of_a_subagent_that_is_none_of_vellums(reader, host):
    AtWork(reader, host)
    before = jobs_of(host)
    host.launch(OTHER["agent_type"], "Tidy the notes.")
    call = host.call("Read", {"file_path": chapter(1)}, **OTHER)
    host.send("PreToolUse", **call)
    host.send("PostToolUse", **call, tool_response=SHOWN)
    for event in ("SessionStart", "SubagentStop", "StopFailure"):
        host.send(event, **OTHER)
    assert jobs_of(host) == before


def test_another_subagents_reply_is_let_be_while_a_reader_is_awaited(reader, host):
    host.launch(reader.agent_type, reader.prompt())
    assert host.send("SubagentStop", **OTHER, last_assistant_message="Done.").kind == "pass"


def test_either_of_two_writers_may_read_before_its_launch_returns(host):
    for number in (1, 2):
        host.launch("writer", f"Revise chapter {number}.")
    assert host.before("Read", {"file_path": chapter(1)}, **WRITER).kind == "pass"


def test_a_read_that_names_no_file_is_not_counted(reader, host):
    call = host.call("Read", {}, **AtWork(reader, host).who)
    assert host.send("PostToolUse", **call, tool_response=SHOWN).kind == "pass"
    assert jobs_of(host)[0].lines_read == []


def test_a_writer_is_followed_up_each_time_that_it_ends_but_gives_no_verdict(host):
    returns(host, host.launch("writer", "Revise chapter 4."), "async_launched", "")
    for _ in range(2):
        assert "Word counts" in host.send("SubagentStop", **WRITER, last_assistant_message="Ok").out
    assert "Word counts" not in host.send("Stop").out


def test_a_reader_in_the_foreground_has_not_failed_until_its_call_returns(reader, host):
    prompt = reader.prompt()
    call = host.launch(reader.agent_type, prompt)
    for words in ("One moment.", "Done."):
        assert host.send("SubagentStop", **READER, last_assistant_message=words).kind == "pass"
    said = returns(host, call, "completed", host.proved(prompt, reader.kind_reply(prompt)))
    assert "ENGAGED" in said.context
    assert reader.events("failed") == []


def test_a_transcript_that_was_named_once_is_still_read_at_the_end(reader, host, tmp_path):
    prompt = reader.prompt()
    call = host.launch(reader.agent_type, prompt)
    host.send("SubagentStop", **READER, **transcript_of(tmp_path, ""))
    host.send("SubagentStop", **READER)
    transcript_of(tmp_path, host.proved(prompt, reader.unkind_reply(prompt)))
    assert "LOST" in returns(host, call, "completed", "").context


def test_the_hosts_notice_of_a_launch_is_not_taken_for_the_reply(reader, host):
    call = host.launch(reader.agent_type, reader.prompt())
    host.send("SubagentStop", **READER)
    returns(host, call, "async_launched", "The agent is at work.")
    [failed] = reader.events("failed")
    assert not failed.get("reply")


def test_a_verdict_given_before_reading_does_not_count_from_the_transcript(reader, host, tmp_path):
    agent = AtWork(reader, host)
    host.readers_read = False
    agent.says(agent.kind)
    agent.is_told(NUDGE)
    host.readers_read = True
    earlier = transcript_of(tmp_path, host.proved(agent.prompt, agent.kind))
    host.send("SubagentStop", **agent.who, **earlier)
    assert verdicts_recorded(reader) == []
    assert len(reader.events("failed")) == 2


def test_a_reader_that_an_earlier_release_started_does_not_count(reader, host):
    agent = AtWork(reader, host)
    with editing_jobs(Project(host.cwd.resolve(), "s1")) as [job]:
        job.ticket = job.ticket._replace(proof=None)
    assert "an earlier release" in agent.says(agent.kind)
    assert verdicts_recorded(reader) == []


def test_the_nudge_passes_whatever_the_outline_says(reader, host):
    reader.project.append(outline(4), f"\n1. {NUDGE}\n")
    agent = AtWork(reader, host)
    assert agent.is_told(f"Now: {NUDGE}").kind == "refuse"
    assert agent.is_told(NUDGE).kind == "pass"


def test_a_host_that_cannot_reword_a_launch_admits_only_vellums_prompt(reader):
    def verdict_on(prompt):
        origin = Origin("launch", [str(reader.project.root)], session_id="s1")
        event = AboutToLaunch(origin, reader.agent_type, prompt)
        return before_launch(event, host_named("claude")).verdict

    assert verdict_on("Read chapter 4.") is Verdict.REFUSE
    assert verdict_on(reader.prompt()) is Verdict.PASS


def test_a_critic_with_no_packet_is_not_sent_to_one_and_may_outlive_its_plan(tmp_path):
    critic = plan_critic(tmp_path / "shop")
    host = Host(critic.project)
    agent = AtWork(critic, host)
    assert host.send("SessionStart", **agent.who).context.endswith("open nothing else.")
    critic.journal.unlink()
    assert agent.is_told("Are you there?").kind == "pass"
    assert "no longer open" in agent.says(agent.kind)


def test_a_prospector_may_be_of_any_type_and_be_told_anything_and_confines_no_other(tmp_path):
    studio = designs.Studio(tmp_path / "studio")
    studio.write_design()
    studio.ok(f"tokens start {designs.FOLDER} --request", designs.REQUEST)
    host = Host(studio)
    prompt = studio.ok(f"tokens dispatch {designs.PROSPECTS[0]}")["prompt"]
    call = host.launch(OTHER["agent_type"], prompt)
    note = {"file_path": str(studio.path("notes.md")), "content": "x"}
    assert host.before("Write", note, **OTHER).kind == "pass"
    returns(host, call, "async_launched", "")
    assert host.before("Write", note, **OTHER | {"agent_id": "a1"}).kind == "refuse"
    assert host.before("SendMessage", {"to": "a1", "message": "Go easy."}).kind == "pass"


def test_each_of_two_readers_of_a_teams_own_type_is_confined(book):
    book.ok("team new room --archetype writers-room")
    host = Host(book)
    for number in (6, 7):
        draft(book, number, pivotal=True)
        host.launch("room-blind-reader", book.ok(f"read dispatch blind {number}")["prompt"])
    who = {"agent_id": "a1", "agent_type": "room-blind-reader"}
    assert host.before("Read", {"file_path": outline(6)}, **who).kind == "refuse"
