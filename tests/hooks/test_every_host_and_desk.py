"""What holds for every host on every desk, on payloads that the real clients sent."""

import re

import pytest

from tests.hooks.desks import SCENES
from tests.hooks.host import Host
from tests.hooks.player import Heard, player_for
from tests.review.readers import READERS
from vellum.agents.hosts.registry import HOSTS, host_named
from vellum.desks.registry import DESKS

pytestmark = pytest.mark.parametrize("name", list(HOSTS))


@pytest.fixture(params=list(DESKS))
def desk(request):
    return request.param


@pytest.fixture
def scene(desk, tmp_path):
    return SCENES[desk](tmp_path / "project")


@pytest.fixture
def player(name, scene):
    return player_for(name, scene.project)


def ways(player, edit):
    return player.ways_of_writing(edit.path, edit.old, edit.new)


def make(player, use, edit):
    return player.carry_out(use, lambda: player.project.replace(edit.path, edit.old, edit.new))


def test_a_write_is_refused_however_it_is_made(player, scene):
    for way, use in ways(player, scene.refused).items():
        heard = player.send(use.before)
        assert heard.kind == "refuse", way
        assert scene.refused.words in heard.text, way


def test_a_write_is_let_through_and_followed_up_however_it_is_made(name, desk, scene, tmp_path):
    edit = scene.allowed
    for index, way in enumerate(ways(player_for(name, scene.project), edit)):
        afresh = SCENES[desk](tmp_path / str(index))
        player = player_for(name, afresh.project)
        heard = make(player, ways(player, edit)[way], edit)
        assert heard.kind == "tell", (way, heard)
        assert (scene.after_shell if way == "shell" else edit.words) in heard.text, way


# A plan and a team refuse only files that vellum's commands write, and their gates check those.
@pytest.mark.parametrize("desk", ["book", "tokens", "board"])
def test_a_refused_write_that_the_shell_hides_is_found_afterwards(player, scene):
    edit = scene.refused
    heard = make(player, player.shell("make"), edit)
    assert "without their gate" in heard.text
    assert edit.path in heard.text
    assert edit.path in heard.notice


def test_the_authors_acts_are_left_to_the_author(name, player, scene):
    due = "ask" if host_named(name).can_ask else "refuse"
    command = f"vellum {scene.authors_command}"
    heard = player.send(player.shell(command).before)
    assert heard.kind == due
    assert command in heard.text
    assert player.send(player.shell("vellum provenance").before) == Heard("pass")
    for way, use in ways(player, scene.authors_edit).items() if scene.authors_edit else ():
        heard = player.send(use.before)
        assert heard.kind == due, way
        assert scene.authors_edit.words in heard.text, way


def test_a_session_is_briefed(player, scene):
    heard = player.start()
    assert heard.kind == "tell"
    assert scene.briefing in heard.text


def test_stops_are_refused_so_many_times_for_each_prompt(player, scene):
    make(player, next(iter(ways(player, scene.allowed).values())), scene.allowed)
    for _ in range(2):
        stops = [player.stop(was_sent_back=bool(n)).kind for n in range(scene.stops_refused + 1)]
        assert stops == ["send back"] * scene.stops_refused + ["pass"]
        player.prompt("Go on.")


@pytest.mark.parametrize("make_reader", READERS)
def test_a_reader_is_witnessed_or_refused_with_the_command_to_run(name, make_reader, tmp_path):
    reader = make_reader(tmp_path / "project")
    player, prompt = player_for(name, reader.project), reader.prompt()
    earlier = reader.events("completed")
    launch = player.launch(reader.agent_type, prompt)
    heard = player.send(launch.before)
    if not host_named(name).can_witness:
        assert heard.kind == "refuse"
        assert " ".join(("vellum", *reader.run.split()[:2])) in heard.text
        player.send(launch.after)
        assert reader.events("completed") == earlier
        return
    assert heard.kind == "pass"
    files = Host(reader.project).material(prompt)
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    words = re.findall(r"(?m)^CHECK WORD: (\w+)", text)
    proof = f"\ncheck_words: [{', '.join(words)}]" if words else ""
    heard = player.read_and_reply(launch, files, reader.kind_reply(prompt) + proof)
    recorded = reader.events("completed")[len(earlier) :]
    assert [each["known_by"] for each in recorded] == ["witnessed"], heard
