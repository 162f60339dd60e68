"""The lenses, preflight, and the person's approval."""

import hashlib
import json
import subprocess
from datetime import datetime

import pytest

from tests.support import tool
from tests.team.designs import CONTRACT, DESIGN, HUB, JOURNAL

LENSES = ("tasks", "vocabulary", "profiles")
CLASH = {
    "tasks": "proposals:\n  worker.model: opus\nissues: [Too few gates]",
    "profiles": '```json\n{"proposals": {"worker": {"model": "haiku"}}}\n```',
}


def by_hand(shop, lens, more=""):
    design_hash = hashlib.sha256(shop.path(DESIGN).read_bytes()).hexdigest()
    shop.write(f"{HUB}/lenses/{lens}.yaml", f"design_hash: {design_hash}\n{more}")


def states(shop):
    return [lens["state"] for lens in shop.json("team review").data["lenses"]]


def test_approval_needs_three_current_lenses_or_a_reason(shop):
    by_hand(shop, "tasks")
    by_hand(shop, "vocabulary")
    assert shop.refused("team approve") == ["lens.missing"]
    assert shop.run("team approve --waive-lenses ' '").code == 2
    by_hand(shop, "profiles", "issues:\n  - Model: too small\n")
    assert shop.ok("team review")["lenses"][2]["issues"] == ["Model: too small"]
    shop.ok("team approve")
    record = json.loads(shop.read(JOURNAL).splitlines()[-1])
    hashes = [hashlib.sha256(shop.path(f).read_bytes()).hexdigest() for f in (DESIGN, CONTRACT)]
    assert [record["data"][key] for key in ("design_hash", "contract_hash")] == hashes
    assert (record["event"], record["data"]["waived"]) == ("approved", None)


def test_the_person_is_shown_what_they_approve(shop):
    shop.replace(DESIGN, "[proofreading]", "[]\nasset_discovery: {reuse_candidates: [speller]}")
    shop.replace(DESIGN, "test -f names.txt", "Someone looks")
    shown = shop.run("team approve --waive-lenses Mine").out
    for fact in (
        "fix-chapters (high, after list-names), gated by listed and spelling",
        "spelling: grep -q Ada names.txt",
        "another project\n  speller",
        "No skills\n  worker",
        "name-check backs spelling",
        "team.gate-prose:listed",
    ):
        assert fact in shown


@pytest.mark.parametrize(
    ("typed", "status"), [(["y"], "approved"), (["n", "Vague"], "rejected"), (["", ""], "checked")]
)
def test_a_terminal_asks(shop, monkeypatch, typed, status):
    monkeypatch.setattr("vellum.commands.command.Call.can_ask", True)
    monkeypatch.setattr("builtins.input", lambda _: typed.pop(0))
    shop.run("team approve --waive-lenses Mine")
    assert shop.json("team review").data["status"] == status


def test_an_edit_made_while_the_person_reads_is_not_approved(shop, monkeypatch):
    monkeypatch.setattr("vellum.commands.command.Call.can_ask", True)
    monkeypatch.setattr("builtins.input", lambda _: shop.append(DESIGN, "# more\n") or "y")
    assert shop.run("team approve --waive-lenses Mine").code == 2
    assert not shop.path(JOURNAL).exists()


def test_a_fault_that_comes_while_the_person_reads_stops_the_approval(shop, monkeypatch):
    monkeypatch.setattr("vellum.commands.command.Call.can_ask", True)
    monkeypatch.setattr("builtins.input", lambda _: by_hand(shop, "tasks", "proposals: [") or "y")
    assert shop.run("team approve --waive-lenses Mine").code == 1
    assert not shop.path(JOURNAL).exists()


def test_reviewers_are_witnessed_and_none_sees_another(shop):
    shop.replace(DESIGN, "test -f names.txt", "Someone looks")
    by_hand(shop, "tasks", "issues: [A private doubt]")
    assert shop.run_lenses().code == 0
    assert states(shop) == ["written", "witnessed", "witnessed"]
    prompts = [shop.prompt(lens) for lens in LENSES[1:]]
    assert all(shop.read(DESIGN) in each and "private doubt" not in each for each in prompts)
    assert ["is prose" in each for each in prompts] == [True, False]
    shop.append(f"{HUB}/lenses/profiles.yaml", "# mine\n")
    assert states(shop)[2] == "written"


@pytest.mark.parametrize("file", [DESIGN, CONTRACT])
def test_an_edit_makes_the_lenses_stale(shop, file):
    shop.run_lenses()
    shop.append(file, "# more\n")
    assert shop.json("team review").techniques == ["lens.missing", "lens.stale"]
    assert shop.run_lenses().findings == []


@pytest.mark.parametrize("reply", ["Looks fine to me.", "proposals: [a, b]", "```\nissues: [\n```"])
def test_a_reply_that_is_no_report_counts_for_nothing(shop, reply):
    assert shop.run_lenses(tasks=reply).code == 2
    assert states(shop) == ["not reviewed", "witnessed", "witnessed"]
    assert '"event":"failed"' in shop.read(JOURNAL)


def test_a_design_with_errors_goes_to_no_reviewer(shop):
    shop.replace(DESIGN, "[listed]", "[]")
    assert shop.refused("team run lenses --command", shop.reviewer()) == ["team.gate-cover"]


def test_a_rejection_shuts_the_gate_and_reaches_the_next_round(shop):
    shop.run_lenses()
    shop.approve()
    shop.ok("team approve --reject 'Nicknames are left out'")
    assert shop.refused("team emit") == ["emit.unapproved"]
    shop.replace(DESIGN, "Align the spellings.", "Align the spellings and nicknames.")
    shop.run_lenses()
    assert all("Nicknames are left out" in shop.prompt(lens) for lens in LENSES)
    shop.ok("team approve")
    shop.ok("team emit")


def test_a_conflict_blocks_approval_until_the_person_chooses(shop):
    assert shop.run_lenses(**CLASH).keys == ["lens.conflict:worker.model"]
    row = next(s for s in shop.run("team review").out.split("\n") if s.startswith("worker.model"))
    assert row.split() == ["worker.model", "opus", "haiku", "-"]
    assert shop.refused("team approve --waive-lenses Mine") == ["lens.conflict"]
    for wrong in ("worker.model=vocabulary", "worker=tasks", "tasks"):
        assert shop.run("team review --choose", wrong).code == 2
    shop.ok("team review --choose worker.model=profiles")
    assert shop.ok("team review")["conflicts"][0]["chosen"] == "profiles"
    shop.replace(f"{HUB}/lenses/profiles.yaml", "haiku", "sonnet")
    assert shop.refused("team approve") == ["lens.conflict"]
    shop.replace(f"{HUB}/lenses/profiles.yaml", "sonnet", "opus")
    shop.ok("team approve")


def test_a_lens_that_cannot_be_read_cannot_be_waived(shop):
    by_hand(shop, "tasks", "proposals: [")
    assert shop.refused("team approve --waive-lenses Mine") == ["lens.schema"]


def test_a_damaged_or_repaired_journal_holds_no_approval(shop):
    shop.approve()
    shop.ok("team approve --reject No")
    shop.replace(JOURNAL, '"reason":"No"', '"reason":"Yes"')
    assert shop.refused("team emit") == ["journal-damaged"]
    shop.ok("journal repair")
    assert shop.refused("team emit") == ["emit.unapproved"]
    shop.emit()


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_machines_verdicts_the_rejection_wins(shop, order, monkeypatch):
    lines = []
    for verdict in ("--reject No", "--waive-lenses Mine")[::order]:
        monkeypatch.setattr(
            "vellum.core.system.times.now", lambda: datetime(2020 + len(lines), 1, 1)
        )
        shop.ok(f"team approve {verdict}")
        lines.append(shop.read(JOURNAL))
        shop.path(JOURNAL).unlink()
    shop.write(JOURNAL, "".join(lines))
    assert shop.refused("team emit") == ["emit.unapproved"]


def hook(event, script):
    command = {"type": "command", "command": '"$CLAUDE_PROJECT_DIR"/.claude/hooks/h.sh'}
    settings = json.dumps({"hooks": {event: [{"hooks": [command]}]}})
    return {".claude/settings.local.json": settings, ".claude/hooks/h.sh": f"#!/bin/sh\n{script}\n"}


WORKTREES = {DESIGN: ("worker:\n", "worker:\n  isolation: worktree\n")}
PINNED = "worker:\n  model: claude-opus-4-1\n"
STAGED = "git diff --cached --name-only"


@pytest.mark.parametrize(
    ("edits", "fires"),
    [
        (hook("PostToolUse", "npx prettier --write $f"), "formatter"),
        (hook("PostToolUse", "ruff check --fix ."), "formatter"),
        (hook("PostToolUse", "ruff format --check .\n# prettier"), ""),
        (hook("Stop", "black ."), ""),
        (hook("PreToolUse", STAGED) | WORKTREES, "worktree"),
        (hook("PreToolUse", f'cd "$cwd"\n{STAGED}') | WORKTREES, ""),
        (hook("PreToolUse", "git -C $cwd diff --staged") | WORKTREES, ""),
        (hook("PreToolUse", STAGED), ""),
        ({DESIGN: ("worker:\n", PINNED)}, "model-pin"),
        ({DESIGN: ("worker:\n", f"{PINNED}  fallback_model: opus\n")}, ""),
        ({DESIGN: ("worker:\n", "worker:\n  model: sonnet[1m]\n")}, ""),
        ({".claude/settings.json": '{"model": "claude-opus-4-1"}'}, "model-pin"),
        ({".claude/settings.json": '{"hooks": '}, "unreadable"),
        ({".claude/settings.json": '{"hooks": {"Stop": [1, {"hooks": 2}]}}'}, ""),
    ],
)
def test_a_preflight_warning_goes_once_it_is_accepted(shop, edits, fires):
    shop.edit(edits)
    assert shop.json("team check").techniques == ([f"preflight.{fires}"] if fires else [])
    before = shop.read(DESIGN)
    assert shop.run("team review --accept", fires or "formatter").code == (0 if fires else 2)
    assert shop.ok("team check")["findings"] == []
    assert shop.read(DESIGN).startswith(before)
    shop.emit()
    assert (f"preflight.{fires}" in shop.read(".claude/agents/names-worker.md")) == bool(fires)


def test_a_hook_that_blocks_the_branch_in_use_is_an_error(shop):
    def git(*words):
        subprocess.run([tool("git"), *words], cwd=shop.root, check=True, capture_output=True)

    git("init", "-b", "main")
    shop.ok("hooks install")
    shop.edit(hook("PreToolUse", "main() { git branch -v || exit 2; }"))
    assert shop.ok("team check")["findings"] == []
    shop.edit(hook("PreToolUse", '[ "$(git branch --show-current)" = main ] && exit 2'))
    assert shop.refused("team approve --waive-lenses Mine") == ["preflight.branch"]
    git("checkout", "-b", "names")
    shop.approve()


def test_a_waiver_is_recorded_only_if_it_was_needed(shop):
    def waived():
        shop.approve()
        return json.loads(shop.read(JOURNAL).splitlines()[-1])["data"]["waived"]

    assert waived() == "Read it myself"
    assert shop.read(CONTRACT).encode() in [
        f.read_bytes() for f in shop.path(".vellum/objects").iterdir()
    ]
    shop.run_lenses()
    assert waived() is None


def test_lenses_that_have_reported_are_not_run_again(shop):
    shop.run_lenses()
    assert shop.run_lenses().data["written"] == []
    assert "has no lens nothing" in shop.run("team dispatch nothing").err


def test_every_rejection_since_the_approval_reaches_a_lens_written_by_hand_too(shop):
    by_hand(shop, "tasks")
    for reason in ("Vague", "Slow"):
        shop.ok("team approve --reject", reason)
    shop.replace(DESIGN, "Align the spellings.", "Align the spellings quickly.")
    shop.run_lenses()
    assert "Vague\nSlow" in shop.prompt("tasks")


def test_a_report_with_a_fault_is_neither_current_nor_stale(shop):
    by_hand(shop, "tasks", "proposals: [a]")
    done = shop.json("team review")
    assert done.techniques == ["lens.missing", "lens.schema"]
    assert "tasks" in next(f["issue"] for f in done.findings if f["technique"] == "lens.missing")


def test_a_lens_that_comes_after_the_approval_does_not_undo_it(shop):
    shop.approve()
    by_hand(shop, "tasks", "proposals: [")
    shop.ok("team review")


def test_a_repair_is_not_taken_for_a_verdict(shop):
    shop.approve()
    shop.approve()
    shop.replace(JOURNAL, '"event":"approved"', '"event":"approve"')
    assert shop.json("team review").data["status"] == "1 error"
    shop.ok("journal repair")
    assert "has not been approved" in shop.json("team emit").findings[0]["issue"]


def test_nothing_is_recorded_in_a_damaged_journal(shop):
    shop.approve()
    shop.replace(JOURNAL, "Read it", "Skipped it")
    assert shop.refused("team approve --reject No") == ["journal-damaged"]


@pytest.mark.parametrize(
    ("copy", "found"),
    [
        (CONTRACT.replace(".yaml", " (conflicted copy).yaml"), True),
        (f"{HUB}/notes (conflicted copy).md", False),
        (f"{HUB}/design-notes.md", False),
    ],
)
def test_only_a_conflict_copy_of_the_design_or_its_contract_is_named(shop, copy, found):
    shop.write(copy, "x")
    assert bool(shop.json("team check").findings) == found


def test_the_review_of_an_approved_design_still_shows_its_faults_and_its_waiver(shop):
    shop.approve()
    assert "lenses" in [check["id"] for check in shop.ok("team review")["checks"]]
    shop.write(".claude/agents/mine.md", "---\nname: names-worker\ndescription: Mine\n---\n")
    assert shop.json("team review").techniques == ["team.collision"]


def test_each_lens_is_witnessed_by_its_own_reply(shop):
    shop.run_lenses(**CLASH)
    assert states(shop) == ["witnessed"] * 3


def test_the_checklist_speaks_of_a_waiver_only_while_a_lens_is_missing(shop):
    shop.approve()
    shown = shop.run("team review").out
    assert "[ -- ] The missing lenses are waived, and none conflict (not done)" in shown
    for lens in LENSES:
        by_hand(shop, lens)
    assert "Three lenses have reviewed it" in shop.run("team review").out


def test_a_name_that_is_no_slug_leads_to_no_other_folders_reviews(shop):
    by_hand(shop, "tasks", "proposals: [")
    shop.replace(DESIGN, "name: names", "name: ../team-forge/names")
    done = shop.json("team review")
    assert done.data["team"] == DESIGN
    assert "lens.schema" not in done.techniques
    assert "goes in .claude/team-forge/_/lenses/" in shop.run("team review").out


def test_a_folder_in_a_lenss_place_cannot_be_waived(shop):
    shop.path(f"{HUB}/lenses/tasks.yaml").mkdir(parents=True)
    assert shop.refused("team approve --waive-lenses Mine") == ["lens.schema"]


def test_a_file_in_place_of_the_lenses_folder_holds_no_review(shop):
    shop.write(f"{HUB}/lenses", "To do.")
    assert shop.refused("team approve") == ["lens.missing"]


def test_a_conflict_copy_that_is_checked_by_name_is_not_called_unread(shop):
    copy = f"{HUB}/design (conflicted copy).yaml"
    shop.write(copy, shop.read(DESIGN))
    assert shop.ok("team check", copy)["findings"] == []
