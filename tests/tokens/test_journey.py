"""From `start --in-place` to a hand-off, then one change to another."""

import json

from tests.tokens.designs import JUDGES
from tests.tokens.journeys import CSS, MANIFEST, real_system


def test_one_token_changes_and_is_handed_off_again_after_a_review_of_it_alone(tmp_path):
    system = real_system(tmp_path / "repository")
    system.start(f"tokens start --in-place {system.paths} --request Shop")
    assert system.stage("assay").code == system.stage("panel").code == 0
    assert system.untouched in system.prompt(JUDGES[0])
    system.ok("tokens approve")
    system.ok("tokens handoff --to css,scss --out web")
    system.ok("tokens verify")
    first = json.loads(system.read(MANIFEST))

    system.change_radius()
    failed = system.run("tokens verify")
    assert failed.code == 1
    assert "tokens ship" in failed.out
    assert system.difference in system.run("tokens diff").out

    system.ok("tokens ship --yes --command", system.command)
    for role in JUDGES:
        assert system.difference in system.prompt(role)
        assert system.untouched not in system.prompt(role)
        assert len(system.prompt(role).split()) < 700
    system.ok("tokens verify")
    assert system.exported in system.read(CSS)
    second = json.loads(system.read(MANIFEST))
    assert second["outputs"].keys() == first["outputs"].keys()
    assert second["change_of"]["run"] == first["run"]
