"""`tokens verify`, and what everything else says once a hand-off has stopped being true."""

import json
import shutil
import subprocess

import pytest

from tests.support import Project
from tests.tokens import designs
from tests.tokens.systems import BASE, LOOK, OUT, START, System
from vellum.review.rounds import handoff
from vellum.review.rounds.events import HandedOff

CSS, MANIFEST = f"{OUT}/tokens.css", f"{OUT}/manifest.json"


@pytest.fixture
def ready(tmp_path):
    return System(tmp_path / "system").write_system().start().approve()


@pytest.fixture
def shipped(ready):
    ready.ok("tokens handoff")
    return ready


def faults(project, options=""):
    """Each blocker's rule, file and line. `verify` must write nothing, and exit by them."""
    before = project.snapshot()
    done = project.json(f"tokens verify {options}")
    assert project.snapshot() == before
    found = [f for f in done.findings if f["severity"] == "blocker"]
    assert done.code == (1 if found else 0), done.out
    return [(f["technique"], f["location"]["file"], f["location"]["line"]) for f in found]


def git(project, *words):
    who = ["-c", "user.name=Sam", "-c", "user.email=sam@example.com"]
    subprocess.run(["git", *who, *words], cwd=project.root, check=True, capture_output=True)


def cloned(project, *options):
    git(project, "init")
    git(project, "add", "-A")
    git(project, "commit", "-m", "Tokens")
    clone = project.root.parent / "elsewhere" / "clone"
    git(project, "clone", *options, ".", str(clone))
    return Project(clone)


def revised(system):
    system.change_radius()
    system.ok("tokens seal")
    return system.approve()


def test_no_design_is_no_pass(empty):
    assert faults(empty) == [("design.none", ".vellum", 1)]


def test_it_passes_only_after_the_hand_off(tmp_path):
    system = System(tmp_path / "system").write_system().start()
    system.pass_reviews()
    assert faults(system) == [("design.unapproved", BASE, 1)]
    system.ok("tokens approve")
    assert faults(system) == [("design.handoff", BASE, 1)]
    system.ok("tokens handoff")
    assert faults(system) == []
    assert system.gate.data["handed_off"]


def test_every_design_counts(shipped):
    shipped.write_design()
    assert faults(shipped) == [("design.state", designs.FOLDER, 1)]
    shipped.ok(f"tokens start {designs.FOLDER} --request Ferry")
    shipped.ok("tokens decline")
    assert faults(shipped) == []


def test_a_declined_design_fails_until_its_exports_are_gone_and_then_is_no_design(shipped):
    shipped.ok("tokens decline --whole")
    assert faults(shipped) == [("design.declined", BASE, 1)]
    shipped.path(CSS).unlink()
    assert faults(shipped) == [("design.none", BASE, 1)]


def test_a_changed_source_is_found_by_its_line(shipped):
    shipped.change_radius()
    line = shipped.read(LOOK).splitlines().index('        "value": 8,') + 1
    assert faults(shipped) == [("design.seal", LOOK, line)]


def _draft(system):
    system.path(CSS).unlink()
    system.ok(f"tokens build --out {OUT}")


SPOILED = {
    "edited": (lambda s: s.replace(CSS, "6px", "7px"), CSS, "edited"),
    "without its stamp": (lambda s: s.write(CSS, ":root {}\n"), CSS, "edited"),
    "deleted": (lambda s: s.path(CSS).unlink(), CSS, "deleted"),
    "a draft": (_draft, CSS, "replaced by a draft"),
    "manifest edited": (lambda s: s.replace(MANIFEST, "Harbour", "Pier"), MANIFEST, "edited"),
    "manifest deleted": (lambda s: s.path(MANIFEST).unlink(), MANIFEST, "deleted"),
}


@pytest.mark.parametrize("case", SPOILED)
def test_a_spoiled_hand_off_is_told_everywhere_and_mended_by_another(shipped, case):
    spoil, path, word = SPOILED[case]
    spoil(shipped)
    assert [found[:2] for found in faults(shipped)] == [("handoff.changed", path)]
    assert not shipped.gate.data["handed_off"]
    for line in ("tokens gate", "status", "plan start site --request Site --design ui"):
        done = shipped.run(line)
        assert f"{path} has been {word}" in " ".join((done.out + done.err).split())
        assert "has been handed off" not in done.out
    shipped.ok("tokens handoff")
    assert faults(shipped) == []


def test_an_edited_export_is_found_by_its_line_and_kept(shipped):
    shipped.replace(CSS, "6px", "7px")
    [line] = [n for n, text in enumerate(shipped.read(CSS).splitlines(), 1) if "7px" in text]
    assert faults(shipped) == [("handoff.changed", CSS, line)]
    shipped.ok("tokens handoff")
    [kept] = shipped.path(".vellum/kept").glob("kept-*-tokens.css.txt")
    assert "7px" in kept.read_text()


def test_a_plan_follows_tokens_in_place_until_their_export_is_edited(shipped):
    [plan] = [
        p for p in shipped.ok("plan start s --request S --design ui")["written"] if ".md" in p
    ]
    assert f"- `{BASE}`\n- `{LOOK}`\n" in shipped.read(plan)
    rules = {"plan.design-changed", "plan.design-input"}
    assert not rules & {f["technique"] for f in shipped.json("plan gate").findings}
    shipped.append(CSS, "a {}\n")
    assert "plan.design-changed" in {f["technique"] for f in shipped.json("plan gate").findings}


def test_a_later_hand_off_goes_to_every_folder_in_its_own_formats(ready):
    ready.ok("tokens handoff --to css --out web")
    ready.ok("tokens handoff --to ts --out app")
    revised(ready)
    ready.ok(START + " --waive-prospects Old")  # A new run remembers too.
    written = ready.approve().ok("tokens handoff")["written"]
    assert written == ["web/tokens.css", "web/manifest.json", "app/tokens.ts", "app/manifest.json"]
    assert faults(ready) == []


def test_a_folder_that_is_left_behind_is_told_of_until_it_is_forgotten(shipped):
    done = revised(shipped).json("tokens handoff --out web")
    assert [f["technique"] for f in done.findings] == ["handoff.stale"]
    assert faults(shipped) == [("handoff.stale", MANIFEST, 1)]
    assert shipped.json("tokens handoff --forget nowhere").code == 2
    shipped.ok(f"tokens handoff --forget {OUT}")
    assert faults(shipped) == []
    shipped.ok("tokens handoff --forget web")
    assert faults(shipped) == [("design.handoff", BASE, 1)]


def test_a_folder_outside_the_project(ready):
    outside = Project(ready.root.parent / "app")
    ready.ok("tokens handoff --out", outside.root)
    assert faults(ready) == []
    revised(ready).ok("tokens handoff")
    assert "8px" in outside.read("tokens.css")
    outside.append("manifest.json", " ")
    assert [found[:2] for found in faults(ready)] == [("handoff.changed", "../app/manifest.json")]
    shutil.rmtree(outside.root)
    assert faults(ready) == [("handoff.absent", "../app/manifest.json", 1)]
    assert faults(ready, "--allow-absent") == []
    assert ready.json("tokens handoff").code == 2  # A journal alone sends nothing outside.
    assert not outside.root.exists()


@pytest.mark.parametrize("autocrlf", ["false", "true"])
def test_a_fresh_clone_passes(shipped, autocrlf):
    shipped.write(".gitignore", ".glm-hammer/\n")
    clone = cloned(shipped, "-c", f"core.autocrlf={autocrlf}")
    assert ("\r\n" in clone.read(CSS)) == (autocrlf == "true")
    assert faults(clone) == []
    shutil.rmtree(clone.path(OUT))
    assert len(faults(clone, "--allow-absent")) == 2


def test_exports_that_git_ignores(shipped):
    shipped.write(".gitignore", "export/\n")
    clone = cloned(shipped)
    assert [f["technique"] for f in shipped.ok("tokens verify")["findings"]] == ["handoff.ignored"]
    assert faults(clone) == [("handoff.absent", MANIFEST, 1)]
    assert "were not checked" in clone.ok("tokens verify --allow-absent")["message"]
    clone.ok("tokens handoff")
    assert faults(clone) == []


def test_a_file_that_the_tokens_no_longer_make_is_removed(tmp_path):
    system = System(tmp_path / "system").write_system()

    def with_themes(*names):
        sets = {"all": {"sources": [{"$ref": "base.json"}, {"$ref": "look.json"}]}}
        mode = {"contexts": {name: [] for name in names}, "default": names[0]}
        order = [{"$ref": "#/sets/all"}, {"$ref": "#/modifiers/mode"}]
        resolver = {"version": "2025.10", "sets": sets, "modifiers": {"mode": mode}}
        system.write("ui/ui.resolver.json", json.dumps({**resolver, "resolutionOrder": order}))

    with_themes("day", "night", "dusk")
    system.start("tokens start --in-place ui/ui.resolver.json --request Harbour").approve()
    system.ok("tokens handoff --to scss")
    with_themes("day", "night")
    system.ok("tokens seal")
    assert "Removed tokens_dusk.scss" in system.approve().ok("tokens handoff")["message"]
    assert not system.path(f"{OUT}/tokens_dusk.scss").exists()


@pytest.fixture
def unrecorded(approved, monkeypatch):
    """Hands off as the first release did, whose journal names no folder."""

    def hand_off(options):
        with monkeypatch.context() as patch:
            patch.setattr(handoff, "HandedOff", lambda seal, kept, _: HandedOff(seal, kept))
            approved.ok(f"tokens handoff --to css,ts {options}")
        return approved

    return hand_off


@pytest.mark.parametrize("folder", [designs.OUT, "src/theme"])
def test_an_earlier_releases_hand_off_is_found_by_its_manifest(unrecorded, folder):
    studio = unrecorded(f"--out {folder}")
    assert faults(studio) == []
    studio.append(f"{folder}/manifest.json", " ")
    assert [found[:2] for found in faults(studio)] == [
        ("handoff.changed", f"{folder}/manifest.json")
    ]
    written = studio.ok("tokens handoff")["written"]
    assert written == [f"{folder}/{name}" for name in ("tokens.css", "tokens.ts", "manifest.json")]
    assert faults(studio) == []


def test_an_earlier_releases_hand_off_outside_must_be_named_once_more(unrecorded, tmp_path):
    studio = unrecorded(f"--out {tmp_path / 'app'}")
    assert [found[0] for found in faults(studio)] == ["handoff.absent"]
    studio.ok("tokens handoff --out", tmp_path / "app")
    assert faults(studio) == []
