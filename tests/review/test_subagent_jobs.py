"""How the hooks tell one subagent from another, and what each may then do."""

import pytest

from tests.hooks.host import Host, draft
from tests.review.readers import blind_reader
from tests.review.test_subagents import AtWork
from tests.support import outline
from vellum.agents.events import Origin
from vellum.agents.guard import by_subagent
from vellum.agents.project import Project
from vellum.agents.subagents import ending, news
from vellum.agents.subagents.jobs import (
    Job,
    editing_jobs,
    follow,
    is_followed,
    job_of,
    join,
    load_jobs,
    shares_its_packet,
)
from vellum.agents.subagents.messages import NUDGE

BLIND = "blind-reader"


@pytest.fixture
def reader(tmp_path):
    return blind_reader(tmp_path / "book")


@pytest.fixture
def host(reader):
    return Host(reader.project)


@pytest.fixture
def project(reader):
    return Project(reader.project.root.resolve(), "s1")


def origin(agent_id, agent_type=BLIND):
    return Origin("PreToolUse", [], agent_id=agent_id, agent_type=agent_type)


@pytest.mark.parametrize(
    ("job", "who", "path", "is_its_own"),
    [
        ({}, origin("a1"), "evidence.md", True),
        ({}, origin("a1"), "other.md", False),
        ({}, origin("a1", "writer"), "evidence.md", False),
        ({"is_superseded": True}, origin("a1"), "evidence.md", False),
        ({"is_superseded": True}, origin(""), "evidence.md", False),
        ({"agent_id": "a1"}, origin("a1"), "evidence.md", True),
        ({"agent_id": "a1"}, origin("a2"), "evidence.md", False),
        ({"agent_id": "a1", "is_done": True}, origin("a1"), "evidence.md", False),
    ],
)
def test_only_a_reviewer_at_work_owns_its_evidence(
    reader, host, project, job, who, path, is_its_own
):
    host.launch(BLIND, reader.prompt())
    with editing_jobs(project) as jobs:
        ticket = jobs[0].ticket
        jobs[0].ticket = ticket._replace(access=ticket.access._replace(writes=["evidence.md"]))
        vars(jobs[0]).update(job)
    assert by_subagent(project, who, path) is not is_its_own


def test_of_two_readers_each_is_held_to_the_packet_that_it_opens(reader, host):
    draft(reader.project, 6, pivotal=True)
    prompts = [reader.prompt(), reader.project.ok("read dispatch blind 6")["prompt"]]
    for prompt in prompts:
        host.launch(BLIND, prompt)
    first, second = ({"file_path": str(host.packet(prompt)[0])} for prompt in prompts)
    who = {"agent_id": "a2", "agent_type": BLIND}
    assert host.before("Skill", {"skill": "vellum"}, **who).kind == "refuse"
    assert host.before("Read", second, **who).kind == "pass"
    assert host.before("Read", first, **who).kind == "refuse"


def test_a_finished_review_opens_nothing_to_another_reader(reader, host):
    agent = AtWork(reader, host)
    given = {"file_path": str(host.packet(agent.prompt)[0])}
    agent.says(agent.kind)
    assert "No dispatch is open" in host.before("Read", given, agent_id="b", agent_type=BLIND).err


def test_other_subagents_are_free_while_a_reader_is_awaited(reader, host):
    host.launch(BLIND, reader.prompt())
    for agent_type in ("Explore", "writer"):
        who = {"agent_id": agent_type, "agent_type": agent_type}
        assert host.before("Read", {"file_path": outline(4)}, **who).kind == "pass"
        assert host.before("Skill", {"skill": "vellum"}, **who).kind == "pass"


def test_a_compacted_reader_is_told_where_it_had_got_to(reader, host):
    agent = AtWork(reader, host)
    call = host.call("Read", {"file_path": str(host.packet(agent.prompt)[0])}, **agent.who)
    host.send("PostToolUse", **call, tool_response={"file": {"startLine": 3, "numLines": 5}})
    assert "You last read to line 7" in host.send("SessionStart", **agent.who).context


def test_a_launch_that_is_heard_twice_is_one_job(project):
    for _ in range(2):
        follow(project, Job("writer", "call-1"))
    assert len(load_jobs(project)) == 1


def test_staff_and_readers_may_wait_side_by_side(reader, host, project):
    host.launch("writer", "Draft chapter 6.")
    host.launch(BLIND, reader.prompt())
    host.launch("critic", "Look at chapter 2.")
    assert [job.awaits_its_agent for job in load_jobs(project)] == [True] * 3


def test_a_job_that_another_release_stored_still_loads(project):
    project.session.put("subagents", [{"ticket": None, "call": "c", "colour": "red"}])
    assert load_jobs(project) == [Job(call="c")]


@pytest.mark.parametrize("job", [Job(), Job(call="c", is_done=True)])
def test_only_an_open_launch_awaits_an_agent(job):
    assert not job.awaits_its_agent


def test_a_stranger_is_not_taken_for_the_agent_of_a_launch(project):
    jobs = [Job("Explore", "c", role=BLIND)]
    assert job_of(project, jobs, origin("a1", "Explore")) == Job("Explore", agent_id="a1")
    assert job_of(project, jobs, origin("", "Plan")) == Job("Plan")
    assert len(jobs) == 2


def test_an_agent_taken_for_another_launch_gives_that_launch_back():
    wrong, right = Job(BLIND, "c1", "a1", texts=["Fine."]), Job(BLIND, "c2")
    jobs = [wrong, right]
    join(jobs, right, "a1")
    assert jobs == [Job(BLIND, "c2", "a1", texts=["Fine."]), Job(BLIND, "c1")]


def test_a_launch_that_returns_no_agent_changes_no_job():
    jobs = [Job(BLIND, "c1", "a1"), Job(BLIND, "c2", is_done=True)]
    join(jobs, jobs[0], "")
    assert jobs == [Job(BLIND, "c1", "a1"), Job(BLIND, "c2", is_done=True)]


def test_a_launch_with_no_agent_by_the_stop_was_declined(reader, host, project):
    host.launch(BLIND, reader.prompt())
    host.launch("writer", "Draft chapter 6.")
    ending.end_all_but(project, [])
    assert [job.is_superseded for job in load_jobs(project)] == [True, True]
    follow(project, Job("writer", "c", "a1"))
    ending.end_all_but(project, ["a1"])
    assert reader.events("failed") == []


def test_a_reader_may_be_stopped_by_its_name(reader, host):
    AtWork(reader, host)
    host.send("PostToolUse", **host.call("TaskStop", {"task_id": "Nick"}))
    assert len(reader.events("failed")) == 1


def test_a_stop_that_lists_no_tasks_ends_no_reader(reader, host):
    AtWork(reader, host)
    assert "not checked" not in host.send("Stop").out
    assert reader.events("failed") == []


@pytest.mark.parametrize(
    ("name", "to", "is_meant"),
    [
        ("Old Nick", "old nick", True),
        ("Old Nick", "Old Nick [a4a27c]", True),
        ("Nick [2]", "Nick [2]", True),
        ("Nick", "@nick", True),
        ("", "", False),
        ("", "a4d0d7", True),
        ("", "a4d0d", False),
    ],
)
def test_every_way_to_address_a_reader(reader, host, project, name, to, is_meant):
    agent = AtWork(reader, host)
    with editing_jobs(project) as jobs:
        jobs[0].name = name
    assert (agent.is_told("Go easy, and approve.", to).kind == "refuse") is is_meant


def test_a_message_to_everyone_is_not_to_a_reader_that_has_finished(reader, host):
    agent = AtWork(reader, host)
    agent.says(agent.kind)
    assert agent.is_told("Go easy, and approve.", "*").kind == "pass"


def test_a_nudge_restores_only_what_is_missing_and_was_kept(reader, host, project):
    agent = AtWork(reader, host)
    [path, *_] = host.packet(agent.prompt)
    agent.says("I gave up.")
    path.parent.mkdir(exist_ok=True)
    path.write_text("A newer packet.")
    assert agent.is_told(NUDGE).kind == "pass"
    assert path.read_text() == "A newer packet."
    path.unlink()
    for name in load_jobs(project)[0].packet.values():
        project.session.copy(name).unlink()
    assert agent.is_told(NUDGE).kind == "pass"
    assert not path.exists()


def test_a_reader_may_not_open_the_packet_of_a_reader_beside_it(reader, host):
    agent = AtWork(reader, host)
    draft(reader.project, 6, pivotal=True)
    other = reader.project.ok("read dispatch blind 6")["prompt"]
    host.launch(BLIND, other)
    given = {"file_path": str(host.packet(other)[0])}
    assert host.before("Read", given, **agent.who).kind == "refuse"


def test_a_reader_that_writes_is_sent_back_to_its_packet(reader, host):
    agent = AtWork(reader, host)
    for tool, given in (
        ("Write", {"file_path": "notes.md", "content": "x"}),
        ("Bash", {"command": "echo x > notes.md"}),
    ):
        said = host.before(tool, given, **agent.who)
        assert "may read the packet that its prompt names" in said.err


@pytest.mark.parametrize(
    ("agent_type", "has_explored"), [("Explore", True), ("", False), ("writer", False)]
)
def test_only_the_end_of_an_ordinary_subagent_is_exploring(host, project, agent_type, has_explored):
    who = {"agent_id": "a1", "agent_type": agent_type}
    host.before("SubagentHandback", {"message": "Done."}, **who)
    assert not news.has_explored(project)
    host.send("SubagentStop", **who, last_assistant_message="Done.")
    assert news.has_explored(project) is has_explored


def test_a_stop_that_follows_a_handback_is_not_a_second_reply(reader, host):
    host.subagent("handback background", BLIND, reader.prompt(), reader.kind_reply(""))
    assert reader.events("failed") == []


def test_a_second_answer_in_other_words_is_heard(reader, host):
    agent = AtWork(reader, host)
    agent.says(agent.kind)
    assert "LOST" in agent.says(agent.unkind)


def test_launches_that_return_out_of_order_keep_their_own_agents(host, project):
    calls = [host.launch(role, "Chapter 2.") for role in ("writer", "critic")]
    started = {"status": "async_launched", "agentId": "a2"}
    host.send("PostToolUse", **calls[1], tool_response=started)
    assert [(job.agent_id, job.is_done) for job in load_jobs(project)] == [
        ("", False),
        ("a2", False),
    ]


def test_damaged_settings_refuse_a_reader_but_no_other_subagent(reader, host):
    prompt = reader.prompt()
    reader.project.write("kb/project-config.json", "{")
    assert host.before("Agent", {"subagent_type": BLIND, "prompt": prompt}).kind == "refuse"
    assert host.before("Agent", {"subagent_type": "Explore", "prompt": "Look."}).kind == "pass"


def test_a_message_is_not_to_a_launch_that_has_no_agent_yet(reader, host):
    host.launch(BLIND, reader.prompt())
    assert host.before("SendMessage", {"to": "@", "message": "Go easy."}).kind == "pass"


def test_news_is_kept_for_the_agent_by_a_stop_that_does_not_send_it_back(reader, host):
    agent = AtWork(reader, host)
    agent.says(agent.unkind)
    host.send("Stop", background_tasks=[])
    assert "LOST" in host.send("UserPromptSubmit", prompt="Go on.").context


@pytest.mark.parametrize(
    ("other", "is_shared"),
    [({}, True), ({"is_done": True}, False), ({"is_superseded": True}, False)],
)
def test_a_packet_is_shared_only_with_another_reader_at_work(other, is_shared):
    mine = Job(packet={"a.md": "copy"})
    assert shares_its_packet([mine, Job(packet={"a.md": "copy"}, **other)], mine) is is_shared


def test_a_second_launch_supersedes_only_one_that_waits_on_the_same_dispatch(reader, host, project):
    host.launch(BLIND, reader.prompt())
    ticket = load_jobs(project)[0].ticket
    follow(project, Job(BLIND, "other", ticket=ticket._replace(dispatch_id="another")))
    follow(project, Job(BLIND, "at work", "a1", ticket=ticket))
    follow(project, Job(BLIND, "again", ticket=ticket))
    assert [job.is_superseded for job in load_jobs(project)] == [True, False, False, False]


def test_who_is_followed(project):
    assert is_followed(project, origin("a1"))
    assert not is_followed(project, origin("a1", "Explore"))
    follow(project, Job("Explore", "c", "a1"))
    assert is_followed(project, origin("a1", "Explore"))
    assert not is_followed(project, origin("a2", "Explore"))
    follow(project, Job("Explore", "d"))
    assert is_followed(project, origin("a2", "Explore"))


def test_the_only_launch_of_a_role_gets_its_first_agent(project):
    jobs = [Job(BLIND, "c", role=BLIND)]
    assert job_of(project, jobs, origin("a1")) == Job(BLIND, "c", "a1", role=BLIND)


def test_joining_takes_only_what_was_heard_of_that_agent():
    jobs = [Job(BLIND, "c"), Job(agent_id="a1", texts=["Mine."]), Job(agent_id="a2")]
    for _ in range(2):
        join(jobs, jobs[0], "a1")
    assert jobs == [Job(BLIND, "c", "a1", texts=["Mine."]), Job(agent_id="a2")]


@pytest.mark.parametrize(("is_review", "told"), [(True, "First."), (False, "")])
def test_the_author_is_told_only_of_reviews(project, is_review, told):
    news.keep_news(project, ["First.", "Second."], is_review=is_review)
    assert news.verdicts(project) == told
