"""The paragraph matcher, the alignment under it, and pages taken apart and put back."""

import random

import pytest

from vellum.desks.book.prose.alignment import differences, kept, three_way
from vellum.desks.book.prose.matching import PAGE_START, SCENE_BREAK, match
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.prose.typed import bodies_of, private_remains, typed_page


def paragraph(seed, length=20):
    chance = random.Random(seed)
    return " ".join(f"w{chance.randrange(500)}" for _ in range(length))


A, B, C, D, E = map(paragraph, range(5))


def told(old, new):
    found = match(old, new)
    links = [
        (list(link.old), list(link.new), "same" if link.is_same else "changed", link.is_moved)
        for link in found.links
        if not link.is_same or link.is_moved
    ]
    return links, found.cut, found.added


def test_it_tells_changed_new_cut_and_moved():
    assert told([A, B, C], [A, B, C]) == ([], [], [])
    assert told([A, B, C], [A, f"{B} more", C]) == ([([1], [1], "changed", False)], [], [])
    assert told([A, B, C], [A, C, D]) == ([], [1], [2])
    assert told([A, B, C, D], [B, C, D, A]) == ([([0], [3], "same", True)], [], [])
    assert told([A, B, C, D], [B, C, D, f"{A} more"]) == ([([0], [3], "changed", True)], [], [])


def test_a_split_or_joined_paragraph_is_one_link_unless_a_chapter_starts_between():
    assert told([A, f"{B} {C} {D}"], [A, B, C, D]) == ([([1], [1, 2, 3], "changed", False)], [], [])
    assert told([A, B, C], [A, f"{B} {C}"]) == ([([1, 2], [1], "changed", False)], [], [])
    assert told([A, f"{B} {C}"], [A, B, PAGE_START, C])[2] == [3]


def test_a_common_line_is_known_by_its_neighbours():
    old = [A, "Yes.", B, "Yes.", C, SCENE_BREAK, D]
    assert told(old, [A, B, "Yes.", C, SCENE_BREAK, D, "Yes."]) == ([], [1], [6])


def test_a_rewritten_paragraph_keeps_its_place_but_is_never_a_scene_break():
    assert told([A, B, C], [A, E, C]) == ([([1], [1], "changed", False)], [], [])
    assert told([A, B, C], [A, SCENE_BREAK, C]) == ([], [1], [1])


@pytest.mark.parametrize("seed", range(20))
def test_every_paragraph_is_accounted_for_once(seed):
    chance = random.Random(seed)
    pool = [*map(paragraph, range(30)), *["Yes.", "No.", SCENE_BREAK] * 5, f"{A} {B}", f"{C} x"]
    old, new = chance.sample(pool, 35), chance.sample(pool, 35)
    links, cut, added = match(old, new)
    assert sorted([*cut, *(at for link in links for at in link.old)]) == list(range(35))
    assert sorted([*added, *(at for link in links for at in link.new)]) == list(range(35))
    still = [link.old.start for link in links if not link.is_moved]
    assert still == sorted(still)


@pytest.mark.parametrize(("length", "kinds"), [(30, 4), (5000, 2), (5000, 3000)])
def test_differences_turn_the_old_into_the_new(length, kinds):
    chance = random.Random(length)
    old = [chance.randrange(kinds) for _ in range(length)]
    new = [item if chance.random() < 0.95 else -5 for item in old if chance.random() < 0.97]
    found = differences(old, new)
    pairs = list(kept(found, length))
    assert all(old[a] == new[b] for a, b in pairs)
    assert len(pairs) + sum(len(each.new) for each in found) == len(new)
    assert len(pairs) > 0.8 * length


def test_three_way_takes_both_sides_changes_unless_they_clash():
    assert three_way("abcde", "aXcde", "abYde") == list("aXYde")
    assert three_way("abcde", "aXcde", "aXcdZ") == list("aXcdZ")
    assert three_way("abcde", "aXcde", "aYcde") is None
    assert three_way("abc", "abXc", "abYc") is None


BODIES = [
    "",
    "\n",
    "One.",
    "\n<!-- top -->\n\n# Title\n\nOne\nwrapped.\n<!-- under -->\n\n\n"
    "* * *\n\n> a\n>\n> b\n\n%% end %%\n",
    "\n```\nline\n  two\n\nthree\n```\n\nOne.[^a]\n\n[^a]: Note.\n\n    More.\n",
    "\nSee [Ada][a]. <!-- long\n\nnote --> On.\n\n[a]: ../kb/ada.md\n\n"
    "## Demolition Log\n\n| a |\n",
]


@pytest.mark.parametrize("body", BODIES)
def test_a_page_goes_back_together_byte_for_byte(body):
    assert bodies_of([typed_page(body)]) == [body]


@pytest.mark.parametrize("body", BODIES[2:])
def test_blocks_in_any_order_read_as_they_did(body):
    page = typed_page(body)
    prose = [block for block in page.blocks if not block.is_at_foot]
    [turned] = bodies_of([page._replace(blocks=(*prose[::-1], *page.blocks[len(prose) :]))])
    assert blocks_in(turned) == blocks_in(body)


def blocks_in(body):
    return sorted((block.kind.name, block.text) for block in Prose(body).blocks)


def test_a_footnote_follows_its_paragraph_under_a_free_label():
    first = typed_page("\nOne.[^1]\n\nTwo.\n\n[^1]: First.\n")
    second = typed_page("\nThree.[^1]\n\n[^1]: Second.\n")
    pages = [
        first._replace(blocks=first.blocks[1:]),
        second._replace(blocks=(*second.blocks, first.blocks[0])),
    ]
    assert bodies_of(pages) == [
        "\nTwo.\n",
        "\nThree.[^1]\n\nOne.[^2]\n\n[^1]: Second.\n\n[^2]: First.\n",
    ]


def test_a_dropped_block_leaves_its_comments():
    page = typed_page("\nOne.\n\n<!-- above -->\n\nTwo. %% in %%\n\nThree.\n")
    one, two, three = page.blocks
    [body] = bodies_of([page._replace(blocks=(one, *private_remains(two), three))])
    assert body == "\nOne.\n\n<!-- above -->\n\n%% in %%\n\nThree.\n"


def test_a_heading_that_comes_first_is_not_taken_for_the_title():
    page = typed_page("\nOne.\n\n## Later\n\nTwo.\n", "Ash")
    assert bodies_of([page._replace(blocks=page.blocks[1:])]) == ["\n# Ash\n\n## Later\n\nTwo.\n"]
