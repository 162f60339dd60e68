"""Whatever JSON stands at any place in a system of token files, reading it gives a verdict."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.tokens import systems
from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.desks.tokens.read.load import load_tokens

SYSTEMS = {
    "resolver": systems.RESOLVED,
    "studio": systems.STUDIO,
    "figma": systems.FIGMA,
    "modes": {"in.json": systems.MODES | {"a": {"b": systems.length("1px")}, "c": {"$ref": "#/a"}}},
}
ODD = (
    *(None, True, 0, 1e308, 10**400, "", " ", "{pad}", "{", "source", "#", "#/", "..", "/", "%00"),
    *([], [[]], [None], [{}], {}, {"": {}}, {"$value": None}, {"$value": {}}, {"sources": [1]}),
    *({"$ref": target} for target in ("#", "#/sets", "#/a", ".", "base.json#/bg/$value", [])),
    {"$ref": "#/a", "b": {"$ref": "#/c"}},
)
KEYS = ("$ref", "$extends", "$deprecated", "$type", "sources", "contexts", "default", "group", "")


def holders(value):
    if value and isinstance(value, dict | list):
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from holders(part)


def damaged(system, chance):
    system = json.loads(json.dumps(system))
    holder = chance.choice(list(holders(system)))
    keys = list(holder) if isinstance(holder, dict) else range(len(holder))
    if isinstance(holder, dict) and holder is not system and chance.random() < 0.3:
        keys = KEYS
    holder[chance.choice(keys)] = chance.choice(ODD)
    return {name: json.dumps(content).encode() for name, content in system.items()}


def trial(name, seed, folder):
    contents = damaged(SYSTEMS[name], Random(seed))
    files = Files(folder).overlaid({f"in/{path}": data for path, data in contents.items()})
    with suppress(VellumError):
        loaded = load_tokens(files, [f"in/{path}" for path in contents], (), relaxed=True)
        assert loaded.themes or loaded.findings, seed
        assert sum(theme.is_default for theme in loaded.themes) == bool(loaded.themes), seed


@pytest.mark.parametrize("name", SYSTEMS)
def test_no_shape_crashes_a_reader(name, tmp_path: Path):
    for seed in range(150):
        trial(name, seed, tmp_path)
