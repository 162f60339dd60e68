"""What must hold for any input to the parsers and editors that vellum wrote."""

import json
import re
from contextlib import suppress
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from tests.tokens.designs import receipt
from tests.toughness.damage import ODD_TEXT, ODD_TOML, ODD_YAML
from vellum.agents.hosts.claude.host import HOST
from vellum.core.checks.errors import VellumError
from vellum.core.formats import tomlfile
from vellum.core.formats.document import parse_document
from vellum.core.formats.editing import new_document, with_fields
from vellum.core.formats.lists import add_items
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.text.decoding import Text, decode
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.reads import reply
from vellum.desks.book.reads.assessment import opens_gate
from vellum.desks.book.reads.report import load_report, stamp_flaws
from vellum.desks.book.reads.subject import BETA, Subject
from vellum.review.rounds.receipts import APPROVE, parse_receipt

NOWHERE = Path(__file__).with_name("no-such-folder")
_ODD = [piece for piece in ODD_TEXT if len(piece) < 20 and "\0" not in piece]


def made_of(*pieces, most=12):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


@st.composite
def noisy(draw, text):
    """The text with odd characters put in, and none taken out."""
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(made_of(*_ODD, most=3)) + text[at:]
    return text


_LAYOUTS = (
    *(value for value in ODD_YAML if len(value) < 20),
    *(
        "😀 é",
        "[😀, é]",
        "\n- a\n- 😀",
        "\n  - a # item\n  - b",
        "[a,\n  b,\n]",
        ">-\n  a\n\n  b\n",
    ),
    *(
        "\n  owner: a",
        "{owner: 😀}",
        "[[a]]",
        "&x a",
        "'it''s'",
        "a\n  b",
        "\n- |\n  a",
        "\n- k: v",
    ),
)


@st.composite
def documents(draw):
    """Each field has a comment above it and may have one beside it."""
    names = draw(st.lists(st.sampled_from(("a", "B", "c_d", "'e'")), unique=True, min_size=1))
    layouts, beside = st.sampled_from(_LAYOUTS), made_of(" # beside", most=1)
    rows = (f"# above {name}\n{name}: {draw(layouts)}{draw(beside)}\n" for name in names)
    text = f"---\n{''.join(rows)}# last\n---\nThe body.\n"
    newline, encoding = (
        draw(st.sampled_from(("\n", "\r\n", "\r"))),
        draw(st.sampled_from(("utf-8", "utf-16"))),
    )
    return text.replace("\n", newline).encode(encoding)


def assert_only_that_field_changed(old, new, name):
    before, after = (parse_document(decode(data, "a.md"), "a.md") for data in (old, new))
    assert {**before.fields, name: None} == {**after.fields, name: None}
    assert (after.body, after.encoding) == (before.body, before.encoding)
    comments = (re.findall(r"# (?:above|last)[^\r\n]*\s", decode(d, "").typed) for d in (old, new))
    assert next(comments) == next(comments)
    return after.fields[name]


@given(
    documents(), st.sampled_from(("a", "b", "c-d", "new")), st.sampled_from(("x: y", ["é"], None))
)
def test_an_edit_changes_one_field_in_any_layout_or_nothing(data, name, value):
    with suppress(VellumError):
        edited = with_fields(data, "a.md", {name: value})
        assert assert_only_that_field_changed(data, edited, name) == value


@given(documents(), st.sampled_from(("a", "b", "c-d", "new")))
def test_an_item_is_added_to_a_list_in_any_layout_or_not_at_all(data, name):
    change = Change(NOWHERE)
    change.write("a.md", data)
    with suppress(VellumError):
        add_items(change, "a.md", name, ["one more"])
        assert assert_only_that_field_changed(data, change.staged("a.md"), name)[-1] == "one more"


_TOML_LINES = ("[t]\n", "[t.u]\n", "[[v]]\n", "# note\n", "\n", "t.k = 1\n", 'k = """\n[t]\n"""\n')


@given(
    made_of(*_TOML_LINES, *(f"{k} = {v}\n" for k in "kt" for v in ODD_TOML if len(v) < 20), most=5)
)
def test_a_toml_edit_sets_one_key_or_nothing(source):
    with suppress(VellumError):
        edited = tomlfile.with_value(Text(source), "a.toml", ("t", "k"), "new")
        assert tomlfile.parse_toml(edited, "a.toml")["t"]["k"] == "new"
        assert edited.typed.count("# note") == source.count("# note")


_KEYS = st.sampled_from(("hooks", "Stop", "matcher", "command", "", 'é"}'))
_JSON = st.recursive(
    st.none() | _KEYS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_KEYS, inner)
)


@given(st.dictionaries(_KEYS, _JSON), st.sampled_from((None, 0, 4, "\t")))
def test_the_hosts_settings_keep_what_they_held(held, indent):
    with suppress(VellumError):
        installed = HOST.with_hooks(json.dumps(held, indent=indent), "a.json")
        assert HOST.missing_events(installed, "a.json") == []
        left = json.loads(HOST.without_hooks(installed, "a.json"))
        # Lists that vellum leaves empty go with its hooks.
        for members in (left, held):
            members["hooks"] = {
                event: own for event, own in members.get("hooks", {}).items() if own
            }
        assert left == held


@given(made_of(*_ODD, *("word ",) * 20, most=30))
def test_a_reader_is_shown_every_word_outside_comments(text):
    text = Text(text).content
    prose = Prose(f"First.\n\n{re.sub('[%!]', '', text)}\n\n<!-- secret -->\n\nLast.")
    assert prose.as_read.count("word") == text.count("word")
    assert "secret" not in prose.as_read
    assert Prose(prose.as_read).as_read.count("word") == text.count("word")


@given(noisy("beta-reader REVISE 2025-03-01T18:04:11Z") | noisy("beta-reader PASS 2999-03-01"))
def test_no_noise_makes_a_stamp_agree_with_another_verdict_or_a_real_date(stamp):
    data = new_document({"verdict": "PASS", "run_stamp": stamp})
    report = load_report(Files(NOWHERE).overlaid({BETA.report_path: data}), BETA.report_path)
    assert list(stamp_flaws(report, BETA))


@given(noisy("Here.\n```yaml\nverdict: LOST\nput_down_point: the quay\n```\nNot ENGAGED.\n"))
def test_no_noise_turns_a_reply_into_a_pass(text):
    with suppress(VellumError):
        assert not opens_gate(reply.model_assessment(Text(text).content, Subject(1)), Subject(1))


@given(noisy(receipt("critic", "REJECT")) | noisy(receipt("critic", "APPROVE", "NO")))
def test_no_noise_turns_a_receipt_into_an_approval(text):
    judgment = parse_receipt(text)
    assert judgment.verdict != APPROVE or judgment.faults([f"C{n}" for n in range(1, 7)], "a.md")


def test_a_finding_that_rejects_is_seen_after_autocorrect():
    text = receipt("critic", findings="[REJECT–level] Too warm.").replace("OVE\n", "OVE\u00a0\n")
    [fault] = parse_receipt(text).faults(["C1"], "a.md")
    assert "REJECT-level finding" in fault.issue
