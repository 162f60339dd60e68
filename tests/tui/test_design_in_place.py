"""Tokens that exist already, in the app: start in place, waive, hand off and verify."""

from tests.tokens.systems import BASE, LOOK, OUT, REASON, System
from tests.tui.driving import in_loop, opened


@in_loop
async def test_start_in_place_and_waive_from_a_folder_with_no_project(tmp_path):
    system = System(tmp_path / "system").write_system()
    async with opened(system, (80, 24)) as user:
        await user.press("t")
        await user.submit(paths=f"{BASE} {LOOK}", request="Harbour")
        await user.sees("prospecting")
        await user.until(lambda: user.app.screen is user.workspace)
        await user.press("W")
        await user.submit(reason=REASON)
        await user.until(lambda: REASON in user.page)
        assert "have reported (not done)" in user.page
    assert [each["reason"] for each in system.gate.data["waived"]] == [REASON]


@in_loop
async def test_a_deleted_export_fails_verify_and_is_handed_off_again_as_before(tmp_path):
    system = System(tmp_path / "system").write_system().start().approve()
    system.ok("tokens handoff --to ts")
    system.path(f"{OUT}/tokens.ts").unlink()
    async with opened(system) as user:
        await user.sees("hand-off out of date")
        assert "has been handed off" not in user.page
        await user.press("V")
        await user.submit()
        await user.sees("Not verified")
        await user.press("escape")
        await user.until(lambda: user.app.screen is user.workspace)
        await user.press("h")
        await user.submit()
        await user.until(system.path(f"{OUT}/tokens.ts").exists)
    assert not system.path(f"{OUT}/tokens.css").exists()
