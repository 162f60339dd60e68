import unicodedata

import pytest

from tests.board.boards import HOME, LATE, idea
from tests.support import posix_only

PAGE = "# A\n\n## Estimator (MLE)\n\n## Été\n\n## Été\n\nA line ^b1\n\n<a id='Spot'></a>\n"


@pytest.fixture
def linking(desk):
    def findings(body):
        desk.put({"ideas/new.md": idea("new", body)})
        return [f["technique"].removeprefix("board.") for f in desk.found("link-")]

    names = ("a b.md", "b(1).md", "a%20c.md", unicodedata.normalize("NFD", "café.md"), "a.md")
    desk.put({f"sources/{name}": PAGE for name in names})
    return findings


@pytest.mark.parametrize(
    "link",
    [
        '[x](../sources/a.md "A title")',
        "[x](<../sources/a b.md>)",
        "[x](../sources/a%20b.md)",
        "[x](../sources/a%2520c.md)",
        "[x](../sources/b(1).md)",
        "[x](../sources/café.md)",
        "[x](../sources/a.md?raw=1#estimator-mle)",
        "[x](../sources/a.md#%C3%A9t%C3%A9-1)",
        "[x](../sources/a.md#Spot)",
        f"[x](/{HOME}/sources/a.md)",
        "[x][Ref]\n\n[ref]: ../sources/a.md",
        "![x](../sources/a.md)",
        "[[A]] [[a.md|label]] [[sources/a#Estimator (MLE)]] [[a#^b1]] ![[a]]",
        "[[nothing]]\n\n[nothing]: ../sources/a.md",
        "| h |\n|---|\n| [[a\\|label]] |",
        "`` ``` `` then [x](../sources/a.md)",
    ],
)
def test_a_link_makes_one_reference(desk, linking, link):
    assert linking(link) == []
    assert desk.ok("board check")["counts"]["references"] == 5


@pytest.mark.parametrize(
    "text",
    [
        "`[x](no.md)` and `[[no]]`",
        "```\n[x](no.md)\n```\n\n    [[no]]",
        "<!-- [x](no.md) -->\n\nA <!-- [[no]] --> b",
        "\\[x](no.md) \\[\\[no]]",
        "A claim[^1]\n\n[^1]: no.md",
        "[x](https://example.org/no.md) [x](//host/no.md) [x](mailto:a@example.org)",
        "[x](#new) [[#New]] [x](./) [x](../sources)",
    ],
)
def test_what_is_no_local_link_is_ignored(desk, linking, text):
    desk.add("logs.md", "See [it](no.md).\n")
    assert linking(text) == []
    assert desk.ok("board check")["counts"]["references"] == 4


@pytest.mark.parametrize(
    "text",
    [
        "![x](no.png)",
        "[x][r]\n\n[r]: no.md",
        "[[ate]]",
        "[x](../Sources/a.md)",
        "[x](%00)",
        '```mermaid\ngraph TD\nclick A href "no.md"\n```',
        "A fence marker `` ``` `` opens no fence.\n\n[x](no.md)",
    ],
)
def test_a_missing_target_dangles(linking, text):
    assert linking(text) == ["link-dangling"]


def test_a_wikilink_prefers_a_live_card(desk, linking):
    desk.put({"ideas/archive/a.md": idea("a")})
    assert linking("[[a]]") == []
    assert desk.found("cites-archived") == []


@posix_only
def test_a_symlink_out_of_the_workspace_is_skipped(desk, linking):
    desk.write("secret/key.md", "A secret")
    desk.path(f"{HOME}/ideas/key.md").symlink_to(desk.path("secret/key.md"))
    desk.path(f"{HOME}/more").symlink_to(desk.path("secret"))
    desk.path(f"{HOME}/ideas/loop").symlink_to(desk.path(HOME))
    assert linking(f"[x](key.md) [x](../more/key.md) [x](loop/{LATE})") == ["link-outside"] * 2
    desk.ok("board canvas")
    assert "A secret" not in desk.read("docs/canvas.html")
