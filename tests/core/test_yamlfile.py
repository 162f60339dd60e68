import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from vellum.core.checks.errors import LimitError, UnreadableError, VellumError
from vellum.core.formats.yamlfile import (
    as_data,
    parse_leniently,
    parse_yaml,
    to_yaml_text,
    with_item,
)
from vellum.core.text.decoding import decode

TEXT = st.text(st.characters(codec="utf-8"), max_size=12)
VALUES = st.recursive(
    TEXT | st.integers(-99, 99) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(TEXT, VALUES, max_size=3))
def test_what_is_written_reads_back_here_and_elsewhere(fields):
    text = to_yaml_text(fields)
    assert as_data(parse_yaml(text, "f").fields) == fields == (yaml.safe_load(text) or {})


def test_keys_stay_as_typed_and_merges_are_followed():
    fields = parse_yaml("a_B: &x {m: 1, n: 2}\nc: {<<: *x, n: '3', v: 1.10}\n", "f").fields
    assert as_data(fields) == {"a_B": {"m": 1, "n": 2}, "c": {"m": 1, "n": "3", "v": "1.10"}}


def test_every_repeated_key_is_named():
    source = "a: 1\na: 2\nb: {c: 1, c: 2}\n"
    assert [problem.line for problem in parse_leniently(source, "f").repeats] == [2, 3]
    with pytest.raises(UnreadableError, match="f:2: `a` is given twice"):
        parse_yaml(source, "f")


@pytest.mark.parametrize("step", ["[*a{0}, *a{0}, *a{0}]", "[[[[*a{0}]]]]"])
def test_aliases_grow_neither_wide_nor_deep_past_the_limits(step):
    lines = ["a0: &a0 " + "x" * 999, *(f"a{n + 1}: &a{n + 1} {step.format(n)}" for n in range(30))]
    with pytest.raises(LimitError):
        parse_yaml("\n".join(lines), "f")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: 1", "a: 1\nk:\n  - new\n"),
        ("k:\nz: 1\n", "k: [new]\nz: 1\n"),
        ("k: []  # none\n", "k: [new]  # none\n"),
        ("k: old\n", "k: [old, new]\n"),
        ("k: [old, ]\n", "k: [old, new, ]\n"),
        ("k:\n- old  # why\n\nz: 1\n", "k:\n- old  # why\n- new\n\nz: 1\n"),
        ("k:\n  - |\n    old\nz: 1\n", "k:\n  - |\n    old\n  - new\nz: 1\n"),
        ("k:\r\n  - old", "k:\r\n  - old\r\n  - new\r\n"),
    ],
)
def test_adding_an_item_keeps_every_other_byte(before, after):
    assert with_item(decode(before.encode(), "f"), "f", "k", "new").decode() == after


def test_an_item_that_cannot_be_added_safely_is_left_to_the_person():
    with pytest.raises(VellumError, match="yourself"):
        with_item(decode(b"{a: 1}\n", "f"), "f", "k", "new")


def test_the_layout_is_that_of_the_released_vellum():
    fields = {
        "version": 1,
        "tasks": [{"id": "a", "needs": ["b", "no"], "notes": ["é\nau lait"]}],
    }
    assert to_yaml_text(fields) == (
        'version: 1\ntasks:\n  - id: a\n    needs: [b, "no"]\n    notes:\n      - "é\\nau lait"\n'
    )
