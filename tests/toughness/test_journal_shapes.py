"""Records with a true hash but the wrong fields, as another program might write them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import Project
from vellum.core.text.decoding import digest

TESTS = Path(__file__).parent.parent
SAMPLES = {
    "book": ("book/released/v1", "provenance", "snapshot list"),
    "tokens": ("plan/released/v1", "tokens gate"),
    "plan": ("plan/released/v1", "plan gate", "plan log"),
    "team": ("team/released/v1", "team review"),
    "board": ("board/released/1", "board check"),
}


def sample(tmp_path, desk):
    """A copy of a released project, and the path of the desk's stream in it."""
    project = Project(Path(shutil.copytree(TESTS / SAMPLES[desk][0], tmp_path / desk)))
    if project.path("dot-claude").exists():
        project.path("dot-claude").rename(project.path(".claude"))
    [stream] = project.path(".vellum/journal").glob(f"{desk}*.jsonl")
    return project, stream


def with_hash(record):
    members = {key: value for key, value in record.items() if key != "hash"}
    canonical = json.dumps(members, sort_keys=True, separators=(",", ":"))
    return json.dumps({**members, "hash": digest(canonical)}) + "\n"


def misshapen(fields):
    """Copies of an object, each with one field missing or of another shape."""
    for name, value in fields.items():
        yield {key: each for key, each in fields.items() if key != name}
        yield {**fields, name: [[7]]}
        if name == "details":
            yield from ({**fields, name: details} for details in misshapen(value))


@pytest.mark.parametrize("desk", SAMPLES)
def test_a_misshapen_field_is_harmless_or_is_named_with_its_line(tmp_path, desk):
    project, stream = sample(tmp_path, desk)
    whole = stream.read_text()
    records = [json.loads(line) for line in whole.splitlines()]
    refusals = []
    for record in {record["event"]: record for record in records}.values():
        for data in misshapen(record["data"]):
            added = {**record, "prev": [records[-1]["hash"]], "data": data}
            stream.write_text(whole + with_hash(added))
            results = [project.json(command) for command in SAMPLES[desk][1:]]
            refusals += [done for done in results if done.code == 2]
    assert refusals
    for done in refusals:
        assert f"{stream.name}:{len(records) + 1}" in done.data["error"]
        assert "vellum journal repair" in done.out


def test_a_misshapen_record_shuts_the_gate_until_the_remedy_is_followed(tmp_path):
    project, stream = sample(tmp_path, "tokens")
    whole = stream.read_text()
    last = json.loads(whole.splitlines()[-1])
    stream.write_text(whole + with_hash({**last, "event": "sealed", "data": {"seal": "new"}}))
    assert "`seal`" in project.json("tokens gate").data["error"]
    stream.write_text(whole)
    project.ok("journal repair")
    project.ok("tokens gate")


@pytest.mark.parametrize(
    "fields",
    [
        {"prev": 7},
        {"time": "yesterday"},
        {"time": "2026-03-01T09:00:00"},
        {"event": None},
        {"data": []},
        {"event": "repaired", "data": {}},
    ],
)
def test_a_line_without_the_journals_own_fields_is_damage_that_a_repair_sets_aside(
    tmp_path, fields
):
    project, stream = sample(tmp_path, "tokens")
    whole = stream.read_text()
    stream.write_text(whole + with_hash({**json.loads(whole.splitlines()[-1]), **fields}))
    assert "journal-damaged" in project.json("tokens gate").techniques
    project.ok("journal repair")
    assert "journal-damaged" not in project.json("tokens gate").techniques
