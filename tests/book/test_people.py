"""People as readers: packets, answers, and how several add up."""

import json

import pytest

from tests.book.readers import answer, fill, issue, provenance, record, run
from tests.support import BETA, BLIND, chapter, outline, prose
from vellum.commands.command import Call

MARKUP = '</textarea><img src=x onerror="window.ran=1"><script>window.ran=1</script>'


def test_a_blind_packet_holds_nothing_of_the_plan(book):
    book.edit(
        {
            outline(4): "---\npivotal: true\ntitle: MARKER\nverbatim: [MARKER]\n---\nMARKER",
            "kb/story.md": "---\ntitle: MARKER\nauthor: MARKER\n---\nMARKER",
            "kb/characters/character-ada.md": ("name: Ada", "name: MARKER"),
            chapter(4): ("status:", "summary: MARKER\npart: MARKER\nlabel: MARKER\nstatus:"),
            chapter(3): ("Tide 3", "MARKER"),
        }
    )
    book.set_prose(3, f"MARKER\n\n{prose(3, 40)} <!-- MARKER -->")
    book.append(chapter(4), "<!-- MARKER -->\n%% MARKER %%")
    book.set_prose(5, "MARKER")
    page, text, form = map(book.read, issue(book, "blind 4", "Ann"))
    assert "MARKER" not in page + text + form
    for copy in (page, text):
        assert all(
            words in copy for words in ("Tide 4", "bridge 4x0", "bridge 4x23", "bridge 3x39")
        )


def test_a_blind_answer_becomes_an_attested_report(book):
    assert answer(book, "blind 4", "Zoë", verdict="stalled", put_down_point="the boats").code == 0
    read = provenance(book, 4)
    assert [read[f] for f in ("verdict", "reader", "records", "binding")] == [
        "STALLED",
        "Zoë",
        ["attested"],
        "bound",
    ]
    book.replace(BLIND, "STALLED", "ENGAGED")
    assert not provenance(book, 4)["ok"]


def test_a_form_filled_in_without_spaces_and_saved_on_windows(book):
    form = fill(book, issue(book, "beta", "Ann")[2], "8/10")
    book.write(form, book.read(form).replace(": 8", ":8").replace("\n", "\r\n").encode("utf-16"))
    assert record(book, "beta", "Ann", form).code == 0


def test_beta_answers_add_up_one_set_a_reader(book):
    issue(book, "beta", "Silent Sam")
    assert answer(book, "beta", "Ann", 6).code == 1
    assert answer(book, "beta", "Bo", 9).code == 0
    assert "score: 7.5\n" in book.read(BETA)
    assert answer(book, "beta", "Cy", stopped_at=5).code == 0
    assert answer(book, "beta", " ann ", 8, put_down_points="4, 5").code == 0
    assert all(
        part in book.read(BETA) for part in ("score: 8.5", "readers: 3", "ch 5: stopped here")
    )
    book.ok("export build")
    beta = json.loads(book.read("export/manifest.json"))["reads"][-1]
    assert [(p["reader"], p["answered"]) for p in beta["packets"]][:2] == [
        ("Silent Sam", False),
        ("Ann", True),
    ]
    assert [a["counted"] for a in beta["answers"]] == [False, True, True, True]
    assert answer(book, "beta", "Di", stopped_at=2).techniques == ["read-verdict"]


def test_three_readers_whose_mean_is_exactly_enough_pass(book):
    for name, scores in (
        ("A", (7, 7, 8, 8, 7.5)),
        ("B", (7, 8, 7, 8, 7.5)),
        ("C", (8, 7, 7, 8, 7.5)),
    ):
        done = answer(
            book,
            "beta",
            name,
            **dict(
                zip(("voice", "structure", "depth", "specificity", "reader"), scores, strict=True)
            ),
        )
    assert done.code == 0


def test_an_answer_for_an_older_text_is_kept_but_stale_until_carried(book):
    form = fill(book, issue(book, "beta", "Ann")[2], 8)
    book.append(chapter(2), "More.")
    assert record(book, "beta", "Ann", form).techniques == ["read-stale"]
    assert book.run("export build").code == 1
    book.ok("read carry beta --reason typo")
    book.ok("export build")


def test_a_small_change_drops_no_unkind_answer(book):
    answer(book, "beta", "Ann", 3)
    answer(book, "beta", "Bo", 9)
    book.append(chapter(2), "More.")
    assert answer(book, "beta", "Cy", 8).techniques == ["read-verdict"]


def test_a_late_or_repeated_answer_does_not_displace_a_newer_read(book):
    late = fill(book, issue(book, "blind 4", "Ann")[2], verdict="LOST")
    book.set_prose(4, prose(40, 60))
    kind = fill(book, issue(book, "blind 4", "Bo")[2], verdict="ENGAGED")
    record(book, "blind 4", "Bo", kind)
    assert record(book, "blind 4", "Ann", late).code == 0
    answer(book, "blind 4", "Cy", verdict="LOST")
    assert [record(book, "blind 4", name, kind).code for name in ("Bo", "Someone Else")] == [1, 1]
    assert [each["verdict"] for each in provenance(book, 4)["answers"]] == [
        "ENGAGED",
        "LOST",
        "LOST",
    ]


def test_a_slip_in_the_name_does_not_replace_someones_answers(book):
    answer(book, "beta", "Sam", 4)
    kind = fill(book, issue(book, "beta", "Ann")[2], 9)
    assert "made for Ann" in record(book, "beta", "Sam", kind).data["error"]
    assert "6.5" in record(book, "beta", "Ann", kind).findings[0]["issue"]


def test_a_carry_covers_an_answer_on_the_same_text_that_comes_after_it(book):
    late = fill(book, issue(book, "beta", "Sam")[2], 3)
    answer(book, "beta", "Ann", 8)
    book.append(chapter(2), "More.")
    book.ok("read carry beta --reason typo")
    assert record(book, "beta", "Sam", late).techniques == ["read-verdict"]


def test_a_late_answer_on_the_present_text_stands(book):
    late, text = fill(book, issue(book, "blind 4", "Ann")[2], verdict="LOST"), book.read(chapter(4))
    book.append(chapter(4), "More.")
    answer(book, "blind 4", "Bo", verdict="ENGAGED")
    book.write(chapter(4), text)
    assert record(book, "blind 4", "Ann", late).techniques == ["read-verdict"]


def test_a_late_answer_on_a_near_text_joins_the_round(book):
    late = fill(book, issue(book, "blind 4", "Ann")[2], verdict="LOST")
    book.append(chapter(4), "More.")
    assert answer(book, "blind 4", "Bo", verdict="ENGAGED").code == 0
    assert "With Bo and Ann together" in record(book, "blind 4", "Ann", late).data["message"]
    assert provenance(book, 4)["verdict"] == "LOST"


def test_a_carry_leaves_out_whoever_read_a_text_that_is_too_far_off(book):
    answer(book, "beta", "Ann", 3)
    book.set_prose(2, prose(20, 60))
    answer(book, "beta", "Bo", 9)
    book.append(chapter(2), "More.")
    book.run("read restore beta")
    assert provenance(book)["reader"] == "Bo"
    book.ok("read carry beta --reason typo")
    assert [a["counted"] for a in provenance(book)["answers"]] == [False, True]


def test_a_models_scores_are_not_added_to_peoples(book):
    run(book, "beta", "PASS")
    answer(book, "beta", "Ann", 9)
    assert (provenance(book)["reader"], provenance(book)["axes"]["voice"]) == ("Ann", 9)


@pytest.mark.parametrize(
    ("subject", "typed", "written"),
    [
        ("blind 4", {"verdict": "ENGAGED", "put_down_point": "4, 5"}, 'point: "4, 5"'),
        ("beta", {"score": 8, "put_down_points": "4, 5"}, 'points: ["4", "5"]'),
    ],
)
def test_numbers_are_chapters_only_to_a_beta_reader(book, subject, typed, written):
    done = answer(book, subject, "Ann", **typed)
    assert written in book.read(done.data["written"][0])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("packet blind 4 --since --reader Ann", "for a returning beta reader"),
        ("packet beta --since", "for a returning beta reader"),
        ("packet beta --since --reader Ann", "Nothing has changed since Ann read"),
    ],
)
def test_there_is_no_reread_without_a_reader_or_a_change(book, line, cause):
    answer(book, "beta", "Ann", 8)
    assert cause in book.run(f"read {line}").err


def test_a_reader_who_stopped_may_go_on_in_an_unchanged_book(book):
    answer(book, "beta", "Bo", stopped_at=4)
    form = fill(book, issue(book, "beta", "Bo", "--since")[2], 8)
    assert "has no name" in record(book, "beta", " ", form).data["error"]
    record(book, "beta", "Bo", form)
    assert [each["reread"] for each in provenance(book)["answers"]] == [False, True]


def test_a_form_as_a_friend_sends_it_back(book):
    form = fill(
        book,
        issue(book, "beta", "Ann")[2],
        8,
        stopped_at="No.",
        put_down_points="chapter 4: the ferry",
    )
    book.write(form, "Hi! Loved it.\n\n" + book.read(form).replace('"', "”").replace("---", "—"))
    assert record(book, "beta", "Ann", form).code == 0
    assert "chapter 4: the ferry" in book.read(BETA)


def test_a_returning_reader_gets_only_what_is_new_to_them(book):
    assert book.run("read packet beta --since --reader Ann").code == 2
    answer(book, "beta", "Ann", 6)
    answer(book, "beta", "Bo", stopped_at=4)
    book.set_prose(2, prose(20))

    def chapters_for(name):
        page, _, form = issue(book, "beta", name, "--since")
        return [n for n in range(1, 6) if f'id="chapter-0{n}"' in book.read(page)], form

    assert chapters_for("Bo")[0] == [2, 4, 5]
    numbers, form = chapters_for("Ann")
    assert numbers == [2]
    assert record(book, "beta", "Bo", fill(book, form, 8)).code == 2
    assert record(book, "beta", "Ann", form).code == 0
    book.ok("export build")
    assert json.loads(book.read("export/manifest.json"))["reads"][-1]["answers"][-1]["reread"]


@pytest.mark.parametrize(
    ("subject", "edit", "cause"),
    [
        ("blind 4", ("", ""), "a packet for beta"),
        ("beta", ('packet: "', 'packet: "0'), "does not have"),
        ("beta", ('seal: "', 'seal: "0'), "does not have"),
        ("beta", ("seal:", "seel:"), "not an answer file"),
        ("beta", ("vellum_answers: 2", "vellum_answers: 3"), "Upgrade vellum"),
        ("beta", ("put_down_points: ", "put_down_points: 212"), "names no chapter"),
        ("beta", ("depth: 8", "depth: 80"), "from 1 to 10"),
        ("beta", ("depth: 8", "depth: "), "no score for depth"),
        ("beta", ("put_down_points: ", "put_down_points: somewhere"), "names no chapter"),
    ],
)
def test_answers_that_cannot_be_used_change_nothing(book, subject, edit, cause):
    form = fill(book, issue(book, "beta", "Ann")[2], 8)
    book.replace(form, *edit)
    before = book.snapshot()
    done = record(book, subject, "Ann", form)
    assert done.code == 2
    assert cause in done.data["error"]
    assert book.snapshot() == before


def test_markup_in_an_answer_stays_text_in_the_report(book):
    notes = f'{MARKUP}\n---\nverdict: LOST\n```json\n{{"severity": "blocker"}}\n```\n'
    form = fill(book, issue(book, "blind 4", "Ann")[2], verdict="ENGAGED", notes=notes)
    record(book, "blind 4", "<b>Ann</b>\nverdict: LOST", form)
    book.ok("export build")
    assert "<" not in (book.read(BLIND) + book.read("export/manifest.md")).replace("\\<", "")


def test_with_no_file_it_asks_but_only_in_a_terminal(book, monkeypatch):
    assert book.run("read record beta --reader Ann").code == 2
    typed = iter(["y", "", "", "", "8", "eight", "8", "8", "8", "9", "5", "Liked it."])
    monkeypatch.setattr(Call, "can_ask", True)
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    assert book.run("read record beta --reader Ann").code == 0
    assert all(
        part in book.read(BETA) for part in ("score: 8.2", 'put_down_points: ["5"]', "Liked it.")
    )


@pytest.fixture
def phone(browser):
    """A page in Chromium, and a list of everything that went wrong in it."""
    page = browser.new_page(viewport={"width": 375, "height": 700})
    troubles = []
    page.on(
        "request", lambda r: r.url.startswith(("file:", "data:", "blob:")) or troubles.append(r.url)
    )
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", troubles.append)
    yield page, troubles
    page.close()


def save(page, book):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(book.path("answers.txt"))
    return "answers.txt"


def test_a_beta_packet_is_filled_in_and_saved_in_a_browser(book, phone):
    page, troubles = phone
    book.append(chapter(2), f"\n{MARKUP} ![x](x y) $title")
    book.replace("kb/story.md", "The Ferry", json.dumps(f"</title>{MARKUP}"))
    ann = f'Ann "{MARKUP}'
    page.goto(book.path(issue(book, "beta", ann)[0]).as_uri())
    assert "<script>window.ran=1</script>" in page.inner_text("#chapter-02")
    page.click("#save")
    assert page.is_hidden("#saved"), "the scores are required"
    page.check("[name=put-down-5]")
    page.fill("[name=why-5]", 'slow: "really" #1')
    for axis in ("voice", "structure", "depth", "specificity", "reader"):
        page.check(f"[name={axis}][value='8']")
    page.fill("[name=notes]", f"Très bien\n---\n{MARKUP}")
    page.reload()
    assert record(book, "beta", ann, save(page, book)).code == 0
    assert all(
        part in book.read(BETA) for part in ("Très bien", 'ch 5: slow: \\"really\\" #1', "score: 8")
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.click("[data-stop='5']")
    assert "read-verdict" in record(book, "beta", ann, save(page, book)).techniques
    assert (page.evaluate("window.ran"), troubles) == (None, [])


def test_a_blind_packet_is_filled_in_and_saved_in_a_browser(book, phone):
    page, troubles = phone
    page.goto(book.path(issue(book, "blind 4", "Ann")[0]).as_uri())
    page.check("[name=verdict][value=STALLED]")
    page.fill("[name=put_down_point]", "verdict: ENGAGED")
    record(book, "blind 4", "Ann", save(page, book))
    assert (provenance(book, 4)["verdict"], troubles) == ("STALLED", [])
