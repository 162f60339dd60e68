from tests.board.boards import CANVAS, FLOOD, HOME, LATE, small_board
from tests.tui.driving import in_loop, opened


@in_loop
async def test_record_an_idea_settle_its_conflict_and_draw(tmp_path):
    desk = small_board(tmp_path / "novel")
    async with opened(desk, (80, 24)) as user:
        await user.sees("✓ ready to draw")
        await user.select((HOME, LATE))
        assert "Cited by output Bible" in user.page
        await user.press("i")
        await user.submit(title="[red]Never", conflicts="early")
        await user.sees("open conflict")
        assert "[Late](late.md)" in desk.page("ideas/red-never.md")
        await user.select((HOME, "red-never / early"))
        assert "[red]Never" in user.page
        await user.press("R")
        await user.submit(keep="early", reason="It plays better")
        await user.until(desk.path(f"{HOME}/ideas/archive/red-never.md").exists)
        await user.until(lambda: user.app.screen is user.workspace)
        desk.path(CANVAS).unlink()
        await user.press("b")
        await user.sees("$ vellum board canvas")
        await user.submit()
        await user.until(desk.path(CANVAS).exists)


@in_loop
async def test_every_other_verb_has_a_form_and_an_error_shows(tmp_path):
    desk = small_board(tmp_path / "novel")
    desk.ok("board add-idea New")
    async with opened(desk) as user:
        for part, key, values in (
            ("", "S", {"type": "books", "title": "Tides"}),
            (LATE, "L", {"delta": "9 → 8", "reason": "Pace"}),
            (LATE, "M", {"keep": "early", "reason": "One"}),
            ("ideas/new.md", "x", {"reason": "Cut"}),
            ("", "y", {"reason": "Done"}),
        ):
            await user.select((HOME, part))
            await user.press(key)
            await user.submit(**values)
            await user.until(lambda: user.app.screen is user.workspace)
        actions = [entry.split(" · ")[2] for entry in desk.entries[2:]]
        assert actions == ["create", "hand edit", "merge", "relink", "archive", "sync"]
        desk.add("ideas/early.md", "[x](no.md)")
        await user.sees("✗ canvas: 1 error to mend")


@in_loop
async def test_confirm_a_flagged_idea_and_set_out_a_choice(tmp_path):
    desk = small_board(tmp_path / "novel")
    desk.ok("board add-idea New --conflicts late")
    desk.add(FLOOD, "\nIt held.\n")
    async with opened(desk, (80, 24)) as user:
        await user.select((HOME, LATE))
        assert "A source has changed" in user.page
        await user.press("K")
        await user.submit(reason="Still so")
        await user.until(lambda: user.app.screen is user.workspace)
        assert list(desk.ok("board check")["changed_sources"]) == ["early"]
        await user.select((HOME, "new / late"))
        await user.press("O")
        await user.submit()
        await user.until(desk.path(f"{HOME}/output/choice.md").exists)
