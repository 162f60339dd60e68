import colorsys

import coloraide
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tokens.designs import token
from vellum.desks.color import SPACES, Color, from_css
from vellum.desks.contrast import contrast, nearest_passing, shown

hexes = st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}")


def measured(loose, text, surface="#fff", name="default"):
    tokens = {f"color.text.{name}": text, "color.surface.default": surface}
    return loose({key: token("color", value) for key, value in tokens.items()})


@pytest.mark.parametrize(
    ("text", "surface", "ratio"),
    [
        ("#000", "#fff", 21),
        ("#767676", "#fff", 4.5422),
        ("#777", "#fff", 4.4781),
        ("#0078d7", "#fff", 4.4989),
        ("#949494", "#fff", 3.0335),
        ("#959595", "#fff", 2.9953),
        ("#a96805", "#fff", 4.4974),
        ("oklch(0.5 0.1 250)", "#fff", 5.9780),
        ({"colorSpace": "oklch", "components": [0.5, 0.1, 250]}, "#fff", 5.9780),
        ("#757575", "#000", 4.5578),
        ("#747474", "#000", 4.4929),
        ("#efe7d6", "#1a1410", 14.8259),
        ("#ffffff80", "#1a1410", 5.3151),
        ("#00000080", "#fff", 4.0041),
        ("#00000000", "#fff", 1),
        ({"colorSpace": "display-p3", "components": [0, 0.55, 0]}, "#fff", 4.2646),
    ],
)
def test_known_ratios(loose, text, surface, ratio):
    done = measured(loose, text, surface)
    [pair] = done.data["contrast"]
    assert pair["ratio"] == pytest.approx(ratio, abs=1e-4)
    assert (pair["token"], pair["required"]) == ("color.text.default", 4.5)
    assert done.techniques == ([] if ratio >= 4.5 else ["token.contrast-text"])


@given(hexes, st.integers(0, 255), hexes)
def test_agrees_with_coloraide(text, alpha, surface):
    front = f"{text}{alpha:02x}"
    blend = coloraide.Color.layer([front, surface], space="srgb")
    # coloraide takes luminance from sRGB's exact matrix, where WCAG rounds it to four places.
    expected = pytest.approx(blend.contrast(surface, method="wcag21"), rel=5e-4)
    assert contrast(Color.from_hex(front), Color.from_hex(surface)) == expected


@given(hexes, st.sampled_from(sorted(SPACES)))
def test_a_colour_keeps_its_contrast_in_every_space(text, space):
    converted = from_css(coloraide.Color(text).convert(space).to_string(precision=12))
    white = Color.from_hex("#fff")
    assert converted.space == space
    assert contrast(converted, white) == pytest.approx(contrast(Color.from_hex(text), white), 1e-5)


@given(hexes, hexes, st.sampled_from([3, 4.5]))
def test_the_offered_colour_passes_and_keeps_its_hue(text, surface, required):
    color, back = Color.from_hex(text), Color.from_hex(surface)
    better = nearest_passing(color, ((back, required),))
    assert contrast(better, back) >= required
    if max(better.components) - min(better.components) > 0.2:
        turn = (
            colorsys.rgb_to_hls(*better.components)[0] - colorsys.rgb_to_hls(*color.components)[0]
        )
        assert min(turn % 1, -turn % 1) < 0.01


@pytest.mark.parametrize(
    ("faint", "surface", "offered"),
    [
        ("#00000066", "#ffffff", "#00000089"),
        ("#ffffff66", "#1e1e1e", "#ffffff75"),
        ("#aaaaaa33", "#ffffff", "#767676"),
    ],
)
def test_translucent_text_is_offered_the_least_opacity_that_passes(faint, surface, offered):
    demands = ((Color.from_hex(surface), 4.5),)
    assert nearest_passing(Color.from_hex(faint), demands).hex == offered


def test_a_failure_never_reads_as_a_pass_and_offers_the_nearest_colour(loose):
    [finding] = measured(loose, "#0078d7").findings
    assert "4.49:1" in finding["issue"]
    assert "#767676" in measured(loose, "#777").findings[0]["fix"]
    assert "#00000089." in measured(loose, "#00000000").findings[0]["fix"]
    assert (shown(21), shown(4.35), shown(2.99999)) == ("21.00", "4.35", "2.99")


def test_a_wide_colour_scores_as_its_fallback_if_that_is_worse(loose):
    wide = {"colorSpace": "oklch", "components": [0.2, 0.05, 250], "hex": "#777777"}
    assert measured(loose, wide).data["contrast"][0]["ratio"] == pytest.approx(4.4781, abs=1e-4)
