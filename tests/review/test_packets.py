"""A subagent's packet, its check words, and what its host saw it read."""

import re

import pytest

from tests.hooks.host import Host
from tests.review.long_works import LONG_WORKS, long_beta, long_design, long_plan
from tests.support import AXES, chapter
from vellum.review import launch as launching
from vellum.review.access import Access, Ticket


class Subagent:
    """One that has been started in the background."""

    def __init__(self, reader, prompt=None, agent_id="a1"):
        self.host = Host(reader.project)
        self.host.readers_read = False
        self.prompt = prompt or reader.prompt()
        self.who = {"agent_id": agent_id, "agent_type": reader.agent_type}
        given = {"subagent_type": reader.agent_type, "prompt": self.prompt}
        call = self.host.call("Agent", given, tool_use_id=f"launch-{agent_id}")
        assert self.host.send("PreToolUse", **call).kind == "pass"
        started = {"status": "async_launched", "agentId": agent_id}
        self.host.send("PostToolUse", **call, tool_response=started)
        self.files = self.host.packet(self.prompt)
        self._seen = []

    def read(self, path, first=1, count=2000):
        call = self.host.call("Read", {"file_path": str(path)}, **self.who)
        assert self.host.send("PreToolUse", **call).kind == "pass"
        lines = path.read_text(encoding="utf-8").split("\n")[first - 1 :][:count]
        file = {"filePath": str(path), "startLine": first, "numLines": len(lines)}
        assert self.host.send("PostToolUse", **call, tool_response={"file": file}).kind == "pass"
        self._seen += lines

    @property
    def words(self):
        """The check words in what it has read."""
        return re.findall(r"(?m)^CHECK WORD: (\w+)", "\n".join(self._seen))

    def says(self, reply):
        """Returns what the person is told."""
        said = self.host.send("SubagentStop", **self.who, last_assistant_message=reply)
        return said.data["systemMessage"]

    def answers(self, reply):
        return self.says(f"{reply}\ncheck_words: {self.words}")


def witnessed(reader):
    return [done for done in reader.events("completed") if done["known_by"] == "witnessed"]


@pytest.fixture
def novel(tmp_path):
    return long_beta(tmp_path / "project", 120)


@pytest.mark.parametrize("make", LONG_WORKS)
def test_on_every_desk_a_subagent_counts_only_with_its_words(make, tmp_path):
    reader = make(tmp_path / "project")
    lazy = Subagent(reader)
    assert "opened nothing" in lazy.says(reader.kind_reply(lazy.prompt))
    assert witnessed(reader) == []

    honest = Subagent(reader, agent_id="a2")
    for path in honest.files:
        honest.read(path)
    assert len(honest.words) == 12
    honest.answers(reader.kind_reply(honest.prompt))
    assert [done["opens"] for done in witnessed(reader)] == [True]
    assert list(reader.project.path(".vellum/packets").glob("*.md")) == []
    assert not any(re.search(rf"\b{word}\b", reader.journal.read_text()) for word in honest.words)


def test_a_long_packet_is_split_to_fit_one_read_each_and_holds_all_of_the_text(novel):
    sent = novel.project.ok(novel.dispatch)
    assert len(sent["packets"]) > 2
    assert sent["packet"] == sent["packets"][0]
    assert all(path in sent["prompt"] for path in sent["packets"])
    texts = [novel.project.read(path) for path in sent["packets"]]
    assert max(len(text.encode()) for text in texts) < 50_000
    book = "".join(novel.project.read(chapter(number)) for number in range(1, 6))
    assert re.findall(r"Mark \w+", "".join(texts)) == re.findall(r"Mark \w+", book)
    assert sent["packets"][1] in texts[0]


def test_a_packet_of_short_lines_is_split_by_their_number(novel):
    novel.project.set_prose(1, "\n\n".join(["No."] * 3000))
    paths = novel.project.ok(novel.dispatch)["packets"]
    assert max(novel.project.read(path).count("\n") for path in paths) < 2000


@pytest.mark.parametrize(("resumes_at", "counts"), [(41, True), (30, True), (42, False)])
def test_what_the_host_saw_it_read_must_cover_the_text(novel, resumes_at, counts):
    agent = Subagent(novel)
    for path in agent.files:
        agent.read(path, 1, 40)
        agent.read(path, resumes_at)
    told = agent.says(agent.host.proved(agent.prompt, novel.kind_reply("")))
    assert len(witnessed(novel)) == int(counts)
    assert ("did not read all of its packet" in told) == (not counts)


def test_another_subagents_reading_is_no_help(novel):
    prompt = novel.prompt()
    lazy, other = Subagent(novel, prompt), Subagent(novel, prompt, "a2")
    lazy.read(lazy.files[0])
    for path in other.files:
        other.read(path)
    assert lazy.files[1].name in lazy.says(lazy.host.proved(prompt, novel.kind_reply("")))
    assert witnessed(novel) == []


@pytest.mark.parametrize(("stop", "counts"), [(2, True), (4, False)])
def test_a_subagent_that_stopped_must_have_read_that_far(novel, stop, counts):
    agent = Subagent(novel)
    agent.read(agent.files[0])
    told = agent.answers(f"---\nverdict: REVISE\naxes: {AXES}\nstopped_at: ch {stop}\n---\n")
    assert [done["verdict"] for done in witnessed(novel)] == (["REVISE"] if counts else [])
    assert ("It said REVISE, which does not count." in told) == (not counts)


@pytest.mark.parametrize("make", [long_beta, long_plan])
def test_a_packet_cannot_be_searched_for_its_words(make, tmp_path):
    agent = Subagent(make(tmp_path / "project"))
    path = agent.files[0]
    for tool, given in (
        ("Grep", {"pattern": "CHECK", "path": str(path)}),
        ("Grep", {"pattern": "CHECK", "path": str(path.parent)}),
        ("Bash", {"command": f"grep CHECK {path.parent}/*"}),
    ):
        assert agent.host.before(tool, given, **agent.who).kind == "refuse", given


def test_a_prompt_may_not_give_the_words_away(novel):
    sent = novel.project.ok(novel.dispatch)
    text = "".join(map(novel.project.read, sent["packets"]))
    words = " ".join(re.findall(r"CHECK WORD: (\w+)", text))
    given = {"subagent_type": novel.agent_type, "prompt": f"{sent['prompt']}\n{words}"}
    assert "gives away its check words" in Host(novel.project).before("Agent", given).err


def test_a_critic_of_a_long_design_is_not_started_without_its_packet(tmp_path):
    reader = long_design(tmp_path / "project")
    prompt = reader.prompt().partition("Your material is long")[0]
    given = {"subagent_type": reader.agent_type, "prompt": prompt}
    assert "does not name its packet" in Host(reader.project).before("Agent", given).err


def test_two_critics_on_one_prompt_share_its_words_and_a_later_one_does_not(tmp_path):
    reader = long_design(tmp_path / "project")
    prompt = reader.prompt()
    first, second = Subagent(reader, prompt), Subagent(reader, prompt, "a2")
    assert first.host.proved(prompt, "") == second.host.proved(prompt, "")
    first.says("I gave up.")
    assert Subagent(reader, prompt, "a3").host.proved(prompt, "") != first.host.proved(prompt, "")


def test_an_open_dispatch_from_the_last_release_gets_its_words_at_launch(novel):
    sent = novel.project.ok(novel.dispatch)
    for path in sent["packets"]:
        novel.project.path(path).unlink()
    novel.project.write(sent["packet"], "The whole book, in one file and without check words.")
    prompt = (
        "You are a beta reader. Read the whole of this file, and no other:\n\n"
        f"{novel.project.path(sent['packet']).as_posix()}\n\n"
        f"Then reply as its last lines ask.\n\nDispatch: {sent['dispatch']}"
    )
    agent = Subagent(novel, prompt)
    for path in agent.files:
        agent.read(path)
    agent.answers(novel.kind_reply(""))
    assert len(witnessed(novel)) == 1


def test_a_subagent_that_the_last_release_started_is_a_failed_try(novel, monkeypatch):
    def as_it_was(stream, subject, dispatch_id, access, _proof):
        return [stream, subject, dispatch_id, Access(access.packet[:1], [], [], [])]

    with monkeypatch.context() as patched:
        patched.setattr(launching, "Ticket", lambda *fields: Ticket(*as_it_was(*fields)))
        agent = Subagent(novel)
    assert "an earlier release" in agent.says(novel.kind_reply(""))
    assert witnessed(novel) == []
