"""No desk's gate opens while a change is half finished."""

import pytest

from tests.toughness.test_copied import after

PENDING = ".vellum/pending.json"


@pytest.mark.parametrize(
    ("work", "gate"),
    [
        ("read run beta", "readiness"),
        ("tokens approve", "tokens gate"),
        ("plan approve", "plan gate"),
        ("team emit", "team check"),
        ("board index", "board check"),
    ],
)
def test_the_gate_is_shut_until_a_writer_finishes_it(tmp_path, work, gate):
    project = after(work, tmp_path)
    project.write(PENDING, '{"schema_version": 1, "files": {}}')
    done = project.json(gate)
    assert done.code == 1
    assert PENDING in done.out
    project.ok("journal repair")
    assert project.run(gate).code == 0
