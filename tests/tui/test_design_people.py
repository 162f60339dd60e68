"""A person's review of a design, from the Design tab."""

import re

from tests.tokens.designs import FOLDER, PROSPECTS, Studio
from tests.tokens.reviewers import message
from tests.tui.driving import in_loop, opened


@in_loop
async def test_write_a_page_and_record_its_answers(tmp_path):
    studio = Studio(tmp_path / "studio")
    studio.write_design()
    studio.ok(f"tokens start {FOLDER} --request Ferry.")
    studio.pass_reviews(PROSPECTS)
    async with opened(studio, (80, 24)) as user:
        await user.press("w")
        await user.submit(reader="Ann")
        await user.sees("export/tokens-review")
        [page] = studio.path("export/tokens-review").glob("*-ann-*.html")
        code = re.search('data-packet="(.*?)"', page.read_text(encoding="utf-8"))[1]
        studio.desk.write("answers.txt", message({"page": code}))
        await user.press("escape")
        await user.until(lambda: user.app.screen is user.workspace)
        await user.sees("design · assay")
        await user.press("r")
        await user.submit(file=str(studio.desk.path("answers.txt")))
        await user.until(lambda: "vellum tokens approve" in user.page)
    assert studio.gate.data["receipts"][-1]["reader"] == "Ann"
