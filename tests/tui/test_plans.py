import pytest

from tests.plan.plans import COVERAGE, OUT, PLAN, Workshop
from tests.tokens.designs import FOLDER, JUDGES, PROSPECTS
from tests.tui.driving import in_loop, opened


@pytest.fixture
def shop(tmp_path):
    project = Workshop(tmp_path / "shop")
    project.write_plan()
    project.ok(f"plan start {PLAN} --request Greet.")
    return project


@in_loop
async def test_run_the_panel_approve_and_hand_off(shop):
    shop.critics_will_say()
    async with opened(shop, (80, 24)) as user:
        await user.sees("$ vellum plan gate")
        await user.press("m")
        await user.submit(command=shop.critic)
        await user.until(lambda: "vellum plan approve" in user.page)
        await user.until(lambda: user.app.screen is user.workspace)
        await user.press("a")
        await user.sees("Strategy: test-suite")
        await user.submit()
        await user.sees("✓ ready to hand off")
        await user.press("h")
        await user.submit()
        await user.until(shop.path(f"{OUT}/tasks.json").exists)


@in_loop
async def test_tasks_critics_and_generation_then_an_override(shop):
    shop.review(COVERAGE, "REJECT")
    shop.replace(PLAN, "Write the greeting", "Write [red]the greeting")
    shop.ok("plan seal")
    async with opened(shop) as user:
        for part, text in (
            ("tasks", "Wave 1 · side by side 1 Write [red]the greeting"),
            ("log", "gen 1 sealed"),
            (COVERAGE, "Too warm."),
        ):
            await user.select((PLAN, part))
            assert text in user.page
        assert "$ vellum plan gate --run 1" in user.screen
        await user.press("p")  # Only a design has a specimen.
        assert user.app.screen is user.workspace
        await user.press("U")
        await user.submit()
        await user.sees("ended UNVERIFIED")
        assert "approve" not in user.lines[-1]
    shop.assert_shut("plan.transition")


@in_loop
async def test_a_plan_is_started_from_a_design(tmp_path):
    shop = Workshop(tmp_path / "shop")
    shop.write_design()
    shop.ok(f"tokens start {FOLDER} --request Ferry.")
    shop.pass_reviews((*PROSPECTS, *JUDGES))
    shop.ok("tokens approve")
    shop.ok("tokens handoff")
    async with opened(shop) as user:
        await user.press("N")
        await user.submit(name="site", request="Build it.")
        await user.sees("recon")
    assert f"{FOLDER}/tokens.json" in shop.read(shop.state["plan"])


@in_loop
async def test_beside_a_book_the_tab_shows_its_own_command(book):
    book.ok("plan start site --request x")
    async with opened(book) as user:
        for _ in range(2):
            await user.press("8")
            await user.sees("$ vellum plan gate")
            await user.press("1")
            assert "vellum plan gate" not in user.screen


@in_loop
async def test_a_plan_is_started_from_an_empty_folder(empty):
    async with opened(empty, (80, 24)) as user:
        assert "Start an agent team" in user.screen
        await user.press("N")
        await user.submit(name="search", request="Add a search page.")
        await user.sees("feasibility-critic")
    assert empty.ok("status")["plans"]


@in_loop
async def test_a_form_acts_on_its_own_run_when_a_merge_gave_two_the_same_number(shop, tmp_path):
    branch = Workshop(tmp_path / "branch")
    branch.ok("plan start other --request Wave.")
    for path, content in branch.snapshot().items():
        if content is not None and not shop.path(path).exists():
            shop.write(path, content)
    async with opened(shop) as user:
        oldest = [row for row in user.pane.table.rows if not row.part][-1]
        await user.select((oldest.item, ""))
        await user.press("D")
        await user.submit()
        declined = [row.item for row in user.pane.table.rows if not row.part and row.ok is None]
    assert declined == [oldest.item]
