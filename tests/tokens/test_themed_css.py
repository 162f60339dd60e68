"""One stylesheet with every theme, as Chromium computes it."""

import json
import random
from itertools import product

import pytest

from tests.support import shared
from tests.tokens.designs import nested, token
from vellum.core.storage.files import Files
from vellum.desks.tokens.contract import check_files
from vellum.desks.tokens.export.formats import Exports
from vellum.desks.tokens.export.sheet import Stamp
from vellum.desks.tokens.export_options import ExportOptions

MODIFIERS = {"theme": ("light", "dark", "dim"), "size": ("roomy", "tight"), "brand": ("a", "b")}
DEFAULT = {"theme": "light", "size": "tight", "brand": "a"}
NAMES = [f"t{n}" for n in range(14)]
READ = """names => [...document.querySelectorAll('html, div')].map(element => names.map(
    name => getComputedStyle(element).getPropertyValue('--' + name).trim()))"""


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page()


def stylesheet(folder, tokens_of, modifiers=MODIFIERS, **options):
    """Returns the CSS of every combination of contexts, and each one's resolved numbers."""
    themes, expected = [], {}
    for choice in product(*modifiers.values()):
        contexts = dict(zip(modifiers, choice, strict=True))
        flat = {name: token("number", value) for name, value in tokens_of(contexts).items()}
        (folder / "in.json").write_text(json.dumps(nested(flat)))
        report = check_files(Files(folder), ["in.json"], None, is_design=False)
        (theme,) = report.themes
        is_default = contexts.items() <= DEFAULT.items()
        themes.append(theme._replace(contexts=contexts, is_default=is_default))
        expected[choice] = {n: f"{t.value.data.amount:g}" for n, t in theme.tokens.items()}
    config = report.config._replace(export=ExportOptions(**options))
    exports = Exports(report._replace(themes=themes, config=config), Stamp("", False), "t")
    assert exports.check(["css"]).passed
    return exports.files(["css"])["tokens.css"].decode(), expected


def random_tokens(seed):
    """Tokens that depend on any of the modifiers, are aliases of earlier ones, or are missing."""

    def tokens_of(contexts):
        tokens = {}
        for n, name in enumerate(NAMES):
            shape = random.Random(f"{seed} {name}")
            deciding = shape.sample(list(contexts), shape.choice([0, 0, 1, 1, 2, 3]))
            chance = random.Random(f"{seed} {name} {[contexts[each] for each in deciding]}")
            if n > 10 and chance.random() < 0.3:
                continue
            is_alias = n > 2 and chance.random() < 0.6
            tokens[name] = (
                f"{{t{chance.randrange(min(n, 11))}}}" if is_alias else chance.randrange(99)
            )
        return tokens

    return tokens_of


@pytest.mark.parametrize("seed", range(8))
def test_every_nesting_of_every_modifier_gets_its_own_values(tmp_path, page, seed):
    css, expected = stylesheet(tmp_path, random_tokens(seed), themes="media")
    chance = random.Random(seed)
    scheme = ("light", "dark")[seed % 2]
    page.emulate_media(color_scheme=scheme)
    contexts, html, wanted = DEFAULT | {"theme": scheme}, "", []
    for tag in ("html", *["div"] * 60):
        chosen = chance.sample(list(MODIFIERS), chance.randrange(3))
        own = {name: chance.choice(MODIFIERS[name]) for name in chosen}
        contexts |= own
        html += f"<{tag} {' '.join(f'data-{name}={own[name]}' for name in own)}>"
        wanted.append([expected[tuple(contexts.values())].get(name, "") for name in NAMES])
    page.set_content(f"{html}<style>{css}</style>")
    assert page.evaluate(READ, NAMES) == wanted


def test_a_context_holds_only_what_differs(tmp_path):
    def tokens_of(contexts):
        return {"same": 1, "ink": 2 if contexts["theme"] == "dark" else 3, "link": "{ink}"}

    css, _ = stylesheet(tmp_path, tokens_of, {"theme": ("dark", "light")})
    assert css.split("*/\n")[-1] == (
        ":root {\n  --same: 1;\n}\n\n"
        ':root,\n[data-theme="dark"],\n[data-theme="light"] {\n'
        "  --ink: 3;\n  --link: var(--ink);\n}\n\n"
        '[data-theme="dark"] {\n  --ink: 2;\n}\n'
    )


def test_aliases_that_swap_between_themes_make_no_loop(tmp_path, page):
    def tokens_of(contexts):
        size = 1 if contexts["size"] == "tight" else 2
        return (
            {"a": size, "b": "{a}"} if contexts["theme"] == "light" else {"a": "{b}", "b": size + 5}
        )

    css, _ = stylesheet(tmp_path, tokens_of)
    page.set_content(f"<style>{css}</style><div data-theme=dark><div data-size=roomy>")
    assert page.evaluate(READ, ["a", "b"]) == [["1", "1"], ["6", "6"], ["7", "7"]]


def test_of_two_queries_that_match_the_later_wins_whole(tmp_path, page):
    def tokens_of(contexts):
        return {"a": int(contexts["theme"] == "dark"), "b": int(contexts["theme"] == "dim")}

    media = {"dark": "(min-width: 300px)", "theme.dim": "(width >= 600px)"}
    css, _ = stylesheet(tmp_path, tokens_of, media=media, selector=".{modifier}-{context}")
    page.set_content(f"<style>{css}</style><div class=theme-dark>")
    for width, values in ((200, ["0", "0"]), (400, ["1", "0"]), (800, ["0", "1"])):
        page.set_viewport_size({"width": width, "height": 400})
        assert page.evaluate(READ, ["a", "b"]) == [values, ["1", "0"]]


def test_the_case_of_studio_source_sets(empty, page):
    (source,) = shared("cases/tokens/studio-source-sets").glob("*.json")
    empty.write("in.json", source.read_text())
    assert empty.ok("tokens build in.json --out .")["written"] == ["tokens.css"]
    css = empty.read("tokens.css")
    assert "grey" not in css
    page.set_content(f"<style>{css}</style><div data-theme=dark><div data-theme=light>")
    assert page.evaluate(READ, ["fg"]) == [["#111111"], ["#eeeeee"], ["#111111"]]
