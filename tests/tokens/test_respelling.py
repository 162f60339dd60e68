"""A REJECT or a decline holds while the same would be exported, and a real mend lifts it."""

import json

import pytest

from tests.tokens.designs import FIDELITY, SPEC, TOKENS, receipt, token, tokens_text
from tests.tokens.systems import BASE, LOOK, PALETTE, PURPOSES, ROLES, SETTINGS, System

INK = token("color", "#aa4444", description="Ink")
FACE = token("fontFamily", ["SourceSerif", "serif"])
REJECTED = {"ink": INK, "face": FACE}
AS_OBJECT = {"colorSpace": "srgb", "components": [170 / 255, 68 / 255, 68 / 255], "hex": "#aa4444"}
RESPELT = [
    *({"ink": INK | {"$value": each}} for each in ("#a44", "#AA4444", "#aa4444ff", AS_OBJECT)),
    {"ink": INK | {"$value": "rgb(170, 68, 68)", "$deprecated": False}},
    {"corner.card": token("dimension", "6px")},
    {"corner.card": token("dimension", "6.0px")},
]
MENDED = [
    {"ink": INK | {"$value": "#aa4445"}},
    {"ink": INK | {"$description": "The ink of warnings"}},
    {"ink": INK | {"$deprecated": True}},
    {"ink": None, "warning": INK},
    {"face": token("fontFamily", ["Source Serif", "serif"])},
    {"corner.card": token("dimension", "0.375rem")},
    {"bgColor.default": token("color", "#ffffff")},
]


def write(system, changes=None):
    system.write_tokens(LOOK, PURPOSES | REJECTED | (changes or {}))


@pytest.fixture
def shipped(tmp_path):
    system = System(tmp_path / "system").write_system()
    system.start("tokens start --in-place ui --request Harbour").approve().ok("tokens handoff")
    return system


@pytest.fixture
def rejected(shipped):
    write(shipped)
    shipped.ok("tokens seal")
    shipped.record(FIDELITY, receipt(FIDELITY, "REJECT"))
    return shipped


def test_another_spelling_is_still_rejected(rejected):
    for changes in RESPELT:
        write(rejected, changes)
        assert "work.rejected" in rejected.blockers(), changes
    rejected.write(SETTINGS, json.dumps({"roles": ROLES, "profile": "open"}))
    rejected.write_tokens("ui/more.json", {"ink": INK})
    write(rejected, {"ink": None})
    rejected.ok("tokens seal")
    assert rejected.record(FIDELITY).code == 1
    rejected.assert_shut("work.rejected")
    rejected.ok("tokens continue --reason Wanted")
    rejected.approve().ok("tokens handoff")


def test_a_real_mend_is_judged_afresh(rejected):
    for changes in MENDED:
        write(rejected, changes)
        assert "work.rejected" not in rejected.blockers(), changes
    write(rejected)
    rejected.write(SETTINGS, json.dumps({"roles": ROLES, "export": {"prefix": "ds"}}))
    rejected.ok("tokens seal")
    rejected.approve().ok("tokens handoff")


def test_another_name_and_other_files_are_still_rejected(rejected):
    typed = (PALETTE | PURPOSES | REJECTED | RESPELT[0] | RESPELT[-1]).items()
    older = {name: {key[1:]: value for key, value in each.items()} for name, each in typed}
    rejected.write_tokens("copy/all.json", older)
    rejected.write("copy/tokens.config.json", rejected.read(SETTINGS))
    rejected.start("tokens start copy --in-place copy --request Harbour")
    assert "work.rejected" in rejected.blockers("gate --run copy")


def test_a_reject_that_was_stored_without_a_meaning_holds_too(shipped, monkeypatch):
    write(shipped)
    shipped.ok("tokens seal")
    with monkeypatch.context() as earlier:
        earlier.setattr("vellum.desks.tokens.runs.design_files.meaning_of", lambda *_: "")
        shipped.record(FIDELITY, receipt(FIDELITY, "REJECT"))
    write(shipped, RESPELT[0])
    assert "work.rejected" in shipped.blockers()
    write(shipped, MENDED[0])
    assert "work.rejected" not in shipped.blockers()


def test_a_declined_change_stays_declined_when_respelt(shipped):
    write(shipped)
    shipped.ok("tokens decline")
    write(shipped, RESPELT[0])
    assert "work.declined" in shipped.blockers()
    write(shipped, MENDED[0])
    assert "work.declined" not in shipped.blockers()


def test_a_rejected_respelling_can_be_taken_back(shipped):
    shipped.replace(BASE, "#ffffff", "#fff")
    shipped.ok("tokens seal")
    shipped.record(FIDELITY, receipt(FIDELITY, "REJECT"))
    shipped.write_system()
    shipped.ok("tokens verify")


def test_in_a_design_directory_the_spec_counts_too(prospected):
    prospected.record(FIDELITY, receipt(FIDELITY, "REJECT"))
    prospected.write(TOKENS, tokens_text({"color.accent.default": token("color", "#B4451F")}))
    assert "work.rejected" in prospected.blockers()
    prospected.append(SPEC, "The accent is rust.\n")
    assert "work.rejected" not in prospected.blockers()
