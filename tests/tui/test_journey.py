"""The real novel, from findings to an EPUB, and the three faces side by side."""

import re
import zipfile

import pytest

from tests.book.readers import proving
from tests.support import AXES
from tests.tui.driving import in_loop, opened, script
from vellum.desks.book.reads.subject import BETA, Subject

SCORES = dict.fromkeys(("voice", "structure", "depth", "specificity", "reader"), 8)


def open_rows(user):
    return [row for row in user.pane.table.rows if not row.is_dismissed]


@in_loop
async def test_from_findings_and_no_reads_to_an_epub(hound, tmp_path, monkeypatch):
    book, clean = hound("faults"), hound()
    # The author's editor, in which they mend whichever file the app opens.
    mend = f"""
opened = Path(sys.argv[1])
shutil.copy({str(clean.root)!r} / opened.relative_to({str(book.root)!r}), opened)
"""
    monkeypatch.setenv("EDITOR", script(tmp_path, "mend", mend))
    model = script(
        tmp_path, "model", f"print('---\\nverdict: ENGAGED\\naxes: {AXES}\\n---'); {proving()}"
    )

    async with opened(book, (80, 24)) as user:
        assert "export: 17 things to do" in user.screen
        await user.press("6", "x")
        assert user.app.screen is user.workspace
        assert user.pane.query_one("#export").disabled

        await user.press("3", "slash")
        await user.type("selden died")
        await user.press("enter", "d")
        await user.submit(reason="He is seen as a body.")
        assert "export: 16 things to do" in user.screen
        await user.press("escape")

        await user.press("2")
        await user.select(9)
        await user.press("t", "enter")
        await user.press("4")
        await user.select("promise-the-lawsuit")
        await user.press("c")
        await user.submit(status="abandoned")
        await user.press("1")
        while "blind report" not in user.workspace.snapshot.status.steps[0].issue:
            before = user.workspace.snapshot.status.steps
            in_the_prose = before[0].finding.technique == "outline-verbatim-missing"
            await user.press(*(("enter", "g", "e", "1") if in_the_prose else ("e",)))
            assert user.workspace.snapshot.status.steps != before

        await user.press("enter")
        assert user.pane.table.selected.read.subject == Subject(12)
        await user.press("M")
        await user.submit(command=model)
        await user.sees("Blind: 2 of 2 hold")

        await user.select(BETA)
        await user.press("p")
        await user.submit(name="Sam")
        assert "work/packets/beta-sam-" in user.screen
        await user.press("escape")
        assert "Sam sent" in user.screen
        [form] = book.path("work/packets").glob("*-answers.md")
        answers = form.read_text(encoding="utf-8")
        for axis in SCORES:
            answers = answers.replace(f"\n{axis}:", f"\n{axis}: 8", 1)
        returned = tmp_path / "Sam's answers.txt"
        returned.write_text(answers, encoding="utf-8")
        await user.press("r")
        await user.submit(name="Sam", file=returned)
        await user.sees("How far to the end")
        await user.press("escape")

        await user.press("1")
        assert "ready to export" in user.screen
        await user.press("enter", "x")
        await user.submit()
        assert "$ vellum export build --epub" in user.screen
        await user.press("escape")
        await user.sees("Still current")

    assert zipfile.ZipFile(book.path("export/manuscript.epub")).testzip() is None
    assert book.run("export verify").code == 0
    assert "He is seen as a body." in book.read("export/manifest.md")


@pytest.mark.parametrize("overlay", ["faults", "reports"])
@in_loop
async def test_the_app_the_command_and_the_json_agree(hound, overlay):
    book = hound(overlay)
    status, readiness, text = book.ok("status"), book.json("readiness"), book.run("status").out
    before = book.snapshot()
    async with opened(book) as user:
        [verdict] = re.findall(r"Export: (\d+ things to do)", text)
        for fact in (
            status["title"],
            f"{status['words']:,} words",
            verdict,
            *(gate["summary"] for gate in status["gates"].values()),
        ):
            assert fact in user.screen
            assert fact in text
        for step in status["next"][:3]:
            assert step["issue"].replace("`", "") in user.screen or len(step["issue"]) > 85
            assert step["issue"] in text
        for check in readiness.data["checks"]:
            mark = ("✓" if check["done"] else "–") if check["ok"] else "✗"
            assert f"{mark} {check['title']}" in user.screen

        await user.press("2")
        for counted in book.json("wordcount").data["chapters"]:
            [row] = [line for line in user.lines if line[2:5].strip() == str(counted["number"])]
            assert f" {counted['words']:,} " in row

        await user.press("3")
        shown = [row.finding.to_json() for row in open_rows(user)]
        told = readiness.data["findings"] + book.json("wordcount").data["findings"]
        assert {str(finding) for finding in shown} == {str(finding) for finding in told}

        await user.press("5")
        for read in book.json("provenance").data["reads"]:
            await user.select(Subject(read["chapter"]))
            facts = read["verdict"], read["reader"], read["date"], read["binding"], *read["records"]
            assert all(fact in user.page for fact in facts if fact)
            assert ("· holds" in user.page) == read["ok"]
        await user.press("4", "6")
    assert book.snapshot() == before
