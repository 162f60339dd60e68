from tests.support import posix_only
from tests.team.designs import DESIGN, WORKER
from tests.tui.driving import in_loop, opened

CLASH = {"tasks": "proposals: {worker.model: opus}", "profiles": "proposals: {worker.model: haiku}"}


async def act(user, key, until, **values):
    await user.press(key)
    await user.submit(**values)
    await user.until(until)
    while user.app.screen is not user.workspace:
        await user.press("escape")


@posix_only
@in_loop
async def test_from_lenses_to_a_promoted_skill_and_its_gate(shop):
    shop.edit({"names.txt": "Ada", "accepted.txt": ""})
    async with opened(shop, (80, 24)) as user:
        await act(user, "m", lambda: "in conflict" in user.page, command=shop.reviewer(**CLASH))
        await act(user, "c", lambda: "It is for you" in user.page, lens="profiles")
        await act(user, "a", lambda: "Run vellum team emit" in user.page)
        await act(user, "h", lambda: "Finish name-check" in user.page)
        assert shop.path(WORKER).exists()
        shop.tick()
        user.workspace.reload()  # The form is made from what the app has seen.
        await user.settle()
        await user.select((DESIGN, "gap name-check"))
        await act(user, "P", lambda: "promoted" in user.page)
        await user.select((DESIGN, "gates"))
        await act(user, "g", lambda: user.page.count("passed") == 2)
        shop.append(DESIGN, "# more\n")
        await user.sees("edited since approval")


@in_loop
async def test_a_half_saved_design_is_a_finding_and_a_team_can_be_started(shop):
    shop.write(DESIGN, "project: [")
    async with opened(shop) as user:
        assert "not valid YAML" in user.page
        await act(user, "T", shop.path(".claude/team-forge/two/design.yaml").exists, name="two")
        await user.sees("✗ two")


@in_loop
async def test_an_approval_is_of_the_design_that_was_shown(shop):
    async with opened(shop) as user:
        await user.press("a")
        shop.append(DESIGN, "# more\n")
        before = shop.snapshot()
        await user.submit(waiver="I have read it.")
        await user.sees("changed")
    assert shop.snapshot() == before
