"""Every test has a scratch home folder."""

import json
from pathlib import Path

import pytest

from tests.support import REPO, Project
from tests.team.designs import DESIGN, TEAM


def about(description):
    return f"---\ndescription: {description}\n---\n"


def names(assets):
    return sorted(asset["name"] for asset in assets)


def test_assets_go_in_their_buckets(emitted, tmp_path):
    home, shelf = Project(Path.home() / ".claude"), Project(tmp_path / "shelf")
    emitted.edit(
        {
            ".claude/skills/speller/SKILL.md": about("Checks the spelling of a chapter"),
            ".claude/agents/deployer.md": about("Use this to ship the servers"),
            ".claude/agents/other-critic.md": about("Judges fiction"),
            ".claude/agents/other-runner.md": about("Runs"),
            ".claude/team-forge/other/design.yaml": TEAM.replace("name: names", "name: other"),
        }
    )
    installs = {
        "pens@shop": [{"installPath": str(home.path("plugins/cache/pens"))}],
        "inks@shop": [{"installPath": str(home.path("plugins/cache/pens")), "projectPath": "/x"}],
        "lost@shop": {"installPath": str(home.path("gone"))},
    }
    home.edit(
        {
            "agents/x.md": "---\nname: editor\ndescription: For fiction: any kind\n---\n",
            "skills/sql/SKILL.md": about("Tunes queries"),
            "plugins/installed_plugins.json": json.dumps({"version": 2, "plugins": installs}),
            "plugins/cache/pens/skills/quill/SKILL.md": about("Drafts fiction"),
            "plugins/marketplaces/shop/plugins/unbought/skills/a/SKILL.md": about("fiction"),
        }
    )
    shelf.write("people/namer.md", about("Invents names"))
    libraries = "[ecc, {name: shelf, path: ../shelf, agents_dir: people}]"
    emitted.append(DESIGN, f"reference_libraries: {libraries}\n")
    before = emitted.snapshot(), home.snapshot()
    found = emitted.ok("team discover names")
    assert names(found["reuse_candidates"]) == ["editor", "pens:quill", "speller"]
    assert found["reuse_candidates"][0]["shared_words"] == ["chapters", "spellings"]
    assert names(found["adapt_candidates"]) == ["namer"]
    assert found["collision_list"] == ["deployer", "other-critic", "other-runner", "speller"]
    assert sorted(found["pattern_references"]) == [
        "editor",
        "namer",
        "other-critic",
        "other-runner",
    ]
    assert [note.split()[2] for note in found["notes"]] == ["lost", "ecc"]
    assert (emitted.snapshot(), home.snapshot()) == before


def test_it_says_so_when_nothing_is_found(empty):
    assert empty.run("team discover --about fiction").out.count("Nothing was found.") == 3


def test_vellums_own_repository_has_test_lint_and_type_gates():
    gates = {gate["name"]: gate for gate in Project(REPO).ok("team discover")["gates"]}
    commands = [gates[name]["command"] for name in ("test", "lint", "type")]
    assert commands == ["pytest", "ruff check .", "mypy"]
    lines = (REPO / "pyproject.toml").read_text(encoding="utf-8").split("\n")
    assert lines[gates["type"]["line"] - 1] == "[tool.mypy]"


CI = """\
jobs:
  all:
    steps:
      - run: pip install pytest
      - run: |
          echo testing
          python -m pytest
          npm test
          npm publish
      - run: go test ./...
        working-directory: api
      - run: pytest ${{ matrix.flags }}
"""
MAKE = "CC := cc\ntest: build\n\tpytest\ndeploy-check:\nbuild:\n\tdocker push x\nlatest:\nlint:\n"
SCRIPTS = {"test": "jest", "lint:fix": "eslint", "typecheck": "tsc", "start": "node ."}
PACKAGE = json.dumps({"scripts": SCRIPTS}, indent=1)


@pytest.mark.parametrize(
    ("files", "proposed"),
    [
        ({"Makefile": MAKE}, ["make test:2", "make lint:8"]),
        (
            {"justfile": "check:\n  x\ntest name:\n  y\nlint *args:\n"},
            ["just check:1", "just lint:5"],
        ),
        ({"package.json": PACKAGE, "yarn.lock": ""}, ["yarn run test:3", "yarn run typecheck:5"]),
        ({"tox.ini": "[tox]\n[testenv]\ncommands =\n  pytest {posargs}\n"}, ["tox:1", "pytest:4"]),
        ({"Cargo.toml": ""}, ["cargo test:1", "cargo clippy:1", "cargo build:1"]),
        ({"go.mod": ""}, ["go test ./...:1", "go vet ./...:1", "go build ./...:1"]),
        ({".pre-commit-config.yaml": ""}, ["pre-commit run --all-files:1"]),
        (
            {".github/workflows/ci.yml": CI},
            ["python -m pytest:7", "npm test:8", "cd api && go test ./...:10"],
        ),
        (
            {".github/workflows/ci.yml": CI, "pytest.ini": "[pytest]\n", "package.json": PACKAGE},
            ["npm run test:3", "npm run typecheck:5", "pytest:1", "cd api && go test ./...:10"],
        ),
    ],
)
def test_gates_are_proposed_once_each_with_their_lines(empty, files, proposed):
    empty.edit(files)
    gates = empty.ok("team discover")["gates"]
    assert [f"{gate['command']}:{gate['line']}" for gate in gates] == proposed
    assert len({gate["name"] for gate in gates}) == len(gates)


def test_a_missing_script_is_a_gap_and_a_damaged_file_a_note(empty):
    empty.edit({"Makefile": "check:\n\tpython tools/parity.py\n", "package.json": "{"})
    found = empty.ok("team discover --about x")
    assert (found["gates"], found["verification_gaps"][0]["missing_script"]) == (
        [],
        "tools/parity.py",
    )
    assert found["notes"][0].startswith("package.json was skipped.")
    empty.write("tools/parity.py", "")
    assert names(empty.ok("team discover")["gates"]) == ["check"]
