"""A design's change after its hand-off, in the app."""

import pytest

from tests.tokens import systems
from tests.tokens.designs import HARMONY, JUDGES, receipt, token
from tests.tokens.journeys import CSS, SmallSystem, real_system
from tests.tui.driving import in_loop, opened


@pytest.fixture
def handed(tmp_path):
    system = SmallSystem(tmp_path / "repository").prepare().start().approve()
    system.ok("tokens handoff --out web")
    return system


async def back(user):
    await user.press("escape")
    await user.until(lambda: user.app.screen is user.workspace)


async def select_change(user):
    await user.until(lambda: " change " in user.screen)
    await user.select((user.pane.table.selected.item, "change"))


@in_loop
async def test_from_review_to_hand_off_then_one_change_to_another(tmp_path):
    system = real_system(tmp_path / "repository")
    system.start(f"tokens start --in-place {system.paths} --request Shop")
    system.will_say()
    async with opened(system, (80, 24)) as user:
        for then in ("Next: vellum tokens run panel", "Next: vellum tokens approve"):
            await user.press("m")
            await user.submit(command=system.command)
            await user.until(
                lambda then=then: then in user.page and not user.workspace.job_line.is_busy
            )
            await user.until(lambda: user.app.screen is user.workspace)
        await user.press("a")
        await user.submit()
        await user.press("h")
        await user.submit(to="css", out="web")
        await user.until(system.path(CSS).exists)
        await back(user)
        system.ok("tokens verify")

        system.change_radius()
        assert system.run("tokens verify").code == 1
        await select_change(user)
        assert system.difference in user.page
        await user.press("H")
        await user.fill(command=system.command)
        user.app.screen.query_one("#submit").press()
        await user.until(lambda: "The judges approve" in user.screen, settle=False)
        assert system.difference in user.screen
        assert system.exported not in system.read(CSS)
        user.app.simulate_key("y")
        await user.sees("Handed off")
    system.ok("tokens verify")
    assert system.exported in system.read(CSS)
    assert all(system.untouched not in system.prompt(role) for role in JUDGES)


@in_loop
async def test_swatches_of_before_and_after_and_a_reject(handed):
    handed.write_tokens(systems.BASE, {**systems.PALETTE, "grey.9": token("color", "#334455")})
    handed.will_say({HARMONY: receipt(HARMONY, "REJECT")})
    async with opened(handed) as user:
        await select_change(user)
        styles = {span.style for line in user.pane.page.lines for span in line.spans}
        assert {"#1b2a33", "#334455", "#334455 on #ffffff"} <= styles
        await user.press("H")
        await user.submit(command=handed.command)
        await user.sees("Too warm.")
    assert "#334455" not in handed.read(CSS)


@in_loop
async def test_the_form_ships_nothing_that_was_edited_while_it_stood_open(handed):
    handed.change_radius()
    handed.will_say()
    async with opened(handed) as user:
        await user.press("H")
        handed.change_radius(40)
        await user.submit(command=handed.command)
        await user.sees("has changed since you opened this")


@in_loop
async def test_one_person_judges_and_ships_a_change(handed):
    handed.change_radius()
    async with opened(handed, (80, 24)) as user:
        await user.press("H")
        await user.fill(judge="Sam")
        user.app.screen.query_one("#submit").press()
        for asked in (
            *("still what the request", "keep to the design", "still mean what"),
            *("keep clear of", "hold together", "keep its place"),
            *("without guessing", "The judges approve"),
        ):
            await user.until(lambda asked=asked: asked in user.screen, settle=False)
            user.app.simulate_key("y")
        await user.sees("Handed off")
    handed.ok("tokens verify")
    assert handed.exported in handed.read(CSS)


@in_loop
async def test_the_approver_is_shown_the_difference(handed):
    handed.change_radius()
    handed.ok("tokens seal")
    handed.pass_reviews()
    async with opened(handed, (80, 24)) as user:
        await user.press("a")
        assert handed.difference in user.screen
        await user.submit()
    assert handed.gate.data["approved"]
