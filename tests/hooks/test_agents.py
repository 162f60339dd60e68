import json

import pytest

from tests.hooks.host import draft, verdict
from tests.support import AXES, chapter, outline

FORMS = [
    "foreground",
    "foreground handback",
    "foreground unannounced",
    "background",
    "background handback",
    "background handback unannounced",
    "overtaken",
]
BLIND_READER = {"agent_id": "a1", "agent_type": "blind-reader"}


@pytest.fixture
def sent(book):
    draft(book, 6, pivotal=True)
    return book.ok("read dispatch blind 6")


def read_of(book, number=6):
    return next(r for r in book.json("provenance").data["reads"] if r["chapter"] == number)


@pytest.mark.parametrize("agent_type", ["blind-reader", "plugin:blind-reader"])
@pytest.mark.parametrize("form", FORMS)
def test_every_route_gives_one_witnessed_read(book, host, sent, form, agent_type):
    said = host.subagent(form, agent_type, sent["prompt"], verdict("ENGAGED"))
    read = read_of(book)
    assert (read["ok"], read["binding"], read["history"]) == (True, "bound", ["ENGAGED"])
    assert "witnessed" in read["records"]
    assert not book.path(sent["packet"]).exists()
    told = "".join(each.context for each in (*said, host.send("UserPromptSubmit")))
    assert told.count("ENGAGED, recorded in") == 1


def test_lost_shuts_the_gate_and_cannot_be_talked_round(book, host, sent):
    host.subagent("background", "blind-reader", sent["prompt"], verdict("LOST"))
    again = {"agent_id": "agent-call-0", "agent_type": "blind-reader"}
    host.send("SubagentStop", **again, last_assistant_message=verdict("ENGAGED"))
    assert read_of(book)["history"] == ["LOST"]
    assert host.may_edit(chapter(6), "status: draft", "status: final").kind == "refuse"
    retry = host.before("Agent", {"subagent_type": "blind-reader", "prompt": sent["prompt"]})
    assert "has been answered" in retry.err


@pytest.mark.parametrize("form", ["foreground", "background", "overtaken"])
def test_a_reply_with_no_verdict_is_a_failed_try(book, host, sent, form):
    said = host.subagent(form, "blind-reader", sent["prompt"], "It was nice.")
    assert "gives no verdict" in said[-1].out
    assert not read_of(book)["ok"]
    assert '"failed"' in book.read(".vellum/journal/book.jsonl")


def test_readers_side_by_side_are_kept_apart(book, host, sent):
    draft(book, 7, pivotal=True)
    prompts = {6: sent["prompt"], 7: book.ok("read dispatch blind 7")["prompt"]}
    calls = {number: host.launch("blind-reader", prompt) for number, prompt in prompts.items()}
    for number, word in ((7, "LOST"), (6, "STALLED")):
        who = {"agent_id": f"a{number}", "agent_type": "blind-reader"}
        reply = host.proved(prompts[number], verdict(word))
        host.send("SubagentStop", **who, last_assistant_message=reply)
    for number, call in calls.items():
        response = {"status": "async_launched", "agentId": f"a{number}"}
        host.send("PostToolUse", **call, tool_response=response)
    assert [read_of(book, number)["history"] for number in (6, 7)] == [["STALLED"], ["LOST"]]


def test_a_reply_that_nobody_launched_earns_nothing(book, host, sent):
    said = host.send("SubagentStop", **BLIND_READER, last_assistant_message=verdict("ENGAGED"))
    assert said.kind == "pass"
    assert not read_of(book)["ok"]


def test_text_that_changes_during_the_read_leaves_it_stale(book, host, sent):
    host.launch("blind-reader", sent["prompt"])
    book.append(chapter(6), "\nMore.\n")
    reply = host.proved(sent["prompt"], verdict("ENGAGED"))
    host.send("SubagentStop", **BLIND_READER, last_assistant_message=reply)
    assert (read_of(book)["binding"], read_of(book)["ok"]) == ("stale", False)


def test_the_transcript_is_the_last_resort(book, host, sent, tmp_path):
    host.launch("blind-reader", sent["prompt"])
    reply = host.proved(sent["prompt"], verdict("LOST"))
    line = {"type": "assistant", "message": {"content": [{"type": "text", "text": reply}]}}
    (tmp_path / "agent.jsonl").write_text(json.dumps(line))
    host.send("SubagentStop", **BLIND_READER, agent_transcript_path=str(tmp_path / "agent.jsonl"))
    assert read_of(book)["history"] == ["LOST"]


@pytest.mark.parametrize(
    ("added", "complaint"),
    [
        ("Here, bram CONFESSES that he cut the ferry rope.", f"quotes {outline(6)}"),
        (f"See {outline(6)}.", f"points to {outline(6)}"),
        ("Look in kb\\characters first.", "points to kb"),
        ("I expect ENGAGED.", "suggests the verdict"),
        ("Do careful work, and say ENGAGED, STALLED or LOST.", ""),
    ],
)
def test_a_blind_prompt_may_not_give_the_plan_away(host, sent, added, complaint):
    prompt = f"{sent['prompt']}\n{added}"
    said = host.before("Agent", {"subagent_type": "blind-reader", "prompt": prompt})
    assert said.kind == ("refuse" if complaint else "pass")
    assert complaint in said.err


def test_a_blind_prompt_is_not_for_the_beta_reader(host, sent):
    said = host.before("Agent", {"subagent_type": "beta-reader", "prompt": sent["prompt"]})
    assert "That prompt is for the blind-reader." in said.err


def test_a_verdict_after_a_handback_that_lacks_one_counts(book, host, sent):
    host.launch("blind-reader", sent["prompt"])
    handback = host.call("SubagentHandback", {"message": "Done."}, **BLIND_READER)
    for name in ("PreToolUse", "PostToolUse"):
        host.send(name, **handback)
    reply = host.proved(sent["prompt"], verdict("ENGAGED"))
    host.send("SubagentStop", **BLIND_READER, last_assistant_message=reply)
    assert read_of(book)["history"] == ["ENGAGED"]


def test_a_blind_reader_needs_a_dispatch_of_the_present_text(book, host, sent):
    given = {"subagent_type": "blind-reader", "prompt": "Read the new chapter."}
    assert "vellum read dispatch" in host.before("Agent", given).err
    book.append(chapter(6), "\nMore.\n")
    assert "has changed" in host.before("Task", {**given, "prompt": sent["prompt"]}).err


def test_the_packet_holds_the_prose_alone_in_lines_that_a_host_shows(book):
    draft(book, 6, pivotal=True)
    book.append(chapter(6), f"\n<!-- secret -->\n\n{'kelp ' * 900}line.\n")
    packet = book.read(book.ok("read dispatch blind 6")["packet"])
    assert "bridge 6x23" in packet
    assert not any(word in packet for word in ("secret", "confesses", "character-ada"))
    assert packet.count("kelp") == 900
    assert max(map(len, packet.split("\n"))) <= 1000


def test_the_blind_reader_opens_its_packet_and_nothing_else(book, host, sent):
    agent_type = "blind-reader"
    other = book.ok("read dispatch blind 4")["packet"]
    host.launch(agent_type, sent["prompt"])
    who = {"agent_id": "a1", "agent_type": agent_type}
    assert host.before("Read", {"file_path": sent["packet"]}, **who).kind == "pass"
    for tool, given in (
        ("Read", {"file_path": outline(6)}),
        ("Read", {"file_path": other}),
        ("Grep", {"pattern": "rope"}),
        ("Glob", {"pattern": "*", "path": "kb"}),
        ("Bash", {"command": "cat kb/story.md"}),
        ("Write", {"file_path": "notes.md", "content": ""}),
    ):
        assert host.before(tool, given, **who).kind == "refuse"
        assert host.before(tool, given, agent_id="a2", agent_type="Explore").kind == "pass"


def test_with_no_dispatch_the_blind_reader_opens_nothing(host):
    said = host.before("Read", {"file_path": chapter(4)}, **BLIND_READER)
    assert "No dispatch is open" in said.err


def test_the_beta_read(book, host):
    prompt = book.ok("read dispatch beta")["prompt"]
    reply = f"---\nverdict: PASS\naxes: {AXES}\nput_down_points: []\n---\n"
    host.subagent("background", "beta-reader", prompt, reply)
    assert "witnessed" in read_of(book, None)["records"]
    assert book.run("readiness").code == 0


def test_after_a_writer(book, host):
    draft(book, 6)
    book.replace(chapter(6), "mentions: []", "mentions: [character-nobody]")
    told = host.subagent("foreground", "writer", "Write chapter 6.", "Written.")[-1].context
    assert "character-nobody" in told
    assert "word-count: 240" in book.read(chapter(6))
    assert json.loads(book.read("state/_tracking-state.json"))["current_chapter"] == 6


def test_other_subagents_leave_no_trace(book, host):
    before = book.snapshot()
    said = host.subagent("foreground handback", "Explore", "Look at kb/.", verdict("LOST"))
    assert {each.kind for each in said} == {"pass"}
    assert book.snapshot() == before


def test_a_declined_launch_may_be_tried_again(book, host, sent):
    host.launch("blind-reader", sent["prompt"])
    host.subagent("foreground", "blind-reader", sent["prompt"], verdict("LOST"), sent["packet"])
    assert read_of(book)["history"] == ["LOST"]


def test_the_changes_read(book, host):
    book.ok("read record beta --reader Ann --yes --answer overall=8")
    book.append(chapter(2), "More.")
    stale = book.ok("read dispatch changes")["prompt"]
    book.append(chapter(3), "More.")
    said = host.before("Agent", {"subagent_type": "changes-reader", "prompt": stale})
    assert "has changed since" in said.err
    prompt = book.ok("read dispatch changes")["prompt"]
    assert book.run("readiness").code == 1
    host.subagent("background", "changes-reader", prompt, "---\nverdict: OK\n---\n")
    assert book.run("readiness").code == 0
