import pytest

from tests.tokens.designs import (
    FIDELITY,
    FOLDER,
    HARMONY,
    OUT,
    PROSPECTS,
    SPEC,
    TOKENS,
    Studio,
    receipt,
    token,
    tokens_text,
)
from tests.tui.driving import in_loop, opened


@pytest.fixture
def studio(tmp_path):
    project = Studio(tmp_path / "studio")
    project.write_design()
    return project


@pytest.fixture
def assayed(studio):
    studio.ok(f"tokens start {FOLDER} --request Ferry.")
    studio.pass_reviews((*PROSPECTS, FIDELITY))
    return studio


@in_loop
async def test_run_the_panel_approve_and_hand_off(assayed):
    assayed.will_say()
    async with opened(assayed, (80, 24)) as user:
        await user.sees("hand-off: 2 checks to pass")
        await user.press("h")
        await user.submit()
        await user.sees("has not approved")
        assert not assayed.path(OUT).exists()
        await user.press("escape")
        await user.until(lambda: user.app.screen is user.workspace)
        await user.press("m")
        await user.submit(command=assayed.command)
        await user.until(lambda: "vellum tokens approve" in user.page)
        await user.until(lambda: user.app.screen is user.workspace)
        await user.press("a")
        await user.sees("Lamplight on grey water")
        await user.submit()
        await user.sees("✓ ready to hand off")
        await user.press("h")
        await user.submit(to="css")
        await user.until(assayed.path(f"{OUT}/tokens.css").exists)


@in_loop
async def test_swatches_contrast_receipts_and_rounds(assayed):
    assayed.record(HARMONY, receipt(HARMONY, "REJECT"))
    assayed.write(TOKENS, tokens_text({"color.text.[red]x": token("color", "#777")}))
    async with opened(assayed) as user:
        assert "rejected round 1" in user.screen
        await user.select((FOLDER, "tokens"))
        assert "✗ 4.47 / 4.5 color.text.[red]x" in user.page
        assert "#b4451f" in {span.style for line in user.pane.page.lines for span in line.spans}
        await user.select((FOLDER, HARMONY))
        for text in ("round 1 · REJECT Sam · attested", "✗ H2", "Too warm."):
            assert text in user.page


@in_loop
async def test_an_approval_is_of_what_was_shown(assayed):
    assayed.pass_reviews((HARMONY, "rigor-critic"))
    async with opened(assayed) as user:
        await user.press("a")
        assayed.revise()
        assayed.pass_reviews()
        await user.submit()
        await user.sees("has changed since")
    assert assayed.state["status"] == "awaiting-user"


@in_loop
async def test_open_a_run_and_seal_an_edit(studio):
    async with opened(studio) as user:
        await user.sees("no run yet")
        await user.press("n")
        await user.submit(request="Ferry.")
        await user.sees("prospecting")
        studio.append(SPEC, "More.\n")
        await user.until(lambda: "seal of design-spec.md is broken" in user.page)
        await user.press("s")
        await user.submit()
        await user.until(lambda: "is broken" not in user.page)
