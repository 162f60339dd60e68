"""What holds on every desk for a review by a command, and for one by a named person."""

import pytest

from tests.book.readers import fill, issue, python, saying
from tests.review.readers import (
    READERS,
    beta_reader,
    blind_reader,
    plan_critic,
    team_lens,
    token_critic,
)


@pytest.fixture(params=READERS, ids=lambda make: make.__name__)
def reader(request, tmp_path):
    return request.param(tmp_path / "project")


def witnessed(reader):
    return [done for done in reader.events("completed") if done["known_by"] == "witnessed"]


@pytest.mark.parametrize(
    ("code", "options", "cause"),
    [
        ("raise SystemExit(3)", (), "failed with exit code 3"),
        ("import time; time.sleep(120)", ("--timeout", "0.3"), "timed out"),
        ("print('It was nice.')", (), "gives no verdict or report"),
    ],
    ids=["fails", "hangs", "rambles"],
)
def test_a_command_that_gives_no_reply_is_a_failed_try(reader, code, options, cause):
    done = reader.project.json(f"{reader.run} --command", python(code), *options)
    assert done.code == 2
    assert witnessed(reader) == []
    sent = [each["id"] for each in reader.events("dispatched") if each["route"] == "command"]
    failures = reader.events("failed")
    assert sorted(failed["dispatch"] for failed in failures) == sorted(sent)
    assert cause in failures[0]["cause"]
    assert reader.project.json(reader.gate).code == 1


# A plan's receipt must repeat its dispatch id, which a fixed reply cannot.
@pytest.mark.parametrize("make", [blind_reader, beta_reader, token_critic, team_lens])
def test_a_commands_reply_is_witnessed_and_opens_the_gate(make, tmp_path):
    reader = make(tmp_path / "project")
    reply = reader.kind_reply("")
    done = reader.project.json(f"{reader.run} --command", saying(reply))
    assert done.code == 0
    assert {reader.kept(done["reply"]) for done in witnessed(reader)} == {reply.strip()}


def blind_answers(reader):
    form = issue(reader.project, "blind 4", "Sam")[2]
    return "read record blind 4", fill(reader.project, form, verdict="LOST")


def beta_answers(reader):
    form = issue(reader.project, "beta", "Sam")[2]
    return "read record beta", fill(reader.project, form, score=4)


def critics_answers(reader):
    reader.project.write("review.md", reader.unkind_reply(reader.prompt()))
    return reader.dispatch.replace("dispatch", "record"), "review.md"


@pytest.fixture(
    params=[
        (blind_reader, blind_answers),
        (beta_reader, beta_answers),
        (token_critic, critics_answers),
        (plan_critic, critics_answers),
    ],
    ids=lambda pair: pair[0].__name__,
)
def answered(request, tmp_path):
    """A reader, the command that records a person's unkind answers, and their file."""
    make, answers = request.param
    reader = make(tmp_path / "project")
    return reader, *answers(reader)


def test_the_same_unkind_file_recorded_twice_leaves_the_gate_shut(answered):
    reader, command, file = answered
    assert reader.project.json(f"{command} --reader", " Sam ", file).code == 1
    once = reader.events("completed")
    assert once[-1]["known_by"] == "attested"
    assert once[-1]["reader"] == "Sam"
    assert reader.project.json(f"{command} --reader", "Sam", file).code == 1
    assert reader.events("completed") == once
    assert reader.project.json(reader.gate).code == 1


@pytest.mark.parametrize("make", [token_critic, plan_critic])
def test_the_same_approval_recorded_twice_counts_once(make, tmp_path):
    reader = make(tmp_path / "project")
    reader.project.write("review.md", reader.kind_reply(reader.prompt()))
    record = f"{reader.dispatch.replace('dispatch', 'record')} --reader Sam review.md"
    assert reader.project.json(record).code == 0
    journal = reader.journal.read_text()
    assert reader.project.json(record).code == 2
    assert reader.journal.read_text() == journal


def test_a_person_must_be_named(answered):
    reader, command, file = answered
    before = reader.project.snapshot()
    done = reader.project.json(f"{command} --reader", " ", file)
    assert done.code == 2
    assert "has no name" in done.out
    assert reader.project.snapshot() == before
