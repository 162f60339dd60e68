"""The reading page's questions, and the file that it saves."""

import re

from tests.book.page.phone import go_to, mark, remarks, saved, so_far, tap, tool
from tests.book.readers import issue
from vellum.desks.book.reads.remarks import remarks_in

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw Error('refused'); } })"


def fields(text):
    return dict(re.findall(r'(?m)^(\w+): "(.*)"$', text))


def overall(page, score):
    page.check("[name=_scoring][value=overall]")
    page.check(f"[name=overall][value='{score}']")


def test_two_tabs_add_to_each_other(book, phone):
    first = phone.packet(book)
    second = phone.open(first.url)
    overall(first, 8)
    tap(first, "1x5")
    mark(first, "loved")
    second.fill("[name=notes]", "From the second tab.")
    tap(second, "2x5")
    mark(second, "bored")
    first.wait_for_selector("mark.bored")
    texts = [saved(first), saved(second)]
    for text in texts:
        assert fields(text)["overall"] == "8"
        assert text.endswith("---\nFrom the second tab.\n")
        assert [remark.kind for remark in remarks_in(text, "")] == ["loved", "bored"]
    assert fields(texts[0])["copy"] == fields(texts[1])["copy"]
    tap(second, "1x5")
    second.get_by_role("button", name="Remove").tap()
    first.wait_for_selector("mark.loved", state="detached")


def test_scores_outlast_stopping_and_a_reload_and_unticking_undoes_the_stop(book, phone):
    page = phone.packet(book)
    overall(page, 9)
    page.check("[name=put-down-2]")
    page.click("[data-stop='2']")
    page.reload()
    stopped = fields(saved(page))
    assert (stopped["stopped_at"], stopped.get("overall")) == ("2", None)
    page.uncheck("[name=put-down-2]")
    page.reload()
    text = saved(page)
    assert fields(text)["overall"] == "9"
    assert not re.search("stopped_at|put_down", text)


def test_a_reason_whose_box_is_unticked_goes_as_a_note_and_the_page_says_so(book, phone):
    page = phone.packet(book)
    page.check("[name=put-down-2]")
    page.fill("[name=why-2]", "A typo near the end.")
    page.uncheck("[name=put-down-2]")
    page.reload()
    assert "as a plain note" in page.inner_text("#chapter-02 .margin")
    text = so_far(page)
    [note] = remarks_in(text, "")
    assert (note.kind, note.page, note.text) == ("note", "chapter-02", "A typo near the end.")
    assert "put_down" not in text


def test_a_score_is_cleared_by_its_button_or_by_a_second_tap(book, phone):
    page = phone.packet(book, "blind 4")
    page.check("[name=verdict][value=ENGAGED]")
    for axis in ("voice", "depth", "reader"):
        page.tap(f"[name={axis}][value='6']")
    page.get_by_label("Clear the score for voice").tap()
    page.tap("[name=depth][value='6']")
    page.reload()
    assert {"voice", "depth", "reader"} & set(fields(saved(page))) == {"reader"}


def test_a_reaction_is_no_put_down_and_can_be_taken_back(book, phone):
    page = phone.packet(book)
    page.tap("[name=_felt-1][value=Slow]")
    page.fill("[name=_reaction-1]", "but I like Ada")
    for _ in range(2):
        page.tap("[name=_felt-2][value=Good]")
    text = so_far(page)
    [reaction] = remarks_in(text, "")
    assert (reaction.kind, reaction.page) == ("reaction", "chapter-01")
    assert reaction.text == "Slow: but I like Ada"
    assert "put_down" not in text


def test_what_is_sent_so_far_has_no_verdict_and_is_in_the_last_file_too(book, phone):
    page = phone.packet(book, "beta", "--question", 'Is "<b>Ada</b>" real?')
    assert fields(so_far(page))["so_far"] == "yes"
    overall(page, 8)
    page.get_by_label('Is "<b>Ada</b>" real?').fill("Very.")
    go_to(page, "chapter-03")
    tool(page, "Questions")
    early = saved(page, "#answers [data-act=soFar]")
    assert set(fields(early)) == {"packet", "seal", "copy", "saved", "so_far"}
    assert fields(early)["so_far"] == "3"
    [answer] = remarks_in(early, "")
    assert (answer.question, answer.text) == ('Is "<b>Ada</b>" real?', "Very.")
    last = saved(page)
    assert remarks_in(last, "") == [answer]
    assert "so_far" not in last
    assert fields(last)["saved"] > fields(early)["saved"]


def test_without_scripts_the_cover_promises_nothing_and_the_questions_are_text(book, phone_with):
    page = phone_with(java_script_enabled=False).packet(book, "beta", "--question", "Why <Ada>?")
    cover = page.inner_text("#cover")
    assert "cannot keep your place" in cover
    assert not re.search("keeps your place|Tap a sentence", cover)
    assert page.locator("button:visible, input:visible, textarea:visible").count() == 0
    assert "Why <Ada>?" in page.inner_text("#message")


def test_without_storage_the_cover_says_so_and_marks_can_still_be_saved(book, phone):
    phone.context.add_init_script(NO_STORAGE)
    page = phone.packet(book)
    cover = page.inner_text("#cover")
    assert "keeps nothing" in cover
    assert "keeps your place" not in cover
    assert page.is_visible("#message")
    tap(page, "1x5")
    mark(page, "loved")
    assert [remark.kind for remark in remarks(page)] == ["loved"]


def test_storage_that_fills_up_is_told_of_and_loses_nothing(book, phone):
    page = phone.open(book.path(issue(book, "beta", "Ann")[0]).as_uri())
    assert "keeps your place" in page.inner_text("#cover")
    assert page.is_hidden("#message")
    tap(page, "1x5")
    mark(page, "loved")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw Error('full'); }; }")
    tap(page, "2x5")
    mark(page, "bored")
    assert "Nothing is kept" in page.inner_text("#bar")
    assert [remark.kind for remark in remarks(page)] == ["loved", "bored"]
