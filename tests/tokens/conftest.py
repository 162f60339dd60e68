import json

import pytest

from tests.tokens.designs import FOLDER, PROSPECTS, REQUEST, Studio, nested


@pytest.fixture
def studio(tmp_path):
    """A sound design, with no run yet."""
    project = Studio(tmp_path / "studio")
    project.write_design()
    return project


@pytest.fixture
def opened(studio):
    studio.ok(f"tokens start {FOLDER} --request", REQUEST)
    return studio


@pytest.fixture
def prospected(opened):
    opened.pass_reviews(PROSPECTS)
    return opened


@pytest.fixture
def approved(prospected):
    prospected.pass_reviews()
    prospected.ok("tokens approve")
    return prospected


@pytest.fixture
def loose(empty):
    """`loose(tokens by dotted name, command)` runs on a file outside any project."""

    def run(flat, command="check", config=None):
        empty.write("in.json", json.dumps(nested(flat), indent=1))
        if config:
            empty.write("tokens.config.json", json.dumps(config))
        return empty.json(f"tokens {command} in.json")

    return run


@pytest.fixture
def built(empty, loose):
    """`built(tokens, format)` is the text of that export."""

    def build(flat, to="css"):
        done = loose(flat, f"build --to {to} --out out")
        assert done.code == 0, done.out
        return empty.read(done.data["written"][0])

    return build
