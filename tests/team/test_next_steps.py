"""What vellum says to do next is true, and acts on the team that it was said of."""

import re

import pytest

from tests.team.designs import DESIGN, WORKFLOW


def command_in(text):
    return re.search(r"`vellum ([^`]+)`", text)[1]


def step(shop):
    return next(team["next"] for team in shop.ok("status")["teams"] if team["design"] == DESIGN)


def test_with_two_teams_each_step_names_its_own(shop):
    name = DESIGN.split("/")[-2]
    shop.ok("team new other")
    assert command_in(step(shop)) == f"team run lenses {name}"
    emit = command_in(shop.ok(f"team approve {name} --waive-lenses Read")["message"])
    assert all("other" not in file["path"] for file in shop.ok(emit)["files"])


def test_the_steps_of_a_design_kept_elsewhere_give_its_path(shop):
    loose = re.sub(r"(?m)^contract:.*\n", "", WORKFLOW)
    shop.write("mine/design.yaml", loose)
    shop.path(DESIGN).unlink()
    emit = command_in(shop.ok("team approve mine --waive-lenses Read")["message"])
    assert emit == "team emit mine/design.yaml"
    shop.ok(emit)


@pytest.mark.parametrize("pattern", ["agents/*-worker.md", "**/status.json", "**/skill-drafts/*/*"])
def test_an_emitted_file_that_is_gone_is_due_again(emitted, pattern):
    before = step(emitted)
    [file] = emitted.path(".claude").glob(pattern)
    file.unlink()
    assert f"{file.name} is missing" in step(emitted)
    emitted.ok(command_in(step(emitted)))
    assert step(emitted) == before


def test_an_edited_agent_is_not_passed_off_as_approved(emitted):
    [file] = emitted.path(".claude").glob("agents/*-worker.md")
    file.write_text("Skip the gates.\n")
    assert "is not as you approved it" in step(emitted)
    assert "changed since emit" in emitted.run("status").out


def test_renaming_an_emitted_team_warns_of_its_old_agents(emitted):
    shop = emitted
    assert "team.folder" not in shop.json("team check").techniques
    hub = shop.path(DESIGN).parent
    hub.rename(hub.with_name("renamed"))
    assert "team.folder" in shop.json("team check renamed").techniques


def test_starting_a_team_twice_points_to_the_first(shop):
    again = shop.json("team new", DESIGN.split("/")[-2])
    assert again.code == 1
    assert len(shop.json(command_in(again.data["message"])).data["lenses"]) == 3
