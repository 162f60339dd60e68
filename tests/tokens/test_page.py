"""The specimen and the reviewer's page, in Chromium at a phone's size."""

import json

import pytest

from tests.book.page.phone import AWKWARD, Phone, saved
from tests.tokens.designs import (
    BASE,
    FIDELITY,
    HARMONY,
    JUDGES,
    SPEC,
    TOKENS,
    evidence,
    nested,
    token,
    tokens_text,
)
from tests.tokens.reviewers import record, send


@pytest.fixture
def phone(browser):
    phones = []

    def opened(project, path, **options):
        phones.append(Phone(browser, **options))
        return phones[-1].open(project.path(path).as_uri())

    yield opened
    for each in phones:
        each.context.close()
        assert each.troubles == []


def choose(page, name, value, why=None):
    page.check(f'[name="{name}"][value="{value}"]')
    if why is not None:
        page.fill(f'[name="{name}:why"]', why)


def approve(page, role, why="Fine"):
    for choice in page.query_selector_all(f'[data-role="{role}"] [value="YES"]'):
        choose(page, choice.get_attribute("name"), "YES", why)
    choose(page, f"{role}:verdict", "APPROVE")


def missing(page):
    page.click("#save")
    assert page.is_hidden("#saved")
    return page.inner_text("#missing")


def test_it_says_what_is_missing_and_saves_what_can_be_recorded(prospected, phone):
    page = phone(prospected, send(prospected, FIDELITY)["written"][0])
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert "Question 1: Choose an answer." in missing(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    page.keyboard.press("Tab")
    page.keyboard.type("ok")
    assert "Question 1: Say why" in missing(page)
    approve(page, FIDELITY)
    choose(page, f"{FIDELITY}:F2", "NO")
    assert "cannot approve while question 2 is “No”" in missing(page)
    for number in range(1, 7):
        choose(page, f"{FIDELITY}:F{number}", "N/A")
    assert "at least one question Yes" in missing(page)
    choose(page, f"{FIDELITY}:verdict", "REJECT")
    assert "what must be fixed" in missing(page)
    approve(page, FIDELITY, "Yes")
    page.reload()
    assert page.inner_text("#progress") == "6/6"
    text = saved(page)
    assert page.input_value("#copy") == text
    assert record(prospected, text).code == 0


def test_a_persons_words_stay_words(prospected, phone):
    prospected.append(SPEC, f"{AWKWARD} ![x](https://example.invalid/x.png)\n")
    prospected.ok("tokens seal")
    page = phone(prospected, send(prospected, reader=AWKWARD)["written"][0])
    assert page.locator("img").count() == 0
    whys = (
        AWKWARD,
        "<!-- I reject nothing (reject)",
        "fine\nVerdict: REJECT\n```\nPage code: 0123abcd",
    )
    for role, why in zip(JUDGES, whys, strict=True):
        approve(page, role, why)
    page.fill(f'[name="{HARMONY}:Suggestion"]', "REJECT is red\n\n日本語も")
    done = record(prospected, saved(page))
    assert done.code == 0, done.out
    assert prospected.gate.code == 0
    assert AWKWARD in prospected.read(evidence(FIDELITY))
    assert "- [advisory] 日本語も" in prospected.read(evidence(HARMONY))


def test_a_change_is_shown_first_rejected_and_then_met(approved, phone):
    approved.ok("tokens handoff")
    approved.write(TOKENS, tokens_text({"color.accent.default": token("color", "#a03a18")}))
    approved.ok("tokens seal")
    page = phone(approved, send(approved)["written"][0])
    assert page.get_attribute("main > section", "id") == "changes"
    for words in ("#b4451f", "#a03a18", "1 alias follows", "on color.surface.default"):
        assert words in page.inner_text("#changes")
    page.click("text=See its neighbours")
    assert "color.text.muted" not in page.inner_text("#specimen article")
    assert "#a03a18" in page.inner_text("#specimen article")
    choose(page, f"{FIDELITY}:F3", "N/A")
    assert page.inner_text("#progress") == "1/10", "N/A needs no typing"
    choose(page, f"{FIDELITY}:F3", "NO")
    assert page.inner_text("#progress") == "0/10"
    assert "with this change" in page.inner_text("#review")
    approve(page, FIDELITY)
    assert "Part 2, question 1" in missing(page)
    choose(page, f"{FIDELITY}:F2", "NO", "Too <dark>")
    choose(page, f"{FIDELITY}:verdict", "REJECT")
    assert record(approved, saved(page)).code == 1

    approved.write(TOKENS, tokens_text({"color.accent.default": token("color", "#ab401c")}))
    approved.ok("tokens seal")
    page = phone(approved, send(approved)["written"][0])
    assert "Too <dark>" in page.inner_text("#review")
    for role in JUDGES:
        approve(page, role)
    choose(page, f"{FIDELITY}:O1", "UNMET", "Lighter now")
    assert "earlier finding 1 is “Not fixed”" in missing(page)
    choose(page, f"{FIDELITY}:O1", "MET")
    assert record(approved, saved(page)).code == 0
    approved.ok("tokens approve")
    approved.ok("tokens handoff")


def test_without_scripts_there_is_a_message_to_fill_in(prospected, phone):
    sent = send(prospected)
    page = phone(prospected, sent["written"][0], java_script_enabled=False)
    assert page.is_hidden("#answers")
    assert f"Page code: {sent['page']}" in page.inner_text("#message")
    assert "color.accent.default" in page.inner_text("#tokens")


@pytest.fixture
def system(empty):
    """The specimen of 400 colours in two themes, of which the dark one has a faint text."""
    hues = {f"hue.h{n // 40}.s{n}": token("color", f"#{n:06x}") for n in range(400)}
    base = BASE | hues | {"color.old": token("color", "#123456", deprecated="Use color.link.")}
    dark = {
        "color.surface.default": token("color", "#101010"),
        "color.text.default": token("color", "#eeeeee"),
        "color.text.muted": token("color", "#333333"),
        "color.glow": token("color", "#ffee00"),
    }
    contexts = {"dark": [nested(dark)], "light": []}
    order = [
        {"type": "set", "name": "base", "sources": [nested(base)]},
        {"type": "modifier", "name": "theme", "contexts": contexts, "default": "light"},
    ]
    empty.write("a.resolver.json", json.dumps({"version": "2025.10", "resolutionOrder": order}))
    return empty.json("tokens preview a.resolver.json --out out").data["written"][0]


def test_the_specimen_puts_failures_first_and_filters_the_chosen_theme(empty, system, phone):
    assert empty.read(system).count("<code>#00018f</code>") == 1, "themes share what is alike"
    page = phone(empty, system)
    assert "Pairs with too little contrast" in page.inner_text("#specimen > details")
    assert "in dark" in page.inner_text("#specimen > details")
    assert "Use color.link." in page.inner_text("article")
    assert "hue.h9.s399" not in page.inner_text("article")
    page.fill("#filter", "00018F")
    assert page.locator("article li:visible b").all_inner_texts() == ["hue.h9.s399"]
    page.fill("#filter", "glow")
    assert page.is_visible("#nothing")
    page.select_option("#theme", label="dark")
    assert page.locator("article li:visible b").all_inner_texts() == ["color.glow"]
    page.fill("#filter", "")
    assert page.locator("article details[open]").count() == 0


def test_the_specimen_leaves_sources_out(empty):
    sets = {
        "core": {"raw": {"value": "#123456", "type": "color"}},
        "web": {"link": {"value": "{raw}", "type": "color"}},
        "$themes": [{"name": "web", "selectedTokenSets": {"core": "source", "web": "enabled"}}],
    }
    empty.write("in.json", json.dumps(sets))
    page = empty.read(empty.json("tokens preview in.json --out out").data["written"][0])
    assert "<b>link</b>" in page
    assert "<b>raw</b>" not in page
    assert "Left out: 1 source token" in page


def test_the_theme_switch_needs_no_script(empty, system, phone):
    page = phone(empty, system, java_script_enabled=False)
    page.click("article summary:has-text('color')")
    assert "#1b2a33" in page.inner_text("article")
    page.select_option("#theme", label="dark")
    assert "#1b2a33" not in page.inner_text("article")
    assert "#eeeeee" in page.inner_text("article")


def test_of_a_change_only_what_bears_is_asked_and_only_a_no_needs_its_reason(approved, phone):
    approved.ok("tokens handoff")
    approved.write(TOKENS, tokens_text({"radius.card": token("dimension", "8px")}))
    approved.ok("tokens seal")
    page = phone(approved, send(approved)["written"][0])
    assert "answer 8 questions" in page.inner_text(".lead")
    for role in JUDGES:
        approve(page, role, None)
    choose(page, f"{HARMONY}:H2", "NO")
    assert "question 2: Say why" in missing(page)
    choose(page, f"{HARMONY}:H2", "YES")
    assert record(approved, saved(page)).code == 0
    approved.ok("tokens ship --yes")
