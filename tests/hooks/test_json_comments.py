"""Settings files that hold comments keep them, and every other byte."""

import json

import pytest

from vellum.agents.hosts.hook_groups import HookGroups
from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.json_comments import uncommented

GROUPS = HookGroups({"Before": "write", "After": ""}, "sh shim", "shim", allows_comments=True)
THEIRS = '{"hooks": [{"type": "command", "command": "lint"}]}'


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        '// Mine.\n{\n  "theme": "dark" // The "night" one, {really}.\n}\n// The end.',
        '{\n\t/* "hooks": {},\n\t*/\n\t"url": "http://a/*b*/" /* one */ /* two */\n}\n',
        "{\n  // Nothing yet.\n}\n",
        f'{{\n  "hooks": {{ // Mine.\n    "Before": [\n      {THEIRS} // Lints.\n    ]\n  }}\n}}\n',
    ],
)
def test_hooks_come_and_go_among_comments(text, newline):
    text = text.replace("\n", newline)
    added = GROUPS.added_to(text, "settings.json")
    assert GROUPS.missing_from(added, "settings.json") == []
    remaining = iter(added)
    assert all(character in remaining for character in text)
    assert GROUPS.taken_from(added, "settings.json") == text


def test_a_comment_stays_on_the_line_that_it_is_about():
    added = GROUPS.added_to('{\n  "theme": "dark" // At night.\n}\n', "settings.json")
    assert '"theme": "dark", // At night.\n' in added


def test_a_comment_typed_among_vellums_hooks_outlives_them():
    added = GROUPS.added_to('{"theme": 1}', "settings.json")
    rest = GROUPS.taken_from(added.replace('"write",', '"write", // Why?'), "settings.json")
    assert "// Why?" in rest
    assert json.loads(uncommented(rest)) == {"theme": 1}


def test_a_host_that_allows_no_comments_has_them_reported():
    with pytest.raises(UnreadableError, match="not valid JSON"):
        GROUPS._replace(allows_comments=False).added_to("{} // Mine.", "settings.json")
